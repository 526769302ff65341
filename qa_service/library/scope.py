"""Which contracts a portfolio question or a search covers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple
from uuid import UUID

from sqlalchemy import ColumnElement, ScalarSelect, String, any_, func, literal_column, select
from sqlmodel import Session, col

from qa_service.access.collections import find_collection
from qa_service.actors.actor import Actor
from qa_service.library.links import Status, has_status
from qa_service.library.lookup import no_such, parse_id
from retrieval.bulk import is_among
from retrieval.tables import Collection, Document, Text

OLDEST_FIRST = col(Document.created_at), col(Document.id)
_NONE = literal_column("'{}'", String)
_IS_PARTLY_READ = (col(Text.unread_pages) != _NONE) | (col(Text.gaps) != _NONE)  # as its index has it
_MOST_MEASURED = 1000  # contracts; the length of more is estimated from these


@dataclass(frozen=True)
class Selection:
    """What the caller asked to look in. Left empty, it is everything that they may see."""

    document_ids: Sequence[str | UUID] | None = None
    collection: str | None = None
    statuses: Sequence[Status] | None = None


class Size(NamedTuple):
    documents: int
    chunks: int
    not_embedded: int
    not_read: int  # OCR is still at work on them
    partly_read: int


@dataclass(frozen=True)
class Scope:
    """Conditions on Document. There may be very many contracts, so nothing is fetched until it is needed."""

    session: Session
    conditions: list[ColumnElement[bool]]

    def only(self, document_ids: Iterable[UUID]) -> "Scope":
        return Scope(self.session, [*self.conditions, is_among(Document.id, document_ids)])

    @cached_property
    def size(self) -> Size:
        """In one statement, and with no look at every text."""
        some = select(col(Document.text_id)).where(*self.conditions).limit(_MOST_MEASURED).subquery()
        length = select(col(Text.chunk_count)).where(col(Text.id) == some.c.text_id).scalar_subquery()
        chunks = select(func.coalesce(func.sum(length), 0)).select_from(some).scalar_subquery()
        query = select(self._count(), chunks, self._count(_text_is(~col(Text.is_embedded))), *self._unreadable())
        documents, measured, *others = self.session.connection().execute(query).one()
        return Size(documents, measured * max(documents, _MOST_MEASURED) // _MOST_MEASURED, *others)

    @cached_property
    def unreadable(self) -> int:
        return sum(self.session.connection().execute(select(*self._unreadable())).one())

    def _unreadable(self) -> list[ScalarSelect[int]]:
        return [self._count(col(Document.text_id).is_(None)), self._count(_text_is(_IS_PARTLY_READ))]

    def _count(self, *conditions: ColumnElement[bool]) -> ScalarSelect[int]:
        return select(func.count()).select_from(Document).where(*self.conditions, *conditions).scalar_subquery()

    @cached_property
    def document_ids(self) -> list[UUID]:
        return self._column(Document.id)

    @cached_property
    def not_read(self) -> list[UUID]:
        return self._column(Document.id, col(Document.text_id).is_(None))

    @cached_property
    def own_companies(self) -> dict[UUID, list[str]]:
        """By collection."""
        is_in_scope = select(col(Document.id)).where(col(Document.collection_id) == Collection.id, *self.conditions)
        query = select(col(Collection.id), col(Collection.own_companies)).where(
            func.cardinality(Collection.own_companies) > 0, is_in_scope.exists()
        )
        return {row[0]: row[1] for row in self.session.connection().execute(query)}

    def _column(self, column: Any, *conditions: ColumnElement[bool]) -> list[UUID]:
        query = select(column).where(*self.conditions, *conditions).order_by(*OLDEST_FIRST)
        return list(self.session.connection().execute(query).scalars())


def _text_is(rare: ColumnElement[bool]) -> ColumnElement[bool]:
    """As an array, so that the planner starts from those few texts and not from every contract."""
    return col(Document.text_id) == any_(func.array(select(col(Text.id)).where(rare).scalar_subquery()))


def select_scope(session: Session, actor: Actor, selection: Selection) -> Scope:
    scope = Scope(session, [actor.documents()])
    if selection.document_ids is not None:
        wanted = set(map(parse_id, selection.document_ids))
        scope = scope.only(wanted)
        if missing := wanted.difference(scope.document_ids):
            raise no_such(min(missing))
    conditions = list(scope.conditions)
    if selection.collection is not None:
        conditions.append(col(Document.collection_id) == find_collection(session, actor, selection.collection).id)
    if selection.statuses is not None:
        conditions.append(has_status(selection.statuses))
    return Scope(session, conditions)
