"""The documents that must share a collection, because whoever reads one is shown the other's words."""

from collections.abc import Iterable
from uuid import UUID

from sqlalchemy.orm import aliased
from sqlmodel import Session, col, select

from qa_service.library.links import CONFIRMED, DocumentLink
from qa_service.library.parts import BundlePart
from qa_service.register.tables import ProposedAmendment
from retrieval.bulk import is_among

_LINKED = "It is linked to one of them."
_PROPOSED = "It may amend one of them, or be amended by one. Nobody has decided yet."
_SPLIT = "It came in one file with one of them."


def companions_of(session: Session, document_ids: Iterable[UUID]) -> dict[UUID, str]:
    """Each with its reason. The companions of companions are among them."""
    named, found = set(document_ids), dict[UUID, str]()
    reached = named
    while reached:
        more = {
            each: why for each, why in _next_to(session, reached).items() if each not in named and each not in found
        }
        found |= more
        reached = set(more)
    return found


def _next_to(session: Session, ids: set[UUID]) -> dict[UUID, str]:
    other = aliased(BundlePart)
    in_one_file = select(BundlePart.document_id, other.document_id).join(
        other, col(other.bundle_id) == BundlePart.bundle_id
    )
    pairs = {
        _SPLIT: in_one_file.where(is_among(BundlePart.document_id, ids)),
        _PROPOSED: select(ProposedAmendment.document_id, ProposedAmendment.parent_id).where(
            is_among(ProposedAmendment.document_id, ids) | is_among(ProposedAmendment.parent_id, ids)
        ),
        _LINKED: select(DocumentLink.document_id, DocumentLink.parent_id).where(
            CONFIRMED, is_among(DocumentLink.document_id, ids) | is_among(DocumentLink.parent_id, ids)
        ),
    }
    return {end: why for why, query in pairs.items() for pair in session.exec(query) for end in pair}
