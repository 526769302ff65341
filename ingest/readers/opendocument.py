"""Writes an OpenDocument text as HTML, with the numbers that its lists and headings show (ODF 1.3 part 3, 5 and 16)."""

import re
from collections.abc import Iterator
from html import escape
from xml.etree.ElementTree import Element, ParseError, fromstring
from zipfile import ZipFile

from ingest.containers.zips import read_entry
from ingest.limits import LARGEST_UNPACKED
from ingest.readers.flow import PASSWORD, as_letters, as_roman
from ingest.reading import UnreadableFile

_NOT_TEXT = {"annotation", "tracked-changes", "table-of-content", "forms", "number", "desc", "title", "binary-data"}
_NOT_TEXT |= {"note-citation", "ruby-text", "hidden-text", "script"}
_CHARACTERS = {"s": " ", "tab": " ", "line-break": "<br>"}
_DAMAGED = "The OpenDocument file is damaged. Open it, and save it again."

_Counts = dict[int, int]  # by level, from 1


class OpenDocument:
    def __init__(self, archive: ZipFile) -> None:
        if b"encryption-data" in _part(archive, "META-INF/manifest.xml"):
            raise UnreadableFile(PASSWORD)
        self._shared, self._content = (_tree(_part(archive, name)) for name in ("styles.xml", "content.xml"))
        self._styles: dict[tuple[str | None, str | None], Element] = {}
        self._list_styles: dict[str | None, Element] = {}
        for tree in (self._shared, self._content):
            self._styles |= {(each.get("family"), each.get("name")): each for each in tree.iter("style")}
            self._list_styles |= {each.get("name"): each for each in tree.iter("list-style")}
        self._outline = self._shared.find(".//outline-style")
        self._heading_counts: _Counts = {}
        self._counts_by_id: dict[str | None, _Counts] = {}
        self._counts_by_style: dict[Element | None, _Counts] = {}
        self._notes_read = {"footnote": 0, "endnote": 0}
        self._label = ""  # waiting for its paragraph
        self.labels: set[str] = set()

    @property
    def has_changes(self) -> bool:
        return self._content.find(".//changed-region") is not None

    @property
    def margins(self) -> list[str]:
        parts = (part for page in self._shared.iter("master-page") for part in page)
        return ["".join(each.itertext()) for part in parts for each in part.iter("p")]

    def as_html(self) -> str:
        if (body := self._content.find("body/text")) is None:
            raise UnreadableFile(_DAMAGED)
        return "".join(self._blocks(body))

    def _blocks(self, parent: Element) -> Iterator[str]:
        for element in parent:
            if element.tag in ("p", "h"):
                yield from self._paragraph(element, is_listed=parent.tag in ("list-item", "list-header"))
            elif element.tag == "list":
                yield from self._list(element)
            elif element.tag in ("table", "table-row", "table-header-rows"):
                tag = {"table": "table", "table-row": "tr", "table-header-rows": "thead"}[element.tag]
                yield f"<{tag}>{''.join(self._blocks(element))}</{tag}>"
            elif element.tag == "table-cell":
                across, down = (_number(element, f"number-{each}-spanned", 1) for each in ("columns", "rows"))
                look = self._look("table-cell", element)
                yield f'<td colspan="{across}" rowspan="{down}" style="{look}">{"".join(self._blocks(element))}</td>'
            elif element.get("display") == "none":
                yield "<p hidden>…</p>"
            elif element.tag not in _NOT_TEXT and element.tag != "covered-table-cell":
                yield from self._blocks(element)

    def _paragraph(self, paragraph: Element, *, is_listed: bool) -> Iterator[str]:
        label, self._label = self._label, ""
        if paragraph.tag == "h" and not is_listed:
            label = self._heading_label(paragraph) or label
        asides: list[str] = []
        words, tag = self._words(paragraph, "paragraph", asides), "h2" if paragraph.tag == "h" else "p"
        self.labels.add(label.partition(" ")[0])
        yield f"<{tag}><b>{escape(label)}</b> {words}</{tag}>"
        yield from asides

    def _words(self, element: Element, family: str, asides: list[str], inherited: str = "") -> str:
        """Each run has its whole look, as a span may undo what its paragraph sets."""
        rules = dict(rule.split(":") for rule in f"{inherited};{self._look(family, element)}".split(";") if rule)
        look, shown = _declared(rules), _declared(_as_shown(rules))

        def run(text: str | None) -> str:
            return f'<span style="{shown}">{escape(text)}</span>' if text else ""

        pieces = [run(element.text)]
        for child in element:
            if child.tag == "note":
                kind = "endnote" if child.get("note-class") == "endnote" else "footnote"
                self._notes_read[kind] += 1
                self._label = f"[{kind.capitalize()} {self._notes_read[kind]}]"
                asides += self._blocks(child)
                self._label = ""
            elif child.tag in ("frame", "custom-shape", "g", "rect"):
                asides += self._blocks(child)
            elif child.get("type", "").endswith("FORMCHECKBOX"):
                pieces.append("☒" if child.find("param[@name='Checkbox_Checked'][@value='true']") is not None else "☐")
            elif child.tag not in _NOT_TEXT:
                pieces.append(_CHARACTERS.get(child.tag) or self._words(child, "text", asides, look))
            pieces.append(run(child.tail))
        return "".join(pieces)

    def _look(self, family: str, element: Element) -> str:
        set_to: dict[str, str] = {}
        for style in reversed(self._lineage(family, element.get("style-name"))):
            for properties in style:
                own = dict(properties.attrib)
                if properties.tag == "text-properties" and "background-color" in own:
                    own["highlight"] = own.pop("background-color")
                if own.get("use-window-font-color") == "true":
                    own["color"] = "auto"
                set_to |= own
        rules = {
            "font-weight": set_to.get("font-weight"),
            "color": set_to.get("color"),
            "background-color": set_to.get("background-color"),
            "highlight": set_to.get("highlight"),
            "display": {"true": "inline"}.get(shown := set_to.get("display", ""), shown),
            "text-decoration": (struck := set_to.get("text-line-through-style"))
            and ("none" if struck == "none" else "line-through"),
        }
        return _declared({name: value for name, value in rules.items() if value and re.fullmatch(r"[#\w-]+", value)})

    def _lineage(self, family: str, name: str | None) -> list[Element]:
        styles: list[Element] = []
        while (style := self._styles.get((family, name))) is not None and style not in styles:
            styles.append(style)
            name = style.get("parent-style-name")
        return styles

    def _list_named_by(self, paragraph: Element | None) -> str | None:
        styles = self._lineage("paragraph", None if paragraph is None else paragraph.get("style-name"))
        return next((name for each in styles if (name := each.get("list-style-name")) is not None), None)

    def _heading_label(self, heading: Element) -> str:
        if self._list_named_by(heading) == "" or heading.get("is-list-header") == "true":
            return ""
        start = _number(heading, "start-value", 1) if heading.get("restart-numbering") == "true" else None
        return _next_label(self._outline, self._heading_counts, _number(heading, "outline-level", 1), start)

    def _list(self, element: Element) -> Iterator[str]:
        name = element.get("style-name") or self._list_named_by(element.find(".//p"))
        is_outline = self._outline is not None and name == self._outline.get("name")
        style = self._outline if is_outline else self._list_styles.get(name)
        counts = self._heading_counts if is_outline else {}
        if earlier := element.get("continue-list"):
            counts = self._counts_by_id.get(earlier, counts)
        elif element.get("continue-numbering") == "true":
            counts = self._counts_by_style.get(style, counts)
        self._counts_by_id[element.get("id")] = self._counts_by_style[style] = counts
        yield from self._items(element, style, counts, 1)

    def _items(self, element: Element, style: Element | None, counts: _Counts, level: int) -> Iterator[str]:
        for item in element:
            # An item that only wraps a deeper list shows no number, and is not counted.
            first = next((each.tag for each in item if each.tag in ("p", "h", "list")), "list")
            if item.tag == "list-item" and first != "list":
                start = _number(item, "start-value", 1) if item.get("start-value") else None
                own = self._list_styles.get(item.get("style-override"), style) if item.get("style-override") else style
                self._label = _next_label(own, counts, level, start)
            for child in item:
                if child.tag == "list":
                    yield from self._items(child, style, counts, level + 1)
                elif child.tag in ("p", "h"):
                    yield from self._paragraph(child, is_listed=True)


