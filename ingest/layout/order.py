"""Puts the pieces of type on a page in reading order, and keeps each row of a table together.

The order in which a page was drawn is usually right, and it alone shows where a wrapped cell ends. So it stands,
except where the geometry shows that a piece belongs elsewhere: a number drawn after its clause, a value typed
into a blank, a table drawn column by column.
"""

import re
from bisect import insort
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise, takewhile

from ingest.assembly import line_joint
from ingest.layout.columns import split_columns
from ingest.layout.lines import BULLETS, TICK_BOX, Line
from ingest.numbering import is_only_a_number, number_at
from ingest.reading import CELL_BREAK, Cell

_Row = list[Line]  # cells, left to right

_CELL_GAP = 1.5  # line heights between cells
_SEAM = 0.6  # line heights, which are more than a space but may part the cells of a tight table
_BAND_GAP = 0.6  # line heights of white across the page, over which nothing wraps
_LONGEST_LABEL = 4  # lines
_MOST_BOXES = 300  # on a page
_ORDINAL_SUFFIXES = ("st", "nd", "rd", "th")  # raised, and so drawn apart from their figures
_BLANK = re.compile(r"_{2,}|\.{4,}|\s{3,}|☐|\[\s*\]")
_AFTER_FIGURE = re.compile(r"(?<=\d)(?:\s+|$)")
_SUM = re.compile(r"(?:[A-Z]{2,3} ?)?[$€£] ?[\d.,]+|[\d.,]+ ?%|[A-Z]{3} [\d.,]+")
_AMOUNT = re.compile(r"(?:[A-Z]{2,3}\s?)?[^\w\s]?\s?\d[\d.,\s]*%?(?:\s\S+){0,3}")


def arrange(pieces: list[Line]) -> list[Line]:
    lines = []
    for column, region in enumerate(split_columns(_with_boxes_in_line(pieces))):
        for band in _bands(_raise_centred_labels(_join_neighbours(region))):
            for row in _rows(band):
                lines.append(_as_line(row))
                lines[-1].column = column
    return lines


def _with_boxes_in_line(pieces: list[Line]) -> list[Line]:
    """Tick boxes are often drawn after all of their line's words. Among several options, each goes where it stands."""
    boxes = [piece for piece in pieces if piece.text in ("☐", "☒", "☑")]
    if not 1 < len(boxes) <= _MOST_BOXES:
        return pieces
    words = [piece for piece in pieces if piece.text not in ("☐", "☒", "☑")]
    beside = [(box, *_beside(box, words)) for box in boxes]
    amid = [box for box, left, right in beside if left and right]
    before: dict[int, Line] = {}
    after: dict[int, Line] = {}
    moved = set()
    for box, left, right in beside:
        side, neighbour = (after, left) if left else (before, right)
        if neighbour and id(neighbour) not in side and any(box.shares_baseline(each) for each in amid):
            side[id(neighbour)] = box
            moved.add(id(box))
    kept = (piece for piece in pieces if id(piece) not in moved)
    return [each for piece in kept for each in (before.get(id(piece)), piece, after.get(id(piece))) if each]


def _beside(box: Line, words: list[Line]) -> tuple[Line | None, Line | None]:
    level, near, slack = [each for each in words if each.shares_baseline(box)], _CELL_GAP * box.height, box.height / 4
    return (
        next((each for each in level if -slack < box.left - each.right < near), None),
        next((each for each in level if -slack < each.left - box.right < near), None),
    )


def _join_neighbours(pieces: list[Line]) -> list[Line]:
    joined: list[Line] = []
    begins_line = True
    for piece in pieces:
        last = joined[-1] if joined else None
        if last is None or piece.left < last.right - last.height or not last.shares_baseline(piece):
            joined.append(piece)
            begins_line = True
        elif piece.left - last.right < _CELL_GAP * last.height or (begins_line and _marks(last, piece)):
            closes_word = piece.text[0] in ".,;:" and piece.left - last.right < 0.1 * last.height
            if piece.left - last.right > _SEAM * last.height:
                last.seams += ((len(last.text), last.right, piece.left),)
            _extend(last, "" if closes_word else " ", piece)
        else:
            joined.append(piece)
            begins_line = False
    return joined


