"""What a phrase of a question is about: a term, a type of clause, something else in the text, or the world outside."""

import re
from collections.abc import Sequence
from functools import cache

from qa_service.asking.planning.stated import places_in
from qa_service.asking.planning.tagger import TRAINED
from qa_service.reading.question import default_embedder
from retrieval.clauses.router import Router
from retrieval.contract_text import Span

SUBJECTS_FILE = "subjects.npz"
QUESTION, OUTSIDE, TEAM = "question", "outside", "team"


def masked(words: str, names: Sequence[Span]) -> str:
    """Which company or place it is says nothing of the subject."""
    places = [each.span for each in places_in(words) if not any(map(each.span.overlaps, names))]
    for (start, end), mask in sorted([*((each, "Acme") for each in names), *((each, "Texas") for each in places)])[
        ::-1
    ]:
        words = words[:start] + mask + words[end:]
    return words


def subjects_of(words: str) -> dict[str, float]:
    """The chances, likeliest first, for words that are masked."""
    return shipped_subjects().route(words, default_embedder().embed_query(words))


def narrowed(subject: str, words: str) -> str:
    """The model has one subject for every sum that recurs."""
    is_pay = subject == "recurring_fee" and re.search(r"(?i)\b(?:salar|wage|base pay)", words)
    return "salary" if is_pay else subject


@cache
def shipped_subjects() -> Router:
    return Router.load(TRAINED / SUBJECTS_FILE)
