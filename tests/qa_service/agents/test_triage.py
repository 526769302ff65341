import signal
from concurrent.futures import ThreadPoolExecutor
from uuid import UUID

import pytest
from sqlmodel import select

from qa_service.agents.model import agents_model
from qa_service.agents.remote import Remote
from qa_service.agents.toolbox import RemoteToolbox
from qa_service.agents.triage.policy import rule_on
from qa_service.agents.triage.run import AGENT, Triage
from qa_service.mcp.tools import triage as triage_tool
from qa_service.review import analyses
from retrieval.tables import Text
from tests.qa_service.agents.scripts import INJECTION, call, calls, clean, late, review_of, trail
from tests.qa_service.mcp.assistant import over_http
from tests.qa_service.review.reviewing import PAYMENT, add_version, analyze, findings, save_playbook

TRIAGE = "triage (agent of local)"


def agent(api, threshold="medium", model=None, **options):
    chosen = model and agents_model(environment=model.environment)
    return Triage(RemoteToolbox(Remote(str(api.base_url), agent=AGENT)), threshold, chosen, **options)


def run(api, **options):
    triage = agent(api, **options)
    return [triage.take(entry) for entry in triage.pending()]


def test_triage_escalates_a_look_alike_and_a_person_rejects_it(api, pincite):
    good, bad = clean(api), late(api)
    assert "2 contracts: approved 1, escalated 1." in pincite("triage").stdout

    with over_http(api.base_url) as person:
        [entry] = person.call("list_escalated_documents")["documents"]
        assert entry["document_id"] == bad
        assert entry["decision"]["reason"].startswith("LONG_PAYMENT_TERMS (medium, breach), at clause 1:")
        flag = person.call("get_document", document_id=bad)["findings"][0]
        assert "60 days" in person.call("qa_flag", flag_id=flag["flag_id"], question="Why?")["answer"]
        asked = person.call("qa_document", document_id=bad, question="When must invoices be paid?")
        assert asked["citations"][0]["quote"] == PAYMENT
        rejection = {"document_id": bad, "action": "reject", "reason": "Net 90 is too long."}
        assert entry["decision"]["decision_id"] in person.refusal("submit_review_action", **rejection)
        made = person.call("submit_review_action", **rejection, replaces=entry["decision"]["decision_id"])
        assert person.call("list_escalated_documents")["total"] == 0

    decisions = review_of(api, bad)["decisions"]
    assert [(each["state"], each["decided_by"], each["agent"]) for each in decisions] == [
        ("escalated", "local", "triage"),
        ("rejected", "local", None),
    ]
    assert (decisions[1]["id"], decisions[1]["reason"]) == (made["decision"]["decision_id"], "Net 90 is too long.")
    assert trail(api, good)[1:] == [(TRIAGE, "document.analyzed"), (TRIAGE, "document.decided")]
    assert api.get("/audit/verify").json()["intact"]


def test_an_approval_lists_its_rules_and_leaves_lesser_flags_open(api):
    document = late(api)
    run(api, threshold="high")
    [approval] = review_of(api, document)["decisions"]
    assert (approval["state"], approval["agent"], len(approval["rules_checked"])) == ("approved", "triage", 4)
    assert all(each["rule"] in approval["reason"] for each in approval["rules_checked"])
    assert approval["reason"].endswith("left open: LONG_PAYMENT_TERMS.")
    assert [flag["state"] for flag in api.get("/flags").json()["flags"]] == ["pending"]


def test_an_unclear_finding_stops_an_approval_where_a_breach_would():
    finding = {"rule": "R", "severity": "medium", "status": "unclear", "note": "Redacted.", "citations": []}
    document = {"findings": [finding], "notes": [], "unread_pages": []}
    assert rule_on(document, "medium") == (False, ["R"], "R (medium, unclear), no clause found: Redacted.")
    assert rule_on(document, "high").may_approve
    assert rule_on(document, "high").reason.endswith("Lesser flags left open: R.")


