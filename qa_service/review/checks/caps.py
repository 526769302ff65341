"""Measures a cap on liability against a playbook's limit, which is a sum or so many months of fees."""

import re

from qa_service.reading.terms.field import LiabilityCap
from qa_service.values.amounts import find_amounts
from qa_service.values.numbers import NUMBER, read_number
from qa_service.values.patterns import any_case
from qa_service.values.periods import Period, find_periods

_OF_FEES = any_case(r"(\d{1,3}) (month|year)s?['’]? (?:of )?fees")
_FEES = any_case(r"\b(?:fees|amounts?|charges|sums|payments|compensation)\b")
_MULTIPLE = any_case(rf"({NUMBER}) ?(?:times|x)\b|({NUMBER}) ?(?:%|per ?cent)|\b(twice)\b")
_UNMEASURED = any_case(r"\b(?:average|half|plus|less|minus|per|portion|multipl\w+)\b")
GREATER, LESSER = any_case(r"\b(?:greater|higher)\b"), any_case(r"\b(?:lesser|lower)\b")


def months_in_limit(typed: str) -> int | None:
    """The 12 of "12 months of fees"."""
    said = _OF_FEES.fullmatch(typed.strip())
    return int(said[1]) * (12 if said[2].lower() == "year" else 1) if said else None


def period_of_fees(formula: str) -> Period | None:
    """In "the fees paid in the twelve (12) months before the claim"."""
    periods = find_periods(formula)
    is_plain = len(periods) == 1 and _FEES.search(formula) and not _UNMEASURED.search(formula)
    return periods[0] if is_plain and periods[0].unit in "MY" and periods[0].count else None


def months_of_fees(formula: str) -> float | None:
    if (period := period_of_fees(formula)) is None:
        return None
    times = 1.0
    if multiple := _MULTIPLE.search(formula):
        number = 2 if multiple[3] else read_number(multiple[1] or multiple[2])
        if number is None:
            return None
        times = float(number) / (100 if multiple[2] else 1)
    return (period.count or 0) * (12 if period.unit == "Y" else 1) * times


def parts_of(cap: LiabilityCap) -> list[LiabilityCap]:
    """A sum and a measure of fees, where the cap is the greater or the lesser of the two. Otherwise the cap itself."""
    formula = cap.formula or ""
    amounts = find_amounts(formula)
    if not (GREATER.search(formula) or LESSER.search(formula)) or len(amounts) != 1 or amounts[0].value is None:
        return [cap]
    rest = re.sub(r"\s+", " ", formula[: amounts[0].span.start] + formula[amounts[0].span.end :])
    return [LiabilityCap(amount=float(amounts[0].value), currency=amounts[0].currency), LiabilityCap(formula=rest)]
