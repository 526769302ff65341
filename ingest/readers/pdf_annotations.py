"""What was added over a PDF's pages: entries in its form, typed notes, strokes of a pen, and patches."""

from dataclasses import dataclass, field
from typing import NamedTuple

import pymupdf
from pymupdf import mupdf

from ingest.layout.lines import Box, Line

Point = tuple[float, float]

_BOXES = (mupdf.PDF_WIDGET_TYPE_CHECKBOX, mupdf.PDF_WIDGET_TYPE_RADIOBUTTON)
_FIELDS = (mupdf.PDF_WIDGET_TYPE_TEXT, mupdf.PDF_WIDGET_TYPE_COMBOBOX, mupdf.PDF_WIDGET_TYPE_LISTBOX)
_NOT_SHOWN = mupdf.PDF_ANNOT_IS_HIDDEN | mupdf.PDF_ANNOT_IS_NO_VIEW
_SHAPES = (mupdf.PDF_ANNOT_SQUARE, mupdf.PDF_ANNOT_CIRCLE, mupdf.PDF_ANNOT_POLYGON)
_DRAWN_BY_HAND = (mupdf.PDF_ANNOT_INK, mupdf.PDF_ANNOT_LINE, mupdf.PDF_ANNOT_POLY_LINE)
_ENTRY_HEIGHT = 14  # points
_MARKER = 7  # points; a pen this wide covers a line of type
_OPAQUE = 0.85
_DARK = 0.25


class Patch(NamedTuple):
    box: Box
    is_dark: bool


class Note(NamedTuple):
    box: Box
    words: str


@dataclass
class Markup:
    entries: list[Line] = field(default_factory=list)
    typed: list[Note] = field(default_factory=list)
    carets: list[Note] = field(default_factory=list)
    strikes: list[Box] = field(default_factory=list)
    pen: list[list[Point]] = field(default_factory=list)
    patches: list[Patch] = field(default_factory=list)
    stamps: list[Box] = field(default_factory=list)  # which may or may not hide what is under them
    has_attachment: bool = False

    @property
    def boxes(self) -> list[Box]:
        """Of all that may alter the words under it."""
        notes = [each.box for each in self.typed + self.carets]
        return [*notes, *self.strikes, *map(box_of, self.pen), *(each.box for each in self.patches)]


def read_markup(page: pymupdf.Page, turn: pymupdf.Matrix) -> Markup:
    markup, own = Markup(), mupdf.pdf_page_from_fz_page(page.this)
    if not own.m_internal or not (mupdf.pdf_first_annot(own).m_internal or mupdf.pdf_first_widget(own).m_internal):
        return markup
    shown = page.rotation_matrix * turn if page.rotation else turn
    for widget in page.widgets() if page.first_widget else ():
        if words := _value(page.parent, widget).split():
            markup.entries.append(as_entry(Note(tuple(widget.rect * shown), " ".join(words))))
    annotation = page.first_annot  # `annots` looks each one up again, which takes longer than reading it
    while annotation:
        if not annotation.flags & _NOT_SHOWN:
            _add(annotation, shown, markup)
        annotation = annotation.next
    return markup


def as_entry(note: Note) -> Line:
    left, top, right, bottom = note.box
    height = max(min(bottom - top, _ENTRY_HEIGHT), 1)
    top += min(bottom - top - height, _ENTRY_HEIGHT) / 2
    return Line(note.words, left, top, min(right, left + len(note.words) * height / 2), top + height, height)


