"""API keys. A key is shown once, when it is made, and has whatever rights its user has at the time of use."""

from datetime import UTC, datetime, timedelta
from uuid import UUID

from pydantic import BaseModel, Field
from sqlalchemy import ColumnElement, delete, func, true, update
from sqlmodel import Session, col, select

from qa_service.access.login import hold_password
from qa_service.access.lookup import actor_for, find_user, is_person, plain_name, require_login_on
from qa_service.access.tokens import digest, new_token
from qa_service.actors.actor import Actor
from qa_service.actors.tables import ApiKey, User
from qa_service.audit.trail import record
from qa_service.errors import Conflict, Forbidden, InvalidInput, NotFound
from qa_service.runtime import Runtime

LONGEST_KEY_LIFE = 3650  # days
LOGIN_KEY_LIFE = 30  # days
_PREFIX = "pincite_"  # so that a scanner for leaked secrets can know one
_LONGEST_LABEL = 100
_USE_NOTED_EVERY = timedelta(minutes=1)


class KeyInfo(BaseModel):
    id: UUID
    user: str
    label: str
    ending: str
    agent: str | None
    from_login: bool
    created_at: datetime
    expires_at: datetime | None
    last_used_at: datetime | None


class NewKey(KeyInfo):
    """`key` is not stored, and cannot be shown again."""

    key: str = Field(repr=False)


def make_key(
    runtime: Runtime,
    actor: Actor,
    label: str,
    *,
    user: str | None = None,
    agent: str | None = None,
    days: int | None = None,
) -> NewKey:
    actor.require_person("make a key")
    if agent is not None:
        actor.as_agent(agent)
    with runtime.session() as session, session.begin():
        require_login_on(session)
        return _add_key(session, actor, _holder_to_be(session, actor, user), label, days, agent=agent)


def make_login_key(runtime: Runtime, user: User, label: str) -> NewKey:
    """For a user who has just given their password, or a code. It expires, and ends sooner with the password."""
    with runtime.session() as session, session.begin():
        hold_password(session, user)
        session.exec(delete(ApiKey).where(_from_logins_of(user), col(ApiKey.expires_at) < func.now()))
        return _add_key(session, actor_for(user), user, label, LOGIN_KEY_LIFE, from_login=True)


def end_login_keys_of(session: Session, user: User) -> None:
    session.exec(delete(ApiKey).where(_from_logins_of(user)))


def list_keys(runtime: Runtime, actor: Actor) -> list[KeyInfo]:
    """One's own. An administrator gets everyone's."""
    actor.require_person("list keys")
    query = select(ApiKey, User.name).join(User).where(true() if actor.is_admin else ApiKey.user_id == actor.id)
    with runtime.session() as session:
        return [_describe(*row) for row in session.exec(query.order_by(User.name, col(ApiKey.created_at)))]


def revoke_key(runtime: Runtime, actor: Actor, key_id: str) -> None:
    info = next((key for key in list_keys(runtime, actor) if str(key.id) == key_id.lower()), None)
    with runtime.session() as session, session.begin():
        if info is None or (key := session.get(ApiKey, info.id, with_for_update=True)) is None:
            raise NotFound("You have no key with that id. `pincite key list` shows the ids.")
        session.delete(key)
        record(session, actor, "key.revoked", [], info.model_dump())


def holder_of_key(session: Session, token: str) -> Actor | None:
    is_live = func.coalesce(col(ApiKey.expires_at) > func.now(), True) & ~col(User.disabled)
    found = session.exec(select(ApiKey, User).join(User).where(ApiKey.token_hash == digest(token), is_live)).first()
    if found is None:
        return None
    (key, user), now = found, datetime.now(UTC)
    if key.last_used_at is None or now - key.last_used_at > _USE_NOTED_EVERY:
        session.exec(update(ApiKey).where(col(ApiKey.id) == key.id).values(last_used_at=now))
    return actor_for(user).as_agent(key.agent) if key.agent else actor_for(user)


def _add_key(
    session: Session,
    actor: Actor,
    holder: User,
    label: str,
    days: int | None,
    *,
    agent: str | None = None,
    from_login: bool = False,
) -> NewKey:
    label = " ".join(label.split())
    if not 0 < len(label) <= _LONGEST_LABEL or not label.isprintable():
        raise InvalidInput(f"Label the key with what it is for, in 1 to {_LONGEST_LABEL} printable characters.")
    token = _PREFIX + new_token()
    key = ApiKey(
        user_id=holder.id, token_hash=digest(token), ending=token[-4:], label=label, agent=agent, from_login=from_login
    )
    key.expires_at = key.created_at + timedelta(days=days) if days else None
    session.add(key)
    info = _describe(key, holder.name)
    record(session, actor, "key.made", [], info.model_dump())
    return NewKey(**info.model_dump(), key=token)


def _from_logins_of(user: User) -> ColumnElement[bool]:
    return (col(ApiKey.user_id) == user.id) & col(ApiKey.from_login)


def _holder_to_be(session: Session, actor: Actor, name: str | None) -> User:
    if name is None or plain_name(name) == actor.name:
        return session.get_one(User, actor.id)
    actor.require_admin("make a key for another user")
    user = find_user(session, name)
    if is_person(session, user):  # what is decided under a person's name must have been decided by that person
        raise Forbidden(
            f"{user.name} can sign in, so must make their own keys. For a program, add a user with no password."
        )
    if user.disabled:
        raise Conflict(f"{user.name} is disabled, so a key would not work. Enable the user first.")
    return user


def _describe(key: ApiKey, user: str) -> KeyInfo:
    return KeyInfo(**key.model_dump(), user=user)
