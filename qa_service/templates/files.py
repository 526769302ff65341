"""Reads, fills and previews a template's file. It opens the file, so it runs in a parser process."""

import re
from typing import Literal

from pydantic import BaseModel

from ingest.readers.formats import read_file
from qa_service.templates.blanks import Blank, Values
from qa_service.templates.edits import edits_for
from qa_service.templates.markdown import MarkdownTemplate
from qa_service.templates.marks import find_marks
from qa_service.templates.word import WordTemplate

# Characters for private use, which no value may hold. They carry each blank's place through the contract's reader.
_FILLED, _MISSING, _END = "\ue000", "\ue001", "\ue002"
_PLACED = re.compile(f"([{_FILLED}{_MISSING}][^{_FILLED}{_MISSING}{_END}]*){_END}?")


class DraftPiece(BaseModel):
    text: str
    state: Literal["text", "filled", "missing"]


class Line(BaseModel):
    pieces: list[DraftPiece]
    is_heading: bool


def read_blanks(filename: str, data: bytes) -> list[Blank]:
    read_file(filename, data)  # for its reasons to refuse a file
    return list(find_marks(_open(data).paragraphs).blanks.values())


def fill_file(data: bytes, values: Values) -> bytes:
    template = _open(data)
    return template.filled(edits_for(template.paragraphs, find_marks(template.paragraphs), values))


def preview_file(filename: str, data: bytes, values: Values) -> list[Line]:
    """The draft as Pincite will read it, with its clauses' numbers."""
    template = _open(data)
    form = find_marks(template.paragraphs)

    def dress(name: str, value: str | None) -> str:
        shown = f"{_FILLED}{value}" if value else f"{_MISSING}{form.blanks[name].label}"
        return f"{' '.join(shown.split())}{_END}"

    blocks = read_file(filename, template.filled(edits_for(template.paragraphs, form, values, dress))).blocks
    return [
        Line(pieces=[_piece(each) for each in _PLACED.split(block.text) if each], is_heading=block.is_heading)
        for block in blocks
    ]


def _open(data: bytes) -> WordTemplate | MarkdownTemplate:
    return WordTemplate(data) if data.startswith(b"PK\x03\x04") else MarkdownTemplate(data)


def _piece(text: str) -> DraftPiece:
    if text[0] in (_FILLED, _MISSING):
        return DraftPiece(text=text[1:], state="filled" if text[0] == _FILLED else "missing")
    return DraftPiece(text=text.replace(_END, ""), state="text")
