"""Sums of money and percentages."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import groupby
from string import digits, punctuation

from qa_service.values.currencies import ABBREVIATIONS, CODES, COMMON_CODES, NAMES, SHARED, SIGNS, currency_of
from qa_service.values.figures import FIGURE, DecimalMark, both_readings, decimal_mark, likely_readings
from qa_service.values.numbers import FIGURES, GAP, NUMBER, SCALES, WORDS, read_number
from qa_service.values.redactions import REDACTION
from retrieval.contract_text import Span

SHORT_SCALES = {"k": 10**3, "m": 10**6, "mm": 10**6, "bn": 10**9}
_SCALES = SCALES | SHORT_SCALES | dict.fromkeys(("mn", "mio", "mln", "mill", "mil"), 10**6)
_SCALES |= {"mrd": 10**9, "bln": 10**9, "b": 10**9, "cr": 10**7, "tsd": 10**3}
_CODE_SCALES = {"k": 10**3, "t": 10**3, "m": 10**6}  # "MSEK 4,5" and "TEUR 250"


def _any_of(spellings: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(spellings, key=lambda each: (-len(each), each))))


def _by_initial(spellings: Iterable[str]) -> str:
    """As `_any_of`, for a long list: only those with the right first letter are tried."""
    groups = groupby(sorted(spellings), key=lambda each: each[0])
    return "|".join(f"{initial}(?:{_any_of(each[1:] for each in group)})" for initial, group in groups)


_SIGN = _any_of(SIGNS).replace(r"\$", r" ?\$").replace(r"| ?\$", r"|\$")
_CODE = (
    rf"(?:{_any_of(COMMON_CODES)}|(?-i:[kKTM](?:EUR|USD|SEK|NOK|DKK|GBP|CHF))"
    rf"|(?-i:(?=[A-Z]{{3}})(?:{_by_initial(CODES.difference(COMMON_CODES))})))(?![a-z])"
)
_SHORT = rf"(?-i:{_any_of({*ABBREVIATIONS, *map(str.upper, ABBREVIATIONS)})})(?![a-z])"
_NAME = rf"(?:{_by_initial(NAMES)})\b"
_MARK = rf"(?:(?<![a-z])(?:{_CODE}|{_SHORT}|{_NAME})|(?:(?<![a-z])|(?![a-z]))(?:{_SIGN}))"
_SCALE = rf"(?:{_any_of(SCALES)})s?\b|(?:mio|mill|mrd|tsd)\b(?:\.(?= (?-i:[a-z]|[A-Z]{{3}}\b)| ?€))?"
_SCALE += rf"|(?:{_any_of(set(_SCALES) - {*SCALES, 'b'})})\b|(?<=\d)b\b"
_SUM = rf"{FIGURE}(?:[.,/][-–—]{{1,2}}(?![\w-]))?(?: ?(?:{_SCALE}))?"
_RAND = r"(?<![\w.-])(?-i:R)(?= ?\d{1,3}(?:[ ,]\d{3}|(?:[.,]\d+)? million))"
_IN_FIGURES = (
    rf"(?:(?:{_MARK}(?:\.|:)?|{_RAND}) ?\$? ?(?:{_SUM}|{REDACTION})(?: ?{_CODE}(?! ?\d))?"
    rf"|{_SUM} ?(?:{_NAME}|(?:{_CODE}|(?!(?-i:RS|RM|RP)){_SHORT}|RMB\b|NIS\b"
    rf"|[€£₽₺₴₫₪]|(?<=[\d ])\$(?=[.,;)]| [a-z]|$))(?!\.? ?\d)))"
)
_DIGIT = "(?:zero|one|two|three|four|five|six|seven|eight|nine)"
_SPELT = (
    rf"(?:\b(?:half |(?:a |one )?quarter of )?an? (?=hundred|thousand|[mb]illion)(?:hundred(?: thousand)?|\w+)"
    rf"(?:(?: and)? {WORDS})?|{WORDS}(?: point(?: {_DIGIT}){{1,3}}(?= [mb]illion))?(?:{GAP}(?:{_any_of(SCALES)})s?\b)?)"
)
_CENTS = rf"(?:,? (?:and|&) (?:(?:no|\d\d)/100|(?:no|{WORDS}) (?:cents?|pence|paise)\b))"
_AMOUNT = re.compile(
    r"(?![ ,.;()])(?<![a-z](?=[a-z]))(?:"  # none begins inside a word, and saying so spares trying each form there
    rf"(?P<words>{_SPELT}){_CENTS}?(?: {_NAME}{_CENTS}?(?: only)?(?: ?\((?P<repeat>{_IN_FIGURES}|{FIGURE})\))?"
    rf"| \((?P<inside>{_IN_FIGURES})\)(?: {_NAME})?| {_CODE}(?! ?\d))"
    rf"|(?P<figures>{_IN_FIGURES})(?P<gloss> ?\((?:in words:? |say:? )?(?:{_MARK}\.? )?(?P<spelt>{_SPELT}){_CENTS}?"
    rf"(?: {_MARK})?{_CENTS}?(?: only)?\))?"
    rf"|(?:{_CODE}|(?<!per )(?<!one )(?:{_by_initial(name for name in NAMES if name.endswith('s'))})|{_SHORT}\.?)"
    rf" (?P<after>{_SPELT})(?:(?<=[dnehs])(?: only)?(?: ?\((?P<again>{_IN_FIGURES}|{FIGURE})\))?))",
    re.IGNORECASE,
)
_CURRENCY = re.compile(rf"{_MARK}|{_RAND}", re.IGNORECASE)
_NOT_LETTERS = bytes.maketrans((digits + punctuation).encode(), b" " * len(digits + punctuation))
# Every sentence of a contract is looked at, and bytes are cut into words ten times as quickly as text.
_CUES = {each.encode() for each in (*CODES, *ABBREVIATIONS, *map(str.upper, ABBREVIATIONS), "R")}
_CUES_IN_ANY_CASE = {
    each.split()[-1].lower().encode()
    for each in (*NAMES, "RMB", "NIS", *(scale + code for scale in ("", *_CODE_SCALES) for code in COMMON_CODES))
}
_A_SIGN = re.compile(f"[{''.join(sign[-1] for sign in SIGNS if not sign.isalpha())}]")
_SUM_PARTS = re.compile(rf"(?P<figure>{FIGURE})\W{{0,4}}(?P<scale>{_SCALE})?", re.IGNORECASE)
_A_RATE = re.compile(r"(?i) ?(?:/|per |each\b|a share)(?! ?(?:calendar |contract )?(?:week|month|quarter|year|annum))")
_LOOKS_LIKE_A_SUM = re.compile(rf"(?i)\d[ ,.'’]\d{{3}}|\d[.,]\d\d\b|(?<!\d)(?!19|20)\d{{4}}|\d{{5}}|{_SCALE}|hundred")
_OF_MONEY = re.compile(
    r"(?i)\b(?:price|fees?|pa(?:y|id)|sum\b|liab|cost|rent|charge|salary|value|consideration|loan|lend|deposit|insur"
    r"|compensat|damages|invoice|principal|retainer)|£"
)
_OF_WEIGHT = re.compile(
    r"(?i)\$|\b(?:weigh|lbs?\b|tons?\b|tonnes|kg\b|kilo|quantit|volume|(?:truck)?load|pallet|capacity|per pound"
    r"|pounds? (?:of|per (?:square|hour|day|inch)))"
)
_EVERY = {"daily": "P1D", "day": "P1D", "week": "P1W", "month": "P1M", "quarter": "P3M", "year": "P1Y", "annu": "P1Y"}
_OFTEN = r"(?<![\w-])(?<!semi )(?:annual(?:ly|i[sz]ed)?|yearly|monthly|quarterly|weekly)\b"
_EACH = r"(?:\b(?:per|each|every) |/ ?)(?:calendar |contract |lease )?(?:week|month|quarter|year|annum)\b"
_OFTEN_AFTER = re.compile(
    rf"(?: ?\([^()]{{0,60}}\))?(?:,? (?:plus|excluding) \w+)?,? ?(?:for )?(?P<often>{_EACH}"
    rf"|a (?:week|month|quarter|year)\b"
    rf"|(?!(?-i:[A-Z][a-z])){_OFTEN}(?! instal))",
    re.IGNORECASE,
)
_OFTEN_BEFORE = re.compile(
    rf"(?P<often>{_OFTEN}|{_EACH})(?:[^.;$€£]{{0,100}}|[^.;]{{0,60}}\bfrom [^;]{{0,30}} to )$", re.I
)
_PERCENT = r"(?: ?%| per ?cent\b)"
_PERCENTAGE = re.compile(
    rf"(?:{WORDS} \({FIGURES} ?%\)(?:{_PERCENT})?|(?:{NUMBER}|{REDACTION}){_PERCENT}(?: \({FIGURES} ?%\))?)",
    re.IGNORECASE,
)


class Style:
    """What a whole contract shows of how it writes its sums. It is looked into only for a sum that is in doubt."""

    def __init__(self, sentences: Iterable[str] = (), country: str | None = None) -> None:
        self._sentences, self.country = sentences, country  # whose law governs it

    @cached_property
    def _sums(self) -> list[re.Match[str]]:
        return [match for each in self._sentences for match in _AMOUNT.finditer(each) if _is_money(match)]

    @cached_property
    def decimal_mark(self) -> DecimalMark | None:
        marks = {
            decimal_mark(parts["figure"]) for each in self._sums if (parts := _SUM_PARTS.search(_figures_in(each)))
        }
        return shown.pop() if len(shown := marks - {None}) == 1 else None

    @cached_property
    def currencies(self) -> set[str]:
        return {_currency(each[0]) for each in self._sums}


@dataclass(frozen=True)
class Amount:
    span: Span
    value: Decimal | None  # None where it is redacted or has two readings, or its words and figures disagree
    currency: str  # an ISO 4217 code, or the sign or word as written where several countries use it
    readings: tuple[Decimal, ...] = ()  # of a figure such as 1.250, where nothing says which is meant


@dataclass(frozen=True)
class Percentage:
    span: Span
    value: Decimal | None


def names_a_currency(words: str) -> bool:
    """A quick look, which may be wrong to say yes."""
    letters = words.encode(errors="replace").translate(_NOT_LETTERS)
    has_no_word = _CUES.isdisjoint(letters.split()) and _CUES_IN_ANY_CASE.isdisjoint(letters.lower().split())
    return not has_no_word or bool(_A_SIGN.search(words))


def find_amounts(sentence: str, style: Style | None = None) -> list[Amount]:
    """Without the `style` of its contract, the sentence has only itself to go by."""
    if not names_a_currency(sentence):
        return []
    style = style or Style([sentence])
    return [_amount(match, style) for match in _AMOUNT.finditer(sentence) if _is_money(match)]


def how_often(sentence: str, amount: Amount) -> str | None:
    """As an ISO duration, for "$500 per month" or "an annual fee of $500"."""
    start, end = amount.span
    said = _OFTEN_AFTER.match(sentence, end) or _OFTEN_BEFORE.search(sentence, max(start - 120, 0), start)
    return frequency_of(said["often"]) if said else None


def frequency_of(words: str) -> str:
    return next(iso for stem, iso in _EVERY.items() if stem in words.lower())


def find_percentages(sentence: str) -> list[Percentage]:
    return [Percentage(Span(*match.span()), read_number(match[0])) for match in _PERCENTAGE.finditer(sentence)]


def _figures_in(match: re.Match[str]) -> str:
    return match["figures"] or match["repeat"] or match["inside"] or match["again"] or ""


def _is_money(match: re.Match[str]) -> bool:
    """Pounds may be a weight, and a rare currency's code a word: "ALL 100 UNITS", "500 KGS"."""
    marks, sentence = _CURRENCY.findall(match[0]), match.string
    if all(each.lower() in ("pound", "pounds") for each in marks):
        return bool(_OF_MONEY.search(sentence) or match.span() == (0, len(sentence))) and not _OF_WEIGHT.search(
            sentence
        )
    if match["after"] and not match["again"] and not _LOOKS_LIKE_A_SUM.search(match["after"]):
        return False
    if any(each.upper() in COMMON_CODES or not (each in CODES or each.upper() in ("RM", "DM", "RP")) for each in marks):
        return True
    is_a_word = marks == ["KGS"] and match[0].endswith("KGS")
    is_a_word |= marks[0] in ("ALL", "TOP") and bool(re.match(r" [A-Z]{3}", sentence[match.end() : match.end() + 4]))
    return not is_a_word and bool(_LOOKS_LIKE_A_SUM.search(match[0]) or match.span() == (0, len(sentence)))


