"""The tool that lists deadlines."""

from datetime import date
from typing import Annotated
from uuid import UUID

from pydantic import Field

from qa_service.asking.narrowing import deadlines_of
from qa_service.inputs import Name, Question
from qa_service.mcp.arguments import Collection, Cursor, page_of
from qa_service.mcp.caller import User
from qa_service.mcp.views import Quote, View


class Due(View):
    """Dates are last days. A contract whose dates could not be told has a `reason` in their place."""

    document_id: UUID
    filename: str
    due: date | None = None
    term_end: date | None = None
    renews: bool | None = None
    notice_by: date | None = None
    next_notice_by: date | None = None
    working: list[str] | None = None
    reason: str | None = None
    notes: list[str]
    citations: list[Quote]


class Diary(View):
    """The counts cover every page: searched = due + undetermined + later + expired."""

    as_of: date
    until: date | None = None
    contracts: list[Due]
    searched: int
    due: int
    undetermined: int
    later: int
    expired: int
    read_as: str | None = None
    next_cursor: str | None = None


def list_deadlines(
    user: User,
    within: Annotated[Name | None, Field(description="Such as 90d, 6m or 1y.")] = None,
    as_of: Annotated[date | None, Field(description="Today, if left out.")] = None,
    collection: Collection = None,
    only: Annotated[Question | None, Field(description="Which contracts, in words: leases under Ohio law.")] = None,
    cursor: Cursor = None,
) -> Diary:
    """List when contracts end or renew and when notice is due, soonest first, then those that could not be dated."""
    found = deadlines_of(user.runtime, user.actor, only=only, collection=collection, within=within, as_of=as_of)
    listed = [*found.deadlines, *found.undetermined]
    shown, following = page_of([Due.of(each) for each in listed], cursor)
    counts = {"due": len(found.deadlines), "undetermined": len(found.undetermined)}
    return Diary.of(found, **counts, contracts=shown, next_cursor=following)
