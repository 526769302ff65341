"""The types of term: how a value of each is typed in, found in words, compared and worded."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date
from typing import NamedTuple, TypeVar

from pydantic import ValidationError

from qa_service.reading.terms.field import Field, LiabilityCap, Money, Value
from qa_service.values.amounts import find_amounts, frequency_of, how_often
from qa_service.values.ceilings import is_a_sum
from qa_service.values.contract_kinds import CONTRACT_KINDS, kind_named
from qa_service.values.dates import DateOrder, find_dates
from qa_service.values.payments import runs_from_month_end
from qa_service.values.periods import find_periods, period_from_iso
from qa_service.values.places import find_places, place_misspelt_as, places_of_law

_ANSWERS = {"true": True, "yes": True, "false": False, "no": False}
_HOW_OFTEN = re.compile(
    r"(?i)(?:(?: (?:a|per|each|every) | ?/ ?)(?:day|week|month|quarter|year|annum)"
    r"| (?:daily|weekly|monthly|quarterly|yearly|annually)| every (?P<period>\d{1,3} \w+))$"
)
_SCALED = re.compile(r"(?i)\d[\d.,]* ?[a-z]{1,8}")  # "15k"
_ORDERED = ("at_most", "at_least")
_Model = TypeVar("_Model", Money, LiabilityCap)


class Expected(Exception):
    """Says what to type instead."""


class Kind(NamedTuple):
    name: str
    parse: Callable[[object], Value | Field]  # what a person typed, or a model gave
    in_words: Callable[[Field], str] = lambda field: str(field.value)  # of one that was found
    # The values that some words state: in order, with repeats, and without citations.
    stated: Callable[[str, DateOrder | None], Iterator[Field]] = lambda words, order: iter(())
    comparisons: tuple[str, ...] = ()  # those that a playbook may make

    @property
    def is_ordered(self) -> bool:
        return self.comparisons == _ORDERED


def is_same(one: Field, other: Field) -> bool:
    """Whether two fields give one value: "P12M" is "P1Y", and a cap is its ceiling, whoever it protects."""
    periods = {each.value.per for each in (one, other) if isinstance(each.value, Money) and each.value.per}
    return _meaning(one) == _meaning(other) and (len(periods) < 2 or periods == {"P1Y", "P12M"})


def _meaning(field: Field) -> object:
    value = field.value
    if isinstance(value, LiabilityCap | Money):
        return value.amount, (getattr(value, "formula", None) or "").casefold()
    if field.calendar_days is not None and isinstance(value, str):
        in_months = value[-1] in "MY"
        return int(value[1:-1]) * {"Y": 12, "W": 7}.get(value[-1], 1), in_months, field.business_days
    return value


def _text(typed: object, expected: str = "it as text") -> str:
    if not isinstance(typed, str):
        raise Expected(expected)
    return typed


def _names(typed: object) -> list[str]:
    expected = "a list of names, or names with semicolons between them"
    names = typed if isinstance(typed, list) else _text(typed, expected).split(";")
    if kept := [name for each in names if (name := _text(each, expected).strip())]:
        return kept
    raise Expected(expected)


def _date(typed: object) -> str:
    dates = find_dates(str(typed))
    if len(dates) != 1 or not dates[0].readings:
        raise Expected("one date, such as 2025-03-31 or 31 March 2025")
    if len(readings := dates[0].readings) > 1:
        raise Expected(f"it as {readings[0]} or {readings[1]}, since it could be either")
    return readings[0].isoformat()


def _period(typed: object) -> Field:
    expected = 'one period with its unit, such as "45 days", "Net 45", "10 business days" or "P1Y"'
    text = _text(typed, expected)
    iso = period_from_iso(text.upper())
    periods = [iso] if iso else find_periods(text)
    if len(periods) != 1 or periods[0].iso is None or text.startswith("-"):
        raise Expected(expected)
    period = periods[0]
    month_end = runs_from_month_end(text, period)
    return Field(value=period.iso, outcome="found", business_days=period.business_days, from_month_end=month_end)


def _time_to_pay(typed: object) -> Field:
    return _period("P0D" if re.fullmatch(r"(?i)(?:due |payable )?(?:up)?on receipt\.?", str(typed)) else typed)


def _yes_or_no(typed: object) -> bool:
    if str(typed).lower() not in _ANSWERS:
        raise Expected("yes or no")
    return _ANSWERS[str(typed).lower()]


def _presence(typed: object) -> bool | Field:
    """A plain "no" says only that there is no such clause."""
    return False if str(typed).lower() == "expressly none" else _yes_or_no(typed) or Field.absent()


def _place(typed: object) -> str:
    text = _text(typed, 'a place, such as "New York"')
    places = find_places(text)
    countries = {place.country for place in places if place.name != place.country}
    names = {place.name for place in places} - countries
    if len(names) > 1 or not any(map(str.isalpha, text)):
        raise Expected('one place, such as "New York"')
    if not names and (meant := place_misspelt_as(text)):
        raise Expected(f'a place as it is spelt, such as "{meant}"')
    return names.pop() if names else text


def _contract_kind(typed: object) -> str:
    expected = f"one of: {', '.join(CONTRACT_KINDS)}"
    text = _text(typed, expected)
    if kind := next((each for each in CONTRACT_KINDS if each.lower() == text.lower()), None) or kind_named(text):
        return kind
    raise Expected(expected)


def _money(typed: object) -> Money:
    if isinstance(typed, dict):
        return _from_parts(Money, typed)
    text = str(typed)
    if often := _HOW_OFTEN.search(text):
        return _money(text[: often.start()]).model_copy(update={"per": _every(often)})
    if re.fullmatch(r"(?:\d{1,15}|\d{1,3}(?:,\d{3}){1,4})(?:\.\d\d?)?", text):
        return Money(amount=float(text.replace(",", "")))
    if _SCALED.fullmatch(text):
        with suppress(Expected):
            if (scaled := _money(f"${text}")).currency == "$" and "dollar" not in text.lower():
                return Money(amount=scaled.amount)
    amounts = find_amounts(text)
    if len(amounts) == 1 and (readings := amounts[0].readings):
        raise Expected(f"it as {' or '.join(f'{each.normalize():f}' for each in readings)}, since it could be either")
    if len(amounts) != 1 or amounts[0].value is None or amounts[0].span != (0, len(text)):
        raise Expected('one sum, such as "USD 250,000"')
    return Money(amount=float(amounts[0].value), currency=amounts[0].currency)


def _fee(typed: object) -> Money:
    if not (fee := _money(typed)).per:
        raise Expected('a sum and how often it is paid, such as "USD 5,000 a month"')
    return fee


def _every(often: re.Match[str]) -> str:
    if often["period"]:
        return str(_period(often["period"]).value)
    return frequency_of(often[0])


def _cap(typed: object) -> LiabilityCap:
    expected = 'a sum, or a formula such as "the fees paid in the last 12 months"; give none if there is no ceiling'
    if isinstance(typed, dict):
        cap = _from_parts(LiabilityCap, typed)
    else:
        try:
            money = _money(typed)
            cap = (
                LiabilityCap(formula=str(typed))
                if money.per
                else LiabilityCap(amount=money.amount, currency=money.currency)
            )
        except Expected:
            cap = LiabilityCap(formula=_text(typed, expected))
    if cap.amount is None and not is_a_sum(cap.formula or ""):
        raise Expected(expected)
    return cap


def _from_parts(model: type[_Model], parts: dict[str, object]) -> _Model:
    try:
        return model.model_validate(parts)
    except ValidationError as error:
        first = error.errors()[0]
        raise Expected(f"the keys {', '.join(model.model_fields)} ({first['loc'][0]}: {first['msg']})") from None


def _day_in_words(field: Field) -> str:
    day = date.fromisoformat(str(field.value))
    return f"{day.day} {day:%B %Y}"


def _period_in_words(field: Field) -> str:
    period = period_from_iso(str(field.value), business_days=field.business_days)
    return f"{period.in_words}{' from the end of the month' * field.from_month_end}" if period else str(field.value)


def _sum_in_words(field: Field) -> str:
    value = field.value
    assert isinstance(value, Money | LiabilityCap)
    if value.amount is None:
        return getattr(value, "formula", None) or ""
    figure = f"{value.amount:,.2f}".removesuffix(".00")
    words = f"${figure}" if value.currency == "$" else f"{value.currency or ''} {figure}".strip()
    if not (every := period_from_iso(getattr(value, "per", None) or "")):
        return words
    return f"{words} a {every.in_words[2:]}" if every.count == 1 else f"{words} every {every.in_words}"


def _dates_in(words: str, order: DateOrder | None) -> Iterator[Field]:
    return (Field.found(day.isoformat()) for each in find_dates(words) if (day := each.value(order)))


def _periods_in(words: str, _: DateOrder | None) -> Iterator[Field]:
    return (Field.found(each.iso, business_days=each.business_days) for each in find_periods(words) if each.iso)


def _times_to_pay_in(words: str, _: DateOrder | None) -> Iterator[Field]:
    for each in find_periods(words):
        if each.iso:
            month_end = runs_from_month_end(words, each)
            yield Field.found(each.iso, business_days=each.business_days, from_month_end=month_end)


def _places_in(words: str, _: DateOrder | None) -> Iterator[Field]:
    return (Field.found(place.name) for place in places_of_law(words) or find_places(words))


def _sums_in(words: str, model: type[_Model]) -> Iterator[Field]:
    for each in find_amounts(words):
        if each.value is not None:
            yield Field.found(model(amount=float(each.value), currency=each.currency))


def _fees_in(words: str, _: DateOrder | None) -> Iterator[Field]:
    for each in find_amounts(words):
        if each.value is not None:
            yield Field.found(Money(amount=float(each.value), currency=each.currency, per=how_often(words, each)))


TEXT = Kind("text", _text)
NAMES = Kind("list", _names, lambda field: "; ".join(field.value if isinstance(field.value, list) else ()))
YES_OR_NO = Kind("yes_or_no", _yes_or_no, lambda field: "yes" if field.value else "no")
PRESENCE = Kind("yes_or_no", _presence, lambda field: "yes" if field.value else "expressly none")
DATE = Kind("date", _date, _day_in_words, _dates_in, _ORDERED)
PERIOD = Kind("period", _period, _period_in_words, _periods_in, _ORDERED)
TIME_TO_PAY = Kind("period", _time_to_pay, _period_in_words, _times_to_pay_in, _ORDERED)
PLACE = Kind("place", _place, stated=_places_in, comparisons=("one_of", "none_of"))
MONEY = Kind("amount", _money, _sum_in_words, lambda words, _: _sums_in(words, Money), _ORDERED)
FEE = Kind("amount", _fee, _sum_in_words, _fees_in)  # not ordered: a month's sum is no measure of a year's
CONTRACT_KIND = Kind("text", _contract_kind, comparisons=("one_of",))
CAP = Kind("cap", _cap, _sum_in_words, lambda words, _: _sums_in(words, LiabilityCap), _ORDERED)
