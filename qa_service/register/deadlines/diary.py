"""Each contract's next dates as rows, so that what falls due among very many is found by SQL.

A contract is counted again when its terms change, and when one of its dates has passed. Nothing here is lost by
emptying the tables, which a migration does if the arithmetic changes.
"""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta
from typing import Any
from uuid import UUID

from sqlalchemy import ColumnElement, Index, Select, String, delete, func, or_
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import Field, Session, SQLModel, col, select

from qa_service.library.links import DocumentLink, DocumentStatus, Relation, Status
from qa_service.register.current import IS_SETTLED, terms_of_many
from qa_service.register.deadlines.schedule import USED, Deadline, Undetermined, schedule
from qa_service.register.tables import Entry, ProposedAmendment
from qa_service.runtime import Runtime
from retrieval.bulk import is_among
from retrieval.catalog import find_cards
from retrieval.tables import Document, array_of, timestamp

_AT_ONCE = 500  # contracts
_PAST_KEPT = timedelta(days=90)
_DIARY_LOCK = 0x70696E44
_BETWEEN_OWNERS = re.compile(r"[;,/&<>()]|\band\b", re.IGNORECASE)


class DiaryEntry(SQLModel, table=True):
    __tablename__ = "diary_entry"
    __table_args__ = (Index("ix_diary_entry_owners", "owners", postgresql_using="gin"),)

    document_id: UUID = Field(foreign_key="document.id", ondelete="CASCADE", primary_key=True)
    revision: int  # of the register
    counted_on: date
    holds_until: date | None  # its next date, if it has one
    is_unknown: bool
    term_end: date | None
    notice_by: date | None  # the next that can be met, or else the one that has passed
    renews: bool | None
    owners: list[str] = array_of(String)  # see `person_key`
    changed_at: datetime = timestamp()


class DiaryDate(SQLModel, table=True):
    """One that has passed stays for a while, so that an outage cannot hide it."""

    __tablename__ = "diary_date"

    document_id: UUID = Field(foreign_key="document.id", ondelete="CASCADE", primary_key=True)
    kind: str = Field(primary_key=True)  # a DateKind
    day: date = Field(primary_key=True, index=True)
    renews: bool | None


def _exists(*conditions: Any) -> ColumnElement[bool]:
    return select(1).where(*conditions).correlate(Document).exists()


# Conditions on Document. They say in SQL what `schedules_within` does one contract at a time.
HAS_DEADLINES = ~_exists(
    DocumentStatus.document_id == Document.id, col(DocumentStatus.status).in_([Status.DRAFT.value, Status.ENDED.value])
) & ~_exists(DocumentLink.document_id == Document.id, DocumentLink.relation == Relation.AMENDS)
MAY_BE_AMENDED = col(Document.id).in_(select(ProposedAmendment.parent_id).union(select(ProposedAmendment.document_id)))
# These also need DiaryEntry, and the last Entry.
DATES_UNKNOWN = or_(
    col(Document.text_id).is_(None),
    col(DiaryEntry.is_unknown),
    col(DiaryEntry.holds_until).is_(None) & MAY_BE_AMENDED,
)
FOLLOWS_THE_REGISTER = IS_SETTLED & (col(DiaryEntry.revision) == Entry.revision)


def counted_for(as_of: date) -> Select[Any]:
    """The entries that counting afresh on that day would leave as they are."""
    has_passed = col(DiaryEntry.holds_until) < as_of
    holding = FOLLOWS_THE_REGISTER, col(DiaryEntry.counted_on) <= as_of, has_passed.is_not(True)
    return select(DiaryEntry).join(Entry, col(Entry.document_id) == DiaryEntry.document_id).where(*holding)


def person_key(name: str) -> str:
    """One for "Dana Reyes", "Reyes, Dana" and "dana.reyes"."""
    return " ".join(sorted(re.findall(r"[^\W_]+", name.casefold())))[:200]


