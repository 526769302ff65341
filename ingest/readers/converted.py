"""Reads .doc, RTF and OpenDocument files, by turning each into a format that has a reader of its own."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import anydoc

from ingest.readers.flow import HIDDEN, PASSWORD, PENDING, STRUCK_OUT, as_letters, as_roman
from ingest.readers.html import read_html
from ingest.readers.opendocument import OpenDocument
from ingest.readers.rtf_source import as_seen, margins_of
from ingest.readers.word.document import read_word
from ingest.reading import Block, Reading, UnreadableFile

DOC, RTF, ODT = "application/msword", "application/rtf", "application/vnd.oasis.opendocument.text"

_SAVE_AGAIN = "Open it, save it as .docx or PDF, and upload that."
# Without its box, an option that was not ticked would be read as a term.
_FORM = f"The file is a form, whose tick boxes cannot be read in this format. {_SAVE_AGAIN}"
_PICTURE = "a large picture or object was not read", "If it shows text, save the document as PDF."
_LEFT_OUT = "Struck-out, deleted or hidden words were left out of the text."
# The RTF converter takes deleted and hidden words for ordinary ones. It does tell those that are struck out.
_UNSEEN = re.compile(rb"\\[\\{}]|\\(?P<unseen>deleted|v)(?=0?(?![a-z\d]))")
_TICK_BOX = re.compile(rb"(?s)\\fftype1(?!\d).{0,1500}?\{\\fldrslt")
_LARGE_PICTURE = 100 * 1024  # bytes


def read_doc(data: bytes) -> Reading:
    # Here, or every parser process would be slower to start.
    from doc2docx import convert
    from doc2docx.errors import Doc2DocxError, EncryptedDocumentError

    with TemporaryDirectory() as folder:
        old, new = Path(folder, "old.doc"), Path(folder, "new.docx")
        old.write_bytes(data)
        try:
            report = convert(old, new).report
        except EncryptedDocumentError as error:
            raise UnreadableFile(PASSWORD) from error
        except Doc2DocxError as error:
            raise UnreadableFile(f"The .doc file is damaged, or is older than Word 97. {_SAVE_AGAIN}") from error
        if "FORMCHECKBOX" in str(report.to_dict()):
            raise UnreadableFile(_FORM)
        with ZipFile(new) as archive:
            return replace(read_word(archive), media_type=DOC)


def read_rtf(data: bytes) -> Reading:
    if not data.rstrip(b"\0\r\n \x1a").endswith(b"}"):
        raise UnreadableFile("The RTF file is damaged: its end is cut off. Save or download it again.")
    if len(_TICK_BOX.findall(data)) < data.count(b"FORMCHECKBOX"):  # some programs do not save their state
        raise UnreadableFile(_FORM)
    marked = _UNSEEN.sub(lambda found: rb"\strike" if found["unseen"] else found[0], data[data.index(b"{") :])
    seen = as_seen(marked)
    try:
        document = anydoc.to_document(_TICK_BOX.sub(_with_its_tick, seen), "rtf")
    except anydoc.ConvertError as error:
        raise UnreadableFile(f"The RTF file is damaged, or too complex to read. {_SAVE_AGAIN}") from error
    reading = _read_converted(document)
    for margin in dict.fromkeys(margins_of(seen)):
        with suppress(anydoc.ConvertError):  # the contract can be read without it
            lines = _read_converted(anydoc.to_document(margin, "rtf")).blocks
            reading.blocks += [Block(line.text, is_furniture=True) for line in lines]
    reading.warnings = [_LEFT_OUT if each == STRUCK_OUT else each for each in reading.warnings]
    reading.warnings += [HIDDEN] * (seen != marked and _LEFT_OUT not in reading.warnings)
    reading.warnings += [PENDING] * bool(re.search(rb"\\(?:deleted|revised)(?![a-z0])", data))
    if any(len(each.data) > _LARGE_PICTURE for each in document.assets):
        reading.skip(*_PICTURE)
    return reading


def read_odt(archive: ZipFile) -> Reading:
    document = OpenDocument(archive)
    reading = _read(document.as_html(), document.labels, ODT)
    reading.blocks += [Block(each, is_furniture=True) for each in document.margins]
    reading.warnings += [PENDING] * document.has_changes
    embedded = (each for each in archive.infolist() if each.filename.startswith(("Pictures/", "Object")))
    if any(each.file_size > _LARGE_PICTURE for each in embedded):
        reading.skip(*_PICTURE)
    return reading


def _read_converted(document: anydoc.Document) -> Reading:
    page = _Page(document)
    return _read("".join(page.blocks(document.blocks)), page.labels, RTF)


def _read(html: str, labels: set[str], media_type: str) -> Reading:
    reading = read_html(f"<body>{html}</body>")
    for block in reading.blocks:
        block.is_numbered = block.text.partition(" ")[0] in labels
    return replace(reading, media_type=media_type)


def _with_its_tick(box: re.Match[bytes]) -> bytes:
    """A box that nobody has touched has the result 25, and shows its default."""
    state = re.search(rb"\\ffres([01])(?!\d)", box[0]) or re.search(rb"\\ffdefres([01])", box[0])
    return box[0] + (rb"{\uc0\u9746 }" if state and state[1] == b"1" else rb"{\uc0\u9744 }")


class _Page:
    """Writes the RTF converter's document as HTML, with each list's numbers spelt out."""

    def __init__(self, document: anydoc.Document) -> None:
        self.labels: set[str] = set()
        self._notes = {note.id: note for note in document.notes}
        self._notes_read = {"footnote": 0, "endnote": 0}
        self._label = ""  # waiting for its paragraph

    def blocks(self, blocks: Sequence[anydoc.Block]) -> Iterator[str]:
        for block in blocks:
            if block.list:
                yield from self._list(block.list)
            elif block.table:
                yield from self._table(block.table)
            elif block.blocks:
                yield from self.blocks(block.blocks)
            elif block.content or block.text:
                yield from self._paragraph(block)

    def _paragraph(self, block: anydoc.Block) -> Iterator[str]:
        inlines, label, self._label = block.content or [], self._label, ""
        is_bold = all(each.style and each.style.bold for each in inlines if (each.text or "").strip())
        tag = "h2" if block.kind == "heading" or (is_bold and any(each.text for each in inlines)) else "p"
        yield f"<{tag}>{escape(label)} {escape(block.text or '')}{''.join(map(self._inline, inlines))}</{tag}>"
        for note in filter(None, (self._notes.pop(each.note_id, None) for each in inlines if each.note_id)):
            self._notes_read[note.kind] += 1
            self._label = f"[{note.kind.capitalize()} {self._notes_read[note.kind]}]"
            yield from self.blocks(note.blocks)
            self._label = ""

    def _inline(self, inline: anydoc.Inline) -> str:
        match inline.kind:
            case "line_break":
                return "<br>"
            case "checkbox":
                return "☒ " if inline.checked else "☐ "
        words = escape(inline.text or "") + "".join(map(self._inline, inline.content or []))
        return f"<s>{words}</s>" if inline.style and inline.style.strike else words

    def _list(self, items: anydoc.List) -> Iterator[str]:
        for number, item in enumerate(items.items, items.start):
            label = "•" if items.marker == "bullet" else item.marker_label or f"{_written(number, items.marker)}."
            # An item that only wraps a deeper list shows no number.
            self._label = label if item.blocks and not item.blocks[0].list else ""
            self.labels.add(label.partition(" ")[0])
            yield from self.blocks(item.blocks)
            self._label = ""

    def _table(self, table: anydoc.Table) -> Iterator[str]:
        yield "<table>"
        for row in table.grid:
            yield "<tr>"
            for cell in filter(None, (slot.cell for slot in row)):
                yield f'<td colspan="{cell.col_span}" rowspan="{cell.row_span}">'
                yield from self.blocks(cell.blocks)
                yield "</td>"
            yield "</tr>"
        yield "</table>"


def _written(number: int, marker: str) -> str:
    text = as_letters(number) if marker.endswith("alpha") else as_roman(number) if marker.endswith("roman") else number
    return str(text).upper() if marker.startswith("upper") else str(text).lower()
