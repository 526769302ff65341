"""Lists and shows tables. Showing one also starts the filling of whatever is new or out of date in it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple
from uuid import UUID

from sqlalchemy import case
from sqlmodel import Session, col, select

from qa_service.actors.actor import Actor
from qa_service.actors.tables import User
from qa_service.asking.narrowing import narrow
from qa_service.cursors import cursor_after
from qa_service.library.documents import describe
from qa_service.library.scope import Selection
from qa_service.runtime import Runtime
from qa_service.tables.columns import heading_of, headings_in
from qa_service.tables.filling import queue_filling
from qa_service.tables.freshness import Basis, bases_of, outdated
from qa_service.tables.lookup import columns_of, find_table, rows_of, tables_for
from qa_service.tables.results import Cell, CellReview, ColumnInfo, ColumnKind, TableInfo, TablePage, TableRow
from qa_service.tables.tables import ReviewTable, TableCell, TableColumn
from retrieval.bulk import is_among
from retrieval.tables import Collection, Document

Having = Literal["found", "absent", "undetermined", "unreviewed"]


class RowFilter(NamedTuple):
    """Keeps the rows whose cell in a column has an outcome, or has not been reviewed."""

    column_id: UUID
    having: Having
    kept: UUID | None = None  # the contract being worked on, which stays when a correction changes its cell


def list_tables(runtime: Runtime, actor: Actor) -> list[TableInfo]:
    """Newest first."""
    with runtime.session() as session:
        query = select(ReviewTable).where(tables_for(actor)).order_by(col(ReviewTable.created_at).desc())
        return [_info(session, actor, table, columns_of(session, table)) for table in session.exec(query).all()]


def get_table(
    runtime: Runtime,
    actor: Actor,
    table_id: str | UUID,
    *,
    offset: int = 0,
    limit: int | None = 100,
    where: RowFilter | None = None,
    only: str | None = None,
) -> TablePage:
    """`only` says in words which contracts' rows are wanted."""
    narrowed = narrow(runtime, actor, only, Selection())
    with runtime.session() as session, session.begin():
        table = find_table(session, actor, table_id)
        columns, bases = columns_of(session, table), bases_of(session, rows_of(actor, table))
        pending = sum(map(len, outdated(session, columns, bases).values()))
        if pending:
            queue_filling(session, actor, table.id)
        for kept in (where and {where.kept, *_having(session, where)}, narrowed.document_ids):
            bases = bases if kept is None else {each: bases[each] for each in filter(set(kept).__contains__, bases)}
        shown = list(bases)[offset:][:limit]
        following = offset + len(shown)
        return TablePage(
            **dict(_info(session, actor, table, columns)),
            rows=_rows(session, columns, {document_id: bases[document_id] for document_id in shown}),
            total=len(bases),
            pending=pending,
            next_cursor=cursor_after(following, len(bases)),
            read_as=narrowed.read_as,
        )


def as_cell(stored: TableCell) -> Cell:
    review = CellReview.model_validate(stored.review) if stored.review else None
    cell = Cell.model_validate({**stored.entry, "revision": stored.revision, "review": None})
    if review is None or review.is_outdated:
        return cell.model_copy(update={"earlier_review": review})
    if (review.outcome, review.value) != (cell.outcome, cell.value):
        # What was quoted for the wrong answer is no proof of the right one.
        cell = cell.model_copy(
            update={"lead": None, "verdict": None, "citations": [], "note": None, "confidence": None}
        )
    return cell.model_copy(update={"outcome": review.outcome, "value": review.value, "review": review})


def _having(session: Session, where: RowFilter) -> Sequence[UUID]:
    entry, review = col(TableCell.entry), col(TableCell.review)
    is_reviewed = review.is_not(None) & review["is_outdated"].as_boolean().is_not(True)
    outcome = case((is_reviewed, review["outcome"].as_string()), else_=entry["outcome"].as_string())
    matches = ~is_reviewed if where.having == "unreviewed" else outcome == where.having
    return session.exec(select(TableCell.document_id).where(TableCell.column_id == where.column_id, matches)).all()


def _info(session: Session, actor: Actor, table: ReviewTable, columns: Sequence[TableColumn]) -> TableInfo:
    chosen, headings = select(Document.id).where(rows_of(actor, table)), headings_in(session)
    return TableInfo(
        id=table.id,
        name=table.name,
        collection=session.get_one(Collection, table.collection_id).name if table.collection_id else None,
        document_ids=None if table.document_ids is None else list(session.exec(chosen)),
        columns=[
            ColumnInfo(id=each.id, kind=kind, subject=each.subject, heading=heading_of(headings, kind, each.subject))
            for each in columns
            for kind in [ColumnKind(each.kind)]
        ],
        created_by=session.get_one(User, table.owner_id).name,
        created_at=table.created_at,
    )


def _rows(session: Session, columns: Sequence[TableColumn], bases: dict[UUID, Basis]) -> list[TableRow]:
    query = select(TableCell).where(
        is_among(TableCell.column_id, (column.id for column in columns)), is_among(TableCell.document_id, bases)
    )
    cells = {(cell.document_id, cell.column_id, cell.basis): as_cell(cell) for cell in session.exec(query)}
    return [
        TableRow(
            document_id=document.id,
            filename=document.filename,
            title=document.title,
            parties=document.parties,
            cells=[cells.get((document.id, column.id, bases[document.id].of(column))) for column in columns],
        )
        for document in describe(session, is_among(Document.id, bases))
    ]
