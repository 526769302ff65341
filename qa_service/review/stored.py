"""Reads stored findings, and says in SQL what is current and how it was decided."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any
from uuid import UUID

from sqlalchemy import ColumnElement, any_, case, exists, func
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, select

from qa_service.actors.actor import PINCITE, Actor
from qa_service.audit.trail import record
from qa_service.library.lookup import no_such, parse_id
from qa_service.review.playbooks.rules import Rule
from qa_service.review.results import (
    AnalysisInfo,
    DocumentState,
    Finding,
    Flag,
    FlagDecision,
    FlagState,
    Severity,
    Status,
    Verdict,
)
from qa_service.review.tables import AnalysisFinding, AnalysisRow, DocumentDecisionRow, FindingRow, FlagDecisionRow
from retrieval.bulk import is_among
from retrieval.tables import Document, Version


def newest_version_of(document_id: Any) -> ColumnElement[int]:
    version = aliased(Version)
    return (
        select(func.max(version.number))
        .where(version.document_id == document_id)
        .correlate_except(version)
        .scalar_subquery()
    )


def last_flag_decision(column: Any, *conditions: ColumnElement[bool]) -> ColumnElement[Any]:
    query = select(column).where(FlagDecisionRow.finding_id == FindingRow.id, *conditions)
    return query.order_by(col(FlagDecisionRow.number).desc()).limit(1).correlate(FindingRow).scalar_subquery()


_later = aliased(AnalysisRow)
IS_CURRENT = (col(AnalysisRow.version) == newest_version_of(AnalysisRow.document_id)) & ~exists().where(
    col(_later.document_id) == AnalysisRow.document_id,
    col(_later.playbook) == AnalysisRow.playbook,
    col(_later.number) > AnalysisRow.number,
).correlate(AnalysisRow)
FLAG_STATE = func.coalesce(
    last_flag_decision(FlagDecisionRow.state),
    case((col(FindingRow.status) != Status.MEETS.value, FlagState.PENDING.value)),
)
FINAL_STATUS = func.coalesce(last_flag_decision(FlagDecisionRow.status), FindingRow.status)
STANDS = FINAL_STATUS.not_in([Status.MEETS.value])
IS_FLAG = (col(FindingRow.status) != Status.MEETS.value) | STANDS
SEVERITY = func.coalesce(AnalysisFinding.severity, FindingRow.severity)
SEVERITY_RANK = case({severity.value: rank for rank, severity in enumerate(Severity)}, value=SEVERITY)
DOCUMENT_STATE = func.coalesce(
    select(DocumentDecisionRow.state)
    .where(
        DocumentDecisionRow.document_id == Document.id, DocumentDecisionRow.version == newest_version_of(Document.id)
    )
    .order_by(col(DocumentDecisionRow.number).desc())
    .limit(1)
    .correlate(Document)
    .scalar_subquery(),
    DocumentState.PENDING.value,
)


def select_findings(*columns: Any) -> Any:
    """One row for each finding of each analysis, with its document and version to hand."""
    return (
        select(*columns)
        .select_from(FindingRow)
        .join(AnalysisFinding, col(AnalysisFinding.finding_id) == FindingRow.id)
        .join(AnalysisRow, col(AnalysisRow.id) == AnalysisFinding.analysis_id)
        .join(Document, col(Document.id) == AnalysisRow.document_id)
        .join(Version, (col(Version.document_id) == Document.id) & (col(Version.number) == AnalysisRow.version))
    )


def readable(actor: Actor) -> ColumnElement[bool]:
    """An analysis may be read by someone who may read every document that it quotes."""
    if actor.is_admin:
        return actor.documents()
    hidden = select(Document.id).where(col(Document.id) == any_(col(AnalysisRow.document_ids)), ~actor.documents())
    return ~hidden.correlate(AnalysisRow).exists()


def describe_analyses(session: Session, actor: Actor, *conditions: ColumnElement[bool]) -> list[AnalysisInfo]:
    names = [name for name in AnalysisInfo.model_fields if name != "current"]
    query = select(IS_CURRENT.label("current")).add_columns(*(getattr(AnalysisRow, name) for name in names))
    rows = session.connection().execute(query.where(readable(actor), *conditions).order_by(col(AnalysisRow.number)))
    return [AnalysisInfo(**row._mapping) for row in rows]


def find_flags(
    session: Session,
    actor: Actor,
    *conditions: ColumnElement[bool],
    order: Sequence[Any] = (),
    offset: int = 0,
    limit: int | None = None,
) -> list[Flag]:
    query = select_findings(FindingRow, AnalysisFinding, AnalysisRow.version, Version.filename, IS_CURRENT)
    query = query.where(readable(actor), *conditions)
    query = query.order_by(*order, Document.created_at, Document.id, AnalysisRow.playbook, AnalysisFinding.position)
    rows = session.exec(query.offset(offset).limit(limit)).all()
    decisions = _decisions_on(session, [row[0].id for row in rows])
    return [
        Flag(
            **dict(_finding(row, link, decisions[row.id])),
            document_id=row.document_id,
            filename=filename,
            version=version,
            playbook=row.playbook,
            analysis_id=link.analysis_id,
            current=is_current,
        )
        for row, link, version, filename, is_current in rows
    ]


def count_findings(session: Session, actor: Actor, *conditions: ColumnElement[bool]) -> int:
    return int(session.exec(select_findings(func.count()).where(readable(actor), *conditions)).one())


def find_flag(session: Session, actor: Actor, flag_id: str | UUID) -> Flag:
    """As the latest analysis that reached it has it."""
    wanted = col(FindingRow.id) == parse_id(flag_id, "flag")
    for flag in find_flags(session, actor, wanted, order=[col(AnalysisRow.number).desc()], limit=1):
        return flag
    raise no_such(flag_id, "flag")


def rule_of(session: Session, flag: Flag) -> Rule:
    """As the flag's analysis had it."""
    return next(rule for rule in rules_of(session, flag.analysis_id) if rule.id == flag.rule)


