"""Turns a template's marks and their values into edits of its paragraphs. A value is never read for marks."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from qa_service.templates.blanks import Values, is_on
from qa_service.templates.marks import Form, Mark, Paragraph

NOT_CHOSEN = "n/a"  # in an option that is not ticked


class Edit(NamedTuple):
    start: int
    end: int
    text: str = ""
    is_value: bool = False


Dress = Callable[[str, str | None], str]  # from a blank's name and its value, if it has one, to what is written


def plain(name: str, value: str | None) -> str:
    return value or ""


def edits_for(
    paragraphs: Sequence[Paragraph], form: Form, values: Values, dress: Dress = plain
) -> Iterator[list[Edit] | None]:
    """For each paragraph, in order. None is for one that is left out."""
    kept: list[bool] = []  # for each open section
    for paragraph, marks in zip(paragraphs, form.marks, strict=True):
        edits, at, was_left_out = [], 0, not all(kept)
        for mark in marks:
            start, end = max(mark.start, at), mark.end
            if not all(kept):
                edits.append(Edit(at, end))
            elif mark.role == "value":
                edits.append(Edit(start, end, _written(mark, values, dress), is_value=True))
            elif mark.role == "line":
                if mark.name in values:
                    edits.append(Edit(start, end, dress(mark.name, values[mark.name]), is_value=True))
            elif mark.role == "tick":
                edits.append(Edit(start, end, _box(paragraph.text[start:end], is_on(values, mark.name))))
            else:
                edits.append(Edit(start, end))
            if mark.role == "if":
                kept.append(is_on(values, mark.name))
            elif mark.role in ("else", "end"):
                kept[-1:] = [not each for each in kept[-1:]] if mark.role == "else" else []
            at = end
        if not all(kept):
            edits.append(Edit(at, len(paragraph.text)))
        is_cut = was_left_out or any(not (each.text or each.is_value) for each in edits)
        is_empty = not re.search(r"[^\W_]", re.sub(r"^\W*\d+[.)]", "", edited(paragraph.text, edits)))
        yield None if is_cut and is_empty else _without_double_spaces(paragraph.text, edits)


def edited(text: str, edits: Sequence[Edit]) -> str:
    pieces, at = [], 0
    for edit in edits:
        pieces += [text[at : edit.start], edit.text]
        at = edit.end
    return "".join([*pieces, text[at:]])


def _written(mark: Mark, values: Values, dress: Dress) -> str:
    return dress(mark.name, values.get(mark.name)) if all(is_on(values, each) for each in mark.when) else NOT_CHOSEN


def _box(written: str, is_ticked: bool) -> str:
    if len(written) == 1:
        return "☒" if is_ticked else "☐"
    if ("x" in written.lower()) == is_ticked:
        return written
    opening, closing = "()" if written[0] == "(" else "[]"
    return f"{opening} {'x' if is_ticked else ' '} {closing}"


def _without_double_spaces(text: str, edits: list[Edit]) -> list[Edit]:
    """Words that are cut from a sentence take one of the two spaces around them."""
    joined: list[Edit] = []
    for edit in edits:
        if joined and joined[-1].end == edit.start and not (joined[-1].text or edit.text):
            joined[-1] = joined[-1]._replace(end=edit.end)
        else:
            joined.append(edit)
    return [
        each._replace(start=each.start - 1)
        if not each.text and text[each.start - 1 : each.start] == " " and text[each.end : each.end + 1] in " .,;"
        else each
        for each in joined
    ]