def _raise_centred_labels(pieces: list[Line]) -> list[Line]:
    """A label set at the middle of a tall cell is about all of the cell, so it moves up to the cell's first line."""
    for position, (last, following) in enumerate(pairwise(pieces), 1):
        if following.left < last.right or following.bottom > last.top or last.text in BULLETS:
            continue
        label = [last]
        for piece in pieces[max(position - _LONGEST_LABEL, 0) : position - 1][::-1]:
            if piece.right > following.left or not -0.3 < (label[0].top - piece.bottom) / piece.height < _BAND_GAP:
                break
            label.insert(0, piece)
        rise, below = label[0].top - following.top, 0.0
        for piece in islice(pieces, position, None):
            if piece.left < last.right or piece.bottom < following.top:
                break
            below = max(below, piece.bottom - last.bottom)
        if rise > _BAND_GAP * last.height and abs(rise - below) < last.height:
            for piece in label:
                piece.top, piece.bottom = piece.top - rise, piece.bottom - rise
    return pieces


def _bands(pieces: list[Line]) -> list[list[Line]]:
    bands: list[list[int]] = []
    bottom = float("-inf")
    for top, position in sorted((piece.top, position) for position, piece in enumerate(pieces)):
        if top - bottom > _BAND_GAP * pieces[position].height:
            bands.append([])
        bands[-1].append(position)
        bottom = max(bottom, pieces[position].bottom)
    return [[pieces[position] for position in sorted(band)] for band in bands]


def _rows(band: list[Line]) -> list[_Row]:
    rows: list[_Row] = []
    waiting = band[::-1]
    while waiting:
        piece = waiting.pop()
        if rows and len(rows[-1]) > 1 and _wraps_last_cell(rows[-1], piece):
            _extend(rows[-1][-1], line_joint(rows[-1][-1].text, piece.text), piece)
            continue
        level = len(rows)
        if not rows or (len(rows[-1]) == 1 and rows[-1][0].bottom <= piece.middle):  # the next line of prose
            rows.append([piece])
            continue
        while level and max(cell.bottom for cell in rows[level - 1]) > piece.middle:
            level -= 1
        beside = rows[level:]  # the rows that the piece has gone back up past
        if not beside:
            rows.append([piece])
        elif any(row[-1].right > piece.left + piece.height / 2 for row in beside):
            _put_back(piece, rows)
        else:
            stack = _stack_beside(beside, piece, reversed(waiting))
            if len(beside) > 1 and _lines_up(beside, stack):
                del waiting[len(waiting) - len(stack) + 1 :]
                for cell in stack:
                    _put_back(cell, rows, surely=True)
            else:
                rows[level:] = [[*_as_one_row(beside), piece]]
    return rows


def _wraps_last_cell(row: _Row, piece: Line) -> bool:
    cell = row[-1]
    is_under = row[-2].right < piece.left < cell.right and -0.5 < (piece.top - cell.bottom) / piece.height < 0.5
    if not is_under or _is_marker(row[-2].text) or piece.text[0] in BULLETS:
        return False
    number = number_at(piece.text)
    return not (number and number.is_marked and cell.text.endswith((".", ":", ";", " and", " or")))


def _stack_beside(rows: list[_Row], first: Line, upcoming: Iterable[Line]) -> list[Line]:
    """The pieces drawn next, as far as they go on down one column."""
    edge = max(row[-1].right for row in rows) - first.height / 2
    steps = takewhile(
        lambda pair: pair[1].left >= edge and pair[1].top > pair[0].top, pairwise(chain([first], upcoming))
    )
    return [first, *(piece for _, piece in steps)]


def _lines_up(rows: list[_Row], stack: list[Line]) -> bool:
    """Whether each piece of the stack is a cell of its own row, and not one more line of a single cell."""
    if not all(any(row[0].shares_baseline(cell) for row in rows) for cell in stack):
        return False
    if all(row[-1].text.endswith((":", "_")) for row in rows) or sum(len(row) > 1 for row in rows) > 1:
        return True
    wraps = any(line.text[0].islower() for line in [*stack, *(row[0] for row in rows)])
    amounts = sum(bool(_AMOUNT.fullmatch(cell.text)) for cell in stack)
    return amounts > max(len(stack) / 2, 1) or (len(stack) == len(rows) > 2 and not wraps)


