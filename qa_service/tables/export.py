"""A table as a spreadsheet, with the quote and the page beside every value. Text stays text, never a formula."""

import re
from collections.abc import Iterable, Iterator
from uuid import UUID

from qa_service.actors.actor import Actor
from qa_service.audit.trail import record
from qa_service.library.documents import OriginalFile
from qa_service.reading.evidence import Outcome
from qa_service.reading.local_engine import without_quotes
from qa_service.runtime import Runtime
from qa_service.spreadsheets.writing import MEDIA_TYPES, Format, Heading, write_spreadsheet
from qa_service.tables.reading import get_table
from qa_service.tables.results import Cell, TablePage
from qa_service.tables.views import View
from qa_service.wording import split_lead
from retrieval.citations import Citation

_ABOUT = [Heading("Contract", 36), Heading("Parties", 30)]
_PARTS = {"": 24, ": quote": 60, ": pincite": 18, ": notes": 24}  # with their widths


def export_table(runtime: Runtime, actor: Actor, table_id: str | UUID, kind: Format, view: View) -> OriginalFile:
    table = get_table(runtime, actor, table_id, view, limit=None)
    with runtime.session() as session, session.begin():
        about = {"table_id": table.id, "format": kind}
        record(session, actor, "table.exported", [row.document_id for row in table.rows], about)
    name = re.sub(r'[\\/:*?"<>|]', "_", table.name)
    headings = [
        Heading(column.heading + part, width, is_evidence=bool(part))
        for column in table.columns
        for part, width in _PARTS.items()
    ]
    return OriginalFile(f"{name}.{kind}", MEDIA_TYPES[kind], write_spreadsheet(kind, _ABOUT + headings, _lines(table)))


def in_words(cell: Cell | None) -> str:
    if cell is None:
        return "Not filled yet"
    return cell.value or ("Not found" if cell.outcome == Outcome.ABSENT else "Could not tell")


def pincites(citations: Iterable[Citation], beside: UUID) -> str:
    """One in another document, such as an amendment, names its file."""
    places = ([each.filename * (each.document_id != beside), each.pincite] for each in citations)
    return "\n\n".join(", ".join(filter(None, place)) for place in places).strip()


def _lines(table: TablePage) -> Iterator[list[str]]:
    for row in table.rows:
        parts = (part for cell in row.cells for part in _parts(cell, row.document_id))
        yield [row.filename, "; ".join(row.parties), *parts]


def _parts(cell: Cell | None, document_id: UUID) -> tuple[str, str, str, str]:
    """A short answer stands alone as the value, so that it can be sorted and filtered."""
    if cell is None:
        return in_words(cell), "", "", ""
    lead, rest = split_lead(in_words(cell), cell.lead)
    notes = [lead and without_quotes(rest, cell.citations), cell.note]
    if review := cell.review:
        before = f" It was: {review.previous}" if review.previous else ""
        notes += [f"{review.state.capitalize()} by {review.reviewed_by}.{before}", review.reason]
    if old := cell.earlier_review:
        notes += [f"Changed since {old.reviewed_by} {old.state} it. It was then: {old.in_words}", old.reason]
    label = "Closest passage: " if cell.outcome == Outcome.UNDETERMINED else ""
    quotes = (label + each.supporting_quote for each in cell.citations)
    return lead or rest, "\n\n".join(quotes), pincites(cell.citations, document_id), "\n".join(filter(None, notes))
