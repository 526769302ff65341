"""What a negotiation shows: its rounds, and its points with the history of each."""

from datetime import date, datetime
from typing import Literal
from uuid import UUID

from pydantic import BaseModel

from qa_service.drafting.compare.results import Piece
from qa_service.drafting.redline.preview import ProposedEdit
from qa_service.review.playbooks.ladder import Rung
from qa_service.review.results import Severity, Status
from retrieval.citations import Citation

Sender = Literal["us", "them"]
Answer = Literal["accepted", "rejected", "countered"]
PointState = Literal["open", "waiting", "to_check", "settled", "conceded"]


class Passage(BaseModel):
    """Whole sentences of the round's text, with what changed in them since the round before."""

    citation: Citation
    pieces: list[Piece]


class Request(BaseModel):
    """Something that we asked for. `key` is a rule's id, `risk:CATEGORY`, or `change:ROUND.N` for any other point."""

    key: str
    title: str
    rung: Literal["preferred", "fallback", "own"]
    is_comment: bool  # the words were left as they were
    comment: str
    passages: list[Passage]


class Response(BaseModel):
    """What their draft does with a request. `rung` is where it then stands on the rule's ladder."""

    key: str
    title: str
    answer: Answer
    rung: Rung | None = None
    is_untracked: bool = False  # a counter that their file does not show as a tracked change
    passages: list[Passage]


class Change(BaseModel):
    """One of theirs. `counters` is the key of the request that it answers, if it is listed for being untracked."""

    key: str
    title: str
    is_tracked: bool
    counters: str | None = None
    passage: Passage


class Comment(BaseModel):
    author: str
    words: str


class Standing(BaseModel):
    """How a round's text stands under one rule."""

    key: str
    title: str
    severity: Severity
    status: Status
    rung: Rung
    note: str
    citations: list[Citation]


class RoundBody(BaseModel):
    """`changes` have the untracked first. `authors` made the file's comments and its new tracked changes."""

    requests: list[Request] = []
    responses: list[Response] = []
    changes: list[Change] = []
    comments: list[Comment] = []
    authors: list[str] = []
    standings: list[Standing] = []
    conceded: list[str] = []
    cover_note: str | None = None
    warnings: list[str] = []


class Round(RoundBody):
    number: int
    version: int
    filename: str
    sender: Sender
    sent_by: str | None
    sent_on: date
    recorded_by: str
    agreed_by: str | None
    agreed_at: datetime | None


class Step(BaseModel):
    round: int
    what: str
    passages: list[Passage] = []


class Point(BaseModel):
    """`open` waits for us, and `waiting` for them. `to_check` is a rule that Pincite could not decide."""

    key: str
    title: str
    state: PointState
    severity: Severity | None = None
    rung: Rung | None = None
    note: str | None = None
    citations: list[Citation] = []
    history: list[Step]


class Negotiation(BaseModel):
    """`name` is what a person types to agree. `unrecorded_version` is a newer version that no round accounts for."""

    document_id: UUID
    name: str
    playbook: str
    party: str
    state: Literal["our_turn", "their_turn", "agreed"]
    rounds: list[Round]
    points: list[Point]
    unrecorded_version: int | None


class Reply(BaseModel):
    """What Pincite would send in answer to round `replies_to`. `advice` says, by key, why each edit is proposed."""

    replies_to: int
    edits: list[ProposedEdit]
    others: list[ProposedEdit]
    advice: dict[str, str]
    cover_note: str
