"""A contract's current terms: how they are looked up, marked as out of date, and brought up to date.

Whatever changes a text, a link or a correction calls `outdate` in its own transaction, and a job then stores the
terms anew. Meanwhile, whoever asks about that contract gets them derived on the spot, so none is ever stale.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from typing import Any
from uuid import UUID

from rapidfuzz import fuzz, process
from sqlalchemy import ColumnElement, delete, insert, update
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, select

from ingest.identity import read_identity
from qa_service import jobs
from qa_service.actors.actor import PINCITE
from qa_service.library.links import links_around
from qa_service.reading.terms.declared import TERMS, Term, reader_version
from qa_service.reading.terms.field import Field, LiabilityCap, Money
from qa_service.reading.terms.kinds import DATE
from qa_service.register.corrections import Correction, latest_corrections, load_corrections
from qa_service.register.deriving import Fields, Sources, derive
from qa_service.register.families.family import family_of
from qa_service.register.families.proposals import waiting_amendments
from qa_service.register.readings import NOT_ASKED_YET, Reading, Readings, as_json, store_reading
from qa_service.register.tables import CurrentTerm, Entry, ProposedAmendment, ReadingRow
from qa_service.register.terms import all_terms, definitions
from qa_service.runtime import Runtime
from retrieval.bulk import is_among
from retrieval.catalog import Card, find_cards, identity_as_json, identity_from
from retrieval.citations import Source
from retrieval.contract_text import Span
from retrieval.identity import Identity, Party
from retrieval.names import name_keys
from retrieval.quotes import find_quote
from retrieval.tables import Document, Text

IS_SETTLED = col(Entry.settled) >= col(Entry.changes)
_MOST_TO_WAIT_FOR = 40  # contracts that are read while someone waits; the job does the rest
_LONGEST_INDEXED = 500  # characters
_ABSENT = Field.absent()


@dataclass(frozen=True)
class Current:
    """`revision` is 0 for terms that were derived on the spot."""

    terms: Fields
    corrections: list[Correction] = field(default_factory=list)  # oldest first
    document_ids: list[UUID] = field(default_factory=list)  # all that the terms rest on
    revision: int = 0

    def __getitem__(self, name: str) -> Field:
        return self.terms.get(name, _ABSENT)

    @property
    def fields(self) -> Fields:
        """The declared terms alone."""
        return {name: self[name] for name in TERMS}

    @property
    def in_force(self) -> list[Correction]:
        return [each for each in self.corrections if each.state == "in_force"]


def current_terms(runtime: Runtime, session: Session, card: Card) -> Current:
    return terms_of_many(runtime, session, [card])[card.document_id]


def terms_of_many(
    runtime: Runtime, session: Session, cards: Sequence[Card], names: Collection[str] | None = None
) -> dict[UUID, Current]:
    """The session must be a snapshot, and the cards current. With `names`, other terms may be left out."""
    ids = [card.document_id for card in cards]
    entries = {
        each.document_id: each
        for each in session.exec(select(Entry).where(is_among(Entry.document_id, ids), IS_SETTLED))
    }
    query = select(CurrentTerm.document_id, CurrentTerm.term, CurrentTerm.body).where(
        is_among(CurrentTerm.document_id, entries)
    )
    stored: dict[UUID, Fields] = defaultdict(dict)
    for document_id, name, body in session.exec(
        query if names is None else query.where(col(CurrentTerm.term).in_(names))
    ):
        stored[document_id][name] = Field.model_validate(body)

    def of(card: Card) -> Current:
        if (entry := entries.get(card.document_id)) is None:
            return _derived(session, sources_of(runtime, session, card)[0])
        corrections = load_corrections(session, entry.in_force, entry.to_review) if names is None else []
        return Current(stored[card.document_id], corrections, entry.document_ids, entry.revision)

    return {card.document_id: of(card) for card in cards}


def settled_among(session: Session, document_ids: Iterable[UUID]) -> list[UUID]:
    return list(session.exec(select(Entry.document_id).where(is_among(Entry.document_id, document_ids), IS_SETTLED)))


def term_row(name: str) -> tuple[type[CurrentTerm], ColumnElement[bool]]:
    """A table, and the condition on which to outer-join it to Document, for filtering and sorting by one term."""
    row = aliased(CurrentTerm)
    return row, (col(row.document_id) == Document.id) & (col(row.term) == name)


def sources_of(runtime: Runtime, session: Session, card: Card) -> tuple[Sources, list[Reading]]:
    """With the readings that had to be made for it, and are not stored."""
    family = family_of(runtime, session, PINCITE, card)
    proposed = waiting_amendments(runtime, session, family)
    members = [*family.binding, *(each.member for each in proposed)]
    readings = {each.id: Readings(session, each) for each in members}
    read = {document_id: each.together for document_id, each in readings.items()}
    own = readings[card.document_id]
    answered = {each.name: own.answer(each, members) for each in definitions(session) if each.question}
    sources = Sources(family, read, latest_corrections(session, runtime.shelf, family), proposed, answered)
    return sources, [each.fresh for each in readings.values() if each.fresh]


def enter(session: Session, document_id: UUID) -> None:
    """For a document that has just been added."""
    session.add(Entry(document_id=document_id))
    _queue(session, [document_id])


def outdate(session: Session, *changed: UUID, is_news: bool = True) -> set[UUID]:
    """Marks them, and every document that is read with them. Call it once the change's own locks are held.

    A better reading of the same words is not news, and so does not make saved answers out of date.
    """
    held: set[UUID] = set()
    while more := _read_with(session, changed) - held:  # again, as a link may have been made while this waited
        locking = select(Entry.document_id).where(is_among(Entry.document_id, more)).order_by(col(Entry.document_id))
        session.exec(locking.with_for_update())
        held |= more
    when = {"news": Entry.news + 1, "changed_at": datetime.now(UTC)} if is_news else {}
    session.exec(update(Entry).where(is_among(Entry.document_id, held)).values(changes=Entry.changes + 1, **when))
    _queue(session, held)
    return held


def outdate_alone(session: Session, *conditions: ColumnElement[bool]) -> list[UUID]:
    """For a change to one of the team's terms, which reaches no other document and no saved answer."""
    locking = select(Entry.document_id).where(*conditions).order_by(col(Entry.document_id)).with_for_update()
    held = list(session.exec(locking))
    session.exec(update(Entry).where(is_among(Entry.document_id, held)).values(changes=Entry.changes + 1))
    _queue(session, held)
    return held


