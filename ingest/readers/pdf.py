"""Reads PDFs, scans and photos. PyMuPDF is not thread-safe, so this runs in a parser process."""

import io
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice

import pymupdf
from PIL import Image, ImageSequence

from ingest.layout.footnotes import paragraphs_with_footnotes
from ingest.layout.furniture import mark_furniture
from ingest.layout.grid import arrange_with_grid
from ingest.layout.line_numbers import without_line_numbers
from ingest.layout.lines import Line
from ingest.layout.order import arrange
from ingest.limits import LONGEST_TEXT, MOST_PAGES, MOST_PIXELS, TOO_LONG
from ingest.ocr.pages import RecognisedPage
from ingest.readers.pdf_page import THIN_TEXT, PageText, read_page
from ingest.readers.pdf_portfolio import PAGE_FAILURES, attachment_names, gather_members, is_portfolio
from ingest.reading import Mark, Reading, UnreadableFile, name_pages

PDF = "application/pdf"

_CUT_OFF = "The PDF is damaged: it was cut off before its end. Download or export it again."
_DYNAMIC_FORM = "The PDF is a dynamic (XFA) form, which only Adobe Reader shows. Print it to PDF there."
_END, _TAIL = re.compile(rb"startxref|%%EOF"), 4096  # in so many last bytes
_MOST_NAMED = 3  # attachments


@contextmanager
def open_pages(data: bytes, media_type: str) -> Iterator[pymupdf.Document]:
    with _opened(data, media_type) as (document, _):
        yield document


@contextmanager
def _opened(data: bytes, media_type: str) -> Iterator[tuple[pymupdf.Document, list[str] | None]]:
    """For a portfolio, with the names of the files in it that are not among the pages."""
    kind = "PDF" if media_type == PDF else "image"
    damaged = f"The {kind} is damaged and cannot be opened. Export or download it again."
    pymupdf.TOOLS.mupdf_display_errors(False)  # it prints them to stdout
    try:
        with pymupdf.open(stream=data, filetype=media_type.partition("/")[2]) as document:
            if document.needs_pass:
                raise UnreadableFile("The PDF is protected by a password. Save a copy without it, and upload that.")
            if not (count := document.page_count):
                raise UnreadableFile(damaged)
            if count > MOST_PAGES:
                raise UnreadableFile(f"The {kind} has {count:,} pages; the limit is {MOST_PAGES:,}. Split it.")
            if not is_portfolio(document):
                yield document, None
                return
            with pymupdf.open() as pages:
                yield pages, gather_members(document, pages)
    except PAGE_FAILURES as error:
        raise UnreadableFile(damaged) from error
    finally:
        pymupdf.TOOLS.reset_mupdf_warnings()  # they would pile up for the life of the process


def _refuse_huge_pictures(data: bytes) -> None:
    """A small file can unpack to a vast picture. Its header says so without unpacking it."""
    Image.MAX_IMAGE_PIXELS = None  # Pillow's own limit is below a phone's largest photo
    largest = 0
    with suppress(OSError, ValueError, TypeError, SyntaxError), Image.open(io.BytesIO(data)) as image:  # MuPDF decides
        for frame in islice(ImageSequence.Iterator(image), MOST_PAGES if image.format == "TIFF" else 1):
            largest = max(largest, frame.width * frame.height)
    if largest > MOST_PIXELS:
        raise UnreadableFile(f"The image is over the limit of {MOST_PIXELS // 10**6} megapixels. Scan it at 300 dpi.")


