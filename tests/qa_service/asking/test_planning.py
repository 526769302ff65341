"""From a question to its plan, with no contract in sight."""

from datetime import date

import pytest

from eval.answers.plans import score_plans, shares
from eval.training.planner.marked import load_written
from qa_service.asking.planning.conditions import Team
from qa_service.asking.planning.drafting import draft_plan
from qa_service.asking.planning.tagger import WANTS
from qa_service.asking.plans.askable import OWN
from qa_service.asking.plans.plan import leaves
from qa_service.asking.plans.words import plan_in_words
from qa_service.asking.two_parts import split_question
from qa_service.register.terms import BUILT_IN


def drafted(question):
    return draft_plan(question, date(2026, 5, 15), Team())


@pytest.mark.parametrize(
    ("question", "read_as"),
    [
        ("How many leases do we have?", "count contracts, where kind of contract is lease."),
        ("Which contracts are not under Ohio law?", "list contracts, where governing law is not Ohio."),
        ("Which deals were signed after 2019?", "list contracts, where agreement date is after 31 December 2019."),
        ("List the contracts that have not expired", "list contracts, where it is in force."),
        ("Show contracts with payment terms of 45+ days", "list contracts, where payment terms is at least 45 days."),
        ("How many contracts by governing law?", "count contracts, by governing law."),
    ],
)
def test_how_a_question_is_read(question, read_as):
    draft = drafted(question)
    assert (plan_in_words(draft.plan, OWN | BUILT_IN), draft.not_understood) == (f"Read as: {read_as}", [])


@pytest.mark.parametrize(
    ("question", "term", "first", "last"),
    [
        ("Which contracts renew in the next 90 days?", "renews_on", "2026-05-15", "2026-08-13"),
        ("What is up for renewal within six months?", "renews_on", "2026-05-15", "2026-11-15"),
        ("Do we have any agreements auto-renewing next month?", "renews_on", "2026-06-01", "2026-06-30"),
        ("Which of our contracts expire this year?", "term_end", "2026-01-01", "2026-12-31"),
        ("What expires in Q1?", "term_end", "2027-01-01", "2027-03-31"),
        ("Which contracts end before September?", "term_end", "2026-05-15", "2026-08-31"),
        ("Which notice deadlines fall by 1 July 2026?", "notice_by", "2026-05-15", "2026-07-01"),
        ("Any upcoming renewals?", "renews_on", "2026-05-15", "2026-08-13"),
        ("Which contracts expired in 2020?", "expiry_date", "2020-01-01", "2020-12-31"),
        ("Which were signed between 1 March and 30 June 2024?", "agreement_date", "2024-03-01", "2024-06-30"),
    ],
)
def test_stretches_of_time(question, term, first, last):
    assert [(each.term, *each.values) for each in drafted(question).plan.conditions] == [(term, first, last)]


@pytest.mark.parametrize(
    "question",
    [
        "Which contracts renew automatically?",
        "Which contracts may be cancelled?",
        "Which contracts can we cancel within 30 days?",
        "Does the Brightwater contract renew next year?",
    ],
)
def test_a_question_about_a_clause_is_not_one_about_deadlines(question):
    assert {each.term for each in leaves(drafted(question).plan.conditions)}.isdisjoint({"renews_on", "term_end"})


@pytest.mark.parametrize(
    ("question", "parts"),
    [
        ("When does it end, and does it renew?", ["When does it end?", "Does it renew?"]),
        ("Is there a deposit, and how much?", ["Is there a deposit, and how much?"]),
        ("Who pays for repairs and maintenance?", ["Who pays for repairs and maintenance?"]),
    ],
)
def test_only_parts_that_stand_alone_are_asked_apart(question, parts):
    assert split_question(question) == parts


def test_a_familiar_question_put_to_every_contract_is_not_declined():
    draft = drafted("Go through all our contracts. What's the smallest order they'll accept?")
    assert ([each.term for each in draft.plan.conditions], draft.not_understood) == (["clause:minimum_commitment"], [])


@pytest.mark.parametrize("question", ["Is the vendor a trustworthy company?", "Which contracts were in force in 2019?"])
def test_what_the_register_cannot_tell_is_declined(question):
    assert drafted(question).not_understood


def test_the_questions_that_it_was_tuned_on_are_seldom_planned_wrongly():
    measured = shares(list(score_plans("tuning")))
    assert (measured["right"] > 0.9, measured["wrong"] < 0.035) == (True, True), measured


def test_every_marked_question_can_be_read():
    assert {each.want for each in load_written()} == set(WANTS)
