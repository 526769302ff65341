"""Ranks all of a contract's sentences for a question, cheaply, so that the reader need read only a few.

The clause ranker, keywords and vectors are cues to one fitted blend. The router's guesses are never switched on:
each lends its chance to the sentences of its type.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from scipy.special import softmax

from qa_service.reading.blend import TRAINED, Blend, chance_by, chances_of
from qa_service.reading.question import Question
from qa_service.shelf import OpenContract
from retrieval.clauses.denials import denial_of
from retrieval.clauses.router import NO_TYPE
from retrieval.clauses.types import CUAD_TYPES
from retrieval.clauses.weights import Floats
from retrieval.relevance import has_known_vectors, keyword_cues, vector_cues
from retrieval.text_index import Scores

SHORTLIST_FILE = "shortlist.npz"
# These bound the time that a question takes.
_FEWEST_TO_READ, MOST_TO_READ, _SHARE_TO_READ = 4, 20, 0.97
_TRACE = 1e-3  # keeps the logarithm of nothing finite


class Ranking(NamedTuple):
    log_odds: Floats  # of each sentence, against the contract's being silent
    cues: Floats  # [sentence, cue]
    plain: float  # see Shortlister.plainness

    @property
    def chances(self) -> Floats:
        return chances_of(self.log_odds)

    def shortlist(self, most: int = MOST_TO_READ) -> list[int]:
        """The sentences that nearly surely hold the answer if there is one, best first."""
        order = np.argsort(-self.log_odds, kind="stable")
        enough = 1 + int(np.searchsorted(np.cumsum(softmax(self.log_odds)[order]), _SHARE_TO_READ))
        return list(order[: min(max(enough, _FEWEST_TO_READ), most)].tolist())


@dataclass(frozen=True)
class Shortlister:
    blend: Blend
    # Map a question's vector and a sentence's to where "fire me" lies near "terminate Executive's employment".
    asked: Floats
    said: Floats
    # Gives the chance that a question asks for a type of clause as a whole, which the clause ranker knows best.
    plainness: Blend

    def rank(self, contract: OpenContract, question: Question) -> Ranking:
        plain = chance_by(self.plainness, question_cues(question))
        cues, vectors = sentence_cues(contract, question, plain), contract.index.vectors
        log_odds = self.blend.log_odds(cues)
        if vectors and has_known_vectors(contract.index, question.query):
            log_odds += (1 - plain) * vectors.sentences @ (self.said @ (question.query.vector @ self.asked))
        return Ranking(log_odds, cues, plain)

    def save(self, path: Path) -> None:
        np.savez(
            path,
            allow_pickle=False,
            asked=self.asked,
            said=self.said,
            **self.blend.arrays("blend"),
            **self.plainness.arrays("plainness"),
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as saved:
            return cls(
                Blend.from_arrays(saved, "blend"), saved["asked"], saved["said"], Blend.from_arrays(saved, "plainness")
            )


@cache
def shipped_shortlister() -> Shortlister:
    return Shortlister.load(TRAINED / SHORTLIST_FILE)


def rank_sentences(contract: OpenContract, question: Question) -> Ranking:
    return shipped_shortlister().rank(contract, question)


def question_cues(question: Question) -> Floats:
    typed = {name: chance for name, chance in question.chances.items() if name in CUAD_TYPES}
    novelty = sum(chance * question.novelty[name] for name, chance in typed.items())
    total, most = sum(typed.values()), max(typed.values(), default=0.0)
    own = [
        total,
        most,
        np.log(total + _TRACE),
        novelty,
        novelty / (total + _TRACE),
        np.log(1 + len(question.query.terms)),
    ]
    return np.concatenate([own, question.meaning], dtype=np.float32)


def sentence_cues(contract: OpenContract, question: Question, plain: float) -> Floats:
    index, text = contract.index, contract.source.text
    count = len(text.sentences)
    of_type = _type_cues(contract, question)
    cues = [
        *of_type,
        *(plain * each for each in of_type),
        plain,
        *keyword_cues(index, question.query),
        *vector_cues(index, question.query),
        np.log(index.lengths),
        np.minimum(index.lengths, 120),
        index.has_figure,
        np.array([text.content[end - 1] == ":" for _, end in text.sentences]),
        np.arange(count) / count,
        1 / np.sqrt(1 + np.arange(count)),
        np.log(count),
    ]
    return np.stack(np.broadcast_arrays(*cues), axis=1, dtype=np.float32)


def _type_cues(contract: OpenContract, question: Question) -> list[Scores | float]:
    """Types that lawyers labelled are kept apart from the broad topics that were learnt from headings."""
    by_type = np.zeros((7, len(contract.source.text.sentences)))
    labelled, topic, share, familiar, leading, sureness, denied = by_type
    presence = np.zeros(2)
    for name, chance in question.chances.items():
        if label := contract.labels.get(name):
            at, confidences = map(np.array, zip(*label.candidates, strict=True))
            (labelled if name in CUAD_TYPES else topic)[at] += chance * confidences
            share[at] += chance * confidences / (confidences.sum() + _TRACE)
            leading[at] += chance * label.presence / (1 + np.arange(len(at))) ** 2
            sureness[at] -= chance * np.log(1 + _TRACE - confidences)
            familiar[at] += chance * (1 - question.novelty[name]) ** 2 * confidences
            presence[int(name not in CUAD_TYPES)] += chance * label.presence
        if denial := contract.labels.get(denial_of(name)):
            denied[[each.sentence for each in denial.candidates]] += chance
    typed = {name: chance for name, chance in question.chances.items() if name != NO_TYPE}
    return [
        *by_type,
        *np.log(by_type[:5] + _TRACE),
        *presence,
        np.log(presence.sum() + _TRACE),
        (labelled + topic).max(),
        sum(typed.values()),
        max(typed.values(), default=0.0),
        sum(chance for name, chance in typed.items() if name in CUAD_TYPES),
        sum(chance * question.novelty[name] for name, chance in typed.items()),
    ]
