"""What the linear models see of a sentence or a question: hashed words and word pairs, weighted by TF-IDF."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from retrieval.terms import STOP_WORDS, stem, words

Keys = NDArray[np.uint32]
_PAIR_WINDOW = 3  # content words this near each other form a pair, in either order


class Occurrences(NamedTuple):
    """Each feature that occurs, and the row in which it does."""

    rows: NDArray[np.intp]
    keys: Keys
    row_count: int


def occurrences(texts: Sequence[str]) -> Occurrences:
    tokens = [list(map(word_key, words(text))) for text in texts]
    rows = np.repeat(np.arange(len(texts)), [len(row) for row in tokens])
    keys = np.fromiter(chain.from_iterable(tokens), dtype=np.uint32, count=len(rows))
    adjacent = rows[1:] == rows[:-1]
    found = [(rows, keys), (rows[1:][adjacent], (keys[:-1] * np.uint32(0x9E3779B1) + keys[1:])[adjacent])]
    is_content = keys & 1 == 1
    rows, keys = rows[is_content], keys[is_content]
    for gap in range(1, _PAIR_WINDOW + 1):
        together = rows[gap:] == rows[:-gap]
        found.append((rows[gap:][together], (keys[gap:] * keys[:-gap] + keys[gap:] + keys[:-gap])[together]))
    return Occurrences(
        np.concatenate([each[0] for each in found]), np.concatenate([each[1] for each in found]), len(texts)
    )


@dataclass(frozen=True)
class Vocabulary:
    """Hashes only, so the weights carry none of the training data's text."""

    keys: Keys  # sorted
    idf: NDArray[np.float32]

    @classmethod
    def learn(cls, documents: Sequence[Occurrences], *, fewest_documents: int) -> Self:
        """Counting documents keeps out one contract's own names."""
        keys, counts = np.unique(np.concatenate([np.unique(each.keys) for each in documents]), return_counts=True)
        return cls.of_keys(keys[counts >= fewest_documents], documents)

    @classmethod
    def of_keys(cls, keys: Keys, documents: Sequence[Occurrences]) -> Self:
        unweighted = cls(keys, np.ones(len(keys), np.float32))
        rows = np.bincount(
            np.concatenate([unweighted.weigh(each).indices for each in documents]), minlength=len(unweighted.keys)
        )
        total = sum(each.row_count for each in documents)
        # The root, because a clause is told by its common words too: "shall not", "without cause".
        return cls(unweighted.keys, np.sqrt(1 + np.log((1 + total) / (1 + rows))).astype(np.float32))

    def weigh(self, found: Occurrences) -> sparse.csr_matrix:
        """A row of unit length for each text."""
        distinct, where = np.unique(found.keys, return_inverse=True)  # sorted keys are far quicker to look up
        columns = np.searchsorted(self.keys, distinct).clip(max=len(self.keys) - 1)[where]
        known = self.keys[columns] == found.keys
        matrix = sparse.csr_matrix(
            (np.ones(known.sum(), np.float32), (found.rows[known], columns[known])), (found.row_count, len(self.keys))
        )
        matrix.data = (1 + np.log(matrix.data)) * self.idf[matrix.indices]
        rows = np.repeat(np.arange(found.row_count), np.diff(matrix.indptr))
        matrix.data /= np.sqrt(np.bincount(rows, matrix.data**2))[rows]
        return matrix

    def rarity(self, word: str) -> float:
        """Its idf. A word that is not known is as rare as any."""
        at = min(int(np.searchsorted(self.keys, np.uint32(word_key(word)))), len(self.keys) - 1)
        return float(self.idf[at] if self.keys[at] == word_key(word) else self.idf.max()) ** 2

    def arrays(self, name: str) -> dict[str, Any]:
        return {f"{name}_keys": self.keys, f"{name}_idf": self.idf}

    @classmethod
    def from_arrays(cls, saved: Mapping[str, Any], name: str) -> Self:
        return cls(saved[f"{name}_keys"], saved[f"{name}_idf"])


@lru_cache(maxsize=100_000)
def word_key(word: str) -> int:
    """Odd for a content word, even for a stop word. All numbers are one word."""
    return zlib.crc32(b"0" if word[0].isdigit() else stem(word).encode()) & ~1 | (word not in STOP_WORDS)
