"""Says what each word of a question is for, and what the question wants.

It is a small transformer, which `pincite train` rebuilds.
"""

import json
import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import softmax
from tokenizers import Tokenizer

from qa_service.reading.network import Network
from qa_service.reading.tokens import BREAK, MOST_TOKENS, OPEN, plain
from retrieval.clauses.weights import Floats
from retrieval.contract_text import Span

TRAINED = Path(__file__).with_name("trained")
MODEL_FILE, TOKENIZER_FILE, LEARNT_FILE = "tagger.onnx", "tagger-tokenizer.json", "tagger.json"

ROLES = ("frame", "condition", "kind", "question", "measure", "by", "limit", "or", "contract")
OPS = ("is", "<", "<=", ">", ">=")
WANTS = (
    *("list", "count", "total", "average", "highest", "lowest", "grouping"),
    *("answer", "compared", "summary", "comparison"),
)
# What a phrase is about is a term, a type of clause, or one of these: something else in the text, the world outside
# it, or a term of the team's.
QUESTION, OUTSIDE, TEAM = "question", "outside", "team"
OF_A_WORD, OF_THE_WHOLE = ("role", "begins", "is_name", "is_negated", "op", "subject"), ("want", "follows")

_TOKEN = re.compile(r"n['’]t\b|['’]s\b|\d+(?:[.,]\d+)*|[^\W\d_]+?(?=n['’]t\b)|[^\W\d_]+|[<>!]=|\S")
_IN_A_ROW = MOST_TOKENS - 2


class Tagged(NamedTuple):
    """The chances, under each name of OF_A_WORD a row for each word, and under OF_THE_WHOLE one row."""

    text: str
    spans: list[Span]
    chances: Mapping[str, Floats]
    subjects: Sequence[str]


def spans_of(text: str) -> list[Span]:
    return [Span(*each.span()) for each in _TOKEN.finditer(text)]


def pieces_of(tokenizer: Tokenizer, text: str) -> tuple[list[int], list[int]]:
    """The text's word pieces, and for each of its words the place of the piece that speaks for it."""
    encoded = tokenizer.encode(plain(text), add_special_tokens=False)
    places = np.searchsorted([end for _, end in encoded.offsets], [each.start for each in spans_of(text)], side="right")
    return encoded.ids, places.clip(max=len(encoded.ids) - 1).tolist()


class Tagger:
    def __init__(self, folder: Path) -> None:
        self._network, self._tokenizer = Network(folder / MODEL_FILE), Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        learnt = json.loads((folder / LEARNT_FILE).read_bytes())
        self._subjects: list[str] = learnt["subjects"]
        self.framing = frozenset(learnt["framing"])  # the stems that it has met outside every condition and question

    def tag(self, text: str) -> Tagged:
        ids, places = pieces_of(self._tokenizer, text)
        rows = ([OPEN, *ids[at : at + _IN_A_ROW], BREAK] for at in range(0, len(ids) or 1, _IN_A_ROW))
        by_row = zip((*OF_A_WORD, *OF_THE_WHOLE), zip(*map(self._network.run, rows), strict=True), strict=True)
        scores = {
            name: np.vstack([each[1:-1] for each in own])[places] if name in OF_A_WORD else np.vstack(own).mean(axis=0)
            for name, own in by_row
        }
        chances = {name: softmax(each, axis=-1) for name, each in scores.items()}
        return Tagged(text, spans_of(text), chances, self._subjects)


@cache
def shipped_tagger() -> Tagger:
    return Tagger(TRAINED)
