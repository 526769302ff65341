"""How much of an exhaustive search's best ten the searches for a large database find."""

from collections.abc import Sequence
from functools import partial
from statistics import mean
from typing import Any

from sqlmodel import Session

from qa_service.asking.search import CANDIDATES, PER_DOCUMENT_CAP
from qa_service.library.scope import Scope
from qa_service.reading.question import understand_with
from retrieval.candidates import keyword_candidates, vector_candidates
from retrieval.embedding import Embedder
from retrieval.fusion import Hit

_BEST = 10


def recall_at_ten(session: Session, embedder: Embedder, queries: Sequence[str]) -> dict[str, float]:
    sizes: dict[str, Any] = {"chunks": Scope(session, []).size.chunks, "cap": 2 * PER_DOCUMENT_CAP, "limit": CANDIDATES}
    vectors, keywords = [], []
    for query in (understand_with(embedder, each).query for each in queries):
        by_vector = partial(vector_candidates, session, query.in_index, [], **sizes)
        by_keyword = partial(keyword_candidates, session, query.terms, [], **sizes)
        vectors.append(_recall(by_vector(exhaustive=False), by_vector(exhaustive=True)))
        keywords.append(_recall(by_keyword(exhaustive=False), by_keyword(exhaustive=True)))
    return {"queries": len(queries), "vectors": round(mean(vectors), 3), "keywords": round(mean(keywords), 3)}


def _recall(found: list[Hit], exact: list[Hit]) -> float:
    best = {hit[:2] for hit in exact[:_BEST]}
    return len(best.intersection(hit[:2] for hit in found[:_BEST])) / len(best) if best else 1
