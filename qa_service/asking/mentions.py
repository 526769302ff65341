"""Finds the contracts that use a name or a phrase: "Which contracts mention Azure?"."""

import re

from sqlalchemy import cast
from sqlalchemy.dialects.postgresql import TSQUERY
from sqlmodel import col, select

from qa_service.asking.results import Row
from qa_service.library.scope import OLDEST_FIRST, Scope
from qa_service.reading.evidence import Match, unread_reason
from qa_service.reading.local_engine import quoted
from qa_service.runtime import Runtime
from retrieval.catalog import Card, find_cards
from retrieval.citations import Citation, Source, cite
from retrieval.contract_text import Span
from retrieval.fusion import Hit
from retrieval.tables import Chunk, Document
from retrieval.terms import terms

_MOST_OPENED = 300  # contracts, in a search for a phrase


def phrase_pattern(phrase: str) -> re.Pattern[str]:
    """The words in order, however they are spaced and punctuated."""
    parts = re.findall(r"[^\W_]+", phrase.replace("&", " and "))
    spelled = r"[\W_]*".join("(?:and|&)" if word == "and" else re.escape(word) for word in parts)
    return re.compile(rf"(?<!\w){spelled}(?!\w)", re.IGNORECASE)


def cards_having(scope: Scope, phrase: str, most: int | None = None) -> list[Card]:
    """The contracts with a passage that has all the words, oldest first."""
    if not (wanted := sorted(set(terms(phrase)))):
        return []
    query = cast(" & ".join(f"'{term}'" for term in wanted), TSQUERY)
    texts = select(Chunk.text_id).where(col(Chunk.terms).bool_op("@@")(query))
    having = select(Document.id).where(*scope.conditions, col(Document.text_id).in_(texts))
    oldest = having.order_by(*OLDEST_FIRST).limit(most).correlate(None)
    return find_cards(scope.session, col(Document.id).in_(oldest))


def rows_of_mentions(runtime: Runtime, scope: Scope, phrase: str) -> list[Row]:
    """A row for each contract in scope. Only those that have the words are opened."""
    pattern, likely = phrase_pattern(phrase), {card.text_id for card in cards_having(scope, phrase)}
    rows = []
    for card in find_cards(scope.session, *scope.conditions):
        row = Row(document_id=card.document_id, filename=card.filename, parties=card.party_names, match=Match.SILENT)
        source = runtime.shelf.source(scope.session, card) if card.text_id in likely else None
        if source and (citation := _first_mention(source, pattern)):
            row.match, row.answer, row.citations = Match.PRESENT, quoted(citation), [citation]
        elif reason := unread_reason(card):
            row.match, row.reason = Match.UNDETERMINED, reason
        rows.append(row)
    return rows


def chunks_with(runtime: Runtime, scope: Scope, phrase: str, *, enough: int) -> tuple[list[Hit], bool]:
    """From up to `enough` contracts. And whether every contract that might have the phrase was looked at."""
    pattern, cards, found = phrase_pattern(phrase), cards_having(scope, phrase, _MOST_OPENED + 1), []
    for card in cards[:_MOST_OPENED]:
        text = runtime.shelf.source(scope.session, card).text
        if places := dict.fromkeys(text.chunk_at(each.start()) for each in pattern.finditer(text.content)):
            found.append([Hit(card.text_id, at, 1.0) for at in places])
        if len(found) == enough:
            break
    return [hit for own in found for hit in own], bool(terms(phrase)) and len(cards) <= _MOST_OPENED


def _first_mention(source: Source, pattern: re.Pattern[str]) -> Citation | None:
    """In its sentence, unless only headings have it."""
    text = source.text
    if sentence := next((each for each in text.sentences if pattern.search(text[each])), None):
        return cite(source, sentence)
    match = pattern.search(text.content)
    return cite(source, Span(*match.span())) if match else None
