"""Reads a web page or an SEC exhibit as a browser shows it, without its scripts, styles and navigation."""

import re
from dataclasses import dataclass, field

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ingest.layout.furniture import mark_furniture
from ingest.layout.lines import Line
from ingest.readers.flow import HIDDEN, STRUCK_OUT, Slot, paragraphs_of, runs_on, table_row
from ingest.readers.html_lists import ListLabels
from ingest.readers.html_styles import Sheet, attribute, selected, take_out_unseen
from ingest.readers.plain import read_plain
from ingest.reading import Block, Reading
from ingest.symbols import raised, read_symbols

_NOT_SHOWN = "head, script, style, noscript, template, svg, iframe, object, button, dialog, datalist"
_NAVIGATION = "nav, [role=navigation], [role=search], [role=banner], [role=contentinfo], .navbar, .breadcrumb, .nav"
_NAMED_LIKE_A_MENU = ", ".join(
    f"body [{name}*={word} i]" for name in ("id", "class") for word in ("nav", "menu", "footer", "sidebar")
)
_COOKIE_NOTICES = "#cookie-banner, .cookie-banner, #cookie-notice, #onetrust-consent-sdk, #CybotCookiebotDialog"
_AROUND_MAIN = ":is(header, footer, aside):not(:is(main, article, [role=main]) *)"
_STRUCK = "del, s, strike, [style*=line-through i]"
_HIDDEN = ", ".join(
    ["[hidden]"]
    + [f'[style*="{rule}" i]' for rule in ("display:none", "display: none", "visibility:hidden", "visibility: hidden")]
)
_BLOCK = re.compile(
    "p|div|h[1-6]|li|[ou]l|d[ltd]|table|caption|blockquote|center|section|article|main|header|footer|aside"
    "|address|form|fieldset|legend|details|summary|figure|figcaption|body|td|th"
)
_PAGE_BREAK = re.compile(r"break-(?:before|after)\s*:\s*(?:always|page)")
_BOLD = re.compile(r"font(?:-weight)?\s*:\s*(?:bold|[6-9]00)")
_INSET = re.compile(r"(?:padding|margin)-(?:left|right)\s*:\s*[\d.]*[1-9]|inline-block|table-cell")
_A_DOCUMENT = re.compile(r"(?i)\.(?:pdf|docx?)\b|application/pdf|docs\.google\.com/document")
_PIXELS = re.compile(r"(?<![\w-])(width|height): ?(\d{1,5})(?![\d%])")
_PAGE_WIDTH = 500  # pixels
_NEW_PAGE = Block("")


def read_html(text: str) -> Reading:
    # EDGAR wraps each exhibit in a header of its own, which is not HTML.
    text = re.sub(r"(?is)^\s*<(?:SEC-DOCUMENT|DOCUMENT)>.*?<TEXT>", "", text, count=1)
    tree = LexborHTMLParser(text)
    sheet = Sheet(tree)
    reading = Reading("text/html", [])
    _note_unread_parts(tree, reading)
    has_main = tree.css_first("main, [role=main]") is not None
    _remove(tree, _NOT_SHOWN, _NAVIGATION, _COOKIE_NOTICES)
    _remove(tree, _AROUND_MAIN if has_main else "body > :is(header, footer):has(a)")
    _remove_menus(tree)
    reading.warnings += [STRUCK_OUT] * _remove(tree, _STRUCK, *sheet.selectors_with("line-through"))
    reading.warnings += [HIDDEN] * (_remove(tree, _HIDDEN) | take_out_unseen(tree, sheet))
    reading.blocks = _across_pages(_Walker(ListLabels(sheet)).blocks(tree.body) if tree.body else [])
    return reading


def _note_unread_parts(tree: LexborHTMLParser, reading: Reading) -> None:
    for node in tree.css("iframe, object, embed, frame"):
        if node.tag == "frame" or _A_DOCUMENT.search(attribute(node, "src") + attribute(node, "data")):
            reading.skip("a document that the page shows in a frame was not read", "Add that document by itself.")
    for picture in tree.css("img[width][height], img[style*=height]"):
        sizes = (
            f"width:{attribute(picture, 'width')} height:{attribute(picture, 'height')} {attribute(picture, 'style')}"
        )
        pixels = {side: int(size) for side, size in _PIXELS.findall(sizes)}
        if pixels.get("height", 0) > pixels.get("width", 0) >= _PAGE_WIDTH:
            reading.skip("a picture the size of a page was not read", "If it shows text, print the page to PDF.")


def _remove(tree: LexborHTMLParser, *selectors: str) -> bool:
    """Says whether any words went."""
    had_words = False
    for selector in selectors:
        for node in reversed(selected(tree, selector)):
            if node.tag not in ("html", "body"):
                had_words |= bool(node.text().strip())
                node.remove(recursive=False)
    return had_words


def _remove_menus(tree: LexborHTMLParser) -> None:
    """Older pages mark them by name alone. The name is not enough: a page's whole body may be "has-menu"."""
    for node in reversed(tree.css(_NAMED_LIKE_A_MENU)):
        linked = sum(len("".join(link.text().split())) for link in node.css("a[href]"))
        if node.tag != "a" and linked > 0.6 * len("".join(node.text().split())):
            node.remove(recursive=False)


