"""`pincite due`."""

from datetime import datetime
from typing import BinaryIO

import click

from qa_service.cli.client import Json, connect
from qa_service.cli.drafting_output import place
from qa_service.cli.naming import collection_option
from qa_service.cli.terminal import json_option, note, paragraph, print_json, print_table, say
from qa_service.wording import counted

_THEN = {True: "renews", False: "expires", None: "may renew"}


@click.command()
@click.option(
    "--within", metavar="90d", help="Only what falls due in this many days, weeks (w), months (m) or years (y)."
)
@click.option(
    "--as-of", type=click.DateTime(["%Y-%m-%d"]), metavar="YYYY-MM-DD", help="Count from this day, not today."
)
@click.option("--only", metavar="WORDS", help='Which contracts, such as "leases under Ohio law".')
@click.option("--explain", is_flag=True, help="Show the arithmetic and the clauses.")
@click.option(
    "--ics", type=click.File("wb"), metavar="FILE", help="Write an iCalendar file; - for the standard output."
)
@collection_option
@json_option
def due(
    within: str | None,
    as_of: datetime | None,
    only: str | None,
    explain: bool,
    ics: BinaryIO | None,
    collection: str | None,
    as_json: bool,
) -> None:
    """List each contract's last day to give notice, and the end of its current term.

    Confirmed amendments count. Drafts and ended contracts are left out.
    """
    if ics and as_json:
        raise click.UsageError("Choose --ics or --json.")
    if ics and only:
        raise click.UsageError("A calendar has every contract of a collection. Leave out --only.")
    query = {"within": within, "as_of": as_of and as_of.date().isoformat(), "collection": collection}
    if ics:
        calendar = connect().download("/deadlines.ics", **query)  # first, so that a failure leaves the file as it was
        ics.write(calendar)
        note(f"Wrote {counted(calendar.splitlines().count(b'BEGIN:VEVENT'), 'event')} to {ics.name}.")
    elif as_json:
        print_json(connect().get("/deadlines", **query, only=only))
    else:
        _show(connect().get("/deadlines", **query, only=only), explain=explain)


def _show(found: Json, *, explain: bool) -> None:
    deadlines = found["deadlines"]
    if found["read_as"]:
        say(found["read_as"], dim=True)
    if deadlines:
        rows = (
            (_notice(each, found["as_of"]), each["term_end"], _THEN[each["renews"]], each["filename"])
            for each in deadlines
        )
        print_table(["Notice by", "Term ends", "Then", "Contract"], rows)
    else:
        say(f"Nothing was found to fall due by {found['until']}." if found["until"] else "No deadlines were found.")
    for each in deadlines:
        if explain or each["notes"]:
            _explain(each, (each["working"] if explain else []) + each["notes"], with_quotes=explain)
    if found["undetermined"]:
        say("\nThe dates of these could not be worked out:", bold=True)
        print_table(["Contract", "Why"], ((each["filename"], each["reason"]) for each in found["undetermined"]))
    counts = f"{len(deadlines)} listed, {found['later']} later, {found['expired']} expired"
    say(f"\n{counted(found['searched'], 'contract')}: {counts}, {len(found['undetermined'])} not worked out.", dim=True)


def _notice(deadline: Json, as_of: str) -> str:
    if deadline["notice_by"] is None:
        return "" if deadline["renews"] is False else "not known"
    return f"{deadline['notice_by']}{' (passed)' * (deadline['notice_by'] < as_of)}"


def _explain(deadline: Json, lines: list[str], *, with_quotes: bool) -> None:
    say(f"\n{deadline['filename']}", bold=True)
    for line in lines:
        paragraph(line, indent="  ")
    for citation in deadline["citations"] if with_quotes else ():
        where = ", ".join(filter(None, [citation["filename"], place(citation)]))
        paragraph(f"“{citation['supporting_quote']}” ({where})", indent="    ", dim=True)
