"""Whether a field's value satisfies one condition."""

from datetime import date
from typing import NamedTuple

from qa_service.reading.terms.declared import TERMS, in_words, parse_field
from qa_service.reading.terms.field import Field, LiabilityCap, Money
from qa_service.review.checks.caps import GREATER, months_in_limit, months_of_fees, parts_of
from qa_service.review.playbooks.rules import Condition
from qa_service.review.results import Status
from qa_service.values.periods import period_from_iso
from qa_service.values.places import find_places, place_misspelt_as, places_of_law

_MONTHS_IN = {"M": 1, "Y": 12}


class Tested(NamedTuple):
    status: Status
    note: str


class _Incomparable(Exception):
    """Says why."""


def check_condition(condition: Condition, field: Field) -> Tested:
    said = f"{TERMS[condition.field].label}: {in_words(condition.field, field)}"
    if field.outcome == "undetermined":
        return Tested(Status.UNCLEAR, f"{said}. {field.reason}")
    if field.outcome == "absent":
        # A contract that says nothing of automatic renewal does not renew automatically.
        return Tested(Status.MEETS if condition.limits == ["no"] else Status.MISSING, f"{said}.")
    try:
        holds = _holds(condition, field)
    except _Incomparable as reason:
        return Tested(Status.UNCLEAR, f"{said}. {reason}")
    if holds:
        return Tested(Status.MEETS, f"{said}.")
    return Tested(Status.BREACH, f"{said}, but the playbook wants {condition.wanted}.")


def _holds(condition: Condition, field: Field) -> bool:
    if isinstance(field.value, LiabilityCap) and condition.limits:
        return _cap_holds(condition, field.value)
    # A stored playbook may misspell a place, which then matches no contract's.
    typed = [
        each
        for each in condition.limits
        if condition.field != "governing_law" or find_places(each) or not place_misspelt_as(each)
    ]
    limits = [parse_field(condition.field, limit) for limit in typed]
    match condition.comparison:
        case "stated":
            return True
        case "is":
            return field.value == limits[0].value
        case "one_of" | "none_of":
            return _law_is_allowed(field, {str(limit.value).casefold() for limit in limits}, condition.comparison)
    value, limit = _magnitudes(field, limits[0], condition.comparison)
    return value <= limit if condition.comparison == "at_most" else value >= limit


def _cap_holds(condition: Condition, cap: LiabilityCap) -> bool:
    """A sum is measured by the limit that is a sum, and a formula by the one in months of fees."""
    is_floor, outcomes = condition.comparison == "at_least", []
    reason = _Incomparable("A formula cannot be compared with a sum.")
    for part in (parts := parts_of(cap)):
        for typed in condition.limits:
            months, limit = months_of_fees(part.formula or ""), months_in_limit(typed)
            if months and limit:
                outcomes.append(months >= limit if is_floor else months <= limit)
            elif not limit and isinstance(bound := parse_field(condition.field, typed).value, LiabilityCap):
                try:
                    value, sum_allowed = _amounts(part, bound)
                    outcomes.append(value >= sum_allowed if is_floor else value <= sum_allowed)
                except _Incomparable as why:
                    reason = why
    # The greater of two is high enough if either is, and low enough only if both are.
    settling = bool(GREATER.search(cap.formula or "")) == is_floor
    if settling in outcomes:
        return settling
    if len(outcomes) < len(parts):
        raise reason
    return not settling


def _law_is_allowed(field: Field, listed: set[str], comparison: str) -> bool:
    def is_allowed(name: str) -> bool:
        known = find_places(name)
        is_listed = not listed.isdisjoint(each.casefold() for each in (name, *(place.country or "" for place in known)))
        if comparison == "none_of" and not known:
            raise _Incomparable("Pincite does not know this place, so cannot tell whether it is a forbidden one.")
        parts = (place for each in listed for place in find_places(each) if place.name != place.country)
        if comparison == "none_of" and not is_listed and any(place.country == name for place in parts):
            raise _Incomparable("The playbook forbids a part of that country.")
        return is_listed == (comparison == "one_of")

    if not is_allowed(str(field.value)):
        return False
    named = [place.name for cited in field.citations[:1] for place in places_of_law(cited.supporting_quote)]
    if field.value in named and (others := [name for name in named if not is_allowed(name)]):
        raise _Incomparable(f"The playbook does not allow the law of {others[0]}.")
    return True


def _magnitudes(field: Field, limit: Field, comparison: str) -> tuple[float, float]:
    if isinstance(field.value, Money | LiabilityCap) and isinstance(limit.value, Money | LiabilityCap):
        return _amounts(field.value, limit.value)
    if not str(field.value).startswith("P"):
        return date.fromisoformat(str(field.value)).toordinal(), date.fromisoformat(str(limit.value)).toordinal()
    period, bound = period_from_iso(str(field.value)), period_from_iso(str(limit.value))
    if period is None or bound is None:
        raise _Incomparable("The period is too long to be meant.")
    if comparison == "at_least":  # the wait for the month's end may be no wait at all
        field = field.model_copy(update={"from_month_end": False})
    if {period.unit, bound.unit} <= _MONTHS_IN.keys() and not (field.from_month_end or limit.from_month_end):
        return (period.count or 0) * _MONTHS_IN[period.unit], (bound.count or 0) * _MONTHS_IN[bound.unit]
    return field.calendar_days or 0, limit.calendar_days or 0


def _amounts(value: Money | LiabilityCap, limit: Money | LiabilityCap) -> tuple[float, float]:
    if value.amount is None or limit.amount is None:
        raise _Incomparable("A formula cannot be compared with a sum.")
    if limit.currency and value.currency != limit.currency and {value.currency, limit.currency} != {"$", "USD"}:
        raise _Incomparable(f"The playbook's limit is in {limit.currency}, and Pincite does not convert currencies.")
    return value.amount, limit.amount
