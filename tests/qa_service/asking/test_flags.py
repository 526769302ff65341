import re

import pytest

from qa_service.actors.actor import Role
from qa_service.asking.flags.flag import ask_flag
from qa_service.asking.flags.intents import intent_of
from qa_service.asking.flags.mentions import mentions_flags
from qa_service.asking.results import NOT_FOUND
from tests.qa_service.review.reviewing import (
    CAP,
    INDIRECT,
    LAW,
    PAYMENT,
    PROMPT_PAYMENT,
    add,
    amend,
    analyze,
    events,
    findings,
    member,
    quotes,
    save_playbook,
)
from tests.scripted_model import error

EXCEPTION = "Notwithstanding Section 1, invoices for hardware are due on delivery."


def flag_of(api, contract, rule="LONG_PAYMENT_TERMS"):
    return findings(analyze(api, contract))[rule]["id"]


def ask(api, flag, question):
    return api.send_json(f"/flags/{flag}/qa", question=question)


@pytest.mark.parametrize(
    ("question", "intent"),
    [
        ("Why was this flagged?", "why"),
        ("what's wrong with it", "why"),
        ("Explain the finding", "why"),
        ("Is there an exception elsewhere?", "exception"),
        ("Does any other clause override this?", "exception"),
        ("any carve-outs?", "exception"),
        ("How do our other contracts handle this?", "others"),
        ("Is this normal for us?", "others"),
        ("Have we accepted this before?", "others"),
        ("What should we ask for?", "remedy"),
        ("How do I fix it?", "remedy"),
        ("How come this failed?", "why"),
        ("Does the amendment affect this?", "exception"),
        ("Who else has terms like this?", "others"),
        ("Give me a counter-proposal", "remedy"),
        ("Who must fix defects?", "contract"),
        ("Why can the supplier suspend deliveries?", "contract"),
        ("Can the contract be amended orally?", "contract"),
    ],
)
def test_what_a_question_asks_of_a_flag(runtime, question, intent):
    assert intent_of(runtime.embedder, question) == intent


@pytest.mark.parametrize(
    ("question", "is_about_flags"),
    [
        ("Why was this contract flagged?", True),
        ("why is the payment clause flagged", True),
        ("Which contracts were flagged for governing law?", True),
        ("Are there any open flags?", True),
        ("What does the liability cap flag mean?", True),
        ("Why did you flag the renewal?", True),
        ("Which contracts breach our playbook?", True),
        ("What did the review find?", True),
        ("Must the auditor share its findings?", False),
        ("Under which flag is the vessel registered?", False),
        ("Must the supplier flag defects within ten days?", False),
        ("What happens when the customer flags an invoice?", False),
        ("Is flagged content removed?", False),
        ("Must errors be flagged in writing?", False),
        ("Which law governs?", False),
    ],
)
def test_a_question_about_flags_is_told_from_others(question, is_about_flags):
    assert mentions_flags(question) == is_about_flags


def test_why_gives_the_rule_the_value_and_the_clause(api):
    contract = add(api)
    flag = flag_of(api, contract)
    api.send_json(f"/flags/{flag}/decision", decision="override", reason="Finance agreed.")
    answer = ask(api, flag, "Why was this flagged?")
    assert all(said in answer["answer"] for said in ("at most 60 days", "90 days", "Finance agreed."))
    assert (answer["outcome"], answer["engine"], quotes(answer)) == ("found", "local", [PAYMENT])
    assert events(api, contract, "question.answered")[0]["flag_id"] == flag
    assert "within thirty (30) days" in ask(api, flag, "What should we ask for?")["answer"]


def test_a_missing_flag_shows_the_nearest_passages(api):
    answer = ask(api, flag_of(api, add(api), "MISSING_LIABILITY_CAP"), "Why?")
    assert "nearest passages" in answer["answer"]
    assert quotes(answer)[0] == INDIRECT


def test_an_exception_is_found_by_its_cross_reference_or_in_an_amendment(api):
    unrelated = "Subject to Section 4, Supplier may name Customer in its publicity."
    contract = add(api, f"Payment. {PAYMENT}", f"Publicity. {unrelated}", f"Hardware. {EXCEPTION}", f"Law. {LAW}")
    flag = flag_of(api, contract)
    assert quotes(ask(api, flag, "Is there an exception elsewhere?")) == [EXCEPTION]
    amendment = amend(api, contract, PROMPT_PAYMENT)
    assert ask(api, flag, "Is there an exception elsewhere?")["citations"][0]["document_id"] == amendment


