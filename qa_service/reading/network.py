"""Runs a trained network through onnxruntime, in int8, and on a GPU where onnxruntime has one."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from retrieval.clauses.weights import Floats

_PROVIDERS = ("CUDAExecutionProvider", "CPUExecutionProvider")


class Network:
    def __init__(self, path: Path) -> None:
        # Or it reports to Microsoft from the moment that it is imported, before its own switch can be reached.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        options = onnxruntime.SessionOptions()
        # Rows are read side by side, which scales better than sharing out one.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        providers = [each for each in _PROVIDERS if each in onnxruntime.get_available_providers()]
        self._session = onnxruntime.InferenceSession(path.read_bytes(), options, providers=providers)

    def run(self, ids: Sequence[int]) -> list[Floats]:
        """Each head's output for one row."""
        return list(self._session.run(None, {"ids": np.array(ids, dtype=np.int64)}))
