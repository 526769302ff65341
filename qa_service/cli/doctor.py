"""`pincite doctor`: tries each part in turn, and says what to do about one that fails."""

import os
import platform
import shutil
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from tempfile import TemporaryFile
from typing import NamedTuple

import click

from qa_service.cli import local_server
from qa_service.cli.client import Client, connect, remote_url
from qa_service.cli.direct import embedded_database, read_settings
from qa_service.cli.exit_codes import ExitCode
from qa_service.cli.terminal import json_option, one_line, print_json, say
from qa_service.errors import PinciteError, SetupError
from qa_service.home import data_home
from qa_service.wording import counted

_LEAST_FREE_BYTES = 500 * 1024**2
_OLDEST_PGVECTOR = (0, 8)  # the first with iterative index scans


class Check(NamedTuple):
    name: str
    ok: bool
    detail: str


@click.command()
@json_option
def doctor(as_json: bool) -> None:
    """Check the installation, downloading whatever a first run would. With PINCITE_URL, check only that server."""
    running = cache(_running_server)
    local = {
        "data folder": _data_folder,
        "database": _database,
        "embedding model": _embedding_model,
        "language model": lambda: _language_model(running()),
        **({"single sign-on": _sign_on} if os.environ.get("PINCITE_OIDC_ISSUER") else {}),
    }
    checks = []
    for name, attempt in {
        "pincite": _release,
        **({} if remote_url() else local),
        "server": lambda: _server(running()),
    }.items():
        checks.append(check := _run(name, attempt))
        if not as_json:
            say(f"{'ok' if check.ok else 'FAILED':<7}{name:<17}{check.detail}", fg=None if check.ok else "red")
    if as_json:
        print_json({"checks": [check._asdict() for check in checks]})
    raise click.exceptions.Exit(ExitCode.OK if all(check.ok for check in checks) else ExitCode.ERROR)


def _run(name: str, attempt: Callable[[], str]) -> Check:
    try:
        return Check(name, True, attempt())
    except (PinciteError, ImportError) as error:
        return Check(name, False, one_line(str(error)))


def _release() -> str:
    return f"{version('pincite')} on Python {platform.python_version()}, {platform.system()} {platform.machine()}"


def _data_folder() -> str:
    home = data_home()
    try:
        nearest = next(folder for folder in (home, *home.parents) if folder.exists())
        TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise SetupError(f"{home} cannot be written to ({error.strerror}). Set PINCITE_HOME.") from error
    free = shutil.disk_usage(nearest).free
    if free < _LEAST_FREE_BYTES:
        raise SetupError(f"{home} has only {free >> 20} MB free. Make room, or set PINCITE_HOME.")
    return f"{home}, {free / 1024**3:.1f} GB free"


def _database() -> str:
    from qa_service.database.connection import database_url

    settings = read_settings()
    if settings.database_url:
        return f"{_examine(database_url(settings))}, from DATABASE_URL"
    with embedded_database(data_home()) as url:
        return f"{_examine(url)}, embedded at {url}"


def _examine(url: str) -> str:
    import psycopg

    from qa_service.database.server_log import settings_that_log_values

    query = "SELECT coalesce(installed_version, default_version) FROM pg_available_extensions WHERE name = 'vector'"
    try:
        with psycopg.connect(url, connect_timeout=10) as connection:
            postgres, pgvector = connection.info.server_version // 10_000, connection.execute(query).fetchone()
            remedies = settings_that_log_values(connection)
            is_terse = connection.execute("SHOW log_error_verbosity").fetchone() == ("terse",)
    except psycopg.Error as error:
        raise SetupError(f"{error} Check DATABASE_URL, or unset it to use the embedded database.") from error
    if pgvector is None or tuple(map(int, pgvector[0].split(".")[:2])) < _OLDEST_PGVECTOR:
        raise SetupError("The server lacks pgvector 0.8 or newer. Install that, or unset DATABASE_URL.")
    if remedies:
        raise SetupError(
            "PostgreSQL writes values to its log, where contracts' words would outlive their deletion."
            f" For the server or for Pincite's role, set {', '.join(remedies)}."
        )
    advice = "" if is_terse else " (its log can quote a row in an error: set log_error_verbosity = terse)"
    return f"PostgreSQL {postgres} with pgvector {pgvector[0]}{advice}"


def _embedding_model() -> str:
    from retrieval.embedding import load_embedder

    name = read_settings().embedding_model
    try:
        return f"{name}, {len(load_embedder(name).embed_query('contract'))} dimensions"
    except (OSError, ValueError) as error:
        raise SetupError(f"{name} did not load: {error} Check the network and PINCITE_EMBEDDING_MODEL.") from error


def _sign_on() -> str:
    from qa_service.access.sso.provider import provider_of

    provider = provider_of(read_settings())
    return f"{provider.issuer} answers; scopes: {provider.scopes()}" if provider else "off"


def _running_server() -> Client | None:
    return connect() if remote_url() or local_server.find(data_home()) else None


def _language_model(client: Client | None) -> str:
    """A running server has the settings that it was started with, which may not be this shell's."""
    from qa_service.llm.providers import read_chain

    names = ", then ".join(endpoint.name for endpoint in read_chain(os.environ))
    if client is None:
        return f"{names} (configured; no request was sent)" if names else "none, so no contract leaves this machine"
    if client.get("/health")["engine"] == "local":
        unused = f"; this shell's {names} applies after `pincite stop`" if names else ""
        return f"none in the running server, so it sends no contract anywhere{unused}"
    return (
        "the running server sends contracts' words to the model that it was started with;"
        f" this shell sets {names or 'none'}"
    )


def _server(client: Client | None) -> str:
    if client is None:
        return "not running; any command that needs it starts it"
    health = client.get("/health")
    if health["status"] != "ok":
        raise SetupError(" ".join(health["problems"]) or "It is degraded. To see why, sign in as an administrator.")
    return f"{client.url}, {health['engine']} engine, {counted(health['pending_jobs'], 'job')} pending"
