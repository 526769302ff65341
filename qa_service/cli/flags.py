"""`pincite flag`, `pincite queue` and `pincite decide`."""

from itertools import islice
from uuid import UUID

import click

from qa_service.cli.answers import show_answer
from qa_service.cli.client import Json, connect
from qa_service.cli.exit_codes import BY_OUTCOME
from qa_service.cli.findings import SEVERITIES, STATUSES, show_finding, show_review
from qa_service.cli.naming import collection_option, find_contract
from qa_service.cli.sending import add_one, as_file
from qa_service.cli.terminal import json_option, one_line, print_json, print_table, say

_DOCUMENT_STATES = ("pending", "escalated", "approved", "rejected")
_FLAG_STATES = ("pending", "confirmed", "overridden")
_DOCUMENT_COLUMNS = {
    "Id": "document_id",
    "File": "filename",
    "State": "state",
    "Worst": "severity",
    "Flags": "flags",
    "Undecided": "pending_flags",
}
_FLAG_COLUMNS = {
    "Id": "id",
    "File": "filename",
    "Rule": "rule",
    "Severity": "severity",
    "Status": "final_status",
    "State": "state",
}

reason_option = click.option("--reason", help="Why. Overriding, rejecting and escalating need one.")
replaces_option = click.option("--replaces", metavar="DECISION", help="The id of the decision that this one follows.")


@click.command()
@click.argument("flag_id", metavar="FLAG", type=click.UUID)
@click.argument("question", required=False)
@click.option("--confirm", is_flag=True, help="The finding is right.")
@click.option("--override", is_flag=True, help="The finding is wrong, or is accepted anyway.")
@click.option("--status", type=click.Choice(STATUSES), help="What --override makes it.  [default: meets]")
@reason_option
@replaces_option
@json_option
def flag(
    flag_id: UUID,
    question: str | None,
    confirm: bool,
    override: bool,
    status: str | None,
    reason: str | None,
    replaces: str | None,
    as_json: bool,
) -> None:
    """Show a flag, ask about it, or confirm or override it.

    FLAG is an id, which `pincite review` and `pincite queue --flags` print.

    \b
      pincite flag FLAG "Is there an exception elsewhere?"
      pincite flag FLAG --override --reason "Finance agreed to Net 90."
    """
    is_deciding = confirm or override
    if confirm + override + (question is not None) > 1 or (not is_deciding and (status or reason or replaces)):
        raise click.UsageError(
            "Give one of a question, --confirm and --override. The other options go with the last two."
        )
    client, address = connect(), f"/flags/{flag_id}"
    if question is not None:
        answer = client.post(f"{address}/qa", question=question)
        (print_json if as_json else show_answer)(answer)
        raise click.exceptions.Exit(BY_OUTCOME[answer["outcome"]])
    if is_deciding:
        decision = "confirm" if confirm else "override"
        shown = client.post(f"{address}/decision", decision=decision, status=status, reason=reason, replaces=replaces)
    else:
        shown = client.get(address)
    (print_json if as_json else _show_flag)(shown)


@click.command()
@click.option("--flags", is_flag=True, help="List flags instead of contracts.")
@click.option(
    "--state",
    type=click.Choice(list(dict.fromkeys(_DOCUMENT_STATES + _FLAG_STATES))),
    help="Those in this state, instead of those that wait.",
)
@click.option("--severity", type=click.Choice(SEVERITIES), help="With a flag this severe or worse.")
@click.option("--playbook", metavar="NAME", help="Checked against this playbook.")
@click.option("--rule", metavar="ID", help="Flagged by this rule.")
@click.option("--limit", type=click.IntRange(1), help="Only the first so many.")
@collection_option
@json_option
def queue(flags: bool, state: str | None, limit: int | None, as_json: bool, **filters: str | None) -> None:
    """List the contracts that wait for a person: escalated first, then the most severe, then the oldest."""
    states = _FLAG_STATES if flags else _DOCUMENT_STATES
    if state not in (None, *states):
        raise click.UsageError(f"{'With' if flags else 'Without'} --flags, --state is one of: {', '.join(states)}.")
    items, path, columns = ("flags", "/flags", _FLAG_COLUMNS) if flags else ("documents", "/queue", _DOCUMENT_COLUMNS)
    listed = list(islice(connect().every(items, path, state=state or ("pending" if flags else None), **filters), limit))
    if as_json:
        print_json({items: listed})
    elif listed:
        print_table(list(columns), [[each[key] for key in columns.values()] for each in listed])
    else:
        say("There are none. `pincite review CONTRACT` puts a contract in the queue.")


@click.command()
@click.argument("contract")
@click.argument("decision", type=click.Choice(["approve", "reject", "escalate"]))
@reason_option
@replaces_option
@collection_option
@json_option
def decide(
    contract: str, decision: str, reason: str | None, replaces: str | None, collection: str | None, as_json: bool
) -> None:
    """Approve, reject or escalate a contract.

    CONTRACT is a file, or a stored contract's id, file name or alias. Its flags stay as they are.

    \b
      pincite decide contract.pdf escalate --reason "There is no liability cap."
    """
    client = connect()
    file = as_file(contract)
    document = add_one(client, file, collection) if file else find_contract(client, contract, collection, exactly=True)
    decided = client.post(
        f"/documents/{document['id']}/decision",
        decision=decision,
        reason=reason,
        replaces=replaces,
        version=document["version"],
    )
    (print_json if as_json else show_review)(decided)


def _show_flag(shown: Json) -> None:
    replaced = "" if shown["current"] else " (replaced by a later analysis or version)"
    say(one_line(f"{shown['filename']}, version {shown['version']}, playbook {shown['playbook']}{replaced}"))
    show_finding(shown)
