"""Review tables, their columns and their cells. A table's rows are whichever contracts it covers at the time."""

from datetime import datetime
from typing import Any
from uuid import UUID, uuid4

from sqlalchemy import JSON, Column, Index, Uuid
from sqlalchemy.dialects.postgresql import ARRAY
from sqlmodel import Field, SQLModel

from retrieval.tables import array_of, timestamp


class ReviewTable(SQLModel, table=True):
    __tablename__ = "review_table"

    id: UUID = Field(default_factory=uuid4, primary_key=True)
    name: str
    owner_id: UUID = Field(foreign_key="app_user.id", ondelete="CASCADE")
    collection_id: UUID | None = Field(foreign_key="collection.id", ondelete="CASCADE")
    document_ids: list[UUID] | None = Field(sa_column=Column(ARRAY(Uuid)))  # None takes in every contract
    taken_in: list[UUID] = array_of(Uuid)  # then also these, from other collections
    left_out: list[UUID] = array_of(Uuid)  # and not these
    is_shared: bool = False  # of one that has no collection
    created_at: datetime = timestamp()


class TableColumn(SQLModel, table=True):
    __tablename__ = "table_column"

    id: UUID = Field(default_factory=uuid4, primary_key=True)
    table_id: UUID = Field(foreign_key="review_table.id", ondelete="CASCADE", index=True)
    position: int
    kind: str
    subject: str
    is_removed: bool = False  # it is kept for its reviews


class TableCell(SQLModel, table=True):
    __tablename__ = "table_cell"
    __table_args__ = (Index("ix_table_cell_document_ids", "document_ids", postgresql_using="gin"),)

    column_id: UUID = Field(foreign_key="table_column.id", ondelete="CASCADE", primary_key=True)
    document_id: UUID = Field(foreign_key="document.id", ondelete="CASCADE", primary_key=True, index=True)
    basis: str  # what it was filled from; see qa_service.tables.freshness
    revision: int = 1
    entry: dict[str, Any] = Field(sa_type=JSON)  # an Entry
    review: dict[str, Any] | None = Field(default=None, sa_column=Column(JSON(none_as_null=True)))  # a CellReview
    document_ids: list[UUID] = array_of(Uuid)  # all whose words it holds: deleting any of them deletes it
