"""Whether a run of a Word file can be seen against what is behind it."""

import re
from xml.etree.ElementTree import Element

from ingest.readers.flow import WHITE, brightness, is_lost_on

_HIGHLIGHTS = {"black": 0, "white": WHITE, "darkBlue": 0x000080, "darkGray": 0x808080, "red": 0xFF0000}
UNKNOWN = -1  # a picture, a pattern or a table's style, on which any colour may show


def colour_of(written: str | None) -> int | None:
    return int(written, 16) if written and re.fullmatch("[0-9a-fA-F]{6}", written) else None


def shading_of(shading: Element | None) -> int | None:
    if shading is None or shading.get("val") == "nil":
        return None
    if shading.get("val") == "solid":
        return colour_of(shading.get("color")) or 0
    return colour_of(shading.get("fill")) if shading.get("val", "clear") == "clear" else UNKNOWN


def lost_in(ink: str | None, highlight: str | None, ground: int) -> str | None:
    """ "white" or "black", where the words cannot be made out."""
    colour = colour_of(ink)
    if highlight and highlight != "none":
        # Word turns automatic type white on dark shading, but leaves it black under a highlight.
        colour, ground = colour or 0, _HIGHLIGHTS.get(highlight, UNKNOWN)
    if colour is None or ground == UNKNOWN or not is_lost_on(colour, ground):
        return None
    return "black" if brightness(ground) < 0.5 else "white"