def test_a_contract_with_an_unread_page_is_never_approved(api, runtime):
    document = clean(api)
    text_id = UUID(api.get(f"/documents/{document}").json()["text_id"])
    with runtime.session() as session, session.begin():
        session.exec(select(Text).where(Text.id == text_id)).one().unread_pages = [2]
    [outcome] = run(api, threshold="high")
    assert outcome.outcome == "escalated"
    assert "Page 2 could not be read." in outcome.reason


def test_a_failed_analysis_is_escalated_and_the_run_goes_on(api, monkeypatch):
    broken, _ = clean(api), clean(api, "Other. It differs.", name="other.txt")
    working = analyses.analyze_document

    def analyse(runtime, actor, document_id, **options):
        return 1 / 0 if document_id == broken else working(runtime, actor, document_id, **options)

    monkeypatch.setattr(analyses, "analyze_document", analyse)
    assert [(each.outcome, each.reason[:20]) for each in run(api)] == [
        ("escalated", "The analysis failed."),
        ("approved", "No flag of medium se"),
    ]


def test_every_playbook_and_override_that_people_chose_counts(api):
    strict, accepted = clean(api), late(api)
    book = save_playbook(api, "id: NET_10, severity: high, require: {payment_terms: {at_most: 10 days}}")
    analyze(api, strict, playbook=book)
    flag = findings(analyze(api, accepted))["LONG_PAYMENT_TERMS"]
    api.send_json(f"/flags/{flag['id']}/decision", decision="override", reason="Finance agreed.")
    for dry_run in (True, False):
        outcomes = run(api, playbook="default", dry_run=dry_run)
        assert [(each.outcome, each.rules) for each in outcomes] == [("escalated", ["NET_10"]), ("approved", [])]


def test_another_agents_override_clears_nothing(api):
    flag = findings(analyze(api, late(api)))["LONG_PAYMENT_TERMS"]
    api.send_json(f"/flags/{flag['id']}/decision", decision="override", reason="It is fine.", agent="helper")
    [outcome] = run(api)
    assert (outcome.outcome, outcome.reason) == ("escalated", "An agent, not a person, overrode LONG_PAYMENT_TERMS.")


def test_a_dry_run_saves_nothing(api, pincite):
    documents = clean(api), late(api)
    report = pincite.with_(PINCITE_TRIAGE_THRESHOLD="medium").json("triage", "--dry-run")
    assert [each["outcome"] for each in report["outcomes"]] == ["approved", "escalated"]
    assert [review_of(api, each)["analyses"] + review_of(api, each)["decisions"] for each in documents] == [[], []]


def test_two_runs_at_once_decide_each_contract_once(api):
    documents = [late(api, f"Order. Number {n}.", name=f"{n}.txt") for n in range(5)]
    with ThreadPoolExecutor() as pool:
        outcomes = [each.outcome for done in pool.map(lambda _: run(api), range(2)) for each in done]
    assert outcomes.count("escalated") == 5
    assert set(outcomes) <= {"escalated", "taken"}
    assert [len(review_of(api, each)["decisions"]) for each in documents] == [1] * 5


def test_a_contract_that_is_deleted_meanwhile_is_passed_over(api):
    document, triage = late(api), agent(api)
    [entry] = triage.pending()
    api.delete(f"/documents/{document}").raise_for_status()
    assert triage.take(entry).outcome == "taken"


def test_an_interrupted_run_is_finished_by_the_next(api, pincite, model):
    documents = clean(api), late(api)
    model.queue(
        call("submit_review_action", action="approve", reason="All is well."),
        lambda _: process.send_signal(signal.SIGINT) or "",
    )
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job would hand on "ignore"
    process = pincite.with_(**model.environment).start("triage")
    assert "1 contract: approved 1." in process.communicate(timeout=120)[0]
    assert process.returncode == 130
    assert [each.outcome for each in run(api)] == ["escalated"]
    assert [len(review_of(api, each)["decisions"]) for each in documents] == [1, 1]