def read_pages(
    data: bytes, media_type: str, recognised: Mapping[int, RecognisedPage], already_read: Mapping[int, PageText]
) -> Reading:
    reading = Reading(media_type, [])
    read: list[PageText] = []
    pieces: list[list[Line]] = []
    length = 0
    if media_type != PDF:
        _refuse_huge_pictures(data)
    with _opened(data, media_type) as (document, left_out):
        for number in range(1, document.page_count + 1):
            try:
                read.append(already_read.get(number) or read_page(document[number - 1]))
            except PAGE_FAILURES:
                read.append(PageText([], []))
                reading.unread_pages.append(number)
            pieces.append(_pieces(read[-1], number, recognised.get(number), reading))
            if (length := length + sum(len(piece.text) for piece in pieces[-1])) > LONGEST_TEXT:
                raise UnreadableFile(TOO_LONG)
        is_cut_off = document.is_pdf and document.is_repaired and not _END.search(data[-_TAIL:])
        # Its fonts or its pictures are gone, and OCR would only report that later.
        if is_cut_off and reading.pages_to_recognise and not recognised:
            raise UnreadableFile(_CUT_OFF)
        if not any(pieces) and not reading.pages_to_recognise and not recognised:
            is_damaged = document.is_repaired or reading.unread_pages
            cause = (
                "is damaged, and none of its text could be read" if is_damaged else "has no text: its pages are empty"
            )
            raise UnreadableFile(f"The file {cause}. Export or download it again.")
        if is_cut_off:
            reading.skip("the PDF is damaged: it was cut off, and its end may be missing", "Download it again.")
        elif document.is_pdf and document.is_repaired:
            reading.warnings.append("The PDF is damaged and was repaired; parts of it may be missing.")
        if document.is_repaired:  # a page with nothing on it has probably lost its contents
            reading.unread_pages = sorted({*reading.unread_pages, *(n for n, on in enumerate(pieces, 1) if not on)})
        if document.is_pdf and document.xref_get_key(document.pdf_catalog(), "NeedsRendering")[1] == "true":
            raise UnreadableFile(_DYNAMIC_FORM)
        _note_attachments(list(attachment_names(document).values()) if left_out is None else left_out, read, reading)
    _note_alterations(read, reading)
    reading.warnings += sorted({page.failure for page in recognised.values() if page.failure})
    pages = [
        _lines(own, page, recognised.get(number))
        for number, (own, page) in enumerate(zip(without_line_numbers(pieces), read, strict=True), 1)
    ]
    mark_furniture(pages)
    reading.blocks = list(
        paragraphs_with_footnotes([lines + page.stamps for lines, page in zip(pages, read, strict=True)])
    )
    reading.page_count = len(pages)
    return reading


def _pieces(page: PageText, number: int, recognised: RecognisedPage | None, reading: Reading) -> list[Line]:
    """The page's type. Notes in `reading` where it came from, and what is missing."""
    found = [replace(line) for line in recognised.lines] if recognised else []
    is_thin = sum(len(piece.text) for piece in page.pieces) < THIN_TEXT
    if found or page.is_from_ocr:
        reading.ocr_pages.append(number)
    if page.needs_ocr and not recognised:
        reading.pages_to_recognise.append(number)
        reading.unread_pages.append(number)
    # A photograph amid typed text is no unread page.
    elif recognised and not recognised.is_legible and (recognised.failure or found or is_thin):
        reading.unread_pages.append(number)
    return found if recognised and recognised.is_turned else found + page.pieces


def _lines(pieces: list[Line], page: PageText, recognised: RecognisedPage | None) -> list[Line]:
    if recognised and recognised.is_turned:
        return arrange(pieces) + arrange(page.pieces)
    return arrange_with_grid(pieces, page.grid)


def _note_attachments(names: list[str], pages: list[PageText], reading: Reading) -> None:
    if names:
        listed = ", ".join(names[:_MOST_NAMED]) + " and more" * (len(names) > _MOST_NAMED)
        gap = f"the attached files {listed} were" if names[1:] else f"the attached file {listed} was"
        reading.skip(f"{gap} not read", "Save what is attached, and upload it separately.")
    if pinned := [number for number, page in enumerate(pages, 1) if page.has_attachment]:
        reading.skip(f"a file attached to {name_pages(pinned)} was not read", "Save it, and upload it separately.")


def _note_alterations(pages: list[PageText], reading: Reading) -> None:
    numbered = list(enumerate(pages, 1))
    reading.marks = [Mark(number, *each) for number, page in numbered for each in dict.fromkeys(page.altered.cautions)]
    if struck := [number for number, page in numbered if page.altered.has_struck]:
        reading.warnings.append(f"Struck-out words on {name_pages(struck)} were left out of the text.")
    if hidden := [number for number, page in numbered if page.has_hidden_text or page.altered.has_covered]:
        reading.warnings.append(f"Invisible words on {name_pages(hidden)} were left out of the text.")
    if marked := sorted({mark.page for mark in reading.marks}):
        reading.warnings.append(f"Words on {name_pages(marked)} were altered on the page. Check them against it.")
    if written := [number for number, page in numbered if page.altered.has_handwriting]:
        reading.skip(f"handwriting on {name_pages(written)} was not read", "It stands beside words that were struck.")
