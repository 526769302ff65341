"""Picks the short answer out of a passage that the reader has read."""

import re
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from qa_service.reading.reader import Reading
from retrieval.contract_text import Span
from retrieval.terms import STOP_WORDS

LONGEST_LEAD = 160  # characters
_WORTH_A_TOKEN = 0.012  # a lead takes in one more token where that makes it this much likelier to be whole
_CLOSES = {"(": ")", "[": "]", "“": "”"}
# A lead stays within one cell, one row and one option.
_WALL = re.compile(r" · |[☐☒☑]|\[ ?[xX]? ?\] |\( (?:[xX] )?\)")
_LOOSE_ENDS = re.compile(
    r"(?i)^(?:[\s,;:.)\]”|·☐☒☑-]|(?:of|and|or|is|be|by)\s)+|(?:[\s,;:(\[“|·-]|\s(?:of|and|or|the|to|a))+$"
)
_LAST_STOP = re.compile(r"(?<!\.\w)(?<!\bInc)(?<!\bLtd)(?<!\bCo)(?<!\bCorp)\.$")


class Lead(NamedTuple):
    span: Span  # in the passage's words
    chance: float  # by the reader alone, that it holds the whole short answer
    chance_of_any: float  # that the passage has one


def lead_in(words: str, reading: Reading) -> Lead | None:
    """The shortest run of whole words that is likely to hold all of the short answer."""
    if not reading.offsets:
        return None
    starts, ends = softmax(np.pad(reading.edges, ((1, 0), (0, 0))), axis=0)[1:].T
    # [first, last]: the chance that the answer begins at `first` or later, and ends at `last` or sooner.
    held = np.triu(np.outer(starts, ends))[::-1].cumsum(axis=0)[::-1].cumsum(axis=1)
    begins, stops = np.array(reading.offsets).T
    tokens = np.arange(len(starts))[None] - np.arange(len(starts))[:, None]
    fits = (tokens >= 0) & (stops[None] - begins[:, None] <= LONGEST_LEAD)
    if walls := [wall.start() for wall in _WALL.finditer(words)]:
        walls = sorted(walls + [end.start() for end in re.finditer("\n\n", words)])
        cells = np.asarray(np.searchsorted(walls, begins, side="right"))
        fits &= cells[None] == cells[:, None]
    worth = np.where(fits, held / (held[0, -1] + 1e-9) - _WORTH_A_TOKEN * tokens, -np.inf)
    first, last = np.unravel_index(worth.argmax(), worth.shape)
    span = _whole_words(words, int(begins[first]), int(stops[last]))
    if not any(map(str.isalnum, words[slice(*span)])) or len(" ".join(words[slice(*span)].split())) > LONGEST_LEAD:
        return None
    if walls and words[slice(*span)].rstrip(": ").lower() in STOP_WORDS | {"within"}:  # its value is past the wall
        return None
    return Lead(span, float(held[first, last]), float(held[0, -1]))


def _whole_words(words: str, start: int, end: int) -> Span:
    """So that "$1,500" is never cut to "500", nor "thirty (30) days" to "30) days"."""
    while start < end and words[start].isspace():
        start += 1
    while start and not words[start - 1].isspace():
        start -= 1
    while end < len(words) and not words[end].isspace():
        end += 1
    for opens, closes in _CLOSES.items():
        inside = words[start:end]
        if inside.count(opens) > inside.count(closes) and (close := words.find(closes, end, end + 25)) >= 0:
            end = close + 1
        elif inside.count(opens) < inside.count(closes) and inside.rstrip(".,;:").endswith(closes):
            end = start + inside.rindex(closes)
    if words.count('"', start, end) % 2 and (inside := words[start:end].rstrip(".,;:")).endswith('"'):
        end = start + len(inside) - 1
    inside = _LAST_STOP.sub("", words[start:end])
    kept = _LOOSE_ENDS.sub("", inside)
    start += inside.find(kept)
    return Span(start, start + len(kept))
