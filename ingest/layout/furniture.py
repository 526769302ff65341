"""Marks running headers, footers and page numbers.

Taking out a contract's own words is the worse mistake, so a line must both stand apart from the body and repeat.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from statistics import median_low

from ingest.layout.lines import Line
from ingest.numbering import has_verb, number_at
from retrieval.numerals import ATTACHMENT

_PAGE_NUMBER = re.compile(
    r"""[-–—\[(\s]* (?P<word>page\s*)? (?:[A-Z]{1,2}\s?-\s?)? (?P<number>\d{1,4}|[ivx]{1,5})
        (?:\s*(?:of|/)\s*\d{1,4})? [-–—\])\s]* | <PAGE>\s*\d*""",
    re.IGNORECASE | re.VERBOSE,
)
_OF_PAGES = r"(?: of \d{1,4})?"
_TITLED_PAGE = re.compile(rf".{{3,70}}[-–—|,·] ?Page (\d{{1,4}}){_OF_PAGES}")
_PART_PAGE = re.compile(
    rf"(?i:{ATTACHMENT}|section) [\w.]{{1,5}}(?: ?[-–—] ?|,? (?=Page))(?:Page )?\d{{1,3}}{_OF_PAGES}"
)
# What a browser prints at the head and the foot of each page.
_PRINTED_AT = re.compile(r"\d{1,4}[/.-]\d\d?[/.-]\d{1,4},? \d\d?:\d\d\b")
_PRINTED_FROM = re.compile(r"(?:https?|file)://\S+(?: ·)? \d{1,4}/\d{1,4}")
_SIGNED = re.compile(r"(?:By:\s*)?/s/")
_FIGURE = re.compile(r"\d+")
_LABEL = re.compile(r"[^\W\d_].{3,58}[^.:;,]")
_EDGE_LINES = 6
_SHARE_OF_PAGES = 0.35  # under a half, as odd and even pages may differ


def mark_furniture(pages: list[list[Line]]) -> None:
    from_top = [sorted(lines, key=lambda line: line.top) for lines in pages]
    _mark_repeats(from_top)
    _mark_page_numbers(from_top)
    _mark_named_pages(from_top)
    for lines in from_top:
        if len(lines) > 2 and _PRINTED_FROM.fullmatch(lines[-1].text):
            lines[-1].is_furniture = True
            lines[0].is_furniture |= bool(_PRINTED_AT.match(lines[0].text))


def _mark_repeats(pages: list[list[Line]]) -> None:
    edges = [(number, edge) for number, lines in enumerate(pages, 1) for edge in (lines, lines[::-1])]
    seen: dict[str, dict[int, Line]] = defaultdict(dict)
    for number, edge in edges:
        for line in edge[:_EDGE_LINES]:
            seen[_key(line)][number] = line
    needed = max(2, min(_SHARE_OF_PAGES * len(pages), 8))
    # A title may have the header's words, in larger type. In a scan the header's own size wavers a little.
    tallest = {
        key: 1.15 * median_low(line.height for line in lines.values())
        for key, lines in seen.items()
        if (len(lines) >= needed or _heads_a_part(lines, pages)) and _differ_only_by_page(lines)
    }
    for _, edge in edges:
        band = 0
        for count, line in enumerate(edge[: min(_EDGE_LINES, len(edge) - 1)], 1):
            is_number = _PAGE_NUMBER.fullmatch(line.text)
            if not is_number and (
                line.height > tallest.get(_key(line), 0) or _begins_clause(line) or _SIGNED.match(line.text)
            ):
                break
            is_small_print = line.height < 0.8 * edge[count].height and line.text[0].isupper()
            if is_small_print or _stand_apart(line, edge[count]):
                band = count
        if all(line.is_furniture for line in edge[band:]):
            continue  # nothing else is on the page, so this is its body
        for line in edge[:band]:
            line.is_furniture |= not _PAGE_NUMBER.fullmatch(line.text)


def _heads_a_part(lines: dict[int, Line], pages: list[list[Line]]) -> bool:
    """An order form or a schedule may have a header of its own, on too few pages to count among the rest."""
    if not 1 < len(lines) == max(lines) - min(lines) + 1:
        return False
    first = lines[min(lines)]
    is_label = _LABEL.fullmatch(first.text) and not first.is_row and not has_verb(first.text)
    return bool(is_label) and all(
        line is pages[number - 1][0] and abs(line.top - first.top) < 1 and line.left > _margin(pages[number - 1]) * 2
        for number, line in lines.items()
    )


def _margin(lines: list[Line]) -> float:
    return min((line.left for line in lines), default=0)


def _begins_clause(line: Line) -> bool:
    number = number_at(line.text)
    return number is not None and number.is_marked and not (number.kind == "attachment" and "." in number.text)


def _key(line: Line) -> str:
    return _FIGURE.sub("#", "".join(line.text.split()))


def _differ_only_by_page(lines: dict[int, Line]) -> bool:
    """Each figure stays or counts up with the pages; "Fee: 100" and "Fee: 250" are no running header."""
    figures = [[int(digits[:9]) for digits in _FIGURE.findall("".join(line.text.split()))] for line in lines.values()]
    for column in zip(*figures, strict=True):
        steps = Counter(later - earlier for earlier, later in pairwise(column))
        if steps[0] + steps[1] < 0.6 * steps.total():
            return False
    return True


def _mark_page_numbers(pages: list[list[Line]]) -> None:
    """Anywhere on the page, as a filing printed again has its old page numbers in the middle of the new pages."""
    candidates = list(_lone_numbers(pages))
    values = [value for _, _, value, _ in candidates]
    for position, (page, line, value, at_edge) in enumerate(candidates):
        counts_up = value is not None and (
            value - 1 in values[max(position - 3, 0) : position] or value + 1 in values[position + 1 : position + 4]
        )
        same_page = sum(other == page for other, *_ in candidates[max(position - 4, 0) : position + 5])
        is_bare = line.text.isdigit() or line.text.isalpha() or line.text.startswith("(")
        if at_edge:
            line.is_furniture |= counts_up or value in (page, None) or not is_bare
        else:
            # Many to a page, they number clauses or a table's rows.
            line.is_furniture |= line.text.startswith("<") or (counts_up and same_page <= 3 and line.text[0] != "(")


def _mark_named_pages(pages: list[list[Line]]) -> None:
    """ "Exhibit B - 2" at the foot of a page, or "Letter to Acme, Page 2" at either end, need not repeat."""
    for number, everything in enumerate(pages, 1):
        lines = [line for line in everything if not line.is_furniture]
        for line, neighbour in ((lines[0], lines[1]), (lines[-1], lines[-2])) if len(lines) > 1 else ():
            titled = _TITLED_PAGE.fullmatch(line.text)
            is_named = (titled and int(titled[1]) == number) or (line is lines[-1] and _PART_PAGE.fullmatch(line.text))
            line.is_furniture = bool(is_named) and not has_verb(line.text) and _stand_apart(line, neighbour)


def _lone_numbers(pages: list[list[Line]]) -> Iterator[tuple[int, Line, int | None, bool]]:
    for page, everything in enumerate(pages, 1):
        lines = [line for line in everything if not line.is_furniture]
        margin = _margin(lines)
        for position, line in enumerate(lines):
            if len(line.text) > 24 or not (match := _PAGE_NUMBER.fullmatch(line.text)):
                continue
            neighbours = lines[max(position - 1, 0) : position] + lines[position + 1 : position + 2]
            at_edge = len(neighbours) < 2
            is_centred = line.left > margin + 8 * line.height
            is_apart = all(_stand_apart(line, other) for other in neighbours)
            if match["word"] or not match["number"] or (is_apart and at_edge) or is_centred:
                digits = match["number"] or ""
                yield page, line, int(digits) if digits.isdigit() else None, at_edge


def _stand_apart(one: Line, other: Line) -> bool:
    return max(one.top, other.top) - min(one.bottom, other.bottom) > 0.6 * min(one.height, other.height)
