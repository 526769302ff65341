"""Decides which line breaks end a paragraph, and which only wrap it."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median_low

from ingest.assembly import line_joint
from ingest.headings import heading_at
from ingest.identity.title import heading_title
from ingest.layout.lines import BULLETS, TICK_BOX, Line
from ingest.numbering import Number, looks_like_heading, number_at, repeats_in_figures, sub_clause_at
from ingest.reading import Block, Row

_ENDS_SENTENCE = re.compile(r"""(?:[.:;!?。]["”’')\]]*|[;,] (?:and|or|and/or))$""")
_ENDS_MID_PHRASE = re.compile(
    r"(?:,|\b(?:of|the|and|or|to|in|by|a|an|for|with|under|this|not|no|sections?|clauses?|articles?|exhibits?))$",
    re.IGNORECASE,
)
_ENDS_IN_REFERENCE = re.compile(r"(?:section|clause|paragraph|\b(?:of|in|to|under))s?$", re.IGNORECASE)
_ENDS_ITEM = re.compile(r"(?:[.:;–—]|; (?:and|or|and/or))$")
_BREAKS_OFF = re.compile(r"^[a-z,-]|[a-z]$")  # a line's last character, and the first of the next
_PLAINLY_GOES_ON = re.compile(r"[a-z]+,? [a-z]{2}")
_DOTTED = re.compile(r"[0-9]{1,3}(?:\.[0-9]{1,3})*")
_INLINE_ITEM = re.compile(r"(?:[a-z]|[,;:])\s+(\(\w{1,4}\))\s")
_ITEM_REACH = 15  # lines from one item of a list to the next
_TABLE_GAP = 2  # line heights between rows, beyond which another table may have begun
_RULE = re.compile(r"[-=_*\s]{4,}")


def find_paragraphs(pages: list[list[Line]], *, paginated: bool = True) -> Iterator[Block]:
    previous: Line | None = None
    first: Line | None = None  # of the paragraph so far
    previous_room = 0.0
    for number, lines in enumerate(pages, 1):
        page = number if paginated else None
        body = [line for line in lines if not line.is_furniture]
        margins = {column: _margins(list(members)) for column, members in groupby(body, lambda line: line.column)}
        leading = _usual_leading(body)
        breaks_early = _breaks_after_first_words(body)
        block: Block | None = None
        pieces: list[str] = []
        for at, line in enumerate(lines):
            if line.text[:1] in "-=*" and _RULE.fullmatch(line.text) and "_" not in line.text:
                continue
            if line.is_furniture:
                yield from _finished(block, pieces)
                yield Block(line.text, page, is_furniture=True, row=_row_of(line, None))
                block = None
                continue
            is_apart = None
            if block and previous and (previous.column == line.column or previous.top < line.top):
                is_apart = _gap(previous, line) > leading + 0.4
            elif previous and not paginated and _is_fresh_start(previous, line):
                is_apart = True  # a typist ends a page with a paragraph where possible
            ends = not (first and previous) or _ends_paragraph(first, previous, line, previous_room, is_apart)
            if ends and is_apart is False and first and previous and not (line.cells or line.is_ruled):
                ends = not (
                    (breaks_early and _ends_its_heading(previous, line))
                    or (previous_room < 0.3 and _is_inline_item(first, previous, pieces, lines[at : at + _ITEM_REACH]))
                )
            first = line if ends else first
            if ends or block is None:
                yield from _finished(block, pieces)
                block, pieces = Block("", page, continues=not ends, is_heading=line.is_bold), [line.text]
                if line.cells and ends:
                    block.row = _row_of(line, previous if is_apart is not None else None)
            else:
                block.row = block.row and _with_wrapped(block.row, line)
                pieces += [line_joint(pieces[-1], line.text), line.text]
                block.is_heading &= line.is_bold
            left, right = margins[line.column]
            # A line alone on its page sets its own margin, and so only seems full.
            previous, previous_room = line, (right - line.right) / max(right - left, 1) if len(body) > 1 else 1
        yield from _finished(block, pieces)


def _is_fresh_start(line: Line, following: Line) -> bool:
    number = number_at(following.text)
    return bool(number and number.is_marked) or not _BREAKS_OFF.search(line.text[-1] + following.text[0])


def _is_number_and_a_word(line: Line) -> bool:
    number = number_at(line.text) if line.text[-1].isalpha() and len(line.text) < 60 else None
    return number is not None and number.is_marked and len(line.text[number.length :].split()) == 1


def _breaks_after_first_words(lines: list[Line]) -> bool:
    """Text that was saved from a web page may, as in "1. Employment" above "and Duties. Subject to…"."""
    return sum(below.text[0].islower() and _is_number_and_a_word(above) for above, below in pairwise(lines)) > 1


def _ends_its_heading(line: Line, following: Line) -> bool:
    """As "Law. This Agreement…" does after "20. Governing"."""
    if not _is_number_and_a_word(line) or number_at(following.text):
        return False
    return heading_at(following.text, is_expected=False, is_styled=False)[0] is not None


def _is_inline_item(first: Line, line: Line, pieces: list[str], ahead: list[Line]) -> bool:
    """Whether the "(ii)" that begins the lines `ahead` goes on from an "(i)" in the middle of the same sentence."""
    number, opening = number_at(ahead[0].text), number_at(first.text)
    if not number or number.kind != "item" or (opening and number.follows(opening)):
        return False
    if line.text.endswith((".", ":")) or ahead[0].left > line.left + line.height / 2:
        return False
    if any((later := number_at(each.text)) and later.follows(number) for each in ahead[1:]):
        return False  # only its first item ran on, and the others are set apart
    sentence = "".join(pieces[-2 * _ITEM_REACH :]).rpartition(". ")[2]
    return any(
        (earlier := number_at(item[1]))
        and number.follows(earlier)
        and not _ENDS_IN_REFERENCE.search(sentence[: item.start() + 1][-14:])
        for item in _INLINE_ITEM.finditer(sentence)
    )


def _row_of(line: Line, above: Line | None) -> Row | None:
    is_first = above is None or not above.is_row or _gap(above, line) > _TABLE_GAP
    return Row(list(line.cells), is_first) if line.cells else None


def _with_wrapped(row: Row, line: Line) -> Row | None:
    """Adds a line to the cell that it stands under. One that runs under several shows that this was no row."""
    above = [at for at, cell in enumerate(row.cells) if cell.left < line.right and line.left < cell.right]
    if len(above) != 1:
        return None
    cell = row.cells[above[0]]
    row.cells[above[0]] = cell._replace(text=cell.text + line_joint(cell.text, line.text) + line.text)
    return row


def _finished(block: Block | None, pieces: list[str]) -> Iterator[Block]:
    if block is not None:
        block.text = "".join(pieces)
        yield block


def _margins(lines: list[Line]) -> tuple[float, float]:
    edges = sorted(line.right for line in lines)
    return min(line.left for line in lines), edges[int(0.9 * len(edges))]


def _gap(above: Line, below: Line) -> float:
    """White space between two lines, in line heights."""
    return (below.top - above.bottom) / max(above.height, 1)


def _usual_leading(lines: list[Line]) -> float:
    wrapped = [_gap(above, below) for above, below in pairwise(lines) if below.text[0].islower()]
    return max(median_low(wrapped), 0) if len(wrapped) > 2 else 0.3


def _ends_paragraph(first: Line, line: Line, following: Line, room: float, is_apart: bool | None) -> bool:
    """`room` is the share of the measure left empty; `is_apart` is None where a page or column ends between."""
    if (line.is_row and following.is_row) or (TICK_BOX.match(following.text) and TICK_BOX.match(first.text)):
        return True
    if following.is_ruled or (line.is_ruled and not (is_apart is None and following.text[0].islower())):
        return True
    if not is_apart and _PLAINLY_GOES_ON.match(following.text):  # as most lines do, so it is asked first
        return False
    number = number_at(following.text)
    if number and repeats_in_figures(line.text, following.text):
        return False
    if number and number.is_marked and _is_next_in_list(first, line, following, number):
        return True
    if not number and _ENDS_ITEM.search(line.text[-9:]) and _opens_sub_clause(first, following):
        return True
    opens = (number is not None and number.is_marked) or following.text[0] in BULLETS
    if following.text[0].islower() and not opens:
        return bool(is_apart) and line.text.endswith((".", ":", ";"))
    if _ENDS_SENTENCE.search(line.text[-12:]):
        is_indented = line.left + line.height < following.left < line.right and not number_at(line.text)
        # A wrapped sentence has "; and" before "(b)" too, but then its line is full.
        opens_item = opens and (room > 0.05 or line.text[-1] in ".:" or number is None or number.kind != "item")
        is_other_type = following.is_row or not 0.75 < following.height / line.height < 1.33
        is_title = is_apart is None and heading_title(following.text) == (0, len(following.text))
        return bool(is_apart) or is_title or opens_item or is_indented or is_other_type or room > 0.2
    if _ENDS_MID_PHRASE.search(line.text[-12:]) and not line.text.endswith(" A"):
        return bool(is_apart) and (opens or room > 0.5)
    if is_apart or line.is_row or following.is_row:
        return True
    own_number = number_at(line.text)
    words = line.text[own_number.length :] if own_number else line.text
    if not words:
        return opens  # a number alone belongs with the words after it
    if looks_like_heading(words) and (room > 0.2 or line.is_bold != following.is_bold or opens):
        return True
    # In "…if either\n(a) the fees", the item runs on in its sentence.
    runs_in = (
        number and number.kind == "item" and following.text[number.length :][:1].islower() and line.text[-1].islower()
    )
    return (is_apart is not None and room > 0.5) or (opens and room > (0.3 if runs_in else 0.15))


def _opens_sub_clause(first: Line, following: Line) -> bool:
    """After "4.2 … shall:" or "4.2.1 devote…;" comes "4.2.2 comply…"."""
    opening = _DOTTED.match(first.text) if following.text[0].isdigit() else None
    return opening is not None and sub_clause_at(following.text, Number("decimal", opening[0], 0)) is not None


def _is_next_in_list(first: Line, line: Line, following: Line, number: Number) -> bool:
    """Even after a full line, "(c)" opens a paragraph if it stands directly under the "(b)" that opened this one."""
    if abs(following.left - first.left) > first.height or _ENDS_IN_REFERENCE.search(line.text[-14:]):
        return False
    opening = number_at(first.text)
    return opening is not None and number.follows(opening)
