"""Changes to running headers and footers, which are not in the text."""

import re
from collections.abc import Iterator
from functools import reduce

from rapidfuzz.fuzz import ratio

from ingest.margins import without_page_count
from qa_service.drafting.compare.results import Change, Piece
from qa_service.drafting.draft import Draft
from qa_service.drafting.words import keys_of
from retrieval.contract_text import Span

# What a signing service, a filing or a document system stamps on each copy.
_A_STAMP = re.compile(
    r"(?i)envelope id|\bdoc(?:ument)? ?id\b|^source: |^(?:printed|generated|last saved)\b|\.docx?\b"
    r"|^(?:https?|file)://|^[\d/.-]{6,10},? \d\d?:\d\d\b"
    r"|^\S*\d{5}\S*(?: ?v\.? ?\d+)?$"
)
_LONGEST_LINE = 200  # characters
_ALIKE = 50  # of 100


def margin_changes(old: Draft, new: Draft) -> Iterator[Change]:
    if old.text.margins is None or new.text.margins is None:
        return
    removed, added = _only_in(old, new), _only_in(new, old)
    # A Word file's PDF has pages and the file has none. Plain text has no place for a header at all.
    is_same_kind = bool(old.text.page_starts) == bool(new.text.page_starts)
    counts = is_same_kind and not any(each.source.filename.lower().endswith((".txt", ".md")) for each in (old, new))
    counts = counts or bool(old.text.margins and new.text.margins)
    for line in removed:
        nearest = max(added, key=lambda other: ratio(line, other), default="")
        if nearest and (ratio(line, nearest) >= _ALIKE or len(removed) == len(added) == 1):
            added.remove(nearest)
            yield _change(line, nearest)
        elif counts:
            yield _change(line, "")
    yield from (_change("", line) for line in added if counts)


def is_margin_of(other: Draft, draft: Draft, span: Span) -> bool:
    """On a single page nothing repeats, so the other file's headers and page count are read as lines of text."""
    if len(draft.text.page_starts) != 1 or len(line := draft.text[span]) > 2 * _LONGEST_LINE:
        return False
    own = _words_of(without_page_count(line))
    if not own.strip() or own == " 1 ":  # the page's number
        return span.end == len(draft.text.content) and bool(other.text.furniture)
    known = sorted(map(_words_of, other.text.margins or []), key=len, reverse=True)
    rest = reduce(lambda words, margin: words.replace(margin, " "), known, own)
    return rest in (" ", " 1 ") or (any(map(str.isalpha, own)) and any(own in margin for margin in known))


def _words_of(line: str) -> str:
    return " ".join(["", *re.findall(r"[^\W_]+", line.casefold()), ""])


def _only_in(draft: Draft, other: Draft) -> list[str]:
    """What is a header in one file may be a line of text in the other, or be parted into lines differently."""
    own, theirs = draft.text.margins or [], other.text.margins or []
    if sorted(keys_of(" ".join(own))) == sorted(keys_of(" ".join(theirs))):
        return []
    lines = [without_page_count(line) for line in other.text.content.split("\n\n") if len(line) < _LONGEST_LINE]
    known = set(map(keys_of, theirs + lines))
    return [line for line in own if keys_of(line) not in known]


def _change(old: str, new: str) -> Change:
    is_substantive = not all(_A_STAMP.search(line) for line in (old, new) if line)
    figures = [re.findall(r"\d+", line) for line in (old, new)]
    return Change(
        kind="edited" if old and new else "removed" if old else "added",
        significance="substantive" if is_substantive else "cosmetic",
        moved=False,
        heading="Header or footer",
        concerns=["number"] if is_substantive and figures[0] != figures[1] else [],
        note=None,
        old=None,
        new=None,
        pieces=[
            *([Piece(kind="removed", text=old, substantive=is_substantive)] if old else []),
            *([Piece(kind="added", text=new, substantive=is_substantive)] if new else []),
        ],
    )
