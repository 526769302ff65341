"""All the work on a file that needs no database. It runs in a parser process."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ingest.assembly import assemble
from ingest.identity import read_identity
from ingest.language import language_gap
from ingest.ocr.pages import RecognisedPage
from ingest.readers.formats import read_file
from ingest.readers.pdf_shares import Share
from ingest.reading import Reading, UnreadableFile, name_pages
from retrieval.contract_text import ContractText
from retrieval.identity import Identity
from retrieval.terms import STOP_WORDS, stem, words


@dataclass(frozen=True)
class Prepared:
    media_type: str
    page_count: int | None
    unread_pages: list[int]
    warnings: list[str]
    text: ContractText
    identity: Identity
    chunk_terms: list[str]  # each chunk's distinct terms, between spaces
    pages_to_recognise: list[int] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)  # see Reading


def prepare(
    filename: str, data: bytes, recognised: Mapping[int, RecognisedPage] | None = None, shares: Sequence[Share] = ()
) -> Prepared:
    """`recognised` is what OCR has found so far. A caller that runs no OCR leaves it out, and a scan is refused."""
    prepared = _prepared(read_file(filename, data, recognised, shares))
    if any(character.isalnum() for character in prepared.text.content):
        return prepared
    if not prepared.pages_to_recognise:
        raise UnreadableFile("The file is empty of text that can be read. Check that it is the right file.")
    if recognised is None:
        raise UnreadableFile("The file is a scan. Add it to Pincite first, which reads it by OCR.")
    return prepared


def prepare_unread(media_type: str, page_count: int, reasons: list[str]) -> Prepared:
    """An empty text for a stored scan of which nothing could be read, so that every answer says so."""
    return _prepared(Reading(media_type, [], page_count, list(range(1, page_count + 1)), reasons))


def _distinct_terms(passage: str) -> str:
    return " ".join(set(map(stem, set(words(passage)) - STOP_WORDS)))


def _prepared(reading: Reading) -> Prepared:
    text = assemble(reading)
    if gap := language_gap(text.content.split("\n\n")):
        reading.skip(gap, "Search and quotes work; for answers and fields, add a translation.")
    warnings = list(reading.warnings)
    if reading.ocr_pages:
        warnings.append(f"The words on {name_pages(reading.ocr_pages)} come from OCR. Check figures against the page.")
    if reading.unread_pages:
        warnings.append(f"{name_pages(reading.unread_pages).capitalize()} could not be read.")
    return Prepared(
        media_type=reading.media_type,
        page_count=reading.page_count,
        unread_pages=reading.unread_pages,
        warnings=warnings,
        text=text,
        identity=read_identity(text),
        chunk_terms=[_distinct_terms(" ".join([*text.headings_at(chunk.start), text[chunk]])) for chunk in text.chunks],
        pages_to_recognise=reading.pages_to_recognise,
        gaps=reading.gaps,
    )
