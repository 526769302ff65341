"""A table's row is read as one sentence, with its columns' headings. In the file, each cell stands alone."""

from collections.abc import Sequence

from ingest.reading import CELL_BREAK
from qa_service.drafting.redline.splices import Rewrite
from retrieval.contract_text import ContractText, Span
from retrieval.terms import terms


def by_cell(text: ContractText, rewrite: Rewrite) -> list[Rewrite]:
    """Whole if it is in no row, or changes words across cells. A merged cell is changed once, where it is printed."""
    cells = [_printed(text, each) for each in _cells(text, rewrite.span)]
    if cells == [rewrite.span]:
        return [rewrite]
    splices = [each for each in rewrite.splices if not is_echo(text, each.span)]
    found = [Rewrite(cell, own) for cell in cells if (own := [each for each in splices if _holds(cell, each.span)])]
    return found if sum(len(each.splices) for each in found) == len(splices) else [rewrite]


def cell_about(text: ContractText, span: Span, subject: Sequence[str]) -> Span:
    """The cell that, with its heading, has most of the words of the `subject`. Outside a table, the span itself."""
    wanted = set(terms(" ".join(subject)))
    cells = [each for each in _cells(text, span) if text[_printed(text, each)]] or [span]
    best = max(cells, key=lambda each: len(wanted.intersection(terms(text[each]))))
    return printed if text[printed := _printed(text, best)] else span


def _cells(text: ContractText, span: Span) -> list[Span]:
    cells, start = [], span.start
    for words in text[span].split(CELL_BREAK):
        cells.append(Span(start, start + len(words)))
        start += len(words) + len(CELL_BREAK)
    return cells


def _printed(text: ContractText, cell: Span) -> Span:
    start = max([cell.start, *(echo.end for echo in text.echoes if echo.start <= cell.start < echo.end)])
    return Span(min(start, cell.end), cell.end)


def is_echo(text: ContractText, span: Span) -> bool:
    return any(each.overlaps(span) and _holds(each, span) for each in text.echoes)


def _holds(outer: Span, inner: Span) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end
