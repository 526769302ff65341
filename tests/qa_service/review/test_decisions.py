from concurrent.futures import ThreadPoolExecutor

import pytest

from qa_service.actors.actor import Role
from qa_service.errors import Forbidden, NotFound
from qa_service.review.decisions import decide_document, decide_flag
from tests.qa_service.review.reviewing import CAP, add, add_version, analyze, events, findings, member, save_playbook


@pytest.fixture
def contract(api):
    return add(api)


@pytest.fixture
def found(api, contract):
    return {rule: f"/flags/{each['id']}" for rule, each in findings(analyze(api, contract)).items()}


@pytest.fixture
def flag(found):
    return found["LONG_PAYMENT_TERMS"]


def decide(api, what, decision, **more):
    return api.post(f"{what}/decision", json={"decision": decision, **more})


def test_a_flag_and_its_document_are_decided_independently(api, contract, found, flag):
    overridden = decide(api, flag, "override", reason="Finance agreed.").json()
    assert (overridden["status"], overridden["final_status"], overridden["state"]) == ("breach", "meets", "overridden")
    assert api.get(f"/documents/{contract}/review").json()["state"] == "pending"

    review = decide(api, f"/documents/{contract}", "approve").json()
    assert review["state"] == "approved"
    assert api.get(found["MISSING_LIABILITY_CAP"]).json()["state"] == "pending"
    [decision] = review["decisions"]
    assert (decision["decided_by"], decision["agent"]) == ("local", None)
    assert [(each["rule"], each["final_status"], each["state"]) for each in decision["rules_checked"]] == [
        ("MISSING_LIABILITY_CAP", "missing", "pending"),
        ("UNAPPROVED_GOVERNING_LAW", "meets", None),
        ("AUTO_RENEWAL_NO_TERM", "meets", None),
        ("LONG_PAYMENT_TERMS", "meets", "overridden"),
    ]
    assert events(api, contract, "flag.decided")[0]["reason"] == "Finance agreed."
    assert events(api, contract, "document.decided") == [decision]
    assert api.get("/audit/verify").json()["intact"]


def test_overriding_rejecting_and_escalating_need_a_reason(api, contract, flag):
    document = f"/documents/{contract}"
    for what, decision in ((flag, "override"), (document, "reject"), (document, "escalate")):
        for reason in (None, " . "):
            refused = decide(api, what, decision, reason=reason)
            assert (refused.status_code, "reason" in refused.json()["detail"]) == (422, True)
    assert api.get(flag).json()["decisions"] == api.get(f"{document}/review").json()["decisions"] == []


def test_of_reviewers_who_decide_at_once_all_but_one_are_told(api, contract, flag):
    for what, decision, record in ((flag, "override", ""), (f"/documents/{contract}", "reject", "/review")):
        with ThreadPoolExecutor(6) as pool:
            sent = [pool.submit(decide, api, what, decision, reason=f"Reason {number}") for number in range(6)]
        replies = sorted((each.result() for each in sent), key=lambda reply: reply.status_code)
        assert [reply.status_code for reply in replies] == [200, *[409] * 5]
        [kept] = api.get(what + record).json()["decisions"]
        assert kept == replies[0].json()["decisions"][0]
        assert all(kept["reason"] in reply.json()["detail"] for reply in replies[1:])


def test_a_decision_follows_another_only_by_naming_it(api, contract):
    document = f"/documents/{contract}"
    escalation = decide(api, document, "escalate", reason="No cap.").json()["decisions"][0]["id"]
    assert escalation in decide(api, document, "approve").json()["detail"]
    review = decide(api, document, "approve", replaces=escalation).json()
    assert [each["state"] for each in review["decisions"]] == ["escalated", "approved"]
    assert decide(api, document, "reject", reason="Late.", replaces=escalation).status_code == 409


def test_an_approval_does_not_pass_to_a_new_version(api, contract, flag):
    document = f"/documents/{contract}"
    decide(api, document, "approve").raise_for_status()
    add_version(api, contract, f"Liability. {CAP}")
    review = api.get(f"{document}/review").json()
    assert (review["state"], [each["version"] for each in review["decisions"]]) == ("pending", [1])
    assert decide(api, document, "approve", version=1).status_code == decide(api, flag, "confirm").status_code == 409
    assert decide(api, document, "approve", version=2).json()["decisions"][-1]["rules_checked"] == []


