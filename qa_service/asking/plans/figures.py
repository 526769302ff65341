"""Totals, averages, rankings and groups of the selected contracts. Unlike sums are never added or compared."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple
from uuid import UUID

from dateutil.relativedelta import relativedelta
from sqlalchemy import (
    ColumnElement,
    Date,
    Numeric,
    Select,
    String,
    Subquery,
    Uuid,
    case,
    cast,
    func,
    literal,
    null,
    select,
)
from sqlalchemy.dialects.postgresql import ARRAY, JSONB
from sqlmodel import col

from qa_service.asking.plans.askable import DEADLINES, is_own
from qa_service.asking.plans.compiling import TIMES_A_YEAR, Compiled, in_whole_years
from qa_service.asking.plans.deadlines import days_of, schedules_of
from qa_service.asking.plans.plan import Condition, Per
from qa_service.asking.plans.selecting import Counts, Selector
from qa_service.asking.results import Figure, Group
from qa_service.library.links import STATUS
from qa_service.library.scope import OLDEST_FIRST
from qa_service.reading.terms.declared import Term
from qa_service.reading.terms.field import Field, Money
from qa_service.reading.terms.kinds import MONEY
from qa_service.register.deadlines.schedule import Deadline
from qa_service.register.tables import CurrentTerm
from qa_service.review.queues import flag_tally
from qa_service.review.stored import DOCUMENT_STATE
from qa_service.runtime import Runtime
from qa_service.wording import counted
from retrieval.names import bare_name
from retrieval.tables import Document

_MOST_GROUPS = 100
_COLUMNS = ("document_id", "value", "currency", "per")
_MONTHS_IN = {"year": 12, "quarter": 3, "month": 1}


class Tally(NamedTuple):
    """Selected contracts that fall in the same groups, and whose sums are alike."""

    group: Any  # a day, a number, a truth, words, or several names. None could not be told, and () is not stated.
    currency: str | None
    per: str | None
    contracts: int
    valued: int  # those that have a value
    total: Decimal | None


@dataclass
class Valued:
    """The selected contracts, each beside its value for one term. PostgreSQL adds and sorts them, however many."""

    runtime: Runtime
    selector: Selector
    term: Term | None

    @cached_property
    def _values(self) -> Subquery:
        return _values_of(self.runtime, self.selector, self.term)

    def tallies(self, by: Term | None = None, *, lacking: "Valued | None" = None) -> list[Tally]:
        """Oldest first. With no `by`, only of those that have a value; with `lacking`, that have none for that."""
        values, is_added = self._values.c, self.term and self.term.kind.name != "date"
        total = func.sum(cast(values.value, Numeric)) if is_added else null()
        query = self._query(values.currency, values.per, func.count(), func.count(values.value), total)
        query = query.group_by(values.currency, values.per).order_by(func.min(Document.created_at))
        if lacking:
            other = lacking._values.c
            query = query.where(~select(1).where(other.document_id == Document.id, other.value.is_not(None)).exists())
        if by is None:
            return [Tally((), *row) for row in self.selector.run(query.where(values.value.is_not(None)))]
        groups = _values_of(self.runtime, self.selector, by)
        keys = groups.c.document_id.is_not(None), groups.c.value
        rows = self.selector.run(_beside(query, groups).add_columns(*keys).group_by(*keys))
        return [Tally(group if is_stated else (), *rest) for *rest, is_stated, group in rows]

    def valued_first(self, counts: Counts, valued: int, offset: int, limit: int) -> list[UUID]:
        """Then the others that were selected, and then those that could not be judged."""
        if not valued:
            return self.selector.page(counts, offset, min(limit, counts.selected + counts.unjudged - offset))
        compiled, is_valued = self.selector.compiled(), self._values.c.value.is_not(None)
        query = _beside(self.selector.query(compiled, col(Document.id)), self._values)
        place = case((compiled.selected.is_(None), 2), (is_valued, 0), else_=1)

        def ordered(*among: ColumnElement[bool]) -> Select[Any]:
            fitting = (compiled.selected, is_valued, *among) if among else (compiled.selected.is_not(False),)
            return query.where(*fitting).order_by(place, *OLDEST_FIRST)

        return self.selector.page_of(ordered, valued / counts.matches.total(), counts, offset, limit)

    def ranked(self, currency: str | None, offset: int, limit: int, *, is_descending: bool) -> list[UUID]:
        """Those in that currency, or in none. Recurring sums are compared by the year."""
        values = self._values.c
        is_comparable = values.currency.is_(None) | values.currency.in_(_spellings(currency))
        query = self._query(col(Document.id)).where(values.value.is_not(None), is_comparable)
        is_sum = self.term and self.term.kind.name in ("amount", "cap")
        key = values.value * case(TIMES_A_YEAR, value=values.per, else_=1) if is_sum else values.value
        ordered = query.order_by(key.desc() if is_descending else key, *OLDEST_FIRST)
        return list(self.selector.run(ordered.offset(offset).limit(max(limit, 0))).scalars())

    def _query(self, *columns: Any) -> Select[Any]:
        compiled = self.selector.compiled()
        return _beside(self.selector.query(compiled, *columns), self._values).where(compiled.selected)


def _beside(query: Select[Any], values: Subquery) -> Select[Any]:
    return query.outerjoin(values, values.c.document_id == Document.id)


def _values_of(runtime: Runtime, selector: Selector, term: Term | None) -> Subquery:
    """A contract that has none has no row, and a value that could not be told is NULL."""
    if term is None:
        return _as_values(select(cast(null(), Uuid), cast(null(), String)))
    if is_own(term):
        return _as_values(_own_values(runtime, selector, term.name))
    row, kind = CurrentTerm, term.kind.name
    columns = {"date": row.day, "period": row.days, "amount": row.amount, "cap": row.amount, "yes_or_no": row.is_so}
    value = cast(col(row.body)["value"], JSONB) if kind == "list" else col(columns.get(kind, row.words))
    query = select(col(row.document_id), value.label("value"), col(row.currency), col(row.per))
    return query.where(col(row.term) == term.name, (col(row.outcome) != "absent") | (kind == "yes_or_no")).subquery()


def _as_values(query: Select[Any, Any]) -> Subquery:
    columns = zip([*query.selected_columns, cast(null(), String), cast(null(), String)], _COLUMNS, strict=True)
    return query.with_only_columns(*(each.label(name) for each, name in columns), maintain_column_froms=True).subquery()


def _own_values(runtime: Runtime, selector: Selector, name: str) -> Select[Any, Any]:
    actor = selector.actor
    if name in DEADLINES:
        found = schedules_of(runtime, actor, selector.having(True), selector.today)
        days = {own: days_of(each, name)[:1] if isinstance(each, Deadline) else [None] for own, each in found.items()}
        first = {own: each[0] for own, each in days.items() if each}
        ids, dates = literal([*first], ARRAY(Uuid)), literal([*first.values()], ARRAY(Date))
        return select(func.unnest(ids, type_=Uuid), func.unnest(dates, type_=Date))
    compiled = Compiled(actor, selector.terms, [Condition(term="in_force")] * (name == "in_force"), selector.today, {})
    tally = flag_tally(actor).subquery()
    is_unreviewed = DOCUMENT_STATE.in_(["pending"]) & tally.c.flags.is_(None)
    columns = {
        "status": STATUS,
        "added": func.date(Document.created_at),
        "in_force": compiled.selected,
        "flags": tally.c.flags,
        "review": case((is_unreviewed, "unreviewed"), else_=DOCUMENT_STATE),
    }
    return compiled.joined(select(col(Document.id), columns[name])).outerjoin(tally, tally.c.document_id == Document.id)


def figures_of(term: Term, tallies: Iterable[Tally], *, is_average: bool) -> list[Figure]:
    """One for each currency and period, the commonest first."""
    valued = [each for each in tallies if each.valued]
    dollars = "USD" if any(each.currency == "USD" for each in valued) else "$"
    counts, totals = Counter[tuple[str | None, str | None]](), defaultdict[Any, Decimal](Decimal)
    for each in valued:
        alike = dollars if each.currency == "$" else each.currency, each.per
        counts[alike] += each.valued
        totals[alike] += each.total or 0
    figures = []
    for (currency, per), count in counts.most_common():
        value = float(round(totals[currency, per] / (count if is_average else 1), 2))
        words = _figure_in_words(term, value, currency, per)
        figures.append(Figure(value=value, currency=currency, per=per, contracts=count, in_words=words))
    return figures


def _figure_in_words(term: Term, value: float, currency: str | None, per: str | None) -> str:
    if term.kind.name in ("amount", "cap"):
        return MONEY.in_words(Field.found(Money(amount=value, currency=currency, per=per)))
    return f"{value:,.1f}".removesuffix(".0") + (" days" if term.kind.name == "period" else " flags")


def currency_to_rank(tallies: Iterable[Tally]) -> tuple[str | None, int, str | None]:
    """The commonest, how many contracts can then be ranked, and a note on any that cannot."""
    units = Counter[str | None]()
    for each in tallies:
        units += Counter({"USD" if each.currency == "$" else each.currency: each.valued})
    commonest = next((unit for unit, _ in units.most_common() if unit), None)
    others = sorted(unit for unit in units if unit and unit != commonest)
    left_out = sum(units[each] for each in others)
    note = (
        f"Only sums in {commonest} are ranked. That leaves out {counted(left_out, 'contract')}, in {', '.join(others)}."
    )
    return commonest, units.total() - left_out, note if others else None


def _spellings(currency: str | None) -> list[str | None]:
    return ["$", "USD"] if currency == "USD" else [currency]


def groups_of(term: Term, per: Per | None, tallies: Sequence[Tally]) -> list[tuple[Group, list[Tally]]]:
    """Dates and periods in order, and the rest largest first. Those with no value come last."""
    members: dict[Any, list[int]] = defaultdict(list)
    labelled: dict[Any, tuple[str, Condition]] = {}
    lacking, unknown = [], []
    for at, tally in enumerate(tallies):
        value = False if tally.group == () and term.kind.name == "yes_or_no" else tally.group
        if value is None:
            unknown.append(at)
        elif value == ():
            lacking.append(at)
        else:
            for key, label, condition in {each[0]: each for each in _places(term, per, value)}.values():
                members[key].append(at)
                labelled.setdefault(key, (label, condition))

    def size(own: Iterable[int]) -> int:
        return sum(tallies[at].contracts for at in own)

    is_ordered = term.kind.name in ("date", "period")
    keys = sorted(members) if is_ordered else sorted(members, key=lambda key: (-size(members[key]), str(key)))
    groups: list[tuple[str, Condition | None, list[int]]] = [
        (*labelled[key], members[key]) for key in keys[:_MOST_GROUPS]
    ]
    can_open = not is_own(term)
    groups += [
        (
            f"{len(keys) - _MOST_GROUPS:,} others",
            None,
            list({at for key in keys[_MOST_GROUPS:] for at in members[key]}),
        ),
        ("None stated", Condition(term=term.name, negated=True) if can_open else None, lacking),
        ("Could not tell", Condition(term=term.name, op="unknown") if can_open else None, unknown),
    ]
    return [
        (Group(label=label, contracts=size(own), condition=opens), [tallies[at] for at in own])
        for label, opens, own in groups
        if own
    ]


def _places(term: Term, per: Per | None, value: Any) -> list[tuple[Any, str, Condition]]:
    """The groups that a value falls in: each one's key, its label, and the condition that selects it."""
    name, kind = term.name, term.kind.name
    if kind == "yes_or_no" or (is_own(term) and name == "flags"):
        labels: Mapping[bool, str] = (
            {True: "Yes", False: "No"} if kind == "yes_or_no" else {True: "Flagged", False: "Clear"}
        )
        return [(bool(value), labels[bool(value)], Condition(term=name, negated=not value))]
    if kind == "date":
        months = _MONTHS_IN[per or "year"]
        first = date(value.year, value.month - (value.month - 1) % months, 1)
        last = first + relativedelta(months=months) - timedelta(days=1)
        label = {12: f"{first.year}", 3: f"Q{first.month // 3 + 1} {first.year}", 1: f"{first:%b %Y}"}[months]
        return [(first, label, Condition(term=name, op="between", values=(str(first), str(last))))]
    if kind == "period":
        days = in_whole_years(value)
        label = counted(days // 360, "year") if days and not days % 360 else counted(days, "day")
        return [(days, label, Condition(term=name, op="is", values=(label,)))]
    items = value if kind == "list" else [value]
    keys = [bare_name(each) if name == "parties" else each.casefold() for each in items]
    return [
        (key, each[0].upper() + each[1:], Condition(term=name, op="is", values=(each,)))
        for key, each in zip(keys, items, strict=True)
        if any(map(str.isalnum, each))
    ]
