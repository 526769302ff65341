"""Deletes a contract: its words wherever they are, and nothing of any other's."""

from uuid import UUID

from sqlalchemy import delete, func
from sqlmodel import Session, col, select

from qa_service.actors.actor import Actor, Role
from qa_service.audit.erasure import Erasure
from qa_service.audit.trail import record_deletion
from qa_service.library.lookup import find_document
from qa_service.library.parts import Bundle, BundlePart
from qa_service.register.current import forget, settle
from qa_service.review.erasing import erase_from_reviews, hold_with_reviewed, retellings_of
from qa_service.runtime import Runtime
from qa_service.tables.filling import erase_from_cells
from retrieval.bulk import is_among
from retrieval.catalog import find_cards
from retrieval.tables import Document, Version

_DELETION_LOCK = 0x70696E10


def delete_document(runtime: Runtime, actor: Actor, document_id: str | UUID) -> None:
    erase_document(runtime, actor, document_id, Role.ADMIN)


def erase_document(runtime: Runtime, actor: Actor, document_id: str | UUID, role: Role) -> None:
    with runtime.session() as session, session.begin():
        found = find_document(session, actor, document_id, role).id
        # One at a time: two that rewrote the same answer at once would each put back the other's words.
        session.exec(select(func.pg_advisory_xact_lock(_DELETION_LOCK)))
        hold_with_reviewed(session, found)
        erasure = _erasure_of(session, find_document(session, actor, found, role, lock=True))
        erase_from_reviews(session, found, erasure)
        erase_from_cells(session, erasure)
        others = forget(session, found)
        held_it = select(BundlePart.bundle_id).where(BundlePart.document_id == found)
        session.exec(delete(Bundle).where(col(Bundle.id).in_(held_it)))
        session.exec(delete(Document).where(col(Document.id) == found))
        record_deletion(session, actor, found, erasure)
    runtime.shelf.clear()
    settle(runtime, is_among(Document.id, others))


def _erasure_of(session: Session, document: Document) -> Erasure:
    cards = find_cards(session, col(Document.id) == document.id, any_text=True)
    names = [name for card in cards for name in (*card.party_names, card.identity.title) if name]
    filenames = session.exec(select(Version.filename).where(Version.document_id == document.id))
    return Erasure(
        frozenset([str(document.id)]),
        frozenset(filenames),
        frozenset([*names, *document.aliases]),
        retellings_of(session, document.id),
    )
