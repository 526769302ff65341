"""Asks the provider about each person again and again, so that leaving a group or the company needs no sign-in."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from uuid import UUID

from sqlalchemy import func, update
from sqlmodel import Session, col, select

from qa_service.access.keys import end_login_keys_of
from qa_service.access.lookup import take_turn
from qa_service.access.sessions import end_sessions_of
from qa_service.access.sso.provider import Provider, Refused, provider_of
from qa_service.access.sso.signing_in import confirm
from qa_service.access.sso.standing import settle
from qa_service.access.sso.tables import Identity, ProviderRow
from qa_service.actors.actor import PINCITE
from qa_service.actors.tables import User
from qa_service.audit.trail import record
from qa_service.errors import PinciteError, SetupError
from qa_service.runtime import Runtime

ASKED_EVERY = timedelta(minutes=15)
ROLES_KEPT_FOR = timedelta(days=30)  # with no word from the provider, so that someone on leave still gets their alerts
_PAUSE_SECONDS = 60
_log = logging.getLogger(__name__)


@contextmanager
def rechecking_in_background(runtime: Runtime) -> Iterator[None]:
    """No request waits for the provider. Any number of servers may do this at once."""
    done = threading.Event()

    def keep_on() -> None:
        while not done.is_set():
            try:
                recheck(runtime)
            except Exception:  # the database may be back by the next round
                _log.exception("People could not be checked with the sign-on provider.")
            done.wait(_PAUSE_SECONDS)

    with runtime.session() as session:
        if session.exec(select(ProviderRow)).first():
            threading.Thread(target=keep_on, name="sso-recheck", daemon=True).start()
    try:
        yield
    finally:
        done.set()


def recheck(runtime: Runtime) -> None:
    provider, faults = provider_of(runtime.settings), []
    before = datetime.now(UTC) - ASKED_EVERY  # fixed, so that a round ends however slow the provider is
    while provider and (due := _claim_next(runtime, provider, before)):
        try:
            _ask_about(runtime, provider, *due)
        except PinciteError as error:
            faults.append(error)
    if faults:
        _log.warning("%d people could not be checked with the sign-on provider. %s", len(faults), faults[-1])
    with runtime.session() as session, session.begin():
        take_turn(session)
        is_stale = (col(Identity.confirmed_at) < func.now() - ROLES_KEPT_FOR) & (func.cardinality(Identity.groups) > 0)
        forgetting = update(Identity).where(is_stale).values(groups=[]).returning(col(Identity.user_id))
        settle(session, session.connection().execute(forgetting).scalars().all())


def _claim_next(runtime: Runtime, provider: Provider, before: datetime) -> tuple[UUID, str] | None:
    """A provider that sees one refresh token twice may take it for stolen, so one server claims each."""
    query = select(Identity).join(User).where(Identity.issuer == provider.issuer, ~col(User.disabled))
    query = query.where(col(Identity.refresh_token).is_not(None), col(Identity.asked_at) < before)
    with runtime.session() as session, session.begin():
        due = session.exec(query.limit(1).with_for_update(of=Identity, skip_locked=True)).first()
        if due is None:
            return None
        due.asked_at = datetime.now(UTC)
        return due.user_id, str(due.refresh_token)


def _ask_about(runtime: Runtime, provider: Provider, user_id: UUID, refresh_token: str) -> None:
    try:
        tokens = provider.refresh(refresh_token)
    except Refused:
        with _unless_signed_in_meanwhile(runtime, user_id, refresh_token) as (session, identity):
            if identity:
                _sign_out(session, identity)
        return
    # Kept before anything else can fail: the old one may have been spent.
    renewed = tokens.get("refresh_token") or refresh_token
    with _unless_signed_in_meanwhile(runtime, user_id, refresh_token) as (_, identity):
        if identity:
            identity.refresh_token = renewed
    person = provider.person(tokens)
    if person.groups is None and "id_token" not in tokens:  # which is not to say that they are in none
        raise SetupError(f"When asked again, it sends no “{provider.groups_claim}”. Have it send that at `userinfo`.")
    with _unless_signed_in_meanwhile(runtime, user_id, renewed) as (session, identity):
        if identity and identity.subject == person.subject:
            confirm(identity, person.groups or [])
            settle(session, [user_id])


@contextmanager
def _unless_signed_in_meanwhile(
    runtime: Runtime, user_id: UUID, refresh_token: str
) -> Iterator[tuple[Session, Identity | None]]:
    """A sign-in brings newer word, and a new token."""
    with runtime.session() as session, session.begin():
        take_turn(session)
        query = select(Identity).where(Identity.user_id == user_id, Identity.refresh_token == refresh_token)
        yield session, session.exec(query).first()


def _sign_out(session: Session, identity: Identity) -> None:
    """They have left, or their password was reset: the provider does not say which."""
    identity.refresh_token, identity.trusted_until = None, datetime.now(UTC)
    user = session.get_one(User, identity.user_id)
    end_sessions_of(session, user)
    end_login_keys_of(session, user)
    record(session, PINCITE, "user.signed_out", [], {"name": user.name})
