"""Templates, their versions, and which of them a draft was made from."""

from datetime import datetime
from uuid import UUID, uuid4

from sqlalchemy import UniqueConstraint
from sqlmodel import Field, SQLModel

from retrieval.tables import timestamp


class TemplateRow(SQLModel, table=True):
    __tablename__ = "template"
    __table_args__ = (UniqueConstraint("collection_id", "name"),)

    id: UUID = Field(default_factory=uuid4, primary_key=True)
    collection_id: UUID = Field(foreign_key="collection.id", ondelete="CASCADE")
    name: str


class TemplateVersion(SQLModel, table=True):
    __tablename__ = "template_version"

    template_id: UUID = Field(foreign_key="template.id", ondelete="CASCADE", primary_key=True)
    number: int = Field(primary_key=True)
    filename: str
    data: bytes
    playbook: str
    saved_by: str
    saved_at: datetime = timestamp()


class Origin(SQLModel, table=True):
    """The draft's first version is the template as it was filled. This outlasts the template."""

    __tablename__ = "template_origin"

    document_id: UUID = Field(foreign_key="document.id", ondelete="CASCADE", primary_key=True)
    template: str
    template_version: int
