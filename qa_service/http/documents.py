"""Routes for stored contracts."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any
from urllib.parse import quote

from litestar import Response, delete, get, patch, post
from litestar.concurrency import sync_to_thread
from litestar.datastructures import UploadFile
from litestar.params import MultipartBody
from pydantic import Field

from ingest.limits import LARGEST_FILE, MOST_PAGES, MOST_PARTS
from qa_service.access.collections import DEFAULT_COLLECTION
from qa_service.actors.actor import Actor
from qa_service.archive import deleting, reprocessing, splitting, uploads
from qa_service.archive.reprocessing import Reprocessed
from qa_service.archive.uploads import Uploaded
from qa_service.cursors import offset_of
from qa_service.errors import InvalidInput
from qa_service.http.parameters import LimitParameter, VersionParameter
from qa_service.inputs import Body, Name, Words
from qa_service.library import documents, parts
from qa_service.library.documents import DocumentInfo, DocumentPage, TextInfo
from qa_service.library.parts import Parts
from qa_service.runtime import Runtime

_LARGEST_FORM = LARGEST_FILE + 64 * 1024
_MOST_TAGS, _LONGEST_TAG = 50, 200


@dataclass
class VersionForm:
    file: UploadFile


@dataclass
class UploadForm:
    file: UploadFile
    collection: str | None = None
    tags: str = ""  # with semicolons between them
    split: bool = True
    reuse: bool = False
    replaces: str = ""  # ids, with commas between them


class UrlUpload(Body):
    url: Words
    collection: Name | None = None
    tags: Annotated[tuple[Name, ...], Field(max_length=_MOST_TAGS)] = ()
    split: bool = True
    reuse: bool = False


class Splitting(Body):
    pages: Annotated[tuple[Annotated[int, Field(ge=1, le=MOST_PAGES)], ...], Field(max_length=MOST_PARTS)] = ()


class DocumentChange(Body):
    aliases: Annotated[list[Name], Field(max_length=50)]


@post("/documents", request_max_body_size=_LARGEST_FORM)
async def upload(runtime: Runtime, actor: Actor, data: MultipartBody[UploadForm]) -> Response[Uploaded]:
    """Store a contract, or those in a ZIP, an email or a file that holds several, which `contents` then lists.

    A scan gives 202 while OCR runs, and bytes that the collection has already give 200. With `reuse`, so do bytes that
    any collection of yours has. `replaces` has the ids that an earlier state of the file gave, which get new versions.
    """
    tags = [tag for each in data.tags.split(";") if (tag := " ".join(each.split()))]
    if len(tags) > _MOST_TAGS or not all(tag.isprintable() and len(tag) <= _LONGEST_TAG for tag in tags):
        raise InvalidInput(f"Give at most {_MOST_TAGS} tags, each of at most {_LONGEST_TAG} printable characters.")
    where = {"collection": data.collection or DEFAULT_COLLECTION, "replaces": data.replaces.replace(",", " ").split()}
    return await _store(runtime, actor, data.file, tags=tags, split=data.split, reuse=data.reuse, **where)


@post("/documents/{document_id:str}/versions", request_max_body_size=_LARGEST_FORM)
async def upload_version(
    runtime: Runtime, actor: Actor, document_id: str, data: MultipartBody[VersionForm]
) -> Response[Uploaded]:
    """Store a corrected file as the contract's next version. Earlier versions and their citations stay readable."""
    return await _store(runtime, actor, data.file, version_of=document_id)


async def _store(runtime: Runtime, actor: Actor, file: UploadFile, **where: Any) -> Response[Uploaded]:
    store = partial(uploads.upload_document, runtime, actor, file.filename or "", await file.read(), **where)
    return _stored(await sync_to_thread(store))


@post("/documents/from-url", sync_to_thread=True)
def upload_from_url(runtime: Runtime, actor: Actor, data: UrlUpload) -> Response[Uploaded]:
    """Download a contract from a public http or https address, and store it as an upload would."""
    options: dict[str, Any] = dict(data, collection=data.collection or DEFAULT_COLLECTION)
    return _stored(uploads.upload_from_url(runtime, actor, **options))


def _stored(uploaded: Uploaded) -> Response[Uploaded]:
    return Response(uploaded, status_code=200 if uploaded.duplicate else 202 if uploaded.text_id is None else 201)


