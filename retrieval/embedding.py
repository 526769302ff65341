"""Turns words into unit vectors.

sentence-transformers is the reference, and loads any model from the hub or a folder. On a CPU the default model
runs in int8 through onnxruntime instead, which is faster and spares the server torch's start-up time and memory.
"""

import shutil
import threading
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from retrieval.contract_text import Span
from retrieval.hub import pinned_file
from retrieval.onnx_session import open_session

DEFAULT_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
# An index knows its model by name alone, so only commits with the same weights may take these ones' place.
_DEFAULT_MODEL_COMMIT = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
_DEFAULT_MODEL_AS_ONNX = ("Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9")
_DEFAULT_MODEL_TOKENS = 256

Vectors = NDArray[np.float32]


class Passage(NamedTuple):
    text: str
    sentences: Sequence[Span] = ()  # within `text`


class Embedded(NamedTuple):
    vector: Vectors
    sentences: Vectors  # a row for each sentence


class Embedder(ABC):
    name: str
    dimensions: int

    @abstractmethod
    def embed_query(self, query: str) -> Vectors: ...

    @abstractmethod
    def embed_passages(self, passages: Sequence[Passage]) -> list[Embedded]: ...


class QuantizedEmbedder(Embedder):
    name = DEFAULT_MODEL
    dimensions = 384

    def __init__(self) -> None:
        self._session = open_session(pinned_file(*_DEFAULT_MODEL_AS_ONNX, "onnx/model_quantized.onnx"))
        self._tokenizer = default_tokenizer()
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_DEFAULT_MODEL_TOKENS)

    def embed_query(self, query: str) -> Vectors:
        return self._embed(Passage(query)).vector

    def embed_passages(self, passages: Sequence[Passage]) -> list[Embedded]:
        # One at a time: int8 scales are set for a whole batch, so a vector would depend on its neighbours.
        return [self._embed(passage) for passage in passages]

    def _embed(self, passage: Passage) -> Embedded:
        encoding = self._tokenizer.encode(passage.text)
        ids = np.array([encoding.ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        tokens = self._session.run(None, inputs)[0][0]
        vector = unit(tokens.mean(axis=0))
        return Embedded(vector, _pool_sentences(tokens, encoding.offsets, passage.sentences, vector))


class ReferenceEmbedder(Embedder):
    def __init__(self, name: str) -> None:
        from sentence_transformers import SentenceTransformer

        self.name = name
        self._model = SentenceTransformer(name, revision=_DEFAULT_MODEL_COMMIT if name == DEFAULT_MODEL else None)
        self._lock = threading.Lock()  # its tokenizer cannot be shared between threads
        self.dimensions = len(self.embed_query("contract"))

    def embed_query(self, query: str) -> Vectors:
        with self._lock:
            return unit(self._model.encode_query(query, show_progress_bar=False))

    def embed_passages(self, passages: Sequence[Passage]) -> list[Embedded]:
        # Not every model pools by the mean of its tokens, so each sentence is embedded in its own right.
        embedded = []
        for passage in passages:
            texts = [passage.text, *(passage.text[start:end] for start, end in passage.sentences)]
            with self._lock:
                rows = unit(self._model.encode_document(texts, show_progress_bar=False))
            embedded.append(Embedded(rows[0], rows[1:]))
        return embedded


def default_tokenizer() -> Tokenizer:
    return Tokenizer.from_file(pinned_file(*_DEFAULT_MODEL_AS_ONNX, "tokenizer.json"))


def load_embedder(name: str) -> Embedder:
    if name == DEFAULT_MODEL and not _has_gpu():
        return QuantizedEmbedder()
    return ReferenceEmbedder(name)


def _has_gpu() -> bool:
    if not shutil.which("nvidia-smi"):  # asking torch costs seconds
        return False
    import torch

    return bool(torch.cuda.is_available())


def _pool_sentences(
    tokens: Vectors, offsets: Sequence[tuple[int, int]], sentences: Sequence[Span], whole: Vectors
) -> Vectors:
    """Sentence vectors from the pass that embedded their chunk: they cost nothing, and have seen their heading."""
    ends = np.array([end for _, end in offsets])
    rows = []
    for sentence in sentences:
        own = tokens[(ends > sentence.start) & (ends <= sentence.end)]
        rows.append(unit(own.mean(axis=0)) if len(own) else whole)
    return np.array(rows, dtype=np.float32).reshape(len(sentences), len(whole))


def unit(vectors: NDArray[np.floating[Any]]) -> Vectors:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-12), dtype=np.float32)
