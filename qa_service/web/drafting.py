"""Lint, comparisons and redlines."""

from typing import Annotated
from uuid import UUID

from litestar import Response, get, post
from litestar.params import URLEncodedBody
from pydantic import Field

from qa_service.actors.actor import Actor
from qa_service.drafting.lint.rules import RULES
from qa_service.drafting.opening import Stored
from qa_service.drafting.redline.service import preview_redline, redline_contract
from qa_service.drafting.service import compare_contracts, lint_contract
from qa_service.errors import InvalidInput, NotFound
from qa_service.http.drafting import marked_up
from qa_service.http.parameters import VersionParameter
from qa_service.inputs import Name
from qa_service.library.documents import DocumentInfo, get_document
from qa_service.review.following import current_analysis
from qa_service.runtime import Runtime
from qa_service.web.choices import ChoicesForm
from qa_service.web.rendering import Page, page
from qa_service.web.tabs import Values, View


class RedlineForm(ChoicesForm):
    playbook: Name | None = None
    internal: bool = False
    theirs: Annotated[str, Field(max_length=10_000)] = ""  # a name a line


def lint_tab(runtime: Runtime, actor: Actor, document: DocumentInfo, view: View) -> Values:
    return {"report": lint_contract(runtime, actor, Stored(document.id), enable=RULES if view.strict else ())}


@get("/compare", sync_to_thread=True)
def compare(
    runtime: Runtime,
    actor: Actor,
    old: UUID,
    new: UUID,
    old_version: VersionParameter = None,
    new_version: VersionParameter = None,
) -> Page:
    comparison = compare_contracts(runtime, actor, Stored(old, old_version), Stored(new, new_version))
    return page("compare.html", actor, comparison=comparison)


@get("/contracts/{document_id:str}/redline", sync_to_thread=True)
def edits(runtime: Runtime, actor: Actor, document_id: str, playbook: str | None = None) -> Page:
    if current_analysis(runtime, actor, document_id, playbook=playbook) is None:
        raise NotFound("This contract has not been reviewed yet. Open its Review tab, and choose a playbook.")
    return _preview(runtime, actor, document_id, RedlineForm(playbook=playbook))


@post("/contracts/{document_id:str}/redline/preview", status_code=200, sync_to_thread=True)
def preview(runtime: Runtime, actor: Actor, document_id: str, data: URLEncodedBody[RedlineForm]) -> Page:
    return _preview(runtime, actor, document_id, data)


@post("/contracts/{document_id:str}/redline", status_code=200, sync_to_thread=True)
def redline(runtime: Runtime, actor: Actor, document_id: str, data: URLEncodedBody[RedlineForm]) -> Response[bytes]:
    if not data.picks:
        raise InvalidInput("Every edit is skipped. Keep at least one.")
    theirs = data.theirs.splitlines()
    made = redline_contract(
        runtime, actor, document_id, data.picks, playbook=data.playbook, internal=data.internal, theirs=theirs
    )
    return marked_up(made)


def _preview(runtime: Runtime, actor: Actor, document_id: str, sent: RedlineForm) -> Page:
    shown = preview_redline(runtime, actor, document_id, sent.picks, playbook=sent.playbook)
    return page(
        "redline.html", actor, document=get_document(runtime, actor, document_id), preview=shown, chosen=sent.choice
    )


ROUTES = [compare, edits, preview, redline]
