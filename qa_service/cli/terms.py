"""`pincite terms`."""

from collections.abc import Sequence

import click

from qa_service.cli.client import Client, Json, connect
from qa_service.cli.findings import show_fields, spelt_out, where
from qa_service.cli.naming import collection_option
from qa_service.cli.playbooks import field_name, split_assignment
from qa_service.cli.sending import add_or_find
from qa_service.cli.terminal import json_option, note, one_line, paragraph, print_json, print_table, say
from qa_service.errors import NotFound


@click.command()
@click.argument("contract")
@click.option("--correct", "corrections", metavar="FIELD=VALUE", multiple=True, help="Correct a field.")
@click.option("--reason", help="Why, for --correct.")
@click.option("--quote", help="The contract's words that bear out a --correct.")
@click.option("--undo", metavar="FIELD", help="Undo the latest correction of this field.")
@collection_option
@json_option
def terms(
    contract: str,
    corrections: Sequence[str],
    reason: str | None,
    quote: str | None,
    undo: str | None,
    collection: str | None,
    as_json: bool,
) -> None:
    """Show what a contract says, with its amendments and corrections applied, or correct it.

    CONTRACT is a file, which is added first, or a stored contract's id, file name, alias or party. The value "none"
    says that the contract has no such term.

    \b
      pincite terms contract.pdf
      pincite terms contract.pdf --correct payment_terms="Net 30" --reason "See the side letter."
      pincite terms contract.pdf --correct clause:insurance=yes
      pincite terms contract.pdf --undo payment_terms
    """
    if (reason and not corrections) or (quote and len(corrections) != 1):
        raise click.UsageError("--reason goes with --correct, and --quote with exactly one --correct.")
    if undo is not None and corrections:
        raise click.UsageError("Give --correct or --undo, but not both.")
    corrected = [split_assignment(each) for each in corrections]
    client = connect()
    address = f"/documents/{add_or_find(client, contract, collection)['id']}"
    for field, value in corrected:
        client.post(f"{address}/corrections", field=field, value=value, reason=reason, quote=quote)
    if undo is not None:
        _undo(client, client.get(f"{address}/terms")["corrections"], field_name(undo))
    (print_json if as_json else _show)(client.get(f"{address}/terms"))


def _undo(client: Client, corrections: Sequence[Json], field: str) -> None:
    ids = {each["field"]: each["id"] for each in corrections}
    if field not in ids:
        raise NotFound(f"{field} has no correction to undo. The corrected fields are: {', '.join(ids) or 'none'}.")
    client.request("DELETE", f"/corrections/{ids[field]}")


def _show(shown: Json) -> None:
    say(one_line(f"{shown['filename']}, version {shown['version']}") + "\n", bold=True)
    show_fields(shown)
    if clauses := shown["clauses"]:
        say()
        rows = [[spelt_out(name), _has(each), where(each, shown)] for name, each in clauses.items()]
        print_table(["Clause", "Has it", "Where"], rows)
    if corrections := shown["corrections"]:
        say("\nCorrections", bold=True)
    for each in corrections:
        waits = "To review. " * (each["state"] == "to_review")
        paragraph(
            f"{waits}{spelt_out(each['field'])}: {each['corrected_in_words']}, by {each['corrected_by']} on"
            f" {each['corrected_at'][:10]}. It was: {each['previous_in_words']}. {each['reason'] or ''}",
            indent="  ",
        )
    if any(each["state"] == "to_review" for each in corrections):
        note("Keep one: --correct FIELD=VALUE    Discard one: --undo FIELD")


def _has(clause: Json) -> str:
    if clause["value"] is None:
        return "no" if clause["outcome"] == "absent" else "could not tell"
    return "yes" if clause["value"] else "expressly none"
