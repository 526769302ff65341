"""Labels a contract's sentences with clause types, in three linear steps.

1. A margin for each sentence and type, from its words and headings.
2. A calibrated confidence for each type's best sentences, from their own, their neighbours' and other types' margins.
3. A calibrated confidence that the contract has the type at all.
"""

import hashlib
from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import expit

from retrieval.clauses.denials import DENIAL_RULES, denial_of, find_denials
from retrieval.clauses.features import Occurrences, Vocabulary, occurrences
from retrieval.clauses.labels import Candidate, Label, Labels
from retrieval.clauses.types import CLAUSE_TYPES
from retrieval.clauses.weights import WEIGHTS, Floats, Linear
from retrieval.contract_text import ContractText

# The title and the parties are read by rule.
RANKED_TYPES = [name for name in CLAUSE_TYPES if name not in ("document_name", "parties")]
CANDIDATES = 8
_HEADING_WEIGHT = 0.3
_LEAST_CONFIDENCE = 0.002  # below it, only a type's best sentence is kept
_DENIAL_CONFIDENCE = 0.8  # by rule, so not calibrated
_SHORT_SENTENCE, _FEW_SENTENCES = 130, 50
BELIEVED = 0.5
_FLOOR = -1.2  # all margins below it say the same: not this type


@dataclass(frozen=True)
class SentenceFeatures:
    words: Vocabulary
    headings: Vocabulary

    def weigh(self, words: Occurrences, headings: Occurrences) -> sparse.csr_matrix:
        return sparse.hstack([self.words.weigh(words), _HEADING_WEIGHT * self.headings.weigh(headings)], format="csr")


@dataclass(frozen=True)
class ClauseRanker:
    features: SentenceFeatures
    margins: Linear
    confidence: Floats  # a row for each type, a column for each of `candidate_cues`
    presence: Floats  # likewise, for `presence_cues`
    version: str = "unsaved"

    def label(self, contract: ContractText) -> Labels:
        if not contract.sentences:
            return {}
        return self.calibrate(contract, self.margins.apply(self.features.weigh(*sentence_occurrences(contract))))

    def calibrate(self, contract: ContractText, margins: Floats) -> Labels:
        sentences, cues = candidate_cues(contract, margins)
        log_odds = np.einsum("tkc,tc->tk", cues, self.confidence)
        presences = expit(np.einsum("tc,tc->t", presence_cues(contract, log_odds), self.presence))
        labels = {}
        for name, presence, positions, confidences in zip(
            RANKED_TYPES, presences.tolist(), sentences.tolist(), expit(log_odds).tolist(), strict=True
        ):
            best, *others = sorted(map(Candidate, positions, confidences), key=lambda each: -each.confidence)
            labels[name] = Label(presence, [best, *(each for each in others if each.confidence >= _LEAST_CONFIDENCE)])
        for name, positions in find_denials(contract).items():
            likeliest = sorted(positions, key=lambda at: -margins[at, RANKED_TYPES.index(name)])[:CANDIDATES]
            labels[denial_of(name)] = Label(_DENIAL_CONFIDENCE, [Candidate(at, _DENIAL_CONFIDENCE) for at in likeliest])
            labels[name] = labels[name]._replace(candidates=_grant_first(labels[name].candidates, likeliest))
        return labels

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path,
            allow_pickle=False,
            types=RANKED_TYPES,
            confidence=self.confidence,
            presence=self.presence,
            **self.features.words.arrays("words"),
            **self.features.headings.arrays("headings"),
            **self.margins.arrays("margins"),
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as saved:
            if saved["types"].tolist() != RANKED_TYPES:
                raise ValueError(f"{path} was trained for other clause types. Run `pincite train`.")
            return cls(
                SentenceFeatures(Vocabulary.from_arrays(saved, "words"), Vocabulary.from_arrays(saved, "headings")),
                Linear.from_arrays(saved, "margins"),
                saved["confidence"],
                saved["presence"],
                version=hashlib.sha256(path.read_bytes() + DENIAL_RULES.encode()).hexdigest()[:12],
            )


@cache
def shipped_ranker() -> ClauseRanker:
    return ClauseRanker.load(WEIGHTS / "ranker.npz")


def _grant_first(candidates: Sequence[Candidate], denying: Container[int]) -> list[Candidate]:
    """ "Supplier may not terminate" must not hide "Customer may"."""
    return sorted(candidates, key=lambda each: each.sentence in denying or each.confidence < BELIEVED)


def sentence_occurrences(contract: ContractText) -> tuple[Occurrences, Occurrences]:
    """Of each sentence, and of the two nearest headings above it."""
    return (
        occurrences([contract.terms_in(span) for span in contract.sentences]),
        occurrences([" ".join(contract.headings_at(span.start)[:2]) for span in contract.sentences]),
    )


def candidate_cues(contract: ContractText, margins: Floats) -> tuple[NDArray[np.intp], Floats]:
    """Each type's best sentences, as [type, candidate], and what is known of each, as [type, candidate, cue]."""
    count, types = margins.shape
    best = np.argsort(-margins.T, axis=1)[:, :CANDIDATES]
    raised = np.maximum(margins - _FLOOR, 0)
    padded = np.pad(raised, ((3, 3), (0, 0)))
    column = np.arange(types)[:, None]
    near = np.stack([padded[best + 3 + step, column] for step in (-3, -2, -1, 1, 2, 3)])
    own = raised[best, column]
    lengths = np.array([end - start for start, end in contract.sentences])
    # Short sentences and short contracts have their own scale: there, a few words make a whole clause.
    short, small = np.maximum(np.log(_SHORT_SENTENCE / lengths[best]), 0), _smallness(contract)
    cues = [
        np.ones_like(own),
        margins[best, column] - _FLOOR,
        np.maximum(own - 0.6, 0),
        np.maximum(own - 1.2, 0),
        own[:, :1] - own,
        np.log1p(np.arange(best.shape[1])) / 2,
        own.mean(axis=1, keepdims=True),
        near[2],
        near[3],
        near.mean(axis=0),
        np.log(lengths[best] / 300) / 2,
        np.log(lengths[best] / 300) ** 2 / 4,
        best / count,
        1 / np.sqrt(1 + best),  # dates stand at the very start
        np.log(count / 150) / 2,
        *(short, small, short * own, small * own, short * small),
    ]
    return best, np.concatenate([np.stack(np.broadcast_arrays(*cues), axis=-1), raised[best]], axis=-1)


def presence_cues(contract: ContractText, log_odds: Floats) -> Floats:
    """[type, cue], from the log odds of each type's candidates."""
    expected = np.log(expit(log_odds).sum(axis=1) + 1e-6)
    cues = [1.0, log_odds.max(axis=1) / 2, expected / 2, np.log(len(contract.sentences) / 150) / 2]
    return np.stack(np.broadcast_arrays(*cues, _smallness(contract)), axis=-1)


def _smallness(contract: ContractText) -> float:
    return max(float(np.log(_FEW_SENTENCES / len(contract.sentences))), 0)
