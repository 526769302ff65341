"""Runs a plan's conditions over the contracts in scope, and counts how they came out."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple
from uuid import UUID

from sqlalchemy import ColumnElement, Executable, Select, case, func, literal, or_, select
from sqlmodel import col

from qa_service.actors.actor import Actor
from qa_service.asking.plans.askable import Terms
from qa_service.asking.plans.compiling import Compiled
from qa_service.asking.plans.plan import Condition, Plan
from qa_service.asking.results import Row
from qa_service.library.scope import Scope
from qa_service.reading.evidence import Match
from retrieval.bulk import is_among
from retrieval.tables import Document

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

    def having(self, selected: bool | None) -> list[UUID]:
        """Oldest first."""
        compiled = self.compiled()
        query = self.query(compiled, col(Document.id)).where(compiled.selected.is_(selected))
        return list(self.run(query.order_by(col(Document.created_at), col(Document.id))).scalars())

    def count(self, offset: int, limit: int) -> tuple[Counts, list[UUID]]:
        """And a page of contracts, in one pass: those selected, then those that could not be judged, then the rest."""
        compiled = self.compiled()
        verdicts = {each: own.label(f"verdict_{at}") for at, (each, own) in enumerate(compiled.verdicts.items())}
        # The offset keeps PostgreSQL from putting the expressions back in.
        judged = self.query(compiled, Document.id, Document.created_at, *verdicts.values()).offset(0).subquery()
        compiled.go_by({each: judged.c[own.name] for each, own in verdicts.items()})
        place = case((compiled.selected, 0), (compiled.selected.is_(None), 1), else_=2)
        columns = [judged.c.id, judged.c.created_at, place.label("place"), _match(compiled).label("match")]
        facts = select(*columns).cte("facts").prefix_with("MATERIALIZED")
        page = select(facts.c.id).order_by(facts.c.place, facts.c.match, facts.c.created_at, facts.c.id)
        ids = func.array(page.offset(offset).limit(limit).scalar_subquery())
        rows = self.run(
            select(facts.c.place, facts.c.match, func.count(), ids).group_by(facts.c.place, facts.c.match)
        ).all()
        places, matches = Counter[int](), Counter[Match]()
        for own_place, match, count, _ in rows:
            places[own_place] += count
            matches[Match(match)] += count
        return Counts(places[0], places[1], matches), rows[0][3] if rows else []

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
