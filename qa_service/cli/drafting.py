"""`pincite lint`, `pincite compare` and `pincite redline`. A plain file is sent to be read, and is not kept."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import parse_qs, parse_qsl, unquote

import click

from qa_service.cli import drafting_output
from qa_service.cli.client import Client, Json, connect
from qa_service.cli.exit_codes import ExitCode
from qa_service.cli.naming import collection_option, find_contract
from qa_service.cli.sarif import as_sarif
from qa_service.cli.sending import as_file, read_file
from qa_service.cli.terminal import json_option, one_line, print_json, say, warn
from qa_service.errors import InvalidInput, NotFound, PinciteError, SetupError

_FOUND_FAULT = 1  # as in diff and in other linters
_COMPARED = {
    "identical": ExitCode.OK,
    "substantive": _FOUND_FAULT,
    "undetermined": ExitCode.UNDETERMINED,
    "moved": 5,
    "cosmetic": 6,
}
_FAILING = {"error": {"error"}, "warning": {"error", "warning"}, "never": set()}
_DONE = {"replaced": "wording replaced", "inserted": "clause inserted", "commented": "comment added"}

_playbook_option = click.option("--playbook", metavar="NAME", help="Use this playbook, not the default one.")


@click.command()
@click.argument("contracts", nargs=-1, required=True, metavar="CONTRACT...")
@click.option("--enable", metavar="RULE", multiple=True, help="Also run undefined-term or missing-signature.")
@click.option("--disable", metavar="RULE", multiple=True, help="Leave a rule out.")
@click.option(
    "--fail-on",
    type=click.Choice(list(_FAILING)),
    default="error",
    show_default=True,
    help="The lowest level that exits with 1.",
)
@click.option("--sarif", is_flag=True, help="Print SARIF 2.1.0, for code scanning.")
@collection_option
@json_option
def lint(
    contracts: Sequence[str],
    enable: Sequence[str],
    disable: Sequence[str],
    fail_on: str,
    sarif: bool,
    collection: str | None,
    as_json: bool,
) -> None:
    """Check drafts for blanks, broken references and other slips.

    CONTRACT is a file, which is not kept, or a stored contract's id, file name, alias or party.

    Exits with 1 if a finding reaches --fail-on, 3 if none does but something could not be checked, and 4 on an error.
    """
    if sarif and as_json:
        raise click.UsageError("Choose --sarif or --json.")
    client, reports, failed = connect(), [], False
    for typed in contracts:
        try:
            reports.append(
                (as_file(typed), _lint_one(client, typed, collection, split_names(enable), split_names(disable)))
            )
        except SetupError:
            raise
        except PinciteError as error:  # one bad file must not hide the findings in the rest
            warn(f"Error: {error}")
            failed = True
    if sarif or as_json:
        print_json(as_sarif(reports) if sarif else {"reports": [report for _, report in reports]})
    for _, report in reports if not (sarif or as_json) else ():
        drafting_output.show_lint(report)
    levels = {finding["level"] for _, report in reports for finding in report["findings"]}
    is_partial = fail_on != "never" and any(report["warnings"] for _, report in reports)
    code = _FOUND_FAULT if levels & _FAILING[fail_on] else ExitCode.UNDETERMINED if is_partial else ExitCode.OK
    raise click.exceptions.Exit(ExitCode.ERROR if failed else code)


@click.command()
@click.argument("contracts", nargs=-1, required=True, metavar="[OLD] NEW")
@click.option("--old-version", type=click.IntRange(1), metavar="N", help="Of a stored contract.")
@click.option("--new-version", type=click.IntRange(1), metavar="N", help="Of a stored contract.")
@click.option("--all", "show_all", is_flag=True, help="Show the cosmetic changes too.")
@_playbook_option
@collection_option
@json_option
def compare(
    contracts: Sequence[str],
    old_version: int | None,
    new_version: int | None,
    show_all: bool,
    playbook: str | None,
    collection: str | None,
    as_json: bool,
) -> None:
    """Show what changed between two files or stored contracts, in any mix of formats.

    One stored contract is compared with its version before. Files are not kept.

    \b
      pincite compare sent.docx returned.pdf
      pincite compare "Acme MSA" --old-version 1

    Exits with 0 if they are the same, 1 for a substantive change, 5 if clauses only moved, 6 if the changes are only
    cosmetic, 3 if pages could not be read, and 4 on an error.
    """
    if len(contracts) > 2 or (len(contracts) == 1 and as_file(contracts[0])):
        raise click.UsageError("Name two files or contracts, the old one first, or one stored contract.")
    client = connect()
    if len(contracts) == 1:
        path = f"/documents/{_stored(client, contracts[0], collection)}/compare"
        comparison = client.post(path, version=new_version, old_version=old_version, playbook=playbook)
    else:
        parts: Json = {"playbook": (None, playbook)} if playbook else {}
        for side, typed, version in zip(("old", "new"), contracts, (old_version, new_version), strict=True):
            if file := as_file(typed):
                parts[side] = read_file(file)
            else:
                parts[f"{side}_document_id"] = (None, _stored(client, typed, collection))
            if version:
                parts[f"{side}_version"] = (None, str(version))
        comparison = client.request("POST", "/compare", files=parts)
    if as_json:
        print_json(comparison)
    else:
        drafting_output.show_comparison(comparison, show_all=show_all)
    raise click.exceptions.Exit(_COMPARED[comparison["outcome"]])


@click.command()
@click.argument("contract")
@click.option("--flag", "flags", metavar="RULE", multiple=True, help="Mark this flag, by its rule or its id.")
@click.option("--fallback", metavar="RULE", multiple=True, help="Mark this flag with the rule's fallback wording.")
@click.option("--reword", metavar="RULE=WORDS", multiple=True, help="Use your own words for this edit's passage.")
@click.option("--perspective", metavar="PARTY", help="Your side, by name or by role.")
@click.option("--preview", is_flag=True, help="Show each edit, and what else could be raised, and write nothing.")
@click.option("--theirs", metavar="AUTHOR", multiple=True, help="Keep this author's comments: the other side's.")
@click.option("--internal", is_flag=True, help="Make a copy for your own side, which explains each flag.")
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="[default: NAME.redline.docx or .pdf]"
)
@_playbook_option
@collection_option
@json_option
def redline(
    contract: str,
    flags: Sequence[str],
    fallback: Sequence[str],
    reword: Sequence[str],
    perspective: str | None,
    preview: bool,
    theirs: Sequence[str],
    internal: bool,
    output: Path | None,
    playbook: str | None,
    collection: str | None,
    as_json: bool,
) -> None:
    """Mark up a Word file with tracked changes and comments, or a PDF with highlights and comments.

    CONTRACT is a file, which is neither kept nor changed, or a stored contract. With no --flag or --fallback, every
    breach and missing clause is marked with the smallest edit that gives the playbook's preferred position.

    The file is for the other side: comments, authors and properties are removed from it, unless it is --internal.
    """
    if internal and output and "internal" not in output.name.casefold():
        raise click.UsageError(f"An internal copy must say so in its name: {output.stem}.INTERNAL{output.suffix}")
    client, file = connect(), as_file(contract)
    if file and output and output.exists() and output.samefile(file):
        raise click.UsageError("--output names the contract itself. Choose another name.")
    picked = picks_of(flags, fallback, reword) | ({} if preview else {"theirs": list(theirs), "internal": internal})
    picked |= {name: value for name, value in (("playbook", playbook), ("perspective", perspective)) if value}
    route = "/redline" + "/preview" * preview
    if file:
        form = picked | {"reworded": json.dumps(picked["reworded"])}
        reply = client.accepted("POST", route, files={"file": read_file(file)}, data=form)
    else:
        reply = client.accepted("POST", f"/documents/{_stored(client, contract, collection)}{route}", json=picked)
    if preview:
        return (print_json if as_json else drafting_output.show_edits)(reply.json())
    path = free_path(unquote(reply.headers["Content-Disposition"].rpartition("''")[2]), output)
    path.write_bytes(reply.content)
    marks, remarks = (dict(parse_qsl(reply.headers[f"Pincite-{name}"])) for name in ("Marks", "Remarks"))
    cleaning = {"removed": [], "kept": [], **parse_qs(reply.headers["Pincite-Cleaning"])}
    if as_json:
        return print_json({"path": str(path), "marks": marks, "remarks": remarks, **cleaning})
    for rule in marks | remarks:
        say(". ".join(filter(None, [f"{rule}: {_DONE.get(marks.get(rule, ''), 'left out')}", remarks.get(rule)])))
    for fate, lines in cleaning.items():
        for line in lines:
            say(f"{fate.capitalize()} {one_line(line)}.")
    return say(f"Wrote {path}, {'for your own side only' if internal else 'for the other side'}.")


def picks_of(flags: Sequence[str], fallback: Sequence[str], reword: Sequence[str]) -> Json:
    if not all("=" in each for each in reword):
        raise click.UsageError('--reword takes KEY=WORDS, as in: --reword GOVERNING_LAW="Ohio law governs."')
    reworded = {key.strip(): words for key, _, words in (each.partition("=") for each in reword)}
    return {"flags": split_names(flags), "fallback": split_names(fallback), "reworded": reworded}


def free_path(name: str, output: Path | None) -> Path:
    """Where to write a file that the server has named. Only one that `output` names is overwritten."""
    offered = Path(Path(name).name)
    path = output or offered
    if {path.suffix.lower(), offered.suffix} == {".docx", ".pdf"}:
        raise InvalidInput(f"A redline keeps its contract's format, so --output must end in {offered.suffix}.")
    if output is None and path.exists():
        raise InvalidInput(f"{path} is already there, and may hold your own edits. Name the file with --output.")
    return path


def _lint_one(client: Client, typed: str, collection: str | None, enable: list[str], disable: list[str]) -> Json:
    rules = {"enable": enable, "disable": disable}
    report: Json = (
        client.request("POST", "/lint", files={"file": read_file(file)}, data=rules)
        if (file := as_file(typed))
        else client.post(f"/documents/{_stored(client, typed, collection)}/lint", **rules)
    )
    return report


def _stored(client: Client, typed: str, collection: str | None) -> str:
    """A mistyped file name must not fall through to a stored contract that has its words."""
    is_a_path = os.sep in typed or Path(typed).suffix[1:].isalpha()
    try:
        return str(find_contract(client, typed, collection, exactly=is_a_path)["id"])
    except NotFound:
        raise NotFound(f'"{typed}" is neither a file nor a stored contract. `pincite list` shows those.') from None


def split_names(names: Sequence[str]) -> list[str]:
    return [name.strip() for each in names for name in each.split(",") if name.strip()]
