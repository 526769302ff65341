"""Finds dates in the diary by SQL, and puts into words only those that are shown."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any
from uuid import UUID

from sqlalchemy import ColumnElement, Select, and_, func, select
from sqlmodel import Session, col

from qa_service.alerts.audience import Audience
from qa_service.alerts.results import Acknowledgement, Alert
from qa_service.alerts.tables import AcknowledgementRow
from qa_service.library.scope import Scope
from qa_service.library.titles import names_of_contracts
from qa_service.register.deadlines.diary import HAS_DEADLINES, DiaryDate, DiaryEntry
from qa_service.register.deadlines.schedule import Deadline, Listed, what_falls
from qa_service.register.deadlines.service import schedules_within
from qa_service.register.tables import Entry
from qa_service.runtime import Runtime
from retrieval.bulk import is_among
from retrieval.catalog import find_cards
from retrieval.tables import Document

Dates = Select[UUID, str, date]  # a contract, a kind of date, and the day

DAY = col(DiaryDate.day)
IS_OPEN = col(AcknowledgementRow.day).is_(None)


def of_this_date(table: Any) -> ColumnElement[bool]:
    return and_(table.document_id == DiaryDate.document_id, table.kind == DiaryDate.kind, table.day == DiaryDate.day)


def select_dates(*conditions: ColumnElement[bool]) -> Dates:
    """Of the contracts that are in force. Conditions may be on any table that is joined here."""
    return (
        select(col(DiaryDate.document_id), col(DiaryDate.kind), DAY)
        .join(Document, col(Document.id) == DiaryDate.document_id)
        .join(DiaryEntry, col(DiaryEntry.document_id) == DiaryDate.document_id)
        .join(Entry, col(Entry.document_id) == DiaryDate.document_id)
        .outerjoin(AcknowledgementRow, of_this_date(AcknowledgementRow))
        .where(HAS_DEADLINES, *conditions)
    )


def find_alerts(
    session: Session, audience: Audience, dates: Dates, today: date, *, offset: int = 0, limit: int | None = None
) -> tuple[list[Alert], int]:
    """A page of them, soonest first, and how many there are."""
    seen = dates.where(audience.sees)
    more: list[Any] = [col(DiaryDate.renews), audience.may_acknowledge, func.count().over()]
    more += [col(AcknowledgementRow.by), col(AcknowledgementRow.at), col(AcknowledgementRow.note)]
    ordered = seen.add_columns(*more).order_by(DAY, col(DiaryDate.kind).desc(), col(DiaryDate.document_id))
    rows: Sequence[Any] = session.connection().execute(ordered.offset(offset).limit(limit)).all()
    names = names_among(session, audience, [row[0] for row in rows])
    alerts = [
        Alert(
            document_id=document_id,
            name=names[document_id],
            kind=kind,
            day=day,
            days_left=(day - today).days,
            what=what_falls(kind, renews),
            may_acknowledge=may,
            acknowledged=Acknowledgement(by=by, at=at, note=note) if by else None,
        )
        for document_id, kind, day, renews, may, _, by, at, note in rows
        if document_id in names
    ]
    if offset and not rows:
        return [], session.connection().execute(select(func.count()).select_from(seen.subquery())).scalar_one()
    return alerts, rows[0][5] if rows else 0


def names_among(session: Session, audience: Audience, document_ids: Iterable[UUID]) -> dict[UUID, str]:
    return names_of_contracts(session, find_cards(session, is_among(Document.id, document_ids), audience.sees))


def schedules_among(
    runtime: Runtime, session: Session, audience: Audience, document_ids: Iterable[UUID], today: date
) -> dict[UUID, Listed]:
    scope = Scope(session, [audience.sees]).only(document_ids)
    found = schedules_within(runtime, audience.actor, scope, today)
    return {each.document_id: each for each in found if isinstance(each, Listed)}


def explain(runtime: Runtime, session: Session, audience: Audience, alerts: list[Alert], today: date) -> None:
    """Adds the arithmetic, the cautions and the clauses. The session must be a snapshot."""
    found = schedules_among(runtime, session, audience, [each.document_id for each in alerts], today) if alerts else {}
    for alert in alerts:
        if own := found.get(alert.document_id):
            alert.notes, alert.citations = own.notes, own.citations
            alert.working = own.working if isinstance(own, Deadline) and alert.days_left >= 0 else []
