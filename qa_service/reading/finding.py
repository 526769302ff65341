"""Finds what one contract has on a question, and judges whether that is an answer."""

from collections.abc import Sequence
from dataclasses import replace

from qa_service.reading.caps import asks_for_cap, unreadable_cap, wants_ceiling
from qa_service.reading.close_reading import choose
from qa_service.reading.context import context_of
from qa_service.reading.evidence import EXCERPTS, Evidence, Match, excerpt_of
from qa_service.reading.judge import RIVAL, Judgement, shipped_judge
from qa_service.reading.labelled import evidence_of_type
from qa_service.reading.lessons import Lesson
from qa_service.reading.lookups import (
    clause_asked_for,
    clause_headed,
    definition_asked_for,
    identity_asked_for,
    passages_in,
    unused_term_asked_for,
)
from qa_service.reading.passages import with_its_list
from qa_service.reading.question import Question
from qa_service.reading.ranking import MOST_TO_READ, rank_sentences
from qa_service.shelf import OpenContract
from qa_service.values.ceilings import find_ceiling
from retrieval.citations import Source
from retrieval.clauses.denials import denial_of
from retrieval.contract_text import Span
from retrieval.identity import Party
from retrieval.names import bare_name, name_words

_MOST_CITED = 3
_BY_STRUCTURE = 0.95
_WEAK = "No passage clearly answers this, and the contract is not clearly silent either."


def find_evidence(
    contract: OpenContract,
    question: Question,
    own_companies: Sequence[str] = (),
    *,
    lessons: Sequence[Lesson] = (),
    most: int = MOST_TO_READ,
    settled: Span | None = None,
) -> Evidence:
    """The reader reads at `most` so many sentences. A `settled` passage is known to answer, and so leads."""
    source = contract.source
    if not source.text.sentences:
        return Evidence(source, [], match=Match.SILENT, confidence=1.0)
    we = _party_among(source, own_companies)
    if not (evidence := _looked_up(contract, question)):
        choice = choose(contract, question, we=we, lessons=lessons, most=most, within=_clause_named(contract, question))
        evidence = _as_evidence(contract, question, shipped_judge().judge(choice))
    if settled and not (evidence.match == Match.PRESENT and evidence.excerpts[0].sentence.overlaps(settled)):
        others = [each for each in evidence.excerpts if not each.sentence.overlaps(settled)]
        excerpts = [excerpt_of(source.text, settled, _BY_STRUCTURE), *others][:EXCERPTS]
        evidence = Evidence(source, excerpts, confidence=_BY_STRUCTURE, clause_type=question.clause_type)
    context = context_of(contract, evidence.excerpts[0].sentence) if evidence.excerpts else []
    return replace(evidence, context=context, we=we.name if we else None)


def nearest_passages(contract: OpenContract, question: Question) -> Evidence:
    """Unread, and so with no word on whether they answer."""
    text, ranking = contract.source.text, rank_sentences(contract, question)
    chances = ranking.chances
    excerpts = [excerpt_of(text, text.sentences[at], float(chances[at])) for at in ranking.shortlist(EXCERPTS)]
    return Evidence(contract.source, excerpts, match=Match.UNDETERMINED)


def looked_up_spans(contract: OpenContract, question: Question) -> list[Span]:
    """The clause or the definition that the question asks for by name."""
    _, clause, asks_for_all = clause_asked_for(contract, question) or (None, None, False)
    if clause and asks_for_all:
        return [Span(clause.start, clause.end)]
    return list(filter(None, [definition_asked_for(contract, question)]))


