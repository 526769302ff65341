"""Links between documents, and their statuses, in SQL: nothing here opens a text.

Only a person says that a document is a draft, signed or ended.
"""

from collections.abc import Collection, Iterable
from enum import StrEnum
from uuid import UUID

import sqlalchemy
from sqlalchemy import ColumnElement, Index, String, func
from sqlmodel import Field, Session, SQLModel, col, select

from retrieval.bulk import is_among
from retrieval.tables import Document


class Relation(StrEnum):
    AMENDS = "amends"
    GOVERNED_BY = "governed_by"  # an order form or a statement of work, which speaks for itself only


class Status(StrEnum):
    DRAFT = "draft"
    SIGNED = "signed"
    ENDED = "ended"
    UNMARKED = "unmarked"  # nobody has said


class DocumentLink(SQLModel, table=True):
    """A decision on a pair of documents. With no `relation`, a person said that the two are not linked."""

    __tablename__ = "document_link"
    __table_args__ = (
        Index(
            "ix_document_link_one_parent",
            "document_id",
            unique=True,
            postgresql_where=sqlalchemy.text("relation IS NOT NULL"),
        ),
    )

    document_id: UUID = Field(foreign_key="document.id", ondelete="CASCADE", primary_key=True)
    parent_id: UUID = Field(foreign_key="document.id", ondelete="CASCADE", primary_key=True, index=True)
    relation: Relation | None = Field(sa_type=String)
    is_automatic: bool = False


class DocumentStatus(SQLModel, table=True):
    __tablename__ = "document_status"

    document_id: UUID = Field(foreign_key="document.id", ondelete="CASCADE", primary_key=True)
    status: Status = Field(sa_type=String)


_MARKED = select(DocumentStatus.status).where(DocumentStatus.document_id == Document.id).correlate(Document)
STATUS = func.coalesce(_MARKED.scalar_subquery(), Status.UNMARKED.value)  # of a Document


def has_status(statuses: Collection[Status]) -> ColumnElement[bool]:
    """A condition on Document."""
    return STATUS.in_([str(each) for each in statuses])


def statuses_of(session: Session, document_ids: Iterable[UUID]) -> dict[UUID, Status]:
    statuses = dict.fromkeys(document_ids, Status.UNMARKED)
    marked = select(DocumentStatus.document_id, DocumentStatus.status)
    rows = session.exec(marked.where(is_among(DocumentStatus.document_id, list(statuses))))
    return statuses | {document_id: Status(status) for document_id, status in rows}


CONFIRMED = col(DocumentLink.relation).is_not(None)


def links_around(session: Session, document_id: UUID) -> dict[UUID, DocumentLink]:
    """Every confirmed link of the document's tree, by the id of the child."""
    links: dict[UUID, DocumentLink] = {}
    seen: set[UUID] = set()
    reached = {document_id}
    while reached:
        seen |= reached
        found = _links_touching(session, reached)
        links |= {link.document_id: link for link in found}
        reached = {end for link in found for end in (link.document_id, link.parent_id)} - seen
    return links


def linked_among(session: Session, document_ids: Iterable[UUID]) -> set[UUID]:
    ids = set(document_ids)
    return ids & {end for link in _links_touching(session, ids) for end in (link.document_id, link.parent_id)}


def amending_among(session: Session, document_ids: Iterable[UUID]) -> set[UUID]:
    ids = set(document_ids)
    return ids & {link.document_id for link in _links_touching(session, ids) if link.relation == Relation.AMENDS}


def is_amendment_within(conditions: list[ColumnElement[bool]]) -> ColumnElement[bool]:
    """A condition on Document: it amends an admitted one, and is no draft, which would be no part of that yet."""
    admitted = select(Document.id).where(Document.id == DocumentLink.parent_id, *conditions).correlate(DocumentLink)
    is_draft = select(DocumentStatus).where(
        DocumentStatus.document_id == DocumentLink.document_id, DocumentStatus.status == Status.DRAFT
    )
    amending = select(DocumentLink.document_id).where(DocumentLink.relation == Relation.AMENDS)
    return col(Document.id).in_(
        amending.where(admitted.exists(), ~is_draft.correlate(DocumentLink).exists()).correlate(None)
    )


def _links_touching(session: Session, ids: set[UUID]) -> list[DocumentLink]:
    touches = is_among(DocumentLink.document_id, list(ids)) | is_among(DocumentLink.parent_id, list(ids))
    return list(session.exec(select(DocumentLink).where(CONFIRMED, touches)))
