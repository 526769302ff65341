"""The team's own terms, and the register's import and export."""

from litestar import get, post
from litestar.concurrency import sync_to_thread
from litestar.params import MultipartBody, URLEncodedBody
from litestar.response import Redirect

from qa_service.access.collections import collection_names, list_collections
from qa_service.actors.actor import Actor, Role
from qa_service.http.register import LARGEST_FORM, ImportForm, TermQuestion, imported
from qa_service.inputs import Name
from qa_service.register.terms import TEAM_KINDS, KindName
from qa_service.runtime import Runtime
from qa_service.team.definitions import change_term, define_term, delete_term, list_team_terms, retry_term
from qa_service.team.importing import ImportReport
from qa_service.web.forms import Form
from qa_service.web.rendering import Page, page, see


class TermForm(Form):
    label: Name
    kind: KindName = "text"
    question: TermQuestion = ""


@get("/register", sync_to_thread=True)
def register(runtime: Runtime, actor: Actor) -> Page:
    return _screen(runtime, actor, None, [])


@post("/register/import", status_code=200, request_max_body_size=LARGEST_FORM)
async def import_sheet(runtime: Runtime, actor: Actor, data: MultipartBody[ImportForm]) -> Page:
    return await sync_to_thread(_screen, runtime, actor, await imported(runtime, actor, data), data.column)


def _screen(runtime: Runtime, actor: Actor, report: ImportReport | None, chosen: list[str]) -> Page:
    return page(
        "register/screen.html",
        actor,
        terms=list_team_terms(runtime),
        kinds=list(TEAM_KINDS),
        collections=list_collections(runtime, actor),
        writable=collection_names(runtime, actor, Role.REVIEWER),
        report=report,
        chosen={each.rpartition("=")[0]: each for each in chosen if each},
    )


@post("/register/terms", sync_to_thread=True)
def define(runtime: Runtime, actor: Actor, data: URLEncodedBody[TermForm]) -> Redirect:
    define_term(runtime, actor, data.label, data.kind, data.question)
    return see("register")


@post("/register/terms/{name:str}", sync_to_thread=True)
def change(runtime: Runtime, actor: Actor, name: str, data: URLEncodedBody[TermForm]) -> Redirect:
    change_term(runtime, actor, name, label=data.label, question=data.question)
    return see("register")


@post("/register/terms/{name:str}/retry", sync_to_thread=True)
def retry(runtime: Runtime, actor: Actor, name: str) -> Redirect:
    retry_term(runtime, actor, name)
    return see("register")


@post("/register/terms/{name:str}/delete", sync_to_thread=True)
def delete(runtime: Runtime, actor: Actor, name: str) -> Redirect:
    delete_term(runtime, actor, name)
    return see("register")


ROUTES = [register, import_sheet, define, change, retry, delete]
