"""Takes in a file: as a new contract, as a new version of one, or as a fresh reading of a stored original."""

import hashlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from uuid import UUID

from pydantic import BaseModel
from sqlalchemy import func
from sqlmodel import Session, col, select

from ingest.ocr.pages import RecognisedPage
from ingest.ocr.store import load_recognised
from ingest.prepare import Prepared
from ingest.readers.formats import paged_type
from ingest.store import make_current
from qa_service.access.collections import DEFAULT_COLLECTION, find_collection
from qa_service.actors.actor import Actor, Role
from qa_service.archive.fetching import fetch
from qa_service.archive.scans import start_ocr
from qa_service.archive.texts import is_stored, store_reading
from qa_service.audit.trail import record
from qa_service.errors import Conflict, InvalidInput, NotFound
from qa_service.files import check_size, clean_filename
from qa_service.library.documents import DocumentInfo, describe, info_of, newest_version
from qa_service.library.lookup import find_document
from qa_service.library.pages import naming_the_file, original_of
from qa_service.register.current import enter, outdate, refresh
from qa_service.register.families.links import automatic_links, link_amendments
from qa_service.runtime import Runtime
from qa_service.signatures.service import notes_on_signatures
from qa_service.telemetry import stage
from retrieval.tables import Collection, Document, Original, Version

_SPREADSHEETS = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")


class Uploaded(DocumentInfo):
    duplicate: bool = False


class Reprocessed(BaseModel):
    document: DocumentInfo
    changed: bool


def upload_document(
    runtime: Runtime,
    actor: Actor,
    filename: str,
    data: bytes,
    *,
    collection: str = DEFAULT_COLLECTION,
    version_of: str | UUID | None = None,
    url: str | None = None,
    along_with: Callable[[Session, Version], None] = lambda session, version: None,  # in the same transaction
) -> Uploaded:
    """All of it is stored, or none. With `version_of`, the file is that document's next version.

    A scan is stored without a text, which OCR then makes in the background.
    """
    filename = clean_filename(filename)
    check_size(filename, len(data))
    if filename.lower().endswith(_SPREADSHEETS) and not paged_type(data):
        raise InvalidInput(
            f"{filename}: A spreadsheet is not stored as a contract. To enter its values for your contracts, run"
            " `pincite register import FILE`, or open Register in the workspace. If it is a contract, export it as PDF."
        )
    sha256 = hashlib.sha256(data).hexdigest()

    def locate(session: Session) -> tuple[UUID, Document | None]:
        if version_of is None:
            return _collection_for_upload(session, actor, collection), None
        document = find_document(session, actor, version_of, Role.REVIEWER, lock=True)
        return document.collection_id, document

    with runtime.session() as session:
        if duplicate := _duplicate(session, *locate(session), sha256):
            return duplicate
    prepared = _prepare(runtime, filename, data, {})
    with runtime.session() as session, session.begin():
        collection_id, document = locate(session)
        # Of two uploads of the same bytes at once, the second waits here and then finds the first.
        session.exec(select(func.pg_advisory_xact_lock(int(sha256[:15], 16))))
        if duplicate := _duplicate(session, collection_id, document, sha256):
            return duplicate
        number = newest_version(session, document.id).number + 1 if document else 1
        document = document or Document(collection_id=collection_id)
        version = Version(
            document_id=document.id,
            collection_id=collection_id,
            number=number,
            filename=filename,
            media_type=prepared.media_type,
            size=len(data),
            sha256=sha256,
            uploaded_by=actor.name,
            page_count=prepared.page_count,
        )
        for row in (document, version, Original(version_id=version.id, data=data)):
            session.add(row)
            session.flush()
        text = None
        if number == 1:
            enter(session, document.id)
        if prepared.pages_to_recognise:
            make_current(session, document, version, prepared, None)
            start_ocr(session, version, prepared.pages_to_recognise)
            outdate(session, document.id)
        else:
            text = store_reading(session, document, version, prepared, is_newest=True, is_new=number == 1)
        uploaded = Uploaded(**dict(info_of(document, session.get_one(Collection, collection_id).name, version, text)))
        along_with(session, version)
        record(session, actor, "document.uploaded", [document.id], {**version.model_dump(), "url": url})
    link_amendments(runtime, document.id)
    uploaded.warnings = [*uploaded.warnings, *automatic_links(runtime, document.id)]
    uploaded.warnings += notes_on_signatures(runtime, filename, data)
    if number > 1:
        refresh(runtime, document.id)  # or it would go by its uncorrected names until the job has run
    return uploaded


def upload_from_url(runtime: Runtime, actor: Actor, url: str, *, collection: str = DEFAULT_COLLECTION) -> Uploaded:
    with runtime.session() as session:  # nothing is fetched for someone who may not store it
        _collection_for_upload(session, actor, collection)
    fetched = fetch(url)
    return upload_document(runtime, actor, fetched.filename, fetched.data, collection=collection, url=fetched.url)


def reprocess_document(runtime: Runtime, actor: Actor, document_id: str | UUID) -> Reprocessed:
    """Reads the newest original again. If that gives another text, the old one stays for its citations.

    Pages that OCR could not read are tried again, and any new text then comes when that is done.
    """
    with runtime.snapshot() as session:
        read = newest_version(session, find_document(session, actor, document_id, Role.REVIEWER).id)
        data = original_of(session, read)
        recognised = {number: page for number, page in load_recognised(session, read.id).items() if page.is_legible}
    prepared = _prepare(runtime, read.filename, data, recognised)
    with runtime.session() as session, session.begin():
        document = find_document(session, actor, document_id, Role.REVIEWER, lock=True)
        version = newest_version(session, document.id)
        changed = False
        if version.id == read.id and not version.ocr_pages:
            if prepared.pages_to_recognise:
                start_ocr(session, version, prepared.pages_to_recognise)
            elif changed := not is_stored(session, version, prepared):
                text = store_reading(session, document, version, prepared, is_newest=True)
                record(session, actor, "document.reprocessed", [document.id], {"text_id": text.id})
        return Reprocessed(document=describe(session, col(Document.id) == document.id)[0], changed=changed)


def _collection_for_upload(session: Session, actor: Actor, name: str) -> UUID:
    with suppress(NotFound):  # nearly always it is there, and looking is cheaper than trying to make it
        return find_collection(session, actor, name, Role.REVIEWER).id
    return find_collection(session, actor, name, Role.REVIEWER, create=True).id


@stage("parse")
def _prepare(runtime: Runtime, filename: str, data: bytes, recognised: Mapping[int, RecognisedPage]) -> Prepared:
    with runtime.right_of_way.taken(), naming_the_file(filename):
        return runtime.parsers.prepare(filename, data, recognised)


def _duplicate(session: Session, collection_id: UUID, document: Document | None, sha256: str) -> Uploaded | None:
    same = session.exec(select(Version).where(Version.collection_id == collection_id, Version.sha256 == sha256)).first()
    if same is None or not (described := describe(session, col(Document.id) == same.document_id)):
        return None
    stored = described[0]
    if document and (stored.id, stored.version) != (document.id, same.number):
        raise Conflict(f"This file is already stored, as version {same.number} of {stored.filename} ({stored.id}).")
    if stored.version != same.number:
        stored.warnings = [
            f"This file is version {same.number}; version {stored.version} replaces it.",
            *stored.warnings,
        ]
    return Uploaded(**dict(stored), duplicate=True)
