"""Keeps a draft's references to its own clauses right, when numbers close up over a section that is left out."""

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from qa_service.templates.edits import Edit
from retrieval.contract_text import ContractText, Span
from retrieval.references import Path, References, label_path

# Lint finds it, so the draft cannot be signed until a person has decided what the sentence should say.
_LEFT_OUT = "[Drafting note: the template's clause {} was left out]"
_NOT_READ = re.compile(r"^\s*\d+[.)] |\]\([^()]*\)|<\w{1,6} ?/?>")  # Markdown's own numbers, addresses and tags
_PART = re.compile(r"\d+|[^\W\d]+")
_NEAR, _FAR, _DISTINCTIVE = 30, 5000, 20  # letters

_Key = tuple[str, Path]


class _Letters(NamedTuple):
    """A text's letters and digits, which are the same however it is formatted, and where each stands."""

    letters: str
    places: list[int]

    @classmethod
    def of(cls, text: str) -> "_Letters":
        places = [at for at, each in enumerate(text) if each.isalnum()]
        return cls("".join(text[at] for at in places), places)


class _Located:
    """Where a template's paragraphs are in the text that was read from it."""

    def __init__(self, text: ContractText, paragraphs: Mapping[int, _Letters]) -> None:
        self.text, self.own = text, _Letters.of(text.content)
        found, reached = [], 0
        for index, (letters, _) in paragraphs.items():
            is_distinctive = len(letters) >= _DISTINCTIVE
            start = self.own.letters.find(
                letters, reached, reached + len(letters) + (_FAR if is_distinctive else _NEAR)
            )
            if letters and start >= 0 and (is_distinctive or self._opens_word(start)):
                reached = start + len(letters)
            elif not is_distinctive or (start := self.own.letters.find(letters)) < 0:  # else a footnote
                continue
            found.append((start + len(letters), start, index))
        self._found = sorted(found)

    def _opens_word(self, letter: int) -> bool:
        return not letter or self.own.places[letter] - self.own.places[letter - 1] > 1

    def paragraph_from(self, at: int) -> tuple[int, int] | None:
        """The one at or after a place in the text, and how many of its letters precede that place."""
        letter = bisect_right(self.own.places, at - 1)
        position = bisect_right(self._found, letter, key=lambda each: each[0])
        return (self._found[position][2], letter - self._found[position][1]) if position < len(self._found) else None

    def labels(self) -> Iterator[tuple[tuple[int, int], str]]:
        """Each clause's, with the paragraph that it begins in and its turn among those that begin there."""
        turns = dict[int, int]()
        for clause in self.text.clauses:
            if clause.label and (found := self.paragraph_from(clause.start)):
                turns[found[0]] = turns.get(found[0], -1) + 1
                yield (found[0], turns[found[0]]), clause.label


def reference_edits(
    paragraphs: Sequence[str], left_out: Collection[int], whole: ContractText, shortened: Callable[[], ContractText]
) -> Iterator[tuple[int, Edit]]:
    """By paragraph. `whole` is the template as its author saw it, and `shortened` reads it without `left_out`."""
    letters = [_Letters.of(_NOT_READ.sub(lambda mark: " " * len(mark[0]), each)) for each in paragraphs]
    before = _Located(whole, dict(enumerate(letters)))
    if not any(index in left_out for (index, _), _label in before.labels()):
        return
    after = _Located(shortened(), {at: each for at, each in enumerate(letters) if at not in left_out})
    labels = _new_labels(before, dict(after.labels()), left_out)
    for reference in References(whole).within(Span(0, len(whole.content))):
        if reference.is_attachment or not reference.clause or not reference.clause.label:
            continue
        number = reference.label.partition(" ")[2]
        key, found = label_path(reference.clause.label), before.paragraph_from(reference.span.end - len(number))
        if key not in labels or found is None or found[1] < 0:
            continue
        index, first = found
        parts, places = _PART.findall(number), letters[index].places[first:]
        if not letters[index].letters.startswith("".join(parts), first):
            continue
        if (label := labels[key]) is None:
            end = places[len("".join(parts)) - 1] + 1 + number.endswith(")")
            yield index, Edit(places[0], end, _LEFT_OUT.format(number))
            continue
        path = label_path(label)[1]
        for old, was, now, shown in zip(parts, key[1], path, _PART.findall(label)[-len(path) :], strict=False):
            if was != now:
                yield index, Edit(places[0], places[len(old) - 1] + 1, now if old.isdigit() else shown)
            places = places[len(old) :]


def _new_labels(
    before: _Located, after: Mapping[tuple[int, int], str], left_out: Collection[int]
) -> dict[_Key, str | None]:
    """None for a clause that is gone."""
    labels, implied = dict[_Key, str | None](), dict[_Key, str | None]()
    for place, label in before.labels():
        if place in after or place[0] in left_out:
            scope, path = key = label_path(label)
            labels.setdefault(key, after.get(place))
            # Clause 8 may have no line of its own above 8.1, and stays while any of its parts does.
            implied[scope, path[:-1]] = implied.get((scope, path[:-1])) or after.get(place)
    return implied | labels
