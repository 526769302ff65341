"""Makes, lists and changes users. Making the first one turns login on, for good."""

import re
from dataclasses import replace
from datetime import datetime

from pydantic import BaseModel
from sqlmodel import Session, col, select

from qa_service.access.keys import end_login_keys_of
from qa_service.access.login import Caller, check_password
from qa_service.access.lookup import (
    RESERVED_NAMES,
    can_sign_in,
    find_user,
    has_passwords,
    is_account,
    plain_name,
    take_turn,
    user_named,
)
from qa_service.access.passwords import hash_new_password
from qa_service.access.sessions import end_sessions_of
from qa_service.access.sso.standing import Mappings, settle
from qa_service.access.sso.tables import Identity
from qa_service.actors.actor import LOCAL_USER, Actor
from qa_service.actors.tables import User
from qa_service.audit.trail import record
from qa_service.errors import Conflict, Forbidden, InvalidInput, NotSignedIn
from qa_service.runtime import Runtime

# ASCII only, so that no name in the audit trail can pass for another.
_NAME = re.compile(r"[a-z0-9][a-z0-9._@+-]{0,63}")


class UserInfo(BaseModel):
    name: str
    is_admin: bool
    has_password: bool
    single_sign_on: bool
    disabled: bool
    created_at: datetime


def list_users(runtime: Runtime, actor: Actor) -> list[UserInfo]:
    actor.require_admin("list the users")
    with runtime.session() as session:
        query = select(User, Identity).outerjoin(Identity).where(is_account()).order_by(User.name)
        return [describe_user(*row) for row in session.exec(query)]


def add_user(runtime: Runtime, actor: Actor, name: str, password: str | None, *, is_admin: bool = False) -> UserInfo:
    """The first user is always an administrator. A user with no password is for a program, and has only keys."""
    actor.require_person("add a user")
    actor.require_admin("add a user")
    name = plain_name(name)
    if not _NAME.fullmatch(name):
        raise InvalidInput("A user's name is 1 to 64 letters a-z, digits and . _ @ + -, such as maria.lopez.")
    if name in RESERVED_NAMES:
        raise InvalidInput(f"The name {name} is kept for Pincite's own use. Choose another.")
    password_hash = None if password is None else hash_new_password(password, name)
    with runtime.session() as session, session.begin():
        take_turn(session)
        is_first = actor.id == LOCAL_USER.id
        if is_first and has_passwords(session):
            raise NotSignedIn("The first user has just been made. Sign in as that user to add more.")
        if is_first and password_hash is None:
            raise InvalidInput("The first user needs a password, or nobody could sign in.")
        if user_named(session, name):
            raise Conflict(f"There is a user {name} already. A name is never used twice, so choose another.")
        user = User(name=name, is_admin=is_admin or is_first, password_hash=password_hash)
        session.add(user)
        record(session, actor, "user.added", [], describe_user(user).model_dump())
    return describe_user(user)


def change_user(
    runtime: Runtime, actor: Actor, name: str, *, is_admin: bool | None = None, disabled: bool | None = None
) -> UserInfo:
    actor.require_person("change a user")
    actor.require_admin("change a user")
    with runtime.session() as session, session.begin():
        take_turn(session)
        user = find_user(session, name)
        user.disabled = user.disabled if disabled is None else disabled
        if (identity := session.get(Identity, user.id)) and is_admin is not None:
            _make_admin_by_hand(session, user, identity, is_admin)
        elif is_admin is not None:
            user.is_admin = is_admin
        can_administer = (is_account(), col(User.is_admin), ~col(User.disabled), can_sign_in())
        if session.exec(select(User.id).where(*can_administer)).first() is None:
            raise Conflict(f"{user.name} is the only administrator who can sign in. Make another one first.")
        if user.disabled:
            end_sessions_of(session, user)
        record(session, actor, "user.changed", [], describe_user(user, identity).model_dump())
    return describe_user(user, identity)


def change_password(
    runtime: Runtime, actor: Actor, name: str, password: str, caller: Caller, *, current: str | None = None
) -> UserInfo:
    """One's own needs the current one, so that a key or an open browser is not enough to take the account."""
    actor.require_person("change a password")
    if plain_name(name) != actor.name:
        actor.require_admin("set another user's password")
    else:
        with runtime.session() as session:
            _refuse_if_signs_on(session, find_user(session, name))
        if not current:
            raise InvalidInput("Changing your own password needs the current one too.")
        try:
            check_password(runtime, name, current, replace(caller, is_signed_in=True))
        except NotSignedIn:
            raise Forbidden("The current password is wrong. An administrator can set a new one for you.") from None
    with runtime.session() as session, session.begin():
        return set_password(session, actor, name, password)


def set_password(session: Session, actor: Actor, name: str, password: str) -> UserInfo:
    """Checks no rights. Whatever the old password let in is signed out. Keys made for programs go on working."""
    password_hash = hash_new_password(password, plain_name(name))
    user = find_user(session, name)
    _refuse_if_signs_on(session, user)
    user.password_hash = password_hash
    session.flush()  # waits for a sign-in that is under way, so that what it makes is ended too
    end_sessions_of(session, user)
    end_login_keys_of(session, user)
    record(session, actor, "user.password_set", [], {"name": user.name})
    return describe_user(user)


def describe_user(user: User, identity: Identity | None = None) -> UserInfo:
    has_password = user.password_hash is not None
    return UserInfo(**user.model_dump(), has_password=has_password, single_sign_on=identity is not None)


def _make_admin_by_hand(session: Session, user: User, identity: Identity, is_admin: bool) -> None:
    by_groups = Mappings(session).rights(identity.issuer, identity.groups)
    if by_groups.is_admin and not is_admin:
        raise Conflict(f"{user.name} is an administrator through a group. Take them out of it at the sign-on provider.")
    if is_admin and not by_groups.admit:
        raise Conflict(f"{user.name} is in no group that has a role, so cannot get in. Put them in one first.")
    identity.made_admin = is_admin and (identity.made_admin or not by_groups.is_admin)  # or it would outlast the group
    settle(session, [user.id])


def _refuse_if_signs_on(session: Session, user: User) -> None:
    """A password would go on working after the provider had shut them out."""
    if session.get(Identity, user.id):
        raise Conflict(f"{user.name} signs in through the sign-on provider, and has no password here. Change it there.")
