"""Which of the provider's groups holds which role in which collection."""

from pydantic import BaseModel
from sqlalchemy import any_, delete, func, literal
from sqlmodel import col, select

from qa_service.access.collections import find_collection
from qa_service.access.lookup import take_turn
from qa_service.access.roles import ROLE_NAMES, RoleName
from qa_service.access.sso.standing import settle
from qa_service.access.sso.tables import GroupRole, Identity, ProviderRow
from qa_service.actors.actor import Actor, Role
from qa_service.audit.trail import record
from qa_service.errors import InvalidInput, NotFound
from qa_service.runtime import Runtime
from retrieval.tables import Collection

LONGEST_GROUP = 500
_IS_CURRENT = col(Identity.issuer) == ProviderRow.issuer


class MappedGroup(BaseModel):
    """`members` counts those in the group who have signed in."""

    group: str
    collection: str
    role: RoleName
    members: int


class Groups(BaseModel):
    """`issuer` is null until single sign-on is on. `seen` has every group of someone who has signed in."""

    issuer: str | None
    admin_groups: list[str]
    groups: list[MappedGroup]
    seen: list[str]


def list_groups(runtime: Runtime, actor: Actor) -> Groups:
    actor.require_admin("list the groups")
    with runtime.snapshot() as session:
        provider = session.exec(select(ProviderRow)).first()
        each_group = select(func.unnest(Identity.groups).label("name")).join(ProviderRow, _IS_CURRENT).subquery()
        members = dict(session.exec(select(each_group.c.name, func.count()).group_by(each_group.c.name)).all())
        query = select(GroupRole.group_name, Collection.name, GroupRole.role).join(Collection)
        rows = session.exec(query.order_by(Collection.name, GroupRole.group_name)).all()
    return Groups(
        issuer=provider.issuer if provider else None,
        admin_groups=provider.admin_groups if provider else [],
        groups=[
            MappedGroup(group=group, collection=place, role=ROLE_NAMES[role], members=members.get(group, 0))
            for group, place, role in rows
        ],
        seen=sorted(members),
    )


def set_group_role(runtime: Runtime, actor: Actor, collection: str, group: str, role: RoleName | None) -> None:
    """None takes the role away. It lets new people into Pincite, so a collection's own admin may not do it."""
    actor.require_person("give a group a role")
    actor.require_admin("give a group a role")
    group = group.strip()
    if not 0 < len(group) <= LONGEST_GROUP or not group.isprintable():
        raise InvalidInput(f"Name the group as the provider does, in 1 to {LONGEST_GROUP} printable characters.")
    with runtime.session() as session, session.begin():
        take_turn(session)
        place = find_collection(session, actor, collection, Role.ADMIN, create=role is not None)
        had_one = session.exec(delete(GroupRole).filter_by(group_name=group, collection_id=place.id)).rowcount
        if role:
            session.add(GroupRole(group_name=group, collection_id=place.id, role=Role[role.upper()]))
        elif not had_one:
            raise NotFound(f"{group[:100]!r} has no role in {place.name}. `pincite group list` has the exact names.")
        settle(session, session.exec(select(Identity.user_id).where(literal(group) == any_(col(Identity.groups)))))
        record(session, actor, "group.set", [], {"collection": place.name, "group": group, "role": role})
