"""Which of some contracts the acting user may work on, so that a screen offers nothing else."""

from collections.abc import Iterable
from uuid import UUID

from sqlmodel import select

from qa_service.actors.actor import Actor, Role
from qa_service.runtime import Runtime
from retrieval.bulk import is_among
from retrieval.tables import Document


def reviewable_among(runtime: Runtime, actor: Actor, document_ids: Iterable[UUID]) -> set[UUID]:
    query = select(Document.id).where(is_among(Document.id, document_ids), actor.documents(Role.REVIEWER))
    with runtime.session() as session:
        return set(session.exec(query))
