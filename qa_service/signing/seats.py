"""Who may see a request's file, and who may sign it: a user who is there in person, or the holder of a link."""

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from pathlib import PurePath
from typing import Literal, NamedTuple
from uuid import UUID

from sqlmodel import Session, col, select

from qa_service.access.limits import Limit, spend
from qa_service.access.tokens import digest
from qa_service.actors.actor import PINCITE, Actor
from qa_service.actors.tables import ApiKey
from qa_service.drafting.opening import File
from qa_service.errors import Conflict, Forbidden, NotFound
from qa_service.library.pages import naming_the_file
from qa_service.runtime import Runtime
from qa_service.signing.requests import find_request
from qa_service.signing.results import Signer, SigningRequest, describe_requests, waiting_places
from qa_service.signing.stamps import preview_page, preview_pdf
from qa_service.signing.tables import RequestFile, RequestRow, SignerRow

COPY_KEPT = timedelta(days=30)  # after the request expires, for an outsider who has signed
_PAGE_WIDTH = 1200
_A_MINUTE = 600  # requests by one link

Download = Literal["file", "preview", "receipt"]


@dataclass(frozen=True)
class AsUser:
    actor: Actor
    request_id: str | UUID
    key: str | None = field(default=None, repr=False)  # that which the request came with


@dataclass(frozen=True)
class ByLink:
    token: str = field(repr=False)


Visitor = AsUser | ByLink


class Seat(NamedTuple):
    request: SigningRequest
    signer: Signer | None  # None for a user who only looks on
    actor: Actor


def find_seat(session: Session, visitor: Visitor, arriving: UUID | None = None) -> Seat:
    if isinstance(visitor, AsUser):
        request = find_request(session, visitor.actor, visitor.request_id, arriving)
        return Seat(request, next((each for each in request.signers if each.is_you), None), visitor.actor)
    if row := session.exec(select(SignerRow).where(SignerRow.link_hash == digest(visitor.token))).first():
        request = describe_requests(session, None, col(RequestRow.id) == row.request_id, arriving=arriving)[0]
        has_copy = row.state == "signed" and datetime.now(UTC) < request.expires_at + COPY_KEPT
        if has_copy or (row.state == "waiting" and request.state == "open"):
            # An event's actor is never erased, so it is not the signer's name.
            actor = replace(PINCITE, user_name=f"Signer {row.number} (by link)")
            return Seat(request, request.signers[row.number - 1], actor)
    raise NotFound(
        "This link has been used, has expired or was withdrawn. Ask the sender for another, or for your copy if you"
        " have signed."
    )


def take_seat(runtime: Runtime, visitor: Visitor) -> Seat:
    with runtime.snapshot() as session:
        seat = find_seat(session, visitor)
    if isinstance(visitor, ByLink):
        refusal = f"A link may be used {_A_MINUTE} times a minute."
        spend(runtime.database, Limit(f"link {visitor.token}", _A_MINUTE, timedelta(minutes=1), refusal))
    return seat


def signer_in_person(session: Session, visitor: Visitor, seat: Seat, action: str) -> Signer:
    """A key that was made for a program acts with nobody there. One from `pincite login` is a person's session."""
    if isinstance(visitor, AsUser):
        visitor.actor.require_person(action)
        key = visitor.key and session.exec(select(ApiKey).where(ApiKey.token_hash == digest(visitor.key))).first()
        if isinstance(key, ApiKey) and not key.from_login:
            raise Forbidden(f"A program's key may not {action}. Sign in, in the browser or with `pincite login`.")
    if seat.signer is None:
        raise Forbidden("You are not one of this request's signers. An outsider signs in the browser, by their link.")
    if seat.signer.state != "waiting":
        raise Conflict(f"You have {seat.signer.state} already.")
    return seat.signer


def download(runtime: Runtime, visitor: Visitor, which: Download) -> File:
    """The file has the signatures so far. The preview shows the stamps that are still to come."""
    request = take_seat(runtime, visitor).request
    stem = PurePath(request.filename).stem
    if which == "receipt":
        with runtime.snapshot() as session:
            row = session.get(RequestRow, request.id)
        if row is None or row.receipt is None:
            raise Conflict("There is no receipt until everyone has signed.")
        return File(f"{stem}.receipt.json", row.receipt.encode())
    pdf = _pdf(runtime, request)
    if which == "file":
        return File(request.filename, pdf)
    with naming_the_file(request.filename):
        preview = runtime.parsers.run(preview_pdf, pdf, waiting_places(request.signers), datetime.now(UTC))
    return File(f"{stem}.preview.pdf", preview)


def page_picture(runtime: Runtime, visitor: Visitor, number: int) -> bytes:
    request = take_seat(runtime, visitor).request
    if not 1 <= number <= request.page_count:
        raise NotFound(f"{request.filename} has no page {number}. It has {request.page_count}.")
    waiting = waiting_places(request.signers) if request.state == "open" else []
    with naming_the_file(request.filename):
        return runtime.parsers.run(
            preview_page, _pdf(runtime, request), waiting, datetime.now(UTC), number, _PAGE_WIDTH
        )


def _pdf(runtime: Runtime, request: SigningRequest) -> bytes:
    with runtime.snapshot() as session:
        if file := session.get(RequestFile, request.id):
            return file.data
    raise NotFound(f"{request.filename} was deleted a moment ago.")
