"""Fills a table's cells, as a background job."""

import logging
import time
from collections.abc import Sequence
from uuid import UUID

import sqlalchemy
from sqlmodel import Session, col, select

from qa_service import jobs
from qa_service.access.lookup import actor_for
from qa_service.actors.actor import Actor
from qa_service.actors.tables import User
from qa_service.audit.erasure import Erasure
from qa_service.audit.trail import record
from qa_service.errors import NotFound, PinciteError
from qa_service.reading.evidence import Outcome
from qa_service.runtime import Runtime
from qa_service.tables.entries import entries_of
from qa_service.tables.freshness import Basis, bases_of, outdated
from qa_service.tables.lookup import columns_of, find_table, rows_of
from qa_service.tables.results import CellReview, ColumnKind, Entry
from qa_service.tables.tables import TableCell, TableColumn
from retrieval.bulk import is_among
from retrieval.tables import Document

_TURN_SECONDS = 3  # then the job queues itself again, so that other tables get a turn and a shutdown is quick
_log = logging.getLogger(__name__)


def queue_filling(session: Session, actor: Actor, table_id: UUID) -> None:
    if str(table_id) not in jobs.waiting(session, jobs.FILL_TABLE, "table_id"):
        arguments = {"table_id": str(table_id), "user_id": str(actor.id)}
        jobs.enqueue(session, jobs.FILL_TABLE, queue=jobs.TABLE_QUEUE, priority=0, lock=str(table_id), **arguments)


def fill_table(runtime: Runtime, table_id: str, user_id: str) -> None:
    """The job. It acts as the user who opened the table. It may run twice, or after either was deleted."""
    with runtime.session() as session:
        if (user := session.get(User, UUID(user_id))) is None:
            return
        actor = actor_for(user)
        try:
            table = find_table(session, actor, table_id)
        except NotFound:
            return
        bases = bases_of(session, rows_of(actor, table))
        missing = outdated(session, columns_of(session, table), bases)
    ends = time.monotonic() + _TURN_SECONDS
    for are_questions in (False, True):  # terms are quicker
        for document_id, columns in missing.items():
            if of_kind := [column for column in columns if (column.kind == ColumnKind.QUESTION) == are_questions]:
                fill_cells(runtime, actor, document_id, of_kind, bases[document_id])
                if time.monotonic() > ends:
                    with runtime.session() as session, session.begin():
                        queue_filling(session, actor, table.id)
                    return


def fill_cells(runtime: Runtime, actor: Actor, document_id: UUID, columns: Sequence[TableColumn], basis: Basis) -> None:
    """The columns are all questions, or all terms."""
    entries = _entries(runtime, actor, document_id, columns)
    quoted = {document_id, *(citation.document_id for entry in entries for citation in entry.citations)}
    with runtime.session() as session, session.begin():
        # Whatever was deleted meanwhile must not come back, and nothing may be deleted before the commit.
        asked = {(column.id, column.subject) for column in columns}
        wanted = select(TableColumn.id, TableColumn.subject).where(is_among(TableColumn.id, dict(asked)))
        held = session.exec(wanted.order_by(col(TableColumn.id)).with_for_update(read=True))
        kept = {column_id for column_id, subject in held if (column_id, subject) in asked}  # or it was reworded
        documents = select(Document.id).where(is_among(Document.id, quoted))
        if len(session.exec(documents.with_for_update(read=True, key_share=True)).all()) < len(quoted):
            return
        present = select(TableCell).where(TableCell.document_id == document_id, is_among(TableCell.column_id, kept))
        cells = {cell.column_id: cell for cell in session.exec(present.with_for_update())}
        for column, entry in zip(columns, entries, strict=True):
            if column.id in kept:
                empty = TableCell(column_id=column.id, document_id=document_id, basis="", revision=0, entry={})
                session.add(_entered(cells.get(column.id, empty), entry, column, basis))
        filled = {
            f"{column.kind}:{column.subject}" if column.kind == ColumnKind.CLAUSE else column.subject: entry
            for column, entry in zip(columns, entries, strict=True)
        }
        record(session, actor, "table.filled", quoted, {"table_id": columns[0].table_id, "cells": filled})


def _entered(cell: TableCell, entry: Entry, column: TableColumn, basis: Basis) -> TableCell:
    """No review is dropped: one that the new entry does not bear out is marked, for a person to look at again."""
    before = Entry.model_validate(cell.entry) if cell.entry else None
    if not (before and entry.says_the_same(before)):
        cell.revision += 1
        if before and cell.review:
            review = CellReview.model_validate(cell.review)
            is_of_same_words = cell.basis.split()[:1] == basis.of(column).split()[:1]
            agrees = (review.outcome, review.value) == (entry.outcome, entry.value)
            is_own_word = review.state == "corrected" and column.kind != ColumnKind.FIELD  # a field's is the register's
            review.is_outdated = not (is_of_same_words and (agrees or is_own_word))
            cell.review = review.model_dump(mode="json")
    cell.entry, cell.basis = entry.model_dump(mode="json"), basis.of(column)
    cell.document_ids = list({citation.document_id for citation in entry.citations})
    return cell


def _entries(runtime: Runtime, actor: Actor, document_id: UUID, columns: Sequence[TableColumn]) -> list[Entry]:
    """One contract that cannot be read must not keep the rest of the table empty."""
    try:
        return entries_of(runtime, actor, document_id, columns)
    except sqlalchemy.exc.SQLAlchemyError:
        raise  # the queue tries again
    except PinciteError as error:
        reason = str(error)
    except Exception:
        _log.exception("A table's cells could not be filled for document %s", document_id)
        reason = "Pincite failed unexpectedly on this contract. The server's log has the cause."
    return [Entry(outcome=Outcome.UNDETERMINED, note=reason, engine=runtime.engine_name)] * len(columns)


def erase_from_cells(session: Session, erasure: Erasure) -> None:
    """A cell that an earlier release filled has a correction's whole note."""
    if erasure.retellings:
        retelling = select(TableCell).where(col(TableCell.entry)["note"].as_string().in_(erasure.retellings))
        for cell in session.exec(retelling.with_for_update()):
            cell.entry = cell.entry | {"note": None}