def rules_of(session: Session, analysis_id: UUID) -> list[Rule]:
    query = select(AnalysisFinding.definition, FindingRow.definition).join(FindingRow)
    rows = session.exec(query.where(AnalysisFinding.analysis_id == analysis_id).order_by(col(AnalysisFinding.position)))
    return [Rule.model_validate(reworded or first) for reworded, first in rows]


def reopen_if_flagged(session: Session, document_id: UUID) -> None:
    """An approved contract goes back to the queue with a flag that its approver cannot have seen."""
    own = select(DocumentDecisionRow).where(DocumentDecisionRow.document_id == document_id)
    last = session.exec(own.order_by(col(DocumentDecisionRow.number).desc()).limit(1)).first()
    if last is None or last.state != DocumentState.APPROVED:
        return
    seen = {each["finding_id"] for each in last.rules_checked if each["final_status"] != Status.MEETS}
    standing = find_flags(session, PINCITE, col(AnalysisRow.document_id) == document_id, IS_CURRENT, STANDS)
    if rules := sorted({flag.rule for flag in standing if flag.version == last.version and str(flag.id) not in seen}):
        row = DocumentDecisionRow(
            document_id=document_id,
            number=last.number + 1,
            version=last.version,
            state=DocumentState.PENDING,
            rules_checked=[],
            reason=f"Flagged since it was approved: {', '.join(rules)}.",
            decided_by=PINCITE.name,
            agent=None,
        )
        session.add(row)
        record(session, PINCITE, "document.decided", [document_id], row.model_dump(exclude={"document_id", "number"}))


def _decisions_on(session: Session, finding_ids: list[UUID]) -> dict[UUID, list[FlagDecision]]:
    query = select(FlagDecisionRow).where(is_among(FlagDecisionRow.finding_id, finding_ids))
    decisions = defaultdict(list)
    for row in session.exec(query.order_by(col(FlagDecisionRow.number))):
        decisions[row.finding_id].append(FlagDecision(**row.model_dump()))
    return decisions


def _finding(row: FindingRow, link: AnalysisFinding, decisions: list[FlagDecision]) -> Finding:
    result = Rule.model_validate(link.definition or row.definition).result(Verdict.model_validate(row.verdict))
    undecided = None if result.status == Status.MEETS else FlagState.PENDING
    return Finding(
        **dict(result),
        id=row.id,
        state=decisions[-1].state if decisions else undecided,
        final_status=decisions[-1].status if decisions else result.status,
        decisions=decisions,
    )
