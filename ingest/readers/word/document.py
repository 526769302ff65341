"""Walks a Word file's body: paragraphs, tables, text boxes, content controls and notes."""

import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from math import prod
from xml.etree.ElementTree import Element, ParseError
from zipfile import BadZipFile, ZipFile

from ingest.readers.flow import HIDDEN, PENDING, STRUCK_OUT, WHITE, Slot, blacked_out, paragraphs_of, table_row
from ingest.readers.word.colours import UNKNOWN, colour_of, lost_in, shading_of
from ingest.readers.word.embedded import read_embedded
from ingest.readers.word.fields import NumberFields
from ingest.readers.word.lists import Lists
from ingest.readers.word.package import Package, Styles, is_on, value
from ingest.reading import Block, Reading, UnreadableFile
from ingest.symbols import raised, read_symbols

DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"

_PICTURE = "the document has a large picture, which was not read", "If it shows text, save the document as PDF."
_EMBEDDED = "a file that is embedded in the document was not read", "Open it in Word, and upload it separately."
_DAMAGED = "The Word file is damaged and cannot be opened. Open it in Word and save it again."

_CHANGES = {"ins", "del", "moveFrom", "moveTo"}
_NOT_TEXT = {"del", "moveFrom", "pPr", "rPr", "sdtPr", "Fallback", "rt"}  # a fallback repeats its text box
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_IN_FORMULAS = {"num": "(", "den": "/(", "sup": "^(", "d": "(", "rad": "√("}  # or a half would read as 12
_LARGE_PICTURE = 15 * 914_400**2  # 15 square inches
_EMU_IN = {"in": 914_400, "cm": 360_000, "mm": 36_000, "pt": 12_700, "px": 9_525}
_SMALLEST_TYPE = 4  # half points
_DEEPEST = 3  # Word files inside each other
_UNDER_A_PICTURE = 20  # paragraphs that a picture behind the text may reach
_FAILURES = (BadZipFile, ParseError, ValueError, EOFError, zlib.error, RuntimeError)


@dataclass
class _Draft:
    """A paragraph being read. It may take in the next one, where the mark between them was deleted."""

    label: str = ""
    words: list[str] = field(default_factory=list)
    is_bold: bool = True
    asides: list[Block] = field(default_factory=list)  # its notes and text boxes


@dataclass
class _Field:
    instruction: str = ""
    has_result: bool = False  # the instruction has ended
    is_replaced: bool = False  # by a number that was worked out, or by nothing, for a page's


def read_word(archive: ZipFile) -> Reading:
    try:
        reading = _read(Package(archive))
    except _FAILURES as error:
        raise UnreadableFile(_DAMAGED) from error
    if all(block.is_furniture for block in reading.blocks) and _PICTURE[0] in reading.gaps:
        raise UnreadableFile("The Word file has only pictures. Save it as PDF, which is read by OCR, and upload that.")
    return reading


def _read(package: Package) -> Reading:
    document = package.document()
    if (body := document.find("body")) is None:
        raise ValueError("no body")
    walker = _Walker(package, colour_of(next((each.get("color") for each in document.findall("background")), None)))
    blocks = list(walker.blocks(body))
    reading = Reading(DOCX, [*walker.margins(body), *blocks], warnings=sorted(walker.warnings))
    for gap, remedy in walker.skipped:
        reading.skip(gap, remedy)
    return reading


