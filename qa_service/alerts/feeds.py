"""Calendars to subscribe to. A calendar program cannot sign in, so the address is the key, and opens nothing else."""

from datetime import UTC, date, datetime, time, timedelta
from uuid import UUID

from pydantic import BaseModel
from sqlalchemy import delete, func
from sqlmodel import Session, col, select

from qa_service.access.collections import find_collection
from qa_service.access.limits import Limit, spend
from qa_service.access.lookup import actor_for, first_admin_id, login_is_on
from qa_service.access.sso.standing import why_kept_out
from qa_service.access.tokens import digest, new_token
from qa_service.actors.actor import LOCAL_USER, Actor
from qa_service.actors.tables import User
from qa_service.alerts.audience import Audience, audience_of
from qa_service.alerts.composing import find_undated
from qa_service.alerts.dates import DAY, find_alerts, select_dates
from qa_service.alerts.following import MOST_COUNTED_MEANWHILE
from qa_service.alerts.tables import FeedRow, Recipient
from qa_service.audit.trail import record
from qa_service.errors import Conflict, NotFound
from qa_service.register.current import settle
from qa_service.register.deadlines.calendar import REMINDERS, Entry, Revision, as_calendar
from qa_service.register.deadlines.diary import DiaryEntry, keep_diary
from qa_service.register.deadlines.service import today
from qa_service.runtime import Runtime
from retrieval.bulk import is_among
from retrieval.tables import Collection, Document

FEED_FOLDER = "/calendar/"
_MOST_FEEDS = 20  # for each person
_MOST_EVENTS = 2000
_MOST_UNDATED = 50
_MOST_FETCHES = 120  # an hour
_REFRESH = timedelta(hours=6)


class Feed(BaseModel):
    """`url` is shown once, when the feed is made. `ending` is the last of its secret, to tell feeds apart."""

    id: UUID
    ending: str
    only_mine: bool
    collection: str | None
    made_at: datetime
    url: str | None = None


def make_feed(
    runtime: Runtime, actor: Actor, reached_at: str, *, only_mine: bool = True, collection: str | None = None
) -> Feed:
    """`reached_at` is the server's address as the caller knows it."""
    actor.require_person("make a calendar feed")
    token = new_token()
    with runtime.session() as session, session.begin():
        place = find_collection(session, actor, collection) if collection else None
        own = audience_of(session, actor, to_change=True).recipient.id
        if session.exec(select(func.count()).where(FeedRow.recipient_id == own)).one() >= _MOST_FEEDS:
            raise Conflict(f"You have {_MOST_FEEDS} calendar feeds, which is the most. Revoke one first.")
        row = FeedRow(recipient_id=own, token_hash=digest(token), ending=token[-4:], only_mine=only_mine)
        row.collection_id = place.id if place else None
        session.add(row)
        made = Feed(**row.model_dump(), collection=place.name if place else None)
        record(session, actor, "feed.made", [], made.model_dump())
    site = runtime.settings.public_url or reached_at.rstrip("/")
    return made.model_copy(update={"url": f"{site}{FEED_FOLDER}{token}/deadlines.ics"})


def list_feeds(runtime: Runtime, actor: Actor) -> list[Feed]:
    with runtime.snapshot() as session:
        own = FeedRow.recipient_id == audience_of(session, actor).recipient.id
        query = select(FeedRow, Collection.name).outerjoin(Collection).where(own).order_by(col(FeedRow.made_at))
        return [Feed(**row.model_dump(), collection=name) for row, name in session.exec(query)]


def revoke_feed(runtime: Runtime, actor: Actor, feed_id: UUID) -> None:
    with runtime.session() as session, session.begin():
        own = audience_of(session, actor).recipient.id
        if not session.exec(delete(FeedRow).filter_by(id=feed_id, recipient_id=own)).rowcount:
            raise NotFound("You have no calendar feed with that id. `GET /alerts/feeds` lists them.")
        record(session, actor, "feed.revoked", [], {"id": feed_id})


def read_feed(runtime: Runtime, token: str) -> bytes:
    """Names and dates, and none of the clauses: whoever runs the calendar reads it too."""
    with runtime.session() as session:
        feed, audience = _opened_by(session, token)
    refusal = f"A calendar feed may be fetched {_MOST_FETCHES} times an hour."
    spend(runtime.database, Limit(f"fetches of {feed.id}", _MOST_FETCHES, timedelta(hours=1), refusal))
    settle(runtime, audience.sees)
    keep_diary(runtime, as_of := today(), audience.sees, most=MOST_COUNTED_MEANWHILE)
    which = audience.watches if feed.only_mine else audience.sees
    which = which & (col(Document.collection_id) == feed.collection_id) if feed.collection_id else which
    with runtime.snapshot() as session:
        alerts, total = find_alerts(session, audience, select_dates(which, as_of <= DAY), as_of, limit=_MOST_EVENTS)
        undated, undated_total = find_undated(runtime, session, audience, which, as_of, _MOST_UNDATED)
        counted = select(DiaryEntry.document_id, DiaryEntry.changed_at)
        changed = dict(
            session.exec(counted.where(is_among(DiaryEntry.document_id, {a.document_id for a in alerts}))).all()
        )
    site = runtime.settings.public_url
    entries = [
        Entry(
            f"{feed.id}-{each.document_id}-{each.kind}@pincite",
            each.document_id,
            each.day,
            f"{each.what}: {each.name}",
            [f"{site}/app/contracts/{each.document_id}"] if site else [],
            () if each.kind == "end" else REMINDERS,
        )
        for each in alerts
    ]
    if undated:
        summary = f"Contracts whose dates could not be worked out: {undated_total:,}"
        entries.append(Entry(f"{feed.id}-undetermined@pincite", None, as_of, summary, [each.name for each in undated]))
    if total > len(alerts) > 0:
        summary = f"Later dates that this calendar has no room for: {total - len(alerts):,}"
        entries.append(Entry(f"{feed.id}-more@pincite", None, alerts[-1].day, summary))
    revisions = {
        each.uid: Revision.at(changed[each.document_id] if each.document_id else _start_of(as_of)) for each in entries
    }
    return as_calendar(entries, revisions, _REFRESH)


def _opened_by(session: Session, token: str) -> tuple[FeedRow, Audience]:
    query = select(FeedRow, Recipient, User).select_from(FeedRow).join(Recipient).join(User)
    if found := session.exec(query.where(FeedRow.token_hash == digest(token))).first():
        feed, recipient, maker = found
        is_inherited = maker.id == LOCAL_USER.id and login_is_on(session)
        user = session.get(User, first_admin_id(session)) if is_inherited else maker
        if user and not user.disabled and not why_kept_out(session, user.id):
            return feed, Audience(recipient, actor_for(user))
    raise NotFound("This calendar's address is wrong, or has been revoked. Make another in Pincite, under Alerts.")


def _start_of(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)
