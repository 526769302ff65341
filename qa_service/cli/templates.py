"""`pincite template` and `pincite fill`."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

import click

from qa_service.cli.client import Client, Json, connect, path_segment
from qa_service.cli.drafting_output import show_lint
from qa_service.cli.naming import collection_option
from qa_service.cli.saving import check_output, output_option, save
from qa_service.cli.sending import read_file
from qa_service.cli.terminal import json_option, note, one_line, print_json, print_table, printable, say, warn
from qa_service.errors import InvalidInput
from qa_service.wording import counted

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_COLOURS = {"text": None, "filled": "green", "missing": "red"}
_version_option = click.option("--version", type=click.IntRange(1), metavar="N", help="Not the newest, but this one.")


@click.group()
def template() -> None:
    """Keep the Word and Markdown templates that `pincite fill` makes drafts from."""


@template.command("list")
@collection_option
@json_option
def list_templates(collection: str | None, as_json: bool) -> None:
    """List the templates."""
    listed = connect().get("/templates", collection=collection)
    if as_json:
        return print_json(listed)
    rows = (
        (each["name"], each["collection"], each["version"] or "as shipped", each["filename"], each["playbook"])
        for each in listed["templates"]
    )
    return print_table(["Name", "Collection", "Version", "File", "Playbook"], rows)


@template.command()
@click.argument("file", type=_FILE)
@click.option("--name", help="An existing name makes its next version.  [default: the file's]")
@click.option("--playbook", metavar="NAME", help="Review its drafts against this playbook.")
@collection_option
@json_option
def add(file: Path, name: str | None, playbook: str | None, collection: str | None, as_json: bool) -> None:
    """Add a Word or Markdown file as a template, and show the blanks that were found in it."""
    form = {
        key: value for key, value in {"name": name, "playbook": playbook, "collection": collection}.items() if value
    }
    _show(connect().request("POST", "/templates", files={"file": read_file(file)}, data=form), as_json)


@template.command()
@click.argument("name")
@_version_option
@collection_option
@json_option
def show(name: str, version: int | None, collection: str | None, as_json: bool) -> None:
    """Show a template's blanks."""
    _show(connect().get(_path(name), version=version, collection=collection), as_json)


@template.command()
@click.argument("name")
@click.option("--sheet", is_flag=True, help="Instead, a CSV file with a heading for each blank.")
@output_option
@_version_option
@collection_option
def get(name: str, sheet: bool, output: Path | None, version: int | None, collection: str | None) -> None:
    """Write a template's file."""
    query = {
        key: value for key, value in {"version": version, "collection": collection, "sheet": sheet}.items() if value
    }
    say(f"Wrote {save(connect().accepted('GET', f'{_path(name)}/download', params=query), output)}.")


@template.command()
@click.argument("name")
@click.option("--yes", is_flag=True, help="Do not ask.")
@collection_option
def delete(name: str, yes: bool, collection: str | None) -> None:
    """Delete a template with every version. Its drafts stay."""
    client = connect()
    found = client.get(_path(name), collection=collection)
    if not yes:
        question = (
            f"Delete {found['name']}, in {found['collection']}, with {counted(len(found['versions']), 'version')}?"
        )
        click.confirm(printable(question), abort=True, err=True)
    client.request("DELETE", _path(found["id"]), params={"collection": collection} if collection else {})
    say(f"Deleted {found['name']}.")


@click.command()
@click.argument("name", metavar="TEMPLATE")
@click.option("--set", "pairs", metavar="BLANK=VALUE", multiple=True, help="One value. It wins over --values.")
@click.option("--values", type=click.File("rb"), help="A JSON object of values, or - for standard input.")
@click.option("--sheet", type=_FILE, help="A CSV or XLSX file with a column for each blank and a row for each draft.")
@click.option("--date-order", type=click.Choice(["day-first", "month-first"]), help="For a sheet's 01/02/2027.")
@click.option("--name", "filename", metavar="FILENAME", help="What to call the draft.")
@click.option("--preview", is_flag=True, help="Show the draft, and store nothing.")
@output_option
@_version_option
@collection_option
@json_option
def fill(
    name: str,
    pairs: Sequence[str],
    values: BinaryIO | None,
    sheet: Path | None,
    date_order: str | None,
    filename: str | None,
    preview: bool,
    output: Path | None,
    version: int | None,
    collection: str | None,
    as_json: bool,
) -> None:
    """Make drafts from a template. Each is stored, linted and reviewed, with its values in the register.

    \b
      pincite fill mutual-nda --values acme.json --set term="3 years"
      pincite fill mutual-nda --sheet vendors.xlsx

    If a value is missing or wrong, each such value is named and no draft is made.
    """
    if sheet and (pairs or values or preview or filename):
        raise click.UsageError("--sheet gives every value. Leave out --set, --values, --name and --preview.")
    if sheet and output and not output.is_dir():
        raise click.UsageError(f"With --sheet, --output is a folder. Make {output} first.")
    given = _given(values, pairs)
    client, where = connect(), {"collection": collection, "version": version}
    if preview:
        return _show_preview(client.post(f"{_path(name)}/preview", values=given, **where), as_json)
    if output:
        is_markdown = client.get(_path(name), **where)["filename"].lower().endswith((".md", ".markdown"))
        check_output(output, ".md" if is_markdown else ".docx")
    if sheet:
        form = {
            key: value for key, value in {**where, "date_order": (date_order or "").replace("-", " ")}.items() if value
        }
        filled = client.request("POST", f"{_path(name)}/fill-many", files={"file": read_file(sheet)}, data=form)
    else:
        filled = client.post(f"{_path(name)}/fill", values=given, filename=filename, **where)
    if as_json:
        print_json(filled)
    else:
        _show_drafts(filled)
    return _write(client, filled["drafts"], output) if output else None


