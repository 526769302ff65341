"""`pincite sign`."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import click

from qa_service.cli.client import Client, Json, connect
from qa_service.cli.naming import collection_option, find_contract
from qa_service.cli.saving import check_output, output_option, save
from qa_service.cli.sending import add_or_find, as_file, read_file
from qa_service.cli.terminal import json_option, note, one_line, paragraph, print_json, print_table, say, warn
from qa_service.errors import Conflict, Forbidden, InvalidInput, NotFound

_PLACED = {
    "name": "by their name",
    "number": "as you chose",
    "order": "in order: check the preview",
    "added page": "on a page that was added",
}


class _Signing(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """`pincite sign CONTRACT` is `pincite sign now CONTRACT`."""
        is_bare = args and args[0] not in self.commands and args[0] not in ctx.help_option_names
        return super().parse_args(ctx, ["now", *args] if is_bare else args)


@click.group(cls=_Signing, subcommand_metavar="CONTRACT | COMMAND [ARGS]...")
def sign() -> None:
    """Send a contract for signature, or sign it. To sign, you type the file's name: nothing else can consent.

    \b
      pincite sign prepare nda.docx --signer "Ann Hart=me" --signer "Dana Reyes"
      pincite sign nda.docx
    """


@sign.command()
@click.argument("contract")
@click.option(
    "--signer",
    "signers",
    metavar="NAME[=USER][#LINE]",
    multiple=True,
    required=True,
    help="With =USER or =me, a user. Without, an outsider, who gets a link. #2 picks the second signature line.",
)
@click.option("--days", type=click.IntRange(1), help="Until it expires.  [default: 14]")
@click.option("--name", "filename", metavar="FILENAME", help="What to call the PDF, which is what signers type.")
@collection_option
@json_option
def prepare(
    contract: str, signers: Sequence[str], days: int | None, filename: str | None, collection: str | None, as_json: bool
) -> None:
    """Prepare a request for signatures. A file is added first. Nothing is signed or sent."""
    client = connect()
    path = f"/documents/{add_or_find(client, contract, collection)['id']}/signing"
    request = client.post(path, signers=list(map(_signer, signers)), days=days, filename=filename)
    if as_json:
        return print_json(request)
    _show(request)
    steps = ["preview"] + ["link"] * any(each["user"] is None for each in request["signers"])
    steps += ["now"] * any(each["is_you"] for each in request["signers"])
    return note("Next:\n" + "\n".join(f"  pincite sign {step} {request['id']}" for step in steps))


@sign.command()
@click.argument("contract")
@click.option(
    "--identity",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Your own PKCS#12 file, in place of the seal. Its password is asked for. The server keeps neither.",
)
@click.option("--yes", "-y", is_flag=True, hidden=True)
@collection_option
def now(contract: str, identity: Path | None, yes: bool, collection: str | None) -> None:
    """Sign a contract that is out for signature, at a terminal."""
    from qa_service.cli.consent import require_terminal  # it brings the MCP client, which is slow to import

    if yes:
        raise click.UsageError("Signing has no --yes. You consent by typing the file's name at a terminal.")
    require_terminal()
    client = connect()
    request = sign_at_terminal(client, open_request(client, contract, collection), identity)
    waiting = [each["name"] for each in request["signers"] if each["state"] == "waiting"]
    if request["state"] == "signed":
        return say(
            f"Everyone has signed. The PDF is version {request['signed_version']}: pincite sign get {request['id']}"
        )
    return say(f"Signed. Still to sign: {', '.join(waiting)}.")


@sign.command("list")
@click.argument("contract", required=False)
@collection_option
@json_option
def list_requests(contract: str | None, collection: str | None, as_json: bool) -> None:
    """List the requests, or show one contract's."""
    client = connect()
    requests = _requests_for(client, contract, collection) if contract else client.get("/signing")["requests"]
    if as_json:
        return print_json({"requests": requests})
    if contract:
        return _show(requests[0])
    rows = (
        (
            each["id"],
            each["filename"],
            each["state"],
            ", ".join(f"{one['name']} ({one['state']})" for one in each["signers"]),
        )
        for each in requests
    )
    return print_table(["Id", "File", "State", "Signers"], rows)


