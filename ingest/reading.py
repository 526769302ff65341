"""What every reader returns."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from retrieval.contract_text import Span

# Stands between the cells of a table's row. The quote verifier passes over it, as nobody would type it.
CELL_BREAK = " · "


class UnreadableFile(Exception):
    """The message names the cause and the remedy, for the person who sent the file."""


class Cell(NamedTuple):
    """Its edges are in points on a page, and in columns where the format has no layout."""

    text: str
    left: float
    right: float
    is_bold: bool = False
    is_echo: bool = False  # merged down from a row above, where its words stand


@dataclass(eq=False)
class Row:
    cells: list[Cell]
    is_first: bool = False  # of its table, or on its page
    is_declared: bool = False  # the file says that it holds headings
    has_clauses: bool = False  # so its paragraphs must stay apart


@dataclass
class Block:
    """A paragraph, a heading or a table row."""

    text: str
    page: int | None = None
    continues: bool = False  # the rest of the paragraph before it, after a page break
    is_heading: bool = False  # by its style; the outline also finds headings by their wording
    is_furniture: bool = False  # a running header, a footer or a page number
    is_numbered: bool = False  # by a list, so a bare figure at its start is surely a clause's number
    is_margin: bool = True  # False for furniture that is no header or footer, such as Word's table of contents
    row: Row | None = None  # a long row is several blocks, which share it
    # The rest is worked out from the readers' blocks.
    heads_columns: bool = False
    is_whole: bool = False  # one sentence, whatever stops it has
    echoes: Sequence[Span] = ()  # in `text`
    signing: tuple[str, str] | None = None  # a signer's name and date, as `text` has them


class Mark(NamedTuple):
    """A place where the page was altered, so that what it says is not certain."""

    page: int
    words: str  # those at the place, as they were read
    caution: str


@dataclass
class Reading:
    media_type: str
    blocks: list[Block]
    page_count: int | None = None
    unread_pages: list[int] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    pages_to_recognise: list[int] = field(default_factory=list)  # unread until OCR has seen them
    ocr_pages: list[int] = field(default_factory=list)  # whose words came from OCR, and may be misread
    # What else was not read, each worded to follow "Nothing was found, but". A remedy belongs in `warnings`.
    gaps: list[str] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)

    def skip(self, gap: str, remedy: str) -> None:
        if gap not in self.gaps:
            self.gaps.append(gap)
            self.warnings.append(f"{gap[0].upper()}{gap[1:]}. {remedy}")


def name_pages(numbers: list[int]) -> str:
    """Such as "page 4" or "pages 1-3, 7"."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    listed = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"page {listed}" if len(numbers) == 1 else f"pages {listed}"
