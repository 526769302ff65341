"""The register's tables: what each reader made of a text, what people corrected, and the terms that now stand."""

from datetime import date, datetime
from typing import Any
from uuid import UUID, uuid4

from sqlalchemy import JSON, Column, DateTime, Index, UniqueConstraint, Uuid, text
from sqlmodel import Field, SQLModel

from retrieval.tables import array_of, timestamp


class Entry(SQLModel, table=True):
    """A document's place in the register. Its current terms hold while `settled` equals `changes`."""

    __tablename__ = "register_entry"
    __table_args__ = (Index("ix_register_entry_unsettled", "changed_at", postgresql_where=text("settled < changes")),)

    document_id: UUID = Field(foreign_key="document.id", ondelete="CASCADE", primary_key=True)
    changes: int = 1  # to its text, its links, its corrections, or those of its family
    settled: int = 0
    news: int = 1  # those of the changes that may alter the answer to a question
    changed_at: datetime = timestamp()  # by the last of those
    read_by: str = ""  # the readers' version; terms by an earlier one stand until the job has read it again
    revision: int = 0  # grows whenever a current term changes
    document_ids: list[UUID] = array_of(Uuid)  # all that its terms rest on
    in_force: list[UUID] = array_of(Uuid)  # corrections
    to_review: list[UUID] = array_of(Uuid)


class TeamTermRow(SQLModel, table=True):
    """A term that the team has defined. Its values are corrections and, if it has a question, readings."""

    __tablename__ = "team_term"

    name: str = Field(primary_key=True)
    label: str
    kind: str
    question: str | None = None
    created_at: datetime = timestamp()


class ReadingRow(SQLModel, table=True):
    """What a program made of one term in one text. The clause ranker's readings are the text's clause labels."""

    __tablename__ = "reading"
    __table_args__ = (Index("ix_reading_document_ids", "document_ids", postgresql_using="gin"),)

    text_id: UUID = Field(foreign_key="text.id", ondelete="CASCADE", primary_key=True)
    reader: str = Field(primary_key=True)
    term: str = Field(primary_key=True)
    position: int = Field(primary_key=True)  # a model may give several
    reader_version: str
    body: dict[str, Any] = Field(sa_type=JSON)  # a Field
    document_ids: list[UUID] = array_of(Uuid)  # the others whose words it may hold


class CorrectionRow(SQLModel, table=True):
    """A person's reading. The latest of a term that is not undone is the one that counts."""

    __tablename__ = "correction"
    __table_args__ = (
        UniqueConstraint("document_id", "number"),
        Index("ix_correction_document_ids", "document_ids", postgresql_using="gin"),
    )

    id: UUID = Field(default_factory=uuid4, primary_key=True)
    document_id: UUID = Field(foreign_key="document.id", ondelete="CASCADE")
    number: int
    version: int
    term: str
    overruled: list[UUID] = array_of(Uuid)  # the documents whose word on the term it replaces
    anchors: list[Any] = Field(sa_type=JSON)  # the passages that it is about: [text_id, start, end] of each
    body: dict[str, Any] = Field(sa_type=JSON)  # a Correction
    document_ids: list[UUID] = array_of(Uuid)  # all whose words it holds
    undone_at: datetime | None = Field(default=None, sa_column=Column(DateTime(timezone=True)))


_COMPARED = ["outcome", "is_so", "words", "day", "days", "amount", "currency", "per"]


class CurrentTerm(SQLModel, table=True):
    """A term as it now stands. One that is absent, with nothing more to say, has no row."""

    __tablename__ = "current_term"
    # A list judges every contract, so it reads each term whole, and from this index alone.
    __table_args__ = (Index("ix_current_term_values", "term", "document_id", postgresql_include=_COMPARED),)

    document_id: UUID = Field(foreign_key="document.id", ondelete="CASCADE", primary_key=True)
    term: str = Field(primary_key=True)
    outcome: str
    is_so: bool | None = None
    words: str | None = None  # cut to what an index holds
    day: date | None = None
    days: int | None = None
    amount: float | None = None
    currency: str | None = None
    per: str | None = None  # how often the sum is due
    body: dict[str, Any] = Field(sa_type=JSON)  # a Field


class ProposedAmendment(SQLModel, table=True):
    """A link that was not sure enough to make. Until a person decides, it is a doubt on the terms of both."""

    __tablename__ = "proposed_amendment"

    document_id: UUID = Field(foreign_key="document.id", ondelete="CASCADE", primary_key=True)
    parent_id: UUID = Field(foreign_key="document.id", ondelete="CASCADE", primary_key=True, index=True)
    looks_unsigned: bool
