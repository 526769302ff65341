"""The runs of words in which two drafts differ. Clause numbers, case and punctuation are no difference."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from rapidfuzz.distance import Indel

from ingest.reading import CELL_BREAK
from qa_service.drafting.compare.passages import passages_of_both
from qa_service.drafting.compare.results import Piece
from qa_service.drafting.redline.splices import Splice
from qa_service.drafting.words import Run, Word, differing_runs, words_in
from qa_service.negotiation.results import Passage
from retrieval.citations import Source, cite
from retrieval.contract_text import ContractText, Span

_BETWEEN_WORDS = frozenset(" .,;:!?()[]\"'“”‘’-–—/")
_BREAK = ("\n",) * 3  # longer than the few words that two changes are joined across
_WORD = re.compile(r"\w+")
_CLOSING = re.compile(r"[)\]”’]*")
_NEXT_PART = re.compile(r"[)\]”’]*[,;.]\s")
_FEWEST_IN_A_RIDER, _MOST_GAINED = 3, 4  # words
_MOST_ALIGNED = 30_000  # words; the memory needed is the product of the two lengths


class Shift(NamedTuple):
    """The words in each text. Where one has none, its span is empty, and at the end of the word before.

    For a sentence's opening words, it is at the sentence's start.
    """

    old: Span
    new: Span


class Difference:
    def __init__(self, old: Source, new: Source) -> None:
        self.old, self.new = old, new
        sides = passages_of_both(old.text, new.text)
        # A column's heading is compared once, and not again in each row.
        self._paragraphs = [
            [[word for word in each.words[each.numbered :] if text.as_printed[word.start] != " "] for each in side]
            for text, side in zip((old.text, new.text), sides, strict=True)
        ]
        self._keys = [[tuple(word.key for word in each) for each in side] for side in self._paragraphs]

    @cached_property
    def shifts(self) -> list[Shift]:
        """Paragraphs are matched first, and then the words of those that differ."""
        words = [[word for paragraph in side for word in paragraph] for side in self._paragraphs]
        starts = [[0, *accumulate(map(len, side))] for side in self._paragraphs]
        openings = [
            _openings(source.text, side, at)
            for source, side, at in zip((self.old, self.new), words, starts, strict=True)
        ]
        runs: list[Run] = []
        for block in _blocks(self._keys[0], self._keys[1]):
            old, new = (range(at[own.start], at[own.stop]) for at, own in zip(starts, block, strict=True))
            is_long = max(len(old), len(new)) > _MOST_ALIGNED
            runs += [Run(old, new)] if is_long else _runs_in(Run(old, new), words, openings)
        return [
            Shift(
                _span(words[0], run.old, opens=run.old.start in openings[0] and run.new.stop not in openings[1]),
                _span(words[1], run.new, opens=run.new.start in openings[1] and run.old.stop not in openings[0]),
            )
            for run in runs
        ]

    def passage(self, shifts: Sequence[Shift]) -> Passage:
        """The new text's sentences around some neighbouring shifts, with the old words struck."""
        text = self.new.text
        span = sentences_around(text, Span(shifts[0].new.start, shifts[-1].new.end))
        parts, done = [], span.start
        for old, new in shifts:
            gap, opens = " " * (new.start == new.end), text.content[new.start : new.start + 1].isalnum()
            parts += [
                ("same", text.content[done : new.start] + gap * (not opens)),
                ("removed", self.old.text[old] + gap * opens),
                ("added", text[new]),
            ]
            done = new.end
        parts.append(("same", text.content[done : span.end]))
        pieces = [Piece.model_validate({"kind": kind, "text": words}) for kind, words in parts if words]
        return Passage(citation=cite(self.new, span), pieces=pieces)

    def passages(self, shifts: Sequence[Shift]) -> list[Passage]:
        return [self.passage(group) for group in self.by_sentence(shifts)]

    def by_sentence(self, shifts: Sequence[Shift]) -> list[list[Shift]]:
        groups: list[list[Shift]] = []
        for shift in sorted(shifts, key=lambda each: each.new):
            around = sentences_around(self.new.text, shift.new)
            if groups and around.overlaps(sentences_around(self.new.text, groups[-1][-1].new)):
                groups[-1].append(shift)
            else:
                groups.append([shift])
        return groups

    def parted(self, shift: Shift, ours: Span) -> tuple[Shift | None, Shift | None]:
        """The change to our words, and any further part of the sentence that came or went along with it."""
        old, new = self.old.text.content, self.new.text.content
        if shift.old.start == shift.old.end:
            is_apart = _NEXT_PART.fullmatch(new, max(shift.new.start - 2, 0), shift.new.start)
            is_rider = is_apart and shift.old.start >= ours.end and len(words_in(new, shift.new)) >= _FEWEST_IN_A_RIDER
            return (None, shift) if is_rider else (shift, None)
        (old_own, old_rest), (new_own, new_rest) = _cut(old, shift.old, ours.end), _cut(new, shift.new, 0)
        is_in_place = 0 < len(words_in(new, new_own)) <= len(words_in(old, old_own)) + _MOST_GAINED
        if is_in_place and max(len(words_in(old, old_rest)), len(words_in(new, new_rest))) >= _FEWEST_IN_A_RIDER:
            return Shift(old_own, new_own), Shift(old_rest, new_rest)
        return shift, None

    def undoing(self, shifts: Sequence[Shift]) -> list[Splice]:
        """What would put the old words back in the new text. Empty if one of them cannot be tracked as a splice."""
        splices = [self._undone(each) for each in shifts]
        found = [each for some in splices for each in some]
        return found if all(splices) and not any(map(self._reshapes_a_table, shifts)) else []

    def _reshapes_a_table(self, shift: Shift) -> bool:
        """Words can be put back in a cell. A row, or a paragraph after a table, cannot."""
        old, new = self.old.text, self.new.text
        was_in_row, is_in_row = (
            CELL_BREAK in text[sentences_around(text, span)] for text, span in zip((old, new), shift, strict=True)
        )
        return CELL_BREAK in old[shift.old] + new[shift.new] or (bool(old[shift.old]) and was_in_row != is_in_row)

    def _undone(self, shift: Shift) -> list[Splice]:
        old, new = self.old.text, self.new.text
        if not new[shift.new] and (whole := _as_sentences(old, shift.old)):
            end = sentences_around(new, shift.new).end
            return [Splice(Span(end, end), "".join(f" {old[each]}" for each in whole))]
        if not old[shift.old] and (whole := _as_sentences(new, shift.new)):
            return [Splice(each, "") for each in whole]
        # Both run from the same word to the same word, or to a paragraph's edge, so the punctuation comes back too.
        before, after = _with_gaps(old.content, shift.old), _with_gaps(new.content, shift.new)
        following = [_WORD.match(old.content, before.end), _WORD.match(new.content, after.end)]
        was, now = (each[0] if each else "" for each in following)
        if was != now and was.lower() == now.lower():  # it gained or lost its capital
            before, after = Span(before.start, before.end + len(was)), Span(after.start, after.end + len(now))
        elif was != now and old[shift.old] and new[shift.new]:  # what follows is another change, with its own marks
            before = Span(before.start, _closed(old.content, shift.old.end))
            after = Span(after.start, _closed(new.content, shift.new.end))
        is_alike = (old.content[before.start - 1 : before.start] == "\n") == (
            new.content[after.start - 1 : after.start] == "\n"
        )
        return (
            [_trimmed(new.content, after, old[before])] if is_alike and "\n\n" not in old[before] + new[after] else []
        )


