"""Searches, filters and sorts the library, all in SQL. Its filters are a plan's conditions, and mean the same."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal, NamedTuple
from uuid import UUID

from sqlalchemy import String, Subquery, cast, func, select
from sqlalchemy.dialects.postgresql import JSONB, JSONPATH
from sqlmodel import Session, col

from qa_service.actors.actor import Actor
from qa_service.asking.plans.askable import OWN
from qa_service.asking.plans.compiling import Compiled
from qa_service.asking.plans.plan import AllOf, AnyOf, Condition, Node, Op
from qa_service.library.documents import DocumentInfo, describe
from qa_service.library.links import Status, has_status, statuses_of
from qa_service.library.scope import Selection, select_scope
from qa_service.reading.terms.declared import Term, term_named
from qa_service.reading.terms.field import Field
from qa_service.register.current import IS_SETTLED, settle, term_row
from qa_service.register.deadlines.service import today
from qa_service.register.tables import CurrentTerm, Entry
from qa_service.register.terms import BUILT_IN, team_terms
from qa_service.review.following import follow_register
from qa_service.review.queues import flag_tally
from qa_service.review.results import DocumentState, Severity
from qa_service.review.stored import DOCUMENT_STATE
from qa_service.runtime import Runtime
from retrieval.bulk import is_among
from retrieval.catalog import IDENTITY
from retrieval.names import name_words
from retrieval.tables import Document, Text

Order = Literal["added", "title", "party", "law", "start", "end", "status", "flags"]
ReviewFilter = Literal["unreviewed", "flagged", "clear", "approved", "rejected", "escalated"]

_READ_FOR_A_PAGE = 5  # contracts; the page says of the others that they wait
_JOINED = [
    term_row(name) for name in ("governing_law", "effective_date", "agreement_date", "expiry_date", "auto_renewal")
]
_law, _effective, _made, _expiry, _renewal = (row for row, _ in _JOINED)
_LAW, _START, _END = col(_law.words), func.coalesce(_effective.day, _made.day), col(_expiry.day)
_WAITING = ~IS_SETTLED & col(Document.text_id).is_not(None)
_NAMES = func.array_to_string(Document.name_keys, " ", type_=String)
_PARTIES = func.jsonb_path_query_array(cast(IDENTITY, JSONB), cast("$.parties[*].name", JSONPATH), type_=JSONB)


@dataclass(frozen=True)
class LibraryQuery:
    """`words` may be parts of words of the file's name, the title, a party or an alias."""

    words: str | None = None
    party: str | None = None
    law: str | None = None
    collection: str | None = None
    status: Status | None = None
    review: ReviewFilter | None = None
    dated: Literal["start", "end"] = "end"  # which date `since` and `until` bound
    since: date | None = None
    until: date | None = None
    order: Order = "added"
    descending: bool = True
    term: str | None = None  # one of the team's, which must have a value
    value: str | None = None  # or have this one: "Dana", "> 50,000", "none"


class LibraryEntry(NamedTuple):
    """`flags` is None for a contract that has not been analysed."""

    document: DocumentInfo
    status: Status
    law: str | None
    start: date | None
    end: date | None
    state: DocumentState
    flags: int | None
    severity: Severity | None
    is_waiting: bool  # for its law and dates to be read
    value: str | None  # of the term that was asked for
    renews: bool  # by itself, so that `end` is only of its first term


class LibraryPage(NamedTuple):
    entries: list[LibraryEntry]
    total: int
    laws: list[str]  # of every contract that the user may see
    terms: dict[str, str]  # the labels of the team's


