"""Gives each cell of a table its column's heading, so that a row says alone what it says on the page.

Every reader hands over its rows in one form, and only here is it decided which of them are headings. A wrong heading
is worse than none, so a list of labels and values, a signature block and a page laid out in a table get none.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice

from ingest.numbering import Number, has_verb, is_only_a_number, number_at
from ingest.reading import CELL_BREAK, Block, Cell, Row
from retrieval.contract_text import Span

LONGEST_ROW = 900  # characters that are quoted as one sentence

_LONGEST_HEADING, _LONGEST_BAND = 70, 50
_MOST_TIERS, _MOST_CELLS = 3, 100
_LOOK_AHEAD = 8  # rows that show whether one above them is their heading
_NAMES_A_COLUMN = re.compile(
    r"""\b(?:amount|billing|cap|category|charge|class|code|commission|cost|countr(?:y|ie)|credit|currency|date|day|deadline
    |deliverable|description|discount|due|duration|end|fee|frequency|hour|item|length|level|licen[cs]e|limit|location
    |measure|metric|milestone|minimum|month(?:ly)?|name|no|notice|number|payment|percent(?:age)?|period|phase|plan|price
    |priority|product|qty|quantity|quarter|rate|rebate|region|renewal|rent|resolution|response|role|royalt(?:y|ie)|seat
    |service|severity|site|sku|start|target|term|territor(?:y|ie)|tier|time|total|type|unit|uptime|user|value|volume
    |year|annual|e-?mail|contact|owner|responsibilit(?:y|ie)|status|department)s?\b""",
    re.IGNORECASE | re.VERBOSE,
)
# Over the second of two columns, these say only that the first holds labels.
_SAYS_NOTHING = re.compile(
    r"(?:\w+ )?(?:detail|description|definition|meaning|information|particular|provision|value|term|answer|entry)s?",
    re.IGNORECASE,
)
_OVER_NUMBERS = re.compile(r"\W*(?:(?:item |s\. ?|sr\. ?)?no|ref|item|clause|section|article|paragraph|)\W*", re.I)
_IS_A_VALUE = re.compile(
    r"[$€£¥₹] ?[\d\[*_]|\d[.,/]\d|\d ?%$|^[-(]?(?!(?:19|20)\d\d$)\d+\)?$|^\d+ \w+$|\d,? (?:19|20)\d\d|^\d+ \w+ \d+$"
    r"|[☐☒@█]|__|\[\W*\]|\*\*\*|: \S|\b(?:Inc|Ltd|LLC|LLP|GmbH|Limited|Corp|Corporation|plc)\b"
)
_HAS_FIGURE = re.compile(r"[\d☐☒✓✔█]|\[\W*\]|\*\*")
_SIGNS = re.compile(r"/s/|^(?:by|its|per|attn|attention|title|name):|^(?:signature|signed|print(?:ed)? name)\b", re.I)
_PAGE = re.compile(r"page(?: no\.?| number)?", re.IGNORECASE)
# It sums the whole table, whichever column its figure stands in.
_GRAND_TOTAL = re.compile(r"(?i)total (?:contract|order|agreement|deal)\b|total\b.*\b(?:term|years)\b|TCV\b")
_OWN_LABEL = re.compile(r"[^\W\d][\w /-]{1,30}: ")


@dataclass
class _Table:
    headings: list[Cell]
    last: Sequence[Cell] = ()  # the row that was read last
    band: str = ""  # a row across the table, such as "Hardware", which is about those under it
    is_interrupted: bool = False


def with_headings(blocks: list[Block], clean: Callable[[str], str]) -> Iterator[Block]:
    """The blocks' own texts are clean already; `clean` is for their cells'."""
    rows = [list(own) for _, own in groupby(blocks, lambda block: id(block.row or block))]
    cells = [_cleaned(own[0].row, clean) for own in rows]
    table: _Table | None = None
    position = 0
    while position < len(rows):
        own, first, at = rows[position], rows[position][0], position
        position += 1
        if first.row is None or not cells[at]:
            if table and not (first.is_furniture or first.continues or not first.text):
                table = (
                    replace(table, is_interrupted=True) if _is_band(first.text) and not table.is_interrupted else None
                )
            yield from own
        elif table and _texts(cells[at]) == _texts(table.headings):  # repeated on a new page
            table.headings, table.last, table.is_interrupted = cells[at], (), False
            yield replace(first, is_furniture=True, is_margin=False)
        elif found := _headings_at(at, rows, cells, table):
            table, position = _Table(found[0]), at + found[1]
            for heading in (block for each in rows[at:position] for block in each):
                yield replace(heading, is_furniture=False, is_heading=False, heads_columns=True)
        elif first.is_furniture:
            yield from own
        elif table and _goes_on(table, first.row, cells[at]):
            yield from _under(table, own, cells[at])
        else:
            table = None
            yield from _alone(own, cells[at])


def _cleaned(row: Row | None, clean: Callable[[str], str]) -> list[Cell]:
    cells: list[Cell] = []
    for cell in row.cells if row and len(row.cells) <= _MOST_CELLS else ():
        text = clean(cell.text)
        # Filings set the currency sign and the per cent sign in cells of their own.
        if cells and text and (cells[-1].text in ("$", "€", "£") or text in ("%", ")", ")%")):
            cells[-1] = cells[-1]._replace(text=cells[-1].text + text, right=cell.right)
        elif text:
            cells.append(cell._replace(text=text))
    return cells


def _texts(cells: Sequence[Cell]) -> list[str]:
    return [cell.text for cell in cells]


def _is_band(text: str) -> bool:
    return len(text) <= _LONGEST_BAND and not (text.endswith(".") or has_verb(text) or number_at(text))


def _headings_at(
    at: int, rows: list[list[Block]], cells: list[list[Cell]], table: _Table | None
) -> tuple[list[Cell], int] | None:
    """The headings that begin at a row, and how many rows they take."""
    row, headings = rows[at][0].row, cells[at]
    if row is None or not all(_may_head(cell, row) for cell in headings):
        return None
    ahead = list(islice(_rows_after(at, rows, cells), _LOOK_AHEAD))
    if not ahead or (len(headings) < 2 and headings[0].left <= cells[ahead[0]][0].left):
        return None
    if rows[at][0].is_furniture and (ahead[0] != at + 1 or rows[at][0].page != rows[at + 1][0].page):
        return None
    is_marked = row.is_declared or all(cell.is_bold for cell in headings)
    # Amid a table, a row of words is one more row, unless it is set apart.
    if not (is_marked or row.is_first or (table and _all_named(headings) and len(headings) > 2)):
        return None
    taken = 1
    while len(ahead) > 1 and ahead[0] == at + taken and taken < _MOST_TIERS:
        if not _is_next_tier(headings, rows[ahead[0]][0].row or row, cells[ahead[0]], is_marked=is_marked):
            break
        headings, taken = _stacked(headings, cells[ahead.pop(0)]), taken + 1
    body = [cells[each] for each in ahead if len(cells[each]) > 1]
    if not body or len(headings) < 2 or _is_no_table(headings, body) or not _fits(headings, body[0]):
        return None
    is_set_apart = row.is_declared or (is_marked and not all(cell.is_bold for cell in body[0]))
    is_set_apart |= {"yes", "no"} <= {cell.text.lower() for cell in headings} and row.is_first
    is_amid = table and table.last and not row.is_first
    if is_amid and not _all_named(headings):
        return None
    return (headings, taken) if is_set_apart or _reads_as_headings(headings, body) else None


def _rows_after(at: int, rows: list[list[Block]], cells: list[list[Cell]]) -> Iterator[int]:
    for position in range(at + 1, min(at + 3 * _LOOK_AHEAD, len(rows))):
        block = rows[position][0]
        if block.is_furniture or block.continues:
            continue
        if block.row is None:
            if position == at + 1 and _is_band(block.text):
                continue
            return
        if cells[position]:
            yield position


def _may_head(cell: Cell, row: Row) -> bool:
    text = cell.text
    if len(text) > _LONGEST_HEADING * (1 + row.is_declared) or is_only_a_number(text):
        return False
    return row.is_declared or not (_IS_A_VALUE.search(text) or has_verb(text) or text.endswith((",", ";")))


def _all_named(cells: Sequence[Cell]) -> bool:
    return sum(bool(_NAMES_A_COLUMN.search(cell.text)) for cell in cells) > 0.6 * len(cells)


def _is_next_tier(above: list[Cell], row: Row, cells: list[Cell], *, is_marked: bool) -> bool:
    """As "Set-up" and "Monthly" are under "Fees"."""
    is_band = len(cells) == 1 and (
        cells[0].left <= above[0].right or sum(_overlap(each, cells[0]) > 0 for each in above) > 1
    )
    if is_band or not all(_may_head(cell, row) for cell in cells):
        return False
    is_divided = any(sum(_overlap(upper, cell) > 0 for cell in cells) > 1 for upper in above)
    is_alike = row.is_declared or (is_marked and all(cell.is_bold for cell in cells))
    return (is_alike and len(cells) > 1) or ((is_divided or len(cells) != len(above)) and _all_named(cells))


def _stacked(above: list[Cell], below: list[Cell]) -> list[Cell]:
    stacked = [upper for upper in above if all(_overlap(upper, cell) <= 0 for cell in below)]
    for cell in below:
        upper = [each.text for each in above if _overlap(each, cell) > 0 and each.text != cell.text]
        stacked.append(cell._replace(text=" ".join([*upper, cell.text])))
    return sorted(stacked, key=lambda cell: cell.left)


def _is_no_table(headings: list[Cell], body: list[list[Cell]]) -> bool:
    if any(_SIGNS.search(cell.text) for row in body[:3] for cell in row) or _PAGE.fullmatch(headings[-1].text):
        return True
    if len(set(_texts(headings))) == 1 or all(_OWN_LABEL.match(cell.text) for cell in body[0]):
        return True
    ends_in_colon = [cell.text.endswith(":") for cell in headings]
    if any(ends_in_colon) != all(ends_in_colon) or sum(cell.text.endswith(":") for cell in body[0]) > 1 - any(
        ends_in_colon
    ):
        return True
    if len(headings) > 2 or len(body[0]) > 2 or _is_one_record(body) or "payment terms" in headings[1].text.lower():
        return False
    # Of two columns, the first row is as likely a label and its value.
    is_heading = _NAMES_A_COLUMN.search(headings[1].text) or _HAS_FIGURE.search(body[0][-1].text)
    return not is_heading or bool(_SAYS_NOTHING.fullmatch(headings[1].text))


def _is_one_record(body: list[list[Cell]]) -> bool:
    return all(_HAS_FIGURE.search(cell.text) for cell in body[0])


def _reads_as_headings(headings: list[Cell], body: list[list[Cell]]) -> bool:
    """With no type to set them apart, they must name columns, and stand over something other than more labels."""
    has_empty_corner = len(body[0]) == len(headings) + 1 and body[0][0].right <= headings[0].left
    if has_empty_corner and all(len(row) > len(headings) for row in body[:2]):
        return True
    named = [bool(_NAMES_A_COLUMN.search(cell.text)) for cell in headings]
    if 2 * sum(named) < len(named) or not any(named[1::2] or named):
        return len(headings) > 2 and _are_over_figures(headings, body)
    if len(headings) % 2 == 0 and not _is_one_record(body):
        labels = [cell for row in body for cell in row[::2]]
        if (
            _all_named(labels)
            and not any(_HAS_FIGURE.search(cell.text) for cell in labels)
            and not (all(named) and len(named) > 2)
        ):
            return False
    return (len(headings) > 2 and all(named)) or any(_HAS_FIGURE.search(cell.text) for cell in body[0])


def _are_over_figures(headings: list[Cell], body: list[list[Cell]]) -> bool:
    """As the names of plans are over their prices."""
    full = [row for row in body if len(row) >= len(headings)]
    has_no_figure = not any(_HAS_FIGURE.search(cell.text) for cell in headings[-2:])
    return has_no_figure and len(full) > 1 and all(_IS_A_VALUE.search(c.text) for row in full[:2] for c in row[-2:])


def _overlap(one: Cell, other: Cell) -> float:
    return min(one.right, other.right) - max(one.left, other.left)


def _columns(headings: list[Cell], cells: Sequence[Cell]) -> list[tuple[int, ...]]:
    """The headings over each cell: several over a merged one, and none over a row's own label."""
    over = [tuple(at for at, heading in enumerate(headings) if _overlap(heading, cell) > 0) for cell in cells]
    if len(cells) == len(headings) and all(not own or at in own for at, own in enumerate(over)):
        return [(at,) for at in range(len(cells))]
    taken = {own[0] for own in over if len(own) == 1}
    columns = []
    for cell, own in zip(cells, over, strict=True):
        if len(own) > 1:
            own = tuple(at for at in own if at not in taken) or (max(own, key=lambda at: _overlap(headings[at], cell)),)
        elif not own and (cell is not cells[0] or len(cells) < len(headings)):
            # A centred heading need not reach over a short cell.
            nearest = max(range(len(headings)), key=lambda at: _overlap(headings[at], cell))
            is_near = nearest not in taken and cell is not cells[0]
            own = (nearest,) if is_near else ()
        columns.append(own)
    return columns


