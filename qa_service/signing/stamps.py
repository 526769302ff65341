"""Draws a signer's stamp: on a page of its own for the signature, or on the contract as a preview."""

from collections.abc import Sequence
from datetime import datetime
from html import escape

import pymupdf

from ingest.readers.pdf import PDF, open_pages
from qa_service.signing.places import Box, Place

_STYLE = "body, p {margin: 0; padding: 0; line-height: 1.1; color: #17357a; white-space: nowrap}"
_NOTE_WIDTH = 58  # points
_PREVIEW = (1, 0.85, 0.35)

Waiting = Sequence[tuple[str, Place]]


def stamp_for(pdf: bytes, place: Place, name: str, at: datetime) -> tuple[bytes, Box]:
    """A PDF, and where it goes in the contract's own coordinates.

    One stamp spans both lines, and is clear between them. So the date is signed with the name, and is no later change.
    """
    box = pymupdf.Rect(place.signature)
    if place.date and not place.field:
        box |= place.date
    with open_pages(pdf, PDF) as document, pymupdf.open() as stamp:
        page = stamp.new_page(width=box.width, height=box.height)
        _draw(page, place, name, at, pymupdf.Matrix(1, 0, 0, 1, -box.x0, -box.y0), "Signed electronically")
        stamp.subset_fonts()
        x0, y0, x1, y1 = box * ~document[place.page - 1].transformation_matrix
        return stamp.tobytes(garbage=4, deflate=True), (x0, y0, x1, y1)


def preview_page(pdf: bytes, waiting: Waiting, at: datetime, number: int, width: int) -> bytes:
    """A PNG."""
    with open_pages(pdf, PDF) as document:
        _mark(document, [each for each in waiting if each[1].page == number], at)
        page = document[number - 1]
        scale = min(width / page.rect.width, 4 * width / page.rect.height)
        return bytes(page.get_pixmap(matrix=pymupdf.Matrix(scale, scale)).tobytes("png"))


def preview_pdf(pdf: bytes, waiting: Waiting, at: datetime) -> bytes:
    with open_pages(pdf, PDF) as document:
        document.bake()  # earlier signatures become pictures, as this copy would break them
        _mark(document, waiting, at)
        document.subset_fonts()
        return bytes(document.tobytes(garbage=4, deflate=True))


def _mark(document: pymupdf.Document, waiting: Waiting, at: datetime) -> None:
    for name, place in waiting:
        page = document[place.page - 1]
        for box in filter(None, (place.signature, None if place.field else place.date)):
            page.draw_rect(box, color=None, fill=_PREVIEW, fill_opacity=0.4)
        _draw(page, place, name, at, pymupdf.Identity, "PREVIEW, NOT SIGNED")


def _draw(page: pymupdf.Page, place: Place, name: str, at: datetime, shift: pymupdf.Matrix, note: str) -> None:
    box, day = pymupdf.Rect(place.signature) * shift, f"{at.day} {at:%B %Y}"
    edge = box.x1 - min(_NOTE_WIDTH, box.width * 0.4)
    _write(page, (box.x0 + 2, max(box.y0, box.y1 - 20), edge - 2, box.y1), escape(name), "italic 14pt serif")
    _write(
        page,
        (edge, max(box.y0, box.y1 - 15), box.x1, box.y1 - 1),
        f"{note}<br/>{at:%Y-%m-%d %H:%M} UTC",
        "5pt sans-serif",
    )
    if place.date and not place.field:
        line = pymupdf.Rect(place.date) * shift
        _write(page, (line.x0 + 2, line.y1 - 15, line.x1, line.y1), day, "10.5pt serif")


def _write(page: pymupdf.Page, box: Box, html: str, font: str) -> None:
    """It shrinks to fit."""
    *style, size, family = font.split()
    css = f"{_STYLE} p {{font-style: {style[0] if style else 'normal'}; font-size: {size}; font-family: {family}}}"
    page.insert_htmlbox(box, f"<p>{html}</p>", css=css)
