"""Tries a playbook's rules on hand-typed fields, or on a stored contract, and raises no flag."""

from collections.abc import Mapping
from uuid import UUID

from pydantic import BaseModel

from qa_service.actors.actor import Actor
from qa_service.audit.trail import record
from qa_service.errors import InvalidInput
from qa_service.reading.terms.declared import TERMS, parse_field
from qa_service.reading.terms.field import Field
from qa_service.review.analyses import terms_to_check
from qa_service.review.checks.field_rules import check_fields
from qa_service.review.checks.run import check_rules
from qa_service.review.checks.subject import Subject
from qa_service.review.playbooks.reading import check_playbook, read_playbook
from qa_service.review.playbooks.store import DEFAULT_PLAYBOOK, get_playbook
from qa_service.review.results import RuleResult
from qa_service.runtime import Runtime
from retrieval.tables import Collection


class Preview(BaseModel):
    """`not_checked` are the rules that need a contract's text."""

    fields: dict[str, Field]
    findings: list[RuleResult]
    not_checked: list[str]


def preview_playbook(
    runtime: Runtime, actor: Actor, typed: Mapping[str, object], *, playbook: str | None = None, yaml: str | None = None
) -> Preview:
    """A field that is left out is absent, and one that is typed is that of the side which a rule means."""
    if playbook is not None and yaml is not None:
        raise InvalidInput("Give a stored `playbook` or the `yaml` of one, not both.")
    rules = (get_playbook(runtime, actor, playbook or DEFAULT_PLAYBOOK) if yaml is None else check_playbook(yaml)).rules
    given = {name: parse_field(name, value) for name, value in typed.items()}
    fields = dict.fromkeys(TERMS, Field.absent()) | given
    return Preview(
        fields=given,
        findings=[rule.result(check_fields(rule, fields)) for rule in rules if rule.is_on_fields],
        not_checked=[rule.id for rule in rules if not rule.is_on_fields],
    )


def preview_on_document(
    runtime: Runtime, actor: Actor, document_id: str | UUID, yaml: str, *, perspective: str | None = None
) -> list[RuleResult]:
    """Every rule of an unsaved playbook. Only the audit trail keeps the result."""
    rules, model = read_playbook(yaml).rules, runtime.model
    family, current, calls = terms_to_check(runtime, actor, document_id)
    with runtime.session() as session:
        own_companies = session.get_one(Collection, family.own.card.collection_id).own_companies
    subject = Subject(runtime, family, perspective=perspective, own_companies=own_companies)
    checked = check_rules(rules, subject, current, model)
    results = [rule.result(each.verdict) for rule, each in zip(rules, checked, strict=True)]
    calls += [call for each in checked for call in each.calls]
    with runtime.session() as session, session.begin():
        record(session, actor, "playbook.previewed", current.document_ids, {"findings": results, "calls": calls})
    return results
