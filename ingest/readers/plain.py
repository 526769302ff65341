"""Reads plain text, whether it is wrapped at a fixed width or has a paragraph to a line."""

import re
from collections.abc import Iterator

from ingest.layout.furniture import mark_furniture
from ingest.layout.line_numbers import without_line_numbers
from ingest.layout.lines import Line
from ingest.layout.paragraphs import find_paragraphs
from ingest.reading import Reading

_LINE_HEIGHT = 2  # in character widths
_WIDEST_WRAP = 135
# What ends a page in a filing, or in a document that was saved as text.
_PAGE_BREAK = re.compile(
    r"""( <PAGE> (?:[ \t]+\d{1,4}(?=[ \t]*$))?
        | ^[ \t]* (?: [-\[(]?\ ?page\ \d{1,4}(?:\ of\ \d{1,4})?\ ?[-\])]? | -\ ?\d{1,3}\ ?- ) (?=[ \t]*$)
        | (?<=[ \t]{2}|[|–-]\ ) page\ \d{1,4}\ of\ \d{1,4} (?=[ \t]*$)
        | \f )""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_FILING_TAG = re.compile(r"</?(?:TABLE|CAPTION|FN|S|C)>")
_FILING_WRAPPER = re.compile(r"(?m)^(?:</?(?:DOCUMENT|TEXT)>|<(?:TYPE|SEQUENCE|FILENAME|DESCRIPTION)>.*)")


def read_plain(text: str) -> Reading:
    text = "\f".join("\n".join(page.splitlines()) + "\n" for page in text.split("\f"))
    if "</TABLE>" in text:
        text = _FILING_TAG.sub("", text)
    if "<TEXT>" in text:
        text = _FILING_WRAPPER.sub("", text)
    widths = sorted(len(row) for each in text.splitlines() if (row := each.expandtabs(4).rstrip()))
    is_wrapped = bool(widths) and widths[int(0.9 * len(widths))] <= _WIDEST_WRAP
    parts = _PAGE_BREAK.split(text)
    pages = without_line_numbers([list(_lines(page, is_wrapped=is_wrapped)) for page in parts[::2]])
    if len(pages) > 1:
        mark_furniture(pages)
    for line in (line for lines in pages for line in lines[:1]):
        line.is_furniture &= not line.text.startswith("(")  # "(i)" at the top of a page is an item
    for lines, marker in zip(pages, parts[1::2], strict=False):
        lines.append(Line(marker.strip(), 0, 0, 0, 0, _LINE_HEIGHT, is_furniture=True))
    # As one page, for all have the same margins.
    return Reading("text/plain", list(find_paragraphs([[line for lines in pages for line in lines]], paginated=False)))


def _lines(text: str, *, is_wrapped: bool) -> Iterator[Line]:
    for number, each in enumerate(text.splitlines()):
        row = each.expandtabs(4).rstrip()
        if words := row.strip():
            # Where nothing wraps, every line is a paragraph: set them all short and apart.
            top = number * _LINE_HEIGHT * (1 if is_wrapped else 10)
            yield Line(words, len(row) - len(words), top, len(row), top + _LINE_HEIGHT, _LINE_HEIGHT)
