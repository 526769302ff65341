import pytest

from eval.drafting.texts import read_draft
from qa_service.drafting.redline.splices import rewrites_of, spliced
from qa_service.negotiation.differences import Difference
from qa_service.negotiation.exchange import our_round, their_round
from tests.qa_service.negotiation.drafts import draft

_MARKS = {"same": "{}", "removed": "[-{}-]", "added": "[+{}+]"}


def between(old, new):
    return Difference(*(read_draft("draft.docx", draft(*each)).source for each in (old, new)))


def shown(difference):
    passages = difference.passages(difference.shifts)
    return ["".join(_MARKS[piece.kind].format(piece.text) for piece in each.pieces) for each in passages]


def test_changes_in_neighbouring_sentences_and_clauses_stay_apart():
    difference = between(
        ["Fees. Invoices are due in sixty days. Fees change only by agreement.", "Exit. Either party may leave."],
        ["Fees. Invoices are due in one week. Provider can raise prices alone.", "Exit. Provider may leave."],
    )
    assert shown(difference) == [
        "Invoices are due in [-sixty days-][+one week+].",
        "[-Fees change only by agreement-][+Provider can raise prices alone+].",
        "[-Either party-][+Provider+] may leave.",
    ]


def test_the_lost_opening_of_a_sentence_is_shown_in_it_and_can_be_put_back():
    difference = between(
        ["Fees. Client shall pay $900, and each invoice is due at once."], ["Fees. Each invoice is due at once."]
    )
    assert shown(difference) == ["[-Client shall pay $900, and -]Each invoice is due at once."]
    text, splices = difference.new.text, difference.undoing(difference.shifts)
    assert "Client shall pay $900, and each invoice" in spliced(text.content, splices)
    assert [text[each.span] for each in rewrites_of(text, splices)] == ["Each invoice is due at once."]


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("Provider may retain, use and sell the data.", "Provider may retain and use the data. It shall not sell it."),
        ("Provider may leave. Client may not leave.", "Either party may leave."),
        ("Notice is by post or by hand or by fax.", "Notice is by hand or by post."),
    ],
)
def test_their_own_words_back_are_a_rejection_however_they_align(theirs, ours):
    theirs, ours = [f"Data. {theirs}"], [f"Data. {ours}"]
    back = between(ours, theirs)
    record = their_round(3, back, our_round(2, between(theirs, ours), []), back)
    assert {each.answer for each in record.responses} == {"rejected"}
    assert record.changes == []


def undone(difference, splices):
    return spliced(difference.new.text.content, splices).split("\n\n")[2].removeprefix("1. ")


def test_putting_back_the_end_of_a_sentence_leaves_the_next_alone():
    difference = between(
        ["Fees. Invoices are due in sixty days, less any sum in dispute. The fees are fixed."],
        ["Fees. Invoices are due in one week. Provider may raise prices."],
    )
    first, _ = difference.by_sentence(difference.shifts)
    assert undone(difference, difference.undoing(first)) == (
        "Fees. Invoices are due in sixty days, less any sum in dispute. Provider may raise prices."
    )


COURTS = ", and each party waives trial by jury"


@pytest.mark.parametrize(
    ("rest", "law", "their_rest", "answer"),
    [
        (COURTS, "New York", "", "countered"),
        (COURTS, "Ohio", "", "rejected"),
        (". Each party waives trial by jury", "New York", "", "countered"),
        ("", "New York", COURTS, "countered"),
        ("", "Delaware", COURTS, "accepted"),
    ],
)
def test_what_comes_or_goes_along_with_a_counter_is_a_change_of_its_own(rest, law, their_rest, answer):
    first, ours, theirs = (
        [f"Law. This Agreement is governed by the laws of {each}. Notices are in writing."]
        for each in (f"Ohio{rest}", f"Delaware{rest}", f"{law}{their_rest}")
    )
    back = between(ours, theirs)
    record = their_round(3, back, our_round(2, between(first, ours), []), None)
    assert [each.answer for each in record.responses] == [answer]
    [change] = record.changes
    assert undone(back, record.undoing[change.key]) == ours[0].replace("Delaware", law)
    assert undone(back, record.undoing[change.key] + record.undoing[record.responses[0].key]) == ours[0]
