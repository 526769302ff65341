"""Who the provider has vouched for, and what their roles follow from."""

from datetime import datetime
from typing import Any
from uuid import UUID

from sqlalchemy import ARRAY, Column, String, UniqueConstraint
from sqlmodel import Field, SQLModel

from retrieval.tables import timestamp


def _names() -> Any:
    return Field(default_factory=list, sa_column=Column(ARRAY(String), nullable=False))


class ProviderRow(SQLModel, table=True):
    """One row, from the server that started last. It keeps login on for a server that lacks the settings."""

    __tablename__ = "sso_provider"

    issuer: str = Field(primary_key=True)
    admin_groups: list[str] = _names()


class Identity(SQLModel, table=True):
    __tablename__ = "sso_identity"
    __table_args__ = (UniqueConstraint("issuer", "subject"),)

    user_id: UUID = Field(foreign_key="app_user.id", ondelete="CASCADE", primary_key=True)
    issuer: str
    subject: str
    groups: list[str] = _names()  # unmapped ones too, so that a new mapping applies at once
    made_admin: bool = False  # by hand
    refresh_token: str | None = Field(default=None, repr=False)  # of no use without the client's secret
    asked_at: datetime = timestamp()
    confirmed_at: datetime = timestamp()
    trusted_until: datetime = timestamp()  # sessions and keys work until then


class GroupRole(SQLModel, table=True):
    __tablename__ = "sso_group_role"

    group_name: str = Field(primary_key=True)
    collection_id: UUID = Field(foreign_key="collection.id", ondelete="CASCADE", primary_key=True)
    role: int  # a Role


class PersonalRole(SQLModel, table=True):
    """Given by hand. It counts only while its holder is in some mapped group."""

    __tablename__ = "sso_personal_role"

    user_id: UUID = Field(foreign_key="app_user.id", ondelete="CASCADE", primary_key=True)
    collection_id: UUID = Field(foreign_key="collection.id", ondelete="CASCADE", primary_key=True)
    role: int  # a Role
