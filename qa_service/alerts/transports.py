"""Hands a message to a mail server, Slack or Teams through Apprise, or to a webhook with a signature.

A webhook does not go through Apprise, which cannot sign the body that it makes.
"""

import base64
import logging
import re
import secrets
import ssl
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any, Literal
from urllib.parse import quote

import httpx
from apprise import AppriseAsset, NotifyFormat
from apprise.exception import AppriseException
from apprise.plugins.email import NotifyEmail
from apprise.plugins.slack import NotifySlack
from apprise.plugins.workflows import NotifyWorkflows
from standardwebhooks import Webhook

from qa_service.alerts.audience import Audience, checked_email
from qa_service.alerts.results import Message
from qa_service.alerts.tables import MailServerRow
from qa_service.alerts.wording import as_html, as_slack, as_teams, inert, subject_of
from qa_service.errors import InvalidInput, PinciteError
from qa_service.loopback import leads_to_this_machine
from qa_service.secret_files import read_secret

ChannelKind = Literal["email", "slack", "teams", "webhook"]

_SECONDS = 15  # for each step of a connection
# Apprise would otherwise follow redirects with the message, and add its own name and pictures from its own site.
_OPTIONS: dict[str, Any] = {
    "asset": AppriseAsset(app_id="Pincite", app_desc="Pincite", http_redirects=False),
    "cto": _SECONDS,
    "rto": _SECONDS,
}
_SLACK = re.compile(r"https://hooks\.slack(-gov)?\.com/services/\w+/\w+/\w+/?")
_MODES = {"starttls": "starttls", "tls": "ssl", "none": "insecure"}
_CAUSE = "Socket Exception: "
_HOW_TO_WRITE = {
    "slack": "Give the address of a Slack incoming webhook, which begins https://hooks.slack.com/services/.",
    "teams": "Give the whole address of a Teams workflow that posts when a webhook request is received, with its sig=.",
    "webhook": "Give an address that begins https:// or http://.",
}


class Undelivered(PinciteError):
    """Its message has no secret in it."""

    def __init__(self, message: str, *, is_mail_down: bool = False) -> None:
        super().__init__(message)
        self.is_mail_down = is_mail_down  # so no other email would get through either


_heard: ContextVar[list[logging.LogRecord]] = ContextVar("heard")


def _overhear(record: logging.LogRecord) -> bool:
    _heard.get([]).append(record)
    return False


# Apprise tells why it failed only to its log, which also gets addresses and whole messages. None may reach ours.
_apprise_log = logging.getLogger("apprise")
_apprise_log.addFilter(_overhear)
_apprise_log.setLevel(logging.DEBUG)


def checked_address(kind: ChannelKind, typed: str) -> str:
    """An error never repeats the address."""
    if kind == "email":
        return checked_email(typed)
    address = typed.strip().strip("<>\"'")
    try:
        if kind == "webhook":
            url = httpx.URL(address)
            is_right = url.scheme in ("http", "https") and bool(url.host) and 0 < (url.port or 1) < 2**16
        else:
            is_right = bool(_slack(address) if kind == "slack" else _teams(address))
    except (httpx.InvalidURL, AppriseException, ValueError):
        is_right = False
    if not is_right or len(address.split()) > 1:
        raise InvalidInput(_HOW_TO_WRITE[kind])
    return address


def shown_address(kind: str, address: str) -> str:
    """All but the host of a channel's address is a secret."""
    return address if kind == "email" else f"{httpx.URL(address).host}/…"


def new_signing_key() -> str:
    return f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"


