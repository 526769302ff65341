"""The contract screen: the document, beside one tab of the panel."""

from typing import Annotated, Literal
from uuid import UUID

from litestar import get, post
from litestar.params import URLEncodedBody
from litestar.response import Redirect

from qa_service.access.roles import role_in
from qa_service.actors.actor import Actor, Role
from qa_service.alerts.following import watching
from qa_service.asking.feedback.marking import list_feedback
from qa_service.asking.history import past_question, past_questions
from qa_service.asking.routing import ask_document
from qa_service.library.documents import DocumentInfo, cite_span, get_document, open_text
from qa_service.runtime import Runtime
from qa_service.web.details import details_tab
from qa_service.web.drafting import lint_tab
from qa_service.web.fields import fields_tab
from qa_service.web.forms import EventNumber, QuestionForm
from qa_service.web.rendering import AnyRequest, Page, is_swap, page, see
from qa_service.web.review import review_tab, risk_tab
from qa_service.web.signing import sign_tab
from qa_service.web.tabs import Tab, Values, View
from qa_service.web.typesetting import outline
from qa_service.web.viewer import QuoteParameter, sheets_of, span_of


def _ask_tab(runtime: Runtime, actor: Actor, document: DocumentInfo, view: View) -> Values:
    return {
        "opened": past_question(runtime, actor, document.id, view.answer) if view.answer else None,
        "earlier": past_questions(runtime, actor, document.id),
        "corrections": list_feedback(runtime, actor, document.id),
    }


def _outline_tab(runtime: Runtime, actor: Actor, document: DocumentInfo, _: View) -> Values:
    return {"outline": list(outline(open_text(runtime, actor, document.id).text))}


_TABS: dict[str, Tab] = {
    "ask": _ask_tab,
    "fields": fields_tab,
    "outline": _outline_tab,
    "review": review_tab,
    "risk": risk_tab,
    "lint": lint_tab,
    "details": details_tab,
    "sign": sign_tab,
}
TabName = Literal["ask", "fields", "outline", "review", "risk", "lint", "details", "sign"]


@get("/contracts/{document_id:str}", sync_to_thread=True)
def contract(
    request: AnyRequest,
    runtime: Runtime,
    actor: Actor,
    document_id: str,
    tab: TabName = "ask",
    answer: EventNumber = None,
    before: EventNumber = None,
    text: str | None = None,
    quote: Annotated[str | None, QuoteParameter] = None,
    analysis: UUID | None = None,
    flag: UUID | None = None,
    strict: bool = False,
) -> Page:
    document, view = get_document(runtime, actor, document_id), View(answer, before, analysis, flag, strict)
    role = role_in(runtime, actor, document.collection) or Role.READER
    return page(
        f"contract/{tab}.html",
        actor,
        document=document,
        may_review=role >= Role.REVIEWER,
        may_delete=role >= Role.ADMIN,
        watching=watching(runtime, actor, document.id),
        tabs=_TABS,
        tab=tab,
        view=view,
        shared=cite_span(runtime, actor, document.id, span_of(quote), text_id=text) if quote else None,
        sheets=None if is_swap(request) else sheets_of(runtime, actor, document_id, text),
        **_TABS[tab](runtime, actor, document, view) if document.text_id or tab == "details" else {},
    )


@post("/contracts/{document_id:str}/ask", sync_to_thread=True)
def ask(runtime: Runtime, actor: Actor, document_id: str, data: URLEncodedBody[QuestionForm]) -> Redirect:
    return see("contracts", document_id, answer=ask_document(runtime, actor, document_id, data.question).audit_event)


ROUTES = [contract, ask]