@sign.command()
@click.argument("contract")
@output_option
@collection_option
def preview(contract: str, output: Path | None, collection: str | None) -> None:
    """Write a PDF that shows where each stamp will go."""
    client = connect()
    _fetch(client, open_request(client, contract, collection), "preview", output, ".pdf")


@sign.command()
@click.argument("contract")
@click.option("--signer", "number", type=int, metavar="N", help="Make this signer a new link. Their old one stops.")
@collection_option
@json_option
def link(contract: str, number: int | None, collection: str | None, as_json: bool) -> None:
    """Make a single-use link for each outsider who has none, for you to send them. It is shown once."""
    client = connect()
    request = open_request(client, contract, collection)
    waiting = [
        each for each in request["signers"] if each["state"] == "waiting" and not (each["user"] or each["has_link"])
    ]
    if not (numbers := [each["number"] for each in waiting] if number is None else [number]):
        raise Conflict("No outsider lacks a link. To replace one, give --signer N.")
    links = [client.post(f"/signing/{request['id']}/signers/{each}/link") for each in numbers]
    links = [each | {"url": client.url.rstrip("/") + each["path"]} for each in links]
    if as_json:
        return print_json({"links": links})
    for each in links:
        say(one_line(f"{each['name']}: {each['url']}"))
    return note(
        f"Whoever holds a link can sign with it until {request['expires_at'][:10]}. Send it to that person alone."
    )


@sign.command()
@click.argument("contract")
@output_option
@collection_option
def get(contract: str, output: Path | None, collection: str | None) -> None:
    """Write the PDF with its signatures so far, and once everyone has signed, the receipt."""
    client = connect()
    request = _requests_for(client, contract, collection)[0]
    written = _fetch(client, request, "file", output, ".pdf")
    if request["state"] == "signed":
        _fetch(client, request, "receipt", written.parent, ".json")


@sign.command()
@click.argument("contract")
@click.option("--reason", help="For the sender.")
@collection_option
def decline(contract: str, reason: str | None, collection: str | None) -> None:
    """Decline to sign, which ends the request."""
    client = connect()
    _show(client.post(f"/signing/{open_request(client, contract, collection)['id']}/decline", reason=reason))


@sign.command()
@click.argument("contract")
@collection_option
def cancel(contract: str, collection: str | None) -> None:
    """Cancel a request. Its links stop working."""
    client = connect()
    _show(client.post(f"/signing/{open_request(client, contract, collection)['id']}/cancel"))


@sign.command()
@json_option
def seal(as_json: bool) -> None:
    """Print the certificates of this installation's seals, for others to trust. They are no secret."""
    seals = connect().get("/signatures/seal")
    if as_json:
        return print_json(seals)
    if not seals["pem"]:
        raise NotFound("There is no seal yet. It is made when the first signature is.")
    say(seals["pem"], nl=False)
    return note("\n".join(f"SHA-256 {each}" for each in seals["fingerprints"]))


def open_request(client: Client, typed: str, collection: str | None) -> Json:
    requests = _requests_for(client, typed, collection)
    if waiting := [each for each in requests if each["state"] == "open"]:
        return waiting[0]
    raise Conflict(f"The request for {requests[0]['filename']} is {requests[0]['state']}, and no longer open.")


