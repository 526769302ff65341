"""Gives each rule to the check for its kind."""

from collections.abc import Mapping
from functools import partial

from qa_service.llm import ChatModel
from qa_service.reading.terms.declared import TERMS
from qa_service.reading.terms.field import Field
from qa_service.register.current import Current
from qa_service.review.checks.clause_rules import check_clause
from qa_service.review.checks.field_rules import check_fields
from qa_service.review.checks.policy_rules import check_policies
from qa_service.review.checks.sided_rules import check_sided
from qa_service.review.checks.subject import Checked, Subject, best_sentences
from qa_service.review.playbooks.rules import Rule
from qa_service.review.results import Status, Verdict

_LIKELY = 0.5


def check_rules(rules: list[Rule], subject: Subject, current: Current, model: ChatModel | None) -> list[Checked]:
    policies = check_policies([rule for rule in rules if rule.policy], subject, model)

    def check(rule: Rule) -> Verdict:
        if rule.whose:
            return check_sided(rule, subject, current, partial(_on_fields, rule, subject))
        return _on_fields(rule, subject, current.fields) if rule.is_on_fields else check_clause(rule, subject, current)

    return [policies.get(rule.id) or Checked(check(rule), []) for rule in rules]


def _on_fields(rule: Rule, subject: Subject, fields: Mapping[str, Field]) -> Verdict:
    verdict = check_fields(rule, fields)
    absent = [name for name in rule.field_names if fields[name].outcome == "absent"]
    seen = {name: subject.sighting(TERMS[name].clause_type or "") for name in absent}
    if verdict.status == Status.MEETS:
        # Finding nothing clears a rule only if the clause ranker sees nothing either.
        doubts = {
            name: Field.undetermined(
                "A clause seems to deal with it, but no value could be read there.", each.citations
            )
            for name, each in seen.items()
            if each and each.presence >= _LIKELY and fields[name].checked_by != "person" and not fields[name].citations
        }
        again = check_fields(rule, {**fields, **doubts})
        return verdict if again.status == Status.MEETS else again
    if verdict.status == Status.MISSING:
        nearest = next((each.nearest for each in seen.values() if each and each.nearest), None)
        nearest = nearest or best_sentences(subject.search(rule.topic, by_meaning=False))
        verdict.considered = [each for each in nearest if each not in verdict.citations]
    return verdict
