"""The trained reader says of each passage whether it answers a question, in which words, and with what verdict."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from scipy.special import softmax
from tokenizers import Tokenizer

from qa_service.reading.blend import TRAINED
from qa_service.reading.network import Network
from qa_service.reading.passages import Passage
from qa_service.reading.tokens import row_of
from retrieval.clauses.weights import Floats

MODEL_FILE, TOKENIZER_FILE = "reader.onnx", "tokenizer.json"
Verdict = Literal["no", "yes", "conditional"]
VERDICTS: tuple[Verdict | None, ...] = ("no", "yes", "conditional", None)  # the last: it is no yes-or-no question
_REMEMBERED = 4096


class Reading(NamedTuple):
    relevance: float  # log odds that the passage answers, against none doing so
    verdicts: Floats  # a chance for each of VERDICTS
    edges: Floats  # [token, 2]: log odds of beginning and of ending the short answer, against there being none
    offsets: list[tuple[int, int]]  # of those tokens, in the passage's words


class Reader:
    def __init__(self, folder: Path) -> None:
        self._network = Network(folder / MODEL_FILE)
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        self._read_one = lru_cache(_REMEMBERED)(self._read)

    def read(self, question: str, passages: Sequence[Passage]) -> list[Reading]:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return list(pool.map(lambda passage: self._read_one(question, passage), passages))

    def _read(self, question: str, passage: Passage) -> Reading:
        row = row_of(self._tokenizer, question, passage)
        relevance, verdicts, edges = self._network.run(row.ids)
        own = edges[row.first : row.first + len(row.offsets)] - edges[0]
        return Reading(float(relevance[0]), softmax(verdicts[0]), own, row.offsets)


@cache
def shipped_reader() -> Reader:
    return Reader(TRAINED)
