"""Characters that mean something else by their type: in a picture font "þ" is a ticked box, and "o" an empty one."""

from functools import lru_cache

_WINGDINGS = {"þýxü": "☒", "¨op": "☐", "q": "❑", "§lnØv\x9f": "•"}
_FONTS = {
    "wingdings2": {"RSTQPO": "☒", "£*": "☐"},
    "wingdings": _WINGDINGS,
    "dingbats": {"345678✓✔✕✖✗✘": "☒", "opqr❏❐❑❒": "☐"},
    "symbol": {"·": "•"},
}
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_PRIVATE_USE = 0xF000  # where Word files and many PDFs keep a picture font's characters
_TABLES = {
    font: {
        ord(letter) + shift: mark
        for letters, mark in marks.items()
        for letter in letters
        for shift in (0, _PRIVATE_USE)
    }
    for font, marks in _FONTS.items()
}


def read_symbols(text: str, font: str) -> str:
    table = _table_of(font)
    return text.translate(table) if table and len(text.strip()) <= 2 else text


@lru_cache(maxsize=256)
def _table_of(font: str) -> dict[int, str] | None:
    name = font.lower().replace(" ", "").replace("-", "")
    return next((table for known, table in _TABLES.items() if known in name), None)


def raised(superscript: str) -> str:
    """A footnote's mark must not turn $500 into $5001."""
    return superscript.translate(_RAISED) if len(superscript) <= 3 else superscript
