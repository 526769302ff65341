"""Routes that convert to PDF, sign and verify."""

import json
from typing import Any

from litestar import Request, Response, get, post
from litestar.datastructures import UploadFile
from litestar.params import MultipartBody
from pydantic import BaseModel, Field

from ingest.limits import LARGEST_FILE
from ingest.readers.pdf import PDF
from qa_service.actors.actor import Actor
from qa_service.archive.uploads import Uploaded
from qa_service.converting.service import Converted, convert
from qa_service.drafting.opening import File, Stored
from qa_service.errors import InvalidInput
from qa_service.http.documents import attachment
from qa_service.http.parameters import LARGEST_JSON, VersionParameter
from qa_service.http.vault import FORM_FIELDS, WithFiles, sent
from qa_service.inputs import Body, Name, VersionNumber, Words
from qa_service.runtime import Runtime
from qa_service.signing import requests, seats, signing, verifying
from qa_service.signing.identity import LARGEST_IDENTITY, OwnIdentity
from qa_service.signing.pdf_versions import store_as_pdf
from qa_service.signing.requests import NewRequest, SigningLink
from qa_service.signing.results import SigningRequest
from qa_service.signing.seats import AsUser, Download
from qa_service.signing.signing import Consent
from qa_service.signing.verifying import Seals, Verified

LARGEST_SIGN_FORM = LARGEST_IDENTITY + FORM_FIELDS
LARGEST_VERIFY_FORM = LARGEST_FILE + LARGEST_JSON


class ConvertForm(WithFiles):
    file: UploadFile
    allow_differences: bool = False


class SignForm(WithFiles):
    typed: Words = Field(description="The file's name, as the signer has just typed it.")
    sha256: Name = Field(description="The hash of the file that the signer was shown.")
    identity: UploadFile | None = Field(default=None, description="A PKCS#12 file. It is used once, and not kept.")
    password: str = Field(default="", repr=False, max_length=1000)

    @property
    def own_identity(self) -> OwnIdentity | None:
        """A form sends its file input even when no file was chosen."""
        file = sent(self.identity) if self.identity else File("", b"")
        if self.password and not (file.name or file.data):
            raise InvalidInput("Nothing was signed: there is a password but no identity. Choose the .p12 or .pfx file.")
        return OwnIdentity(file.data, self.password) if file.name or file.data else None


class Declining(Body):
    reason: Words | None = Field(default=None, max_length=1000)


class VerifyForm(WithFiles):
    file: UploadFile | None = None
    document_id: Name | None = None
    version: VersionNumber | None = None
    receipt: UploadFile | None = None
    trust: UploadFile | None = Field(default=None, description="Certificates to trust, for this check alone.")
    allow_fetch: bool = Field(default=False, description="Get revocation lists and issuers from the file's addresses.")


class Requests(BaseModel):
    requests: list[SigningRequest]


def as_user(request: Request[Any, Any, Any], actor: Actor, request_id: str) -> AsUser:
    return AsUser(actor, request_id, request.headers.get("authorization", "").partition(" ")[2].strip() or None)


def as_download(file: File) -> Response[bytes]:
    reply = attachment(file.name, "application/json" if file.name.endswith(".json") else PDF, file.data)
    reply.headers["Cache-Control"] = "no-store"
    return reply


def converted_pdf(converted: Converted) -> Response[bytes]:
    reply, check = as_download(converted.file), converted.check
    about = {"words": check.words, "page_count": check.page_count, "differences": list(map(str, check.differences[:5]))}
    reply.headers["Pincite-Words"] = json.dumps(about)
    return reply


def verified(runtime: Runtime, actor: Actor, data: VerifyForm) -> Verified:
    file, receipt, trust = (
        sent(each) if each and each.filename else None for each in (data.file, data.receipt, data.trust)
    )
    if (file is None) == (data.document_id is None):
        raise InvalidInput("Give the PDF in exactly one way: `file`, or a stored contract's `document_id`.")
    return verifying.verify_contract(
        runtime,
        actor,
        file or Stored(data.document_id or "", data.version),
        receipt=receipt.data or b" " if receipt else None,
        trusted=[trust] if trust else [],
        allow_fetch=data.allow_fetch,
    )


@post("/convert", status_code=200, request_max_body_size=LARGEST_FILE + FORM_FIELDS, sync_to_thread=True)
def convert_file(runtime: Runtime, actor: Actor, data: MultipartBody[ConvertForm]) -> Response[bytes]:
    """Convert a Word or Markdown file to PDF, and check its words. Neither is kept."""
    return converted_pdf(convert(runtime, actor, sent(data.file), allow_differences=data.allow_differences))


