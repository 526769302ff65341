"""What a column may be about, and its heading."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple
from uuid import UUID

from sqlmodel import Session

from qa_service.errors import InvalidInput
from qa_service.reading.terms.declared import TERMS
from qa_service.register.terms import CLAUSE_TERMS, team_terms
from qa_service.runtime import Runtime
from qa_service.tables.results import ColumnKind

MOST_COLUMNS = 100
_LONGEST_QUESTION = 2000


class ColumnSpec(NamedTuple):
    kind: ColumnKind
    subject: str
    id: UUID | None = None  # of the table's own column that this is, perhaps in other words


Headings = dict[ColumnKind, dict[str, str]]  # by kind and subject


def headings_in(session: Session) -> Headings:
    return {
        ColumnKind.FIELD: {name: term.label for name, term in (TERMS | team_terms(session)).items()},
        ColumnKind.CLAUSE: {name: term.label for name, term in CLAUSE_TERMS.items()},
    }


def list_headings(runtime: Runtime) -> Headings:
    with runtime.session() as session:
        return headings_in(session)


def term_of(kind: str, subject: str) -> str | None:
    """Its name in the register."""
    return {ColumnKind.FIELD: subject, ColumnKind.CLAUSE: f"clause:{subject}"}.get(ColumnKind(kind))


def heading_of(headings: Headings, kind: ColumnKind, subject: str) -> str:
    return headings.get(kind, {}).get(subject, subject)


def checked(headings: Headings, columns: Iterable[ColumnSpec]) -> list[ColumnSpec]:
    """Each once, under its proper name: "Governing law" is `governing_law`."""
    unique: dict[tuple[ColumnKind, str], ColumnSpec] = {}
    for kind, typed, column_id in columns:
        spec = ColumnSpec(kind, _subject(headings, kind, typed), column_id)
        if spec[:2] not in unique or (column_id and not unique[spec[:2]].id):
            unique[spec[:2]] = spec
    if not 1 <= len(unique) <= MOST_COLUMNS:
        raise InvalidInput(f"A table has 1 to {MOST_COLUMNS} columns. Choose fields, clause types or questions.")
    return list(unique.values())


def _subject(headings: Headings, kind: ColumnKind, typed: str) -> str:
    typed = " ".join(typed.split())
    if kind == ColumnKind.QUESTION:
        if len(typed) > _LONGEST_QUESTION or not any(map(str.isalnum, typed)):
            raise InvalidInput(f"A column's question needs some words, and at most {_LONGEST_QUESTION:,} characters.")
        return typed
    names = {_key(spelling): name for name, heading in headings[kind].items() for spelling in (heading, name)}
    if _key(typed) in names:
        return names[_key(typed)]
    nearest = get_close_matches(_key(typed), names, n=1)
    remedy = f"Did you mean {names[nearest[0]]}?" if nearest else f"Choose from: {', '.join(headings[kind])}."
    raise InvalidInput(f"There is no {kind} column called {typed[:60]!r}. {remedy}")


def _key(name: str) -> str:
    return name.casefold().replace("_", " ").replace("-", " ")
