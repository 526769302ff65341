"""Signing in and out, and one's own password and keys."""

import re
from typing import Annotated, Any

from litestar import Response, get, post
from litestar.params import QueryParameter, URLEncodedBody
from litestar.response import Redirect

from qa_service.access.keys import NewKey, list_keys, make_key, revoke_key
from qa_service.access.links import make_code, trade_for_session
from qa_service.access.login import check_password
from qa_service.access.lookup import has_passwords, login_is_on
from qa_service.access.passwords import SHORTEST_PASSWORD
from qa_service.access.roles import standing_of
from qa_service.access.sessions import end_session, start_session
from qa_service.access.users import change_password, list_users
from qa_service.actors.actor import Actor
from qa_service.actors.tables import User
from qa_service.errors import InvalidInput
from qa_service.http.accounts import KeyLife, Password
from qa_service.http.signing_in import SESSION_COOKIE, caller_of, device_cookie, session_cookie
from qa_service.inputs import Name
from qa_service.runtime import Runtime
from qa_service.web.forms import Form
from qa_service.web.rendering import PREFIX, AnyRequest, Page, page, see, url

_OWN_PAGE = re.compile(rf"{PREFIX}(?:[/?][!-~]*)?")


class Login(Form):
    name: Name
    password: Password
    next: str = ""


class NewPassword(Form):
    password: Password
    repeated: Password

    @property
    def confirmed(self) -> str:
        if self.password != self.repeated:
            raise InvalidInput("The two new passwords differ. Type them again.")
        return self.password


class PasswordChange(NewPassword):
    current: Password


class KeyRequest(Form):
    label: Name
    user: Name | None = None
    agent: Name | None = None
    days: KeyLife | None = None


@get("/login", sync_to_thread=True)
def login_page(
    request: AnyRequest, runtime: Runtime, wanted: Annotated[str, QueryParameter(name="next")] = "", link: str = ""
) -> Response[Any]:
    with runtime.session() as session:
        is_for_owner = bool(link) and not login_is_on(session)
    if is_for_owner:
        return Redirect(url(), status_code=303, cookies=[session_cookie(request, trade_for_session(runtime, link))])
    return login_screen(runtime, wanted)


@post("/login", sync_to_thread=True)
def log_in(request: AnyRequest, runtime: Runtime, data: URLEncodedBody[Login]) -> Redirect:
    user = check_password(runtime, data.name, data.password, caller_of(request))
    return signed_in(request, runtime, user, own_page(data.next))


@post("/logout", sync_to_thread=True)
def log_out(request: AnyRequest, runtime: Runtime) -> Redirect:
    end_session(runtime, request.cookies.get(SESSION_COOKIE, ""))
    reply = see("login")
    reply.delete_cookie(SESSION_COOKIE)
    return reply


@get("/account", sync_to_thread=True)
def account(runtime: Runtime, actor: Actor, changed: bool = False) -> Page:
    return _account_page(runtime, actor, changed=changed)


@post("/account/password", sync_to_thread=True)
def change_own_password(
    request: AnyRequest, runtime: Runtime, actor: Actor, data: URLEncodedBody[PasswordChange]
) -> Redirect:
    caller = caller_of(request, is_signed_in=True)
    change_password(runtime, actor, actor.name, data.confirmed, caller, current=data.current)
    user = check_password(runtime, actor.name, data.password, caller)
    return signed_in(request, runtime, user, url("account", changed=True))


@post("/account/keys", status_code=200, sync_to_thread=True)
def add_key(runtime: Runtime, actor: Actor, data: URLEncodedBody[KeyRequest]) -> Page:
    """Answers with the page itself: a redirect would have to carry the key in its address."""
    made = make_key(runtime, actor, data.label, user=data.user, agent=data.agent, days=data.days)
    return _account_page(runtime, actor, made=made)


@post("/account/keys/{key_id:str}/revoke", sync_to_thread=True)
def remove_key(runtime: Runtime, actor: Actor, key_id: str) -> Redirect:
    revoke_key(runtime, actor, key_id)
    return see("account")


@get("/account/code")
async def code_page(actor: Actor) -> Page:
    return page("accounts/code.html", actor, code=None)


@post("/account/code", status_code=200, sync_to_thread=True)
def show_code(runtime: Runtime, actor: Actor) -> Page:
    return page("accounts/code.html", actor, code=make_code(runtime, actor))


def login_screen(runtime: Runtime, wanted: str, refusal: str = "") -> Page:
    with runtime.session() as session:
        ways = {"login": login_is_on(session), "passwords": has_passwords(session)}
    return page("accounts/login.html", None, wanted=wanted, refusal=refusal, sso=runtime.settings.oidc_issuer, **ways)


def own_page(wanted: str) -> str:
    return wanted if _OWN_PAGE.fullmatch(wanted) else url()


def signed_in(request: AnyRequest, runtime: Runtime, user: User, destination: str) -> Redirect:
    cookies = [session_cookie(request, start_session(runtime, user)), device_cookie(request, user)]
    end_session(runtime, request.cookies.get(SESSION_COOKIE, ""))
    return Redirect(destination, status_code=303, cookies=cookies)


def _account_page(runtime: Runtime, actor: Actor, *, made: NewKey | None = None, changed: bool = False) -> Page:
    users = list_users(runtime, actor) if actor.is_admin else []
    return page(
        "accounts/account.html",
        actor,
        me=standing_of(runtime, actor),
        keys=list_keys(runtime, actor),
        programs=[user.name for user in users if not (user.has_password or user.single_sign_on)],
        made=made,
        changed=changed,
        shortest=SHORTEST_PASSWORD,
    )


ROUTES = [login_page, log_in, log_out, account, change_own_password, add_key, remove_key, code_page, show_code]
