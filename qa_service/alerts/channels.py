"""Where alerts go: the mail server, people's addresses and shared channels. Only an administrator sets them."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Literal

from pydantic import BaseModel
from sqlalchemy import delete, true, update
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import Session, col, select

from qa_service.access.collections import find_collection
from qa_service.access.lookup import actor_for, find_user, is_account, login_is_on, plain_name
from qa_service.actors.actor import PINCITE, Actor
from qa_service.actors.tables import User
from qa_service.alerts.audience import USUAL_LEAD_DAYS, Audience, audience_of, checked_email, checked_lead_days
from qa_service.alerts.results import Delivery, Message
from qa_service.alerts.rounds import require_sending
from qa_service.alerts.tables import DeliveryRow, MailServerRow, Recipient
from qa_service.alerts.transports import (
    ChannelKind,
    Undelivered,
    checked_address,
    new_signing_key,
    send,
    shown_address,
)
from qa_service.audit.trail import record
from qa_service.errors import Conflict, InvalidInput, NotFound
from qa_service.loopback import leads_to_this_machine
from qa_service.register.deadlines.service import today
from qa_service.runtime import Runtime
from retrieval.bulk import is_among
from retrieval.tables import Collection

Security = Literal["starttls", "tls", "none"]

_PORTS = {"starttls": 587, "tls": 465, "none": 25}
_HOST = re.compile(r"[a-z0-9]([a-z0-9_.-]{0,251}[a-z0-9])?", re.IGNORECASE | re.ASCII)
_CHANNEL_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")


class MailServer(BaseModel):
    host: str
    port: int
    security: Security
    username: str | None
    has_password: bool
    sender: str

    @property
    def has_usual_port(self) -> bool:
        return self.port == _PORTS[self.security]


class Channel(BaseModel):
    """`address` has only the host, unless it is an email address. A webhook's `signing_key` is shown once."""

    name: str
    kind: ChannelKind
    address: str
    collections: list[str]
    lead_days: list[int]
    digest: bool
    signing_key: str | None = None


class Person(BaseModel):
    """`owner_names` are the ways, besides `name` and `email`, in which a contract's Owner names them."""

    name: str
    email: str | None
    owner_names: list[str]


class Channels(BaseModel):
    """Without a `public_url`, messages have no links."""

    mail_server: MailServer | None
    people: list[Person]
    channels: list[Channel]
    public_url: str | None
    is_sending: bool


def list_channels(runtime: Runtime, actor: Actor) -> Channels:
    actor.require_admin("see where alerts go")
    with runtime.snapshot() as session:
        mail = session.get(MailServerRow, 1)
        people = [audience_of(session, actor)]
        if login_is_on(session):
            users = select(User, Recipient).outerjoin(Recipient).where(is_account(), ~col(User.disabled))
            rows = session.exec(users.order_by(User.name)).all()
            people = [
                Audience(row, actor_for(user)) if row else audience_of(session, actor_for(user)) for user, row in rows
            ]
        shared = select(Recipient).where(col(Recipient.channel).is_not(None)).order_by(col(Recipient.channel))
        return Channels(
            mail_server=_mail_server(mail) if mail else None,
            people=list(map(_person, people)),
            channels=[_channel(session, each) for each in session.exec(shared).all()],
            public_url=runtime.settings.public_url,
            is_sending=runtime.settings.send_alerts,
        )


