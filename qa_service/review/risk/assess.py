"""Risk from your side: rated clauses and an overall score, with either engine."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from qa_service.llm import ChatModel
from qa_service.reading.terms.field import Field
from qa_service.reading.terms.passages import Passages
from qa_service.register.families.family import Family
from qa_service.review.risk.local_rating import rate_locally
from qa_service.review.risk.model_rating import rate_by_model
from qa_service.review.risk.perspective import Sides, find_sides
from qa_service.review.risk.report import LEVELS, RatedClause, Risk
from qa_service.review.risk.rubric import overall_score
from retrieval.citations import Source
from retrieval.clauses.labels import Labels


class Assessment(NamedTuple):
    clauses: list[RatedClause]  # worst first
    risk: Risk
    calls: list[dict[str, Any]]  # for the audit trail


def assess_risk(
    source: Source,
    labels: Labels,
    fields: Mapping[str, Field],
    *,
    perspective: str | None,
    own_companies: Sequence[str] = (),
    model: ChatModel | None = None,
    family: Family | None = None,
    rated_before: Sequence[RatedClause] = (),
) -> Assessment:
    """A clause that the model leaves unrated keeps its local rating, so a model's silence hides nothing.

    `rated_before` are a model's earlier ratings, which stand in for calling it again.
    """
    members = [(each.source, each.labels) for each in family.binding] if family else [(source, labels)]
    # An amendment borrows its words for the parties from the agreement.
    sides = find_sides(members[0][0], perspective, own_companies)
    sides = sides if sides.yours or len(members) == 1 else find_sides(source, perspective, own_companies)
    local: list[tuple[str, RatedClause]] = []
    by_model = [each for each in rated_before if _as_amended(each, family)]
    calls, notes = [], []
    for passages in (Passages(*member) for member in reversed(members)):
        found = list(rate_locally(passages, sides, fields))
        local += [(name, standing) for name, each in found if (standing := _as_amended(each, family))]
        if model:
            rated = rate_by_model(model, passages, sides, [each for _, each in found])
            by_model += filter(None, (_as_amended(each, family) for each in rated.clauses))
            calls += rated.calls
            notes += [f"{fault} Local ratings stand in." for fault in rated.faults]
    unrated = [each for each in _distinct(local) if not any(_is_same_clause(each, other) for other in by_model)]
    once = [
        each for at, each in enumerate(by_model) if not any(_is_same_clause(each, other) for other in by_model[:at])
    ]
    clauses = sorted([*once, *unrated], key=_worst_first)
    score, level = overall_score(clauses) if sides.yours and clauses else (None, None)
    notes = [*_caveats(source, sides, perspective, clauses), *dict.fromkeys(notes)]
    party = sides.yours.name if sides.yours else None
    risk = Risk(perspective=perspective, party=party, score=score, level=level, note=" ".join(notes) or None)
    return Assessment(clauses, risk, calls)


def _as_amended(clause: RatedClause, family: Family | None) -> RatedClause | None:
    changes = family.changes_to(clause.citations[0]) if family else []
    if any(change.kind in ("replaced", "deleted") for change in changes):
        return None
    why = " ".join([clause.why_it_matters, *(change.notice for change in changes[:1])])
    citations = [*clause.citations, *(change.citation for change in changes[:1])]
    return clause.model_copy(update={"why_it_matters": why, "citations": citations})


def _distinct(rated: Iterable[tuple[str, RatedClause]]) -> list[RatedClause]:
    """The worst sentence of each provision, for each side that it burdens."""
    kept: dict[tuple[str, str], RatedClause] = {}
    for name, clause in sorted(rated, key=lambda each: _worst_first(each[1])):
        kept.setdefault((name, clause.burden), clause)
    told = {name for name, burden in kept if burden in ("you", "both")}
    return [clause for (name, burden), clause in kept.items() if burden != "unknown" or name not in told]


def _is_same_clause(one: RatedClause, other: RatedClause) -> bool:
    first, second = one.citations[0], other.citations[0]
    return one.category == other.category and first.text_id == second.text_id and first.span.overlaps(second.span)


def _worst_first(clause: RatedClause) -> tuple[int, bool, float]:
    return -LEVELS.index(clause.level), clause.burden == "other_side", -clause.confidence


def _caveats(source: Source, sides: Sides, perspective: str | None, clauses: list[RatedClause]) -> Iterable[str]:
    if sides.yours is None:
        choices = "; ".join(
            f"{each.name} ({each.terms[-1]})" if each in sides.named and each.terms else each.name for each in sides.all
        )
        cause = f'"{perspective}" is not one side of this contract' if perspective else "No perspective was given"
        remedy = f"Give one of these: {choices}." if choices else "No party's name or role could be read."
        yield f"{cause}, so there is no score, and each clause is rated for the side that bears it. {remedy}"
    if not clauses:
        yield "No clause of the fifteen categories was recognised. That does not make the contract safe."
    if source.unread_pages:
        yield "Some pages could not be read, and are not rated."
    yield from (f"Not everything is rated: {gap}." for gap in source.gaps)
