"""Turns conditions into SQL on Document. What could not be told is NULL, so that "and", "or" and "not" carry it."""

import operator
from collections.abc import Callable, Mapping, Sequence
from datetime import date, timedelta
from typing import Any, TypeVar
from uuid import UUID

from sqlalchemy import (
    ColumnElement,
    Select,
    String,
    Subquery,
    and_,
    case,
    cast,
    false,
    func,
    literal,
    or_,
    select,
    true,
)
from sqlalchemy.dialects.postgresql import ARRAY, JSONB
from sqlmodel import col

from qa_service.actors.actor import Actor
from qa_service.asking.plans.askable import DEADLINES, IN_A_CLAUSE, Terms, is_own, kind_of, values_of
from qa_service.asking.plans.plan import AllOf, Condition, Node, leaves
from qa_service.library.links import Status, has_status
from qa_service.reading.evidence import Match
from qa_service.reading.terms.declared import TERMS, Term
from qa_service.reading.terms.field import Field, Money
from qa_service.register.current import term_row
from qa_service.register.deadlines.diary import HAS_DEADLINES, MAY_BE_AMENDED, counted_for
from qa_service.register.tables import CurrentTerm, Entry
from qa_service.review.results import FlagState, Severity
from qa_service.review.stored import DOCUMENT_STATE, FLAG_STATE, IS_CURRENT, SEVERITY, STANDS, readable, select_findings
from qa_service.review.tables import AnalysisRow
from qa_service.values.places import places_within
from retrieval.bulk import is_among
from retrieval.names import bare_name, name_words
from retrieval.naming.ordinary import is_ordinary
from retrieval.tables import Document

Truth = ColumnElement[bool]
Judged = Mapping[Condition, Mapping[UUID, Match]]  # what was found by other means than SQL
_Query = TypeVar("_Query", bound=Select[*tuple[Any, ...]])