def sign_at_terminal(client: Client, request: Json, identity: Path | None = None) -> Json:
    from qa_service.cli.consent import require_terminal, type_to_sign

    require_terminal()
    own = next((each for each in request["signers"] if each["is_you"]), None)
    if own is None or own["state"] != "waiting":
        raise Forbidden("You have signed already." if own else "You are not one of this request's signers.")
    warn(one_line(f"You are about to sign {request['filename']} as {own['name']}. A signature cannot be taken back."))
    warn(f"  Signers: {one_line(', '.join(each['name'] for each in request['signers']))}")
    warn(f"  SHA-256: {request['sha256']}")
    warn(f"  Read it: {client.url.rstrip('/')}/app/signing/{request['id']}")
    warn(f"  It is signed with your own certificate, {identity.name}." if identity else f"  {own['proves']}")
    parts: Json = {"sha256": (None, request["sha256"])}
    if identity:
        password = click.prompt("The identity's password", hide_input=True, default="", show_default=False, err=True)
        parts |= {"identity": read_file(identity), "password": (None, password)}
    parts["typed"] = (None, type_to_sign(request["filename"]))
    signed: Json = client.request("POST", f"/signing/{request['id']}/sign", files=parts)
    return signed


def _requests_for(client: Client, typed: str, collection: str | None) -> list[Json]:
    """The latest first. `typed` is a request's id or file name, a stored contract, or a copy of its file."""
    everyones: list[Json] = client.get("/signing")["requests"]
    if by_id := [each for each in everyones if each["id"] == typed.lower()]:
        return by_id
    file = as_file(typed)
    name = file.name if file else typed
    named = {each["document_id"] for each in everyones if each["filename"] == name} if collection is None else set()
    document_id = named.pop() if len(named) == 1 else find_contract(client, name, collection, exactly=bool(file))["id"]
    requests: list[Json] = client.get("/signing", document_id=document_id)["requests"]
    if not requests:
        raise NotFound(f'"{typed}" has no request for signatures. Make one with: pincite sign prepare')
    if file:
        _require_same_file(client, file, requests[0])
    return requests


def _require_same_file(client: Client, file: Path, request: Json) -> None:
    """Or a person would read one file, and sign another."""
    data = read_file(file)[1]
    if hashlib.sha256(data).hexdigest() == request["sha256"]:
        return
    source = client.download(f"/documents/{request['document_id']}/download", version=request["version"])
    current = client.download(f"/signing/{request['id']}/download")
    is_earlier_state = current.startswith(data) and data.rstrip().endswith(b"%%EOF")
    if data != source and not is_earlier_state:
        raise Conflict(
            f"{file} has another hash than the request's file. Read that one: pincite sign get {request['id']}"
        )


def _signer(typed: str) -> Json:
    rest, mark, line = typed.rpartition("#")
    rest, line = (rest, line) if mark and line.isdecimal() else (typed, "")
    name, has_user, user = rest.partition("=")
    if has_user and not user.strip():
        raise InvalidInput(f'--signer {typed} names no user. Write "Ann Hart=me", or "Dana Reyes" for an outsider.')
    return {"name": name, "user": user.strip() or None, "line": int(line) if line else None}


def _fetch(client: Client, request: Json, which: str, output: Path | None, suffix: str) -> Path:
    check_output(output, suffix)
    written = save(client.accepted("GET", f"/signing/{request['id']}/download", params={"which": which}), output)
    say(f"Wrote {written}.")
    return written


def _show(request: Json) -> None:
    until = f" until {request['expires_at'][:10]}" if request["state"] == "open" else ""
    say(one_line(f"{request['filename']}: {request['state']}{until}"), bold=True)
    say(f"SHA-256 {request['sha256']}")
    rows = (
        (each["number"], each["name"], each["user"] or "an outsider", each["state"], _place(each["place"]))
        for each in request["signers"]
    )
    print_table(["", "Signer", "As", "State", "Stamp"], rows)
    for each in (each for each in request["signers"] if each["reason"]):
        paragraph(f"{each['name']}: “{each['reason']}”")


def _place(place: Json | None) -> str:
    if place is None:
        return "none: there is no free line"
    line = f"line {place['line']}, " if place["line"] else ""
    return f"page {place['page']}, {line}{_PLACED[place['found_by']]}"
