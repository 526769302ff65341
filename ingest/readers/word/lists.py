"""Works out the numbers that Word shows, which are not in the file (ECMA-376 part 1, 17.9)."""

import re
from xml.etree.ElementTree import Element

from ingest.readers.flow import as_letters, as_roman
from ingest.readers.word.package import Styles, is_on, value
from ingest.symbols import read_symbols

_LEVELS = 9
_CARDINALS = """Zero One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve Thirteen Fourteen Fifteen Sixteen
    Seventeen Eighteen Nineteen Twenty Thirty Forty Fifty Sixty Seventy Eighty Ninety"""
_ORDINALS = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}
_HAN_DIGITS = "〇一二三四五六七八九"


class Lists:
    def __init__(self, part: Element, styles: Styles) -> None:
        self._styles = styles
        self._instances = {instance.get("numId"): instance for instance in part.findall("num")}
        self._definitions = {each.get("abstractNumId"): each for each in part.findall("abstractNum")}
        # Instances of one definition count on from each other, unless one overrides where a level starts.
        self._counts: dict[Element | None, dict[int, int]] = {}
        self._begun: set[tuple[Element, int]] = set()
        self._levels: dict[Element, tuple[dict[int, Element], dict[int, int]]] = {}
        self._last: Element | None = None
        self.last_depth = 0

    def next_label(self, properties: Element | None) -> str:
        """Counts a paragraph, and gives its number or bullet; empty if it has none."""
        style = value(properties, "pStyle")
        list_id = value(properties, "numPr/numId") or self._styles.value(style, "pPr/numPr/numId")
        instance = self._instances.get(list_id)
        levels, _ = self._levels_of(instance)
        if instance is None or (depth := self._depth(properties, style, levels)) not in levels:
            return ""
        self._last, self.last_depth = instance, depth
        return self._next(instance, depth)

    def next_in_line(self, name: str, depth: int, start: int | None) -> str:
        """Counts a LISTNUM field, in the list of that name or else the one that was used last."""
        named = (
            each
            for each in self._instances.values()
            if (value(self._definition_of(each), "name") or "").lower() == name
        )
        instance = next(named, self._last) if name else self._last
        return self._next(instance, depth, start) if instance is not None else ""

    def _levels_of(self, instance: Element | None) -> tuple[dict[int, Element], dict[int, int]]:
        """Each level's definition, and the numbers at which this instance starts some of them again."""
        if instance is None or (definition := self._definition_of(instance)) is None:
            return {}, {}
        if instance not in self._levels:
            levels = {int(level.get("ilvl", 0)): level for level in definition.findall("lvl")}
            restarts = {}
            for override in instance.findall("lvlOverride"):
                at = int(override.get("ilvl", 0))
                if (level := override.find("lvl")) is not None:
                    levels[at] = level
                if start := value(override, "startOverride"):
                    restarts[at] = int(start)
            self._levels[instance] = levels, restarts
        return self._levels[instance]

    def _next(self, instance: Element, depth: int, start: int | None = None) -> str:
        levels, restarts = self._levels_of(instance)
        if depth not in levels:
            return ""
        counts = self._counts.setdefault(self._definition_of(instance), {})
        if depth in restarts and (instance, depth) not in self._begun:
            counts.pop(depth, None)
        self._begun.add((instance, depth))
        _count(counts, depth, levels, restarts)
        counts[depth] = counts[depth] if start is None else start
        return _label(levels, depth, counts)

    def _definition_of(self, instance: Element | None) -> Element | None:
        definition = self._definitions.get(value(instance, "abstractNumId"))
        if list_style := value(definition, "numStyleLink"):
            shared = self._instances.get(self._styles.value(list_style, "pPr/numPr/numId"))
            return self._definitions.get(value(shared, "abstractNumId"))
        return definition

    def _depth(self, properties: Element | None, style: str | None, levels: dict[int, Element]) -> int:
        if own := value(properties, "numPr/ilvl"):
            return int(own)
        tied = {value(level, "pStyle"): depth for depth, level in levels.items()}
        if style and style in tied:
            return tied[style]
        inherited = next((tied[each] for each in self._styles.lineage(style) if each in tied), 0)
        return int(self._styles.value(style, "pPr/numPr/ilvl") or inherited)


def _count(counts: dict[int, int], depth: int, levels: dict[int, Element], restarts: dict[int, int]) -> None:
    if depth in counts:
        counts[depth] += 1
    for at in range(depth + 1):  # a level that was skipped counts as begun
        counts.setdefault(at, restarts.get(at, int(value(levels.get(at), "start") or 0)))
    for below in range(depth + 1, _LEVELS):
        if depth < int(value(levels.get(below), "lvlRestart") or below):
            counts.pop(below, None)


def _label(levels: dict[int, Element], depth: int, counts: dict[int, int]) -> str:
    level = levels[depth]
    pattern = value(level, "lvlText") or ""
    if value(level, "numFmt") == "bullet":
        font = level.find("rPr/rFonts")
        mark = read_symbols(pattern, "" if font is None else font.get("ascii", ""))
        return mark if mark in ("☐", "☒", "☑") else "•"

    def shown(placeholder: re.Match[str]) -> str:
        at = int(placeholder[1]) - 1
        style = value(levels.get(at), ".//numFmt") or "decimal"
        is_legal = is_on(value(level, "isLgl")) and not style.startswith("decimal")
        return written(counts[at], "decimal" if is_legal else style) if at <= depth else ""

    return re.sub(r"%([1-9])", shown, pattern)


def written(number: int, style: str) -> str:
    match style:
        case "none" | "bullet":
            return ""
        case "lowerLetter" | "upperLetter" | "lowerRoman" | "upperRoman":
            text = as_letters(number) if style.endswith("Letter") else as_roman(number)
            return text.upper() if style.startswith("upper") else text.lower()
        case "decimalZero":
            return f"{number:02}"
        case "ordinal":
            return f"{number}{'th' if number // 10 % 10 == 1 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
        case "cardinalText" | "ordinalText" if 0 <= number < 100:
            return _in_words(number, is_ordinal=style == "ordinalText")
        case "chineseCounting" | "chineseCountingThousand" | "japaneseCounting" | "taiwaneseCounting" if (
            0 < number < 100
        ):
            tens, units = divmod(number, 10)
            return _HAN_DIGITS[tens] * (tens > 1) + "十" * (tens > 0) + _HAN_DIGITS[units] * (units > 0)
    return str(number)


def _in_words(number: int, *, is_ordinal: bool) -> str:
    names = _CARDINALS.lower().split()
    tens, units = divmod(number, 10)
    words = [names[number]] if number <= 20 else [names[18 + tens], *([names[units]] if units else [])]
    if is_ordinal:
        words[-1] = _ORDINALS.get(words[-1]) or re.sub("y$", "ie", words[-1]) + "th"
    return "-".join(words).capitalize()
