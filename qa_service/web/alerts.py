"""The Alerts screen, and the buttons that follow a contract, acknowledge a date and save a question."""

import re
from datetime import date
from typing import Annotated
from uuid import UUID

from litestar import get, post
from litestar.params import URLEncodedBody
from litestar.response import Redirect
from pydantic import BeforeValidator

from qa_service.access.collections import list_collections
from qa_service.actors.actor import Actor
from qa_service.alerts import feeds, following, questions
from qa_service.alerts.channels import list_deliveries
from qa_service.http.alerts import Note, site_of
from qa_service.inputs import Name, Question
from qa_service.register.deadlines.schedule import DateKind
from qa_service.runtime import Runtime
from qa_service.web.filters import PlanForm
from qa_service.web.forms import Form, PageNumber
from qa_service.web.rendering import PAGE_SIZE, PREFIX, AnyRequest, Page, page, see, url

_DELIVERIES_SHOWN = 10


def _days(typed: object) -> list[int]:
    days = re.split(r"(?:[\s,;]|and|days?)+", str(typed).lower())
    if not all(re.fullmatch(r"[0-9]{0,6}", each) for each in days):
        raise ValueError("give numbers of days, such as 60, 30, 7")
    return [int(each) for each in days if each]


TypedDays = Annotated[list[int], BeforeValidator(_days)]


class PreferencesForm(Form):
    lead_days: TypedDays
    digest: bool = False
    follows_all: bool = False
    collections: tuple[Name, ...] = ()


class FollowForm(Form):
    following: bool


class AcknowledgeForm(Form):
    kind: DateKind
    day: date
    note: Note | None = None
    undo: bool = False


class SaveForm(PlanForm):
    question: Question
    needs_its_plan: bool = False


class FeedForm(Form):
    only_mine: bool = False
    collection: Name | None = None


def _screen(
    runtime: Runtime, actor: Actor, which: following.Which = "open", number: int = 1, made: feeds.Feed | None = None
) -> Page:
    return page(
        "alerts/screen.html",
        actor,
        which=which,
        number=number,
        found=following.list_alerts(runtime, actor, which, offset=(number - 1) * PAGE_SIZE, limit=PAGE_SIZE),
        preferences=following.preferences_of(runtime, actor),
        collections=list_collections(runtime, actor),
        questions=questions.list_questions(runtime, actor),
        feeds=feeds.list_feeds(runtime, actor),
        made=made,
        deliveries=list_deliveries(runtime, actor, limit=_DELIVERIES_SHOWN),
    )


def _back(request: AnyRequest) -> Redirect:
    """To the screen that had the button."""
    path, query = re.sub(r"^https?://[^/]*|#.*", "", request.headers.get("referer", "")).partition("?")[::2]
    is_ours = path.startswith(f"{PREFIX}/")
    return Redirect(f"{path}?{query}".removesuffix("?") if is_ours else url("alerts"), status_code=303)


@get("/alerts", sync_to_thread=True)
def alerts(runtime: Runtime, actor: Actor, which: following.Which = "open", number: PageNumber = 1) -> Page:
    return _screen(runtime, actor, which, number)


@post("/alerts/preferences", sync_to_thread=True)
def change_preferences(runtime: Runtime, actor: Actor, data: URLEncodedBody[PreferencesForm]) -> Redirect:
    following.set_preferences(runtime, actor, **data.model_dump())
    return see("alerts")


@post("/contracts/{document_id:str}/follow", sync_to_thread=True)
def follow(
    request: AnyRequest, runtime: Runtime, actor: Actor, document_id: str, data: URLEncodedBody[FollowForm]
) -> Redirect:
    following.set_following(runtime, actor, document_id, data.following)
    return _back(request)


@post("/contracts/{document_id:str}/acknowledge", sync_to_thread=True)
def acknowledge(
    request: AnyRequest, runtime: Runtime, actor: Actor, document_id: str, data: URLEncodedBody[AcknowledgeForm]
) -> Redirect:
    if data.undo:
        following.reopen(runtime, actor, document_id, data.kind, data.day)
    else:
        following.acknowledge(runtime, actor, document_id, data.kind, data.day, data.note)
    return _back(request)


@post("/alerts/questions", sync_to_thread=True)
def save_question(runtime: Runtime, actor: Actor, data: URLEncodedBody[SaveForm]) -> Redirect:
    questions.save_as_asked(
        runtime, actor, data.question, data.plan, data.collection, needs_its_plan=data.needs_its_plan
    )
    return see("alerts")


@post("/alerts/questions/{question_id:uuid}/remove", sync_to_thread=True)
def forget_question(runtime: Runtime, actor: Actor, question_id: UUID) -> Redirect:
    questions.forget_question(runtime, actor, question_id)
    return see("alerts")


@post("/alerts/feeds", status_code=200, sync_to_thread=True)
def make_feed(request: AnyRequest, runtime: Runtime, actor: Actor, data: URLEncodedBody[FeedForm]) -> Page:
    return _screen(runtime, actor, made=feeds.make_feed(runtime, actor, site_of(request), **data.model_dump()))


@post("/alerts/feeds/{feed_id:uuid}/revoke", sync_to_thread=True)
def revoke_feed(runtime: Runtime, actor: Actor, feed_id: UUID) -> Redirect:
    feeds.revoke_feed(runtime, actor, feed_id)
    return see("alerts")


ROUTES = [alerts, change_preferences, follow, acknowledge, save_question, forget_question, make_feed, revoke_feed]
