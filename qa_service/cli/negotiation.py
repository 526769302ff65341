"""`pincite negotiate`."""

import sys
from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, TypeVar

import click

from qa_service.cli.client import Client, Json, connect
from qa_service.cli.drafting import free_path, picks_of, split_names
from qa_service.cli.drafting_output import show_edits, show_passages
from qa_service.cli.naming import collection_option, find_contract
from qa_service.cli.sending import add_or_find, read_file
from qa_service.cli.terminal import json_option, note, one_line, paragraph, print_json, say, warn
from qa_service.errors import Forbidden

_Command = TypeVar("_Command", bound=Callable[..., Any])
_STATES = {"our_turn": "our turn", "their_turn": "their turn", "agreed": "agreed", "to_check": "to check"}
_output_option = click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Where to write the file."
)


def _sending_options(command: _Command) -> _Command:
    for option in (
        click.option("--from", "sender", type=click.Choice(["them", "us"]), default="them", show_default=True),
        click.option("--by", "sent_by", metavar="NAME", help="The person who sent it."),
        click.option("--on", "sent_on", type=click.DateTime(["%Y-%m-%d"]), help="When.  [default: today]"),
        click.option("--playbook", metavar="NAME"),
        click.option("--perspective", metavar="PARTY", help="Your side, unless the collection names your company."),
        collection_option,
        json_option,
    ):
        command = option(command)
    return command


@click.group()
def negotiate() -> None:
    """Take a contract through rounds of drafts, to an agreed text.

    \b
      pincite negotiate start draft.docx --playbook vendor --perspective Customer
      pincite negotiate reply draft
      pincite negotiate add draft returned.docx --by "Vera Lind"
      pincite negotiate agree draft
    """


@negotiate.command()
@click.argument("contract")
@_sending_options
def start(contract: str, collection: str | None, as_json: bool, **sending: Any) -> None:
    """Make a file, or a stored contract's newest version, a round."""
    client = connect()
    _show(client.post(_address(add_or_find(client, contract, collection)), **_sent(sending)), as_json)


@negotiate.command()
@click.argument("contract")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@_sending_options
def add(contract: str, file: Path, collection: str | None, as_json: bool, **sending: Any) -> None:
    """Add a draft as the next round, and see what it does with our requests."""
    client = connect()
    address = _address(find_contract(client, contract, collection))
    _show(client.request("POST", f"{address}/rounds", files={"file": read_file(file)}, data=_sent(sending)), as_json)


@negotiate.command()
@click.argument("contract")
@click.option("--all", "shows_all", is_flag=True, help="Show the closed points too.")
@collection_option
@json_option
def show(contract: str, shows_all: bool, collection: str | None, as_json: bool) -> None:
    """Show the open points, and the history of each."""
    client = connect()
    _show(client.get(_address(find_contract(client, contract, collection))), as_json, shows_all=shows_all)


@negotiate.command()
@click.argument("contract")
@click.option("--preview", is_flag=True, help="Show the edits and the cover note, and make nothing.")
@click.option("--flag", "flags", metavar="KEY", multiple=True, help="Ask for this too, in the preferred wording.")
@click.option("--fallback", metavar="KEY", multiple=True, help="Offer this rule's fallback.")
@click.option("--reword", metavar="KEY=WORDS", multiple=True, help="Use your own words for this edit's passage.")
@click.option("--skip", metavar="KEY", multiple=True, help="Leave this out for now.")
@click.option("--concede", metavar="KEY", multiple=True, help="Let this point go.")
@click.option("--theirs", metavar="AUTHOR", multiple=True, help="Keep this author's comments: the other side's.")
@_output_option
@collection_option
@json_option
def reply(
    contract: str, preview: bool, output: Path | None, collection: str | None, as_json: bool, **chosen: Sequence[str]
) -> None:
    """Make our next round: a redline of their last draft, and a cover note. You send them."""
    client = connect()
    document = find_contract(client, contract, collection)
    choices = picks_of(chosen["flags"], chosen["fallback"], chosen["reword"]) | {"theirs": list(chosen["theirs"])}
    choices |= {name: split_names(chosen[name]) for name in ("skip", "concede")}
    if preview:
        proposed = client.post(f"{_address(document)}/reply/preview", **choices)
        if as_json:
            return print_json(proposed)
        show_edits(proposed)
        return say(proposed["cover_note"])
    talks = client.get(_address(document))
    # Run again, as after a file was in the way, it writes the round that is waiting.
    if any(chosen.values()) or not talks["rounds"][-1]["cover_note"]:
        talks = client.post(f"{_address(document)}/reply", replies_to=talks["rounds"][-1]["number"], **choices)
    made = talks["rounds"][-1]
    note(f"Round {made['number']} is stored as version {made['version']}.")
    path = free_path(made["filename"], output)
    path.write_bytes(client.download(f"/documents/{document['id']}/download", version=made["version"]))
    if as_json:
        return print_json(talks | {"path": str(path)})
    say(made["cover_note"])
    for line in made["warnings"]:
        note(one_line(line))
    return note(f"Wrote {path}, for the other side.")


