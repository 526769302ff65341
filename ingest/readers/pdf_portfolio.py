"""A PDF portfolio is a cover sheet with the real documents attached. Its pages are theirs, one after the other."""

import re
from contextlib import suppress

import pymupdf

from ingest.limits import LARGEST_UNPACKED, MOST_PAGES
from ingest.reading import UnreadableFile

PAGE_FAILURES = (RuntimeError, ValueError, pymupdf.mupdf.FzErrorBase)

_MOST_MEMBERS = 200
_LONGEST_COVER = 600  # characters; a cover with more has something of its own to say
_NO_DOCUMENT = re.compile(r"(?i)\.(?:joboptions|icc|icm|p7s|sig|cer|crt|crl|tsr|c2pa|xmp|swf)$|^content credentials$")


def attachment_names(document: pymupdf.Document) -> dict[int, str]:
    """By position, leaving out settings and signatures."""
    count = min(document.embfile_count(), _MOST_MEMBERS + 1) if document.is_pdf else 0
    # A portfolio's folders are numbers in angle brackets.
    names = {at: re.sub(r"^<\d+>", "", document.embfile_info(at)["filename"]) for at in range(count)}
    return {at: " ".join(name.split())[:80] for at, name in names.items() if not _NO_DOCUMENT.search(name)}


def is_portfolio(document: pymupdf.Document) -> bool:
    return bool(document.is_pdf) and document.xref_get_key(document.pdf_catalog(), "Collection")[0] != "null"


def gather_members(portfolio: pymupdf.Document, pages: pymupdf.Document) -> list[str]:
    """Adds the pages of each PDF in it to `pages`, and names the files that are left."""
    names, left, unpacked = attachment_names(portfolio), [], 0
    if len(names) > _MOST_MEMBERS:
        raise UnreadableFile(f"The PDF portfolio has more than the limit of {_MOST_MEMBERS} files. Split it.")
    for at, name in names.items():
        before, inner = pages.page_count, list[str]()
        with suppress(*PAGE_FAILURES):
            data = portfolio.embfile_get(at)
            if (unpacked := unpacked + len(data)) > LARGEST_UNPACKED:
                limit = LARGEST_UNPACKED >> 20
                raise UnreadableFile(f"The PDF portfolio unpacks to more than the limit of {limit} MB. Split it.")
            if b"%PDF-" in data[:1024]:
                with pymupdf.open(stream=data, filetype="pdf") as member:
                    if not (member.needs_pass or member.is_repaired) and before + member.page_count <= MOST_PAGES:
                        pages.insert_pdf(member, links=False)
                        inner = list(attachment_names(member).values())
        left += inner if pages.page_count > before else [name]
    if not pages.page_count or portfolio.page_count > 1 or len(portfolio[0].get_text()) > _LONGEST_COVER:
        pages.insert_pdf(portfolio, start_at=0, links=False)
    return left
