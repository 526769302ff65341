"""Finds a PDF's signature and date lines, and gives each signer one. It runs in a parser process."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from typing import Literal, NamedTuple

import pymupdf
from pydantic import BaseModel

from ingest.readers.pdf import PDF, open_pages
from ingest.reading import UnreadableFile

Box = tuple[float, ...]  # left, top, right and bottom, in points from the page's top left corner

_SIGN = r"(?:authori[sz]ed )?(?:signature(?: of [\w ]{1,30}?)?|signed(?: by)?|by|sign here)"
_DATE = r"dated?(?: signed| of signature)?"
_RULE = r"[_.…]{6,}"
_HEIGHT, _LOWEST, _SHORTEST, _USUAL, _LONGEST = 21, 11, 55, 170, 240  # of a stamp
_DATE_WITHIN, _BLOCK_ABOVE, _BLOCK_BELOW = 230, 48, 140
_MARKS_OF_A_DRAFT = {"StrikeOut", "Caret", "Redact"}
_A_PAGE = 6  # signers, on a page that is added for them


class Place(BaseModel):
    """`found_by` says how sure it is: the signer's name stands by the line, or the lines were only taken in order."""

    page: int
    line: int | None = None  # among those that were found, from 1
    found_by: Literal["name", "order", "number", "added page"] = "order"
    signature: Box
    date: Box | None = None
    field: str | None = None  # an empty signature field that the file came with


class Asked(NamedTuple):
    name: str
    line: int | None


class Laid(NamedTuple):
    pdf: bytes
    page_count: int
    places: list[Place | None]  # None where there is no line, and no page can be added


class _Line(NamedTuple):
    box: pymupdf.Rect  # the room above it
    left: float  # where its block begins
    field: str | None = None


class _Text(NamedTuple):
    words: str
    letters: list[pymupdf.Rect]
    baseline: float

    def box(self, start: int = 0, end: int | None = None) -> pymupdf.Rect:
        own = self.letters[start:end]
        return pymupdf.Rect(own[0].x0, own[0].y0, own[-1].x1, own[0].y1)


def lay_out(pdf: bytes, signers: Sequence[Asked]) -> Laid:
    """The bytes stay as they are, unless there are too few lines and a page of them has to be added."""
    with open_pages(pdf, PDF) as document:
        _refuse_unsignable(document)
        found = [each for page in document.pages() for each in _places_on(page)]
        for number, (place, _) in enumerate(found, 1):
            place.line = number
        places = _assigned(found, signers)
        if all(places) or b"/ByteRange" in pdf:  # a new page would spoil the signatures that it has
            return Laid(pdf, document.page_count, places)
        with pymupdf.open() as added:
            for position, at in enumerate([at for at, place in enumerate(places) if place is None]):
                if position % _A_PAGE == 0:
                    added.new_page().insert_text((72, 90), "Signatures", fontname="tibo", fontsize=14)
                top, number = 125 + 105 * (position % _A_PAGE), document.page_count + added.page_count
                places[at] = _add_block(added[-1], number, top, signers[at].name)
            added.subset_fonts()
            document.insert_pdf(added)
        return Laid(document.tobytes(garbage=3, deflate=True), document.page_count, places)


def _refuse_unsignable(document: pymupdf.Document) -> None:
    if (document.metadata or {}).get("encryption"):
        raise UnreadableFile("The PDF is encrypted. Save a copy without its restrictions, and add that as a version.")
    if document.is_repaired:
        raise UnreadableFile("The PDF is damaged. Export it again, and add that as a version.")
    for page in document.pages():
        if any(each.type[1] in _MARKS_OF_A_DRAFT for each in page.annots()):
            raise UnreadableFile(f"It has tracked changes on page {page.number + 1}. Add a clean copy as a version.")
        for each in page.widgets(types=[pymupdf.mupdf.PDF_WIDGET_TYPE_TEXT]):
            if each.field_flags & pymupdf.mupdf.PDF_FIELD_IS_REQUIRED and not each.field_value:
                raise UnreadableFile(f"It has a blank: a form field on page {page.number + 1}. Fill that in first.")


