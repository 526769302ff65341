"""Who is told of what, and what each has been told. None holds a contract's words: a message is made as it is sent."""

from datetime import date, datetime
from typing import Any
from uuid import UUID, uuid4

from sqlalchemy import JSON, Column, DateTime, Index, Integer, String, Uuid, text
from sqlmodel import Field, SQLModel

from retrieval.tables import array_of, timestamp


def _optional_time() -> Any:
    return Field(default=None, sa_column=Column(DateTime(timezone=True)))


def _of_a_recipient(**options: Any) -> Any:
    return Field(foreign_key="alert_recipient.id", ondelete="CASCADE", **options)


def _of_a_document(**options: Any) -> Any:
    return Field(foreign_key="document.id", ondelete="CASCADE", primary_key=True, **options)


class MailServerRow(SQLModel, table=True):
    """At most one row."""

    __tablename__ = "mail_server"

    id: int = Field(default=1, primary_key=True)
    host: str
    port: int
    security: str
    username: str | None
    password: str | None = Field(repr=False)
    sender: str


class Recipient(SQLModel, table=True):
    """A person, who has a `user_id`, or a shared channel, which has a name."""

    __tablename__ = "alert_recipient"

    id: UUID = Field(default_factory=uuid4, primary_key=True)
    user_id: UUID | None = Field(default=None, foreign_key="app_user.id", ondelete="CASCADE", unique=True)
    channel: str | None = Field(default=None, unique=True)
    kind: str = "email"  # a ChannelKind
    address: str | None = Field(default=None, repr=False)
    signing_key: str | None = Field(default=None, repr=False)
    owner_names: list[str] = array_of(String)  # besides a person's user name and address
    follows_all: bool = False  # only a person can
    collection_ids: list[UUID] = array_of(Uuid)  # that a person follows, or that a channel was given
    lead_days: list[int] = array_of(Integer)
    wants_digest: bool = True
    next_look_at: datetime | None = _optional_time()
    held_until: datetime | None = _optional_time()  # by the worker that is sending to it
    sent_on: date | None = None
    digest_on: date | None = None
    caught_up_on: date | None = None  # the last day on which it was owed nothing more


class Follow(SQLModel, table=True):
    __tablename__ = "alert_follow"

    recipient_id: UUID = _of_a_recipient(primary_key=True)
    document_id: UUID = _of_a_document(index=True)


class AcknowledgementRow(SQLModel, table=True):
    """Of one day. If the date moves, or the contract renews, the new day has none."""

    __tablename__ = "acknowledgement"

    document_id: UUID = _of_a_document()
    kind: str = Field(primary_key=True)
    day: date = Field(primary_key=True)
    by: str
    at: datetime = timestamp()
    note: str | None = None


class DeliveryRow(SQLModel, table=True):
    """One message. It is stored before it is sent, so that every try has the same id."""

    __tablename__ = "alert_delivery"
    __table_args__ = (
        Index("ix_alert_delivery_waiting", "recipient_id", unique=True, postgresql_where=text("state = 'waiting'")),
    )

    id: UUID = Field(default_factory=uuid4, primary_key=True)
    recipient_id: UUID = _of_a_recipient(index=True)
    made_on: date
    made_at: datetime = timestamp()
    state: str = "waiting"  # then sent or failed
    has_digest: bool = False
    is_test: bool = False
    tries: int = 0
    error: str | None = None
    sent_at: datetime | None = _optional_time()


class Reminder(SQLModel, table=True):
    __tablename__ = "alert_reminder"

    recipient_id: UUID = _of_a_recipient(primary_key=True)
    document_id: UUID = _of_a_document(index=True)
    kind: str = Field(primary_key=True)
    day: date = Field(primary_key=True)
    told_at_days: int | None = None  # how many were left when the recipient was last told
    delivery_id: UUID | None = Field(default=None, index=True)  # the last message that was to tell of it


class QuestionRow(SQLModel, table=True):
    """Its words are planned afresh each day, so that "the next 90 days" moves on. With a `plan`, they are its name."""

    __tablename__ = "saved_question"

    id: UUID = Field(default_factory=uuid4, primary_key=True)
    recipient_id: UUID = _of_a_recipient(index=True)
    question: str
    plan: dict[str, Any] | None = Field(default=None, sa_column=Column(JSON(none_as_null=True)))
    collection_id: UUID | None = Field(default=None, foreign_key="collection.id", ondelete="CASCADE")
    saved_at: datetime = timestamp()
    checked_on: date
    problem: str | None = None
    changed_on: date | None = None
    contracts: int = 0
    answer: dict[str, str] = Field(sa_type=JSON)  # a hash for each contract in it, by id, and one of the figures


class AnswerChange(SQLModel, table=True):
    """It is deleted once it has been told."""

    __tablename__ = "answer_change"

    id: UUID = Field(default_factory=uuid4, primary_key=True)
    question_id: UUID = Field(foreign_key="saved_question.id", ondelete="CASCADE", index=True)
    found_at: datetime = timestamp()
    before: dict[str, str | None] = Field(sa_type=JSON)  # what differs in the saved answer; null where it was not in it
    after: dict[str, str | None] = Field(sa_type=JSON)
    delivery_id: UUID | None = None


class FeedRow(SQLModel, table=True):
    __tablename__ = "calendar_feed"

    id: UUID = Field(default_factory=uuid4, primary_key=True)
    recipient_id: UUID = _of_a_recipient(index=True)
    token_hash: str = Field(unique=True)
    ending: str
    only_mine: bool
    collection_id: UUID | None = Field(default=None, foreign_key="collection.id", ondelete="CASCADE")
    made_at: datetime = timestamp()
