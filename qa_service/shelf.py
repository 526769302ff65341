"""Opens texts for reading, and keeps the recent ones open.

A text never changes, and its names come from the Card. Only a Card opens one, and Cards come from a query that has
checked the user's access.
"""

import threading
from contextlib import suppress
from dataclasses import dataclass, replace
from uuid import UUID
from weakref import WeakValueDictionary

from cachetools import LRUCache
from sqlalchemy import Connection, Engine
from sqlalchemy.exc import SQLAlchemyError
from sqlmodel import Session

from qa_service.errors import Conflict
from qa_service.telemetry import stage
from retrieval.catalog import Card, load_source
from retrieval.citations import Source
from retrieval.clauses.labels import Labels, load_labels
from retrieval.clauses.ranker import shipped_ranker
from retrieval.embedding import Embedder
from retrieval.text_index import TextIndex
from retrieval.vectors import Embedding, TextVectors, can_embed, load_vectors, store_vectors, vectors_of_words

MOST_TO_EMBED = 4  # contracts, for one question; each may take a second, the first time that it is asked about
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
        self._opening: WeakValueDictionary[object, threading.Semaphore] = WeakValueDictionary()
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
        """The shipped ranker's, even before the job has stored them."""
        if card.ranker_version == shipped_ranker().version:
            return load_labels(session, card.text_id)
        return shipped_ranker().label(self.source(session, card).text)

    def open(self, session: Session, card: Card, *, at_a_glance: bool = False) -> OpenContract:
        """At a glance it has word vectors, whatever is stored, so that no answer depends on what was asked before."""
        source, key = self.source(session, card), (card.text_id, at_a_glance)
        with self._lock:
            turn = self._opening.setdefault(key, threading.Semaphore())
        with turn:  # of those who ask at once, one embeds it
            with self._lock:
                kept = self._open.get(key)
            if kept is None:
                is_embedded = can_embed(source.text) and not at_a_glance
                vectors = self._vectors(session, source) if is_embedded else vectors_of_words(source.text)
                kept = OpenContract(source, self.labels(session, card), TextIndex(source.text, vectors))
                with self._lock:
                    self._open[key] = kept
        return replace(kept, source=source)

    def _vectors(self, session: Session, source: Source) -> TextVectors:
        if stored := load_vectors(session, source.text_id, self._embedder):
            return stored
        with stage("embed"):
            vectors = Embedding(self._embedder).of(source.text)
        # The caller's session may be a snapshot, and callers who each waited for a second connection could take all.
        threading.Thread(target=self._store, args=[session.get_bind(), source.text_id, vectors]).start()
        return vectors

    def _store(self, database: Engine | Connection, text_id: UUID, vectors: TextVectors) -> None:
        """If the text was deleted meanwhile, or the database is away, nothing is lost that cannot be made again."""
        with suppress(SQLAlchemyError), Session(database) as session, session.begin():
            store_vectors(session, text_id, self._embedder, vectors)

    def clear(self) -> None:
        with self._lock:
            self._sources.clear()
            self._open.clear()
