"""Lists, shows and names stored contracts."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from pydantic import BaseModel
from sqlalchemy import ColumnElement, func, or_
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, select

from qa_service.access.collections import find_collection
from qa_service.actors.actor import Actor, Role
from qa_service.audit.trail import record
from qa_service.cursors import cursor_after
from qa_service.errors import NotFound
from qa_service.library.lookup import find_document, require_card
from qa_service.library.origins import Origin
from qa_service.runtime import Runtime
from retrieval.catalog import identity_from
from retrieval.citations import Citation, Source, cite
from retrieval.contract_text import Span
from retrieval.identity import Identity
from retrieval.names import bare_name, keys_of, name_keys
from retrieval.tables import Collection, Document, Original, Text, Version

_STILL_IN_OCR = "OCR is reading this scan. Questions get no answer until it is done."


class OcrProgress(BaseModel):
    pages_done: int
    pages_total: int


class DocumentInfo(BaseModel):
    """A contract, as its newest version has it. `ocr` is null unless OCR is reading it.

    `origin` is null unless the file came in an archive or an email, or with other contracts.
    """

    id: UUID
    collection: str
    filename: str
    version: int
    media_type: str
    size: int
    text_id: UUID | None
    title: str | None
    parties: list[str]
    aliases: list[str]
    tags: list[str]
    origin: Origin | None
    page_count: int | None
    ocr: OcrProgress | None
    warnings: list[str]
    embedded: bool
    uploaded_by: str
    uploaded_at: datetime


class DocumentPage(BaseModel):
    documents: list[DocumentInfo]
    total: int
    next_cursor: str | None


class ClauseInfo(BaseModel):
    clause: str | None
    heading: str | None
    start: int
    end: int
    parent: int | None


class TextInfo(BaseModel):
    """Offsets count code points. A clause's `parent` is a position in `clauses`."""

    text_id: UUID
    version: int
    text: str
    page_starts: list[int]
    clauses: list[ClauseInfo]


class OriginalFile(NamedTuple):
    filename: str
    media_type: str
    data: bytes


def list_documents(
    runtime: Runtime,
    actor: Actor,
    *,
    collection: str | None = None,
    name: str | None = None,
    tag: str | None = None,
    offset: int = 0,
    limit: int = 100,
) -> DocumentPage:
    """`name` keeps the contracts whose file, title, parties or aliases have all of its words."""
    with runtime.snapshot() as session:
        conditions = [actor.documents()]
        if collection is not None:
            conditions.append(col(Document.collection_id) == find_collection(session, actor, collection).id)
        if name:
            parts = bare_name(name)
            # Of any version: the other side's drafts come back under names of their own.
            filename = func.lower(Version.filename)
            is_called = func.lower(name).in_([filename, func.regexp_replace(filename, r"\.[^.]*$", "")])
            by_file = select(Version.document_id).where(is_called)
            by_words = col(Document.name_keys).op("@>")([key for part in parts for key in keys_of([part])] or [""])
            conditions.append(or_(by_words, col(Document.id).in_(by_file)))
        if tag:
            own = func.unnest(Document.tags).column_valued()
            conditions.append(select(own).where(func.lower(own) == func.lower(tag.strip())).exists())
        total = session.exec(select(func.count()).select_from(Document).where(*conditions)).one()
        documents = describe(session, *conditions, offset=offset, limit=limit)
    following = offset + limit
    return DocumentPage(documents=documents, total=total, next_cursor=cursor_after(following, total))


def get_document(runtime: Runtime, actor: Actor, document_id: str | UUID) -> DocumentInfo:
    with runtime.snapshot() as session:
        return describe(session, col(Document.id) == find_document(session, actor, document_id).id)[0]


def get_text(
    runtime: Runtime, actor: Actor, document_id: str | UUID, *, version: int | None = None, text_id: str | None = None
) -> TextInfo:
    with runtime.snapshot() as session:
        source = runtime.shelf.source(
            session, require_card(session, actor, document_id, version=version, text_id=text_id)
        )
    return TextInfo(
        text_id=source.text_id,
        version=source.version,
        text=source.text.content,
        page_starts=source.text.page_starts,
        clauses=[
            ClauseInfo(clause=each.label, heading=each.heading, start=each.start, end=each.end, parent=each.parent)
            for each in source.text.clauses
        ],
    )


