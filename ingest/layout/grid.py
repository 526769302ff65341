"""Reads a table by its borders, which alone show a merged cell, and where a tight or centred cell ends."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from ingest.assembly import line_joint
from ingest.layout.lines import Box, Line
from ingest.layout.order import arrange
from ingest.numbering import is_only_a_number, number_at
from ingest.reading import CELL_BREAK, Cell

_THICKEST, _SHORTEST = 3, 6  # points
_SLACK = 3  # points by which borders may miss each other
_MOST_RULES = 400  # more are a drawing
_LONGEST_CELL = 600  # characters; a longer one lays out a page
_FIGURE = re.compile(r"\W{0,3}(?:[A-Z]{2,3} ?\W?)?\d[\d.,]*\W{0,2}")


class Rule(NamedTuple):
    at: float
    start: float
    end: float


class Grid(NamedTuple):
    uprights: list[Rule]
    levels: list[Rule]

    def box_around(self, piece: Line) -> Box | None:
        x, y = min((piece.left + piece.right) / 2, piece.left + piece.height), piece.middle
        across = [rule for rule in self.levels if rule.start < x < rule.end]
        above = max((rule for rule in across if rule.at < y), default=None)
        below = min((rule for rule in across if rule.at > y), default=None)
        beside = [rule.at for rule in self.uprights if rule.start < y < rule.end]
        if not (above and below and beside):
            return None
        # A table may be open at its sides.
        left = max((at for at in beside if at < x), default=max(above.start, below.start))
        right = min((at for at in beside if at > x), default=min(above.end, below.end))
        return left, above.at, right, below.at


def find_grid(frames: Iterable[Box], bars: Iterable[Box]) -> Grid | None:
    """`frames` are rectangles drawn in outline, and `bars` are filled ones. A line is a thin one of either."""
    uprights, levels = [], []
    for box, is_frame in (*((box, True) for box in frames), *((box, False) for box in bars)):
        left, top, right, bottom = box
        if right - left <= _THICKEST:
            uprights.append(Rule((left + right) / 2, top, bottom))
        if bottom - top <= _THICKEST:
            levels.append(Rule((top + bottom) / 2, left, right))
        elif is_frame and right - left > 3 * _SHORTEST:
            uprights += [Rule(left, top, bottom), Rule(right, top, bottom)]
            levels += [Rule(top, left, right), Rule(bottom, left, right)]
    if not 0 < len(uprights := _joined(uprights)) <= _MOST_RULES or len(levels := _joined(levels)) > _MOST_RULES:
        return None
    # An underline meets no border.
    levels = [level for level in levels if any(_meet(level, upright) for upright in uprights)]
    return Grid(uprights, levels) if len(levels) > 1 else None


def _joined(rules: list[Rule]) -> list[Rule]:
    """Borders are often drawn a cell at a time, and twice."""
    lanes: list[list[Rule]] = []
    for rule in sorted(rules):
        if not lanes or rule.at - lanes[-1][0].at > _SLACK:
            lanes.append([])
        lanes[-1].append(rule)
    joined = []
    for lane in lanes:
        own: list[Rule] = []
        for rule in sorted(lane, key=lambda rule: rule.start):
            if own and rule.start <= own[-1].end + _SLACK:
                own[-1] = own[-1]._replace(end=max(own[-1].end, rule.end))
            else:
                own.append(rule._replace(at=lane[0].at))
        joined += [rule for rule in own if rule.end - rule.start > _SHORTEST]
    return joined


def _meet(level: Rule, upright: Rule) -> bool:
    is_along = level.start - _SLACK <= upright.at <= level.end + _SLACK
    return is_along and upright.start - _SLACK <= level.at <= upright.end + _SLACK


def arrange_with_grid(pieces: list[Line], grid: Grid | None) -> list[Line]:
    if grid is None:
        return arrange(pieces)
    boxed: dict[Box, list[Line]] = defaultdict(list)
    for piece in pieces:
        if box := grid.box_around(piece):
            boxed[box].append(piece)
    tables = [boxes for boxes in _tables(boxed) if _is_table(boxes, boxed)]
    taken = {id(piece) for boxes in tables for box in boxes for piece in boxed[box]}
    lines = arrange([piece for piece in pieces if id(piece) not in taken])
    for boxes in tables:
        rows = list(_rows({box: arrange(boxed[box]) for box in boxes}))
        left, right = min(box[0] for box in boxes), max(box[2] for box in boxes)
        above = [at for at, line in enumerate(lines) if line.top < rows[0].top and line.left < right]
        at = max([at for at in above if lines[at].right > left] or above, default=-1)
        while at + 1 < len(lines) and lines[at].top <= lines[at + 1].top < rows[0].top:
            at += 1
        for row in rows:
            row.column = lines[at].column if lines and at >= 0 else 0
        lines[at + 1 : at + 1] = rows
    return lines


def _tables(boxes: Iterable[Box]) -> list[list[Box]]:
    tables: list[list[Box]] = []
    bottom = float("-inf")
    for box in sorted(boxes, key=lambda box: (box[1], box[0])):
        if box[1] > bottom + _SLACK:
            tables.append([])
        tables[-1].append(box)
        bottom = max(bottom, box[3])
    return tables


def _is_table(boxes: list[Box], boxed: dict[Box, list[Line]]) -> bool:
    """Not a frame around a page or a note, nor boxes that each hold many rows, nor clauses that are set in boxes."""
    rows = [list(own) for _, own in groupby(boxes, lambda box: box[1])]
    if all(len(row) < 2 for row in rows):
        return False
    for box in boxes:
        pieces = boxed[box]
        if sum(len(piece.text) for piece in pieces) > _LONGEST_CELL:
            return False
        numbers = (number_at(piece.text) for piece in pieces[1:] if not _FIGURE.fullmatch(piece.text))
        if sum(is_only_a_number(piece.text) and not _FIGURE.fullmatch(piece.text) for piece in pieces) > 1:
            return False
        if any(number and number.is_marked and number.kind != "item" for number in numbers):
            return False
    for row in rows:
        figures = max(len({round(p.top) for p in boxed[box] if _FIGURE.fullmatch(p.text)}) for box in row)
        if figures > 1 and sum(len(boxed[box]) >= figures for box in row) > 1:
            return False
    return True


def _rows(cells: dict[Box, list[Line]]) -> Iterator[Line]:
    texts = {box: _words_of(lines) for box, lines in cells.items()}
    for top in sorted({box[1] for box in cells}):
        boxes = sorted(box for box in cells if box[1] <= top < box[3] - _SLACK)
        own = [box for box in boxes if box[1] == top]
        lines = [line for box in own for line in cells[box]]
        text = texts[own[0]]
        for before, box in pairwise(own):
            leads_in = texts[before].endswith((":", "$", "€", "£", "☐", "☒")) or is_only_a_number(text)
            text += (" " if leads_in else CELL_BREAK) + texts[box]
        yield Line(
            text,
            min(line.left for line in lines),
            top,
            max(line.right for line in lines),
            min(box[3] for box in own),
            lines[0].height,
            is_bold=len(own) == 1 and all(line.is_bold for line in lines),
            is_row=True,
            is_ruled=True,
            cells=tuple(
                Cell(
                    texts[box], box[0] + _SLACK, box[2] - _SLACK, all(each.is_bold for each in cells[box]), box[1] < top
                )
                for box in boxes
            ),
        )


def _words_of(lines: list[Line]) -> str:
    text = lines[0].text
    for line in lines[1:]:
        text += line_joint(text, line.text) + line.text
    return text.replace(CELL_BREAK, " ")
