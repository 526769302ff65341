"""Signs or declines. The last signature, the receipt, the new version and its status are stored together."""

import hashlib
import unicodedata
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from typing import TYPE_CHECKING, NamedTuple
from uuid import UUID

from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from pydantic_core import to_jsonable_python
from sqlalchemy import func
from sqlmodel import Session, col, select

from qa_service.access.tokens import digest, new_token
from qa_service.actors.actor import PINCITE
from qa_service.archive.uploads import upload_document
from qa_service.audit.trail import record
from qa_service.errors import Conflict, InvalidInput, PinciteError, TooLarge
from qa_service.library.links import DocumentStatus, Status, statuses_of
from qa_service.library.lookup import find_document
from qa_service.library.pages import naming_the_file
from qa_service.register.service import get_terms, keep_correction
from qa_service.runtime import Runtime
from qa_service.signatures.receipts import sealed
from qa_service.signatures.seal import Seal, own_seal
from qa_service.signatures.turns import turn_among
from qa_service.signing.identity import LARGEST_IDENTITY, PROVES, OwnIdentity
from qa_service.signing.requests import MOST_SIGNERS, require_open
from qa_service.signing.results import Signer, SigningRequest, describe_requests
from qa_service.signing.seats import AsUser, ByLink, Visitor, find_seat, signer_in_person, take_seat
from qa_service.signing.tables import RequestFile, RequestRow, SignerRow
from qa_service.telemetry import stage
from retrieval.tables import Version

if TYPE_CHECKING:
    from qa_service.signing.pades import Signed

_REASONS = {
    "user": "Signed in to Pincite, and typed the file's name to sign",
    "link": "Opened a single-use link from Pincite, and typed the file's name to sign",
}


class Consent(NamedTuple):
    """It is for one signature, and nothing remembers it. `sha256` is that of the file that the signer was shown."""

    typed: str
    sha256: str


class Outcome(NamedTuple):
    request: SigningRequest
    copy: ByLink | None  # an outsider's link is spent, and this one opens only what they signed


class _Overtaken(Exception):
    """Another signature was stored first, so this one must be made again, on top of it."""


@stage("sign")
def sign(runtime: Runtime, visitor: Visitor, consent: Consent, identity: OwnIdentity | None = None) -> Outcome:
    if identity and len(identity.pkcs12) > LARGEST_IDENTITY:
        raise TooLarge("The identity is too large to be a PKCS#12 file (.p12 or .pfx). Choose that file.")
    take_seat(runtime, visitor)
    for _ in range(MOST_SIGNERS):
        with suppress(_Overtaken):
            return _sign_once(runtime, visitor, consent, identity)
    raise Conflict("Others kept signing at the same moment, and nothing was signed for you. Try again.")


def decline(runtime: Runtime, visitor: Visitor, reason: str | None) -> SigningRequest:
    """It ends the request for everyone."""
    with runtime.session() as session, session.begin():
        find_document(session, PINCITE, find_seat(session, visitor).request.document_id, lock=True)
        request, _, actor = seat = find_seat(session, visitor)
        signer = signer_in_person(session, visitor, seat, "decline to sign")
        require_open(request)
        row = session.get_one(SignerRow, (request.id, signer.number))
        row.state, row.acted_at, row.link_hash = "declined", datetime.now(UTC), None
        row.reason = " ".join((reason or "").split()) or None
        session.get_one(RequestRow, request.id).state = "declined"
        about = {"id": request.id, "signer": signer.name, "reason": row.reason}
        record(session, actor, "signing.declined", [request.document_id], about)
        return _as_it_stands(session, visitor, request)


def _sign_once(runtime: Runtime, visitor: Visitor, consent: Consent, identity: OwnIdentity | None) -> Outcome:
    from qa_service.signing.pades import SealKey, Signing, sign_pdf  # pyHanko is slow to import

    with runtime.snapshot() as session:
        request, _, actor = seat = find_seat(session, visitor)
        signer = signer_in_person(session, visitor, seat, "sign")
        require_open(request)
        pdf = session.get_one(RequestFile, request.id).data
        _check_consent(request, consent, pdf[: session.get_one(RequestRow, request.id).size])
    with runtime.session() as session, session.begin():
        seal = own_seal(session)
    way = "link" if isinstance(visitor, ByLink) else "user"
    key = identity or SealKey(seal.key.private_bytes(Encoding.DER, PrivateFormat.PKCS8, NoEncryption()), seal.chain)
    field = f"Signature {signer.number} {request.id.hex[:8]}"
    reason = f"{_REASONS[way]} {turn_among(request.id, signer.number, len(request.signers))}"
    signing = Signing(field, signer.name, reason, signer.place, key, runtime.settings.timestamp_url)
    with naming_the_file(request.filename):
        signed = runtime.parsers.run(sign_pdf, pdf, signing)
    copy = ByLink(new_token()) if isinstance(visitor, ByLink) else None
    store = partial(_store, visitor, signer, len(pdf), signed, "certificate" if identity else way, copy, seal)
    if sum(each.state == "waiting" for each in request.signers) > 1:
        with runtime.session() as session, session.begin():
            find_document(session, PINCITE, request.document_id, lock=True)
            store(session, None)
    else:
        in_force = {
            each.id for each in get_terms(runtime, PINCITE, request.document_id).corrections if each.state == "in_force"
        }
        # The request is the authority to add this one version, which the signer's own role may not allow.
        clerk = replace(actor, is_admin=True)
        upload_document(runtime, clerk, request.filename, signed.pdf, version_of=request.document_id, along_with=store)
        _keep_corrections(runtime, request, in_force)
    with runtime.snapshot() as session:
        return Outcome(_as_it_stands(session, visitor, request), copy)


