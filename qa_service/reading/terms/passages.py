"""The sentences in which a field is looked for, and the citing of them."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import Any, NamedTuple, TypeVar, cast

from qa_service.reading.terms.field import CONTRADICTORY, REDACTED, Field
from qa_service.reading.terms.forms import entries_in
from qa_service.values.numbers import WORDS
from qa_service.values.patterns import any_case
from qa_service.values.periods import Period
from qa_service.values.roles import PeriodRole, periods_by_role
from retrieval.citations import Citation, Source, cite
from retrieval.clauses.labels import Labels
from retrieval.contract_text import ContractText, Span

_LONGEST_SENTENCE = 3000  # characters that are read; more is a table or a run-on list
_BETWEEN_ENTRIES = ";\t"  # a text has no tabs
_ENDS_IN_A_NUMBER = any_case(rf"{WORDS}$")
_ITEM = re.compile(r"(?:\w|[ivx]+)[.)] |o ")
_PAGE_MARKER = re.compile(r"(?:(?:<PAGE>|PAGE|Page)(?:\s+\d{1,3}(?: of \d{1,3})?)?|- ?\d{1,3} ?-)(?:\s+(?=[a-z])|$)")
_FIGURE = re.compile(r"\(\d{1,3}\)")
# The far end of a range, or a sum of terms: "not more than 180 days nor less than 90", "up to twenty years in all".
_OUTER_BOUND = any_case(
    r"(?:(?:more|earlier|sooner|greater) than|up to|exceed|(?:maximum|total|aggregate)(?: \w+)? of)"
    r"(?: an?)?(?: additional| further)? $"
)

_Read = TypeVar("_Read")


class Passage(NamedTuple):
    position: int  # in ContractText.sentences
    span: Span
    words: str


class Passages:
    def __init__(self, source: Source, labels: Labels) -> None:
        self.source = source
        self._labels = labels
        self.all = _mended(source.text)
        self._lowered = [
            each.words.lower().replace("\n", " ") if each.position == at else "" for at, each in enumerate(self.all)
        ]
        self._searched = "\n".join(self._lowered)
        self._ends = list(accumulate(len(words) + 1 for words in self._lowered))
        self._read: dict[object, Any] = {}

    def read(self, reader: Callable[["Passages"], _Read]) -> _Read:
        """Runs each reader once, however many others lean on it."""
        if reader not in self._read:
            self._read[reader] = reader(self)
        return cast(_Read, self._read[reader])

    def holding(self, *stems: str, matching: re.Pattern[str] | None = None) -> Iterator[Passage]:
        """Sentences with one of the stems, which are cheap to look for, and then with the pattern."""
        positions = set()
        for stem in stems:
            at = 0
            while (at := self._searched.find(stem, at)) >= 0:
                positions.add(position := bisect_right(self._ends, at))
                at = self._ends[position]
        for position in sorted(positions):
            for passage in _apart(self.all[position], stems):
                if matching is None or matching.search(passage.words):
                    yield passage

    def entries(self) -> Iterator[Passage]:
        """Each sentence once, and each entry of a row by itself."""
        for passage in dict.fromkeys(self.all):
            yield from _apart(passage, ("",))

    def lowered(self, passage: Passage) -> str:
        return passage.words.lower().replace("\n", " ")

    def confidence(self, passage: Passage, clause_type: str) -> float:
        """The clause ranker's, or 0 where it does not list the sentence."""
        label = self._labels.get(clause_type)
        candidates = label.candidates if label else []
        return max(
            (each.confidence for each in candidates if self.all[each.sentence].span == passage.span), default=0.0
        )

    def labelled(self, clause_type: str, at_least: float) -> list[Passage]:
        label = self._labels.get(clause_type)
        likely = [each.sentence for each in (label.candidates if label else []) if each.confidence >= at_least]
        return [self.all[at] for at in likely if _BETWEEN_ENTRIES not in self.all[at].words]

    def heading(self, passage: Passage) -> str:
        return " / ".join(self.source.text.headings_at(passage.span.start)[:2]).lower()

    def after(self, passage: Passage, count: int) -> list[Passage]:
        following = dict.fromkeys(self.all[passage.position : passage.position + count + 8])
        return list(following)[1 : count + 1]

    def cite(self, *passages: Passage) -> list[Citation]:
        return [cite(self.source, passage.span) for passage in {each.span: each for each in passages}.values()]

    def cited_by(self, field: Field) -> list[Passage]:
        own = (each.span for each in field.citations if each.text_id == self.source.text_id)
        return [self.all[at] for span in own for at in self.source.text.sentences_in(span)[:1]]

    def cite_span(self, start: int, end: int) -> Citation:
        return cite(self.source, Span(start, end))

    def first_period(self, candidates: list[Passage], role: PeriodRole) -> Field:
        for passage in candidates:
            if periods := periods_by_role(passage.words)[role]:
                return self.period_field(leading_period(passage, periods), passage, note=other_periods(periods))
        return Field.absent()

    def period_field(self, period: Period, *passages: Passage, note: str | None = None) -> Field:
        citations = self.cite(*passages)
        if period.iso is None:
            return Field.undetermined(REDACTED if period.redacted else CONTRADICTORY, citations)
        return Field(
            value=period.iso, outcome="found", citations=citations, business_days=period.business_days, note=note
        )


def leading_period(passage: Passage, periods: list[Period]) -> Period:
    return min(periods, key=lambda each: bool(_OUTER_BOUND.search(passage.words[: each.span.start][-50:])))


def other_periods(periods: list[Period]) -> str | None:
    return "The clause gives other periods too." if len({each.days for each in periods}) > 1 else None


def _apart(passage: Passage, stems: tuple[str, ...]) -> list[Passage]:
    """A row's entries that have one of the stems, so that no label is read with its neighbour's value."""
    if _BETWEEN_ENTRIES not in passage.words:
        return [passage]
    entries = passage.words.split(_BETWEEN_ENTRIES)
    return [passage._replace(words=entry) for entry in entries if any(stem in entry.lower() for stem in stems)]


def _mended(text: ContractText) -> list[Passage]:
    """One for each sentence. The pieces of a sentence that a page or a line has broken share a passage."""
    passages: list[Passage] = []
    for position, (start, end) in enumerate(text.sentences):
        span = Span(start, min(end, start + _LONGEST_SENTENCE))
        last = passages[-1] if passages else None
        marker = _PAGE_MARKER.match(text.content, start, end)
        if last and end - last.span.start <= _LONGEST_SENTENCE and (marker or text.content[start].islower()):
            gap = text.content[last.span.end : start].strip()
            # In "one (1) year", a figure that begins a line looks like a clause's number.
            is_figure = _FIGURE.fullmatch(gap) and _ENDS_IN_A_NUMBER.search(last.words[-20:])
            if is_figure or (not gap and last.words[-1:] not in ".;:" and not _ITEM.match(text[span])):
                words = " ".join(filter(None, [last.words, gap, text[span][len(marker[0]) if marker else 0 :]]))
                whole = Passage(last.position, Span(last.span.start, end), words)
                passages[last.position :] = [whole] * (position + 1 - last.position)
                continue
        passages.append(Passage(position, span, _BETWEEN_ENTRIES.join(entries_in(text, position))))
    return passages
