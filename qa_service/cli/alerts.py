"""`pincite alerts`."""

import re
from collections.abc import Callable
from typing import Any

import click

from qa_service.cli.client import Client, Json, connect, path_segment
from qa_service.cli.naming import collection_option, find_contract
from qa_service.cli.terminal import json_option, note, print_json, print_table, say
from qa_service.errors import Conflict
from qa_service.wording import counted

_BECAUSE = {"owner": "own it", "collection": "follow its collection", "all": "follow every contract"}


def _days(_context: click.Context, _parameter: click.Parameter, typed: str | None) -> list[int] | None:
    if typed is not None and not re.fullmatch(r"(?:[ ,]*[0-9]{1,6}d?\b)+[ ,]*", typed):
        raise click.BadParameter("give numbers of days, such as 60,30,7")
    return None if typed is None else [int(each) for each in re.findall(r"[0-9]+", typed)]


days_option: Callable[[Any], Any] = click.option(
    "--days", "lead_days", metavar="60,30,7", callback=_days, help="How many days before a date to tell of it."
)
digest_option: Callable[[Any], Any] = click.option("--digest/--no-digest", default=None, help="The weekly digest.")


def given(**values: object) -> Json:
    return {name: value for name, value in values.items() if value is not None}


@click.group(invoke_without_command=True)
@click.option("--within", metavar="90d", help="How far ahead to look. Your longest lead time, if left out.")
@click.option("--acknowledged", "which", flag_value="acknowledged", help="Those that someone has acknowledged.")
@click.option("--unwatched", "which", flag_value="unwatched", help="Those of which nobody is told.")
@json_option
@click.pass_context
def alerts(context: click.Context, within: str | None, which: str | None, as_json: bool) -> None:
    """List the dates to act on, of the contracts that you own or follow."""
    if context.invoked_subcommand:
        return
    client = connect()
    pages = [client.get("/alerts", which=which, within=within)]
    while cursor := pages[-1]["next_cursor"]:
        pages.append(client.get("/alerts", which=which, within=within, cursor=cursor))
    listed = [each for page in pages for each in page["alerts"]]
    if as_json:
        print_json(pages[-1] | {"alerts": listed})
    elif listed:
        decided = ["By", "Note"] if which == "acknowledged" else []
        rows = (
            (
                each["day"],
                each["days_left"],
                each["what"] + " (check)" * bool(each["notes"]),
                each["name"],
                *(each["acknowledged"][name.lower()] for name in decided),
                each["document_id"],
            )
            for each in listed
        )
        print_table(["Day", "Days left", "What", "Contract", *decided, "Id"], rows)
    else:
        say("There are none.")
    if uncounted := pages[-1]["uncounted"]:
        note(f"The dates of {counted(uncounted, 'contract')} are still being worked out.")
    _warn_if_unreachable(client)


@alerts.command()
@click.argument("contract")
@click.option("--stop", is_flag=True, help="Stop following it.")
@collection_option
def follow(contract: str, stop: bool, collection: str | None) -> None:
    """Be told before a contract's dates."""
    client = connect()
    found = find_contract(client, contract, collection)
    watching = client.request("DELETE" if stop else "PUT", f"/documents/{found['id']}/follow")
    say(f"You {'no longer ' * stop}follow {found['filename']}.")
    if stop and watching["reason"]:
        note(f"You are still told of it, as you {_BECAUSE[watching['reason']]}.")
    if not stop:
        for each in watching["alerts"]:
            say(f"  {each['day']}  {each['what']}")
        if not watching["alerts"]:
            note("It has no known date to come. `pincite due` says why.")
        _warn_if_unreachable(client)


@alerts.command()
@click.argument("contract")
@click.option("--kind", type=click.Choice(["notice", "option", "end"]), help="Which date. The next, if left out.")
@click.option("--note", "words", metavar="WORDS", help="What was decided.")
@click.option("--undo", is_flag=True, help="Let the reminders go on.")
@collection_option
def ack(contract: str, kind: str | None, words: str | None, undo: bool, collection: str | None) -> None:
    """Acknowledge a contract's next date, which stops everyone's reminders of it."""
    client = connect()
    path = f"/documents/{find_contract(client, contract, collection)['id']}"
    dates = [each for each in client.get(f"{path}/alerts")["alerts"] if kind in (None, each["kind"])]
    if not (dates := [each for each in dates if each["acknowledged"] or not undo]):
        raise Conflict(f"It has no such date {'that is acknowledged' if undo else 'to come'}. See: pincite due")
    date = dates[0]
    if undo:
        client.request("DELETE", f"{path}/acknowledgements/{date['kind']}/{date['day']}")
        say(f"{date['what']}, {date['day']}: the reminders go on.")
    else:
        done = client.post(f"{path}/acknowledgements", kind=date["kind"], day=date["day"], note=words)
        say(f"{date['what']}, {date['day']}: acknowledged by {done['acknowledged']['by']}.")


