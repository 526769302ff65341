"""A vector for every chunk, by which contracts are searched together, and the index over those vectors.

With the default model they are made of word vectors. Another model embeds each chunk itself.
"""

import math
from collections.abc import Callable
from typing import NamedTuple
from uuid import UUID

from sqlalchemy import Connection, delete, text, update
from sqlmodel import Session, col, select

from retrieval.bulk import copy_vectors
from retrieval.contract_text import ContractText
from retrieval.embedding import DEFAULT_MODEL, Embedder, Passage, Vectors
from retrieval.tables import EmbeddingModel, Text
from retrieval.vectors import passages_of
from retrieval.word_vectors import DIMENSIONS, shipped_word_vectors

EXACT_SEARCH_CHUNKS = 20_000  # up to here a scan is about as quick as an index, and misses nothing
INDEX_PREFIX = "ix_chunk_vector_cells_"
WIDEST_INDEX = 4000  # dimensions: pgvector's limit for an index on halfvec
_MOST_CELLS = 1000  # the memory that it takes to place them grows with their square

_INDEXES = text(f"""
    SELECT CAST(substring(relname FROM '[0-9]+$') AS integer), indisvalid
    FROM pg_index JOIN pg_class ON oid = indexrelid
    WHERE indrelid = CAST('chunk_vector' AS regclass) AND starts_with(relname, '{INDEX_PREFIX}')
""")
_ESTIMATED_ROWS = text("SELECT reltuples FROM pg_class WHERE oid = CAST('chunk_vector' AS regclass)")


class Layout(NamedTuple):
    """An IVFFlat index groups the vectors in cells, and a search reads only the nearest few of them."""

    chunks: int  # as autovacuum last estimated
    cells: int  # 0 while there is no index

    @property
    def cells_wanted(self) -> int:
        return min(math.isqrt(self.chunks), _MOST_CELLS) if self.chunks > EXACT_SEARCH_CHUNKS else 0

    @property
    def is_outgrown(self) -> bool:
        return self.cells_wanted > 1.5 * self.cells


def layout_of(connection: Connection) -> Layout:
    valid = [cells for cells, is_valid in connection.execute(_INDEXES) if is_valid]
    return Layout(max(int(connection.execute(_ESTIMATED_ROWS).scalar_one()), 0), max(valid, default=0))


def index_chunks(
    session: Session, text_id: UUID, contract: ContractText, embedder: Embedder, give_way: Callable[[], None]
) -> None:
    """Stores the chunks' vectors, unless the text is gone, has them, or the index is another model's."""
    session.commit()  # no transaction stays open while a model runs
    vectors = _vectors_of([each.text for each in passages_of(contract)], embedder, give_way)
    model = session.exec(select(EmbeddingModel).with_for_update(read=True)).first()
    if model is None or (model.name, model.words) != (embedder.name, _words_for(embedder)):
        return
    claim = update(Text).where(col(Text.id) == text_id, ~col(Text.is_embedded)).values(is_embedded=True)
    if session.exec(claim).rowcount:
        copy_vectors(session, [(text_id, vectors)])
    session.commit()


def _vectors_of(chunks: list[str], embedder: Embedder, give_way: Callable[[], None]) -> list[Vectors]:
    if embedder.name == DEFAULT_MODEL:
        return list(shipped_word_vectors().of_passages(chunks))
    vectors = []
    for chunk in chunks:
        give_way()
        vectors.append(embedder.embed_passages([Passage(chunk)])[0].vector)
    return vectors


def indexed_model(session: Session) -> str | None:
    return session.exec(select(EmbeddingModel.name)).first()


def start_if_needed(session: Session, embedder: Embedder) -> None:
    """Where there is none, or other word vectors made it. One of another model stays until someone says so."""
    model = session.exec(select(EmbeddingModel)).first()
    if model is None or (model.name == embedder.name and model.words != _words_for(embedder)):
        session.expunge_all()
        start_index(session, embedder)


def _words_for(embedder: Embedder) -> str:
    return shipped_word_vectors().version if embedder.name == DEFAULT_MODEL else ""


def start_index(session: Session, embedder: Embedder) -> None:
    """Drops every vector, and makes the index this model's."""
    connection = session.connection()
    connection.execute(text("LOCK TABLE embedding_model IN EXCLUSIVE MODE"))
    connection.execute(delete(EmbeddingModel))
    connection.execute(text("TRUNCATE chunk_vector, text_embedding"))
    for cells, _ in connection.execute(_INDEXES).all():
        connection.execute(text(f"DROP INDEX {INDEX_PREFIX}{cells:d}"))
    connection.execute(update(Text).where(col(Text.is_embedded)).values(is_embedded=False))
    dimensions = DIMENSIONS if embedder.name == DEFAULT_MODEL else embedder.dimensions
    session.add(EmbeddingModel(name=embedder.name, dimensions=dimensions, words=_words_for(embedder)))
    session.flush()


def rebuild_if_outgrown(connection: Connection) -> None:
    """The connection commits each statement, and has no time limit. Searches and uploads go on meanwhile."""
    if (layout := layout_of(connection)).is_outgrown:
        dimensions = connection.execute(select(EmbeddingModel.dimensions)).scalar_one()
        name = f"{INDEX_PREFIX}{layout.cells_wanted:d}"
        for statement in (
            "SET maintenance_work_mem = '1GB'",
            f"DROP INDEX CONCURRENTLY IF EXISTS {name}",  # from a build that was cut off
            f"CREATE INDEX CONCURRENTLY {name} ON chunk_vector USING ivfflat"
            f" (({indexed_part(dimensions)}) halfvec_ip_ops) WITH (lists = {layout.cells_wanted:d})",
        ):
            connection.execute(text(statement))
    in_use = layout_of(connection).cells
    for cells, _ in connection.execute(_INDEXES).all():
        if cells != in_use:
            connection.execute(text(f"DROP INDEX CONCURRENTLY IF EXISTS {INDEX_PREFIX}{cells:d}"))


def indexed_part(dimensions: int) -> str:
    """SQL for what the index holds of a vector: all of it, or as many of its first dimensions as fit."""
    if dimensions <= WIDEST_INDEX:
        return f"embedding::halfvec({dimensions:d})"
    return f"subvector(embedding, 1, {WIDEST_INDEX})::halfvec({WIDEST_INDEX})"
