"""Reads a stored original again, as the readers now would."""

from uuid import UUID

from pydantic import BaseModel
from sqlmodel import col

from ingest.ocr.store import load_recognised
from qa_service.actors.actor import Actor, Role
from qa_service.archive.bundles import file_of, parts_found
from qa_service.archive.splitting import finish_split, store_split
from qa_service.archive.storing import read, start_ocr
from qa_service.archive.texts import is_stored, store_reading
from qa_service.audit.trail import record
from qa_service.library.documents import DocumentInfo, describe, newest_version
from qa_service.library.lookup import find_document
from qa_service.library.pages import original_of
from qa_service.runtime import Runtime
from retrieval.tables import Document


class Reprocessed(BaseModel):
    document: DocumentInfo
    changed: bool


def reprocess_document(runtime: Runtime, actor: Actor, document_id: str | UUID) -> Reprocessed:
    """Reads the newest original again. If that gives another text, the old one stays for its citations.

    Pages that OCR could not read are tried again, and any new text then comes when that is done.
    A file that holds several contracts is split, unless a person has said that it is one.
    """
    with runtime.snapshot() as session:
        opened = newest_version(session, find_document(session, actor, document_id, Role.REVIEWER).id)
        recognised = {number: page for number, page in load_recognised(session, opened.id).items() if page.is_legible}
        file = file_of(opened, original_of(session, opened), recognised)
    prepared = read(runtime, file)
    parts, split = parts_found(runtime, file, prepared), []
    with runtime.session() as session, session.begin():
        document = find_document(session, actor, document_id, Role.REVIEWER, lock=True)
        version = newest_version(session, document.id)
        changed = False
        if version.id == opened.id and not version.ocr_pages:
            if prepared.pages_to_recognise:
                start_ocr(session, version, prepared.pages_to_recognise)
            elif changed := bool(parts):
                split = store_split(session, actor, document, version, file, prepared, parts)
            elif changed := not is_stored(session, version, prepared):
                text = store_reading(session, document, version, prepared, is_newest=True)
                record(session, actor, "document.reprocessed", [document.id], {"text_id": text.id})
        reprocessed = Reprocessed(document=describe(session, col(Document.id) == document.id)[0], changed=changed)
    finish_split(runtime, actor, split)
    return reprocessed
