"""What one page of a PDF says, as a person would see it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, islice
from math import atan2, degrees
from typing import NamedTuple

import pymupdf
from pymupdf import mupdf

from ingest.layout.grid import Grid, find_grid
from ingest.layout.lines import Box, Line, meet, overlap
from ingest.readers.pdf_annotations import as_entry, read_markup
from ingest.readers.pdf_marks import Alterations, Drawn, alter, may_be_painted_over, painted_over, strokes_through
from ingest.readers.pdf_sight import Sight, covers, drop_unseen, with_drawn_boxes
from ingest.symbols import raised, read_symbols

_FLAGS = pymupdf.TEXT_MEDIABOX_CLIP | pymupdf.TEXT_COLLECT_VECTORS | pymupdf.TEXT_LAZY_VECTORS
_TEXT, _VECTOR = 0, 3
_SUPERSCRIPT, _BOLD = pymupdf.TEXT_FONT_SUPERSCRIPT, pymupdf.TEXT_FONT_BOLD
THIN_TEXT = 200  # characters: what a stamp, a typed date or a page number may put on a scan
_SMALLEST_PICTURE = 0.15  # of the page; below it are logos and signatures
_FEWEST_PIXELS = 150_000  # in a picture that could hold a readable paragraph
_PLAIN_PICTURE = 1000  # bytes, in which a picture of one colour fits
_LOWEST_ROW = 6  # points
_MOST_IMAGES, _DEEPEST_FORM = 2000, 2


@dataclass
class PageText:
    pieces: list[Line]
    stamps: list[Line]  # watermarks, and marks in the margin
    needs_ocr: bool = False
    is_from_ocr: bool = False  # a scan that another program has recognised
    has_hidden_text: bool = False
    has_attachment: bool = False
    grid: Grid | None = None
    altered: Alterations = field(default_factory=Alterations)


def read_page(page: pymupdf.Page) -> PageText:
    turn = pymupdf.Matrix(0)
    textpage = _contents(page, turn, _FLAGS)
    blocks = _blocks_of(textpage)
    lines = _lines_of(blocks)
    if angle := _main_angle(lines):
        turn = pymupdf.Matrix(-angle)
        textpage = _contents(page, turn, _FLAGS)
        blocks = _blocks_of(textpage)
        lines = _lines_of(blocks)
    shapes = [block for block in blocks if block["type"] == _VECTOR]
    images, sight, markup = _images_of(page), Sight(page, turn), read_markup(page, turn)
    read = PageText([], [], has_attachment=markup.has_attachment, grid=_grid_of(shapes))
    plain = sight.pictures if any(image.length < _PLAIN_PICTURE for image in images) else []  # may be patches
    markup.patches += covers(lines, shapes, markup.stamps + plain, sight)
    strokes = strokes_through(lines, shapes)
    in_order = _contents(page, turn, _FLAGS ^ pymupdf.TEXT_LAZY_VECTORS) if may_be_painted_over(blocks) else None
    painted = painted_over(in_order.extractRAWDICT()["blocks"]) if in_order else {}
    marked = [*strokes, *markup.boxes]
    is_touched = [
        bool(painted or markup.carets or _borders_in(line, read.grid)) or any(meet(line["bbox"], box) for box in marked)
        for line in (lines if marked or painted or read.grid else ())
    ]
    if any(is_touched):  # only then are single characters worth their cost
        spelled = _lines_of(textpage.extractRAWDICT()["blocks"])
        parts = [
            list(_parted(own, read.grid)) if touched else [] for own, touched in zip(spelled, is_touched, strict=True)
        ]
        read.altered = alter([part for own in parts for part in own], strokes, painted, markup)
        lines = [part for line, own in zip(lines, parts, strict=True) for part in own or [line]]
    else:
        read.altered.notes = markup.typed
    read.has_hidden_text, read.is_from_ocr = drop_unseen(lines, shapes, sight)
    _sort_out(lines, read)
    text = "".join(piece.text for piece in read.pieces)
    if text.count("\ufffd") > 0.2 * len(text):  # a font that does not say which letters it draws
        read.pieces, read.needs_ocr = [], True
    else:
        is_thin = len(text) < THIN_TEXT
        is_outlined = is_thin and sum(not shape["isrect"] for shape in shapes) > 100  # letters drawn as shapes
        may_be_scan = is_thin or sum(image.pixels for image in images) >= _FEWEST_PIXELS
        read.needs_ocr = is_outlined or (may_be_scan and _has_bare_picture(page, turn, read.pieces))
    entries = sorted([*markup.entries, *map(as_entry, read.altered.notes)], key=lambda entry: (entry.top, entry.left))
    read.pieces = with_drawn_boxes(read.pieces, entries, shapes, sight) + entries
    return read


class _Image(NamedTuple):
    pixels: int
    length: int  # in bytes


def _images_in(resources: mupdf.PdfObj, depth: int = 0) -> Iterator[_Image]:
    """`get_images` takes several times as long, and lacks the length."""
    objects = mupdf.pdf_dict_gets(resources, "XObject")
    for at in range(mupdf.pdf_dict_len(objects)):
        own = mupdf.pdf_dict_get_val(objects, at)
        width, height, length = (
            mupdf.pdf_to_int(mupdf.pdf_dict_gets(own, key)) for key in ("Width", "Height", "Length")
        )
        if width:
            yield _Image(width * height, length)
        elif depth < _DEEPEST_FORM:
            yield from _images_in(mupdf.pdf_dict_gets(own, "Resources"), depth + 1)


def _images_of(page: pymupdf.Page) -> list[_Image]:
    own = mupdf.pdf_page_from_fz_page(page.this)
    return list(islice(_images_in(mupdf.pdf_page_resources(own)), _MOST_IMAGES)) if own.m_internal else []


def _grid_of(shapes: list[Drawn]) -> Grid | None:
    if len(shapes) < 3:
        return None
    boxes = [shape for shape in shapes if shape["isrect"]]
    if all(box["bbox"][3] - box["bbox"][1] < _LOWEST_ROW for box in boxes):  # only underlines
        return None
    return find_grid(*([box["bbox"] for box in boxes if box["stroked"] == wanted] for wanted in (True, False)))


def _borders_in(line: Drawn, grid: Grid | None) -> list[float]:
    if grid is None:
        return []
    left, top, right, bottom = line["bbox"]
    return [at for at, start, end in grid.uprights if left + 3 < at < right - 3 and start < (top + bottom) / 2 < end]


def _parted(line: Drawn, grid: Grid | None) -> Iterator[Drawn]:
    """The words of two tight cells come as one line."""
    if not (borders := _borders_in(line, grid)):
        yield line
        return
    cells: dict[int, list[tuple[Drawn, Drawn]]] = {}
    cell, may_part = 0, True
    for span in line["spans"]:
        for character in span["chars"]:
            if may_part and character["c"].strip():
                cell = sum(border < character["bbox"][2] for border in borders)
            may_part = not character["c"].strip()
            cells.setdefault(cell, []).append((span, character))
    for own in cells.values():
        groups = [list(group) for _, group in groupby(own, lambda pair: id(pair[0]))]
        spans = [{**group[0][0], "chars": [character for _, character in group]} for group in groups]
        edges: Box = (own[0][1]["bbox"][0], line["bbox"][1], own[-1][1]["bbox"][2], line["bbox"][3])
        yield {**line, "spans": spans, "bbox": edges}


def _contents(page: pymupdf.Page, turn: pymupdf.Matrix, flags: int) -> pymupdf.TextPage:
    """Unlike `get_text`, this leaves out annotations, whose appearance can be clipped, stale or only a comment."""
    matrix = mupdf.FzMatrix(turn.a, turn.b, turn.c, turn.d, turn.e, turn.f)
    text = mupdf.FzStextPage(mupdf.fz_transform_rect(mupdf.fz_bound_page(page.this), matrix))
    device = mupdf.fz_new_stext_device(text, mupdf.FzStextOptions(flags))
    mupdf.fz_run_page_contents(page.this, device, matrix, mupdf.FzCookie())
    mupdf.fz_close_device(device)
    return pymupdf.TextPage(text)


def _blocks_of(textpage: pymupdf.TextPage) -> list[Drawn]:
    """PyMuPDF's correction of each letter's height doubles the time that this takes. `_piece` corrects each line's."""
    pymupdf.TOOLS.unset_quad_corrections(True)
    try:
        return list(textpage.extractDICT()["blocks"])
    finally:
        pymupdf.TOOLS.unset_quad_corrections(False)


