"""Has a model judge one rule, and believes it only as far as the contract's words bear it out."""

import re
from typing import NamedTuple

from pydantic import BaseModel, Field

import prompts
from qa_service.llm import ChatModel, ModelFailure
from qa_service.llm.replies import tidied
from qa_service.reading.evidence import excerpt_of
from qa_service.reading.model.figures import unsupported_figures
from qa_service.reading.model.showing import CALL_CHARACTERS
from qa_service.review.checks.periods import shortfall
from qa_service.review.checks.subject import MOST_CITED, Checked, Subject, best_sentences, doubted
from qa_service.review.playbooks.rules import Rule
from qa_service.review.results import Status, Verdict
from retrieval.citations import Citation, Source, cite, distinct_citations, verify_quote
from retrieval.contract_text import Span

_LONGEST_NOTE = 600  # characters
_REFERENCE = re.compile(r"(?:\b(?:clause|section|article|page)s? |§ ?|\bC)\d[\w.()]*", re.IGNORECASE)


class Passage(NamedTuple):
    source: Source
    span: Span


class Shown(NamedTuple):
    passages: dict[str, Passage]  # by the key that the model cites
    nearest: list[Citation]
    is_whole: bool


class _Quote(BaseModel):
    clause: str
    quote: str


# Evidence first, then the verdict. The status is any text here, so that an unknown one gets a reason of its own.
class _Judgement(BaseModel):
    evidence: list[_Quote] = Field(default=[], json_schema_extra={"maxItems": MOST_CITED})
    explanation: str = ""
    status: str = Field(json_schema_extra={"enum": [status.value for status in Status]})


class _Unfounded(Exception):
    """Says why."""


def passages_for(rule: Rule, subject: Subject, trained: Verdict | None) -> Shown:
    """A short contract whole; of a long one, the best passages, their context and the amendments to them."""
    sources = {member.source.text_id: member.source for member in subject.members}
    evidence = subject.search(rule.topic)
    nearest = (trained and (trained.citations or trained.considered)) or best_sentences(evidence)
    amending = [change.citation for cited in nearest for change in subject.family.changes_to(cited)]
    wanted = [
        *(
            Passage(source := sources[cited.text_id], excerpt_of(source.text, cited.span).span)
            for cited in [*nearest, *amending]
        ),
        *(Passage(each.source, excerpt.span) for each in evidence for excerpt in each.excerpts + each.context),
    ]
    every = [Passage(source, chunk) for source in sources.values() for chunk in source.text.chunks]
    is_whole = sum(span.end - span.start for _, span in every) <= CALL_CHARACTERS
    kept, room = [], CALL_CHARACTERS
    for source, span in {(each.source.text_id, each.span): each for each in (every if is_whole else wanted)}.values():
        if span.end - span.start <= room:
            room -= span.end - span.start
            kept.append(Passage(source, span))
    return Shown({f"C{number}": passage for number, passage in enumerate(kept, 1)}, nearest, is_whole)


def ask_model(model: ChatModel, rule: Rule, shown: Shown, *, we: str | None = None) -> Checked:
    if we:
        rule = rule.model_copy(update={"policy": f"{rule.policy} (We are {we}.)"})
    if not shown.passages:
        return Checked(
            Verdict(status=Status.UNCLEAR, checked_by="search", note="The contract has no text to read."), []
        )
    first = _ask(model, rule, shown, "check_rule")
    if not (rule.second_check and first.verdict.status == Status.MEETS):
        return first
    second = _ask(model, rule, shown, "challenge_rule")
    verdict = first.verdict
    if second.verdict.status != Status.MEETS:
        verdict = doubted(verdict, f"A first check found the rule met, but a second did not. {second.verdict.note}")
        verdict.citations = distinct_citations(second.verdict.citations + verdict.citations)
    return Checked(verdict, first.calls + second.calls)


def _ask(model: ChatModel, rule: Rule, shown: Shown, prompt: str) -> Checked:
    clauses = [
        {
            "key": key,
            "filename": source.filename,
            "label": source.text.clause_label(span),
            "text": " ".join(source.text[span].split()),
        }
        for key, (source, span) in shown.passages.items()
    ]
    parties = {party.name: party.terms for source, _ in shown.passages.values() for party in source.identity.parties}
    try:
        completion = model.complete(
            prompts.load(prompt),
            _Judgement,
            rule=rule.policy,
            clauses=clauses,
            parties=parties,
            is_whole=shown.is_whole,
        )
        call, verdict = completion.record, _verified(completion.reply, rule, shown)
    except ModelFailure as failure:
        call, verdict = failure.record, _unclear(failure.reason, shown)
    except _Unfounded as fault:
        call, verdict = completion.record, _unclear(str(fault), shown)
    keys = {key: cite(source, span).chunk_id for key, (source, span) in shown.passages.items()}
    return Checked(verdict, [call.model_dump() | {"rule": rule.id, "clauses": keys}])


def _unclear(reason: str, shown: Shown) -> Verdict:
    return Verdict(status=Status.UNCLEAR, checked_by="model", note=reason, considered=shown.nearest)


def _verified(reply: _Judgement, rule: Rule, shown: Shown) -> Verdict:
    try:
        status = Status(reply.status.strip().lower())
    except ValueError:
        raise _Unfounded("The model gave a status that is none of meets, breach, missing and unclear.") from None
    citations = distinct_citations(_citation(each, shown) for each in reply.evidence)
    if status in (Status.MEETS, Status.BREACH) and not citations:
        raise _Unfounded(f"The model said `{status}`, but quoted nothing to show it.")
    note = tidied(reply.explanation)[:_LONGEST_NOTE]
    known = [rule.policy or "", *(text for cited in citations for text in (cited.supporting_quote, *cited.parties))]
    if figures := unsupported_figures(_REFERENCE.sub("it", note), known):
        raise _Unfounded(f"The model relied on figures that its quotes do not have: {', '.join(map(str, figures))}.")
    quotes = [cited.supporting_quote for cited in citations]
    if status == Status.MEETS and (falls_short := shortfall(rule.policy or "", quotes)):
        status, note = Status.UNCLEAR, f"The model said `meets`, but the periods differ. {falls_short}"
    if status == Status.MISSING:
        citations, considered = [], citations or shown.nearest
    else:
        considered = [] if citations else shown.nearest
    note = note or "The model gave no explanation."
    return Verdict(status=status, checked_by="model", note=note, citations=citations, considered=considered)


def _citation(quote: _Quote, shown: Shown) -> Citation:
    passage = shown.passages.get(quote.clause.strip().upper())
    if passage is None:
        raise _Unfounded("The model cited a clause that does not exist.")
    if citation := verify_quote(passage.source, quote.quote, passage.span):
        return citation
    raise _Unfounded("The model's quote is not in the clause that it cited.")
