"""Sets Markdown as a PDF. PyMuPDF is not thread-safe, so this runs in a parser process."""

import io
import re
from collections.abc import Iterator
from html import escape

import chardet
import pymupdf
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from ingest.limits import MOST_PAGES
from ingest.readers.flow import runs_on
from ingest.reading import UnreadableFile

PAGE = pymupdf.paper_rect("a4")
_TYPE_AREA = pymupdf.Rect(68, 68, PAGE.width - 68, PAGE.height - 74)
_KEPT_WHOLE = 700  # characters of HTML, such as a signature block's
_STYLE = """
body { font-family: serif; font-size: 10.5pt; line-height: 1.35; margin: 0 }
p, h1, h2, h3, h4, h5, h6, table { margin: 0 0 7pt 0 }
h1 { font-size: 17pt; text-align: center; margin-bottom: 14pt }
h2 { font-size: 12pt; padding-top: 7pt }
h3, h4, h5, h6 { font-size: 10.5pt; padding-top: 4pt }
p.signing { line-height: 2.1; padding-top: 8pt }
table { border-collapse: collapse; width: 100% }
th, td { border: 0.5pt solid #999; padding: 4pt 6pt; text-align: left; vertical-align: top }
"""
# Raw HTML is never passed on, so nothing in the file can name a picture, a font or a style to load.
_PARSER = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
_UNSEEN = re.compile(
    r"<!--(?:(?!<!--).)*?-->"
    r"""|</?(?:span|div|p|a|b|i|u|em|strong|ins|mark)(?:\s+[\w-]+=(?:"[^"<>]*"|'[^'<>]*'))*>""",
    re.IGNORECASE | re.DOTALL,
)
_BREAK = re.compile(r"(?i)<br ?/?>")
_STRIKE = re.compile(r"(?i)</?(?:del|s|strike)>")
_NEW_LINE = "\u2028"
_TAGS = {"strong": "b", "em": "i", "tr": "tr", "th": "th", "td": "td", "table": "table"}
# Among all that chardet knows, a short Windows file with one "€" in it passes for Hebrew.
_ENCODINGS = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252 cp1251 gb18030 big5 shift_jis euc-kr"


def markdown_text(data: bytes) -> str:
    """Of a file that the Markdown reader has accepted."""
    encoding = chardet.detect(data, max_bytes=len(data), include_encodings=_ENCODINGS.split())["encoding"]
    text = data.decode(encoding or "utf-8", errors="replace").removeprefix("\ufeff").replace("\0", "")
    return re.sub(r"\r\n?", "\n", text)


def markdown_as_pdf(data: bytes) -> bytes:
    text = _STRIKE.sub("~~", _UNSEEN.sub("", markdown_text(data).replace("\xa0", " ")))
    tree = SyntaxTreeNode(_PARSER.parse(_BREAK.sub(_NEW_LINE, text)))
    if any(node.type == "s" for node in tree.walk()):
        raise UnreadableFile("It has struck-out words, which are tracked changes. Delete or restore them first.")
    with pymupdf.open("pdf", _laid_out(_with_headings_attached(_blocks(tree)))) as document:
        for number, page in enumerate(document.pages(), 1):
            footer = pymupdf.Rect(0, PAGE.height - 50, PAGE.width, PAGE.height - 25)
            page.insert_textbox(footer, str(number), fontname="Times-Roman", fontsize=9, align=1)
        document.subset_fonts()
        return bytes(document.tobytes(garbage=4, deflate=True))


def _laid_out(blocks: Iterator[tuple[str, bool]]) -> bytes:
    """A block at a time, as MuPDF knows no rule against a break within one."""
    writer, pages = pymupdf.DocumentWriter(file := io.BytesIO()), 1
    device, top = writer.begin_page(PAGE), _TYPE_AREA.y0
    for html, is_kept_whole in blocks:
        story, more = pymupdf.Story(html, user_css=_STYLE), True
        while more:
            more, filled = story.place(pymupdf.Rect(_TYPE_AREA.x0, top, _TYPE_AREA.x1, max(_TYPE_AREA.y1, top + 1)))
            room = _TYPE_AREA.y1 - top
            if top > _TYPE_AREA.y0 and (room < 20 or (more and (is_kept_whole or room < 70))):
                story, more = pymupdf.Story(html, user_css=_STYLE), True
            else:
                story.draw(device)
                top = filled[3]
            if more:
                if (pages := pages + 1) > MOST_PAGES:
                    raise UnreadableFile(f"It would have more than the limit of {MOST_PAGES:,} pages. Split it.")
                writer.end_page()
                device, top = writer.begin_page(PAGE), _TYPE_AREA.y0
    writer.end_page()
    writer.close()
    return file.getvalue()


def _with_headings_attached(blocks: Iterator[str]) -> Iterator[tuple[str, bool]]:
    headings = ""
    for block in blocks:
        if re.match(r"<h\d", block):
            headings += block
        else:
            yield headings + block, len(block) < _KEPT_WHOLE
            headings = ""
    if headings:
        yield headings, True


def _blocks(node: SyntaxTreeNode, depth: int = 0, label: str = "") -> Iterator[str]:
    """A list's numbers are written out, just as the Markdown reader counts them."""
    opening = f'style="margin-left: {max(depth - 1, 0) * 22}pt">{label}'
    match node.type:
        case "heading":
            yield f"<{node.tag} {opening}{_lines(_inline(node))}</{node.tag}>"
        case "paragraph" | "code_block" | "fence":
            words = _lines(_inline(node))
            is_signing = re.search(r"(?:^|<br/>)[^<_]{0,20}_{8}", words)
            yield f'<p class="{"signing" if is_signing else ""}" {opening}{words}</p>'
        case "table":
            yield (f"<p {opening}</p>" if label else "") + _inline(node).replace(_NEW_LINE, "<br/>")
        case "ordered_list" | "bullet_list":
            is_counted = len({item.info for item in node.children}) == 1
            for position, item in enumerate(node.children, int(node.attrs.get("start", 1))):
                own = f"{position if is_counted else item.info}{item.markup}" if node.type == "ordered_list" else "•"
                yield from _blocks(item, depth + 1, f"{label}{own}&#160;&#160;")
                label = ""
        case _:
            if label and not node.children:
                yield f"<p {opening}</p>"
            for child in node.children:
                yield from _blocks(child, depth + 2 * (node.type == "blockquote"), label)
                label = ""


def _inline(node: SyntaxTreeNode) -> str:
    if node.type in ("softbreak", "hardbreak"):
        return "\n" if node.type == "softbreak" else _NEW_LINE
    if node.type == "image":
        raise UnreadableFile("It shows a picture, which is not in the file. Remove that, or use a Word file.")
    inner = "".join(map(_inline, node.children)) if node.children else escape(node.content, quote=False)
    return f"<{tag}>{inner}</{tag}>" if (tag := _TAGS.get(node.type)) else inner


def _lines(html: str) -> str:
    """A line break stays unless it only wraps a sentence: clauses and addresses are typed on lines of their own."""
    lines = html.strip().split("\n")
    bare = [re.sub("<[^>]+>", "", line) for line in lines]
    joined = lines[0]
    for line, before, after in zip(lines[1:], bare, bare[1:], strict=False):
        is_wrapped = runs_on(before, after) or (len(before) > 70 and "___" not in before and after[:1].isalpha())
        joined += (" " if is_wrapped else _NEW_LINE) + line
    return joined.replace(_NEW_LINE, "<br/>")
