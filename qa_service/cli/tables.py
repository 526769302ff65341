"""`pincite table`."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from qa_service.cli.client import Client, Json, connect
from qa_service.cli.naming import collection_option, find_contract
from qa_service.cli.terminal import json_option, note, one_line, print_json, print_table, say, with_progress
from qa_service.errors import Conflict, NotFound
from qa_service.wording import counted, split_lead

_FORMATS = (".xlsx", ".csv")
_WITHOUT_VALUE = {"absent": "not found", "undetermined": "could not tell"}
_WIDEST_VALUE = 80
_POLL_SECONDS = 0.3


def _column_options(command: Callable[..., None]) -> Callable[..., None]:
    for kind, metavar, example in (
        ("question", "TEXT", '"Who pays for shipping?"'),
        ("clause", "TYPE", "change_of_control"),
        ("field", "NAME", "governing_law"),
    ):
        explained = f"A column, such as {example}. May be repeated."
        command = click.option(f"--{kind}", multiple=True, metavar=metavar, help=explained)(command)
    return command


def _view_options(command: Callable[..., None]) -> Callable[..., None]:
    tests = '"> 60 days", "= Ohio", "contains consent", absent or unreviewed'
    for option in (
        click.option("--reverse", is_flag=True, help="Sort the other way."),
        click.option("--sort", metavar="COLUMN", help="A column's heading or number, or contract."),
        click.option("--where", nargs=2, multiple=True, metavar="COLUMN TEST", help=f"Keep rows that pass: {tests}."),
    ):
        command = option(command)
    return command


@click.group()
def table() -> None:
    """Build and export review tables: contracts in rows; fields, clause types or questions in columns.

    \b
      pincite table create Vendors --field governing_law --clause change_of_control
      pincite table add Vendors --question "Who pays for shipping?"
      pincite table show Vendors --sort "Governing law" --where 2 absent
      pincite table export Vendors vendors.xlsx
    """


@table.command()
@click.argument("name")
@click.argument("contracts", nargs=-1)
@_column_options
@collection_option
@click.option("--share", is_flag=True, help="Let it open for whoever may read one of its contracts.")
@json_option
def create(
    name: str, contracts: Sequence[str], collection: str | None, share: bool, as_json: bool, **columns: Sequence[str]
) -> None:
    """Make a table and show it. With no CONTRACTS it covers them all, and takes in new ones."""
    if not any(columns.values()):
        raise click.UsageError("Give at least one --field, --clause or --question.")
    client = connect()
    ids = [find_contract(client, typed, collection)["id"] for typed in contracts] or None
    rows = {"collection": collection, "document_ids": ids, "shared": share}
    made = client.post("/tables", name=name, columns=_columns(columns), **rows)
    _show(client, made["id"], as_json)


@table.command()
@click.argument("name", metavar="TABLE")
@click.argument("contracts", nargs=-1)
@_column_options
@json_option
def add(name: str, contracts: Sequence[str], as_json: bool, **columns: Sequence[str]) -> None:
    """Add columns or contracts to a table."""
    client = connect()
    found = _find_table(client, name)
    added = [_find_row(client, found, typed) for typed in contracts]
    _change(client, found, columns=_kept(found) + _columns(columns) if any(columns.values()) else None, add=added)
    _show(client, found["id"], as_json)


@table.command()
@click.argument("name", metavar="TABLE")
@click.argument("contracts", nargs=-1)
@click.option("--column", "columns", multiple=True, metavar="COLUMN", help="Its heading or number. May be repeated.")
@json_option
def remove(name: str, contracts: Sequence[str], columns: Sequence[str], as_json: bool) -> None:
    """Take contracts or columns out of a table. They have their reviews again if you add them back."""
    if not (contracts or columns):
        raise click.UsageError("Name a contract, or give a --column.")
    client = connect()
    found = _find_table(client, name)
    unwanted = {_find_column(found, typed) for typed in columns}
    kept = [each for each in _kept(found) if each["id"] not in unwanted] if columns else None
    _change(client, found, columns=kept, remove=[_find_row(client, found, typed) for typed in contracts])
    _show(client, found["id"], as_json)


@table.command()
@click.argument("name", metavar="TABLE")
@click.argument("column")
@click.argument("question")
@json_option
def reword(name: str, column: str, question: str, as_json: bool) -> None:
    """Ask a COLUMN's question in other words, and keep its reviews."""
    client = connect()
    found = _find_table(client, name)
    meant = _find_column(found, column)
    _change(
        client, found, columns=[each | {"subject": question} if each["id"] == meant else each for each in _kept(found)]
    )
    _show(client, found["id"], as_json)


@table.command()
@click.argument("name", metavar="TABLE")
@click.option("--stop", is_flag=True, help="Make it your own again.")
def share(name: str, stop: bool) -> None:
    """Let a table open for whoever may read one of its contracts. Each sees only the rows that they may."""
    client = connect()
    found = _find_table(client, name)
    _change(client, found, shared=not stop)
    say(f"{found['name']} is no longer shared." if stop else f"{client.url.rstrip('/')}/app/tables/{found['id']}")


@table.command()
@click.argument("name", metavar="TABLE")
@_view_options
@json_option
def show(name: str, as_json: bool, **view: Any) -> None:
    """Show a table, once it is filled."""
    client = connect()
    found = _find_table(client, name)
    _show(client, found["id"], as_json, **_view(found, **view))


