"""A stored contract's pages: their sizes, their pictures, and where on them a span of the text stands.

Each function is about the current text unless given a `text_id`, such as a citation's. A format that has no pages
has no sizes and no rectangles.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from uuid import UUID

from sqlmodel import Session

from ingest.ocr.store import load_recognised
from ingest.reading import UnreadableFile
from ingest.rectangles import Rectangle, find_rectangles, find_words, page_spans
from ingest.rendering import PageSize, draw_page, measure_pages
from qa_service.actors.actor import Actor
from qa_service.errors import InvalidInput, NotFound
from qa_service.library.documents import newest_version
from qa_service.library.lookup import find_document, require_card
from qa_service.runtime import Runtime
from retrieval.contract_text import Span
from retrieval.tables import Original, Text, Version

NARROWEST, WIDEST = 100, 3000  # pixels


def page_sizes(
    runtime: Runtime, actor: Actor, document_id: str | UUID, *, text_id: str | None = None
) -> list[PageSize]:
    with runtime.snapshot() as session:
        version = _version(session, actor, document_id, text_id)
        if not version.page_count:
            return []
        data = original_of(session, version)
    with naming_the_file(version.filename):
        return runtime.parsers.run(measure_pages, data, version.media_type)


def render_page(
    runtime: Runtime,
    actor: Actor,
    document_id: str | UUID,
    number: int,
    *,
    width: int = 1200,
    text_id: str | None = None,
) -> bytes:
    """A PNG that is `width` pixels wide."""
    if not NARROWEST <= width <= WIDEST:
        raise InvalidInput(f"A page's width is {NARROWEST} to {WIDEST} pixels.")
    with runtime.snapshot() as session:
        version = _version(session, actor, document_id, text_id)
        if not 1 <= number <= (version.page_count or 0):
            raise NotFound(f"{version.filename} has no page {number}. It has {version.page_count or 'none'}.")
        data = original_of(session, version)
    with naming_the_file(version.filename):
        return runtime.parsers.run(draw_page, data, version.media_type, number, width)


def locate_spans(
    runtime: Runtime, actor: Actor, document_id: str | UUID, spans: Sequence[Span], *, text_id: str | None = None
) -> list[list[Rectangle]]:
    """For each span, a rectangle for each line of type that it touches, on however many pages."""
    with runtime.snapshot() as session:
        card = require_card(session, actor, document_id, text_id=text_id)
        text = runtime.shelf.source(session, card).text
        if not all(0 <= span.start <= span.end <= len(text.content) for span in spans):
            raise InvalidInput(f"A span is not within the text, which has {len(text.content):,} characters.")
        if not (pages := {n: (own.start, text.as_printed[slice(*own)]) for n, own in page_spans(text, spans).items()}):
            return [[] for _ in spans]
        version = _version_of_text(session, card.text_id)
        data, recognised = original_of(session, version), load_recognised(session, version.id, pages)
    with naming_the_file(version.filename):
        return runtime.parsers.run(find_rectangles, data, version.media_type, pages, spans, recognised)


def locate_words(
    runtime: Runtime, actor: Actor, document_id: str | UUID, number: int, *, text_id: str
) -> list[tuple[Span, Rectangle]]:
    """The words of the text that stand on a page, so that they can be selected on its picture."""
    with runtime.snapshot() as session:
        card = require_card(session, actor, document_id, text_id=text_id)
        text = runtime.shelf.source(session, card).text
        if not 1 <= number <= len(text.page_starts):
            raise NotFound(f"{card.filename} has no page {number}. It has {len(text.page_starts) or 'none'}.")
        start, end = [*text.page_starts, len(text.content)][number - 1 : number + 1]
        version = _version_of_text(session, card.text_id)
        data, recognised = original_of(session, version), load_recognised(session, version.id, [number]).get(number)
    with naming_the_file(version.filename):
        page = number, start, text.as_printed[start:end], recognised
        return runtime.parsers.run(find_words, data, version.media_type, *page)


def original_of(session: Session, version: Version) -> bytes:
    if original := session.get(Original, version.id):
        return original.data
    raise NotFound(f"{version.filename} was deleted a moment ago.")


@contextmanager
def naming_the_file(filename: str) -> Iterator[None]:
    try:
        yield
    except UnreadableFile as error:
        raise InvalidInput(f"{filename}: {error}") from error


def _version(session: Session, actor: Actor, document_id: str | UUID, text_id: str | None) -> Version:
    if text_id is None:  # a scan's pages can be shown before it has a text
        return newest_version(session, find_document(session, actor, document_id).id)
    return _version_of_text(session, require_card(session, actor, document_id, text_id=text_id).text_id)


def _version_of_text(session: Session, text_id: UUID) -> Version:
    return session.get_one(Version, session.get_one(Text, text_id).version_id)
