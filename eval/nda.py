"""`pincite eval nda`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import cast
from uuid import uuid4

import click

from eval.datasets.contractnli import LabelledNda, load_contractnli
from eval.findings import Judged, print_figures, score_findings, shipped_rules
from eval.measures import is_hit
from eval.opening import index_of
from eval.training.nda import FEWEST_EXAMPLES, NdaExample, train_nda_model
from ingest.prepare import prepare
from qa_service.cli.terminal import json_option, print_json, with_progress
from qa_service.errors import InvalidInput
from qa_service.llm import ChatModel
from qa_service.reading.evidence import Evidence
from qa_service.reading.finding import find_evidence
from qa_service.reading.question import understand_with
from qa_service.register.families.family import Family, Member
from qa_service.review.checks.policy_rules import check_policies
from qa_service.review.checks.subject import Subject
from qa_service.review.nda.check import check_nda
from qa_service.runtime import Runtime
from qa_service.settings import Settings
from qa_service.shelf import OpenContract
from retrieval.catalog import Card
from retrieval.citations import Source
from retrieval.clauses.ranker import shipped_ranker
from retrieval.embedding import Embedder, load_embedder

_FOLDS = 10


@click.command("nda")
@click.argument("contractnli", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--contracts", type=click.IntRange(1), metavar="N", help="Use only the first N agreements.")
@json_option
def evaluate_nda(contractnli: Path, contracts: int | None, as_json: bool) -> None:
    """Score the nda playbook on a folder of ContractNLI.

    The trained checker is cross-validated. With PINCITE_MODEL set, that model is scored instead.
    """
    ndas, model = load_contractnli(contractnli)[:contracts], ChatModel.from_environment()
    figures = score_findings(list(_judged_by(model, ndas) if model else cross_validated(ndas)))
    print_json(figures) if as_json else print_figures("Rule", figures)


def cross_validated(ndas: Sequence[LabelledNda]) -> Iterator[Judged]:
    """Each agreement is judged by weights, and a calibration, that were learnt without it."""
    if len(ndas) < 2 * FEWEST_EXAMPLES:
        raise InvalidInput(f"Cross-validation needs at least {2 * FEWEST_EXAMPLES} agreements. Give more.")
    examples = list(map(NdaExample.of, ndas))
    for fold in with_progress(range(_FOLDS), _FOLDS, "Cross-validating"):
        model = train_nda_model([each for at, each in enumerate(examples) if at % _FOLDS != fold])
        for nda, example in zip(ndas[fold::_FOLDS], examples[fold::_FOLDS], strict=True):
            for rule, finding in check_nda(example.text, model).items():
                quotes = [] if finding.status == "missing" else [example.text[span] for span in finding.evidence]
                yield _judged(nda, rule, finding.status, quotes)


@dataclass(frozen=True)
class _SubjectInMemory(Subject):
    contract: OpenContract
    embedder: Embedder

    def search(self, words: str, *, by_meaning: bool = True) -> list[Evidence]:
        return [find_evidence(self.contract, understand_with(self.embedder, words))]


def _judged_by(model: ChatModel, ndas: Sequence[LabelledNda]) -> Iterator[Judged]:
    rules, embedder = shipped_rules("nda"), load_embedder(Settings().embedding_model)
    for nda in with_progress(ndas, len(ndas), "Checking"):
        for rule, (verdict, _) in check_policies(rules, _subject(nda, embedder), model).items():
            yield _judged(nda, rule, verdict.status.value, [each.supporting_quote for each in verdict.citations])


def _subject(nda: LabelledNda, embedder: Embedder) -> Subject:
    filename, own_id = f"nda-{nda.id}.txt", uuid4()
    read = prepare(filename, nda.text.encode())
    source = Source(own_id, 1, own_id, filename, read.text, read.identity)
    card = Card(own_id, own_id, own_id, 1, filename, [], read.identity, [], True, "")
    contract = OpenContract(source, shipped_ranker().label(read.text), index_of(read.text, embedder))
    # Only searching needs the runtime.
    return _SubjectInMemory(
        cast(Runtime, None), Family(Member(card, source, shipped_ranker().label(read.text))), contract, embedder
    )


def _judged(nda: LabelledNda, rule: str, status: str, quotes: list[str]) -> Judged:
    label = nda.annotations[rule]
    is_first = any(is_hit(quote, label.passages) for quote in quotes[:1]) if label.passages else None
    return Judged(rule, label.status, status, is_first)
