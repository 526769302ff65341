"""Changes which contracts a table covers. A row that goes keeps its cells, and has its reviews if it comes back."""

from collections.abc import Iterable, Sequence
from uuid import UUID

from sqlalchemy import func
from sqlmodel import Session, col, select

from qa_service.actors.actor import PINCITE, Actor
from qa_service.library.scope import Selection, select_scope
from qa_service.tables.lookup import rows_of
from qa_service.tables.tables import ReviewTable, TableCell, TableColumn
from retrieval.bulk import is_among
from retrieval.tables import Document

Ids = Sequence[str | UUID]


def choose_rows(session: Session, actor: Actor, table: ReviewTable, document_ids: Ids, *, is_new: bool = False) -> None:
    """In place of the rows that the actor sees. Those of contracts hidden from them stay."""
    hidden = select(Document.id).where(rows_of(PINCITE, table), ~actor.documents())
    _fix(table, [*_visible(session, actor, document_ids), *(() if is_new else session.exec(hidden))])


def add_rows(session: Session, actor: Actor, table: ReviewTable, document_ids: Ids) -> None:
    added = _visible(session, actor, document_ids)
    if table.document_ids is not None:
        table.document_ids = _with(table.document_ids, added)
        return
    table.left_out = _without(table.left_out, added)
    covered = session.exec(select(Document.id).where(rows_of(actor, table), is_among(Document.id, added)))
    table.taken_in = _with(table.taken_in, _without(added, covered))


def remove_rows(session: Session, actor: Actor, table: ReviewTable, document_ids: Ids) -> None:
    removed = _visible(session, actor, document_ids)
    if table.document_ids is not None:
        table.document_ids = _without(table.document_ids, removed)
    else:
        table.taken_in, table.left_out = _without(table.taken_in, removed), _with(table.left_out, removed)


def keep_reviewed_rows(session: Session, moving: set[UUID]) -> None:
    """Before contracts leave their collections: its tables keep the rows on which people have worked."""
    reviewed = (
        select(ReviewTable.id, func.array_agg(col(Document.id).distinct()))
        .select_from(TableCell)
        .join(TableColumn)
        .join(ReviewTable)
        .join(Document, col(Document.id) == TableCell.document_id)
        .where(is_among(Document.id, moving), col(TableCell.review).is_not(None))
        .where(ReviewTable.collection_id == Document.collection_id, col(ReviewTable.document_ids).is_(None))
    )
    for table_id, kept in session.exec(reviewed.group_by(col(ReviewTable.id)).order_by(col(ReviewTable.id))).all():
        if table := session.get(ReviewTable, table_id, with_for_update=True):
            table.taken_in = _with(table.taken_in, _without(kept, table.left_out))


def hand_over_tables(session: Session, collection_id: UUID, to: UUID | None) -> None:
    """Before a collection is emptied and deleted. Each table keeps its rows, and with no heir is its maker's own."""
    own = select(ReviewTable).where(ReviewTable.collection_id == collection_id).order_by(col(ReviewTable.id))
    for table in session.exec(own.with_for_update()).all():
        _fix(table, session.exec(select(Document.id).where(rows_of(PINCITE, table))).all())
        table.collection_id = to
    session.flush()


def _visible(session: Session, actor: Actor, document_ids: Ids) -> list[UUID]:
    return select_scope(session, actor, Selection(document_ids)).document_ids


def _fix(table: ReviewTable, document_ids: Iterable[UUID]) -> None:
    table.document_ids, table.taken_in, table.left_out = list(document_ids), [], []


def _with(ids: Iterable[UUID], more: Iterable[UUID]) -> list[UUID]:
    return list(dict.fromkeys([*ids, *more]))


def _without(ids: Iterable[UUID], others: Iterable[UUID]) -> list[UUID]:
    unwanted = set(others)
    return [each for each in ids if each not in unwanted]