def _add(annotation: pymupdf.Annot, shown: pymupdf.Matrix, markup: Markup) -> None:
    kind = mupdf.pdf_annot_type(annotation.this)
    if kind in _DRAWN_BY_HAND:
        _add_strokes(annotation, shown, markup, is_ink=kind == mupdf.PDF_ANNOT_INK)
        return
    box = tuple(annotation.rect * shown)
    words = " ".join((mupdf.pdf_annot_contents(annotation.this) or "").split())
    stroke, fill = _opaque_colours(annotation)
    if kind == mupdf.PDF_ANNOT_FREE_TEXT:
        markup.typed += [Note(box, words)] * bool(words)
        # For this kind it should be the colour behind its words, but some programs give that of the words.
        if stroke and (min(stroke) > 0.5 or not words):
            markup.patches.append(Patch(box, _is_dark(stroke)))
    elif kind == mupdf.PDF_ANNOT_CARET and words:
        markup.carets.append(Note(box, words))
    elif kind == mupdf.PDF_ANNOT_STRIKE_OUT:
        markup.strikes += _quads(annotation, shown)
    elif kind == mupdf.PDF_ANNOT_HIGHLIGHT and _is_dark(stroke):
        markup.patches += [Patch(quad, is_dark=True) for quad in _quads(annotation, shown)]
    elif kind in _SHAPES and fill and (_is_dark(fill) or annotation.blendmode in (None, "Normal")):
        markup.patches.append(Patch(box, _is_dark(fill)))
    elif kind in (mupdf.PDF_ANNOT_STAMP, mupdf.PDF_ANNOT_REDACT):
        markup.stamps.append(box)
    markup.has_attachment |= kind == mupdf.PDF_ANNOT_FILE_ATTACHMENT


def _add_strokes(annotation: pymupdf.Annot, shown: pymupdf.Matrix, markup: Markup, *, is_ink: bool) -> None:
    paths = annotation.vertices if is_ink else [annotation.vertices]
    width = mupdf.pdf_annot_border_width(annotation.this)
    for path in filter(None, paths or []):
        points = [(shown.a * x + shown.c * y + shown.e, shown.b * x + shown.d * y + shown.f) for x, y in path]
        left, top, right, bottom = box = box_of(points)
        if width >= _MARKER:
            colour, _ = _opaque_colours(annotation)
            if colour and (_is_dark(colour) or min(colour) > 1 - _DARK):  # any other colour highlights
                markup.patches.append(Patch((left, top - width / 2, right, bottom + width / 2), _is_dark(colour)))
        elif is_ink or bottom - top >= 1:
            markup.pen.append(points)
        else:  # a ruled line strikes only what it runs through squarely
            markup.strikes.append(box)


def _opaque_colours(annotation: pymupdf.Annot) -> tuple[list[float], list[float]]:
    """Its own and that of its inside; neither if the page shows through."""
    colours = {} if 0 <= annotation.opacity < _OPAQUE else annotation.colors
    return colours.get("stroke") or [], colours.get("fill") or []


def box_of(points: list[Point]) -> Box:
    across, down = [point[0] for point in points], [point[1] for point in points]
    return min(across), min(down), max(across), max(down)


def _is_dark(colour: list[float] | None) -> bool:
    """In grey, RGB or CMYK."""
    if not colour:
        return False
    return colour[3] > 1 - _DARK if len(colour) == 4 else max(colour) < _DARK


def _quads(annotation: pymupdf.Annot, shown: pymupdf.Matrix) -> list[Box]:
    corners = annotation.vertices or []
    return [tuple(pymupdf.Quad(corners[at : at + 4]).rect * shown) for at in range(0, len(corners) - 3, 4)]


def _value(document: pymupdf.Document, widget: pymupdf.Widget) -> str:
    flags = document.xref_get_key(widget.xref, "F")[1]
    if flags.isdigit() and int(flags) & _NOT_SHOWN:
        return ""
    if widget.field_type in _BOXES:
        # The buttons of a group share one value, so only each one's own state says which is chosen.
        kind, state = document.xref_get_key(widget.xref, "AS")
        is_off = state == "/Off" if kind == "name" else widget.field_value in ("Off", "", False, None)
        return "☐" if is_off else "☒"
    if widget.field_type not in _FIELDS:
        return ""
    labels = dict(choice for choice in widget.choice_values or [] if not isinstance(choice, str))
    return str(labels.get(widget.field_value, widget.field_value or ""))
