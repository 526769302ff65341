"""Runs a trained network through onnxruntime, in int8, and on a GPU where onnxruntime has one."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from retrieval.clauses.weights import Floats
from retrieval.onnx_session import open_session


class Network:
    def __init__(self, path: Path) -> None:
        self._session = open_session(path.read_bytes(), may_use_gpu=True)

    def run(self, ids: Sequence[int]) -> list[Floats]:
        """Each head's output for one row."""
        return list(self._session.run(None, {"ids": np.array(ids, dtype=np.int64)}))
