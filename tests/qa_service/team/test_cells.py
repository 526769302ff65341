import pytest

from qa_service.errors import InvalidInput
from qa_service.reading.terms.declared import Term
from qa_service.register.terms import TEAM_KINDS
from qa_service.spreadsheets.reading import Cell
from qa_service.team.cells import ColumnReader


def read(kind, first, *others, heading="Column", order=None):
    term, cells = Term("own", "Own", TEAM_KINDS[kind]), [Cell(each) for each in (first, *others)]
    return term.in_words(ColumnReader(term, heading, cells, order).read(cells[0])[1])


@pytest.mark.parametrize(
    "column",
    [
        ["2025-04-03"],
        ["2025-04-03 00:00:00"],
        ["3-Apr-25"],
        ["45750"],
        ["45750.5"],
        ["20250403"],
        ["3 Apr 25"],
        ["April 3rd, 2025"],
        ["03/04/2025", "25/12/2025"],
        ["4/3/25", "12/25/25"],
        ["03.04.25", "25.12.25"],
    ],
)
def test_a_date_is_read_in_any_spelling_that_its_column_settles(column):
    assert read("date", *column) == "3 April 2025"


@pytest.mark.parametrize("others", [[], ["25/12/2025", "12/25/2025"]])
def test_an_open_date_order_is_refused_until_it_is_given(others):
    with pytest.raises(InvalidInput, match="4 March 2025 or 3 April 2025"):
        read("date", "03/04/2025", *others)
    assert read("date", "03/04/2025", *others, order="month first") == "4 March 2025"
    assert read("date", "03/04/2025", *others, heading="Review (dd/mm/yyyy)") == "3 April 2025"


@pytest.mark.parametrize(
    ("column", "expected"),
    [
        (["$1,200.50"], "$1,200.50"),
        (["$ 1,200"], "$1,200"),
        (["1.200,50 €"], "EUR 1,200.50"),
        (["1 200,5"], "1,200.50"),
        (["CHF 1'200.50"], "CHF 1,200.50"),
        (["1200 £"], "GBP 1,200"),
        (["15k"], "15,000"),
        (["1,5 million"], "1,500,000"),
        (["USD 1.25m"], "USD 1,250,000"),
        (["₹12,00,000"], "INR 1,200,000"),
        (["€ 1.200", "€ 99,90"], "EUR 1,200"),
        (["1.200", "1.200.000"], "1,200"),
        (["USD 5,000 every 3 months"], "USD 5,000 every 3 months"),
    ],
)
def test_a_sum_is_read_in_any_format_that_its_column_settles(column, expected):
    assert read("amount", *column) == expected


@pytest.mark.parametrize(
    "column", [["1.200"], ["1,200", "99,90"], ["(1,200)"], ["-1200"], ["1,2,3"], ["TBC"], ["#REF!"], ["100-200"]]
)
def test_a_doubtful_sum_is_refused(column):
    with pytest.raises(InvalidInput):
        read("amount", *column)


def test_a_heading_gives_a_bare_number_its_unit_but_no_scale():
    assert read("amount", "1200", heading="Value (EUR)") == "EUR 1,200"
    assert read("amount", "15K", heading="Value (EUR)") == "EUR 15,000"
    assert read("period", "90", heading="Notice (days)") == "90 days"
    for heading in ("Value (£000)", "Value ($k)", "Value (EUR m)"):
        with pytest.raises(InvalidInput, match="scales"):
            read("amount", "120", heading=heading)


def test_ticks_and_lists():
    assert [read("yes_or_no", each) for each in ("Y", "x", "TRUE", "0", "No")] == ["yes", "yes", "yes", "no", "no"]
    assert read("list", "cloud, critical") == "cloud; critical"
    assert read("list", "Alder, Inc.; cloud") == "Alder, Inc.; cloud"
