"""Values as a person would write them, for the templates."""

from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime
from itertools import pairwise
from typing import Any

from qa_service.asking.results import PortfolioAnswer
from qa_service.library.titles import capital, heading
from qa_service.reading.local_engine import without_quotes
from qa_service.reading.terms.declared import TERMS, in_words
from qa_service.review.wording import plainly
from qa_service.wording import counted, decided, split_lead

_SNIPPET, _BEFORE_A_MARK = 600, 120  # characters


def day(value: date | str) -> str:
    value = date.fromisoformat(value) if isinstance(value, str) else value
    return f"{value.day} {value:%b %Y}"


def moment(value: datetime) -> str:
    value = value.astimezone(UTC)
    return f"{day(value)}, {value:%H:%M} UTC"


def label(name: str) -> str:
    """`governing_law` is "Governing law"."""
    return str(name).replace("_", " ").replace(".", " ").capitalize()


def headline(answer: PortfolioAnswer) -> str:
    """What an answer says before it goes through its rows."""
    if answer.read_as and answer.kind == "sweep":
        lines = answer.answer.partition("\n\n")[0].splitlines()[1:]
        return "\n".join(lines[: len(lines) - len(answer.groups)])
    first = answer.answer.removeprefix(answer.read_as or "").strip().partition("\n")[0]
    is_of_a_row = any(first.startswith(row.filename) or first in (row.answer or "") for row in answer.rows)
    return "" if is_of_a_row else first


def marked(text: str, marks: Sequence[tuple[int, int]]) -> list[tuple[str, bool]]:
    """The stretch of a passage that has the most marks, in runs that are marked or not."""
    starts = [0, *(text.rfind(" ", 0, max(start - _BEFORE_A_MARK, 0)) + 1 for start, _ in marks)]
    first = max(starts, key=lambda at: sum(at <= start and end <= at + _SNIPPET for start, end in marks))
    last = len(text) if (gap := text.find(" ", first + _SNIPPET)) < 0 else gap
    edges = [first, *(min(max(each, first), last) for mark in marks for each in mark), last]
    runs = [(text[start:end], at % 2 == 1) for at, (start, end) in enumerate(pairwise(edges)) if start < end]
    return [*[("… ", False)] * (first > 0), *runs, *[(" …", False)] * (last < len(text))]


def percent(share: float) -> str:
    return f"{share:.0%}"


FILTERS: dict[str, Callable[..., Any]] = {
    "count": counted,
    "field_label": lambda name: TERMS[name].label,
    **{each.__name__: each for each in (day, moment, label, capital, heading, headline, percent, in_words)},
    **{each.__name__: each for each in (decided, marked, plainly, split_lead, without_quotes)},
}
