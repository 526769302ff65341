"""Keyword and vector search across the contracts that conditions on Document admit.

Each search limits what one contract may contribute before it cuts its list, so that a long or repetitive
contract cannot fill the candidates and leave the fairness cap nothing to choose from.
"""

import operator
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from itertools import compress
from typing import Any
from uuid import UUID

from pgvector.sqlalchemy import HALFVEC
from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Float,
    Select,
    case,
    cast,
    false,
    func,
    literal,
    literal_column,
    select,
    text,
    true,
)
from sqlalchemy.dialects.postgresql import TSQUERY, array
from sqlmodel import Session, col

from retrieval import keyword_plan
from retrieval.bulk import is_among
from retrieval.embedding import Vectors
from retrieval.fusion import Hit, share_fairly
from retrieval.keyword_plan import Cut, TermSets, any_of, frequencies, reaching
from retrieval.tables import Chunk, ChunkVector, Document
from retrieval.vector_index import EXACT_SEARCH_CHUNKS, WIDEST_INDEX, indexed_part, layout_of

_SAMPLED_CHUNKS = 4000
_FEWEST_TO_ESTIMATE = 10  # a term that the sample has less often is counted in every contract
_INDEX_ROUNDS = 6
_CHUNKS_PROBED, _FEWEST_CELLS = 20_000, 8

# Without iterative scans, the filter is applied to a fixed number of cells and too few rows may be left.
_PROBING = text("""
    SELECT set_config('ivfflat.iterative_scan', 'relaxed_order', true), set_config('ivfflat.probes', :cells, true)
""")

Conditions = Sequence[ColumnElement[bool]]
_Scored = Select[UUID, int, Any]  # as a Hit


def keyword_candidates(
    session: Session,
    terms: Sequence[str],
    conditions: Conditions,
    *,
    chunks: int,
    cap: int,
    limit: int,
    exhaustive: bool = False,
) -> list[Hit]:
    """`chunks` is how many the contracts have together. Where they are many, common terms' weights are estimates."""
    terms, share = sorted(set(terms)), 1 if exhaustive or chunks <= EXACT_SEARCH_CHUNKS else _SAMPLED_CHUNKS / chunks
    is_admitted = col(Chunk.text_id).in_(_texts(conditions))
    sample = _term_sets(session, terms, is_admitted & _is_in_first(share), is_sample=share < 1)
    sampled = frequencies(sample)
    rare = [term for term in terms if share < 1 and sampled[term] < _FEWEST_TO_ESTIMATE]
    counts = {term: count / share for term, count in sampled.items()} | frequencies(
        _term_sets(session, rare, is_admitted)
    )
    if not (weights := {term: keyword_plan.weight(count, chunks) for term, count in counts.items()}):
        return []
    for cut in keyword_plan.cuts(sample, share, weights, wanted=3 * limit):
        hits = _capped(session, _scored_within(cut, weights, chunks).where(is_admitted), cap=cap, limit=limit)
        if _within_cap(hits, cap) == limit:
            break
    return [hit._replace(score=hit.score / keyword_plan.WEIGHT_UNIT) for hit in hits]