def _fits(headings: list[Cell], cells: Sequence[Cell]) -> bool:
    columns = _columns(headings, cells)
    return all(columns[1:]) and len(set(columns)) > len(cells) / 2


def _goes_on(table: _Table, row: Row, cells: list[Cell]) -> bool:
    if any(_SIGNS.search(cell.text) for cell in cells) or not _fits(table.headings, cells):
        return False
    if not table.last or not (row.is_first or table.is_interrupted):
        return True
    # After a break, only a row that is like the last is more of the same table.
    before = dict(zip(_columns(table.headings, table.last), table.last, strict=True))
    pairs = [(before.get(own), cell) for own, cell in zip(_columns(table.headings, cells), cells, strict=True)]
    alike = sum(last is not None and _is_alike(last, cell) for last, cell in pairs)
    if len(table.headings) < 3 and all(_kind(cell.text) == "words" for cell in cells):
        return False
    return alike >= max(len(cells), len(table.last), 2) - (len(table.headings) > 3)


def _is_alike(one: Cell, other: Cell) -> bool:
    slack = (one.right - one.left + other.right - other.left) / 20
    edges = (one.left - other.left, one.right - other.right, (one.left + one.right - other.left - other.right) / 2)
    return min(map(abs, edges)) <= slack and _kind(one.text) == _kind(other.text)


