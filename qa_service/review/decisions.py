"""People decide: on a flag, and independently on the document.

Decisions are only ever added. One that follows another must name it in `replaces`, so that of two reviewers who
decide at once the second is told.
"""

from collections.abc import Sequence
from typing import Literal
from uuid import UUID

from sqlmodel import Session, col, select

from qa_service.actors.actor import Actor, Role
from qa_service.audit.trail import record
from qa_service.errors import Conflict, Forbidden, InvalidInput
from qa_service.library.documents import newest_version
from qa_service.library.lookup import find_document, parse_id
from qa_service.review.following import follow_register
from qa_service.review.results import (
    CheckedRule,
    DocumentDecision,
    DocumentState,
    Flag,
    FlagDecision,
    FlagState,
    Review,
    Status,
)
from qa_service.review.stored import IS_CURRENT, describe_analyses, find_flag, find_flags, reopen_if_flagged
from qa_service.review.tables import AnalysisRow, DocumentDecisionRow, FlagDecisionRow
from qa_service.runtime import Runtime
from retrieval.tables import Document

FlagAction = Literal["confirm", "override"]
DocumentAction = Literal["approve", "reject", "escalate"]

_DOCUMENT_STATES = {
    "approve": DocumentState.APPROVED,
    "reject": DocumentState.REJECTED,
    "escalate": DocumentState.ESCALATED,
}


def get_flag(runtime: Runtime, actor: Actor, flag_id: str | UUID) -> Flag:
    with runtime.snapshot() as session:
        return find_flag(session, actor, flag_id)


def get_review(runtime: Runtime, actor: Actor, document_id: str | UUID) -> Review:
    follow_register(runtime, col(Document.id) == parse_id(document_id), actor.documents())
    with runtime.snapshot() as session:
        return _review(session, actor, find_document(session, actor, document_id).id)


def decide_flag(
    runtime: Runtime,
    actor: Actor,
    flag_id: str | UUID,
    decision: FlagAction,
    *,
    reason: str | None = None,
    status: Status | None = None,
    replaces: str | UUID | None = None,
    agent: str | None = None,
) -> Flag:
    """An override makes the finding `meets`, unless `status` gives another. A `meets` can be overridden too."""
    actor = actor.as_agent(agent) if agent else actor
    reason = _reason(reason, decision, is_needed=decision == "override")
    with runtime.session() as session, session.begin():
        document_id = find_flag(session, actor, flag_id).document_id
        find_document(session, actor, document_id, Role.REVIEWER, lock=True)
        flag = find_flag(session, actor, flag_id)
        if not flag.current:
            raise Conflict("A later analysis or version replaces this flag. Open the document's current analysis.")
        _check_turn("flag", flag.decisions, replaces, actor.agent)
        if decision == "confirm" and flag.state == FlagState.OVERRIDDEN and not reason:
            raise InvalidInput(
                f"Confirming would undo the override, and make the finding `{flag.status}` again. Give a reason."
            )
        row = FlagDecisionRow(
            finding_id=flag.id,
            number=len(flag.decisions) + 1,
            state=FlagState.CONFIRMED if decision == "confirm" else FlagState.OVERRIDDEN,
            status=_final_status(flag, decision, status),
            reason=reason,
            decided_by=actor.user_name,
            agent=actor.agent,
        )
        session.add(row)
        decided = find_flag(session, actor, flag_id)
        payload = {
            "playbook": flag.playbook,
            "rule": flag.rule,
            "title": flag.title,
            "was": flag.status,
            **row.model_dump(),
        }
        record(session, actor, "flag.decided", [document_id], payload)
        reopen_if_flagged(session, document_id)
        return decided


