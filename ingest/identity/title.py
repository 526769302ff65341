"""Finds what a contract calls itself."""

import re

from retrieval.contract_text import ContractText, Span
from retrieval.identity import Party

_OPENING = 5_000  # characters
_HEADINGS_WITHIN = 1_500
_FIRST_LINES = 400
_LONGEST_HEADING = 120

_KIND = (
    r"(?:agreement|contract|amendment|addendum|licen[cs]e|lease|deed|memorandum of understanding|letter of intent"
    r"|statement of work|order form|purchase order|term sheet|policy|guarant[ye]e?|promissory note|indenture"
    r"|undertaking|nda|eula"
    r"|terms (?:of (?:service|use|sale|business)|(?:and|&) conditions)|privacy (?:notice|statement))"
)
_NAMES_A_KIND = re.compile(rf"(?i)\b{_KIND}\b")
_OPENS = re.compile(
    r"(?i),? (?:(?:the )?\([^()]{0,60}\),? )?(?:this|these|is (?:made|dated|entered)|made|dated|entered|between)\b"
)
_WORD = r"(?:[A-Z][\w'’&/]*(?:[-‐‑]\n?\w+)*,?|(?:No\.|NO\.|[Nn]°) ?\d+|#\d+|\d{1,2}(?:st|nd|rd|th)?(?= (?i:to|amend)))"
_JOINER = r"(?:and|of|to|the|for|on|&|-|–)"
_TITLE = re.compile(
    rf"(?<![\w.-])(?:{_WORD} (?:{_JOINER} ){{0,2}}){{0,12}}(?=[A-Z])(?i:{_KIND})\b"
    r"(?: (?:No\.|NO\.|#) ?\d{1,2}\b| \d\b(?!\.\d))?"
)
# What a title's first words are not: a filing's label, a stamp, a sentence's start or the end of a company's name.
_NOT_TITLE = re.compile(
    r"(?is:.*\b(?:exhibit(?: [a-z]\b)?|execution (?:copy|version)"
    r"|this|these|our|following|welcome|what are|introduction|inc|llc|ltd|corp|corporation|redacted)\b[ ,]*"
    r"|(?:strictly |private and )*confidential (?!disclosure|information))?(?i:(?:the|and|of|to|for|-|–) )*"
)
_IN_SENTENCE_CASE = re.compile(
    rf"(?m)^(?!(?:This|These|The|An?|In|By|If|Please)\b)[A-Z][a-z-]+ (?:[a-z-]+ ){{0,4}}{_KIND}"
    r"(?=$| (?:between|for|dated)\b)"
)
_OF_WHICH_IT_IS_PART = re.compile(r"(?i)\bto (?:the )?$")  # "Exhibit B to the Purchase Agreement"
_ORDER_NUMBER = re.compile(r"(?<=(?i:order)) [A-Z/-]{0,6}\d{5}")  # as a header gives it
_IN_A_LEGEND = re.compile(r"(?i)omitted|redacted|confidential treatment|filed separately|excluded")


def find_title(text: ContractText, parties: list[Party]) -> Span | None:
    content = text.content
    best: tuple[int, Span] | None = None
    for match in _TITLE.finditer(content, 0, _OPENING):
        skipped = _NOT_TITLE.match(match[0])
        span = Span(match.start() + (skipped.end() if skipped else 0), match.end())
        for party in parties:
            if text[span].casefold().startswith(party.name.casefold() + " "):
                span = Span(span.start + len(party.name) + 1, span.end)
        is_anothers = skipped and _OF_WHICH_IT_IS_PART.search(skipped[0])
        is_a_reference = _ORDER_NUMBER.match(content, span.end)
        worth = min(_worth(content, span, match.start()), 1 if is_anothers or is_a_reference else 2)
        if worth and (best is None or worth > best[0] or _completes(text[span], text[best[1]])):
            best = worth, span
    if best and best[0] > 1:
        return best[1]
    if written := _IN_SENTENCE_CASE.search(content, 0, _FIRST_LINES):
        return Span(*written.span())
    return best[1] if best else _first_heading(text)


def heading_title(opening: str) -> Span | None:
    """The first title that stands as a heading, or with which a paragraph begins: "This Supply Agreement"."""
    if not _NAMES_A_KIND.search(opening):
        return None
    for line in re.finditer(r"[^\n]+", opening):
        words = line[0]
        if _NAMES_A_KIND.search(words, 0, _LONGEST_HEADING) and not _IN_A_LEGEND.search(words, 0, _LONGEST_HEADING):
            found = _TITLE.search(words, 0, _LONGEST_HEADING) or _IN_SENTENCE_CASE.match(words)
            if found and _heads(words, found):
                skipped = _NOT_TITLE.match(found[0])
                return Span(
                    line.start() + found.start() + (skipped.end() if skipped else 0), line.start() + found.end()
                )
    return None


def _heads(line: str, title: re.Match[str]) -> bool:
    before, after = line[: title.start()], line[title.end() :]
    is_alone = len(line) < _LONGEST_HEADING and len(before) < 40 and not re.search(r"\b[a-z]{4}|^\W*\d", before)
    is_alone = is_alone and not re.match(r"[;,]| Fee| N(?:o|umber)\b[.:]| Page \d|.*[.;]$", after)
    return is_alone or (not before and bool(_OPENS.match(line, title.end())))


def _completes(later: str, heading: str) -> bool:
    """A heading may break over lines, and the preamble then has it whole."""
    whole, part = later.casefold(), heading.casefold()
    return len(whole) > len(part) and (whole.endswith(part) or whole.startswith(f"{part} to "))


def _worth(content: str, span: Span, match_start: int) -> int:
    """2 for a title that stands as a heading or follows "This", 1 for a bare "Agreement" there, else 0."""
    words = content[span.start : span.end]
    before = content[max(match_start - 200, 0) : span.start].rsplit("\n\n", 1)[-1]
    after = content[span.end : span.end + 200].split("\n\n")[0]
    self_named = before.casefold().endswith(("this ", "these "))
    stands_alone = len(before) < 40 and (not after or words.isupper() or not before or after[:2].isupper())
    stands_alone = stands_alone and span.start < _HEADINGS_WITHIN and not after.startswith(" No.:")
    if not words or _IN_A_LEGEND.search(before + after[:80]) or not (self_named or stands_alone):
        return 0
    return 2 if " " in words else 1 if stands_alone else 0


def _first_heading(text: ContractText) -> Span | None:
    first = text.clauses[0] if text.clauses else None
    if first and first.heading and not first.label and first.start < _LONGEST_HEADING:
        start = text.content.find(first.heading, first.start, first.end)
        return Span(start, start + len(first.heading)) if start >= 0 else None
    return None
