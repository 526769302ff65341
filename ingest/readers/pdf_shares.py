"""Lets several processes each read a share of one PDF's pages, which is most of the work on it."""

import pickle
from collections.abc import Sequence

from ingest.limits import LONGEST_TEXT, TOO_LONG
from ingest.readers.pdf import PDF, open_pages
from ingest.readers.pdf_page import PageText, read_page
from ingest.readers.pdf_portfolio import PAGE_FAILURES
from ingest.reading import UnreadableFile

# Pickled, so that the server passes it on unopened. Empty where the file is damaged.
Share = bytes


def read_share(data: bytes, lane: int, lanes: int) -> Share:
    pages, length = {}, 0
    with open_pages(data, PDF) as document:
        for at in range(lane, document.page_count, lanes):
            try:
                page = pages[at + 1] = read_page(document[at])
            except PAGE_FAILURES:
                return b""
            if (length := length + sum(len(piece.text) for piece in page.pieces)) > LONGEST_TEXT:
                raise UnreadableFile(TOO_LONG)
        return b"" if document.is_repaired else pickle.dumps(pages)


def pages_in(shares: Sequence[Share]) -> dict[int, PageText]:
    """By number. A damaged file is left to one reader, which has to meet the damage itself to report it."""
    return {number: page for share in shares for number, page in pickle.loads(share).items()} if all(shares) else {}
