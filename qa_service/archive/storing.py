"""Stores a file that has been read as a version of a contract. The caller owns the transaction."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from sqlalchemy import func
from sqlmodel import Session, select

from ingest.ocr.pages import RecognisedPage
from ingest.ocr.store import store_recognised
from ingest.parsers import LANES
from ingest.prepare import Prepared
from ingest.store import make_current
from qa_service import jobs
from qa_service.actors.actor import Actor
from qa_service.archive.texts import store_reading
from qa_service.audit.trail import record
from qa_service.library.documents import DocumentInfo, info_of
from qa_service.library.origins import Origin
from qa_service.library.pages import naming_the_file
from qa_service.register.current import enter, outdate, refresh
from qa_service.register.families.links import automatic_links, link_amendments
from qa_service.runtime import Runtime
from qa_service.telemetry import stage
from retrieval.tables import Collection, Document, Original, Text, Version


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    origin: Origin = field(default_factory=Origin)
    recognised: Mapping[int, RecognisedPage] = field(default_factory=dict)  # what OCR has found in it already
    is_whole: bool = False  # it is known to be one contract

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self.data).hexdigest()


class Stored(NamedTuple):
    document: Document
    version: Version
    text: Text | None

    def described(self, session: Session) -> DocumentInfo:
        collection = session.get_one(Collection, self.document.collection_id).name
        return info_of(self.document, collection, self.version, self.text)


@stage("parse")
def read(runtime: Runtime, file: File) -> Prepared:
    with runtime.right_of_way.taken(), naming_the_file(file.name):
        return runtime.parsers.prepare(file.name, file.data, file.recognised)


def wait_for_turn(session: Session, file: File) -> None:
    """Of two uploads of the same bytes at once, the second waits here and then finds the first."""
    session.exec(select(func.pg_advisory_xact_lock(int(file.sha256[:15], 16))))


def store_version(
    session: Session, by: str, collection_id: UUID, document: Document | None, file: File, prepared: Prepared
) -> Stored:
    """Of the document, which must be locked, or of a new one. A scan gets its text from OCR, in the background."""
    is_new, document = document is None, document or Document(collection_id=collection_id)
    last = (
        0 if is_new else session.exec(select(func.max(Version.number)).where(Version.document_id == document.id)).one()
    )
    version = Version(
        document_id=document.id,
        collection_id=collection_id,
        number=(last or 0) + 1,
        filename=file.name,
        media_type=prepared.media_type,
        size=len(file.data),
        sha256=file.sha256,
        uploaded_by=by,
        page_count=prepared.page_count,
        origin=file.origin.as_json(),
        is_whole=file.is_whole,
    )
    for row in (document, version, Original(version_id=version.id, data=file.data)):
        session.add(row)
        session.flush()
    for number, page in file.recognised.items():
        store_recognised(session, version.id, number, page)
    if is_new:
        enter(session, document.id)
    if not prepared.pages_to_recognise:
        return Stored(
            document, version, store_reading(session, document, version, prepared, is_newest=True, is_new=is_new)
        )
    make_current(session, document, version, prepared, None)
    start_ocr(session, version, prepared.pages_to_recognise)
    outdate(session, document.id)
    return Stored(document, version, None)


def record_upload(session: Session, actor: Actor, version: Version, url: str | None = None) -> None:
    record(session, actor, "document.uploaded", [version.document_id], {**version.model_dump(), "url": url})


def follow_up(runtime: Runtime, document: DocumentInfo) -> None:
    """Once it is committed. A link that is made is added to its warnings."""
    link_amendments(runtime, document.id)
    document.warnings = [*document.warnings, *automatic_links(runtime, document.id)]
    if document.version > 1:
        refresh(runtime, document.id)  # or it would go by its uncorrected names until the job has run


def start_ocr(session: Session, version: Version, pages: Sequence[int]) -> None:
    version.ocr_pages, version.ocr_waiting = len(pages), list(pages)
    for lane in range(min(LANES, len(pages))):
        queue_lane(session, version, pages[lane::LANES], failures=0)


def queue_lane(session: Session, version: Version, pages: Sequence[int], failures: int) -> None:
    jobs.enqueue(
        session, jobs.RECOGNISE, queue=jobs.OCR_QUEUE, version_id=str(version.id), pages=list(pages), failures=failures
    )
