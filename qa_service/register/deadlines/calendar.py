"""Deadlines as an iCalendar file (RFC 5545)."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, date, datetime, timedelta
from typing import Literal, NamedTuple
from uuid import UUID

from icalendar import Alarm, Calendar, Event, vDuration

from qa_service.register.deadlines.schedule import Deadline, Deadlines, what_falls

MEDIA_TYPE = "text/calendar"
REMINDERS = (30, 7)  # days before the last day to give notice
# A SEQUENCE is the seconds from here to the change. A count would go back with a restore, and differ between users.
_EPOCH = datetime(2025, 1, 1, tzinfo=UTC)
_SECOND = timedelta(seconds=1)


class Entry(NamedTuple):
    """An all-day event."""

    uid: str
    document_id: UUID | None
    day: date
    summary: str
    lines: Sequence[str] = ()
    reminders: Sequence[int] = ()
    status: Literal["CONFIRMED", "TENTATIVE", "CANCELLED"] = "CONFIRMED"

    @property
    def digest(self) -> str:
        return hashlib.sha256(json.dumps(self, default=str).encode()).hexdigest()


class Revision(NamedTuple):
    sequence: int
    made_at: datetime

    @classmethod
    def at(cls, moment: datetime) -> "Revision":
        return cls.numbered((moment - _EPOCH) // _SECOND)

    @classmethod
    def numbered(cls, sequence: int) -> "Revision":
        return cls(sequence, _EPOCH + sequence * _SECOND)


def entries_of(deadlines: Deadlines, calendar: UUID) -> Iterator[Entry]:
    for deadline in deadlines.deadlines:
        yield from _dates_of(deadline, deadlines.as_of)
    if unknown := deadlines.undetermined:
        lines = [f"{each.name}: {each.reason}" for each in unknown]
        summary = f"Contracts whose dates could not be worked out: {len(unknown)}"
        yield Entry(f"{calendar}-undetermined@pincite", None, deadlines.as_of, summary, lines)


def withdrawn(uid: str, document_id: UUID | None, day: date, deadlines: Deadlines) -> Entry:
    """For an event that is no longer among the deadlines. Left out, it would stay in a calendar that imported it."""
    for each in deadlines.undetermined:
        if each.document_id == document_id:
            summary = f"Check this date, which can no longer be worked out: {each.name}"
            return Entry(uid, document_id, day, summary, [each.reason], REMINDERS, "TENTATIVE")
    return Entry(uid, document_id, day, "A contract's date that no longer applies", status="CANCELLED")


def as_calendar(entries: Sequence[Entry], revisions: Mapping[str, Revision], refresh: timedelta | None = None) -> bytes:
    """`refresh` is for a calendar that is subscribed to."""
    calendar = Calendar()
    calendar.add("prodid", "-//Pincite//Deadlines//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", "Contract deadlines")
    if refresh:
        calendar.add("refresh-interval", vDuration(refresh), {"VALUE": "DURATION"})
        calendar.add("x-published-ttl", vDuration(refresh))  # Outlook's name for it
    for entry in entries:
        calendar.add_component(_event(entry, revisions[entry.uid]))
    return bytes(calendar.to_ical())


def _dates_of(deadline: Deadline, as_of: date) -> Iterator[Entry]:
    """A UID depends on nothing that a version, a correction or a renewal changes."""
    lines = [*deadline.working, *deadline.notes, *(each.with_source for each in deadline.citations)]
    document = deadline.document_id
    for kind, day in deadline.days_from(as_of).items():
        uid = f"{document}-{'end' if kind == 'end' else 'notice'}@pincite"
        summary = f"{what_falls(kind, deadline.renews)}: {deadline.name}"
        yield Entry(uid, document, day, summary, lines, () if kind == "end" else REMINDERS)


def _event(entry: Entry, revision: Revision) -> Event:
    event = Event()
    event.add("uid", entry.uid)
    event.add("sequence", revision.sequence)
    event.add("dtstamp", revision.made_at)
    event.add("last-modified", revision.made_at)
    event.add("status", entry.status)
    event.add("dtstart", entry.day)
    event.add("duration", timedelta(days=1))
    event.add("transp", "TRANSPARENT")
    event.add("summary", entry.summary)
    event.add("description", "\n\n".join(entry.lines))
    for days in entry.reminders:
        alarm = Alarm()
        alarm.add("action", "DISPLAY")
        alarm.add("description", entry.summary)
        alarm.add("trigger", timedelta(days=-days))
        event.add_component(alarm)
    return event
