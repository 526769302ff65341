"""Makes a file of its own for each contract in a file, so that none carries another's words to whoever is sent it."""

from collections.abc import Sequence

import pymupdf

from ingest.readers.pdf import PDF, open_pages


def cut_pages(data: bytes, media_type: str, ranges: Sequence[tuple[int, int]]) -> list[bytes]:
    """A PDF for each first and last page. The same pages always give the same bytes."""
    with open_pages(data, media_type) as whole:
        source = whole if media_type == PDF else pymupdf.open("pdf", whole.convert_to_pdf())
        return [_cut(source, first, last) for first, last in ranges]


def _cut(source: pymupdf.Document, first: int, last: int) -> bytes:
    with pymupdf.open() as part:
        part.insert_pdf(source, from_page=first - 1, to_page=last - 1, links=False)
        for page in part:  # pages may share one list of resources, which holds the others' pictures too
            page.clean_contents()
        part.set_page_labels([{"startpage": 0, "prefix": "", "style": "D", "firstpagenum": first}])
        return bytes(part.tobytes(garbage=3, deflate=True, no_new_id=True))