def test_a_false_meets_can_be_overridden_and_becomes_a_flag(api, found):
    law = found["UNAPPROVED_GOVERNING_LAW"]
    assert decide(api, law, "override", reason="See the rider.").status_code == 422
    assert decide(api, law, "confirm", status="breach").status_code == 422
    decide(api, law, "override", status="breach", reason="See the rider.").raise_for_status()
    assert "UNAPPROVED_GOVERNING_LAW" in [each["rule"] for each in api.get("/flags").json()["flags"]]


def test_an_agents_decision_is_marked_and_never_replaces_a_persons(api, flag):
    [first] = decide(api, flag, "confirm", agent="triage").json()["decisions"]
    assert first["agent"] == "triage"
    second = decide(api, flag, "override", reason="Agreed.", replaces=first["id"]).json()["decisions"][-1]
    assert decide(api, flag, "confirm", agent="triage", replaces=second["id"]).status_code == 403


def test_only_a_reviewer_of_the_collection_decides(api, runtime, contract, flag, collection):
    flag_id = flag.rpartition("/")[2]
    outsider = member(runtime, add(api, collection=collection), Role.ADMIN)
    for actor, refusal in ((member(runtime, contract, Role.READER), Forbidden), (outsider, NotFound)):
        with pytest.raises(refusal):
            decide_flag(runtime, actor, flag_id, "confirm")
        with pytest.raises(refusal):
            decide_document(runtime, actor, contract, "approve")
    reviewer = member(runtime, contract, Role.REVIEWER)
    assert decide_flag(runtime, reviewer, flag_id, "confirm").decisions[0].decided_by == reviewer.name


def test_agreement_counts_each_finding_once_by_a_persons_last_word(api):
    def late(number):
        contract = add(api, f"Payment. Customer shall pay each invoice within {number} days.", name=f"{number}.txt")
        analyze(api, contract)
        return f"/flags/{findings(analyze(api, contract))['LONG_PAYMENT_TERMS']['id']}"

    decide(api, late(70), "confirm")
    changed = late(80)
    first = decide(api, changed, "override", reason="Agreed.").json()["decisions"][0]["id"]
    decide(api, changed, "confirm", replaces=first, reason="It was not agreed.")
    decide(api, late(90), "override", reason="Agreed.")
    decide(api, late(30), "override", status="breach", reason="The schedule says 120.")
    decide(api, late(100), "confirm", agent="triage")
    decide(api, late("[***]"), "confirm")
    rules = {each.pop("rule"): each for each in api.get("/playbooks/default/agreement").json()["rules"]}
    assert rules["LONG_PAYMENT_TERMS"] == {"confirmed": 2, "overridden": 2, "false_meets": 1, "unclear": 1, "rate": 0.5}
    assert rules["MISSING_LIABILITY_CAP"]["rate"] is None


def test_confirming_does_not_undo_an_override_unless_a_reason_is_given(api):
    flag = findings(analyze(api, add(api)))["LONG_PAYMENT_TERMS"]["id"]
    override = api.send_json(f"/flags/{flag}/decision", decision="override", reason="Agreed.")["decisions"][0]["id"]
    refused = api.post(f"/flags/{flag}/decision", json={"decision": "confirm", "replaces": override})
    assert (refused.status_code, "undo the override" in refused.json()["detail"]) == (422, True)
    undone = api.send_json(f"/flags/{flag}/decision", decision="confirm", replaces=override, reason="It was not.")
    assert undone["final_status"] == "breach"


def test_a_decision_outlasts_a_rewording_of_its_rule_but_not_a_higher_severity(api):
    contract, rule = add(api), "id: A, require: {payment_terms: {at_most: 30 days}}"
    book = save_playbook(api, f"{rule}, why: Old.")
    first = analyze(api, contract, playbook=book)
    api.send_json(f"/flags/{first['findings'][0]['id']}/decision", decision="confirm")

    def again(more):
        [finding] = analyze(api, contract, playbook=save_playbook(api, f"{rule}, {more}", name=book))["findings"]
        return finding["state"], finding["why"], finding["severity"]

    assert again("why: New., title: Other, preferred: 20 days, severity: low") == ("confirmed", "New.", "low")
    assert api.get("/flags", params={"severity": "medium"}).json()["total"] == 0
    assert api.get(f"/analyses/{first['id']}").json()["findings"][0]["why"] == "Old."
    assert again("severity: critical") == ("pending", None, "critical")