def decide_document(
    runtime: Runtime,
    actor: Actor,
    document_id: str | UUID,
    decision: DocumentAction,
    *,
    reason: str | None = None,
    version: int | None = None,
    replaces: str | UUID | None = None,
    agent: str | None = None,
) -> Review:
    """On the newest version. Given the `version` that was read, it is refused if another has arrived since."""
    actor = actor.as_agent(agent) if agent else actor
    reason = _reason(reason, decision, is_needed=decision != "approve")
    with runtime.session() as session, session.begin():
        review = _review(session, actor, find_document(session, actor, document_id, Role.REVIEWER, lock=True).id)
        if version not in (None, review.version):
            raise Conflict(f"The document's newest version is {review.version}, not {version}. Review that one.")
        _check_turn(
            "document", [each for each in review.decisions if each.version == review.version], replaces, actor.agent
        )
        row = DocumentDecisionRow(
            document_id=review.document_id,
            number=len(review.decisions) + 1,
            version=review.version,
            state=_DOCUMENT_STATES[decision],
            rules_checked=[each.model_dump(mode="json") for each in _rules_checked(session, actor, review)],
            reason=reason,
            decided_by=actor.user_name,
            agent=actor.agent,
        )
        session.add(row)
        decided = _review(session, actor, review.document_id)
        record(session, actor, "document.decided", [review.document_id], decided.decisions[-1].model_dump())
        return decided


def _reason(reason: str | None, decision: str, *, is_needed: bool) -> str | None:
    if reason and any(map(str.isalnum, reason)):
        return reason.strip()
    if is_needed:
        raise InvalidInput(f"To {decision}, give a reason. It is kept with the decision.")
    return None


def _check_turn(
    what: str, earlier: Sequence[FlagDecision | DocumentDecision], replaces: str | UUID | None, agent: str | None
) -> None:
    if not earlier:
        if replaces:
            raise Conflict(f"This {what} has no decision to replace. Leave `replaces` out.")
        return
    last = earlier[-1]
    if last.state == DocumentState.PENDING and str(replaces or last.id).lower() == str(last.id):
        return  # Pincite put it back in the queue, where it waits as any other does
    who = f"{last.agent}, for {last.decided_by}," if last.agent else last.decided_by
    said = f"{who} {last.state} this {what} at {last.decided_at:%Y-%m-%d %H:%M %Z}"
    if str(replaces).lower() != str(last.id):
        because = f" (“{last.reason}”)" if last.reason else ""
        raise Conflict(
            f"Not saved: {said}{because}. Reload to see it. "
            f"To follow it from a program or the command line, give `replaces` as {last.id}."
        )
    if agent and not last.agent:
        raise Forbidden(f"Not saved: {said}, and an agent may not replace a person's decision. Ask a reviewer.")


def _final_status(flag: Flag, decision: FlagAction, status: Status | None) -> Status:
    if decision == "confirm":
        if status not in (None, flag.status):
            raise InvalidInput(f"Confirming keeps the status `{flag.status}`. To make it `{status}`, override it.")
        return flag.status
    if (status or Status.MEETS) == flag.status:
        raise InvalidInput(
            f"The finding is `{flag.status}` already. Give the `status` that it should have, or confirm it."
        )
    return status or Status.MEETS


def _rules_checked(session: Session, actor: Actor, review: Review) -> list[CheckedRule]:
    versions = {analysis.id: analysis.playbook_version for analysis in review.analyses}
    return [
        CheckedRule(**dict(flag), finding_id=flag.id, playbook_version=versions[flag.analysis_id])
        for flag in find_flags(session, actor, col(AnalysisRow.document_id) == review.document_id, IS_CURRENT)
    ]


def _review(session: Session, actor: Actor, document_id: UUID) -> Review:
    newest = newest_version(session, document_id)
    rows = select(DocumentDecisionRow).where(DocumentDecisionRow.document_id == document_id)
    decisions = [
        DocumentDecision.model_validate(row, from_attributes=True)
        for row in session.exec(rows.order_by(col(DocumentDecisionRow.number)))
    ]
    is_decided = decisions and decisions[-1].version == newest.number
    return Review(
        document_id=document_id,
        filename=newest.filename,
        version=newest.number,
        state=decisions[-1].state if is_decided else DocumentState.PENDING,
        analyses=describe_analyses(session, actor, col(AnalysisRow.document_id) == document_id),
        decisions=decisions,
    )
