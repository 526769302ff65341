"""Reads a negotiation from the database, and adds a round to it."""

from dataclasses import dataclass
from datetime import UTC, date, datetime
from uuid import UUID

from sqlmodel import Session, col, select

from qa_service.actors.actor import Actor, Role
from qa_service.audit.trail import record
from qa_service.drafting.draft import Draft
from qa_service.drafting.redline.checking import Checker, Viewpoint
from qa_service.drafting.redline.planning import Planner
from qa_service.errors import Conflict, NotFound
from qa_service.library.documents import DocumentInfo, describe
from qa_service.library.lookup import find_document, require_card
from qa_service.negotiation.exchange import Record
from qa_service.negotiation.points import points_of
from qa_service.negotiation.results import Negotiation, Round, RoundBody, Sender, Standing
from qa_service.negotiation.tables import NegotiationRow, RoundRow
from qa_service.review.playbooks.ladder import rung_of
from qa_service.review.playbooks.store import find_playbook
from qa_service.review.results import FlagState, Status
from qa_service.review.stored import IS_CURRENT, find_flags
from qa_service.review.tables import AnalysisRow
from qa_service.runtime import Runtime
from retrieval.tables import Document


@dataclass(frozen=True)
class Talks:
    """A negotiation as it is stored. It has no `rounds` until the first is added."""

    document: DocumentInfo
    terms: NegotiationRow
    rounds: list[RoundRow]
    overridden: list[str]

    @property
    def name(self) -> str:
        return " ".join((self.document.title or self.document.filename).split())

    @property
    def last(self) -> Record:
        return Record.model_validate(self.rounds[-1].body)

    def shown(self) -> Negotiation:
        rounds = [
            Round(**dict(RoundBody.model_validate(each.body)), **each.model_dump(exclude={"body"}))
            for each in self.rounds
        ]
        last = rounds[-1]
        unrecorded = self.document.version if self.document.version != last.version else None
        return Negotiation(
            document_id=self.document.id,
            name=self.name,
            playbook=self.terms.playbook,
            party=self.terms.party,
            state="agreed"
            if last.agreed_at and not unrecorded
            else "our_turn"
            if last.sender == "them"
            else "their_turn",
            rounds=rounds,
            points=points_of(rounds, self.overridden),
            unrecorded_version=unrecorded,
        )


@dataclass(frozen=True)
class Sending:
    sender: Sender
    sent_by: str | None = None
    sent_on: date | None = None


def find_talks(
    session: Session, actor: Actor, document_id: str | UUID, role: Role = Role.READER, *, lock: bool = False
) -> Talks | None:
    own = find_document(session, actor, document_id, role, lock=lock).id
    if (terms := session.get(NegotiationRow, own)) is None:
        return None
    rounds = session.exec(select(RoundRow).where(RoundRow.document_id == own).order_by(col(RoundRow.number))).all()
    flags = find_flags(
        session, actor, IS_CURRENT, col(AnalysisRow.document_id) == own, col(AnalysisRow.playbook) == terms.playbook
    )
    by_people = (each for each in flags if each.state == FlagState.OVERRIDDEN and not each.decisions[-1].agent)
    overridden = [each.rule for each in by_people if each.final_status == Status.MEETS]
    return Talks(describe(session, col(Document.id) == own)[0], terms, list(rounds), overridden)


def require_talks(
    session: Session, actor: Actor, document_id: str | UUID, role: Role = Role.READER, *, lock: bool = False
) -> Talks:
    if talks := find_talks(session, actor, document_id, role, lock=lock):
        return talks
    raise NotFound("This contract is not being negotiated. Record its first round to begin.")


def planner_for(
    runtime: Runtime, actor: Actor, terms: NegotiationRow, *, text_id: UUID | None = None, version: int | None = None
) -> Planner:
    with runtime.snapshot() as session:
        card = require_card(
            session, actor, terms.document_id, version=version, text_id=str(text_id) if text_id else None
        )
        draft = Draft(runtime.shelf.source(session, card), runtime.shelf.labels(session, card))
        rules = find_playbook(session, terms.playbook).rules
    return Planner(Checker(draft, Viewpoint(terms.party, (), runtime.embedder)), rules)


def standings_of(planner: Planner) -> list[Standing]:
    checker = planner.checker
    return [
        Standing(
            **dict(rule.result(verdict := checker.verdict(rule))),
            key=rule.id,
            rung=rung_of(rule, verdict.status, lambda other: checker.verdict(other).status),
        )
        for rule in planner.rules
    ]


def add_round(
    runtime: Runtime, actor: Actor, talks: Talks, draft: Draft, sending: Sending, body: Record
) -> Negotiation:
    """Of two who add the same round at once, the second is told."""
    source = draft.source
    row = RoundRow(
        document_id=source.document_id,
        number=len(talks.rounds) + 1,
        version=source.version,
        text_id=source.text_id,
        filename=source.filename,
        sender=sending.sender,
        sent_by=sending.sent_by,
        sent_on=sending.sent_on or datetime.now(UTC).date(),
        body=body.model_dump(mode="json"),
        recorded_by=actor.name,
    )
    with runtime.session() as session, session.begin():
        now = find_talks(session, actor, source.document_id, Role.REVIEWER, lock=True)
        if len(now.rounds if now else []) != len(talks.rounds):
            raise Conflict(f"Someone has just recorded round {row.number}. Look at it before adding another.")
        session.merge(talks.terms)
        session.flush()
        session.add(row)
        session.flush()
        shown = require_talks(session, actor, source.document_id).shown()
        record(session, actor, "round.recorded", [source.document_id], row.model_dump(exclude={"body"}))
    return shown
