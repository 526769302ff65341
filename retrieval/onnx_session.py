"""Opens a network in onnxruntime."""

import os
from typing import Any


def open_session(model: str | bytes, *, may_use_gpu: bool = False) -> Any:
    # Or it reports to Microsoft from the moment that it is imported, before its own switch can be reached.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    options = onnxruntime.SessionOptions()
    # Rows are run side by side, which scales better than sharing out one.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    wanted = ["CUDAExecutionProvider"] * may_use_gpu + ["CPUExecutionProvider"]
    providers = [each for each in wanted if each in onnxruntime.get_available_providers()]
    return onnxruntime.InferenceSession(model, options, providers=providers)
