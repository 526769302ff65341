"""`pincite train`."""

import os
from collections.abc import Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import click

from eval.datasets.contractnli import load_contractnli
from eval.datasets.cuad import CuadContract, load_cuad
from eval.datasets.terms_of_service import load_terms_of_service
from eval.opening import open_file
from eval.training.examples import Example, from_cuad, from_terms_of_service
from eval.training.nda import NdaExample, train_nda_model
from eval.training.ordinary_words import list_ordinary_words
from eval.training.ranker import train_ranker
from eval.training.router import train_router
from eval.wordings import load_wordings
from qa_service.asking.planning import tagger
from qa_service.cli.adapting import train_from_feedback
from qa_service.cli.terminal import note, say, with_progress
from qa_service.errors import InvalidInput
from qa_service.reading.blend import TRAINED
from qa_service.reading.reader import Reader
from qa_service.review.nda import check
from qa_service.shelf import OpenContract
from retrieval.clauses.weights import WEIGHTS
from retrieval.embedding import QuantizedEmbedder
from retrieval.naming.ordinary import ORDINARY_WORDS_FILE
from retrieval.word_vectors import WORD_VECTORS_FILE

_PARTS = ["ranker", "router", "planner", "words", "search", "reader", "nda"]
_FEWEST_CONTRACTS = 8


@click.command()
@click.argument("data", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--only", type=click.Choice(_PARTS), multiple=True, help="Train this part alone. May be repeated.")
@click.option("--output", type=click.Path(file_okay=False, path_type=Path), help="By default, over the shipped files.")
@click.option("--from-feedback", is_flag=True, help="Adapt the reader to the answers that your team has corrected.")
def train(data: Path | None, only: Sequence[str], output: Path | None, from_feedback: bool) -> None:
    """Rebuild the shipped weights, or adapt the reader to your own contracts.

    \b
    DATA holds the public sets, in their authors' formats:
      cuad/train/ or cuad/   for the ranker, the word vectors, search and the reader
      unfair-tos/            for the same
      everyday/train/        for the word vectors, search and the reader
      contractnli/           for those, and for the nda playbook
    """
    if from_feedback == bool(data) or (from_feedback and (only or output)):
        raise click.UsageError("Give DATA to rebuild the shipped weights, or --from-feedback by itself.")
    if data is None:
        return train_from_feedback()
    parts, folder, wordings = set(only or _PARTS), output or WEIGHTS, load_wordings("train")
    folder.mkdir(parents=True, exist_ok=True)
    ndas = load_contractnli(data / "contractnli") if "nda" in parts else []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        if "router" in parts:
            note("Training the question router")
            train_router(wordings, QuantizedEmbedder()).save(folder / "router.npz")
        if "planner" in parts:
            _train_planner(output)
        if parts & {"ranker", "words", "search", "reader"}:
            cuad = _train_ranker(data, folder if "ranker" in parts else None, pool)
        if parts & {"words", "search", "reader"}:
            _train_reading(data, cuad, parts, output, pool)
    if ndas:
        note("Training the NDA checker")
        train_nda_model(list(map(NdaExample.of, ndas))).save(output / check.WEIGHTS.name if output else check.WEIGHTS)
    return say(f"Saved to {output}." if output else "Saved. Restart the server, and it labels stored contracts again.")


def _train_planner(output: Path | None) -> None:
    from eval.training.planner.recipe import questions_to_learn, train_planner  # it imports torch

    train_planner(output or tagger.TRAINED, questions_to_learn())


def _train_ranker(data: Path, folder: Path | None, pool: Executor) -> list[tuple[CuadContract, OpenContract]]:
    """Returns CUAD's contracts, each labelled by a ranker that had not seen it."""
    terms, contracts = _terms_of_service(data / "unfair-tos"), _cuad(data / "cuad")
    opened = [open_file(each.path) for each in with_progress(contracts, len(contracts), "Reading")]
    examples = [from_cuad(own.source.text, each.passages) for each, own in zip(contracts, opened, strict=True)] + terms
    note("Training the clause ranker")
    ranker, held_out = train_ranker(examples, pool.map)
    if folder:
        ranker.save(folder / "ranker.npz")
        ordinary = list_ordinary_words((each.text for each in examples), load_wordings("train"))
        (folder / ORDINARY_WORDS_FILE).write_text("\n".join(ordinary) + "\n", encoding="utf-8")
    return [
        (each, replace(own, labels=ranker.calibrate(own.source.text, margins)))
        for each, own, margins in zip(contracts, opened, held_out, strict=False)
        if own.source.text.sentences
    ]


def _train_reading(
    data: Path, cuad: Sequence[tuple[CuadContract, OpenContract]], parts: set[str], output: Path | None, pool: Executor
) -> None:
    # They import torch, which the other parts need not wait for.
    from eval.training.reader import corpus, recipe
    from eval.training.word_vectors import english_words, train_word_vectors

    note("Embedding the contracts and their questions")
    studied = list(corpus.study(data, cuad, load_wordings("train"), pool.map))
    if "words" in parts:
        note("Training the word vectors")
        taught = [each for each in studied if not each.is_held_aside]
        train_word_vectors(taught, QuantizedEmbedder(), english_words()).save((output or WEIGHTS) / WORD_VECTORS_FILE)
    if not parts & {"search", "reader"}:
        return
    folder, with_reader = output or TRAINED, "reader" in parts
    shortlister = recipe.fit_shortlist(studied, folder)
    if with_reader:
        recipe.train_reader(studied, shortlister, folder, pool)
    recipe.fit_outcomes(studied, shortlister, Reader(folder if with_reader else TRAINED), folder)


def _cuad(folder: Path) -> list[CuadContract]:
    contracts = load_cuad(folder / "train" if (folder / "train").is_dir() else folder)
    if len(contracts) < _FEWEST_CONTRACTS:
        raise InvalidInput(f"Training needs at least {_FEWEST_CONTRACTS} contracts, and {folder} has fewer.")
    return contracts


def _terms_of_service(folder: Path) -> list[Example]:
    if not (documents := load_terms_of_service(folder)):
        raise InvalidInput(f"{folder} has no sentences/*.txt. Put the terms-of-service set there.")
    return list(map(from_terms_of_service, documents))
