"""The browser's way to the sign-on provider, and back."""

from dataclasses import replace
from datetime import timedelta
from typing import Annotated, Any
from urllib.parse import quote, unquote

from litestar import Response, get
from litestar.datastructures import CacheControlHeader, Cookie
from litestar.params import QueryParameter
from litestar.response import Redirect

from qa_service.access.sessions import end_session, start_session
from qa_service.access.sso.provider import Proofs
from qa_service.access.sso.signing_in import sign_in, sign_in_address
from qa_service.access.tokens import new_token
from qa_service.errors import Forbidden, PinciteError
from qa_service.http.errors import error_reply
from qa_service.http.guard import hostname_in
from qa_service.http.signing_in import SESSION_COOKIE, SSO_CALLBACK, address_of, session_cookie
from qa_service.loopback import is_loopback
from qa_service.runtime import Runtime
from qa_service.web.accounts import login_screen, own_page
from qa_service.web.rendering import AnyRequest, Page

_TIME_TO_SIGN_IN = timedelta(minutes=20)
_LONGEST_NEXT = 1000  # it travels in a cookie
_NO_STORE = CacheControlHeader(no_store=True)


@get("/login/sso", cache_control=_NO_STORE, sync_to_thread=True)
def set_out(
    request: AnyRequest, runtime: Runtime, wanted: Annotated[str, QueryParameter(name="next")] = ""
) -> Response[Any]:
    secret, back_to = new_token(), quote(own_page(wanted), safe="")
    try:
        address = sign_in_address(runtime, _callback(request), secret)
    except PinciteError as error:
        return _refusal(request, runtime, wanted, error)
    cookie = _cookie(request, Proofs.of(secret).state, f"{secret}.{back_to if len(back_to) <= _LONGEST_NEXT else ''}")
    return Redirect(address, status_code=303, cookies=[cookie])


@get("/login/sso/callback", cache_control=_NO_STORE, sync_to_thread=True)
def come_back(request: AnyRequest, runtime: Runtime) -> Response[Any]:
    sent = request.query_params
    state = sent.get("state", "")
    spent = replace(_cookie(request, state, ""), max_age=0)
    secret, _, back_to = request.cookies.get(spent.key, "").partition(".")
    try:
        if "error" in sent:
            said = f"{sent['error']} {sent.get('error_description', '')}".strip()[:400]
            why = f" ({said})" if secret else ""  # or any link could put its own words on this page
            raise Forbidden(f"The sign-on provider did not let you in{why}. Try again, or ask its administrator.")
        code = sent.get("code", "")
        user = sign_in(runtime, _callback(request), secret, state=state, code=code, address=address_of(request))
    except PinciteError as error:
        return _refusal(request, runtime, unquote(back_to), error)
    session = replace(session_cookie(request, start_session(runtime, user)), secure=_is_https(request))
    end_session(runtime, request.cookies.get(SESSION_COOKIE, ""))
    return Redirect(own_page(unquote(back_to)), status_code=303, cookies=[session, spent])


def _is_https(request: AnyRequest) -> bool:
    """A proxy may not say, and providers send nobody to plain HTTP beyond loopback."""
    return request.scope["scheme"] == "https" or not is_loopback(hostname_in(request.headers["host"].lower()))


def _callback(request: AnyRequest) -> str:
    """RequestGuard has checked the host, and the provider checks the whole address."""
    return f"{'https' if _is_https(request) else 'http'}://{request.headers['host'].lower()}{SSO_CALLBACK}"


def _cookie(request: AnyRequest, state: str, value: str) -> Cookie:
    """One for each tab. With the prefix, a neighbouring site cannot plant its own sign-in in this browser."""
    is_https = _is_https(request)
    return Cookie(
        key=f"{'__Host-' * is_https}pincite_sso_{state[:12]}",
        value=value,
        max_age=int(_TIME_TO_SIGN_IN.total_seconds()),
        httponly=True,
        samesite="lax",
        secure=is_https,
    )


def _refusal(request: AnyRequest, runtime: Runtime, wanted: str, error: PinciteError) -> Page:
    reply = error_reply(request, error)
    shown = login_screen(runtime, wanted, reply.content["detail"])
    shown.status_code = reply.status_code
    return shown


ROUTES = [set_out, come_back]
