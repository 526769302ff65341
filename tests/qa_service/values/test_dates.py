from datetime import date

import pytest
from hypothesis import given, strategies

from qa_service.values.dates import date_order, find_dates
from qa_service.values.places import find_places

FORMS = ["{0:%B} {0.day}, {0.year}", "{0.day} {0:%b}. {0.year}", "the {0.day}th day of {0:%B}, {0.year}", "{0}"]


@given(strategies.dates(date(1900, 1, 1), date(2199, 12, 31)), strategies.sampled_from(FORMS))
def test_any_date_reads_back_in_any_form(day, form):
    assert [each.value() for each in find_dates(f"It is dated {form.format(day)}.")] == [day]


@pytest.mark.parametrize(
    "words",
    [
        *("dated 23.04.24", "on 23.4.24", "23. 4. 2024", "23/04/24", "23 April 24.", "April 23, '24", "23APR2024"),
        *("23. April 2024", "23 avril 2024", "23 de abril de 2024", "2024年4月23日", "Page 1\n\nApril 23, 2024"),
        *("the twenty-third day of April, two thousand and twenty-four", "April twenty-third, twenty twenty-four"),
    ],
)
def test_dates_as_other_countries_and_deeds_write_them(words):
    assert [each.value() for each in find_dates(words)] == [date(2024, 4, 23)]


def test_dates_with_full_stops_are_day_first_unless_the_law_says_otherwise():
    assert [date_order("on 03.04.25", law) for law in (None, find_places("Ohio")[0])] == ["day first", "month first"]


@pytest.mark.parametrize(
    "words",
    [
        "clause 1.2.10",
        "Section 10.01.02",
        "on 1 March 30 units",
        "March 1, 15, and 30",
        "February 30, 2025",
        "call 212-555-2019",
        "May 2025",
    ],
)
def test_other_figures_are_not_dates(words):
    assert find_dates(words) == []


@pytest.mark.parametrize(
    ("others", "law", "value"),
    [
        ("", "Ohio", date(2025, 3, 4)),
        ("", "France", date(2025, 4, 3)),
        ("", "Ontario", None),
        ("25/12/2025", "Ohio", date(2025, 4, 3)),
        ("25/12/2025 and 12/26/2025", "Ohio", None),
    ],
)
def test_day_and_month_are_told_by_other_dates_and_then_by_the_law(others, law, value):
    order = date_order(f"03/04/2025 {others}", find_places(law)[0])

    assert find_dates("03/04/2025")[0].value(order) == value