def forget(session: Session, document_id: UUID) -> set[UUID]:
    """Before a deletion: no other contract's terms may keep its words. Returns those others."""
    others = outdate(session, document_id) - {document_id}
    session.exec(delete(CurrentTerm).where(is_among(CurrentTerm.document_id, others)))
    session.exec(delete(ReadingRow).where(col(ReadingRow.document_ids).bool_op("@>")([document_id])))
    return others


def queue_unread(session: Session) -> None:
    """Queues each contract that an earlier reader read, or none has."""
    behind = session.exec(select(Entry.document_id).where(~IS_SETTLED | (col(Entry.read_by) != reader_version())))
    waiting = jobs.waiting(session, jobs.READ_TERMS, "document_id")
    _queue(session, [each for each in behind if str(each) not in waiting])


def settle(runtime: Runtime, *conditions: ColumnElement[bool], most: int | None = _MOST_TO_WAIT_FOR) -> None:
    """Before SQL on current terms: stores those of the admitted documents that are out of date, latest first."""
    unsettled = (
        select(Entry.document_id).join(Document).where(~IS_SETTLED, col(Document.text_id).is_not(None), *conditions)
    )
    with runtime.session() as session:
        document_ids = session.exec(unsettled.order_by(col(Entry.changed_at).desc()).limit(most)).all()
    for document_id in document_ids:
        refresh(runtime, document_id)


def refresh(runtime: Runtime, document_id: UUID) -> None:
    """It may run twice, beside a change, or after the document was deleted."""
    is_done = False
    while not is_done:
        with runtime.snapshot() as session:
            entry, cards = session.get(Entry, document_id), find_cards(session, col(Document.id) == document_id)
            if not (entry and cards) or (entry.settled >= entry.changes and entry.read_by == reader_version()):
                return
            sources, fresh = sources_of(runtime, session, cards[0])
            current, terms = _derived(session, sources), all_terms(session)
            as_read = session.get_one(Text, cards[0].text_id).identity
        identity = _identity(sources.family.own.source, current)
        with runtime.session() as session, session.begin():
            locking = select(Document).where(Document.id == document_id).with_for_update(key_share=True)
            document, now = session.exec(locking).first(), session.get(Entry, document_id, with_for_update=True)
            if document and now and (is_done := now.changes == entry.changes):
                for reading in (each for each in fresh if each.text_id == cards[0].text_id):
                    store_reading(session, reading)
                _store(session, now, current, terms)
                named = identity_as_json(identity)
                document.identity = None if identity == identity_from(as_read) else named
                document.name_keys = name_keys(identity, cards[0].filename, document.aliases)
                document.tags = tags if isinstance(tags := current["tags"].value, list) else []
                if NOT_ASKED_YET in sources.answered.values():
                    _queue_asking(session, document_id)


