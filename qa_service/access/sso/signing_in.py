"""Turns single sign-on on, and signs people in. An account is known by issuer and subject, and by nothing else."""

import hmac
import logging
from datetime import UTC, datetime, timedelta
from itertools import count

from sqlalchemy import delete
from sqlmodel import Session, col, select

from qa_service.access.limits import Limit, spend
from qa_service.access.lookup import RESERVED_NAMES, has_passwords, take_turn, user_named
from qa_service.access.sso.claims import Person
from qa_service.access.sso.provider import Proofs, Provider, provider_of
from qa_service.access.sso.standing import Mappings, settle
from qa_service.access.sso.tables import Identity, ProviderRow
from qa_service.access.users import describe_user
from qa_service.actors.actor import PINCITE
from qa_service.actors.tables import User
from qa_service.audit.trail import record
from qa_service.errors import Forbidden, NotFound, NotSignedIn, SetupError
from qa_service.runtime import Runtime

TRUSTED_FOR = timedelta(hours=12)  # after the provider's last word
_MOST_GROUPS_NAMED = 10
_SIGN_INS_A_MINUTE = 600  # from one address, which a whole office may share
_log = logging.getLogger(__name__)


def turn_on(runtime: Runtime) -> None:
    """Before the server listens. A new provider must answer first, so that a mistyped one locks nobody out."""
    if (provider := provider_of(runtime.settings)) is None:
        return
    wanted = ProviderRow(issuer=provider.issuer, admin_groups=runtime.settings.oidc_admin_groups)
    with runtime.session() as session:
        known = session.get(ProviderRow, provider.issuer)
        if not wanted.admin_groups and not has_passwords(session):
            raise SetupError("Nobody could administer Pincite. Set PINCITE_OIDC_ADMIN_GROUPS, or PINCITE_ADMIN.")
    if known is None:
        provider.discover()
    elif known.admin_groups == wanted.admin_groups:
        return
    with runtime.session() as session, session.begin():
        take_turn(session)
        session.exec(delete(ProviderRow))
        session.add(wanted)
        settle(session)
        record(session, PINCITE, "sso.set", [], wanted.model_dump())


def sign_in_address(runtime: Runtime, callback: str, secret: str) -> str:
    return _provider(runtime).sign_in_address(callback, Proofs.of(secret))


def sign_in(runtime: Runtime, callback: str, secret: str, *, state: str, code: str, address: str) -> User:
    """`secret` is the browser's own, from when it set out. `state` and `code` are what it came back with."""
    provider, proofs = _provider(runtime), Proofs.of(secret)
    if not (secret and code and hmac.compare_digest(proofs.state.encode(), state.encode(errors="replace"))):
        raise NotSignedIn("This sign-in took too long, was used already, or began in another browser. Start again.")
    limit = Limit(f"sign-ons from {address}", _SIGN_INS_A_MINUTE, timedelta(minutes=1), "There were too many sign-ins.")
    spend(runtime.database, limit)
    tokens = provider.trade(code, callback, proofs)
    person = provider.person(tokens, proofs.nonce)
    with runtime.session() as session, session.begin():
        take_turn(session)
        is_admitted = Mappings(session).rights(provider.issuer, person.groups or []).admit
        user = _account_of(session, provider, person, tokens.get("refresh_token"), may_add=is_admitted)
    # Only now, so that what they have lost stays lost.
    if user is None or not is_admitted:
        _log.warning("A sign-on from %s was refused: it has no mapped group.", address)
        raise Forbidden(_no_group(provider, person))
    if user.disabled:
        raise Forbidden(f"Your account, {user.name}, is disabled in Pincite. Ask an administrator.")
    return user


def confirm(identity: Identity, groups: list[str]) -> None:
    identity.groups = groups
    identity.asked_at = identity.confirmed_at = datetime.now(UTC)
    identity.trusted_until = identity.confirmed_at + TRUSTED_FOR


def _provider(runtime: Runtime) -> Provider:
    if provider := provider_of(runtime.settings):
        return provider
    raise NotFound("Single sign-on is not set up on this server. Its operator can set PINCITE_OIDC_ISSUER.")


def _account_of(
    session: Session, provider: Provider, person: Person, refresh_token: str | None, *, may_add: bool
) -> User | None:
    is_theirs = (col(Identity.issuer) == provider.issuer) & (col(Identity.subject) == person.subject)
    if identity := session.exec(select(Identity).where(is_theirs)).first():
        user = session.get_one(User, identity.user_id)
    elif may_add:
        session.add(user := User(name=_free_name(session, person.name)))
        session.flush()
        session.add(identity := Identity(user_id=user.id, issuer=provider.issuer, subject=person.subject))
        known_as = {"issuer": provider.issuer, "subject": person.subject}
        record(session, PINCITE, "user.added", [], describe_user(user, identity).model_dump() | known_as)
    else:
        return None
    confirm(identity, person.groups or [])
    identity.refresh_token = refresh_token or identity.refresh_token  # Google gives one only the first time
    settle(session, [user.id])
    return user


def _free_name(session: Session, wanted: str) -> str:
    names = (wanted if number == 1 else f"{wanted}-{number}" for number in count(1))
    return next(name for name in names if name not in RESERVED_NAMES and user_named(session, name) is None)


def _no_group(provider: Provider, person: Person) -> str:
    if not person.groups:
        return (
            f"The sign-on provider knows you, but names no group of yours in its claim “{provider.groups_claim}”, and"
            " roles in Pincite come from groups. Ask an administrator to put you in one, or to have that claim sent."
        )
    named, more = ", ".join(person.groups[:_MOST_GROUPS_NAMED]), len(person.groups) - _MOST_GROUPS_NAMED
    return (
        f"None of your groups has a role in Pincite. Yours are: {named}{f', and {more} more' * (more > 0)}."
        " Ask an administrator to give one of them a role, or to put you in one that has."
    )
