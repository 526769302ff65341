"""`pincite list`, `delete` and `alias`."""

import sys
from collections.abc import Sequence

import click

from qa_service.cli.client import Json, connect
from qa_service.cli.naming import collection_option, find_contract
from qa_service.cli.terminal import json_option, note, one_line, print_json, print_table, say
from qa_service.wording import counted


@click.command("list")
@click.argument("name", required=False)
@click.option("--tag", metavar="TAG", help="Only those with this tag.")
@collection_option
@json_option
def list_contracts(name: str | None, tag: str | None, collection: str | None, as_json: bool) -> None:
    """List the contracts, or those whose file, title, parties or aliases have the words of NAME."""
    documents = list(connect().every("documents", "/documents", name=name, tag=tag, collection=collection, limit=1000))
    if as_json:
        print_json({"documents": documents})
    elif documents:
        has_tags = any(document["tags"] for document in documents)
        headings = ["File", "Parties", "Pages", *["Tags"] * has_tags, "Collection", "Id"]
        print_table(headings, (_row(document, has_tags) for document in documents))
        if flawed := sum(bool(document["warnings"]) for document in documents):
            note(f"Warnings on {counted(flawed, 'contract')}, marked (!). `pincite list --json` has them.")
    elif tag:
        note("No contract has that tag.")
    else:
        note("No contract has that name." if name else "There are no contracts yet. Add some: pincite add FOLDER")


@click.command()
@click.argument("contracts", nargs=-1, required=True)
@collection_option
@click.option("--yes", is_flag=True, help="Do not ask first. Each contract must then be named exactly.")
@json_option
def delete(contracts: Sequence[str], collection: str | None, yes: bool, as_json: bool) -> None:
    """Erase contracts for good: their files, texts and vectors, and their words in the audit trail."""
    if not yes and not sys.stdin.isatty():
        raise click.UsageError("There is no terminal to confirm on. Add --yes.")
    client = connect()
    named = (find_contract(client, typed, collection, exactly=yes) for typed in contracts)
    documents = list({document["id"]: document for document in named}.values())
    if not yes:
        for document in documents:
            note(one_line(f"{document['filename']} ({document['collection']})"))
        click.confirm(f"Erase {counted(len(documents), 'contract')} for good?", abort=True, err=True)
    for document in documents:
        client.request("DELETE", f"/documents/{document['id']}")
        if not as_json:
            say(one_line(f"Deleted {document['filename']}"))
    if as_json:
        print_json({"documents": documents})


@click.command()
@click.argument("contract")
@click.argument("names", nargs=-1)
@click.option("--remove", is_flag=True, help="Take these names away instead.")
@collection_option
@json_option
def alias(contract: str, names: Sequence[str], remove: bool, collection: str | None, as_json: bool) -> None:
    """Give a contract other NAMES that questions and commands may use. With none, show those it has."""
    client = connect()
    document = find_contract(client, contract, collection)
    if names:
        aliases = with_names(document["aliases"], names, remove=remove)
        document = client.request("PATCH", f"/documents/{document['id']}", json={"aliases": aliases})
    if as_json:
        print_json(document)
    else:
        say(one_line(f"{document['filename']}: {'; '.join(document['aliases']) or 'no aliases'}"))


def _row(document: Json, with_tags: bool) -> list[object]:
    file = document["filename"] + (" (!)" if document["warnings"] else "")
    tags = ["; ".join(document["tags"])] * with_tags
    return [file, "; ".join(document["parties"]), document["page_count"], *tags, document["collection"], document["id"]]


def with_names(current: Sequence[str], names: Sequence[str], *, remove: bool) -> list[str]:
    named = {name.strip().casefold() for name in names}
    others = [name for name in current if name.casefold() not in named]
    return others if remove else [*others, *names]
