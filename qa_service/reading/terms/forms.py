"""A table's row or a form's line, reworded for the readers that go by patterns. Citations keep the text's own words."""

import re
from itertools import takewhile

from ingest.reading import CELL_BREAK
from qa_service.reading.passages import words_in_force
from retrieval.contract_text import ContractText

_LABEL = r"[A-Z][A-Za-z /()'’&-]{2,45}"
_ENTRY = re.compile(r"([^:;]{1,140}): (.+)", re.DOTALL)
_ANSWERED_NO = re.compile(rf"({_LABEL}?)[:?]? (?:No|NO|None)\.?")
_ANY_MAY_APPLY = re.compile(r"(?i)payment terms?$")  # its reader takes the longest
_MOST_ROWS = 10  # on each side


def entries_in(text: ContractText, position: int) -> list[str]:
    """A sentence as "Label: value" entries that are each read alone, or else whole, as one."""
    words = words_in_force(text, text.sentences[position])
    if CELL_BREAK not in words:
        return [_with_its_no(words)] if len(words) < 60 else [words]
    cells = words.split(CELL_BREAK)
    if len(cells) % 2 == 0 and all(re.fullmatch(_LABEL, label) for label in cells[::2]):
        cells = [f"{label}: {value}" for label, value in zip(cells[::2], cells[1::2], strict=True)]
        return list(map(_with_its_no, cells))
    entries = [_ENTRY.fullmatch(cell) for cell in cells]
    if sum(map(bool, entries)) < max(len(cells) - 1, 1):
        return [words]
    # One plan's fee is not the contract's, nor one line's total. So a heading counts where every row agrees.
    others = _rows_beside(text, position)
    is_total = bool(re.search(r"(?i)^(?:[^:]*: )?(?:grand )?total\b[^:]*$", cells[0]))
    differs = [_differs(entry, others) for entry in entries]
    if not any(differs):
        return list(map(_with_its_no, cells))
    bare = [entry[2] if entry and own else cell for cell, entry, own in zip(cells, entries, differs, strict=True)]
    if is_total:
        return [CELL_BREAK.join([bare[0], *cells[1:]]).replace(CELL_BREAK, " ", 1)]
    return [CELL_BREAK.join(cell for cell, own in zip(bare, differs, strict=True) if own)] + [
        cell for cell, own in zip(cells, differs, strict=True) if not own
    ]


def _with_its_no(entry: str) -> str:
    """ "Automatic renewal: No" has all the words of an automatic renewal."""
    answered = _ANSWERED_NO.fullmatch(entry)
    return f"No {answered[1].lower()}" if answered else entry


def _rows_beside(text: ContractText, position: int) -> list[str]:
    before = reversed(text.sentences[max(position - _MOST_ROWS, 0) : position])
    sides = before, text.sentences[position + 1 : position + 1 + _MOST_ROWS]
    rows = [row for side in sides for row in takewhile(lambda span: CELL_BREAK in text[span], side)]
    return [cell for row in rows for cell in words_in_force(text, row).split(CELL_BREAK)]


def _differs(entry: re.Match[str] | None, others: list[str]) -> bool:
    if entry is None or _ANY_MAY_APPLY.search(entry[1]):
        return False
    return any(cell.startswith(f"{entry[1]}: ") and cell != entry[0] for cell in others)
