"""Lists the deadlines of the contracts that a user may see."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import date, datetime
from uuid import UUID

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, select

from qa_service.actors.actor import Actor
from qa_service.audit.trail import record
from qa_service.errors import InvalidInput
from qa_service.library.documents import describe
from qa_service.library.links import Status, amending_among, has_status
from qa_service.library.scope import Scope, Selection, select_scope
from qa_service.library.titles import names_of_contracts
from qa_service.register.current import settle, terms_of_many
from qa_service.register.deadlines.schedule import USED, Deadline, Deadlines, Schedule, Undetermined, schedule
from qa_service.register.families.proposals import doubt_in_words
from qa_service.register.tables import ProposedAmendment
from qa_service.runtime import Runtime
from qa_service.values.periods import LONGEST_PERIOD, Period
from retrieval.bulk import is_among
from retrieval.catalog import Card, find_cards
from retrieval.contract_text import Span
from retrieval.tables import Document

_IN_FORCE = (Status.SIGNED, Status.UNMARKED)
_WITHIN = re.compile(r"p?(\d{1,4}) ?(?:([dwmy])(?:ays?|eeks?|onths?|ears?)?)?", re.IGNORECASE | re.ASCII)
_YEARS = range(1900, 2200)


def list_deadlines(
    runtime: Runtime,
    actor: Actor,
    selection: Selection | None = None,
    *,
    within: str | None = None,
    as_of: date | None = None,
    also: Collection[UUID] = (),
) -> Deadlines:
    """`within` is such as "90d", "6m" or "1y". Without it, every contract that still runs is listed.

    The contracts in `also` are listed even if they are due later.
    """
    as_of, until = window(within, as_of)
    found = find_schedules(runtime, actor, selection or Selection(), as_of)
    running = sorted((each for each in found if isinstance(each, Deadline)), key=lambda each: (each.due, each.filename))
    listed = [each for each in running if until is None or each.due <= until or each.document_id in also]
    deadlines = Deadlines(
        as_of=as_of,
        until=until,
        deadlines=listed,
        undetermined=[each for each in found if isinstance(each, Undetermined)],
        searched=len(found),
        later=len(running) - len(listed) + found.count("perpetual"),
        expired=found.count("expired"),
    )
    # Dates and ids are enough: with quotes, each look at the list would add every contract's clauses to the trail.
    dates = {"document_id", "term_end", "notice_by", "next_notice_by"}
    payload = deadlines.model_dump(
        include={
            "as_of": True,
            "until": True,
            "deadlines": {"__all__": dates},
            "undetermined": {"__all__": {"document_id"}},
        }
    )
    with runtime.session() as session, session.begin():
        record(
            session,
            actor,
            "deadlines.listed",
            [each.document_id for each in (*listed, *deadlines.undetermined)],
            payload,
        )
    return deadlines


def window(within: str | None, as_of: date | None) -> tuple[date, date | None]:
    """The first day and the last."""
    as_of = as_of or today()
    if as_of.year not in _YEARS:
        raise InvalidInput(f"The date to count from must be in the years {_YEARS[0]} to {_YEARS[-1]}.")
    return as_of, None if within is None else as_of + _length(within).length


def today() -> date:
    """In the server's time zone."""
    return datetime.now().astimezone().date()


def find_schedules(
    runtime: Runtime, actor: Actor, selection: Selection, as_of: date, *, among: Collection[UUID] | None = None
) -> list[Schedule]:
    """One for each contract that counts."""
    settle(runtime, actor.documents(), most=None)
    with runtime.snapshot() as session:
        scope = select_scope(session, actor, selection)
        scope = scope if among is None else scope.only(among)
        return schedules_within(runtime, actor, scope, as_of)


def schedules_within(runtime: Runtime, actor: Actor, scope: Scope, as_of: date) -> list[Schedule]:
    """The scope's session must be a snapshot."""
    session, counts = scope.session, [*scope.conditions, has_status(_IN_FORCE)]
    cards = find_cards(session, *counts)
    amendments = amending_among(session, [card.document_id for card in cards])
    cards = [card for card in cards if card.document_id not in amendments]
    doubts, terms = _unconfirmed_amendments(session, actor, cards), terms_of_many(runtime, session, cards, USED)
    names, found = names_of_contracts(session, cards), list[Schedule]()
    for card in cards:
        own = card.document_id
        found.append(_doubted(card, names[own], schedule(card, names[own], terms[own], as_of), doubts[own]))
    return found + list(_not_read(session, [*counts, is_among(Document.id, scope.not_read)]))


def _unconfirmed_amendments(session: Session, actor: Actor, cards: list[Card]) -> dict[UUID, list[str]]:
    """A doubt for each end of a link that is only proposed, even where no change of date could be read in it."""
    visible = select(ProposedAmendment).join(Document, col(Document.id) == ProposedAmendment.document_id)
    ids = [card.document_id for card in cards]
    touches = is_among(ProposedAmendment.document_id, ids) | is_among(ProposedAmendment.parent_id, ids)
    proposed, doubts = session.exec(visible.where(actor.documents(), touches)).all(), defaultdict(list)
    ends = {end for each in proposed for end in (each.document_id, each.parent_id)}
    names = {each.id: each.filename for each in describe(session, is_among(Document.id, ends))}
    for each in proposed:
        for end in (each.document_id, each.parent_id):
            doubts[end].append(
                doubt_in_words(names[each.document_id], names[each.parent_id], looks_unsigned=each.looks_unsigned)
            )
    return doubts


def _doubted(card: Card, name: str, found: Schedule, doubts: list[str]) -> Schedule:
    """An amendment that nobody has linked yet may have moved the dates, or revived an expired contract."""
    if not doubts:
        return found
    if isinstance(found, str):
        found = Undetermined(
            document_id=card.document_id,
            filename=card.filename,
            name=name,
            parties=card.party_names,
            citations=[],
            notes=[],
            reason=f"By its own words it {'has expired' if found == 'expired' else 'has no end'}.",
        )
    if isinstance(found, Undetermined):
        found.reason = " ".join([found.reason, *doubts])
    else:
        found.notes += [each for each in doubts if not any(each in note for note in found.notes)]
    return found


def _not_read(session: Session, conditions: list[ColumnElement[bool]]) -> Iterator[Undetermined]:
    for each in describe(session, *conditions):
        reason = "The document has not been read yet."
        yield Undetermined(
            document_id=each.id,
            filename=each.filename,
            name=each.filename,
            parties=[],
            citations=[],
            notes=[],
            reason=reason,
        )


def _length(within: str) -> Period:
    match = _WITHIN.fullmatch(within.strip())
    period = match and Period(Span(0, 0), int(match[1]), (match[2] or "d").upper())
    if not period or (period.days or 0) > LONGEST_PERIOD:
        raise InvalidInput(f"{within[:40]!r} is not a length of time. Write it as 90d, 12w, 6m or 1y, up to 100 years.")
    return period
