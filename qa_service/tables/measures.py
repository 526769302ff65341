"""A cell's value as a number in a unit, so that dates compare as dates, periods as lengths and sums as sums."""

import re
from contextlib import suppress

from qa_service.asking.plans.compiling import TIMES_A_YEAR, in_whole_years
from qa_service.errors import InvalidInput
from qa_service.reading.terms.field import Field, LiabilityCap, Money
from qa_service.reading.terms.kinds import DATE, FEE, MONEY, PERIOD, Expected, Kind
from qa_service.tables.results import Measure
from qa_service.values.periods import period_from_iso

_DATE, _DAYS, _PERCENT, _ANY_CURRENCY = "date", "days", "percent", "sum"
_SHARE = re.compile(r"(?i)(?<![\d.,])(\d{1,4}(?:\.\d+)?) ?(?:%|per ?cent\b)")
_RANGE = re.compile(r"(?i)\d\)? ?(?:or|to|and|[-–]) ?\d")  # of "30 or 60 days" only the second has its unit
_TYPED_AS = {"date": DATE, "period": PERIOD, "amount": MONEY, "cap": MONEY}  # by the name of a term's kind


def has_measures(kind: Kind) -> bool:
    return kind.name in _TYPED_AS


def measure_of(kind: Kind, field: Field) -> Measure | None:
    """None for words, and for a cap that is a formula."""
    value = field.value
    if isinstance(value, Money | LiabilityCap):
        unit = "USD" if value.currency == "$" else value.currency or _ANY_CURRENCY
        times = _times_a_year(value.per) if isinstance(value, Money) and value.per else 1
        return None if value.amount is None else Measure(unit=unit, number=round(value.amount * times, 2))
    if kind.name == "date" and value:
        return Measure(unit=_DATE, number=int(str(value).replace("-", "")))
    if kind.name == "period" and (days := field.calendar_days) is not None:
        return Measure(unit=_DAYS, number=in_whole_years(days))
    return None


def measure_in(words: str) -> Measure | None:
    """Of an answer that states one date, sum, share or period. In "$500 every 3 months" the period is no second."""
    if not words:
        return None
    shares = {Measure(unit=_PERCENT, number=float(each)) for each in _SHARE.findall(words)}
    dates = _stated(DATE, words)
    found = shares | dates | _stated(FEE, words) or _stated(PERIOD, words)
    return found.pop() if len(found) == 1 and (dates or not _RANGE.search(words)) else None


def typed_measure(kind: Kind | None, typed: str) -> Measure:
    """What a person compares a term of that kind with, or with no kind, a question's answers."""
    if kind:
        try:
            return _parsed(_TYPED_AS[kind.name], typed)
        except Expected as expected:
            raise InvalidInput(f"This column cannot be compared with {typed[:60]!r}. Give {expected}.") from None
    if share := _SHARE.fullmatch(typed):
        return Measure(unit=_PERCENT, number=float(share[1]))
    for each in (MONEY, DATE, PERIOD):
        with suppress(Expected):
            return _parsed(each, typed)
    raise InvalidInput(f"{typed[:60]!r} is no date, period or sum. Give one such as 2027-03-31, 60 days or USD 5,000.")


def are_comparable(one: Measure, other: Measure) -> bool:
    """No currency is converted. A sum that names none may be in any."""
    units = {one.unit, other.unit}
    return len(units) == 1 or (_ANY_CURRENCY in units and units.isdisjoint([_DATE, _DAYS, _PERCENT]))


def _stated(kind: Kind, words: str) -> set[Measure]:
    return {measure for field in kind.stated(words, None) if (measure := measure_of(kind, field))}


def _parsed(kind: Kind, typed: str) -> Measure:
    parsed = kind.parse(typed)
    if measure := measure_of(kind, parsed if isinstance(parsed, Field) else Field.found(parsed)):
        return measure
    raise Expected("a date, a period or a sum")


def _times_a_year(per: str) -> float:
    period = period_from_iso(per)
    return TIMES_A_YEAR.get(per) or (360 / in_whole_years(period.days) if period and period.days else 1)
