"""Works out the roles of those who sign in through the provider, and writes them where everyone's are."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple
from uuid import UUID

from sqlalchemy import delete
from sqlmodel import Session, col, select

from qa_service.access.sso.tables import GroupRole, Identity, PersonalRole, ProviderRow
from qa_service.actors.actor import PINCITE, Role
from qa_service.actors.tables import Membership, User
from qa_service.audit.trail import record
from retrieval.bulk import is_among
from retrieval.tables import Collection

Roles = dict[UUID, int]  # by collection


class Rights(NamedTuple):
    is_admin: bool
    roles: Roles

    @property
    def admit(self) -> bool:
        return self.is_admin or bool(self.roles)


class Mappings:
    def __init__(self, session: Session) -> None:
        self._provider = session.exec(select(ProviderRow)).first()
        self._mapped: defaultdict[str, list[GroupRole]] = defaultdict(list)
        for each in session.exec(select(GroupRole)):
            self._mapped[each.group_name].append(each)

    def rights(self, issuer: str, groups: list[str]) -> Rights:
        """An earlier provider's groups give nothing, whatever they are called."""
        if self._provider is None or issuer != self._provider.issuer:
            return Rights(False, {})
        is_admin = not set(self._provider.admin_groups).isdisjoint(groups)
        given = [(row.collection_id, row.role) for each in groups for row in self._mapped[each]]
        return Rights(is_admin, _highest(given))


def settle(session: Session, user_ids: Iterable[UUID] | None = None) -> None:
    """For these people, or all. The caller has taken the users' turn. It records each change, so it comes late."""
    chosen = [] if user_ids is None else [is_among(Identity.user_id, set(user_ids))]
    mappings, held, personal = Mappings(session), defaultdict[UUID, Roles](dict), defaultdict[UUID, Roles](dict)
    for table, roles in ((Membership, held), (PersonalRole, personal)):
        query = select(table.user_id, table.collection_id, table.role)
        for user_id, place, role in session.exec(query.where(table.user_id == Identity.user_id, *chosen)):
            roles[user_id][place] = role
    changed = []
    for identity, user in session.exec(select(Identity, User).join(User).where(*chosen)).all():
        due = mappings.rights(identity.issuer, identity.groups)
        if due.admit:
            with_own = _highest([*due.roles.items(), *personal[user.id].items()])
            due = Rights(due.is_admin or identity.made_admin, with_own)
        if due != (user.is_admin, held[user.id]):
            user.is_admin = due.is_admin
            session.exec(delete(Membership).where(col(Membership.user_id) == user.id))
            session.add_all(Membership(user_id=user.id, collection_id=at, role=role) for at, role in due.roles.items())
            changed.append((user.name, due))
    names = dict(session.exec(select(Collection.id, Collection.name)).all()) if changed else {}
    for name, due in changed:
        named = {names[place]: Role(role).name.lower() for place, role in due.roles.items()}
        record(session, PINCITE, "user.roles_followed", [], {"name": name, "is_admin": due.is_admin, "roles": named})


def why_kept_out(session: Session, user_id: UUID) -> str | None:
    """None for someone with a password, and for a program."""
    has_role = select(Membership).where(Membership.user_id == user_id).exists()
    query = select(Identity.trusted_until, col(User.is_admin) | has_role).join(User).where(User.id == user_id)
    if (found := session.exec(query).first()) is None:
        return None
    if found[0] <= datetime.now(UTC):
        return "The sign-on provider has not confirmed you lately. Sign in with a browser, and your keys work again."
    return None if found[1] else "You are no longer in any group that has a role in Pincite. Ask an administrator."


def _highest(roles: Iterable[tuple[UUID, int]]) -> Roles:
    return dict(sorted(roles, key=lambda each: each[1]))
