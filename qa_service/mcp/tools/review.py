"""Tools that analyse contracts, list the queues and record decisions."""

from datetime import datetime
from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import Field

from qa_service.cursors import cursor_after, offset_of
from qa_service.errors import InvalidInput
from qa_service.inputs import Name, VersionNumber, Words
from qa_service.library import documents
from qa_service.library.lookup import find_card
from qa_service.mcp.arguments import (
    Collection,
    Cursor,
    DocumentId,
    FlagId,
    Playbook,
    Replaces,
    SeverityName,
    StatusName,
    fitting,
    page_of,
)
from qa_service.mcp.caller import User
from qa_service.mcp.tools.library import DocumentView
from qa_service.mcp.views import DecisionView, FindingView, View, view_finding
from qa_service.register.service import ContractTerms, get_terms
from qa_service.review import analyses, decisions, queues
from qa_service.review.checks.preview import preview_on_document, preview_playbook
from qa_service.review.playbooks.store import DEFAULT_PLAYBOOK, get_playbook
from qa_service.review.results import DocumentState, Severity, Status
from qa_service.review.risk.report import Risk

LeastSeverity = Annotated[SeverityName | None, Field(description="Only contracts with a flag this severe or worse.")]


class DocumentReview(DocumentView):
    """`playbooks` and `findings` are empty until it is analysed. `is_read` is false while OCR runs."""

    is_read: bool
    unread_pages: list[int]
    gaps: list[str]
    state: str
    decision: DecisionView | None = None
    playbooks: list[str]
    fields: dict[str, str]
    risk: Risk | None = None
    findings: list[FindingView]
    notes: list[str]
    next_cursor: str | None = None


class PreviewView(View):
    """`not_checked` are the rules that need a contract's text."""

    findings: list[FindingView]
    not_checked: list[str]
    next_cursor: str | None = None


class Waiting(View):
    document_id: UUID
    filename: str
    collection: str
    version: int
    playbooks: list[str]
    flags: int
    severity: str | None = None
    since: datetime
    decision: DecisionView | None = None


class Queue(View):
    documents: list[Waiting]
    total: int
    next_cursor: str | None = None


class Decided(View):
    document_id: UUID
    filename: str
    version: int
    decision: DecisionView
    rules_checked: list[str]


def analyze_document(
    user: User,
    document_id: DocumentId,
    playbook: Playbook = None,
    perspective: Annotated[Name | None, Field(description="Your side: a party's name, or a role.")] = None,
) -> DocumentReview:
    """Read a stored contract's key fields, check it against a playbook, and save the flags.

    The result is get_document's, which has any further pages.
    """
    analyses.analyze_document(user.runtime, user.actor, document_id, playbook=playbook, perspective=perspective)
    return get_document(user, document_id)


def get_document(user: User, document_id: DocumentId, cursor: Cursor = None) -> DocumentReview:
    """Show a stored contract's parties, key fields, findings (flags first) and the decision on it."""
    runtime, actor = user.runtime, user.actor
    document = documents.get_document(runtime, actor, document_id)
    review = decisions.get_review(runtime, actor, document_id)
    with runtime.snapshot() as session:
        card = find_card(session, actor, document_id)
    current = [analyses.get_analysis(runtime, actor, each.id) for each in review.analyses if each.current]
    findings = [view_finding(finding, each.playbook) for each in current for finding in each.findings]
    shown, following = page_of(_worst_first(findings), cursor)
    return DocumentReview.of(
        document,
        document_id=document.id,
        is_read=card is not None and document.ocr is None,
        unread_pages=card.unread_pages if card else [],
        gaps=card.gaps if card else [],
        state=review.state,
        decision=next((each for each in reversed(review.decisions) if each.version == review.version), None),
        playbooks=[each.playbook for each in current],
        fields=_with_doubts(get_terms(runtime, actor, document_id)) if card else {},
        risk=current[-1].risk if current else None,
        findings=shown,
        notes=list(dict.fromkeys(note for each in current for note in each.notes)),
        next_cursor=following,
    )


