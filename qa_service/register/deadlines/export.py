"""Exports deadlines so that importing the file also corrects the events of earlier exports."""

from collections.abc import Sequence
from datetime import UTC, date, datetime
from uuid import UUID, uuid5

from sqlalchemy import Date, case, delete, func
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import Field, Session, SQLModel, col, select

from qa_service.access.lookup import first_admin_id
from qa_service.actors.actor import LOCAL_USER, Actor
from qa_service.library.scope import Selection
from qa_service.register.deadlines.calendar import Entry, Revision, as_calendar, entries_of, withdrawn
from qa_service.register.deadlines.service import list_deadlines, today, window
from qa_service.runtime import Runtime
from retrieval.tables import array_of


def export_calendar(
    runtime: Runtime, actor: Actor, *, collection: str | None, within: str | None, as_of: date | None = None
) -> bytes:
    as_of, until = window(within, as_of)
    # Each user's is apart: another's would tell of contracts that this one may not see.
    calendar, from_before_login = (uuid5(each.id, (collection or "").strip()) for each in (actor, LOCAL_USER))
    with runtime.session() as session, session.begin():
        if actor.id == first_admin_id(session):
            inherit(session, calendar, from_before_login)
        earlier = exported_before(session, calendar)
    shown = [each for each in earlier if any(as_of <= day <= (until or date.max) for day in each.days)]
    moved = {each.document_id for each in shown if each.document_id}
    deadlines = list_deadlines(runtime, actor, Selection(collection=collection), within=within, as_of=as_of, also=moved)
    entries = list(entries_of(deadlines, calendar))
    current = {each.uid for each in entries}
    entries += [withdrawn(each.uid, each.document_id, each.day, deadlines) for each in shown if each.uid not in current]
    with runtime.session() as session, session.begin():
        revisions = revise(session, calendar, entries)
        forget_past_events(session, calendar, min(as_of, today()))
    return as_calendar(entries, revisions)


class ExportedEvent(SQLModel, table=True):
    """It holds no words, and outlives its contract so that the next export can cancel it."""

    __tablename__ = "exported_event"

    calendar: UUID = Field(primary_key=True)  # one user's, of one collection or of all
    uid: str = Field(primary_key=True)
    document_id: UUID | None
    digest: str
    sequence: int
    day: date
    days: list[date] = array_of(Date)  # each that it has had, in order, as a calendar may have missed an export


def exported_before(session: Session, calendar: UUID) -> list[ExportedEvent]:
    query = select(ExportedEvent).where(ExportedEvent.calendar == calendar)
    return list(session.exec(query.order_by(col(ExportedEvent.uid))))


def inherit(session: Session, calendar: UUID, other: UUID) -> None:
    """Moves the other's events into the calendar. Of one that both have, the calendar's own is the later."""
    taking = delete(ExportedEvent).where(col(ExportedEvent.calendar) == other).returning(ExportedEvent)
    taken = session.connection().execute(taking).mappings().all()
    days = {each.uid: each.days for each in exported_before(session, calendar)} if taken else {}
    for row in sorted(taken, key=lambda row: row["uid"]):
        both = {"days": sorted({*row["days"], *days.get(row["uid"], ())})}
        adding = insert(ExportedEvent).values({**row, **both, "calendar": calendar})
        session.exec(adding.on_conflict_do_update(index_elements=["calendar", "uid"], set_=both))
    session.expire_all()


def forget_past_events(session: Session, calendar: UUID, before: date) -> None:
    is_past = col(ExportedEvent.days)[func.cardinality(ExportedEvent.days)] < before
    session.exec(delete(ExportedEvent).where(col(ExportedEvent.calendar) == calendar, is_past))


def revise(session: Session, calendar: UUID, entries: Sequence[Entry]) -> dict[str, Revision]:
    """By UID."""
    days = {each.uid: each.days for each in exported_before(session, calendar)}
    now = Revision.at(datetime.now(UTC)).sequence
    rows = [
        {
            "calendar": calendar,
            "uid": each.uid,
            "document_id": each.document_id,
            "digest": each.digest,
            "sequence": now,
            "day": each.day,
            "days": sorted({each.day, *days.get(each.uid, ())}),
        }
        for each in sorted(entries, key=lambda each: each.uid)  # in one order, so that two exports cannot deadlock
    ]
    if not rows:
        return {}
    adding = insert(ExportedEvent)
    new, old = adding.excluded, col(ExportedEvent.sequence)
    sequence = case((col(ExportedEvent.digest) == new.digest, old), else_=func.greatest(old + 1, new.sequence))
    storing = adding.on_conflict_do_update(
        index_elements=["calendar", "uid"],
        set_={"digest": new.digest, "day": new.day, "days": new.days, "sequence": sequence},
    )
    stored = session.connection().execute(storing.returning(col(ExportedEvent.uid), old), rows)
    return {uid: Revision.numbered(number) for uid, number in stored}
