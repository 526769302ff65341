"""Questions written out whole, with their parts marked. docs/evaluation.md has the format."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from eval.training.planner.composing import Composed, as_typed
from eval.training.planner.phrases import Piece
from eval.wordings import PLANS

_PART = re.compile(
    r"\[(?P<role>c|k|m|by|n|q|d|or)(?: (?P<subject>[a-z_]+(?::[a-z_]+)?))?(?P<not>!)?(?: (?P<op>[<>]=?|=))?"
    r": (?P<words>[^][]+)\]"
)
_ROLES = {"c": "condition", "k": "kind", "m": "measure", "n": "limit", "q": "question", "d": "contract"}
_SWAPPED = 0.5  # the share of parts


Marked = list[Piece]


class Written(NamedTuple):
    parts: list[Marked]
    want: str
    follows: bool


def load_written() -> list[Written]:
    files = sorted((PLANS / "marked").glob("*.txt"))
    return [_written(line) for file in files for line in file.read_text(encoding="utf-8").splitlines() if line]


def variations(written: Sequence[Written], times: int, chance: random.Random) -> Iterator[Composed]:
    """Each as it was written, and then with parts that begin alike swapped in, so that none is learnt by heart."""
    alike = defaultdict(list)
    for part in (part for each in written for part in each.parts):
        alike[_slot_of(part)].append(part)
    for turn in range(times):
        for parts, want, follows in written:
            varied = (
                chance.choice(alike[slot]) if turn and (slot := _slot_of(each)) and chance.random() < _SWAPPED else each
                for each in parts
            )
            pieces = [piece for each in varied for piece in each]
            yield Composed(as_typed(pieces, chance) if turn else pieces, want, follows)


def _slot_of(part: Marked) -> tuple[object, ...] | None:
    """Parts in one slot can stand for each other. A measure cannot, as it says what is wanted."""
    first, *_ = words = "".join(each.words for each in part).lower().split() or [""]
    role, is_negated = part[0].role, part[0].is_negated
    if role in ("kind", "contract"):
        return role, is_negated, role == "kind" and words[-1].endswith("s")
    if role == "condition" or (role == "question" and not part[0].subject):
        return role, is_negated, "ed" if first.endswith("ed") and len(words) > 1 else first
    return None


def _written(line: str) -> Written:
    want, text = (each.strip() for each in line.split("|", 1))
    parts, at = [], 0
    for found in _PART.finditer(text):
        parts += [[Piece(text[at : found.start()])], _marked(found)]
        at = found.end()
    parts.append([Piece(text[at:])])
    if any(re.search(r"[][{}]", piece.words) for each in parts for piece in each):
        raise ValueError(f"A mark could not be read in: {line}")
    return Written([each for each in parts if each[0].words], want.removesuffix("+"), want.endswith("+"))


def _marked(found: re.Match[str]) -> Marked:
    role, op = _ROLES.get(found["role"], found["role"]), "is" if found["op"] == "=" else found["op"]
    whole = Piece(
        "",
        role,
        is_negated=bool(found["not"]) if role in ("condition", "kind") else None,
        op=op,
        subject=found["subject"],
    )
    runs = [(words, at % 2 == 1) for at, words in enumerate(re.split(r"[{}]", found["words"])) if words]
    return [
        replace(whole, words=words, begins=not at, is_name=is_name or role == "contract")
        for at, (words, is_name) in enumerate(runs)
    ]
