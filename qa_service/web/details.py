"""A contract's record: its status, origin, linked documents, versions, other names and timeline."""

import re
from typing import Annotated
from uuid import UUID

from litestar import get, post
from litestar.params import MultipartBody, URLEncodedBody
from litestar.response import Redirect
from pydantic import Field

from ingest.limits import LARGEST_FILE
from qa_service.actors.actor import Actor
from qa_service.archive.browsing import LibraryQuery, browse_library
from qa_service.archive.deleting import delete_document
from qa_service.archive.splitting import split_document, undo_split
from qa_service.archive.uploads import upload_document
from qa_service.asking.history import list_versions, timeline
from qa_service.errors import InvalidInput
from qa_service.http.documents import VersionForm
from qa_service.http.families import StatusChange
from qa_service.inputs import Name, Words
from qa_service.library.documents import DocumentInfo, set_aliases
from qa_service.library.links import Relation
from qa_service.library.parts import list_parts
from qa_service.register.families.links import link, show_family, unlink
from qa_service.register.service import term_labels
from qa_service.runtime import Runtime
from qa_service.signing.marking import mark_contracts
from qa_service.web.forms import Form, SearchWords
from qa_service.web.rendering import PAGE_SIZE, Page, page, see
from qa_service.web.tabs import Values, View


class LinkForm(Form):
    parent: Name
    relation: Relation | None = None  # none unlinks


class AliasForm(Form):
    aliases: Annotated[Words, Field(max_length=1000)] = ""


class SplitForm(Form):
    pages: Annotated[Words, Field(max_length=3000)] = ""


class JoinForm(Form):
    discard_work: bool = False


def details_tab(runtime: Runtime, actor: Actor, document: DocumentInfo, view: View) -> Values:
    return {
        "family": show_family(runtime, actor, document.id) if document.text_id else None,
        "parts": list_parts(runtime, actor, document.id).documents,
        "versions": list_versions(runtime, actor, document.id),
        "labels": term_labels(runtime),
        "events": timeline(runtime, actor, document.id, before=view.before, limit=PAGE_SIZE),
    }


@get("/options", sync_to_thread=True)
def options(runtime: Runtime, actor: Actor, q: SearchWords = None) -> Page:
    """What a list to choose a contract from holds, as its user types."""
    found = browse_library(runtime, actor, LibraryQuery(q), offset=0, limit=PAGE_SIZE)
    return page("parts/options.html", actor, found=found)


@post("/contracts/{document_id:str}/status", sync_to_thread=True)
def mark(runtime: Runtime, actor: Actor, document_id: str, data: URLEncodedBody[StatusChange]) -> Redirect:
    mark_contracts(runtime, actor, [document_id], data.status, despite_blanks=data.despite_blanks)
    return see("contracts", document_id, tab="details")


@post("/contracts/{document_id:str}/link", sync_to_thread=True)
def decide_link(
    runtime: Runtime, actor: Actor, document_id: str, data: URLEncodedBody[LinkForm], back: UUID | None = None
) -> Redirect:
    if data.relation:
        link(runtime, actor, document_id, data.parent, data.relation)
    else:
        unlink(runtime, actor, document_id, data.parent)
    return see("contracts", back, tab="details") if back else see("links")


@post("/contracts/{document_id:str}/aliases", sync_to_thread=True)
def rename(runtime: Runtime, actor: Actor, document_id: str, data: URLEncodedBody[AliasForm]) -> Redirect:
    set_aliases(runtime, actor, document_id, data.aliases.split(";"))
    return see("contracts", document_id, tab="details")


@post("/contracts/{document_id:str}/versions", request_max_body_size=LARGEST_FILE + 64 * 1024, sync_to_thread=True)
def add_version(runtime: Runtime, actor: Actor, document_id: str, data: MultipartBody[VersionForm]) -> Redirect:
    upload_document(runtime, actor, data.file.filename or "", data.file.file.read(), version_of=document_id)
    return see("contracts", document_id, tab="details")


@post("/contracts/{document_id:str}/split", sync_to_thread=True)
def split(runtime: Runtime, actor: Actor, document_id: str, data: URLEncodedBody[SplitForm]) -> Redirect:
    typed = re.findall(r"[^\s,;]+", data.pages)
    if not all(re.fullmatch(r"[0-9]{1,6}", each) for each in typed):
        raise InvalidInput("Give the pages as numbers, such as: 4, 11")
    split_document(runtime, actor, document_id, list(map(int, typed)))
    return see("contracts", document_id, tab="details")


@post("/contracts/{document_id:str}/join", sync_to_thread=True)
def join(runtime: Runtime, actor: Actor, document_id: str, data: URLEncodedBody[JoinForm]) -> Redirect:
    return see("contracts", undo_split(runtime, actor, document_id, discard_work=data.discard_work).id, tab="details")


@post("/contracts/{document_id:str}/delete", sync_to_thread=True)
def delete(runtime: Runtime, actor: Actor, document_id: str) -> Redirect:
    delete_document(runtime, actor, document_id)
    return see()


ROUTES = [options, mark, decide_link, rename, add_version, split, join, delete]
