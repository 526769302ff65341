"""`pincite login`, `logout`, `user`, `key`, `role` and `group`."""

import os
import socket
import sys
from contextlib import nullcontext

import click

from qa_service.cli import saved_login
from qa_service.cli.client import Client, Json, Refused, connect, path_segment
from qa_service.cli.terminal import json_option, note, print_json, print_table, say, warn
from qa_service.errors import InvalidInput
from qa_service.home import data_home

_ROLE = click.Choice(["reader", "reviewer", "admin", "none"], case_sensitive=False)


@click.command()
@click.argument("name", required=False)
@click.option("--browser", is_flag=True, help="Sign in with a browser, on any machine, as single sign-on needs.")
@json_option
def login(name: str | None, browser: bool, as_json: bool) -> None:
    """Sign in as NAME, and keep a key for later commands. With no NAME, show who you are.

    While there is no user, it prints a link that lets a browser in.

    Without a terminal, a password or a code is read as one line of standard input.
    """
    if name and browser:
        raise click.UsageError("With --browser, the browser says who you are. Leave NAME out.")
    client = connect()
    if browser:
        note(f"Open this page, sign in, and paste its code here:\n\n  {client.url.rstrip('/')}/app/account/code\n")
        client = _keep(client.post("/login/code", code=_ask_password("Code"), label=_login_label()))
    elif name:
        client = _log_in(client, name, _ask_password("Password"))
    me = client.get("/me")
    if as_json:
        print_json(me)
    elif not me["login"]:
        say("There are no users, so no login is needed. `pincite user add NAME` turns it on.")
        say(f"If your browser is not let in, open this link, which works once: {client.one_time_link()}")
    else:
        held = ", ".join(f"{each['role']} in {each['collection']}" for each in me["roles"])
        say(f"Signed in as {me['name']}: {'administrator' if me['is_admin'] else held or 'no role yet'}.")


@click.command()
def logout() -> None:
    """Revoke the key that `pincite login` kept, and forget it."""
    say("Signed out." if _log_out() else "You were not signed in.")


@click.group()
def user() -> None:
    """Add and manage users. Without a terminal, each password is read as one line of standard input."""


@user.command("add")
@click.argument("name")
@click.option("--admin", is_flag=True, help="An administrator, who may do everything in every collection.")
@click.option("--no-password", is_flag=True, help="For a program, which has only API keys.")
@json_option
def add_user(name: str, admin: bool, no_password: bool, as_json: bool) -> None:
    """Add a user. The first is an administrator, and turns login on for good."""
    client = connect()
    is_first = not client.get("/me")["login"]
    password = None if no_password else _ask_password("New password", twice=True)
    added = client.post("/users", name=name, password=password, is_admin=admin)
    if is_first and password:
        _log_in(client, name, password)
        note("Login is now on, and your commands here are signed in as this user.")
    elif not added["is_admin"]:
        note(f"They see nothing yet. Give them a role: pincite role set {added['name']} COLLECTION reader")
    _report(added, "Added", as_json)


@user.command("list")
@json_option
def list_users(as_json: bool) -> None:
    """List the users."""
    listing = connect().get("/users")
    if as_json:
        print_json(listing)
    else:
        print_table(["User", "Kind", "Added"], ((u["name"], _kind(u), u["created_at"][:10]) for u in listing["users"]))


@user.command("set")
@click.argument("name")
@click.option("--admin/--no-admin", default=None, help="Whether they may do everything in every collection.")
@click.option("--disable/--enable", default=None, help="A disabled user's password, sessions and keys do not work.")
@json_option
def change_user(name: str, admin: bool | None, disable: bool | None, as_json: bool) -> None:
    """Disable or enable a user, or make them an administrator."""
    if admin is None and disable is None:
        raise click.UsageError("Give --admin, --no-admin, --disable or --enable.")
    changed = connect().request("PATCH", f"/users/{path_segment(name)}", json={"is_admin": admin, "disabled": disable})
    _report(changed, "Changed", as_json)


