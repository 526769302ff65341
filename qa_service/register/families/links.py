"""Shows a document's family, links the amendments that are beyond doubt, and records a person's decisions."""

import datetime
from contextlib import suppress
from uuid import UUID

from pydantic import BaseModel
from sqlalchemy import ColumnElement, delete
from sqlalchemy.exc import IntegrityError
from sqlmodel import Session, col, select

from qa_service.access.collections import find_collection
from qa_service.actors.actor import PINCITE, Actor, Role
from qa_service.audit.trail import record
from qa_service.errors import Conflict, InvalidInput, NotFound
from qa_service.library.links import (
    DocumentLink,
    DocumentStatus,
    Relation,
    Status,
    has_status,
    links_around,
    statuses_of,
)
from qa_service.library.lookup import find_document, require_card
from qa_service.register.current import outdate
from qa_service.register.families.family import family_of
from qa_service.register.families.proposals import Proposal, amendments_near, propose, sharing_a_party
from qa_service.register.tables import ProposedAmendment
from qa_service.runtime import Runtime
from retrieval.bulk import is_among
from retrieval.catalog import find_cards
from retrieval.tables import Collection, Document

_LARGEST_FAMILY = 200  # documents; every question opens them all


class MemberInfo(BaseModel):
    document_id: UUID
    filename: str
    title: str | None
    date: datetime.date | None
    status: Status
    relation: Relation | None
    parent_id: UUID | None
    is_automatic: bool  # Pincite made its link, and no person has confirmed it


class FamilyInfo(BaseModel):
    """`members` are oldest first, and include the document. `proposals` wait for a person."""

    document_id: UUID
    status: Status
    members: list[MemberInfo]
    proposals: list[Proposal]


def show_family(runtime: Runtime, actor: Actor, document_id: str | UUID) -> FamilyInfo:
    with runtime.snapshot() as session:
        card = require_card(session, actor, document_id)
        family = family_of(runtime, session, actor, card, whole=True)
        links = links_around(session, card.document_id)
        near = propose(runtime, session, actor, sharing_a_party(card) | (col(Document.id) == card.document_id))
    return FamilyInfo(
        document_id=card.document_id,
        status=family.own.status,
        members=[
            MemberInfo(
                document_id=each.id,
                filename=each.card.filename,
                title=each.card.identity.title,
                date=each.date,
                status=each.status,
                relation=each.relation,
                parent_id=each.parent_id,
                is_automatic=each.id in links and links[each.id].is_automatic,
            )
            for each in family.members
        ],
        proposals=[each for each in near if card.document_id in (each.document_id, each.parent_id)],
    )


def list_proposals(runtime: Runtime, actor: Actor, collection: str | None = None) -> list[Proposal]:
    with runtime.snapshot() as session:
        if collection is None:
            return propose(runtime, session, actor)
        return propose(
            runtime, session, actor, col(Document.collection_id) == find_collection(session, actor, collection).id
        )


def link(
    runtime: Runtime, actor: Actor, document_id: str | UUID, parent_id: str | UUID, relation: Relation
) -> FamilyInfo:
    """Confirms a proposal, or makes a link that was never proposed."""
    with runtime.session() as session, session.begin():
        child, parent = _pair(session, actor, document_id, parent_id)
        _make_link(session, actor, DocumentLink(document_id=child, parent_id=parent, relation=relation))
    return show_family(runtime, actor, child)


def link_amendments(runtime: Runtime, document_id: UUID) -> None:
    """Links the amendments that this document's arrival puts beyond doubt, and keeps the others as doubts."""
    with runtime.snapshot() as session:
        cards = find_cards(session, col(Document.id) == document_id)
        own = select(ProposedAmendment.document_id).where(
            (col(ProposedAmendment.document_id) == document_id) | (col(ProposedAmendment.parent_id) == document_id)
        )
        if not cards or not (near := {*amendments_near(session, cards[0]), *session.exec(own)}):
            return
        proposals = propose(runtime, session, PINCITE, is_among(Document.id, near), ~has_status([Status.DRAFT]))
    for child in near:
        amending = [each for each in proposals if each.document_id == child and each.relation == Relation.AMENDS]
        # Either document may have been deleted, or linked by a person, meanwhile.
        with suppress(Conflict, NotFound, IntegrityError), runtime.session() as session, session.begin():
            _follow_proposals(session, child, amending)


def automatic_links(runtime: Runtime, document_id: UUID) -> list[str]:
    """In words, for whoever has just added the document."""
    with runtime.snapshot() as session:
        links = [
            each
            for each in links_around(session, document_id).values()
            if each.is_automatic and document_id in (each.document_id, each.parent_id)
        ]
        ends = (end for each in links for end in (each.document_id, each.parent_id))
        names = (
            {each.document_id: each.filename for each in find_cards(session, is_among(Document.id, ends))}
            if links
            else {}
        )
    return [
        f"{names[each.document_id]} amends {names[each.parent_id]}, so the two were linked and are read together."
        " If that is wrong, remove the link."
        for each in links
        if {each.document_id, each.parent_id} <= names.keys()
    ]


