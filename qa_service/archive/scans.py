"""Reads a stored scan by OCR, in the background.

A job does one page and queues the rest of its lane behind the other files' jobs, so files take turns, and a restart
loses no finished page. Any job may run twice, or after its document was deleted.
"""

from contextlib import suppress
from dataclasses import replace
from uuid import UUID

from sqlmodel import Session, col, select

from ingest.limits import MOST_OCR_FAILURES
from ingest.ocr.language_data import configured_languages, language_folder
from ingest.ocr.pages import RecognisedPage
from ingest.ocr.store import load_recognised, store_recognised
from ingest.prepare import prepare_unread
from ingest.reading import UnreadableFile
from qa_service import jobs
from qa_service.actors.actor import PINCITE
from qa_service.archive.bundles import Part, file_of, parts_found
from qa_service.archive.splitting import finish_split, store_split
from qa_service.archive.storing import queue_lane
from qa_service.archive.texts import is_stored, store_reading
from qa_service.audit.trail import record
from qa_service.errors import InvalidInput, NotFound
from qa_service.library.documents import newest_version
from qa_service.runtime import Runtime
from qa_service.telemetry import stage
from retrieval.tables import Document, Original, Version


def recognise_next(runtime: Runtime, version_id: str, pages: list[int], failures: int) -> None:
    """The job for the first of a lane's pages. `failures` counts those just before it that OCR gave up on."""
    number = pages[0]
    with runtime.session() as session:
        version, original = session.get(Version, UUID(version_id)), session.get(Original, UUID(version_id))
    if version is None or original is None or number not in version.ocr_waiting:
        return
    page, is_hopeless = _recognise(runtime, original.data, version.media_type, number)
    failures = failures + 1 if page.failure else 0
    done = pages if is_hopeless or failures >= MOST_OCR_FAILURES else [number]
    with runtime.session() as session, session.begin():
        _, version = _locked(session, version)
        if version is None or number not in version.ocr_waiting:
            return
        for each in done:
            store_recognised(session, version.id, each, page)
        version.ocr_waiting = sorted(set(version.ocr_waiting) - set(done))
        if rest := pages[len(done) :]:
            queue_lane(session, version, rest, failures)
        elif not version.ocr_waiting:
            jobs.enqueue(session, jobs.READ_SCAN, queue=jobs.OCR_QUEUE, priority=1, version_id=version_id)


def read_scan(runtime: Runtime, version_id: str) -> None:
    """The job that makes the text, once OCR has seen every page. Only now can several contracts be told apart."""
    with runtime.session() as session:
        version, original = session.get(Version, UUID(version_id)), session.get(Original, UUID(version_id))
        recognised = load_recognised(session, UUID(version_id))
    if version is None or original is None:
        return
    try:
        prepared = runtime.parsers.prepare(version.filename, original.data, recognised)
    except UnreadableFile as error:
        reasons = sorted({page.failure for page in recognised.values() if page.failure}) or [str(error)]
        prepared = prepare_unread(version.media_type, version.page_count or 0, reasons)
    file, parts, split = file_of(version, original.data, recognised), list[Part](), []
    with suppress(InvalidInput):  # the scan is then kept whole
        parts = parts_found(runtime, file, prepared)
    uploader = replace(PINCITE, user_name=version.uploaded_by)
    with runtime.session() as session, session.begin():
        document, version = _locked(session, version)
        if document is None or version is None or version.ocr_waiting:
            return
        version.ocr_pages = 0
        is_newest = version.id == newest_version(session, document.id).id
        if parts and is_newest:
            split = store_split(session, uploader, document, version, file, prepared, parts)
        elif not is_stored(session, version, prepared):
            text = store_reading(session, document, version, prepared, is_newest=is_newest)
            read = {"text_id": text.id, "ocr_pages": prepared.text.ocr_pages, "unread_pages": prepared.unread_pages}
            record(session, uploader, "document.recognised", [document.id], read)
    with suppress(NotFound):
        finish_split(runtime, uploader, split)


@stage("ocr")
def _recognise(runtime: Runtime, data: bytes, media_type: str, number: int) -> tuple[RecognisedPage, bool]:
    """The page, and whether the next would fail in the same way."""
    languages, tessdata = configured_languages(), None
    try:
        tessdata = language_folder(languages)
        return runtime.parsers.recognise(data, media_type, number, tessdata, languages), False
    except UnreadableFile as error:
        return RecognisedPage(is_legible=False, failure=f"OCR failed. {error}"), tessdata is None


def _locked(session: Session, version: Version) -> tuple[Document | None, Version | None]:
    """Whoever changes a version holds its document's lock."""
    document = session.exec(select(Document).where(col(Document.id) == version.document_id).with_for_update()).first()
    return document, session.get(Version, version.id)
