"""Cuts a file that holds several contracts into a file for each, and stores those beside the whole."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import PurePosixPath
from typing import NamedTuple
from uuid import UUID

from sqlmodel import Session, col, select

from ingest.bundles import find_contracts
from ingest.cutting import cut_pages
from ingest.language import language_gap
from ingest.limits import MOST_PARTS
from ingest.ocr.pages import RecognisedPage
from ingest.parsers import LANES
from ingest.prepare import Prepared
from qa_service.actors.actor import Actor
from qa_service.archive.storing import File, Stored, read, record_upload, store_version
from qa_service.audit.trail import record
from qa_service.errors import InvalidInput, TooLarge
from qa_service.library.origins import Origin
from qa_service.library.pages import naming_the_file
from qa_service.library.parts import Bundle, BundlePart
from qa_service.llm.parallel import in_parallel
from qa_service.runtime import Runtime
from qa_service.signatures.service import may_be_signed
from retrieval.tables import Document, Version

_LONGEST_STEM = 220  # characters, which leaves room for the pages


class Part(NamedTuple):
    file: File
    prepared: Prepared


class Placed(NamedTuple):
    document_id: UUID
    stored: Stored | None  # None where the collection had it already


def parts_found(runtime: Runtime, file: File, prepared: Prepared) -> list[Part]:
    """None at all for a file that is one contract, or that OCR has still to read."""
    if file.is_whole or prepared.pages_to_recognise or not (starts := find_contracts(prepared.text)):
        return []
    if prepared.page_count:
        return parts_at(runtime, file, prepared, [prepared.text.page_at(each) or 1 for each in starts])
    _check_count(file, len(starts) + 1)
    content = prepared.text.content
    texts = [content[start:end].encode("utf-8-sig") for start, end in pairwise([0, *starts, len(content)])]
    parts = [_part(runtime, file, data, position, len(texts)) for position, data in enumerate(texts, 1)]
    return _lacking_too(parts, prepared, prepared.warnings)


def parts_at(runtime: Runtime, file: File, prepared: Prepared, pages: Sequence[int]) -> list[Part]:
    """`pages` are those on which the second and each later contract begin."""
    count = prepared.page_count or 0
    if not count:
        raise InvalidInput(f"{file.name} has no pages to split at. Save it as PDF, or save each contract by itself.")
    if not all(1 <= each <= count for each in pages) or not set(pages) - {1}:
        raise InvalidInput(f"Give the pages on which the second and later contracts begin. {file.name} has {count}.")
    ranges = [(first, following - 1) for first, following in pairwise(sorted({1, *pages, count + 1}))]
    _check_count(file, len(ranges))
    with naming_the_file(file.name):
        cut = runtime.parsers.run(cut_pages, file.data, prepared.media_type, ranges)
    parts = in_parallel(
        lambda at: _part(runtime, file, cut[at], at + 1, len(cut), ranges[at]), range(len(cut)), at_once=LANES
    )
    return _lacking_too(parts, prepared)


def store_parts(
    session: Session,
    actor: Actor,
    collection_id: UUID,
    whole: File,
    media_type: str,
    parts: Sequence[Part],
    into: Sequence[Document | None] = (),
    url: str | None = None,
) -> list[Placed]:
    """`into` has the locked documents, if any, whose next versions the parts are. It writes to the audit trail."""
    bundle = Bundle(
        collection_id=collection_id, filename=whole.name, media_type=media_type, sha256=whole.sha256, data=whole.data
    )
    session.add(bundle)
    placed = []
    for position, (file, prepared) in enumerate(parts):
        document, stored = into[position] if position < len(into) else None, None
        if (version := _held_already(session, collection_id, document, file)) is None:
            stored = store_version(session, actor.name, collection_id, document, file, prepared)
            version = stored.version
        session.add(
            BundlePart(bundle_id=bundle.id, position=position, document_id=version.document_id, version_id=version.id)
        )
        placed.append(Placed(version.document_id, stored))
    for each in placed:
        if each.stored:
            record_upload(session, actor, each.stored.version, url)
    record(session, actor, "document.split", [each.document_id for each in placed], {"parts": len(parts)})
    return placed


def file_of(version: Version, data: bytes, recognised: Mapping[int, RecognisedPage]) -> File:
    is_whole = version.is_whole or may_be_signed(data)
    return File(version.filename, data, Origin.model_validate(version.origin or {}), recognised, is_whole)


def _held_already(session: Session, collection_id: UUID, document: Document | None, file: File) -> Version | None:
    """As the rest of a file are, when it is added again after one of its contracts was deleted."""
    if document:
        newest = session.exec(
            select(Version).where(Version.document_id == document.id).order_by(col(Version.number).desc())
        )
        return version if (version := newest.first()) and version.sha256 == file.sha256 else None
    is_taken = select(BundlePart).where(BundlePart.document_id == Version.document_id).exists()
    same = select(Version).where(Version.collection_id == collection_id, Version.sha256 == file.sha256, ~is_taken)
    return session.exec(same.limit(1)).first()


def _part(
    runtime: Runtime, whole: File, data: bytes, position: int, count: int, pages: tuple[int, int] | None = None
) -> Part:
    first, last = pages or (0, 0)
    place = {
        "split_from": whole.name,
        "part": position,
        "parts": count,
        "first_page": first or None,
        "last_page": last or None,
    }
    origin = whole.origin.model_copy(update=place)
    name = f"{PurePosixPath(whole.name).stem[:_LONGEST_STEM]} ({origin.place}).{'pdf' if pages else 'txt'}"
    recognised = {number - first + 1: page for number, page in whole.recognised.items() if first <= number <= last}
    file = File(name, data, origin, recognised, is_whole=True)
    return Part(file, read(runtime, file))


def _lacking_too(parts: Sequence[Part], whole: Prepared, warnings: Sequence[str] = ()) -> list[Part]:
    """A part no longer shows what was left out of the whole, such as an attachment. Its language is its own."""
    language = language_gap(whole.text.content.split("\n\n"))
    inherited, lacking = [each for each in whole.gaps if each != language], []
    for file, own in parts:
        gaps, warned = list(dict.fromkeys([*own.gaps, *inherited])), list(dict.fromkeys([*own.warnings, *warnings]))
        lacking.append(Part(file, replace(own, gaps=gaps, warnings=warned)))
    return lacking


def _check_count(file: File, count: int) -> None:
    if count > MOST_PARTS:
        raise TooLarge(f"{file.name} holds more than the limit of {MOST_PARTS} contracts. Split it into smaller files.")
