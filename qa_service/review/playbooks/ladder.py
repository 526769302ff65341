"""A rule's ladder: what we ask for, what we settle for, and where we walk away."""

from collections.abc import Callable
from typing import Literal

from qa_service.reading.terms.declared import TERMS
from qa_service.reading.terms.field import Field
from qa_service.reading.terms.kinds import DATE
from qa_service.review.checks.caps import months_in_limit, months_of_fees
from qa_service.review.playbooks.rules import Condition, Rule
from qa_service.review.results import Status
from qa_service.values.ceilings import find_ceiling
from qa_service.values.payments import payment_periods
from qa_service.values.periods import find_periods
from qa_service.values.roles import PeriodRole, periods_by_role

Rung = Literal["preferred", "fallback", "below_fallback", "walk_away", "unknown"]

RUNG_WORDS: dict[Rung, str] = {
    "preferred": "Our preferred position",
    "fallback": "Within our fallback",
    "below_fallback": "Short of our fallback",
    "walk_away": "Past our walk-away point",
    "unknown": "Could not be placed",
}
ROLES: dict[str, PeriodRole] = {
    "initial_term": "term",
    "renewal_term": "renewal",
    "renewal_notice": "notice",
    "termination_notice": "notice",
}
_LONGEST_VALUE = 5  # words


def is_bare_value(wording: str) -> bool:
    """Such as "45 days", which can stand for a value in a sentence, but not for a clause."""
    return len(wording.split()) <= _LONGEST_VALUE and not wording.rstrip().endswith(".")


def value_in(wording: str, name: str) -> str | None:
    """What the wording makes of a term, as a playbook would type it."""
    term = TERMS[name]
    if name == "liability_cap":
        if months_in_limit(wording):
            return wording
        if ceiling := find_ceiling(wording):
            wording = wording[slice(*ceiling.span)]
            if not ceiling.amount:
                return f"{months:.0f} months of fees" if (months := months_of_fees(wording)) else None
    if term.kind.name == "period":
        periods = (
            payment_periods(wording) if name == "payment_terms" else periods_by_role(wording)[ROLES.get(name, "term")]
        )
        periods = periods or (find_periods(wording) if is_bare_value(wording) else [])
        return periods[0].in_words if periods and periods[0].count is not None else None
    stated: list[Field] = term.stated_in(wording) if term.kind is not DATE else []
    return term.in_words(stated[0]) if stated else None


def at_wording(rule: Rule, wording: str | None) -> Rule | None:
    """The rule with the wording's values for its limits. None if the wording gives none."""

    def moved(condition: Condition) -> Condition:
        if condition.comparison in ("stated", "is") or not (value := value_in(wording or "", condition.field)):
            return condition
        comparison = "one_of" if condition.comparison == "none_of" else condition.comparison
        # A cap in months of fees says nothing of one that is a sum, so the rule's own limit of that kind stays.
        is_cap = condition.field == "liability_cap"
        kept = [
            each for each in condition.limits if is_cap and bool(months_in_limit(each)) != bool(months_in_limit(value))
        ]
        return Condition(field=condition.field, comparison=comparison, limits=[value, *kept])

    required, options = list(map(moved, rule.require)), list(map(moved, rule.require_any))
    has_values = any(value_in(wording or "", each.field) for each in [*rule.require, *rule.require_any] if each.limits)
    return rule.model_copy(update={"require": required, "require_any": options}) if has_values else None


def rung_of(rule: Rule, status: Status, check: Callable[[Rule], Status]) -> Rung:
    """Where a contract stands, given its `status` under the rule, and a `check` of it against any other."""
    if status == Status.UNCLEAR:
        return "unknown"
    preferred, fallback = at_wording(rule, rule.preferred), at_wording(rule, rule.fallback)
    if status == Status.MEETS:
        is_best = check(preferred) == Status.MEETS if preferred else not rule.fallback
        return "preferred" if is_best else "fallback"
    if fallback and check(fallback) == Status.MEETS:
        return "fallback"
    if not rule.walk_away_when:
        return "walk_away" if rule.walk_away else "below_fallback"
    tests = (rule.model_copy(update={"when": [], "require": [each], "require_any": []}) for each in rule.walk_away_when)
    return "walk_away" if any(check(each) == Status.MEETS for each in tests) else "below_fallback"
