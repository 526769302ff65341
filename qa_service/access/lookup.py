"""Finds users, and says whether there are any."""

from uuid import UUID

from sqlalchemy import ColumnElement, func
from sqlmodel import Session, col, select

from qa_service.access.sso.tables import Identity, ProviderRow
from qa_service.actors.actor import LOCAL_USER, Actor
from qa_service.actors.tables import User
from qa_service.errors import Conflict, NotFound

RESERVED_NAMES = frozenset({LOCAL_USER.name, "pincite"})
_USERS_LOCK = 0x70696E75
_HAS_PASSWORD = col(User.password_hash).is_not(None)


def is_account() -> ColumnElement[bool]:
    """Every user but the one who stands for the data folder's owner."""
    return col(User.id) != LOCAL_USER.id


def can_sign_in() -> ColumnElement[bool]:
    """People, with a password or through the provider. The other users are programs."""
    return _HAS_PASSWORD | col(User.id).in_(select(Identity.user_id))


def is_person(session: Session, user: User) -> bool:
    return user.password_hash is not None or session.get(Identity, user.id) is not None


def has_passwords(session: Session) -> bool:
    return session.exec(select(User.id).where(_HAS_PASSWORD).limit(1)).first() is not None


def login_is_on(session: Session) -> bool:
    """For good: neither a password nor the provider's row is ever taken away."""
    return session.exec(select(select(User.id).where(_HAS_PASSWORD).exists() | select(ProviderRow).exists())).one()


def take_turn(session: Session) -> None:
    """Two at once could both be the first user, remove each other as the last administrator, or take one name."""
    session.exec(select(func.pg_advisory_xact_lock(_USERS_LOCK)))


def first_admin_id(session: Session) -> UUID | None:
    """The longest-standing of those who can sign in."""
    admins = select(User.id).where(col(User.is_admin), ~col(User.disabled), can_sign_in())
    return session.exec(admins.order_by(col(User.created_at)).limit(1)).first()


def require_login_on(session: Session) -> None:
    if not login_is_on(session):
        raise Conflict("There are no users yet, so no login is needed. Make the first with: pincite user add NAME")


def plain_name(typed: str) -> str:
    """A phone's keyboard starts with a capital and ends with a space."""
    return typed.strip().lower()


def user_named(session: Session, name: str) -> User | None:
    if not name.isprintable():  # no user's name is, and Postgres refuses NUL
        return None
    return session.exec(select(User).where(User.name == plain_name(name), is_account())).first()


def find_user(session: Session, name: str) -> User:
    if user := user_named(session, name.strip()):
        return user
    raise NotFound(f"There is no user {name[:64]!r}. An administrator can list them with: pincite user list")


def actor_for(user: User) -> Actor:
    return Actor(user.id, user.name, user.is_admin)
