"""Reads contracts closely for a question: retrieve, compose, verify. Each is read with its amendments."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from sqlmodel import Session, select

from qa_service.actors.actor import Actor
from qa_service.asking.amendments import row_of_family, with_doubt
from qa_service.asking.feedback.lessons import lessons_near
from qa_service.asking.feedback.standing import Standing, left_to_read, standings_among
from qa_service.asking.results import Row
from qa_service.asking.rows import row_for
from qa_service.asking.terms import agreeing, passage_of_term, term_asked_for
from qa_service.asking.two_parts import row_of_parts
from qa_service.library.links import Status, linked_among, statuses_of
from qa_service.library.scope import Scope
from qa_service.reading.evidence import Composition, Evidence
from qa_service.reading.finding import find_evidence
from qa_service.reading.model.engine import engine_of
from qa_service.reading.question import Question
from qa_service.reading.ranking import MOST_TO_READ
from qa_service.register.current import Current, terms_of_many
from qa_service.register.families.family import Family, family_of
from qa_service.register.families.proposals import Proposed, waiting_amendments
from qa_service.register.tables import ProposedAmendment
from qa_service.runtime import Runtime
from qa_service.shelf import MOST_TO_EMBED
from qa_service.telemetry import stage
from retrieval.bulk import is_among
from retrieval.catalog import Card
from retrieval.tables import Document

_SENTENCES_READ, _FEWEST_OF_EACH = 160, 2  # for one question, shared among its contracts


@dataclass(frozen=True)
class Gathered:
    """All that an engine needs, so that no database session stays open while a model runs."""

    question: Question
    cards: Sequence[Card]
    families: dict[UUID, Family]  # by document, for those that have one
    statuses: dict[UUID, Status]
    evidence: list[Evidence]  # none of what a person has answered for
    standings: dict[UUID, Standing]  # by document, where a person has corrected the answer
    waiting: dict[UUID, list[Proposed]]  # by document, the amendments that nobody has linked
    terms: dict[UUID, Current]  # but not of an earlier version

    @property
    def proposed(self) -> list[Proposed]:
        return [each for listed in self.waiting.values() for each in listed]

    def rows(self, composition: Composition) -> list[Row]:
        own = {each.source.document_id: row_for(each, composition) for each in self.evidence}
        asked, rows = self.question, []
        for card in self.cards:
            family, standing = self.families.get(card.document_id), self.standings.get(card.document_id)
            if standing and standing.fits:
                row = standing.row(own, asked)
            else:
                row = (
                    row_of_family(family, own, asked.clause_type, asked.text)
                    if family and not family.is_alone
                    else own[card.document_id]
                )
                row = standing.noted(row) if standing else row
            if card.document_id in self.terms:
                row = agreeing(
                    row, card, asked, self.terms[card.document_id], is_chosen=bool(standing and standing.fits)
                )
            for proposed in self.waiting.get(card.document_id, ()):
                row = with_doubt(row, self.families[card.document_id], proposed, own[proposed.member.id])
            rows.append(row.model_copy(update={"status": self.statuses[card.document_id]}))
        return rows


@stage("retrieve")
def gather(
    runtime: Runtime,
    actor: Actor,
    scope: Scope,
    cards: Sequence[Card],
    question: Question,
    *,
    is_list: bool = False,
    is_portfolio: bool = False,
    fewest: int = _FEWEST_OF_EACH,
) -> Gathered:
    session = scope.session
    families = families_among(runtime, session, actor, cards)
    waiting = {each: waiting_amendments(runtime, session, family) for each, family in families.items()}
    proposed = {each.member.id: each.member.card for listed in waiting.values() for each in listed}
    to_read = {card.document_id: card for card in cards} | proposed
    to_read = {each.id: each.card for family in families.values() for each in family.binding} | to_read
    standings = standings_among(
        runtime, session, actor, cards, families, question.as_asked, is_portfolio=is_portfolio, is_list=is_list
    )
    left = left_to_read(cards, families, standings) | proposed.keys()
    lessons = lessons_near(session, question.meaning, actor.documents())
    terms = {}
    if question.clause_type or term_asked_for(question):
        newest = set(session.exec(select(Document.text_id).where(is_among(Document.id, to_read))))
        terms = terms_of_many(runtime, session, [card for card in cards if card.text_id in newest])
    evidence = [
        find_evidence(
            runtime.shelf.open(session, card, at_a_glance=len(cards) > MOST_TO_EMBED),
            question,
            scope.own_companies.get(card.collection_id, ()),
            lessons=lessons,
            settled=passage_of_term(question, card, terms.get(card.document_id)),
            most=max(min(_SENTENCES_READ // max(len(left), 1), MOST_TO_READ), fewest),
        )
        for card in to_read.values()
        if card.document_id in left
    ]
    return Gathered(question, cards, families, statuses_of(session, to_read), evidence, standings, waiting, terms)


def compose_each(runtime: Runtime, parts: Sequence[Gathered]) -> tuple[list[Row], Composition]:
    """A row for each contract, from all the parts of a question, and what the audit trail keeps of them."""
    compositions = [
        engine_of(runtime).compose(each.question.as_asked, each.evidence) if each.evidence else Composition()
        for each in parts
    ]
    by_contract = zip(*(each.rows(own) for each, own in zip(parts, compositions, strict=True)), strict=True)
    rows = [row_of_parts([each.question.text for each in parts], own) for own in by_contract]
    if len(compositions) == 1:
        return rows, compositions[0]
    calls = [call for each in compositions for call in each.record.get("calls", [])]
    return rows, Composition(dropped=[own for each in compositions for own in each.dropped], record={"calls": calls})


def families_among(runtime: Runtime, session: Session, actor: Actor, cards: Sequence[Card]) -> dict[UUID, Family]:
    """Of those that have a link, or may have."""
    ids = [card.document_id for card in cards]
    doubted = select(ProposedAmendment.parent_id).where(is_among(ProposedAmendment.parent_id, ids))
    linked = linked_among(session, ids).union(session.exec(doubted))
    return {card.document_id: family_of(runtime, session, actor, card) for card in cards if card.document_id in linked}
