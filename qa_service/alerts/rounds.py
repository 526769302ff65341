"""Decides who is owed a message, sends it, and records that.

A worker holds one recipient at a time. It stores the delivery, sends it with no transaction open, and only then marks
its dates as told. So nothing is lost; and a crash between the last two steps repeats one message, under the same id.
"""

import logging
import threading
from collections import Counter
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import Any
from uuid import UUID

from pydantic import BaseModel
from sqlalchemy import ColumnElement, case, delete, func, literal, or_, text, update
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import Session, col, select

from qa_service.actors.actor import PINCITE, Actor
from qa_service.alerts.audience import Audience, enrol_everyone, reachable
from qa_service.alerts.composing import compose, prepare_digest, still_to_tell
from qa_service.alerts.dates import DAY, IS_OPEN, Dates, of_this_date, select_dates
from qa_service.alerts.questions import check_questions, untold_of
from qa_service.alerts.results import Message
from qa_service.alerts.tables import AnswerChange, DeliveryRow, MailServerRow, Recipient, Reminder
from qa_service.alerts.transports import Undelivered, send
from qa_service.audit.trail import record
from qa_service.errors import Conflict, SetupError
from qa_service.register.current import settle
from qa_service.register.deadlines.diary import FOLLOWS_THE_REGISTER, keep_diary
from qa_service.runtime import Runtime
from retrieval.tables import Document

_ROUND_SECONDS = 60
_BETWEEN_LOOKS = timedelta(hours=1)
_RETRY_MINUTES = (1, 5, 15, 30, 60)
_HOLD = timedelta(minutes=10)  # far longer than a message takes; then its worker is taken for dead
_URGENT_DAYS = 7  # a date so near is worth a second message in one day
_REPEAT_DAYS = 7
_KEPT = timedelta(days=120)
_MARK_TOLD = text("""
    UPDATE alert_reminder SET told_at_days = day - :today
    FROM unnest(CAST(:ids AS uuid[]), CAST(:kinds AS varchar[]), CAST(:days AS date[])) AS told (id, of_kind, on_day)
    WHERE recipient_id = :own AND (document_id, kind, day) = (id, of_kind, on_day)
""")
_log = logging.getLogger(__name__)


class Sent(BaseModel):
    sent: int = 0
    failed: int = 0


def keep_watch(runtime: Runtime, stop: threading.Event) -> None:
    """Every server and worker runs this."""
    while not stop.wait(_ROUND_SECONDS):
        try:
            run_round(runtime, datetime.now().astimezone(), stop=stop)
        except Exception:
            _log.exception("Alerts could not be looked at, and will be again in a minute.")


def send_now(runtime: Runtime, actor: Actor) -> Sent:
    """Whatever is owed, without waiting for the hour or for a retry. It repeats nothing."""
    actor.require_person("send the alerts")
    actor.require_admin("send the alerts")
    require_sending(runtime)
    return run_round(runtime, datetime.now().astimezone(), at_once=True)


def require_sending(runtime: Runtime) -> None:
    if not runtime.settings.send_alerts:
        raise Conflict("This server sends no alerts. Take PINCITE_SEND_ALERTS out of its settings, and restart it.")


def run_round(runtime: Runtime, now: datetime, *, at_once: bool = False, stop: threading.Event | None = None) -> Sent:
    settle(runtime)  # the latest changes, which may be queued behind a large import
    keep_diary(runtime, now.date())
    if not runtime.settings.send_alerts or (now.hour < runtime.settings.alert_hour and not at_once):
        return Sent()
    with runtime.session() as session, session.begin():
        enrol_everyone(session)
    check_questions(runtime, now.date(), again=at_once)
    sending = _Round(runtime, now, at_once)
    with runtime.session() as session:
        recipient_ids = [each.recipient.id for each in reachable(session, sending.is_their_turn)]
    for recipient_id in recipient_ids:
        if stop and stop.is_set():
            break
        sending.serve(recipient_id)
    return Sent(**sending.outcomes)


