"""Writes a new value as the contract wrote the old one: "sixty (60)" becomes "thirty (30)", and "Net 60" "Net 30"."""

import re

from num2words import num2words

from qa_service.drafting.redline.splices import Splice
from qa_service.values.amounts import Amount
from qa_service.values.numbers import FIGURES, NUMBER, WORDS
from qa_service.values.patterns import any_case
from qa_service.values.periods import Period
from qa_service.values.places import Place, find_places
from retrieval.contract_text import Span

_NUMBER, _WORDS_OR_FIGURES = any_case(NUMBER), any_case(rf"(?P<words>{WORDS})|{FIGURES}")
_UNIT = any_case(r"(?P<business>(?:business|working|banking) )?(?P<unit>day|week|month|year)(?P<plural>s)?(?![a-z(])")
_UNITS = {"D": "day", "W": "week", "M": "month", "Y": "year"}
_SMALLER = {("Y", "M"): 12, ("M", "D"): 30, ("W", "D"): 7}
_COUNTS_A_NOUN = any_case(
    r"[\"”]?[ -](?:(?:renewal|notice|extension|written|prior) )*(?:term|period|increment|renewal|extension|notice)"
)
_KIND_OF_PLACE = any_case(
    r"(?:the )?(?:(?:federal )?(?:state|commonwealth|province|republic|kingdom|canton) of (?:the )?)?$"
)
_COMMONWEALTHS = ("Kentucky", "Massachusetts", "Pennsylvania", "Virginia")
_WITH_ARTICLE = ("United States", "United Kingdom", "Netherlands", "District of Columbia")
_ADJECTIVES = {"England and Wales": "English"}


def restated_period(sentence: str, old: Period, new: Period) -> list[Splice] | None:
    """None for a period that has no number to change, such as "annually"."""
    start, end = old.span
    number, unit = _NUMBER.search(sentence, start, end), _UNIT.search(sentence, start, end)
    count = _in_unit(new, old.unit) if old.business_days == new.business_days else None
    if (
        number is None
        or new.count is None
        or (unit is None and count is None)
        or re.search(r"\d ?(?:st|nd|rd|th)\b|annivers", sentence[start:end])
    ):
        return None
    letter, count = (old.unit, count) if count else (new.unit, new.count)
    splices = _restated_number(sentence, Span(*number.span()), count)
    if unit:
        # "a thirty (30) day period" and "one (1) year terms" keep the singular, whatever the number.
        is_adjective = not unit["plural"] and (old.count != 1 or _COUNTS_A_NOUN.match(sentence, unit.end()))
        is_plural = count != 1 and not is_adjective
        business = unit["business"] if old.business_days and new.business_days else "business " * new.business_days
        words = business + _cased(_UNITS[letter] + "s" * is_plural, unit["unit"])
        mark = re.compile(r"(['’])s?(?= )").match(sentence, unit.end())
        if words != unit[0]:
            words += mark[1] + _cased("s", unit["unit"][-1]) * (not is_plural) if mark else ""
            splices.append(Splice(Span(unit.start(), mark.end() if mark else unit.end()), words))
    if article := re.search(r"(?i)\b(an?) $", sentence[: number.start()]):
        fitting = _cased("an" if _spelt(count).startswith("e") else "a", article[1][0])
        splices += [Splice(Span(*article.span(1)), fitting)] * (fitting.lower() != article[1].lower())
    return splices


def restated_sum(sentence: str, old: Amount, value: float) -> list[Splice] | None:
    """None for a sum such as "$1.5 million", whose figures are not the sum."""
    written = sentence[slice(*old.span)]
    if value % 1 or re.search(r"(?i)\d ?(?:thousand|million|billion|k|mm?|bn)\b|\d[.' ]\d{3}|/100", written):
        return None
    return _restated_number(sentence, old.span, int(value))


def restated_place(sentence: str, old: Place, name: str) -> list[Splice]:
    """With "the State of" before it put right, or taken out."""
    start, end = old.span
    written, country = sentence[start:end], next((each.country for each in find_places(name)), None)
    if re.match(r"(?i)(?:['’]s)?,? (?:\w+ ){0,2}laws?\b", sentence[end:]) and not sentence[:start].lower().endswith(
        " of "
    ):
        is_possessive = sentence[end : end + 1] in "'’"
        return [Splice(old.span, _shouted_like(name if is_possessive else _ADJECTIVES.get(name, name), written))]
    kind = _KIND_OF_PLACE.search(sentence, max(start - 40, 0), start)
    before = kind[0] if kind else ""
    is_state = country == "United States" and name not in _WITH_ARTICLE
    wanted = (
        f"the {'Commonwealth' if name in _COMMONWEALTHS else 'State'} of "
        if is_state
        else "the " * (name in _WITH_ARTICLE)
    )
    is_bare_state = is_state and not before and old.country == "United States"
    if is_bare_state or before.lower() == wanted.lower() or f"the {before.lower()}" == wanted.lower():
        return [Splice(old.span, _shouted_like(name, written))]
    return [Splice(Span(start - len(before), end), _shouted_like(wanted + name, written))]


def in_its_type(wording: str, beside: str, content: str) -> str:
    """With the contract's apostrophes, and in capitals if it is to stand among them."""
    if content.count("’") > content.count("'"):
        wording = re.sub(r"(?<=\w)'", "’", wording)
    return _shouted_like(wording, beside)


def _in_unit(period: Period, unit: str) -> int | None:
    count = period.count or 0
    if period.unit == unit:
        return count
    if factor := _SMALLER.get((period.unit, unit)):
        return count * factor
    factor = _SMALLER.get((unit, period.unit))
    return count // factor if factor and not count % factor else None


def _restated_number(sentence: str, span: Span, number: int) -> list[Splice]:
    splices = []
    for part in _WORDS_OR_FIGURES.finditer(sentence, *span):
        cents = re.search(r"\.\d\d$", part[0])
        figures = f"{number:,}" if "," in part[0] or len(part[0]) < 4 else str(number)
        words = _cased(_spelt(number), part[0]) if part["words"] else figures + ".00" * bool(cents)
        if words != part[0]:
            splices.append(Splice(Span(*part.span()), words))
    return splices


def _spelt(number: int) -> str:
    return str(num2words(number)).replace(" and ", " ").replace(",", "")


def _cased(words: str, like: str) -> str:
    return words.upper() if like.isupper() else words.title() if like[:1].isupper() else words


def _shouted_like(words: str, like: str) -> str:
    letters = [each for each in like if each.isalpha()]
    return words.upper() if len(letters) > 3 and sum(map(str.isupper, letters)) > 0.9 * len(letters) else words