def set_mail_server(
    runtime: Runtime,
    actor: Actor,
    *,
    host: str,
    sender: str,
    security: Security = "starttls",
    port: int | None = None,
    username: str | None = None,
    password: str | None = None,
) -> MailServer:
    """A stored password is kept only for the same server and user, so that it cannot be sent somewhere else."""
    _require_right(actor, "set the mail server")
    host, username = host.strip().lower(), (username or "").strip() or None
    if not _HOST.fullmatch(host):
        raise InvalidInput("Give the mail server's name alone, such as smtp.example.com. The port is given apart.")
    if password and not username:
        raise InvalidInput("A password needs its user name.")
    if username and security == "none" and not leads_to_this_machine(host):
        raise InvalidInput("The password would cross the network in the clear. Choose starttls or tls.")
    where = {"host": host, "port": port or _PORTS[security], "security": security, "username": username}
    with runtime.session() as session, session.begin():
        old = session.get(MailServerRow, 1)
        kept = old.password if old and old.model_dump(include=set(where)) == where else None
        row = MailServerRow.model_validate(where | {"password": password or kept, "sender": checked_email(sender)})
        values = row.model_dump()
        session.exec(insert(MailServerRow).values(values).on_conflict_do_update(index_elements=["id"], set_=values))
        session.exec(update(Recipient).filter_by(kind="email").values(next_look_at=None))
        record(session, actor, "mail_server.set", [], _mail_server(row).model_dump())
    return _mail_server(row)


def remove_mail_server(runtime: Runtime, actor: Actor) -> None:
    _require_right(actor, "remove the mail server")
    with runtime.session() as session, session.begin():
        if session.exec(delete(MailServerRow)).rowcount:
            record(session, actor, "mail_server.removed", [], {})


def set_person(
    runtime: Runtime, actor: Actor, name: str, *, email: str | None = None, owner_names: Sequence[str] | None = None
) -> Person:
    """What is left out stays as it is. An empty `email` takes the address away."""
    _require_right(actor, "set where a person's alerts go")
    with runtime.session() as session, session.begin():
        audience = audience_of(session, _named(session, actor, name), to_change=True)
        own = audience.recipient
        if email is not None:
            own.address = checked_email(email) if email.strip() else None
        if owner_names is not None:
            own.owner_names = list(dict.fromkeys(filter(None, map(str.strip, owner_names))))
        own.next_look_at = None
        record(session, actor, "alert_address.set", [], _person(audience).model_dump())
    return _person(audience)


def add_channel(
    runtime: Runtime,
    actor: Actor,
    name: str,
    kind: ChannelKind,
    address: str,
    collections: Sequence[str],
    *,
    lead_days: Sequence[int] | None = None,
    digest: bool = True,
) -> Channel:
    _require_right(actor, "add a channel")
    if not _CHANNEL_NAME.fullmatch(name := _plain(name)):
        raise InvalidInput("A channel's name is 1 to 40 letters a-z, digits, _ and -, such as legal-team.")
    row = Recipient(
        channel=name,
        kind=kind,
        address=checked_address(kind, address),
        signing_key=new_signing_key() if kind == "webhook" else None,
        lead_days=checked_lead_days(USUAL_LEAD_DAYS if lead_days is None else lead_days),
        wants_digest=digest,
    )
    with runtime.session() as session, session.begin():
        _give(session, actor, row, collections)
        adding = insert(Recipient).values(row.model_dump()).on_conflict_do_nothing().returning(col(Recipient.id))
        if session.exec(adding).first() is None:
            raise Conflict(f"There is a channel {name} already. Change that one, or choose another name.")
        added = _channel(session, row)
        record(session, actor, "channel.added", [], added.model_dump())
    return added.model_copy(update={"signing_key": row.signing_key})


def change_channel(
    runtime: Runtime,
    actor: Actor,
    name: str,
    *,
    address: str | None = None,
    collections: Sequence[str] | None = None,
    lead_days: Sequence[int] | None = None,
    digest: bool | None = None,
) -> Channel:
    _require_right(actor, "change a channel")
    with runtime.session() as session, session.begin():
        row = _find_channel(session, name)
        row.address = row.address if address is None else checked_address(_channel(session, row).kind, address)
        row.lead_days = row.lead_days if lead_days is None else checked_lead_days(lead_days)
        row.wants_digest = row.wants_digest if digest is None else digest
        row.next_look_at = None
        if collections is not None:
            _give(session, actor, row, collections)
        changed = _channel(session, row)
        record(session, actor, "channel.changed", [], changed.model_dump() | {"has_new_address": address is not None})
    return changed


def remove_channel(runtime: Runtime, actor: Actor, name: str) -> None:
    _require_right(actor, "remove a channel")
    with runtime.session() as session, session.begin():
        session.delete(row := _find_channel(session, name))
        record(session, actor, "channel.removed", [], {"name": row.channel})


