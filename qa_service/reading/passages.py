"""What the reader is shown: a sentence with the words that it leans on, and a question that says who is who."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from retrieval.contract_text import ContractText, Span
from retrieval.identity import Party
from retrieval.names import bare_name

LONGEST_PASSAGE = 1100  # characters that are quoted at once

_IS_ITEM = re.compile(r"^(?:\(?\w{1,4}[.)]\s+)?[a-z]")
_LEANS_BACK = re.compile(r"(?i)^\W*(?:such|these|those|it|they|said|the foregoing|if not|otherwise|thereafter)\b")
_MOST_ITEMS = 15
_LABEL, _FRAGMENT = 60, 70  # characters
_WE = re.compile(r"(?i)\b(?:we|us|our|I|me|my)\b(?!['’])")


class Passage(NamedTuple):
    headings: str
    lead_in: str
    words: str


def passage_at(text: ContractText, span: Span) -> Passage:
    lead_in = introduction_of(text, span) or _leant_on(text, span)
    headings = " > ".join(reversed(text.headings_at(span.start)[:2]))
    # Beside a ticked option the others are blank, and keep their length so that offsets hold.
    words = text[span] if text.is_unticked(span) else text.terms_in(span)
    return Passage(headings, text[lead_in] if lead_in else "", words)


def words_in_force(text: ContractText, span: Span) -> str:
    """Without the options that were not ticked, or any gap where they stood."""
    words = text.terms_in(span)
    if not text.unticked or words == text[span]:
        return words
    return re.sub(r" (?=[.,;](?: |$))|^(?:· )+|(?: ·)+(?= ·|$)", "", " ".join(words.split()))


def introduction_of(text: ContractText, item: Span) -> Span | None:
    """The "Supplier shall not:" of an item in a list."""
    own = text.sentences_in(item)
    if not own or not _IS_ITEM.match(text[item]):
        return None
    for sentence in reversed(text.sentences[max(own.start - _MOST_ITEMS, 0) : own.start]):
        if text[sentence].endswith("."):
            break
        if text[sentence].endswith(":") or not _IS_ITEM.match(text[sentence]):
            return sentence
    return None


def with_its_list(text: ContractText, sentence: Span) -> Span:
    """ "Supplier shall not:" says nothing without the items that follow it."""
    if not text[sentence].endswith(":"):
        return sentence
    clauses = text.clauses_at(sentence.start)
    end = clauses[0].end if clauses and clauses[0].end > sentence.end + 20 else len(text.content)
    for item in (text.sentences[at] for at in text.sentences_in(Span(sentence.end, end))):
        if item.end - sentence.start > LONGEST_PASSAGE:
            break
        sentence = Span(sentence.start, item.end)
        if text[item].endswith("."):
            break
    return sentence


def whole_sentences(text: ContractText, span: Span) -> Span:
    touched = [span, *(sentence for sentence in text.sentences if sentence.overlaps(span))]
    return Span(min(each.start for each in touched), max(each.end for each in touched))


def with_roles(question: str, parties: Sequence[Party], we: Party | None = None) -> str:
    """ "Can Acme (Supplier) audit us (Customer)?", since people ask by name and clauses speak of roles."""
    for party in parties:
        if not (role := role_of(party)) or re.search(rf"(?i)\b{re.escape(role)}\b", question):
            continue
        names = [re.compile(rf"(?i)\b{re.escape(word)}\b(?:['’]s)?") for word in bare_name(party.name)[:1]]
        mentions = (each.search(question) for each in [*names, *([_WE] if party == we else [])])
        if mention := next(filter(None, mentions), None):
            question = f"{question[: mention.end()]} ({role}){question[mention.end() :]}"
    return question


def role_of(party: Party) -> str | None:
    return next((term for term in party.terms if term.casefold() not in party.name.casefold()), None)


def _leant_on(text: ContractText, span: Span) -> Span | None:
    """The sentence before, where that is a label such as "Payment period", or this one says little without it."""
    own, clauses = text.sentences_in(span), text.clauses_at(span.start)
    if not own or not own.start or text.has_headings(span):  # such a row needs nothing of the one above
        return None
    before = text.sentences[own.start - 1]
    if clauses and before.start < clauses[0].start and not text[before].endswith(":"):
        return None
    is_needed = len(text[before]) <= _LABEL or len(text[span]) <= _FRAGMENT or _LEANS_BACK.match(text[span])
    return before if is_needed or text[before].endswith(":") else None
