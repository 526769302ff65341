"""The contracts that came in one file, and which of them a question means."""

import re
from datetime import datetime
from uuid import UUID, uuid4

from pydantic import BaseModel
from sqlmodel import Field, Session, SQLModel, col, select

from qa_service.actors.actor import Actor
from qa_service.errors import NotFound
from qa_service.library.documents import DocumentInfo, OriginalFile, describe
from qa_service.library.lookup import find_document, parse_id
from qa_service.runtime import Runtime
from retrieval.bulk import is_among
from retrieval.catalog import find_cards
from retrieval.names import bare_name, name_words
from retrieval.naming.kinds import kinds_named, names_one_kind, of_the_kind
from retrieval.naming.ordinary import is_ordinary
from retrieval.naming.phrases import read_words
from retrieval.tables import Document, timestamp

_PAPER = ("agreement", "contract")
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()


class Bundle(SQLModel, table=True):
    """A file as it was before it was split. It is erased with the first of its contracts to be deleted."""

    id: UUID = Field(default_factory=uuid4, primary_key=True)
    collection_id: UUID = Field(foreign_key="collection.id")
    filename: str
    media_type: str
    sha256: str = Field(index=True)
    data: bytes
    created_at: datetime = timestamp()


class BundlePart(SQLModel, table=True):
    __tablename__ = "bundle_part"

    bundle_id: UUID = Field(foreign_key="bundle.id", ondelete="CASCADE", primary_key=True)
    position: int = Field(primary_key=True)
    document_id: UUID = Field(foreign_key="document.id", ondelete="CASCADE", index=True)
    version_id: UUID = Field(foreign_key="version.id", ondelete="CASCADE", index=True)


class Parts(BaseModel):
    """In the file's order. Empty for a contract that had its file to itself."""

    documents: list[DocumentInfo]


def list_parts(runtime: Runtime, actor: Actor, document_id: str | UUID) -> Parts:
    with runtime.snapshot() as session:
        return Parts(documents=described(session, parts_with(session, find_document(session, actor, document_id).id)))


def get_whole_file(runtime: Runtime, actor: Actor, document_id: str | UUID) -> OriginalFile:
    with runtime.snapshot() as session:
        bundle = session.get_one(
            Bundle, require_parts(session, find_document(session, actor, document_id).id)[0].bundle_id
        )
        return OriginalFile(bundle.filename, bundle.media_type, bundle.data)


def parts_with(session: Session, document_id: UUID) -> list[BundlePart]:
    """Of the latest file that held the document."""
    latest = select(Bundle.id).join(BundlePart).where(BundlePart.document_id == document_id)
    bundle_id = session.exec(latest.order_by(col(Bundle.created_at).desc()).limit(1)).first()
    return parts_of(session, bundle_id) if bundle_id else []


def require_parts(session: Session, document_id: UUID) -> list[BundlePart]:
    if parts := parts_with(session, document_id):
        return parts
    raise NotFound(
        "The contract was not split from a larger file, or that file was erased with another of its contracts."
    )


def parts_of(session: Session, bundle_id: UUID) -> list[BundlePart]:
    return list(
        session.exec(select(BundlePart).where(BundlePart.bundle_id == bundle_id).order_by(col(BundlePart.position)))
    )


def described(session: Session, parts: list[BundlePart]) -> list[DocumentInfo]:
    ids = [each.document_id for each in parts]
    return sorted(describe(session, is_among(Document.id, ids)) if ids else [], key=lambda each: ids.index(each.id))


def part_named(
    runtime: Runtime, actor: Actor, document_id: str | UUID, question: str
) -> tuple[DocumentInfo, str] | None:
    """Whoever uploaded one file may ask it about any contract in it. With the question as it is put to that one."""
    with runtime.snapshot() as session:
        if not (parts := parts_with(session, parse_id(document_id))):
            return None
        find_document(session, actor, document_id)
        documents, said = described(session, parts), f" {' '.join(name_words(question))} "
        marks = [_names_in(said, each, position) for position, each in enumerate(documents)]
        shared = set.intersection(*marks)
        named = [each for each, own in zip(documents, marks, strict=True) if own - shared]
        if not named and names_one_kind(worded := read_words(question)):
            cards = find_cards(session, is_among(Document.id, [each.id for each in documents]))
            of_that_kind = {card.document_id for card in of_the_kind(cards, kinds_named(worded))}
            named = [each for each in documents if each.id in of_that_kind]
    if len(named) != 1:
        return None
    # Its title's words would be looked for in its clauses.
    called = "|".join(map(re.escape, [*re.findall(r"\w+", named[0].title or ""), *_ORDINALS]))
    by_title = rf"(?i)\b(?:(?:the|our) )?(?:(?:{called})\W{{1,3}})+(?:{'|'.join(_PAPER)})\b"
    return named[0], re.sub(by_title, "this agreement", question)


def _names_in(said: str, document: DocumentInfo, position: int) -> set[str]:
    """The phrases of a question that name the contract: by its title, a party, an alias or its place in the file."""
    title = [word for word in name_words(document.title or "") if word not in _PAPER]
    called = [*title[-1:], *_ORDINALS[position : position + 1]]
    phrases = [f"{word} {paper}" for word in called for paper in _PAPER]
    phrases += [f"{' '.join(title)} {paper}" for paper in _PAPER if title]
    for name in map(bare_name, [*document.parties, *document.aliases]):
        phrases += [" ".join(name), *(word for word in name[:1] if not is_ordinary(word))]
    return {phrase for phrase in phrases if phrase and re.search(f" {re.escape(phrase)}s? ", said)}
