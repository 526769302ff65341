"""What waits for a person: documents, and flags."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from pydantic import BaseModel
from sqlalchemy import ColumnElement, distinct, func, union_all
from sqlalchemy import select as select_columns
from sqlmodel import Session, col, select

from qa_service.access.collections import find_collection
from qa_service.actors.actor import Actor
from qa_service.cursors import cursor_after
from qa_service.library.lookup import find_document
from qa_service.review.following import follow_register
from qa_service.review.playbooks.store import find_playbook
from qa_service.review.results import DocumentDecision, DocumentState, FlagPage, FlagState, Severity
from qa_service.review.stored import (
    DOCUMENT_STATE,
    FLAG_STATE,
    IS_CURRENT,
    IS_FLAG,
    SEVERITY,
    SEVERITY_RANK,
    STANDS,
    count_findings,
    find_flags,
    newest_version_of,
    readable,
    select_findings,
)
from qa_service.review.tables import AnalysisRow, DocumentDecisionRow, FindingRow
from qa_service.runtime import Runtime
from retrieval.bulk import is_among
from retrieval.tables import Collection, Document, Version

WAITING = (DocumentState.PENDING, DocumentState.ESCALATED)


@dataclass(frozen=True)
class Filters:
    """`severity` is the least that counts."""

    collection: str | None = None
    playbook: str | None = None
    rule: str | None = None
    severity: Severity | None = None


UNFILTERED = Filters()


class QueueEntry(BaseModel):
    """`flags` and `severity` leave out flags that were overridden to `meets`.

    `playbooks` is empty if the newest version has not been analysed. `since` is when its review began.
    """

    document_id: UUID
    filename: str
    collection: str
    version: int
    state: DocumentState
    playbooks: list[str]
    flags: int
    pending_flags: int
    severity: Severity | None
    since: datetime
    decision: DocumentDecision | None


class QueuePage(BaseModel):
    documents: list[QueueEntry]
    total: int
    next_cursor: str | None


def list_flags(
    runtime: Runtime,
    actor: Actor,
    filters: Filters = UNFILTERED,
    *,
    document_id: str | UUID | None = None,
    state: FlagState | None = None,
    offset: int = 0,
    limit: int = 100,
) -> FlagPage:
    """Current flags, the most severe first."""
    follow_register(runtime, actor.documents())
    with runtime.snapshot() as session:
        conditions = [IS_CURRENT, FLAG_STATE.in_([state.value]) if state else IS_FLAG, *_on_findings(session, filters)]
        conditions += _on_documents(session, actor, filters)
        if document_id is not None:
            conditions.append(col(AnalysisRow.document_id) == find_document(session, actor, document_id).id)
        total = count_findings(session, actor, *conditions)
        flags = find_flags(session, actor, *conditions, order=[SEVERITY_RANK.desc()], offset=offset, limit=limit)
    return FlagPage(flags=flags, total=total, next_cursor=cursor_after(offset + limit, total))


def list_queue(
    runtime: Runtime,
    actor: Actor,
    filters: Filters = UNFILTERED,
    *,
    states: Sequence[DocumentState] = WAITING,
    unanalysed: bool = False,
    offset: int = 0,
    limit: int = 100,
) -> QueuePage:
    """Escalated first, then the most severe, then the oldest. Without `unanalysed`, only those whose review began."""
    follow_register(runtime, actor.documents())
    tally = flag_tally(actor).subquery()
    reviewed = union_all(
        select(AnalysisRow.document_id, AnalysisRow.created_at),
        select(DocumentDecisionRow.document_id, DocumentDecisionRow.decided_at),
    ).subquery()
    began = (
        select(reviewed.c.document_id, func.min(reviewed.c.created_at).label("at"))
        .group_by(reviewed.c.document_id)
        .subquery()
    )
    since = func.greatest(began.c.at, Version.created_at)
    with runtime.snapshot() as session:
        conditions = [DOCUMENT_STATE.in_([state.value for state in states]), *_on_documents(session, actor, filters)]
        if on_findings := _on_findings(session, filters):
            must_stand = [STANDS] if filters.rule or filters.severity else []
            matching = select_findings(AnalysisRow.document_id).where(
                IS_CURRENT, readable(actor), *on_findings, *must_stand
            )
            conditions.append(col(Document.id).in_(matching.correlate(None)))
        query: Any = (
            select_columns(
                col(Document.id).label("document_id"),
                col(Version.filename),
                col(Collection.name).label("collection"),
                col(Version.number).label("version"),
                DOCUMENT_STATE.label("state"),
                since.label("since"),
                tally.c.playbooks,
                tally.c.flags,
                tally.c.pending_flags,
                tally.c.severity_rank,
            )
            .select_from(Document)
            .join(began, began.c.document_id == Document.id, isouter=unanalysed)
            .join(Collection, col(Collection.id) == Document.collection_id)
            .join(
                Version,
                (col(Version.document_id) == Document.id) & (col(Version.number) == newest_version_of(Document.id)),
            )
            .outerjoin(tally, tally.c.document_id == Document.id)
            .where(*conditions)
        )
        total = session.exec(
            select(func.count()).select_from(query.with_only_columns(col(Document.id)).subquery())
        ).one()
        is_escalated = DOCUMENT_STATE.in_([DocumentState.ESCALATED.value])
        query = query.order_by(is_escalated.desc(), tally.c.severity_rank.desc().nulls_last(), since, col(Document.id))
        rows = session.connection().execute(query.offset(offset).limit(limit)).mappings().all()
        decisions = _last_decisions(session, [row["document_id"] for row in rows])
    entries = [
        QueueEntry.model_validate(
            {"playbooks": [], "flags": 0, "pending_flags": 0}
            | {name: value for name, value in row.items() if value is not None}
            | {
                "severity": None if row["severity_rank"] is None else list(Severity)[row["severity_rank"]],
                "decision": decisions.get((row["document_id"], row["version"])),
            }
        )
        for row in rows
    ]
    return QueuePage(documents=entries, total=total, next_cursor=cursor_after(offset + limit, total))


def flag_tally(actor: Actor) -> Any:
    """A query with a row for each document that has a current analysis."""
    return (
        select_findings(
            col(AnalysisRow.document_id),
            func.array_agg(distinct(col(AnalysisRow.playbook))).label("playbooks"),
            func.count().filter(STANDS).label("flags"),
            func.count().filter(FLAG_STATE.in_([FlagState.PENDING.value])).label("pending_flags"),
            func.max(SEVERITY_RANK).filter(STANDS).label("severity_rank"),
        )
        .where(IS_CURRENT, readable(actor))
        .group_by(AnalysisRow.document_id)
    )


def _on_documents(session: Session, actor: Actor, filters: Filters) -> list[ColumnElement[bool]]:
    if filters.collection is None:
        return [actor.documents()]
    return [actor.documents(), col(Document.collection_id) == find_collection(session, actor, filters.collection).id]


def _on_findings(session: Session, filters: Filters) -> list[ColumnElement[bool]]:
    conditions = []
    if filters.playbook:
        # A misspelt name must not look like an empty queue.
        conditions.append(col(FindingRow.playbook) == find_playbook(session, filters.playbook).name)
    if filters.rule:
        conditions.append(func.lower(FindingRow.rule) == filters.rule.strip().lower())
    if filters.severity:
        conditions.append(SEVERITY.in_([each.value for each in filters.severity.and_above()]))
    return conditions


def _last_decisions(session: Session, document_ids: list[UUID]) -> dict[tuple[UUID, int], DocumentDecision]:
    query = select(DocumentDecisionRow).where(is_among(DocumentDecisionRow.document_id, document_ids))
    return {
        (row.document_id, row.version): DocumentDecision.model_validate(row, from_attributes=True)
        for row in session.exec(query.order_by(col(DocumentDecisionRow.number)))
    }