def send(audience: Audience, mail: MailServerRow | None, message: Message, site: str | None) -> None:
    kind, address = audience.recipient.kind, audience.address or ""
    if kind == "webhook":
        return _post(address, audience.recipient.signing_key or "", message)
    heard: list[logging.LogRecord] = []
    listening = _heard.set(heard)
    try:
        if kind == "email":
            return _mail(address, mail, message, site, heard)
        chat: Any = _slack(address) if kind == "slack" else _teams(address)
        body = as_slack(message, site) if kind == "slack" else as_teams(message, site)
        # As TEXT, or Apprise would escape our links, and then turn words like <@U1> back into mentions.
        if not chat.send(body, inert(subject_of(message)), body_format=NotifyFormat.TEXT):
            warnings = [each.getMessage() for each in heard if each.levelno >= logging.WARNING]
            raise Undelivered(" ".join(warnings) or "It was refused.")
        return None
    finally:
        _heard.reset(listening)


def _mail(
    address: str, mail: MailServerRow | None, message: Message, site: str | None, heard: list[logging.LogRecord]
) -> None:
    if mail is None:
        raise Undelivered("No mail server is set. An administrator sets one under Alerts, Channels.")
    password = mail.password or read_secret("PINCITE_SMTP_PASSWORD")
    try:
        email: Any = NotifyEmail(
            host=mail.host,
            smtp_host=mail.host,
            port=mail.port,
            secure_mode=_MODES[mail.security],
            user=quote(mail.username or "", safe=""),  # Apprise takes both for parts of a URL
            password=quote(password, safe=""),
            from_addr=f"Pincite <{mail.sender}>",
            targets=[address],
            headers={"X-Pincite-Message": str(message.id), "Auto-Submitted": "auto-generated"},
            **_OPTIONS,
        )
        if email.send(as_html(message, site), subject_of(message), body_format=NotifyFormat.HTML):
            return
    except AppriseException:
        raise Undelivered("The sender's address is not one that mail can come from.", is_mail_down=True) from None
    except UnicodeError:
        raise Undelivered("The mail server's user and password must be ASCII.", is_mail_down=True) from None
    said = [each.getMessage() for each in heard]
    cause = " ".join(each.removeprefix(_CAUSE) for each in said if each.startswith(_CAUSE))
    cause = (cause.replace(password, "…") if password else cause)[:300]
    if any(each.startswith("Connection error") for each in said):
        raise Undelivered(f"The mail server could not be used: {cause}", is_mail_down=True)
    raise Undelivered(f"The mail server refused it: {cause or 'it gave no reason'}")


def _slack(address: str) -> Any:
    """Only the parts that say where. Apprise also takes options from an address, such as a file to send."""
    if not _SLACK.fullmatch(address):
        return None
    parts = NotifySlack.parse_native_url(address)
    where = {name: parts.get(name) for name in ("token_a", "token_b", "token_c", "mode")}
    return NotifySlack(**where, include_image=False, include_footer=False, **_OPTIONS)


def _teams(address: str) -> Any:
    parse: Any = NotifyWorkflows.parse_url if address.startswith("workflows://") else NotifyWorkflows.parse_native_url
    if not (parts := parse(address)):
        return None
    names = ("host", "port", "workflow", "signature", "power_automate", "routing_id", "version")
    return NotifyWorkflows(**{name: parts.get(name) for name in names}, include_image=False, **_OPTIONS)


def _post(address: str, key: str, message: Message) -> None:
    """Signed as https://www.standardwebhooks.com says."""
    body, now = message.model_dump_json(), datetime.now(UTC)
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "Pincite",
        "webhook-id": str(message.id),
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(key).sign(str(message.id), now, body),
    }
    is_near = leads_to_this_machine(httpx.URL(address).host)  # then no proxy is to be used
    try:
        with (
            httpx.Client(timeout=_SECONDS, trust_env=not is_near, verify=ssl.create_default_context()) as client,
            client.stream("POST", address, content=body, headers=headers) as reply,  # its body is never read
        ):
            status = reply.status_code
    except httpx.HTTPError as error:  # whose own words may have the address
        cause = "its certificate is not trusted" if "CERTIFICATE" in str(error) else type(error).__name__
        raise Undelivered(f"The webhook could not be reached ({cause}).") from None
    if not 200 <= status < 300:
        raise Undelivered(f"The webhook answered {status}." + " Redirects are not followed." * (300 <= status < 400))
