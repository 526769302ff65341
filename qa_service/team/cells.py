"""Reads a column's cells as values of a term. What one cell leaves open, the others may settle."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from decimal import Decimal

from qa_service.errors import InvalidInput
from qa_service.reading.terms.declared import Term
from qa_service.reading.terms.field import Field
from qa_service.spreadsheets.reading import Cell
from qa_service.team.headings import remark_in
from qa_service.values.dates import DateOrder, date_order, find_dates

NOT_FOUND, COULD_NOT_TELL = "Not found", "Could not tell"  # an export's words for no value
_NO_VALUE = {"", "-", "–", "—", NOT_FOUND.casefold(), COULD_NOT_TELL.casefold()}
_ERROR = re.compile(r"#(?:N/A|REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!|SPILL!|#+)")
_TICKS = {"y": "yes", "1": "yes", "x": "yes", "✓": "yes", "✔": "yes", "n": "no", "0": "no"}
_SHORT_YEAR = re.compile(r"(?i)(\d\d?)[. ](\d\d?|[a-z]{3,9})[. ](\d\d)")
# What a date's cell shows once it has lost its format: the days since _DAY_ZERO, here from 1954 to 2173.
_SERIAL, _DAY_ZERO = re.compile(r"([2-9]\d{4})(?:[.,]\d+)?"), date(1899, 12, 30)
_RUN_TOGETHER = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)")
_ONLY_A_SCALE = re.compile(r"(?i) ?(?:k|mm?|mn|mio\.?|bn?|thousand|[mb]illion|lakhs?|crores?)")
_FIGURE = re.compile(r"\d+(?:[.,]\d+|['’ ]\d{3}(?!\d))*")
_SIGN_BEHIND = re.compile(r"^([\d.]+) ?([$£¥₹])")
_WITH_DECIMAL = {
    mark: re.compile(rf"(?:\d+|[1-9]\d{{0,2}}(?:[{other}'’ ]\d{{3}})+|\d\d?(?:,\d\d)+,\d{{3}})(?:[{mark}]\d+)?")
    for mark, other in (".,", ",.")
}


def has_value(cell: Cell) -> bool:
    return cell.text.casefold() not in _NO_VALUE


class ColumnReader:
    def __init__(self, term: Term, heading: str, cells: Sequence[Cell], order: DateOrder | None = None) -> None:
        self.term, self.heading, self._remark = term, heading, remark_in(heading)
        typed = [cell.text for cell in cells if not cell.is_number] if term.kind.is_ordered else []
        orders: dict[str, DateOrder] = {"dd": "day first", "mm": "month first"}
        headed = orders.get(self._remark[:2].lower())
        self._order = date_order("\n".join(map(_spelt_out, typed)), None) or order or headed
        shown = {
            marks[0] for text in typed if (figure := _FIGURE.search(text)) and len(marks := _marks(figure[0])) == 1
        }
        self._decimal_marks = shown or {"."}

    def read(self, cell: Cell, currency: str = "") -> tuple[str, Field]:
        """The value as a person would type it, and parsed. `currency` is the row's, for a sum that names none."""
        if _ERROR.fullmatch(cell.text):
            raise InvalidInput("The cell shows a spreadsheet's error. Put its formula right.")
        field = self.term.parse(plain := self._in_plain_words(cell, currency))
        if field.outcome == "undetermined":
            raise InvalidInput("The value looks blanked out. Type it in full.")
        return plain, field

    def _in_plain_words(self, cell: Cell, currency: str) -> str:
        match self.term.kind.name:
            case "date":
                return self._date(cell.text)
            case "amount":
                return self._sum(cell, currency)
            case "cap":  # or a formula, which keeps its own words
                return cell.text if re.search(r"[a-z]{4}", cell.text) else self._sum(cell, currency)
            case "period":
                return f"{cell.text} {self._remark.removeprefix('in ')}" if cell.text.isdecimal() else cell.text
            case "yes_or_no":
                return _TICKS.get(cell.text.casefold(), cell.text)
        return cell.text

    def _date(self, text: str) -> str:
        if serial := _SERIAL.fullmatch(text):
            return (_DAY_ZERO + timedelta(days=int(serial[1]))).isoformat()
        dates = find_dates(_spelt_out(text))
        if len(dates) != 1 or not dates[0].readings:
            return text
        if day := dates[0].value(self._order):
            return day.isoformat()
        raise InvalidInput(
            f"It could be {' or '.join(f'{each.day} {each:%B %Y}' for each in dates[0].readings)}, and the column does"
            " not settle which. Give the date order, or write the year first."
        )

    def _sum(self, cell: Cell, currency: str) -> str:
        figure = _FIGURE.search(cell.text)
        if figure is None:
            return cell.text
        if re.search(r"(?i)000|thousand|million|^\W*(?:[a-z]{3} )?(?:k|m|mm|mn|bn)$", self._remark):
            raise InvalidInput(f"The heading scales its sums ({self._remark}). Give them in full.")
        value = Decimal(figure[0]) if cell.is_number else self._number(figure[0])
        before, after = cell.text[: figure.start()], cell.text[figure.end() :]
        # Not with three decimals, which would be read again as thousands.
        plain = f"{value:.4f}" if value.as_tuple().exponent == -3 else f"{value:f}"
        if before or (after and not _ONLY_A_SCALE.fullmatch(after)):
            return _SIGN_BEHIND.sub(r"\2\1", f"{before}{plain}{after}")
        headed = self._remark if re.fullmatch(r"[A-Z]{3}|[A-Z]{0,3}[$€£¥₹]", self._remark) else ""
        return f"{currency or cell.currency or headed} {plain + after if after else f'{value:.2f}'}".strip()

    def _number(self, figure: str) -> Decimal:
        """Without a word from the column, "1,200" is twelve hundred, as in a contract, but "1.200" is refused."""
        marks = _marks(figure)
        if len(marks) == 2 and (written := {".", ","} & set(figure)):
            marks = list(self._decimal_marks)
            if len(marks) > 1 or marks[0] in written:
                raise InvalidInput(
                    f"The mark in {figure} could part thousands or decimals, and the column does not settle which."
                    " Write it without a mark for thousands, and with at most two decimals."
                )
        if not marks:
            raise InvalidInput(f"{figure} is not a number. Write it as 1200.50 or 1,200.50.")
        return Decimal(re.sub(rf"[^\d{marks[0]}]", "", figure).replace(",", "."))


def _marks(figure: str) -> list[str]:
    """The decimal marks with which it is a well-formed number."""
    return [mark for mark, form in _WITH_DECIMAL.items() if form.fullmatch(figure)]


def _spelt_out(text: str) -> str:
    """In a contract "1.2.25" may be a clause's number. In a column of dates it is not."""
    return "-".join(parts.groups()) if (parts := _SHORT_YEAR.fullmatch(text) or _RUN_TOGETHER.fullmatch(text)) else text