def _path(name: str) -> str:
    if not name.strip() or "/" in name:
        raise InvalidInput(
            "Name a stored template: `pincite template list` shows them, and `template add` adds a file."
        )
    return f"/templates/{path_segment(name)}"


def _given(file: BinaryIO | None, pairs: Sequence[str]) -> Json:
    try:
        given = json.loads(file.read(), parse_float=str) if file else {}  # 0.10 is to stay 0.10
    except ValueError as error:
        raise InvalidInput(f"--values is not JSON ({error}). For a spreadsheet, use --sheet.") from None
    if not isinstance(given, dict):
        raise InvalidInput(
            '--values must be one JSON object, such as {"term": "2 years"}. For many drafts, use --sheet.'
        )
    if wrong := [each for each in pairs if "=" not in each]:
        raise click.UsageError(f'--set {wrong[0]} has no value. Write it as --set term="2 years".')
    return given | dict(each.split("=", 1) for each in pairs)


def _write(client: Client, drafts: Sequence[Json], output: Path) -> None:
    for document in (each["document"] for each in drafts):
        reply = client.accepted("GET", f"/documents/{document['id']}/download", params={"version": 1})
        note(f"Wrote {save(reply, output)}.")


def _show(found: Json, as_json: bool) -> None:
    if as_json:
        return print_json(found)
    place = f"version {found['version']}, in {found['collection']}" if found["collection"] else "as shipped"
    say(f"{found['name']}, {place}: {counted(len(found['blanks']), 'blank')}", bold=True)
    if not found["blanks"]:
        return warn("No blank was found. Mark each as [Party Name] or {{fee}}, and add the file again.")
    rows = (
        (
            each["name"],
            " | ".join(each["choices"]) or each["kind"].replace("_", " or "),
            each["default"],
            _when(each),
            each["label"],
        )
        for each in found["blanks"]
    )
    return print_table(["Blank", "Takes", "Default", "Only if", "Label"], rows)


def _when(blank: Json) -> str:
    place: Json = min(blank["when"], key=len, default={})
    return ", ".join(name if wanted else f"not {name}" for name, wanted in place.items())


def _show_preview(preview: Json, as_json: bool) -> None:
    if as_json:
        return print_json(preview)
    for line in preview["lines"]:
        for piece in line["pieces"]:
            text = f"[{piece['text']}]" if piece["state"] == "missing" else piece["text"]
            say(text, fg=_COLOURS[piece["state"]], bold=line["is_heading"], nl=False)
        say("\n")
    for fault in preview["faults"]:
        warn(f"{fault['blank']}: {fault['message']}")
    return None


def _show_drafts(filled: Json) -> None:
    for warning in filled["warnings"]:
        warn(warning)
    if len(drafts := filled["drafts"]) > 1:
        rows = (
            (
                each["row"],
                each["document"]["id"],
                each["document"]["filename"],
                len(each["lint"]["findings"]),
                len(each["flags"]),
            )
            for each in drafts
        )
        print_table(["Row", "Id", "Draft", "Slips", "Flags"], rows)
        again = sum(each["document"]["duplicate"] for each in drafts)
        return say(f"Made {counted(len(drafts) - again, 'draft')}." + f" {again} had been made already." * bool(again))
    draft, document = drafts[0], drafts[0]["document"]
    made = "Already made:" if document["duplicate"] else "Made the draft"
    say(one_line(f"{made} {document['filename']} ({document['id']})"))
    print_table(
        ["Term", "In the register"], [(name.replace("_", " "), words) for name, words in draft["terms"].items()]
    )
    show_lint(draft["lint"])
    say(f"Playbook {draft['playbook']}: {counted(len(draft['flags']), 'flag')}", bold=True)
    for flag in draft["flags"]:
        say(one_line(f"{flag['final_status']} ({flag['severity']}): {flag['title']}"))
    return note(
        f"To see where their copy left the template: pincite compare {document['id']} THEIR-FILE --old-version 1"
    )
