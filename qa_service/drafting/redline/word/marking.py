"""Writes marks into a Word file as tracked changes and comments."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from docx_editor import Document, DocxEditError, EditOperation

from qa_service.drafting.redline.marks import Action, Mark
from qa_service.drafting.redline.splices import legible_edits
from qa_service.drafting.words import keys_of, words_in
from retrieval.contract_text import Span

_FEWEST_WORDS = 3  # by which a passage is still recognised
_CLOSING = re.compile(r"[.;:,!?)\]”\"’]*")
_OPENING = re.compile(r"[(\[“\"‘]*$")
_TYPED_NUMBER = re.compile(r"((?:\d+\.)*)(\d+)(\.?\s+)")


class _Place(NamedTuple):
    paragraph: int  # from 1
    words: str
    is_whole: bool  # False where only the opening words were found


class _Retreat(IntEnum):
    """How much of a mark is given up, where the file's structure does not take it."""

    NOTHING = 0
    THE_EDIT = 1
    THE_PLACE = 2


class _MarksFailed(Exception):
    def __init__(self, indexes: Sequence[int]) -> None:
        self.indexes = indexes


def mark_word_file(data: bytes, content: str, marks: Sequence[Mark], author: str) -> tuple[bytes, list[Action]]:
    """Also returns what was done for each mark: words that cannot be edited get a comment."""
    retreats = [_Retreat.NOTHING] * len(marks)
    while True:  # each time from the original, as an edit may fail half done
        try:
            return _attempt(data, content, marks, author, retreats)
        except _MarksFailed as failed:
            for at in failed.indexes:
                if retreats[at] == _Retreat.THE_PLACE:
                    raise ValueError("the file takes no comment") from failed
                retreats[at] = _Retreat(retreats[at] + 1)


def _attempt(
    data: bytes, content: str, marks: Sequence[Mark], author: str, retreats: Sequence[_Retreat]
) -> tuple[bytes, list[Action]]:
    with TemporaryDirectory(prefix="pincite-") as folder:
        path = Path(folder) / "contract.docx"
        path.write_bytes(data)
        with Document.open(path, author=author, workspace_dir=folder) as document:
            paragraphs = [each.text for each in document.list_paragraphs_structured(limit=None)]
            places = [
                _opening(paragraphs) if retreat == _Retreat.THE_PLACE else _locate(paragraphs, content, mark.span)
                for mark, retreat in zip(marks, retreats, strict=True)
            ]
            done = _apply(document, marks, places, retreats)
            document.save(track_changes=True)
        return path.read_bytes(), done


@contextmanager
def _writing(indexes: Sequence[int]) -> Iterator[None]:
    try:
        yield
    except (DocxEditError, ValueError, LookupError, StopIteration) as error:
        raise _MarksFailed(indexes) from error


def _apply(
    document: Document, marks: Sequence[Mark], places: Sequence[_Place], retreats: Sequence[_Retreat]
) -> list[Action]:
    """Comments first, while their words are intact. New words last and from the end, as they move the rest."""
    done: list[Action] = [
        mark.action if not retreat and (mark.action == "inserted" or place.is_whole) else "commented"
        for mark, place, retreat in zip(marks, places, retreats, strict=True)
    ]
    stages = ("commented", "replaced", "inserted")
    additions: dict[int, list[int]] = defaultdict(list)
    for at in sorted(range(len(marks)), key=lambda at: stages.index(done[at])):
        mark, place = marks[at], places[at]
        with _writing([at]):
            if done[at] == "inserted":
                additions[place.paragraph].append(at)
            elif done[at] == "replaced" and (edits := _replacing(document, place, mark)):
                document.batch_edit(edits)
            else:
                done[at], paragraph = "commented", document.get_paragraph(place.paragraph)
                document.add_comment(place.words, mark.comment_with_wording, paragraph=paragraph.ref, occurrence=0)
    for position in sorted(additions, reverse=True):
        with _writing(additions[position]):
            _insert_after(document, position, [marks[at] for at in additions[position]])
    return done


