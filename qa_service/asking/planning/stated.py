"""The periods, sums and places in a question, which people write more loosely than contracts do."""

import re
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from qa_service.asking.planning.windows import find_windows
from qa_service.values.amounts import SHORT_SCALES, find_amounts
from qa_service.values.numbers import FIGURES, NUMBER, SCALES, WORDS, read_number
from qa_service.values.periods import find_periods
from qa_service.values.places import find_places
from retrieval.contract_text import Span

_SCALES = SCALES | SHORT_SCALES | {"mn": 10**6, "mil": 10**6, "mio": 10**6, "b": 10**9, "grand": 10**3}
_BARE_SUM = re.compile(
    rf"(?:(?<![a-z])(?P<figure>{FIGURES})|\b(?P<half>half )?a(?= (?:million|billion))|\b(?=million[- ]dollar))"
    rf" ?(?P<scale>(?:{'|'.join(_SCALES)})\b)?|(?P<words>{WORDS})",
    re.IGNORECASE,
)
_CURRENCY_AFTER = re.compile(r"(?i)[ -](?:(dollars?|bucks)|(pounds|quid)|(euros?))\b")
_FROM_A_BARE_NUMBER = re.compile(rf"(?P<number>{NUMBER})(?: (?:and|to|or) | ?[-–] ?)$", re.IGNORECASE)
_ONE = re.compile(r"(?i)\ba(?= (?:week|month|year)\b)")
_OR_MORE = re.compile(
    r"(?i)(\d+)(?:\+| or (?:more|less|fewer)(?= \w))"
)  # moved aside, so that the figure meets its unit
_THOUSANDS = re.compile(r"(?i)(?<=\d)\.(?=000\b)")
_SHORT_UNIT = re.compile(r"(?i)(?<=\d) ?(d|mos?|mths?)\b")
# In a contract these would be other things, or are not written at all.
_PLACES = {"NY": "New York", "NYC": "New York", "CA": "California", "TX": "Texas", "DE": "Delaware", "FL": "Florida"}
_PLACES |= {"IL": "Illinois", "NJ": "New Jersey", "MA": "Massachusetts", "PA": "Pennsylvania", "WA": "Washington"}
_PLACES |= {"HK": "Hong Kong", "NSW": "New South Wales", "UK": "United Kingdom", "USA": "United States"}
_ABBREVIATED = re.compile(rf"\b(?:{'|'.join(_PLACES)}|ny|nyc|tx|uk|usa)\b")


class Stated(NamedTuple):
    span: Span
    value: str  # as a plan writes it


def periods_in(phrase: str) -> list[Stated]:
    """The first of "30 or 60 days" takes its unit from the second."""
    spelt = _OR_MORE.sub(lambda each: each[1].rjust(len(each[0])), _ONE.sub("1", phrase))
    found: list[Stated] = []
    for period in find_periods(spelt):
        if period.iso and (span := period.span):
            moved = [each.start() for each in _OR_MORE.finditer(phrase) if span.overlaps(Span(*each.span()))]
            span = Span(min([span.start, *moved]), span.end)
            bare = _FROM_A_BARE_NUMBER.search(spelt, found[-1].span.end if found else 0, span.start)
            if bare and (count := read_number(bare["number"])):
                unit = period.in_words.partition(" ")[2].removesuffix("s")
                found.append(Stated(Span(*bare.span("number")), f"{count} {unit}{'s' * (count != 1)}"))
            found.append(Stated(span, period.in_words))
    return found or [
        Stated(Span(number.start(), short.end()), f"{number[0]} {'days' if short[1].lower() == 'd' else 'months'}")
        for number in re.finditer(r"\d{1,4}", phrase)
        if (short := _SHORT_UNIT.match(phrase, number.end()))
    ]


def sums_in(phrase: str, *, or_numbers: bool = False) -> list[Stated]:
    """A number with no currency counts if it has a scale or is large; with `or_numbers`, any does."""
    phrase = _THOUSANDS.sub(",", phrase)
    amounts, found = [each for each in find_amounts(phrase) if each.value is not None], []
    for match in _BARE_SUM.finditer(phrase):
        span = Span(match.start(), match.start() + len(match[0].rstrip()))
        figure = read_number(match["figure"] or match["words"] or "1") or Decimal(0)
        value = figure * _SCALES.get((match["scale"] or "").lower(), 1) / (2 if match["half"] else 1)
        own = next((each for each in amounts if each.span.overlaps(span)), None)
        if own and not (match["scale"] and span.end > own.span.end):
            continue
        named = _CURRENCY_AFTER.match(phrase, span.end)
        if (
            own
            or named
            or value >= 5000
            or (or_numbers and match["figure"] and not phrase.startswith("figure", span.end + 1))
        ):
            currency = own.currency if own else named and ("$" if named[1] else "GBP" if named[2] else "EUR")
            found.append((Span(own.span.start if own else span.start, span.end), value, currency))
    found += [(each.span, each.value or Decimal(0), each.currency) for each in amounts if not _among(each.span, found)]
    any_currency = next((currency for _, _, currency in found if currency), None)
    return [Stated(span, _sum(Decimal(value), currency or any_currency)) for span, value, currency in sorted(found)]


def places_in(phrase: str) -> list[Stated]:
    found = [Stated(each.span, each.name) for each in find_places(phrase)]
    short = [Stated(Span(*each.span()), _PLACES[each[0].upper()]) for each in _ABBREVIATED.finditer(phrase)]
    return sorted(found + [each for each in short if not any(each.span.overlaps(other.span) for other in found)])


def spans_of_values(phrase: str, today: date) -> list[list[Span]]:
    """Of its times, its periods, its sums and its places."""
    others = (periods_in(phrase), sums_in(phrase), places_in(phrase))
    return [[each.span for each in find_windows(phrase, today)], *([each.span for each in own] for own in others)]


def _among(span: Span, found: list[tuple[Span, Decimal, str | None]]) -> bool:
    return any(span.overlaps(other) for other, _, _ in found)


def _sum(value: Decimal, currency: str | None) -> str:
    figure = f"{value:,.2f}".removesuffix(".00")
    return f"${figure}" if currency == "$" else f"{currency or ''} {figure}".strip()
