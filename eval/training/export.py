"""Writes a network as ONNX, a byte a weight."""

import copy
import io
import logging
import warnings
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from eval.training.encoder import Encoder

_SMOOTHING = 0.65
_LARGE = 100_000  # weights


def export(network: nn.Module, sample: Sequence[Sequence[int]], path: Path) -> None:
    """The range of each activation is taken from the sample's rows."""
    network, exported = copy.deepcopy(network).eval().requires_grad_(False), io.BytesIO()
    _smooth(network.encoder, sample)
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network,
            (torch.tensor(sample[0]),),
            exported,
            input_names=["ids"],
            output_names=list(network.OUTPUTS),
            dynamic_axes={"ids": {0: "tokens"}},
            opset_version=20,
            dynamo=False,
        )
    logging.disable(logging.WARNING)  # it advises a step that is of no use here
    try:
        # Seven bits a weight, since processors without VNNI overflow at eight.
        model = onnx.load_from_string(exported.getvalue())
        quantize_dynamic(model, path, ["MatMul"], per_channel=True, reduce_range=True, weight_type=QuantType.QInt8)
    finally:
        logging.disable(logging.NOTSET)
    onnx.save(_with_tables_in_bytes(onnx.load(path)), path)


def _smooth(encoder: Encoder, sample: Sequence[Sequence[int]]) -> None:
    """Moves the few huge activations into the weights, or they would take up all of int8 (Xiao et al. 2023)."""
    linears = [each for layer in encoder.layers for each in layer.children() if isinstance(each, nn.Linear)]
    peaks: dict[nn.Linear, Tensor] = {}
    hooks = [
        each.register_forward_pre_hook(lambda own, inputs: peaks.__setitem__(own, inputs[0].abs().amax(0)))
        for each in linears
    ]
    encoder(torch.tensor([piece for row in sample for piece in row]), list(map(len, sample)))
    for linear, hook in zip(linears, hooks, strict=True):
        hook.remove()
        scale = peaks[linear].clamp(min=0.1) ** _SMOOTHING / linear.weight.abs().amax(0) ** (1 - _SMOOTHING)
        linear.weight *= scale
        linear.register_forward_pre_hook(partial(lambda by, _, inputs: inputs[0] * by, 1 / scale))


def _with_tables_in_bytes(model: onnx.ModelProto) -> onnx.ModelProto:
    """The embeddings, distances and heads. onnxruntime multiplies them out as it loads."""
    graph = model.graph
    for table in [each for each in graph.initializer if each.data_type == each.FLOAT and np.prod(each.dims) > _LARGE]:
        name, values = table.name, numpy_helper.to_array(table)
        scale = np.abs(values).max(axis=-1, keepdims=True) / 127 + 1e-12
        # Far distances share their columns.
        steps, columns = np.unique(np.rint(values / scale).astype(np.int8), axis=-1, return_inverse=True)
        table.CopyFrom(numpy_helper.from_array(steps, f"{name}.steps"))
        graph.initializer.append(numpy_helper.from_array(scale.astype(np.float32), f"{name}.scale"))
        graph.initializer.append(numpy_helper.from_array(columns.ravel().astype(np.int32), f"{name}.columns"))
        graph.node.insert(0, helper.make_node("Mul", [f"{name}.whole", f"{name}.scale"], [name]))
        graph.node.insert(0, helper.make_node("Cast", [f"{name}.spread"], [f"{name}.whole"], to=table.FLOAT))
        graph.node.insert(0, helper.make_node("Gather", [table.name, f"{name}.columns"], [f"{name}.spread"], axis=-1))
    return model