def _check_consent(request: SigningRequest, consent: Consent, unsigned: bytes) -> None:
    if not consent.sha256.lower() == request.sha256 == hashlib.sha256(unsigned).hexdigest():
        raise Conflict("Nothing was signed: the file's hash is not the request's. Open the request, and read its file.")
    if unicodedata.normalize("NFC", consent.typed).strip() != request.filename:
        raise InvalidInput(f"Nothing was signed. To sign, type the file's name exactly: {request.filename}")


def _store(
    visitor: Visitor,
    signer: Signer,
    size_before: int,
    signed: "Signed",
    method: str,
    copy: ByLink | None,
    seal: Seal,
    session: Session,
    version: Version | None,
) -> None:
    """The contract is locked. `version` is the new one, if this is the last signature."""
    now = find_seat(session, visitor, version.id if version else None)
    signer_in_person(session, visitor, now, "sign")
    request, row = now.request, session.get_one(RequestRow, now.request.id)
    require_open(request)
    size = select(func.length(RequestFile.data)).where(RequestFile.request_id == request.id)
    if session.exec(size).one() != size_before:
        raise _Overtaken
    session.get_one(RequestFile, request.id).data = signed.pdf
    own = session.get_one(SignerRow, (request.id, signer.number))
    own.state, own.acted_at, own.link_hash = "signed", signed.at, digest(copy.token) if copy else None
    own.method, own.certificate, own.fingerprint = method, signed.certificate, signed.fingerprint
    about = {"id": request.id, "signer": signer.name, "typed": request.filename, "sha256": request.sha256}
    record(session, now.actor, "signing.signed", [request.document_id], {**about, "method": method})
    if version:
        row.state, row.signed_version = "signed", version.number
        row.receipt = _receipt(session, row, version.sha256, seal)
        before = statuses_of(session, [request.document_id])[request.document_id]
        session.merge(DocumentStatus(document_id=request.document_id, status=Status.SIGNED))
        if before != Status.SIGNED:
            record(session, now.actor, "status.changed", [request.document_id], {"from": before, "to": Status.SIGNED})


def _receipt(session: Session, row: RequestRow, signed_sha256: str, seal: Seal) -> str:
    signers = session.exec(select(SignerRow).where(SignerRow.request_id == row.id).order_by(col(SignerRow.acted_at)))
    facts = {
        "request": row.id,
        "filename": row.filename,
        "requested_at": row.created_at.astimezone(UTC),
        "unsigned_sha256": row.sha256,
        "unsigned_size": row.size,
        "signed_sha256": signed_sha256,
        "signers": [
            {
                "name": each.name,
                "signed_at": each.acted_at and each.acted_at.astimezone(UTC),
                "as": "user" if each.user_id else "outsider",
                "typed": row.filename,
                "certificate": each.certificate,
                "fingerprint": each.fingerprint,
                "proves": PROVES[each.method or "link"],
            }
            for each in signers
        ],
    }
    return sealed(to_jsonable_python(facts), seal.key, seal.chain[0])


def _keep_corrections(runtime: Runtime, request: SigningRequest, in_force: set[UUID | None]) -> None:
    """The signed version has the same words, so what people entered for the draft still holds."""
    with suppress(PinciteError):  # a scan has no text yet; they then wait for a person
        for each in get_terms(runtime, PINCITE, request.document_id).corrections:
            if each.id and each.id in in_force and each.state == "to_review":
                keep_correction(runtime, PINCITE, each.id)


def _as_it_stands(session: Session, visitor: Visitor, request: SigningRequest) -> SigningRequest:
    viewer = visitor.actor.id if isinstance(visitor, AsUser) else None
    return describe_requests(session, viewer, col(RequestRow.id) == request.id)[0]
