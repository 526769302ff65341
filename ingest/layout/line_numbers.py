"""Takes out the numbers that count the lines in a margin, as on pleading paper or a draft for discussion.

Clauses and a table's rows are numbered too. Only line numbers also stand beside the middle of a sentence, beside a
clause's own number, or beside nothing.
"""

import re
from dataclasses import replace
from itertools import pairwise

from ingest.layout.lines import Line
from ingest.numbering import number_at

_FIGURES = re.compile(r"(\d{1,5})(?:\s+|$)")
_FEWEST = {1: 5, 2: 5, 5: 3, 10: 3}  # numbers on a page, by the step in which they count
_FULL_LINE = 40  # characters
_MOST_OUTSIDE = 3  # a header or a footer may reach further out

_Numbered = list[tuple[int, Line]]


def without_line_numbers(pages: list[list[Line]]) -> list[list[Line]]:
    runs = [_column_of_numbers(pieces) for pieces in pages]
    sure = [run for run, pieces in zip(runs, pages, strict=True) if _counts_lines(run, pieces)]
    if not sure:
        return pages
    # A last page may have too few lines to show it by itself.
    model = sure[0][0][1]
    return [
        _without(run, pieces) if run and _is_like(run[0][1], model) else pieces
        for run, pieces in zip(runs, pages, strict=True)
    ]


def _is_like(number: Line, model: Line) -> bool:
    return abs(number.left - model.left) < 1.2 * model.height and number.text.isdigit() >= model.text.isdigit()


def _column_of_numbers(pieces: list[Line]) -> _Numbered:
    """Figures that count up evenly, further out than the words on one side."""
    numbered = [
        (int(match[1]), piece) for piece in pieces if piece.text[0].isdigit() and (match := _FIGURES.match(piece.text))
    ]
    if not any(piece.text.isdigit() for _, piece in numbered) and len(numbered) < 3:
        return []
    first = min(numbered, key=lambda each: each[1].left)[1]
    last = max(numbered, key=lambda each: each[1].left)[1]
    left = [each for each in numbered if each[1].left < first.left + 1.2 * first.height]
    right = [each for each in numbered if each[1].text.isdigit() and each[1].left > last.left - 1.2 * last.height]
    for column, is_left in ((left, True), (right, False)):
        run = _counting(sorted(column, key=lambda each: each[1].top))
        own = {id(piece) for _, piece in run}
        if is_left:
            edge = max((piece.left for _, piece in run), default=0)
            outside = sum(piece.left <= edge and id(piece) not in own for piece in pieces)
        else:
            outside = sum(piece.right > last.left and id(piece) not in own for piece in pieces)
        if run and outside <= min(_MOST_OUTSIDE, len(run)):
            return run
    return []


def _counting(column: _Numbered) -> _Numbered:
    runs: list[_Numbered] = []
    for each in column:
        step = each[0] - runs[-1][-1][0] if runs else 0
        if step in _FEWEST and (len(runs[-1]) < 2 or step == runs[-1][1][0] - runs[-1][0][0]):
            runs[-1].append(each)
        else:
            runs.append([each])
    return max(runs, key=len, default=[])


def _counts_lines(run: _Numbered, pieces: list[Line]) -> bool:
    if len(run) < 2 or len(run) < _FEWEST[step := run[1][0] - run[0][0]]:
        return False
    words = sorted(_without(run, pieces), key=lambda piece: piece.top)
    if step > 1:
        between = sum(run[0][1].top < line.middle < run[-1][1].bottom for line in words)
        is_bare = all(piece.text.isdigit() for _, piece in run)
        return is_bare and run[0][0] % step == 0 and between >= 0.6 * step * (len(run) - 1)
    signs = sum(
        len(above.text) >= _FULL_LINE and above.text[-1].isalpha() and line.text[0].islower()
        for above, line in pairwise(words)
        if line.left < above.left + above.height and any(line.shares_baseline(piece) for _, piece in run[:200])
    )
    signs += sum(bool((number := number_at(line.text)) and number.is_marked) for line in words) // 2
    beside = {round(line.middle) for line in words if run[0][1].top <= line.middle <= run[-1][1].bottom}
    is_pleading_paper = len(run) >= 20 and len(beside) != len(run) and _is_even(run)
    return (signs >= 2 and len(beside) <= 1.5 * len(run)) or is_pleading_paper


def _is_even(run: _Numbered) -> bool:
    steps = [below.top - above.top for (_, above), (_, below) in pairwise(run)]
    return max(steps) - min(steps) < 1 and all(piece.text.isdigit() for _, piece in run[-1:]) and run[0][0] == 1


def _without(run: _Numbered, pieces: list[Line]) -> list[Line]:
    own, kept = {id(piece) for _, piece in run}, []
    for piece in pieces:
        if id(piece) not in own:
            kept.append(piece)
        elif (figures := _FIGURES.match(piece.text)) and (rest := piece.text[figures.end() :]):
            left = piece.left + (piece.right - piece.left) * figures.end() / len(piece.text)
            kept.append(replace(piece, text=rest, left=left))
    return kept
