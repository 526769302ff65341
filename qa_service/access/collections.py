"""Collections: groups of contracts that share their readers and their owner's company names.

Names that differ only in case or spacing are one name. An earlier release let such twins be made, and each of those
still opens by its exact spelling.
"""

import unicodedata
from uuid import UUID

from pydantic import BaseModel
from sqlalchemy import ColumnElement, func
from sqlmodel import Session, col, select

from qa_service.actors.actor import Actor, Role
from qa_service.audit.trail import record
from qa_service.errors import Conflict, Forbidden, InvalidInput, NotFound
from qa_service.runtime import Runtime
from retrieval.tables import Collection, Document

DEFAULT_COLLECTION = "default"
_LONGEST_NAME = 100


class CollectionInfo(BaseModel):
    """`own_companies` say who "we" is. Naming one in a question does not narrow it."""

    id: UUID
    name: str
    own_companies: list[str]
    documents: int


def list_collections(runtime: Runtime, actor: Actor) -> list[CollectionInfo]:
    with runtime.session() as session:
        return _described(session, actor.collections())


def collection_names(runtime: Runtime, actor: Actor, role: Role) -> list[str]:
    """Of those where the actor has at least this role."""
    with runtime.session() as session:
        return list(session.exec(select(Collection.name).where(actor.collections(role)).order_by(Collection.name)))


def get_collection(runtime: Runtime, actor: Actor, name: str) -> CollectionInfo:
    with runtime.snapshot() as session:
        return _info(session, find_collection(session, actor, name))


def make_collection(runtime: Runtime, actor: Actor, name: str) -> CollectionInfo:
    actor.require_admin("make a collection")
    with runtime.session() as session, session.begin():
        collection = Collection(name=_free_name(session, actor, name))
        session.add(collection)
        record(session, actor, "collection.made", [], collection.model_dump())
        return _info(session, collection)


def rename_collection(runtime: Runtime, actor: Actor, name: str, new_name: str) -> CollectionInfo:
    """Not for the collection's own admin, who would learn from a refusal which other names are in use."""
    actor.require_person("rename a collection")
    actor.require_admin("rename a collection")
    with runtime.session() as session, session.begin():
        collection = find_collection(session, actor, name)
        before, collection.name = collection.name, _free_name(session, actor, new_name, but=collection.id)
        record(session, actor, "collection.renamed", [], {"id": collection.id, "from": before, "to": collection.name})
        return _info(session, collection)


def set_own_companies(runtime: Runtime, actor: Actor, name: str, companies: list[str]) -> CollectionInfo:
    with runtime.session() as session, session.begin():
        collection = find_collection(session, actor, name, Role.ADMIN, create=True)
        collection.own_companies = list(dict.fromkeys(filter(None, map(str.strip, companies))))
        record(session, actor, "collection.changed", [], collection.model_dump())
        return _info(session, collection)


def find_collection(
    session: Session, actor: Actor, name: str, role: Role = Role.READER, *, create: bool = False
) -> Collection:
    name = _checked(name)
    found = _named(session, actor, name)
    if not found and create and actor.is_admin:
        _take_turn(session, name)
        found = _named(session, actor, name) or [Collection(name=name)]
        session.add(found[0])
        session.flush()
    if not found:
        raise NotFound(f"You have no collection {name!r}. `GET /collections` lists those that you have.")
    if len(found) > 1:
        twins = " and ".join(sorted(repr(each.name) for each in found))
        raise Conflict(f"There are collections named {twins}. Spell one exactly, or have one of them renamed.")
    has_role = select(Collection.id).where(Collection.id == found[0].id, actor.collections(role))
    if role > Role.READER and not actor.is_admin and session.exec(has_role).first() is None:
        raise Forbidden(f"This needs the {role.name.lower()} role in {found[0].name!r}. Ask its admin for it.")
    return found[0]


def _named(session: Session, actor: Actor, name: str) -> list[Collection]:
    exact = session.exec(select(Collection).where(Collection.name == name, actor.collections())).all()
    return list(exact) or _alike(session, actor, name)


def _alike(session: Session, actor: Actor, name: str) -> list[Collection]:
    """Not in SQL, where what counts as a capital depends on the database's locale."""
    visible, wanted = session.exec(select(Collection).where(actor.collections())), _folded(name)
    return [each for each in visible if _folded(each.name) == wanted]


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _checked(typed: str) -> str:
    name = typed.strip()
    if not name or len(name) > _LONGEST_NAME or not name.isprintable() or "/" in name:
        raise InvalidInput(f"A collection's name is 1 to {_LONGEST_NAME} printable characters, with no NUL or '/'.")
    return name


def _free_name(session: Session, actor: Actor, typed: str, *, but: UUID | None = None) -> str:
    _take_turn(session, name := _checked(typed))
    for taken in _alike(session, actor, name):
        if taken.id != but:
            raise Conflict(f"There is a collection {taken.name!r} already. Choose another name.")
    return name


def _take_turn(session: Session, name: str) -> None:
    """Of two who take a name at once, the second waits here and then finds the first."""
    session.exec(select(func.pg_advisory_xact_lock(func.hashtextextended(f"collection {_folded(name)}", 0))))


def _info(session: Session, collection: Collection) -> CollectionInfo:
    return _described(session, col(Collection.id) == collection.id)[0]


def _described(session: Session, condition: ColumnElement[bool]) -> list[CollectionInfo]:
    count = select(func.count()).where(Document.collection_id == Collection.id).scalar_subquery()
    rows = session.exec(select(Collection, count).where(condition).order_by(Collection.name))
    return [CollectionInfo(**collection.model_dump(), documents=documents) for collection, documents in rows]
