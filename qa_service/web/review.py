"""Reviewing: the queue, a contract's flags and risks, the decisions on them, and the printed report."""

from typing import Annotated, Literal
from uuid import UUID

from litestar import get, post
from litestar.params import QueryParameter, URLEncodedBody
from litestar.response import Redirect

from qa_service.access.collections import list_collections
from qa_service.actors.actor import Actor
from qa_service.archive.browsing import documents_among
from qa_service.asking.flags.flag import ask_flag
from qa_service.asking.history import past_question
from qa_service.errors import NotFound
from qa_service.http.flags import DocumentDeciding, FlagDeciding
from qa_service.http.review import AnalysisRequest
from qa_service.library.documents import DocumentInfo, get_document
from qa_service.review.analyses import Analysis, analyze_document, get_analysis
from qa_service.review.decisions import decide_document, decide_flag, get_flag, get_review
from qa_service.review.following import current_analysis
from qa_service.review.playbooks.store import list_playbooks
from qa_service.review.queues import WAITING, Filters, list_queue
from qa_service.review.report.contents import get_report
from qa_service.review.results import DocumentState, Finding, FlagState, Severity, Status
from qa_service.runtime import Runtime
from qa_service.web.forms import Form, PageNumber, QuestionForm
from qa_service.web.rendering import PAGE_SIZE, AnyRequest, Page, page, see
from qa_service.web.tabs import Values, View

_LOOK_AHEAD = 500  # contracts of the queue, in which to find the next


class AnalysisForm(Form, AnalysisRequest):
    pass


class FlagForm(Form, FlagDeciding):
    pass


class DecisionForm(Form, DocumentDeciding):
    pass


def risk_tab(runtime: Runtime, actor: Actor, document: DocumentInfo, view: View) -> Values:
    return {"analysis": _analysis(runtime, actor, document, view.analysis), "playbooks": list_playbooks(runtime, actor)}


def review_tab(runtime: Runtime, actor: Actor, document: DocumentInfo, view: View) -> Values:
    values = risk_tab(runtime, actor, document, view)
    flags, met = _sorted(values["analysis"])
    waiting = [entry.document_id for entry in list_queue(runtime, actor, limit=_LOOK_AHEAD).documents]
    at = waiting.index(document.id) if document.id in waiting else -1
    return values | {
        "review": get_review(runtime, actor, document.id),
        "flags": flags,
        "met": met,
        "focus": view.flag if view.answer else _next_pending(flags, view.flag),
        "opened": past_question(runtime, actor, document.id, view.answer) if view.answer else None,
        "following": next(iter(waiting[at + 1 :] + waiting[: max(at, 0)]), None),
    }


def _analysis(runtime: Runtime, actor: Actor, document: DocumentInfo, analysis_id: UUID | None) -> Analysis | None:
    if analysis_id is None:
        return current_analysis(runtime, actor, document.id)
    analysis = get_analysis(runtime, actor, analysis_id)
    if analysis.document_id != document.id:
        raise NotFound("That analysis is of another contract. Open this contract’s Review tab.")
    return analysis


def _sorted(analysis: Analysis | None) -> tuple[list[Finding], list[Finding]]:
    """The flags, worst first, and the rules that were met."""
    findings = analysis.findings if analysis else []
    met = [each for each in findings if each.status == each.final_status == Status.MEETS]
    flags = [each for each in findings if each not in met]
    return sorted(flags, key=lambda flag: len(flag.severity.and_above())), met


def _next_pending(flags: list[Finding], after: UUID | None) -> UUID | None:
    at = next((position for position, flag in enumerate(flags) if flag.id == after), 0)
    return next((flag.id for flag in flags[at:] + flags[:at] if flag.state == FlagState.PENDING), None)


@get("/review", sync_to_thread=True)
def queue(
    request: AnyRequest,
    runtime: Runtime,
    actor: Actor,
    decided: Annotated[DocumentState | None, QueryParameter(name="state")] = None,
    collection: str | None = None,
    playbook: str | None = None,
    rule: str | None = None,
    severity: Severity | None = None,
    number: PageNumber = 1,
) -> Page:
    filters, states = Filters(collection, playbook, rule, severity), [decided] if decided else WAITING
    shown = list_queue(runtime, actor, filters, states=states, offset=(number - 1) * PAGE_SIZE, limit=PAGE_SIZE)
    return page(
        "queue.html",
        actor,
        shown=shown,
        documents=documents_among(runtime, actor, (entry.document_id for entry in shown.documents)),
        query=dict(request.query_params),
        number=number,
        collections=list_collections(runtime, actor),
        playbooks=list_playbooks(runtime, actor),
    )


@post("/contracts/{document_id:str}/analyze", sync_to_thread=True)
def analyze(
    runtime: Runtime,
    actor: Actor,
    document_id: str,
    data: URLEncodedBody[AnalysisForm],
    tab: Literal["review", "risk"] = "review",
) -> Redirect:
    analyze_document(runtime, actor, document_id, **dict(data))
    return see("contracts", document_id, tab=tab)


@post("/flags/{flag_id:str}/decision", sync_to_thread=True)
def decide_on_flag(runtime: Runtime, actor: Actor, flag_id: str, data: URLEncodedBody[FlagForm]) -> Redirect:
    flag = decide_flag(runtime, actor, flag_id, **dict(data))
    return see("contracts", flag.document_id, tab="review", analysis=flag.analysis_id, flag=flag.id)


@post("/flags/{flag_id:str}/ask", sync_to_thread=True)
def ask_about_flag(runtime: Runtime, actor: Actor, flag_id: str, data: URLEncodedBody[QuestionForm]) -> Redirect:
    flag = get_flag(runtime, actor, flag_id)
    answer = ask_flag(runtime, actor, flag.id, data.question).audit_event
    return see("contracts", flag.document_id, tab="review", analysis=flag.analysis_id, flag=flag.id, answer=answer)


@post("/contracts/{document_id:str}/decision", sync_to_thread=True)
def decide_on_contract(
    runtime: Runtime, actor: Actor, document_id: str, data: URLEncodedBody[DecisionForm]
) -> Redirect:
    decide_document(runtime, actor, document_id, **dict(data))
    return see("contracts", document_id, tab="review")


@get("/contracts/{document_id:str}/report", sync_to_thread=True)
def report(runtime: Runtime, actor: Actor, document_id: str, analysis: UUID | None = None) -> Page:
    document = get_document(runtime, actor, document_id)
    if (found := _analysis(runtime, actor, document, analysis)) is None:
        raise NotFound("This contract has not been reviewed yet. Open its Review tab, and choose a playbook.")
    return page("report.html", actor, report=get_report(runtime, actor, found.id))


ROUTES = [queue, analyze, decide_on_flag, ask_about_flag, decide_on_contract, report]
