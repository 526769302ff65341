"""Checks what was typed for each blank, and words it as the contract will have it."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from decimal import Decimal
from difflib import get_close_matches
from typing import NamedTuple

from pydantic import BaseModel

from qa_service.reading.terms.kinds import Expected
from qa_service.templates.blanks import NO, YES, Blank, Values, name_from
from qa_service.values.amounts import find_amounts
from qa_service.values.dates import find_dates
from qa_service.values.numbers import NUMBER, read_number
from qa_service.values.periods import find_periods, period_from_iso

LONGEST_VALUE, _LONGEST_NAME = 10_000, 300
_ANSWERS = dict.fromkeys("yes y true 1 x on ✓ ✔ ☒".split(), YES) | dict.fromkeys("no n false 0 off ☐".split(), NO)
_FIGURE = r"\d{1,15}(?:\.\d{1,6})?|[1-9]\d{0,2}(?:,\d{3}){1,4}(?:\.\d{1,6})?"
_AS_TYPED = re.compile(r'["“](.+)["”]', re.DOTALL)
# Word refuses a file with most of these, and the rest can make a value read as another.
_UNWRITABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ue000-\ue002\ufffe\uffff]"
)
_LEFT_BLANK = re.compile(r"(?i)tb[dc]|\[[^\]]*\]|\{\{.*\}\}|_{3,}")

Typed = str | bool | int | float | None


class Fault(BaseModel):
    blank: str
    message: str
    is_missing: bool = False


class Checked(NamedTuple):
    values: Values
    faults: list[Fault]


def check_values(blanks: Sequence[Blank], given: Mapping[str, Typed]) -> Checked:
    """A value may be given by its blank's name or label, in any case. One that is empty counts as not given."""
    by_name, typed, faults = blanks_by_name(blanks), dict[str, str](), list[Fault]()
    for key, value in given.items():
        text = (YES if value else NO) if isinstance(value, bool) else _tidy("" if value is None else str(value))
        if (blank := by_name.get(name_from(key))) is None:
            near = get_close_matches(name_from(key), [each.name for each in blanks], 1)
            hint = f"Did you mean {near[0]}?" if near else "Leave it out."
            faults.append(Fault(blank=key[:80], message=f"The template has no such blank. {hint}"))
        elif text and typed.setdefault(blank.name, text) != text:
            faults.append(Fault(blank=blank.name, message="It is given twice, with different values. Keep one."))
    values, wrong = Values(), dict[str, str]()
    for blank in blanks:
        if text := typed.get(blank.name) or blank.default or "":
            try:
                values[blank.name] = written(blank, text)
            except Expected as expected:
                wrong[blank.name] = f"It cannot be {text[:80]!r}. Give {expected}."
    for blank in blanks:
        if blank.name in wrong and (blank.name in typed or blank.is_needed(values)):
            faults.append(Fault(blank=blank.name, message=wrong[blank.name]))
        elif blank.name not in values and blank.is_needed(values):
            faults.append(Fault(blank=blank.name, message=f"It is missing. Give {example(blank)}.", is_missing=True))
    return Checked(values, faults)


def blanks_by_name(blanks: Sequence[Blank]) -> dict[str, Blank]:
    labels = [name_from(each.label) for each in blanks]
    by_label = {label: each for label, each in zip(labels, blanks, strict=True) if labels.count(label) == 1}
    return by_label | {each.name: each for each in blanks}


def example(blank: Blank) -> str:
    return {
        "name": "a name",
        "date": "a date, such as 2027-03-31 or 31 March 2027",
        "amount": f"a sum, such as {_amount('2500', blank.currency or 'USD') or '2,500'}",
        "period": "a period, such as 2 years or 30 days",
        "number": f"a number{f' of {blank.unit}' if (blank.unit or '').endswith('s') else ''}, such as 30",
        "choice": f"one of: {', '.join(blank.choices)}",
        "yes_no": "yes or no",
    }.get(blank.kind, "its words")