@alerts.command("set")
@days_option
@digest_option
@click.option("--all/--not-all", "follows_all", default=None, help="Follow every contract that you may see.")
@click.option("--follow", "more", metavar="COLLECTION", multiple=True, help="Follow all of a collection.")
@click.option("--unfollow", "fewer", metavar="COLLECTION", multiple=True, help="Stop following a collection.")
@json_option
def choose(more: tuple[str, ...], fewer: tuple[str, ...], as_json: bool, **chosen: object) -> None:
    """Show or choose your lead times, and what you follow."""
    client = connect()
    own = client.get("/alerts/preferences")
    if more or fewer:
        chosen["collections"] = [each for each in (*own["collections"], *more) if each not in fewer]
    if changes := given(**chosen):
        own = client.request("PATCH", "/alerts/preferences", json=changes)
    if as_json:
        return print_json(own)
    say(f"Days before a date: {', '.join(map(str, own['lead_days']))}")
    say(f"Weekly digest: {'yes' if own['digest'] else 'no'}")
    say(f"Followed whole: {'every collection' if own['follows_all'] else ', '.join(own['collections']) or 'none'}")
    say(f"Email: {own['email'] or 'none'}")
    return _warn_if_unreachable(client)


@alerts.command()
@click.argument("words", metavar="[QUESTION]", required=False)
@click.option("--remove", metavar="ID", type=click.UUID, help="Remove this saved question.")
@collection_option
@json_option
def question(words: str | None, remove: object, collection: str | None, as_json: bool) -> None:
    """Be told when the answer to a question across contracts changes. With no QUESTION, list those saved."""
    client = connect()
    if remove:
        client.request("DELETE", f"/alerts/questions/{path_segment(str(remove))}")
    if words is not None:
        client.post("/alerts/questions", question=words, collection=collection)
    found = client.get("/alerts/questions")
    if as_json:
        return print_json(found)
    columns = ("id", "question", "contracts", "changed_on", "problem")
    rows = [[each[name] for name in columns] for each in found["questions"]]
    return print_table(["Id", "Question", "Contracts", "Changed", "Problem"], rows) if rows else say("None is saved.")


@alerts.command()
@click.option("--new", is_flag=True, help="Make one, and print its address.")
@click.option("--all", "is_all", is_flag=True, help="Of every contract that you may see, not only yours.")
@click.option("--revoke", metavar="ID", type=click.UUID, help="Revoke this feed.")
@collection_option
@json_option
def feed(new: bool, is_all: bool, revoke: object, collection: str | None, as_json: bool) -> None:
    """List, make or revoke calendars to subscribe to."""
    if (is_all or collection) and not new:
        raise click.UsageError("--all and --collection go with --new.")
    client = connect()
    if revoke:
        client.request("DELETE", f"/alerts/feeds/{path_segment(str(revoke))}")
    if new:
        made = client.post("/alerts/feeds", only_mine=not is_all, collection=collection)
        note("Subscribe to this address in your calendar. It is shown only now, and whoever has it sees the dates.")
        return print_json(made) if as_json else say(made["url"])
    found = client.get("/alerts/feeds")
    if as_json:
        return print_json(found)
    rows = [
        (each["id"], each["ending"], "yours" if each["only_mine"] else "all", each["collection"], each["made_at"][:10])
        for each in found["feeds"]
    ]
    return print_table(["Id", "Ends in", "Contracts", "Collection", "Made"], rows) if rows else say("There is no feed.")


@alerts.command()
@json_option
def log(as_json: bool) -> None:
    """List the latest messages, and why any failed."""
    found = connect().get("/alerts/deliveries")
    if as_json:
        return print_json(found)
    rows = [
        (each["id"], each["made_at"][:16], each["to"], each["kind"], each["state"], each["tries"], each["error"])
        for each in found["deliveries"]
    ]
    return (
        print_table(["Id", "Made", "To", "By", "State", "Tries", "Why"], rows) if rows else say("None has been sent.")
    )


def _warn_if_unreachable(client: Client) -> None:
    if not client.get("/alerts/preferences")["is_reachable"]:
        note("No email is sent to you yet. An administrator sets that up with: pincite channel")