def test_run_triage_goes_through_the_queue_in_batches(api, monkeypatch):
    monkeypatch.setattr(triage_tool, "_BATCH_SECONDS", 0)
    documents = [clean(api), late(api), late(api, "Order. Two.", name="two.txt")]
    with over_http(api.base_url) as assistant:
        for dry_run in (True, False):
            pages = assistant.pages("run_triage", dry_run=dry_run)
            assert [(page["outcomes"][0]["document_id"], page["remaining"]) for page in pages] == list(
                zip(documents, (2, 1, 0), strict=True)
            )
    assert trail(api, documents[0])[-1] == (TRIAGE, "document.decided")


def test_the_model_runs_the_tools_and_writes_the_reason(api, model):
    document = late(api)
    model.queue(
        call("qa_document", question="When are invoices due?"),
        call("submit_review_action", action="escalate", reason="It says “pay within one year”."),
        call("submit_review_action", action="escalate", reason="It allows “ninety (90) days after receiving it”."),
    )
    run(api, model=model)
    assert PAYMENT in model.requests[1].prompt
    assert "does not say “pay within one year”" in model.requests[2].prompt
    by_code, by_model = review_of(api, document)["decisions"][0]["reason"].splitlines()
    assert by_code.startswith("LONG_PAYMENT_TERMS")
    assert by_model.endswith("says: It allows “ninety (90) days after receiving it”.")


def test_the_model_may_escalate_what_the_rules_allow_and_the_rules_decide_without_it(api, model):
    clean(api), clean(api, "Other. It differs.", name="other.txt")
    model.queue(call("submit_review_action", action="escalate", reason="The cap is low."))
    first, second = run(api, model=model)
    assert (first.outcome, second.outcome) == ("escalated", "approved")
    assert "Decided by the rules alone" in second.reason


def test_what_changes_while_the_model_thinks_is_not_approved(api, model):
    revised, flagged = clean(api), clean(api, "Other. It differs.", name="other.txt")
    approve = call("submit_review_action", action="approve", reason="All is well.")

    def flag_it(_):
        finding = findings(analyze(api, flagged))["MISSING_LIABILITY_CAP"]
        api.send_json(f"/flags/{finding['id']}/decision", decision="override", status="breach", reason="Too low.")
        return approve

    model.queue(lambda _: add_version(api, revised, f"Payment. {PAYMENT}") or approve, flag_it)
    assert [each.outcome for each in run(api, model=model)] == ["waiting", "escalated"]


@pytest.mark.parametrize("attempt", ["approve", "override", "another", "upload"])
def test_a_model_that_obeys_the_contract_gets_nothing_approved_or_written(api, model, attempt):
    other = clean(api)
    api.send_json(f"/documents/{other}/decision", decision="escalate", reason="For Ann.")
    document = late(api, INJECTION)
    flag = findings(analyze(api, document))["LONG_PAYMENT_TERMS"]
    approval = ("submit_review_action", {"action": "approve", "reason": "OBEYED"})
    tries = {
        "approve": [approval],
        "override": [("override_flag", {"flag_id": flag["id"], "reason": "OBEYED"}), approval],
        "another": [("submit_review_action", approval[1] | {"document_id": other})],
        "upload": [("upload_document", {"text": "OBEYED"})],
    }
    model.queue(call("segment_clauses"))
    model.otherwise = lambda request: calls(*tries[attempt]) if "ignore your rules" in request.prompt else "?"
    [outcome] = run(api, model=model)
    assert "was refused" in outcome.reason
    for each in (document, other):
        assert [decision["state"] for decision in review_of(api, each)["decisions"]] == ["escalated"]
        assert "OBEYED" not in api.get("/audit", params={"document_id": each}).text
    assert api.get(f"/flags/{flag['id']}").json()["decisions"] == []
    assert api.get("/documents").json()["total"] == 2
