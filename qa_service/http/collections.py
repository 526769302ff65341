"""Routes for collections, and for moving contracts between them."""

from typing import Annotated

from litestar import delete, get, patch, post, put
from pydantic import BaseModel, Field

from qa_service.access import collections
from qa_service.access.collections import CollectionInfo
from qa_service.actors.actor import Actor
from qa_service.filing import closing, moving
from qa_service.filing.moving import MOST_MOVED, Moved
from qa_service.inputs import Body, Name
from qa_service.runtime import Runtime

Companies = Annotated[list[Name], Field(max_length=200)]


class CollectionName(Body):
    name: Name


class CollectionChange(Body):
    own_companies: Companies


class Move(Body):
    document_ids: Annotated[list[Name], Field(max_length=MOST_MOVED)]
    collection: Name
    with_linked: bool = False


class Collections(BaseModel):
    collections: list[CollectionInfo]


@get("/collections", sync_to_thread=True)
def list_collections(runtime: Runtime, actor: Actor) -> Collections:
    """List the collections that you may read."""
    return Collections(collections=collections.list_collections(runtime, actor))


@post("/collections", sync_to_thread=True)
def make_collection(runtime: Runtime, actor: Actor, data: CollectionName) -> CollectionInfo:
    """Make an empty collection. For administrators."""
    return collections.make_collection(runtime, actor, data.name)


@get("/collections/{name:str}", sync_to_thread=True)
def get_collection(runtime: Runtime, actor: Actor, name: str) -> CollectionInfo:
    """Show a collection. The case of its name does not matter."""
    return collections.get_collection(runtime, actor, name)


@put("/collections/{name:str}", sync_to_thread=True)
def change_collection(runtime: Runtime, actor: Actor, name: str, data: CollectionChange) -> CollectionInfo:
    """Say which companies are your own, making the collection if it is new."""
    return collections.set_own_companies(runtime, actor, name, data.own_companies)


@patch("/collections/{name:str}", sync_to_thread=True)
def rename_collection(runtime: Runtime, actor: Actor, name: str, data: CollectionName) -> CollectionInfo:
    """Rename a collection. Its contracts, roles, tables and templates stay in it. For administrators."""
    return collections.rename_collection(runtime, actor, name, data.name)


@delete("/collections/{name:str}", sync_to_thread=True)
def delete_collection(runtime: Runtime, actor: Actor, name: str, move_to: str | None = None) -> None:
    """Delete a collection and its roles. It must be empty, unless `move_to` names another. For administrators."""
    closing.delete_collection(runtime, actor, name, move_to=move_to)


@post("/documents/move", status_code=200, sync_to_thread=True)
def move(runtime: Runtime, actor: Actor, data: Move) -> Moved:
    """Move contracts to another collection. With `with_linked`, the documents that must go with them go too."""
    return moving.move_documents(runtime, actor, data.document_ids, data.collection, with_linked=data.with_linked)


ROUTES = [
    list_collections,
    make_collection,
    get_collection,
    change_collection,
    rename_collection,
    delete_collection,
    move,
]
