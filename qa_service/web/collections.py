"""Collections, and moving contracts between them."""

from uuid import UUID

from litestar import get, post
from litestar.params import URLEncodedBody
from litestar.response import Redirect

from qa_service.access.collections import (
    collection_names,
    list_collections,
    make_collection,
    rename_collection,
    set_own_companies,
)
from qa_service.actors.actor import Actor, Role
from qa_service.filing.closing import delete_collection
from qa_service.filing.moving import move_documents, propose_move
from qa_service.inputs import Name, Words
from qa_service.runtime import Runtime
from qa_service.web.forms import Form
from qa_service.web.rendering import Page, page, see


class CollectionForm(Form):
    """The name is in the form and not in the address, where one such as ".." could not be."""

    collection: Name


class RenamingForm(CollectionForm):
    name: Name


class CompaniesForm(CollectionForm):
    companies: Words = ""  # one a line


class DeletingForm(CollectionForm):
    move_to: Name | None = None


class MoveForm(CollectionForm):
    ids: tuple[Name, ...] = ()


@get("/collections", sync_to_thread=True)
def collections(runtime: Runtime, actor: Actor) -> Page:
    managed = collection_names(runtime, actor, Role.ADMIN)
    return page("collections/list.html", actor, collections=list_collections(runtime, actor), managed=managed)


@post("/collections", sync_to_thread=True)
def make(runtime: Runtime, actor: Actor, data: URLEncodedBody[CollectionForm]) -> Redirect:
    make_collection(runtime, actor, data.collection)
    return see("collections")


@post("/collections/rename", sync_to_thread=True)
def rename(runtime: Runtime, actor: Actor, data: URLEncodedBody[RenamingForm]) -> Redirect:
    rename_collection(runtime, actor, data.collection, data.name)
    return see("collections")


@post("/collections/companies", sync_to_thread=True)
def name_companies(runtime: Runtime, actor: Actor, data: URLEncodedBody[CompaniesForm]) -> Redirect:
    set_own_companies(runtime, actor, data.collection, data.companies.splitlines())
    return see("collections")


@post("/collections/delete", sync_to_thread=True)
def delete(runtime: Runtime, actor: Actor, data: URLEncodedBody[DeletingForm]) -> Redirect:
    delete_collection(runtime, actor, data.collection, move_to=data.move_to)
    return see("collections")


@get("/move", sync_to_thread=True)
def proposed_move(runtime: Runtime, actor: Actor, ids: list[UUID]) -> Page:
    proposal = propose_move(runtime, actor, ids)
    places = {each.collection for each in proposal.named}
    targets = [name for name in collection_names(runtime, actor, Role.REVIEWER) if {name} != places]
    return page("collections/move.html", actor, **proposal._asdict(), targets=targets)


@post("/move", sync_to_thread=True)
def move(runtime: Runtime, actor: Actor, data: URLEncodedBody[MoveForm]) -> Redirect:
    """The form names every companion, so that nothing moves which its sender has not seen."""
    return see(collection=move_documents(runtime, actor, data.ids, data.collection).collection)


ROUTES = [collections, make, rename, name_companies, delete, proposed_move, move]