def _kind(text: str) -> str:
    mark = re.search("[$€£¥₹%]", text[:30])
    return mark[0] if mark else "figure" if text[0].isdigit() else "words"


def _under(table: _Table, own: list[Block], cells: list[Cell]) -> Iterator[Block]:
    first, columns = own[0], _columns(table.headings, cells)
    if len(cells) == 1 and (len(columns[0]) > 1 or cells[0].left <= table.headings[0].left or not columns[0]):
        is_band = (len(columns[0]) > 1 or cells[0].is_bold) and _is_band(cells[0].text) and cells[0].text[0].isalpha()
        table.band = cells[0].text.rstrip(":") if is_band else ""
        yield from own
        return
    table.last, table.is_interrupted = cells, False
    if (first.row and first.row.has_clauses) or (len(cells) == 2 and _GRAND_TOTAL.match(cells[0].text)):
        yield from own
        return
    entries = [_Entry("", table.band, is_echo=True)] * bool(table.band)
    for over, group in groupby(zip(columns, cells, strict=True), lambda pair: pair[0]):
        members = [cell for _, cell in group]
        heading = " / ".join(table.headings[at].text.rstrip(":") for at in over)
        entries.append(_Entry(heading, " ".join(_texts(members)), members[0].is_echo))
    if is_only_a_number(cells[0].text) and _OVER_NUMBERS.fullmatch(entries[bool(table.band)].heading):
        entries = [_Entry("", cells[0].text, cells[0].is_echo, " "), *entries[1 + bool(table.band) :]]
    elif (number := number_at(cells[0].text)) and number.is_marked and _is_clause(number, cells[0].text):
        # The row is a clause too, whose number must stay first.
        opening, *rest = entries[bool(table.band) :]
        marker = _Entry("", opening.text[: number.length].rstrip(), opening.is_echo, " ")
        entries = [marker, replace(opening, text=opening.text[number.length :]), *rest]
    if sum(len(entry.heading) + len(entry.text) + 5 for entry in entries) <= LONGEST_ROW:
        yield _written(first, entries, is_whole=True)
        return
    # Too long to quote at once: each further cell then stands alone, after the first.
    entries = [entry for entry in entries if entry.text != table.band or not entry.is_echo]
    count = 1 + (entries[0].joint != CELL_BREAK)
    label, others = entries[:count], entries[count:]
    if len(label[-1].text) > 2 * _LONGEST_HEADING or not others:
        yield from (_written(first, own) for own in (label, *([entry] for entry in others)))
    else:
        yield _written(first, [*label, others[0]])
        yield from (_written(first, [replace(label[-1], is_echo=True), each]) for each in others[1:])


