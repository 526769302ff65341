"""Weighs what the reader made of a shortlist: which passage answers, how sure that is, and what may be said of it.

Each step gives its cues apart from its blend, so that `pincite train` fits the blends on the very same cues.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Literal, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import entr, logit, softmax

from qa_service.reading.blend import TRAINED, Blend, chance_by, chances_of
from qa_service.reading.leads import Lead, lead_in
from qa_service.reading.passages import LONGEST_PASSAGE, with_its_list
from qa_service.reading.reader import VERDICTS, Reading, Verdict
from retrieval.clauses.weights import Floats
from retrieval.contract_text import ContractText, Span

JUDGE_FILE = "judge.npz"
RIVAL = 0.2  # a sentence with this much of the best one's chance is cited too
_BECOMES_PLAIN = (0.1, 0.45)  # few everyday questions lie above, and few plain ones below
_CONTRADICTION = 1.2
_BLENDS = ("choice", "rightness", "silence", "lead", "verdict")


class Shortlist(NamedTuple):
    text: ContractText
    sentences: list[int]
    readings: list[Reading]
    chances: Floats  # of each, before it was read
    unread: float  # the chance, then, of all the other sentences together
    cues: Floats  # [sentence, cue], from which those chances came
    plain: float  # the chance that the question asks for a type of clause as a whole

    def choice_cues(self) -> Floats:
        read, before = np.array([each.relevance for each in self.readings]), _log_odds(self.chances)
        own = [read, read - read.max(), before, before - before.max()]
        others = [
            np.maximum(read, 0),
            read.max(),
            before.max(),
            _log_odds(np.array([each.verdicts[-1] for each in self.readings])),
            np.array([each.edges.max(initial=-10) for each in self.readings]),
        ]
        cues = np.broadcast_arrays(*own, *(self.plain * each for each in own), *others)
        return np.concatenate([np.stack(cues, axis=1), self.cues], axis=1)


@dataclass(frozen=True)
class Choice:
    shortlist: Shortlist
    log_odds: Floats

    @cached_property
    def chances(self) -> Floats:
        return chances_of(self.log_odds)

    @cached_property
    def order(self) -> list[int]:
        """Places on the shortlist, best first."""
        return list(np.argsort(-self.log_odds, kind="stable").tolist())

    @cached_property
    def quote(self) -> Span:
        """The best sentence, with its list, and with a neighbour in its clause that may as well be the answer."""
        text, sentences, best = self.shortlist.text, self.shortlist.sentences, self.order[0]
        quote = with_its_list(text, text.sentences[sentences[best]])
        for at in self.order[1:]:
            own, other = text.sentences_in(quote), with_its_list(text, text.sentences[sentences[at]])
            is_beside = sentences[at] in (own.start - 1, own.stop) and _run_on(text, *sorted([quote, other]))
            both = Span(min(quote.start, other.start), max(quote.end, other.end))
            if is_beside and self.chances[at] >= RIVAL * self.chances[best] and len(text[both]) <= LONGEST_PASSAGE:
                quote = both
        return quote

    @cached_property
    def lead(self) -> Lead | None:
        """Its span is in the contract."""
        sentence = self.shortlist.text.sentences[self.shortlist.sentences[self.order[0]]]
        if lead := lead_in(self.shortlist.text[sentence], self._best):
            return lead._replace(span=Span(sentence.start + lead.span.start, sentence.start + lead.span.end))
        return None

    @property
    def verdict(self) -> Verdict | None:
        return VERDICTS[int(self._best.verdicts.argmax())]

    def outcome_cues(self) -> Floats:
        shortlist, quoted = self.shortlist, self.shortlist.text.sentences_in(self.quote)
        in_quote = self.chances[[at in quoted for at in shortlist.sentences]].sum()
        own = np.array([_log_odds(in_quote), _log_odds(self.chances.sum()), self._best.relevance])
        others = [
            shortlist.plain,
            _log_odds(in_quote / self.chances.sum()),
            entr(softmax(self.log_odds)).sum(),
            max(each.relevance for each in shortlist.readings),
            _log_odds(shortlist.unread),
        ]
        return np.array([*own, *(shortlist.plain * own), *others])

    def lead_cues(self, confidence: float) -> Floats:
        assert self.lead
        span, chance, chance_of_any = self.lead
        chances = [chance, chance_of_any, chance / (chance_of_any + 1e-9), confidence, self._best.verdicts[-1]]
        has_figure = any(map(str.isdigit, self.shortlist.text[span]))
        return np.array([*_log_odds(np.array(chances)), np.log(span.end - span.start), has_figure])

    def verdict_cues(self, confidence: float) -> Floats:
        verdicts, at = self._best.verdicts, int(self._best.verdicts.argmax())
        agreed = softmax(self.log_odds) @ np.array([each.verdicts[at] for each in self.shortlist.readings])
        chances = [verdicts[at], verdicts[at] / (verdicts[at] + verdicts[int(at == 0)]), agreed, confidence]
        return np.array([*_log_odds(np.array(chances)), at == 0, at == 1, np.log(1 + len(self._best.offsets))])

    @property
    def _best(self) -> Reading:
        return self.shortlist.readings[self.order[0]]


class Thresholds(NamedTuple):
    """The least confidence at which each is said."""

    found: float
    absent: float
    lead: float
    verdict: float
    supports: float  # the reader's least relevance for a quote that a model gives as proof
    # Several passages may answer a plain question and lawyers mark but some, so its confidence is understated.
    found_if_plain: float
    absent_if_plain: float


class Judgement(NamedTuple):
    choice: Choice
    outcome: Literal["found", "absent", "undetermined"]
    confidence: float  # that the quote answers
    silence: float  # that nothing does
    lead: Span | None
    verdict: Verdict | None


@dataclass(frozen=True)
class Judge:
    choice: Blend
    rightness: Blend
    silence: Blend
    lead: Blend
    verdict: Blend
    thresholds: Thresholds

    def judge(self, choice: Choice) -> Judgement:
        cues, least = choice.outcome_cues(), self.thresholds
        confidence, silence = chance_by(self.rightness, cues), chance_by(self.silence, cues)
        plain = choice.shortlist.plain
        is_silent = silence >= between(least.absent, least.absent_if_plain, plain)
        is_found = confidence >= between(least.found, least.found_if_plain, plain)
        if not is_found or (is_silent and agree(silence, confidence)):
            return Judgement(choice, "absent" if is_silent else "undetermined", confidence, silence, None, None)
        lead, verdict = choice.lead, choice.verdict
        if verdict or (lead and chance_by(self.lead, choice.lead_cues(confidence)) < least.lead):
            lead = None
        if verdict and chance_by(self.verdict, choice.verdict_cues(confidence)) < least.verdict:
            verdict = None
        return Judgement(choice, "found", confidence, silence, lead.span if lead else None, verdict)

    def save(self, path: Path) -> None:
        arrays = {key: array for name in _BLENDS for key, array in getattr(self, name).arrays(name).items()}
        np.savez(path, allow_pickle=False, thresholds=self.thresholds, **arrays)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as saved:
            blends = {name: Blend.from_arrays(saved, name) for name in _BLENDS}
            return cls(**blends, thresholds=Thresholds(*saved["thresholds"].tolist()))


@cache
def shipped_judge() -> Judge:
    return Judge.load(TRAINED / JUDGE_FILE)


def between(usual: float, if_plain: float, plain: Floats | float) -> Floats:
    return np.asarray(np.interp(plain, _BECOMES_PLAIN, (usual, if_plain)))


def agree(silence: Floats | float, confidence: Floats | float) -> NDArray[np.bool_]:
    """The two chances exclude each other. Where both are high, as for a very short contract, the passage is given."""
    return np.asarray(silence + confidence < _CONTRADICTION)


def _log_odds(chances: Floats | float) -> Floats:
    return np.asarray(logit(np.clip(chances, 1e-4, 1 - 1e-4)))


def _run_on(text: ContractText, first: Span, second: Span) -> bool:
    return not text[first].endswith(".") or text.clauses_at(first.end - 1)[:1] == text.clauses_at(second.start)[:1]