@get("/documents/{document_id:str}/pdf", sync_to_thread=True)
def download_as_pdf(
    runtime: Runtime, actor: Actor, document_id: str, version: VersionParameter = None, allow_differences: bool = False
) -> Response[bytes]:
    """Get a stored Word or Markdown contract as a PDF."""
    return converted_pdf(convert(runtime, actor, Stored(document_id, version), allow_differences=allow_differences))


@post("/documents/{document_id:str}/convert", sync_to_thread=True)
def convert_document(runtime: Runtime, actor: Actor, document_id: str) -> Uploaded:
    """Store a Word or Markdown contract's PDF as its next version."""
    return store_as_pdf(runtime, actor, document_id)


@post("/documents/{document_id:str}/signing", sync_to_thread=True)
def prepare_signing(runtime: Runtime, actor: Actor, document_id: str, data: NewRequest) -> SigningRequest:
    """Prepare a request for signatures on the newest version. It signs and sends nothing."""
    return requests.prepare_request(runtime, actor, document_id, data)


@get("/signing", sync_to_thread=True)
def list_requests(runtime: Runtime, actor: Actor, document_id: str | None = None) -> Requests:
    """List the latest 500 requests for signatures."""
    return Requests(requests=requests.list_requests(runtime, actor, document_id))


@get("/signing/{request_id:str}", sync_to_thread=True)
def get_request(runtime: Runtime, actor: Actor, request_id: str) -> SigningRequest:
    """Show a request: its file's name and hash, and where each signer stands."""
    return requests.get_request(runtime, actor, request_id)


@get("/signing/{request_id:str}/download", sync_to_thread=True)
def download_from_request(runtime: Runtime, actor: Actor, request_id: str, which: Download = "file") -> Response[bytes]:
    """Get the PDF with its signatures so far, a preview of the stamps, or the receipt."""
    return as_download(seats.download(runtime, AsUser(actor, request_id), which))


@post("/signing/{request_id:str}/signers/{number:int}/link", sync_to_thread=True)
def make_signing_link(runtime: Runtime, actor: Actor, request_id: str, number: int) -> SigningLink:
    """Make an outsider's single-use link, in place of any earlier one. It is shown once, and never to an agent."""
    return requests.make_link(runtime, actor, request_id, number)


@post("/signing/{request_id:str}/sign", status_code=200, request_max_body_size=LARGEST_SIGN_FORM, sync_to_thread=True)
def sign(
    request: Request[Any, Any, Any], runtime: Runtime, actor: Actor, request_id: str, data: MultipartBody[SignForm]
) -> SigningRequest:
    """Sign, as a person who has just typed the file's name. An agent, and a key made for a program, are refused."""
    visitor = as_user(request, actor, request_id)
    return signing.sign(runtime, visitor, Consent(data.typed, data.sha256), data.own_identity).request


@post("/signing/{request_id:str}/decline", status_code=200, sync_to_thread=True)
def decline(
    request: Request[Any, Any, Any], runtime: Runtime, actor: Actor, request_id: str, data: Declining
) -> SigningRequest:
    """Decline to sign, which ends the request."""
    return signing.decline(runtime, as_user(request, actor, request_id), data.reason)


@post("/signing/{request_id:str}/cancel", status_code=200, sync_to_thread=True)
def cancel_request(runtime: Runtime, actor: Actor, request_id: str) -> SigningRequest:
    """Cancel a request. Its links stop working."""
    return requests.cancel_request(runtime, actor, request_id)


@post("/signatures/verify", status_code=200, request_max_body_size=LARGEST_VERIFY_FORM, sync_to_thread=True)
def verify_signatures(runtime: Runtime, actor: Actor, data: MultipartBody[VerifyForm]) -> Verified:
    """Check the signatures of a PDF, which is not kept, or of a stored contract."""
    return verified(runtime, actor, data)


@get("/signatures/seal", sync_to_thread=True)
def show_seals(runtime: Runtime, actor: Actor) -> Seals:
    """Get the certificates of this installation's seals, for others to trust."""
    return verifying.show_seals(runtime, actor)


ROUTES = [
    *(convert_file, download_as_pdf, convert_document, prepare_signing, list_requests, get_request),
    *(download_from_request, make_signing_link, sign, decline, cancel_request, verify_signatures, show_seals),
]
