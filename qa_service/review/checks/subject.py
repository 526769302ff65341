"""The contract that rules are checked against, with the documents that bind it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from qa_service.reading.evidence import Evidence, Match, unread_reason
from qa_service.reading.finding import find_evidence, nearest_passages
from qa_service.reading.labelled import evidence_of_type
from qa_service.reading.question import understand
from qa_service.reading.terms.passages import Passages
from qa_service.register.families.family import Family, Member
from qa_service.review.results import Status, Verdict
from qa_service.review.risk.perspective import Sides, find_sides
from qa_service.runtime import Runtime
from retrieval.citations import Citation, cite

MOST_CITED = 3
_WORTH_CITING = 0.5  # of a sentence after the first


class Checked(NamedTuple):
    verdict: Verdict
    calls: list[dict[str, Any]]  # to a model, for the audit trail


class Sighting(NamedTuple):
    """What the clause ranker says of one clause type."""

    presence: float
    is_denied: bool  # the contract says that it has no such provision
    citations: list[Citation]  # the sentences that it believes in
    nearest: list[Citation]


@dataclass(frozen=True)
class Subject:
    runtime: Runtime
    family: Family
    perspective: str | None = field(default=None, kw_only=True)
    own_companies: Sequence[str] = field(default=(), kw_only=True)

    @cached_property
    def sides(self) -> Sides:
        """An amendment borrows its words for the parties from the agreement."""
        first = find_sides(self.members[-1].source, self.perspective, self.own_companies)
        own = self.family.own.source
        return first if first.yours or len(self.members) == 1 else find_sides(own, self.perspective, self.own_companies)

    @cached_property
    def _passages(self) -> list[Passages]:
        return [Passages(member.source, member.labels) for member in self.members]

    def sentences(self, *stems: str) -> list[Citation]:
        """Those that have one of the stems."""
        return [cited for each in self._passages for cited in each.cite(*each.holding(*stems))]

    @property
    def members(self) -> list[Member]:
        """Latest first."""
        return self.family.binding[::-1]

    def search(self, words: str, *, by_meaning: bool = True) -> list[Evidence]:
        """Best first. Without `by_meaning`, nothing is embedded or read for it, so it takes no time."""
        runtime = self.runtime
        with runtime.session() as session:
            readable = [member.card for member in self.members if member.source.text.sentences]
            contracts = [runtime.shelf.open(session, card, at_a_glance=not by_meaning) for card in readable]
        question = understand(runtime, words)
        found = [(find_evidence if by_meaning else nearest_passages)(contract, question) for contract in contracts]
        return sorted(found, key=lambda each: -max((excerpt.confidence for excerpt in each.excerpts), default=0))

    def sighting(self, clause_type: str) -> Sighting | None:
        labelled = [(member.labels[clause_type], member) for member in self.members if clause_type in member.labels]
        if not labelled:
            return None
        label, member = max(labelled, key=lambda each: each[0].presence)
        evidence = evidence_of_type(member.source, member.labels, clause_type)
        nearest = best_sentences([evidence])
        believed = 1 + sum(each.confidence >= _WORTH_CITING for each in evidence.excerpts[1:MOST_CITED])
        return Sighting(label.presence, evidence.match == Match.DENIED, nearest[:believed], nearest)

    def allowing_for_unread_pages(self, verdict: Verdict) -> Verdict:
        """For a verdict that rests on finding nothing."""
        for member in self.members:
            if reason := unread_reason(member.source):
                return doubted(verdict, reason)
        return verdict

    def allowing_for_amendments(self, verdict: Verdict) -> Verdict:
        """A quote from a clause that was later changed settles nothing."""
        changes = [change for cited in verdict.citations for change in self.family.changes_to(cited)]
        unseen = [
            change
            for change in changes
            if not any(
                each.text_id == change.citation.text_id and each.span.overlaps(change.citation.span)
                for each in verdict.citations
            )
        ]
        if not unseen:
            return verdict
        noted = doubted(verdict, f"{verdict.note} {unseen[0].notice}")
        return noted.model_copy(update={"citations": [unseen[0].citation, *verdict.citations]})


def doubted(verdict: Verdict, note: str) -> Verdict:
    return verdict.model_copy(update={"status": Status.UNCLEAR, "note": note, "confidence": None})


def best_sentences(evidence: list[Evidence]) -> list[Citation]:
    return [cite(each.source, excerpt.sentence) for each in evidence for excerpt in each.excerpts[:MOST_CITED]][
        :MOST_CITED
    ]
