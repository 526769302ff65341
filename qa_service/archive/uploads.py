"""Takes in a file: as a new contract, as a new version of one, or as the contracts that it holds."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Literal
from uuid import UUID

from pydantic import BaseModel
from sqlmodel import Session

from ingest.containers.unpacking import Member, may_be_container, unpack
from ingest.parsers import LANES
from ingest.readers.formats import paged_type
from qa_service.access.collections import DEFAULT_COLLECTION
from qa_service.actors.actor import Actor
from qa_service.archive.fetching import fetch
from qa_service.archive.intake import Intake, Taken
from qa_service.archive.storing import File
from qa_service.archive.tagging import add_tags
from qa_service.errors import Conflict, Forbidden, InvalidInput, NotFound
from qa_service.files import check_size, clean_filename
from qa_service.library.documents import DocumentInfo
from qa_service.library.origins import Origin
from qa_service.library.pages import naming_the_file
from qa_service.llm.parallel import in_parallel
from qa_service.runtime import Runtime
from qa_service.signatures.service import notes_on_signatures
from qa_service.wording import counted
from retrieval.tables import Version

_SPREADSHEETS = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
_MOST_NAMED = 5


class Content(BaseModel):
    """What became of one file in an archive or an email, or of one contract in a file."""

    path: str
    status: Literal["added", "duplicate", "skipped", "failed"]
    document: DocumentInfo | None = None
    reason: str | None = None


class Uploaded(DocumentInfo):
    """The file's contract, or its first. `contents` is empty unless it is an archive, an email or several contracts.

    `duplicate` says that nothing was stored.
    """

    duplicate: bool = False
    contents: Sequence[Content] = ()


def upload_document(
    runtime: Runtime,
    actor: Actor,
    filename: str,
    data: bytes,
    *,
    collection: str = DEFAULT_COLLECTION,
    version_of: str | UUID | None = None,
    url: str | None = None,
    tags: Sequence[str] = (),
    split: bool = True,
    reuse: bool = False,
    replaces: Sequence[str | UUID] = (),
    along_with: Callable[[Session, Version], None] | None = None,
) -> Uploaded:
    """Each file is stored whole or not at all. `Intake` says what the options that it shares do."""
    filename = clean_filename(filename)
    check_size(filename, len(data))
    if filename.lower().endswith(_SPREADSHEETS) and not paged_type(data):
        raise InvalidInput(
            f"{filename}: A spreadsheet is not stored as a contract. To enter its values for your contracts, run"
            " `pincite register import FILE`, or open Register in the workspace. If it is a contract, export it as PDF."
        )
    intake = Intake(runtime, actor, collection, version_of, url, reuse, replaces, along_with)
    file = File(filename, data, is_whole=not split or version_of is not None or along_with is not None)
    if (members := _members(intake, file)) is None:
        taken = _take(intake, file, tags)
        contents = [_content(each.document.filename, each) for each in taken] if len(taken) > 1 else []
        return _reply(filename, taken[0].document, taken[0].is_duplicate, contents)
    if version_of is not None and sum(not each.is_skipped for each in members) > 1:
        raise InvalidInput(f"{filename} holds several files, and a version is one. Take it out, and add it by itself.")
    found = in_parallel(lambda member: _take_member(intake, file, member, tags), members, at_once=LANES)
    contents = [each for of_member in found for each in of_member]
    if (first := next((each for each in contents if each.document), None)) and first.document:
        return _reply(filename, first.document, first.status == "duplicate", contents)
    causes = " ".join(f"{each.path}: {each.reason}" for each in contents[:_MOST_NAMED])
    raise InvalidInput(
        f"{filename}: No contract could be taken from it. "
        + (causes or "It has no attachment or file in it. If an email's own text is the contract, print it to PDF.")
    )


def upload_from_url(
    runtime: Runtime,
    actor: Actor,
    url: str,
    *,
    collection: str = DEFAULT_COLLECTION,
    tags: Sequence[str] = (),
    split: bool = True,
    reuse: bool = False,
) -> Uploaded:
    Intake(runtime, actor, collection).check_access()  # nothing is fetched for someone who may not store it
    name, data, found_at = fetch(url)
    return upload_document(
        runtime, actor, name, data, collection=collection, url=found_at, tags=tags, split=split, reuse=reuse
    )


def _members(intake: Intake, file: File) -> list[Member] | None:
    if not may_be_container(file.data):
        return None
    intake.check_access()
    with naming_the_file(file.name):
        return intake.runtime.parsers.run(unpack, file.data)


def _take(intake: Intake, file: File, tags: Sequence[str]) -> list[Taken]:
    taken = intake.take(file)
    if not taken[0].is_duplicate:
        taken[0].document.warnings += notes_on_signatures(intake.runtime, file.name, file.data)
    for each in taken if tags else ():
        with suppress(Forbidden):  # it was found in a collection that the user may only read
            add_tags(intake.runtime, intake.actor, each.document, tags)
    return taken


def _take_member(intake: Intake, container: File, member: Member, tags: Sequence[str]) -> list[Content]:
    if member.fault:
        return [Content(path=member.path, status="skipped" if member.is_skipped else "failed", reason=member.fault)]
    origin = Origin(container=container.name, path=member.path, **(member.email._asdict() if member.email else {}))
    file = replace(container, name=member.filename, data=member.data, origin=origin)
    try:
        taken = _take(intake, file, [*tags, *member.folders])
    except (InvalidInput, Conflict, Forbidden, NotFound) as error:
        return [Content(path=member.path, status="failed", reason=str(error).removeprefix(f"{file.name}: "))]
    folder = member.path.removesuffix(member.filename)
    return [_content(folder + each.document.filename if len(taken) > 1 else member.path, each) for each in taken]


def _content(path: str, taken: Taken) -> Content:
    return Content(path=path, status="duplicate" if taken.is_duplicate else "added", document=taken.document)


def _reply(filename: str, first: DocumentInfo, is_duplicate: bool, contents: list[Content]) -> Uploaded:
    """A program that looks only at the first contract is told of the rest by a warning."""
    held = [each.document.filename for each in contents if each.document]
    warnings = [f"{filename} holds {counted(len(held), 'contract')}, each stored by itself: {_some(held)}."] * (
        len(held) > 1
    )
    if failed := [each.path for each in contents if each.status == "failed"]:
        warnings.append(f"In {filename}, {counted(len(failed), 'file')} could not be read: {_some(failed)}.")
    warned = first.model_copy(update={"warnings": [*first.warnings, *warnings]})
    is_duplicate = is_duplicate and all(each.status != "added" for each in contents)
    return Uploaded(**dict(warned), duplicate=is_duplicate, contents=contents)


def _some(names: list[str]) -> str:
    return "; ".join(names[:_MOST_NAMED]) + f"; and {len(names) - _MOST_NAMED} more" * (len(names) > _MOST_NAMED)
