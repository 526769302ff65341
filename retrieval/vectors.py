"""Stores and loads a text's vectors, and keeps track of the model that made them."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple
from uuid import UUID

import numpy as np
from sqlalchemy import delete, text, update
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import Session, col, select

from retrieval.contract_text import ContractText, Span
from retrieval.embedding import Embedded, Embedder, Passage, Vectors
from retrieval.tables import ChunkVector, EmbeddingModel, Text

HNSW_INDEX = "ix_chunk_vector_hnsw"
WIDEST_INDEX = 4000  # dimensions: pgvector's limit for HNSW on halfvec
MOST_CHUNKS_TO_WAIT_FOR = 500  # a longer contract is answered without vectors until its job has run
_BATCH = 16
# With pgvector's 64, a clause that many contracts share is linked only to its own copies, and searches miss it.
_NEIGHBOURS_CONSIDERED = 400


class TextVectors(NamedTuple):
    chunks: Vectors
    sentences: Vectors


def passages_of(contract: ContractText) -> list[Passage]:
    """What is embedded for each chunk: its words, led by the headings that stand above it."""
    passages = []
    for chunk in contract.chunks:
        above = [c.heading for c in contract.clauses_at(chunk.start) if c.heading and c.start < chunk.start]
        lead = "".join(f"{heading}. " for heading in above[1::-1])
        shift = len(lead) - chunk.start
        sentences = [contract.sentences[position] for position in contract.sentences_in(chunk)]
        passages.append(Passage(lead + contract[chunk], [Span(start + shift, end + shift) for start, end in sentences]))
    return passages


class LooseVectors:
    """Embeds texts that are not stored. Of an edited text, only the chunks that changed are embedded again."""

    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        self._known: dict[str, Embedded] = {}

    def start_from(self, session: Session, text_id: UUID, contract: ContractText) -> None:
        if indexed_model(session) == self._embedder.name and (stored := load_vectors(session, text_id)):
            for passage, chunk, vector in zip(passages_of(contract), contract.chunks, stored.chunks, strict=True):
                self._known[repr(passage)] = Embedded(vector, stored.sentences[list(contract.sentences_in(chunk))])

    def of(self, contract: ContractText) -> TextVectors | None:
        """Rounded as stored ones are, so that both give the same answers."""
        passages = passages_of(contract)
        missing = [each for each in passages if repr(each) not in self._known]
        if not passages or len(missing) > MOST_CHUNKS_TO_WAIT_FOR:
            return None
        self._known |= zip(map(repr, missing), self._embedder.embed_passages(missing), strict=True)
        own = [self._known[repr(each)] for each in passages]
        whole = np.array([each.vector for each in own]), np.concatenate([each.sentences for each in own])
        return TextVectors(*(each.astype(np.float16).astype(np.float32) for each in whole))


def embed_text(
    session: Session,
    text_id: UUID,
    contract: ContractText,
    embedder: Embedder,
    mapper: Callable[..., Iterable[list[Embedded]]] = map,
) -> None:
    """Stores the text's vectors, unless it is gone, has them, or the index is another model's."""
    passages = passages_of(contract)
    digests = [
        hashlib.blake2b(repr((embedder.name, passage)).encode(), digest_size=16).digest() for passage in passages
    ]
    known = {
        row.digest: (row.embedding, row.sentence_embeddings)
        for row in session.exec(select(ChunkVector).where(col(ChunkVector.digest).in_(digests)))
    }
    session.commit()  # no transaction stays open while the model runs
    missing = [pair for pair in dict(zip(digests, passages, strict=True)).items() if pair[0] not in known]
    batches = [[passage for _, passage in missing[at : at + _BATCH]] for at in range(0, len(missing), _BATCH)]
    made = (embedded for batch in mapper(embedder.embed_passages, batches) for embedded in batch)
    for (digest, _), embedded in zip(missing, made, strict=True):
        known[digest] = (embedded.vector, embedded.sentences.astype(np.float16).tobytes())

    model = session.exec(select(EmbeddingModel).with_for_update(read=True)).first()
    if model is None or model.name != embedder.name:
        return
    claim = update(Text).where(col(Text.id) == text_id, ~col(Text.is_embedded)).values(is_embedded=True)
    if session.exec(claim).rowcount and digests:
        rows = [
            {
                "position": position,
                "digest": digest,
                "embedding": known[digest][0],
                "sentence_embeddings": known[digest][1],
            }
            for position, digest in enumerate(digests)
        ]
        session.exec(insert(ChunkVector).values(text_id=text_id), params=rows)
    session.commit()


def load_vectors(session: Session, text_id: UUID) -> TextVectors | None:
    query = text(
        "SELECT halfvec_send(embedding), sentence_embeddings FROM chunk_vector WHERE text_id = :id ORDER BY position"
    )
    rows: Sequence[Sequence[bytes]] = session.connection().execute(query, {"id": text_id}).all()
    if not rows:
        return None
    # pgvector's binary form: four bytes of header, then big-endian halves.
    chunks = np.array([np.frombuffer(row[0], dtype=">f2", offset=4) for row in rows], dtype=np.float32)
    sentences = np.frombuffer(b"".join(row[1] for row in rows), dtype=np.float16).reshape(-1, chunks.shape[1])
    return TextVectors(chunks, sentences.astype(np.float32))


def indexed_model(session: Session) -> str | None:
    return session.exec(select(EmbeddingModel.name)).first()


def start_index(session: Session, embedder: Embedder) -> None:
    """Drops every vector, and makes the index this model's."""
    connection = session.connection()
    connection.execute(text("LOCK TABLE embedding_model IN EXCLUSIVE MODE"))
    connection.execute(delete(EmbeddingModel))
    connection.execute(text(f"TRUNCATE chunk_vector; DROP INDEX IF EXISTS {HNSW_INDEX}"))
    connection.execute(update(Text).where(col(Text.is_embedded)).values(is_embedded=False))
    connection.execute(text(hnsw_definition(embedder.dimensions)))
    session.add(EmbeddingModel(name=embedder.name, dimensions=embedder.dimensions))
    session.flush()


def hnsw_definition(dimensions: int) -> str:
    """No migration makes this index, because its width is the model's."""
    return (
        f"CREATE INDEX {HNSW_INDEX} ON chunk_vector USING hnsw (({indexed_part(dimensions)}) halfvec_ip_ops)"
        f" WITH (ef_construction = {_NEIGHBOURS_CONSIDERED})"
    )


def indexed_part(dimensions: int) -> str:
    """SQL for what the index holds of a vector: all of it, or as many of its first dimensions as fit."""
    if dimensions <= WIDEST_INDEX:
        return f"embedding::halfvec({dimensions:d})"
    return f"subvector(embedding, 1, {WIDEST_INDEX})::halfvec({WIDEST_INDEX})"