def _replacing(document: Document, place: _Place, mark: Mark) -> list[EditOperation]:
    """Last first, so that no edit moves the words of the next."""
    paragraph = document.get_paragraph(place.paragraph)
    offset, edits = paragraph.text.find(place.words), []

    def at(start: int, end: int) -> dict[str, Any]:
        found = document.find_all(paragraph.text[start:end], paragraph=paragraph.ref)
        occurrence = next(each.paragraph_occurrence for each in found if each.start == start)
        return {"paragraph": paragraph.ref, "occurrence": occurrence, "note": mark.reason or None}

    for span, new in reversed(legible_edits(place.words, mark.wording or "")):
        start, end = offset + span.start, offset + span.end
        old = paragraph.text[start:end]
        if old and new:
            edits.append(EditOperation.replace(old, new, **at(start, end)))
        elif old:
            edits.append(EditOperation.delete(old, **at(start, end)))
        elif span.start:
            edits.append(EditOperation.insert_after(paragraph.text[start - 1], new, **at(start - 1, start)))
        else:
            edits.append(EditOperation.insert_before(paragraph.text[start], new, **at(start, start + 1)))
    return edits


def _insert_after(document: Document, position: int, marks: list[Mark]) -> None:
    """A new paragraph takes its neighbour's style and automatic number. A typed number is counted on."""
    paragraph = document.get_paragraph(position)
    typed, added, places = _TYPED_NUMBER.match(paragraph.text), "", []
    for mark in marks:
        count = added.count("\n") + mark.is_new_paragraph
        number = f"{typed[1]}{int(typed[2]) + count}{typed[3].rstrip()} " if typed else ""
        added += f"\n{number}{mark.wording}" if mark.is_new_paragraph else f" {mark.wording}"
        places.append(position + count)
    # As one insertion, after the original's own words, so that all of it takes their type.
    document.insert_after(document.find_all(paragraph.text.split()[-1], paragraph=paragraph.ref)[-1], added)
    for mark, place in zip(marks, places, strict=True):
        if mark.reason:
            found = document.find_all(mark.wording or "", paragraph=document.get_paragraph(place).ref)
            document.add_comment(found[-1], mark.reason)


def _locate(paragraphs: list[str], content: str, span: Span) -> _Place:
    """By words, since Pincite's text has automatic numbers and tidied spaces, and joins a table's cells."""
    wanted = keys_of(content[span.start : span.end])
    before = _joined(keys_of(content[: span.start]))
    joined = [_joined(keys_of(paragraph)) for paragraph in paragraphs]
    lengths = sorted({len(wanted), *(n for n in (12, 6, _FEWEST_WORDS) if n < len(wanted))}, reverse=True)
    for length in lengths:
        for first in range(len(wanted) - length + 1):
            phrase = _joined(wanted[first : first + length])
            holders = [at for at, words in enumerate(joined) for _ in range(words.count(phrase))]
            if holders and length:
                at = holders[min(before.count(phrase), len(holders) - 1)]
                words = _as_written(paragraphs[at], len(joined[at].partition(phrase)[0].split()), length)
                is_whole = length == len(wanted) and "\t" not in words
                return _Place(at + 1, words if is_whole else words.split("\t")[0], is_whole)
    return _opening(paragraphs)


def _opening(paragraphs: list[str]) -> _Place:
    at = next(at for at, paragraph in enumerate(paragraphs) if paragraph.strip())
    return _Place(at + 1, paragraphs[at].split()[0], is_whole=False)


def _joined(keys: Sequence[str]) -> str:
    return "".join(f" {key} " for key in keys)


def _as_written(paragraph: str, skipped: int, length: int) -> str:
    words = words_in(paragraph, Span(0, len(paragraph)))[skipped : skipped + length]
    opening, closing = _OPENING.search(paragraph, 0, words[0].start), _CLOSING.match(paragraph, words[-1].end)
    return paragraph[opening.start() if opening else words[0].start : closing.end() if closing else words[-1].end]
