"""Which contracts a portfolio question or a search covers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple
from uuid import UUID

from sqlalchemy import ColumnElement, func, select
from sqlmodel import Session, col

from qa_service.access.collections import find_collection
from qa_service.actors.actor import Actor
from qa_service.library.links import Status, has_status
from qa_service.library.lookup import no_such, parse_id
from retrieval.bulk import is_among
from retrieval.tables import Collection, Document, Text

_IS_PARTLY_READ = func.cardinality(Text.unread_pages) + func.cardinality(Text.gaps) > 0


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

    @property
    def unreadable(self) -> int:
        return self.not_read + self.partly_read


@dataclass(frozen=True)
class Scope:
    """Conditions on Document. There may be very many contracts, so nothing is fetched until it is needed."""

    session: Session
    conditions: list[ColumnElement[bool]]

    def only(self, document_ids: Iterable[UUID]) -> "Scope":
        return Scope(self.session, [*self.conditions, is_among(Document.id, document_ids)])

    @cached_property
    def size(self) -> Size:
        counts = (
            func.count(),
            func.coalesce(func.sum(Text.chunk_count), 0),
            func.count().filter(~col(Text.is_embedded)),
            func.count().filter(col(Text.id).is_(None)),
            func.count().filter(_IS_PARTLY_READ),
        )
        query = select(*counts).select_from(Document).outerjoin(Text, col(Text.id) == Document.text_id)
        return Size(*self.session.connection().execute(query.where(*self.conditions)).one())

    @cached_property
    def unreadable(self) -> int:
        """As `size` has it, without a look at every text."""
        partly_read = select(col(Text.id)).where(_IS_PARTLY_READ)
        return len(self._column(Document.id, col(Document.text_id).is_(None) | col(Document.text_id).in_(partly_read)))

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
        query = select(column).where(*self.conditions, *conditions).order_by(col(Document.created_at), col(Document.id))
        return list(self.session.connection().execute(query).scalars())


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
