"""Scores the planner on questions that come with their right reading. No contract is needed."""

import json
from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any, Literal, NamedTuple

from eval.wordings import PLANS
from qa_service.asking.planning.conditions import Team
from qa_service.asking.planning.drafting import draft_plan
from qa_service.asking.plans.plan import AllOf, Condition, Node
from qa_service.reading.terms.declared import Term
from qa_service.reading.terms.kinds import MONEY, PERIOD, PLACE, TEXT
from qa_service.register.terms import TEAM_KINDS
from qa_service.values.contract_kinds import kind_named
from retrieval.names import bare_name

TODAY = date(2026, 6, 15)  # as the questions' writer was told
_KINDS = {"owner": TEXT, "department": TEXT, "tags": TEAM_KINDS["list"], "annual_value": MONEY}
_TEAM_TERMS = {name: Term(name, name.replace("_", " ").capitalize(), kind) for name, kind in _KINDS.items()}
_SAME = {"term_end": "expiry_date", "party": "parties"}
_DATES = {"agreement_date", "effective_date", "expiry_date", "renews_on", "notice_by", "added"}
_PERIODS = {"initial_term", "renewal_term", "renewal_notice", "termination_notice", "payment_terms"}
_SUMS = {"contract_value", "recurring_fee", "principal", "liability_cap", "annual_value"}

Outcome = Literal["right", "declined", "wrong"]


class Scored(NamedTuple):
    question: str
    outcome: Outcome
    planned: object
    wanted: object


def score_plans(part: Literal["tuning", "held_back"]) -> Iterator[Scored]:
    """Declining is right where no contract could tell."""
    cases = [json.loads(line) for line in (PLANS / f"{part}.jsonl").read_text(encoding="utf-8").splitlines()]
    team = Team(_TEAM_TERMS, _team_values(cases))
    for case in cases:
        draft = draft_plan(case["question"], TODAY, team)
        plan, conditions = draft.plan, list(map(_as_listed, draft.plan.conditions))
        planned = _meaning(plan.want, plan.of, plan.by, plan.limit, conditions)
        wanted = None if case.get("decline") else _meaning(*map(case.get, ("want", "of", "by", "limit", "where")))
        if draft.not_understood:
            yield Scored(case["question"], "declined" if wanted else "right", draft.not_understood, wanted)
        else:
            yield Scored(case["question"], "right" if planned == wanted else "wrong", planned, wanted)


def shares(scored: list[Scored]) -> dict[str, float]:
    counts = Counter(each.outcome for each in scored)
    return {outcome: round(counts[outcome] / len(scored), 3) for outcome in ("right", "declined", "wrong")}


def _team_values(cases: list[dict[str, Any]]) -> dict[str, list[str]]:
    """What the team's register would hold."""
    values: dict[str, set[str]] = {"owner": set(), "department": set(), "tags": set()}

    def collect(listed: list[Any]) -> None:
        own = listed[listed[0] == "not" :]
        for each in own[1:] if own[0] == "any" else ():
            collect(each)
        if own[0] in values:
            values[own[0]].update(own[2:])

    for listed in (each for case in cases for each in case.get("where", ())):
        collect(listed)
    return {name: sorted(own) for name, own in values.items()}


def _as_listed(node: Node) -> list[Any]:
    if not isinstance(node, Condition):
        kind, parts = ("all", node.all) if isinstance(node, AllOf) else ("any", node.any)
        return [kind, *map(_as_listed, parts)]
    listed = [node.term] if node.op == "has" else [node.term, node.op, *node.values]
    if node.term == "title":  # narrower than the kind that the writer had to choose
        listed = ["contract_kind", "is", kind_named(f"{node.values[0]} ") or "services"]
    return ["not"] * node.negated + listed


def _meaning(want: Any, of: Any, by: Any, limit: Any, where: Any) -> object:
    is_ranking = want in ("highest", "lowest")
    conditions = {each for listed in where or () for each in _conditions(listed)}
    if want in ("answer", "summary", "comparison"):
        # Which contract is named, by its party and its kind, is for the namer to say.
        naming = ("parties", "contract_kind") if "parties" in str(conditions) else ()
        conditions = {each for each in conditions if not any(name in str(each) for name in naming)}
    limit = limit if is_ranking and limit != 1 else None
    return want, _SAME.get(of, of), _SAME.get(by, by), limit, sorted(conditions, key=str)


def _conditions(listed: list[Any], is_negated: bool = False) -> list[object]:
    """Those that must all hold, each in one form of the many that mean the same."""
    if listed[0] == "not":
        return _conditions(listed[1:] if isinstance(listed[1], str) else listed[1], not is_negated)
    term, op, *values = [*listed, "has"] if len(listed) == 1 else listed
    term = _SAME.get(term, term) if isinstance(term, str) else term
    if term == "flags" and "high" in values:  # which takes in critical
        values = [each for each in values if each != "critical"]
    if term in ("any", "all") or (op == "is" and len(values) > 1):
        parts = listed[1:] if term in ("any", "all") else [[term, op, each] for each in values]
        inner = [each for part in parts for each in _conditions(part, is_negated)]
        if is_negated != (term == "all"):
            return inner
        flat = {one for each in inner for one in (each if isinstance(each, frozenset) else [each])}
        return [frozenset(flat)] if len(flat) > 1 else list(flat)
    if term == "question" or op == "has":
        return [(is_negated, term)]
    if term in _DATES:
        return [(is_negated, term, *_days(op, [date.fromisoformat(each) for each in values]))]
    if is_negated and op[0] in "<>":
        is_negated, op = False, {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}[op]
    return [(is_negated, term, op, *(_value(term, each) for each in values))]


def _days(op: str, days: list[date]) -> tuple[str, str]:
    """To the month where it is counted from today, since "in the last year" may or may not take in its first day."""
    one = timedelta(days=1)
    first, last = {
        "<": (None, days[0] - one),
        "<=": (None, days[0]),
        ">": (days[0] + one, None),
        ">=": (days[0], None),
    }.get(op, (days[0], days[-1]))
    first = None if first == TODAY else first
    last = None if last == TODAY else last
    return tuple(f"{each:%Y-%m}" if each else "" for each in (first, last))  # type: ignore[return-value]


def _value(term: str, value: str) -> object:
    if term in _PERIODS:
        days = Term(term, term, PERIOD).parse(value).calendar_days or 0
        return days if days % 365 else days // 365 * 360
    if term in _SUMS:
        return getattr(Term(term, term, MONEY).parse(value).value, "amount", None)
    return PLACE.parse(value) if term == "governing_law" else " ".join(bare_name(value))