@negotiate.command()
@click.argument("contract")
@_output_option
@collection_option
def agree(contract: str, output: Path | None, collection: str | None) -> None:
    """Agree the last round, and write its clean text. You are asked to type the contract's name."""
    client = connect()
    address = _address(find_contract(client, contract, collection))
    if (talks := client.get(address))["state"] != "agreed":
        _commit(client, address, talks)
    first, last = (Path(talks["rounds"][at]["filename"]) for at in (0, -1))
    path = free_path(f"{first.stem}.agreed{last.suffix}", output)
    path.write_bytes(client.download(f"{address}/agreed"))
    say(f"Round {talks['rounds'][-1]['number']} is agreed. Wrote {path}.")


def _commit(client: Client, address: str, talks: Json) -> None:
    if not sys.stdin.isatty():
        raise Forbidden("Agreeing is a commitment, so a person must type the contract's name. Run this in a terminal.")
    last = talks["rounds"][-1]
    for point in (each for each in talks["points"] if each["state"] in ("open", "waiting", "to_check")):
        warn(one_line(f"Still open: {point['title']}{' (past our walk-away point)' * (point['rung'] == 'walk_away')}"))
    say(one_line(f"To agree round {last['number']}, {last['filename']}, type its name: {talks['name']}"))
    client.post(f"{address}/agreement", round=last["number"], name=click.prompt("Name"))


def _address(document: Json) -> str:
    return f"/documents/{document['id']}/negotiation"


def _sent(options: Json) -> Json:
    given = {name: value for name, value in options.items() if value is not None}
    return {name: value.date().isoformat() if isinstance(value, datetime) else value for name, value in given.items()}


def _show(talks: Json, as_json: bool, *, shows_all: bool = False) -> None:
    if as_json:
        return print_json(talks)
    last = talks["rounds"][-1]
    say(
        one_line(f"{talks['name']}: round {last['number']}, {_STATES[talks['state']]}. We are {talks['party']}"),
        bold=True,
    )
    for each in talks["rounds"]:
        by = f" ({each['sent_by']})" if each["sent_by"] else ""
        paragraph(
            f"Round {each['number']}: from {each['sender']}{by}, {each['sent_on']}, {each['filename']}", indent="  "
        )
    for warning in last["warnings"] if last["sender"] == "them" else ():
        warn(warning)
    answered = {each["key"] for each in last["responses"]}
    for point in talks["points"]:
        if shows_all or point["state"] not in ("settled", "conceded") or point["key"] in answered:
            say(
                f"\n{_STATES.get(point['state'], point['state']).upper()}  {point['key']}  {one_line(point['title'])}",
                bold=True,
            )
            for step in point["history"]:
                paragraph(f"Round {step['round']}. {step['what']}", indent="  ")
                show_passages(step["passages"], indent="    ")
    if talks["unrecorded_version"]:
        warn(
            f"Version {talks['unrecorded_version']} is no round yet. Say who sent it: pincite negotiate start CONTRACT"
        )
    return None