def _is_clause(number: Number, cell: str) -> bool:
    return number.kind in ("item", "decimal") and bool(re.match(r'[A-Z][a-z]|[\["“]', cell[number.length :]))


def _alone(own: list[Block], cells: list[Cell]) -> list[Block]:
    """A row with no headings still takes in a cell that is merged down into it."""
    merged = [cell for cell in cells if cell.is_echo]
    if len(own) > 1 or not merged or sum(map(len, _texts(cells))) > LONGEST_ROW or is_only_a_number(cells[0].text):
        return own
    return [_written(own[0], [_Entry("", cell.text, cell.is_echo) for cell in cells])]


@dataclass(frozen=True)
class _Entry:
    heading: str
    text: str
    is_echo: bool
    joint: str = CELL_BREAK  # after it


def _written(block: Block, entries: list[_Entry], *, is_whole: bool = False) -> Block:
    text, echoes = "", []
    for entry in entries:
        label = f"{entry.heading}{' ' if entry.heading.endswith('?') else ': '}" if entry.heading else ""
        if echoed := len(label) + len(entry.text) * entry.is_echo:
            echoes.append(Span(len(text), len(text) + echoed))
        text += label + entry.text + entry.joint
    text = text.removesuffix(entries[-1].joint)
    return replace(block, text=text, echoes=echoes, is_whole=is_whole, is_heading=False, continues=False)
