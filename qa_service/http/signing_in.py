"""Finds the acting user of every request. A route needs one unless it is listed here."""

import re
from datetime import timedelta
from typing import Any, cast
from urllib.parse import urlencode

from litestar import Request
from litestar.concurrency import sync_to_thread
from litestar.datastructures import Cookie
from litestar.middleware import ASGIMiddleware
from litestar.response.redirect import ASGIRedirectResponse
from litestar.types import ASGIApp, Receive, Scope, Send
from structlog.contextvars import bind_contextvars

from qa_service.access.devices import new_mark
from qa_service.access.identity import Credentials, identify
from qa_service.access.login import Caller
from qa_service.access.peers import Address
from qa_service.access.sessions import SESSION_LENGTH
from qa_service.actors.actor import Actor
from qa_service.actors.tables import User
from qa_service.errors import Forbidden, NotSignedIn, RateLimited
from qa_service.http.guard import SAFE_METHODS, hostname_in
from qa_service.loopback import is_loopback
from qa_service.runtime import Runtime

SESSION_COOKIE = "pincite_session"
_DEVICE_COOKIE = "pincite_device"
_DEVICE_REMEMBERED = timedelta(days=365)
LOGIN_PAGE = "/app/login"
SSO_CALLBACK = f"{LOGIN_PAGE}/sso/callback"
# As the routes are declared, not as a request spells them: a mounted application sees its paths cut short.
_SIGNING_IN = ("/login", "/login/code", LOGIN_PAGE, f"{LOGIN_PAGE}/sso", SSO_CALLBACK, "/app/logout")
_PUBLIC = frozenset({"/health", "/docs", "/docs/openapi.json", *_SIGNING_IN})
_PUBLIC_FOLDERS = ("/app/static/", "/app/sign/", "/calendar/")  # an outsider's link, or a feed's, is its own key
_PROXY_HEADER = re.compile(r"via|forwarded|x-forwarded-.*|x-original-.*|.*-(real|client|connecting)-ip")

_Request = Request[Any, Any, Any]


class SigningIn(ASGIMiddleware):
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    async def handle(self, scope: Scope, receive: Receive, send: Send, next_app: ASGIApp) -> None:
        route, request = scope["path_template"], _Request(scope)
        if route not in _PUBLIC and not route.startswith(_PUBLIC_FOLDERS):
            try:
                scope["user"] = await _actor(self._runtime, request)
            except NotSignedIn:
                if request.method != "GET" or "text/html" not in request.headers.get("accept", ""):
                    raise
                return await _to_login_page(scope)(scope, receive, send)
        return await next_app(scope, receive, send)


async def optional_actor(runtime: Runtime, request: _Request) -> Actor | None:
    """For a public route that tells more to someone it knows. It asks the database, so a caller may bound the wait."""
    try:
        return await _actor(runtime, request)
    except (NotSignedIn, RateLimited):
        return None


async def _actor(runtime: Runtime, request: _Request) -> Actor:
    credentials = _credentials(request)
    actor = await sync_to_thread(identify, runtime, credentials)
    bind_contextvars(user_id=str(actor.id))
    is_by_cookie = credentials.key is None and credentials.session_token
    # A browser names the origin of whatever may write, and RequestGuard has refused any but ours.
    if is_by_cookie and request.method not in SAFE_METHODS and "origin" not in request.headers:
        raise Forbidden("A session's cookie changes things only from Pincite's own pages. A program sends a key.")
    agent = request.headers.get("pincite-agent")
    return actor if agent is None else actor.as_agent(agent)


def actor_of(scope: Any) -> Actor:
    return cast(Actor, scope["user"])


def address_of(request: _Request) -> str:
    """Behind a proxy that uvicorn trusts (FORWARDED_ALLOW_IPS), the address that the proxy reports."""
    return request.client.host if request.client else ""


def caller_of(request: _Request, *, is_signed_in: bool = False) -> Caller:
    return Caller(address_of(request), request.cookies.get(_DEVICE_COOKIE, ""), is_signed_in)


def session_cookie(request: _Request, token: str) -> Cookie:
    return _cookie(request, SESSION_COOKIE, token, SESSION_LENGTH)


def device_cookie(request: _Request, user: User) -> Cookie:
    return _cookie(request, _DEVICE_COOKIE, new_mark(user), _DEVICE_REMEMBERED)


def _cookie(request: _Request, name: str, value: str, life: timedelta) -> Cookie:
    return Cookie(
        key=name,
        value=value,
        max_age=int(life.total_seconds()),
        httponly=True,
        samesite="lax",  # not strict, so that a citation's link in an email opens signed in
        secure=request.headers.get("origin", "").startswith("https:"),  # the browser knows, whatever proxy is between
    )


def _credentials(request: _Request) -> Credentials:
    scheme, _, key = request.headers.get("authorization", "").partition(" ")
    return Credentials(
        key=key.strip() if scheme.lower() == "bearer" else None,
        session_token=request.cookies.get(SESSION_COOKIE),
        direct_connection=_direct_connection(request),
    )


def _direct_connection(request: _Request) -> tuple[Address, Address] | None:
    """A proxy on this machine makes everyone's requests come from loopback, but most leave traces."""
    client, server, host = request.client, request.scope["server"], request.headers.get("host", "")
    if client is None or server is None or server[1] is None:
        return None
    is_near = is_loopback(client.host) and is_loopback(hostname_in(host))
    is_for_this_port = (host if re.search(r":\d+$", host) else f"{host}:80").endswith(f":{server[1]}")
    # Many releases of nginx add no header, but speak HTTP/1.0, which browsers and HTTP libraries do not.
    is_passed_on = request.scope["http_version"] == "1.0" or any(map(_PROXY_HEADER.fullmatch, request.headers))
    return (client, (server[0], server[1])) if is_near and is_for_this_port and not is_passed_on else None


def _to_login_page(scope: Scope) -> ASGIRedirectResponse:
    wanted = b"?".join(filter(None, [scope["raw_path"], scope["query_string"]]))
    return ASGIRedirectResponse(f"{LOGIN_PAGE}?{urlencode({'next': wanted})}", status_code=303)
