"""Calendar dates. "01/02/2024" has two readings until the contract settles which is meant."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import Literal

from babel.dates import get_month_names
from dateutil.relativedelta import relativedelta

from qa_service.values.numbers import GAP, ORDINAL, WORDS, read_number
from qa_service.values.places import Place
from qa_service.values.redactions import REDACTION
from retrieval.contract_text import Span

DateOrder = Literal["day first", "month first"]

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_CENTURY_PIVOT = 69  # as in POSIX: 68 is 2068, and 69 is 1969
_MIXED_ORDER = {"Canada", "People's Republic of China", "Japan", "South Korea", "Taiwan", "Philippines"}

# A contract in English may be dated in its signer's language: "14. März 2024", "14 de marzo de 2024".
_FOREIGN_MONTHS = {
    name.casefold(): number
    for language in ("de", "fr", "es", "it", "pt", "nl", "sv", "da", "nb", "pl")
    for number, name in get_month_names("wide", locale=language).items()
}

_MONTH = (
    r"\b(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])\.?"
)
_DAY = rf"(?:{ORDINAL}|(?<!\d)\d\d?(?!\d))"
_YEAR = r"(?:19|20|21)\d\d(?!\d)"
_SPELT_YEAR = (
    rf"(?:two thousand|(?:nineteen|one thousand,? nine) hundred)(?:,?(?: and)?{GAP}{WORDS})?"
    rf"|(?:nineteen|twenty){GAP}(?=ten|eleven|twelve|\w+teen|\w+ty){WORDS}"
)
# Without its apostrophe it must end the phrase, or "on 1 March 30 units" would have a year.
_SHORT_YEAR = r"['’]\d\d\b|(?<= )\d\d(?=[.,;)]?$|[.,;)] (?!\d\d)| (?:and|to|until|between|by)\b(?! \d+ [a-z]+s\b)| \()"
_ANY_YEAR = rf"{_YEAR}|{_SPELT_YEAR}"
_COMMA = r"(?:\s{0,2}[,.]?\s{0,2}(?:in the year (?:of our Lord,? )?|of |A\.D\. )?)"
_OF = r"\.?[\s_]{0,4}(?:day\s{1,2})?(?:of[\s_]{1,4})?"
_FORMS = (
    re.compile(
        rf"(?P<month>{_MONTH})[\s_]{{0,3}}(?:the )?(?P<day>{_DAY})_{{0,3}}{_COMMA}(?P<year>{_ANY_YEAR}|['’]\d\d\b)",
        re.I,
    ),
    re.compile(rf"(?P<day>{_DAY}){_OF}(?P<month>{_MONTH})_{{0,3}}{_COMMA}(?P<year>{_ANY_YEAR}|{_SHORT_YEAR})", re.I),
    re.compile(rf"(?P<month>{_MONTH}) (?P<day>{_DAY}), (?P<year>{_SHORT_YEAR})(?!,? (?:and |or )?\d)", re.I),
    re.compile(
        rf"\b(?P<day>\d\d?)(?:er|º|\.)? (?:de )?(?P<month>{'|'.join(_FOREIGN_MONTHS)}) (?:de )?(?P<year>{_YEAR})", re.I
    ),
    re.compile(rf"\b(?P<day>\d\d?)[-/.]?(?P<month>{_MONTH[2:]})[-/]?(?P<year>{_YEAR}|\d\d\b)", re.I),
    re.compile(rf"\b(?P<year>{_YEAR})[- ](?P<month>{_MONTH})[- ](?P<day>\d\d?)(?!\d|,? \d)", re.I),
    re.compile(rf"(?P<year>{_YEAR}) ?[年년] ?(?P<month>\d\d?) ?[月월] ?(?P<day>\d\d?) ?[日일]"),
    re.compile(rf"\b(?P<year>{_YEAR})(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)(?!\d)"),
)
_NUMERIC = re.compile(
    rf"(?<![\d./-])(\d\d?)(?:(?: ?/ ?|-)(\d\d?)(?: ?/ ?|-)({_YEAR}|\d\d)|\. ?(\d\d?)\.( ?{_YEAR}|\d\d(?!\.\d)))"
    r"(?![\d/]|-\d)"
)
# With full stops and a short year, only the words before it or a leading zero tell a date from clause 1.2.10.
_LEADS_TO_A_DATE = re.compile(
    r"(?i)\b(?:dated?|on|from|until|till|effective|as (?:of|at)|expires?|ends?|starts?|commences?|signed)\W{1,3}$"
    r"|\bfrom \S+ (?:to|[-–]) $"
)
_LEADS_TO_A_NUMBER = re.compile(r"(?i)(?:\b(?:clause|section|article|paragraph|version|release|v|no|item)s?|§)\W{0,2}$")
_END_OF_MONTH = re.compile(
    rf"(?:\b(?:end|last day) of (?:(?P<month>{_MONTH}),? |(?:the )?(?:calendar )?(?:year )?)"
    rf"|(?<=through )calendar year )(?P<year>{_YEAR})",
    re.IGNORECASE,
)
_UNFILLED = re.compile(
    rf"{_MONTH} ?(?:{REDACTION}|(?=,)) ?,? ?{_YEAR}|(?:{REDACTION} ?|(?<=this )|(?<=the ))day of\b"
    rf"|{REDACTION} ?, ?(?:19|20)[\d_]{{0,2}}",
    re.IGNORECASE,
)
_MAY_HOLD_A_DATE = re.compile(
    r"(?:19|20|21)[\d_]{2}|\d(?: ?[/-] ?\d|[-/.]?[A-Za-z]{3}|\.\d\d?\.\d\d|\w{0,2} (?:of )?[ADFJMNOS]\w{2,8}\W{1,3}\d\d"
    r"|\w{0,2},? ['’]?\d\d\b)|day of|DAY OF|[Tt](?:wo|WO) [Tt][Hh]|[Nn](?:ineteen|INETEEN)|[Tt]wenty.[Tt]"
)


@dataclass(frozen=True)
class Date:
    span: Span
    readings: tuple[date, ...]  # none where it is left blank; month first, then day first, where ambiguous

    def value(self, order: DateOrder | None = None) -> date | None:
        if len(self.readings) == 2:
            return self.readings[order == "day first"] if order else None
        return self.readings[0] if self.readings else None


def find_dates(sentence: str) -> list[Date]:
    if not _MAY_HOLD_A_DATE.search(sentence):
        return []
    found = [
        Date(Span(*match.span()), readings)
        for form in _FORMS
        for match in form.finditer(sentence)
        if (readings := _valid(match["year"], _month(match["month"]), int(read_number(match["day"]) or 0)))
    ]
    for match in _in_figures(sentence):
        first, second, year = _numeric_parts(match)
        if readings := tuple(dict.fromkeys(_valid(year, first, second) + _valid(year, second, first))):
            found.append(Date(Span(*match.span()), readings))
    for match in _END_OF_MONTH.finditer(sentence):
        last = date(int(match["year"]), _month(match["month"] or "12"), 1) + relativedelta(day=31)
        found.append(Date(Span(*match.span()), (last,)))
    found += [Date(Span(*match.span()), ()) for match in _UNFILLED.finditer(sentence)]
    kept: list[Date] = []
    for each in sorted(found, key=lambda each: each.span):
        if not kept or not kept[-1].span.overlaps(each.span):
            kept.append(each)
        elif each.readings and not kept[-1].readings:
            kept[-1] = each
    return kept


def date_order(content: str, law: Place | None) -> DateOrder | None:
    """How a contract writes dates in figures: as its unambiguous ones show, or else as the place of its law does."""
    shown: set[DateOrder] = set()
    written = _in_figures(content)
    for match in written:
        first, second, year = _numeric_parts(match)
        month_first, day_first = _valid(year, first, second), _valid(year, second, first)
        if bool(month_first) != bool(day_first):
            shown.add("month first" if month_first else "day first")
    if shown:
        return shown.pop() if len(shown) == 1 else None
    if law is None or law.country is None or law.country in _MIXED_ORDER:
        # No country puts the month first between full stops.
        return "day first" if written and all(match[4] for match in written) else None
    return "month first" if law.country == "United States" else "day first"


def _in_figures(text: str) -> list[re.Match[str]]:
    def is_a_date(match: re.Match[str]) -> bool:
        if len(match[5] or "") != 2:
            return True
        before = text[max(match.start() - 24, 0) : match.start()]
        is_padded = len(match[0]) == 8 and "0" in (match[1][0], match[4][0])
        return bool(_LEADS_TO_A_DATE.search(before) or (is_padded and not _LEADS_TO_A_NUMBER.search(before)))

    return list(filter(is_a_date, _NUMERIC.finditer(text)))


def _numeric_parts(match: re.Match[str]) -> tuple[int, int, str]:
    return int(match[1]), int(match[2] or match[4]), match[3] or match[5]


def _month(written: str) -> int:
    name = written.casefold()
    return int(name) if name.isdigit() else _FOREIGN_MONTHS.get(name) or _MONTHS.index(name[:3]) + 1


def _year(written: str) -> int:
    if (figures := written.lstrip(" '’")).isdigit():
        return int(figures) + (0 if len(figures) == 4 else 2000 if int(figures) < _CENTURY_PIVOT else 1900)
    if re.search(r"(?i)thousand|hundred", written):
        return int(read_number(written) or 0)
    century, rest = re.split(GAP, written, maxsplit=1)  # "twenty twenty-four"
    return int(100 * (read_number(century) or 0) + (read_number(rest) or 0))


def _valid(year: str, month: int, day: int) -> tuple[date, ...]:
    with suppress(ValueError):
        return (date(_year(year), month, day),)
    return ()
