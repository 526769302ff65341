"""The reader in torch: an encoder with three heads."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from eval.training.encoder import WIDTH, Encoder, pretrained_weights


class ReaderNetwork(nn.Module):  # type: ignore[misc]
    OUTPUTS = ("relevance", "verdicts", "edges")

    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self.encoder = encoder
        self.relevance = nn.Sequential(nn.Linear(WIDTH, WIDTH), nn.GELU(), nn.Linear(WIDTH, 1))
        self.verdict = nn.Sequential(nn.Linear(WIDTH, WIDTH), nn.GELU(), nn.Linear(WIDTH, 4))
        self.edges = nn.Linear(WIDTH, 2)

    def forward(self, ids: Tensor, lengths: Sequence[int] | None = None) -> tuple[Tensor, Tensor, Tensor]:
        """For each row its relevance and verdict; for each token, whether it begins or ends the answer."""
        tokens, rows = self.encoder(ids, lengths)
        return self.relevance(rows)[:, 0], self.verdict(rows), self.edges(tokens)


def pretrained_reader(encoder: Encoder) -> ReaderNetwork:
    network, (reranker, entailer) = ReaderNetwork(encoder), pretrained_weights()
    state = network.state_dict()
    for kind in ("weight", "bias"):
        # No, yes and "only if" start from contradiction, entailment and neither.
        verdicts = entailer[f"classifier.{kind}"]
        state |= {
            f"relevance.0.{kind}": reranker[f"pooler.dense.{kind}"],
            f"relevance.2.{kind}": reranker[f"classifier.{kind}"],
            f"verdict.0.{kind}": entailer[f"pooler.dense.{kind}"],
            f"verdict.2.{kind}": torch.cat([verdicts, torch.zeros_like(verdicts[:1])]) / 2,
        }
    network.load_state_dict(state)
    return network
