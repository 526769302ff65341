"""Which of a table's rows are shown, and in what order. Both go by what the cells show, over every page."""

import operator
import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple
from uuid import UUID

from qa_service.errors import InvalidInput
from qa_service.inputs import LONGEST_QUESTION
from qa_service.reading.evidence import Outcome
from qa_service.reading.terms.kinds import FEE, Kind
from qa_service.tables.measures import are_comparable, has_measures, typed_measure
from qa_service.tables.results import Measure
from qa_service.wording import counted

CONTRACT = "contract"  # the first column
MOST_FILTERS = 20
TESTS = {
    "contains": "contains",
    "lacks": "does not contain",
    "=": "is",
    "!=": "is not",
    "<": "is less than, or before",
    "<=": "is at most, or no later than",
    ">": "is more than, or after",
    ">=": "is at least, or no earlier than",
    "found": "was found",
    "absent": "was not found",
    "undetermined": "could not be told",
    "reviewed": "is confirmed or corrected",
    "unreviewed": "is not confirmed yet",
}
WITHOUT_A_VALUE = ("found", "absent", "undetermined", "reviewed", "unreviewed")
_COMPARE = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_TEST = re.compile(r"\s*([<>!]?=|[<>]|[a-z]+\b)(.*)", re.DOTALL)
_FIGURES = re.compile(r"([0-9]{1,30})")


@dataclass(frozen=True)
class View:
    """A column is named by its id, or is `CONTRACT`. Each filter is `COLUMN:TEST VALUE`, and all must hold."""

    filters: Sequence[str] = ()
    sort: str | None = None
    reverse: bool = False
    only: str | None = None  # says in words which contracts


class Shown(NamedTuple):
    """As much of a cell as sorting and filtering need. `words` leave out a quote that follows a short answer."""

    outcome: Outcome
    words: str = ""
    in_full: str = ""
    measure: Measure | None = None
    is_reviewed: bool = False


class Source(NamedTuple):
    """A column. It has no `kind` if it is a question's, and its `cells` lack those that are still to be filled."""

    heading: str
    kind: Kind | None
    cells: Callable[[], Mapping[UUID, Shown]]


class Viewed(NamedTuple):
    document_ids: list[UUID]
    filters: list[str]  # in words
    note: str | None


def apply_view(view: View, sources: Mapping[str, Source], rows: Sequence[UUID], kept: UUID | None = None) -> Viewed:
    """`kept` is the row being worked on, which stays when a correction changes its cell."""
    if len(view.filters) > MOST_FILTERS:
        raise InvalidInput(f"A table takes at most {MOST_FILTERS} filters. Remove some.")
    filters = [_Filter(sources, each) for each in view.filters]
    shown, unjudged = [], 0
    for row in rows:
        verdicts = {each.holds(row) for each in filters}
        if verdicts <= {True} or row == kept:
            shown.append(row)
        elif False not in verdicts:
            unjudged += 1
    if view.sort:
        shown = _sorted(shown, _source(sources, view.sort).cells(), reverse=view.reverse)
    elif view.reverse:
        shown.reverse()
    note = (
        f"Left out, though they may fit: {counted(unjudged, 'contract')} whose value is unknown or not comparable."
        if unjudged
        else None
    )
    return Viewed(shown, [each.in_words for each in filters], note)


class _Filter:
    def __init__(self, sources: Mapping[str, Source], typed: str) -> None:
        if len(typed) > LONGEST_QUESTION:
            raise InvalidInput(f"A filter has at most {LONGEST_QUESTION:,} characters. Shorten it.")
        column, _, test = typed.partition(":")
        source, parts = _source(sources, column), _TEST.fullmatch(test)
        if not parts or parts[1] not in TESTS:
            raise InvalidInput(f"A filter is COLUMN:TEST VALUE, and its test is one of: {', '.join(TESTS)}.")
        self._test, value = parts[1], " ".join(parts[2].split())
        if bool(value) == (self._test in WITHOUT_A_VALUE):
            raise InvalidInput(f"The test “{TESTS[self._test]}” {'takes no' if value else 'needs a'} value.")
        self._words, self._measure = _folded(value), self._measure_for(source, value)
        self._cells = source.cells()
        test = TESTS[self._test]
        if self._measure and ", or " in test:
            of_figures, of_dates = test.split(", or ")
            test = f"is {of_dates}" if self._measure.unit == "date" else of_figures
        by_the_year = " (by the year)" * (source.kind is FEE and self._measure is not None)
        self.in_words = f"{source.heading} {test} {value}{by_the_year}".strip()

    def _measure_for(self, source: Source, value: str) -> Measure | None:
        is_equality = self._test in ("=", "!=")
        if self._test not in _COMPARE or (source.kind and is_equality and not has_measures(source.kind)):
            return None
        if source.kind and not has_measures(source.kind):
            raise InvalidInput(f"{source.heading} holds words, which have no size. Use “is” or “contains”.")
        try:
            return typed_measure(source.kind, value)
        except InvalidInput:
            if source.kind or not is_equality:
                raise
        return None

    def holds(self, row: UUID) -> bool | None:
        """None where that cannot be told."""
        cell, test = self._cells.get(row), self._test
        if test in ("reviewed", "unreviewed"):
            return bool(cell and cell.is_reviewed) == (test == "reviewed")
        if cell is None:
            return None
        if test in WITHOUT_A_VALUE:
            return cell.outcome == test
        if cell.outcome != Outcome.FOUND:
            return test in ("!=", "lacks") if cell.outcome == Outcome.ABSENT else None
        if test in ("contains", "lacks"):
            return (self._words in _folded(cell.in_full)) == (test == "contains")
        if self._measure and cell.measure and are_comparable(cell.measure, self._measure):
            return bool(_COMPARE[test](cell.measure.number, self._measure.number))
        is_same = self._words in map(_folded, [cell.words, *cell.words.split("; ")])  # a list has each of its items
        if test in ("=", "!=") and (is_same or not self._measure):
            return is_same == (test == "=")
        return None


def _source(sources: Mapping[str, Source], column: str) -> Source:
    if column not in sources:
        raise InvalidInput("The table has no such column to sort or filter by. It may have been removed.")
    return sources[column]


def _sorted(rows: list[UUID], cells: Mapping[UUID, Shown], *, reverse: bool) -> list[UUID]:
    """Whichever way it runs: measures by their unit, then words, then "could not tell", "not found" and unfilled."""

    def group(row: UUID) -> tuple[int, str]:
        if (cell := cells.get(row)) is None:
            return 4, ""
        if cell.outcome != Outcome.FOUND:
            return 2 if cell.outcome == Outcome.UNDETERMINED else 3, ""
        return (0, cell.measure.unit) if cell.measure else (1, "")

    def value(row: UUID) -> tuple[float, list[Any]]:
        cell = cells.get(row) or Shown(Outcome.ABSENT)
        return (cell.measure.number, []) if cell.measure else (0, _naturally(cell.words))

    return sorted(sorted(rows, key=value, reverse=reverse), key=group)


def _naturally(words: str) -> list[Any]:
    """So that "No. 2" comes before "No. 10"."""
    return [int(part) if at % 2 else part for at, part in enumerate(_FIGURES.split(_folded(words)))]


def _folded(words: str) -> str:
    plain = unicodedata.normalize("NFKD", words.casefold().replace("’", "'"))
    plain = plain if plain.isascii() else "".join(each for each in plain if not unicodedata.combining(each))
    return " ".join(plain.split()).rstrip(".")
