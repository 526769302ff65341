"""Checks that a PDF has the words of the file that it was made from. It runs in a parser process."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator

import pymupdf
from pydantic import BaseModel
from rapidfuzz.distance import Indel

from ingest.readers.formats import read_file
from ingest.readers.pdf import PDF, open_pages

_WORD = re.compile(r"[^\W\d_]+|\d+|[$€£¥₹%§☐☒]")
_NOTE_LABEL = re.compile(r"^\[(?:Foot|End)note \d+\]")
_ROMAN = re.compile(r"[ivxl]{1,7}")
_BEFORE = 6  # words shown with a difference
_MOST_SHOWN = 20


class Difference(BaseModel):
    after: str  # the words before it
    source: str
    pdf: str

    def __str__(self) -> str:
        change = f"“{self.source}” is missing" if not self.pdf else f"“{self.pdf}” is added"
        change = f"“{self.source}” became “{self.pdf}”" if self.source and self.pdf else change
        return f"{change} after “{self.after}”" if self.after else f"{change} at the start"


class WordCheck(BaseModel):
    words: int
    page_count: int
    differences: list[Difference]


def check_words(filename: str, source: bytes, pdf: bytes, repeated: str) -> WordCheck:
    """`repeated` holds the words that pages may add: those of headers and footers.

    Case, punctuation and the breaking of words are not compared. A passage may move, as a footnote or a cell does.
    """
    blocks = [each.text for each in read_file(filename, source).blocks if not each.is_furniture]
    wanted = [word for each in blocks for word in _words(_NOTE_LABEL.sub("", each))]
    with open_pages(pdf, PDF) as document:
        pages = [page.get_text(flags=pymupdf.TEXT_MEDIABOX_CLIP) for page in document.pages()]
    found = _words("\n".join(pages))
    gaps = list(_gaps(wanted, found))
    lost = Counter(word for _, ours, _ in gaps for word in ours)
    added = Counter(word for _, _, theirs in gaps for word in theirs)
    lost, added = lost - added, added - lost
    notes = sum(bool(_NOTE_LABEL.match(each)) for each in blocks)
    furniture = {*_words(repeated), *map(str, range(1, max(len(pages), notes) + 1))}
    added = Counter(
        {word: n for word, n in added.items() if word not in furniture and not (notes and _ROMAN.fullmatch(word))}
    )
    differences = [
        Difference(after=" ".join(wanted[max(at - _BEFORE, 0) : at]), source=_shown(ours), pdf=_shown(theirs))
        for at, ours, theirs in gaps
        if any(lost[word] for word in ours) or any(added[word] for word in theirs)
    ]
    return WordCheck(words=len(wanted), page_count=len(pages), differences=differences[:_MOST_SHOWN])


def _words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).replace("\xad", "").casefold())


def _shown(words: list[str]) -> str:
    return " ".join(words[:20]) + " …" * (len(words) > 20)


def _gaps(wanted: list[str], found: list[str]) -> Iterator[tuple[int, list[str], list[str]]]:
    """Where the two part, with what each has there."""
    ids = {word: number for number, word in enumerate({*wanted, *found})}
    at = there = 0
    for same in Indel.opcodes([ids[each] for each in wanted], [ids[each] for each in found]).as_matching_blocks():
        ours, theirs = wanted[at : same.a], found[there : same.b]
        if "".join(ours) != "".join(theirs) or (ours != theirs and any(map(str.isdigit, ours))):
            yield at, ours, theirs
        at, there = same.a + same.size, same.b + same.size