def evaluate_rules_preview(
    user: User,
    fields: Annotated[
        dict[Name, Any] | None,
        Field(max_length=100, description='Such as {"payment_terms": "Net 90", "governing_law": "Texas"}.'),
    ] = None,
    document_id: Annotated[Name | None, Field(description="A stored contract, in place of fields.")] = None,
    playbook: Playbook = None,
    yaml: Annotated[str | None, Field(description="An unsaved playbook, in place of a stored one.")] = None,
    perspective: Name | None = None,
    cursor: Cursor = None,
) -> PreviewView:
    """Try a playbook's rules on values that you type, or on a stored contract. No flag is saved."""
    runtime, actor = user.runtime, user.actor
    if document_id is None:
        preview = preview_playbook(runtime, actor, fields or {}, playbook=playbook, yaml=yaml)
        results, not_checked = preview.findings, preview.not_checked
    elif fields or (playbook and yaml):
        raise InvalidInput("Give `fields` or a `document_id`, and a `playbook` or its `yaml`, but not both of either.")
    else:
        yaml = yaml or get_playbook(runtime, actor, playbook or DEFAULT_PLAYBOOK).yaml
        results, not_checked = preview_on_document(runtime, actor, document_id, yaml, perspective=perspective), []
    shown, following = page_of(_worst_first([view_finding(each) for each in results]), cursor)
    return PreviewView(findings=shown, not_checked=not_checked, next_cursor=following)


def list_pending_documents(
    user: User, collection: Collection = None, severity: LeastSeverity = None, cursor: Cursor = None
) -> Queue:
    """List the undecided contracts, analysed or not, and any flagged since approval. The most severe come first."""
    return _queue(user, DocumentState.PENDING, collection, severity, cursor)


def list_escalated_documents(
    user: User, collection: Collection = None, severity: LeastSeverity = None, cursor: Cursor = None
) -> Queue:
    """List the contracts that were escalated to a person, each with the reason and its decision_id."""
    return _queue(user, DocumentState.ESCALATED, collection, severity, cursor)


def submit_review_action(
    user: User,
    document_id: DocumentId,
    action: Literal["approve", "reject", "escalate"],
    reason: Annotated[Words | None, Field(description="Needed to reject or escalate.")] = None,
    replaces: Replaces = None,
    version: Annotated[VersionNumber | None, Field(description="Refuse if this is no longer the newest.")] = None,
) -> Decided:
    """Approve, reject or escalate a contract in the user's name. Its flags stay as they are."""
    review = decisions.decide_document(
        user.runtime,
        user.actor,
        document_id,
        action,
        reason=reason,
        version=version,
        replaces=replaces,
    )
    made = review.decisions[-1]
    checked = [each.rule for each in made.rules_checked]
    return Decided.of(review, decision=made, rules_checked=checked)


def override_flag(
    user: User,
    flag_id: FlagId,
    reason: Annotated[Words, Field(description="Why. It is kept with the decision.")],
    status: Annotated[StatusName, Field(description="What the finding should be.")] = "meets",
    replaces: Replaces = None,
) -> FindingView:
    """Override a finding in the user's name, because it is wrong or is accepted anyway."""
    flag = decisions.decide_flag(
        user.runtime,
        user.actor,
        flag_id,
        "override",
        reason=reason,
        status=Status(status),
        replaces=replaces,
    )
    return view_finding(flag, flag.playbook)


def _worst_first(findings: list[FindingView]) -> list[FindingView]:
    return sorted(findings, key=lambda each: (each.status == Status.MEETS, len(Severity(each.severity).and_above())))


def _queue(user: User, state: DocumentState, collection: str | None, least: str | None, cursor: str | None) -> Queue:
    offset, filters = offset_of(cursor), queues.Filters(collection, severity=Severity(least) if least else None)
    page = queues.list_queue(user.runtime, user.actor, filters, states=[state], unanalysed=True, offset=offset)
    shown = fitting(map(Waiting.of, page.documents))
    return Queue(documents=shown, total=page.total, next_cursor=cursor_after(offset + len(shown), page.total))


def _with_doubts(terms: ContractTerms) -> dict[str, str]:
    return {name: ". ".join([words, *terms.fields[name].doubts]) for name, words in terms.fields_in_words.items()}
