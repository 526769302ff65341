"""Says what differs between a PDF as it was signed and as it now is. It runs in a parser process."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

import numpy as np
import pymupdf

from ingest.readers.pdf import PDF, open_pages
from qa_service.signatures.results import LaterChange

_MOST_WORDS, _AROUND = 30, 3
_DONE = {"replace": "changed", "insert": "added", "delete": "removed"}
_INK = 128  # of 255
_FEW_WORDS = 3  # a stamp may lie over a label such as "Sign here"


class Page(NamedTuple):
    words: tuple[str, ...]
    picture: bytes  # a digest
    notes: tuple[str, ...]


def visible_changes(old: list[Page], new: list[Page]) -> list[LaterChange]:
    changes: list[LaterChange] = []
    for _, old_start, old_end, start, end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        paired = min(old_end - old_start, end - start)
        for at in range(paired):
            changes += _on_page(start + at + 1, old[old_start + at], new[start + at])
        for at in range(start + paired, end):
            changes.append(LaterChange(what=f"Page {at + 1} was added", page=at + 1, after=_shown(new[at].words)))
        for at in range(old_start + paired, old_end):
            changes.append(LaterChange(what=f"Page {at + 1} was removed", page=at + 1, before=_shown(old[at].words)))
    return changes


def covered_by_stamps(signed: bytes, now: bytes) -> Iterator[LaterChange]:
    """A later signature is allowed, but its stamp can be any picture, and can lie over what was signed."""
    with open_pages(signed, PDF) as old, open_pages(now, PDF) as new:
        for before, after in zip(old.pages(), new.pages(), strict=False):
            earlier = {each.xref for each in _stamps(before)}
            boxes = [pymupdf.Rect(each.rect) for each in _stamps(after) if each.xref not in earlier]
            if under := [word for word in before.get_text("words") if any(box.intersects(word[:4]) for box in boxes)]:
                was, is_now = _ink(before), _ink(after)
                hidden = [word[4] for word in under if _is_hidden(word, before.rotation_matrix, was, is_now)]
                if len(hidden) >= _FEW_WORDS or any(each.isdigit() for word in hidden for each in word):
                    what = f"A later signature's stamp hides words on page {before.number + 1}"
                    yield LaterChange(what=what, page=before.number + 1, before=_shown(tuple(hidden)))


def _stamps(page: pymupdf.Page) -> list[pymupdf.Widget]:
    return [each for each in page.widgets(types=[pymupdf.mupdf.PDF_WIDGET_TYPE_SIGNATURE]) if each.is_signed]


def _ink(page: pymupdf.Page) -> np.ndarray:
    picture = page.get_pixmap(matrix=pymupdf.Matrix(2, 2), colorspace=pymupdf.csGRAY)
    return np.frombuffer(picture.samples, np.uint8).reshape(picture.height, picture.stride) < _INK


def _is_hidden(
    word: tuple[float, float, float, float, str], turn: pymupdf.Matrix, was: np.ndarray, now: np.ndarray
) -> bool:
    box = (pymupdf.Rect(word[:4]) * turn * 2).irect
    before, after = (each[max(box.y0, 0) : box.y1, max(box.x0, 0) : box.x1] for each in (was, now))
    if not (any(map(str.isalnum, word[4])) and before.any() and before.shape == after.shape):
        return False
    return bool((before & ~after).sum() > 0.5 * before.sum() or (after & ~before).sum() > 0.8 * (~before).sum())


def pages_of(data: bytes) -> list[Page]:
    """Without the stamps of signatures."""
    with open_pages(data, PDF) as document:
        for page in document.pages():
            for stamp in _stamps(page):
                document.xref_set_key(stamp.xref, "F", str(pymupdf.mupdf.PDF_ANNOT_IS_HIDDEN))
        return [
            Page(
                tuple(word[4] for word in page.get_text("words")),
                page.get_pixmap(dpi=48, colorspace=pymupdf.csGRAY).digest,
                tuple(f"{each.type[1]} {each.info['content']}".strip() for each in page.annots()),
            )
            for page in document.pages()
        ]


def _on_page(number: int, old: Page, new: Page) -> Iterator[LaterChange]:
    for tag, old_start, old_end, start, end in SequenceMatcher(None, old.words, new.words).get_opcodes():
        if tag != "equal":
            around = _AROUND if tag == "replace" else 0
            yield LaterChange(
                what=f"Words were {_DONE[tag]} on page {number}",
                page=number,
                before=_shown(old.words[max(old_start - around, 0) : old_end + around]),
                after=_shown(new.words[max(start - around, 0) : end + around]),
            )
    for note in (each for each in new.notes if each not in old.notes):
        yield LaterChange(
            what=f"A comment or mark was added on page {number}", page=number, after=_shown(tuple(note.split()))
        )
    if old.words == new.words and set(new.notes) <= set(old.notes) and old != new:
        yield LaterChange(what=f"Page {number} looks different, though its words are the same", page=number)


def _shown(words: tuple[str, ...]) -> str | None:
    return (" ".join(words[:_MOST_WORDS])[:400] + " …" * (len(words) > _MOST_WORDS)) or None
