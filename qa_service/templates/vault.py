"""Keeps templates. Each is in a collection, under its roles. Those that ship are for everyone, as version 0."""

import re
import threading
from contextlib import suppress
from datetime import datetime
from importlib.resources import files
from pathlib import PurePath
from typing import NamedTuple
from uuid import UUID

from cachetools import LRUCache, cached
from pydantic import BaseModel
from sqlalchemy import ColumnElement, delete
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.orm import defer
from sqlmodel import Session, col, select

from qa_service.access.collections import DEFAULT_COLLECTION, find_collection
from qa_service.actors.actor import Actor, Role
from qa_service.audit.trail import record
from qa_service.converting.service import is_markdown, is_word
from qa_service.drafting.opening import File
from qa_service.errors import Conflict, InvalidInput, NotFound, TooLarge
from qa_service.files import clean_filename
from qa_service.library.lookup import find_document
from qa_service.library.pages import naming_the_file
from qa_service.review.playbooks.store import DEFAULT_PLAYBOOK, get_playbook
from qa_service.runtime import Runtime
from qa_service.templates.blanks import Blank, name_from
from qa_service.templates.files import read_blanks
from qa_service.templates.tables import Origin, TemplateRow, TemplateVersion
from retrieval.tables import Collection

LARGEST_TEMPLATE = 10 * 1024 * 1024
_SHIPPED = {"mutual-nda": "nda", "one-way-nda": "nda", "services-agreement": "vendor"}  # with their playbooks
_LONGEST_NAME = 80


class TemplateInfo(BaseModel):
    """One that ships has its name for an `id`, and no `collection`."""

    id: str
    name: str
    collection: str | None = None
    version: int = 0
    filename: str
    playbook: str
    saved_by: str | None = None
    saved_at: datetime | None = None


class Template(TemplateInfo):
    blanks: list[Blank]
    versions: list[TemplateInfo]  # oldest first


class Opened(NamedTuple):
    template: Template
    file: File


class Wanted(NamedTuple):
    """A template's id or name. Of several with one name, `collection` says which."""

    template: str
    collection: str | None = None
    version: int | None = None  # the newest


def list_templates(runtime: Runtime, actor: Actor, collection: str | None = None) -> list[TemplateInfo]:
    with runtime.snapshot() as session:
        within = [] if collection is None else [col(Collection.id) == find_collection(session, actor, collection).id]
        newest = {each.id: each for each in _versions(session, actor, *within)}
    return [*newest.values(), *map(_shipped, _SHIPPED)]


def open_template(runtime: Runtime, actor: Actor, wanted: Wanted) -> Opened:
    with runtime.snapshot() as session:
        versions = _find(session, actor, wanted)
        info = next((each for each in reversed(versions) if wanted.version in (None, each.version)), None)
        if info is None:
            raise NotFound(f"{versions[0].name} has no version {wanted.version}. Leave it out to get the newest.")
        if info.collection is None:
            data = (files("qa_service.templates") / "shipped" / info.filename).read_bytes()
        else:
            data = session.get_one(TemplateVersion, (UUID(info.id), info.version)).data
    file = File(info.filename, data)
    return Opened(Template(**dict(info), blanks=_kept_blanks(runtime, info, file), versions=versions), file)


def save_template(
    runtime: Runtime,
    actor: Actor,
    file: File,
    *,
    name: str | None = None,
    collection: str | None = None,
    playbook: str | None = None,
) -> Template:
    """Under a name that the collection has, it is the next version. The same file and playbook make none."""
    file, collection = File(clean_filename(file.name), file.data), collection or DEFAULT_COLLECTION
    name = _plain(name or PurePath(file.name).stem)
    with runtime.session() as session, session.begin():
        collection_id = find_collection(session, actor, collection, Role.REVIEWER, create=True).id
    if not 0 < len(name) <= _LONGEST_NAME or _as_id(name):
        raise InvalidInput(f"A template's name is 1 to {_LONGEST_NAME} letters, digits and hyphens. Give it another.")
    if name in _SHIPPED:
        raise Conflict(
            f"A template that comes with Pincite is named {name}. Give yours another name, such as our-{name}."
        )
    if len(file.data) > LARGEST_TEMPLATE:
        raise TooLarge(f"{file.name} is larger than the limit of {LARGEST_TEMPLATE >> 20} MB for a template.")
    if not (is_word(file) or is_markdown(file)):
        raise InvalidInput(
            f"{file.name}: A template is a Word (.docx) or Markdown (.md) file. Save it as one of those."
        )
    _blanks(runtime, file)
    playbook = playbook and get_playbook(runtime, actor, playbook).name
    with runtime.session() as session, session.begin():
        made = TemplateRow(collection_id=collection_id, name=name)
        session.exec(insert(TemplateRow).values(made.model_dump()).on_conflict_do_nothing())
        own = select(TemplateRow.id).where(TemplateRow.collection_id == collection_id, TemplateRow.name == name)
        template_id = session.exec(own.with_for_update()).one()
        versions = select(TemplateVersion).where(TemplateVersion.template_id == template_id)
        last = session.exec(versions.order_by(col(TemplateVersion.number).desc()).limit(1)).first()
        playbook = playbook or (last.playbook if last else DEFAULT_PLAYBOOK)
        if last is None or (last.data, last.playbook) != (file.data, playbook):
            version = TemplateVersion(
                template_id=template_id,
                number=last.number + 1 if last else 1,
                filename=file.name,
                data=file.data,
                playbook=playbook,
                saved_by=actor.name,
            )
            session.add(version)
            record(session, actor, "template.saved", [], {"id": template_id, "name": name, "version": version.number})
    return open_template(runtime, actor, Wanted(str(template_id))).template


