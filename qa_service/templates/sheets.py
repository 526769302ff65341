"""Reads a spreadsheet that has a column for each blank and a row for each draft."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from qa_service.errors import InvalidInput, TooLarge
from qa_service.reading.terms.declared import Term
from qa_service.reading.terms.kinds import DATE, MONEY, PERIOD, TEXT
from qa_service.spreadsheets.reading import Cell, read_sheet
from qa_service.team.cells import ColumnReader
from qa_service.team.headings import FILE_NAMES
from qa_service.templates.blanks import Blank, Values, name_from
from qa_service.templates.values import Fault, blanks_by_name, check_values
from qa_service.values.dates import DateOrder

MOST_DRAFTS = 200
_KINDS = {"date": DATE, "amount": MONEY, "period": PERIOD}


class Row(NamedTuple):
    number: int | None  # as a spreadsheet shows it
    values: Values
    faults: list[Fault]
    filename: str | None = None


def read_rows(data: bytes, blanks: Sequence[Blank], order: DateOrder | None) -> tuple[list[Row], list[str]]:
    """With warnings, of the columns that were not used."""
    by_name = blanks_by_name(blanks)

    def blank_for(heading: str) -> Blank | None:
        return by_name.get(name_from(heading)) or by_name.get(name_from(re.sub(r"[(\[].*", "", heading)))

    sheet = read_sheet(data, lambda heading: blank_for(heading) is not None)
    columns = {at: blank for at, heading in enumerate(sheet.headings) if (blank := blank_for(heading))}
    if not columns:
        raise InvalidInput(f"No heading names a blank. The blanks are: {', '.join(each.name for each in blanks)}.")
    names = [each.name for each in columns.values()]
    if twice := next((each for each in names if names.count(each) > 1), None):
        raise InvalidInput(f"Two columns are for {twice}. Delete one.")
    if not sheet.rows:
        raise InvalidInput("The spreadsheet has headings and no rows. Add a row for each draft.")
    if len(sheet.rows) > MOST_DRAFTS:
        raise TooLarge(f"The spreadsheet has {len(sheet.rows):,} rows; the limit is {MOST_DRAFTS}. Split it.")
    others = {at: heading for at, heading in enumerate(sheet.headings) if at not in columns}
    naming = next((at for at, heading in others.items() if name_from(heading) in FILE_NAMES), None)
    unused = [heading for at, heading in others.items() if heading and at != naming]
    # A misspelt heading would otherwise let the blank's default stand in for what the team chose.
    for fault in check_values(blanks, dict.fromkeys(unused)).faults:
        if (meant := re.search(r"Did you mean (\w+)", fault.message)) and meant[1] not in names:
            raise InvalidInput(f"The column {fault.blank!r} names no blank. Rename it {meant[1]}, or delete it.")
    readers = {
        at: ColumnReader(
            Term(blank.name, blank.label, _KINDS.get(blank.kind, TEXT)),
            sheet.headings[at],
            [row.cells[at] for row in sheet.rows],
            order,
        )
        for at, blank in columns.items()
    }
    rows = []
    for row in sheet.rows:
        typed, faults = {}, []
        for at, blank in columns.items():
            try:
                typed[blank.name] = _typed(blank, readers[at], row.cells[at])
            except InvalidInput as error:
                faults.append(Fault(blank=blank.name, message=str(error).replace(f"{blank.name} cannot", "It cannot")))
        checked = check_values(blanks, typed)
        faults += [each for each in checked.faults if all(each.blank != other.blank for other in faults)]
        if row.spills:
            faults = [
                Fault(blank="the row", message="It has more cells than headings. Put a value's commas in quotes.")
            ]
        rows.append(Row(row.number, checked.values, faults, None if naming is None else row.cells[naming].text or None))
    return rows, [f"These columns name no blank, and were not used: {', '.join(unused)}."] if unused else []


def _typed(blank: Blank, reader: ColumnReader, cell: Cell) -> str:
    """The column settles what one cell leaves open: the order of a date, or the decimal mark."""
    if cell.text.startswith("#") and re.fullmatch(r"#(?:N/A|[A-Z/0]+[!?]|#+)", cell.text):
        raise InvalidInput("The cell shows a spreadsheet's error. Put its formula right.")
    if cell.is_number and blank.kind in ("amount", "number") and re.fullmatch(r"[1-9]\d*\.\d{3}", cell.text):
        cell = cell._replace(text=f"{cell.text}0")  # a real number's point is surely a decimal one
    if blank.kind not in _KINDS or not cell.text or cell.text[0] in '"“':
        return f"{cell.currency} {cell.text}".strip()
    if blank.kind == "date" and re.search(r"[A-Za-z]{3}\.?,? ", cell.text):
        return cell.text
    plain = reader.read(cell)[0]
    if blank.kind == "amount" and cell.is_number:  # with every decimal of a rate
        return re.sub(r"[\d.]+$", cell.text, plain)
    return plain
