"""Opens files as the service would, but in memory, so that measuring and training need no database."""

import hashlib
from pathlib import Path
from uuid import NAMESPACE_URL, uuid5

from ingest.prepare import prepare
from qa_service.shelf import OpenContract
from retrieval.citations import Source
from retrieval.clauses.ranker import shipped_ranker
from retrieval.contract_text import ContractText
from retrieval.embedding import Embedder
from retrieval.text_index import TextIndex
from retrieval.vectors import Embedding


def open_file(path: Path, embedder: Embedder | None = None) -> OpenContract:
    return open_bytes(path.name, path.read_bytes(), embedder)


def open_bytes(filename: str, data: bytes, embedder: Embedder | None = None) -> OpenContract:
    prepared = prepare(filename, data)
    own_id = uuid5(NAMESPACE_URL, hashlib.sha256(data).hexdigest())
    source = Source(own_id, 1, own_id, filename, prepared.text, prepared.identity, prepared.unread_pages)
    return OpenContract(source, shipped_ranker().label(prepared.text), index_of(prepared.text, embedder))


def index_of(text: ContractText, embedder: Embedder | None) -> TextIndex:
    return TextIndex(text, Embedding(embedder).of(text) if embedder else None)
