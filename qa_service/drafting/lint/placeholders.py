"""Blanks and drafting notes that were never filled in. Redactions and signature lines are neither."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from ingest.margins import without_page_count
from qa_service.drafting.draft import Draft
from qa_service.drafting.lint.slip import Slip, attachment_at, paragraphs, shifted
from retrieval.contract_text import ContractText

_TO_FILL = (
    r"insert|enter|specify|describe|select|choose|fill|tb[dca]|ntd|drafting\snote|note\sto\s(?:draft|\w+(?=:))"
    r"|to\s(?:be\s(?:determined|confirmed|agreed|completed|inserted|provided|discussed|added)|come|follow)"
)
_A_VALUE = (
    r"name|date|address|amount|number|title|party|company|customer|client|supplier|vendor|state|country|city|county"
    r"|jurisdiction|price|fee|percent(?:age)?|period|term|year|month|day|e-?mail|entity|territory|currency|location"
)
_MARKED = re.compile(
    rf"""\[\ ?(?:{_TO_FILL})\b[^\[\]]{{0,600}}\] | [<(]\ ?insert\b[^<>()]{{0,80}}[>)]
      | \[(?:[\w'’/.]+[\ _-]){{0,3}}(?:{_A_VALUE})s?(?:[\ _](?:of|and|here|or|\w$)(?:\ [\w'’]+){{0,3}})?\](?!\()
      | <(?:\w+[\ _]){{0,3}}(?:{_A_VALUE})s?(?:\ of(?:\ \w+){{1,3}})?>
      | (?-i:[$€£]\ ?X{{1,3}}(?:[,.]X{{2,3}})+\b)
      | (?-i:(?<=[a-z]\ )(?:DD/MM|MM/DD)/YY(?:YY)?\b(?!\)|\ format)|\bXX(?=\ (?:day|month)s|%))
      | \[\ ?(?:[●•]|_+|\?+|x{{1,4}})\ ?\]
      | \{{\{{[^{{}}]{{1,80}}\}}\}} | (?<![$\w])\{{[a-z][a-z\d_.\ ]{{2,60}}\}}
      | <<[^<>]{{1,80}}>> | \$\{{[\w.\ ]{{1,60}}\}} | (?-i:«[A-Z]\w*_\w+»|\bTB[DC]\b)
      | click\ (?:or\ tap\ )?(?:here\ )?to\ enter\ (?:text|a\ date) | \blorem\ ipsum\b""",
    re.IGNORECASE | re.VERBOSE,
)
_BLANK = re.compile(r"_{3,}(?:[ ,/-]{1,2}(?:20|19)?_{2,})*")
_WITHHELD = re.compile(r"(?i)redact|omit|delet|confidential|withheld|removed|intentionally|signature|remainder")
_CAPTION_FOLLOWS = re.compile(
    r"(?i)\b(?:(?:section|article|clause|exhibit|schedule)s? [\w.()]+|\d\d?\.\d\d?(?:\(\w+\))*) $"
)
_SIGNING = re.compile(
    r"(?i)/s/|\b(?:by|name|title|its|dated?|per|witness|attest|address|attn|attention|fax|phone)\s?:|signature|initial"
    r"|notary|sworn|before me"
)
_FILING_STAMP = re.compile(r"\{[^{}]*\d{5}[^{}]*\}")  # of a law firm's document system, as in {W0412345.2}
_PROSE = re.compile(r"\b[a-z]{2,}\b")
_REACH = 60  # characters around a blank
_MOST_OF_ONE_MARK = 12  # a mark that is used more often than this stands for redacted words


def placeholders(draft: Draft) -> Iterator[Slip]:
    text = draft.text
    redacts_with = {
        mark for mark in ("[●]", "[•]", "[XXX]", "[xxx]", "[X]", "[x]") if _is_redaction(text.content, mark)
    }
    for start, words in paragraphs(text):
        for match in _blanks_in(words, redacts_with):
            # The blanks of a form that is attached are filled in when it is used.
            if not (match.re is _BLANK and attachment_at(text, start)):
                yield Slip(shifted(match.span(), start), _message(match[0]))
    in_margins: dict[str, int] = {}
    for words, offset in _margins(text).items():
        for match in _blanks_in(words, redacts_with):
            if not _FILING_STAMP.fullmatch(match[0]):
                in_margins.setdefault(match[0], offset)
    for mark, offset in in_margins.items():
        # Word's headers belong to no place in the text.
        at = bisect_left(text.sentences, offset, key=lambda each: each.start) if text.page_starts else 0
        nearby = text.sentences[min(at, len(text.sentences) - 1)]
        yield Slip(nearby, f"In a header or footer: {_message(mark)}", in_margin=mark)


def _blanks_in(words: str, redacts_with: set[str]) -> Iterator[re.Match[str]]:
    for match in _MARKED.finditer(words):
        before = words[max(match.start() - 30, 0) : match.start()]
        is_ticked = match[0].replace(" ", "").lower() == "[x]" and not re.search(r"[a-z$€£,] ?$", before)
        if not (match[0] in redacts_with or is_ticked or _WITHHELD.search(match[0]) or _CAPTION_FOLLOWS.search(before)):
            yield match
    for match in _BLANK.finditer(words):
        if words[match.start() - 1 : match.start()] != "[" and _is_in_a_sentence(words, match):
            yield match


def _margins(text: ContractText) -> dict[str, int]:
    """Each header and footer, with where it first stands. Other furniture, such as the contents, repeats the text."""
    known = {"", *map(_letters, text.margins or [])}
    first = {words: offset for offset, words in reversed(text.furniture)} if text.sentences else {}
    return {
        words: offset
        for words, offset in reversed(first.items())
        if text.margins is None or _letters(without_page_count(words)) in known
    }


def _letters(words: str) -> str:
    return "".join(re.findall(r"[^\W\d_]{2,}", words))


def _message(mark: str) -> str:
    if mark.startswith("_"):
        return "A blank has not been filled in."
    shown = mark if len(mark) <= 60 else f"{mark[:58].rpartition(' ')[0]}…{mark[-1]}"
    return (
        f"{shown} was left in."
        if re.match(r"(?i)\W*(?:drafting|note|ntd|lorem)", mark)
        else f"{shown} has not been filled in."
    )


def _is_redaction(content: str, mark: str) -> bool:
    return content.count(mark) > _MOST_OF_ONE_MARK and bool(
        re.search(r"(?i)redacted|has been omitted|confidential treatment", content)
    )


def _is_in_a_sentence(words: str, blank: re.Match[str]) -> bool:
    before, after = words[max(blank.start() - _REACH, 0) : blank.start()], words[blank.end() : blank.end() + _REACH]
    is_written_on = (before[-1:].isalnum() and not before.endswith(("20", "19"))) or after[:1].isalnum()  # "__15th__"
    has_prose = bool(_PROSE.search(before.lower())) and len(_PROSE.findall(f"{before} {after}")) >= 3
    return (
        has_prose
        and not is_written_on
        and not _SIGNING.search(before[-25:] + " " + after[:15])
        and not (before.endswith(". ") and not after.strip())
    )
