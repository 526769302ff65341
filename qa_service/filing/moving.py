"""Moves contracts to another collection, with all that hangs on them. A move is whole, or does not happen."""

from collections.abc import Collection as Several
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from uuid import UUID

from pydantic import BaseModel
from sqlalchemy import func, update
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, select

from qa_service.access.collections import find_collection
from qa_service.actors.actor import Actor, Role
from qa_service.actors.tables import Membership, User
from qa_service.audit.trail import record
from qa_service.errors import Conflict, InvalidInput
from qa_service.filing.companions import companions_of
from qa_service.filing.parting import part_from_the_rest
from qa_service.library.documents import DocumentInfo, describe
from qa_service.library.lookup import find_document, parse_id
from qa_service.library.parts import Bundle, BundlePart
from qa_service.register.current import outdate
from qa_service.register.families.links import link_amendments
from qa_service.review.stored import newest_version_of
from qa_service.runtime import Runtime
from qa_service.signing.tables import RequestRow, SignerRow
from qa_service.tables.rows import keep_reviewed_rows
from qa_service.wording import counted
from retrieval.bulk import is_among
from retrieval.tables import Collection, Document, Version

MOST_MOVED = 1000
_MOST_NAMED = 5
_MOST_EVENTS = 100  # beyond that contracts share one, as everyone else waits for the trail meanwhile


class Moved(BaseModel):
    """`documents` leaves out those that were there already."""

    collection: str
    documents: list[DocumentInfo]
    notes: list[str]


class Proposal(NamedTuple):
    named: list[DocumentInfo]
    companions: list[tuple[DocumentInfo, str]]  # with why each must go too


class Arrival(NamedTuple):
    """What is left to do and to say once a move is committed."""

    to_link: Several[UUID]
    notes: list[str]

    def finish(self, runtime: Runtime) -> None:
        for document_id in self.to_link:
            link_amendments(runtime, document_id)


def propose_move(runtime: Runtime, actor: Actor, document_ids: Sequence[str | UUID]) -> Proposal:
    with runtime.snapshot() as session:
        named = _movable(session, actor, document_ids)
        why = companions_of(session, named)
        others = describe(session, actor.documents(), is_among(Document.id, why))
        return Proposal(describe(session, is_among(Document.id, named)), [(each, why[each.id]) for each in others])


def move_documents(
    runtime: Runtime, actor: Actor, document_ids: Sequence[str | UUID], collection: str, *, with_linked: bool = False
) -> Moved:
    """It takes them from their readers, as a deletion does, so it needs the same role where they are."""
    actor.require_person("move a contract")
    with runtime.session() as session, session.begin():
        places = _movable(session, actor, document_ids)
        target = find_collection(session, actor, collection, Role.REVIEWER)
        named = {document_id for document_id, place in places.items() if place != target.id}
        hold_collections(session, {target.id, *places.values()})
        moving: set[UUID] = set()
        while more := {*named, *companions_of(session, named)} - moving:  # again, as one may have just been split
            locking = select(Document.id).where(is_among(Document.id, more)).order_by(col(Document.id))
            session.exec(locking.with_for_update(key_share=True))
            moving |= more
        if _movable(session, actor, document_ids) != places:
            raise Conflict("One of the contracts was moved a moment ago. Look at them again.")
        if (others := moving - named) and not with_linked:
            raise Conflict(
                f"{_in_words(session, others)} would have to move too, as linked documents and those from one file"
                " share a collection. Name them as well, give --with-linked (`with_linked`), or remove the link first."
            )
        arrival = put_in(session, actor, moving, target)
        moved = describe(session, is_among(Document.id, moving))
    arrival.finish(runtime)
    return Moved(collection=target.name, documents=moved, notes=arrival.notes)


def hold_collections(session: Session, ids: set[UUID]) -> None:
    """No link is made or removed in them until the transaction ends."""
    locking = select(Collection.id).where(is_among(Collection.id, ids)).order_by(col(Collection.id))
    if len(session.exec(locking.with_for_update(key_share=True)).all()) < len(ids):
        raise Conflict("The collection was deleted a moment ago. Choose another.")