@user.command("password")
@click.argument("name", required=False)
def change_password(name: str | None) -> None:
    """Change your password, or as an administrator set that of NAME."""
    client = connect()
    me = client.get("/me")
    if not me["login"]:
        raise InvalidInput("There are no users yet. Make the first with: pincite user add NAME")
    name = (name or me["name"]).strip().lower()
    if name == me["name"] and me["single_sign_on"]:
        raise InvalidInput("You sign in through the sign-on provider, and have no password here. Change it there.")
    current = _ask_password("Current password") if name == me["name"] else None
    password = _ask_password("New password", twice=True)
    body = {"current_password": current, "password": password}
    client.request("PUT", f"/users/{path_segment(name)}/password", json=body, headers=saved_login.device_headers())
    if current and (saved := saved_login.load()) and saved.key == client.key:
        _log_in(client, name, password)
    say(f"Changed the password of {name}, and ended every sign-in made with the old one.")
    note("Keys made for programs still work. After a leak, look through `pincite key list`.")


@user.command("rescue")
@click.argument("name")
def rescue_user(name: str) -> None:
    """Set a password without signing in. It writes to the database, so it works only where the server does."""
    import sqlalchemy
    from sqlmodel import Session

    from qa_service.access.setup import rescue
    from qa_service.cli.direct import embedded_database, read_settings
    from qa_service.database import connection
    from qa_service.errors import SetupError

    password, settings = _ask_password("New password", twice=True), read_settings()
    with nullcontext() if settings.database_url else embedded_database(data_home()):
        try:
            with Session(connection.connect(connection.database_url(settings))) as session, session.begin():
                rescued = rescue(session, name, password)
        except sqlalchemy.exc.DBAPIError as error:
            raise SetupError(f"{error.orig}\nGive it the server's own DATABASE_URL or PINCITE_HOME.") from None
    say(f"Set the password of {rescued.name}{', who is still disabled' if rescued.disabled else ''}.")


@click.group()
def key() -> None:
    """Make, list and revoke API keys."""


@key.command("add")
@click.argument("label")
@click.option("--user", "holder", metavar="NAME", help="A user with no password, to make the key for.")
@click.option("--agent", metavar="NAME", help="Record what the key does as this agent's, not as a person's.")
@click.option("--days", type=click.IntRange(min=1), help="Let it expire after this many days.")
@json_option
def add_key(label: str, holder: str | None, agent: str | None, days: int | None, as_json: bool) -> None:
    """Make a key, and print it. LABEL says what it is for."""
    made = connect().post("/keys", label=label, user=holder, agent=agent, expires_in_days=days)
    if as_json:
        print_json(made)
    else:
        say(made["key"])
        note("Copy it now: it is not stored, and cannot be shown again.")


@key.command("list")
@json_option
def list_keys(as_json: bool) -> None:
    """List your keys. An administrator sees everyone's."""
    listing = connect().get("/keys")
    if as_json:
        print_json(listing)
    else:
        print_table(["User", "Label", "Agent", "Ends in", "Last used", "Expires", "Id"], map(_key_row, listing["keys"]))


@key.command("revoke")
@click.argument("key_id", metavar="ID")
def revoke_key(key_id: str) -> None:
    """Revoke a key, at once and for good."""
    connect().request("DELETE", f"/keys/{path_segment(key_id)}")
    say("Revoked.")


@click.group()
def role() -> None:
    """Say who may read, review or administer each collection."""


@role.command("set")
@click.argument("name")
@click.argument("collection")
@click.argument("given", type=_ROLE)
def set_role(name: str, collection: str, given: str) -> None:
    """Give the user NAME a role in COLLECTION, in place of any other. `none` takes it away."""
    client, held = connect(), None if given == "none" else given
    _give(client, "/roles", {"user": name, "collection": collection, "role": held})
    theirs = (each for each in client.get("/roles")["roles"] if each["user"] == name.strip().lower())
    if not held and (left := next((each for each in theirs if _is_same(each["collection"], collection)), None)):
        say(f"{name} keeps the {left['role']} role in {collection}, through the group {left['group']}.")
    else:
        say(f"{name} now has {f'the {held}' if held else 'no'} role in {collection}.")


