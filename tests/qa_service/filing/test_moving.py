from uuid import UUID

import pytest

from qa_service.actors.actor import Role
from qa_service.actors.tables import Membership
from qa_service.audit.reading import list_events
from qa_service.errors import Forbidden, NotFound
from qa_service.filing.moving import move_documents
from qa_service.library.documents import get_document
from qa_service.register.service import get_terms
from qa_service.review.following import current_analysis
from qa_service.signing.tables import SignerRow
from qa_service.tables.reading import get_table
from tests.qa_service.register import registering
from tests.qa_service.review.reviewing import PROMPT_PAYMENT, add, add_version, amend, analyze, findings, member
from tests.qa_service.tables.tabulating import LAW, cell_path, create, filled
from tests.sources import agreement


@pytest.fixture
def resident(api, collection):
    """A contract in the collection that the others move to."""
    return add(api, f"Notices. {LAW}", name="resident.txt", collection=collection)


def move(api, collection, *ids, **options):
    return api.post("/documents/move", json={"document_ids": ids, "collection": collection, **options})


def places(api, *ids):
    return {api.get(f"/documents/{each}").json()["collection"] for each in ids}


def test_a_family_moves_whole_with_its_work_and_changes_readers(api, runtime, collection, resident):
    contract = add(api)
    add_version(api, contract, "Payment. Customer shall pay within ninety (90) days.", f"Law. {LAW}")
    amendment = amend(api, contract, PROMPT_PAYMENT)
    registering.correct(api, contract, "governing_law", "Ohio")
    flag = findings(analyze(api, contract))["MISSING_LIABILITY_CAP"]
    api.send_json(f"/flags/{flag['id']}/decision", decision="confirm")
    table = filled(api, create(api, "default", question="When must invoices be paid?"))
    api.send_json(cell_path(table))
    before, after = member(runtime, contract, Role.READER), member(runtime, resident, Role.READER)

    assert "amendment.txt would have to move too" in move(api, collection, contract).json()["detail"]
    assert places(api, contract, amendment) == {"default"}
    assert len(move(api, collection.upper(), contract, with_linked=True).json()["documents"]) == 2
    assert places(api, contract, amendment) == {collection}

    terms = get_terms(runtime, after, contract).fields_in_words
    assert (terms["payment_terms"], terms["governing_law"]) == ("30 days", "Ohio")
    assert {str(each.id): each.state for each in current_analysis(runtime, after, contract).findings}[
        flag["id"]
    ] == "confirmed"
    events = list_events(runtime, after, document_id=UUID(contract)).events
    assert [each.payload.keys() for each in events if each.kind == "document.moved"] == [{"to"}]
    [row] = filled(api, table["id"])["rows"]
    assert row["cells"][0]["review"]["state"] == "confirmed"

    with pytest.raises(NotFound):
        get_document(runtime, before, contract)
    assert get_table(runtime, before, table["id"]).rows == []
    assert list_events(runtime, before, document_id=UUID(contract)).events == []
    assert add(api, collection=collection) == contract  # its first version moved too
    again = add(api)
    assert again != contract
    assert "one file twice" in move(api, collection, again).json()["detail"]
    api.delete(f"/tables/{table['id']}")


def test_a_former_amendments_words_do_not_follow_the_agreement(api, runtime, collection, resident):
    contract = add(api)
    amendment = amend(api, contract, "Customer shall pay each invoice within seventy (70) days in Zanzibar.")
    registering.correct(api, contract, "payment_terms", "45 days")
    analyze(api, contract)
    api.delete(f"/documents/{amendment}/links/{contract}").raise_for_status()
    assert "Zanzibar" in api.get(f"/documents/{contract}/terms").text
    move(api, collection, contract).raise_for_status()
    api.wait_for_jobs()

    reader = member(runtime, resident, Role.READER)
    seen = [read(runtime, reader, contract) for read in (get_terms, current_analysis)]
    assert seen[0].fields_in_words["payment_terms"] == "45 days"
    assert seen[1].findings
    for each in [*seen, list_events(runtime, reader, limit=1000)]:
        assert "Zanzibar" not in each.model_dump_json()
        assert "amendment.txt" not in each.model_dump_json()


def test_an_amendment_finds_its_agreement_and_a_review_knows_that_our_side_has_changed(api, collection):
    contract = api.add("marlow.txt", registering.agreement())
    change = "Section 2 is deleted and replaced with: “Invoices are payable within fifty (50) days of receipt.”"
    api.add("first.txt", registering.amendment(change), collection=collection)
    for name, company in [("default", "Marlow Metrics"), (collection, "Teal Grocers")]:
        api.put(f"/collections/{name}", json={"own_companies": [company]})
    lone = add(api, name="lone.txt", collection=f"other-{collection}")
    analysis = analyze(api, contract)
    assert api.get(f"/analyses/{analysis['id']}").json()["notes"] == []
    api.put(f"/collections/other-{collection}", json={"own_companies": ["Teal Grocers"]})

    assert "other companies" in move(api, f"other-{collection}", contract, lone).json()["notes"][0]
    assert "your side" in api.get(f"/analyses/{analysis['id']}").json()["notes"][0]
    assert move(api, collection, contract).json()["notes"] == []
    assert registering.values(api, contract, "payment_terms") == ["P50D"]


def test_contracts_of_one_file_and_a_doubtful_amendment_are_not_parted(api, collection, resident):
    parts = api.send_json(f"/documents/{api.add('brightwater-cloud-msa.pdf')}/split", pages=[4])["documents"]
    assert move(api, collection, parts[1]["id"]).status_code == 409
    move(api, collection, *(each["id"] for each in parts)).raise_for_status()
    assert api.add("brightwater-cloud-msa.pdf", collection=collection) == parts[0]["id"]
    assert api.add("brightwater-cloud-msa.pdf") != parts[0]["id"]

    contract = api.add("marlow.txt", registering.agreement())
    api.add("unsigned.txt", registering.amendment("The fees are waived.", signatures=registering.UNSIGNED))
    assert "unsigned.txt" in move(api, collection, contract).json()["detail"]


def test_a_move_needs_a_role_at_both_ends_and_locks_out_no_signer(api, runtime, collection, resident):
    contract = api.add("alder.md", agreement(f"Law. {LAW}").encode())
    admin, signer = member(runtime, contract, Role.ADMIN), member(runtime, contract, Role.REVIEWER)
    target = api.get(f"/collections/{collection}").json()["id"]

    def give(actor, role):
        with runtime.session() as session, session.begin():
            session.merge(Membership(user_id=actor.id, collection_id=UUID(target), role=role))

    with pytest.raises(NotFound):
        move_documents(runtime, admin, [contract], collection)
    give(admin, Role.READER)
    for actor in (admin, signer, admin.as_agent("helper")):
        with pytest.raises(Forbidden):
            move_documents(runtime, actor, [contract], collection)
    give(admin, Role.REVIEWER)
    request = api.send_json(f"/documents/{contract}/signing", signers=[{"name": "Dana Reyes"}])
    with runtime.session() as session, session.begin():  # a user with a password would turn login on for every test
        session.get_one(SignerRow, (UUID(request["id"]), 1)).user_id = signer.id
    assert "has still to sign" in move(api, collection, contract).json()["detail"]
    give(signer, Role.READER)
    assert move_documents(runtime, admin, [contract], collection).documents[0].collection == collection
