"""A row for each contract on a page, with the words that show each condition."""

from uuid import UUID

from qa_service.asking.plans.askable import DEADLINES, is_own
from qa_service.asking.plans.deadlines import in_words, rows_of_dates, schedules_of
from qa_service.asking.plans.plan import Condition
from qa_service.asking.plans.selecting import Outcome, Selector
from qa_service.asking.plans.words import node_in_words
from qa_service.asking.results import Check, Row
from qa_service.asking.rows import unread_rows
from qa_service.asking.terms import row_of_term
from qa_service.library.links import statuses_of
from qa_service.reading.evidence import Match
from qa_service.reading.terms.declared import Term
from qa_service.register.current import Current, settled_among, terms_of_many
from qa_service.register.deadlines.schedule import Deadline
from qa_service.runtime import Runtime
from retrieval.bulk import is_among
from retrieval.catalog import Card, find_cards
from retrieval.citations import distinct_citations
from retrieval.tables import Document

_TERMS_NOT_READ = "Its terms are still being read. Ask again in a moment."
_WHY_UNKNOWN = {"flags": "It has not been reviewed.", "question": "It has still to be read for this."}


def rows_of(runtime: Runtime, selector: Selector, ids: list[UUID], asked: str) -> list[Row]:
    session, terms, plan = selector.scope.session, selector.terms, selector.plan
    outcomes = selector.outcomes(ids)
    cards = {each.document_id: each for each in find_cards(session, is_among(Document.id, ids))}
    for condition in (each for each in selector.judged if each.term in DEADLINES):  # the diary has no words
        unworded = [card for own, card in cards.items() if own not in selector.judged[condition]]
        selector.judged[condition] |= {
            row.document_id: row for row in rows_of_dates(runtime, selector, condition, unworded)
        }
    shown = [terms[name] for name in dict.fromkeys(filter(None, [plan.of, plan.by]))]
    used = [*shown, *(terms[each.term] for outcome in outcomes[:1] for each in outcome.verdicts)]
    names = {name for each in used for name in (each.name, each.clause_type or "")} | {"expiry_date", "auto_renewal"}
    current = terms_of_many(runtime, session, [cards[each] for each in settled_among(session, cards)], names)
    is_dated = any(is_own(each) and each.name in DEADLINES for each in shown)
    schedules = schedules_of(runtime, selector.actor, ids, selector.today) if is_dated else {}
    unread = (
        {row.document_id: row for row in unread_rows(selector.scope.only(set(ids) - cards.keys()))}
        if len(cards) < len(ids)
        else {}
    )
    statuses, rows = statuses_of(session, ids), []
    for outcome in outcomes:
        own = outcome.document_id
        if card := cards.get(own):
            values = [_of_term(card, each, current.get(own), asked) for each in shown if not is_own(each)]
            if isinstance(deadline := schedules.get(own), Deadline):
                words = in_words(deadline, selector.today)
                values.append(_blank(card, Match.PRESENT, answer=words, citations=deadline.citations))
            row = _row(selector, card, current.get(own), outcome, values, asked)
        else:
            row = unread[own]
        rows.append(
            row.model_copy(update={"selected": outcome.selected, "match": outcome.match, "status": statuses[own]})
        )
    return rows


def _row(
    selector: Selector, card: Card, current: Current | None, outcome: Outcome, values: list[Row], asked: str
) -> Row:
    found = {each: _of_condition(selector, card, current, each, outcome, asked) for each in outcome.verdicts}
    checks = [
        Check(
            condition=node_in_words(each, selector.terms),
            holds=outcome.truths[each],
            answer=row.lead or row.reason or (row.answer if not row.citations else None),
            citations=row.citations[:1],
        )
        for each, row in found.items()
    ]
    # Where it is not selected, only the conditions that kept it out are told.
    telling = [row for each, row in found.items() if outcome.truths[each] == outcome.selected]
    telling = [*values, *telling] if outcome.selected else telling
    if len(telling) == 1:
        return telling[0].model_copy(update={"checks": checks, "parties": card.party_names})
    return _blank(
        card,
        outcome.match,
        answer="\n".join(dict.fromkeys(row.answer for row in telling if row.answer)) or None,
        lead=values[0].lead if values and outcome.selected else None,
        reason=" ".join(dict.fromkeys(row.reason for row in telling if row.reason)) or None,
        citations=distinct_citations(
            [*(c for row in telling for c in row.citations[:1]), *(c for row in telling for c in row.citations)]
        ),
        notes=list(dict.fromkeys(note for row in telling for note in row.notes)),
        checks=checks,
    )


def _of_condition(
    selector: Selector, card: Card, current: Current | None, condition: Condition, outcome: Outcome, asked: str
) -> Row:
    term, verdict = selector.terms[condition.term], outcome.verdicts[condition]
    if judged := selector.judged.get(condition, {}).get(card.document_id):
        return judged
    if term.name == "in_force" and is_own(term):
        term = selector.terms["expiry_date"]
    if is_own(term):
        return _blank(card, verdict, reason=_WHY_UNKNOWN.get(term.name) if verdict == Match.UNDETERMINED else None)
    row = _of_term(card, term, current, asked)
    if outcome.truths[condition] is None and not row.reason:
        cause = "could not be compared" if row.answer else "was not found"
        return row.model_copy(update={"reason": f"{term.label} {cause}{f': {row.lead}' if row.lead else ''}."})
    return row


def _of_term(card: Card, term: Term, current: Current | None, asked: str) -> Row:
    return (
        row_of_term(card, term, current, asked) if current else _blank(card, Match.UNDETERMINED, reason=_TERMS_NOT_READ)
    )


def _blank(card: Card, match: Match, **more: object) -> Row:
    row = Row(document_id=card.document_id, filename=card.filename, parties=card.party_names, match=match)
    return row.model_copy(update=more)
