"""The little of a page's own style sheets that changes what it says: struck-out and unseen words, and list numbers."""

import re

from PIL import ImageColor
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from ingest.readers.flow import blacked_out, brightness, is_lost_on

_RULE = re.compile(r"(?:^|(?<=[{};]))([^{};@]+)\{([^{}]*)\}")
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_BEFORE_THE_ELEMENT = re.compile(r"::?(?:before|marker)\b")
_INK = re.compile(r"(?<![\w-])color\s*:\s*([^;!]+)")
_GROUND = re.compile(r"background(?:-color|-image)?\s*:\s*([^;!]+)")
_DEEPEST = 40  # elements around one; filings leave thousands unclosed
_NO_SIZE = re.compile(r"(?<![\w-])(?:opacity\s*:\s*0|font-size\s*:\s*(?:0[a-z]*|1p[xt]))\s*(?:;|$)")


class Sheet:
    def __init__(self, tree: LexborHTMLParser) -> None:
        self._tree = tree
        self._rules = [
            (_BEFORE_THE_ELEMENT.sub("", selector), declarations.lower())
            for sheet in tree.css("style")
            for selectors, declarations in _RULE.findall(_COMMENT.sub("", sheet.text()))
            for selector in selectors.split(",")
        ]
        self._rules.sort(key=lambda rule: _specificity(rule[0]))

    def selectors_with(self, words: str) -> list[str]:
        return [selector for selector, declarations in self._rules if words in declarations]

    def nodes_with(self, declaration: re.Pattern[str]) -> list[LexborNode]:
        """Not through a rule for a state or a pseudo-element, which says nothing of the words as they stand."""
        selectors = (selector for selector, own in self._rules if declaration.search(own) and ":" not in selector)
        return [node for selector in selectors for node in selected(self._tree, selector)]

    def settings(self, declaration: re.Pattern[str]) -> dict[int, str]:
        """The pattern's first group, for each element to which a rule gives it."""
        return {
            node.mem_id: found[1]
            for selector, declarations in self._rules
            if (found := declaration.search(declarations))
            for node in selected(self._tree, selector)
        }


def take_out_unseen(tree: LexborHTMLParser, sheet: Sheet) -> bool:
    """Words that have no size, or the colour of what is behind them. Says whether there were any."""
    inks, grounds = sheet.settings(_INK), sheet.settings(_GROUND)
    # A sheet that is not fetched may put anything behind them.
    paper = "unknown" if tree.css_first("link[rel=stylesheet]") else "white"
    has_unseen = False
    coloured = tree.css("[style*=color i], [color], [style*=opacity i], [style*=font-size i]") if tree.body else []
    for node in {node.mem_id: node for node in [*coloured, *sheet.nodes_with(_INK)]}.values():
        style = attribute(node, "style").lower()
        ink, ground = _colour(_ink_of(node, inks)), None
        if ink is not None:
            ground = _colour(_ground_of(node, grounds) or paper)
        is_lost = ink is not None and ground is not None and is_lost_on(ink, ground)
        if not (is_lost or _NO_SIZE.search(style)):
            continue
        is_black = is_lost and brightness(ground or 0) < 0.5
        for words in _own_words(node, inks, grounds):
            has_unseen = True
            words.replace_with(blacked_out(words.text()) if is_black else " ")
    return has_unseen


def _own_words(node: LexborNode, inks: dict[int, str], grounds: dict[int, str]) -> list[LexborNode]:
    """Its text, but for what an element inside it styles anew."""
    found, waiting = [], list(node.iter(include_text=True))
    while waiting:
        child = waiting.pop()
        if child.tag == "-text":
            found += [child] * bool(child.text().strip())
        elif not (child.attributes or child.mem_id in inks or child.mem_id in grounds):
            waiting += child.iter(include_text=True)
    return found


def _ink_of(node: LexborNode, inks: dict[int, str]) -> str:
    own = _INK.search(attribute(node, "style").lower())
    return own[1] if own else inks.get(node.mem_id) or attribute(node, "color")


def _ground_of(node: LexborNode | None, grounds: dict[int, str]) -> str:
    for _ in range(_DEEPEST):
        if node is None or node.tag == "html":
            return grounds.get(node.mem_id, "") if node else ""
        own = _GROUND.search(attribute(node, "style").lower())
        ground = (
            own[1] if own else grounds.get(node.mem_id) or attribute(node, "bgcolor") or attribute(node, "background")
        )
        if ground.strip() not in ("", "transparent", "none"):
            return ground
        node = node.parent
    return "unknown"


def _colour(written: str) -> int | None:
    try:
        return int.from_bytes(bytes(ImageColor.getrgb(written.strip())[:3]))
    except ValueError:
        return None


def selected(tree: LexborHTMLParser, selector: str) -> list[LexborNode]:
    try:
        return tree.css(selector)
    except SelectolaxError:  # a page's own selectors may be malformed
        return []


def attribute(node: LexborNode, name: str) -> str:
    return node.attributes.get(name) or ""


def _specificity(selector: str) -> tuple[int, int, int]:
    return selector.count("#"), len(re.findall(r"[.:\[]", selector)), len(re.findall(r"(?:^|[\s>+~])\w", selector))
