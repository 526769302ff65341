import json

from tests.qa_service.cli.command import Pincite
from tests.qa_service.templates.forms import NDA, ONE_WAY, SERVICES

ORDER = """# Order

This Order is between {{customer}} and {{supplier}}.

1. Fees. Invoices are payable within {{payment_period}} after receipt.

2. Schedule. Kick-off: {{effective_date}}. Our contact is {{owner}}.
"""
VALUES = {"customer": "Alder Works, Inc.", "supplier": "Birchline Labs LLC", "payment_period": "30 days"} | {
    "effective_date": "2031-03-01",
    "owner": "Ann Hart",
}


def fill(api, template, values, **more):
    [draft] = api.send_json(f"/templates/{template}/fill", values=values, **more)["drafts"]
    return draft


def flags(draft):
    return {each["rule"]: each["status"] for each in draft["flags"]}


def test_the_shipped_templates_pass_lint_and_their_playbooks_and_are_read_without_help(api):
    narrow = {"technical_information_only": True, "marked_information_only": True}
    for template, values in (("mutual-nda", NDA), ("one-way-nda", ONE_WAY)):
        # These two points narrow what is protected, so they are options, and off.
        assert set(flags(usual := fill(api, template, values))) <= {"must_be_marked", "technical_only"}
        assert flags(narrowed := fill(api, template, values | narrow)) in ({}, {"technical_only": "unclear"})
        assert usual["lint"]["findings"] == narrowed["lint"]["findings"] == []
        assert (usual["terms"]["expiry_date"], usual["terms"]["governing_law"]) == ("28 February 2033", "Delaware")
        assert api.get(f"/documents/{usual['document']['id']}/terms").json()["corrections"] == []

    api.put("/collections/default", json={"own_companies": [SERVICES["customer"]]}).raise_for_status()
    services = fill(api, "services-agreement", SERVICES | {"renews_automatically": "yes", "expenses_are_repaid": "yes"})
    assert services["lint"]["findings"] == []
    assert flags(services) in ({}, {"DATA_DELETION": "unclear"})  # the reader does not compare its figure
    assert api.get(f"/documents/{services['document']['id']}/terms").json()["corrections"] == []
    assert {name: services["terms"][name] for name in ("recurring_fee", "liability_cap", "renewal_notice")} == {
        "recurring_fee": "$4,500 a month",
        "liability_cap": "$100,000",
        "renewal_notice": "30 days",
    }
    checked = api.send_json(f"/documents/{services['document']['id']}/analyze", playbook="default")
    assert {each["status"] for each in checked["findings"]} == {"meets"}


def test_from_a_teams_file_to_drafts_in_the_register_and_back_from_the_other_side(api, collection, tmp_path):
    pincite = Pincite(PINCITE_URL=api.base_url, PINCITE_HOME=tmp_path / "home")
    (source := tmp_path / "Our Order.md").write_text(ORDER)
    shown = pincite("template", "add", source, "--collection", collection).stdout
    assert f"our-order, version 1, in {collection}: 5 blanks" in shown

    def save(text):
        return api.post("/templates", files={"file": ("our-order.md", text)}, data={"collection": collection}).json()

    assert save(ORDER)["version"] == 1
    assert [each["version"] for each in save(ORDER + "\n3. Law. Texas law governs.\n")["versions"]] == [1, 2]

    refused = api.post(
        "/templates/our-order/fill", json={"values": VALUES | {"supplier": "", "payment_period": "soon"}}
    )
    assert refused.status_code == 422
    assert [line.partition(":")[0] for line in refused.json()["detail"].splitlines()[1:]] == [
        "supplier",
        "payment_period",
    ]
    rows = [",".join(VALUES), "Elm Ltd,Fir Ltd,45 days,2031-01-01,Bo", "Oak Ltd,Yew Ltd,45 days,someday,Bo"]
    refused = api.post("/templates/our-order/fill-many", files={"file": ("a.csv", "\n".join(rows))})
    assert "Row 3, effective_date" in refused.json()["detail"]
    assert api.get("/documents").json()["total"] == 0

    (values := tmp_path / "values.json").write_text(json.dumps(VALUES | {"owner": "Somebody"}))
    made = pincite.json(
        "fill", "our-order", "--version", "1", "--values", values, "--set", "owner=Ann Hart", "-o", tmp_path
    )
    [draft] = made["drafts"]
    document = draft["document"]["id"]
    assert (draft["document"]["collection"], draft["playbook"]) == (collection, "default")
    assert api.get(f"/documents/{document}/family").json()["status"] == "draft"
    assert [draft["terms"][name] for name in ("effective_date", "payment_terms", "owner", "parties")] == [
        *("1 March 2031", "30 days", "Ann Hart", "Alder Works, Inc.; Birchline Labs LLC")
    ]
    assert fill(api, "our-order", VALUES, version=1)["document"]["duplicate"]

    returned = (tmp_path / "our-order-alder-birchline.md").read_text().replace("30 days", "90 days")
    api.post(f"/documents/{document}/versions", files={"file": ("back.md", returned)}).raise_for_status()
    [change] = api.send_json(f"/documents/{document}/compare", old_version=1)["changes"]
    assert "90 days" in change["new"]["supporting_quote"]
    assert api.get(f"/documents/{document}/terms").json()["fields_in_words"]["payment_terms"] == "90 days"

    sheet = "\n".join(rows).replace("someday", "2031-02-02")
    drafts = api.post("/templates/our-order/fill-many", files={"file": ("a.csv", sheet)}).json()["drafts"]
    assert [(each["row"], each["document"]["filename"]) for each in drafts] == [
        *((2, "our-order-elm-fir.md"), (3, "our-order-oak-yew.md"))
    ]
    assert api.delete("/templates/our-order").status_code == 204
    assert api.get("/templates/our-order").status_code == 404
    assert api.get("/documents").json()["total"] == 3
