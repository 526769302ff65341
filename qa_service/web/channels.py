"""Where alerts go, for administrators."""

from litestar import get, post
from litestar.params import URLEncodedBody
from litestar.response import Redirect

from qa_service.access.collections import list_collections
from qa_service.actors.actor import Actor
from qa_service.alerts import channels, rounds
from qa_service.alerts.audience import USUAL_LEAD_DAYS
from qa_service.alerts.results import Delivery
from qa_service.alerts.transports import ChannelKind
from qa_service.http.channels import Port
from qa_service.inputs import Name, Words
from qa_service.runtime import Runtime
from qa_service.web.alerts import TypedDays
from qa_service.web.forms import Form
from qa_service.web.rendering import Page, page, see

_DELIVERIES_SHOWN = 50


class MailServerForm(Form):
    host: Name
    sender: Name
    security: channels.Security
    port: Port | None = None
    username: Name | None = None
    password: Words | None = None


class PersonForm(Form):
    email: Name = ""
    owner_names: Words = ""
    test: bool = False


class ChannelForm(Form):
    address: Words | None = None
    collections: tuple[Name, ...] = ()
    lead_days: TypedDays
    digest: bool = False


class NewChannelForm(ChannelForm):
    name: Name
    kind: ChannelKind
    address: Words


def _screen(
    runtime: Runtime,
    actor: Actor,
    *,
    added: channels.Channel | None = None,
    tried: Delivery | None = None,
    sent: rounds.Sent | None = None,
) -> Page:
    return page(
        "alerts/channels.html",
        actor,
        found=channels.list_channels(runtime, actor),
        collections=list_collections(runtime, actor),
        deliveries=channels.list_deliveries(runtime, actor, limit=_DELIVERIES_SHOWN),
        usual_days=USUAL_LEAD_DAYS,
        added=added,
        tried=tried,
        sent=sent,
    )


@get("/alerts/channels", sync_to_thread=True)
def where_alerts_go(runtime: Runtime, actor: Actor) -> Page:
    return _screen(runtime, actor)


@post("/alerts/mail-server", sync_to_thread=True)
def set_mail_server(runtime: Runtime, actor: Actor, data: URLEncodedBody[MailServerForm]) -> Redirect:
    channels.set_mail_server(runtime, actor, **data.model_dump())
    return see("alerts", "channels")


@post("/alerts/mail-server/remove", sync_to_thread=True)
def remove_mail_server(runtime: Runtime, actor: Actor) -> Redirect:
    channels.remove_mail_server(runtime, actor)
    return see("alerts", "channels")


@post("/alerts/people/{name:str}", status_code=200, sync_to_thread=True)
def set_person(runtime: Runtime, actor: Actor, name: str, data: URLEncodedBody[PersonForm]) -> Page:
    channels.set_person(runtime, actor, name, email=data.email, owner_names=data.owner_names.split(";"))
    return _screen(runtime, actor, tried=channels.try_person(runtime, actor, name) if data.test else None)


@post("/alerts/channels", status_code=200, sync_to_thread=True)
def add_channel(runtime: Runtime, actor: Actor, data: URLEncodedBody[NewChannelForm]) -> Page:
    return _screen(runtime, actor, added=channels.add_channel(runtime, actor, **data.model_dump()))


@post("/alerts/channels/{name:str}", sync_to_thread=True)
def change_channel(runtime: Runtime, actor: Actor, name: str, data: URLEncodedBody[ChannelForm]) -> Redirect:
    channels.change_channel(runtime, actor, name, **data.model_dump())
    return see("alerts", "channels")


@post("/alerts/channels/{name:str}/test", status_code=200, sync_to_thread=True)
def try_channel(runtime: Runtime, actor: Actor, name: str) -> Page:
    return _screen(runtime, actor, tried=channels.try_channel(runtime, actor, name))


@post("/alerts/channels/{name:str}/remove", sync_to_thread=True)
def remove_channel(runtime: Runtime, actor: Actor, name: str) -> Redirect:
    channels.remove_channel(runtime, actor, name)
    return see("alerts", "channels")


@post("/alerts/send", status_code=200, sync_to_thread=True)
def send_now(runtime: Runtime, actor: Actor) -> Page:
    return _screen(runtime, actor, sent=rounds.send_now(runtime, actor))


ROUTES = [
    *(where_alerts_go, set_mail_server, remove_mail_server, set_person),
    *(add_channel, change_channel, try_channel, remove_channel, send_now),
]