def delete_template(runtime: Runtime, actor: Actor, wanted: Wanted) -> None:
    """With every version. The drafts that were made from it stay."""
    with runtime.session() as session, session.begin():
        info = _find(session, actor, wanted)[-1]
        if info.collection is None:
            raise Conflict(f"{info.name} comes with Pincite, and cannot be deleted.")
        if wanted.collection and find_collection(session, actor, wanted.collection).name != info.collection:
            raise _no_such(wanted)
        find_collection(session, actor, info.collection, Role.ADMIN)
        session.exec(delete(TemplateRow).where(col(TemplateRow.id) == UUID(info.id)))
        record(session, actor, "template.deleted", [], {"id": info.id, "name": info.name})
    _BLANKS.clear()


def origin_of(runtime: Runtime, actor: Actor, document_id: str | UUID) -> Origin | None:
    with runtime.snapshot() as session:
        return session.get(Origin, find_document(session, actor, document_id).id)


def _blanks(runtime: Runtime, file: File) -> list[Blank]:
    with naming_the_file(file.name):
        return runtime.parsers.run(read_blanks, *file)


_BLANKS: LRUCache[tuple[str, int], list[Blank]] = LRUCache(64)  # a preview asks at every keystroke


@cached(_BLANKS, key=lambda runtime, info, file: (info.id, info.version), lock=threading.Lock())
def _kept_blanks(runtime: Runtime, info: TemplateInfo, file: File) -> list[Blank]:
    return _blanks(runtime, file)


def _find(session: Session, actor: Actor, wanted: Wanted) -> list[TemplateInfo]:
    if (name := _plain(wanted.template)) in _SHIPPED:
        return [_shipped(name)]
    given_id = _as_id(wanted.template)
    found = _versions(session, actor, col(TemplateRow.id) == given_id if given_id else col(TemplateRow.name) == name)
    alike = [each for each in found if (each.collection or "").casefold() == (wanted.collection or "").casefold()]
    found = [each for each in found if each.collection == wanted.collection] or alike or found
    if not found:
        raise _no_such(wanted)
    if len(collections := sorted({each.collection or "" for each in found})) > 1:
        raise Conflict(f"Several collections have a template named {name}: {', '.join(collections)}. Name one.")
    return found


def _versions(session: Session, actor: Actor, *conditions: ColumnElement[bool]) -> list[TemplateInfo]:
    query = select(TemplateRow, Collection.name, TemplateVersion).select_from(TemplateRow).join(Collection)
    query = query.join(TemplateVersion).options(defer(TemplateVersion.data))  # type: ignore[arg-type]
    order = (TemplateRow.name, Collection.name, col(TemplateVersion.number))
    return [
        TemplateInfo(
            id=str(row.id),
            name=row.name,
            collection=collection,
            version=version.number,
            filename=version.filename,
            playbook=version.playbook,
            saved_by=version.saved_by,
            saved_at=version.saved_at,
        )
        for row, collection, version in session.exec(query.where(actor.collections(), *conditions).order_by(*order))
    ]


def _shipped(name: str) -> TemplateInfo:
    return TemplateInfo(id=name, name=name, filename=f"{name}.md", playbook=_SHIPPED[name])


def _plain(name: str) -> str:
    return name_from(re.sub(r"(?i)\.(?:docx|dotx|md|markdown)$", "", name).lower()).replace("_", "-")


def _as_id(typed: str) -> UUID | None:
    with suppress(ValueError):
        return UUID(typed)
    return None


def _no_such(wanted: Wanted) -> NotFound:
    return NotFound(f"There is no template {wanted.template[:80]!r}. `GET /templates` lists them.")
