"""Which contracts' flags a question means, and of which rules."""

import re
from typing import NamedTuple

from sqlalchemy import ColumnElement, false, func
from sqlalchemy.dialects.postgresql import distinct_on
from sqlmodel import Session, col, select

from qa_service.actors.actor import Actor
from qa_service.review.playbooks.rules import Rule
from qa_service.review.results import FlagState, Severity
from qa_service.review.stored import FLAG_STATE, IS_CURRENT, SEVERITY, readable, select_findings
from qa_service.review.tables import FindingRow
from retrieval.bulk import is_among
from retrieval.names import keys_of, name_words
from retrieval.tables import Document
from retrieval.terms import terms

Conditions = list[ColumnElement[bool]]

RULE_ID = re.compile(r"\b[^\W_]+(?:_[^\W_]+)+\b")
_STATES = {
    FlagState.PENDING: "pending open waiting outstanding undecided",
    FlagState.CONFIRMED: "confirmed",
    FlagState.OVERRIDDEN: "overridden override overrode waived",
}
_NAMES_NOTHING = frozenset(
    terms(
        """why flag flagged contract agreement document clause section rule playbook pincite explain reason show list
        tell mean exception elsewhere other handle red raised get got many anything fix wording review analysis
        fail breach break violate violation comply finding find still severity severe critical high medium low """
        + " ".join(_STATES.values())
    )
)
_CAPITALISED = re.compile(r"(?<=\w )[A-Z][a-z]+")
_NAMES_A_SUBJECT = re.compile(r"\bflag(?:s|ged)? (?:for|about)\b", re.IGNORECASE)


class Meant(NamedTuple):
    contracts: Conditions
    rules: Conditions
    names_rule: bool  # by its id
    stranger: str | None  # a name that fits nothing, and must not be answered with another contract's flags


def narrow(session: Session, actor: Actor, question: str, scope: Conditions) -> Meant:
    """Rules and contracts are each chosen by how many of the question's words their names have."""
    definitions = select_findings(FindingRow.definition).where(IS_CURRENT, readable(actor), *scope)
    one_a_rule = distinct_on(col(FindingRow.playbook), col(FindingRow.rule))
    known = [Rule.model_validate(each) for each in session.exec(definitions.ext(one_a_rule))]
    ids = {each.lower() for each in RULE_ID.findall(question)}
    words = [word for word in name_words(RULE_ID.sub(" ", question)) if not _NAMES_NOTHING.issuperset(terms(word))]
    by_id = [rule for rule in known if rule.id.lower() in ids]
    rules = by_id or _nearest(known, set(terms(" ".join(words))))
    used = {term for rule in rules for term in _terms_of(rule)}
    rest = [word for word in words if used.isdisjoint(terms(word))]

    keys = keys_of(rest)
    named = select(Document.id, Document.name_keys).where(*scope, col(Document.name_keys).op("&&")([*keys] or [""]))
    matched = {document_id: keys.intersection(own) for document_id, own in session.exec(named)}
    most = max(map(len, matched.values()), default=0)
    contracts = [is_among(Document.id, [each for each, own in matched.items() if len(own) == most])] if most else []
    unknown = set(rest).difference(*matched.values())

    on_rules: Conditions = []
    if rules:
        on_rules.append(func.lower(FindingRow.rule).in_([rule.id.lower() for rule in rules]))
    elif ids or (unknown and _NAMES_A_SUBJECT.search(question)):
        on_rules.append(false())
    said = set(name_words(question))
    if states := [state.value for state, names in _STATES.items() if said.intersection(names.split())]:
        on_rules.append(FLAG_STATE.in_(states))
    if severities := [each for each in Severity if each.value in said]:
        on_rules.append(SEVERITY.in_([each.value for each in severities[0].and_above()]))
    strangers = [] if contracts else [name for name in _CAPITALISED.findall(question) if name.lower() in unknown]
    return Meant([IS_CURRENT, *scope, *contracts], on_rules, bool(by_id), next(iter(strangers), None))


def _nearest(rules: list[Rule], asked: set[str]) -> list[Rule]:
    scores = [len(asked & _terms_of(rule)) for rule in rules]
    return [rule for rule, score in zip(rules, scores, strict=True) if score == max(scores) > 0]


def _terms_of(rule: Rule) -> set[str]:
    return set(terms(f"{rule.id.replace('_', ' ')} {rule.title} {'' if rule.policy else rule.topic}"))
