"""Lines of type and where they sit."""

import re
from dataclasses import dataclass, fields
from operator import attrgetter

from ingest.reading import Cell

Box = tuple[float, float, float, float]  # left, top, right, bottom

BULLETS = "•·●▪■◦➢❑☐☒☑"
TICK_BOX = re.compile(r"[☐☒☑]|\[\s*[xX✓✔]?\s*\]|\(\s+[xX]?\s*\)")  # "(x)" numbers a clause


@dataclass(slots=True)
class Line:
    text: str
    left: float
    top: float
    right: float
    bottom: float
    height: float  # of the type, so less than bottom - top for a table's row whose cells wrap
    is_bold: bool = False
    is_row: bool = False  # cells of a table, far apart on one baseline
    is_furniture: bool = False
    column: int = 0  # lines of one column share a right margin
    # Where pieces with white between them were joined: the offset in `text`, and the edges of the white.
    seams: tuple[tuple[int, float, float], ...] = ()
    cells: tuple[Cell, ...] = ()  # of a row
    is_ruled: bool = False  # a row whose cells have borders, so no other line is part of it

    def __reduce__(self) -> tuple[type["Line"], tuple[object, ...]]:
        """Pickles the values alone, where the default for slots also writes each name."""
        return Line, _FIELDS_OF(self)

    @property
    def middle(self) -> float:
        return self.top + self.height / 2

    @property
    def box(self) -> Box:
        return self.left, self.top, self.right, self.bottom

    def shares_baseline(self, other: "Line") -> bool:
        return min(self.bottom, other.bottom) - max(self.top, other.top) > 0.5 * min(self.height, other.height)


def meet(one: Box, other: Box) -> bool:
    """Unlike `overlap`, this holds for a line, which has no area."""
    return one[1] < other[3] and other[1] < one[3] and one[0] < other[2] and other[0] < one[2]


def overlap(one: Box, other: Box) -> float:
    width, height = min(one[2], other[2]) - max(one[0], other[0]), min(one[3], other[3]) - max(one[1], other[1])
    return max(width, 0) * max(height, 0)


_FIELDS_OF = attrgetter(*(field.name for field in fields(Line)))
