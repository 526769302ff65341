"""The index's tables. A document has versions (files), a version has texts, and a text never changes."""

from datetime import UTC, datetime
from typing import Any
from uuid import UUID, uuid4

from pgvector.sqlalchemy import HALFVEC
from sqlalchemy import JSON, REAL, Column, DateTime, ForeignKey, Index, Integer, String, UniqueConstraint, Uuid, text
from sqlalchemy.dialects.postgresql import ARRAY, TSVECTOR
from sqlmodel import Field, SQLModel


def timestamp() -> Any:
    return Field(default_factory=lambda: datetime.now(UTC), sa_column=Column(DateTime(timezone=True), nullable=False))


def array_of(kind: Any) -> Any:
    return Field(default_factory=list, sa_column=Column(ARRAY(kind), nullable=False))


class Collection(SQLModel, table=True):
    id: UUID = Field(default_factory=uuid4, primary_key=True)
    name: str = Field(unique=True)
    own_companies: list[str] = array_of(String)
    created_at: datetime = timestamp()


class Document(SQLModel, table=True):
    __table_args__ = (
        Index("ix_document_name_keys", "name_keys", postgresql_using="gin"),
        # A list goes over every contract, and finds here all that it needs of them.
        Index("ix_document_oldest", "created_at", "id", postgresql_include=["collection_id", "text_id"]),
        Index("ix_document_aliased", "id", postgresql_where=text("aliases <> '{}'")),
    )

    id: UUID = Field(default_factory=uuid4, primary_key=True)
    collection_id: UUID = Field(foreign_key="collection.id", index=True)
    # The text that questions use: the newest reading of the newest version.
    text_id: UUID | None = Field(
        default=None,
        sa_column=Column(
            Uuid, ForeignKey("text.id", name="document_text_id_fkey", use_alter=True, ondelete="SET NULL"), index=True
        ),
    )
    # Its title and parties, where a person or a later reader gives others than its text was stored with.
    identity: dict[str, Any] | None = Field(default=None, sa_column=Column(JSON(none_as_null=True)))
    aliases: list[str] = array_of(String)
    name_keys: list[str] = array_of(String)  # see retrieval.names
    tags: list[str] = array_of(String)  # as the register has them
    created_at: datetime = timestamp()


class Version(SQLModel, table=True):
    __table_args__ = (UniqueConstraint("document_id", "number"),)

    id: UUID = Field(default_factory=uuid4, primary_key=True)
    document_id: UUID = Field(foreign_key="document.id", ondelete="CASCADE")
    collection_id: UUID = Field(foreign_key="collection.id")
    number: int
    filename: str
    media_type: str
    size: int
    sha256: str = Field(index=True)
    uploaded_by: str
    page_count: int | None = None
    ocr_pages: int = 0  # how many pages the OCR now under way began with; 0 when none is
    ocr_waiting: list[int] = array_of(Integer)  # those that it has still to do
    origin: dict[str, Any] | None = Field(default=None, sa_column=Column(JSON(none_as_null=True)))
    is_whole: bool = False  # it is known to be one contract, and is not split
    created_at: datetime = timestamp()


class Original(SQLModel, table=True):
    version_id: UUID = Field(foreign_key="version.id", ondelete="CASCADE", primary_key=True)
    data: bytes


class ScannedPage(SQLModel, table=True):
    """What OCR found on a page, with each word's position. Reading the file again then costs no OCR."""

    __tablename__ = "scanned_page"

    version_id: UUID = Field(foreign_key="version.id", ondelete="CASCADE", primary_key=True)
    number: int = Field(primary_key=True)
    recognised: dict[str, Any] = Field(sa_type=JSON)


class Text(SQLModel, table=True):
    """What is known about a text without loading it."""

    __table_args__ = (
        Index("ix_text_not_embedded", "id", postgresql_where=text("NOT is_embedded")),
        Index("ix_text_partly_read", "id", postgresql_where=text("unread_pages <> '{}' OR gaps <> '{}'")),
    )

    id: UUID = Field(default_factory=uuid4, primary_key=True)
    version_id: UUID = Field(foreign_key="version.id", ondelete="CASCADE", index=True)
    page_count: int | None
    chunk_count: int
    unread_pages: list[int] = array_of(Integer)
    gaps: list[str] = array_of(String)  # what else was not read, such as an attachment
    warnings: list[str] = array_of(String)
    identity: dict[str, Any] = Field(sa_type=JSON)
    ranker_version: str = ""  # that of its stored labels, once the job has made them
    is_embedded: bool = False
    created_at: datetime = timestamp()


class TextBody(SQLModel, table=True):
    __tablename__ = "text_body"

    text_id: UUID = Field(foreign_key="text.id", ondelete="CASCADE", primary_key=True)
    content: str
    structure: dict[str, Any] = Field(sa_type=JSON)  # the spans of a ContractText


class Chunk(SQLModel, table=True):
    __table_args__ = (Index("ix_chunk_terms", "terms", postgresql_using="gin"),)

    text_id: UUID = Field(foreign_key="text.id", ondelete="CASCADE", primary_key=True)
    position: int = Field(primary_key=True)
    terms: str = Field(sa_type=TSVECTOR)


class ChunkVector(SQLModel, table=True):
    """Its index depends on the model and on how many rows there are, so retrieval.vector_index makes it."""

    __tablename__ = "chunk_vector"

    text_id: UUID = Field(foreign_key="text.id", ondelete="CASCADE", primary_key=True)
    position: int = Field(primary_key=True)
    embedding: Any = Field(sa_column=Column(HALFVEC(), nullable=False))


class TextEmbedding(SQLModel, table=True):
    """Of a text that has been asked about: a row of bytes for each chunk, and for each sentence."""

    __tablename__ = "text_embedding"

    text_id: UUID = Field(foreign_key="text.id", ondelete="CASCADE", primary_key=True)
    model: str = Field(primary_key=True)
    chunks: bytes
    sentences: bytes


class EmbeddingModel(SQLModel, table=True):
    """One row: the model for whose queries the chunks' vectors were made."""

    __tablename__ = "embedding_model"

    name: str = Field(primary_key=True)
    dimensions: int
    words: str = ""  # the version of the word vectors, where they made them


class ClauseLabel(SQLModel, table=True):
    """The sentences of a text that are most likely of one clause type, best first."""

    __tablename__ = "clause_label"

    text_id: UUID = Field(foreign_key="text.id", ondelete="CASCADE", primary_key=True)
    clause_type: str = Field(primary_key=True)
    presence: float = Field(sa_type=REAL)
    sentences: list[int] = array_of(Integer)
    confidences: list[float] = array_of(REAL)
