"""Negotiations and their rounds. A round holds the words of its own contract only, and is deleted with it."""

from datetime import date, datetime
from typing import Any
from uuid import UUID

from sqlalchemy import JSON, Column, DateTime
from sqlmodel import Field, SQLModel

from retrieval.tables import timestamp


class NegotiationRow(SQLModel, table=True):
    __tablename__ = "negotiation"

    document_id: UUID = Field(foreign_key="document.id", ondelete="CASCADE", primary_key=True)
    playbook: str
    party: str  # ours


class RoundRow(SQLModel, table=True):
    __tablename__ = "negotiation_round"

    document_id: UUID = Field(foreign_key="negotiation.document_id", ondelete="CASCADE", primary_key=True)
    number: int = Field(primary_key=True)
    version: int
    text_id: UUID  # the text to which the body's offsets belong
    filename: str
    sender: str
    sent_by: str | None
    sent_on: date
    body: dict[str, Any] = Field(sa_type=JSON)  # a Record
    recorded_by: str
    recorded_at: datetime = timestamp()
    agreed_by: str | None = None
    agreed_at: datetime | None = Field(default=None, sa_column=Column(DateTime(timezone=True)))
