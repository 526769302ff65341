"""Checks a text by itself, stored or not: with no model, amendments or corrections. Nothing is kept."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import cast

from qa_service.reading.evidence import Evidence
from qa_service.reading.finding import find_evidence
from qa_service.reading.question import understand_with
from qa_service.register.families.family import Family, Member
from qa_service.review.checks.subject import Subject
from qa_service.runtime import Runtime
from qa_service.shelf import OpenContract
from retrieval.catalog import Card
from retrieval.citations import Source
from retrieval.clauses.labels import Labels
from retrieval.embedding import Embedder
from retrieval.text_index import TextIndex
from retrieval.vectors import Embedding


@dataclass(frozen=True)
class _Loose(Subject):
    embedder: Embedder | None
    vectors: Embedding | None

    @cached_property
    def _opened(self) -> OpenContract:
        own = self.family.own
        vectors = self.vectors.of(own.source.text) if self.vectors else None
        return OpenContract(own.source, own.labels, TextIndex(own.source.text, vectors))

    def search(self, words: str, *, by_meaning: bool = True) -> list[Evidence]:
        if self.embedder is None or not by_meaning:
            return []
        return [find_evidence(self._opened, understand_with(self.embedder, words))]


def loose_subject(
    source: Source,
    labels: Labels,
    *,
    embedder: Embedder | None = None,
    vectors: Embedding | None = None,
    perspective: str | None = None,
    own_companies: Sequence[str] = (),
) -> Subject:
    """With no `embedder` the reader is not asked, so few rules in plain words are decided.

    With no `vectors` it goes by keywords alone, which is quick, but may not agree with an analysis.
    """
    own = source.document_id
    card = Card(
        own,
        own,
        source.text_id,
        source.version,
        source.filename,
        [],
        source.identity,
        source.unread_pages,
        False,
        "",
        source.gaps,
    )
    # Only searching needs the runtime.
    family = Family(Member(card, source, labels))
    return _Loose(cast(Runtime, None), family, embedder, vectors, perspective=perspective, own_companies=own_companies)
