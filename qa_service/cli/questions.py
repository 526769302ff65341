"""`pincite ask` and `pincite search`."""

from collections.abc import Sequence
from typing import Any

import click

from qa_service.cli import answers
from qa_service.cli.client import Client, Json, connect
from qa_service.cli.exit_codes import BY_OUTCOME, ExitCode
from qa_service.cli.naming import collection_option
from qa_service.cli.sending import add_or_find, as_file
from qa_service.cli.terminal import json_option, note, print_json
from qa_service.wording import counted

_status_option = click.option(
    "--status",
    "statuses",
    multiple=True,
    type=click.Choice(["draft", "signed", "ended", "unmarked"]),
    help="Only contracts with this status. May be repeated.",
)


@click.command()
@click.argument("arguments", nargs=-1, required=True, metavar="[CONTRACT] QUESTION")
@collection_option
@_status_option
@json_option
def ask(arguments: Sequence[str], collection: str | None, statuses: Sequence[str], as_json: bool) -> None:
    """Ask one contract, or all of them.

    CONTRACT is a file or web address, which is added first, or a stored contract's id, file name, alias or party.

    \b
      pincite ask contract.pdf "Which law governs?"
      pincite ask "Which contracts renew automatically?"

    Exits with 0 if found, 1 if not in the contract, 3 if Pincite could not tell, and 4 on an error.
    """
    *contract, question = arguments
    if len(contract) > 1:
        raise click.UsageError('Put the question in quotes: pincite ask contract.pdf "Which law governs?"')
    if not question.strip() or as_file(question):
        raise click.UsageError('The question is missing. It comes last: pincite ask contract.pdf "Which law governs?"')
    if contract and statuses:
        raise click.UsageError("--status chooses among all contracts. Leave it out, or name no contract.")
    if contract:
        client = connect()
        document = add_or_find(client, contract[0], collection, any_part=True)
        answer = client.post(f"/documents/{document['id']}/qa", question=question)
        (print_json if as_json else answers.show_answer)(answer)
    else:
        answer = _ask_portfolio(connect(), question=question, collection=collection, statuses=statuses or None)
        (print_json if as_json else answers.show_portfolio)(answer)
    raise click.exceptions.Exit(BY_OUTCOME[answer["outcome"]])


@click.command()
@click.argument("words", nargs=-1, required=True)
@collection_option
@_status_option
@click.option("--limit", type=click.IntRange(1, 200), default=10, show_default=True, help="How many passages.")
@json_option
def search(words: Sequence[str], collection: str | None, statuses: Sequence[str], limit: int, as_json: bool) -> None:
    """Find passages across contracts, by keywords and by meaning."""
    found = connect().post(
        "/search", query=" ".join(words), collection=collection, statuses=statuses or None, top_k=limit
    )
    (print_json if as_json else answers.show_passages)(found)
    raise click.exceptions.Exit(ExitCode.OK if found["results"] else ExitCode.ABSENT)


def _ask_portfolio(client: Client, **asked: Any) -> Json:
    """Every page of the answer, as one."""
    answer: Json = client.post("/documents/qa-portfolio", **asked)
    while pending := answer["pending"]:
        note(f"Reading: {counted(pending, 'contract')} to go")
        if (answer := client.post("/documents/qa-portfolio", **asked))["pending"] >= pending:
            break  # the model is failing, and the rows say so
    while cursor := answer["next_cursor"]:
        page = client.post("/documents/qa-portfolio", **asked, cursor=cursor)
        answer["rows"] += page["rows"]
        answer["citations"] += [citation for citation in page["citations"] if citation not in answer["citations"]]
        answer["notes"] = list(dict.fromkeys(answer["notes"] + page["notes"]))
        answer["next_cursor"] = page["next_cursor"]
    return answer
