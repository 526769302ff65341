"""Writes a prepared file's rows. The caller owns the transaction."""

from sqlalchemy import delete
from sqlmodel import Session, col

from ingest.prepare import Prepared
from retrieval.bulk import copy_rows
from retrieval.catalog import identity_as_json, structure_of
from retrieval.names import name_keys
from retrieval.tables import Chunk, Document, Text, TextBody, Version


def store_text(session: Session, version: Version, prepared: Prepared) -> Text:
    text = Text(
        version_id=version.id,
        page_count=prepared.page_count,
        chunk_count=len(prepared.text.chunks),
        unread_pages=prepared.unread_pages,
        gaps=prepared.gaps,
        warnings=prepared.warnings,
        identity=identity_as_json(prepared.identity),
    )
    session.add(text)
    session.flush()
    session.add(TextBody(text_id=text.id, content=prepared.text.content, structure=structure_of(prepared.text)))
    return text


def make_current(session: Session, document: Document, version: Version, prepared: Prepared, text: Text | None) -> None:
    """Makes it the text that questions use. With None they have none, as while a new version waits for OCR."""
    # Keyword search across contracts looks at current texts only.
    if document.text_id:
        session.exec(delete(Chunk).where(col(Chunk.text_id) == document.text_id))
    if text:
        chunks = ((text.id, position, terms) for position, terms in enumerate(prepared.chunk_terms))
        copy_rows(session, "COPY chunk (text_id, position, terms) FROM STDIN", chunks)
    document.text_id, document.identity = text.id if text else None, None
    document.name_keys = name_keys(prepared.identity, version.filename, document.aliases)
    session.flush()
