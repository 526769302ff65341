"""Makes, changes and deletes tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from sqlalchemy import delete, func, update
from sqlmodel import Session, col, select

from qa_service.access.collections import find_collection
from qa_service.actors.actor import Actor, Role
from qa_service.audit.trail import record
from qa_service.errors import Conflict, InvalidInput
from qa_service.library.scope import Selection
from qa_service.reading.evidence import Outcome
from qa_service.runtime import Runtime
from qa_service.tables.columns import ColumnSpec, checked, headings_in
from qa_service.tables.lookup import columns_of, find_table, tables_for
from qa_service.tables.reading import get_table
from qa_service.tables.results import ColumnKind, TablePage
from qa_service.tables.rows import Ids, add_rows, choose_rows, remove_rows
from qa_service.tables.tables import ReviewTable, TableCell, TableColumn
from retrieval.bulk import is_among

_FOR_MEMBERS = "A collection's table is shared with that collection's members, and with nobody else."


@dataclass(frozen=True)
class Change:
    """What is None stays as it is. `columns` and `document_ids` each replace the present list."""

    name: str | None = None
    columns: Sequence[ColumnSpec] | None = None
    document_ids: Ids | None = None
    add: Ids = ()
    remove: Ids = ()
    shared: bool | None = None


def create_table(
    runtime: Runtime,
    actor: Actor,
    name: str,
    columns: Sequence[ColumnSpec],
    selection: Selection,
    *,
    shared: bool = False,
) -> TablePage:
    with runtime.session() as session, session.begin():
        table = ReviewTable(name=_name(name), owner_id=actor.id, collection_id=None, document_ids=None)
        if selection.collection is not None:
            table.collection_id = find_collection(session, actor, selection.collection, Role.REVIEWER).id
        table.is_shared = shared and not table.collection_id
        if selection.document_ids is not None:
            choose_rows(session, actor, table, selection.document_ids, is_new=True)
        session.add(table)
        _record(session, actor, "table.created", table, _set_columns(session, table, columns))
    return get_table(runtime, actor, table.id)


def change_table(runtime: Runtime, actor: Actor, table_id: str | UUID, change: Change) -> TablePage:
    """No change loses a review."""
    with runtime.session() as session, session.begin():
        table = find_table(session, actor, table_id, "change" if change.shared is None else "manage")
        table.name = table.name if change.name is None else _name(change.name)
        if change.shared is False and table.collection_id:
            raise InvalidInput(f"{_FOR_MEMBERS} For one of your own, make a table of chosen contracts.")
        table.is_shared = table.is_shared if change.shared is None or table.collection_id else change.shared
        if change.document_ids is not None:
            choose_rows(session, actor, table, change.document_ids)
        if change.add:
            add_rows(session, actor, table, change.add)
        if change.remove:
            remove_rows(session, actor, table, change.remove)
        columns = None if change.columns is None else _set_columns(session, table, change.columns)
        _refuse_to_lock_out(session, actor, table)
        _record(session, actor, "table.changed", table, columns, added=len(change.add), removed=len(change.remove))
    return get_table(runtime, actor, table.id)


def retry_table(runtime: Runtime, actor: Actor, table_id: str | UUID) -> TablePage:
    """Fills again the cells that could not be told and that nobody has reviewed, as after a model's outage."""
    with runtime.session() as session, session.begin():
        table = find_table(session, actor, table_id, "change")
        session.exec(
            delete(TableCell).where(
                is_among(TableCell.column_id, (column.id for column in columns_of(session, table))),
                col(TableCell.entry)["outcome"].as_string() == Outcome.UNDETERMINED,
                col(TableCell.review).is_(None),
            )
        )
        record(session, actor, "table.retried", [], {"table_id": table.id})
    return get_table(runtime, actor, table.id)


def delete_table(runtime: Runtime, actor: Actor, table_id: str | UUID) -> None:
    with runtime.session() as session, session.begin():
        table = find_table(session, actor, table_id, "manage")
        session.delete(table)
        record(session, actor, "table.deleted", [], {"table_id": table.id, "name": table.name})


def remove_columns_of(session: Session, term: str) -> None:
    """From every table, for a term that is being deleted."""
    is_its_own = (col(TableColumn.kind) == ColumnKind.FIELD) & (col(TableColumn.subject) == term)
    session.exec(delete(TableColumn).where(is_its_own))


def _set_columns(session: Session, table: ReviewTable, columns: Sequence[ColumnSpec]) -> list[ColumnSpec]:
    """One that has reviews is put aside and not deleted, and is taken up again by its subject or its id."""
    session.flush()
    wanted = checked(headings_in(session), columns)
    own = select(TableColumn).where(TableColumn.table_id == table.id).order_by(col(TableColumn.id))
    stored = session.exec(own.with_for_update(key_share=True)).all()
    left = {each.id: each for each in sorted(stored, key=lambda each: each.is_removed)}
    by_id = {each: _reworded(session, left.pop(each.id, None), each) for each in wanted if each.id}
    for position, spec in enumerate(wanted):
        same = (left.pop(each.id) for each in list(left.values()) if (each.kind, each.subject) == spec[:2])
        new = TableColumn(table_id=table.id, position=position, kind=spec.kind, subject=spec.subject)
        column = by_id.get(spec) or next(same, new)
        column.position, column.is_removed = position, False
        session.add(column)
    reviewed = select(TableCell.column_id).where(
        is_among(TableCell.column_id, left), col(TableCell.review).is_not(None)
    )
    for column_id in set(session.exec(reviewed.distinct())):
        left.pop(column_id).is_removed = True
    for unwanted in left.values():
        session.delete(unwanted)
    return wanted


def _reworded(session: Session, column: TableColumn | None, spec: ColumnSpec) -> TableColumn:
    """Its cells are filled again. Their bases begin as before, so a review stands unless the answer changes."""
    if column is None:
        raise Conflict("The table has no column with that id. It may have been removed; open the table again.")
    if (column.kind, column.subject) != spec[:2]:
        if {column.kind, spec.kind} != {ColumnKind.QUESTION}:
            raise InvalidInput("Only a question can be reworded. Leave the id out to put another column in its place.")
        column.subject = spec.subject
        outdated = func.split_part(TableCell.basis, " ", 1).concat(" reworded")
        session.exec(update(TableCell).where(col(TableCell.column_id) == column.id).values(basis=outdated))
    return column


def _refuse_to_lock_out(session: Session, actor: Actor, table: ReviewTable) -> None:
    session.flush()
    if session.exec(select(ReviewTable.id).where(ReviewTable.id == table.id, tables_for(actor))).first() is None:
        raise Conflict("That is the last of your rows, and without it the table would close to you. Ask its maker.")


def _record(
    session: Session, actor: Actor, event: str, table: ReviewTable, columns: list[ColumnSpec] | None, **more: int
) -> None:
    about = {"table_id": table.id, "name": table.name, "shared": table.is_shared, **more}
    record(session, actor, event, [], about | {"columns": [each[:2] for each in columns] if columns else None})


def _name(typed: str) -> str:
    name = " ".join(typed.split())
    if not name or not name.isprintable():
        raise InvalidInput("A table needs a name, in printable characters.")
    return name
