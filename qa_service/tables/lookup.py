"""Finds a table and its rows, as far as the acting user may.

A table of a collection belongs to that collection's members. Any other is its maker's own, and once it is shared, it
opens for whoever may read one of its contracts. Everyone sees only the rows of the contracts that they may read.
"""

from typing import Literal
from uuid import UUID

from sqlalchemy import ColumnElement, any_, true
from sqlmodel import Session, col, select

from qa_service.actors.actor import Actor, Role
from qa_service.errors import Forbidden, NotFound
from qa_service.library.lookup import parse_id
from qa_service.tables.tables import ReviewTable, TableColumn
from retrieval.bulk import is_among
from retrieval.tables import Collection, Document

Right = Literal["read", "change", "manage"]  # to manage a table is to share it or to delete it


def tables_for(actor: Actor, right: Right = "read") -> ColumnElement[bool]:
    if actor.is_admin:
        return true()
    role, collection = Role.READER if right == "read" else Role.REVIEWER, col(ReviewTable.collection_id)
    is_own = collection.is_(None) & (col(ReviewTable.owner_id) == actor.id)
    held = is_own | (collection.is_not(None) & collection.in_(select(Collection.id).where(actor.collections(role))))
    if right == "manage":
        return held
    chosen, contracts = col(ReviewTable.document_ids), select(Document.id).where(actor.documents(role))
    among_chosen = contracts.where(col(Document.id) == any_(chosen))
    among_all = contracts.where(chosen.is_(None), ~(col(Document.id) == any_(col(ReviewTable.left_out))))
    has_a_row = among_chosen.correlate(ReviewTable).exists() | among_all.correlate(ReviewTable).exists()
    return held | (collection.is_(None) & col(ReviewTable.is_shared) & has_a_row)


def find_table(session: Session, actor: Actor, table_id: str | UUID, right: Right = "read") -> ReviewTable:
    """Locks the table, unless it is only to be read."""
    query = select(ReviewTable, tables_for(actor, right))
    query = query.where(ReviewTable.id == parse_id(table_id, "table"), tables_for(actor))
    row = session.exec(query if right == "read" else query.with_for_update(of=ReviewTable)).first()
    if row is None:
        raise NotFound(
            "There is no such table, or it is not shared with you. Ask whoever sent you its link to share it. It then"
            " opens if you may read one of its contracts."
        )
    table, has_right = row
    if not has_right and table.collection_id:
        raise Forbidden("This needs the reviewer role in the table's collection. Ask its admin for it.")
    if not has_right:
        others = ", or a reviewer of one of its contracts," * (right == "change")
        raise Forbidden(f"Only the table's maker{others} may do this. Ask them to.")
    return table


def columns_of(session: Session, table: ReviewTable, *, removed: bool = False) -> list[TableColumn]:
    query = select(TableColumn).where(TableColumn.table_id == table.id, TableColumn.is_removed == removed)
    return list(session.exec(query.order_by(col(TableColumn.position))))


def rows_of(actor: Actor, table: ReviewTable) -> ColumnElement[bool]:
    """A condition on Document."""
    if table.document_ids is not None:
        return actor.documents() & is_among(Document.id, table.document_ids)
    condition = actor.documents()
    if table.collection_id:
        is_its_own = col(Document.collection_id) == table.collection_id
        condition &= is_its_own | is_among(Document.id, table.taken_in) if table.taken_in else is_its_own
    return condition & ~is_among(Document.id, table.left_out) if table.left_out else condition