def _queue_asking(session: Session, document_id: UUID) -> None:
    """After all reading of terms, since a question may wait for a model."""
    jobs.enqueue(session, jobs.ASK_TERMS, queue=jobs.TABLE_QUEUE, priority=-2, document_id=str(document_id))


def hold_documents(session: Session, card: Card, document_ids: Iterable[UUID]) -> bool:
    """Locks the documents until the transaction ends. False if one was deleted, or the card's text replaced."""
    ids = list(set(document_ids))
    query = select(Document.id, Document.text_id).where(is_among(Document.id, ids)).order_by(col(Document.id))
    texts = dict(session.exec(query.with_for_update(key_share=True)).all())
    return len(texts) == len(ids) and texts[card.document_id] == card.text_id


def _derived(session: Session, sources: Sources) -> Current:
    terms, corrections = derive(sources, all_terms(session))
    return Current(terms, corrections, [*sources.family.document_ids, *(each.member.id for each in sources.proposed)])


def _queue(session: Session, document_ids: Iterable[UUID]) -> None:
    for document_id in document_ids:
        # Not beside indexing, which takes hours with some models.
        jobs.enqueue(session, jobs.READ_TERMS, queue=jobs.TABLE_QUEUE, priority=-1, document_id=str(document_id))


def _read_with(session: Session, document_ids: Iterable[UUID]) -> set[UUID]:
    def trees(ids: Iterable[UUID]) -> set[UUID]:
        links = (link for each in ids for link in links_around(session, each).values())
        return {*ids, *(end for link in links for end in (link.document_id, link.parent_id))}

    family = trees(set(document_ids))
    parents = select(ProposedAmendment.parent_id).where(is_among(ProposedAmendment.document_id, family))
    return family | trees(set(session.exec(parents)))


def _store(session: Session, entry: Entry, current: Current, terms: Mapping[str, Term]) -> None:
    own = col(CurrentTerm.document_id) == entry.document_id
    before = dict(session.exec(select(CurrentTerm.term, CurrentTerm.body).where(own)).all())
    bodies = {name: as_json(field) for name, field in current.terms.items() if field != _ABSENT}
    in_force = [each.id for each in current.in_force if each.id]
    if bodies != before or in_force != entry.in_force or not entry.revision:
        session.exec(delete(CurrentTerm).where(own))
        rows = [
            {"document_id": entry.document_id, "term": name, "body": body, **typed_columns(terms[name], current[name])}
            for name, body in bodies.items()
        ]
        if rows:
            session.connection().execute(insert(CurrentTerm), rows)
        entry.revision += 1
    entry.settled, entry.read_by, entry.document_ids = entry.changes, reader_version(), current.document_ids
    entry.in_force = in_force
    entry.to_review = [each.id for each in current.corrections if each.id and each.state == "to_review"]


def typed_columns(term: Term, field: Field) -> dict[str, Any]:
    value = field.value
    is_sum, is_text = isinstance(value, Money | LiabilityCap), isinstance(value, str | list)
    return {
        "outcome": field.outcome,
        "is_so": False if field.is_ruled_out else value if isinstance(value, bool) else None,
        "words": term.in_words(field)[:_LONGEST_INDEXED] if is_text and not term.kind.is_ordered else None,
        "day": date.fromisoformat(str(value)) if value and term.kind is DATE else None,
        "days": field.calendar_days if term.kind.is_ordered else None,
        "amount": getattr(value, "amount", None) if is_sum else None,
        "currency": getattr(value, "currency", None) if is_sum else None,
        "per": getattr(value, "per", None) if is_sum else None,
    }


def _identity(source: Source, current: Current) -> Identity:
    """The names by which the library and questions know the contract. A party keeps the role of the one it respells."""
    read, title, names = read_identity(source.text), current["title"].value, current["parties"].value
    left, parties = {each.name: each for each in read.parties}, []
    for name in names if isinstance(names, list) else ():
        nearest = process.extractOne(
            name, list(left), scorer=fuzz.token_set_ratio, processor=str.casefold, score_cutoff=70
        )
        if nearest:
            parties.append(replace(left.pop(nearest[0]), name=name))
        else:
            parties.append(Party(name, find_quote(source.text, name) or Span(0, 0)))
    return Identity(title if isinstance(title, str) else None, read.title_span, parties)
