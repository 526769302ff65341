"""Tables, line breaks and list numbers in the formats that have paragraphs but no fixed layout: Word and HTML."""

import re
from dataclasses import replace
from typing import NamedTuple

from ingest.layout.lines import BULLETS
from ingest.numbering import is_only_a_number, number_at, repeats_in_figures
from ingest.reading import CELL_BREAK, Block, Cell, Row

STRUCK_OUT = "Struck-out words were left out of the text."
HIDDEN = "Hidden words were left out of the text."
PENDING = "The document has tracked changes that are still pending. It was read as if all were accepted."
PASSWORD = "The file is protected by a password. Save a copy without it, and upload that."

WHITE = 0xFFFFFF

_LEAST_CONTRAST = 24  # of 255
_LONGEST_ROW = 600  # characters; a longer row lays out a page, and its cells are read one after the other
_LONGEST_LABEL = 120
_ENDS_SENTENCE = re.compile(r"""[.:;!?。]["”’')\]]*$""")
_ENDS_MID_PHRASE = re.compile(r"(?:,|\b[a-z]+)$")
_NUMERALS = {"C": 100, "XC": 90, "L": 50, "XL": 40, "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}


class Slot(NamedTuple):
    """A cell as the file has it, with the columns that it spans."""

    blocks: list[Block]
    left: int
    right: int
    is_echo: bool = False  # merged down from a row above


def table_row(slots: list[Slot], *, is_first: bool, is_declared: bool) -> list[Block]:
    own = [slot.blocks for slot in slots if not slot.is_echo]
    if any(len({id(block.row) for block in cell if block.row and len(block.row.cells) > 1}) > 1 for cell in own):
        return [block for cell in own for block in cell]  # it only holds another table
    cells = [
        Cell(" ".join(block.text for block in slot.blocks), slot.left, slot.right, _is_bold(slot), slot.is_echo)
        for slot in slots
        if not slot.is_echo or sum(len(block.text) for block in slot.blocks[:_LONGEST_ROW]) <= _LONGEST_ROW
    ]
    has_clauses = any(_opens_clause(block.text) for cell in own for block in cell[1:])
    row = Row(cells, is_first, is_declared, has_clauses)
    # A row of one cell is running text, unless it is short enough to be a band across a table.
    is_row = sum(map(bool, own)) > 1 or sum(map(len, own)) == 1
    return [replace(block, row=row if is_row else None) for block in _row_blocks(own)]


def _is_bold(slot: Slot) -> bool:
    return all(block.is_heading for block in slot.blocks)


def _row_blocks(cells: list[list[Block]]) -> list[Block]:
    """A table's row as one block, so that a fee is quoted with what it pays for."""
    cells = [filled for cell in cells if (filled := [block for block in cell if block.text.strip()])]
    if len(cells) < 2:
        return cells[0] if cells else []
    texts = [" ".join(block.text.strip() for block in cell) for cell in cells]
    has_clauses = any(_opens_clause(block.text) for cell in cells for block in cell[1:])
    if _is_marker(texts[0]):
        first, *others = _row_blocks(cells[1:])
        return [replace(first, text=f"{texts[0]} {first.text}"), *others]
    if sum(map(len, texts)) <= _LONGEST_ROW and not has_clauses:
        return [Block(_join_cells(texts))]
    if len(texts[0]) <= _LONGEST_LABEL and not _opens_clause(cells[1][0].text):
        cells[:2] = [[Block(_join_cells([texts[0], cells[1][0].text])), *cells[1][1:]]]
    return [block for cell in cells for block in cell]


def runs_on(before: str, after: str) -> bool:
    """Whether a line or page break between these only wraps a sentence."""
    before, after = before.rstrip(), after.lstrip()
    if repeats_in_figures(before, after):
        return True
    if not before or not after or _ENDS_SENTENCE.search(before[-6:]) or _opens_clause(after) or after[0] in BULLETS:
        return False
    return after[0].islower() or (len(before) > 40 and _ENDS_MID_PHRASE.search(before[-30:]) is not None)


def paragraphs_of(text: str) -> list[str]:
    """People end paragraphs with line breaks, and wrap sentences with them too."""
    paragraphs = [""]
    for line in text.split("\n"):
        if runs_on(paragraphs[-1], line) or is_only_a_number(paragraphs[-1].strip()):
            paragraphs[-1] += f" {line}"
        else:
            paragraphs.append(line)
    return [paragraph.strip() for paragraph in paragraphs if paragraph.strip()]


def brightness(colour: int) -> float:
    """From 0 for black to 1 for white, of 0xRRGGBB."""
    red, green, blue = colour.to_bytes(3)
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


def is_lost_on(colour: int, ground: int) -> bool:
    """Whether type of a colour cannot be told from what is behind it."""
    return all(
        abs(own - other) < _LEAST_CONTRAST for own, other in zip(colour.to_bytes(3), ground.to_bytes(3), strict=True)
    )


def blacked_out(text: str) -> str:
    return re.sub(r"\S", "█", text)


def as_letters(value: int) -> str:
    """After "z" a contract's list goes on with "aa", "bb"."""
    return chr(97 + (value - 1) % 26) * ((value - 1) // 26 + 1) if 0 < value < 781 else str(value)


def as_roman(value: int) -> str:
    if not 0 < value < 400:
        return str(value)
    numeral = ""
    for letters, worth in _NUMERALS.items():
        times, value = divmod(value, worth)
        numeral += letters * times
    return numeral


def _join_cells(texts: list[str]) -> str:
    row = texts[0]
    for text in texts[1:]:
        # Filings set the currency sign and the per cent sign in cells of their own.
        row += "" if row[-1] in "$€£" or text[0] in "%)" else " " if row[-1] in ":☐☒" else CELL_BREAK
        row += text
    return row


def _opens_clause(text: str) -> bool:
    number = number_at(text)
    return number is not None and number.is_marked


def _is_marker(text: str) -> bool:
    return text in BULLETS or is_only_a_number(text) or (text.isdigit() and len(text) <= 2)
