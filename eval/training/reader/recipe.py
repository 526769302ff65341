"""The whole of the reader's training, in order."""

import random
from collections.abc import Sequence
from concurrent.futures import Executor
from pathlib import Path

import torch

from eval.training.encoder import pretrained_encoder
from eval.training.export import export
from eval.training.reader.blending import train_shortlister
from eval.training.reader.cases import Studied
from eval.training.reader.judging import fit_judge, read_cases
from eval.training.reader.lessons import topics_of
from eval.training.reader.network import pretrained_reader
from eval.training.reader.teaching import Teacher
from eval.training.vocabulary import trimmed_tokenizer
from qa_service.cli.terminal import note, with_progress
from qa_service.reading.judge import JUDGE_FILE
from qa_service.reading.ranking import SHORTLIST_FILE, Shortlister
from qa_service.reading.reader import MODEL_FILE, TOKENIZER_FILE, Reader

_PIECES = 28_000  # with more, the model would not fit in 40 MB
_SAMPLE = 20  # cases, from which the range of each activation is taken


def fit_shortlist(studied: Sequence[Studied], folder: Path) -> Shortlister:
    note("Fitting the shortlist")
    torch.set_num_threads(1)  # the work is shared out by case, which scales better
    shortlister = train_shortlister([each for each in studied if not each.is_held_aside])
    shortlister.save(folder / SHORTLIST_FILE)
    return shortlister


def train_reader(studied: Sequence[Studied], shortlister: Shortlister, folder: Path, pool: Executor) -> None:
    taught = [each for each in studied if not each.is_held_aside]
    questions = (case.question.as_asked for each in taught for case in each.cases)
    texts = [*(each.contract.source.text.content for each in studied), *questions]
    tokenizer, pieces = trimmed_tokenizer(texts, _PIECES)
    topics = list(topics_of(taught, shortlister))
    torch.manual_seed(0)
    teacher = Teacher(pretrained_reader(pretrained_encoder(pieces)), tokenizer)
    for name, plan in (("first", teacher.first_pass), ("second", teacher.second_pass)):
        steps = list(plan(topics))
        for step, rate in with_progress(steps, len(steps), f"Training the reader, {name} pass"):
            teacher.step(step, rate, pool)
    lessons = [each.next_lesson(tokenizer, random.Random(0)) for each in topics[:: 1 + len(topics) // _SAMPLE]]
    export(teacher.network, [row.ids for lesson in lessons for row in lesson.rows], folder / MODEL_FILE)
    tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)


def fit_outcomes(studied: Sequence[Studied], shortlister: Shortlister, reader: Reader, folder: Path) -> None:
    held_aside = [each for each in studied if each.is_held_aside]
    progress = with_progress(held_aside, len(held_aside), "Reading the contracts that were held aside")
    fit_judge([list(read_cases(each, reader, shortlister)) for each in progress]).save(folder / JUDGE_FILE)
