"""`pincite serve`, `worker` and `stop`. The service is imported late, so that their help and `stop` are quick."""

import shutil
import socket
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from qa_service.cli import local_server
from qa_service.cli.client import Client
from qa_service.cli.direct import embedded_database, read_settings, signals_as_interrupts
from qa_service.cli.saved_login import api_key
from qa_service.cli.terminal import note, say, warn
from qa_service.database import embedded
from qa_service.errors import Conflict, PinciteError, SetupError
from qa_service.home import data_home
from qa_service.owner import owner_key

if TYPE_CHECKING:
    from qa_service.settings import Settings

_USUAL_PORT = 8000
_LOOPBACK_OF = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_OWN_QUESTION = 'ask contract.pdf "Which law governs?"'


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(1, 65535), help=f"[default: {_USUAL_PORT}, or a free one if that is taken]")
@click.option("--samples", is_flag=True, help='Load invented contracts into the collection "samples".')
@click.option("--stateless", is_flag=True, help="Offer only the MCP tools that keep nothing, with no database.")
@click.option("--background", is_flag=True, hidden=True)  # set when another command starts the server
def serve(host: str, port: int | None, samples: bool, stateless: bool, background: bool) -> None:
    """Run the server in this terminal, until Ctrl-C or `pincite stop`.

    It takes over from a server that another command started in the background. With DATABASE_URL set, any number
    may run, each with its own --port.
    """
    if stateless and samples:
        raise click.UsageError("--stateless stores nothing, so it takes no --samples.")
    if stateless:
        return _serve_stateless(host, port or _free_port(host))
    home = data_home()
    with _until_signalled(), _standing(home, background, may_share=port is not None) as publish:
        settings = read_settings()
        _start_logging(settings, background=background)
        from qa_service import server

        with nullcontext() if settings.database_url else embedded_database(home):
            chosen_port = port or _free_port(host)
            url = _address(host, chosen_port)

            def announce() -> None:
                with _samples_loaded(url) if samples else nullcontext([_OWN_QUESTION]) as suggestions:
                    publish(url)
                    if not background:
                        _greet(url, suggestions)

            return server.serve(host, chosen_port, threading.Thread(target=announce, daemon=True).start)


@click.command()
def worker() -> None:
    """Run background jobs without serving. Any number may share the database that DATABASE_URL names."""
    with _until_signalled():
        _start_logging(read_settings(), background=False)
        from qa_service.worker import main

        main()


@click.command()
def stop() -> None:
    """Stop this data folder's server and its embedded database. Nothing is lost."""
    home = data_home()
    database_ran = embedded.is_running(home)
    stopped = {"the server": local_server.stop(home), "the database": embedded.stop(home) or database_ran}
    say(f"Stopped {' and '.join(filter(stopped.get, stopped))}." if any(stopped.values()) else "Nothing was running.")


@contextmanager
def _until_signalled() -> Iterator[None]:
    """To be asked to end is no error."""
    with signals_as_interrupts(), suppress(KeyboardInterrupt):
        yield


def _serve_stateless(host: str, port: int) -> None:
    """It has no data folder, so it may run beside any other server."""
    with _until_signalled():
        settings = read_settings()
        _start_logging(settings, background=False)
        from qa_service.mcp.stateless import serve_stateless

        serve_stateless(
            settings, host, port, lambda: say(f"Pincite's stateless tools are at {_address(host, port)}/mcp")
        )


def _start_logging(settings: "Settings", *, background: bool) -> None:
    """A line for each request suits a log collector, but not a terminal or a file that nothing rotates."""
    from qa_service.telemetry.logs import start_logging

    start_logging(settings.log_level or ("warning" if background or sys.stderr.isatty() else "info"))


@contextmanager
def _standing(home: Path, background: bool, *, may_share: bool) -> Iterator[Callable[[str], None]]:
    """Become the data folder's server or, on a database that is not the folder's, run beside it."""
    with ExitStack() as stack:
        try:
            if not background:
                _take_over(home)
            publish = stack.enter_context(local_server.claim(home, in_background=background))
        except Conflict:
            if not (may_share and read_settings().database_url):
                raise
            note("This data folder has a server already. Commands and `pincite stop` go to that one.")
            publish = _tell_nobody
        yield publish


def _tell_nobody(_url: str) -> None:
    pass


def _take_over(home: Path) -> None:
    running = local_server.find(home)
    if running and not running.in_background:
        where = local_server.address(home) or f"process {running.pid}"
        raise Conflict(f"Pincite is already serving {home} ({where}). Use that, or end it with: pincite stop")
    if running:
        note("Taking over from the server in the background.")
        local_server.stop(home)


def _free_port(host: str) -> int:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in (_USUAL_PORT, 0):
        with suppress(OSError), socket.create_server((host, port), family=family) as probe:
            return int(probe.getsockname()[1])
    raise SetupError(f"Cannot listen on {host}. Give --host an address of this machine, such as 127.0.0.1.")


def _address(host: str, port: int) -> str:
    host = _LOOPBACK_OF.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


@contextmanager
def _samples_loaded(url: str) -> Iterator[Sequence[str]]:
    """Gives the commands to suggest. The samples are reviewed afterwards, so that the greeting does not wait."""
    from qa_service.cli.samples import SUGGESTIONS, load_samples, review_samples

    try:
        client = Client(url, key=api_key() or owner_key())
        loaded = load_samples(client, datetime.now().astimezone().date())
    except PinciteError as error:
        warn(f"The samples could not be loaded. {error}")
        yield [_OWN_QUESTION]
        return
    yield SUGGESTIONS
    with suppress(PinciteError):  # the server was stopped, or a sample deleted
        review_samples(client, loaded)


def _link_if_needed(url: str) -> str | None:
    from qa_service.access.peers import can_tell_callers

    with suppress(PinciteError):  # there are users, who sign in
        return None if can_tell_callers() else Client(url, key=owner_key()).one_time_link()
    return None


def _greet(url: str, suggestions: Sequence[str]) -> None:
    program = "pincite" if shutil.which("pincite") else sys.argv[0]  # `make run` leaves it off the PATH
    say(f"Pincite is running at {url}", bold=True)
    if link := _link_if_needed(url):
        say(f"Open this link in a browser. It works once, and `pincite login` prints another:\n\n  {link}\n")
    else:
        say("Open that in a browser.")
    say(f"The API is described at {url}/docs. Ctrl-C stops it.\n\nIn another terminal, try:\n")
    say("".join(f"  {program} {each}\n" for each in suggestions))
