"""Fits the judge on contracts that neither the reader nor the shortlist was trained on."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from eval.training.reader.blending import fit_choice
from eval.training.reader.cases import Case, Studied
from qa_service.reading.blend import Blend, chance_by
from qa_service.reading.close_reading import read_sentences
from qa_service.reading.judge import Choice, Judge, Shortlist, Thresholds, agree, between
from qa_service.reading.ranking import Shortlister
from qa_service.reading.reader import Reader
from retrieval.clauses.weights import Floats

# What each threshold is fitted to keep, on the everyday questions.
FOUND_IS_RIGHT, WRONGLY_ABSENT, LEAD_IS_RIGHT, VERDICT_IS_RIGHT = 0.88, 0.04, 0.86, 0.92
# And on CUAD's, whose labels leave out right passages, so that only what is lost can be told.
RIGHT_QUOTES_KEPT, PLAIN_WRONGLY_ABSENT = 0.98, 0.07
TRUE_QUOTES_KEPT = 0.95
_GRID = np.linspace(0.02, 0.98, 97).tolist()
_FOLDS = 4


class Read(NamedTuple):
    case: Case
    shortlist: Shortlist

    @property
    def right(self) -> list[bool]:
        return [at in self.case.answers for at in self.shortlist.sentences]


class _Said(NamedTuple):
    case: Case
    choice: Choice
    confidence: float
    is_found: bool


def read_cases(studied: Studied, reader: Reader, shortlister: Shortlister) -> Iterator[Read]:
    for case in studied.cases:
        ranking = shortlister.rank(studied.contract, case.question)
        yield Read(case, read_sentences(reader, studied.contract, case.question, ranking, ranking.shortlist()))


def fit_judge(by_contract: Sequence[Sequence[Read]]) -> Judge:
    reads = [read for fold in range(_FOLDS) for own in by_contract[fold::_FOLDS] for read in own]
    cases, choices = [read.case for read in reads], list(_choices_out_of_fold(by_contract))
    is_everyday = np.array([case.source == "everyday" for case in cases])
    is_silent = np.array([not case.answers for case in cases])
    is_right = np.array(list(map(cites_right, cases, choices)))
    cues = [choice.outcome_cues() for choice in choices]
    (rightness, confidences), (silence, silences) = _calibrated(cues, is_right), _calibrated(cues, is_silent)
    plain, is_cuad = (
        np.array([each.shortlist.plain for each in choices]),
        np.array([case.source == "cuad" for case in cases]),
    )

    def found_by(usual: float, if_plain: float) -> NDArray[np.bool_]:
        return ~absent_by(*absent) & (confidences >= between(usual, if_plain, plain))

    def absent_by(usual: float, if_plain: float) -> NDArray[np.bool_]:
        return (silences >= between(usual, if_plain, plain)) & agree(silences, confidences)

    absent = _fit_pair(
        lambda *pair: _share(absent_by(*pair), is_everyday & ~is_silent) <= WRONGLY_ABSENT,
        lambda *pair: _share(absent_by(*pair), is_cuad & ~is_silent) <= PLAIN_WRONGLY_ABSENT,
    )
    found = _fit_pair(
        lambda *pair: _share(is_right, is_everyday & found_by(*pair)) >= FOUND_IS_RIGHT,
        lambda *pair: _share(found_by(*pair), is_cuad & is_right & ~absent_by(*absent)) < RIGHT_QUOTES_KEPT,
    )
    said = list(map(_Said, cases, choices, confidences.tolist(), found_by(*found).tolist()))
    relevances = [max(_relevances(read)) for read in reads if any(read.right)]
    (lead, least_lead), (verdict, least_verdict) = _fit_lead(said), _fit_verdict(said)
    supports = float(np.quantile(relevances, 1 - TRUE_QUOTES_KEPT))
    thresholds = Thresholds(found[0], absent[0], least_lead, least_verdict, supports, found[1], absent[1])
    return Judge(_fit_choice(reads), rightness, silence, lead, verdict, thresholds)


def cites_right(case: Case, choice: Choice) -> bool:
    return any(at in case.answers for at in choice.shortlist.text.sentences_in(choice.quote))


def leads_right(case: Case, choice: Choice) -> bool:
    """It has half of the labelled words, their first figure, and not many more. Labels differ in what they take in."""
    if not (case.span and choice.lead):
        return False
    wanted, given = (re.findall(r"\w+", choice.shortlist.text[each].lower()) for each in (case.span, choice.lead.span))
    figures = [word for word in wanted if word.isdigit()][:1]
    is_short = len(given) <= 2 * len(wanted) + 8
    return (
        is_short and 2 * sum(word in given for word in wanted) >= len(wanted) and all(each in given for each in figures)
    )


def _fit_choice(reads: Sequence[Read]) -> Blend:
    # Where the shortlist missed the answer, there is nothing to learn about choosing.
    reads = [read for read in reads if any(read.right) or not read.case.answers]
    return fit_choice([read.shortlist.choice_cues() for read in reads], [read.right for read in reads], 4, decay=6)


def _choices_out_of_fold(by_contract: Sequence[Sequence[Read]]) -> Iterator[Choice]:
    for fold in range(_FOLDS):
        blend = _fit_choice([read for at, own in enumerate(by_contract) if at % _FOLDS != fold for read in own])
        for read in (read for own in by_contract[fold::_FOLDS] for read in own):
            yield Choice(read.shortlist, blend.log_odds(read.shortlist.choice_cues()))


def _fit_lead(said: Sequence[_Said]) -> tuple[Blend, float]:
    led = _where_given([each for each in said if each.case.knows_span and each.choice.lead], with_verdict=False)
    is_right = np.array([leads_right(each.case, each.choice) for each in led])
    blend, chances = _calibrated([each.choice.lead_cues(each.confidence) for each in led], is_right)
    return blend, _least_for(LEAD_IS_RIGHT, chances, is_right)


def _fit_verdict(said: Sequence[_Said]) -> tuple[Blend, float]:
    judged = _where_given([each for each in said if each.case.knows_verdict], with_verdict=True)
    is_right = np.array([each.case.verdict == each.choice.verdict for each in judged])
    blend, chances = _calibrated([each.choice.verdict_cues(each.confidence) for each in judged], is_right)
    return blend, _least_for(VERDICT_IS_RIGHT, chances, is_right)


def _where_given(said: list[_Said], *, with_verdict: bool) -> list[_Said]:
    """With few cases to train on, it may be that none would be given."""
    return [each for each in said if each.is_found and bool(each.choice.verdict) == with_verdict] or said


def _relevances(read: Read) -> list[float]:
    return [each.relevance for each, is_right in zip(read.shortlist.readings, read.right, strict=True) if is_right]


def _calibrated(cues: Sequence[Floats], is_so: NDArray[np.bool_]) -> tuple[Blend, Floats]:
    blend = fit_choice([each[None] for each in cues], is_so[:, None].tolist(), 2, decay=1)
    return blend, np.array([chance_by(blend, each) for each in cues])


def _fit_pair(
    is_enough: Callable[[float, float], bool], is_enough_if_plain: Callable[[float, float], bool]
) -> tuple[float, float]:
    """The lowest threshold that is enough for usual questions, and for plain ones. Each bears a little on the other."""
    usual = if_plain = 0.5
    for _ in range(3):
        if_plain = next((each for each in _GRID if is_enough_if_plain(usual, each)), _GRID[-1])
        usual = next((each for each in _GRID if is_enough(each, if_plain)), _GRID[-1])
    return usual, if_plain


def _share(is_so: NDArray[np.bool_], among: NDArray[np.bool_]) -> float:
    return float(is_so[among].sum() / max(among.sum(), 1))


def _least_for(precision: float, chances: Floats, is_right: NDArray[np.bool_]) -> float:
    """The lowest threshold at which that share of what passes is right. 1 where there is none."""
    order = np.argsort(-chances)
    is_enough = np.cumsum(is_right[order]) >= precision * np.arange(1, len(order) + 1)
    return float(chances[order][is_enough].min(initial=1.0))
