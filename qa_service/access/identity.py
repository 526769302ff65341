"""Decides who sent a request, from what came with it."""

import hmac
from dataclasses import dataclass, field
from datetime import timedelta

from sqlmodel import Session

from qa_service.access.keys import holder_of_key
from qa_service.access.limits import Limit, spend
from qa_service.access.lookup import login_is_on
from qa_service.access.peers import Address, comes_from
from qa_service.access.sessions import holder_of_session
from qa_service.access.sso.standing import why_kept_out
from qa_service.access.tokens import digest
from qa_service.actors.actor import LOCAL_USER, Actor
from qa_service.errors import NotSignedIn
from qa_service.owner import owner_accounts, owner_key
from qa_service.runtime import Runtime


@dataclass(frozen=True)
class Credentials:
    key: str | None = field(repr=False)
    session_token: str | None = field(repr=False)
    direct_connection: tuple[Address, Address] | None  # its two ends, if on loopback with no sign of a proxy


def identify(runtime: Runtime, credentials: Credentials) -> Actor:
    """Nothing is remembered between requests, so a revoked key or a lost role takes effect at once, on every server."""
    with runtime.session() as session, session.begin():
        holder = _holder(session, credentials)
        has_link_session = holder == LOCAL_USER
        if (holder is None or has_link_session) and login_is_on(session):
            raise NotSignedIn(_why_not(credentials))
        if holder and (cause := why_kept_out(session, holder.id)):
            raise NotSignedIn(cause)
    if holder is None or has_link_session:
        if has_link_session or _is_owner_key(credentials.key) or _is_owners_connection(credentials):
            return LOCAL_USER
        raise NotSignedIn(
            "With no users, Pincite answers only the account that owns its data folder, and not through a proxy."
            " As that account, run `pincite login` for a link, or send the key in the folder's file owner-key."
            " To let others in, run: pincite user add NAME"
        )
    if most := runtime.settings.rate_limit:
        refusal = f"A user may make {most:,} requests a minute (PINCITE_RATE_LIMIT)."
        spend(runtime.database, Limit(f"requests by {holder.id}", most, timedelta(minutes=1), refusal))
    return holder


def _holder(session: Session, credentials: Credentials) -> Actor | None:
    if credentials.key is not None:
        return holder_of_key(session, credentials.key)
    return holder_of_session(session, credentials.session_token) if credentials.session_token else None


def _is_owner_key(key: str | None) -> bool:
    return bool(key) and hmac.compare_digest(digest(key or ""), digest(owner_key()))


def _is_owners_connection(credentials: Credentials) -> bool:
    return credentials.direct_connection is not None and comes_from(owner_accounts(), *credentials.direct_connection)


def _why_not(credentials: Credentials) -> str:
    if credentials.key is not None and not _is_owner_key(credentials.key):
        return "The key is wrong, revoked or expired, or its user is disabled. Get another: pincite login"
    if credentials.session_token:
        return "Your session has ended. Sign in again in another tab, then repeat this."
    return (
        "Sign in first: run `pincite login NAME` or, for single sign-on, `pincite login --browser`."
        " A program sends an API key as `Authorization: Bearer KEY`."
    )
