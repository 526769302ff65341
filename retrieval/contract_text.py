"""One text, many spans. Offsets are code points, and every span is [start, end)."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

_START = attrgetter("start")
_TICK = re.compile(r"[☒☑⊠▣◉⦿✓✔]|\[ ?[xX√] ?\]|\( [xX] \)|_+[xX]_+")


class Span(NamedTuple):
    start: int
    end: int

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


class Clause(NamedTuple):
    """A clause with everything under it. `label` is None for a heading that has no number."""

    label: str | None
    heading: str | None
    start: int
    end: int
    parent: int | None  # position in the outline


class Caution(NamedTuple):
    """Words that should be checked against the page, and why."""

    start: int
    end: int
    reason: str


class Signing(NamedTuple):
    name: Span
    date: Span


@dataclass(frozen=True)
class ContractText:
    content: str
    # Where each page begins; empty for a format that has no pages.
    page_starts: list[int] = field(default_factory=list)
    clauses: list[Clause] = field(default_factory=list)
    # What may be quoted as an answer, so neither headings nor a table of contents.
    sentences: list[Span] = field(default_factory=list)
    chunks: list[Span] = field(default_factory=list)
    # Running headers, footers and page numbers, each with the offset at which it was taken out.
    furniture: list[tuple[int, str]] = field(default_factory=list)
    ocr_pages: tuple[int, ...] = ()  # whose words were recognised in a picture, and may be misread
    # Words that a table's row repeats from elsewhere in the table: its columns' headings, and merged cells.
    echoes: list[Span] = field(default_factory=list)
    unticked: list[Span] = field(default_factory=list)  # a form's options, each with its box
    cautions: list[Caution] = field(default_factory=list)
    signings: list[Signing] = field(default_factory=list)  # from an e-signature certificate
    margins: list[str] | None = None  # each running header and footer once; None in a text from before they were kept

    def __getitem__(self, span: Span) -> str:
        return self.content[span.start : span.end]

    @cached_property
    def as_printed(self) -> str:
        """The content with spaces for its echoes, so offsets hold."""
        return _blanked(self.content, self.echoes)

    @cached_property
    def in_force(self) -> str:
        """The content with spaces for the options that were not ticked, and for the ticks of the others."""
        if not self.unticked:
            return self.content
        return _TICK.sub(lambda tick: " " * len(tick[0]), _blanked(self.content, self.unticked))

    def terms_in(self, span: Span) -> str:
        return self.in_force[span.start : span.end]

    def is_unticked(self, span: Span) -> bool:
        return bool(self.unticked) and not any(map(str.isalnum, self.terms_in(span)))

    def has_headings(self, row: Span) -> bool:
        at = bisect_left(self.echoes, row.start, key=_START)
        return at < len(self.echoes) and self.echoes[at].start < row.end

    def caution_at(self, span: Span) -> str | None:
        reasons = [each.reason for each in self.cautions if each.start < span.end and span.start < each.end]
        return " ".join(dict.fromkeys(reasons)) or None

    def page_at(self, offset: int) -> int | None:
        return bisect_right(self.page_starts, offset) or None

    def is_from_ocr(self, span: Span) -> bool:
        first, last = self.page_at(span.start) or 0, self.page_at(span.end - 1) or 0
        return bisect_left(self.ocr_pages, first) < bisect_right(self.ocr_pages, last)

    def chunk_at(self, offset: int) -> int:
        return max(bisect_right(self.chunks, offset, key=_START) - 1, 0)

    def sentences_in(self, span: Span) -> range:
        """Positions of the sentences that begin inside the span."""
        return range(
            bisect_left(self.sentences, span.start, key=_START), bisect_left(self.sentences, span.end, key=_START)
        )

    def clauses_at(self, offset: int) -> list[Clause]:
        """The clauses that hold an offset, innermost first."""
        position = bisect_right(self.clauses, offset, key=_START) - 1
        chain = []
        at = position if position >= 0 else None
        while at is not None:
            if offset < self.clauses[at].end:
                chain.append(self.clauses[at])
            at = self.clauses[at].parent
        return chain

    def clause_label(self, span: Span) -> str | None:
        """The innermost numbered clause that holds the whole span, else the one in which it begins."""
        numbered = [clause for clause in self.clauses_at(span.start) if clause.label]
        holding = [clause for clause in numbered if span.end <= clause.end]
        return (holding or numbered)[0].label if numbered else None

    def headings_at(self, offset: int) -> list[str]:
        return [clause.heading for clause in self.clauses_at(offset) if clause.heading]

    def clause_named(self, label: str) -> Clause | None:
        return self._by_label.get(_label_key(label))

    @cached_property
    def _by_label(self) -> dict[str, Clause]:
        # Reversed, so that the body's clause wins over one that repeats its number.
        return {_label_key(clause.label): clause for clause in reversed(self.clauses) if clause.label}


def _blanked(content: str, spans: list[Span]) -> str:
    pieces, done = [], 0
    for start, end in spans:
        if end > done:
            pieces += [content[done:start], " " * (end - max(start, done))]
            done = end
    return "".join(pieces) + content[done:]


def _label_key(label: str) -> str:
    return "".join(label.casefold().split()).rstrip(".")