def _follow_proposals(session: Session, child: UUID, proposals: list[Proposal]) -> None:
    for each in proposals:
        _pair(session, PINCITE, child, each.parent_id)
    decided = session.exec(select(DocumentLink).where(DocumentLink.document_id == child)).all()
    if any(each.relation for each in decided):
        return None
    proposals = [each for each in proposals if all(each.parent_id != link.parent_id for link in decided)]
    for each in (each for each in proposals if each.is_sure and not each.looks_unsigned):
        made = DocumentLink(document_id=child, parent_id=each.parent_id, relation=Relation.AMENDS, is_automatic=True)
        with suppress(Conflict):  # it then waits as a doubt
            return _make_link(session, PINCITE, made)
    before = session.exec(select(ProposedAmendment).where(ProposedAmendment.document_id == child)).all()
    wanted = {each.parent_id: each.looks_unsigned for each in proposals}
    if wanted != {each.parent_id: each.looks_unsigned for each in before}:
        parents = _withdraw_proposals(session, child)
        session.add_all(
            ProposedAmendment(document_id=child, parent_id=parent, looks_unsigned=looks)
            for parent, looks in wanted.items()
        )
        session.flush()
        outdate(session, child, *parents)
    return None


def _make_link(session: Session, actor: Actor, link: DocumentLink) -> None:
    child, parent = link.document_id, link.parent_id
    links = links_around(session, child) | links_around(session, parent)
    if child in links and links[child].parent_id != parent:
        raise Conflict(f"The document is already linked to {links[child].parent_id}. Remove that link first.")
    above = parent
    while above in links:
        if (above := links[above].parent_id) == child:
            raise Conflict("That would make a circle: the other document comes under this one. Remove that link first.")
    if len({*links, child}) >= _LARGEST_FAMILY:
        raise Conflict(f"A family holds at most {_LARGEST_FAMILY} documents. Unlink orders that have ended.")
    session.merge(link)
    session.flush()
    outdate(session, child, *_withdraw_proposals(session, child))
    about = {"document_id": child, "relation": link.relation, "parent_id": parent}
    record(session, actor, "link.made" if link.is_automatic else "link.confirmed", [child, parent], about)


def _withdraw_proposals(session: Session, child: UUID, *conditions: ColumnElement[bool]) -> list[UUID]:
    withdrawing = delete(ProposedAmendment).where(col(ProposedAmendment.document_id) == child, *conditions)
    return list(session.connection().execute(withdrawing.returning(col(ProposedAmendment.parent_id))).scalars())


def unlink(runtime: Runtime, actor: Actor, document_id: str | UUID, parent_id: str | UUID) -> FamilyInfo:
    """Removes the link between two documents, whichever way it runs, and stops it being proposed again."""
    with runtime.session() as session, session.begin():
        child, parent = _pair(session, actor, document_id, parent_id)
        for one, other in ((child, parent), (parent, child)):
            session.merge(DocumentLink(document_id=one, parent_id=other, relation=None))
            _withdraw_proposals(session, one, col(ProposedAmendment.parent_id) == other)
        session.flush()
        outdate(session, child, parent)
        record(session, actor, "link.removed", [child, parent], {"document_id": child, "parent_id": parent})
    return show_family(runtime, actor, child)


def _pair(session: Session, actor: Actor, document_id: str | UUID, parent_id: str | UUID) -> tuple[UUID, UUID]:
    child, parent = (find_document(session, actor, each, Role.REVIEWER) for each in (document_id, parent_id))
    if child.id == parent.id:
        raise InvalidInput("A document cannot be linked to itself. Name the agreement that it belongs to.")
    if child.collection_id != parent.collection_id:
        raise InvalidInput("The two documents are in different collections. Add both to one collection.")
    for each in (child, parent):
        require_card(session, actor, each.id)
    # One decision at a time in a collection, or two at once could make a circle.
    session.exec(select(Collection.id).where(Collection.id == child.collection_id).with_for_update(key_share=True))
    places = select(Document.collection_id).where(is_among(Document.id, [child.id, parent.id]))
    if set(session.exec(places)) - {child.collection_id}:
        raise Conflict("One of the two was moved to another collection a moment ago. Open it again.")
    return child.id, parent.id


class StatusInfo(BaseModel):
    document_id: UUID
    status: Status


def set_status(runtime: Runtime, actor: Actor, document_id: str | UUID, status: Status) -> StatusInfo:
    with runtime.session() as session, session.begin():
        document = find_document(session, actor, document_id, Role.REVIEWER, lock=True)
        before = statuses_of(session, [document.id])[document.id]
        if status != before:
            session.merge(DocumentStatus(document_id=document.id, status=status))
            if Status.DRAFT in (before, status):  # a draft amendment changes no term
                outdate(session, document.id)
            record(session, actor, "status.changed", [document.id], {"from": before, "to": status})
    link_amendments(runtime, document.id)
    return StatusInfo(document_id=document.id, status=status)
