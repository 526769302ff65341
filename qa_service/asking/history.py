"""What has happened before: earlier answers, and a contract's versions and events.

Answers are read from the audit trail, so a deleted contract's part of them is gone.
"""

import json
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from sqlalchemy import ColumnElement, true
from sqlmodel import col, select

from qa_service.actors.actor import Actor
from qa_service.asking.results import PortfolioAnswer
from qa_service.audit.reading import HAS_ROWS, readable_events
from qa_service.audit.tables import AuditEvent, AuditPayload
from qa_service.audit.trail import concerning
from qa_service.errors import NotFound
from qa_service.library.lookup import find_document
from qa_service.register.tables import Entry
from qa_service.runtime import Runtime
from retrieval.bulk import is_among
from retrieval.tables import Document, Text, Version

_ANSWERED = col(AuditEvent.kind) == "question.answered"
# Opening a screen records these, and they would bury what people decided.
_ROUTINE = col(AuditEvent.kind).in_(["table.filled", "deadlines.listed", "draft.linted", "alert.sent"])
_ACROSS_CONTRACTS = HAS_ROWS & ~col(AuditPayload.body).contains('"flag_id": ')


class PastEvent(NamedTuple):
    number: int
    at: datetime
    actor: str
    kind: str
    payload: dict[str, Any]  # empty once erased


class PastQuestion(NamedTuple):
    number: int
    at: datetime
    asked_by: str
    question: str
    answer: PortfolioAnswer  # one about a single contract has no rows


class VersionInfo(NamedTuple):
    number: int
    filename: str
    uploaded_by: str
    uploaded_at: datetime
    text_id: UUID | None


def past_questions(runtime: Runtime, actor: Actor, document_id: UUID | None, *, limit: int = 30) -> list[PastQuestion]:
    """Newest first, each wording once: anyone's about one contract, or else the actor's own across contracts."""
    is_own = col(AuditEvent.actor) == actor.name
    about = concerning(document_id) & ~HAS_ROWS if document_id else is_own & _ACROSS_CONTRACTS
    latest: dict[str, PastQuestion] = {}
    for past in map(_as_question, _events(runtime, actor, _ANSWERED, about, limit=limit)):
        if past.question not in latest or _goes_on(past.answer, latest[past.question].answer):
            latest[past.question] = past
    return list(latest.values())


def past_question(runtime: Runtime, actor: Actor, document_id: UUID | None, number: int) -> PastQuestion:
    """Another's question across contracts stays theirs: its counts cover contracts that the actor may not see."""
    may_read = col(AuditEvent.actor) == actor.name
    if document_id:
        may_read |= concerning(document_id) & ~HAS_ROWS
    for event in _events(runtime, actor, _ANSWERED, may_read, col(AuditEvent.number) == number, limit=1):
        if event.payload:
            return _dated(runtime, actor, _as_question(event), document_id)
    raise NotFound("That answer is not kept for you; the contract that it was about may have been deleted. Ask again.")


def timeline(runtime: Runtime, actor: Actor, document_id: UUID, *, before: int | None, limit: int) -> list[PastEvent]:
    """Newest first."""
    earlier = col(AuditEvent.number) < before if before else true()
    return _events(runtime, actor, concerning(document_id), ~_ROUTINE, earlier, limit=limit)


def list_versions(runtime: Runtime, actor: Actor, document_id: str | UUID) -> list[VersionInfo]:
    """Newest first."""
    text = select(Text.id).where(Text.version_id == Version.id).order_by(col(Text.created_at).desc()).limit(1)
    with runtime.snapshot() as session:
        query = select(Version, text.scalar_subquery()).order_by(col(Version.number).desc())
        return [
            VersionInfo(version.number, version.filename, version.uploaded_by, version.created_at, text_id)
            for version, text_id in session.exec(
                query.where(Version.document_id == find_document(session, actor, document_id).id)
            )
        ]


def _dated(runtime: Runtime, actor: Actor, past: PastQuestion, document_id: UUID | None) -> PastQuestion:
    """A list is out of date once any contract has changed, since that one may now belong in it."""
    asked_of = [document_id] if document_id else [row.document_id for row in past.answer.rows]
    is_of_all = not document_id and past.answer.kind != "comparison"
    changed = select(Entry.document_id).join(Document).where(col(Entry.changed_at) > past.at, actor.documents())
    with runtime.session() as session:
        if session.exec(changed.where(true() if is_of_all else is_among(Document.id, asked_of)).limit(1)).first():
            what = "The contract" if document_id else "A contract"
            past.answer.notes.insert(
                0, f"Out of date. {what} has been added to, amended or corrected since. Ask again."
            )
    return past


def _goes_on(earlier: PortfolioAnswer, later: PortfolioAnswer) -> bool:
    """Whether the later is only a further page of the earlier."""
    listed = {row.document_id for row in earlier.rows}
    return bool(earlier.next_cursor and later.rows) and listed.isdisjoint(row.document_id for row in later.rows)


def _events(runtime: Runtime, actor: Actor, *conditions: ColumnElement[bool], limit: int) -> list[PastEvent]:
    query = select(AuditEvent, AuditPayload.body).outerjoin(AuditPayload).where(readable_events(actor), *conditions)
    with runtime.session() as session:
        return [
            PastEvent(event.number, event.at, event.actor, event.kind, json.loads(body or "{}"))
            for event, body in session.exec(query.order_by(col(AuditEvent.number).desc()).limit(limit))
        ]


def _as_question(event: PastEvent) -> PastQuestion:
    answer = PortfolioAnswer.model_validate(event.payload["answer"])
    return PastQuestion(event.number, event.at, event.actor, event.payload["question"], answer)
