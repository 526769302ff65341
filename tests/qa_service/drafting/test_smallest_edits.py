from dataclasses import replace

import pytest

from eval.drafting.redlines import mark_and_audit, opened_by_libreoffice, paragraphs_in
from eval.findings import shipped_rules
from qa_service.drafting.redline.asks import ask_for_rule
from qa_service.drafting.redline.checking import Viewpoint
from qa_service.drafting.redline.planning import Planner
from qa_service.drafting.redline.splices import legible_edits, spliced
from tests.qa_service.negotiation.drafts import CLAUSES, draft
from tests.qa_service.review.sides.test_whose import VENDOR, checker, rule

PAY = "require: {payment_terms: {at_most: 30 days}}, preferred: 30 days"
LAW = "require: {governing_law: {one_of: [Delaware, England and Wales]}}, preferred: "
RENEWS = "require: {renewal_term: {at_most: 1 year}}, preferred: 1 year"
CAP = "require: {liability_cap: {at_least: 'USD 50,000'}}, preferred: 'USD 75,000'"
TERM = "Term. The initial term is four (4) years. This Agreement renews automatically for "


def planned(own, *clauses, we=None, **ask):
    read = checker(*clauses, we=we)
    own = rule(own) if isinstance(own, str) else own
    [edit] = Planner(read, [own]).plan([replace(ask_for_rule(own, read.verdict(own), read), **ask)])
    return edit, spliced(read.draft.text.content, edit.changes).split("\n\n")[2:]


@pytest.mark.parametrize(
    ("own", "clause", "old", "new"),
    [
        (
            PAY,
            "Fees. Each invoice is payable within {} of receipt, but $500 may be withheld.",
            "sixty (60) days",
            "thirty (30) days",
        ),
        (PAY, "Fees. Payment terms are {}.", "Net 75", "Net 30"),
        (PAY, "Fees. EACH INVOICE IS PAYABLE WITHIN {} OF RECEIPT.", "NINETY (90) DAYS", "THIRTY (30) DAYS"),
        (PAY, "Fees. Each invoice is payable within {} of receipt.", "three months", "one month"),
        (PAY, "Fees. Each invoice is payable within {} of receipt.", "45 business days", "30 days"),
        (
            PAY,
            "Fees. Invoices are payable within {0} days of receipt. Interest runs after such {0} day period.",
            "60",
            "30",
        ),
        (RENEWS, TERM + "successive periods of {}.", "thirty-six (36) months", "twelve (12) months"),
        (RENEWS, TERM + "{} period each time.", "an eight (8) year", "a one (1) year"),
        (
            LAW + "Delaware",
            "Law. This Agreement is governed by the laws of {}, and the courts of Boston, Massachusetts decide.",
            "the Commonwealth of Massachusetts",
            "the State of Delaware",
        ),
        (
            LAW + "England and Wales",
            "Law. This Agreement is governed by the laws of {}.",
            "the State of Ohio",
            "England and Wales",
        ),
        (LAW + "England and Wales", "Law. This Agreement is governed by {} law.", "Ohio", "English"),
        (
            CAP,
            "Liability. Each party's total liability under this Agreement shall not exceed {}.",
            "Five Hundred Dollars ($500)",
            "Seventy-Five Thousand Dollars ($75,000)",
        ),
    ],
)
def test_only_the_values_own_words_change_and_in_the_contracts_style(own, clause, old, new):
    edit, after = planned(own, clause.format(old))
    assert after == [f"1. {clause.format(new)}"], edit.remark


@pytest.mark.parametrize(
    ("own", "clause", "remark"),
    [
        (
            LAW + "Delaware",
            "Law. This Agreement is governed by the laws of Ohio, and the courts of that State hear disputes.",
            "would move with it",
        ),
        (VENDOR["RENEWAL"], TERM + "successive periods of one (1) year.", "a second one"),
        (
            VENDOR["PRICE_CHANGES"],
            "Fees. Provider may increase the fees once a year, but Client may then terminate.",
            "other things too",
        ),
        (
            VENDOR["NOTICE_PERIOD"],
            "Termination. This Agreement may be terminated only as clause 9 allows.",
            "might contradict",
        ),
        (
            VENDOR["LIABILITY_CAP"],
            "Payment.\n\n1.1 Client shall pay the fees in dollars.\n\n1.2 Client bears all bank charges.",
            "No section suits",
        ),
    ],
)
def test_what_cannot_be_edited_safely_gets_a_comment(own, clause, remark):
    edit, _ = planned(own, clause, we="Client")
    assert (edit.outcome, remark in edit.remark) == ("commented", True), edit.remark


