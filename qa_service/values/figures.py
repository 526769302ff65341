"""The figure of a sum, with its marks: 1,250.50, 1.250,50, 1 250,50, 1'250.50 and 12,50,000."""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import Literal

from babel.numbers import get_currency_precision

from qa_service.values.currencies import has_decimal_comma

DecimalMark = Literal[".", ","]

_SPACE = r"[ \u00a0\u202f\u2009'’]"
FIGURE = (
    r"(?:(?<![\d.,])|(?<=(?i:rs|rp|kr|fr|tk|sh)\.)|(?<=[A-Z]{3}\.)(?=\d{3}|\d\d?,))(?:"  # "Rs.500" has no space
    r"\d{1,3}(?:,\d\d){1,5},\d{3}(?:\.\d{1,4})?"  # in lakhs
    r"|\d{1,3}(?:,\d{3}){1,5}(?:\.\d{1,4})?"
    r"|[1-9]\d{0,2}(?:\.\d{3}){1,5}(?:,\d{1,2}(?!\d))?"
    rf"|[1-9]\d{{0,2}}(?:{_SPACE}\d{{3}}){{1,5}}(?:[.,]\d{{1,2}})?(?![.,]\d)"
    r"|\d{1,15},\d{1,2}(?![\dO]|,\d)"
    r"|\d{1,15}(?:\.\d{1,6})?"
    r")(?!\d)"
)
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


def decimal_mark(figure: str) -> DecimalMark | None:
    """The mark that the figure shows its writer to use for decimals, if it shows one."""
    marks = re.findall(r"[.,]", figure)
    if not marks or _EITHER_WAY.fullmatch(figure):
        return None
    parts_thousands = marks.count(marks[-1]) > 1
    return "." if (marks[-1] == ".") != parts_thousands else ","


def read_figure(figure: str, mark: DecimalMark) -> Decimal:
    return Decimal(re.sub(rf"[^\d{mark}]", "", figure).replace(",", "."))


def both_readings(figure: str) -> list[Decimal]:
    """The smaller first. Only a figure such as 1.250 or 1,250 has two."""
    if _EITHER_WAY.fullmatch(figure):
        return sorted(read_figure(figure, mark) for mark in (".", ","))
    return [read_figure(figure, decimal_mark(figure) or ".")]


def likely_readings(
    figure: str, currency: str, usual_mark: Callable[[], DecimalMark | None], *, is_scaled: bool, is_a_rate: bool
) -> list[Decimal]:
    """Both, where nothing settles it. `usual_mark` gives that of the contract's other sums."""
    readings = both_readings(figure)
    if len(readings) == 1 or ("," in figure and not is_scaled and (not is_a_rate or figure.endswith("00"))):
        return readings[-1:]
    usual = usual_mark()
    decimal, thousands, may_be_comma = readings[:1], readings[1:], has_decimal_comma(currency)
    if is_scaled:  # "EUR 1,250 million"
        mark = usual or (None if may_be_comma else ".")
        return [read_figure(figure, mark)] if mark else readings
    if "," in figure:
        return readings if usual == "," else thousands
    if get_currency_precision(currency) == 3:  # a dinar has a thousand fils
        return readings if usual == "," else decimal
    if usual == ",":
        return thousands
    if may_be_comma or not get_currency_precision(currency):
        is_round = figure.endswith("00")
        return thousands if is_round or not (is_a_rate or usual) else decimal if is_a_rate and usual else readings
    # Three decimals suit the price of a share or a litre, and nobody writes a third that is not needed.
    return decimal if is_a_rate or (not figure.endswith("0") and (usual or figure[1] == ".")) else readings
