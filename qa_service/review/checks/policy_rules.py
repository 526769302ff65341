"""Rules in plain words: by a model where there is one, else by a trained check, else by the local reader."""

from qa_service.llm import ChatModel
from qa_service.llm.parallel import in_parallel
from qa_service.review.checks.model_check import Shown, ask_model, passages_for
from qa_service.review.checks.plain_words import check_plain_words
from qa_service.review.checks.subject import MOST_CITED, Checked, Subject, doubted
from qa_service.review.nda.check import check_nda
from qa_service.review.playbooks.rules import Rule
from qa_service.review.results import Status, Verdict
from qa_service.review.sides.naming import policy_in_its_terms, speaks_of_us
from qa_service.review.sides.standing import ASK_FOR_SIDE
from retrieval.citations import cite

_TRAINED_NOTES = {
    Status.MEETS: "The contract says so.",
    Status.BREACH: "The contract says the opposite.",
    Status.MISSING: "The contract does not deal with this.",
}
_LEANINGS = {"meets": "it may say so", "breach": "it may say the opposite", "missing": "it may not deal with this"}


def check_policies(rules: list[Rule], subject: Subject, model: ChatModel | None) -> dict[str, Checked]:
    trained = _trained_verdicts(rules, subject)
    if model is None:
        checked = [Checked(trained.get(rule.id) or check_plain_words(rule, subject), []) for rule in rules]
    else:
        shown = [passages_for(rule, subject, trained.get(rule.id)) for rule in rules]
        checked = in_parallel(lambda rule, passages: _by_model(model, rule, passages, subject), rules, shown)
    return {
        rule.id: Checked(_with_doubts(verdict, subject, trained.get(rule.id)), calls)
        for rule, (verdict, calls) in zip(rules, checked, strict=True)
    }


def _by_model(model: ChatModel, rule: Rule, shown: Shown, subject: Subject) -> Checked:
    policy, sides = rule.policy or "", subject.sides
    if not speaks_of_us(policy):
        return ask_model(model, rule, shown)
    if sides.yours:
        return ask_model(model, rule, shown, we=sides.yours.name)
    verdict, calls = ask_model(model, rule, shown)
    is_implied = policy_in_its_terms(policy, sides, rule.we_are, subject.members[-1].source.text.content)
    is_a_guess = verdict.status == Status.MEETS and not is_implied
    return Checked(doubted(verdict, f"{verdict.note} {ASK_FOR_SIDE}") if is_a_guess else verdict, calls)


def _with_doubts(verdict: Verdict, subject: Subject, trained: Verdict | None) -> Verdict:
    if verdict.status == Status.MISSING:
        return subject.allowing_for_unread_pages(verdict)
    if verdict.status == Status.MEETS and trained and trained.status == Status.BREACH:
        verdict = doubted(verdict, "The model finds the rule met, but the trained check finds the opposite.")
    return subject.allowing_for_amendments(verdict)


def _trained_verdicts(rules: list[Rule], subject: Subject) -> dict[str, Verdict]:
    if not any(rule.trained_check for rule in rules):
        return {}
    source = subject.family.own.source
    found, verdicts = check_nda(source.text), {}
    for rule in (rule for rule in rules if rule.trained_check):
        own = found[rule.trained_check or ""]
        status = Status(own.status)
        cited = [cite(source, span) for span in own.evidence[:MOST_CITED]]
        verdict = Verdict(
            status=status,
            checked_by="trained_check",
            note=_TRAINED_NOTES.get(status, f"Not sure: {_LEANINGS[own.leaning]}."),
            confidence=None if status == Status.UNCLEAR else own.confidence,
            citations=[] if status == Status.MISSING else cited,
            considered=cited if status == Status.MISSING else [],
        )
        if status == Status.MISSING and len(subject.members) > 1:
            verdict = doubted(verdict, "This document does not deal with it, but a linked one may.")
        verdicts[rule.id] = verdict
    return verdicts
