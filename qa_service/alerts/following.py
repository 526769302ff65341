"""What a person does about alerts: sees them, follows contracts, chooses lead times, and acknowledges dates."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import Literal
from uuid import UUID

from pydantic import BaseModel
from sqlalchemy import delete, func, update
from sqlalchemy import select as select_columns
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import Session, col, select

from qa_service.access.collections import find_collection
from qa_service.actors.actor import Actor
from qa_service.alerts.audience import Audience, audience_of, checked_lead_days, nobody_watches
from qa_service.alerts.dates import DAY, IS_OPEN, explain, find_alerts, select_dates
from qa_service.alerts.results import Alert, AlertPage, Watching
from qa_service.alerts.tables import AcknowledgementRow, Follow, MailServerRow, QuestionRow, Recipient
from qa_service.audit.trail import record
from qa_service.cursors import cursor_after
from qa_service.errors import Conflict, Forbidden
from qa_service.library.links import DocumentLink, Relation, links_around
from qa_service.library.lookup import find_document
from qa_service.register.current import settle
from qa_service.register.deadlines.diary import DiaryDate, DiaryEntry, keep_diary
from qa_service.register.deadlines.schedule import DateKind
from qa_service.register.deadlines.service import today, window
from qa_service.runtime import Runtime
from retrieval.bulk import is_among
from retrieval.tables import Collection, Document

Which = Literal["open", "acknowledged", "unwatched"]

MOST_COUNTED_MEANWHILE = 1000  # contracts, while someone waits; the worker does the rest
_PAST_SHOWN = timedelta(days=14)


class Preferences(BaseModel):
    """`email` and `owner_names` are an administrator's to set. Unless `is_reachable`, nothing is sent."""

    lead_days: list[int]
    digest: bool
    follows_all: bool
    collections: list[str]  # that are followed whole
    email: str | None
    owner_names: list[str]
    is_reachable: bool


def list_alerts(
    runtime: Runtime,
    actor: Actor,
    which: Which = "open",
    *,
    within: str | None = None,
    offset: int = 0,
    limit: int = 100,
) -> AlertPage:
    """The dates of the contracts that the user owns or follows, by default within their longest lead time.

    `unwatched` has the open dates of which no message would tell anyone.
    """
    as_of, until = window(within, None)
    settle(runtime, actor.documents())
    uncounted = keep_diary(runtime, as_of, actor.documents(), most=MOST_COUNTED_MEANWHILE)
    with runtime.snapshot() as session:
        audience = audience_of(session, actor)
        until = until or as_of + timedelta(days=max(audience.recipient.lead_days))
        dates = select_dates(
            DAY.between(as_of - _PAST_SHOWN, until),
            ~IS_OPEN if which == "acknowledged" else IS_OPEN,
            nobody_watches(session) if which == "unwatched" else audience.watches,
        )
        alerts, total = find_alerts(session, audience, dates, as_of, offset=offset, limit=limit)
        explain(runtime, session, audience, alerts, as_of)
    return AlertPage(alerts=alerts, total=total, next_cursor=cursor_after(offset + limit, total), uncounted=uncounted)


def watching(runtime: Runtime, actor: Actor, document_id: str | UUID) -> Watching:
    with runtime.session() as session:
        own = _agreement_of(session, actor, document_id)
    return watching_among(runtime, actor, [own]).get(own) or Watching(
        document_id=own, following=False, reason=None, alerts=[]
    )


def watching_among(runtime: Runtime, actor: Actor, document_ids: Sequence[UUID]) -> dict[UUID, Watching]:
    these, as_of = is_among(Document.id, document_ids) & actor.documents(), today()
    settle(runtime, these)
    keep_diary(runtime, as_of, these)
    with runtime.snapshot() as session:
        audience = audience_of(session, actor)
        alerts, _ = find_alerts(session, audience, select_dates(these, as_of <= DAY), as_of)
        standings = select_columns(col(Document.id), audience.follows, audience.owns, audience.in_collections)
        rows = session.connection().execute(standings.outerjoin(DiaryEntry).where(these)).all()
    return {
        own: Watching(
            document_id=own,
            following=follows,
            reason="owner" if owns else "all" if audience.recipient.follows_all else "collection" if whole else None,
            alerts=[each for each in alerts if each.document_id == own],
        )
        for own, follows, owns, whole in rows
    }


def set_following(runtime: Runtime, actor: Actor, document_id: str | UUID, following: bool) -> Watching:
    with runtime.session() as session, session.begin():
        own = find_document(session, actor, _agreement_of(session, actor, document_id), lock=True).id
        recipient = audience_of(session, actor, to_change=True).recipient
        if following:
            session.exec(insert(Follow).values(recipient_id=recipient.id, document_id=own).on_conflict_do_nothing())
            recipient.next_look_at = None
        else:
            amending = select(DocumentLink.document_id).filter_by(parent_id=own, relation=Relation.AMENDS)
            family = is_among(Follow.document_id, [own, *session.exec(amending)])
            session.exec(delete(Follow).where(col(Follow.recipient_id) == recipient.id, family))
    return watching(runtime, actor, own)