def _amount(match: re.Match[str], style: Style) -> Amount:
    figures, words = _figures_in(match), match["words"] or match["spelt"] or match["after"]
    currency = _settled(_currency(match[0]), style)
    span = Span(*(match.span("figures") if match["figures"] else match.span()))
    spelt = _in_words(words) if words else None
    if not figures:
        cents = re.search(rf"(?i)(\d\d)/100|(?:and|&) ({WORDS}) (?:cent|pence|paise)", match[0][len(words) :])
        part = (read_number(cents[1] or cents[2]) or 0) if cents else 0
        return Amount(span, None if spelt is None else spelt + Decimal(part) / 100, currency)
    if (parts := _SUM_PARTS.search(figures)) is None:
        return Amount(span, None, currency)
    scale = _scale(parts["scale"], figures)
    if words:
        agreed = (each * scale for each in both_readings(parts["figure"]) if (each * scale) // 1 == spelt)
        return Amount(span, _plain(next(agreed, None), scale), currency)
    is_a_rate = bool(_A_RATE.match(match.string, span.end))
    readings = likely_readings(
        parts["figure"], currency, lambda: style.decimal_mark, is_scaled=scale > 1, is_a_rate=is_a_rate
    )
    if len(readings) > 1:
        return Amount(span, None, currency, tuple(each * scale for each in readings))
    return Amount(span, _plain(readings[0] * scale, scale), currency)


def _plain(value: Decimal | None, scale: int) -> Decimal | None:
    return Decimal(f"{value.normalize():f}") if value is not None and scale > 1 else value


def _scale(written: str | None, figures: str) -> int:
    if written:
        return _SCALES[written.lower().rstrip(".").removesuffix("s")]
    prefixed = (mark for mark in _CURRENCY.findall(figures) if len(mark) == 4 and mark[1:] in COMMON_CODES)
    return next((_CODE_SCALES[mark[0].lower()] for mark in prefixed), 1)


def _in_words(words: str) -> Decimal | None:
    words = words.lower()
    if share := re.match(r"(half|(?:a |one )?quarter of)? ?an? ", words):
        whole = read_number(f"one {words[share.end() :]}") or Decimal(0)
        return whole / (2 if share[1] == "half" else 4 if share[1] else 1)
    units, point, rest = words.partition(" point ")
    if not point:
        return read_number(words)
    *digits, scale = rest.split()
    return Decimal(f"{read_number(units)}.{''.join(str(read_number(each)) for each in digits)}") * _scale(scale, "")


def _currency(written: str) -> str:
    """Of several marks, as in "Fifty Dollars (US$50)", the one that says the most."""
    named = list(map(_meaning, _CURRENCY.findall(written)))
    return next((each for each in named if each in CODES), named[0])


def _meaning(mark: str) -> str:
    upper = mark.upper().replace(" ", "")
    by_abbreviation = next((code for short, code in ABBREVIATIONS.items() if short.upper() == upper), None)
    by_code = "ZAR" if upper == "R" else upper[-3:]
    return NAMES.get(mark.lower()) or SIGNS.get(mark) or SIGNS.get(upper) or by_abbreviation or by_code


def _settled(currency: str, style: Style) -> str:
    """Whose kroner or pesos: as the contract says elsewhere, or else those of its law. A bare "$" stays as it is."""
    if not (candidates := SHARED.get(currency)):
        return currency
    named = (candidates & style.currencies) or (candidates & {currency_of(style.country) or ""})
    return named.pop() if len(named) == 1 else "INR" if currency == "Rs" else currency
