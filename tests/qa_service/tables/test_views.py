from uuid import uuid4

import pytest

from qa_service.errors import InvalidInput
from qa_service.reading.evidence import Outcome
from qa_service.reading.terms.declared import TERMS
from qa_service.tables.measures import measure_in, measure_of
from qa_service.tables.views import Shown, Source, View, apply_view

WITHOUT = {"absent": Shown(Outcome.ABSENT), "undetermined": Shown(Outcome.UNDETERMINED)}
DATES = ["1 April 2028", "absent", "2 December 2026", "unfilled", "undetermined", "15 January 2027"]
PERIODS = ["1 year", "90 days", "2 weeks", "12 months", "6 months"]
CAPS = ["$1,000,000", "the fees paid in the last 12 months", "EUR 5", "USD 90,000", "absent"]
FEES = ["$5,000 a month", "$20,000 a year", "$9,000 every 3 months"]
ANSWERS = ["Within 90 days", "Yes", "one (1) year", "1.5% a month", "10%", "thirty (30) days", "30 or 60 days"]


def viewed(name, values, **view):
    """Of a term's column, or with no name a question's."""
    term, rows, cells = TERMS.get(name), {uuid4(): each for each in values}, {}
    for row, words in rows.items():
        if words != "unfilled":
            measure = words not in WITHOUT and (measure_of(term.kind, term.parse(words)) if term else measure_in(words))
            cells[row] = WITHOUT.get(words) or Shown(Outcome.FOUND, words, words, measure)
    result = apply_view(View(**view), {"it": Source("It", term and term.kind, lambda: cells)}, list(rows))
    return [rows[each] for each in result.document_ids], result


@pytest.mark.parametrize(
    ("name", "values", "up", "down"),
    [
        ("expiry_date", DATES, [2, 5, 0, 4, 1, 3], [0, 5, 2, 4, 1, 3]),
        ("renewal_notice", PERIODS, [2, 1, 4, 0, 3], [0, 3, 4, 1, 2]),
        ("liability_cap", CAPS, [2, 3, 0, 1, 4], [2, 0, 3, 1, 4]),
        ("recurring_fee", FEES, [1, 2, 0], [0, 2, 1]),
        ("title", ["Order 10", "order 2", "Élan lease"], [2, 1, 0], [0, 1, 2]),
        (None, ANSWERS, [5, 0, 2, 3, 4, 6, 1], [2, 0, 5, 4, 3, 1, 6]),
    ],
)
def test_values_sort_as_what_they_are_and_blanks_stay_last(name, values, up, down):
    assert viewed(name, values, sort="it")[0] == [values[at] for at in up]
    assert viewed(name, values, sort="it", reverse=True)[0] == [values[at] for at in down]


@pytest.mark.parametrize(
    ("name", "values", "tests", "kept", "unjudged"),
    [
        ("expiry_date", DATES, ["< 2027-02-01"], [2, 5], 2),
        ("expiry_date", DATES, [">=Jan 15, 2027", "<= 31 December 2027"], [5], 2),
        ("expiry_date", DATES, ["absent"], [1], 1),
        ("expiry_date", DATES, ["unreviewed"], [0, 1, 2, 3, 4, 5], 0),
        ("renewal_notice", PERIODS, ["= 1 year"], [0, 3], 0),
        ("renewal_notice", PERIODS, ["> 3 months"], [0, 3, 4], 0),
        ("liability_cap", CAPS, ["> $100k"], [0], 2),
        ("liability_cap", CAPS, ["< 100000"], [2, 3], 1),
        ("liability_cap", CAPS, ["contains FEES"], [1], 0),
        ("recurring_fee", FEES, [">= $3,000 a month"], [0, 2], 0),
        ("parties", ["Alder Ltd; Birch’s", "Alder Ltd Two", "absent"], ["= alder ltd"], [0], 0),
        ("parties", ["Alder Ltd; Birch’s", "Alder Ltd Two", "absent"], ["lacks birch's"], [1, 2], 0),
        (None, ANSWERS, ["> 60 days"], [0, 2], 4),
        (None, ANSWERS, ["= yes"], [1], 0),
        (None, ANSWERS, ["< 2%"], [3], 5),
    ],
)
def test_a_filter_compares_like_with_like_and_counts_what_it_cannot(name, values, tests, kept, unjudged):
    shown, result = viewed(name, values, filters=[f"it:{each}" for each in tests])
    assert shown == [values[at] for at in kept]
    assert f": {unjudged} contract" in result.note if unjudged else result.note is None


@pytest.mark.parametrize(
    ("name", "typed", "said"),
    [
        ("expiry_date", "it:< 03/04/2027", "could be either"),
        ("renewal_notice", "it:> 60", "with its unit"),
        ("governing_law", "it:> Ohio", "holds words"),
        (None, "it:> soon", "no date, period or sum"),
        (None, "it:like Ohio", "one of"),
        (None, "it:contains", "needs a value"),
        (None, "other:found", "no such column"),
    ],
)
def test_a_filter_that_cannot_be_read_is_refused_with_the_remedy(name, typed, said):
    with pytest.raises(InvalidInput, match=said):
        viewed(name, [], filters=[typed])
