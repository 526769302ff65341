"""Finds the people whom the signature blocks name. Whether they have signed is another matter."""

import re
from difflib import SequenceMatcher
from itertools import islice

from ingest.identity.names import is_name, is_organisation
from ingest.reading import CELL_BREAK
from retrieval.contract_text import Span

_MOST_LINES = 80
_BLOCK = 250  # characters after a signature line, in which a printed name belongs to it
_SAME_SURNAME = 0.8  # a typed signature and the name under it often differ by a letter

# "UNLESS SIGNED BY BOTH" is a term.
SIGNING_BEGINS = re.compile(
    r"/s/|\b(?:By|Signature|Signed|SIGNED) ?:|IN WITNESS|(?i:in witness whereof)"
    r"|\b(?:Signed|(?<![A-Z] )SIGNED) (?i:for|by)\b"
)
_LINE = re.compile(
    r"(?=[/BPS])(?:/[sS]/|\b(?:By|BY|Per|Signature|SIGNATURE|Signed) ?:|(?<=\n)Signature ·"
    r"|\b(?:Signed|SIGNED)(?: as a deed)? (?:by|BY)\b)"
)
_PRINTED = re.compile(r"(?m)(?:^|(?<=[·_:] )|(?<=  )|(?<=Print )|(?<=Printed ))(?:Name|NAME) ?[:·]")
_NAME_LABEL = re.compile(r"\b(?:Name|NAME) ?[:·]")
_COLUMN_LABEL = re.compile(r"(?i)\b(?:by|per|signature|signed|witness|attest) ?:")
_TITLES = re.compile(r"\n\n(?i:title|position) ?[:·](.*)")
_LABELS = (
    r"name|title|date|dated|by|its|per|sign\w*|print\w*|please|authori[sz]ed|address|exhibit|schedule|president|vice"
    r"|chief|director|secretary|treasurer|senior|executive|managing|manager|general|chairman|[cs][efotv][op]|vp|esq|mrs?"
    r"|illegible|witness|for|of|and|the"
)
_WORD = rf"(?!(?i:{_LABELS})\b)(?:[A-ZÀ-Þ]\.(?:[A-Z]\.)*|[A-ZÀ-Þ](?:[^\W\d_]|['’-](?=\w))*+)"
_PERSON = re.compile(
    rf"[\s_.:]{{0,12}}(?:(?:Mr|Mrs|Ms|Dr)\.? )?"
    rf"(?P<name>{_WORD}(?:(?: |(?<=\.))(?:(?:de|van|von|der|del|la) )*{_WORD}){{1,3}})(?![\w:])"
)
_NEXT_COLUMN = re.compile(r"[\n·:/_]|,(?! ?(?i:inc|llc|ltd|l\.?p)\b)")
_LAST_INITIALS = re.compile(r"(?: ?\b[A-Z]\b\.?)+$")
_WITNESS_BEFORE = re.compile(r"(?i)(?:presence of|(?<!in )witness(?:ed)?|attest)\W{0,8}(?:by\W{0,4})?$")
_WITNESS_AFTER = re.compile(r"(?i)\W{0,6}(?:witness['’]s|witness signature|signature of witness|notary)")


def find_signatories(content: str) -> list[Span]:
    people: list[Span] = []
    witnesses: list[Span] = []
    for line in islice(_LINE.finditer(content), _MOST_LINES):
        is_witnessed = _WITNESS_BEFORE.search(content, max(line.start() - 30, 0), line.start())
        for start in [line.end(), *([] if is_witnessed else _printed_names(content, line))]:
            span = _person_at(content, start)
            if span and not any(_is_one_person(content, span, each) for each in people + witnesses):
                (witnesses if is_witnessed or _WITNESS_AFTER.match(content, span.end) else people).append(span)
    return sorted(people)


def first_signature(content: str) -> Span | None:
    line = _LINE.search(content)
    return Span(*line.span()) if line else None


def _printed_names(content: str, line: re.Match[str]) -> list[int]:
    """Where the name under a signature line begins. Blocks that stand side by side have theirs in one row."""
    if not (first := _PRINTED.search(content, line.end(), line.end() + _BLOCK)):
        return []
    row = content[first.start() : first.start() + _BLOCK].partition("\n\n")[0]
    names = [first.start() + each.end() for each in _NAME_LABEL.finditer(row)]
    before = _NAME_LABEL.split(content[max(line.start() - _BLOCK, 0) : line.start()].rpartition("\n\n")[2])
    column = max(before[-1].count(CELL_BREAK), len(_COLUMN_LABEL.findall(before[-1])) - (line[0][0] == "/"))
    if len(names) > 1:
        return [names[min(column, len(names) - 1) if len(before) == 1 else 0]]
    # With the labels in a column of their own, each name has a title under it.
    cells, titles = content[first.end() : first.start() + len(row)], _TITLES.match(content, first.start() + len(row))
    is_grid = titles and titles[1].count(CELL_BREAK) == cells.count(CELL_BREAK) and ":" not in cells + titles[1]
    return names + [first.end() + each.end() for each in re.finditer(CELL_BREAK, cells) if is_grid]


def _person_at(content: str, start: int) -> Span | None:
    match = _PERSON.match(content, start)
    if not match or is_organisation(_NEXT_COLUMN.split(content[match.start("name") : match.end() + 40])[0]):
        return None
    name = match["name"]
    # The printed name may follow the signature on its line.
    if (again := name.casefold().find(f" {name.split()[0].casefold()}")) > 0 and " " in name[:again]:
        name = name[:again]
    name = _LAST_INITIALS.sub("", name)
    return Span(match.start("name"), match.start("name") + len(name)) if " " in name and is_name(name) else None


def _is_one_person(content: str, one: Span, other: Span) -> bool:
    first, second = (re.findall(r"\w+", content[slice(*each)].casefold()) for each in (one, other))
    is_alike = SequenceMatcher(None, first[-1], second[-1]).ratio() >= _SAME_SURNAME
    return (is_alike and first[0][0] == second[0][0]) or set(first) <= set(second) or set(second) <= set(first)
