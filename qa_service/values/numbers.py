"""Numbers as contracts write them: "45", "forty-five", "forty-five (45)" and "45 (forty-five)"."""

import re
from decimal import Decimal

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SMALL_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth "
    "sixteenth seventeenth eighteenth nineteenth twentieth"
)
_VALUES = {word: value for value, word in enumerate(_SMALL.split())}
_VALUES |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
_ORDINALS = {word: value for value, word in enumerate(_SMALL_ORDINALS.split(), 1)} | {"thirtieth": 30}
SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
SCALES |= {"lakh": 10**5, "lac": 10**5, "crore": 10**7}

GAP = r"(?: ?[-‐‑–~]\s?| )"  # a space, or a hyphen that may have ended a line
_ONE_TO_NINE = "|".join(_SMALL.split()[1:10])
_UNDER_100 = rf"(?:(?:{'|'.join(_TENS.split())})(?:{GAP}?(?:{_ONE_TO_NINE}))?|{'|'.join(reversed(_SMALL.split()))})\b"
_UNDER_1000 = rf"{_UNDER_100}(?:{GAP}hundred\b(?:{GAP}(?:and{GAP})?{_UNDER_100})?)?"
_SCALE = rf"(?:{'|'.join(SCALES)}|lakhs|lacs|crores)\b"
_AND_A_HALF = rf"{GAP}and{GAP}(?:a|one){GAP}half"
WORDS = rf"\b{_UNDER_1000}(?:{GAP}{_SCALE}(?:,?{GAP}(?:and )?{_UNDER_1000})?){{0,4}}(?:{_AND_A_HALF})?"
FIGURES = r"(?<![\d.,])(?:\d{1,3}(?:,\d{3}){1,4}|\d{1,12})(?:\.\d{1,4})?(?!\d)"
NUMBER = (
    rf"(?:{WORDS}(?:{GAP}?[(\[] ?[\"“]?{FIGURES}[\"”]? ?[)\]]| \([Il][\dO]?\))?"
    rf"|\({FIGURES}\)|{FIGURES}(?: ?\({WORDS}\))?)"
)
ORDINAL = (
    rf"(?:\b(?:(?:twenty|thirty){GAP}?)?(?:{'|'.join(_ORDINALS)})(?: ?\(\d\d?\w\w\))?|\b\d\d? ?(?:s ?t|n ?d|r ?d|t ?h))"
)

_WORD = re.compile("|".join(sorted([*_VALUES, *_ORDINALS, *SCALES, "hundred", "half"], key=len, reverse=True)))
_FIGURES = re.compile(rf"(?<!\([Il]){FIGURES}")  # a scan's "(l0)" says nothing


def read_number(written: str) -> Decimal | None:
    """None where the words and the figures disagree."""
    readings = {Decimal(figures.replace(",", "")) for figures in _FIGURES.findall(written)}
    if words := _WORD.findall(written.lower()):
        readings.add(_sum_of(words))
    return readings.pop() if len(readings) == 1 else None


def _sum_of(words: list[str]) -> Decimal:
    total = group = Decimal(0)
    for before, word in zip(["", *words], words, strict=False):
        if word == "hundred":
            group *= 100
        elif word == "half":
            group += Decimal("0.5") - (before == "one" and group > 1)
        elif word in SCALES and 0 < total < SCALES[word]:  # "two thousand crore"
            total, group = (total + group) * SCALES[word], Decimal(0)
        elif word in SCALES:
            total, group = total + group * SCALES[word], Decimal(0)
        else:
            group += _VALUES.get(word) or _ORDINALS.get(word, 0)
    return total + group
