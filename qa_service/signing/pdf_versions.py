"""Stores a contract's PDF as its next version."""

from uuid import UUID

from sqlmodel import Session

from qa_service.actors.actor import Actor, Role
from qa_service.archive.uploads import Uploaded, upload_document
from qa_service.converting.service import convert
from qa_service.drafting.opening import Stored
from qa_service.errors import Conflict
from qa_service.library.documents import newest_version
from qa_service.library.lookup import find_document
from qa_service.runtime import Runtime
from retrieval.tables import Version


def store_as_pdf(runtime: Runtime, actor: Actor, document_id: str | UUID) -> Uploaded:
    """Only if its words are the source's."""
    with runtime.snapshot() as session:
        document = find_document(session, actor, document_id, Role.REVIEWER)
        number = newest_version(session, document.id).number

    def unless_overtaken(_: Session, version: Version) -> None:
        if version.number != number + 1:
            raise Conflict("A new version was added while this one was being converted. Convert that.")

    file = convert(runtime, actor, Stored(document.id, number)).file
    return upload_document(runtime, actor, *file, version_of=document.id, along_with=unless_overtaken)
