"""Places a passage by adding up a learnt vector for each of its words, which takes no network.

They are taught to rank passages for the default model's vector of a question. Hashes stand for the words.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np

from retrieval.clauses.features import Vocabulary, occurrences
from retrieval.clauses.weights import WEIGHTS, Floats, Linear
from retrieval.embedding import Vectors, unit

WORD_VECTORS_FILE = "words.npz"
DIMENSIONS = 128


@dataclass(frozen=True)
class WordVectors:
    vocabulary: Vocabulary
    said: Linear
    asked: Floats
    version: str = "unsaved"

    def of_passages(self, passages: Sequence[str]) -> Vectors:
        return unit(self.said.apply(self.vocabulary.weigh(occurrences(passages))))

    def of_question(self, meaning: Vectors) -> Vectors:
        return unit(meaning @ self.asked)

    def save(self, path: Path) -> None:
        np.savez_compressed(path, asked=self.asked, **self.vocabulary.arrays("words"), **self.said.arrays("said"))

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as saved:
            vocabulary, said = Vocabulary.from_arrays(saved, "words"), Linear.from_arrays(saved, "said")
            return cls(vocabulary, said, saved["asked"], hashlib.sha256(path.read_bytes()).hexdigest()[:12])


@cache
def shipped_word_vectors() -> WordVectors:
    return WordVectors.load(WEIGHTS / WORD_VECTORS_FILE)
