"""`pincite playbook`."""

from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

import click

from qa_service.cli.client import Client, Json, connect
from qa_service.cli.findings import show_findings
from qa_service.cli.terminal import json_option, note, print_json, print_table, say, warn
from qa_service.errors import Conflict, InvalidInput, TooLarge
from qa_service.wording import counted

_LARGEST_FILE = 1024 * 1024

file_argument = click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))


@click.group()
def playbook() -> None:
    """Show, check, save or try playbooks.

    \b
      pincite playbook show default > ours.yaml
      pincite playbook try ours.yaml payment_terms="Net 90"
      pincite playbook save ours.yaml
    """


@playbook.command("list")
@json_option
def list_playbooks(as_json: bool) -> None:
    """List the playbooks."""
    listed = connect().get("/playbooks")
    if as_json:
        return print_json(listed)
    rows = [[each["name"], each["version"], len(each["rules"]), each["description"]] for each in listed["playbooks"]]
    return print_table(["Name", "Version", "Rules", "Description"], rows)


@playbook.command()
@click.argument("name")
@click.option("--version", type=click.IntRange(0), help="An earlier version. 0 is the one that ships with Pincite.")
@json_option
def show(name: str, version: int | None, as_json: bool) -> None:
    """Print a playbook's YAML."""
    stored = connect().get(_address(name), version=version)
    if as_json:
        return print_json(stored)
    say("\n".join(stored["yaml"].splitlines()))
    saved = f"saved by {stored['saved_by']} on {stored['saved_at'][:10]}" if stored["version"] else "as shipped"
    return note(f"Version {stored['version']} of {stored['versions'][-1]['version']}, {saved}.")


@playbook.command()
@file_argument
def check(file: Path) -> None:
    """Look for mistakes in a playbook file, without saving it."""
    previewed = connect().post("/playbooks/preview", yaml=_read(file))
    say(f"No mistakes in {counted(len(previewed['findings']) + len(previewed['not_checked']), 'rule')}.")


@playbook.command()
@file_argument
@click.option("--name", help="The file's name without its extension, if left out.")
@json_option
def save(file: Path, name: str | None, as_json: bool) -> None:
    """Save a playbook file, as the next version of that playbook."""
    stored = _save(connect(), name or _name_of(file), _read(file))
    if as_json:
        return print_json(stored)
    if [each["version"] for each in stored["versions"]] == [0, 1]:
        warn(f"This now stands in for the {stored['name']} playbook that ships. That one is kept, as --version 0.")
    return say(f"{stored['name']} is at version {stored['version']}, with {counted(len(stored['rules']), 'rule')}.")


@playbook.command("try")
@click.argument("name", metavar="PLAYBOOK")
@click.argument("values", nargs=-1, metavar="FIELD=VALUE...")
@json_option
def try_playbook(name: str, values: Sequence[str], as_json: bool) -> None:
    """Run the rules of a playbook, or of a file, on values that you type. A field left out is absent."""
    fields = dict(map(split_assignment, values))
    which = {"yaml": _read(Path(name))} if _is_file(name) else {"playbook": name}
    previewed = connect().post("/playbooks/preview", fields=fields, **which)
    if as_json:
        return print_json(previewed)
    show_findings(previewed["findings"])
    if previewed["not_checked"]:
        note(f"These rules need a contract's text: {', '.join(previewed['not_checked'])}.")
    return None


@playbook.command()
@click.argument("name")
@json_option
def agreement(name: str, as_json: bool) -> None:
    """Show how often reviewers have agreed with each rule."""
    report = connect().get(f"{_address(name)}/agreement")
    if as_json:
        return print_json(report)
    counts = ("confirmed", "overridden", "false_meets", "unclear")
    return print_table(
        ["Rule", "Agreement", "Confirmed", "Overridden", "False meets", "Unclear"],
        [
            [each["rule"], "" if each["rate"] is None else f"{each['rate']:.0%}", *map(each.get, counts)]
            for each in report["rules"]
        ],
    )


def stored_name(client: Client, typed: str) -> str:
    """A file is saved first, but never over a playbook that others may be using."""
    if not _is_file(typed):
        return typed
    name, text = _name_of(Path(typed)), _read(Path(typed))
    if name not in (each["name"] for each in client.get("/playbooks")["playbooks"]):
        _save(client, name, text)
        note(f"Saved {typed} as the playbook {name}.")
    elif client.get(_address(name))["yaml"].splitlines() != text.splitlines():
        raise Conflict(
            f"{typed} differs from the stored playbook {name}. To replace that: pincite playbook save {typed}"
        )
    return name


def split_assignment(typed: str) -> tuple[str, str]:
    name, sign, value = typed.partition("=")
    if not sign:
        raise click.UsageError(f'{typed!r} is not FIELD=VALUE. Quote a value that has spaces: payment_terms="Net 45"')
    return field_name(name), value


def field_name(typed: str) -> str:
    return "_".join(typed.lower().replace("-", " ").split())


def _save(client: Client, name: str, text: str) -> Json:
    stored: Json = client.request("PUT", _address(name), json={"yaml": text})
    return stored


def _address(name: str) -> str:
    if not name.strip(". ") or "/" in name:
        raise InvalidInput(f"{name!r} is not a playbook's name. `pincite playbook list` shows them.")
    return f"/playbooks/{quote(name.encode(errors='replace'), safe='')}"


def _is_file(typed: str) -> bool:
    """No playbook's name has a dot or a slash."""
    return "." in typed or "/" in typed


def _name_of(file: Path) -> str:
    return "-".join(file.stem.lower().replace(".", " ").split())


def _read(file: Path) -> str:
    if file.stat().st_size > _LARGEST_FILE:
        raise TooLarge(f"{file} is too large to be a playbook. Check that it is the right file.")
    data = file.read_bytes()
    if data.startswith((b"PK\x03\x04", b"{\\rtf", b"%PDF")):
        raise InvalidInput(f"{file} is not plain text. Save it as plain text, from a text editor.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        import chardet

        return data.decode(chardet.detect(data)["encoding"] or "cp1252", errors="replace")
