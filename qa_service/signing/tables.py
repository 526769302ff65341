"""Requests for signatures. All of it goes with its contract."""

from datetime import datetime
from typing import Any
from uuid import UUID, uuid4

from sqlalchemy import JSON, Column, DateTime
from sqlmodel import Field, SQLModel

from retrieval.tables import timestamp


class RequestRow(SQLModel, table=True):
    __tablename__ = "signing_request"

    id: UUID = Field(default_factory=uuid4, primary_key=True)
    document_id: UUID = Field(foreign_key="document.id", ondelete="CASCADE", index=True)
    version: int
    filename: str
    sha256: str
    size: int  # before any signature, so that the hash can be checked of a file that has some
    page_count: int
    state: str = "open"  # or signed, declined, cancelled
    created_by: str
    created_at: datetime = timestamp()
    expires_at: datetime = timestamp()
    signed_version: int | None = None
    receipt: str | None = None


class RequestFile(SQLModel, table=True):
    """The PDF, with the signatures so far."""

    __tablename__ = "signing_file"

    request_id: UUID = Field(foreign_key="signing_request.id", ondelete="CASCADE", primary_key=True)
    data: bytes


class SignerRow(SQLModel, table=True):
    __tablename__ = "signer"

    request_id: UUID = Field(foreign_key="signing_request.id", ondelete="CASCADE", primary_key=True)
    number: int = Field(primary_key=True)
    name: str
    user_id: UUID | None = Field(default=None, foreign_key="app_user.id", ondelete="CASCADE")  # None for an outsider
    place: dict[str, Any] | None = Field(default=None, sa_column=Column(JSON(none_as_null=True)))
    state: str = "waiting"  # or signed, declined
    link_hash: str | None = Field(default=None, unique=True, repr=False)  # once they have signed, of one to their copy
    acted_at: datetime | None = Field(default=None, sa_column=Column(DateTime(timezone=True)))
    reason: str | None = None  # for declining
    method: str | None = None  # a key of identity.PROVES
    certificate: str | None = None
    fingerprint: str | None = None
