"""The vectors by which one contract is read. The model makes them when the contract is first asked about."""

import os
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple
from uuid import UUID

import numpy as np
from numpy.typing import NDArray
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import Session

from retrieval.contract_text import ContractText, Span
from retrieval.embedding import Embedded, Embedder, Passage, Vectors, unit
from retrieval.tables import TextEmbedding
from retrieval.word_vectors import shipped_word_vectors

MOST_CHUNKS_TO_EMBED = 1000  # about 200 pages; nobody would wait for more, so word vectors stand in


class TextVectors(NamedTuple):
    chunks: Vectors
    sentences: Vectors
    are_of_words: bool = False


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


def sentences_of(contract: ContractText) -> list[str]:
    return [" ".join([*contract.headings_at(each.start)[:1], contract[each]]) for each in contract.sentences]


def vectors_of_words(contract: ContractText) -> TextVectors:
    """Rougher than the model's, and a hundred times quicker."""
    words, chunks = shipped_word_vectors(), [each.text for each in passages_of(contract)]
    return TextVectors(words.of_passages(chunks), words.of_passages(sentences_of(contract)), are_of_words=True)


def can_embed(contract: ContractText) -> bool:
    return 0 < len(contract.chunks) <= MOST_CHUNKS_TO_EMBED


class Embedding:
    """Embeds texts. Of an edited text, only the chunks that changed are embedded again."""

    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        self._known: dict[str, Embedded] = {}

    def start_from(self, session: Session, text_id: UUID, contract: ContractText) -> None:
        if stored := load_vectors(session, text_id, self._embedder):
            for passage, chunk, vector in zip(passages_of(contract), contract.chunks, stored.chunks, strict=True):
                self._known[repr(passage)] = Embedded(vector, stored.sentences[list(contract.sentences_in(chunk))])

    def of(self, contract: ContractText) -> TextVectors:
        """Rounded as stored ones are, so that both give the same answers."""
        if not can_embed(contract):
            return vectors_of_words(contract)
        passages = passages_of(contract)
        missing = {repr(each): [each] for each in passages if repr(each) not in self._known}
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            for key, [made] in zip(missing, pool.map(self._embedder.embed_passages, missing.values()), strict=True):
                self._known[key] = made
        own = [self._known[repr(each)] for each in passages]
        chunks, sentences = np.array([each.vector for each in own]), np.concatenate([each.sentences for each in own])
        return TextVectors(_from_bytes(_as_bytes(chunks)), _from_bytes(_as_bytes(sentences)))


def store_vectors(session: Session, text_id: UUID, embedder: Embedder, vectors: TextVectors) -> None:
    chunks, sentences = (_as_bytes(each).tobytes() for each in (vectors.chunks, vectors.sentences))
    row = insert(TextEmbedding).values(text_id=text_id, model=embedder.name, chunks=chunks, sentences=sentences)
    session.exec(row.on_conflict_do_nothing())


def load_vectors(session: Session, text_id: UUID, embedder: Embedder) -> TextVectors | None:
    if (row := session.get(TextEmbedding, (text_id, embedder.name))) is None:
        return None
    stored = (np.frombuffer(each, np.int8).reshape(-1, embedder.dimensions) for each in (row.chunks, row.sentences))
    chunks, sentences = map(_from_bytes, stored)
    return TextVectors(chunks, sentences)


def _as_bytes(vectors: Vectors) -> NDArray[np.int8]:
    """Only a vector's direction counts, so its scale need not be kept."""
    largest = np.maximum(np.abs(vectors).max(axis=1, keepdims=True), 1e-12)
    return np.asarray(np.rint(127 * vectors / largest), dtype=np.int8)


def _from_bytes(steps: NDArray[np.int8]) -> Vectors:
    return unit(steps.astype(np.float32))
