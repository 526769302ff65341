"""Routes for renewals and notice deadlines."""

from datetime import date
from typing import Annotated

from litestar import Response, get
from litestar.params import Parameter

from qa_service.actors.actor import Actor
from qa_service.asking.narrowing import deadlines_of
from qa_service.http.documents import attachment
from qa_service.http.parameters import OnlyParameter
from qa_service.register.deadlines.calendar import MEDIA_TYPE
from qa_service.register.deadlines.export import export_calendar
from qa_service.register.deadlines.schedule import Deadlines
from qa_service.runtime import Runtime

Within = Annotated[str | None, Parameter(description="Such as 90d, 12w, 6m or 1y. No limit, if left out.")]
AsOf = Annotated[date | None, Parameter(description="The day to count from. Today, if left out.")]


@get("/deadlines", sync_to_thread=True)
def deadlines(
    runtime: Runtime,
    actor: Actor,
    within: Within = None,
    as_of: AsOf = None,
    collection: str | None = None,
    only: OnlyParameter = None,
) -> Deadlines:
    """List each contract's current term end and last day to give notice, with the arithmetic and the clauses."""
    return deadlines_of(runtime, actor, only=only, collection=collection, within=within, as_of=as_of)


@get("/deadlines.ics", sync_to_thread=True)
def deadlines_calendar(
    runtime: Runtime, actor: Actor, within: Within = None, as_of: AsOf = None, collection: str | None = None
) -> Response[bytes]:
    """Get the deadlines as an iCalendar file, with reminders."""
    events = export_calendar(runtime, actor, collection=collection, within=within, as_of=as_of)
    return attachment("deadlines.ics", MEDIA_TYPE, events)


ROUTES = [deadlines, deadlines_calendar]
