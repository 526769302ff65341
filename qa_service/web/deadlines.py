"""Renewals and notice deadlines."""

from litestar import Response, get

from qa_service.access.collections import list_collections
from qa_service.actors.actor import Actor
from qa_service.alerts.following import watching_among
from qa_service.asking.narrowing import deadlines_of
from qa_service.http.documents import attachment
from qa_service.register.deadlines import calendar
from qa_service.register.deadlines.export import export_calendar
from qa_service.runtime import Runtime
from qa_service.web.forms import PageNumber, SearchWords
from qa_service.web.rendering import PAGE_SIZE, Page, page

_ANY_TIME = "all"


def _limit(within: str) -> str | None:
    return None if within == _ANY_TIME else within


@get("/deadlines", sync_to_thread=True)
def deadlines(
    runtime: Runtime,
    actor: Actor,
    within: str = "1y",
    collection: str | None = None,
    only: SearchWords = None,
    number: PageNumber = 1,
) -> Page:
    found = deadlines_of(runtime, actor, only=only, collection=collection, within=_limit(within), as_of=None)
    shown = [*found.deadlines, *found.undetermined][(number - 1) * PAGE_SIZE : number * PAGE_SIZE]
    return page(
        "deadlines.html",
        actor,
        found=found,
        shown=shown,
        watching=watching_among(runtime, actor, [each.document_id for each in shown]),
        query={"within": within, "collection": collection, "only": only},
        number=number,
        collections=list_collections(runtime, actor),
    )


@get("/deadlines.ics", sync_to_thread=True)
def export(runtime: Runtime, actor: Actor, within: str = "1y", collection: str | None = None) -> Response[bytes]:
    events = export_calendar(runtime, actor, collection=collection, within=_limit(within))
    return attachment("deadlines.ics", calendar.MEDIA_TYPE, events)


ROUTES = [deadlines, export]
