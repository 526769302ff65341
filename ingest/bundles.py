"""Notices that one file holds several contracts.

A contract begins where a title and a preamble of its own stand at the top of a page. So do many exhibits, and taking
a contract apart does more harm than leaving two together, so whatever may belong to the one before it stays with that.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from ingest.identity.names import name_key
from ingest.identity.parties import parties_introduced
from ingest.identity.title import heading_title
from retrieval.contract_text import ContractText
from retrieval.names import bare_name
from retrieval.numerals import ATTACHMENT

_TOP = 900  # characters of a page, within which the title stands: a filing's legend may come first
_OPENING = 2500  # within which the parties are named
_AFTER_CONTENTS = 24_000
_SLIP_SHEET = 300  # a page with no more than this only announces what follows it
_LAST_PAGES = 4000
_LOOKING_BACK = 400_000  # so that a file of nothing but titles costs no more than its length

# "Exhibit 10.2" is how a securities filing numbers a whole contract.
_FILED_AS = re.compile(
    r"(?im)^\W{0,3}(?:exhibit|ex)[ -]{1,2}(?P<number>(?:\d\d?(?:\.\w|\.?\()|\(?[a-z]\)?\(\d|10$)[\w.()]*)"
)
_ATTACHED = re.compile(
    rf"(?i)(?:^|this is )\W{{0,3}}(?:{ATTACHMENT}|enclosure)\b(?: [\"“]?\w{{1,4}}\b|$)|\bform of\b"
    r"|\b(?:template|specimen|sample|pro forma)\b|signature page"
)
_HEADS_A_CLAUSE = re.compile(r"(?i)^(?:entire|whole|complete|grant|term|scope|termination of|no|binding|governing)\b")
_CHANGES_ANOTHER = re.compile(r"(?i)amendment|addendum|supplement|joinder|variation|schedule|exhibit")
_FOLLOWS_ANOTHER = re.compile(
    rf"{_CHANGES_ANOTHER.pattern}|statement of work|\border\b|guarant|service level|data (?:processing|protection)"
    r"|business associate|side letter|terms (?:and|&) conditions|policy|\bnote\b|extension|renewal|quality|escrow"
)
_PART_OF_IT = re.compile(
    r"(?i)\b(?:forms?|is|constitutes?|made)(?: an?)?(?: integral)? part of\b|\bincorporated (?:into|by)"
    r"|\b(?:attached|annexed|supplement\w*|pursuant|subject) to (?:the|that)\b[^.]{0,60}\b(?:agreement|contract)"
    r"|\b(?:under|governed by) (?:the|that)\b[^.]{0,40}\b(?:agreement|contract)\b"
)
_LISTED = re.compile(rf"(?i)\b(?:{ATTACHMENT}|attached|annexed|appended)")
_SIGNED = re.compile(
    r"/[sS]/|\b(?:By|BY|Per|Name|Title) ?:|(?i:in witness|\bsigned(?::| by| for| on| as)|executed (?:by|as))"
    r"|Signature\b|SIGNATURE"
)
_NAMES_ITSELF = re.compile(
    r"(?i)\b(?:this|these)\b[^.]{0,120}?\b(?:made|dated|entered|effective|between|among)\b"
    r"|\n\ndated?\b[^\n]{0,30}\d{4}\.?\s+(?:parties|between)\b"  # the English form, which has no sentence
)
_OPERATIVE = re.compile(r"\b(?:shall|will|must|agrees?|may|payable|governed|SHALL)\b")
_BLANK = re.compile(r"_{3}|\[[ •●_]*\]|\[(?i:insert|name|date)")


class _Opening(NamedTuple):
    start: int
    title: str
    parties: frozenset[str]
    filed_as: str | None
    heading: str  # the title, with what stands above it and just under it
    preamble: str


def find_contracts(text: ContractText) -> list[int]:
    """The offsets at which the second and each later contract begin. In a file with pages, each is a page's start."""
    starts = [0]
    for start in _places(text):
        if start > starts[-1] and (opening := _opening_at(text, start)):
            opening = _with_its_cover(text, opening)
            if opening.start > starts[-1] and _is_another(text, starts[-1], opening):
                starts.append(opening.start)
    return starts[1:]


def _places(text: ContractText) -> Iterator[int]:
    if text.page_starts:
        yield from text.page_starts[1:]
        return
    for line in re.finditer(r"(?<=\n\n)[A-Z][^\n]{2,100}(?<![.;,])(?=\n\n)", text.content):
        if _FILED_AS.fullmatch(line[0]) or heading_title(line[0]):
            yield line.start()