def _looked_up(contract: OpenContract, question: Question) -> Evidence | None:
    source, text = contract.source, contract.source.text

    def found(spans: list[Span], lead: str | None = None) -> Evidence:
        excerpts = [excerpt_of(text, span, _BY_STRUCTURE) for span in spans[:EXCERPTS]]
        return Evidence(source, excerpts, confidence=_BY_STRUCTURE, cited=len(excerpts), lead=lead)

    if asked := clause_asked_for(contract, question):
        label, clause, asks_for_all = asked
        if clause is None:
            # The outline may have missed it, so this is not "absent".
            doubt = f"No clause numbered {label} was found in the contract's outline."
            return Evidence(source, [], match=Match.UNDETERMINED, doubt=doubt)
        whole = Span(clause.start, clause.end)
        return found(passages_in(text, whole) or [whole]) if asks_for_all else None
    if definition := definition_asked_for(contract, question):
        return found([definition])
    if named := identity_asked_for(contract, question):
        return found([named[0]], named[1])
    return None


def _clause_named(contract: OpenContract, question: Question) -> range:
    """Its sentences, where the question asks something of one clause."""
    _, clause, _ = clause_asked_for(contract, question) or (None, None, False)
    return contract.source.text.sentences_in(Span(clause.start, clause.end)) if clause else range(0)


def _as_evidence(contract: OpenContract, question: Question, judgement: Judgement) -> Evidence:
    source, text, choice = contract.source, contract.source.text, judgement.choice
    excerpts = [excerpt_of(text, choice.quote, judgement.confidence)]
    for at in choice.order[1:]:
        span = with_its_list(text, text.sentences[choice.shortlist.sentences[at]])
        if len(excerpts) < EXCERPTS and not any(span.overlaps(each.sentence) for each in excerpts):
            excerpts.append(excerpt_of(text, span, float(choice.chances[at])))
    evidence = Evidence(source, excerpts, confidence=judgement.confidence, clause_type=question.clause_type)
    if judgement.outcome in ("absent", "undetermined") and (headed := clause_headed(text, question)):
        excerpts = [excerpt_of(text, span, _BY_STRUCTURE) for span in headed[:EXCERPTS]]
        return Evidence(source, excerpts, confidence=_BY_STRUCTURE, cited=len(excerpts))
    if judgement.outcome == "absent":
        if asks_for_cap(question.clause_type, question.text) and (cap := unreadable_cap(source)):
            excerpts = [excerpt_of(text, each.span, _BY_STRUCTURE) for each in cap.citations[:1]]
            return replace(evidence, excerpts=excerpts, match=Match.UNDETERMINED, doubt=cap.reason)
        return replace(evidence, match=Match.SILENT, confidence=judgement.silence)
    if judgement.outcome == "undetermined":
        return replace(evidence, match=Match.UNDETERMINED, doubt=_WEAK, cited=_MOST_CITED)
    if term := unused_term_asked_for(text, question):
        doubt = f"The contract does not use the term “{term}”."
        return replace(evidence, match=Match.UNDETERMINED, doubt=doubt, cited=_MOST_CITED)
    if wants_ceiling(question.clause_type, question.text, asks_whether=bool(choice.verdict)):
        ceiling = evidence_of_type(source, contract.labels, "liability_cap").excerpts[0]
        if find_ceiling(text[ceiling.sentence]) and not find_ceiling(text[choice.quote]):
            others = [each for each in excerpts if not each.sentence.overlaps(ceiling.sentence)]
            return replace(evidence, excerpts=[ceiling, *others], cited=2)
    denial = contract.labels.get(denial_of(question.clause_type or ""))
    denies = denial and choice.shortlist.sentences[choice.order[0]] in dict(denial.candidates)
    return replace(
        evidence,
        match=Match.DENIED if denies else Match.PRESENT,
        cited=1 + sum(each.confidence >= RIVAL * choice.chances.max() for each in excerpts[1:_MOST_CITED]),
        lead=" ".join(text[judgement.lead].replace("-\n", "-").split()) if judgement.lead else None,
        verdict=judgement.verdict,
        was_read=True,
    )


def _party_among(source: Source, companies: Sequence[str]) -> Party | None:
    wanted = [own for name in companies if (own := bare_name(name))]
    parties = source.identity.parties
    return next(
        (party for party in parties for own in wanted if tuple(name_words(party.name))[: len(own)] == own), None
    )
