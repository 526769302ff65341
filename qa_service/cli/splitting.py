"""`pincite split`."""

from collections.abc import Sequence

import click

from qa_service.cli.client import connect
from qa_service.cli.naming import collection_option, find_contract
from qa_service.cli.terminal import json_option, one_line, print_json, print_table, say


@click.command()
@click.argument("contract")
@click.option(
    "--at", "pages", multiple=True, type=int, metavar="PAGE", help="A later contract begins here. May be repeated."
)
@click.option("--undo", is_flag=True, help="Make the file that CONTRACT was split from one contract again.")
@click.option("--discard-work", is_flag=True, help="With --undo: even if the others have corrections or decisions.")
@collection_option
@json_option
def split(
    contract: str, pages: Sequence[int], undo: bool, discard_work: bool, collection: str | None, as_json: bool
) -> None:
    """Split a stored file into the contracts that it holds, or undo that.

    \b
      pincite split scans.pdf --at 4 --at 11
      pincite split "scans (pages 1-3).pdf" --undo
    """
    if (undo and pages) or (discard_work and not undo):
        raise click.UsageError("Give --at, or --undo. --discard-work goes with --undo.")
    client = connect()
    address = f"/documents/{find_contract(client, contract, collection, exactly=True)['id']}/split"
    if undo:
        joined = client.request("DELETE", address, params={"discard_work": discard_work})
        return print_json(joined) if as_json else say(one_line(f"{joined['filename']} is one contract again."))
    parts = client.post(address, pages=list(pages))
    rows = ([each["filename"], each["title"], "; ".join(each["parties"]), each["id"]] for each in parts["documents"])
    return print_json(parts) if as_json else print_table(["File", "Title", "Parties", "Id"], rows)
