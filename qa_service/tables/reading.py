"""Lists and shows tables. Showing one also starts the filling of whatever is new or out of date in it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple
from uuid import UUID

from sqlalchemy import func
from sqlmodel import Session, col, select

from qa_service.actors.actor import Actor
from qa_service.actors.tables import User
from qa_service.asking.narrowing import narrow
from qa_service.cursors import cursor_after
from qa_service.library.documents import describe
from qa_service.library.scope import Selection
from qa_service.runtime import Runtime
from qa_service.tables.columns import Headings, heading_of, headings_in
from qa_service.tables.filling import queue_filling
from qa_service.tables.freshness import Basis, bases_of, outdated
from qa_service.tables.lookup import columns_of, find_table, rows_of, tables_for
from qa_service.tables.results import Cell, CellReview, ColumnInfo, ColumnKind, TableInfo, TablePage, TableRow
from qa_service.tables.sources import sources_of
from qa_service.tables.tables import ReviewTable, TableCell, TableColumn
from qa_service.tables.views import View, apply_view
from retrieval.bulk import is_among
from retrieval.tables import Collection, Document

_WHOLE = View()


class Window(NamedTuple):
    """A page of a table, and the contracts on either side of the one being worked on, whichever page they are on."""

    table: TablePage
    number: int
    above: UUID | None
    below: UUID | None


class Layout(NamedTuple):
    """A table, for whoever is to change it."""

    table: TableInfo
    removed: list[ColumnInfo]  # and kept for their reviews
    reviews: dict[UUID, int]  # by column, of the rows that the actor sees


def list_tables(runtime: Runtime, actor: Actor) -> list[TableInfo]:
    """Newest first."""
    with runtime.snapshot() as session:
        query = select(ReviewTable).where(tables_for(actor)).order_by(col(ReviewTable.created_at).desc())
        return [_info(session, actor, table, columns_of(session, table)) for table in session.exec(query).all()]


def get_table(
    runtime: Runtime,
    actor: Actor,
    table_id: str | UUID,
    view: View = _WHOLE,
    *,
    offset: int = 0,
    limit: int | None = 100,
) -> TablePage:
    return _page(runtime, actor, table_id, view, lambda _: offset, limit)[0]


def get_window(
    runtime: Runtime, actor: Actor, table_id: str | UUID, view: View, *, size: int, number: int, row: UUID | None
) -> Window:
    """The page that has `row`, if the table does, and else the one with that number, or the last."""

    def start(order: list[UUID]) -> int:
        at = order.index(row) if row and row in order else min((number - 1) * size, max(len(order) - 1, 0))
        return at - at % size

    table, order = _page(runtime, actor, table_id, view, start, size, row)
    around = [None, *order, None]
    above, _, below = around[order.index(row) :][:3] if row and row in order else [None] * 3
    return Window(table, start(order) // size + 1, above, below)


def get_layout(runtime: Runtime, actor: Actor, table_id: str | UUID) -> Layout:
    with runtime.session() as session:
        table = find_table(session, actor, table_id, "change")
        columns, removed = (columns_of(session, table, removed=each) for each in (False, True))
        counts = select(TableCell.column_id, func.count()).join(Document).group_by(col(TableCell.column_id))
        is_its_own = is_among(TableCell.column_id, (each.id for each in (*columns, *removed)))
        reviews = session.exec(counts.where(is_its_own, col(TableCell.review).is_not(None), actor.documents())).all()
        return Layout(_info(session, actor, table, columns), _headed(headings_in(session), removed), dict(reviews))


def _page(
    runtime: Runtime,
    actor: Actor,
    table_id: str | UUID,
    view: View,
    start: Callable[[list[UUID]], int],
    limit: int | None,
    kept: UUID | None = None,
) -> tuple[TablePage, list[UUID]]:
    """With the rows of every page, in their order."""
    narrowed = narrow(runtime, actor, view.only, Selection())
    with runtime.snapshot() as session:
        table = find_table(session, actor, table_id)
        columns, bases = columns_of(session, table), bases_of(session, rows_of(actor, table))
        pending = sum(map(len, outdated(session, columns, bases).values()))
        wanted = bases.keys() if narrowed.document_ids is None else {kept, *narrowed.document_ids}
        rows = [each for each in bases if each in wanted]
        order, filters, note = apply_view(view, sources_of(session, columns, bases), rows, kept)
        offset = start(order)
        shown = order[offset:][:limit]
        page = TablePage(
            **dict(_info(session, actor, table, columns)),
            rows=_rows(session, columns, {document_id: bases[document_id] for document_id in shown}),
            total=len(order),
            pending=pending,
            next_cursor=cursor_after(offset + len(shown), len(order)),
            read_as=" ".join(filter(None, [narrowed.read_as, note])) or None,
            filters=filters,
        )
    if pending:
        with runtime.session() as session, session.begin():
            queue_filling(session, actor, table.id)
    return page, order


def as_cell(stored: TableCell) -> Cell:
    review = CellReview.model_validate(stored.review) if stored.review else None
    cell = Cell.model_validate({**stored.entry, "revision": stored.revision, "review": None})
    if review is None or review.is_outdated:
        return cell.model_copy(update={"earlier_review": review})
    if (review.outcome, review.value) != (cell.outcome, cell.value):
        # What was quoted for the wrong answer is no proof of the right one.
        gone = dict.fromkeys(["measure", "lead", "verdict", "note", "confidence"])
        cell = cell.model_copy(update={**gone, "citations": []})
    elif cell.note and review.state == "corrected":  # the register's note would say it a second time
        cell.note = cell.note.replace(f"Corrected by {review.reviewed_by}.", "").strip() or None
    return cell.model_copy(update={"outcome": review.outcome, "value": review.value, "review": review})


def _info(session: Session, actor: Actor, table: ReviewTable, columns: Sequence[TableColumn]) -> TableInfo:
    chosen = select(Document.id).where(rows_of(actor, table))
    rights = select(tables_for(actor, "change"), tables_for(actor, "manage")).select_from(ReviewTable)
    may_change, may_manage = session.exec(rights.where(ReviewTable.id == table.id)).one()
    return TableInfo(
        id=table.id,
        name=table.name,
        collection=session.get_one(Collection, table.collection_id).name if table.collection_id else None,
        document_ids=None if table.document_ids is None else list(session.exec(chosen)),
        columns=_headed(headings_in(session), columns),
        shared=table.is_shared or table.collection_id is not None,
        may_change=may_change,
        may_manage=may_manage,
        created_by=session.get_one(User, table.owner_id).name,
        created_at=table.created_at,
    )


def _headed(headings: Headings, columns: Sequence[TableColumn]) -> list[ColumnInfo]:
    return [
        ColumnInfo(id=each.id, kind=kind, subject=each.subject, heading=heading_of(headings, kind, each.subject))
        for each in columns
        for kind in [ColumnKind(each.kind)]
    ]


def _rows(session: Session, columns: Sequence[TableColumn], bases: dict[UUID, Basis]) -> list[TableRow]:
    query = select(TableCell).where(
        is_among(TableCell.column_id, (column.id for column in columns)), is_among(TableCell.document_id, bases)
    )
    cells = {(cell.document_id, cell.column_id, cell.basis): as_cell(cell) for cell in session.exec(query)}
    documents = {each.id: each for each in describe(session, is_among(Document.id, bases))}
    return [
        TableRow(
            document_id=document.id,
            filename=document.filename,
            title=document.title,
            parties=document.parties,
            cells=[cells.get((document.id, column.id, bases[document.id].of(column))) for column in columns],
        )
        for document in map(documents.__getitem__, bases)
    ]