def _assigned(found: list[tuple[Place, str]], signers: Sequence[Asked]) -> list[Place | None]:
    free, places = dict(enumerate(found, 1)), dict[int, Place]()

    def give(at: int, line: int, how: Literal["name", "order", "number"]) -> None:
        places[at] = free.pop(line)[0].model_copy(update={"found_by": how})

    for at, signer in enumerate(signers):
        if signer.line is not None:
            if signer.line not in free:
                raise UnreadableFile(f"It has {len(found)} signature lines, and line {signer.line} is not a free one.")
            give(at, signer.line, "number")
    for at, signer in enumerate(signers):
        named = [line for line, (_, near) in free.items() if f" {_folded(signer.name)} " in f" {near} "]
        if at not in places and named:
            give(at, named[0], "name")
    for at in range(len(signers)):
        if at not in places and free:
            give(at, next(iter(free)), "order")
    return [places.get(at) for at in range(len(signers))]


def _folded(words: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", words.casefold()))


def _add_block(page: pymupdf.Page, number: int, top: float, name: str) -> Place:
    page.insert_htmlbox((72, top, 520, top + 20), f"<b>{escape(name)}</b>", css="* {font: bold 11pt serif}")
    for label, y in (("Signature:", top + 45), ("Date:", top + 72)):
        page.insert_text((72, y), label, fontname="tiro", fontsize=11)
        page.draw_line((128, y + 2), (350, y + 2), width=0.5)
    signature, date = ((128, y + 2 - _HEIGHT, 350, y + 2) for y in (top + 45, top + 72))
    return Place(page=number, found_by="added page", signature=signature, date=date)


def _places_on(page: pymupdf.Page) -> Iterator[tuple[Place, str]]:
    """Each with the words around it."""
    if page.rotation:
        return
    widgets = list(page.widgets(types=[pymupdf.mupdf.PDF_WIDGET_TYPE_SIGNATURE]))
    lines = [_Line(each.rect, each.rect.x0 - 60, each.field_name) for each in widgets if not each.is_signed]
    lines = [each for each in lines if each.box.width >= _SHORTEST]
    if not (lines or re.search(rf"(?im)(?:^\W*|  ){_SIGN}\W*$|\b{_SIGN}\W*{_RULE}", page.get_text())):
        return
    texts = _texts(page)
    rules = _rules(page, texts)
    lines += [each for each in _lines(_SIGN, texts, rules) if not any(own.rect.intersects(each.box) for own in widgets)]
    lines.sort(key=lambda each: (round(each.box.y1 / 12), each.box.x0))
    dates = [each.box for each in _lines(_DATE, texts, rules)]
    for line in lines:
        box = line.box if line.field else _clear_of_words_above(line.box, texts)
        below = [each.box.y0 for each in lines if each.box.y0 > box.y1 - 2 and _share_a_column(each.box, box)]
        near = [
            each
            for each in dates
            if (_share_a_column(each, box) and box.y1 < each.y1 < min([*below, box.y1 + _DATE_WITHIN]))
            or (abs(each.y1 - box.y1) < 6 and each.x0 > box.x1)
        ]
        date = min(near, key=lambda each: (round(each.y1 / 12), each.x0), default=None)
        dates = [each for each in dates if each is not date]
        bottom = min([box.y1 + _BLOCK_BELOW, *(each - 20 for each in below)])
        around = pymupdf.Rect(line.left - 2, box.y1 - _BLOCK_ABOVE, box.x1 + 10, bottom)
        place = Place(
            page=page.number + 1, signature=_corners(box), date=_corners(date) if date else None, field=line.field
        )
        yield (
            place,
            _folded(" ".join(each.words for each in texts if around.contains(each.box().tl + pymupdf.Point(1, 4)))),
        )


def _clear_of_words_above(box: pymupdf.Rect, texts: list[_Text]) -> pymupdf.Rect:
    above = [each.baseline + 1 for each in texts if each.baseline < box.y1 - 6 and box.intersects(each.box())]
    return pymupdf.Rect(box.x0, min(max([box.y0, *above]), box.y1 - _LOWEST), box.x1, box.y1)


def _corners(box: pymupdf.Rect) -> Box:
    return round(box.x0, 1), round(box.y0, 1), round(box.x1, 1), round(box.y1, 1)


def _share_a_column(one: pymupdf.Rect, other: pymupdf.Rect) -> bool:
    return bool(min(one.x1, other.x1) - max(one.x0, other.x0) > 20)


def _texts(page: pymupdf.Page) -> list[_Text]:
    blocks = page.get_text("rawdict", flags=pymupdf.TEXT_MEDIABOX_CLIP)["blocks"]
    lines = ([char for span in line["spans"] for char in span["chars"]] for each in blocks for line in each["lines"])
    return [
        _Text(words, [pymupdf.Rect(each["bbox"]) for each in chars], chars[0]["origin"][1])
        for chars in lines
        if (words := "".join(each["c"][:1] or " " for each in chars)).strip()
    ]


def _rules(page: pymupdf.Page, texts: list[_Text]) -> list[tuple[float, float, float]]:
    """Lines to write on, as left, right and height: drawn ones, cut at each upright, and those typed alone."""
    boxes = [
        pymupdf.Rect(item[1] if item[0] == "re" else (*item[1], *item[2])).normalize()
        for drawing in page.get_drawings()
        for item in drawing["items"]
        if item[0] in ("l", "re")
    ]
    uprights, rules = [each for each in boxes if each.width < 2 and each.height > 5], []
    for box in (each for each in boxes if each.height < 2):
        cuts = sorted(each.x0 for each in uprights if box.x0 < each.x0 < box.x1 and each.y0 < box.y0 - 3 < each.y1)
        rules += [(left, right, box.y0) for left, right in zip([box.x0, *cuts], [*cuts, box.x1], strict=True)]
    rules += [
        (each.box().x0, each.box().x1, each.baseline + 2)
        for each in texts
        if re.fullmatch(rf"\s*{_RULE}\s*", each.words)
    ]
    return sorted({each for each in rules if each[1] - each[0] >= _SHORTEST})


def _lines(label: str, texts: list[_Text], rules: list[tuple[float, float, float]]) -> Iterator[_Line]:
    def is_clear(room: pymupdf.Rect) -> bool:
        inner = pymupdf.Rect(room.x0 + 2, room.y0 + 10, room.x1 - 2, room.y1 - 3)
        return not any(inner.intersects(each.box()) for each in texts if re.search(r"[^\W_]", each.words))

    for text in texts:
        for typed in re.finditer(rf"(?i)(?:^\W*|\s\s|(?<=[_.])\s)({label})\s*:?\s*({_RULE})", text.words):
            rule = text.box(*typed.span(2))
            yield _Line(_above(rule.x0, rule.x1, text.baseline + 2), text.letters[typed.start(1)].x0)
        if not (alone := re.fullmatch(rf"(?i)\W*?({label})\)?(:?)\s*", text.words.lstrip())):
            continue
        own = text.box(0, len(text.words.rstrip()))
        beside = [(max(x0, own.x1 + 6), x1, y) for x0, x1, y in rules if -2 < y - text.baseline < 26]
        beside = [] if "(" in text.words else beside  # "(Signature)" is a caption, under its line
        beside = [each for each in beside if each[1] - each[0] >= _SHORTEST]
        if any(each[0] > own.x1 + 6 for each in beside) and not alone[2]:  # and so the first is its own cell's
            beside = [each for each in beside if each[0] > own.x1 + 6]
        nearest = [each for each in beside if each[2] < min(other[2] for other in beside) + 2]
        over = [each for each in rules if -2 < own.y0 - each[2] < 10 and each[0] < own.x1 and each[1] > own.x0]
        rooms = [_above(*each) for each in nearest or over[:1]]
        if not rooms and alone[2]:
            rooms = [_above(own.x1 + 6, own.x1 + _USUAL, text.baseline + 2)]
        taken: list[pymupdf.Rect] = []
        for room in filter(is_clear, rooms):
            between = pymupdf.Rect(own.x1 + 1, own.y0 + 2, room.x0, own.y1 - 2)
            is_anothers = any(between.intersects(each.box()) for each in texts if re.search(r"[^\W_]", each.words))
            if not (is_anothers or any(room.intersects(each) for each in taken)):
                yield _Line(room, room.x0 - 10 if taken else min(own.x0, room.x0))
                taken.append(room)


def _above(left: float, right: float, y: float) -> pymupdf.Rect:
    return pymupdf.Rect(left, y - _HEIGHT, min(right, left + _LONGEST), y)
