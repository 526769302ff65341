"""A person confirms or corrects a cell."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple
from uuid import UUID

from sqlmodel import Session, col, select

from qa_service.actors.actor import Actor, Role
from qa_service.audit.trail import record
from qa_service.errors import Conflict, NotFound
from qa_service.library.links import Relation, Status, links_around, statuses_of
from qa_service.library.lookup import find_document, parse_id
from qa_service.reading.evidence import Outcome
from qa_service.reading.question import understand
from qa_service.reading.terms.declared import TERMS
from qa_service.register.service import Correcting, correct_term
from qa_service.runtime import Runtime
from qa_service.tables.columns import term_of
from qa_service.tables.export import in_words
from qa_service.tables.filling import fill_cells
from qa_service.tables.freshness import bases_of, outdated
from qa_service.tables.lookup import find_table, rows_of
from qa_service.tables.reading import as_cell
from qa_service.tables.results import Cell, CellReview, ColumnKind, Entry
from qa_service.tables.tables import TableCell, TableColumn
from retrieval.bulk import is_among
from retrieval.tables import Document

_NONE = ("", "none", "not found")
_OF_A_CLAUSE = ("yes", "no", "none", "expressly none")


class Place(NamedTuple):
    table_id: str | UUID
    document_id: str | UUID
    column_id: str | UUID


def review_cell(
    runtime: Runtime,
    actor: Actor,
    place: Place,
    *,
    value: str | None = None,
    reason: str | None = None,
    revision: int | None = None,
) -> Cell:
    """Confirms the cell, or with a `value` corrects it; "none" says that the contract has no such thing.

    A field or a clause is corrected in the register, so that everything else follows. Words that the register cannot
    hold reach the table's other rows of the same contract: its agreement's, and its amendments'.
    `revision` is the one that the person saw: if the cell has changed since, they are told.
    """
    with runtime.session() as session, session.begin():
        column, stored = _find(session, actor, place, revision)
        before = as_cell(stored)
        if value is None:
            return _note(session, actor, column, stored, before, before, reason)
        of_one_contract = _rows_of_the_contract(session, actor, place, stored.document_id)
    if of_one_contract and column.kind == ColumnKind.QUESTION and _is_about_the_paper(runtime, column.subject):
        of_one_contract = []
    own_words: str | None = value
    if term := term_of(column.kind, column.subject):
        typed = "none" if value.strip().casefold() in _NONE else value.strip()
        is_remark = column.kind == ColumnKind.CLAUSE and typed.casefold() not in _OF_A_CLAUSE  # so it has such a clause
        correct_term(
            runtime, actor, stored.document_id, Correcting(field=term, value=is_remark or typed, reason=reason)
        )
        own_words, revision = value if is_remark else None, None
    document_ids = [stored.document_id, *(of_one_contract if own_words is not None else ())]
    _fill(runtime, actor, column, document_ids)
    with runtime.session() as session, session.begin():
        cells = _held(session, column, document_ids)
        column, stored = _find(session, actor, place, revision)
        entered = Cell.model_validate({**stored.entry, "revision": stored.revision, "review": None})
        now = _corrected(entered, own_words)
        for other in (each for each in cells if each is not stored and _rests_on_the_same(each, entered)):
            _note(session, actor, column, other, now, as_cell(other), reason)
        return _note(session, actor, column, stored, now, before, reason)


def _rows_of_the_contract(session: Session, actor: Actor, place: Place, document_id: UUID) -> list[UUID]:
    """The table's others among an agreement and its amendments. A draft is no part of it yet."""
    links = links_around(session, document_id)

    def agreement_of(member: UUID) -> UUID:
        is_amendment = member in links and links[member].relation == Relation.AMENDS
        return agreement_of(links[member].parent_id) if is_amendment else member

    agreement = agreement_of(document_id)
    statuses = statuses_of(session, (each for each in links if each != agreement and agreement_of(each) == agreement))
    members = {agreement, *(each for each, status in statuses.items() if status != Status.DRAFT)}
    if document_id not in members or len(members) == 1:
        return []
    rows = select(Document.id).where(rows_of(actor, find_table(session, actor, place.table_id)))
    return list(session.exec(rows.where(is_among(Document.id, members - {document_id}))))


