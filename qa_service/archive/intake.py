"""Finds the place for one file: a contract that has it already, one that it is a version of, or new ones."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple
from uuid import UUID

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, select

from ingest.bundles import find_contracts
from ingest.prepare import Prepared
from qa_service.access.collections import find_collection
from qa_service.actors.actor import Actor, Role
from qa_service.archive.bundles import Part, parts_found, store_parts
from qa_service.archive.storing import File, follow_up, read, record_upload, store_version, wait_for_turn
from qa_service.errors import Conflict, NotFound
from qa_service.library.documents import DocumentInfo, describe, newest_version
from qa_service.library.lookup import find_document, parse_id
from qa_service.library.parts import Bundle, described, parts_of
from qa_service.runtime import Runtime
from qa_service.signatures.service import may_be_signed
from retrieval.bulk import is_among
from retrieval.tables import Collection, Document, Version

_KEPT_WHOLE = "The file seems to hold several contracts, and their terms may be mixed. `pincite split` parts them."


class Taken(NamedTuple):
    document: DocumentInfo
    is_duplicate: bool


@dataclass(frozen=True)
class Intake:
    runtime: Runtime
    actor: Actor
    collection: str
    version_of: str | UUID | None = None  # the file is this contract's next version
    url: str | None = None
    reuse: bool = False  # a copy in any collection that the user may read will do
    # The contracts that an earlier state of the upload gave. Those that it still holds get a new version.
    replaces: Sequence[str | UUID] = ()
    along_with: Callable[[Session, Version], None] | None = None  # runs in the transaction that stores the file

    def check_access(self) -> None:
        with self.runtime.session() as session:
            self._locate(session)

    def take(self, file: File) -> list[Taken]:
        with self.runtime.session() as session:
            if self.reuse and (held := self._held_anywhere(session, file)):
                return held
            collection_id, document = self._locate(session)
            earlier = self._earlier(session, collection_id, file)
            if held := self._held(session, collection_id, document, file, earlier):
                return held
            if len(earlier) == 1 and not (earlier[0].origin and earlier[0].origin.part):
                file = replace(file, is_whole=file.is_whole or newest_version(session, earlier[0].id).is_whole)
        is_signed = may_be_signed(file.data)  # a part would have none of its signatures
        prepared = read(self.runtime, file := replace(file, is_whole=file.is_whole or is_signed))
        parts = parts_found(self.runtime, file, prepared)
        with self.runtime.session() as session, session.begin():
            collection_id, document = self._locate(session)
            # Documents are locked before the turn is waited for, by everyone, so that no two wait for each other.
            into = self._succeeded(session, earlier, [each.prepared for each in parts] or [prepared])
            wait_for_turn(session, file)
            if held := self._held(session, collection_id, document, file, earlier):
                return held
            if parts:
                taken = self._store_parts(session, collection_id, file, prepared, parts, into)
            else:
                stored = store_version(session, self.actor.name, collection_id, document or into[0], file, prepared)
                taken = [Taken(stored.described(session), is_duplicate=False)]
                if self.along_with:
                    self.along_with(session, stored.version)
                record_upload(session, self.actor, stored.version, self.url)
        for each in taken:
            follow_up(self.runtime, each.document)
        if (self.version_of is not None or is_signed) and find_contracts(prepared.text):
            taken[0].document.warnings.append(_KEPT_WHOLE)
        return taken

    def _locate(self, session: Session) -> tuple[UUID, Document | None]:
        if self.version_of is not None:
            document = find_document(session, self.actor, self.version_of, Role.REVIEWER, lock=True)
            return document.collection_id, document
        with suppress(NotFound):  # nearly always it is there, and looking is cheaper than trying to make it
            return find_collection(session, self.actor, self.collection, Role.REVIEWER).id, None
        return find_collection(session, self.actor, self.collection, Role.REVIEWER, create=True).id, None

    def _store_parts(
        self,
        session: Session,
        collection_id: UUID,
        file: File,
        prepared: Prepared,
        parts: list[Part],
        into: list[Document | None],
    ) -> list[Taken]:
        placed = store_parts(session, self.actor, collection_id, file, prepared.media_type, parts, into, self.url)
        by_id = {
            each.id: each for each in describe(session, is_among(Document.id, [each.document_id for each in placed]))
        }
        return [Taken(by_id[each.document_id], is_duplicate=each.stored is None) for each in placed]

    def _earlier(self, session: Session, collection_id: UUID, file: File) -> list[DocumentInfo]:
        """Those that came from the same place in the upload. One that has been deleted since is passed over."""
        if not self.replaces:
            return []
        named = is_among(Document.id, list(map(parse_id, self.replaces)))
        found = describe(session, named, col(Document.collection_id) == collection_id)
        if file.origin.path is None and len(found) == 1:
            return found
        return [each for each in found if (each.origin and each.origin.path) == file.origin.path]

    def _succeeded(self, session: Session, earlier: list[DocumentInfo], read: list[Prepared]) -> list[Document | None]:
        """For each contract in the file, the one that it is a version of. Among several, its names must tell."""
        left, matched = list(earlier), list[Document | None]()
        for prepared in read:
            names = prepared.identity.title, [party.name for party in prepared.identity.parties]
            same = (each for each in left if len(earlier) == len(read) == 1 or (each.title, each.parties) == names)
            if found := next(same, None):
                left.remove(found)
            matched.append(find_document(session, self.actor, found.id, Role.REVIEWER, lock=True) if found else None)
        return matched

    def _held(
        self, session: Session, collection_id: UUID, document: Document | None, file: File, earlier: list[DocumentInfo]
    ) -> list[Taken]:
        if not document and (parts := _parts_held(session, file, col(Bundle.collection_id) == collection_id)):
            return parts
        if not (found := _version_held(session, file, col(Version.collection_id) == collection_id)):
            return []
        stored, number = found
        if document and (stored.id, stored.version) != (document.id, number):
            raise Conflict(f"This file is already stored, as version {number} of {stored.filename} ({stored.id}).")
        has_gone_back = stored.version != number and any(each.id == stored.id for each in earlier)
        return [] if has_gone_back else [Taken(stored, is_duplicate=True)]

    def _held_anywhere(self, session: Session, file: File) -> list[Taken]:
        visible = select(Collection.id).where(self.actor.collections())
        for among in (visible.where(Collection.name == self.collection), visible):
            held = _parts_held(session, file, col(Bundle.collection_id).in_(among))
            if not held and (found := _version_held(session, file, col(Version.collection_id).in_(among))):
                held = [Taken(found[0], is_duplicate=True)]
            if held:
                return held
        return []


def _parts_held(session: Session, file: File, where: ColumnElement[bool]) -> list[Taken]:
    bundle_id = session.exec(select(Bundle.id).where(Bundle.sha256 == file.sha256, where).limit(1)).first()
    return (
        [Taken(each, is_duplicate=True) for each in described(session, parts_of(session, bundle_id))]
        if bundle_id
        else []
    )


def _version_held(session: Session, file: File, where: ColumnElement[bool]) -> tuple[DocumentInfo, int] | None:
    """The contract that has these bytes, and as which version."""
    query = select(Version).where(Version.sha256 == file.sha256, where)
    same = session.exec(query.order_by(col(Version.created_at).desc()).limit(1)).first()
    if same is None or not (found := describe(session, col(Document.id) == same.document_id)):
        return None
    if (stored := found[0]).version != same.number:
        stored.warnings = [
            f"This file is version {same.number}; version {stored.version} replaces it.",
            *stored.warnings,
        ]
    return stored, same.number
