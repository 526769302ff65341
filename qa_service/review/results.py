"""What a review gives: findings, flags, analyses and decisions."""

from datetime import datetime
from enum import StrEnum
from typing import Literal
from uuid import UUID

from pydantic import BaseModel

from retrieval.citations import Citation


class Status(StrEnum):
    MEETS = "meets"
    BREACH = "breach"
    MISSING = "missing"
    UNCLEAR = "unclear"  # could not tell; never shown as meets or missing


class Severity(StrEnum):
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"
    CRITICAL = "critical"

    def and_above(self) -> list["Severity"]:
        ordered = list(Severity)
        return ordered[ordered.index(self) :]


class FlagState(StrEnum):
    PENDING = "pending"
    CONFIRMED = "confirmed"
    OVERRIDDEN = "overridden"


class DocumentState(StrEnum):
    PENDING = "pending"
    APPROVED = "approved"
    REJECTED = "rejected"
    ESCALATED = "escalated"


CheckedBy = Literal["code", "clause_ranker", "trained_check", "reader", "model", "search"]


class Verdict(BaseModel):
    """`citations` are best first. `considered` are the nearest passages, where none settled the rule."""

    status: Status
    checked_by: CheckedBy
    note: str
    confidence: float | None = None
    citations: list[Citation] = []
    considered: list[Citation] = []


class RuleResult(Verdict):
    """`preferred` and `fallback` are the playbook's wording for a redline, and `walk_away` is its last rung."""

    rule: str
    title: str
    severity: Severity
    requirement: str
    why: str | None = None
    preferred: str | None = None
    fallback: str | None = None
    walk_away: str | None = None


class Decision(BaseModel):
    """`agent` names the program that decided for `decided_by`, and is null where a person decided."""

    id: UUID
    reason: str | None
    decided_by: str
    agent: str | None
    decided_at: datetime


class FlagDecision(Decision):
    state: FlagState
    status: Status  # as the reviewer has it


class Finding(RuleResult):
    """`status` is the machine's, and `final_status` allows for an override.

    `state` is null for a `meets` that nobody has looked at. `decisions` are oldest first; the last one stands.
    """

    id: UUID
    state: FlagState | None
    final_status: Status
    decisions: list[FlagDecision]


class Flag(Finding):
    """A finding, with where it belongs. It stops being `current` when a later analysis or version replaces it."""

    document_id: UUID
    filename: str
    version: int
    playbook: str
    analysis_id: UUID
    current: bool


class FlagPage(BaseModel):
    flags: list[Flag]
    total: int
    next_cursor: str | None


class AnalysisInfo(BaseModel):
    """It is `current` if it is the latest by its playbook, of the document's newest version."""

    id: UUID
    document_id: UUID
    version: int
    text_id: UUID
    playbook: str
    playbook_version: int
    perspective: str | None
    engine: str
    current: bool
    created_by: str
    created_at: datetime


class CheckedRule(BaseModel):
    """How a rule stood when a document was decided."""

    playbook: str
    playbook_version: int
    rule: str
    finding_id: UUID
    final_status: Status
    state: FlagState | None


class DocumentDecision(Decision):
    state: DocumentState
    version: int
    rules_checked: list[CheckedRule]


class Review(BaseModel):
    """`state` is that of the newest version. The lists cover every version, oldest first."""

    document_id: UUID
    filename: str
    version: int
    state: DocumentState
    analyses: list[AnalysisInfo]
    decisions: list[DocumentDecision]
