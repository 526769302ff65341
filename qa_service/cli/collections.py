"""`pincite collection` and `move`."""

import sys
from collections.abc import Sequence
from http import HTTPStatus

import click

from qa_service.cli.client import Client, Json, Refused, connect, path_segment
from qa_service.cli.library import with_names
from qa_service.cli.naming import collection_option, find_contract
from qa_service.cli.terminal import json_option, note, one_line, print_json, print_table, say
from qa_service.errors import NotFound
from qa_service.wording import counted


@click.command()
@click.argument("name", required=False)
@click.option("--own", "companies", multiple=True, metavar="COMPANY", help="A company of yours. May be repeated.")
@click.option("--remove", is_flag=True, help="Take the --own companies away instead.")
@click.option("--create", is_flag=True, help="Make it, empty.")
@click.option("--rename", "new_name", metavar="NEW", help="Give it another name.")
@click.option("--delete", is_flag=True, help="Delete it and its roles. No contract is deleted.")
@click.option("--move-to", metavar="OTHER", help="With --delete: where its contracts, templates and tables go.")
@click.option("--yes", is_flag=True, help="With --delete: do not ask first.")
@json_option
def collection(
    name: str | None,
    companies: Sequence[str],
    remove: bool,
    create: bool,
    new_name: str | None,
    delete: bool,
    move_to: str | None,
    yes: bool,
    as_json: bool,
) -> None:
    """Show the collections, or change the one called NAME.

    Your own companies are who "we" is in a question.

    \b
      pincite collection default --own "Harrowgate Foods, Inc."
      pincite collection legal --rename Legal
      pincite collection trial --delete --move-to default
    """
    changes = sum([bool(companies), create, new_name is not None, delete])
    if changes and not name:
        raise click.UsageError("Name the collection: pincite collection default --own COMPANY")
    if changes > 1 or (move_to is not None and not delete):
        raise click.UsageError("Give one of --own, --create, --rename and --delete. --move-to goes with --delete.")
    if delete and not yes and not sys.stdin.isatty():
        raise click.UsageError("There is no terminal to confirm on. Add --yes.")
    client = connect()
    if not name:
        return _show(client.get("/collections")["collections"], as_json)
    if create:
        return _show([client.post("/collections", name=name)], as_json)
    path = f"/collections/{path_segment(name)}"
    found = _found(client, path)
    if companies:
        own = with_names(found["own_companies"] if found else [], companies, remove=remove)
        found = client.request("PUT", path, json={"own_companies": own})
    if not found:
        raise NotFound(f'There is no collection "{name}". `pincite collection` lists them.')
    if new_name is not None:
        found = client.request("PATCH", path, json={"name": new_name})
    if not delete:
        return _show([found], as_json)
    moving = f", and move {counted(found['documents'], 'contract')} to {move_to}" if move_to else ""
    if not yes:
        click.confirm(one_line(f"Delete the collection {found['name']} and its roles{moving}?"), abort=True, err=True)
    client.request("DELETE", path, params={} if move_to is None else {"move_to": move_to})
    return _show([found], as_json) if as_json else say(one_line(f"Deleted the collection {found['name']}"))


@click.command()
@click.argument("contracts", nargs=-1, required=True)
@click.option("--to", "target", required=True, metavar="COLLECTION", help="Where they go.")
@click.option("--with-linked", is_flag=True, help="Also move what is linked to them, or came in one file with them.")
@collection_option
@json_option
def move(contracts: Sequence[str], target: str, with_linked: bool, collection: str | None, as_json: bool) -> None:
    """Move contracts to another collection, with their versions, reviews and history.

    That changes who may read them, so each must be named exactly: by its id, its file name or an alias.
    """
    client = connect()
    ids = [find_contract(client, typed, collection, exactly=True)["id"] for typed in contracts]
    moved = client.post("/documents/move", document_ids=ids, collection=target, with_linked=with_linked)
    if as_json:
        return print_json(moved)
    for document in moved["documents"]:
        say(one_line(f"Moved {document['filename']} to {moved['collection']}"))
    for remark in moved["notes"] if moved["documents"] else [f"Already in {moved['collection']}."]:
        note(remark)
    return None


def _found(client: Client, path: str) -> Json | None:
    try:
        found: Json = client.get(path)
    except Refused as refusal:
        if refusal.status != HTTPStatus.NOT_FOUND:
            raise
        return None
    return found


def _show(shown: list[Json], as_json: bool) -> None:
    if as_json:
        return print_json({"collections": shown})
    rows = ((each["name"], each["documents"], "; ".join(each["own_companies"])) for each in shown)
    return print_table(["Collection", "Contracts", "Own companies"], rows)