def acknowledge(
    runtime: Runtime, actor: Actor, document_id: str | UUID, kind: DateKind, day: date, note: str | None = None
) -> Alert:
    """Stops everyone's alerts of that date. If someone already has, theirs stands, and another note is refused."""
    own = watching(runtime, actor, document_id).document_id
    with runtime.session() as session, session.begin():
        audience = _require_right(session, actor, own)
        this = select_dates(col(DiaryDate.document_id) == own, col(DiaryDate.kind) == kind, DAY.in_([day]))
        if not find_alerts(session, audience, this, today())[0]:
            raise Conflict(f"The contract has no {kind} date on {day}. It may have moved: look at its dates again.")
        row = AcknowledgementRow(document_id=own, kind=kind, day=day, by=actor.name, note=(note or "").strip() or None)
        adding = insert(AcknowledgementRow).values(row.model_dump()).on_conflict_do_nothing()
        is_new = session.exec(adding.returning(col(AcknowledgementRow.day))).first()
        [alert], _ = find_alerts(session, audience, this, today())
        if is_new:
            record(session, actor, "deadline.acknowledged", [own], row.model_dump(include={"kind", "day", "note"}))
        elif (first := alert.acknowledged) and row.note not in (None, first.note):
            saying = f", with the note “{first.note}”" if first.note else ""
            raise Conflict(
                f"Your note was not saved, as {first.by} has already acknowledged {day}{saying}."
                " To replace that, undo it and acknowledge again."
            )
    return alert


def reopen(runtime: Runtime, actor: Actor, document_id: str | UUID, kind: DateKind, day: date) -> None:
    own = watching(runtime, actor, document_id).document_id
    with runtime.session() as session, session.begin():
        _require_right(session, actor, own)
        if session.exec(delete(AcknowledgementRow).filter_by(document_id=own, kind=kind, day=day)).rowcount:
            record(session, actor, "deadline.reopened", [own], {"kind": kind, "day": day})


def preferences_of(runtime: Runtime, actor: Actor) -> Preferences:
    with runtime.snapshot() as session:
        audience = audience_of(session, actor)
        own = audience.recipient
        followed = select(Collection.name).where(is_among(Collection.id, own.collection_ids), actor.collections())
        return Preferences(
            lead_days=own.lead_days,
            digest=own.wants_digest,
            follows_all=own.follows_all,
            collections=sorted(session.exec(followed)),
            email=audience.address,
            owner_names=own.owner_names,
            is_reachable=bool(audience.address and session.get(MailServerRow, 1) and runtime.settings.send_alerts),
        )


def set_preferences(
    runtime: Runtime,
    actor: Actor,
    *,
    lead_days: Sequence[int] | None = None,
    digest: bool | None = None,
    follows_all: bool | None = None,
    collections: Sequence[str] | None = None,
) -> Preferences:
    """What is left out stays as it is."""
    with runtime.session() as session, session.begin():
        own = audience_of(session, actor, to_change=True).recipient
        own.lead_days = own.lead_days if lead_days is None else checked_lead_days(lead_days)
        own.wants_digest = own.wants_digest if digest is None else digest
        own.follows_all = own.follows_all if follows_all is None else follows_all
        if collections is not None:
            own.collection_ids = list({find_collection(session, actor, name).id for name in collections})
        own.next_look_at = None
    return preferences_of(runtime, actor)


def _agreement_of(session: Session, actor: Actor, document_id: str | UUID) -> UUID:
    """An amendment has no dates of its own."""
    own = find_document(session, actor, document_id).id
    links = links_around(session, own)
    while (link := links.pop(own, None)) and link.relation == Relation.AMENDS:
        own = link.parent_id
    return own


def _require_right(session: Session, actor: Actor, document_id: UUID) -> Audience:
    actor.require_person("acknowledge a date, or undo that")
    find_document(session, actor, document_id, lock=True)
    audience = audience_of(session, actor)
    permitted = select(Document.id).outerjoin(DiaryEntry).where(Document.id == document_id, audience.may_acknowledge)
    if session.exec(permitted).first() is None:
        raise Forbidden("This needs the reviewer role in the collection, unless you are the contract's owner.")
    return audience


def hand_over_alerts(session: Session, source: UUID, target: UUID) -> None:
    """When a collection is merged into another. Not its channels and feeds, whose readers would then see more."""
    session.exec(update(QuestionRow).where(col(QuestionRow.collection_id) == source).values(collection_id=target))
    followed = col(Recipient.collection_ids)
    merged = func.array_replace(func.array_remove(followed, target), source, target)
    people = update(Recipient).where(col(Recipient.user_id).is_not(None), followed.bool_op("@>")([source]))
    session.exec(people.values(collection_ids=merged))
