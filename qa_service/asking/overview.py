"""A portfolio at a glance. Each bar is a plan's count, and that plan lists its contracts."""

from datetime import timedelta
from itertools import pairwise
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from qa_service.actors.actor import Actor
from qa_service.asking.plans.plan import Condition, Op, Plan
from qa_service.asking.portfolio import run_plan
from qa_service.asking.results import Group
from qa_service.library.scope import Selection
from qa_service.register.deadlines.service import today
from qa_service.runtime import Runtime

_STEPS = (0, 10_000, 100_000, 1_000_000, 10_000_000)
_MOST_BARS = 12


class Bar(NamedTuple):
    label: str
    contracts: int
    figures: str
    opens: Plan | None


class Chart(NamedTuple):
    title: str
    bars: list[Bar]
    note: str = ""


def bars_of(plan: Plan, groups: list[Group]) -> list[Bar]:
    def opening(condition: Condition) -> Plan:
        return Plan(contracts=plan.contracts, conditions=[*plan.conditions, condition])

    return [
        Bar(
            each.label,
            each.contracts,
            "; ".join(figure.in_words for figure in each.figures),
            opening(each.condition) if each.condition else None,
        )
        for each in groups
    ]


def overview(runtime: Runtime, actor: Actor, selection: Selection) -> list[Chart]:
    def grouped(title: str, plan: Plan) -> Chart:
        answer = run_plan(runtime, actor, plan, selection, rows=0)
        bars = bars_of(plan, answer.groups)
        stated = [bar for bar, own in zip(bars, answer.groups, strict=True) if own.condition and own.condition.values]
        left_out = stated[_MOST_BARS:]
        notes = [f"{len(left_out):,} smaller groups are not shown."] * bool(left_out)
        notes += [f"For {answer.unjudged:,} of the contracts it could not be told."] * bool(answer.unjudged)
        return Chart(title, [each for each in bars if each not in left_out], " ".join(notes))

    def bar(label: str, *conditions: Condition) -> Bar:
        plan = Plan(conditions=list(conditions))
        return Bar(label, run_plan(runtime, actor, plan, selection, rows=0).selected, "", plan)

    last = today().replace(day=1) + relativedelta(months=12) - timedelta(days=1)
    ending = Condition(term="term_end", op="between", values=(str(today()), str(last)))
    values = [
        bar(f"${low:,} to under ${high:,}", _value(">=", low), _value("<", high)) for low, high in pairwise(_STEPS)
    ]
    values += [bar(f"${_STEPS[-1]:,} or more", _value(">=", _STEPS[-1]))]
    values += [bar("None stated", Condition(term="contract_value", negated=True))]
    is_open, is_serious = (Condition(term="flags", op="is", values=(each,)) for each in ("pending", "high"))
    flags = [bar("Open flags", is_open)]
    flags += [bar("Of those, with a high or critical flag", is_open, is_serious)]
    flags += [bar("Not reviewed", Condition(term="review", op="is", values=("unreviewed",)))]
    by_month = grouped(
        "Ending or renewing in the next twelve months",
        Plan(want="grouping", conditions=[ending], by="term_end", per="month"),
    )
    months = [f"{today() + relativedelta(months=ahead):%b %Y}" for ahead in range(12)]
    every_month = {each: Bar(each, 0, "", None) for each in months} | {each.label: each for each in by_month.bars}
    return [
        by_month._replace(bars=list(every_month.values())) if by_month.bars else by_month,
        grouped("By kind", Plan(want="grouping", by="contract_kind")),
        grouped("By governing law", Plan(want="grouping", by="governing_law")),
        Chart(
            "By value", [each for each in values if each.contracts], "Values in other currencies are not counted here."
        ),
        Chart("By open flags", flags),
    ]


def _value(op: Op, dollars: int) -> Condition:
    return Condition(term="contract_value", op=op, values=(f"${dollars:,}",))
