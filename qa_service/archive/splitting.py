"""Splits a stored contract that is several, and puts a file that was split back together."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID

from sqlalchemy import delete
from sqlmodel import Session, col, select

from ingest.ocr.pages import RecognisedPage
from ingest.ocr.store import load_recognised
from ingest.prepare import Prepared
from qa_service.actors.actor import Actor, Role
from qa_service.archive.bundles import Part, file_of, parts_at, parts_found, store_parts
from qa_service.archive.deleting import erase_document
from qa_service.archive.storing import File, follow_up, read, store_version
from qa_service.archive.tagging import add_tags
from qa_service.audit.tables import AuditEvent
from qa_service.audit.trail import concerning, record
from qa_service.errors import Conflict, InvalidInput
from qa_service.library.documents import DocumentInfo, get_document, newest_version
from qa_service.library.lookup import find_document, require_card
from qa_service.library.origins import Origin
from qa_service.library.pages import original_of
from qa_service.library.parts import Bundle, BundlePart, Parts, described, parts_with, require_parts
from qa_service.runtime import Runtime
from retrieval.tables import Document, Text, Version

_CHANGED = "The contract was changed a moment ago. Open it again."
# What can be done again, or was no one's work. Any other event on a contract is something that a person would lose.
_NO_LOSS = (
    *("document.uploaded", "document.split", "document.tagged", "document.recognised", "document.reprocessed"),
    *("document.analyzed", "question.answered", "link.made", "table.filled", "deadlines.listed", "draft.linted"),
    "document.moved",
    *("register.exported", "answer.exported", "table.exported", "drafts.compared", "playbook.previewed", "alert.sent"),
)


def split_document(runtime: Runtime, actor: Actor, document_id: str | UUID, pages: Sequence[int] = ()) -> Parts:
    """At the pages on which later contracts begin, or else where Pincite finds them. The first keeps the id."""
    with runtime.snapshot() as session:
        document = find_document(session, actor, document_id, Role.REVIEWER)
        require_card(session, actor, document.id)
        version = newest_version(session, document.id)
        if any(each.version_id == version.id for each in parts_with(session, document.id)):
            raise Conflict("It is part of a file that was split. Undo that, and split the file at all of its pages.")
        file = file_of(version, original_of(session, version), load_recognised(session, version.id))
    prepared = read(runtime, file := replace(file, is_whole=False))
    if not (parts := parts_at(runtime, file, prepared, pages) if pages else parts_found(runtime, file, prepared)):
        raise InvalidInput("No second contract was found in it. Give the page on which each later one begins.")
    with runtime.session() as session, session.begin():
        document = find_document(session, actor, document.id, Role.REVIEWER, lock=True)
        if newest_version(session, document.id).id != version.id:
            raise Conflict(_CHANGED)
        documents = store_split(session, actor, document, version, file, prepared, parts)
    finish_split(runtime, actor, documents)
    return Parts(documents=documents)


def store_split(
    session: Session,
    actor: Actor,
    document: Document,
    whole: Version,
    file: File,
    prepared: Prepared,
    parts: list[Part],
) -> list[DocumentInfo]:
    """The document must be locked. If the whole was ever read, it stays as an earlier version for its citations."""
    if session.exec(select(Text.id).where(Text.version_id == whole.id).limit(1)).first() is None:
        session.exec(delete(Version).where(col(Version.id) == whole.id))
    store_parts(session, actor, document.collection_id, file, prepared.media_type, parts, [document])
    return described(session, parts_with(session, document.id))


def finish_split(runtime: Runtime, actor: Actor, documents: list[DocumentInfo]) -> None:
    """Once it is committed."""
    for each in documents:
        follow_up(runtime, each)
        if documents[0].tags and each is not documents[0]:
            add_tags(runtime, actor, each, documents[0].tags)


def undo_split(runtime: Runtime, actor: Actor, document_id: str | UUID, *, discard_work: bool = False) -> DocumentInfo:
    """The whole file becomes the first contract's next version, and is not split again. The others are deleted."""
    role = Role.ADMIN if discard_work else Role.REVIEWER
    with runtime.snapshot() as session:
        parts = require_parts(session, find_document(session, actor, document_id, role).id)
        file = _whole_file(session, parts)
    prepared = read(runtime, file)
    with runtime.session() as session, session.begin():
        locked = {
            each: find_document(session, actor, each, role, lock=True)
            for each in sorted({p.document_id for p in parts})
        }
        first = locked[parts[0].document_id]
        if not discard_work:
            _refuse_to_lose_work(session, parts)
        if not session.exec(delete(Bundle).where(col(Bundle.id) == parts[0].bundle_id)).rowcount:
            raise Conflict(_CHANGED)
        stored = store_version(session, actor.name, first.collection_id, first, file, prepared)
        joined = stored.described(session)
        record(session, actor, "document.joined", [first.id], stored.version.model_dump())
    for other in locked.keys() - {first.id}:
        erase_document(runtime, actor, other, role)
    follow_up(runtime, joined)
    return get_document(runtime, actor, joined.id)


def _whole_file(session: Session, parts: list[BundlePart]) -> File:
    bundle, recognised = session.get_one(Bundle, parts[0].bundle_id), dict[int, RecognisedPage]()
    origin = Origin.model_validate(session.get_one(Version, parts[0].version_id).origin or {})
    before = 0
    for part in parts:
        recognised |= {before + number: page for number, page in load_recognised(session, part.version_id).items()}
        before += session.get_one(Version, part.version_id).page_count or 0
    return File(bundle.filename, bundle.data, origin.of_the_whole(), recognised, is_whole=True)


def _refuse_to_lose_work(session: Session, parts: list[BundlePart]) -> None:
    for position, part in enumerate(parts):
        newest = newest_version(session, part.document_id)
        worked_on = select(AuditEvent.number).where(concerning(part.document_id), col(AuditEvent.kind).not_in(_NO_LOSS))
        if newest.id != part.version_id or (
            position and (newest.number > 1 or session.exec(worked_on.limit(1)).first())
        ):
            raise Conflict(
                f"{newest.filename} has corrections, decisions or a version of its own, which joining would discard."
                " The collection's admin may join them all the same: pincite split --undo --discard-work"
            )
