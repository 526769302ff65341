"""Teaches the reader: a pass over every case, then one over those that it found hardest, with mined misses."""

import random
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from itertools import accumulate

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from eval.training.reader.lessons import Lesson, Topic
from eval.training.reader.network import ReaderNetwork

_FROZEN_LAYERS = 4
_RATE, _RATE_OF_NEW_HEADS, _WARM_UP = 1.1e-4, 6e-4, 30
_PARTS, _CASES_IN_A_PART = 4, 4  # of a step; the parts run side by side
SECOND_SHARE = 0.6  # of the cases
_WITHOUT_ITS_ANSWER = 0.25  # weight of asking the same with only the misses on offer
_NEGLIGIBLE = 0.04  # a row's gradient; below it, the row is not worth a backward pass


class Teacher:
    def __init__(self, network: ReaderNetwork, tokenizer: Tokenizer) -> None:
        self.network, self._tokenizer, self._chance = network.train(), tokenizer, random.Random(0)
        for frozen in (network.encoder.norm, *network.encoder.layers[:_FROZEN_LAYERS]):
            frozen.requires_grad_(False)
        new = [*network.edges.parameters(), *network.verdict[2].parameters()]
        self._taught = [each for each in network.parameters() if each.requires_grad]
        others = [each for each in self._taught if not any(each is own for own in new)]
        groups = [{"params": others, "peak": _RATE}, {"params": new, "peak": _RATE_OF_NEW_HEADS}]
        self._optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)

    def first_pass(self, topics: Sequence[Topic]) -> Iterator[tuple[list[Topic], float]]:
        """Each step's cases, and its share of the peak rate."""
        steps = self._in_steps(topics)
        return ((step, min((1 + at) / _WARM_UP, 1 - 0.4 * at / len(steps))) for at, step in enumerate(steps))

    def second_pass(self, topics: Sequence[Topic], share: float = SECOND_SHARE) -> Iterator[tuple[list[Topic], float]]:
        """Drawn by loss, but not by loss alone, as the very hardest are often mislabelled."""
        by_lot = sorted(topics, key=lambda each: self._chance.expovariate(0.25 + min(each.loss, 1.5)))
        steps = self._in_steps(by_lot[: round(share * len(topics))])
        return ((step, 0.6 * (1 - at / len(steps))) for at, step in enumerate(steps))

    def step(self, topics: Sequence[Topic], rate: float, pool: Executor) -> None:
        lessons = [each.next_lesson(self._tokenizer, self._chance) for each in topics]
        parts = [(topics[at::_PARTS], lessons[at::_PARTS]) for at in range(min(_PARTS, len(topics)))]
        for weight, *gradients in zip(self._taught, *pool.map(lambda part: self._gradients(*part), parts), strict=True):
            weight.grad = sum(gradients[1:], gradients[0]) / len(topics)
        torch.nn.utils.clip_grad_norm_(self._taught, 2.0)
        for group in self._optimiser.param_groups:
            group["lr"] = rate * group["peak"]
        self._optimiser.step()

    def _in_steps(self, topics: Sequence[Topic]) -> list[list[Topic]]:
        shuffled, size = self._chance.sample(list(topics), len(topics)), _PARTS * _CASES_IN_A_PART
        return [shuffled[at : at + size] for at in range(0, len(shuffled), size)]

    def _gradients(self, topics: Sequence[Topic], lessons: Sequence[Lesson]) -> Sequence[Tensor]:
        rows = [row for lesson in lessons for row in lesson.rows]
        lengths = [len(row.ids) for row in rows]
        outputs = self.network(torch.tensor([piece for row in rows for piece in row.ids]), lengths)
        relevance, verdicts, edges = apart = [each.detach().requires_grad_() for each in outputs]
        losses, edges_by_row = [0 * torch.stack([each.sum() for each in apart]).sum()], edges.split(lengths)
        firsts = accumulate((len(lesson.rows) for lesson in lessons), initial=0)
        for topic, lesson, at in zip(topics, lessons, firsts, strict=False):
            own = relevance[at : at + len(lesson.rows)]
            losses.append(_loss(lesson, own, verdicts[at], edges_by_row[at]))
            topic.loss = losses[-1].item()
            topic.relevance |= zip(topic.shown, own[lesson.is_answered :].tolist(), strict=True)
        of_relevance, of_verdicts, of_edges = torch.autograd.grad(sum(losses), apart)
        sizes = of_relevance.abs() + of_verdicts.abs().sum(1)
        is_worth = sizes + torch.stack([each.abs().sum() for each in of_edges.split(lengths)]) > _NEGLIGIBLE
        by_token = is_worth.repeat_interleave(torch.tensor(lengths))
        kept = of_relevance * is_worth, of_verdicts * is_worth[:, None], of_edges * by_token[:, None]
        return list(torch.autograd.grad(outputs, self._taught, kept))


def _loss(lesson: Lesson, relevance: Tensor, verdict: Tensor, edges: Tensor) -> Tensor:
    """The rows compete with each other, and with "none", whose score is nought."""
    none_right = functional.softplus(relevance[lesson.is_answered :].logsumexp(0))
    if not lesson.is_answered:
        return none_right
    loss = functional.pad(relevance, (0, 1)).logsumexp(0) - relevance[0] + _WITHOUT_ITS_ANSWER * none_right
    if lesson.verdict is not None:
        loss = loss - verdict.log_softmax(0)[lesson.verdict]
    if lesson.edges is not None:
        row = lesson.rows[0]
        own = torch.cat([edges[:1], edges[row.first : -1]]).log_softmax(0)
        start, end = (max(each - row.first + 1, 0) for each in lesson.edges)
        loss = loss - 0.3 * (own[start, 0] + own[end, 1])
    return loss