def browse_library(runtime: Runtime, actor: Actor, asked: LibraryQuery, *, offset: int, limit: int) -> LibraryPage:
    tally, words = flag_tally(actor).subquery(), name_words(asked.words or "")
    everything = (
        select(col(Document.id), _LAW, _START, _END, DOCUMENT_STATE, tally.c.flags, tally.c.severity_rank, _WAITING)
        .add_columns(col(_renewal.is_so))
        .select_from(Document)
        .outerjoin(Text, col(Text.id) == Document.text_id)
        .join(Entry, col(Entry.document_id) == Document.id)
        .outerjoin(tally, tally.c.document_id == Document.id)
        .where(actor.documents())
    )
    for row, is_its_own in _JOINED:
        everything = everything.outerjoin(row, is_its_own)
    settle(runtime, actor.documents(), most=_READ_FOR_A_PAGE)
    follow_register(runtime, actor.documents())
    with runtime.snapshot() as session:
        run = session.connection().execute
        terms = team_terms(session)
        term = term_named(asked.term, terms) if asked.term else None
        scope = select_scope(session, actor, Selection(collection=asked.collection or None))
        matching = everything.where(*scope.conditions, *(_NAMES.contains(each, autoescape=True) for each in words))
        if conditions := [*_conditions(asked), *(_on_a_team_term(term, (asked.value or "").strip()) if term else ())]:
            known = BUILT_IN | OWN | ({term.name: term} if term else {})
            matching = matching.where(Compiled(actor, known, conditions, today(), {}).admits())
        total = run(matching.with_only_columns(func.count())).scalar_one()
        keys = [(key.desc() if asked.descending else key.asc()).nulls_last() for key in _keys(asked.order, tally)]
        rows = run(matching.order_by(*keys, col(Document.id)).offset(offset).limit(limit)).all()
        laws = run(everything.with_only_columns(_LAW).where(_LAW.is_not(None)).distinct()).scalars().all()
        ids = [row[0] for row in rows]
        documents = {document.id: document for document in describe(session, is_among(Document.id, ids))}
        statuses = statuses_of(session, ids)
        values = _values_of(session, term, ids) if term else {}
    severities = dict(enumerate(Severity))
    entries = [
        LibraryEntry(
            documents[id_],
            statuses[id_],
            law,
            start,
            end,
            state,
            flags,
            severities.get(rank),
            is_waiting,
            values.get(id_),
            bool(renews),
        )
        for id_, law, start, end, state, flags, rank, is_waiting, renews in rows
        if id_ in documents
    ]
    return LibraryPage(entries, total, sorted(filter(None, laws)), {name: each.label for name, each in terms.items()})


def documents_among(runtime: Runtime, actor: Actor, ids: Iterable[UUID]) -> dict[UUID, DocumentInfo]:
    with runtime.snapshot() as session:
        return {each.id: each for each in describe(session, actor.documents(), is_among(Document.id, ids))}


def _conditions(asked: LibraryQuery) -> Iterator[Node]:
    if asked.party:
        yield _typed("parties", "contains", asked.party)
    if asked.review == "flagged":
        yield Condition(term="flags")
    chosen = {"governing_law": asked.law, "status": asked.status, "review": asked.review != "flagged" and asked.review}
    yield from (_typed(name, "is", value) for name, value in chosen.items() if value)
    bounds: dict[Op, date | None] = {">=": asked.since, "<=": asked.until}
    for op, day in bounds.items():
        if day:
            end = Condition(term="expiry_date", op=op, values=(str(day),))
            yield _of_the_start(end) if asked.dated == "start" else end


def _of_the_start(condition: Condition) -> AnyOf:
    """A contract with no effective date starts when it is made."""
    effective, made = (condition.model_copy(update={"term": each}) for each in ("effective_date", "agreement_date"))
    lacking = Condition(term="effective_date", negated=True), Condition(term="effective_date", op="unknown")
    return AnyOf(any=[effective, *(AllOf(all=[each, made]) for each in lacking)])


def _on_a_team_term(term: Term, typed: str) -> list[Condition]:
    signs: tuple[Op, ...] = ("<=", ">=", "<", ">") if term.kind.is_ordered else ()
    op = next((each for each in signs if typed.startswith(each)), None)
    if not (typed := typed.removeprefix(op or "").strip()):
        return [Condition(term=term.name)]
    if not (value := term.parse(typed).value) or value is True:
        return [Condition(term=term.name, negated=not value)]
    if isinstance(value, list):
        return [_typed(term.name, "is", each) for each in value]
    return [_typed(term.name, op or ("contains" if term.kind.name == "text" else "is"), typed)]


def _typed(term: str, op: Op, value: str) -> Condition:
    """A box may hold what a plan may not, such as a lone "%". It then matches nothing."""
    return Condition.model_construct(term=term, op=op, values=(value,))


def _values_of(session: Session, term: Term, ids: list[UUID]) -> dict[UUID, str]:
    query = select(col(CurrentTerm.document_id), col(CurrentTerm.body)).where(
        is_among(CurrentTerm.document_id, ids), col(CurrentTerm.term) == term.name, col(CurrentTerm.outcome) == "found"
    )
    return {id_: term.in_words(Field.model_validate(body)) for id_, body in session.connection().execute(query)}


def _keys(order: Order, tally: Subquery) -> list[Any]:
    keys: dict[Order, list[Any]] = {
        "added": [col(Document.created_at)],
        "title": [func.lower(IDENTITY["title"].as_string())],
        "party": [func.lower(_PARTIES[0].as_string())],
        "law": [_LAW],
        "start": [_START],
        "end": [_END],
        "status": [~has_status([status]) for status in Status],
        "flags": [tally.c.severity_rank, tally.c.flags],
    }
    return keys[order]
