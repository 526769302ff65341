"""Tells a pen's stroke through words from an underline, a ring, a tick and a signature."""

from collections.abc import Iterator
from itertools import combinations, islice, pairwise
from math import dist
from typing import Literal, NamedTuple

from ingest.layout.lines import Box, overlap
from ingest.readers.pdf_annotations import Point, box_of

_STEP = 1.5  # points between samples
_MOST_STROKES, _MOST_SAMPLES = 500, 2000
_STRUCK = 0.65  # of a word's width
_LOWEST, _HIGHEST = 0.08, 0.75  # above the baseline, in type sizes
_LARGEST_TICK = 24  # points


class Stroke(NamedTuple):
    box: Box
    samples: list[Point]
    slope: int  # 1 or -1 for a straight diagonal, else 0

    def may_strike(self, size: float) -> bool:
        """A signature rises and falls by more than a line of type."""
        left, top, right, bottom = self.box
        return bottom - top <= max(1.5 * size, 0.06 * (right - left))


class Pen:
    def __init__(self, paths: list[list[Point]]) -> None:
        self.strokes = [_stroke(path) for path in paths[:_MOST_STROKES]]
        self.striking: set[Box] = set()
        diagonals = [stroke for stroke in self.strokes if stroke.slope and _size(stroke.box) > _LARGEST_TICK]
        self._crosses = [
            (one.box, other.box)
            for one, other in combinations(diagonals, 2)
            if one.slope != other.slope and overlap(one.box, other.box) > 0.6 * max(map(_area, (one.box, other.box)))
        ]

    def effect_on(self, left: float, right: float, baseline: float, size: float) -> Literal["struck", "marked", None]:
        top, bottom = baseline - _HIGHEST * size, baseline - _LOWEST * size
        middle = ((left + right) / 2, (top + bottom) / 2)
        for cross in self._crosses:
            if any(_holds(box, middle, size / 2) for box in cross):
                self.striking.update(cross)
                return "struck"
        near = [stroke for stroke in self.strokes if overlap(_grown(stroke.box), (left, top, right, bottom))]
        covered = {
            stroke.box: {round(x / _STEP) for x, y in stroke.samples if left <= x <= right and top <= y <= bottom}
            for stroke in near
            if stroke.may_strike(size)
        }
        if len(set[int]().union(*covered.values())) * _STEP >= _STRUCK * (right - left):
            self.striking.update(box for box, own in covered.items() if own)
            return "struck"
        return "marked" if any(_holds(stroke.box, middle) or covered.get(stroke.box) for stroke in near) else None

    def ticks(self, box: Box) -> bool:
        return any(_size(each.box) <= _LARGEST_TICK and overlap(_grown(each.box), box) for each in self.strokes)

    @property
    def has_writing(self) -> bool:
        """Beside what was struck, where a new figure would be written."""
        others = [stroke.box for stroke in self.strokes if stroke.box not in self.striking]
        return any(overlap(_grown(struck, 30), _grown(box)) for struck in self.striking for box in others)


def _stroke(path: list[Point]) -> Stroke:
    (x, y), (last_x, last_y) = path[0], path[-1]
    is_straight = sum(dist(*pair) for pair in pairwise(path)) < 1.15 * dist(path[0], path[-1])
    slope = (1 if (last_x - x) * (last_y - y) > 0 else -1) if is_straight and abs(last_y - y) > 6 else 0
    return Stroke(box_of(path), list(islice(_samples(path), _MOST_SAMPLES)), slope)


def _samples(path: list[Point]) -> Iterator[Point]:
    for start, end in pairwise(path):
        count = int(dist(start, end) / _STEP * 1.2) + 1
        for step in range(count + 1):
            yield start[0] + (end[0] - start[0]) * step / count, start[1] + (end[1] - start[1]) * step / count


def _holds(box: Box, point: Point, slack: float = 0) -> bool:
    return box[0] - slack < point[0] < box[2] + slack and box[1] - slack < point[1] < box[3] + slack


def _grown(box: Box, by: float = 0.5) -> Box:
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


def _size(box: Box) -> float:
    return max(box[2] - box[0], box[3] - box[1])


def _area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])
