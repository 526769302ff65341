"""Runs a plan's conditions over the contracts in scope, and counts how they came out."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple
from uuid import UUID

from sqlalchemy import ColumnElement, Executable, Label, Select, case, func, literal, literal_column, or_, select
from sqlmodel import col

from qa_service.actors.actor import Actor
from qa_service.asking.plans.askable import Terms
from qa_service.asking.plans.compiling import Compiled
from qa_service.asking.plans.plan import Condition, Plan
from qa_service.asking.results import Row
from qa_service.library.scope import OLDEST_FIRST, Scope
from qa_service.reading.evidence import Match
from retrieval.bulk import is_among
from retrieval.tables import Document

_MARGIN = 3
_PRESENT, _DENIED, _SILENT, _UNKNOWN = (Match[name].value for name in ("PRESENT", "DENIED", "SILENT", "UNDETERMINED"))


class Outcome(NamedTuple):
    """How one contract came out."""

    document_id: UUID
    selected: bool | None
    match: Match
    verdicts: dict[Condition, Match]  # of each condition as if it were not negated
    truths: dict[Condition, bool | None]


class Counts(NamedTuple):
    selected: int
    unjudged: int
    matches: Counter[Match]
    leading: tuple[int, Match, int] | None  # the place and the match that are listed first, and how many have them


@dataclass
class Selector:
    """`judged` has a row for each contract whose condition was decided outside SQL."""

    actor: Actor
    scope: Scope
    terms: Terms
    plan: Plan
    today: date
    judged: dict[Condition, dict[UUID, Row]] = field(default_factory=dict)

    def compiled(self) -> Compiled:
        matches = {each: {key: row.match for key, row in rows.items()} for each, rows in self.judged.items()}
        return Compiled(self.actor, self.terms, self.plan.conditions, self.today, matches)

    def having(self, selected: bool | None, *conditions: ColumnElement[bool]) -> list[UUID]:
        """Oldest first."""
        compiled = self.compiled()
        query = self.query(compiled, col(Document.id)).where(compiled.selected.is_(selected), *conditions)
        return list(self.run(query.order_by(*OLDEST_FIRST)).scalars())

    def count(self) -> Counts:
        compiled = self.compiled()
        verdicts = _labelled(compiled)
        query = self.query(compiled, func.count().label("contracts"), *verdicts.values())
        alike = query.group_by(*(literal_column(each.name) for each in verdicts.values())).subquery()
        compiled.go_by({each: alike.c[own.name] for each, own in verdicts.items()})
        sizes, places, matches = Counter[tuple[int, Match]](), Counter[int](), Counter[Match]()
        for place, match, count in self.run(select(_place(compiled), _match(compiled), alike.c.contracts)):
            sizes[place, Match(match)] += count
            places[place] += count
            matches[Match(match)] += count
        first = min(+sizes, default=None)
        return Counts(places[0], places[1], +matches, first and (*first, sizes[first]))

    def page(self, counts: Counts, offset: int, limit: int) -> list[UUID]:
        """Those selected, then those that could not be judged, then the rest."""
        if counts.leading is None:
            return []
        place, match, leading = counts.leading

        def ordered(*among: ColumnElement[bool]) -> Select[Any]:
            compiled = self.compiled()
            verdicts = _labelled(compiled)
            query = self.query(compiled, Document.id, Document.created_at, *verdicts.values()).where(*among)
            judged = query.offset(0).subquery()  # the offset keeps PostgreSQL from putting the expressions back in
            compiled.go_by({each: judged.c[own.name] for each, own in verdicts.items()})
            keys: list[ColumnElement[Any]] = [_place(compiled), _match(compiled)] if verdicts else []
            is_leading = [key == own for key, own in zip(keys, (place, match.value), strict=False)] if among else []
            return select(judged.c.id).where(*is_leading).order_by(*keys, judged.c.created_at, judged.c.id)

        return self.page_of(ordered, leading / counts.matches.total(), counts, offset, limit)

    def page_of(
        self, ordered: Callable[..., Select[Any]], leading: float, counts: Counts, offset: int, limit: int
    ) -> list[UUID]:
        """Where the kind that is listed first is a good share of all, the oldest few contracts have enough of it.

        Given a condition, `ordered` lists only that kind, among the contracts that meet it.
        """
        if limit <= 0:
            return []
        if leading and (enough := int(_MARGIN * (offset + limit) / leading)) < counts.matches.total() / 2:
            oldest = select(col(Document.id)).where(*self.scope.conditions).order_by(*OLDEST_FIRST).limit(enough)
            among = is_among(Document.id, self.run(oldest).scalars())
            if len(page := list(self.run(ordered(among).offset(offset).limit(limit)).scalars())) == limit:
                return page
        return list(self.run(ordered().offset(offset).limit(limit)).scalars())

    def outcomes(self, document_ids: list[UUID]) -> list[Outcome]:
        compiled = self.compiled()
        conditions, size = list(compiled.verdicts), len(compiled.verdicts)
        columns = [compiled.selected, _match(compiled), *compiled.verdicts.values(), *compiled.truths.values()]
        query = self.query(compiled, col(Document.id), *columns).where(is_among(Document.id, document_ids))
        found = {
            own: Outcome(
                own,
                selected,
                Match(match),
                dict(zip(conditions, map(Match, rest[:size]), strict=True)),
                dict(zip(conditions, rest[size:], strict=True)),
            )
            for own, selected, match, *rest in self.run(query)
        }
        return [found[each] for each in document_ids]

    def query(self, compiled: Compiled, *columns: Any) -> Select[Any]:
        return compiled.joined(select(*columns)).where(*self.scope.conditions)

    def run(self, query: Executable) -> Any:
        return self.scope.session.connection().execute(query)


def _labelled(compiled: Compiled) -> dict[Condition, Label[str]]:
    return {each: own.label(f"verdict_{at}") for at, (each, own) in enumerate(compiled.verdicts.items())}


def _place(compiled: Compiled) -> ColumnElement[int]:
    return case((compiled.selected, 0), (compiled.selected.is_(None), 1), else_=2)


def _match(compiled: Compiled) -> ColumnElement[str]:
    """Asked only whether it has something, `match` says that, whichever way the question was put."""
    if not compiled.verdicts:
        return literal(_PRESENT)
    (first, verdict), *others = compiled.verdicts.items()
    if not others and (not first.negated or first.op == "has" or first.term == "mentions"):
        return verdict
    says_otherwise = or_(*(~compiled.truths[each] & (own != _SILENT) for each, own in compiled.verdicts.items()))
    return case(
        (compiled.selected, _PRESENT), (compiled.selected.is_(None), _UNKNOWN), (says_otherwise, _DENIED), else_=_SILENT
    )