@pytest.mark.parametrize(
    ("own", "clause", "expected"),
    [
        (
            "NOTICE_PERIOD",
            "Exit.\n\n☒ {} may terminate this Agreement for convenience on five (5) days' notice.",
            "Either party",
        ),
        ("DATA_DELETION", "Data. Provider shall delete Client's data within {} days after termination.", "30"),
    ],
)
def test_an_edit_fits_the_sentence_that_it_is_made_in(own, clause, expected):
    edit, after = planned(VENDOR[own], clause.format("180" if expected == "30" else "Provider"), we="Client")
    assert "\n\n".join(after) == f"1. {clause.format(expected)}", edit.remark


@pytest.mark.parametrize(
    ("words", "stays"),
    [
        ("Nothing in this Agreement limits the liability of Client.", False),
        ("Nothing in this Agreement shall limit or exclude Client's liability to Provider.", False),
        ("There is no cap on Client's liability under this Agreement.", False),
        ("Nothing in this Agreement limits Client's liability for fraud.", True),
    ],
)
def test_a_cap_for_us_leaves_no_clause_that_denies_it(words, stays):
    cap = "1.1 {} total liability under this Agreement shall not exceed $90,000."
    _, after = planned(VENDOR["LIABILITY_CAP"], f"Liability\n\n{cap.format('Provider’s')}\n\n1.2 {words}", we="Client")
    assert after[1:] == [cap.format("Each party’s"), f"1.2 {words if stays else 'Intentionally omitted.'}"]


def test_a_comment_on_an_incomplete_clause_is_at_that_clause():
    clauses = TERM + "successive periods of one (1) year. Records are kept in English.", CLAUSES[0]
    edit, _ = planned(VENDOR["RENEWAL"], *clauses)
    assert checker(*clauses).draft.text[edit.anchor].startswith("This Agreement renews")
    assert edit.is_about_its_words


def test_an_added_sentence_is_not_written_into_the_one_before():
    edits = legible_edits(
        "It is one month before the claim.", "It is six months before the claim. Ours ends the claim."
    )
    assert [each.words for each in edits] == ["six months", " Ours ends the claim."]


def test_our_own_time_to_pay_is_never_shortened():
    clause = "Fees. Client shall pay each invoice within sixty (60) days of receipt."
    assert planned(PAY, clause, we="Client")[0].outcome == "skipped"
    assert planned(PAY, clause, we="Provider")[0].outcome == "replaced"


def test_a_missing_cap_is_a_clause_of_its_own_and_not_part_of_payment():
    _, after = planned(VENDOR["LIABILITY_CAP"], CLAUSES[2], CLAUSES[7], we="Client")
    assert after[:2] == [f"1. {CLAUSES[2]}", f"2. {CLAUSES[7]}"]
    assert after[2].startswith("Limitation of Liability. Each party's total")


def test_a_persons_rewording_is_written_even_if_it_falls_short_and_they_are_told():
    words = "Each invoice is payable within forty (40) days of receipt."
    edit, after = planned(PAY, "Fees. Each invoice is payable within sixty (60) days of receipt.", reworded=words)
    assert (after, edit.remark) == ([f"1. Fees. {words}"], "Read again, this does not meet the rule.")


def test_a_one_sided_draft_comes_back_fair_with_nothing_else_lost(tmp_path):
    audit = mark_and_audit(draft(), shipped_rules("vendor"), Viewpoint("Client"))
    assert (audit.side_effects, audit.is_restored) == ([], True)
    assert [" ".join(each.split()[1:]) for each in paragraphs_in(audit.data, accept=True)[2:-1]] == [
        CLAUSES[0],
        CLAUSES[1].replace("one hundred fifty (150)", "thirty (30)"),
        CLAUSES[2].replace("ten (10)", "forty-five (45)"),
        CLAUSES[3].partition(" Client")[0].replace("Provider", "Either party"),
        "Liability. Each party's total liability under this Agreement shall not exceed the fees paid or payable in the"
        " twelve (12) months before the event giving rise to the claim.",
        CLAUSES[5].replace(" and sell", "") + " Provider shall not sell Client's data.",
        CLAUSES[6].replace(
            "assign this Agreement freely",
            "not assign or transfer this Agreement without Client's prior written consent",
        ),
        CLAUSES[7].replace("Ohio", "Delaware"),
    ]
    assert opened_by_libreoffice({"hosting": audit.data}, tmp_path) == {"hosting"}