@dataclass
class _Walker:
    lists: ListLabels
    done: list[Block] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    label: str = ""  # a list item's number, waiting for its words
    is_bold: bool = True
    is_link: bool = True  # to another place on the page, as in a table of contents
    # By column, the cells that reach down into the next row, and into how many more. None before a table's first row.
    merged: dict[int, tuple[Slot, int]] | None = None

    def blocks(self, root: LexborNode) -> list[Block]:
        # A stack, not recursion: filings leave thousands of tags unclosed.
        labels: dict[int, str] = {}
        waiting: list[tuple[LexborNode | str, bool, bool]] = [(root, False, False)]
        while waiting:
            node, is_bold, is_link = waiting.pop()
            if isinstance(node, str):
                self._end(node)
            elif node.tag == "-text":
                self._add(re.sub(r"\s+", " ", node.text_content or ""), is_bold, is_link)
            elif not self._read_whole(node):
                tag, style = node.tag or "", attribute(node, "style").lower()
                if _BLOCK.fullmatch(tag) or _PAGE_BREAK.search(style):
                    self._end("page" if _PAGE_BREAK.search(style) and "-before" in style else "block")
                    waiting.append(
                        ("page" if _PAGE_BREAK.search(style) and "-after" in style else "block", False, False)
                    )
                elif _INSET.search(style):  # set apart from its neighbours, as a clause's number often is
                    self.words.append(" ")
                    waiting.append(("space", False, False))
                if tag in ("ol", "ul"):
                    labels.update(self.lists.of_items(node))
                self.label = f"{self.label} {labels.pop(node.mem_id, '')}".strip()
                is_bold |= bool(re.fullmatch("b|strong|h[1-6]", tag) or _BOLD.search(style))
                is_link |= tag == "a" and attribute(node, "href").startswith("#")
                waiting += [(child, is_bold, is_link) for child in reversed(list(node.iter(include_text=True)))]
        self._end("block")
        return self.done

    def _read_whole(self, node: LexborNode) -> bool:
        """Reads an element that is more than a wrapper of its children, if this is one."""
        match node.tag:
            case "br":
                self._end("page") if _PAGE_BREAK.search(attribute(node, "style").lower()) else self.words.append("\n")
            case "hr":
                self._end("page")
            case "table":
                self._end("block")
                self.merged = None
                return False
            case "tr":
                self._end("block")
                self._read_row(node)
            case "pre":
                self._end("block")
                self.done += read_plain(node.text()).blocks
            case "input" if attribute(node, "type").lower() in ("checkbox", "radio"):
                self._add(" ☒ " if "checked" in node.attributes else " ☐ ")
            case "input" if attribute(node, "type").lower() in ("", "text", "number", "date", "email"):
                self._add(f" {attribute(node, 'value')} ")
            case "select":
                chosen = node.css_first("option[selected]") or node.css_first("option")
                self._add(f" {chosen.text()} " if chosen else "")
            case "sup":
                self._add(raised(node.text()), True, True)
            case "font" | "span" if "dings" in (font := attribute(node, "face") + attribute(node, "style")).lower():
                self._add(read_symbols(node.text(), font), True)
            case _:
                return False
        return True

    def _read_row(self, row: LexborNode) -> None:
        above, slots, column = self.merged or {}, [], 0
        cells = [cell for cell in row.iter() if cell.tag in ("td", "th")]
        merged = {left: (slot, rows - 1) for left, (slot, rows) in above.items() if rows > 1}
        for cell in cells:
            while column in above:
                column = above[column][0].right
            slot = Slot(_Walker(self.lists).blocks(cell), column, column := column + _span(cell, "colspan"))
            slots.append(slot)
            if (rows := _span(cell, "rowspan")) > 1:
                merged[slot.left] = slot._replace(is_echo=True), rows - 1
        slots = sorted([*slots, *(slot for slot, _ in above.values())], key=lambda slot: slot.left)
        in_head = row.parent is not None and row.parent.tag == "thead"
        is_declared = in_head or all(cell.tag == "th" or not cell.text().strip() for cell in cells)
        if blocks := table_row(slots, is_first=self.merged is None, is_declared=is_declared):
            self.done += blocks
        if blocks or merged or self.merged is not None:  # filings open a table with an empty row that sets its widths
            self.merged = merged

    def _add(self, text: str, is_bold: bool = False, is_link: bool = False) -> None:
        self.words.append(text)
        if text.strip():
            self.is_bold &= is_bold
            self.is_link &= is_link

    def _end(self, what: str) -> None:
        if what == "space":
            self.words.append(" ")
            return
        for text in paragraphs_of("".join(self.words)):
            # A heading is often a link to itself.
            is_navigation = self.is_link and (not self.is_bold or "contents" in text.lower())
            block = Block(f"{self.label} {text}".strip(), is_heading=self.is_bold, is_numbered=bool(self.label))
            block.is_furniture = is_navigation
            self.done.append(block)
            self.label = ""
        self.words, self.is_bold, self.is_link = [], True, True
        if what == "page":
            self.done.append(_NEW_PAGE)


def _span(cell: LexborNode, name: str) -> int:
    given = attribute(cell, name).strip()
    return max(int(given), 1) if given.isdecimal() and len(given) <= 4 else 1


def _across_pages(blocks: list[Block]) -> list[Block]:
    """A filing keeps the page breaks of its original, with their page numbers, in the middle of sentences."""
    pages: list[list[Block]] = [[]]
    for block in blocks:
        if block is _NEW_PAGE:
            pages.append([])
        elif not block.is_furniture:
            pages[-1].append(block)
    if len(pages := [page for page in pages if page]) > 1:
        lines = [[Line(block.text, 0, 3 * at, 1, 3 * at + 1, 1) for at, block in enumerate(page)] for page in pages]
        mark_furniture(lines)
        last = ""
        for page, marked in zip(pages, lines, strict=True):
            for block, line in zip(page, marked, strict=True):
                block.is_furniture = line.is_furniture
            if body := [block for block in page if not block.is_furniture]:
                body[0].continues, last = runs_on(last, body[0].text), body[-1].text
    return [block for page in pages for block in page]
