"""`pincite add`."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click

from ingest.suffixes import FORMATS
from qa_service.cli.adding import Result, failure, files_in, folders_between, send, show_results
from qa_service.cli.client import connect
from qa_service.cli.exit_codes import ExitCode
from qa_service.cli.naming import find_contract
from qa_service.cli.sending import as_file, is_url
from qa_service.cli.terminal import json_option, print_json, say, with_progress
from qa_service.cli.watching import Watch
from qa_service.errors import InvalidInput, PinciteError
from qa_service.wording import counted

_AT_ONCE = 4


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(readable=False))
@click.option("--collection", metavar="NAME", help="Put them in this collection, making it if it is new.")
@click.option("--version-of", metavar="CONTRACT", help="Store one file as this contract's next version.")
@click.option("--tag", "tags", multiple=True, metavar="TAG", help="Give each this tag. May be repeated.")
@click.option("--no-split", is_flag=True, help="Keep each file as one contract, even if it seems to hold several.")
@click.option("--watch", is_flag=True, help="Keep up with one folder. A changed file becomes a new version.")
@click.option(
    "--every",
    type=click.FloatRange(0.1, 86_400),
    default=5,
    show_default=True,
    metavar="SECONDS",
    help="How often --watch looks.",
)
@json_option
def add(
    paths: Sequence[str],
    collection: str | None,
    version_of: str | None,
    tags: Sequence[str],
    no_split: bool,
    watch: bool,
    every: float,
    as_json: bool,
) -> None:
    """Add contracts from files, folders, ZIP archives, emails and web addresses.

    A file that cannot be read is reported, and the rest are still added. Adding a file twice stores it once.
    The folders inside a folder or a ZIP become tags. A file that holds several contracts is split: see `pincite split`.
    A signed amendment that is sure of its agreement is linked to it: see `pincite link`.
    """
    if version_of is not None and (len(paths) > 1 or not as_file(paths[0]) or tags):
        raise click.UsageError("--version-of takes one file: pincite add signed.pdf --version-of draft.pdf")
    if watch:
        if len(paths) > 1 or not Path(paths[0]).is_dir():
            raise click.UsageError("--watch takes one folder: pincite add --watch ~/Contracts")
        return Watch(Path(paths[0]), collection, tags, split=not no_split).run(every, as_json=as_json)
    files, results = _gather(paths)
    if not files and not any(result.status == "failed" for result in results):
        raise InvalidInput(f"No contracts were found. A folder is searched for {FORMATS} files.")
    if files:
        client = connect()
        # Exactly, because a new version displaces the text that questions use.
        earlier = None if version_of is None else find_contract(client, version_of, collection, exactly=True)["id"]

        def add_one(file: Path | str) -> list[Result]:
            try:
                return send(
                    client, file, collection, version_of=earlier, tags=[*tags, *files[file]], split=not no_split
                )
            except PinciteError as error:
                return [failure(file, error)]

        with ThreadPoolExecutor(_AT_ONCE) as pool:
            results += (each for sent in with_progress(pool.map(add_one, files), len(files), "Adding") for each in sent)
    if as_json:
        print_json({"files": [result._asdict() for result in results]})
    else:
        _report(results)
    if any(result.status == "failed" for result in results):
        raise click.exceptions.Exit(ExitCode.ERROR)
    return None


def _gather(paths: Sequence[str]) -> tuple[dict[Path | str, list[str]], list[Result]]:
    """What to send, each with the folders that it lies in, and what is passed over."""
    files: dict[Path | str, list[str]] = {}
    passed_over = []
    for path in paths:
        for each in [path] if is_url(path) else files_in(Path(path)):
            if isinstance(each, Result):
                passed_over.append(each)
            else:
                files.setdefault(each, folders_between(Path(path), each) if isinstance(each, Path) else [])
    return files, passed_over


def _report(results: Sequence[Result]) -> None:
    show_results(results)
    tally = Counter(result.status for result in results)
    rest = {"already there": tally["duplicate"], "skipped": tally["skipped"], "failed": tally["failed"]}
    parts = [f"{counted(tally['added'], 'contract')} added", *(f"{n:,} {what}" for what, n in rest.items() if n)]
    say(f"{', '.join(parts)}.", bold=True)
