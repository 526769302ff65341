"""Hybrid search inside one contract: how well each sentence, and the chunk around it, matches a query."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rank_bm25 import BM25Okapi

from retrieval.contract_text import ContractText, Span
from retrieval.embedding import Vectors
from retrieval.references import Definition, Reference, References, find_definitions
from retrieval.terms import terms
from retrieval.vectors import TextVectors

Scores = NDArray[np.float64]


class Coverage(NamedTuple):
    """How much of a query is found, from 0 to 1: the first three for each sentence."""

    in_sentence: Scores
    in_headings: Scores
    in_chunk: Scores
    in_contract: float


class _BM25(BM25Okapi):  # type: ignore[misc]  # rank_bm25 has no annotations
    def _calc_idf(self, frequencies: dict[str, int]) -> None:
        """Lucene's idf. Okapi's is zero or negative for a word in half the passages, as most are in a short text."""
        self.idf = {
            term: math.log(1 + (self.corpus_size - count + 0.5) / (count + 0.5)) for term, count in frequencies.items()
        }


@dataclass(frozen=True)
class TextIndex:
    text: ContractText
    vectors: TextVectors | None

    def keyword_scores(self, query: Sequence[str]) -> tuple[Scores, Scores]:
        """BM25 of each chunk, and of each sentence."""
        distinct = [term for term in Counter(query) if term in self._chunks.idf]
        return self._chunks.get_scores(distinct), self._sentences.get_scores(distinct)

    def vector_scores(self, query: Vectors) -> tuple[Scores, Scores]:
        """Cosine of each chunk, and of each sentence; zeros where it has no vectors."""
        if self.vectors is None:
            return np.zeros(len(self.text.chunks)), np.zeros(len(self.text.sentences))
        return (self.vectors.chunks @ query).astype(float), (self.vectors.sentences @ query).astype(float)

    def coverage(self, query: Sequence[str]) -> Coverage:
        """Rare terms count for more, and one that the contract never uses counts most."""
        unseen = math.log(2 + 2 * len(self.text.sentences))
        return self.weighted_coverage({term: self._sentences.idf.get(term, unseen) for term in query})

    def weighted_coverage(self, weights: Mapping[str, float]) -> Coverage:
        shares = np.zeros((3, len(self.text.sentences)))
        for term, weight in weights.items():
            shares[0] += weight * np.array([term in each for each in self.sentence_terms])
            shares[1] += weight * np.array([term in each for each in self.heading_terms])
            shares[2] += weight * np.array([term in each for each in self._chunks.doc_freqs])[self.chunk_of_sentence]
        total = sum(weights.values()) or 1.0
        used = sum(weight for term, weight in weights.items() if term in self._sentences.idf)
        return Coverage(shares[0] / total, shares[1] / total, shares[2] / total, used / total)

    def phrase_scores(self, query: Sequence[str]) -> Scores:
        """The share of the query's neighbouring terms that are neighbours in each sentence, or its headings, too."""
        pairs = [f" {first} {second} " for first, second in set(pairwise(query))]
        return np.array([sum(pair in line for pair in pairs) / max(len(pairs), 1) for line in self._lines])

    @cached_property
    def lengths(self) -> NDArray[np.intp]:
        return np.array([end - start for start, end in self.text.sentences], dtype=np.intp)

    @cached_property
    def has_figure(self) -> Scores:
        """Past a sentence's first characters, which may be its clause's number."""
        return np.array([any(map(str.isdigit, self.text[each][6:])) for each in self.text.sentences], dtype=float)

    @cached_property
    def definitions(self) -> list[Definition]:
        return find_definitions(self.text)

    @cached_property
    def references(self) -> References:
        return References(self.text)

    @cached_property
    def cross_references(self) -> list[tuple[Span, Reference]]:
        """Each reference to a clause, with the sentence that makes it."""
        return [(sentence, each) for sentence in self.text.sentences for each in self.references.within(sentence)]

    @cached_property
    def _lines(self) -> list[str]:
        both = zip(self.heading_terms, self.sentence_terms, strict=True)
        return [f" {' '.join(above)} | {' '.join(own)} " for above, own in both]

    @cached_property
    def chunk_of_sentence(self) -> NDArray[np.intp]:
        return np.array([self.text.chunk_at(sentence.start) for sentence in self.text.sentences], dtype=np.intp)

    @cached_property
    def sentence_terms(self) -> list[list[str]]:
        return [terms(self.text[sentence]) for sentence in self.text.sentences]

    @cached_property
    def heading_terms(self) -> list[list[str]]:
        """Of the two nearest headings above each sentence."""
        return [terms(" ".join(self.text.headings_at(sentence.start)[:2])) for sentence in self.text.sentences]

    @cached_property
    def _sentences(self) -> _BM25:
        return _BM25([own + above or [""] for own, above in zip(self.sentence_terms, self.heading_terms, strict=True)])

    @cached_property
    def _chunks(self) -> _BM25:
        chunks: list[list[str]] = [[""] for _ in self.text.chunks]
        for chunk, own, above in zip(self.chunk_of_sentence, self.sentence_terms, self.heading_terms, strict=True):
            chunks[chunk] += own + [term for term in above if term not in chunks[chunk]]
        return _BM25(chunks)
