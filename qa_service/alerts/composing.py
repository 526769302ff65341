"""Gathers what a message holds at the moment that it is sent, as far as its reader may then see."""

from datetime import date, timedelta

from sqlalchemy import ColumnElement, func, select
from sqlmodel import Session, col

from qa_service.actors.actor import Role
from qa_service.alerts.audience import Audience, nobody_watches
from qa_service.alerts.dates import (
    DAY,
    IS_OPEN,
    Dates,
    explain,
    find_alerts,
    names_among,
    of_this_date,
    schedules_among,
    select_dates,
)
from qa_service.alerts.questions import changed_answers
from qa_service.alerts.results import Digest, Flagged, Message, Undated
from qa_service.alerts.tables import DeliveryRow, Reminder
from qa_service.register.deadlines.diary import DATES_UNKNOWN, FOLLOWS_THE_REGISTER, HAS_DEADLINES, DiaryEntry
from qa_service.register.deadlines.schedule import Undetermined
from qa_service.review.following import follow_register
from qa_service.review.queues import flag_tally
from qa_service.runtime import Runtime
from retrieval.tables import Document

DIGEST_DAYS = 90
MOST_LISTED = {"email": 50, "slack": 10, "teams": 10, "webhook": 500}  # in each part of a message


def still_to_tell(audience: Audience, delivery: DeliveryRow) -> Dates:
    """Those of a delivery's dates that have not since moved, been acknowledged, or left the reader's sight."""
    dates = select_dates(audience.watches, IS_OPEN, FOLLOWS_THE_REGISTER).join(Reminder, of_this_date(Reminder))
    return dates.where(col(Reminder.delivery_id) == delivery.id)


def compose(runtime: Runtime, session: Session, audience: Audience, delivery: DeliveryRow, today: date) -> Message:
    """The session must be a snapshot."""
    most = MOST_LISTED[audience.recipient.kind]
    alerts, total = find_alerts(session, audience, still_to_tell(audience, delivery), today, limit=most)
    explain(runtime, session, audience, alerts, today)
    digest = _digest(runtime, session, audience, today, most) if delivery.has_digest else None
    return Message(
        id=delivery.id,
        day=today,
        alerts=alerts,
        alerts_total=total,
        questions=changed_answers(session, audience, delivery.id, most),
        digest=None if digest is None or digest.is_empty else digest,
    )


def prepare_digest(runtime: Runtime, audience: Audience) -> None:
    follow_register(runtime, audience.sees)


def find_undated(
    runtime: Runtime, session: Session, audience: Audience, which: ColumnElement[bool], today: date, most: int
) -> tuple[list[Undated], int]:
    """The newest first, and how many there are."""
    query = (
        select(col(Document.id), func.count().over()).outerjoin(DiaryEntry).where(which, HAS_DEADLINES, DATES_UNKNOWN)
    )
    rows = session.connection().execute(query.order_by(col(Document.created_at).desc()).limit(most)).all()
    found = schedules_among(runtime, session, audience, [own for own, _ in rows], today) if rows else {}
    listed = [each for own, _ in rows if isinstance(each := found.get(own), Undetermined)]
    return [Undated.model_validate(dict(each)) for each in listed], rows[0][1] if rows else 0


def _digest(runtime: Runtime, session: Session, audience: Audience, today: date, most: int) -> Digest:
    soon = DAY.between(today, today + timedelta(days=DIGEST_DAYS))
    coming, coming_total = find_alerts(session, audience, select_dates(soon, audience.watches), today, limit=most)
    flagged, flagged_total = _flagged(session, audience, most)
    undated, undated_total = find_undated(runtime, session, audience, audience.watches, today, most)
    # A channel manages nothing, and so is not told what is left unwatched.
    managed = audience.actor.documents(Role.ADMIN) if audience.recipient.user_id else ~audience.sees
    left = select_dates(soon, IS_OPEN, managed, nobody_watches(session))
    unwatched, unwatched_total = find_alerts(session, audience, left, today, limit=most)
    return Digest(
        coming=coming,
        coming_total=coming_total,
        flagged=flagged,
        flagged_total=flagged_total,
        undated=undated,
        undated_total=undated_total,
        unwatched=unwatched,
        unwatched_total=unwatched_total,
    )


def _flagged(session: Session, audience: Audience, most: int) -> tuple[list[Flagged], int]:
    """The most severe first."""
    tally = flag_tally(audience.actor).subquery()
    query = (
        select(col(Document.id), tally.c.pending_flags, func.count().over())
        .join(tally, tally.c.document_id == Document.id)
        .outerjoin(DiaryEntry, col(DiaryEntry.document_id) == Document.id)
        .where(audience.watches, tally.c.pending_flags > 0)
        .order_by(tally.c.severity_rank.desc().nulls_last(), tally.c.pending_flags.desc(), col(Document.id))
    )
    rows = session.connection().execute(query.limit(most)).all()
    names = names_among(session, audience, [row[0] for row in rows])
    flagged = [Flagged(document_id=own, name=names[own], open_flags=flags) for own, flags, _ in rows if own in names]
    return flagged, rows[0][2] if rows else 0
