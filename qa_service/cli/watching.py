"""`pincite add --watch`. It looks at the folder in rounds, as network and synced drives do not report their changes."""

import hashlib
import json
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple

import click
from filelock import FileLock, Timeout

from qa_service.agents.private_files import append_line, read_lines
from qa_service.cli.adding import Result, failure, files_in, folders_between, send, show_results
from qa_service.cli.client import Client, Refused, connect, remote_url
from qa_service.cli.terminal import note, one_line, warn
from qa_service.errors import Conflict, InvalidInput, SetupError
from qa_service.home import data_home

_Stamp = tuple[int, int]  # size, and the time of the last change
_OF_THE_FILE = (HTTPStatus.CONFLICT, HTTPStatus.REQUEST_ENTITY_TOO_LARGE, HTTPStatus.UNPROCESSABLE_ENTITY)
_OF_THE_USER = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)
_MOST_TRIES = 3


class _Sent(NamedTuple):
    stamp: _Stamp
    ids: list[str]  # the contracts of which a change to this file makes a new version


class Watch:
    """What was sent is kept in the data folder, so after a restart no deleted contract comes back."""

    def __init__(self, folder: Path, collection: str | None, tags: Sequence[str], *, split: bool) -> None:
        self._folder, self._collection, self._tags, self._split = folder, collection, tags, split
        key = json.dumps([remote_url(), collection or "default", str(folder.resolve())])
        self._journal = data_home() / "watched" / f"{hashlib.sha256(key.encode()).hexdigest()[:16]}.jsonl"
        self._sent = {each["path"]: _Sent(tuple(each["stamp"]), each["ids"]) for each in read_lines(self._journal)}
        self._seen: dict[str, _Stamp] = {}
        self._tries: dict[tuple[str, _Stamp], int] = {}
        self._told: set[Result | str] = set()
        self._client: Client | None = None

    def run(self, seconds: float, *, as_json: bool) -> None:
        self._client = connect()
        self._journal.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            with FileLock(self._journal.with_suffix(".lock"), blocking=False):
                note(one_line(f"Watching {self._folder}. Ctrl-C stops it."))
                while True:
                    for results in self.look():
                        if as_json:
                            click.echo("\n".join(json.dumps(each._asdict()) for each in results))
                        else:
                            show_results(results)
                    time.sleep(seconds)
        except Timeout:
            raise Conflict(f"{self._folder} is being watched already. Stop that first.") from None

    def look(self) -> Iterator[list[Result]]:
        """One round. A file is sent once it is as it was in the round before, so not while it is being written."""
        before, self._seen = self._seen, {}
        for each in files_in(self._folder):
            if isinstance(each, Path):
                with suppress(OSError):  # it has gone meanwhile
                    status = each.stat()
                    self._seen[each.relative_to(self._folder).as_posix()] = status.st_size, status.st_mtime_ns
            elif each not in self._told:
                self._told.add(each)
                yield [each]
        for path, stamp in self._seen.items():
            is_new = path not in self._sent or self._sent[path].stamp != stamp
            if is_new and before.get(path) == stamp and self._tries.get((path, stamp), 0) < _MOST_TRIES:
                try:
                    results = self._send(path, stamp)
                except SetupError as error:
                    self._client = None  # the local server may come back at another address
                    return self._tell_once(f"{error} Trying again until it is back.")
                if results:
                    yield results
        return None

    def _send(self, path: str, stamp: _Stamp) -> list[Result]:
        file, earlier = self._folder / path, self._sent[path].ids if path in self._sent else []
        self._client = self._client or connect()
        tags = [*self._tags, *(() if path in self._sent else folders_between(self._folder, file))]
        try:
            results = send(self._client, file, self._collection, tags=tags, split=self._split, replaces=earlier)
        except (Refused, InvalidInput) as error:
            status = error.status if isinstance(error, Refused) else None
            if status in _OF_THE_USER:
                raise
            if status and status > HTTPStatus.INTERNAL_SERVER_ERROR:
                raise SetupError(str(error)) from error
            tries = self._tries[path, stamp] = (
                _MOST_TRIES if status in _OF_THE_FILE else self._tries.get((path, stamp), 0) + 1
            )
            return [failure(file, error)] * (tries == _MOST_TRIES)
        # A copy of a file is not that file: whoever edits the copy is making another contract.
        of_others = {
            id_ for other, sent in self._sent.items() if other != path and other in self._seen for id_ in sent.ids
        }
        ids = [each.document["id"] for each in results if each.document and each.document["id"] not in of_others]
        if not ids or any(each.status == "failed" for each in results):
            ids = list(dict.fromkeys([*ids, *earlier]))
        self._sent[path] = _Sent(stamp, ids)
        append_line(self._journal, {"path": path, "stamp": stamp, "ids": ids})
        return [each for each in results if each.status != "duplicate" or not earlier]

    def _tell_once(self, message: str) -> None:
        if message not in self._told:
            self._told.add(message)
            warn(one_line(message))