def try_channel(runtime: Runtime, actor: Actor, name: str) -> Delivery:
    _require_right(actor, "test a channel")
    with runtime.session() as session:
        audience = Audience(_find_channel(session, name), PINCITE)
    return _try(runtime, audience)


def try_person(runtime: Runtime, actor: Actor, name: str) -> Delivery:
    _require_right(actor, "test a person's address")
    with runtime.session() as session, session.begin():
        audience = audience_of(session, _named(session, actor, name), to_change=True)
    if not audience.address:
        raise Conflict(f"{audience.name} has no email address. Set one first.")
    return _try(runtime, audience)


def list_deliveries(runtime: Runtime, actor: Actor, *, limit: int = 100) -> list[Delivery]:
    """One's own, or everyone's for an administrator. Those that still wait come first, then the newest."""
    with runtime.snapshot() as session:
        own = true() if actor.is_admin else col(Recipient.id) == audience_of(session, actor).recipient.id
        query = select(DeliveryRow, Recipient, User.name).select_from(DeliveryRow).join(Recipient).outerjoin(User)
        order = (col(DeliveryRow.state) != "waiting", col(DeliveryRow.made_at).desc())
        return [_delivery(*row) for row in session.exec(query.where(own).order_by(*order).limit(limit))]


def _try(runtime: Runtime, audience: Audience) -> Delivery:
    """It names no contract, and is not tried again."""
    require_sending(runtime)
    row = DeliveryRow(recipient_id=audience.recipient.id, made_on=today(), is_test=True, tries=1)
    with runtime.session() as session:
        mail = session.get(MailServerRow, 1)
    try:
        send(audience, mail, Message(id=row.id, type="test", day=row.made_on), runtime.settings.public_url)
        row.state, row.sent_at = "sent", datetime.now(UTC)
    except Undelivered as error:
        row.state, row.error = "failed", str(error)
    with runtime.session() as session, session.begin():
        if session.get(Recipient, row.recipient_id, with_for_update={"key_share": True}):
            session.add(row)
    return _delivery(row, audience.recipient, audience.name)


def _require_right(actor: Actor, action: str) -> None:
    actor.require_person(action)
    actor.require_admin(action)


def _named(session: Session, actor: Actor, name: str) -> Actor:
    """With no users, the data folder's owner is no account that could be looked up."""
    return actor if plain_name(name) == actor.user_name else actor_for(find_user(session, name))


def _plain(name: str) -> str:
    return "-".join(plain_name(name).removeprefix("#").split())


def _find_channel(session: Session, name: str) -> Recipient:
    if row := session.exec(select(Recipient).where(Recipient.channel == _plain(name))).first():
        return row
    raise NotFound(f"There is no channel {name[:40]!r}. `GET /alerts/channels` lists them.")


def _give(session: Session, actor: Actor, channel: Recipient, collections: Sequence[str]) -> None:
    if not collections:
        raise InvalidInput("Name at least one collection. Everyone in the channel will hear of its contracts.")
    channel.collection_ids = list({find_collection(session, actor, name).id for name in collections})


def _mail_server(row: MailServerRow) -> MailServer:
    return MailServer(**row.model_dump(), has_password=bool(row.password))


def _person(audience: Audience) -> Person:
    return Person(name=audience.name, email=audience.address, owner_names=audience.recipient.owner_names)


def _channel(session: Session, row: Recipient) -> Channel:
    return Channel.model_validate(
        {
            "name": row.channel,
            "kind": row.kind,
            "address": shown_address(row.kind, row.address or ""),
            "collections": sorted(
                session.exec(select(Collection.name).where(is_among(Collection.id, row.collection_ids)))
            ),
            "lead_days": row.lead_days,
            "digest": row.wants_digest,
        }
    )


def _delivery(row: DeliveryRow, recipient: Recipient, user_name: str | None) -> Delivery:
    return Delivery.model_validate(row.model_dump() | {"to": recipient.channel or user_name, "kind": recipient.kind})
