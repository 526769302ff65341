import pymupdf
import pytest

from qa_service.actors.actor import Role
from qa_service.errors import Forbidden, NotFound
from qa_service.review.analyses import analyze_document, get_analysis
from qa_service.review.following import current_analysis
from tests.ingest.files import illegible_scan
from tests.qa_service.review.reviewing import (
    CAP,
    INDIRECT,
    PAYMENT,
    PROMPT_PAYMENT,
    add,
    add_version,
    amend,
    analyze,
    events,
    findings,
    member,
    quotes,
    save_playbook,
    statuses,
)


def test_the_default_playbook_on_the_samples(api):
    sound = api.post(f"/documents/{api.add('brightwater-cloud-msa.pdf')}/analyze").json()  # with no body
    assert set(statuses(sound).values()) == {"meets"}
    assert (sound["engine"], sound["fields"]["payment_terms"]["value"]) == ("local", "P30D")

    contract = api.add("kestrel-logistics-supply.pdf")
    risky = analyze(api, contract, perspective="Harrowgate")
    assert statuses(risky) == {
        "MISSING_LIABILITY_CAP": "missing",
        "UNAPPROVED_GOVERNING_LAW": "meets",
        "AUTO_RENEWAL_NO_TERM": "missing",
        "LONG_PAYMENT_TERMS": "breach",
    }
    late = findings(risky)["LONG_PAYMENT_TERMS"]
    assert "75 days" in late["note"]
    assert (late["citations"][0]["clause"], late["citations"][0]["page_number"]) == ("4.2", 2)
    assert risky["clauses"]
    assert risky["risk"]["party"] == "Harrowgate Foods, Inc."

    text = api.get(f"/documents/{contract}/text").json()["text"]
    cited = [each for finding in risky["findings"] for each in finding["citations"] + finding["considered"]]
    assert all(text[each["start"] : each["end"]] == each["supporting_quote"] for each in cited)
    assert api.get(f"/analyses/{risky['id']}").json() == risky
    assert events(api, contract, "document.analyzed")[0]["analysis"] == risky


def test_an_exclusion_of_indirect_loss_is_no_cap_but_is_shown_as_considered(api):
    cap = findings(analyze(api, add(api)))["MISSING_LIABILITY_CAP"]
    assert (cap["status"], cap["state"], cap["citations"]) == ("missing", "pending", [])
    assert cap["considered"][0]["supporting_quote"] == INDIRECT


def test_the_vendor_checklist_has_all_three_kinds_of_rule(api):
    api.put("/collections/default", json={"own_companies": ["Harrowgate Foods"]}).raise_for_status()
    found = findings(analyze(api, api.add("brightwater-cloud-msa.pdf"), playbook="vendor"))
    assert [name for name, each in found.items() if each["status"] != "meets"] == ["DATA_SALE", "DATA_DELETION"]
    assert (found["DATA_DELETION"]["status"], found["DATA_DELETION"]["checked_by"]) == ("breach", "reader")
    assert found["ASSIGNMENT"]["citations"][0]["clause"] == "14.1"
    assert "permanently delete" in quotes(found["DATA_DELETION"])[0]
    assert "The rule says 30 days, and the passage sixty (60) days" in found["DATA_DELETION"]["note"]


def test_a_deadline_for_something_else_is_not_offered_as_evidence(api):
    deletion = findings(analyze(api, api.add("kestrel-logistics-supply.pdf"), playbook="vendor"))["DATA_DELETION"]
    assert (deletion["status"] in ("missing", "unclear"), deletion["citations"]) == (True, [])
    assert deletion["considered"]
    assert "days" not in deletion["note"]


def test_required_and_forbidden_clauses(api):
    book = save_playbook(
        api,
        "id: A, forbid_clause: exclusivity",
        "id: B, forbid_clause: source_code_escrow",
        "id: C, require_clause: source_code_escrow",
        "id: D, require_clause: governing_law",
    )
    analysis = analyze(api, api.add("kestrel-logistics-supply.pdf"), playbook=book)
    assert statuses(analysis) == {"A": "breach", "B": "meets", "C": "missing", "D": "meets"}
    assert findings(analysis)["A"]["citations"][0]["clause"] == "3.1"
    assert findings(analysis)["C"]["considered"]


def test_the_nda_playbook_is_checked_by_the_trained_model(api):
    found = findings(analyze(api, api.add("tamarind-labs-nda.md"), playbook="nda"))
    assert len(found) == 17
    assert {each["checked_by"] for each in found.values()} == {"trained_check"}
    assert found["no_license"]["status"] == "meets"
    assert all(each["citations"] for each in found.values() if each["status"] in ("meets", "breach"))


