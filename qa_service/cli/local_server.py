"""The one server that a data folder may have: finding it, starting it in the background, and stopping it.

The server holds locks on its state file. The kernel drops them when the process ends, however it ends, so a file that
is left behind is never believed, and a pid that has passed to another program is never signalled.
"""

import fcntl
import hashlib
import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from qa_service.cli.terminal import note, warn
from qa_service.errors import Conflict, SetupError

_POLL_S = 0.05
_GRACE_S = 30  # for requests and jobs to finish, before the server is killed
_CLIENT_VARIABLES = {"PINCITE_HOME", "PINCITE_URL", "PINCITE_API_KEY", "PINCITE_API_KEY_FILE", "PINCITE_CHAT_SIGNING"}


class _Stage(IntEnum):
    """The byte of the state file that the server locks on reaching each stage."""

    CLAIMED = 0
    DESCRIBED = 1
    READY = 2


class Server(NamedTuple):
    pid: int
    in_background: bool
    fingerprint: str


def log_path(home: Path) -> Path:
    return home / "server.log"


def find(home: Path) -> Server | None:
    """The server that is running or starting. Never call this in the server: closing the file drops its locks."""
    if not _has_reached(home, _Stage.DESCRIBED):
        return None
    return Server(**json.loads(_state_path(home).read_text().splitlines()[0]))


def address(home: Path) -> str | None:
    """None until the server answers requests."""
    return _state_path(home).read_text().splitlines()[1] if _has_reached(home, _Stage.READY) else None


@contextmanager
def claim(home: Path, *, in_background: bool) -> Iterator[Callable[[str], None]]:
    """Make this process the folder's server. Yields the function to call with its address once it answers requests."""
    with _open_private(_state_path(home)) as state:

        def reach(stage: _Stage) -> None:
            fcntl.lockf(state, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, stage)

        def publish(url: str) -> None:
            os.write(state, f"\n{url}".encode())
            reach(_Stage.READY)

        try:
            reach(_Stage.CLAIMED)
        except (BlockingIOError, PermissionError):
            raise Conflict(f"A server is already running for {home}. End it with: pincite stop") from None
        os.ftruncate(state, 0)
        os.write(state, json.dumps(Server(os.getpid(), in_background, _fingerprint())._asdict()).encode())
        reach(_Stage.DESCRIBED)
        yield publish


def ensure_running(home: Path) -> str:
    """The address of the folder's server, which is started if there is none."""
    server = find(home) or _start(home)
    url = address(home) or _wait_until_ready(home, server)
    if server.in_background and server.fingerprint != _fingerprint():
        warn("The running server has other settings, or is another release. To apply yours, run: pincite stop")
    return url


def stop(home: Path) -> bool:
    server = find(home)
    if server is None:
        return False
    deadline = time.monotonic() + _GRACE_S
    with suppress(ProcessLookupError):
        os.kill(server.pid, signal.SIGTERM)
        while find(home) == server:
            if time.monotonic() > deadline:
                os.kill(server.pid, signal.SIGKILL)
            time.sleep(_POLL_S)
    return True


def _start(home: Path) -> Server:
    with _open_private(home / "starting.lock") as turn:
        fcntl.flock(turn, fcntl.LOCK_EX)
        if server := find(home):
            return server
        note("Starting Pincite in the background. `pincite stop` ends it.")
        with suppress(FileNotFoundError):
            log_path(home).replace(home / "server.previous.log")
        with _open_private(log_path(home)) as log:
            # -P keeps the current folder, which is the user's, off the import path.
            command = [sys.executable, "-P", "-u", "-m", "qa_service.cli", "serve", "--background"]
            child = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        while True:
            has_ended = child.poll() is not None
            if server := find(home):
                return server
            if has_ended:
                raise SetupError(f"The server did not start:\n{log_path(home).read_text(errors='replace').strip()}")
            time.sleep(_POLL_S)


def _wait_until_ready(home: Path, server: Server) -> str:
    """Pass on what the server prints meanwhile, which on a first run is the progress of its downloads."""
    with Path(log_path(home) if server.in_background else os.devnull).open("rb") as log:
        while not (url := address(home)):
            has_ended = find(home) != server
            sys.stderr.buffer.write(log.read())
            sys.stderr.buffer.flush()
            if has_ended:
                raise SetupError("The server ended before it was ready. `pincite doctor` looks for the cause.")
            time.sleep(_POLL_S)
    return url


def _state_path(home: Path) -> Path:
    return home / "server.json"


def _has_reached(home: Path, stage: _Stage) -> bool:
    try:
        state = _state_path(home).open("rb", buffering=0)
    except (FileNotFoundError, NotADirectoryError):
        return False
    with state:
        state.seek(stage)
        try:
            os.lockf(state.fileno(), os.F_TEST, 1)
        except (BlockingIOError, PermissionError):
            return True
    return False


@contextmanager
def _open_private(path: Path) -> Iterator[int]:
    try:
        path.parent.mkdir(mode=0o711, parents=True, exist_ok=True)
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT | os.O_APPEND, 0o600)
    except OSError as error:
        raise SetupError(f"{path.parent} cannot be written to ({error.strerror}). Set PINCITE_HOME.") from error
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def _fingerprint() -> str:
    """Changes with the settings in the environment, and when Pincite is installed again."""
    names = {name for name in os.environ if name.startswith(("PINCITE_", "DATABASE_URL"))} - _CLIENT_VARIABLES
    settings = [(name, os.environ[name]) for name in sorted(names)]
    return hashlib.sha256(ascii((settings, Path(__file__).stat().st_mtime)).encode()).hexdigest()