def get_original(
    runtime: Runtime, actor: Actor, document_id: str | UUID, *, version: int | None = None
) -> OriginalFile:
    with runtime.snapshot() as session:
        document = find_document(session, actor, document_id)
        query = select(Version.filename, Version.media_type, Original.data).join(Original)
        query = query.where(Version.document_id == document.id).order_by(col(Version.number).desc()).limit(1)
        if row := session.exec(query if version is None else query.where(Version.number == version)).first():
            return OriginalFile(*row)
    raise NotFound(f"The document has no version {version}. Leave it out to get the newest.")


def set_aliases(runtime: Runtime, actor: Actor, document_id: str | UUID, aliases: Sequence[str]) -> DocumentInfo:
    with runtime.session() as session, session.begin():
        document = find_document(session, actor, document_id, Role.REVIEWER, lock=True)
        document.aliases = list(dict.fromkeys(filter(None, map(str.strip, aliases))))
        text = session.get(Text, document.text_id) if document.text_id else None
        identity = identity_from(document.identity or text.identity) if text else Identity()
        document.name_keys = name_keys(identity, newest_version(session, document.id).filename, document.aliases)
        record(session, actor, "document.changed", [document.id], {"aliases": document.aliases})
    return get_document(runtime, actor, document_id)


def newest_version(session: Session, document_id: UUID) -> Version:
    versions = select(Version).where(Version.document_id == document_id)
    return session.exec(versions.order_by(col(Version.number).desc()).limit(1)).one()


def describe(
    session: Session, *conditions: ColumnElement[bool], offset: int = 0, limit: int | None = None
) -> list[DocumentInfo]:
    other = aliased(Version)
    newest = select(func.max(other.number)).where(other.document_id == Document.id).scalar_subquery()
    query = (
        select(Document, Collection.name, Version, Text)
        .join(Collection, col(Collection.id) == Document.collection_id)
        .join(Version, (col(Version.document_id) == Document.id) & (col(Version.number) == newest))
        .outerjoin(Text, col(Text.id) == Document.text_id)
        .where(*conditions)
        .order_by(col(Document.created_at), col(Document.id))
    )
    return [info_of(*row) for row in session.exec(query.offset(offset).limit(limit))]


def info_of(document: Document, collection: str, version: Version, text: Text | None) -> DocumentInfo:
    identity = identity_from(document.identity or text.identity) if text else Identity()
    recognised = version.ocr_pages - len(version.ocr_waiting)
    return DocumentInfo(
        id=document.id,
        collection=collection,
        filename=version.filename,
        version=version.number,
        media_type=version.media_type,
        size=version.size,
        text_id=document.text_id,
        title=identity.title,
        parties=[party.name for party in identity.parties],
        aliases=document.aliases,
        tags=document.tags,
        origin=Origin.model_validate(version.origin) if version.origin else None,
        page_count=text.page_count if text else version.page_count,
        ocr=OcrProgress(pages_done=recognised, pages_total=version.ocr_pages) if version.ocr_pages else None,
        warnings=text.warnings if text else [_STILL_IN_OCR],
        embedded=bool(text and text.is_embedded),
        uploaded_by=version.uploaded_by,
        uploaded_at=version.created_at,
    )


def open_text(runtime: Runtime, actor: Actor, document_id: str | UUID, *, text_id: str | None = None) -> Source:
    with runtime.snapshot() as session:
        return runtime.shelf.source(session, require_card(session, actor, document_id, text_id=text_id))


def cite_span(
    runtime: Runtime, actor: Actor, document_id: str | UUID, span: Span, *, text_id: str | None = None
) -> Citation:
    source = open_text(runtime, actor, document_id, text_id=text_id)
    if not 0 <= span.start < span.end <= len(source.text.content):
        raise NotFound("The link points to words that are not in this contract. Check that it was copied whole.")
    return cite(source, span)
