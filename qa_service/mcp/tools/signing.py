"""Tools that convert, prepare for signing, and verify. None signs, and none returns a link to sign with."""

from datetime import datetime
from typing import Annotated
from uuid import UUID

from pydantic import Field

from qa_service.drafting.opening import Stored
from qa_service.mcp.arguments import Content, DocumentId, Filename, Version, given_file, require_one
from qa_service.mcp.caller import User
from qa_service.mcp.tools.library import DocumentView
from qa_service.mcp.views import View
from qa_service.signing import requests
from qa_service.signing.pdf_versions import store_as_pdf
from qa_service.signing.requests import MOST_SIGNERS, NewRequest, NewSigner
from qa_service.signing.results import SigningRequest
from qa_service.signing.verifying import verify_contract


class RequestView(View):
    request_id: UUID
    filename: str
    sha256: str
    state: str
    signers: list[str]
    expires_at: datetime
    next_step: str | None = None


class SignatureView(View):
    signer: str
    verdict: str
    signed_at: datetime | None = None
    changes: list[str]
    proves: str


class Signatures(View):
    """`verdict` is valid, untrusted, changed, broken, revoked, undetermined or unsigned."""

    filename: str
    verdict: str
    headline: str
    signatures: list[SignatureView]
    request: RequestView | None = None


def convert_document(user: User, document_id: DocumentId) -> DocumentView:
    """Convert a stored Word or Markdown contract to PDF, check its words, and store that as its next version."""
    stored = store_as_pdf(user.runtime, user.actor, document_id)
    return DocumentView.of(stored, document_id=stored.id)


def prepare_signing(
    user: User,
    document_id: DocumentId,
    signers: Annotated[list[NewSigner], Field(min_length=1, max_length=MOST_SIGNERS)],
) -> RequestView:
    """Prepare a request for signatures. It signs and sends nothing: only a person can."""
    request = requests.prepare_request(user.runtime, user.actor, document_id, NewRequest(signers=signers))
    return _view(request, f"A person opens /app/signing/{request.id}, or runs `pincite sign {request.id}`.")


def verify_signatures(
    user: User,
    document_id: DocumentId | None = None,
    content_base64: Content = None,
    filename: Filename = None,
    version: Version = None,
) -> Signatures:
    """Check a PDF's digital signatures: who signed, and what changed since. Only `valid` may be called valid."""
    require_one(document_id=document_id, content_base64=content_base64)
    contract = given_file(filename, content_base64) if document_id is None else Stored(document_id, version)
    found = verify_contract(user.runtime, user.actor, contract)
    latest = requests.list_requests(user.runtime, user.actor, document_id)[:1] if document_id else []
    return Signatures(
        filename=found.filename,
        verdict=found.verdict,
        headline=found.headline,
        signatures=[SignatureView.of(each, changes=list(map(str, each.changes[:5]))) for each in found.signatures],
        request=_view(latest[0]) if latest else None,
    )


def _view(request: SigningRequest, next_step: str | None = None) -> RequestView:
    signers = [f"{each.name}: {each.state}" for each in request.signers]
    return RequestView.of(request, request_id=request.id, signers=signers, next_step=next_step)
