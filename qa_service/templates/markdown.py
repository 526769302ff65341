"""A Markdown template: each line is a paragraph, and a value is escaped so that it stays text."""

import re
from collections.abc import Iterable

from ingest.reading import UnreadableFile
from qa_service.converting.markdown import markdown_text
from qa_service.templates.edits import Edit, edited
from qa_service.templates.marks import Paragraph

_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->\n?", re.DOTALL)  # the author's notes, which a draft must not carry
_MARKUP = re.compile(r"[\\`*\[\]<>|~#]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|^[-+=]|(?<=^\d)[.)] |(?<=^\d\d)[.)] ")


class MarkdownTemplate:
    def __init__(self, data: bytes) -> None:
        text = _COMMENT.sub("", markdown_text(data))
        if re.search(r"~~\S[^~\n]*~~|<(?:del|s|strike)>", text):
            raise UnreadableFile("It has struck-out words, which are tracked changes. Delete or restore them first.")
        self.paragraphs = [Paragraph(line, caption=_caption(line)) for line in text.split("\n")]

    def filled(self, edits: Iterable[list[Edit] | None]) -> bytes:
        lines = [
            edited(paragraph.text, [each._replace(text=_escaped(each.text)) if each.is_value else each for each in own])
            for paragraph, own in zip(self.paragraphs, edits, strict=True)
            if own is not None
        ]
        return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip("\n").encode() + b"\n"


def _caption(line: str) -> str:
    first = re.match(r"\s*\|([^|\[{]+)\|", line)
    return first[1].strip(" *:") if first else ""


def _escaped(value: str) -> str:
    return "<br>".join(_MARKUP.sub(lambda mark: f"\\{mark[0]}", line) for line in value.split("\n"))