@table.command("list")
@json_option
def list_tables(as_json: bool) -> None:
    """List the tables."""
    listed = connect().get("/tables")
    if as_json:
        print_json(listed)
    elif listed["tables"]:
        rows = ((each["id"], each["name"], each["collection"], len(each["columns"])) for each in listed["tables"])
        print_table(["Id", "Name", "Collection", "Columns"], rows)
    else:
        note("There are no tables. Make one: pincite table create NAME --field governing_law")


@table.command()
@click.argument("name", metavar="TABLE")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@_view_options
def export(name: str, file: Path, **view: Any) -> None:
    """Write a table, with its quotes and pages, to an .xlsx or .csv FILE."""
    if file.suffix.lower() not in _FORMATS:
        raise click.UsageError("FILE must end in .xlsx or .csv.")
    client = connect()
    found = _find_table(client, name)
    path, query = f"/tables/{found['id']}", _view(found, **view)
    state = _filled(client, path, **query)
    file.write_bytes(client.download(f"{path}/export", format=file.suffix[1:].lower(), **query))
    note(" ".join(filter(None, [f"Wrote {counted(state['total'], 'contract')} to {file}", state["read_as"]])))


@table.command()
@click.argument("name", metavar="TABLE")
def delete(name: str) -> None:
    """Delete a table. Its contracts stay."""
    client = connect()
    found = _find_table(client, name)
    client.request("DELETE", f"/tables/{found['id']}")
    note(f"Deleted the table {found['name']}")


def _columns(given: dict[str, Sequence[str]]) -> list[Json]:
    return [{"kind": kind, "subject": subject} for kind, subjects in given.items() for subject in subjects]


def _kept(found: Json) -> list[Json]:
    return [{key: each[key] for key in ("id", "kind", "subject")} for each in found["columns"]]


def _change(client: Client, found: Json, **change: object) -> None:
    client.request("PATCH", f"/tables/{found['id']}", json=change)


def _view(found: Json, where: Sequence[tuple[str, str]], sort: str | None, reverse: bool) -> Json:
    def key(typed: str) -> str:
        return "contract" if typed.casefold() == "contract" else _find_column(found, typed)

    return {
        "filter": [f"{key(column)}:{test}" for column, test in where],
        "sort": sort and key(sort),
        "reverse": reverse,
    }


def _find_column(found: Json, typed: str) -> str:
    columns = list(enumerate(found["columns"], 1))
    for number, each in columns:
        if one_line(typed).casefold() in (str(number), each["heading"].casefold(), each["subject"].casefold()):
            return str(each["id"])
    listed = "".join(f"\n  {number}  {each['heading']}" for number, each in columns)
    raise NotFound(f'The table has no column "{typed}". Give a heading or a number:{listed}')


def _find_row(client: Client, found: Json, typed: str) -> str:
    """In the table's own collection first."""
    with suppress(NotFound):
        return str(find_contract(client, typed, found["collection"])["id"])
    return str(find_contract(client, typed, None)["id"])


def _find_table(client: Client, typed: str) -> Json:
    tables: list[Json] = client.get("/tables")["tables"]
    matches = [each for each in tables if one_line(typed).casefold() in (each["id"], each["name"].casefold())]
    if not matches:
        raise NotFound(f'No table is named "{typed}". `pincite table list` shows them.')
    if len(matches) > 1:
        raise Conflict(f'{len(matches)} tables are named "{typed}". Give an id from `pincite table list`.')
    return matches[0]


def _filled(client: Client, path: str, **query: Any) -> Json:
    state: Json = client.get(path, limit=1, **query)
    total = state["pending"]

    def cells() -> Iterator[None]:
        while before := state["pending"]:
            time.sleep(_POLL_SECONDS)
            state.update(client.get(path, limit=1, **query))
            yield from [None] * (before - state["pending"])

    for _ in with_progress(cells(), total, "Filling"):
        pass
    return state


def _show(client: Client, table_id: str, as_json: bool, **query: Any) -> None:
    path = f"/tables/{table_id}"
    shown: Json = _filled(client, path, **query)
    shown |= {"rows": list(client.every("rows", path, limit=1000, **query)), "next_cursor": None}
    if as_json:
        return print_json(shown)
    if shown["read_as"]:
        note(shown["read_as"])
    rows = ([row["filename"], *map(_in_brief, row["cells"])] for row in shown["rows"])
    return print_table(["Contract", *(one_line(column["heading"]) for column in shown["columns"])], rows)


def _in_brief(cell: Json | None) -> str:
    if cell is None:
        return "not filled yet"
    lead, rest = split_lead(cell["value"] or _WITHOUT_VALUE[cell["outcome"]], cell.get("lead"))
    value = one_line(lead or rest)
    page = next((each["page_number"] for each in cell["citations"] if cell["value"]), None)
    brief = value if len(value) <= _WIDEST_VALUE else f"{value[: _WIDEST_VALUE - 1]}…"
    earlier = cell["earlier_review"]
    since = earlier and f"[changed since {earlier['reviewed_by']} {earlier['state']} it]"
    return " ".join(filter(None, [brief, page and f"(p. {page})", since]))