def _lines_of(blocks: list[Drawn]) -> list[Drawn]:
    return [line for block in blocks if block["type"] == _TEXT for line in block["lines"] if line["spans"]]


def _main_angle(lines: list[Drawn]) -> int:
    """The right angle at which most of the text runs."""
    if all(line["dir"][0] > 0.98 for line in lines):
        return 0
    weights: Counter[int] = Counter({0: 0})
    for line in lines:
        if max(map(abs, line["dir"])) > 0.98:
            angle = round(degrees(atan2(line["dir"][1], line["dir"][0])) / 90) * 90
            weights[angle % 360] += sum(len(span["text"]) for span in line["spans"])
    return weights.most_common(1)[0][0]


def _sort_out(lines: list[Drawn], read: PageText) -> None:
    """Parts the page's own words from watermarks and from marks in its margin."""
    sideways: list[Line] = []
    large = []
    for line in lines:
        if not (piece := _piece(line)):
            continue
        if line["dir"][0] < 0.98:
            (sideways if max(map(abs, line["dir"])) > 0.98 else read.stamps).append(piece)
        elif abs(line["dir"][1]) > 0.05 and len(piece.text) <= 3:  # the top of a round seal
            read.stamps.append(piece)
        elif line["spans"][0]["size"] >= 28:
            large.append((piece, line["spans"][0]))
        else:
            read.pieces.append(piece)
    for piece, span in large:
        is_faint = span["alpha"] < 200 or sum(span["color"].to_bytes(3)) > 3 * 150
        covered = sum(piece.top < other.middle < piece.bottom and piece.left < other.right for other in read.pieces)
        is_watermark = len(large) <= 3 and read.pieces and (is_faint or covered > 1)
        (read.stamps if is_watermark else read.pieces).append(piece)
    for piece in sideways:
        is_inside = any(other.left < piece.right and piece.left < other.right for other in read.pieces)
        (read.pieces if is_inside else read.stamps).append(piece)
    for stamp in read.stamps:
        stamp.is_furniture = True


