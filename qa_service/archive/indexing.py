"""Brings stored texts' vectors, clause labels and terms up to date, in the background."""

from uuid import UUID

from sqlalchemy import update
from sqlmodel import Session, col, select

from qa_service import jobs
from qa_service.actors.actor import Actor
from qa_service.audit.trail import record
from qa_service.database.connection import connect
from qa_service.register.current import refresh
from qa_service.register.families.links import link_amendments
from qa_service.review.following import follow_register
from qa_service.runtime import Runtime
from qa_service.telemetry import stage
from retrieval.catalog import find_cards, load_source
from retrieval.clauses.labels import store_labels
from retrieval.clauses.ranker import shipped_ranker
from retrieval.tables import Document, Text
from retrieval.vector_index import index_chunks, indexed_model, layout_of, rebuild_if_outgrown, start_index


def index_text(runtime: Runtime, text_id: str) -> None:
    """The job. It may run twice, or after the text was deleted."""
    runtime.right_of_way.give_way()
    with runtime.session() as session:
        for card in find_cards(session, col(Text.id) == UUID(text_id)):
            if (source := load_source(session, card)) is None:
                return
            ranker = shipped_ranker()
            if card.ranker_version != ranker.version:
                labels = ranker.label(source.text)
                claim = update(Text).where(col(Text.id) == card.text_id).values(ranker_version=ranker.version)
                if session.exec(claim).rowcount:
                    store_labels(session, card.text_id, labels)
                session.commit()
            if not card.is_embedded and indexed_model(session) == runtime.embedder.name:
                with stage("embed"):
                    index_chunks(session, card.text_id, source.text, runtime.embedder, runtime.right_of_way.give_way)
        _queue_rebuilding(session)
        session.commit()


def _queue_rebuilding(session: Session) -> None:
    if layout_of(session.connection()).is_outgrown and not jobs.is_pending(session, jobs.REBUILD_INDEX):
        jobs.enqueue(session, jobs.REBUILD_INDEX, priority=1, lock=jobs.REBUILD_INDEX)


def rebuild_index(runtime: Runtime) -> None:
    """The job. It takes minutes in a large library, so it has a connection of its own, with no time limit."""
    database = connect(runtime.database_url)
    try:
        with database.execution_options(isolation_level="AUTOCOMMIT").connect() as connection:
            rebuild_if_outgrown(connection)
    finally:
        database.dispose()


def read_terms(runtime: Runtime, document_id: str) -> None:
    """The job that follows any change to a contract. It may run twice, or after the contract was deleted."""
    runtime.right_of_way.give_way()
    link_amendments(runtime, UUID(document_id))
    refresh(runtime, UUID(document_id))
    follow_register(runtime, col(Document.id) == UUID(document_id))


def queue_outdated(runtime: Runtime, session: Session) -> int:
    """Queues each current text that an earlier ranker labelled, or that lacks vectors and has no job for them."""
    outdated = col(Text.ranker_version) != shipped_ranker().version
    if indexed_model(session) == runtime.embedder.name:
        outdated |= ~col(Text.is_embedded)
    current = select(Text.id).join(Document, col(Document.text_id) == Text.id).where(outdated)
    text_ids = {str(text_id) for text_id in session.exec(current)} - jobs.waiting(session, jobs.INDEX, "text_id")
    for text_id in text_ids:
        jobs.enqueue(session, jobs.INDEX, text_id=text_id)
    _queue_rebuilding(session)
    return len(text_ids)


def reembed(runtime: Runtime, actor: Actor) -> int:
    """Drops every vector and queues each contract for the configured model. Returns how many were queued."""
    actor.require_admin("re-embed the index")
    with runtime.session() as session, session.begin():
        start_index(session, runtime.embedder)
        queued = queue_outdated(runtime, session)
        record(session, actor, "index.reembedded", [], {"model": runtime.embedder.name})
    runtime.shelf.clear()
    return queued
