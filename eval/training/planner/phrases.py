"""The written phrases for conditions and measures, and how one is filled in and negated."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import yaml

from eval.training.planner.fillers import KINDS, PLACES, Filler
from eval.wordings import PLANS

_SLOT = re.compile(r"(\{[a-z]+\??\})")
_WITHOUT_SENSE = ("m", "hi", "lo")
_PLAIN_VERB = r"(?!(?:are|is|was|were|can|could|may|must|will|do|did|does|has|have|had|never|only|\w+ed|\w+ly)\b)"
# How a phrase of each form is turned into its opposite.
_OPPOSITES = {
    "v": [
        (r"^are ", "are not |aren't |are NOT "),
        (r"^were ", "were not |weren't "),
        (r"^can (?=be )", "cannot |can't |can not "),
        (r"^can (?=we )", "can't "),
        (r"^have been ", "have not been |haven't been |have never been "),
        (r"^have (?=an? )", "don't have |do not have |lack |are missing |are without |dont have "),
        (r"^have (?:an? )?(?!\w+ed\b)", "have no |don't have any "),
        (rf"^{_PLAIN_VERB}(?=\w)", "do not |don't |don't |do NOT |never |fail to |won't |doesn't "),
    ],
    "p": [
        (r"^with (?:an? )?", "without |with no |without any |lacking |missing "),
        (r"^(?=\w+(?:ed|ing) |under )", "not "),
    ],
    "c": [(r"(?<= )is ", "is not |isn't "), (r"(?<= )are ", "are not |aren't "), (r"(?<= )can ", "cannot |can't ")],
    "a": [(r"^", "non-|non ")],
    "t": [(r"^(?=\w)", "no |not |w/o |without ")],
}


class Phrase(NamedTuple):
    subject: str
    form: str
    sense: str  # + or -, or the comparison that its own words make
    words: str


@dataclass(frozen=True)
class Piece:
    """Words of a composed question, with what the tagger is to say of them. None teaches nothing."""

    words: str
    role: str = "frame"
    begins: bool = True
    is_name: bool = False
    is_negated: bool | None = None
    op: str | None = None
    subject: str | None = None


def load_phrases() -> list[Phrase]:
    def lines() -> Iterator[tuple[str, list[str]]]:
        for name in ("terms.yaml", "clauses.yaml"):
            for subject, block in yaml.safe_load((PLANS / name).read_text(encoding="utf-8")).items():
                yield from ((subject, line.split(" ", 2)) for line in block.splitlines() if line)

    return [
        Phrase(subject, form, "+", " ".join(rest)) if form in _WITHOUT_SENSE else Phrase(subject, form, *rest)
        for subject, (form, *rest) in lines()
    ]


def opposite(phrase: Phrase, chance: random.Random) -> Phrase | None:
    """None where that would take two negations, which nobody types."""
    if phrase.sense == "-" or re.search(r"\b(?:no|not|never)\b|n't|^non", phrase.words):
        return None
    for pattern, words in chance.sample(fitting := _OPPOSITES[phrase.form], len(fitting)):
        if re.search(pattern, phrase.words):
            negated = re.sub(pattern, chance.choice(words.split("|")), phrase.words, count=1)
            return phrase._replace(sense=f"-{phrase.sense.strip('+')}", words=negated)
    return None


def filled(phrase: Phrase, chance: random.Random, role: str = "condition") -> list[Piece]:
    filler, op = Filler(chance), phrase.sense.strip("+-").replace("=", "is", phrase.sense.strip("-") == "=") or None
    pieces = []
    for part in filter(None, _SLOT.split(phrase.words)):
        slot = part[1:-1] if _SLOT.fullmatch(part) else None
        if slot in ("when", "period?", "sum?"):
            part, op = filler.timed() if slot == "when" else filler.compared(slot[:-1])
        elif slot in ("name", "person", "word"):
            name = {"name": filler.company, "person": filler.person, "word": filler.word}[slot]
            pieces += [Piece(name(), is_name=True), Piece(" or ")] * (chance.random() < 0.1)
            part = name()
        elif slot in ("place", "kind"):
            several = [filler.one_of(PLACES if slot == "place" else KINDS) for _ in range(3)]
            part = chance.choices(["{}", "{} or {}", "either {} or {}", "{}, {} or {}"], [30, 6, 1, 1])[0].format(
                *several
            )
        elif slot:
            days = str(chance.choice([15, 30, 45, 60, 90]))
            part = {"date": filler.time(), "period": filler.period(), "sum": filler.sum(), "days": days}[slot]
        pieces.append(Piece(part, is_name=slot in ("name", "person", "word")))
    is_negated = phrase.sense.startswith("-") if role == "condition" else None
    whole = Piece("", role, is_negated=is_negated, op=op, subject=phrase.subject)
    return [replace(whole, words=each.words, begins=not at, is_name=each.is_name) for at, each in enumerate(pieces)]