def _is_about_the_paper(runtime: Runtime, question: str) -> bool:
    """Each document has its own title, parties and date."""
    clause_type = understand(runtime, question).clause_type
    return any(term.of_one_document and clause_type and term.clause_type == clause_type for term in TERMS.values())


def _fill(runtime: Runtime, actor: Actor, column: TableColumn, document_ids: list[UUID]) -> None:
    with runtime.session() as session:
        bases = bases_of(session, is_among(Document.id, document_ids))
        waiting = outdated(session, [column], bases)
    for document_id in waiting:
        fill_cells(runtime, actor, document_id, [column], bases[document_id])


def _held(session: Session, column: TableColumn, document_ids: list[UUID]) -> Sequence[TableCell]:
    query = select(TableCell).where(TableCell.column_id == column.id, is_among(TableCell.document_id, document_ids))
    return session.exec(query.order_by(col(TableCell.document_id)).with_for_update()).all()


def _rests_on_the_same(other: TableCell, cell: Cell) -> bool:
    entry = Entry.model_validate(other.entry)
    passages = [{(cited.text_id, cited.span) for cited in each.citations} for each in (entry, cell)]
    return entry.outcome == cell.outcome and (not any(passages) or bool(set.intersection(*passages)))


def _corrected(cell: Cell, value: str | None) -> Cell:
    if value is None:
        return cell
    is_none = value.strip().casefold() in _NONE
    standing = (
        {"outcome": Outcome.ABSENT, "value": None} if is_none else {"outcome": Outcome.FOUND, "value": value.strip()}
    )
    return cell.model_copy(update=standing)


def _find(session: Session, actor: Actor, place: Place, revision: int | None) -> tuple[TableColumn, TableCell]:
    table = find_table(session, actor, place.table_id)
    document = find_document(session, actor, place.document_id, Role.REVIEWER)
    column = session.get(TableColumn, parse_id(place.column_id, "column"))
    basis = bases_of(session, rows_of(actor, table) & (col(Document.id) == document.id)).get(document.id)
    if column is None or column.table_id != table.id or column.is_removed or basis is None:
        raise NotFound("The table has no such cell. Its column may have been removed; open the table again.")
    stored = session.get(TableCell, (column.id, document.id), with_for_update=True)
    if stored is None or stored.basis != basis.of(column):
        raise Conflict("The cell is waiting to be filled. Open the table, and try again once it has a value.")
    if revision is not None and revision != stored.revision:
        cell = as_cell(stored)
        who = f"{cell.review.reviewed_by} {cell.review.state} it" if cell.review else "The cell was filled again"
        raise Conflict(f"{who} a moment ago, and it now says: {in_words(cell)}. Open it again before you decide.")
    return column, stored


def _note(
    session: Session, actor: Actor, column: TableColumn, stored: TableCell, now: Cell, before: Cell, reason: str | None
) -> Cell:
    is_changed = (now.outcome, now.value) != (before.outcome, before.value)
    previous = in_words(before) if is_changed else before.review.previous if before.review else None
    review = CellReview(
        state="corrected" if previous else "confirmed",
        outcome=now.outcome,
        value=now.value,
        previous=previous,
        reason=(reason or "").strip() or None,
        reviewed_by=actor.name,
        reviewed_at=datetime.now(UTC),
    )
    stored.review, stored.revision = review.model_dump(mode="json"), stored.revision + 1
    about = {"table_id": column.table_id, "column": column.subject, **dict(review)}
    record(session, actor, "table.cell_reviewed", [stored.document_id, *stored.document_ids], about)
    return as_cell(stored)