def _as_one_row(rows: list[_Row]) -> _Row:
    cells = rows[0]
    for first, *others in rows[1:]:
        _extend(cells[-1], line_joint(cells[-1].text, first.text), first)
        cells += others
    return cells


def _put_back(piece: Line, rows: list[_Row], *, surely: bool = False) -> None:
    """Places a piece that was drawn after the lines below it."""
    level = next((at for at, row in enumerate(rows) if any(cell.shares_baseline(piece) for cell in row)), None)
    if level is None:
        rows.insert(next((at for at, row in enumerate(rows) if row[0].top > piece.top), len(rows)), [piece])
        return
    row, slack = rows[level], piece.height / 2
    under = next((cell for cell in row if cell.left + slack < piece.right and piece.left < cell.right - slack), None)
    if under is None:
        is_entry = len(piece.text) < 40 or piece.right < row[-1].right or row[-1].text.endswith(":")
        if surely or is_entry:
            insort(row, piece, key=lambda cell: cell.left)
        else:
            rows.append([piece])  # perhaps a column too short to be found
    elif under.text != piece.text and not _fill_blank(under, piece):  # bold is sometimes faked by drawing twice
        rows.append([piece])


def _fill_blank(line: Line, entry: Line) -> bool:
    place = len(line.text) * (entry.left - line.left) / max(line.right - line.left, 1)
    is_suffix = entry.text in _ORDINAL_SUFFIXES
    found = (_AFTER_FIGURE if is_suffix else _BLANK).finditer(line.text)
    blanks = [(max(blank.start() - place, place - blank.end(), 0), blank.span()) for blank in found]
    if not blanks:
        return False
    start, end = min(blanks)[1]
    before, after = line.text[:start], line.text[end:]
    words = "☒" if entry.text in "xX✓✔" else entry.text
    gap_before, gap_after = before[-1:] not in "$€£(" and not is_suffix, after[:1] not in ".,;%)"
    line.seams = ()
    line.text = f"{before}{' ' * gap_before}{words}{' ' * gap_after}{after}".strip()
    return True


def _as_line(row: _Row) -> Line:
    line = row[0]
    if len(row) > 1:
        joints = [_joint(cell, following) for cell, following in pairwise(row)]
        if _marks(line, row[1]):
            joints[0] = " "
        line.is_row = CELL_BREAK in joints or line.text.endswith(":")
        if line.is_row:
            line.cells = tuple(cell for piece in row for cell in _cells_of(piece))
        for joint, cell in zip(joints, row[1:], strict=True):
            _extend(line, joint, cell)
    return line


def _cells_of(piece: Line) -> Iterator[Cell]:
    start, left = 0, piece.left
    for end, right, following in piece.seams:
        yield Cell(piece.text[start:end], left, right, piece.is_bold)
        start, left = end, following
    yield Cell(piece.text[start:], left, piece.right, piece.is_bold)


def _joint(cell: Line, following: Line) -> str:
    wraps = max(cell.bottom - cell.top, following.bottom - following.top) > 1.5 * cell.height
    is_near = following.left - cell.right < _CELL_GAP * cell.height and not wraps
    is_spaced_out = following.text[0].islower() and cell.text[-1].islower() and not wraps
    leads_in = cell.text.endswith((".", ":", "$", "€", "£", "☐", "☒")) or following.text[0] in "%)"
    return " " if is_near or is_spaced_out or leads_in else CELL_BREAK


def _extend(line: Line, joint: str, piece: Line) -> None:
    line.is_bold = piece.is_bold and (line.is_bold or _is_marker(line.text))
    line.text += piece.text if piece.text in _ORDINAL_SUFFIXES else joint + piece.text
    line.left, line.right = min(line.left, piece.left), max(line.right, piece.right)
    if piece.top > line.middle:
        line.bottom = max(line.bottom, piece.bottom)


def _marks(line: Line, following: Line) -> bool:
    """Beside a sum, a bare figure is a year or a quantity."""
    return _is_marker(line.text) and not (line.text.isdigit() and _SUM.fullmatch(following.text))


def _is_marker(text: str) -> bool:
    """A bullet, a box or a clause's number, which belongs with the words after it however far off they are."""
    is_bullet = (len(text) <= 2 and not text.isalpha()) or text == "o"
    return is_bullet or is_only_a_number(text) or TICK_BOX.fullmatch(text) is not None
