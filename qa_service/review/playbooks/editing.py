"""Adds, changes or removes one rule of a stored playbook, from a form. The rest of its YAML stays as it was typed."""

import re
from collections.abc import Sequence
from typing import Any, Literal

import yaml
from pydantic import BaseModel

from qa_service.actors.actor import Actor
from qa_service.errors import InvalidInput, NotFound
from qa_service.reading.terms.declared import TERMS
from qa_service.reading.terms.kinds import YES_OR_NO
from qa_service.review.playbooks.nodes import read_yaml
from qa_service.review.playbooks.reading import check_playbook
from qa_service.review.playbooks.rules import Rule
from qa_service.review.playbooks.store import StoredPlaybook, get_playbook, save_playbook
from qa_service.review.results import Severity
from qa_service.review.sides.topics import OF_CLAUSES, OF_FIELDS
from qa_service.review.wording import plainly
from qa_service.runtime import Runtime
from retrieval.clauses.types import CLAUSE_TYPES

Use = Literal["require", "require_any", "when", "unless", "walk_away"]
Kind = Literal["terms", "clause", "words"]

TESTS = {
    "stated": "is stated",
    "yes": "is yes",
    "no": "is no",
    "at_most": "is at most",
    "at_least": "is at least",
    "one_of": "is one of",
    "none_of": "is none of",
}


class Test(BaseModel):
    """One condition. `value` has semicolons between several."""

    use: Use = "require"
    term: str = ""
    test: str = "stated"
    value: str = ""


class RuleDraft(BaseModel):
    title: str = ""
    severity: Severity = Severity.MEDIUM
    kind: Kind = "terms"
    whose: Literal["ours", "theirs", "both"] | None = None
    tests: Sequence[Test] = ()
    clause: str | None = None
    is_forbidden: bool = False
    policy: str | None = None
    preferred: str | None = None
    fallback: str | None = None
    walk_away: str | None = None
    why: str | None = None
    outward_note: str | None = None


def draft_of(rule: Rule) -> RuleDraft:
    uses = {"require": rule.require, "require_any": rule.require_any, "when": rule.when, "unless": rule.unless}
    tests = [
        {"use": use, "term": each.field}
        | (
            {"test": each.limits[0]}
            if each.comparison == "is"
            else {"test": each.comparison, "value": "; ".join(each.limits)}
        )
        for use, conditions in (uses | {"walk_away": rule.walk_away_when}).items()
        for each in conditions
    ]
    kind = "terms" if rule.is_on_fields else "clause" if rule.clause_type else "words"
    own = {"kind": kind, "tests": tests, "clause": rule.clause_type, "is_forbidden": bool(rule.forbid_clause)}
    return RuleDraft.model_validate(dict(rule) | own)


def find_rule(book: StoredPlaybook, rule_id: str) -> Rule:
    for rule in (each for each in book.rules if each.id == rule_id):
        return rule
    raise NotFound(f"The playbook {book.name} has no such rule. It may have been removed.")


def save_rule(
    runtime: Runtime, actor: Actor, name: str, draft: RuleDraft | None, *, rule_id: str | None, replaces: int
) -> StoredPlaybook:
    """With no `rule_id` the rule is added, and with no `draft` it is removed. `replaces` is the version seen."""
    actor.require_admin("change a playbook")
    book = get_playbook(runtime, actor, name, version=replaces)
    old = find_rule(book, rule_id) if rule_id else None
    if draft is None and len(book.rules) == 1:
        raise InvalidInput("A playbook needs at least one rule. Add another before removing this one.")
    written = _as_yaml(draft, old, {each.id.lower() for each in book.rules}) if draft else None
    text = _with_rule(book.yaml, book.rules.index(old) if old else None, written)
    try:
        check_playbook(text)
    except InvalidInput as error:
        raise InvalidInput(plainly(re.sub(r"(?m)^Line \d+: ", "", str(error))).replace("`", "")) from None
    return save_playbook(runtime, actor, name, text, replaces=replaces)