def _opening_at(text: ContractText, start: int) -> _Opening | None:
    content, following = text.content, bisect_right(text.page_starts, start)
    page = content[start : min([start + _OPENING, *text.page_starts[following : following + 1]])]
    filed, span = _FILED_AS.search(page, 0, _TOP // 2), heading_title(page[:_TOP])
    if not (span or filed):
        return None
    above, title = (page[: span.start], page[slice(*span)]) if span else ("", "")
    if _HEADS_A_CLAUSE.match(title) or (not filed and (len(above) > _TOP // 2 or _OPERATIVE.search(above))):
        return None
    parties = parties_introduced(page)
    if not parties and text.page_starts and not _OPERATIVE.search(page) and not _SIGNED.search(page):  # a cover
        rest = content[start + len(page) : start + _AFTER_CONTENTS]
        is_its_own = (filed or title.casefold() in rest.casefold()) and not _FILED_AS.search(rest, 0, _TOP // 2)
        parties = parties_introduced(page + rest) if is_its_own else []
    if not parties or not _OPERATIVE.search(content, start, start + _AFTER_CONTENTS):
        return None
    return _Opening(
        start,
        title,
        frozenset(name_key(" ".join(bare_name(each.name))) for each in parties),
        filed["number"] if filed else None,
        page[: len(above) + len(title) + 80],
        page[: max(each.span.end for each in parties) + 400],
    )


def _is_another(text: ContractText, last_start: int, opening: _Opening) -> bool:
    before = text.content[max(last_start, opening.start - _LOOKING_BACK) : opening.start]
    if not _OPERATIVE.search(before) or _is_announced(text, before, opening):
        return False
    first_pages = text.content[last_start : min(last_start + _AFTER_CONTENTS, opening.start)]
    span, is_signed = heading_title(first_pages[:_OPENING]), bool(_SIGNED.search(before))
    last_title = first_pages[slice(*span)].casefold() if span else ""
    if not (is_signed and (last_title or opening.filed_as)) and not parties_introduced(first_pages):
        return False  # it is a cover, a table of contents or a letter that encloses the contract
    squeezed = name_key(before)
    strangers = [name for name in opening.parties if name not in squeezed]
    # The same number again is a running header, and one that the contract speaks of is its own exhibit's.
    if opening.filed_as and not re.search(rf"(?i)(?:exhibit|ex)[ -]+{re.escape(opening.filed_as)}(?!\w)", before):
        return bool(strangers) or is_signed
    is_same_title = opening.title.casefold() == last_title
    names_itself = bool(_NAMES_ITSELF.search(opening.preamble))
    if not (names_itself or (is_signed and " " in opening.title)) or not opening.title:
        return False
    if not is_same_title and _is_listed(before, opening):
        return False
    if len(strangers) == len(opening.parties):
        return len(strangers) > 1 or (is_signed and names_itself and not _BLANK.search(opening.preamble))
    if len(opening.parties) < 2 or _CHANGES_ANOTHER.search(opening.title):
        return False
    is_dependent = _FOLLOWS_ANOTHER.search(opening.title) or _PART_OF_IT.search(opening.preamble)
    if strangers and (is_signed or not is_same_title or _is_whole(before)):
        refers_back = " " in last_title and last_title in " ".join(opening.preamble.casefold().split())
        return not (is_dependent and (_BLANK.search(opening.preamble) or (refers_back and not is_same_title)))
    # Between the same parties it must plainly stand by itself, and come where the other has ended.
    has_ended = _SIGNED.search(before[-_LAST_PAGES:]) if is_signed else _is_whole(before) and not is_same_title
    return bool(has_ended and names_itself and not is_dependent and not _BLANK.search(opening.preamble))


def _is_whole(before: str) -> bool:
    """Whether an unsigned text has a preamble and clauses of its own."""
    has_clauses = len(before) > _LAST_PAGES or len(re.findall(r"\n\n\d\d?\.", before)) > 1
    return has_clauses and bool(_NAMES_ITSELF.search(before, 0, _OPENING))


def _is_announced(text: ContractText, before: str, opening: _Opening) -> bool:
    """As an exhibit or a form: above its title, just under it, or on a page of its own before it."""
    lines = _FILED_AS.sub("", opening.heading).split("\n\n")
    if any(_ATTACHED.search(line) for line in lines if len(line) < 150 and not _NAMES_ITSELF.search(line)):
        return True
    if opening.filed_as:
        return False
    if not text.page_starts:
        return any(_ATTACHED.match(line) and len(line) < 100 for line in before.rstrip().rsplit("\n\n", 2)[-2:])
    return bool(_ATTACHED.match(_slip_before(text, opening.start)))


def _with_its_cover(text: ContractText, opening: _Opening) -> _Opening:
    """A cover's title may have been taken for a running header, and left only the parties' names."""
    slip = _slip_before(text, opening.start)
    is_its_cover = all(name in name_key(slip) for name in opening.parties) and not _ATTACHED.search(slip)
    return opening._replace(start=opening.start - len(slip)) if is_its_cover else opening


def _slip_before(text: ContractText, start: int) -> str:
    """The page before, if it has only a few words, and neither terms nor signatures."""
    previous = text.page_starts[bisect_left(text.page_starts, start) - 1] if text.page_starts else start
    page = text.content[previous:start] if start - previous < _SLIP_SHEET else ""
    return "" if _OPERATIVE.search(page) or _SIGNED.search(page) else page


def _is_listed(before: str, opening: _Opening) -> bool:
    """As in "the Escrow Agreement attached as Exhibit C"."""
    named = r"\s+".join(map(re.escape, opening.title.split()))
    mentions = re.finditer(f"(?i){named}", before) if " " in opening.title else ()
    return any(_LISTED.search(before, max(each.start() - 40, 0), each.end() + 80) for each in mentions)
