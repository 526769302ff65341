"""Settles what shows on a page by drawing that part of it. Drawing is slow, so only a doubt leads here."""

from collections.abc import Iterator
from functools import cached_property

import pymupdf

from ingest.layout.lines import Box, Line, overlap
from ingest.readers.flow import WHITE, is_lost_on
from ingest.readers.pdf_annotations import Patch
from ingest.readers.pdf_marks import Drawn

_MOST_LOOKS = 150  # at one page; after them, all is taken to show
_FLAT = 24  # of 255: the range of greys in which nothing can be made out
_SMALLEST_TYPE = 2  # points
_SMALLEST_PATCH = 6
_MOST_THICK_LINES = 10
_SMALLEST_BOX, _LARGEST_BOX = 7, 18
_TICKS = ("x", "X", "✓", "✔", "✗", "✘", "☒", "•", "●")


class Sight:
    def __init__(self, page: pymupdf.Page, turn: pymupdf.Matrix) -> None:
        self._page, self._turn, self._looks = page, turn, 0

    @cached_property
    def _drawing(self) -> pymupdf.DisplayList:
        drawing: pymupdf.DisplayList = self._page.get_displaylist()
        return drawing

    @cached_property
    def pictures(self) -> list[Box]:
        shown = self._page.rotation_matrix * self._turn
        return [tuple(pymupdf.Rect(each["bbox"]) * shown) for each in self._page.get_image_info()]

    @cached_property
    def has_shading(self) -> bool:
        """A gradient, which is neither a shape nor a picture."""
        return any(kind == "fill-shade" for kind, _ in self._page.get_bboxlog())

    def flat_grey(self, box: Box) -> float | None:
        """From 0 for black to 1 for white, or None if anything can be made out there."""
        self._looks += 1
        clip = (pymupdf.Rect(box) * ~self._turn) & self._page.rect
        if self._looks > _MOST_LOOKS or clip.is_empty:
            return None
        greys = self._drawing.get_pixmap(pymupdf.Matrix(2, 2), pymupdf.csGRAY, alpha=False, clip=clip).samples
        return max(greys) / 255 if greys and max(greys) - min(greys) < _FLAT else None


def covers(lines: list[Drawn], shapes: list[Drawn], others: list[Box], sight: Sight) -> Iterator[Patch]:
    """Where type has the colour of a shape behind it, as under a black highlight, or one of the `others` hides it."""
    large = [
        (shape["bbox"], shape["color"], shape["stroked"])
        for shape in shapes
        if shape["color"] != WHITE and min((box := shape["bbox"])[2] - box[0], box[3] - box[1]) > _SMALLEST_PATCH
    ]
    fills = [(box, colour) for box, colour, is_stroked in large if not is_stroked]
    # A very thick line looks like a low frame, and its box reaches past its ends. Many are a table's cells.
    thick = [(box, colour, (box[3] - box[1]) / 2) for box, colour, stroked in large if stroked and box[3] - box[1] < 24]
    if len(thick) <= _MOST_THICK_LINES:
        fills += [((box[0] + end, box[1], box[2] - end, box[3]), colour) for box, colour, end in thick]
    if not (fills or others):
        return
    spans = [span for line in lines for span in line["spans"] if span["alpha"] and span["text"].strip()]
    alike = {colour: [box for box, fill in fills if is_lost_on(colour, fill)] for colour in {s["color"] for s in spans}}
    for span in spans:
        left, _, right, _ = span["bbox"]
        top, bottom = span["origin"][1] - 0.55 * span["size"], span["origin"][1] - 0.1 * span["size"]
        for box in (*alike[span["color"]], *others):
            inner = (max(left, box[0]) + 1, top, min(right, box[2]) - 1, bottom)
            is_over = box[1] < top and bottom < box[3] and inner[2] - inner[0] > span["size"] / 2
            if is_over and (grey := sight.flat_grey(inner)) is not None:
                yield Patch((inner[0] - 1, span["bbox"][1], inner[2] + 1, span["bbox"][3]), grey < 0.5)


def drop_unseen(lines: list[Drawn], shapes: list[Drawn], sight: Sight) -> tuple[bool, bool]:
    """Nobody agreed to words that are transparent, minute, or white on white.

    Says whether there were any, and whether the page is a scan with its recognised words laid over it unseen.
    """
    doubtful = [
        span
        for line in lines
        for span in line["spans"]
        if not span["alpha"] or span["size"] < _SMALLEST_TYPE or (span["color"] > 0xE00000 and _is_white(span["color"]))
    ]
    if not (doubtful := [span for span in doubtful if span["text"].strip()]):
        return False, False
    grounds = [shape["bbox"] for shape in shapes if not shape["stroked"] and not _is_white(shape["color"])]
    has_unseen = is_recognised = False
    for span in doubtful:
        box = span["bbox"]
        half = (box[2] - box[0]) * (box[3] - box[1]) / 2
        on_picture = sum(overlap(box, picture) for picture in sight.pictures) > half
        if not span["alpha"] or span["size"] < _SMALLEST_TYPE:
            is_recognised |= on_picture and not span["alpha"]
            # Letters that are drawn as shapes have their words laid over them too.
            is_seen = on_picture or (not span["alpha"] and any(overlap(box, ground) for ground in grounds))
        else:
            is_seen = sum(overlap(box, ground) for ground in grounds) > half
            is_seen = is_seen or ((on_picture or sight.has_shading) and sight.flat_grey(box) is None)
        if not is_seen:
            span["text"], has_unseen = "", True
    return has_unseen, is_recognised


def with_drawn_boxes(pieces: list[Line], entries: list[Line], shapes: list[Drawn], sight: Sight) -> list[Line]:
    """A printed or flattened form draws its tick boxes as small squares and circles."""
    squares = [
        shape
        for shape in shapes
        if _SMALLEST_BOX <= (width := (box := shape["bbox"])[2] - box[0]) <= _LARGEST_BOX
        and abs(box[3] - box[1] - width) < 1.5
    ]
    if not any(shape["stroked"] for shape in squares):
        return pieces
    boxes: list[Line] = []
    for shape in sorted(squares[:_MOST_LOOKS], key=lambda shape: shape["bbox"][0] - shape["bbox"][2]):
        left, top, right, bottom = box = shape["bbox"]
        mark, size = Line("☐", left, top, right, bottom, bottom - top), right - left
        is_outlined = any(each["stroked"] and overlap(box, each["bbox"]) for each in shapes)
        if not is_outlined or any(overlap(box, each.box) for each in (*boxes, *entries)):
            continue
        level = [piece for piece in pieces if piece.shares_baseline(mark)]
        inside = [piece for piece in level if left - size / 2 < piece.left and piece.right < right + size / 2]
        beside = [each for each in level if each not in inside and max(each.left - right, left - each.right) < 3 * size]
        is_on_words = any(overlap(box, each.box) > size**2 / 2 and "  " not in each.text for each in beside)
        if beside and not is_on_words and all(piece.text in _TICKS for piece in inside):
            grey = sight.flat_grey((left + size / 4, top + size / 4, right - size / 4, bottom - size / 4))
            mark.text = "☒" if inside or grey is None or grey < 0.6 else "☐"
            mark.top, mark.bottom, mark.height = beside[0].top, beside[0].bottom, beside[0].height
            pieces = [piece for piece in pieces if piece not in inside]
            boxes.append(mark)
    return pieces + sorted(boxes, key=lambda each: (each.top, each.left))


def _is_white(colour: int) -> bool:
    return is_lost_on(colour, WHITE)