def vector_candidates(
    session: Session,
    vector: Vectors,
    conditions: Conditions,
    *,
    chunks: int,
    cap: int,
    limit: int,
    exhaustive: bool = False,
) -> list[Hit]:
    distance = _distance(cast(ChunkVector.embedding, HALFVEC(len(vector))), vector)
    scored = select(col(ChunkVector.text_id), col(ChunkVector.position), (-distance).label("score"))
    if exhaustive or chunks <= EXACT_SEARCH_CHUNKS or not (layout := layout_of(session.connection())).cells:
        return _capped(session, scored.where(col(ChunkVector.text_id).in_(_texts(conditions))), cap=cap, limit=limit)
    cells = max(layout.cells * _CHUNKS_PROBED // max(layout.chunks, chunks), _FEWEST_CELLS)
    session.connection().execute(_PROBING, {"cells": str(cells)})
    # Not a join, which the planner could turn round: each neighbour that the index gives is looked up.
    admitted = _texts(conditions).where(col(Document.text_id) == ChunkVector.text_id).limit(1).scalar_subquery()
    in_index = _distance(literal_column(indexed_part(len(vector))), vector[:WIDEST_INDEX])
    nearest = scored.where(admitted.is_not(None)).order_by(in_index).limit(limit)
    found: dict[tuple[UUID, int], Hit] = {}
    full: set[UUID] = set()
    # Contracts that have used up their share are left out, and the index is asked again.
    for _ in range(_INDEX_ROUNDS):
        hits = _hits(session, nearest.where(~is_among(ChunkVector.text_id, full)))
        found |= {(hit.text_id, hit.position): hit for hit in hits}
        filled = {text_id for text_id, count in Counter(text_id for text_id, _ in found).items() if count >= cap} - full
        full |= filled
        if not filled or _within_cap(found.values(), cap) >= limit / 2:
            break
    ranked = sorted(found.values(), key=lambda hit: -hit.score)
    return share_fairly(ranked, top_k=limit, cap=cap)


def _distance(stored: ColumnElement[Any], vector: Vectors) -> ColumnElement[float]:
    kind = HALFVEC(len(vector))
    return stored.op("<#>", return_type=Float)(cast(literal(vector, kind), kind))


def _texts(conditions: Conditions) -> Select[UUID | None]:
    return select(col(Document.text_id)).where(*conditions)


def _matches(query: str) -> ColumnElement[bool]:
    return col(Chunk.terms).bool_op("@@")(cast(query, TSQUERY)) if query else false()


def _is_in_first(share: float) -> ColumnElement[bool]:
    """Ids are random, so this is a fair sample of the contracts. It is also the order in which ties are listed."""
    return col(Chunk.text_id) < UUID(int=int(share * 2**128)) if share < 1 else true()


def _term_sets(
    session: Session, terms: Sequence[str], condition: ColumnElement[bool], *, is_sample: bool = False
) -> TermSets:
    if not terms:
        return {}
    has = array([_matches(any_of([term])) for term in terms]).label("has")
    # The planner keeps no statistics of words, and takes each for rare. IS TRUE keeps it off their index.
    has_any = _matches(any_of(terms)).is_(True) if is_sample else _matches(any_of(terms))
    query = select(has, func.count()).where(has_any, condition).group_by(text("1"))
    return {tuple(compress(terms, flags)): count for flags, count in session.connection().execute(query)}


def _scored_within(cut: Cut, weights: Mapping[str, int], chunks: int) -> _Scored:
    parts = (case((_matches(any_of([term])), literal(each, BigInteger)), else_=0) for term, each in weights.items())
    score, is_early = reduce(operator.add, parts), _is_in_first(cut.share)
    at_floor = _matches(reaching(cut.floor, weights))
    if cut.share < 1 and cut.share * chunks <= EXACT_SEARCH_CHUNKS:  # the index would list a common word's every chunk
        at_floor = at_floor.is_(True)
    return select(col(Chunk.text_id), col(Chunk.position), score.label("score")).where(
        _matches(reaching(cut.floor + 1, weights)) | (at_floor & is_early),
        score + case((is_early, 1), else_=0) > cut.floor,
    )


def _capped(session: Session, scored: _Scored, *, cap: int, limit: int) -> list[Hit]:
    """Best first within the cap, then the surplus, from which slots that are left over are backfilled."""
    text_id, position, score = scored.subquery().c
    is_surplus = func.row_number().over(partition_by=text_id, order_by=(score.desc(), position)) > cap
    return _hits(
        session, select(text_id, position, score).order_by(is_surplus, score.desc(), text_id, position).limit(limit)
    )


def _within_cap(hits: Iterable[Hit], cap: int) -> int:
    return sum(min(count, cap) for count in Counter(hit.text_id for hit in hits).values())


def _hits(session: Session, query: _Scored) -> list[Hit]:
    return [Hit(text_id, position, float(score)) for text_id, position, score in session.connection().execute(query)]
