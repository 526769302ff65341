"""What a comparison gives."""

from typing import Literal
from uuid import UUID

from pydantic import BaseModel

from qa_service.reading.terms.field import Field
from qa_service.review.results import Severity, Verdict
from retrieval.citations import Citation

Significance = Literal["substantive", "moved", "cosmetic"]
Concern = Literal["number", "party", "negation", "obligation", "defined term", "reference"]


class Piece(BaseModel):
    """Joined in order, the pieces that are not `added` are the old words, and those not `removed` the new."""

    kind: Literal["same", "removed", "added"]
    text: str
    substantive: bool = False


class Change(BaseModel):
    """`old` is null for words that were added, and `new` for words that were removed.

    Both are null for a header or a footer, which is not in the text. Its words are in `pieces`.
    """

    kind: Literal["added", "removed", "edited", "moved"]
    significance: Significance
    moved: bool  # true also for a clause that was both moved and edited
    heading: str | None
    concerns: list[Concern]
    note: str | None
    old: Citation | None
    new: Citation | None
    pieces: list[Piece]


class FieldChange(BaseModel):
    field: str
    label: str
    old: Field
    new: Field
    old_in_words: str
    new_in_words: str


class FindingChange(BaseModel):
    rule: str
    title: str
    severity: Severity
    old: Verdict
    new: Verdict


class Side(BaseModel):
    """`document_id` and `version` are null for a file that was not stored."""

    document_id: UUID | None
    version: int | None
    filename: str


class Comparison(BaseModel):
    """`outcome` is the weightiest change. It is `undetermined` if none is substantive, but a part went unread."""

    outcome: Significance | Literal["identical", "undetermined"]
    old: Side
    new: Side
    changes: list[Change]
    fields: list[FieldChange]
    playbook: str | None = None
    findings: list[FindingChange] = []
    warnings: list[str]