def written(blank: Blank, text: str) -> str:
    if len(text) > (most := LONGEST_VALUE if blank.kind == "text" else _LONGEST_NAME):
        raise Expected(f"at most {most:,} characters")
    if _UNWRITABLE.search(text):
        raise Expected("it without control characters")
    if _LEFT_BLANK.fullmatch(text):
        raise Expected("the value itself, which this only stands for")
    if blank.kind == "text":
        return text
    text = " ".join(text.split())
    match blank.kind:
        case "name" if any(map(str.isalnum, text)):
            return text
        case "yes_no" if text.casefold() in _ANSWERS:
            return _ANSWERS[text.casefold()]
        case "choice" if chosen := [each for each in blank.choices if _folded(each) == _folded(text)]:
            return chosen[0]
        case "name" | "yes_no" | "choice":
            raise Expected(example(blank))
    if quoted := _AS_TYPED.fullmatch(text):  # a blank's kind is often a guess, which must not block a draft
        return quoted[1]
    if blank.kind in ("amount", "number") and (figure := re.search(r"(?<![\d.,])[1-9]\d{0,2}\.\d{3}(?![\d.,])", text)):
        raise Expected(f"it as {figure[0].replace('.', '')} or {figure[0]}0, since it could be either")
    if blank.unit:  # "45 days", where the template goes on with "days"
        text = re.sub(rf"(?i) ?{re.escape(blank.unit.removesuffix('s'))}s?$", "", text)
    readers = {"date": _date, "period": _period, "number": _number}
    if value := readers[blank.kind](text) if blank.kind in readers else _amount(text, blank.currency):
        return value
    raise Expected(f"{example(blank)}, or other words in quotation marks")


def _tidy(text: str) -> str:
    lines = re.sub("[\u200b\ufeff]", "", unicodedata.normalize("NFC", text)).splitlines()
    return "\n".join(filter(None, (" ".join(line.split()) for line in lines)))


def _folded(text: str) -> str:
    return " ".join(text.replace("’", "'").casefold().split())


def _date(text: str) -> str | None:
    """One in figures is spelt out, since 01/02/2027 is not one day to both sides."""
    text = re.sub(r"[T ]00:00(?::00)?Z?$", "", text)
    dates = find_dates(text)
    if len(dates) != 1 or dates[0].span != (0, len(text)) or not dates[0].readings:
        return None
    days = [f"{day.day} {day:%B %Y}" for day in dates[0].readings]
    if len(days) > 1:
        raise Expected(f"it as {' or '.join(days)}, since it could be either")
    return text if re.search(r"[A-Za-z]{3}\.?,? ", text) else days[0]


def _period(text: str) -> str | None:
    if iso := period_from_iso(text.upper()):
        return iso.in_words
    periods = find_periods(text)
    if len(periods) != 1 or periods[0].span != (0, len(text)) or periods[0].count is None:
        return None
    return periods[0].in_words if text.lower().startswith("net") else text


def _number(text: str) -> str | None:
    text = text.removesuffix(".0")  # as some programs export a whole number
    return text if re.fullmatch(NUMBER, text, re.IGNORECASE) and read_number(text) is not None else None


def _amount(text: str, currency: str | None) -> str | None:
    if currency and re.fullmatch(r"[\d.,]+", text):
        text = f"{currency}{' ' * currency.isalpha()}{text}"
    amounts = find_amounts(text)
    if len(amounts) != 1 or amounts[0].span != (0, len(text)) or amounts[0].value is None:
        return None
    if not (bare := re.fullmatch(rf"(\D+?)({_FIGURE})", text)):
        return text
    figure = Decimal(bare[2].replace(",", ""))
    decimals = max(len(bare[2].partition(".")[2]), 2) if figure % 1 else 0
    sign = bare[1].strip()
    return f"{sign}{' ' * sign[-1:].isalpha()}{figure:,.{decimals}f}"
