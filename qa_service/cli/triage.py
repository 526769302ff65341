"""`pincite triage`."""

from collections import Counter

import click

from qa_service.agents import usage
from qa_service.agents.model import agents_model
from qa_service.agents.toolbox import RemoteToolbox
from qa_service.agents.triage.policy import THRESHOLDS, read_threshold
from qa_service.agents.triage.run import AGENT, Outcome, Triage, escalations_by_rule
from qa_service.agents.usage import Spend
from qa_service.cli.assistants import find_server
from qa_service.cli.exit_codes import ExitCode
from qa_service.cli.naming import collection_option
from qa_service.cli.terminal import json_option, note, one_line, paragraph, print_json, print_table, say
from qa_service.wording import counted

_COLOURS = {"approved": "green", "escalated": "yellow", "failed": "red"}
_IF_RUN = {"approved": "would approve", "escalated": "would escalate"}


@click.command()
@click.option("--dry-run", is_flag=True, help="Say what would be decided. No decision or flag is saved.")
@click.option(
    "--threshold",
    type=click.Choice(list(THRESHOLDS)),
    help="Escalate flags this severe or worse.  [default: PINCITE_TRIAGE_THRESHOLD, or medium]",
)
@click.option("--playbook", metavar="NAME", help="[default: those that a contract was analysed with, or `default`]")
@collection_option
@json_option
def triage(dry_run: bool, threshold: str | None, playbook: str | None, collection: str | None, as_json: bool) -> None:
    """Analyse every pending contract, and approve it or escalate it to a person.

    Decisions are the agent's, never yours. It is safe to interrupt, and to run twice at once.
    Exits with 4 if a contract could be neither approved nor escalated.
    """
    threshold, model = threshold or read_threshold(), agents_model()
    spends: list[Spend] = []

    def on_spend(spend: Spend) -> None:
        spends.append(spend)
        usage.enter(AGENT, spend)

    run = Triage(RemoteToolbox(find_server(AGENT)), threshold, model, playbook, dry_run, on_spend)
    outcomes: list[Outcome] = []
    try:
        for entry in run.pending(collection):
            outcomes.append(run.take(entry))
            if not as_json:
                _show(outcomes[-1], dry_run)
    finally:  # what was decided before an interruption stands, so it is reported
        by_rule = escalations_by_rule(outcomes)
        if as_json:
            listed = [dict(each) for each in outcomes]
            print_json({"threshold": threshold, "dry_run": dry_run, "outcomes": listed, "by_rule": by_rule})
        elif outcomes:
            if by_rule:
                alone = Counter(each.rules[0] for each in outcomes if len(each.rules) == 1)
                print_table(
                    ["Rule", "Sent to a person", "By this rule alone"],
                    [[rule, n, alone[rule]] for rule, n in by_rule.items()],
                )
            tally = Counter(_named(each, dry_run) for each in outcomes)
            parts = ", ".join(f"{name} {number:,}" for name, number in tally.items())
            say(f"{counted(len(outcomes), 'contract')}: {parts}.", bold=True)
        if spends:
            note(usage.in_words(usage.total(spends)))
    if not outcomes and not as_json:
        say("No contract is pending.")
    if any(each.outcome == "failed" for each in outcomes):
        raise click.exceptions.Exit(ExitCode.ERROR)


def _named(outcome: Outcome, dry_run: bool) -> str:
    return _IF_RUN.get(outcome.outcome, outcome.outcome) if dry_run else outcome.outcome


def _show(outcome: Outcome, dry_run: bool) -> None:
    say(f"{_named(outcome, dry_run).capitalize()}: {one_line(outcome.filename)}", fg=_COLOURS.get(outcome.outcome))
    for line in outcome.reason.splitlines():
        paragraph(line, indent="  ")
