"""What the RTF converter does not tell, read from the file itself: colours that hide words, and headers and footers."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ingest.readers.flow import WHITE, brightness, is_lost_on

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]+)(?P<number>-?\d{1,9})? ?|(?P<text>\\'[\da-fA-F]{2}|\\[\\{}]|[^\\{}]+)|\\.|[{}]", re.DOTALL
)
_COLOUR_TABLE = re.compile(rb"\{\\colortbl([^}]*)")
_COLOUR = re.compile(rb"\\red(\d{1,3})\s*\\green(\d{1,3})\s*\\blue(\d{1,3})")
_MARGIN = re.compile(rb"\{\\(?:header|footer)[lrf]?(?![a-z])")
_BRACE = re.compile(rb"\\.|[{}]", re.DOTALL)
_TABLE_WORD = re.compile(
    rb"\\[\\{}]|\\(trowd|trcbpat|clcbpat|clshdng|cellx|cell|row|nesttableprops|nestrow)(?![a-zA-Z])(-?\d{1,9})?"
)
_NOT_THE_PAGE = {b"fonttbl", b"colortbl", b"stylesheet", b"info", b"pict", b"object", b"shp"}
_BLACK_BOX = rb"{\uc0\u9608 }"
_MOST_MARGINS = 20


@dataclass(frozen=True, slots=True)
class _Look:
    ink: int | None = None
    highlight: int | None = None
    is_shaded: bool = False
    is_paragraph_shaded: bool = False
    is_in_table: bool = False
    is_on_page: bool = True

    def lost_in(self, *, is_cell_shaded: bool) -> int | None:
        """The colour in which the words cannot be made out. On shading they are taken to show."""
        if not self.is_on_page:
            return None
        if self.highlight is not None:
            return self.highlight if is_lost_on(self.ink or 0, self.highlight) else None
        is_shaded = self.is_shaded or self.is_paragraph_shaded or (self.is_in_table and is_cell_shaded)
        return WHITE if self.ink and not is_shaded and is_lost_on(self.ink, WHITE) else None


def as_seen(data: bytes) -> bytes:
    """Without words that are white on white, and with █ for those under a black highlight."""
    colours = _colours(data)
    whites = [rb"\\cf%d(?!\d)" % at for at, colour in colours.items() if is_lost_on(colour, WHITE)]
    if not re.search(b"|".join([rb"\\highlight[1-9]", *whites]), data):
        return data
    looks, pieces = [_Look()], []
    cells = [*_cells(data, colours), (len(data), False)]
    has_background = rb"\*\background" in data
    for token in _TOKEN.finditer(data):
        written, word, colour = token[0], token["word"], colours.get(int(token["number"] or 0))
        if written == b"{":
            looks.append(looks[-1])
        elif written == b"}":
            del looks[max(len(looks) - 1, 1) :]
        elif token["text"] or word == b"u":
            _, is_cell_shaded = cells[bisect_left(cells, (token.start(), False))]
            ground = looks[-1].lost_in(is_cell_shaded=is_cell_shaded)
            if ground is not None and brightness(ground) < 0.5:
                written = _BLACK_BOX * (1 if written.startswith(b"\\") else len(written.strip()))
            elif ground is not None and not has_background:
                written = b"{}"
        else:
            looks[-1] = _after(looks[-1], word or written, colour)
        pieces.append(written)
    return b"".join(pieces)


def margins_of(data: bytes) -> Iterator[bytes]:
    """Each header and footer, as a file of its own."""
    code_page = re.search(rb"\\ansicpg\d+", data)
    opening, done = rb"{\rtf1\ansi" + (code_page[0] if code_page else b"") + b" ", 0
    for _ in range(_MOST_MARGINS):
        if not (margin := _MARGIN.search(data, done)):
            return
        depth = 0
        for brace in _BRACE.finditer(data, margin.start()):
            depth, done = depth + (brace[0] == b"{") - (brace[0] == b"}"), brace.end()
            if not depth:
                yield opening + data[margin.end() : done]
                break


def _cells(data: bytes, colours: dict[int, int]) -> Iterator[tuple[int, bool]]:
    """Where each cell ends, and whether it, or a table inside it, has shading.

    A row may define its cells before or after their words, or keep the definition of the row above.
    """
    ends: list[tuple[int, bool]] = []
    shaded, is_row_shaded = [False], False  # the last is for the cell that is being defined
    is_nested = holds_shading = False
    for token in _TABLE_WORD.finditer(data):
        word, number = token[1], int(token[2] or 0)
        is_shade = (
            number > 0 if word == b"clshdng" else word in (b"clcbpat", b"trcbpat") and _is_shade(colours.get(number))
        )
        if word in (b"nesttableprops", b"nestrow"):
            is_nested = word == b"nesttableprops"
        elif is_nested:
            holds_shading |= is_shade
        elif word == b"trowd":
            shaded, is_row_shaded = [False], False
        elif word == b"trcbpat":
            is_row_shaded = is_shade
        elif word == b"cellx":
            shaded.append(False)
        elif word == b"cell":
            ends.append((token.start(), holds_shading))
            holds_shading = False
        elif word == b"row":
            yield from (
                (end, is_row_shaded or holds or any(shaded[at : at + 1])) for at, (end, holds) in enumerate(ends)
            )
            ends = []
        else:
            shaded[-1] |= is_shade


def _colours(data: bytes) -> dict[int, int]:
    table = _COLOUR_TABLE.search(data)
    entries = enumerate(map(_COLOUR.search, table[1].split(b";")[:256] if table else []))
    return {
        at: int.from_bytes(bytes(min(int(each), 255) for each in own.groups())) for at, own in entries if own and at
    }


def _is_shade(colour: int | None) -> bool:
    return colour is not None and not is_lost_on(colour, WHITE)


def _after(look: _Look, word: bytes, colour: int | None) -> _Look:
    match word:
        case b"cf":
            return replace(look, ink=colour)
        case b"highlight":
            return replace(look, highlight=colour)
        case b"cb" | b"chcbpat":
            return replace(look, is_shaded=_is_shade(colour))
        case b"cbpat":
            return replace(look, is_paragraph_shaded=_is_shade(colour))
        case b"intbl":
            return replace(look, is_in_table=True)
        case b"plain":
            return replace(look, ink=None, highlight=None, is_shaded=False)
        case b"pard":
            return replace(look, is_paragraph_shaded=False, is_in_table=False)
    return replace(look, is_on_page=False) if word == rb"\*" or word in _NOT_THE_PAGE else look
