"""Conditions on the dates that move as terms renew: the current term's end, and the last day to give notice."""

from collections.abc import Collection, Iterator, Sequence
from datetime import date
from uuid import UUID

from sqlalchemy import select
from sqlmodel import col

from qa_service.actors.actor import Actor
from qa_service.asking.plans.compiling import days_asked, holds
from qa_service.asking.plans.plan import Condition
from qa_service.asking.plans.selecting import Selector
from qa_service.asking.results import Row
from qa_service.library.scope import Selection
from qa_service.reading.evidence import Match
from qa_service.register.deadlines.diary import counted_for
from qa_service.register.deadlines.schedule import Deadline, Listed, Undetermined
from qa_service.register.deadlines.service import find_schedules
from qa_service.runtime import Runtime
from retrieval.catalog import Card
from retrieval.tables import Document


def schedules_of(
    runtime: Runtime, actor: Actor, ids: Collection[UUID], as_of: date
) -> dict[UUID, Deadline | Undetermined]:
    """Drafts, and contracts that have ended or never will, have none."""
    found = find_schedules(runtime, actor, Selection(), as_of, among=ids)
    return {each.document_id: each for each in found if isinstance(each, Listed)}


def uncounted(selector: Selector, condition: Condition) -> list[UUID]:
    """The contracts, in scope or not, for which the diary cannot decide it."""
    counted = counted_for(days_asked(condition, selector.terms[condition.term], selector.today)[1]).subquery()
    lacking = select(col(Document.id)).where(~select(1).where(counted.c.document_id == Document.id).exists())
    return list(selector.run(lacking).scalars())


def rows_of_dates(runtime: Runtime, selector: Selector, condition: Condition, cards: Sequence[Card]) -> Iterator[Row]:
    wanted, as_of = days_asked(condition, selector.terms[condition.term], selector.today)
    found = schedules_of(runtime, selector.actor, [card.document_id for card in cards], as_of)
    for card in cards:
        if own := found.get(card.document_id):
            yield row_of_schedule(own, condition, wanted, selector.today)
        else:
            words = "It is a draft, has ended, or has no end."
            yield Row(
                document_id=card.document_id, filename=card.filename, parties=[], match=Match.DENIED, answer=words
            )


def days_of(deadline: Deadline, term: str) -> list[date]:
    """Notice for a renewal that falls after a period may be due within it, and the asker must hear of that."""
    notice = deadline.next_notice_by or deadline.notice_by
    if term == "term_end":
        return [deadline.term_end]
    if term == "renews_on":
        return [] if deadline.renews is False and notice is None else [deadline.term_end, *filter(None, [notice])]
    return [notice] if notice else [deadline.term_end] * (deadline.renews is not False)


def row_of_schedule(found: Deadline | Undetermined, condition: Condition, wanted: list[date], today: date) -> Row:
    names = found.model_dump(include={"document_id", "filename", "parties"})
    if isinstance(found, Undetermined):
        return Row(**names, match=Match.UNDETERMINED, reason=found.reason)
    words, term = in_words(found, today), condition.term
    if not any(holds(condition.op, day, wanted) for day in days_of(found, term)):
        return Row(**names, match=Match.DENIED, answer=words, citations=found.citations)
    if (term == "renews_on" and found.renews is None) or (term == "notice_by" and found.notice_by is None):
        return Row(**names, match=Match.UNDETERMINED, reason=words, citations=found.citations)
    return Row(**names, match=Match.PRESENT, answer=words, citations=found.citations)


def in_words(deadline: Deadline, today: date) -> str:
    then = {True: ", and then renews", False: ", and does not renew by itself", None: ""}[deadline.renews]
    parts = [f"The term {'ended' if deadline.term_end < today else 'ends'} on {deadline.term_end}{then}."]
    if notice := deadline.notice_by:
        parts.append(f"The last day to give notice {'was' if notice < today else 'is'} {notice}.")
    if deadline.next_notice_by:
        parts.append(f"For a later term it is {deadline.next_notice_by}.")
    return " ".join(parts + deadline.notes)
