"""Signing, for users: a contract's tab, a request's page, and checking or converting a file."""

from itertools import zip_longest
from typing import Annotated

from litestar import Response, get, post
from litestar.params import MultipartBody, URLEncodedBody
from litestar.response import Redirect
from pydantic import Field

from ingest.readers.pdf import PDF
from qa_service.access.roles import role_in
from qa_service.actors.actor import Actor, Role
from qa_service.converting.service import convert
from qa_service.drafting.opening import Stored
from qa_service.errors import InvalidInput
from qa_service.http import signing as api
from qa_service.http.signing import LARGEST_SIGN_FORM, LARGEST_VERIFY_FORM, as_user, converted_pdf, verified
from qa_service.http.vault import sent
from qa_service.inputs import Name
from qa_service.library.documents import DocumentInfo, get_document
from qa_service.runtime import Runtime
from qa_service.signing import requests, seats, signing
from qa_service.signing.identity import PROVES
from qa_service.signing.marking import blanks_in
from qa_service.signing.requests import LONGEST_WAIT, MOST_SIGNERS, USUAL_WAIT, NewRequest, NewSigner
from qa_service.signing.results import WHY_CLOSED
from qa_service.signing.seats import AsUser
from qa_service.signing.signing import Consent
from qa_service.signing.verifying import verify_contract
from qa_service.templates.vault import origin_of
from qa_service.web.forms import Form
from qa_service.web.rendering import AnyRequest, Page, page, see
from qa_service.web.tabs import Values, View
from qa_service.web.vault import FileForm

WORDS = {"why_closed": WHY_CLOSED, "proves": PROVES}


class SignForm(FileForm, api.SignForm):
    pass


class VerifyForm(FileForm, api.VerifyForm):
    pass


class Declining(Form, api.Declining):
    pass


class RequestForm(Form):
    """A row for each signer, of which some are left empty."""

    name: Annotated[tuple[Name, ...], Field(max_length=MOST_SIGNERS)] = ()
    user: tuple[Name, ...] = ()
    line: tuple[Annotated[str, Field(pattern=r"^([1-9][0-9]{0,2})?$")], ...] = ()
    days: Annotated[int, Field(ge=1, le=LONGEST_WAIT)] = USUAL_WAIT


def sign_tab(runtime: Runtime, actor: Actor, document: DocumentInfo, _: View) -> Values:
    stored = Stored(document.id, document.version)
    return {
        "origin": origin_of(runtime, actor, document.id),
        "requests": requests.list_requests(runtime, actor, document.id),
        "found": verify_contract(runtime, actor, stored) if document.media_type == PDF else None,
        "blanks": blanks_in(runtime, actor, stored),
        "signatories": requests.likely_signers(runtime, actor, document.id),
        "days": USUAL_WAIT,
        **WORDS,
    }


def as_picture(png: bytes) -> Response[bytes]:
    return Response(png, media_type="image/png", headers={"Cache-Control": "no-store"})


def _request_page(runtime: Runtime, actor: Actor, request_id: str, **values: object) -> Page:
    request, signer, _ = seats.take_seat(runtime, AsUser(actor, request_id))
    role = role_in(runtime, actor, get_document(runtime, actor, request.document_id).collection) or Role.READER
    shown = {"request": request, "signer": signer, "may_review": role >= Role.REVIEWER, "link": None, **WORDS}
    return page("signing/request.html", actor, **shown | values)


@get("/signing", sync_to_thread=True)
def overview(runtime: Runtime, actor: Actor) -> Page:
    return page("signing/list.html", actor, requests=requests.list_requests(runtime, actor))


@post("/contracts/{document_id:str}/signing", sync_to_thread=True)
def prepare(runtime: Runtime, actor: Actor, document_id: str, data: URLEncodedBody[RequestForm]) -> Redirect:
    signers = [
        NewSigner(name=name, user=user.strip() or None, line=int(line) if line else None)
        for name, user, line in zip_longest(data.name, data.user[:MOST_SIGNERS], data.line[:MOST_SIGNERS], fillvalue="")
        if name.strip() or user.strip()
    ]
    if not signers:
        raise InvalidInput("Name at least one signer.")
    return see(
        "signing", requests.prepare_request(runtime, actor, document_id, NewRequest(signers=signers, days=data.days)).id
    )


@get("/signing/{request_id:str}", sync_to_thread=True)
def show_request(runtime: Runtime, actor: Actor, request_id: str) -> Page:
    return _request_page(runtime, actor, request_id)


@get("/signing/{request_id:str}/pages/{number:int}", sync_to_thread=True)
def request_picture(runtime: Runtime, actor: Actor, request_id: str, number: int) -> Response[bytes]:
    return as_picture(seats.page_picture(runtime, AsUser(actor, request_id), number))


@post("/signing/{request_id:str}/link", status_code=200, sync_to_thread=True)
def make_link(request: AnyRequest, runtime: Runtime, actor: Actor, request_id: str, number: int) -> Page:
    link = requests.make_link(runtime, actor, request_id, number)
    return _request_page(runtime, actor, request_id, link=link, site=request.headers["origin"])


@post("/signing/{request_id:str}/sign", request_max_body_size=LARGEST_SIGN_FORM, sync_to_thread=True)
def sign(
    request: AnyRequest, runtime: Runtime, actor: Actor, request_id: str, data: MultipartBody[SignForm]
) -> Redirect:
    signing.sign(runtime, as_user(request, actor, request_id), Consent(data.typed, data.sha256), data.own_identity)
    return see("signing", request_id)


@post("/signing/{request_id:str}/decline", sync_to_thread=True)
def decline(
    request: AnyRequest, runtime: Runtime, actor: Actor, request_id: str, data: URLEncodedBody[Declining]
) -> Redirect:
    signing.decline(runtime, as_user(request, actor, request_id), data.reason)
    return see("signing", request_id)


@post("/signing/{request_id:str}/cancel", sync_to_thread=True)
def cancel(runtime: Runtime, actor: Actor, request_id: str) -> Redirect:
    requests.cancel_request(runtime, actor, request_id)
    return see("signing", request_id)


@post("/verify", status_code=200, request_max_body_size=LARGEST_VERIFY_FORM, sync_to_thread=True)
def verify(runtime: Runtime, actor: Actor, data: MultipartBody[VerifyForm]) -> Page:
    return page("signing/verified.html", actor, found=verified(runtime, actor, data))


@post("/convert", status_code=200, request_max_body_size=LARGEST_VERIFY_FORM, sync_to_thread=True)
def convert_file(runtime: Runtime, actor: Actor, data: MultipartBody[api.ConvertForm]) -> Response[bytes]:
    return converted_pdf(convert(runtime, actor, sent(data.file), allow_differences=data.allow_differences))


ROUTES = [overview, prepare, show_request, request_picture, make_link, sign, decline, cancel, verify, convert_file]
