"""The tools for a user's own alerts. Acknowledging silences everyone's, and so is left to a person."""

from datetime import date
from typing import Annotated
from uuid import UUID

from pydantic import Field

from qa_service.alerts import following
from qa_service.alerts.results import Acknowledgement
from qa_service.cursors import cursor_after, offset_of
from qa_service.inputs import Name
from qa_service.mcp.arguments import Cursor, DocumentId, fitting
from qa_service.mcp.caller import User
from qa_service.mcp.views import Quote, View

_PAGE = 25


class DateView(View):
    """`days_left` is below 0 once it has passed."""

    document_id: UUID
    name: str
    what: str
    day: date
    days_left: int
    acknowledged: Acknowledgement | None = None
    notes: list[str]
    citations: list[Quote]


class Dates(View):
    """`uncounted` contracts are still being read."""

    alerts: list[DateView]
    total: int
    uncounted: int
    next_cursor: str | None = None


class Following(View):
    """`reason` says why the user is told even without following it."""

    document_id: UUID
    following: bool
    reason: str | None = None
    alerts: list[DateView]


def list_alerts(
    user: User,
    which: Annotated[following.Which, Field(description="unwatched: those of which nobody is told.")] = "open",
    within: Annotated[Name | None, Field(description="Such as 90d. The user's longest lead time, if left out.")] = None,
    cursor: Cursor = None,
) -> Dates:
    """List the dates to act on, of the contracts that the user owns or follows. Only a person can acknowledge one."""
    offset = offset_of(cursor)
    found = following.list_alerts(user.runtime, user.actor, which, within=within, offset=offset, limit=_PAGE)
    shown = fitting(map(DateView.of, found.alerts))
    return Dates.of(found, alerts=shown, next_cursor=cursor_after(offset + len(shown), found.total) if shown else None)


def follow_contract(user: User, document_id: DocumentId) -> Following:
    """Have the user told before a contract's notice date, option or end."""
    return Following.of(following.set_following(user.runtime, user.actor, document_id, True))
