"""The DeBERTa-v3 encoder (He, Gao and Chen 2021) beneath the reader and the planner.

transformers' own pads every row and scores all 512 distances for each. This one packs rows end to end, scores only
the distances in a row, and skips the rows that have no gradient, so that a processor can train it.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from qa_service.reading.tokens import MOST_TOKENS
from retrieval.hub import pinned_file

# Both were tuned from deberta-v3-xsmall, so their weights can be averaged. Both are under Apache 2.0.
RERANKER = ("mixedbread-ai/mxbai-rerank-xsmall-v1", "b5c6e9da73abc3711f593f705371cdbe9e0fe422")
ENTAILER = ("cross-encoder/nli-deberta-v3-xsmall", "a150876415327c80daeff35ca6f68f5ed8cf5c24")
_OF_THE_RERANKER = 0.6
WIDTH, _HEADS, _LAYERS = 384, 6, 12
_BUCKETS, _FARTHEST = 256, 511
_SCALE = 1 / math.sqrt(3 * WIDTH // _HEADS)


class _SparingProduct(torch.autograd.Function):  # type: ignore[misc]
    @staticmethod
    def forward(context: Any, rows: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
        context.save_for_backward(rows, weight)
        return functional.linear(rows, weight, bias)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        rows, weight = context.saved_tensors
        live = gradient[:, ::32].ne(0).any(dim=1).nonzero()[:, 0]
        gradient = gradient[live]
        return torch.zeros_like(rows).index_copy_(0, live, gradient @ weight), gradient.T @ rows[live], gradient.sum(0)


class _Linear(nn.Linear):  # type: ignore[misc]
    def forward(self, rows: Tensor) -> Tensor:
        if self.training:
            return _SparingProduct.apply(rows, self.weight, self.bias)
        return rows @ self.weight.T + self.bias  # as MatMul, which onnxruntime can quantise


class Layer(nn.Module):  # type: ignore[misc]
    def __init__(self, dropped: float) -> None:
        super().__init__()
        self.drop = nn.Dropout(dropped)
        self.project, self.gather = _Linear(WIDTH, 3 * WIDTH), _Linear(WIDTH, WIDTH)
        self.widen, self.narrow = _Linear(WIDTH, 4 * WIDTH), _Linear(4 * WIDTH, WIDTH)
        self.first_norm, self.second_norm = nn.LayerNorm(WIDTH, eps=1e-7), nn.LayerNorm(WIDTH, eps=1e-7)
        # Each distance's key and query, by head, farthest first. They stay as the base model has them.
        self.register_buffer("distances", torch.zeros(2, _HEADS, WIDTH // _HEADS, 2 * MOST_TOKENS - 1))

    def forward(self, tokens: Tensor, lengths: Sequence[int] | None) -> Tensor:
        projected = self.project(tokens)
        rows = projected.split(list(lengths)) if lengths else [projected]
        tokens = self.first_norm(tokens + self.drop(self.gather(torch.cat([self._attend(row) for row in rows]))))
        return self.second_norm(tokens + self.drop(self.narrow(functional.gelu(self.widen(tokens)))))

    def _attend(self, row: Tensor) -> Tensor:
        length = row.shape[0]
        queries, keys, values = row.reshape(length, 3, _HEADS, -1).permute(1, 2, 0, 3).unbind()
        near = self.distances[..., MOST_TOKENS - length : MOST_TOKENS + length - 1]
        by_distance = _skewed(queries @ near[0], length) + _skewed(keys @ near[1], length).transpose(1, 2)
        weights = torch.softmax((queries @ keys.transpose(1, 2) + by_distance) * _SCALE, dim=-1)
        return (weights @ values).transpose(0, 1).reshape(length, WIDTH)


class Encoder(nn.Module):  # type: ignore[misc]
    def __init__(self, pieces: int, layers: int, dropped: float) -> None:
        super().__init__()
        self.embeddings, self.norm = nn.Embedding(pieces, WIDTH), nn.LayerNorm(WIDTH, eps=1e-7)
        self.embeddings.requires_grad_(False)  # so that a piece which training never met keeps its meaning
        self.layers = nn.ModuleList(Layer(dropped) for _ in range(layers))

    def forward(self, ids: Tensor, lengths: Sequence[int] | None = None) -> tuple[Tensor, Tensor]:
        """A vector for each token, and one for each row."""
        tokens = self.norm(self.embeddings(ids))
        for layer in self.layers:
            tokens = layer(tokens, lengths)
        return tokens, tokens[torch.tensor([0, *lengths[:-1]]).cumsum(0)] if lengths else tokens[:1]


def pretrained_weights() -> tuple[dict[str, Tensor], dict[str, Tensor]]:
    """The reranker's and the entailer's."""
    reranker, entailer = (load_file(pinned_file(*each, "model.safetensors")) for each in (RERANKER, ENTAILER))
    return reranker, entailer


def pretrained_encoder(
    pieces: Sequence[int], *, reranker_share: float = _OF_THE_RERANKER, layers: int = _LAYERS, dropped: float = 0
) -> Encoder:
    """With the embeddings of these pieces alone."""
    reranker, entailer = pretrained_weights()
    base = {
        name.removeprefix("deberta."): torch.lerp(entailer[name].float(), weight.float(), reranker_share)
        for name, weight in reranker.items()
        if name.startswith("deberta.")
    }
    state = {"embeddings.weight": base["embeddings.word_embeddings.weight"][list(pieces)]}
    state |= {f"norm.{kind}": base[f"embeddings.LayerNorm.{kind}"] for kind in ("weight", "bias")}
    for at in range(layers):
        state |= {f"layers.{at}.{name}": weight for name, weight in _layer_of(base, at).items()}
    encoder = Encoder(len(pieces), layers, dropped)
    encoder.load_state_dict(state)
    return encoder


def _layer_of(base: Mapping[str, Tensor], at: int) -> dict[str, Tensor]:
    names = {
        "project": [f"attention.self.{each}_proj" for each in ("query", "key", "value")],
        "gather": ["attention.output.dense"],
        "first_norm": ["attention.output.LayerNorm"],
        "widen": ["intermediate.dense"],
        "narrow": ["output.dense"],
        "second_norm": ["output.LayerNorm"],
    }
    state = {
        f"{name}.{kind}": torch.cat([base[f"encoder.layer.{at}.{part}.{kind}"] for part in parts])
        for name, parts in names.items()
        for kind in ("weight", "bias")
    }
    norm = base["encoder.LayerNorm.weight"], base["encoder.LayerNorm.bias"]
    distances = functional.layer_norm(base["encoder.rel_embeddings.weight"], [WIDTH], *norm, eps=1e-7)[_buckets()]
    projected = functional.linear(distances, state["project.weight"], state["project.bias"])
    queries, keys, _ = projected.reshape(len(distances), 3, _HEADS, -1).permute(1, 2, 3, 0)
    return state | {"distances": torch.stack([keys.flip(-1), queries])}


def _buckets() -> Tensor:
    """Of each distance, rising. Near ones have a bucket each, and far ones share by their logarithm."""
    distances, near = torch.arange(1 - MOST_TOKENS, MOST_TOKENS), _BUCKETS // 2
    far = torch.ceil(torch.log(distances.abs().clamp(min=1) / near) / math.log(_FARTHEST / near) * (near - 1)) + near
    return torch.where(distances.abs() <= near, distances, far * distances.sign()).long() + _BUCKETS


def _skewed(scores: Tensor, length: int) -> Tensor:
    """From [head, token, distance] to [head, token, other token], by shifting each token's row one further."""
    flat = scores.flatten(1)[:, length - 1 : -1]
    return flat.reshape(_HEADS, length, -1)[..., :length]
