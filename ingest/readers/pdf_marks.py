"""Takes out the words of a PDF that were struck or covered, and puts in those that were typed in their place."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from ingest.layout.lines import Box, overlap
from ingest.readers.flow import WHITE, brightness, is_lost_on
from ingest.readers.pdf_annotations import Markup, Note, Patch
from ingest.readers.pdf_pen import Pen

Drawn = dict[str, Any]  # a block, line, span or character as PyMuPDF describes it
# By a character and its origin, what shows in place of each that was drawn there and then painted over.
Painted = dict[tuple[str, tuple[float, float]], list[str]]

STRUCK = "Words here were struck out on the page, and are left out."
COVERED = "Words here were covered over on the page, and are left out."
REPLACED = "Words here were replaced by a note on the page. Check that the change was agreed."
INSERTED = "Words here were added by a note on the page. Check that the change was agreed."
TYPED_OVER = "A note is typed over these words on the page, and may change them."
BY_PEN = "These words are marked by pen on the page, which may change them."

_THICKEST_STROKE = 3  # points
_SMALLEST_PATCH, _TALLEST_LINE = 6, 24
# A line that strikes type out runs this far above its baseline, in type sizes. An underline runs below.
_LOWEST, _HIGHEST = 0.15, 0.5
_LONGEST_REPLACEMENT = 60  # characters, beyond those that were taken out
_CONTEXT = 24  # characters on each side of a change, by which its place is found again
_EMPTY_BOXES = "☐□❑❏◻\uf0a8\uf06f"


@dataclass
class Alterations:
    has_struck: bool = False
    has_covered: bool = False
    has_handwriting: bool = False
    cautions: list[tuple[str, str]] = field(default_factory=list)  # after the words that each is about
    notes: list[Note] = field(default_factory=list)  # those that were typed where they replace nothing


@dataclass
class _Hole:
    """A run of characters that no longer show."""

    line: Drawn
    characters: list[Drawn]

    @property
    def box(self) -> Box:
        return self.characters[0]["bbox"][0], self.line["bbox"][1], self.characters[-1]["bbox"][2], self.line["bbox"][3]

    def distance_to(self, box: Box) -> float:
        """In line heights."""
        own = self.box
        across, down = (max(box[at] - own[at + 2], own[at] - box[at + 2], 0) for at in (0, 1))
        return (across / 2 + down) / max(own[3] - own[1], 1)

    def fill(self, words: str) -> None:
        stop = self.characters[-1]["c"] if self.characters[-1]["c"] in ".,;" and words[-1].isalnum() else ""
        # A filing that was printed again may paint over a line and draw it once more.
        new, old = (re.findall(r"\w+", each) for each in (words, "".join(each["c"] for each in self.characters)))
        is_same = new == old or (len(old) > 4 and (new[: len(old)] == old or old[: len(new)] == new))
        for character in self.characters:
            character.update(shown="", caution=None if is_same else REPLACED)
        self.characters[0]["shown"] = " " * self.characters[0]["c"].isspace() + words + stop
        self.characters[-1]["shown"] += " " * self.characters[-1]["c"].isspace()


def strokes_through(lines: list[Drawn], shapes: list[Drawn]) -> list[Box]:
    """The lines drawn through type. A table's rule may cross type too, but it runs on past the words."""
    thin = [
        box
        for shape in shapes
        # A stroke by hand, once flattened into the page, is not quite level.
        if (box := shape["bbox"])[3] - box[1] <= _THICKEST_STROKE * (1 + (shape["stroked"] and not shape["isrect"]))
        and box[2] - box[0] > max(_THICKEST_STROKE, 3 * (box[3] - box[1]) * (not shape["isrect"]))
    ]
    if not thin:
        return []
    lines = sorted(lines, key=lambda line: line["bbox"][3])
    bottoms, strokes = [line["bbox"][3] for line in lines], []
    for box in thin:
        level = (box[1] + box[3]) / 2
        near = lines[bisect_left(bottoms, level) : bisect_left(bottoms, level + _TALLEST_LINE)]
        crossed = [
            (span["bbox"][0], span["bbox"][2])
            for line in near
            if line["bbox"][1] < level and line["dir"][0] > 0.98
            for span in line["spans"]
            if _is_through(level, span["origin"][1], span["size"])
        ]
        if not crossed:
            continue
        covered = sum(max(min(right, box[2]) - max(left, box[0]), 0) for left, right in crossed)
        if covered > 0.7 * (box[2] - box[0]):
            strokes.append(box)
    return strokes


