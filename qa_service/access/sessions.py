"""A browser's session: a random token in a cookie, and its hash in Postgres."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import delete, func
from sqlmodel import Session, col, select

from qa_service.access.login import hold_password
from qa_service.access.lookup import actor_for
from qa_service.access.tokens import digest, new_token
from qa_service.actors.actor import Actor
from qa_service.actors.tables import User, WebSession
from qa_service.audit.trail import record
from qa_service.runtime import Runtime

SESSION_LENGTH = timedelta(days=7)


def start_session(runtime: Runtime, user: User) -> str:
    """For a user who has just given their password or come from the provider, or the owner with a link."""
    token = new_token()
    with runtime.session() as session, session.begin():
        hold_password(session, user)
        session.exec(delete(WebSession).where(col(WebSession.expires_at) < func.now()))
        expires_at = datetime.now(UTC) + SESSION_LENGTH
        session.add(WebSession(token_hash=digest(token), user_id=user.id, expires_at=expires_at))
        record(session, actor_for(user), "user.signed_in", [], {})
    return token


def end_session(runtime: Runtime, token: str) -> None:
    with runtime.session() as session, session.begin():
        session.exec(delete(WebSession).where(col(WebSession.token_hash) == digest(token)))


def end_sessions_of(session: Session, user: User) -> None:
    session.exec(delete(WebSession).where(col(WebSession.user_id) == user.id))


def holder_of_session(session: Session, token: str) -> Actor | None:
    is_live = (col(WebSession.expires_at) > func.now()) & ~col(User.disabled)
    user = session.exec(select(User).join(WebSession).where(WebSession.token_hash == digest(token), is_live)).first()
    return actor_for(user) if user else None
