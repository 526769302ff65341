"""`pincite convert`."""

import json
from pathlib import Path

import click

from qa_service.cli.client import connect
from qa_service.cli.naming import collection_option, find_contract
from qa_service.cli.saving import check_output, output_option, save
from qa_service.cli.sending import as_file, read_file
from qa_service.cli.terminal import json_option, one_line, print_json, say, warn
from qa_service.wording import counted


@click.command()
@click.argument("contract")
@output_option
@click.option("--store", is_flag=True, help="Store the PDF as the contract's next version, and write no file.")
@click.option("--allow-differences", is_flag=True, help="Write the PDF even if its words are not the source's.")
@collection_option
@json_option
def convert(
    contract: str, output: Path | None, store: bool, allow_differences: bool, collection: str | None, as_json: bool
) -> None:
    """Convert a Word or Markdown contract to PDF, and check that the words are the same.

    CONTRACT is a file, which is not kept, or a stored contract. Word needs LibreOffice where the server runs.
    """
    file = as_file(contract)
    if store and (file or output or allow_differences):
        raise click.UsageError("--store is for a stored contract, and takes neither --output nor --allow-differences.")
    check_output(output, ".pdf", source=file)
    client, options = connect(), {"allow_differences": allow_differences}
    if file:
        reply = client.accepted("POST", "/convert", files={"file": read_file(file)}, data=options)
    else:
        path = f"/documents/{find_contract(client, contract, collection, exactly='.' in contract)['id']}"
        if store:
            stored = client.post(f"{path}/convert")
            return (
                print_json(stored) if as_json else say(f"Stored {stored['filename']} as version {stored['version']}.")
            )
        reply = client.accepted("GET", f"{path}/pdf", params=options)
    written, check = save(reply, output), json.loads(reply.headers["Pincite-Words"])
    if as_json:
        return print_json({"path": str(written), **check})
    for difference in check["differences"]:
        warn(one_line(difference))
    same = (
        "Its words are NOT all the source's"
        if check["differences"]
        else f"Its {check['words']:,} words are the source's"
    )
    return say(f"Wrote {written}, {counted(check['page_count'], 'page')}. {same}.")
