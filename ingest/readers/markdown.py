"""Reads Markdown as it renders: no markup, and list numbers as they are shown."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from ingest.readers.flow import STRUCK_OUT, Slot, table_row
from ingest.readers.plain import read_plain
from ingest.reading import Block, Reading

# Without HTML, a blank such as <Customer Name> stays in the text.
_PARSER = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
_STRIKES = re.compile(r"(?i)</?(?:del|s|strike)>")
_BREAK = re.compile(r"(?i)<br ?/?>")
_STYLING = re.compile(r"""(?i)</?(?:span|div|p|a|b|i|u|em|strong|ins|mark)(?:\s+[\w-]+=("[^"<>]*"|'[^'<>]*'))*>""")
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)


def read_markdown(text: str) -> Reading:
    text = _STYLING.sub("", _COMMENT.sub("", text.replace("\0", "").replace("\xa0", " ")))
    tree = SyntaxTreeNode(_PARSER.parse(_STRIKES.sub("~~", _BREAK.sub(" ", text))))
    is_marked_up = any(node.type == "s" for node in tree.walk())
    warnings = [STRUCK_OUT] if is_marked_up else []
    return Reading("text/markdown", list(_blocks(tree)), warnings=warnings)


def _blocks(node: SyntaxTreeNode) -> Iterator[Block]:
    match node.type:
        case "heading":
            yield Block(_words(node), is_heading=True)
        case "paragraph" | "code_block" | "fence":
            # Clauses are often typed on consecutive lines, or indented, which Markdown takes for code.
            yield from read_plain(_words(node)).blocks
        case "tr":
            slots = [Slot([Block(_words(cell))], at, at + 1) for at, cell in enumerate(node.children)]
            is_head = node.children[0].type == "th"  # Markdown demands one, so it may hold a first label and value
            yield from table_row(slots, is_first=is_head, is_declared=is_head and len(slots) > 2)
        case "ordered_list":
            typed = [item.info for item in node.children]
            first = int(node.attrs.get("start", 1))
            for position, item in enumerate(node.children):
                number = first + position if len(set(typed)) == 1 else item.info
                blocks = list(_blocks(item)) or [Block("")]
                blocks[0].text = f"{number}{item.markup} {blocks[0].text}"
                yield from blocks
        case _:
            for child in node.children:
                yield from _blocks(child)


def _words(node: SyntaxTreeNode) -> str:
    if node.type in ("softbreak", "hardbreak"):
        return "\n"
    if node.type in ("s", "image"):
        return ""
    return "".join(map(_words, node.children)) if node.children else node.content
