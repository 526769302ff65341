"""Searches contracts for passages."""

import re
from collections.abc import Sequence
from typing import Any
from uuid import UUID

import numpy as np
from pydantic import BaseModel

from qa_service.actors.actor import Actor
from qa_service.asking.mentions import chunks_with, phrase_pattern
from qa_service.asking.naming import Namer
from qa_service.asking.planning.parts import QUOTED
from qa_service.library.scope import Scope, Selection, select_scope
from qa_service.reading.close_reading import choose
from qa_service.reading.finding import looked_up_spans
from qa_service.reading.question import Question, understand
from qa_service.reading.ranking import MOST_TO_READ, rank_sentences
from qa_service.runtime import Runtime
from qa_service.shelf import MOST_TO_EMBED, OpenContract
from qa_service.telemetry import stage
from retrieval.bulk import is_among
from retrieval.candidates import keyword_candidates, vector_candidates
from retrieval.catalog import find_cards
from retrieval.citations import cite
from retrieval.fusion import Hit, fuse, share_fairly
from retrieval.relevance import Query
from retrieval.tables import Document
from retrieval.terms import terms

PER_DOCUMENT_CAP = 3
CANDIDATES = 60  # the fewest that each kind of search brings to the fusion
_MOST_READ_CLOSELY = 8  # contracts; among so few, every sentence is ranked
_WORD = re.compile(r"\d+(?:\.\d+)*|[^\W\d_]+")


class SearchResult(BaseModel):
    document_id: UUID
    text_id: UUID
    filename: str
    parties: list[str]
    chunk_id: str
    clause: str | None
    page_number: int | None
    page_end: int | None
    start: int
    end: int
    text: str
    score: float
    from_ocr: bool = False
    marks: list[tuple[int, int]] = []  # where in `text` the words that matched begin and end


class SearchResults(BaseModel):
    results: list[SearchResult]
    notes: list[str]


@stage("search")
def search(
    runtime: Runtime, actor: Actor, query: str, selection: Selection, *, top_k: int = 10, cap: int = PER_DOCUMENT_CAP
) -> SearchResults:
    with runtime.snapshot() as session:
        scope = select_scope(session, actor, selection)
        naming = Namer(runtime, scope, query).resolve(is_search=True)
        notes = list(naming.notes)
        if named := naming.documents or naming.near_misses:
            scope = scope.only(named)
        if naming.strangers:
            rest = "only contracts with a similar or another given name were" if named else "every contract was"
            notes.append(f"No contract is with {' or '.join(naming.strangers)}, so {rest} searched.")
        question = understand(runtime, naming.question if named or not naming.strangers else query, as_asked=query)
        if scope.size.documents <= _MOST_READ_CLOSELY:
            cards = find_cards(session, *scope.conditions)
            opened = (runtime.shelf.open(session, card, at_a_glance=len(cards) > MOST_TO_EMBED) for card in cards)
            hits = ranked_chunks([each for each in opened if each.source.text.sentences], question)
        else:
            hits = hybrid_hits(runtime, scope, question.query, cap=cap, top_k=top_k)
        quoted = QUOTED.findall(query)
        if named and terms(QUOTED.sub(" ", query)):  # a name in quotes says where to look, and the rest what for
            quoted = [each for each in quoted if phrase_pattern(each).search(naming.question)]
        phrases = [phrase_pattern(each) for each in quoted]
        for phrase in quoted:
            exact, is_certain = chunks_with(runtime, scope, phrase, enough=top_k)
            places, ranks = {each[:2] for each in exact}, {each[:2]: at for at, each in enumerate(hits)}
            exact.sort(key=lambda each: ranks.get(each[:2], len(ranks)))  # a defined term may be on every page
            hits = [*exact, *(each for each in hits if each[:2] not in places)]
            if is_certain and not exact:
                notes.append(f"No contract that was searched has the words “{phrase}”. These are the nearest passages.")
        hits = share_fairly(hits, top_k=top_k, cap=cap)
        cards = find_cards(session, *scope.conditions, is_among(Document.text_id, {hit.text_id for hit in hits}))
        sources = {card.text_id: runtime.shelf.source(session, card) for card in cards}
        notes += index_notes(runtime, scope)
    results = []
    for hit in hits:
        if source := sources.get(hit.text_id):
            cited = cite(source, source.text.chunks[hit.position])
            marks = _marks(cited.supporting_quote, question.query.terms, phrases)
            results.append(SearchResult(**dict(cited), text=cited.supporting_quote, score=hit.score, marks=marks))
    return SearchResults(results=results, notes=notes)


def _marks(text: str, wanted: Sequence[str], phrases: Sequence[re.Pattern[str]]) -> list[tuple[int, int]]:
    whole = [each.span() for phrase in phrases for each in phrase.finditer(text)]
    own = set(wanted)
    single = (each.span() for each in _WORD.finditer(text) if not own.isdisjoint(terms(each[0])))
    marks: list[tuple[int, int]] = []
    for start, end in sorted(whole or single):
        if marks and not text[marks[-1][1] : start].strip():
            start, end = marks[-1][0], max(end, marks.pop()[1])
        marks.append((start, end))
    return marks


def ranked_chunks(contracts: Sequence[OpenContract], question: Question) -> list[Hit]:
    """Best first. A chunk scores the chance that it holds the answer, and the reader reads the likeliest sentences."""
    chances = [rank_sentences(contract, question).chances for contract in contracts]
    least = min(np.sort(np.concatenate([[0], *chances]))[-MOST_TO_READ:])
    hits = []
    for contract, own in zip(contracts, chances, strict=True):
        if most := int((own >= least).sum()):
            choice = choose(contract, question, most=most)
            sentences = choice.shortlist.sentences
            # Half each, as a search also wants the passages that bear on the answer without giving it.
            own[sentences] = (own[sentences] + choice.chances) / 2
        text = contract.source.text
        scores = np.bincount(contract.index.chunk_of_sentence, own, len(text.chunks))
        for span in looked_up_spans(contract, question):
            scores[text.chunk_at(span.start) : text.chunk_at(span.end - 1) + 1] = 1
        hits += [Hit(contract.source.text_id, at, score) for at, score in enumerate(scores.tolist())]
    return sorted(hits, key=lambda hit: -hit.score)


def hybrid_hits(runtime: Runtime, scope: Scope, query: Query, *, cap: int, top_k: int) -> list[Hit]:
    sizes: dict[str, Any] = {"chunks": scope.size.chunks, "cap": 2 * cap, "limit": max(CANDIDATES, 3 * top_k)}
    rankings = [keyword_candidates(scope.session, query.terms, scope.conditions, **sizes)]
    if not runtime.changed_model_notice(scope.session):
        rankings.append(vector_candidates(scope.session, query.in_index, scope.conditions, **sizes))
    return fuse(rankings)


def index_notes(runtime: Runtime, scope: Scope) -> list[str]:
    """What kept a search from being as good as it could be."""
    size, notes = scope.size, []
    if notice := runtime.changed_model_notice(scope.session):
        notes.append(notice)
    elif size.not_embedded:
        notes.append(f"Contracts still being embedded, and so searched by keywords only: {size.not_embedded:,}.")
    if size.not_read:
        notes.append(f"Contracts that OCR is still reading, and so not searched: {size.not_read:,}.")
    return notes