def may_be_painted_over(blocks: list[Drawn]) -> bool:
    """A quick look. The order of `blocks` is only roughly that in which they were drawn."""
    return any(
        line["bbox"][0] < box[2] and box[0] < line["bbox"][2] and box[1] < sum(line["bbox"][1::2]) / 2 < box[3]
        for position, (box, _) in _patches(blocks)
        for block in blocks[:position]
        for line in block.get("lines", [])
    )


def painted_over(blocks: list[Drawn]) -> Painted:
    """`blocks` are in the order drawn."""
    covered = {
        id(character): (character, patch)
        for position, patch in _patches(blocks)
        for block in blocks[:position]
        for line in block.get("lines", [])
        for character in _under(patch.box, line)
    }
    painted: Painted = defaultdict(list)
    for character, patch in covered.values():
        painted[character["c"], character["origin"]].append("█" if patch.is_dark else " ")
    return painted


def alter(lines: list[Drawn], strokes: list[Box], painted: Painted, markup: Markup) -> Alterations:
    """Gives each span, which so far has only characters, the text that a person would read there."""
    done, pen = Alterations(), Pen(markup.pen)
    for line in lines:
        _cover(line, painted, markup.patches, done)
        _strike(line, strokes, markup.strikes, done)
        if markup.pen:
            _apply_pen(line, pen, done)
    done.has_handwriting = pen.has_writing
    holes = [hole for line in lines for hole in _holes_in(line)]
    _take_in_overtyping(lines, holes)
    for caret in markup.carets:
        if not _replaces(caret, holes, reach=1.5):
            _insert(caret, lines)
    for note in markup.typed:
        if not _replaces(note, holes, reach=1.2):
            done.notes.append(note)
            under = [each for line in lines for each in _under(note.box, line) if _shown(each).isalnum()]
            # A note's box is often far larger than its words.
            for character in under if under and under[0]["bbox"][0] < note.box[0] + 6 * len(note.words) else ():
                character["caution"] = TYPED_OVER
    for line in lines:
        for span in line["spans"]:
            span["text"] = "".join(map(_shown, span["chars"]))
        done.cautions += _cautions_in(line)
    return done


def _characters(line: Drawn) -> list[Drawn]:
    return [character for span in line["spans"] for character in span["chars"]]


def _shown(character: Drawn) -> str:
    return str(character.get("shown", character["c"]))


def _under(box: Box, line: Drawn) -> list[Drawn]:
    if not box[1] < sum(line["bbox"][1::2]) / 2 < box[3]:
        return []
    return [each for each in _characters(line) if box[0] < sum(each["bbox"][::2]) / 2 < box[2] and each["c"].strip()]


def _cover(line: Drawn, painted: Painted, patches: list[Patch], done: Alterations) -> None:
    # Words typed over a patch may repeat a character at the very same place, so only the earlier one goes.
    keys = [(each, (each["c"], each["origin"])) for each in _characters(line)] if painted else []
    covered = [(each, painted[key].pop()) for each, key in keys if painted.get(key)]
    covered += [(each, "█" if patch.is_dark else " ") for patch in patches for each in _under(patch.box, line)]
    for character, shown in covered:
        character.update(shown=shown, caution=COVERED if shown == " " else None)
        done.has_covered = True


def _strike(line: Drawn, drawn: list[Box], annotated: list[Box], done: Alterations) -> None:
    """A line that is part of the page is the redline's own. One added later may be only a proposal."""
    for span in line["spans"]:
        for boxes, caution in ((drawn, None), (annotated, STRUCK)):
            through = [box for box in boxes if _is_through((box[1] + box[3]) / 2, span["origin"][1], span["size"])]
            for character in span["chars"] if through else ():
                if character["c"].strip() and any(box[0] < sum(character["bbox"][::2]) / 2 < box[2] for box in through):
                    character.update(shown="", caution=caution)
                    done.has_struck = True