def put_in(session: Session, actor: Actor, moving: set[UUID], target: Collection) -> Arrival:
    """The documents and their collections are held, and their companions are among them. It writes to the trail."""
    if not moving:
        return Arrival([], [])
    _refuse_duplicates(session, moving, target)
    _refuse_to_lock_out_signers(session, moving, target)
    places = select(Document.id, Collection).join(Collection).where(is_among(Document.id, moving))
    sources = dict(session.exec(places.order_by(col(Document.id))).all())
    there = session.exec(select(Document.id).where(Document.collection_id == target.id).limit(len(moving))).all()
    keep_reviewed_rows(session, moving)
    part_from_the_rest(session, moving)
    bundles = select(BundlePart.bundle_id).where(is_among(BundlePart.document_id, moving))
    session.exec(update(Bundle).where(col(Bundle.id).in_(bundles)).values(collection_id=target.id))
    session.exec(update(Version).where(is_among(Version.document_id, moving)).values(collection_id=target.id))
    session.exec(update(Document).where(is_among(Document.id, moving)).values(collection_id=target.id))
    notes = []
    if resided := [each for each, source in sources.items() if {*source.own_companies} != {*target.own_companies}]:
        outdate(session, *resided)  # an answer may turn on who "we" is
        notes.append(
            f"{target.name} names other companies as your own. Review again what was reviewed for your side in"
            f" {counted(len(resided), 'contract')}."
        )
    # A contract's readers may not know of every collection that it has been in, so its own event has no names.
    for at in range(min(len(sources), _MOST_EVENTS)):
        record(session, actor, "document.moved", list(sources)[at::_MOST_EVENTS], {"to": target.id})
    names = sorted({each.name for each in sources.values()})
    record(session, actor, "documents.moved", [], {"from": names, "to": target.name, "documents": len(moving)})
    # An amendment may now be beside its agreement. A pair is found from either end, so the fewer are looked at.
    return Arrival(there if len(there) < len(moving) and len(names) == 1 else moving, notes)


def _movable(session: Session, actor: Actor, document_ids: Sequence[str | UUID]) -> dict[UUID, UUID]:
    """Each one's collection."""
    if not 1 <= len(document_ids) <= MOST_MOVED:
        raise InvalidInput(f"Name 1 to {MOST_MOVED:,} contracts to move.")
    wanted = set(map(parse_id, document_ids))
    query = select(Document.id, Document.collection_id).where(is_among(Document.id, wanted))
    places = dict(session.exec(query.where(actor.documents(Role.ADMIN))).all())
    for refused in sorted(wanted - places.keys()):
        find_document(session, actor, refused, Role.ADMIN)  # which says why
    return places


def _refuse_duplicates(session: Session, moving: set[UUID], target: Collection) -> None:
    """Each copy may have its own corrections and decisions, so a person must choose between them."""
    twin = aliased(Version)
    meet = (col(twin.collection_id) == target.id) | is_among(twin.document_id, moving)
    same = (col(twin.sha256) == Version.sha256) & (col(twin.collection_id) != Version.collection_id) & meet
    query = select(Version.filename, twin.filename).join(twin, same).where(is_among(Version.document_id, moving))
    for filename, other in session.exec(query.limit(1)):
        raise Conflict(
            f"{target.name} would hold one file twice, as {filename} and as {other}. Delete the copy that you do not"
            " need, or leave it where it is."
        )


def _refuse_to_lock_out_signers(session: Session, moving: set[UUID], target: Collection) -> None:
    members = select(Membership.user_id).where(Membership.collection_id == target.id)
    query = select(User.name, RequestRow.filename).select_from(SignerRow).join(RequestRow).join(User)
    is_open = (
        (col(RequestRow.state) == "open")
        & (col(RequestRow.expires_at) > func.now())
        & (col(RequestRow.version) == newest_version_of(RequestRow.document_id))
    )
    locked_out = (col(SignerRow.state) == "waiting") & ~col(User.is_admin) & col(User.id).not_in(members)
    for user, filename in session.exec(query.where(is_among(RequestRow.document_id, moving), is_open, locked_out)):
        raise Conflict(
            f"{user} has still to sign {filename}, and has no role in {target.name}. Give them one, cancel the request,"
            " or wait until they have signed."
        )


def _in_words(session: Session, ids: Iterable[UUID]) -> str:
    names = [each.filename for each in describe(session, is_among(Document.id, ids))]
    return ", ".join(names[:_MOST_NAMED]) + (f" and {len(names) - _MOST_NAMED} more" if names[_MOST_NAMED:] else "")
