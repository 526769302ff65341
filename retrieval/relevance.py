"""How well each sentence of a contract matches a query, by keywords and by vectors. It knows no clause types."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from retrieval.embedding import Vectors
from retrieval.text_index import Scores, TextIndex


class Query(NamedTuple):
    terms: list[str]
    vector: Vectors
    among_words: Vectors  # as word vectors have it
    has_default_model: bool  # what is learnt of cosines holds for that one only
    subject: Mapping[str, float]  # each term's share in what it is about; empty for a query of a known clause type

    @property
    def in_index(self) -> Vectors:
        return self.among_words if self.has_default_model else self.vector


def has_known_vectors(index: TextIndex, query: Query) -> bool:
    return bool(index.vectors and not index.vectors.are_of_words and query.has_default_model)


def keyword_cues(index: TextIndex, query: Query) -> list[Scores | float]:
    """Each is a score for every sentence, or one for the whole contract."""
    of_chunks, of_sentences = index.keyword_scores(query.terms)
    own = of_sentences / (1 + of_sentences.max())
    covered, subject = index.coverage(query.terms), index.weighted_coverage(query.subject)
    return [
        own,
        *_neighbours(own),
        (of_chunks / (1 + of_chunks.max()))[index.chunk_of_sentence],
        index.phrase_scores(query.terms),
        *covered,
        covered.in_sentence.max(),
        *subject,
        float(bool(query.subject)),
        np.log1p(len(query.terms)),
    ]


def vector_cues(index: TextIndex, query: Query) -> list[Scores | float]:
    is_rough = index.vectors and index.vectors.are_of_words
    of_chunks, of_sentences = index.vector_scores(query.among_words if is_rough else query.vector)
    own, around = _standardised(of_sentences), _standardised(of_chunks)[index.chunk_of_sentence]
    is_known = float(has_known_vectors(index, query))
    return [
        own,
        *_neighbours(own),
        own - own.max(),
        around,
        float(bool(index.vectors)),
        is_known,
        is_known * of_sentences,
        is_known * of_chunks[index.chunk_of_sentence],
        is_known * of_sentences.max(),
    ]


def _neighbours(scores: Scores) -> tuple[Scores, Scores]:
    padded = np.pad(scores, 1)
    return padded[:-2], padded[2:]


def _standardised(cosines: Scores) -> Scores:
    # The floor keeps a short contract's few, alike passages from being spread wide apart.
    return np.asarray((cosines - cosines.mean()) / max(cosines.std(), 0.05))