def _declared(rules: dict[str, str]) -> str:
    return ";".join(f"{name}:{value}" for name, value in rules.items())


def _as_shown(rules: dict[str, str]) -> dict[str, str]:
    """As in Word, automatic type shows on any shading, and counts as black under a highlight."""
    if not rules.get("highlight", "").startswith("#"):
        return rules
    ink = rules.get("color", "auto")
    return rules | {"background-color": rules["highlight"], "color": "#000000" if ink == "auto" else ink}


def _next_label(style: Element | None, counts: _Counts, level: int, start: int | None) -> str:
    levels = {_number(each, "level", 1): each for each in (() if style is None else style)}
    if (own := levels.get(level)) is None or level > 10:
        return ""
    if level in counts:
        counts[level] += 1
    for at in range(1, level + 1):  # a level that was skipped counts as begun
        counts.setdefault(at, _number(levels.get(at, own), "start-value", 1))
    counts[level] = counts[level] if start is None else start
    for below in [each for each in counts if each > level]:
        del counts[below]
    if own.get("num-format") is None:
        return mark if (mark := own.get("bullet-char", "•")) in "☐☒" else "•"

    def shown(at: int) -> str:
        style = levels.get(at, own).get("num-format", "")
        is_legal = own.get("is-legal") == "true" and not style[:1].isdigit()
        return _written(counts[at], "1" if is_legal else style) if at in counts else ""

    if pattern := own.get("num-list-format"):
        return re.sub(r"%(\d\d?)%", lambda each: shown(int(each[1])), pattern).strip()
    numbers = map(shown, range(max(level - _number(own, "display-levels", 1), 0) + 1, level + 1))
    return f"{own.get('num-prefix', '')}{'.'.join(filter(None, numbers))}{own.get('num-suffix', '')}".strip()


def _written(number: int, style: str) -> str:
    if style in ("a", "A", "i", "I"):
        text = as_letters(number) if style in "aA" else as_roman(number)
        return text.upper() if style.isupper() else text.lower()
    return f"{number:02}" if style.startswith("01") else str(number) if style else ""


def _number(element: Element, name: str, otherwise: int) -> int:
    written = element.get(name, "")
    return int(written) if written.isdecimal() and len(written) < 7 else otherwise


def _part(archive: ZipFile, name: str) -> bytes:
    if name not in archive.namelist():
        return b""
    if (info := archive.getinfo(name)).file_size > LARGEST_UNPACKED:
        raise UnreadableFile(f"The file unpacks to more than the limit of {LARGEST_UNPACKED >> 20} MB. Split it.")
    return read_entry(archive, info, info.file_size)


def _tree(xml: bytes) -> Element:
    """With namespaces dropped."""
    try:
        root = fromstring(xml or b"<missing/>")
    except (ParseError, ValueError) as error:
        raise UnreadableFile(_DAMAGED) from error
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {name.rpartition("}")[2]: text for name, text in element.attrib.items()}
    return root