class _Walker:
    def __init__(self, package: Package, paper: int | None) -> None:
        self.package = package
        self.styles = Styles(package.linked("styles"))
        self.lists = Lists(package.linked("numbering"), self.styles)
        self.numbers = NumberFields(self.lists)
        self.notes = {
            (note.tag, note.get("id")): note for role in ("footnotes", "endnotes") for note in package.linked(role)
        }
        self.notes_read = {"footnote": 0, "endnote": 0}
        self.fields: list[_Field] = []  # those that are open
        self.ground = WHITE if paper is None else paper  # the colour behind the words
        self.paragraphs_on_picture = 0
        self.is_in_margin = False
        self.warnings: set[str] = set()
        self.skipped: list[tuple[str, str]] = []

    def blocks(self, parent: Element) -> Iterator[Block]:
        draft = _Draft()
        for element in self._within(parent, {"p", "tbl", "altChunk"}):
            if element.tag != "p":
                yield from self._finished(draft, None)
                draft = _Draft()
                yield from self._table(element) if element.tag == "tbl" else self._embedded(element.get("id"))
            elif self._read_paragraph(element, draft):
                yield from self._finished(draft, element.find("pPr"))
                draft = _Draft()
        yield from self._finished(draft, None)

    def margins(self, body: Element) -> list[Block]:
        """The headers and footers. A letterhead's picture or a hidden word in them is nothing to warn of."""
        links = (
            each.get("id") for section in body.iter("sectPr") for each in section if each.tag.endswith("erReference")
        )
        kept, self.warnings, self.skipped = (self.warnings, self.skipped), set(), []
        self.is_in_margin, self.fields = True, []
        blocks = [block for link in dict.fromkeys(links) for block in self.blocks(self.package.part(link))]
        self.warnings, self.skipped = kept
        return [Block(block.text, is_furniture=True) for block in blocks]

    @contextmanager
    def _on(self, *grounds: int | None) -> Iterator[None]:
        """The first colour that is given is behind the words meanwhile."""
        outer, self.ground = self.ground, next(each for each in (*grounds, self.ground) if each is not None)
        try:
            yield
        finally:
            self.ground = outer

    def _embedded(self, link_id: str | None) -> list[Block]:
        name, data = self.package.file(link_id) if not self.is_in_margin else ("", b"")
        reading = None
        if not data.startswith(b"PK"):
            reading = read_embedded(name, data) if data and not name.endswith(".bin") else None
        elif self.package.depth < _DEEPEST:
            with suppress(*_FAILURES):
                reading = _read(Package(ZipFile(io.BytesIO(data)), self.package))
        if reading is None or reading.gaps:
            self.skipped.append(_EMBEDDED)
        if reading is None:
            return []
        self.warnings.update(each for each in reading.warnings if each in (PENDING, HIDDEN, STRUCK_OUT))
        return [block for block in reading.blocks if not block.is_furniture]

    def _within(self, parent: Element, tags: set[str]) -> Iterator[Element]:
        """Looks through whatever only wraps them: insertions, links, content controls."""
        for child in parent:
            if child.tag in _CHANGES:
                self.warnings.add(PENDING)
            if child.tag in tags:
                yield child
            elif child.tag not in _NOT_TEXT:
                yield from self._within(child, tags)

    def _table(self, table: Element) -> Iterator[Block]:
        style = value(table, "tblPr/tblStyle")
        is_shaded = any(shading_of(each) not in (None, WHITE) for each in self.styles.find_all(style, ".//shd"))
        ground = UNKNOWN if is_shaded else shading_of(table.find("tblPr/shd"))
        look = table.find("tblPr/tblLook")
        has_first_row = look is None or is_on(
            look.get("firstRow", "1" if int(look.get("val", "20"), 16) & 0x20 else "0")
        )
        is_styled = has_first_row and bool(self.styles.find_all(style, "tblStylePr[@type='firstRow']/rPr/b"))
        above: dict[int, Slot] = {}
        is_first = True
        for row in self._within(table, {"tr"}):
            if row.find("trPr/del") is not None:
                self.warnings.add(PENDING)
                continue
            slots = self._slots(row, above, ground)
            if is_first and is_styled:
                slots = [each._replace(blocks=[replace(b, is_heading=True) for b in each.blocks]) for each in slots]
            above = {slot.left: slot for slot in slots}
            if blocks := table_row(slots, is_first=is_first, is_declared=is_on(value(row, "trPr/tblHeader"))):
                is_first = False
                yield from blocks

    def _slots(self, row: Element, above: dict[int, Slot], ground: int | None) -> list[Slot]:
        slots: list[Slot] = []
        column = int(value(row, "trPr/gridBefore") or 0)
        for cell in self._within(row, {"tc"}):
            left, column = column, column + max(int(value(cell, "tcPr/gridSpan") or 1), 1)
            with self._on(shading_of(cell.find("tcPr/shd")), ground):
                blocks = list(self.blocks(cell))
            if slots and not blocks and value(cell, "tcPr/hMerge") in ("", "continue"):
                slots[-1] = slots[-1]._replace(right=column)
            elif left in above and not blocks and value(cell, "tcPr/vMerge") in ("", "continue"):
                slots.append(above[left]._replace(is_echo=True))
            else:
                slots.append(Slot(blocks, left, column))
        return slots

    def _read_paragraph(self, paragraph: Element, draft: _Draft) -> bool:
        """Adds a paragraph to the draft, and says whether its mark ends the draft."""
        properties = paragraph.find("pPr")
        changes = _CHANGES & {mark.tag for mark in paragraph.findall("pPr/rPr/*")}
        if changes:
            self.warnings.add(PENDING)
        is_deleted = bool(changes & {"del", "moveFrom"})
        only_ends_section = paragraph.find("pPr/sectPr") is not None and paragraph.find(".//t") is None
        label = "" if is_deleted or only_ends_section else self.lists.next_label(properties)
        style = value(properties, "pStyle")
        self.numbers.begin(self._name_of(style), is_numbered=bool(label.strip("•")))
        self.paragraphs_on_picture -= 1
        if any(is_on(anchor.get("behindDoc")) for anchor in paragraph.iter("anchor")):
            self.paragraphs_on_picture = _UNDER_A_PICTURE
        shadings = [*paragraph.findall("pPr/shd"), *self.styles.find_all(style, "pPr/shd")]
        with self._on(*map(shading_of, shadings), UNKNOWN if self.paragraphs_on_picture > 0 else None):
            self._read_runs(paragraph, style, draft)
        # A hidden mark runs a heading into its clause.
        is_hidden = is_on(value(properties, "rPr/vanish"))
        if draft.words or not is_hidden:
            draft.label = draft.label or label
        return not (is_deleted or is_hidden)

    def _read_runs(self, parent: Element, paragraph_style: str | None, draft: _Draft) -> None:
        for element in self._within(parent, {"r", "sdt", "fldSimple", "subDoc", *_IN_FORMULAS}):
            if element.tag == "r":
                self._read_run(element, paragraph_style, draft)
            elif element.tag == "subDoc":
                self.skipped.append(_EMBEDDED)
            elif element.tag == "sdt" and (box := element.find("sdtPr/checkbox")) is not None:
                draft.words.append(self._tick_in(element, box))
            elif element.tag == "fldSimple" and (shown := self._result_of(element.get("instr", ""))) is not None:
                draft.words.append(shown)
            elif element.tag in ("sdt", "fldSimple"):
                self._read_runs(element, paragraph_style, draft)
            elif element.find(".//t") is not None:
                draft.words.append(_IN_FORMULAS[element.tag])
                self._read_runs(element, paragraph_style, draft)
                draft.words.append(")")

    def _read_run(self, run: Element, paragraph_style: str | None, draft: _Draft) -> None:
        settings = {setting.tag: setting.get("val", "") for setting in run.findall("rPr/*")}

        def setting(name: str) -> str | None:
            inherited = (self.styles.value(style, f"rPr/{name}") for style in (settings.get("rStyle"), paragraph_style))
            return settings[name] if name in settings else next((each for each in inherited if each is not None), None)

        text = "".join(self._text_of(part, draft) for part in run)
        if (font := run.find("rPr/rFonts")) is not None:
            text = read_symbols(text, font.get("ascii", ""))
        if text.strip():
            lost, ink, highlight, size = None, setting("color"), setting("highlight"), setting("sz") or ""
            if ink or highlight:
                shadings = [*run.findall("rPr/shd"), *self.styles.find_all(settings.get("rStyle"), "rPr/shd")]
                with self._on(*map(shading_of, shadings)):
                    lost = lost_in(ink, highlight, self.ground)
            if lost or is_on(setting("vanish")) or (size.isdecimal() and 0 < int(size) < _SMALLEST_TYPE):
                self.warnings.add(HIDDEN)
                draft.words += [blacked_out(text)] if lost == "black" else [" "] if lost else []
                return
            if is_on(setting("strike")) or is_on(setting("dstrike")):
                self.warnings.add(STRUCK_OUT)
                return
            draft.is_bold = draft.is_bold and is_on(setting("b"))
        if text:
            draft.words.append(raised(text) if settings.get("vertAlign") == "superscript" else text)

    def _tick_in(self, control: Element, box: Element) -> str:
        """A control may show any character for its state. A usual one that it shows is what a person sees."""
        shown = "".join(each.text or "" for each in control.iter("t")).strip()
        return shown if shown in ("☐", "☒", "☑") else "☒" if is_on(value(box, "checked")) else "☐"

    def _result_of(self, instruction: str) -> str | None:
        """None where the result that is stored with the field stands."""
        if self.is_in_margin and re.match(r"(?i)\s*(?:PAGE|NUMPAGES|SECTIONPAGES)\b", instruction):
            return ""
        return f" {number} " if (number := self.numbers.result(instruction)) else None

    def _text_of(self, part: Element, draft: _Draft) -> str:
        if part.tag == "fldChar":
            return self._field_mark(part)
        if self.fields and part.tag == "instrText":
            self.fields[-1].instruction += part.text or ""
        if any(each.is_replaced or not each.has_result for each in self.fields):
            return ""
        match part.tag:
            case "t":
                return (part.text or "").replace("\n", " ")
            case "sym":
                return read_symbols(chr(int(part.get("char", "20"), 16)), part.get("font", ""))
            case "footnoteReference" | "endnoteReference":
                draft.asides += self._note(part.tag.removesuffix("Reference"), part.get("id"))
            case "drawing" | "pict" | "AlternateContent" | "object":
                draft.asides += self._drawing(part)
        return _CHARACTERS.get(part.tag, "")

    def _field_mark(self, mark: Element) -> str:
        """Follows fields, to skip their instructions. A form's tick box or list keeps its value here."""
        kind = mark.get("fldCharType")
        if kind == "begin":
            self.fields.append(_Field())
        elif self.fields:
            own = self.fields[-1] if kind == "separate" else self.fields.pop()
            if not own.has_result:
                shown = self._result_of(own.instruction)
                own.has_result, own.is_replaced = True, shown is not None
                return shown or ""
        if (box := mark.find("ffData/checkBox")) is not None:
            return "☒" if is_on(value(box, "checked" if box.find("checked") is not None else "default")) else "☐"
        if choices := mark.findall("ffData/ddList/listEntry"):
            return choices[int(value(mark, "ffData/ddList/result") or 0) % len(choices)].get("val", "")
        return ""

    def _note(self, kind: str, note_id: str | None) -> list[Block]:
        if (note := self.notes.pop((kind, note_id), None)) is None:
            return []
        self.notes_read[kind] += 1
        words = " ".join(block.text for block in self.blocks(note))
        return [Block(f"[{kind.capitalize()} {self.notes_read[kind]}] {words}")]

    def _drawing(self, drawing: Element) -> Iterator[Block]:
        boxes = list(self._within(drawing, {"txbxContent"}))
        if (embedded := drawing.find(".//OLEObject")) is not None:
            if not embedded.get("ProgID", "").startswith("Equation"):
                yield from self._embedded(embedded.get("id"))
        elif (diagram := drawing.find(".//relIds")) is not None:  # SmartArt
            paragraphs = (
                "".join(t.text or "" for t in each.iter("t")) for each in self.package.part(diagram.get("dm")).iter("p")
            )
            yield from (Block(words) for words in paragraphs if words.strip())
        elif not boxes and _area_of(drawing) > _LARGE_PICTURE:
            self.skipped.append(_PICTURE)
        with self._on(UNKNOWN):
            blocks = [block for box in boxes for block in self.blocks(box)]
        yield from blocks

    def _name_of(self, style: str | None) -> str:
        return (self.styles.value(style, "name") or style or "").lower()

    def _finished(self, draft: _Draft, properties: Element | None) -> Iterator[Block]:
        name = self._name_of(value(properties, "pStyle"))
        is_heading = draft.is_bold or name.startswith(("heading", "title"))
        texts = paragraphs_of("".join(draft.words))
        if draft.label.strip("• "):
            texts[:1] = [" ".join([draft.label, *texts[:1]])]
        elif texts and draft.label:
            texts[0] = f"• {texts[0]}"
        for position, text in enumerate(texts):
            is_numbered = bool(draft.label) and not position
            is_contents = name.startswith("toc")
            yield Block(text, is_heading=is_heading, is_furniture=is_contents, is_numbered=is_numbered, is_margin=False)
        yield from draft.asides


def _area_of(picture: Element) -> float:
    """Older files give a picture's size as a style. A plain shape, such as a frame, shows no words."""
    if (extent := picture.find(".//extent")) is not None:
        is_shape = picture.find(".//wsp") is not None and picture.find(".//blip") is None
        return 0 if is_shape else int(extent.get("cx", 0)) * int(extent.get("cy", 0))
    shape = picture.find(".//imagedata/..")
    sides = re.findall(
        r"(?<![\w-])(?:width|height):(\d+\.?\d*)(in|cm|mm|pt|px)", "" if shape is None else shape.get("style", "")
    )
    return prod(float(length) * _EMU_IN[unit] for length, unit in sides) if len(sides) == 2 else 0