def _as_yaml(draft: RuleDraft, old: Rule | None, taken: set[str]) -> dict[str, Any]:
    if not any(map(str.isalnum, draft.title)):
        raise InvalidInput("Give the rule a title.")
    stem = "_".join(re.findall(r"\w+", draft.title.upper()))[:56]
    fresh = next(each for each in (stem, *(f"{stem}_{n}" for n in range(2, 999))) if each.lower() not in taken)
    rule: dict[str, Any] = {"id": old.id if old else fresh, "title": draft.title, "severity": draft.severity.value}
    if draft.kind == "terms":
        rule |= _conditions([each for each in draft.tests if each.term])
    elif draft.kind == "clause":
        if draft.clause not in CLAUSE_TYPES:
            raise InvalidInput("Choose a type of clause.")
        rule["forbid_clause" if draft.is_forbidden else "require_clause"] = draft.clause
    elif not draft.policy:
        raise InvalidInput("Write the rule, in one sentence.")
    else:
        # A trained check answers its own question, so it goes when the words change.
        is_same = old and old.policy == " ".join(draft.policy.split())
        rule |= {
            "policy": draft.policy,
            "second_check": old and old.second_check,
            "trained_check": is_same and old and old.trained_check,
        }
    if draft.whose and draft.kind != "words":
        tested = (
            {each.term for each in draft.tests} & OF_FIELDS.keys()
            if draft.kind == "terms"
            else {draft.clause} & OF_CLAUSES.keys()
        )
        if not tested:
            raise InvalidInput("Pincite cannot tell whose this is. Under “Whose”, choose “Anyone's”.")
        rule["whose"] = draft.whose
    if draft.walk_away and "walk_away" in rule:
        raise InvalidInput("Give the walk-away point as a condition or in words, but not both.")
    rule = rule | {
        key: getattr(draft, key)
        for key in ("why", "outward_note", "preferred", "fallback", "walk_away")
        if getattr(draft, key)
    }
    return {key: " ".join(value.split()) if isinstance(value, str) else value for key, value in rule.items() if value}


def _conditions(tests: Sequence[Test]) -> dict[str, dict[str, Any]]:
    uses: dict[str, dict[str, Any]] = {}
    for each in tests:
        if (term := TERMS.get(each.term)) is None:
            raise InvalidInput("Choose each term from the list.")
        allowed = ["stated", *(("yes", "no") if term.kind is YES_OR_NO else term.kind.comparisons)]
        if each.test not in allowed:
            raise InvalidInput(f"“{term.label}” takes only these tests: {', '.join(TESTS[one] for one in allowed)}.")
        own, values = uses.setdefault(each.use, {}), [value.strip() for value in each.value.split(";") if value.strip()]
        if each.term in own and (isinstance(own[each.term], str) or each.test in (*own[each.term], "stated")):
            raise InvalidInput(f"“{term.label}” is tested twice in the same way. Remove one of the two.")
        if each.test in ("stated", "yes", "no"):
            own[each.term] = each.test
        elif not values:
            raise InvalidInput(f"Give a value for “{term.label} {TESTS[each.test]}”.")
        elif each.test in ("one_of", "none_of"):
            own.setdefault(each.term, {})[each.test] = [part.strip() for value in values for part in value.split(",")]
        else:
            own.setdefault(each.term, {})[each.test] = values if values[1:] else values[0]
    if not uses.keys() & {"require", "require_any"}:
        raise InvalidInput("The rule checks nothing. Add a condition that must hold.")
    return uses


def _with_rule(text: str, at: int | None, rule: dict[str, Any] | None) -> str:
    text = text.removeprefix("\ufeff").replace("\u00a0", " ").replace("\r\n", "\n")
    listed = read_yaml(text).parts(("rules", "description", "we_are"))["rules"].node
    if getattr(listed, "flow_style", False):  # [{...}, {...}] has no lines of its own to change
        return _with_rule(
            yaml.safe_dump(yaml.load(text, yaml.BaseLoader), sort_keys=False, allow_unicode=True), at, rule
        )
    lines, node = text.splitlines(), listed.value[-1 if at is None else at]
    first = next(number for number in range(node.start_mark.line, -1, -1) if lines[number].lstrip().startswith("-"))
    last = node.end_mark.line + bool(text[node.end_mark.index - node.end_mark.column : node.end_mark.index].strip(" -"))
    while last > first + 1 and (
        last > len(lines) or not lines[last - 1].strip() or lines[last - 1].lstrip().startswith("#")
    ):
        last -= 1
    indent = " " * listed.start_mark.column
    dumped = yaml.safe_dump([rule], sort_keys=False, allow_unicode=True, width=110) if rule else ""
    own = [indent + line for line in dumped.splitlines()]
    lines[slice(last, last) if at is None else slice(first, last)] = ["", *own] if at is None else own
    return "\n".join(lines) + "\n"
