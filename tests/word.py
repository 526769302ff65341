"""An empty Word file to write in."""

import io
from functools import cache

import docx
from docx.enum.style import WD_STYLE_TYPE


def blank_document():
    return docx.Document(io.BytesIO(_blank()))


@cache
def _blank():
    """python-docx's own has 700 KB of styles for tables, unlike any contract, and each edit would parse them all."""
    document = docx.Document()
    for style in list(document.styles):
        if style.type == WD_STYLE_TYPE.TABLE and style.name not in ("Normal Table", "Table Grid"):
            style.delete()
    for key, link in list(document.part.rels.items()):
        if link.reltype.endswith("stylesWithEffects"):
            del document.part.rels[key]
    document.save(file := io.BytesIO())
    return file.getvalue()