def touches(one: Span, other: Span) -> bool:
    """An empty span touches the words on both sides of it."""
    slack = 2 * (one.start == one.end or other.start == other.end)
    return one.start <= other.end + slack and other.start <= one.end + slack


def sentences_around(text: ContractText, span: Span) -> Span:
    within = text.sentences_in(span)
    near = text.sentences[max(within.start - 1, 0) : within.stop + 1]
    touched = [each for each in near if each.overlaps(span) or each.start <= span.start <= span.end <= each.end]
    start, end = min([span.start, *(each.start for each in touched)]), max([span.end, *(each.end for each in touched)])
    return Span(start, end) if start < end else Span(max(start - 1, 0), max(end, 1))


def _blocks(old: list[tuple[str, ...]], new: list[tuple[str, ...]]) -> list[Run]:
    blocks: list[Run] = []
    for step in (each for each in Indel.opcodes(old, new) if each.tag != "equal"):
        first = (
            blocks.pop()
            if blocks and (blocks[-1].old.stop, blocks[-1].new.stop) == (step.src_start, step.dest_start)
            else None
        )
        start = (first.old.start, first.new.start) if first else (step.src_start, step.dest_start)
        blocks.append(Run(range(start[0], step.src_end), range(start[1], step.dest_end)))
    return blocks


