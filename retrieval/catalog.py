"""Lists the contracts that a condition admits, and loads their texts."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field, fields
from typing import Any
from uuid import UUID

from pydantic import TypeAdapter
from sqlalchemy import JSON, ColumnElement, case, func, select
from sqlmodel import Session, col

from retrieval.citations import Source
from retrieval.contract_text import ContractText
from retrieval.identity import Identity
from retrieval.tables import Document, Text, TextBody, Version

IDENTITY = func.coalesce(Document.identity, Text.identity, type_=JSON)  # of a document joined to its text
_IDENTITY = TypeAdapter(Identity)
_CONTRACT_TEXT = TypeAdapter(ContractText)


@dataclass(frozen=True)
class Card:
    """A text's entry in the catalogue: enough to name it and to decide whether to open it."""

    document_id: UUID
    collection_id: UUID
    text_id: UUID
    version: int
    filename: str
    aliases: list[str]
    identity: Identity
    unread_pages: list[int]
    is_embedded: bool
    ranker_version: str
    gaps: list[str] = field(default_factory=list)

    @property
    def party_names(self) -> list[str]:
        return [party.name for party in self.identity.parties]


def find_cards(session: Session, *conditions: ColumnElement[bool], any_text: bool = False) -> list[Card]:
    """Each admitted document's current text, oldest document first; with `any_text`, its earlier texts too."""
    query = (
        select(Document, Version, Text)
        .join(Version, col(Version.document_id) == Document.id)
        .join(Text, col(Text.version_id) == Version.id)
        .where(*conditions)
        .order_by(col(Document.created_at), col(Document.id), col(Version.number), col(Text.created_at))
        .with_only_columns(
            col(Document.id),
            col(Document.collection_id),
            col(Text.id),
            col(Version.number),
            col(Version.filename),
            col(Document.aliases),
            case((col(Document.text_id) == Text.id, IDENTITY), else_=col(Text.identity)),
            col(Text.unread_pages),
            col(Text.is_embedded),
            col(Text.ranker_version),
            col(Text.gaps),
        )
    )
    if not any_text:
        query = query.where(col(Document.text_id) == Text.id)
    rows: Sequence[Sequence[Any]] = session.connection().execute(query).all()
    values: Iterable[list[Any]] = ([*row[:6], identity_from(row[6]), *row[7:]] for row in rows)
    return [Card(*each) for each in values]


def load_source(session: Session, card: Card) -> Source | None:
    """None if the document has been deleted meanwhile."""
    body = session.get(TextBody, card.text_id)
    if body is None:
        return None
    contract = _CONTRACT_TEXT.validate_python({"content": body.content, **body.structure})
    named = card.document_id, card.version, card.text_id, card.filename
    return Source(*named, contract, card.identity, card.unread_pages, card.gaps)


def structure_of(contract: ContractText) -> dict[str, Any]:
    return {each.name: getattr(contract, each.name) for each in fields(contract) if each.name != "content"}


def identity_as_json(identity: Identity) -> dict[str, Any]:
    return asdict(identity)


def identity_from(stored: dict[str, Any]) -> Identity:
    return _IDENTITY.validate_python(stored)
