"""Routes for one's own alerts: dates, following, acknowledging, saved questions and calendar feeds."""

from datetime import date
from typing import Annotated, Any
from uuid import UUID

from litestar import Request, Response, delete, get, patch, post, put
from litestar.params import Parameter
from pydantic import AfterValidator, BaseModel, Field

from qa_service.actors.actor import Actor
from qa_service.alerts import feeds, following, questions
from qa_service.alerts.results import Alert, AlertPage, Watching
from qa_service.asking.plans.plan import Plan
from qa_service.cursors import offset_of
from qa_service.http.parameters import LimitParameter
from qa_service.inputs import Body, Name, Question, Words
from qa_service.register.deadlines.calendar import MEDIA_TYPE
from qa_service.register.deadlines.schedule import DateKind
from qa_service.runtime import Runtime

LONGEST_NOTE = 500


def _short(note: str) -> str:
    if len(note) > LONGEST_NOTE:
        raise ValueError(f"it is too long; shorten it to {LONGEST_NOTE} characters")
    return note


Note = Annotated[Words, AfterValidator(_short)]
LeadDays = Annotated[list[int], Field(max_length=100, description="How many days before a date to tell of it.")]
Names = Annotated[list[Name], Field(max_length=200)]


class PreferencesChange(Body):
    """What is left out stays as it is."""

    lead_days: LeadDays | None = None
    digest: bool | None = None
    follows_all: bool | None = None
    collections: Names | None = None


class Acknowledging(Body):
    kind: DateKind
    day: date
    note: Note | None = None


class QuestionToSave(Body):
    """With a `plan`, that is what is run, and the `question` is only its name."""

    question: Question | None = None
    plan: Plan | None = None
    collection: Name | None = None


class NewFeed(Body):
    """`only_mine` keeps it to the contracts that you own or follow."""

    only_mine: bool = True
    collection: Name | None = None


class QuestionList(BaseModel):
    questions: list[questions.SavedQuestion]


class FeedList(BaseModel):
    feeds: list[feeds.Feed]


def site_of(request: Request[Any, Any, Any]) -> str:
    """A browser knows whether it used TLS, whatever proxy is between."""
    return request.headers.get("origin") or str(request.base_url)


@get("/alerts", sync_to_thread=True)
def alerts(
    runtime: Runtime,
    actor: Actor,
    which: following.Which = "open",
    within: Annotated[str | None, Parameter(description="Such as 90d. Your longest lead time, if left out.")] = None,
    cursor: str | None = None,
    limit: LimitParameter = 100,
) -> AlertPage:
    """List the dates of the contracts that you own or follow; or, with `unwatched`, those of which nobody is told."""
    return following.list_alerts(runtime, actor, which, within=within, offset=offset_of(cursor), limit=limit)


@get("/alerts/preferences", sync_to_thread=True)
def preferences(runtime: Runtime, actor: Actor) -> following.Preferences:
    """Get your lead times, what you follow, and where your alerts go."""
    return following.preferences_of(runtime, actor)


@patch("/alerts/preferences", sync_to_thread=True)
def change_preferences(runtime: Runtime, actor: Actor, data: PreferencesChange) -> following.Preferences:
    """Choose your lead times, the weekly digest, and the collections that you follow."""
    return following.set_preferences(runtime, actor, **data.model_dump())


@get("/documents/{document_id:str}/alerts", sync_to_thread=True)
def contract_alerts(runtime: Runtime, actor: Actor, document_id: str) -> Watching:
    """Get a contract's next dates, who has acknowledged them, and whether you are told of them."""
    return following.watching(runtime, actor, document_id)


@put("/documents/{document_id:str}/follow", sync_to_thread=True)
def follow(runtime: Runtime, actor: Actor, document_id: str) -> Watching:
    """Follow a contract, to be told before its dates."""
    return following.set_following(runtime, actor, document_id, True)


@delete("/documents/{document_id:str}/follow", status_code=200, sync_to_thread=True)
def unfollow(runtime: Runtime, actor: Actor, document_id: str) -> Watching:
    """Stop following a contract."""
    return following.set_following(runtime, actor, document_id, False)


@post("/documents/{document_id:str}/acknowledgements", status_code=200, sync_to_thread=True)
def acknowledge(runtime: Runtime, actor: Actor, document_id: str, data: Acknowledging) -> Alert:
    """Acknowledge a date, which stops everyone's alerts of it."""
    return following.acknowledge(runtime, actor, document_id, data.kind, data.day, data.note)


@delete("/documents/{document_id:str}/acknowledgements/{kind:str}/{day:date}", sync_to_thread=True)
def reopen(runtime: Runtime, actor: Actor, document_id: str, kind: DateKind, day: date) -> None:
    """Undo an acknowledgement."""
    following.reopen(runtime, actor, document_id, kind, day)


@get("/alerts/questions", sync_to_thread=True)
def saved_questions(runtime: Runtime, actor: Actor) -> QuestionList:
    """List your saved questions."""
    return QuestionList(questions=questions.list_questions(runtime, actor))


@post("/alerts/questions", sync_to_thread=True)
def save_question(runtime: Runtime, actor: Actor, data: QuestionToSave) -> questions.SavedQuestion:
    """Save a question across contracts, to be told when its answer changes."""
    return questions.save_question(runtime, actor, data.question, data.plan, data.collection)


@delete("/alerts/questions/{question_id:uuid}", sync_to_thread=True)
def forget_question(runtime: Runtime, actor: Actor, question_id: UUID) -> None:
    """Remove a saved question."""
    questions.forget_question(runtime, actor, question_id)


@get("/alerts/feeds", sync_to_thread=True)
def calendar_feeds(runtime: Runtime, actor: Actor) -> FeedList:
    """List your calendar feeds, without their addresses."""
    return FeedList(feeds=feeds.list_feeds(runtime, actor))


@post("/alerts/feeds", sync_to_thread=True)
def make_feed(request: Request[Any, Any, Any], runtime: Runtime, actor: Actor, data: NewFeed) -> feeds.Feed:
    """Make a calendar to subscribe to. Its `url` is shown only now."""
    return feeds.make_feed(runtime, actor, site_of(request), **data.model_dump())


@delete("/alerts/feeds/{feed_id:uuid}", sync_to_thread=True)
def revoke_feed(runtime: Runtime, actor: Actor, feed_id: UUID) -> None:
    """Revoke a calendar feed."""
    feeds.revoke_feed(runtime, actor, feed_id)


@get(feeds.FEED_FOLDER + "{token:str}/deadlines.ics", sync_to_thread=True)
def read_feed(runtime: Runtime, token: str) -> Response[bytes]:
    """Get a calendar feed. Its address is its key."""
    headers = {"Cache-Control": "no-store", "X-Robots-Tag": "noindex"}
    return Response(feeds.read_feed(runtime, token), media_type=MEDIA_TYPE, headers=headers)


ROUTES = [
    *(alerts, preferences, change_preferences, contract_alerts, follow, unfollow, acknowledge, reopen),
    *(saved_questions, save_question, forget_question, calendar_feeds, make_feed, revoke_feed, read_feed),
]
