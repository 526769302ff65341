"""Draws lessons from a team's examples, and keeps them only if they help on contracts that were held aside."""

import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple
from uuid import UUID

from qa_service.asking.feedback.examples import Example, all_examples
from qa_service.asking.feedback.lessons import NEAREST, replace_lessons
from qa_service.errors import InvalidInput
from qa_service.reading.evidence import Match
from qa_service.reading.finding import find_evidence
from qa_service.reading.lessons import Lesson, Settings
from qa_service.reading.passages import whole_sentences
from qa_service.reading.question import Question, understand_of
from qa_service.runtime import Runtime
from qa_service.shelf import OpenContract
from retrieval.terms import terms

FEWEST_CONTRACTS = 3
_HELD_ASIDE = 3  # one contract in so many
_MOST_SCORED = 200  # examples, on each side
_CHOICES = [Settings(*each) for each in product((8.0, 16.0, 28.0), (0.7, 0.45), (0.5, 0.3))]  # mildest first

Progress = Callable[[Sequence[Settings], int, str], Iterable[Settings]]


class Adaptation(NamedTuple):
    examples: int
    held_aside: int
    right_before: int  # of those held aside
    right_after: int

    @property
    def is_better(self) -> bool:
        return self.right_after > self.right_before


@dataclass(frozen=True)
class _Studied:
    example: Example
    contract: OpenContract
    question: Question

    @property
    def document_id(self) -> UUID:
        return self.example.card.document_id

    def lesson(self, settings: Settings) -> Lesson:
        text, example = self.contract.source.text, self.example
        wrong = None if example.right and example.wrong and example.right.overlaps(example.wrong) else example.wrong
        right, other = (terms(text[whole_sentences(text, each)]) if each else [] for each in (example.right, wrong))
        return Lesson(self.question.meaning, sorted(set(right)), sorted(set(other)), settings)

    def is_right_with(self, teachers: Sequence["_Studied"], settings: Settings) -> bool:
        """A contract never teaches itself."""
        others = (each for each in teachers if each.document_id != self.document_id)
        near = sorted(others, key=lambda each: -float(each.question.meaning @ self.question.meaning))[:NEAREST]
        evidence = find_evidence(self.contract, self.question, lessons=[each.lesson(settings) for each in near])
        is_found = evidence.match in (Match.PRESENT, Match.DENIED)
        return (
            is_found and evidence.excerpts[0].sentence.overlaps(right)
            if (right := self.example.right)
            else not is_found
        )


def adapt_reader(runtime: Runtime, progress: Progress = lambda items, *_: items) -> Adaptation:
    """Where it is no better than the shipped reader, the lessons that were in use stay as they are."""
    with runtime.session() as session:
        studied = [
            _Studied(
                each,
                runtime.shelf.open(session, each.card),
                understand_of(runtime.embedder, each.question, each.card),
            )
            for each in all_examples(session)
        ]
    documents = sorted({each.document_id for each in studied}, key=lambda each: zlib.crc32(each.bytes))
    if len(documents) < FEWEST_CONTRACTS:
        raise InvalidInput(
            f"Answers have been corrected on {len(documents)} of your contracts. Learning from them, and checking"
            f" that it helps, needs at least {FEWEST_CONTRACTS}. Correct more with `pincite feedback`."
        )
    aside = set(documents[::_HELD_ASIDE])
    teachers = [each for each in studied if each.document_id not in aside]
    held_aside = [each for each in studied if each.document_id in aside][-_MOST_SCORED:]

    def right(pupils: Sequence[_Studied], among: Sequence[_Studied], settings: Settings) -> int:
        return sum(each.is_right_with(among, settings) for each in pupils[-_MOST_SCORED:])

    best = max(progress(_CHOICES, len(_CHOICES), "Learning"), key=lambda each: right(teachers, teachers, each))
    result = Adaptation(len(studied), len(held_aside), right(held_aside, [], best), right(held_aside, teachers, best))
    if result.is_better:
        with runtime.session() as session, session.begin():
            replace_lessons(session, {each.example.id: each.lesson(best) for each in studied})
    return result