def steps_of(lead_days: list[int]) -> list[int]:
    """How many days before a date to tell of it: at each lead time, then weekly, and on the day."""
    return sorted({*lead_days, *range(min(lead_days), 0, -_REPEAT_DAYS), 0})


@dataclass
class _Round:
    runtime: Runtime
    now: datetime
    at_once: bool
    outcomes: Counter[str] = field(default_factory=Counter)
    mail_is_down: Undelivered | None = None  # so that each person does not wait out the same timeout

    @property
    def today(self) -> date:
        return self.now.date()

    @property
    def is_their_turn(self) -> ColumnElement[bool]:
        is_free = func.coalesce(col(Recipient.held_until) < func.now(), True)
        return is_free if self.at_once else is_free & func.coalesce(col(Recipient.next_look_at) <= self.now, True)

    def serve(self, recipient_id: UUID) -> None:
        this = update(Recipient).where(col(Recipient.id) == recipient_id)
        with self.runtime.session() as session, session.begin():
            if not session.exec(this.where(self.is_their_turn).values(held_until=func.now() + _HOLD)).rowcount:
                return
        try:
            wait = self._serve(recipient_id)
        except Exception:  # one recipient's fault must not silence the rest
            _log.exception("An alert could not be made.", extra={"fields": {"recipient_id": str(recipient_id)}})
            wait = self._failed(recipient_id, "Pincite could not make the message. The server's log has the cause.")
        with self.runtime.session() as session, session.begin():
            session.exec(this.values(held_until=None, next_look_at=self.now + wait))

    def _serve(self, recipient_id: UUID) -> timedelta:
        """Returns how long to leave the recipient alone."""
        this = col(Recipient.id) == recipient_id
        with self.runtime.session() as session, session.begin():
            found = reachable(session, this)
            if not found or (delivery := self._owed(session, found[0])) is None:
                return _BETWEEN_LOOKS
        if delivery.has_digest:
            prepare_digest(self.runtime, found[0])
        with self.runtime.snapshot() as session:
            if not (found := reachable(session, this)):
                return _BETWEEN_LOOKS
            audience, mail = found[0], session.get(MailServerRow, 1)
            message = compose(self.runtime, session, audience, delivery, self.today)
            told = session.connection().execute(still_to_tell(audience, delivery)).all()
        try:
            if not message.is_empty:
                self._send(audience, mail, message)
        except (Undelivered, SetupError) as error:
            _log.warning("An alert was not delivered.", extra={"fields": {"delivery_id": str(delivery.id)}})
            return self._failed(recipient_id, str(error))
        with self.runtime.session() as session, session.begin():
            self._mark_told(session, audience, delivery, message, [tuple(each) for each in told])
        return _BETWEEN_LOOKS if delivery.made_on == self.today else timedelta()

    def _send(self, audience: Audience, mail: MailServerRow | None, message: Message) -> None:
        if self.mail_is_down and audience.recipient.kind == "email":
            raise self.mail_is_down
        try:
            send(audience, mail, message, self.runtime.settings.public_url)
        except Undelivered as error:
            self.mail_is_down = error if error.is_mail_down else self.mail_is_down
            raise
        self.outcomes["sent"] += 1

    def _owed(self, session: Session, audience: Audience) -> DeliveryRow | None:
        own, today = audience.recipient, self.today
        if waiting := session.exec(select(DeliveryRow).filter_by(recipient_id=own.id, state="waiting")).first():
            if waiting.error is None or waiting.made_on >= today:
                waiting.error = None  # if it stays so, this try was cut off and may have arrived
                return waiting
            waiting.state = "failed"  # today's message has all that it had, and what has fallen due since
            session.flush()
        own.caught_up_on = own.caught_up_on or today - timedelta(days=1)
        due = _due(audience, today)
        soonest = session.connection().execute(due.with_only_columns(func.min(DAY))).scalar()
        has_dates = soonest is not None and (
            self.at_once or own.sent_on != today or (soonest - today).days <= _URGENT_DAYS
        )
        has_digest = own.wants_digest and (own.digest_on or date.min) < today - timedelta(days=today.weekday())
        has_changes = session.exec(select(AnswerChange.id).where(untold_of(own.id)).limit(1)).first() is not None
        if not (has_dates or has_digest or has_changes):
            own.caught_up_on = today
            return None
        delivery = DeliveryRow(recipient_id=own.id, made_on=today, has_digest=has_digest)
        session.add(delivery)
        # A contract that is being deleted is passed over, and one that is taken is not deleted until this commits.
        taken = due.add_columns(literal(own.id), literal(delivery.id))
        taken = taken.with_for_update(of=Document, read=True, key_share=True, skip_locked=True)
        adding = insert(Reminder).from_select(["document_id", "kind", "day", "recipient_id", "delivery_id"], taken)
        key = ["recipient_id", "document_id", "kind", "day"]
        session.exec(adding.on_conflict_do_update(index_elements=key, set_={"delivery_id": delivery.id}))
        session.exec(update(AnswerChange).where(untold_of(own.id)).values(delivery_id=delivery.id))
        return delivery

    def _failed(self, recipient_id: UUID, error: str) -> timedelta:
        self.outcomes["failed"] += 1
        failing = update(DeliveryRow).filter_by(recipient_id=recipient_id, state="waiting")
        with self.runtime.session() as session, session.begin():
            counting = failing.values(error=error, tries=col(DeliveryRow.tries) + 1).returning(col(DeliveryRow.tries))
            tries = session.connection().execute(counting).scalar() or 1
        return timedelta(minutes=_RETRY_MINUTES[min(tries, len(_RETRY_MINUTES)) - 1])

    def _mark_told(
        self, session: Session, audience: Audience, delivery: DeliveryRow, message: Message, told: list[tuple[Any, ...]]
    ) -> None:
        """`told` leaves out a date that was dropped from the message, which may yet have to be told."""
        own, long_ago = audience.recipient.id, self.today - _KEPT
        if told:
            ids, kinds, days = map(list, zip(*told, strict=True))
            session.connection().execute(
                _MARK_TOLD, {"own": own, "ids": ids, "kinds": kinds, "days": days, "today": self.today}
            )
        session.exec(delete(AnswerChange).where(col(AnswerChange.delivery_id) == delivery.id))
        session.exec(delete(Reminder).filter_by(recipient_id=own).where(col(Reminder.day) < long_ago))
        session.exec(delete(DeliveryRow).filter_by(recipient_id=own).where(col(DeliveryRow.made_on) < long_ago))
        progress: dict[str, date] = {"caught_up_on": delivery.made_on}
        progress |= {"digest_on": self.today} if delivery.has_digest else {}
        progress |= {} if message.is_empty else {"sent_on": delivery.made_on}
        session.exec(update(Recipient).where(col(Recipient.id) == own).values(progress))
        if message.is_empty:
            session.exec(delete(DeliveryRow).filter_by(id=delivery.id))
            return
        done = {"state": "sent", "sent_at": func.now(), "tries": delivery.tries + 1, "has_digest": bool(message.digest)}
        session.exec(update(DeliveryRow).filter_by(id=delivery.id).values(done))
        to = {"delivery_id": delivery.id, "to": audience.name, "kind": audience.recipient.kind}
        record(session, PINCITE, "alert.sent", message.document_ids, to)


def _due(audience: Audience, today: date) -> Dates:
    """Dates that have reached a step since the recipient was last told, or that passed while nothing got through."""
    own, steps = audience.recipient, steps_of(audience.recipient.lead_days)
    first = min(today, (own.caught_up_on or today) + timedelta(days=1))
    reached = case(*((today + timedelta(days=step) >= DAY, step) for step in steps))
    told_at = col(Reminder.told_at_days)
    dates = select_dates(audience.watches, IS_OPEN, FOLLOWS_THE_REGISTER)
    return dates.outerjoin(Reminder, of_this_date(Reminder) & (col(Reminder.recipient_id) == own.id)).where(
        DAY.between(first, today + timedelta(days=steps[-1])), or_(told_at.is_(None), reached < told_at)
    )
