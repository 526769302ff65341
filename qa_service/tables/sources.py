"""Fetches one whole column for a view, without the quotes, which are most of a cell."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from uuid import UUID

from sqlalchemy import JSON, select
from sqlmodel import Session, col

from qa_service.reading.evidence import Outcome
from qa_service.reading.terms.kinds import TEXT
from qa_service.register.terms import all_terms
from qa_service.review.stored import newest_version_of
from qa_service.tables.columns import term_of
from qa_service.tables.freshness import Basis
from qa_service.tables.measures import measure_in
from qa_service.tables.results import ColumnKind, Measure
from qa_service.tables.tables import TableCell, TableColumn
from qa_service.tables.views import CONTRACT, Shown, Source
from retrieval.bulk import is_among
from retrieval.catalog import IDENTITY
from retrieval.tables import Document, Text, Version


def sources_of(session: Session, columns: Sequence[TableColumn], bases: Mapping[UUID, Basis]) -> dict[str, Source]:
    """Nothing is fetched of a column that the view does not name."""
    terms, sources = all_terms(session), {CONTRACT: Source("Contract", TEXT, cache(partial(_names, session, bases)))}
    for column in columns:
        term, cells = terms.get(term_of(column.kind, column.subject) or ""), partial(_cells, session, column, bases)
        heading, kind = (term.label, term.kind) if term else (column.subject, None)
        sources[str(column.id)] = Source(heading, kind, cache(cells))
    return sources


def _cells(session: Session, column: TableColumn, bases: Mapping[UUID, Basis]) -> dict[UUID, Shown]:
    entry, cells, measured = col(TableCell.entry), {}, cache(measure_in)
    said = [entry[key].as_string() for key in ("outcome", "value", "lead")] + [entry["is_corrected"].as_boolean()]
    query = select(col(TableCell.document_id), col(TableCell.basis), col(TableCell.review), *said)
    query = query.add_columns(entry["measure"].cast(JSON)).where(col(TableCell.column_id) == column.id)
    for document_id, basis, review, outcome, value, lead, is_corrected, stored in session.connection().execute(query):
        if document_id not in bases or basis != bases[document_id].of(column):
            continue
        is_reviewed = not review.get("is_outdated") if review else bool(is_corrected)
        is_overruled = review and is_reviewed and (review["outcome"], review["value"]) != (outcome, value)
        if is_overruled:
            outcome, value, lead = review["outcome"], review["value"], None
        words = lead or value or ""
        if column.kind == ColumnKind.QUESTION or (is_overruled and column.kind == ColumnKind.FIELD):
            measure = measured(words)
        else:
            measure = Measure(**stored) if stored else None
        cells[document_id] = Shown(Outcome(outcome), words, value or "", measure, is_reviewed)
    return cells


def _names(session: Session, bases: Mapping[UUID, Basis]) -> dict[UUID, Shown]:
    is_newest = (col(Version.document_id) == Document.id) & (col(Version.number) == newest_version_of(Document.id))
    query = select(col(Document.id), col(Version.filename), IDENTITY).select_from(Document).join(Version, is_newest)
    query = query.outerjoin(Text, col(Text.id) == Document.text_id).where(is_among(Document.id, bases))
    names = {}
    for document_id, filename, identity in session.connection().execute(query):
        title, parties = (identity["title"], identity["parties"]) if identity else (None, [])
        words = "; ".join([title or filename, *(each["name"] for each in parties), filename])
        names[document_id] = Shown(Outcome.FOUND, words, words)
    return names
