"""`pincite channel`."""

import sys

import click

from qa_service.cli.alerts import days_option, digest_option, given
from qa_service.cli.client import Json, connect, path_segment
from qa_service.cli.terminal import json_option, note, print_json, print_table, say
from qa_service.errors import PinciteError
from qa_service.wording import counted

_collections_option = click.option(
    "--collection", "collections", metavar="NAME", multiple=True, help="It hears of every contract in this one."
)


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def channel(context: click.Context, as_json: bool) -> None:
    """Show or set where alerts go. It needs an administrator."""
    if context.invoked_subcommand:
        return None
    found = connect().get("/alerts/channels")
    if as_json:
        return print_json(found)
    mail = found["mail_server"]
    say(f"Mail server: {mail['host']}:{mail['port']}, from {mail['sender']}\n" if mail else "No mail server is set.\n")
    people = ((each["name"], each["email"], "; ".join(each["owner_names"])) for each in found["people"])
    print_table(["Person", "Email", "Other names as an Owner"], people)
    if found["channels"]:
        say()
        rows = (
            (each["name"], each["kind"], each["address"], ", ".join(each["collections"])) for each in found["channels"]
        )
        print_table(["Channel", "Kind", "Address", "Collections"], rows)
    if not found["public_url"]:
        note("Messages have no links until the server has PINCITE_PUBLIC_URL.")
    return None if found["is_sending"] else note("This server sends nothing, as PINCITE_SEND_ALERTS is off.")


@channel.command()
@click.argument("host", required=False)
@click.option("--from", "sender", metavar="ADDRESS", help="The address that alerts come from.")
@click.option("--security", type=click.Choice(["starttls", "tls", "none"]), default="starttls", show_default=True)
@click.option("--port", type=int, help="587, 465 or 25, if left out.")
@click.option("--user", "username", metavar="NAME", help="Its password is asked for.")
@click.option("--no-password", is_flag=True, help="Ask for none, as the server has PINCITE_SMTP_PASSWORD.")
@click.option("--remove", is_flag=True, help="Stop all email.")
def mail(
    host: str | None, sender: str | None, username: str | None, no_password: bool, remove: bool, **more: object
) -> None:
    """Set the SMTP server through which all email goes."""
    if remove:
        connect().request("DELETE", "/alerts/mail-server")
        return say("No email is sent any more.")
    if not (host and sender):
        raise click.UsageError("Give the server and the sender: pincite channel mail HOST --from ADDRESS")
    password = _secret("Password") if username and not no_password else None
    body = given(host=host, sender=sender, username=username, password=password, **more)
    made = connect().request("PUT", "/alerts/mail-server", json=body)
    return say(f"Email goes through {made['host']}:{made['port']}.")


@channel.command()
@click.argument("user")
@click.argument("email", required=False)
@click.option("--owner-name", "names", metavar="NAME", multiple=True, help="What a contract's Owner may call them.")
@click.option("--test", is_flag=True, help="Send them a test.")
def person(user: str, email: str | None, names: tuple[str, ...], test: bool) -> None:
    """Set a user's email address. With no users, USER is local."""
    client, path = connect(), f"/alerts/people/{path_segment(user)}"
    own = client.request("PATCH", path, json=given(email=email, owner_names=names or None))
    say(f"Alerts for {own['name']} go to {own['email'] or 'no address'}.")
    if test:
        _report(client.post(f"{path}/test"))


@channel.command()
@click.argument("name")
@click.argument("kind", type=click.Choice(["slack", "teams", "webhook", "email"]))
@_collections_option
@days_option
@digest_option
def add(name: str, kind: str, collections: tuple[str, ...], **chosen: object) -> None:
    """Add a shared channel. Its address is asked for, or read from standard input, since it is a secret."""
    if not collections:
        raise click.UsageError("Give at least one --collection. Everyone in the channel will hear of its contracts.")
    address = _secret("Address")
    made = connect().post("/alerts/channels", name=name, kind=kind, address=address, collections=collections, **chosen)
    note(f"Added. To try it: pincite channel test {made['name']}")
    if made["signing_key"]:
        note("Check each request's signature with this key. It is shown only now.")
        say(made["signing_key"])


@channel.command()
@click.argument("name")
@click.option("--address", "is_moved", is_flag=True, help="Ask for a new address.")
@_collections_option
@days_option
@digest_option
def change(name: str, is_moved: bool, collections: tuple[str, ...], **chosen: object) -> None:
    """Change a shared channel. Collections that are given replace those that it had."""
    body = given(address=_secret("Address") if is_moved else None, collections=collections or None, **chosen)
    made = connect().request("PATCH", f"/alerts/channels/{path_segment(name)}", json=body)
    say(f"{made['name']} hears of: {', '.join(made['collections'])}")


@channel.command()
@click.argument("name")
def remove(name: str) -> None:
    """Remove a shared channel."""
    connect().request("DELETE", f"/alerts/channels/{path_segment(name)}")
    say("The channel is removed.")


@channel.command("test")
@click.argument("name")
def try_it(name: str) -> None:
    """Send a shared channel a test."""
    _report(connect().post(f"/alerts/channels/{path_segment(name)}/test"))


@channel.command()
def send() -> None:
    """Send whatever is owed now, without waiting for the hour or for a retry."""
    done = connect().post("/alerts/send")
    say(f"{counted(done['sent'], 'message')} sent.")
    if done["failed"]:
        raise PinciteError(f"{done['failed']} did not get through, and will be tried again. See: pincite alerts log")


def _secret(prompt: str) -> str:
    """Never an argument, which the shell's history would keep."""
    if sys.stdin.isatty():
        return str(click.prompt(prompt, hide_input=True, err=True))
    if line := sys.stdin.readline().strip("\N{BYTE ORDER MARK}\r\n"):
        return line
    raise click.UsageError(f"There is no terminal to ask on. Send the {prompt.lower()} as a line of standard input.")


def _report(delivery: Json) -> None:
    if delivery["state"] != "sent":
        raise PinciteError(f"The test did not get through. {delivery['error']}")
    say("The test was sent.")