@role.command("list")
@json_option
def list_roles(as_json: bool) -> None:
    """List your roles, and everyone's in the collections where you are an admin."""
    listing = connect().get("/roles")
    if as_json:
        print_json(listing)
    else:
        print_table(["Collection", "User", "Role"], map(_role_row, listing["roles"]))


@click.group()
def group() -> None:
    """Give roles to the groups of your single sign-on provider."""


@group.command("set")
@click.argument("name")
@click.argument("collection")
@click.argument("given", type=_ROLE)
def set_group_role(name: str, collection: str, given: str) -> None:
    """Give everyone in the group NAME a role in COLLECTION. `none` takes it away."""
    client, held = connect(), None if given == "none" else given
    _give(client, "/groups", {"group": name, "collection": collection, "role": held})
    say(f"The group {name} now has {f'the {held}' if held else 'no'} role in {collection}.")
    if held and name.strip() not in client.get("/groups")["seen"]:
        note("Nobody in it has signed in yet. Its name must be just as the provider sends it, capitals too.")


@group.command("list")
@json_option
def list_groups(as_json: bool) -> None:
    """List the groups that have roles, with how many of their members have signed in."""
    listing = connect().get("/groups")
    if as_json:
        return print_json(listing)
    rows = [(name, "every one", "administrator", "") for name in listing["admin_groups"]]
    rows += [(each["group"], each["collection"], each["role"], each["members"]) for each in listing["groups"]]
    return print_table(["Group", "Collection", "Role", "Members"], rows)


def _give(client: Client, path: str, change: Json) -> None:
    known = client.get("/collections")["collections"]
    client.request("PUT", path, json=change)
    if not any(_is_same(each["name"], change["collection"]) for each in known):
        note(f"Made the collection {change['collection']}, which is empty.")


def _is_same(collection: str, typed: str) -> bool:
    return collection.lower() == typed.strip().lower()


def _log_in(client: Client, name: str, password: str) -> Client:
    body = {"name": name, "password": password, "label": _login_label()}
    made = client.request("POST", "/login", json=body, headers=saved_login.device_headers())
    saved_login.remember_device(client.cookies)
    return _keep(made)


def _login_label() -> str:
    return f"pincite login on {socket.gethostname()}"[:100]


def _keep(made: Json) -> Client:
    _log_out()
    saved_login.save(saved_login.SavedLogin(made["id"], made["key"]))
    if os.environ.get("PINCITE_API_KEY") or os.environ.get("PINCITE_API_KEY_FILE"):
        warn("PINCITE_API_KEY is used in place of this login for as long as it is set.")
    return connect(made["key"])


def _log_out() -> bool:
    if (saved := saved_login.load()) is None:
        return False
    try:
        connect(saved.key).request("DELETE", f"/keys/{saved.id}")
    except Refused as refusal:
        if refusal.status not in (401, 404):  # else it was revoked already
            raise
    saved_login.forget()
    return True


def _ask_password(prompt: str, *, twice: bool = False) -> str:
    """Never an argument, which the shell's history and the list of processes would show."""
    if sys.stdin.isatty():
        return str(click.prompt(prompt, hide_input=True, confirmation_prompt=twice, err=True))
    if password := sys.stdin.readline().removeprefix("\N{BYTE ORDER MARK}").rstrip("\r\n"):
        return password
    raise InvalidInput(f"There is no terminal to ask on. Send the {prompt.lower()} as a line of standard input.")


def _kind(account: Json) -> str:
    kind = "administrator" if account["is_admin"] else "user"
    way = ", single sign-on" if account["single_sign_on"] else "" if account["has_password"] else ", keys only"
    return kind + way + (", disabled" if account["disabled"] else "")


def _report(account: Json, verb: str, as_json: bool) -> None:
    if as_json:
        print_json(account)
    else:
        say(f"{verb} {account['name']} ({_kind(account)}).")


def _role_row(each: Json) -> list[object]:
    return [each["collection"], each["user"], each["role"] + (f", through {each['group']}" if each["group"] else "")]


def _key_row(each: Json) -> list[object]:
    days = ((each[name] or "never")[:10] for name in ("last_used_at", "expires_at"))
    return [each["user"], each["label"], each["agent"], each["ending"], *days, each["id"]]
