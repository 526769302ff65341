"""Finds the contracts that use a name or a phrase: "Which contracts mention Azure?"."""

import re
from collections.abc import Sequence

from sqlalchemy import cast
from sqlalchemy.dialects.postgresql import TSQUERY
from sqlmodel import col, select

from qa_service.asking.results import Row
from qa_service.library.scope import Scope
from qa_service.reading.evidence import Match, unread_reason
from qa_service.reading.local_engine import quoted
from qa_service.runtime import Runtime
from retrieval.catalog import Card, find_cards
from retrieval.citations import Citation, Source, cite
from retrieval.contract_text import Span
from retrieval.tables import Chunk, Document
from retrieval.terms import terms


def phrase_pattern(parts: Sequence[str]) -> re.Pattern[str]:
    """The words in order, however they are spaced and punctuated."""
    spelled = r"[\W_]*".join("(?:and|&)" if word == "and" else re.escape(word) for word in parts)
    return re.compile(rf"(?<!\w){spelled}(?!\w)", re.IGNORECASE)


def cards_having(scope: Scope, parts: Sequence[str]) -> list[Card]:
    """The contracts with a passage that has all the words."""
    if not (wanted := sorted(set(terms(" ".join(parts))))):
        return []
    query = cast(" & ".join(f"'{term}'" for term in wanted), TSQUERY)
    texts = select(Chunk.text_id).where(col(Chunk.terms).bool_op("@@")(query))
    return find_cards(scope.session, *scope.conditions, col(Document.text_id).in_(texts))


def rows_of_mentions(runtime: Runtime, scope: Scope, phrase: str) -> list[Row]:
    """A row for each contract in scope. Only those that have the words are opened."""
    parts = re.findall(r"\w+", phrase.replace("&", " and "))
    pattern, likely = phrase_pattern(parts), {card.text_id for card in cards_having(scope, parts)}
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


def _first_mention(source: Source, pattern: re.Pattern[str]) -> Citation | None:
    """In its sentence, unless only headings have it."""
    text = source.text
    if sentence := next((each for each in text.sentences if pattern.search(text[each])), None):
        return cite(source, sentence)
    match = pattern.search(text.content)
    return cite(source, Span(*match.span())) if match else None