def test_no_exception_is_absent(api):
    answer = ask(api, flag_of(api, add(api)), "Is there an exception elsewhere?")
    assert (answer["outcome"], answer["answer"], answer["citations"]) == ("absent", NOT_FOUND, [])


def test_other_contracts_are_checked_whether_or_not_they_were_analysed(api, runtime, collection):
    contract, book = (
        add(api),
        save_playbook(api, "id: LONG_PAYMENT_TERMS, require: {payment_terms: {at_most: 60 days}}"),
    )
    flag = findings(analyze(api, contract, playbook=book))["LONG_PAYMENT_TERMS"]["id"]
    assert ask(api, flag, "How do our other contracts handle this?")["outcome"] == "absent"
    add(api, PROMPT_PAYMENT, name="prompt.txt")
    add(api, CAP, name="silent.txt")
    other = add(api, PAYMENT, name="waived.txt", collection=collection)
    waived = findings(analyze(api, other, playbook=book))["LONG_PAYMENT_TERMS"]["id"]
    api.send_json(f"/flags/{waived}/decision", decision="override", reason="A charity.")

    answer = ask(api, flag, "How do our other contracts handle this?")
    assert "met in 1, breached in 1, missing in 1" in answer["answer"]
    rows = {row["filename"]: row for row in answer["rows"]}
    assert (quotes(rows["prompt.txt"]), rows["silent.txt"]["match"]) == ([PROMPT_PAYMENT], "silent")
    assert "A charity." in rows["waived.txt"]["answer"]
    seen = ask_flag(runtime, member(runtime, contract, Role.READER), flag, "How do our other contracts handle this?")
    assert "waived" not in seen.model_dump_json()


def test_any_other_question_goes_to_the_contract(api):
    assert quotes(ask(api, flag_of(api, add(api)), "Which law governs the contract?"))[0] == LAW


def test_a_model_adds_only_what_verifies_and_its_outage_loses_nothing(api, request):
    flag = flag_of(api, add(api))
    model = request.getfixturevalue("model")

    def reply(sent):
        key = re.search(r'<excerpt key="(\w+)">', sent.prompt)[1]
        claims = ("Customer has 90 days to pay.", "Customer has 45 days to pay.")
        return {"statements": [{"excerpt": key, "quotes": [PAYMENT], "statement": each} for each in claims]}

    model.queue(reply, error(400))
    answer = ask(api, flag, "Why was this flagged?")
    assert (answer["engine"], quotes(answer)) == ("model", [PAYMENT])
    assert "has 90 days to pay" in answer["answer"]
    assert "45" not in answer["answer"]
    assert "at most 60 days" in model.requests[0].prompt

    unaided = ask(api, flag, "Why was this flagged?")
    assert "at most 60 days" in unaided["answer"]
    assert "scripted" in unaided["notes"][0]


def test_the_ordinary_routes_answer_about_flags(api):
    contract, kestrel = add(api), api.add("kestrel-logistics-supply.pdf")
    assert api.ask(contract, "Why was this contract flagged?")["outcome"] == "undetermined"
    for each in (contract, kestrel, add(api, PROMPT_PAYMENT, CAP, LAW, name="sound.txt")):
        analyze(api, each)

    every = api.ask(contract, "Why was this contract flagged?")
    assert all(rule in every["answer"] for rule in ("LONG_PAYMENT_TERMS", "MISSING_LIABILITY_CAP"))
    for question in ("Why were the payment terms flagged?", "Explain LONG_PAYMENT_TERMS"):
        assert quotes(api.ask(contract, question)) == [PAYMENT]
    assert "was not flagged" in api.ask(contract, "Why was the governing law flagged?")["answer"]

    late = api.ask_all("Which contracts were flagged for payment terms?")
    assert [row["document_id"] for row in late["rows"]] == [contract, kestrel]
    assert [row["document_id"] for row in api.ask_all("Which contracts were flagged for renewal?")["rows"]] == [kestrel]
    assert "75 days" in api.ask_all("Why was Kestrel's payment clause flagged?")["answer"]
    assert api.ask_all("Why was Zenith's payment clause flagged?")["citations"] == []
    assert "No such flag" in api.ask_all("Are there any overridden flags?")["answer"]
    severe = api.ask_all("Which contracts have high severity flags?")["answer"]
    assert "MISSING_LIABILITY_CAP" in severe
    assert "LONG_PAYMENT_TERMS" not in severe
    assert len(api.ask_all("Which contracts breach our playbook?")["rows"]) == 2