def test_nothing_is_missing_or_cleared_by_absence_while_a_page_is_unread(api):
    with pymupdf.open() as pdf:
        pdf.new_page().insert_textbox((72, 72, 520, 700), f"SUPPLY AGREEMENT\n\n1. Payment. {PAYMENT}")
        pdf.insert_pdf(illegible_scan())
        contract = api.add("partly.pdf", pdf.tobytes())
    api.wait_for_jobs()
    book = save_playbook(
        api,
        "id: A, require: {liability_cap: stated}",
        "id: B, require: {auto_renewal: no}",
        "id: C, forbid_clause: source_code_escrow",
        "id: D, require_clause: source_code_escrow",
    )
    for finding in analyze(api, contract, playbook=book)["findings"]:
        assert finding["status"] == "unclear"
        assert "could not be read" in finding["note"]


def test_an_unchanged_finding_keeps_its_id_and_its_decision(api):
    contract = add(api)
    first = analyze(api, contract)
    flag = findings(first)["LONG_PAYMENT_TERMS"]["id"]
    api.send_json(f"/flags/{flag}/decision", decision="confirm")
    again = findings(analyze(api, contract, perspective="Customer"))["LONG_PAYMENT_TERMS"]
    assert (again["id"], again["state"]) == (flag, "confirmed")
    assert api.get("/flags").json()["total"] == 2
    assert not api.get(f"/analyses/{first['id']}").json()["current"]


def test_a_new_version_starts_afresh_and_the_old_analysis_stays_readable(api):
    contract = add(api)
    first = analyze(api, contract)
    add_version(api, contract, f"Payment. {PROMPT_PAYMENT}", f"Liability. {CAP}")
    assert api.get("/flags").json()["total"] == 0
    second = analyze(api, contract)
    assert (second["version"], statuses(second)["LONG_PAYMENT_TERMS"]) == (2, "meets")

    old = api.get(f"/analyses/{first['id']}").json()
    assert (old["current"], old["filename"], old["findings"]) == (False, "alder.txt", first["findings"])
    assert [each["current"] for each in api.get(f"/documents/{contract}/review").json()["analyses"]] == [False, True]


def test_an_amendment_decides_the_rule_and_takes_its_words_when_it_is_deleted(api, runtime):
    contract = add(api, f"Payment. {PROMPT_PAYMENT}", f"Liability. {CAP}")
    before = analyze(api, contract)
    amendment = amend(api, contract, PAYMENT)
    [flag] = api.get("/flags", params={"rule": "LONG_PAYMENT_TERMS"}).json()["flags"]
    assert "linked" in api.get(f"/analyses/{flag['analysis_id']}").json()["notes"][0]

    after = analyze(api, contract)
    late = findings(after)["LONG_PAYMENT_TERMS"]
    assert (late["status"], [each["document_id"] for each in late["citations"]]) == ("breach", [amendment, contract])

    api.delete(f"/documents/{amendment}").raise_for_status()
    assert PAYMENT not in api.get(f"/analyses/{after['id']}").raise_for_status().text
    assert api.get(f"/analyses/{before['id']}").json()["findings"] == before["findings"]
    assert PAYMENT not in api.get("/audit", params={"document_id": contract}).text


def test_who_may_analyse_and_who_may_read(api, runtime, collection):
    contract, other = add(api), add(api, collection=collection)
    analysis = analyze(api, contract)
    reader, outsider = member(runtime, contract, Role.READER), member(runtime, other, Role.ADMIN)
    assert str(current_analysis(runtime, reader, contract).id) == analysis["id"]
    assert current_analysis(runtime, outsider, other) is None
    with pytest.raises(Forbidden):
        analyze_document(runtime, reader, contract)
    with pytest.raises(NotFound):
        get_analysis(runtime, outsider, analysis["id"])


def test_bad_requests(api):
    contract = add(api)
    assert "vendor" in api.post(f"/documents/{contract}/analyze", json={"playbook": "vendors"}).json()["detail"]
    assert api.post(f"/documents/{contract}/analyze", json={"playbok": "nda"}).status_code == 422
    assert api.get("/analyses/1").status_code == api.post("/documents/1/analyze").status_code == 404
    assert api.get(f"/documents/{contract}/review").json()["analyses"] == []


def test_an_absurd_period_is_unclear(api):
    contract = add(api, "Payment. Customer shall pay each invoice within 9000000 days after receiving it.")
    assert statuses(analyze(api, contract))["LONG_PAYMENT_TERMS"] == "unclear"
