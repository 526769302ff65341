"""Opens texts for reading, and keeps the recent ones open.

A text never changes, and its names come from the Card. Only a Card opens one, and Cards come from a query that has
checked the user's access.
"""

import os
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

from cachetools import LRUCache
from sqlmodel import Session

from qa_service.errors import Conflict
from qa_service.telemetry import stage
from retrieval.catalog import Card, load_source
from retrieval.citations import Source
from retrieval.clauses.labels import Labels, load_labels
from retrieval.clauses.ranker import shipped_ranker
from retrieval.embedding import Embedder
from retrieval.text_index import TextIndex
from retrieval.vectors import MOST_CHUNKS_TO_WAIT_FOR, embed_text, indexed_model, load_vectors

_SOURCE_CHARACTERS = 20_000_000
_INDEXED_CHARACTERS = 8_000_000  # an index takes about 25 bytes a character


@dataclass(frozen=True)
class OpenContract:
    source: Source
    labels: Labels
    index: TextIndex


class Shelf:
    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        self._lock = threading.Lock()
        self._sources: LRUCache[object, Source] = LRUCache(_SOURCE_CHARACTERS, lambda kept: len(kept.text.content))
        self._open: LRUCache[object, OpenContract] = LRUCache(
            _INDEXED_CHARACTERS, lambda kept: min(len(kept.source.text.content), _INDEXED_CHARACTERS)
        )

    def source(self, session: Session, card: Card) -> Source:
        with self._lock:
            source = self._sources.get(card.text_id)
        if source is None:
            source = load_source(session, card)
            if source is None:
                raise Conflict(f"{card.filename} was deleted a moment ago. Ask again.")
            with self._lock:
                self._sources[card.text_id] = source
        return source if source.identity == card.identity else replace(source, identity=card.identity)

    def labels(self, session: Session, card: Card) -> Labels:
        """The shipped ranker's, even while those of an earlier one are still stored."""
        if card.ranker_version == shipped_ranker().version:
            return load_labels(session, card.text_id)
        return shipped_ranker().label(self.source(session, card).text)

    def open(self, session: Session, card: Card, *, embed_first: bool = False) -> OpenContract:
        with self._lock:
            kept = self._open.get(card.text_id)
        source = self.source(session, card)
        kept = kept and replace(kept, source=source)
        if kept and kept.index.vectors:
            return kept
        vectors = None
        if indexed_model(session) == self._embedder.name:
            if embed_first and not card.is_embedded and len(source.text.chunks) <= MOST_CHUNKS_TO_WAIT_FOR:
                # The caller's session may be a snapshot, which could neither store the vectors nor see them.
                with stage("embed"), ThreadPoolExecutor(os.cpu_count()) as pool, Session(session.bind) as writing:
                    embed_text(writing, card.text_id, source.text, self._embedder, pool.map)
                    vectors = load_vectors(writing, card.text_id)
            else:
                vectors = load_vectors(session, card.text_id)
        if kept and vectors is None:
            return kept
        opened = OpenContract(source, self.labels(session, card), TextIndex(source.text, vectors))
        with self._lock:
            self._open[card.text_id] = opened
        return opened

    def clear(self) -> None:
        with self._lock:
            self._sources.clear()
            self._open.clear()
