"""The whole of the planner's training, in order."""

import json
import random
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

import numpy as np
import torch
from tokenizers import Tokenizer

from eval.datasets.everyday import load_everyday
from eval.training.encoder import pretrained_encoder
from eval.training.export import export
from eval.training.planner.composing import Composed, Composer
from eval.training.planner.marked import load_written, variations
from eval.training.planner.phrases import Piece, load_phrases
from eval.training.planner.tagging import UNTAUGHT, Lesson, TaggerNetwork, teach
from eval.training.reader.cases import WRITTEN
from eval.training.vocabulary import trimmed_tokenizer
from eval.wordings import load_wordings
from qa_service.asking.planning.conditions import term_of_type
from qa_service.asking.planning.tagger import (
    LEARNT_FILE,
    MODEL_FILE,
    OPS,
    QUESTION,
    ROLES,
    TOKENIZER_FILE,
    WANTS,
    pieces_of,
    spans_of,
)
from qa_service.reading.tokens import BREAK, OPEN
from retrieval.clauses.ranker import RANKED_TYPES
from retrieval.terms import terms

_COMPOSED, _VARIATIONS = 48_000, 8
_PIECES, _LAYERS, _DROPPED = 14_000, 6, 0.1
_SAMPLE = 100  # lessons


def train_planner(folder: Path, questions: Sequence[Composed], layers: int = _LAYERS) -> None:
    tokenizer, pieces = trimmed_tokenizer({each.text for each in questions}, _PIECES)
    subjects = sorted({piece.subject for each in questions for piece in each.pieces if piece.subject})
    lessons = [lesson_of(each, tokenizer, subjects) for each in questions]
    torch.manual_seed(0)
    network = TaggerNetwork(pretrained_encoder(pieces, layers=layers, dropped=_DROPPED), len(subjects))
    teach(network, lessons)
    export(network, [each.ids for each in lessons[:_SAMPLE]], folder / MODEL_FILE)
    tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)
    framing = {piece.words for each in questions for piece in each.pieces if piece.role == "frame"}
    learnt = {"subjects": subjects, "framing": sorted(set(terms(" ".join(framing))))}
    (folder / LEARNT_FILE).write_text(json.dumps(learnt), encoding="utf-8")


def questions_to_learn(composed: int = _COMPOSED, times: int = _VARIATIONS) -> list[Composed]:
    composer, chance = Composer(load_phrases(), _questions_of_one_contract()), random.Random(0)
    questions = [*(composer.compose() for _ in range(composed)), *variations(load_written(), times, chance)]
    return chance.sample(questions, len(questions))


def lesson_of(question: Composed, tokenizer: Tokenizer, subjects: Sequence[str]) -> Lesson:
    ids, places = pieces_of(tokenizer, question.text)
    ends = list(accumulate(len(each.words) for each in question.pieces))
    owners = np.searchsorted(ends, [each.start for each in spans_of(question.text)], side="right").tolist()
    labels = {"want": [WANTS.index(question.want)], "follows": [int(question.follows)]}
    for place, owner, before in zip(places, owners, [None, *owners], strict=False):
        own = question.pieces[owner]
        said = {
            "role": ROLES.index(own.role),
            "begins": None if own.role == "frame" else own.begins and owner != before,
            "is_name": own.is_name,
            "is_negated": own.is_negated,
            "op": OPS.index(own.op) if own.op else None,
            "subject": subjects.index(own.subject) if own.subject else None,
        }
        for name, label in said.items():
            labels.setdefault(name, [UNTAUGHT] * (len(ids) + 2))[1 + place] = UNTAUGHT if label is None else int(label)
    return Lesson([OPEN, *ids, BREAK], labels)


def _questions_of_one_contract() -> list[Piece]:
    """The everyday ones are nearly all narrower than any type of clause."""
    about = {each.question: QUESTION for each in load_everyday(WRITTEN / "questions.jsonl")}
    for name, listed in load_wordings("train").items():
        about |= dict.fromkeys(listed, term_of_type(name) if name in RANKED_TYPES else QUESTION)
    return [Piece(words, "question", subject=subject) for words, subject in about.items()]