def _piece(line: Drawn) -> Line | None:
    raw, is_bold = "", True
    for span in line["spans"]:
        text, flags = span["text"], span["flags"]
        if flags & _SUPERSCRIPT and raw[-1:].isdigit():
            text = raised(text)
        elif len(text) <= 4:
            text = read_symbols(text, span["font"])
        raw += text
        is_bold = is_bold and bool(flags & _BOLD or text.isspace())
    if not (text := raw.strip()):
        return None
    left, top, right, bottom = line["bbox"]
    baseline, size = line["spans"][0]["origin"][1], line["spans"][0]["size"]
    if bottom - top < size and line["dir"][0] > 0.98:  # a font that understates its height
        top, bottom = baseline - 0.8 * size, baseline + 0.2 * size
    if raw[0] != text[0]:  # typescript indents with spaces, which count as part of the line
        left += (right - left) * (len(raw) - len(raw.lstrip())) / len(raw)
    return Line(text, left, top, right, bottom, max(bottom - top, 1), is_bold)


def _has_bare_picture(page: pymupdf.Page, turn: pymupdf.Matrix, pieces: list[Line]) -> bool:
    """Whether much of the page is a picture with next to no text over it. A letterhead has the text over it."""
    sheet = page.rect * turn
    pictures = [image["bbox"] for image in _contents(page, turn, pymupdf.TEXT_PRESERVE_IMAGES).extractIMGINFO()]
    area = sum(overlap(picture, tuple(sheet)) for picture in pictures)
    typed = sum(overlap(picture, p.box) for picture in pictures for p in pieces)
    return bool(area > (_SMALLEST_PICTURE if pieces else 0.02) * abs(sheet) and typed < 0.08 * area)
