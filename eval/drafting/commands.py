"""`pincite eval drafting`."""

import time
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random

import click

from eval.datasets.cuad import CuadContract, load_cuad
from eval.drafting.changes import is_caught, plant_change
from eval.drafting.faults import plant_faults
from eval.drafting.linters import Linter, contract_lint, is_found, pincite_lint, with_faults
from eval.drafting.negotiating import measure_redline, measure_sides, measure_triage
from eval.drafting.texts import as_draft, paragraphs_of, read_draft
from qa_service.cli.terminal import print_table, say, with_progress
from qa_service.drafting.compare.changes import compare
from qa_service.drafting.lint.rules import chosen_rules, lint

_WORDS_A_PAGE = 500
_TIMINGS = 3

_folder = click.argument("cuad", type=click.Path(exists=True, file_okay=False, path_type=Path))
_seed = click.option("--seed", default=0, show_default=True)
_misses = click.option("--misses", is_flag=True, help="Print what was missed.")


@click.group(commands=[measure_sides, measure_redline, measure_triage])
def drafting() -> None:
    """Measure lint, compare, redlines and the rules behind them."""


@drafting.command("lint")
@_folder
@click.option("--contract-lint", "peer", type=click.Path(exists=True, path_type=Path), help="Run this program too.")
@click.option("--sample", default=0, metavar="N", help="Print N findings from the untouched contracts, to be judged.")
@_misses
@_seed
def measure_lint(cuad: Path, peer: Path | None, sample: int, misses: bool, seed: int) -> None:
    """Plant faults in each contract's text, and count those that are found."""
    linters: dict[str, Linter] = {"Pincite": pincite_lint}
    if peer:
        linters["contract-lint"] = partial(contract_lint, peer)
    contracts, planted = load_cuad(cuad), Counter[str]()
    found: dict[str, Counter[str]] = defaultdict(Counter)
    untouched: dict[str, list[str]] = defaultdict(list)
    for contract in with_progress(contracts, len(contracts), "Linting"):
        filename, paragraphs = contract.path.name, paragraphs_of(contract.path)
        faults = plant_faults(paragraphs, _parties(contract), Random(f"{seed} {filename}"))
        planted.update(fault.rule for fault in faults)
        for name, linter in linters.items():
            before, after = linter(paragraphs), linter(with_faults(paragraphs, faults))
            untouched[name] += [f"{filename}\t{each.position}\t{each.message}" for each in before]
            for fault in faults:
                if is_found(fault, before, after):
                    found[name][fault.rule] += 1
                elif misses and linter is pincite_lint:
                    say(f"missed\t{fault.rule}\t{filename}\t{fault.position}\t{fault.words}")
    for name, findings in untouched.items():
        for line in Random(seed).sample(findings, min(sample, len(findings))):
            say(f"{name}\t{line}")
    rows = [[rule, planted[rule], *(found[name][rule] for name in linters)] for rule in sorted(planted)]
    shares = (f"{found[name].total()} ({found[name].total() / planted.total():.1%})" for name in linters)
    rows += [["all", planted.total(), *shares], ["untouched", "", *(len(untouched[name]) for name in linters)]]
    print_table(["Fault", "Planted", *linters], rows)


@drafting.command("compare")
@_folder
@click.option("--changes", default=200, show_default=True)
@_misses
@_seed
def measure_compare(cuad: Path, changes: int, misses: bool, seed: int) -> None:
    """Change one word at a time in a text copy of each PDF, and compare the copy with the PDF."""
    contracts, random = load_cuad(cuad), Random(seed)
    turns = Counter(position for position, _ in zip(cycle(range(len(contracts))), range(changes)))
    planted, caught, false_alarms = Counter[str](), Counter[str](), 0
    for position, times in with_progress(turns.items(), len(turns), "Comparing"):
        path = contracts[position].path
        old, paragraphs = read_draft(path.name, path.read_bytes()), paragraphs_of(path)
        false_alarms += compare(old, as_draft(paragraphs)).outcome == "substantive"
        for _ in range(times):
            change = plant_change(paragraphs, _parties(contracts[position]), random)
            planted[change.kind] += 1
            if is_caught(change, compare(old, as_draft(change.paragraphs))):
                caught[change.kind] += 1
            elif misses:
                say(f"missed\t{change.kind}\t{path.name}\t{change.offset}\t{change.paragraphs[change.position]}")
    rows = [[kind, planted[kind], caught[kind]] for kind in sorted(planted)]
    print_table(["Change", "Planted", "Called substantive"], [*rows, ["all", planted.total(), caught.total()]])
    say(f"Unchanged copies that were called substantive: {false_alarms} of {len(turns)}")


@drafting.command("speed")
@_folder
def measure_speed(cuad: Path) -> None:
    """Time lint and compare on contracts joined end to end, with a word changed in every fifth paragraph."""
    rows = []
    for pages in (20, 200):
        old = _joined(load_cuad(cuad), pages * _WORDS_A_PAGE)
        new = [each if at % 5 else each.replace(" the ", " any ", 1) for at, each in enumerate(old)]
        linting = _seconds(partial(_lint, old))
        rows.append([pages, f"{linting:.2f}", f"{_seconds(partial(_compare, old, new)):.2f}"])
    print_table([f"Pages of {_WORDS_A_PAGE} words", "Read and lint, CPU s", "Read both and compare, CPU s"], rows)


def _parties(contract: CuadContract) -> list[str]:
    """Names and short names, as CUAD's lawyers marked them."""
    return [" ".join(name.split()) for name in contract.passages["parties"] if name]


def _joined(contracts: list[CuadContract], words: int) -> list[str]:
    kept = []
    for paragraph in (each for contract in cycle(contracts) for each in paragraphs_of(contract.path)):
        kept.append(paragraph)
        if (words := words - len(paragraph.split())) <= 0:
            break
    return kept


def _lint(paragraphs: list[str]) -> object:
    return lint(as_draft(paragraphs), chosen_rules())


def _compare(old: list[str], new: list[str]) -> object:
    return compare(as_draft(old), as_draft(new))


def _seconds(work: Callable[[], object]) -> float:
    taken = []
    for _ in range(_TIMINGS):
        started = time.process_time()
        work()
        taken.append(time.process_time() - started)
    return min(taken)
