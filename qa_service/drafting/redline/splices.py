"""Changes to a text, as spans and the words that take their places."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from qa_service.drafting.compare.results import Piece
from qa_service.drafting.words import smallest_edits
from retrieval.contract_text import ContractText, Span

_LONGEST_BRIDGE = 12  # characters that two edits have between them by chance


class Splice(NamedTuple):
    span: Span  # empty for an insertion
    words: str

    def clashes_with(self, other: "Splice") -> bool:
        return self.span.overlaps(other.span) or (self.span == other.span and self.span.start < self.span.end)


class Rewrite(NamedTuple):
    """Whole sentences, with the splices in them."""

    span: Span
    splices: list[Splice]

    def after(self, content: str) -> str:
        return spliced(content, self.splices, self.span).strip()

    def pieces(self, content: str) -> list[Piece]:
        found, done = [], self.span.start
        for span, words in self.splices:
            parts = (
                ("same", content[done : span.start]),
                ("removed", content[span.start : span.end]),
                ("added", words),
            )
            found += [Piece.model_validate({"kind": kind, "text": text}) for kind, text in parts if text]
            done = span.end
        return found + [Piece(kind="same", text=rest) for rest in [content[done : self.span.end]] if rest]


def spliced(content: str, splices: Iterable[Splice], within: Span | None = None) -> str:
    done, end = within or (0, len(content))
    parts = []
    for span, words in sorted(splices, key=lambda each: each.span):
        parts += [content[done : span.start], words]
        done = span.end
    return "".join([*parts, content[done:end]])


def rewrites_of(text: ContractText, splices: Sequence[Splice]) -> list[Rewrite]:
    """In the text's order. An insertion between sentences goes with the nearer."""
    found: list[Rewrite] = []
    for splice in sorted(splices, key=lambda each: each.span):
        start, end = splice.span
        touched = [
            splice.span,
            *(each for each in text.sentences if each.overlaps(splice.span) or each.start < start <= end <= each.end),
        ]
        if start == end and not touched[1:]:
            touched += [min(text.sentences, key=lambda each: min(abs(each.start - start), abs(each.end - start)))]
        span = Span(min(each.start for each in touched), max(each.end for each in touched))
        if found and (found[-1].span.overlaps(span) or found[-1].span == span):
            last = found.pop()
            found.append(Rewrite(Span(last.span.start, max(last.span.end, span.end)), [*last.splices, splice]))
        else:
            found.append(Rewrite(span, [splice]))
    return found


def legible_edits(old: str, new: str) -> list[Splice]:
    """The smallest edits, but that a short word which two of them share by chance goes with them."""
    if old and new.startswith(f"{old} "):
        return [Splice(Span(len(old), len(old)), new[len(old) :])]
    edits = _bridged(old, new)
    # A sentence that is added at the end often ends as the old one does, and would be written into the middle of it.
    sentences, count = new.split(". "), old.count(". ") + 1
    if old.endswith(".") and sentences[count:]:
        own = ". ".join(sentences[:count]) + "."
        apart = [*_bridged(old, own), Splice(Span(len(old), len(old)), new[len(own) :])]
        if _size(apart) <= _size(edits) + _LONGEST_BRIDGE and all(each.span.end < len(old) for each in apart[:-1]):
            return apart
    return edits


def _size(edits: Iterable[Splice]) -> int:
    return sum(span.end - span.start + len(words) for span, words in edits)


def _bridged(old: str, new: str) -> list[Splice]:
    edits: list[Splice] = []
    for span, words in smallest_edits(old, new):
        between = old[edits[-1].span.end : span.start] if edits else ""
        is_wordy = (
            bool(edits) and " " in f"{edits[-1].words}{old[slice(*edits[-1].span)]}{words}{old[slice(*span)]}".strip()
        )
        if is_wordy and len(between) <= _LONGEST_BRIDGE and len(between.split()) <= 1:
            last = edits.pop()
            span, words = Span(last.span.start, span.end), f"{last.words}{between}{words}"
        edits.append(Splice(span, words))
    return edits


def moved(splices: Iterable[Splice], by: int) -> list[Splice]:
    return [Splice(Span(span.start + by, span.end + by), words) for span, words in splices]
