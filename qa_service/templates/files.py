"""Reads, fills and previews a template's file. It opens the file, so it runs in a parser process."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Literal

from pydantic import BaseModel

from ingest.assembly import assemble
from ingest.readers.formats import read_file
from qa_service.templates.blanks import Blank, Values
from qa_service.templates.edits import Dress, Edit, edits_for, plain
from qa_service.templates.markdown import MarkdownTemplate
from qa_service.templates.marks import Form, find_marks
from qa_service.templates.renumbering import reference_edits
from qa_service.templates.word import WordTemplate
from retrieval.contract_text import ContractText

# Characters for private use, which no value may hold. They carry each blank's place through the contract's reader.
_FILLED, _MISSING, _END = "\ue000", "\ue001", "\ue002"
_PLACED = re.compile(f"([{_FILLED}{_MISSING}][^{_FILLED}{_MISSING}{_END}]*){_END}?")
_MAY_REFER = re.compile(r"(?i:section|clause|paragraph|article|§)\S{0,3}\s*\W?[\dA-Z]")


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
    return _filled(data, template, find_marks(template.paragraphs), values, plain)


def preview_file(filename: str, data: bytes, values: Values) -> list[Line]:
    """The draft as Pincite will read it, with its clauses' numbers."""
    template = _open(data)
    form = find_marks(template.paragraphs)

    def dress(name: str, value: str | None) -> str:
        shown = f"{_FILLED}{value}" if value else f"{_MISSING}{form.blanks[name].label}"
        return f"{' '.join(shown.split())}{_END}"

    blocks = read_file(filename, _filled(data, template, form, values, dress)).blocks
    return [
        Line(pieces=[_piece(each) for each in _PLACED.split(block.text) if each], is_heading=block.is_heading)
        for block in blocks
    ]


def _filled(data: bytes, template: WordTemplate | MarkdownTemplate, form: Form, values: Values, dress: Dress) -> bytes:
    edits = list(edits_for(template.paragraphs, form, values, dress))
    left_out = {at for at, own in enumerate(edits) if own is None}
    for at, edit in _references_moved(data, [each.text for each in template.paragraphs], form, left_out):
        if (own := edits[at]) is not None and not any(each.start < edit.end and edit.start < each.end for each in own):
            edits[at] = sorted([*own, edit])
    return template.filled(edits)


def _references_moved(data: bytes, texts: Sequence[str], form: Form, left_out: set[int]) -> Iterator[tuple[int, Edit]]:
    # A line that is only "{{#if audit}}" is no clause, and would cut a Markdown list in two.
    bare = {
        at
        for at in left_out
        if any(each.role != "note" and texts[at][each.start : each.end] == texts[at].strip() for each in form.marks[at])
    }
    if left_out and any(map(_MAY_REFER.search, texts)):
        unseen = set() if _is_word(data) else bare
        seen = ["" if at in unseen else each for at, each in enumerate(texts)]
        yield from reference_edits(seen, left_out, _text_without(data, unseen), lambda: _text_without(data, left_out))


def _text_without(data: bytes, left_out: Collection[int]) -> ContractText:
    template = _open(data)
    shortened = template.filled(None if at in left_out else [] for at in range(len(template.paragraphs)))
    return assemble(read_file("template.docx" if _is_word(data) else "template.md", shortened))


def _is_word(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def _open(data: bytes) -> WordTemplate | MarkdownTemplate:
    return WordTemplate(data) if _is_word(data) else MarkdownTemplate(data)


def _piece(text: str) -> DraftPiece:
    if text[0] in (_FILLED, _MISSING):
        return DraftPiece(text=text[1:], state="filled" if text[0] == _FILLED else "missing")
    return DraftPiece(text=text.replace(_END, ""), state="text")