def _openings(text: ContractText, words: list[Word], paragraph_starts: list[int]) -> set[int]:
    """The places among `words` at which a sentence, a paragraph or a table's cell begins, and the end."""
    starts = [*(each.start for each in text.sentences), *(each.end() for each in re.finditer(CELL_BREAK, text.content))]
    return {*paragraph_starts, *(bisect_left(words, each, key=lambda word: word.start) for each in starts)}


def _runs_in(block: Run, words: list[list[Word]], openings: list[set[int]]) -> list[Run]:
    """The breaks between sentences are aligned along with the words, so that changes on either side stay apart."""
    keys: list[list[str]] = [[], []]
    places: list[list[int]] = [[], []]
    for side, own in enumerate(block):
        for at in own:
            tokens = [*_BREAK * (at in openings[side]), words[side][at].key]
            keys[side] += tokens
            places[side] += [at] * len(tokens)
        places[side].append(own.stop)
    runs = (
        Run(*(range(at[own.start], at[own.stop]) for at, own in zip(places, run, strict=True)))
        for run in differing_runs(*keys)
    )
    return [run for run in runs if [words[0][at].key for at in run.old] != [words[1][at].key for at in run.new]]


def _span(words: list[Word], run: range, *, opens: bool) -> Span:
    if run:
        return Span(words[run.start].start, words[run[-1]].end)
    at = words[run.start].start if opens and words[run.start :] else words[run.start - 1].end if run.start else 0
    return Span(at, at)


def _as_sentences(text: ContractText, span: Span) -> list[Span]:
    """Empty unless the words are whole sentences."""
    whole = sentences_around(text, span)
    is_whole = not any(map(str.isalnum, text.content[whole.start : span.start] + text.content[span.end : whole.end]))
    return [text.sentences[at] for at in text.sentences_in(whole)] if is_whole else []


def _cut(content: str, span: Span, since: int) -> tuple[Span, Span]:
    """At the first comma or stop after `since`. With none, the second is empty."""
    mark = _NEXT_PART.search(content, max(span.start, since), span.end)
    rest = words_in(content, Span(mark.end(), span.end)) if mark else []
    if not (mark and rest):
        return span, Span(span.end, span.end)
    return Span(span.start, mark.start()), Span(rest[0].start, span.end)


def _closed(content: str, at: int) -> int:
    closing = _CLOSING.match(content, at)
    return closing.end() if closing else at


def _with_gaps(content: str, span: Span) -> Span:
    """With the spaces and marks on both sides, within the paragraph."""
    start, end = span
    while start and content[start - 1] in _BETWEEN_WORDS:
        start -= 1
    while end < len(content) and content[end] in _BETWEEN_WORDS:
        end += 1
    return Span(start, end)


def _trimmed(content: str, span: Span, words: str) -> Splice:
    """Without the spaces and marks that both begin or end with."""
    start, end = span
    while words and start < end and content[start] == words[0] and not words[0].isalnum():
        start, words = start + 1, words[1:]
    while words and start < end and content[end - 1] == words[-1] and not words[-1].isalnum():
        end, words = end - 1, words[:-1]
    return Splice(Span(start, end), words)
