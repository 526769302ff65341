"""What works once: a link that lets the owner's browser in, and a browser's code that lets a command line in."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import delete, func
from sqlmodel import col

from qa_service.access.keys import NewKey, make_login_key
from qa_service.access.lookup import require_login_on
from qa_service.access.sessions import start_session
from qa_service.access.tokens import digest, new_token
from qa_service.actors.actor import LOCAL_USER, Actor
from qa_service.actors.tables import User, WebSession
from qa_service.errors import Conflict, NotSignedIn
from qa_service.runtime import Runtime

LINK_LIFE = timedelta(minutes=15)


def make_link_token(runtime: Runtime, actor: Actor) -> str:
    actor.require_person("make a link")
    if actor.id != LOCAL_USER.id:
        raise Conflict("There are users, so a browser signs in at the login page.")
    return _issue(runtime, actor, "link")


def trade_for_session(runtime: Runtime, token: str) -> str:
    if (owner := _redeem(runtime, "link", token)) is None:
        raise NotSignedIn("This link has been used, or has expired. For another, run: pincite login")
    return start_session(runtime, owner)


def make_code(runtime: Runtime, actor: Actor) -> str:
    """It goes from the browser to the terminal and never back, so a link from a stranger can win them nothing."""
    actor.require_person("sign a command line in")
    with runtime.session() as session:
        require_login_on(session)
    return _issue(runtime, actor, "code")


def trade_for_key(runtime: Runtime, code: str, label: str) -> NewKey:
    if (user := _redeem(runtime, "code", code.strip())) is None or user.disabled:
        raise NotSignedIn("This code is wrong, used or expired. For another, run: pincite login --browser")
    return make_login_key(runtime, user, label)


def _issue(runtime: Runtime, actor: Actor, kind: str) -> str:
    token, expires_at = new_token(), datetime.now(UTC) + LINK_LIFE
    with runtime.session() as session, session.begin():
        session.add(WebSession(token_hash=_stored(kind, token), user_id=actor.id, expires_at=expires_at))
    return token


def _redeem(runtime: Runtime, kind: str, token: str) -> User | None:
    is_live = (col(WebSession.token_hash) == _stored(kind, token)) & (col(WebSession.expires_at) > func.now())
    with runtime.session() as session, session.begin():
        spending = delete(WebSession).where(is_live).returning(col(WebSession.user_id))
        user_id = session.connection().execute(spending).scalar()
        return None if user_id is None else session.get_one(User, user_id)


def _stored(kind: str, token: str) -> str:
    """No cookie has such a hash, so neither is itself a session."""
    return f"{kind}:{digest(token)}"
