"""`pincite link` and `status`."""

from collections.abc import Sequence

import click

from qa_service.cli.client import Client, Json, connect
from qa_service.cli.marking import mark_status
from qa_service.cli.naming import collection_option, find_contract
from qa_service.cli.terminal import json_option, note, one_line, paragraph, print_json, print_table, say
from qa_service.errors import Conflict, NotFound
from qa_service.wording import why_waiting

_STATUSES = ("draft", "signed", "ended", "unmarked")


@click.command()
@click.argument("contract", required=False)
@click.option("--amends", metavar="CONTRACT", help="The agreement that it amends.")
@click.option(
    "--governed-by", metavar="CONTRACT", help="The agreement under which it is an order or statement of work."
)
@click.option("--confirm", is_flag=True, help="Accept the link that is proposed for it, or was made automatically.")
@click.option("--remove", metavar="CONTRACT", help="Remove its link with this one, or dismiss the proposal.")
@collection_option
@json_option
def link(
    contract: str | None,
    amends: str | None,
    governed_by: str | None,
    confirm: bool,
    remove: str | None,
    collection: str | None,
    as_json: bool,
) -> None:
    """Link an amendment or an order form to its agreement, so that questions and fields cover both.

    A signed amendment that is sure of its agreement is linked when it is added, and --remove undoes that. Other
    links are proposed, and wait for you. With CONTRACT alone, show its family. With nothing, list the proposals.

    \b
      pincite link
      pincite link amendment-1.pdf --confirm
      pincite link amendment-2.pdf --remove msa.pdf
      pincite link order-7.pdf --governed-by msa.pdf
    """
    actions = [amends is not None, governed_by is not None, confirm, remove is not None]
    if sum(actions) > 1 or (any(actions) and contract is None):
        raise click.UsageError("Name a CONTRACT, and give one of --amends, --governed-by, --confirm and --remove.")
    client = connect()
    if contract is None:
        shown = client.get("/links/proposals", collection=collection)
    else:
        path = f"/documents/{find_contract(client, contract, collection)['id']}"
        other = next((each for each in (amends, governed_by, remove) if each is not None), None)
        if other is None:
            shown = client.get(f"{path}/family")
            shown = _confirm(client, shown) if confirm else shown
        else:
            path += f"/links/{find_contract(client, other, collection)['id']}"
            relation = {"relation": "amends" if amends else "governed_by"}
            shown = client.request("DELETE", path) if remove else client.request("PUT", path, json=relation)
    if as_json:
        print_json(shown)
    else:
        _show(shown)


@click.command()
@click.argument("words", nargs=-1, required=True, metavar="CONTRACT... [draft|signed|ended|unmarked]")
@click.option("--despite-blanks", is_flag=True, help="Mark it signed though its text has blanks.")
@collection_option
@json_option
def status(words: Sequence[str], despite_blanks: bool, collection: str | None, as_json: bool) -> None:
    """Mark contracts as draft, signed or ended. With no status, show theirs.

    A draft amendment changes no answer about its agreement.

    \b
      pincite status msa.pdf amendment-1.pdf signed
    """
    wanted = words[-1].lower() if words[-1].lower() in _STATUSES else None
    if not (names := words[:-1] if wanted else words):
        raise click.UsageError(f"Name the contract first: pincite status CONTRACT {wanted}")
    client = connect()
    try:
        documents = [find_contract(client, typed, collection) for typed in names]
    except NotFound as error:
        raise NotFound(f"{error} A status comes last, and is one of {', '.join(_STATUSES)}.") from None
    rows = []
    for document in documents:
        path = f"/documents/{document['id']}"
        reply = mark_status(client, path, wanted, despite_blanks) if wanted else client.get(f"{path}/family")
        rows.append({"document_id": document["id"], "filename": document["filename"], "status": reply["status"]})
        if not as_json:
            say(one_line(f"{document['filename']}: {reply['status']}"))
    if as_json:
        print_json({"documents": rows})


def _confirm(client: Client, family: Json) -> Json:
    waiting = [*family["proposals"], *(each for each in family["members"] if each["is_automatic"])]
    own = [each for each in waiting if each["document_id"] == family["document_id"]]
    if not own:
        raise NotFound("No agreement is proposed for it. Name one with --amends or --governed-by.")
    if len(own) > 1:
        names = ", ".join(each["parent_filename"] for each in own)
        raise Conflict(f"Several agreements are proposed: {names}. Choose one with --amends or --governed-by.")
    path = f"/documents/{own[0]['document_id']}/links/{own[0]['parent_id']}"
    confirmed: Json = client.request("PUT", path, json={"relation": own[0]["relation"]})
    return confirmed


def _show(shown: Json) -> None:
    if members := shown.get("members"):
        names = {each["document_id"]: each["filename"] for each in members}
        rows = (
            (each["date"], each["filename"], each["status"], _relation(each, names.get(each["parent_id"])))
            for each in members
        )
        print_table(["Date", "File", "Status", "Link"], rows)
    for proposal in shown["proposals"]:
        say(one_line(f"Proposed: {proposal['filename']} {_relation(proposal, proposal['parent_filename'])}"), bold=True)
        why = why_waiting(proposal["relation"], proposal["is_sure"], proposal["looks_unsigned"])
        paragraph(" ".join([*proposal["reasons"], why]), indent="  ")
    if shown["proposals"] or any(each["is_automatic"] for each in members or ()):
        note("Accept one: pincite link FILE --confirm    Dismiss or undo one: pincite link FILE --remove AGREEMENT")
    elif not members:
        note("No link is proposed. Make one: pincite link FILE --amends AGREEMENT")


def _relation(link: Json, parent: str | None) -> str:
    how = " (linked automatically)" if link.get("is_automatic") else ""
    return f"{'amends' if link['relation'] == 'amends' else 'is governed by'} {parent}{how}" if parent else ""
