"""Routes for where alerts go, and for what has been sent."""

from typing import Annotated

from litestar import delete, get, patch, post, put
from pydantic import BaseModel, Field

from qa_service.actors.actor import Actor
from qa_service.alerts import channels, rounds
from qa_service.alerts.results import Delivery
from qa_service.alerts.transports import ChannelKind
from qa_service.http.alerts import LeadDays, Names
from qa_service.http.parameters import LimitParameter
from qa_service.inputs import Body, Name, Words
from qa_service.runtime import Runtime

Port = Annotated[int, Field(ge=1, le=65_535)]


class NewMailServer(Body):
    """Without a `password`, the stored one is kept if the server and the user are the same."""

    host: Name
    sender: Name
    security: channels.Security = "starttls"
    port: Port | None = None
    username: Name | None = None
    password: Words | None = Field(default=None, repr=False)


class PersonChange(Body):
    email: Name | None = None
    owner_names: Names | None = None


class NewChannel(Body):
    name: Name
    kind: ChannelKind
    address: Words = Field(repr=False)
    collections: Names
    lead_days: LeadDays | None = None
    digest: bool = True


class ChannelChange(Body):
    address: Words | None = Field(default=None, repr=False)
    collections: Names | None = None
    lead_days: LeadDays | None = None
    digest: bool | None = None


class DeliveryList(BaseModel):
    deliveries: list[Delivery]


@get("/alerts/channels", sync_to_thread=True)
def where_alerts_go(runtime: Runtime, actor: Actor) -> channels.Channels:
    """List the mail server, people's addresses and the shared channels, without their secrets."""
    return channels.list_channels(runtime, actor)


@post("/alerts/channels", sync_to_thread=True)
def add_channel(runtime: Runtime, actor: Actor, data: NewChannel) -> channels.Channel:
    """Add a shared channel, which hears of every contract in its collections."""
    return channels.add_channel(runtime, actor, **data.model_dump())


@patch("/alerts/channels/{name:str}", sync_to_thread=True)
def change_channel(runtime: Runtime, actor: Actor, name: str, data: ChannelChange) -> channels.Channel:
    """Change a channel. What is left out stays as it is."""
    return channels.change_channel(runtime, actor, name, **data.model_dump())


@delete("/alerts/channels/{name:str}", sync_to_thread=True)
def remove_channel(runtime: Runtime, actor: Actor, name: str) -> None:
    """Remove a channel."""
    channels.remove_channel(runtime, actor, name)


@post("/alerts/channels/{name:str}/test", status_code=200, sync_to_thread=True)
def try_channel(runtime: Runtime, actor: Actor, name: str) -> Delivery:
    """Send a channel a test. `state` says whether it was taken."""
    return channels.try_channel(runtime, actor, name)


@put("/alerts/mail-server", sync_to_thread=True)
def set_mail_server(runtime: Runtime, actor: Actor, data: NewMailServer) -> channels.MailServer:
    """Set the SMTP server through which all email goes."""
    return channels.set_mail_server(runtime, actor, **data.model_dump())


@delete("/alerts/mail-server", sync_to_thread=True)
def remove_mail_server(runtime: Runtime, actor: Actor) -> None:
    """Stop all email."""
    channels.remove_mail_server(runtime, actor)


@patch("/alerts/people/{name:str}", sync_to_thread=True)
def set_person(runtime: Runtime, actor: Actor, name: str, data: PersonChange) -> channels.Person:
    """Set a person's email address, and the names that they go by as a contract's Owner."""
    return channels.set_person(runtime, actor, name, **data.model_dump())


@post("/alerts/people/{name:str}/test", status_code=200, sync_to_thread=True)
def try_person(runtime: Runtime, actor: Actor, name: str) -> Delivery:
    """Send a person a test email. `state` says whether it was taken."""
    return channels.try_person(runtime, actor, name)


@get("/alerts/deliveries", sync_to_thread=True)
def deliveries(runtime: Runtime, actor: Actor, limit: LimitParameter = 100) -> DeliveryList:
    """List the messages to you, or for an administrator to everyone, with why any failed."""
    return DeliveryList(deliveries=channels.list_deliveries(runtime, actor, limit=limit))


@post("/alerts/send", status_code=200, sync_to_thread=True)
def send_now(runtime: Runtime, actor: Actor) -> rounds.Sent:
    """Send whatever is owed now, without waiting for the hour or for a retry."""
    return rounds.send_now(runtime, actor)


ROUTES = [
    *(where_alerts_go, add_channel, change_channel, remove_channel, try_channel),
    *(set_mail_server, remove_mail_server, set_person, try_person, deliveries, send_now),
]