def owner_keys(owner: str) -> list[str]:
    """The Owner term may name several people, or one with an email address."""
    return sorted({person_key(each) for each in (owner, *_BETWEEN_OWNERS.split(owner))} - {""})


def keep_diary(runtime: Runtime, today: date, *conditions: ColumnElement[bool], most: int | None = None) -> int:
    """Counts the admitted contracts that need it. Returns how many are left, with those still being read."""
    is_stale = or_(
        col(DiaryEntry.revision).is_distinct_from(Entry.revision),
        col(DiaryEntry.holds_until) < today,
        col(DiaryEntry.counted_on) > today,
    )
    behind = select(Document.id, IS_SETTLED).join(Entry).outerjoin(DiaryEntry)
    with runtime.session() as session:
        rows = session.exec(behind.where(is_stale | ~IS_SETTLED, col(Document.text_id).is_not(None), *conditions)).all()
    ids = [own for own, is_settled in rows if is_settled][:most]
    for start in range(0, len(ids), _AT_ONCE):
        _count(runtime, ids[start : start + _AT_ONCE], today)
    return len(rows) - len(ids)


def _count(runtime: Runtime, ids: list[UUID], today: date) -> None:
    entries, dates = list[dict[str, Any]](), list[dict[str, Any]]()
    with runtime.snapshot() as session:
        settled = select(Entry.document_id).where(is_among(Entry.document_id, ids), IS_SETTLED)
        cards = find_cards(session, is_among(Document.id, session.exec(settled)))
        terms = terms_of_many(runtime, session, cards, [*USED, "owner"])
    for card in cards:
        own, current = card.document_id, terms[card.document_id]
        found, owner = schedule(card, "", current, today), current["owner"].value
        deadline = found if isinstance(found, Deadline) else None
        entries.append(
            {
                "document_id": own,
                "revision": current.revision,
                "counted_on": today,
                "holds_until": deadline and deadline.due,
                "term_end": deadline and deadline.term_end,
                "notice_by": deadline and (deadline.next_notice_by or deadline.notice_by),
                "renews": deadline and deadline.renews,
                "is_unknown": isinstance(found, Undetermined),
                "owners": owner_keys("; ".join(owner) if isinstance(owner, list) else str(owner or "")),
                "changed_at": datetime.now(UTC),
            }
        )
        if isinstance(found, Deadline):
            days = found.days_from(today).items()
            dates += [{"document_id": own, "kind": kind, "day": day, "renews": found.renews} for kind, day in days]
    with runtime.session() as session, session.begin():
        _store(session, entries, dates, today)


def _store(session: Session, entries: Sequence[dict[str, Any]], dates: Sequence[dict[str, Any]], today: date) -> None:
    """Of two that count at once the earlier may be stored last. Its revision is then behind, and it is redone."""
    session.exec(select(func.pg_advisory_xact_lock(_DIARY_LOCK)))
    existing = select(Document.id).where(is_among(Document.id, [each["document_id"] for each in entries]))
    held = set(session.exec(existing.with_for_update(read=True, key_share=True, skip_locked=True)))
    if not (entries := [each for each in entries if each["document_id"] in held]):
        return
    stored = select(DiaryEntry.document_id, DiaryEntry.revision).where(is_among(DiaryEntry.document_id, held))
    revisions = dict(session.exec(stored).all())
    changed = [each["document_id"] for each in entries if revisions.get(each["document_id"]) != each["revision"]]
    day, connection = col(DiaryDate.day), session.connection()
    is_replaced = is_among(DiaryDate.document_id, changed) | (day >= today) | (day < today - _PAST_KEPT)
    session.exec(delete(DiaryDate).where(is_among(DiaryDate.document_id, held), is_replaced))
    session.exec(delete(DiaryEntry).where(is_among(DiaryEntry.document_id, held)))
    connection.execute(insert(DiaryEntry), entries)
    if dates := [each for each in dates if each["document_id"] in held]:
        connection.execute(insert(DiaryDate), dates)
