"""What retrieval hands to an engine, and what an engine hands back."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Literal, Protocol
from uuid import UUID

from ingest.reading import name_pages
from retrieval.catalog import Card
from retrieval.citations import Citation, Source
from retrieval.contract_text import ContractText, Span

EXCERPTS = 6  # the most that one contract has
INTRODUCES, QUALIFIES, EXCEPTS = "introduces it", "qualifies it", "makes an exception to it"
CHANGES_MEANING = (INTRODUCES, QUALIFIES, EXCEPTS)  # these are quoted in the answer itself
Verdict = Literal["yes", "no", "conditional"]
VERDICTS: tuple[Verdict, ...] = ("yes", "no", "conditional")
LONGEST_LEAD = 160  # characters


class Outcome(StrEnum):
    FOUND = "found"
    ABSENT = "absent"
    UNDETERMINED = "undetermined"  # could not tell; never shown as absent


class Match(StrEnum):
    PRESENT = "present"
    DENIED = "denied"  # the contract says that there is no such provision
    SILENT = "silent"
    UNDETERMINED = "undetermined"


@dataclass(frozen=True)
class Excerpt:
    span: Span  # a chunk, which is what a model is shown
    sentence: Span  # the part of it that bears most on the question
    confidence: float = 0.0
    relation: str | None = None  # for context only, why it is here: 'defines "Fees"'


def excerpt_of(text: ContractText, sentence: Span, confidence: float = 0.0, relation: str | None = None) -> Excerpt:
    first, last = (text.chunks[text.chunk_at(offset)] for offset in (sentence.start, sentence.end - 1))
    return Excerpt(Span(min(first.start, sentence.start), max(last.end, sentence.end)), sentence, confidence, relation)


@dataclass(frozen=True)
class Evidence:
    """What one contract has on a question."""

    source: Source
    excerpts: list[Excerpt]  # best first; given even where `match` is silent, as a model may know better
    context: list[Excerpt] = field(default_factory=list)  # passages on which the best one's meaning depends
    match: Match = Match.PRESENT  # retrieval's own verdict
    confidence: float = 0.0  # in that verdict
    clause_type: str | None = None
    we: str | None = None  # the party that is the user's own company
    cited: int = 1  # how many of the excerpts the local engine cites
    was_read: bool = False  # by the local reader, which then gave the next two if it was sure of them
    lead: str | None = None
    verdict: Verdict | None = None
    doubt: str | None = None  # why `match` is undetermined
    is_all: bool = False  # the question is about these excerpts, and not the rest of the contract


@dataclass(frozen=True)
class Statement:
    """A claim about one contract, with verified citations of that contract only."""

    text: str
    citations: list[Citation]
    denies: bool = False  # it says that the contract expressly has no such provision
    confidence: float | None = None
    lead: str | None = None
    verdict: Verdict | None = None


@dataclass(frozen=True)
class Dropped:
    """A statement that failed verification. Only the audit trail shows its words."""

    text: str
    reason: str
    source: Source | None = None  # None where it cited no excerpt that exists


@dataclass(frozen=True)
class Composition:
    """No statements, nothing dropped and no failure means that the excerpts do not answer the question."""

    statements: list[Statement] = field(default_factory=list)
    dropped: list[Dropped] = field(default_factory=list)
    failure: str | None = None  # why the engine could not tell
    record: dict[str, Any] = field(default_factory=dict)  # for the audit trail: model, prompt hash, raw reply, tokens
    # By text, where the engine read beyond the excerpts: why it did not read everything, or None if it did.
    doubts: dict[UUID, str | None] = field(default_factory=dict)


class Engine(Protocol):
    name: str

    def compose(self, question: str, evidence: list[Evidence]) -> Composition: ...


def unread_reason(contract: Card | Source) -> str | None:
    """Why finding nothing in it does not show that nothing is there."""
    pages = contract.unread_pages
    causes = [f"{name_pages(pages)} could not be read"] * bool(pages) + contract.gaps
    return f"Nothing was found, but {', and '.join(causes)}." if causes else None


def cautions_of(citations: Iterable[Citation]) -> list[str]:
    return list(dict.fromkeys(each.caution for each in citations if each.caution))
