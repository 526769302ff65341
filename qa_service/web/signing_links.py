"""What an outsider's link opens: one file, to read and then to sign or decline. These routes need no login."""

from litestar import Response, get, post
from litestar.params import MultipartBody, URLEncodedBody
from litestar.response import Redirect

from qa_service.errors import Forbidden, NotFound
from qa_service.http.signing import LARGEST_SIGN_FORM, as_download
from qa_service.runtime import Runtime
from qa_service.signing import seats, signing
from qa_service.signing.seats import ByLink, Download
from qa_service.signing.signing import Consent
from qa_service.web.rendering import AnyRequest, Page, page, see
from qa_service.web.signing import WORDS, Declining, SignForm, as_picture

_DECLINED = "declined"  # in place of a token, which no longer opens anything


def _in_a_browser(request: AnyRequest, runtime: Runtime, token: str) -> ByLink:
    seats.take_seat(runtime, link := ByLink(token))
    if "pincite-agent" in request.headers or request.headers.get("authorization", "").lower().startswith("bearer"):
        raise Forbidden("A link is for a person in a browser. An agent or a program may not use it.")
    return link


@get("/sign/{token:str}", sync_to_thread=True)
def open_link(runtime: Runtime, token: str) -> Page:
    """Opening it does not spend it: mail filters open links too."""
    if token == _DECLINED:
        return page("signing/closed.html", None, title="You have declined", detail="Nothing was signed in your name.")
    try:
        request, signer, _ = seats.take_seat(runtime, ByLink(token))
    except NotFound as error:  # the usual page for an error leads to the workspace, which an outsider cannot enter
        closed = page("signing/closed.html", None, title="This link no longer works", detail=str(error))
        closed.status_code = 404
        return closed
    shown = page("signing/outsider.html", None, request=request, signer=signer, token=token, **WORDS)
    shown.headers["X-Robots-Tag"] = "noindex"
    return shown


@get("/sign/{token:str}/pages/{number:int}", sync_to_thread=True)
def link_picture(runtime: Runtime, token: str, number: int) -> Response[bytes]:
    return as_picture(seats.page_picture(runtime, ByLink(token), number))


@get("/sign/{token:str}/download", sync_to_thread=True)
def link_download(runtime: Runtime, token: str, which: Download = "file") -> Response[bytes]:
    return as_download(seats.download(runtime, ByLink(token), which))


@post("/sign/{token:str}/sign", request_max_body_size=LARGEST_SIGN_FORM, sync_to_thread=True)
def sign_by_link(request: AnyRequest, runtime: Runtime, token: str, data: MultipartBody[SignForm]) -> Redirect:
    copy = signing.sign(
        runtime, _in_a_browser(request, runtime, token), Consent(data.typed, data.sha256), data.own_identity
    ).copy
    return see("sign", copy.token if copy else token)


@post("/sign/{token:str}/decline", sync_to_thread=True)
def decline_by_link(request: AnyRequest, runtime: Runtime, token: str, data: URLEncodedBody[Declining]) -> Redirect:
    signing.decline(runtime, _in_a_browser(request, runtime, token), data.reason)
    return see("sign", _DECLINED)


ROUTES = [open_link, link_picture, link_download, sign_by_link, decline_by_link]