@get("/documents", sync_to_thread=True)
def list_documents(
    runtime: Runtime,
    actor: Actor,
    collection: str | None = None,
    name: str | None = None,
    tag: str | None = None,
    cursor: str | None = None,
    limit: LimitParameter = 100,
) -> DocumentPage:
    """List contracts, oldest first. `name` keeps those whose file, title, parties or aliases have its words."""
    return documents.list_documents(
        runtime, actor, collection=collection, name=name, tag=tag, offset=offset_of(cursor), limit=limit
    )


@get("/documents/{document_id:str}", sync_to_thread=True)
def get_document(runtime: Runtime, actor: Actor, document_id: str) -> DocumentInfo:
    """Show a contract's file, title, parties and warnings."""
    return documents.get_document(runtime, actor, document_id)


@patch("/documents/{document_id:str}", sync_to_thread=True)
def change_document(runtime: Runtime, actor: Actor, document_id: str, data: DocumentChange) -> DocumentInfo:
    """Set the other names by which questions may refer to a contract."""
    return documents.set_aliases(runtime, actor, document_id, data.aliases)


@delete("/documents/{document_id:str}", sync_to_thread=True)
def delete_document(runtime: Runtime, actor: Actor, document_id: str) -> None:
    """Remove a contract's files, texts and vectors, and its words in the audit trail."""
    deleting.delete_document(runtime, actor, document_id)


@get("/documents/{document_id:str}/text", sync_to_thread=True)
def get_text(
    runtime: Runtime, actor: Actor, document_id: str, version: VersionParameter = None, text_id: str | None = None
) -> TextInfo:
    """Get the text that citations' offsets refer to, with its pages and clauses."""
    return documents.get_text(runtime, actor, document_id, version=version, text_id=text_id)


@get("/documents/{document_id:str}/download", sync_to_thread=True)
def download(runtime: Runtime, actor: Actor, document_id: str, version: VersionParameter = None) -> Response[bytes]:
    """Get the file exactly as it was uploaded."""
    original = documents.get_original(runtime, actor, document_id, version=version)
    return attachment(original.filename, original.media_type, original.data)


def attachment(filename: str, media_type: str, data: bytes) -> Response[bytes]:
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(filename, safe='')}"}
    return Response(data, media_type=media_type, headers=headers)


@post("/documents/{document_id:str}/reprocess", status_code=200, sync_to_thread=True)
def reprocess(runtime: Runtime, actor: Actor, document_id: str) -> Reprocessed:
    """Read the stored original again. Old citations still resolve, through their `text_id`."""
    return reprocessing.reprocess_document(runtime, actor, document_id)


@get("/documents/{document_id:str}/split", sync_to_thread=True)
def list_parts(runtime: Runtime, actor: Actor, document_id: str) -> Parts:
    """List the contracts that came in one file with this one."""
    return parts.list_parts(runtime, actor, document_id)


@post("/documents/{document_id:str}/split", status_code=200, sync_to_thread=True)
def split(runtime: Runtime, actor: Actor, document_id: str, data: Splitting) -> Parts:
    """Split a file at the `pages` on which its later contracts begin, or with none, where Pincite finds them."""
    return splitting.split_document(runtime, actor, document_id, data.pages)


@delete("/documents/{document_id:str}/split", status_code=200, sync_to_thread=True)
def undo_split(runtime: Runtime, actor: Actor, document_id: str, discard_work: bool = False) -> DocumentInfo:
    """Make the whole file one contract again. The first of its contracts keeps its id, and the others are deleted."""
    return splitting.undo_split(runtime, actor, document_id, discard_work=discard_work)


@get("/documents/{document_id:str}/split/download", sync_to_thread=True)
def download_whole(runtime: Runtime, actor: Actor, document_id: str) -> Response[bytes]:
    """Get the file that this contract was split from, exactly as it was uploaded."""
    return attachment(*parts.get_whole_file(runtime, actor, document_id))


ROUTES = [
    upload,
    upload_version,
    upload_from_url,
    list_documents,
    get_document,
    change_document,
    delete_document,
    get_text,
    download,
    reprocess,
    list_parts,
    split,
    undo_split,
    download_whole,
]
