"""A request as it now stands."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Literal
from uuid import UUID

from pydantic import BaseModel
from sqlalchemy import ColumnElement, func
from sqlmodel import Session, col, select

from qa_service.actors.tables import User
from qa_service.signing.identity import PROVES
from qa_service.signing.places import Place
from qa_service.signing.tables import RequestRow, SignerRow
from retrieval.bulk import is_among
from retrieval.tables import Document, Version

State = Literal["open", "signed", "declined", "cancelled", "expired", "superseded"]
WHY_CLOSED = {
    "signed": "Everyone has signed it already.",
    "declined": "A signer has declined it.",
    "cancelled": "The request was cancelled.",
    "expired": "The request has expired.",
    "superseded": "The contract has a newer version, whose hash is not the request's.",
}


class Signer(BaseModel):
    """`user` is null for an outsider, who signs by a link. With no `place`, the signature has no stamp."""

    number: int
    name: str
    user: str | None
    is_you: bool
    state: Literal["waiting", "signed", "declined"]
    has_link: bool
    place: Place | None
    acted_at: datetime | None
    reason: str | None
    certificate: str | None
    proves: str


class SigningRequest(BaseModel):
    """`filename` is what a signer types. `sha256` is that of the PDF before any of these signatures."""

    id: UUID
    document_id: UUID
    version: int
    filename: str
    sha256: str
    page_count: int
    state: State
    signers: list[Signer]
    created_by: str
    created_at: datetime
    expires_at: datetime
    signed_version: int | None


def describe_requests(
    session: Session,
    user_id: UUID | None,
    *conditions: ColumnElement[bool],
    limit: int | None = None,
    arriving: UUID | None = None,
) -> list[SigningRequest]:
    """The latest first. `arriving` is the signed version that is being stored, which supersedes nothing."""
    versions = (Version.document_id == RequestRow.document_id, col(Version.id).is_distinct_from(arriving))
    newest = select(func.max(Version.number)).where(*versions).scalar_subquery()
    query = select(RequestRow, newest).join(Document).where(*conditions).order_by(col(RequestRow.created_at).desc())
    rows = session.exec(query.limit(limit).execution_options(populate_existing=True)).all()
    own = (
        select(SignerRow, User.name).outerjoin(User).where(is_among(SignerRow.request_id, [row.id for row, _ in rows]))
    )
    signers: dict[UUID, list[Signer]] = {}
    for row, user in session.exec(own.order_by(col(SignerRow.number)).execution_options(populate_existing=True)):
        signers.setdefault(row.request_id, []).append(_signer(row, user, user_id))
    return [
        SigningRequest.model_validate(
            row.model_dump() | {"state": _state(row, version), "signers": signers.get(row.id, [])}
        )
        for row, version in rows
    ]


def waiting_places(signers: Sequence[Signer]) -> list[tuple[str, Place]]:
    return [(each.name, each.place) for each in signers if each.state == "waiting" and each.place]


def _signer(row: SignerRow, user: str | None, viewer: UUID | None) -> Signer:
    return Signer(
        **row.model_dump(),
        user=user,
        is_you=row.user_id is not None and row.user_id == viewer,
        has_link=row.link_hash is not None,
        proves=PROVES[row.method or ("user" if row.user_id else "link")],
    )


def _state(row: RequestRow, newest_version: int) -> str:
    if row.state != "open":
        return row.state
    return (
        "superseded" if newest_version != row.version else "expired" if row.expires_at < datetime.now(UTC) else "open"
    )
