"""The numbers that Word's LISTNUM and AUTONUM fields show. The file holds no result for them."""

import re

from ingest.readers.word.lists import Lists, written

_FIELD = re.compile(r'\s*(LISTNUM|AUTONUM(?:LGL|OUT)?)\b\s*"?(\w*)"?', re.IGNORECASE)
_LEGAL = [("decimal", "{}.")] * 9
# The lists that Word has built in.
_BUILT_IN = {
    "legaldefault": _LEGAL,
    "numberdefault": [
        (style, pattern) for pattern in ("{})", "({})", "{}.") for style in ("decimal", "lowerLetter", "lowerRoman")
    ],
    "outlinedefault": [
        *(("upperRoman", "{}."), ("upperLetter", "{}."), ("decimal", "{}."), ("lowerLetter", "{})")),
        *(("decimal", "({})"), *[("lowerLetter", "({})"), ("lowerRoman", "({})")] * 2),
    ],
}
_AUTOMATIC = {"AUTONUM": [("decimal", "{}.")] * 9, "AUTONUMLGL": _LEGAL, "AUTONUMOUT": _BUILT_IN["outlinedefault"]}
_FORMATS = {"alphabetic": "lowerLetter", "ALPHABETIC": "upperLetter", "roman": "lowerRoman", "ROMAN": "upperRoman"}


class NumberFields:
    def __init__(self, lists: Lists) -> None:
        self._lists = lists
        self._counts: dict[str, list[int]] = {}
        self._name = "numberdefault"  # of the built-in list that was used last
        self._depth = -1  # of the last number in this paragraph
        self._heading: int | None = None
        self._last_heading = -1

    def begin(self, style_name: str, *, is_numbered: bool) -> None:
        """A paragraph, whose own number has been counted."""
        self._depth = self._lists.last_depth if is_numbered else -1
        self._name = "" if is_numbered else self._name
        heading = re.fullmatch(r"heading ?([1-9])", style_name)
        self._heading = int(heading[1]) - 1 if heading else None

    def result(self, instruction: str) -> str:
        """Counts the field, if it is one of these."""
        if not (field := _FIELD.match(instruction)):
            return ""
        kind, name = field[1].upper(), field[2].lower()
        switches = dict(re.findall(r'\\([a-z*])\s*"?([^\s\\"]*)', instruction))
        if kind != "LISTNUM":
            return self._automatic(kind, switches)
        level, start = (int(switches[key][:4]) if switches.get(key, "").isdecimal() else None for key in "ls")
        self._depth = min(max(level - 1 if level is not None else self._depth + 1, 0), 8)
        self._name = name or self._name
        if self._name not in _BUILT_IN and (label := self._lists.next_in_line(self._name, self._depth, start)):
            return label
        self._name = self._name if self._name in _BUILT_IN else "numberdefault"
        return self._next(self._name, _BUILT_IN[self._name], self._depth, start)

    def _automatic(self, kind: str, switches: dict[str, str]) -> str:
        """Its level is its paragraph's heading style. Other paragraphs count from 1 after each numbered heading."""
        if self._heading is not None:
            self._last_heading = self._heading
        depth = min(self._last_heading + (self._heading is None), 8)
        levels = _AUTOMATIC[kind]
        if style := _FORMATS.get(switches.get("*", "")):
            levels = [(style, "{}.")] * 9
        label = self._next("automatic", levels, depth, None)
        return label.removesuffix(".") + switches.get("s", "") if {"e", "s"} & switches.keys() else label

    def _next(self, name: str, levels: list[tuple[str, str]], depth: int, start: int | None) -> str:
        counts = self._counts.setdefault(name, [])
        counts[depth + 1 :] = []
        counts += [1] * (depth - len(counts)) + [0] * (len(counts) <= depth)
        counts[depth] = counts[depth] + 1 if start is None else start
        if levels is _LEGAL:
            return "".join(f"{count}." for count in counts)
        style, pattern = levels[depth]
        return pattern.format(written(counts[depth], style))
