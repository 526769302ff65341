"""Every term that the register keeps: those that are declared, the presence of each type of clause, and the team's."""

import re
from typing import Literal

from sqlmodel import Session, col, select

from qa_service.reading.evidence import Match, unread_reason
from qa_service.reading.labelled import evidence_of_type
from qa_service.reading.terms.declared import TERMS, Term
from qa_service.reading.terms.field import Field, Value
from qa_service.reading.terms.kinds import DATE, MONEY, NAMES, PERIOD, PLACE, PRESENCE, TEXT, YES_OR_NO
from qa_service.register.tables import TeamTermRow
from retrieval.citations import Source, cite
from retrieval.clauses.labels import Labels
from retrieval.clauses.ranker import RANKED_TYPES
from retrieval.clauses.types import CLAUSE_TYPES

KindName = Literal["text", "list", "yes_or_no", "date", "period", "amount", "place"]


def _items(typed: object) -> Value | Field:
    """Unlike the names of parties, tags are usually parted by commas."""
    return NAMES.parse(typed.split(",") if isinstance(typed, str) and ";" not in typed else typed)


TEAM_KINDS = {each.name: each for each in (TEXT, NAMES._replace(parse=_items), YES_OR_NO, DATE, PERIOD, MONEY, PLACE)}


def _clause_term(clause_type: str) -> Term:
    name = CLAUSE_TYPES[clause_type].removeprefix("a ").removeprefix("an ").removeprefix("the ")
    label = name[0].upper() + name[1:]
    label += " clause" * any(label == each.label for each in TERMS.values())
    is_its_own = clause_type in TERMS and TERMS[clause_type].of_one_document
    return Term(f"clause:{clause_type}", label, PRESENCE, None, clause_type, of_one_document=is_its_own)


CLAUSE_TERMS = {clause_type: _clause_term(clause_type) for clause_type in RANKED_TYPES}
BUILT_IN = TERMS | {each.name: each for each in CLAUSE_TERMS.values()}


def all_terms(session: Session) -> dict[str, Term]:
    return BUILT_IN | team_terms(session)


def team_terms(session: Session) -> dict[str, Term]:
    return {row.name: as_term(row) for row in definitions(session)}


def definitions(session: Session) -> list[TeamTermRow]:
    return list(session.exec(select(TeamTermRow).order_by(col(TeamTermRow.created_at), col(TeamTermRow.name))))


def as_term(row: TeamTermRow) -> Term:
    return Term(row.name, row.label, TEAM_KINDS[row.kind], of_one_document=True)


def name_for(label: str) -> str:
    """Two spellings of one term give one name: "Annual value" and "annual-value" are `annual_value`."""
    return "_".join(re.findall(r"[^\W_]+", label.casefold()))


def read_clause(source: Source, labels: Labels, clause_type: str) -> Field:
    """Yes where the text has such a clause, and no where it expressly has none."""
    evidence = evidence_of_type(source, labels, clause_type)
    if evidence.match == Match.SILENT:
        reason = unread_reason(source)
        return Field.undetermined(reason) if reason else Field.absent()
    cited = [cite(source, evidence.excerpts[0].sentence)]
    if evidence.doubt:
        return Field.undetermined(evidence.doubt, cited)
    return Field.found(evidence.match == Match.PRESENT, cited, confidence=round(evidence.confidence, 2))
