"""Who holds which role in which collection."""

from typing import Literal

from pydantic import BaseModel
from sqlalchemy import ColumnElement, any_, delete, func
from sqlmodel import Session, col, select

from qa_service.access.collections import find_collection
from qa_service.access.lookup import find_user, login_is_on, take_turn
from qa_service.access.sso.standing import settle
from qa_service.access.sso.tables import GroupRole, Identity, PersonalRole
from qa_service.actors.actor import Actor, Role
from qa_service.actors.tables import Membership, User
from qa_service.audit.trail import record
from qa_service.errors import Conflict
from qa_service.runtime import Runtime
from retrieval.tables import Collection

RoleName = Literal["reader", "reviewer", "admin"]
ROLE_NAMES: dict[int, RoleName] = {Role.READER: "reader", Role.REVIEWER: "reviewer", Role.ADMIN: "admin"}


class HeldRole(BaseModel):
    """`group` is the sign-on provider's group that gives the role, if one does."""

    collection: str
    user: str
    role: RoleName
    group: str | None


class Standing(BaseModel):
    """An administrator needs no `roles`. `login` is false until the first user is made."""

    name: str
    is_admin: bool
    login: bool
    single_sign_on: bool
    roles: list[HeldRole]


def standing_of(runtime: Runtime, actor: Actor) -> Standing:
    with runtime.session() as session:
        own = _held(session, col(User.id) == actor.id)
        login, signs_on = login_is_on(session), session.get(Identity, actor.id) is not None
        return Standing(name=actor.name, is_admin=actor.is_admin, login=login, single_sign_on=signs_on, roles=own)


def role_in(runtime: Runtime, actor: Actor, collection: str) -> Role | None:
    if actor.is_admin:
        return Role.ADMIN
    with runtime.session() as session:
        own = _held(session, (col(User.id) == actor.id) & (func.lower(Collection.name) == func.lower(collection)))
    return Role[own[0].role.upper()] if own else None


def list_roles(runtime: Runtime, actor: Actor) -> list[HeldRole]:
    """One's own, and everyone's in the collections where one is an admin."""
    with runtime.session() as session:
        return _held(session, (col(User.id) == actor.id) | actor.collections(Role.ADMIN))


def set_role(runtime: Runtime, actor: Actor, collection: str, name: str, role: RoleName | None) -> None:
    """None takes the role away. An administrator who names a new collection makes it."""
    actor.require_person("give or take a role")
    with runtime.session() as session, session.begin():
        take_turn(session)
        place = find_collection(session, actor, collection, Role.ADMIN, create=role is not None)
        user = find_user(session, name)
        held = {"user_id": user.id, "collection_id": place.id}
        signs_on = session.get(Identity, user.id) is not None
        table = PersonalRole if signs_on else Membership
        removed = session.exec(delete(table).filter_by(**held)).rowcount
        if role:
            session.add(table(**held, role=Role[role.upper()]))
        if signs_on:
            settle(session, [user.id])
            now = next(iter(_held(session, (col(User.id) == user.id) & (col(Collection.id) == place.id))), None)
            if role and not now:
                raise Conflict(f"{user.name} is in no group that has a role, so cannot get in. Put them in one first.")
            if now and now.role != role and not (removed and role is None):
                raise Conflict(
                    f"{user.name} has the {now.role} role in {place.name} through the group {now.group}. Take them"
                    " out of it at the sign-on provider, or have an administrator change the group's role."
                )
        record(session, actor, "role.set", [], {"collection": place.name, "user": user.name, "role": role})


def _held(session: Session, condition: ColumnElement[bool]) -> list[HeldRole]:
    giver = select(func.min(GroupRole.group_name)).where(
        GroupRole.collection_id == Membership.collection_id,
        GroupRole.role == Membership.role,
        GroupRole.group_name == any_(col(Identity.groups)),
        Identity.user_id == Membership.user_id,
    )
    query = select(Collection.name, User.name, Membership.role, giver.correlate(Membership).scalar_subquery())
    query = query.select_from(Membership).join(Collection).join(User)
    rows = session.exec(query.where(condition).order_by(Collection.name, User.name))
    return [HeldRole(collection=place, user=user, role=ROLE_NAMES[role], group=by) for place, user, role, by in rows]
