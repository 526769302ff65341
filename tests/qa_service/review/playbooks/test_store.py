import pytest
from sqlalchemy import text

from qa_service.actors.actor import Role
from qa_service.errors import Forbidden
from qa_service.review.playbooks import store
from tests.qa_service.review.reviewing import add, analyze, findings, member, statuses


@pytest.fixture
def default(api, runtime):
    yield api.get("/playbooks/default").json()["yaml"]
    with runtime.database.begin() as connection:
        connection.execute(text("DELETE FROM playbook WHERE name = 'default'"))


def test_three_playbooks_ship(api):
    versions = {each["name"]: each["version"] for each in api.get("/playbooks").json()["playbooks"]}
    assert versions.items() >= {"default": 0, "nda": 0, "vendor": 0}.items()
    assert "vendor" in api.get("/playbooks/none").json()["detail"]


def test_an_edit_is_a_new_version_and_earlier_analyses_keep_the_old_rule(api, default):
    contract = add(api)
    before = analyze(api, contract)
    edited = default.replace("at_most: 60 days", "at_most: 120 days")
    for _ in range(2):
        assert api.put("/playbooks/default", json={"yaml": edited}).json()["version"] == 1
    assert api.get("/playbooks/default", params={"version": 0}).json()["yaml"] == default
    assert [each["saved_by"] for each in api.get("/playbooks/default").json()["versions"]] == [None, "local"]
    assert api.get("/playbooks/default", params={"version": 7}).status_code == 404
    assert "now at version 1" in api.get(f"/analyses/{before['id']}").json()["notes"][0]

    after = analyze(api, contract)
    assert (after["playbook_version"], statuses(after)["LONG_PAYMENT_TERMS"]) == (1, "meets")
    kept = findings(api.get(f"/analyses/{before['id']}").json())["LONG_PAYMENT_TERMS"]
    assert (kept["status"], kept["requirement"]) == ("breach", "Payment terms: at most 60 days.")


def test_an_edit_of_an_old_version_or_with_a_mistake_saves_nothing(api, default):
    assert api.put("/playbooks/default", json={"yaml": default + "# mine", "replaces": 0}).is_success
    assert api.put("/playbooks/default", json={"yaml": default + "# theirs", "replaces": 0}).status_code == 409
    refused = api.put("/playbooks/default", json={"yaml": default.replace("60 days", "60")})
    assert (refused.status_code, refused.json()["detail"][:5]) == (422, "Line ")
    assert api.get("/playbooks/default").json()["yaml"].endswith("# mine")


@pytest.mark.parametrize("name", ["preview", "a b", "x" * 65, "-a"])
def test_a_bad_name_is_refused(api, default, name):
    assert api.put(f"/playbooks/{name}", json={"yaml": default}).is_client_error


def test_only_an_administrator_changes_a_playbook(api, runtime, default):
    with pytest.raises(Forbidden):
        store.save_playbook(runtime, member(runtime, add(api), Role.REVIEWER), "default", default + "#")


def test_a_preview_runs_rules_on_typed_fields(api):
    typed = {"payment_terms": "Net 90", "governing_law": "English law", "liability_cap": "USD 1,000,000"}
    assert statuses(api.send_json("/playbooks/preview", fields=typed)) == {
        "MISSING_LIABILITY_CAP": "meets",
        "UNAPPROVED_GOVERNING_LAW": "meets",
        "AUTO_RENEWAL_NO_TERM": "meets",
        "LONG_PAYMENT_TERMS": "breach",
    }
    assert api.send_json("/playbooks/preview", playbook="vendor")["not_checked"][1:3] == ["ASSIGNMENT", "DATA_SALE"]
    unsaved = "rules:\n- {id: X, require: {payment_terms: {at_most: 3 months}}}"
    assert statuses(api.send_json("/playbooks/preview", yaml=unsaved, fields=typed)) == {"X": "meets"}
    for body in ({"fields": {"payment": "Net 9"}}, {"fields": {"payment_terms": 90}}, {"yaml": "", "playbook": "nda"}):
        assert api.post("/playbooks/preview", json=body).status_code == 422
