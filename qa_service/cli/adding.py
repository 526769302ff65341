"""Finds the files in a folder, sends one, and says what became of it."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ingest.suffixes import NOT_A_CONTRACT, SUFFIXES, is_clutter
from qa_service.cli.client import Client, Json
from qa_service.cli.sending import show_warnings, upload
from qa_service.cli.terminal import note, one_line, printable, say, warn


class Result(NamedTuple):
    path: str
    status: Literal["added", "duplicate", "skipped", "failed"]
    document: Json | None = None
    reason: str | None = None


def files_in(path: Path) -> Iterator[Path | Result]:
    """The files to send, and a result for each that is passed over, so that no contract goes missing unnoticed."""
    try:
        if not path.is_dir():
            path.stat()
            yield path
            return
        for entry in sorted(entry for entry in path.iterdir() if not is_clutter(entry.name)):
            if entry.is_dir() and entry.is_symlink():
                yield Result(str(entry), "skipped", reason="A link to a folder is not followed.")
            elif entry.is_dir() or (entry.is_file() and entry.suffix.lower() in SUFFIXES):
                yield from files_in(entry)
            else:
                yield Result(str(entry), "skipped", reason=NOT_A_CONTRACT)
    except OSError as error:
        yield Result(str(path), "failed", reason=f"{error.strerror}.")


def folders_between(root: Path, file: Path) -> list[str]:
    folders = file.relative_to(root).parts[:-1]
    return [one_line(printable(os.fsencode(each).decode(errors="replace")))[:200] for each in folders]


def send(client: Client, file: Path | str, collection: str | None, **options: Any) -> list[Result]:
    """One result for each contract in it, and for each other file that it holds."""
    reply = upload(client, file, collection, **options)
    if not reply["contents"]:
        return [Result(str(file), "duplicate" if reply["duplicate"] else "added", reply)]
    is_split = not (reply["origin"] or {}).get("container")
    beside = Path(file).parent if is_split and isinstance(file, Path) else file
    return [
        Result(f"{beside}/{each['path']}".removeprefix("./"), each["status"], each["document"], each["reason"])
        for each in reply["contents"]
    ]


def failure(file: Path | str, error: Exception) -> Result:
    return Result(str(file), "failed", reason=str(error).removeprefix(f"{Path(file).name}: "))


def show_results(results: Sequence[Result]) -> None:
    for result in results:
        if result.document:
            version = f" as version {number}" if (number := result.document["version"]) > 1 else ""
            say(one_line(f"Added {result.path}{version}" if result.status == "added" else f"Already had {result.path}"))
    documents = [result.document for result in results if result.document]
    show_warnings(*documents)
    for result in results:
        if (
            (origin := result.document and result.document["origin"])
            and origin["part"] == 1
            and result.status == "added"
        ):
            note(
                one_line(
                    f"{origin['split_from']} holds {origin['parts']} contracts."
                    f" If it is one: pincite split --undo {result.document['id']}"
                )
            )
        if not result.document:
            tell = warn if result.status == "failed" else note
            tell(one_line(f"{result.status.capitalize()} {result.path}: {result.reason}"))
