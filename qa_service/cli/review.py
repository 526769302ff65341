"""`pincite review`."""

from collections.abc import Sequence
from pathlib import Path
from uuid import UUID

import click

from qa_service.cli.client import Json, connect
from qa_service.cli.exit_codes import ExitCode
from qa_service.cli.findings import SEVERITIES, show_analysis, show_review, status_of
from qa_service.cli.naming import collection_option
from qa_service.cli.playbooks import split_assignment, stored_name
from qa_service.cli.sending import add_or_find
from qa_service.cli.terminal import json_option, print_json, print_table


@click.command()
@click.argument("contract", required=False)
@click.option(
    "--playbook", metavar="NAME", default="default", show_default=True, help="A stored playbook, or a YAML file."
)
@click.option("--perspective", metavar="PARTY", help="Your side, by name or by role.")
@click.option(
    "--fail-on", type=click.Choice(SEVERITIES, case_sensitive=False), help="Fail on a flag this severe or worse."
)
@click.option(
    "--correct", "corrections", metavar="FIELD=VALUE", multiple=True, help="Correct a field, and run its rules again."
)
@click.option("--reason", help="Why, for --correct.")
@click.option("--quote", help="The contract's words that bear out a --correct.")
@click.option("--pdf", type=click.Path(dir_okay=False, path_type=Path), help="Also write the report to this file.")
@click.option("--history", is_flag=True, help="List the earlier analyses and decisions instead.")
@click.option(
    "--analysis", "analysis_id", metavar="ID", type=click.UUID, help="Use this stored analysis instead of a CONTRACT."
)
@collection_option
@json_option
def review(
    contract: str | None,
    playbook: str,
    perspective: str | None,
    fail_on: str | None,
    corrections: Sequence[str],
    reason: str | None,
    quote: str | None,
    pdf: Path | None,
    history: bool,
    analysis_id: UUID | None,
    collection: str | None,
    as_json: bool,
) -> None:
    """Check a contract against a playbook.

    CONTRACT is a file, which is added first, or a stored contract's id, file name, alias or party.

    \b
      pincite review contract.pdf
      pincite review contract.pdf --playbook vendor --perspective Customer --fail-on high

    With --fail-on, exits with 1 if such a rule is breached or missing, and with 3 if one is only unclear. A flag
    that a reviewer has overridden counts as they decided.
    """
    if (contract is None) == (analysis_id is None) or (history and contract is None):
        raise click.UsageError("Give one CONTRACT, as in: pincite review contract.pdf")
    if (reason and not corrections) or (quote and len(corrections) != 1):
        raise click.UsageError("--reason goes with --correct, and --quote with exactly one --correct.")
    if pdf and (pdf.suffix.lower() != ".pdf" or (contract and pdf.resolve() == Path(contract).resolve())):
        raise click.UsageError("--pdf takes a name that ends in .pdf, and is not the contract's own.")
    corrected = [split_assignment(each) for each in corrections]
    client = connect()
    if contract is None:
        analysis = client.get(f"/analyses/{analysis_id}")
    else:
        name = stored_name(client, playbook)
        address = f"/documents/{add_or_find(client, contract, collection)['id']}"
        if history:
            return (print_json if as_json else _show_history)(client.get(f"{address}/review"))
        analysis = client.post(f"{address}/analyze", playbook=name, perspective=perspective)
    for field, value in corrected:
        analysis = client.post(
            f"/analyses/{analysis['id']}/corrections", field=field, value=value, reason=reason, quote=quote
        )
    if pdf:
        pdf.write_bytes(client.download(f"/analyses/{analysis['id']}/report.pdf"))
    (print_json if as_json else show_analysis)(analysis)
    raise click.exceptions.Exit(_exit_code(analysis["findings"], fail_on))


def _exit_code(findings: Sequence[Json], fail_on: str | None) -> ExitCode:
    counted = SEVERITIES[SEVERITIES.index(fail_on) :] if fail_on else ()
    statuses = {status_of(finding) for finding in findings if finding["severity"] in counted}
    if statuses & {"breach", "missing"}:
        return ExitCode.ABSENT
    return ExitCode.UNDETERMINED if "unclear" in statuses else ExitCode.OK


def _show_history(review: Json) -> None:
    show_review(review)
    print_table(
        ["Id", "Version", "Playbook", "Engine", "By", "At", "Current"],
        [
            [
                each["id"],
                each["version"],
                f"{each['playbook']} {each['playbook_version']}",
                each["engine"],
                each["created_by"],
                each["created_at"][:16].replace("T", " "),
                "yes" if each["current"] else "",
            ]
            for each in review["analyses"]
        ],
    )
