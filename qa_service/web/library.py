"""The library: adding contracts, finding them, and acting on several at once."""

from datetime import date
from typing import Annotated, Literal

from litestar import get, post
from litestar.params import URLEncodedBody
from litestar.response import Redirect
from pydantic import Field

from ingest.limits import LARGEST_FILE
from qa_service.access.collections import collection_names, list_collections
from qa_service.actors.actor import Actor, Role
from qa_service.archive.browsing import LibraryQuery, Order, ReviewFilter, browse_library
from qa_service.asking.search import search
from qa_service.errors import InvalidInput
from qa_service.inputs import Name
from qa_service.library.links import Status
from qa_service.library.rights import reviewable_among
from qa_service.library.scope import Selection
from qa_service.register.families.links import list_proposals
from qa_service.review.analyses import analyze_document
from qa_service.review.playbooks.store import list_playbooks
from qa_service.runtime import Runtime
from qa_service.signing.marking import mark_contracts
from qa_service.web.forms import Form, PageNumber, SearchWords
from qa_service.web.rendering import PAGE_SIZE, AnyRequest, Page, page, see

_DESCENDING_FIRST = ("added", "flags")


class Chosen(Form):
    ids: Annotated[tuple[Name, ...], Field(max_length=PAGE_SIZE)] = ()
    playbook: Name | None = None
    status: Status = Status.SIGNED
    despite_blanks: bool = False

    @property
    def documents(self) -> tuple[str, ...]:
        if not self.ids:
            raise InvalidInput("Tick some contracts first.")
        return self.ids


@get("/", sync_to_thread=True)
def library(
    request: AnyRequest,
    runtime: Runtime,
    actor: Actor,
    q: SearchWords = None,
    party: SearchWords = None,
    law: str | None = None,
    collection: str | None = None,
    status: Status | None = None,
    review: ReviewFilter | None = None,
    dated: Literal["start", "end"] = "end",
    since: date | None = None,
    until: date | None = None,
    term: str | None = None,
    value: SearchWords = None,
    sort: Order = "added",
    reverse: bool = False,
    number: PageNumber = 1,
) -> Page:
    descending = (sort in _DESCENDING_FIRST) != reverse
    asked = LibraryQuery(q, party, law, collection, status, review, dated, since, until, sort, descending, term, value)
    return page(
        "library.html",
        actor,
        asked=asked,
        query=dict(request.query_params),
        number=number,
        shown=browse_library(runtime, actor, asked, offset=(number - 1) * PAGE_SIZE, limit=PAGE_SIZE),
        collections=list_collections(runtime, actor),
        writable=collection_names(runtime, actor, Role.REVIEWER),
        managed=collection_names(runtime, actor, Role.ADMIN),
        playbooks=list_playbooks(runtime, actor),
        largest=LARGEST_FILE,
    )


@get("/search", sync_to_thread=True)
def passages(runtime: Runtime, actor: Actor, q: SearchWords = None) -> Page:
    found = search(runtime, actor, q, Selection(), top_k=30) if q and any(map(str.isalnum, q)) else None
    return page("search.html", actor, q=q or "", found=found)


@get("/links", sync_to_thread=True)
def proposed_links(runtime: Runtime, actor: Actor) -> Page:
    proposals = list_proposals(runtime, actor)
    reviewable = reviewable_among(runtime, actor, (each.document_id for each in proposals))
    return page("links.html", actor, proposals=proposals, reviewable=reviewable)


@post("/chosen/review", sync_to_thread=True)
def review_chosen(runtime: Runtime, actor: Actor, data: URLEncodedBody[Chosen]) -> Redirect:
    for document_id in data.documents:
        analyze_document(runtime, actor, document_id, playbook=data.playbook)
    return see("review")


@post("/chosen/status", sync_to_thread=True)
def mark_chosen(request: AnyRequest, runtime: Runtime, actor: Actor, data: URLEncodedBody[Chosen]) -> Redirect:
    mark_contracts(runtime, actor, data.documents, data.status, despite_blanks=data.despite_blanks)
    return see(**dict(request.query_params))


@post("/chosen/table")
async def tabulate_chosen(data: URLEncodedBody[Chosen]) -> Redirect:
    return see("tables", "new", ids=data.documents)


@post("/chosen/rows")
async def add_chosen(data: URLEncodedBody[Chosen]) -> Redirect:
    return see("tables", "choose", ids=data.documents)


@post("/chosen/move")
async def move_chosen(data: URLEncodedBody[Chosen]) -> Redirect:
    return see("move", ids=data.documents)


ROUTES = [library, passages, proposed_links, review_chosen, mark_chosen, tabulate_chosen, add_chosen, move_chosen]
