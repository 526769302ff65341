"""The tagger in torch: an encoder with a head for each thing that is said of a word, or of the whole question."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from eval.training.encoder import WIDTH, Encoder
from qa_service.asking.planning.tagger import OF_A_WORD, OF_THE_WHOLE, OPS, ROLES, WANTS
from qa_service.cli.terminal import with_progress

UNTAUGHT = -100  # the label that torch's losses pass over
_IN_A_STEP, _RATE, _RATE_OF_HEADS, _WARM_UP = 32, 2.5e-4, 2e-3, 100
_WEIGHTS = {"want": 4.0, "follows": 2.0, "subject": 1.5}  # a question has many words, and one want
_DOUBT = 0.01  # that a label is right


class Lesson(NamedTuple):
    ids: list[int]
    labels: dict[str, list[int]]  # one for each piece, or one for the whole


class TaggerNetwork(nn.Module):  # type: ignore[misc]
    OUTPUTS = (*OF_A_WORD, *OF_THE_WHOLE)

    def __init__(self, encoder: Encoder, subjects: int) -> None:
        super().__init__()
        choices = {"role": len(ROLES), "op": len(OPS), "want": len(WANTS), "subject": subjects}
        self.encoder = encoder
        self.said = nn.ModuleDict({name: nn.Linear(WIDTH, choices.get(name, 2)) for name in self.OUTPUTS})

    def forward(self, ids: Tensor, lengths: Sequence[int] | None = None) -> list[Tensor]:
        tokens, rows = self.encoder(ids, lengths)
        return [head(tokens if name in OF_A_WORD else rows) for name, head in self.said.items()]


def teach(network: TaggerNetwork, lessons: Sequence[Lesson]) -> None:
    """One pass, in the order given."""
    groups = [{"params": network.encoder.parameters()}, {"params": network.said.parameters(), "lr": _RATE_OF_HEADS}]
    optimiser = torch.optim.AdamW(groups, _RATE, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    starts = range(0, len(lessons), _IN_A_STEP)
    rates = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((1 + step) / _WARM_UP, 1 - step / len(starts))
    )
    for start in with_progress(starts, len(starts), "Training the planner"):
        optimiser.zero_grad()
        _loss(network, lessons[start : start + _IN_A_STEP]).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimiser.step()
        rates.step()


def _loss(network: TaggerNetwork, lessons: Sequence[Lesson]) -> Tensor:
    ids, losses = torch.tensor([piece for each in lessons for piece in each.ids]), []
    for name, scores in zip(network.OUTPUTS, network(ids, [len(each.ids) for each in lessons]), strict=True):
        labels = torch.tensor([label for each in lessons for label in each.labels[name]])
        loss = functional.cross_entropy(scores, labels, reduction="sum", label_smoothing=_DOUBT)
        losses.append(_WEIGHTS.get(name, 1.0) * loss)
    return torch.stack(losses).sum() / len(lessons)