def _apply_pen(line: Drawn, pen: Pen, done: Alterations) -> None:
    size, baseline = line["spans"][0]["size"], line["spans"][0]["origin"][1]
    for is_word, group in groupby(_characters(line), lambda each: each["c"].strip() not in ("", "_", *_EMPTY_BOXES)):
        word = list(group)
        if not is_word:
            for character in (each for each in word if each["c"] in _EMPTY_BOXES and pen.ticks(each["bbox"])):
                character["shown"] = "☒"
            continue
        stop = word.pop() if len(word) > 1 and word[-1]["c"] in ".,;:" else None
        effect = pen.effect_on(word[0]["bbox"][0], word[-1]["bbox"][2], baseline, size)
        done.has_struck |= effect == "struck"
        for character in word if effect else ():
            character.update({"shown": "", "caution": STRUCK} if effect == "struck" else {"caution": BY_PEN})
        # The stop goes with its sentence, and stays if the words before these do.
        if stop and effect == "struck":
            before = "".join(map(_shown, _characters(line)[: _characters(line).index(stop)])).rstrip()
            stop.update({"shown": "", "caution": STRUCK} if before[-1:] in ("", ".") else {})


def _holes_in(line: Drawn) -> Iterator[_Hole]:
    visible = [each for each in _characters(line) if each["c"].strip()]
    for is_gone, group in groupby(visible, lambda each: not _shown(each).strip()):
        if is_gone:
            first, *_, last = [*group] * 2
            characters = _characters(line)
            yield _Hole(line, characters[characters.index(first) : characters.index(last) + 1])


def _take_in_overtyping(lines: list[Drawn], holes: list[_Hole]) -> None:
    """Words that were drawn on a patch stand last in the file, and belong where the patch is."""
    for hole in [each for each in holes if _shown(each.characters[0]) == " "]:
        box = hole.box
        for line in lines:
            words = "".join(map(_shown, _characters(line))).strip()
            left, top, _, bottom = line["bbox"]
            is_on_it = box[0] - (bottom - top) < left < box[2] and box[1] < (top + bottom) / 2 < box[3]
            if line is hole.line or not (words and is_on_it) or not overlap(line["bbox"], box):
                continue
            if len(words) <= len(hole.characters) + _LONGEST_REPLACEMENT:
                hole.fill(words)
                holes.remove(hole)
                for character in _characters(line):
                    character.update(shown="", caution=None)
                break


def _replaces(note: Note, holes: list[_Hole], reach: float) -> bool:
    hole = min(holes, key=lambda each: each.distance_to(note.box), default=None)
    if hole is None or hole.distance_to(note.box) > reach:
        return False
    hole.fill(note.words)
    holes.remove(hole)
    return True


def _insert(caret: Note, lines: list[Drawn]) -> None:
    """At the end of the word that the caret's tip points to."""
    left, top, right, _ = caret.box
    x = left + min((right - left) / 2, 6)
    ends = [
        (abs(word[-1]["bbox"][2] - x) + 4 * abs(word[-1]["origin"][1] - top - 2), word[-1])
        for line in lines
        for is_word, group in groupby(_characters(line), lambda each: each["c"].strip() not in ("", ".", ",", ";"))
        if is_word and (word := list(group))
    ]
    if ends:
        character = min(ends, key=lambda each: each[0])[1]
        character.update(shown=f"{_shown(character)} {caret.words}", caution=INSERTED)


def _cautions_in(line: Drawn) -> Iterator[tuple[str, str]]:
    runs = [
        (key, "".join(map(_shown, own))) for key, own in groupby(_characters(line), lambda each: each.get("caution"))
    ]
    for at, (caution, words) in enumerate(runs):
        if caution:
            before, after = ("".join(words for _, words in side) for side in (runs[:at], runs[at + 1 :]))
            # Only as far as its own sentence goes.
            before, after = re.split(r"\. ", before)[-1][-_CONTEXT:], re.split(r"\. ", after)[0][:_CONTEXT]
            if re.search(r"\w", around := before + words + ("" if words.endswith(".") else after)):
                yield around, caution


def _patches(blocks: list[Drawn]) -> Iterator[tuple[int, Patch]]:
    """Only white and black ones. A colour may be a highlight, through which the words show."""
    for position, block in enumerate(blocks):
        if block.get("isrect") and not block["stroked"] and block["alpha"] == 255:
            box = block["bbox"]
            if min(box[2] - box[0], box[3] - box[1]) > _SMALLEST_PATCH:
                is_dark = brightness(block["color"]) < 0.15
                if is_dark or is_lost_on(block["color"], WHITE):
                    yield position, Patch(box, is_dark)


def _is_through(level: float, baseline: float, size: float) -> bool:
    return _LOWEST * size < baseline - level < _HIGHEST * size
