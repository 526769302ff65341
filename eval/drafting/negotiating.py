"""`pincite eval drafting sides`, `redline` and `triage`."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from eval.datasets.cuad import CuadContract, load_cuad
from eval.drafting.breaches import Planted, plant_breaches, word_file
from eval.drafting.redlines import mark_and_audit, opened_by_libreoffice
from eval.drafting.texts import read_draft
from eval.drafting.whose import SETS, ask_of_clauses
from eval.findings import shipped_rules
from qa_service.agents.triage.policy import rule_on
from qa_service.cli.terminal import one_line, print_table, say, with_progress
from qa_service.drafting.redline.checking import Checker, Viewpoint
from qa_service.drafting.redline.preview import preview_of
from qa_service.reading.question import default_embedder
from qa_service.review.risk.perspective import trade_of
from qa_service.review.sides.naming import called

_LONGEST = 150_000  # characters; longer contracts only make the run slow
_MARKS = {"same": "{}", "removed": "[-{}-]", "added": "{{+{}+}}"}

_folder = click.argument("cuad", type=click.Path(exists=True, file_okay=False, path_type=Path))
_half = click.option(
    "--half", type=click.Choice(SETS), default="held_back", show_default=True, help="Every other contract, by name."
)


@click.command("sides")
@click.option("--clauses", type=click.Choice(SETS), default="held_back", show_default=True)
@click.option("--misses", is_flag=True, help="Print what was wrong or unclear.")
def measure_sides(clauses: str, misses: bool) -> None:
    """Check rules with `whose` on clauses that Pincite's authors wrote, from both sides."""
    asked = list(ask_of_clauses(clauses))
    for each in asked if misses else ():
        if each.given == "unclear" or (each.given == "meets") != each.should_meet:
            say(f"{each.given}\t{each.question}\t{each.clause}")
    rows = []
    for topic in [*dict.fromkeys(each.topic for each in asked), "all"]:
        own = [each for each in asked if topic in (each.topic, "all")]
        meets = [each for each in own if each.given == "meets"]
        wrong, flags = sum(not each.should_meet for each in meets), [e for e in own if e.given in ("breach", "missing")]
        unclear = len(own) - len(meets) - len(flags)
        counts = [
            len({each.clause for each in own}),
            len(own),
            len(meets),
            f"{wrong} ({wrong / max(len(meets), 1):.1%})",
        ]
        rows.append([topic, *counts, sum(each.should_meet for each in flags), f"{unclear / len(own):.0%}"])
    print_table(["Topic", "Clauses", "Findings", "Meets", "Wrong meets", "Wrong flags", "Unclear"], rows)


@click.command("redline")
@_folder
@_half
@click.option("--contracts", type=click.IntRange(1), default=30, show_default=True)
@click.option("--edits", "shows_edits", is_flag=True, help="Print each edit, and why each comment is not one.")
def measure_redline(cuad: Path, half: str, contracts: int, shows_edits: bool) -> None:
    """Plant breaches in contracts, save them as Word files, mark them up, and audit the redlines."""
    tally, fates, marked = Counter[str](), Counter[str](), {}
    cases = with_progress(islice(_cases(cuad, half), contracts), contracts, "Marking up")
    for number, (name, data, playbook, party, planted) in enumerate(cases):
        audit = mark_and_audit(data, shipped_rules(playbook), Viewpoint(party, (), default_embedder()))
        marked[str(number)] = audit.data
        outcomes = {each.ask.key: "edited" if each.changes else each.outcome for each in audit.edits}
        fates.update(outcomes.get(rule, "not a breach, or unclear") for rule in {each.rule for each in planted})
        tally.update(flags=len(audit.edits), edited=len(audit.met), met=sum(audit.met.values()))
        tally.update(moved=bool(audit.side_effects), restored=audit.is_restored)
        for effect in audit.side_effects:
            say(f"changed\t{name}\t{effect}")
        source = read_draft("contract.docx", data).source
        for shown in (preview_of(each, source) for each in audit.edits if shows_edits):
            words = (_MARKS[piece.kind].format(piece.text) for each in shown.passages for piece in each.pieces)
            where = source.text.headings_at(shown.passages[0].citation.start)[-1:]
            said = shown.remark if shown.action in ("commented", "skipped") else f"{where} {one_line(''.join(words))}"
            action = shown.action if audit.met.get(shown.key, True) else "unmet"
            say(f"{number}\t{party}\t{shown.key}\t{action}\t{said}")
    with TemporaryDirectory() as folder:
        opened = opened_by_libreoffice(marked, Path(folder))
    rows: list[list[object]] = [
        ["Contracts", len(marked)],
        *([f"Planted breaches: {fate}", count] for fate, count in sorted(fates.items())),
        ["Rules breached or missing, planted or not", tally["flags"]],
        ["Edited", tally["edited"]],
        ["Met once accepted", f"{tally['met']} ({tally['met'] / max(tally['edited'], 1):.1%})"],
        ["Contracts in which something else changed", tally["moved"]],
        ["Opened by LibreOffice", len(opened)],
        ["Restored by rejecting all changes", tally["restored"]],
    ]
    print_table(["Measure", "Count"], rows)


@click.command("triage")
@_folder
@_half
@click.option("--playbook", default="default", show_default=True, help="One that ships with Pincite.")
def measure_triage(cuad: Path, half: str, playbook: str) -> None:
    """Count the contracts that triage would approve, and the rules that send the rest to a person."""
    rules, contracts, sending, approved = shipped_rules(playbook), _contracts(cuad, half), Counter[tuple[str, str]](), 0
    for contract in with_progress(contracts, len(contracts), "Checking"):
        checker = Checker(draft := read_draft(contract.path.name, contract.path.read_bytes()), Viewpoint())
        findings: list[dict[str, Any]] = [
            rule.result(checker.verdict(rule)).model_dump(mode="json") | {"citations": []} for rule in rules
        ]
        ruling = rule_on({"findings": findings, "notes": [], "unread_pages": draft.source.unread_pages}, "medium")
        approved += ruling.may_approve
        sending.update((each["rule"], each["status"]) for each in findings if each["rule"] in ruling.rules)
    statuses = ("breach", "missing", "unclear")
    print_table(["Rule", *statuses], [[rule.id, *(sending[rule.id, each] for each in statuses)] for rule in rules])
    say(f"Approved {approved} of {len(contracts)}.")


def _contracts(cuad: Path, half: str) -> list[CuadContract]:
    return sorted(load_cuad(cuad), key=lambda each: each.path.name)[SETS.index(half) :: 2]


def _cases(cuad: Path, half: str) -> Iterator[tuple[str, bytes, str, str, list[Planted]]]:
    """Contracts between two parties that take two breaches or more. We buy in one, and sell in the next."""
    playbook = "vendor"
    for contract in _contracts(cuad, half):
        draft = read_draft(contract.path.name, contract.path.read_bytes())
        parties, content = draft.source.identity.parties, draft.text.content
        if len(parties) != 2 or len(content) > _LONGEST:
            continue
        is_turned = trade_of(parties[0]) == "buyer" or trade_of(parties[1]) == "seller"
        them, us = parties[:: -1 if is_turned == (playbook == "vendor") else 1]
        paragraphs = [" ".join(each.replace("-\n", "-").split()) for each in content.split("\n\n")]
        changed, planted = plant_breaches(contract, paragraphs, playbook, called(us, content), called(them, content))
        if len({each.rule for each in planted}) >= 2:
            yield contract.path.name, word_file(changed), playbook, us.name, planted
            playbook = "customer" if playbook == "vendor" else "vendor"