COMPARE: dict[str, Callable[[Any, Any], Any]] = {
    "is": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
TIMES_A_YEAR = {"P1D": 365, "P1W": 52, "P1M": 12, "P3M": 4, "P6M": 2, "P12M": 1, "P1Y": 1}
# Every contract has these, so one that shows none cannot be judged by it.
_ALWAYS_THERE = {"agreement_date", "effective_date", "expiry_date", "initial_term", "contract_kind", "contract_value"}
_PRESENT, _DENIED, _SILENT, _UNKNOWN = (Match[name].value for name in ("PRESENT", "DENIED", "SILENT", "UNDETERMINED"))
# They are few, and have an index of their own.
_UNSETTLED = select(col(Entry.document_id)).where(col(Entry.settled) < col(Entry.changes)).subquery("unsettled")
_IS_UNSETTLED = _UNSETTLED.c.document_id.is_not(None)


def needs_judging(condition: Condition, term: Term) -> bool:
    """Whether SQL alone may not decide it."""
    is_in_a_clause = term.name in IN_A_CLAUSE and bool(condition.values)
    return is_in_a_clause or (is_own(term) and term.name in (*DEADLINES, "mentions", "question"))


def holds(op: str, own: Any, wanted: Sequence[Any]) -> Any:
    """For values and for columns alike."""
    if op == "between":
        return (own >= min(wanted)) & (own <= max(wanted))
    first, *others = (COMPARE[op](own, each) for each in wanted)
    for each in others:
        first = first | each
    return first


def days_asked(condition: Condition, term: Term, today: date) -> tuple[list[date], date]:
    """The condition's days, and the day as of which a contract's next dates are counted for it."""
    wanted = [date.fromisoformat(str(each.value)) for each in values_of(condition, term)]
    return wanted, min(wanted) if condition.op in ("between", "is") else today


def in_whole_years(days: int) -> int:
    """Twelve months are a year, though not in days."""
    return days if days % 365 else days // 365 * 360


def is_same_currency(one: str | None, other: str | None) -> bool:
    return one is None or other is None or one == other or {one, other} == {"$", "USD"}


class Compiled:
    """`selected` is true, false or NULL. It and the verdicts may be used in any query that `joined` has been given."""

    def __init__(self, actor: Actor, terms: Terms, nodes: Sequence[Node], today: date, judged: Judged) -> None:
        self._actor, self._terms, self._nodes, self._today = actor, terms, nodes, today
        self._rows: dict[str, tuple[type[CurrentTerm], Truth]] = {}
        self._diaries: dict[date, Subquery] = {}
        self.go_by({each: self._verdict(each, judged.get(each, {})) for each in leaves(nodes)})

    def go_by(self, verdicts: Mapping[Condition, ColumnElement[str]]) -> None:
        """Given the columns of a subquery that has them, each verdict is worked out once for a contract."""
        self.verdicts = verdicts
        self.truths = {each: self._truth(each) for each in verdicts}
        self.selected = and_(true(), *map(self._of, self._nodes))

    def joined(self, query: _Query) -> _Query:
        query = query.select_from(Document).outerjoin(_UNSETTLED, _UNSETTLED.c.document_id == Document.id)
        for row, is_its_own in self._rows.values():
            query = query.outerjoin(row, is_its_own)
        for diary in self._diaries.values():
            query = query.outerjoin(diary, diary.c.document_id == Document.id)
        return query

    def admits(self) -> Truth:
        """A condition on Document that needs no join."""
        return col(Document.id).in_(self.joined(select(col(Document.id))).where(self.selected).correlate(None))

    def _of(self, node: Node) -> Truth:
        if isinstance(node, Condition):
            return self.truths[node]
        return and_(*map(self._of, node.all)) if isinstance(node, AllOf) else or_(*map(self._of, node.any))

    def _truth(self, condition: Condition) -> Truth:
        """A contract that names no law is not known to be outside New York's."""
        truths = {_PRESENT: not condition.negated, _DENIED: condition.negated, _SILENT: condition.negated}
        term = self._terms[condition.term]
        is_stated = term.name in TERMS and term.kind.name != "list"
        if condition.negated and ((condition.values and is_stated) or term.name == "in_force"):
            del truths[_SILENT]
        return case(truths, value=self.verdicts[condition])

    def _verdict(self, condition: Condition, judged: Mapping[UUID, Match]) -> ColumnElement[str]:
        """Of the condition as if it were not negated."""
        term = self._terms[condition.term]
        if is_own(term) and term.name in DEADLINES:
            stored = self._of_the_diary(condition, term)
        elif needs_judging(condition, term):
            stored = literal(_UNKNOWN)
        else:
            stored = self._of_its_own(condition, term) if is_own(term) else self._of_the_register(condition, term)
        if condition.op == "unknown":
            return case((stored == _UNKNOWN, _PRESENT), else_=_DENIED)
        ids = {match.value: [each for each, own in judged.items() if own == match] for match in set(judged.values())}
        return (
            case(*((is_among(Document.id, own), match) for match, own in ids.items()), else_=stored) if ids else stored
        )

    def _row(self, name: str) -> type[CurrentTerm]:
        if name not in self._rows:
            self._rows[name] = term_row(name)
        return self._rows[name][0]

    def _of_the_register(self, condition: Condition, term: Term) -> ColumnElement[str]:
        is_unread = _IS_UNSETTLED | col(Document.text_id).is_(None)
        if term.name == "parties" and condition.values:  # they are known from the upload on
            return case(
                (self._is_with(condition), _PRESENT), (col(Document.text_id).is_(None), _UNKNOWN), else_=_DENIED
            )
        row = self._row(term.name)
        fits = _fits(condition, term, row) if condition.values else true()
        cases = [
            (is_unread | (col(row.outcome) == "undetermined"), _UNKNOWN),
            (col(row.is_so).is_(False), _DENIED),
            (col(row.outcome) == "found", case((fits, _PRESENT), (~fits, _DENIED), else_=_UNKNOWN)),
        ]
        if condition.values and term.name in ("expiry_date", "initial_term"):
            cases.append((col(self._row("perpetual").is_so).is_(True), _DENIED if condition.op[0] != ">" else _UNKNOWN))
        return case(*cases, else_=_UNKNOWN if condition.values and term.name in _ALWAYS_THERE else _SILENT)

    def _of_the_diary(self, condition: Condition, term: Term) -> ColumnElement[str]:
        """As `deadlines.row_of_schedule` has it, which decides for a contract whose dates must be counted afresh."""
        wanted, as_of = days_asked(condition, term, self._today)
        diary = self._diaries.setdefault(as_of, counted_for(as_of).subquery()).c
        ends, is_due = (holds(condition.op, each, wanted) for each in (diary.term_end, diary.notice_by))
        may_renew, has_notice = diary.renews.is_not(False), diary.notice_by.is_not(None)
        fits, is_in_doubt = {
            "term_end": (ends, false()),
            "renews_on": ((may_renew | has_notice) & (ends | is_due), diary.renews.is_(None)),
            "notice_by": (case((has_notice, is_due), else_=may_renew & ends), ~has_notice),
        }[term.name]
        return case(
            (diary.document_id.is_(None), _UNKNOWN),
            (~HAS_DEADLINES, _DENIED),
            (diary.is_unknown | (diary.term_end.is_(None) & MAY_BE_AMENDED), _UNKNOWN),
            (fits.is_not(True), _DENIED),
            (is_in_doubt, _UNKNOWN),
            else_=_PRESENT,
        )

    def _is_with(self, condition: Condition) -> Truth:
        """By any name that a contract goes by. Everyday words must be a party's, and not the title's."""
        keys, stated = col(Document.name_keys), col(self._row("parties").words)
        fitting = []
        for name in condition.values:
            if condition.op == "contains":
                spelt, parts = func.array_to_string(keys, " ", type_=String), name_words(name)
                is_named = and_(true(), *(spelt.contains(each, autoescape=True) for each in parts))
            else:
                parts = list(bare_name(name))
                is_named = or_(*(keys.bool_op("@>")(literal(own, ARRAY(String))) for own in (parts, ["".join(parts)])))
            if condition.op == "contains" or all(map(is_ordinary, parts)):
                in_parties = [stated.icontains(each, autoescape=True) for each in parts if is_ordinary(each)]
                is_named = and_(is_named, *(func.coalesce(each, false()) for each in in_parties))
            fitting.append(is_named if parts else false())
        return or_(*fitting)

    def _of_its_own(self, condition: Condition, term: Term) -> ColumnElement[str]:
        if term.name == "in_force":
            return self._in_force()
        wanted = [str(each.value) for each in values_of(condition, term)]
        findings = select_findings(AnalysisRow.document_id).where(IS_CURRENT, readable(self._actor)).correlate(None)
        is_analysed, is_flagged = (col(Document.id).in_(each) for each in (findings, findings.where(STANDS)))
        if term.name == "flags":
            of_state = [FLAG_STATE.in_([each]) for each in wanted if each in list(FlagState)]
            severe = [rank.value for each in wanted if each in list(Severity) for rank in Severity(each).and_above()]
            fitting = or_(*of_state, STANDS & SEVERITY.in_(severe)) if wanted else STANDS
            return case(
                (col(Document.id).in_(findings.where(fitting)), _PRESENT), (is_analysed, _DENIED), else_=_UNKNOWN
            )
        if term.name == "review":
            is_undecided = DOCUMENT_STATE.in_(["pending"])
            special = {
                "unreviewed": ~is_analysed,
                "clear": is_analysed & ~is_flagged,
                "pending": is_undecided & is_analysed,
            }
            fits = or_(*(special.get(each, DOCUMENT_STATE.in_([each])) for each in wanted))
        elif term.name == "status":
            fits = has_status(list(map(Status, wanted)))
        else:
            fits = holds(condition.op, func.date(Document.created_at), list(map(date.fromisoformat, wanted)))
        return case((fits, _PRESENT), else_=_DENIED)

    def _in_force(self) -> ColumnElement[str]:
        start, end = (col(self._row(name).day) for name in ("effective_date", "expiry_date"))
        renews, lasts, option = (self._row(name) for name in ("auto_renewal", "perpetual", "renewal_option"))
        may_have_renewed = col(option.is_so).is_(True) | (col(renews.outcome) == "undetermined")
        return case(
            (has_status([Status.ENDED]), _DENIED),
            (has_status([Status.DRAFT]) | (start >= self._today + timedelta(days=1)), _SILENT),
            (_IS_UNSETTLED, _UNKNOWN),
            ((end >= self._today) | col(lasts.is_so).is_(True) | col(renews.is_so).is_(True), _PRESENT),
            (may_have_renewed | end.is_(None), _UNKNOWN),
            else_=_DENIED,
        )


def _fits(condition: Condition, term: Term, row: type[CurrentTerm]) -> Truth:
    """Of a term that was found."""
    values, op, kind = values_of(condition, term), condition.op, kind_of(term).name
    texts, stated = [str(each.value) for each in values], col(row.words)
    if kind == "date":
        return and_(holds(op, col(row.day), list(map(date.fromisoformat, texts))))
    if kind == "period":
        days = case((col(row.days) % 365 == 0, col(row.days) // 365 * 360), else_=col(row.days))
        return and_(holds(op, days, [in_whole_years(each.calendar_days or 0) for each in values]))
    if kind == "amount":
        return _fits_sum(op, values, row)
    if kind == "place":
        return func.lower(stated).in_([name.lower() for each in texts for name in places_within(each)])
    if op == "contains" or term.name == "signatories":
        return or_(*(_folded(stated).icontains(each.replace("’", "'"), autoescape=True) for each in texts))
    if kind == "list":
        items = cast(func.lower(cast(col(row.body), JSONB)["value"].astext), JSONB)
        return or_(*(items.has_key(func.lower(each)) for each in texts))
    return or_(*(func.lower(_folded(stated)) == func.lower(each.replace("’", "'")) for each in texts))


def _folded(words: Any) -> ColumnElement[str]:
    return func.replace(words, "’", "'", type_=String)


def _fits_sum(op: str, values: Sequence[Field], row: type[CurrentTerm]) -> Truth:
    """NULL for a formula or another currency. Sums that recur are compared by the year."""
    sums = [each.value for each in values if isinstance(each.value, Money)]
    amount: Any = col(row.amount)
    wanted = [each.amount for each in sums]
    if any(each.per for each in sums):
        per = func.coalesce(col(row.per), "P1Y")
        amount, wanted = (
            amount * case(TIMES_A_YEAR, value=per),
            [each.amount * TIMES_A_YEAR.get(each.per or "", 1) for each in sums],
        )
    currency = next((each.currency for each in sums if each.currency), None)
    alike = ["$", "USD"] if currency in ("$", "USD") else [currency]
    is_comparable = col(row.currency).is_(None) | col(row.currency).in_(alike) if currency else true()
    return case((is_comparable, holds(op, amount, wanted)))
