"""What a playbook holds."""

from typing import Any, Literal

from pydantic import BaseModel

from qa_service.reading.terms.declared import TERMS
from qa_service.review.results import RuleResult, Severity, Verdict
from qa_service.review.risk.perspective import Trade
from qa_service.review.sides.standing import Side
from qa_service.review.sides.topics import OF_CLAUSES
from qa_service.review.wording import plainly
from qa_service.values.periods import find_periods
from retrieval.clauses.types import CLAUSE_TYPES

Comparison = Literal["stated", "is", "at_most", "at_least", "one_of", "none_of"]

_COMPARISONS = {"is": "", "at_most": "at most ", "at_least": "at least ", "one_of": "one of ", "none_of": "none of "}
_WHOSE = {"ours": "our side", "theirs": "the other side", "both": "each side"}


class Condition(BaseModel):
    """`limits` are as the playbook has them, such as "30 days"."""

    field: str
    comparison: Comparison
    limits: list[str] = []

    @property
    def wanted(self) -> str:
        joint = " or " if self.comparison in ("at_most", "at_least") else ", "
        return "stated" if self.comparison == "stated" else _COMPARISONS[self.comparison] + joint.join(self.limits)

    def __str__(self) -> str:
        label = TERMS[self.field].label.lower()
        return f"the contract states the {label}" if self.comparison == "stated" else f"{label}: {self.wanted}"

    @property
    def demanded(self) -> str:
        is_stated = self.comparison == "stated"
        return f"the contract must state the {TERMS[self.field].label.lower()}" if is_stated else str(self)


class Rule(BaseModel):
    """It is on fields (`require`, `require_any`), on a clause type, or in plain words (`policy`)."""

    id: str
    title: str
    severity: Severity = Severity.MEDIUM
    why: str | None = None
    preferred: str | None = None
    fallback: str | None = None
    outward_note: str | None = None  # with the wording, all of a rule that the other side may see
    walk_away: str | None = None  # in words: we do not sign while the rule is unmet
    walk_away_when: list[Condition] = []  # or only while one of these holds

    whose: Literal["ours", "theirs", "both"] | None = None
    we_are: Trade | None = None  # the playbook's, which says who "Customer" and "Supplier" are in its wording

    when: list[Condition] = []
    unless: list[Condition] = []
    require: list[Condition] = []
    require_any: list[Condition] = []

    require_clause: str | None = None
    forbid_clause: str | None = None

    policy: str | None = None
    second_check: bool = False
    trained_check: str | None = None

    @property
    def is_on_fields(self) -> bool:
        return bool(self.require or self.require_any)

    @property
    def clause_type(self) -> str | None:
        return self.require_clause or self.forbid_clause

    @property
    def field_names(self) -> list[str]:
        return list(dict.fromkeys(each.field for each in [*self.require, *self.require_any, *self.when, *self.unless]))

    @property
    def sides(self) -> list[Side]:
        return [] if self.whose is None else ["ours", "theirs"] if self.whose == "both" else [self.whose]

    @property
    def last_rung(self) -> str | None:
        return self.walk_away or (
            _sentence(" or ".join(map(str, self.walk_away_when))) if self.walk_away_when else None
        )

    @property
    def term_names(self) -> list[str]:
        """The register's terms that it tests."""
        return [f"clause:{self.clause_type}"] if self.clause_type else self.field_names

    @property
    def topic(self) -> str:
        """Words to search a contract for."""
        if self.clause_type:
            return CLAUSE_TYPES.get(self.clause_type, self.title)
        if self.policy:
            return without_periods(self.policy)
        tested = dict.fromkeys(each.field for each in [*self.require, *self.require_any, *self.when])
        return ", ".join(TERMS[name].label.lower() for name in tested)

    @property
    def requirement(self) -> str:
        if self.policy:
            return self.policy
        if self.clause_type and self.whose:
            who = "neither side" if self.whose == "both" and self.forbid_clause else _WHOSE[self.whose]
            must = "must not say" if self.forbid_clause and self.whose != "both" else "must say"
            return f"The contract {must} that {who} {OF_CLAUSES[self.clause_type].has}."
        if self.clause_type:
            return f"The contract must have {'a' if self.require_clause else 'no'} clause on {self.topic}."
        options = " or ".join(each.demanded for each in self.require_any)
        wanted = [*(each.demanded for each in self.require), *filter(None, [options])]
        # That a term must be stated to be measured goes without saying.
        measured = {each.field for each in self.require if each.limits}
        when = [each for each in self.when if each.limits or each.field not in measured]
        opening = f"if {' and '.join(map(str, when))}, then " if when else ""
        whose = f"for {_WHOSE[self.whose]}, " if self.whose else ""
        unless = f" Not if {' or '.join(map(str, self.unless))}." if self.unless else ""
        return _sentence(f"{whose}{opening}{'; and '.join(wanted)}") + unless

    def result(self, verdict: Verdict) -> RuleResult:
        described = self.model_dump(include={"title", "severity", "why", "preferred", "fallback"})
        found: dict[str, Any] = dict(verdict) | {"note": plainly(verdict.note, names=False)}
        return RuleResult(**found, **described, rule=self.id, requirement=self.requirement, walk_away=self.last_rung)


class Playbook(BaseModel):
    description: str | None = None
    we_are: Trade | None = None
    rules: list[Rule]


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def without_periods(policy: str) -> str:
    """Searching for "30 days" finds every other deadline, and passes over the clause that says 60."""
    for start, end in reversed([period.span for period in find_periods(policy)]):
        policy = policy[:start] + policy[end:].lstrip()
    return policy
