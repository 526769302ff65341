"""What the operations on alerts give back, and what a message holds."""

from datetime import date, datetime
from typing import Literal
from uuid import UUID

from pydantic import BaseModel

from qa_service.register.deadlines.schedule import DateKind
from retrieval.citations import Citation


class Acknowledgement(BaseModel):
    by: str
    at: datetime
    note: str | None


class Contract(BaseModel):
    """`name` is its counterparty and title."""

    document_id: UUID
    name: str


class Alert(Contract):
    """One date of one contract. `days_left` is below 0 once it has passed."""

    kind: DateKind
    day: date
    days_left: int
    what: str
    acknowledged: Acknowledgement | None = None
    may_acknowledge: bool = False
    working: list[str] = []
    notes: list[str] = []
    citations: list[Citation] = []


class AlertPage(BaseModel):
    """Soonest first. `uncounted` contracts are still being read, and their dates may be missing or out of date."""

    alerts: list[Alert]
    total: int
    next_cursor: str | None
    uncounted: int


class Watching(BaseModel):
    """How a user stands to one contract. For an amendment, `document_id` is its agreement's."""

    document_id: UUID
    following: bool
    reason: Literal["owner", "collection", "all"] | None  # why they are told without following it
    alerts: list[Alert]


class Undated(Contract):
    reason: str


class Flagged(Contract):
    open_flags: int


class Digest(BaseModel):
    """Each list may be cut short. Its total is not."""

    coming: list[Alert]
    coming_total: int
    flagged: list[Flagged]
    flagged_total: int
    undated: list[Undated]
    undated_total: int
    unwatched: list[Alert]
    unwatched_total: int

    @property
    def is_empty(self) -> bool:
        return not (self.coming or self.flagged or self.undated or self.unwatched)


class ChangedAnswer(BaseModel):
    """`removed_total` also counts contracts that were deleted, or that the reader may no longer see."""

    question_id: UUID
    question: str
    added: list[Contract]
    added_total: int
    removed: list[Contract]
    removed_total: int
    altered: list[Contract]
    altered_total: int
    figures_changed: bool


class Message(BaseModel):
    """A webhook's body. `id` is the same on every try."""

    id: UUID
    type: Literal["alerts", "test"] = "alerts"
    day: date
    alerts: list[Alert] = []
    alerts_total: int = 0
    questions: list[ChangedAnswer] = []
    digest: Digest | None = None

    @property
    def is_empty(self) -> bool:
        return not (self.alerts or self.questions or self.digest)

    @property
    def document_ids(self) -> set[UUID]:
        named: list[Contract] = [*self.alerts]
        named += [own for each in self.questions for own in (*each.added, *each.removed, *each.altered)]
        if digest := self.digest:
            named += [*digest.coming, *digest.flagged, *digest.undated, *digest.unwatched]
        return {each.document_id for each in named}


class Delivery(BaseModel):
    """One that is `waiting` with an `error` is tried again. What a `failed` one held goes into the next."""

    id: UUID
    to: str  # a user's name, or a channel's
    kind: str
    state: Literal["waiting", "sent", "failed"]
    has_digest: bool
    is_test: bool
    tries: int
    error: str | None
    made_at: datetime
    sent_at: datetime | None
