"""Real parts for every test: PostgreSQL, the models, the parser processes, and a server on loopback."""

import gc
import os
import socket
import threading
import time
from contextlib import ExitStack, contextmanager
from functools import cache
from importlib.resources import files
from uuid import uuid4

import httpx
import psycopg
import pytest
import uvicorn
from argon2 import PasswordHasher, profiles
from cachetools import cached
from hypothesis import settings
from sqlalchemy import text

from ingest.parsers import Parsers
from qa_service import right_of_way
from qa_service.access import passwords
from qa_service.alerts import rounds
from qa_service.app import create_app
from qa_service.http.serving import Server
from qa_service.reading.network import Network
from qa_service.runtime import open_runtime
from qa_service.settings import Settings
from qa_service.worker import working_in_background
from retrieval.embedding import QuantizedEmbedder
from tests.database import fresh_database, postgres_server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

for name in [name for name in os.environ if name.startswith(("PINCITE_", "OTEL_")) or name == "DATABASE_URL"]:
    del os.environ[name]  # a developer's own model and database are never used by a test


def pytest_collection_finish():
    gc.freeze()  # as the server does, or each full collection would go over all that is imported


def pytest_configure(config):
    gc.set_threshold(20_000)
    # Litestar is held below 3.0, and would otherwise say for each parameter of each route what changes there.
    config.addinivalue_line("filterwarnings", "ignore::litestar.exceptions.LitestarDeprecationWarning")


class Api(httpx.Client):
    """An HTTP client, with the calls that most tests begin with."""

    def add(self, filename, content=None, **form):
        """Upload a contract, or the sample of that name, and return its id."""
        data = (files("qa_service") / "samples" / filename).read_bytes() if content is None else content
        reply = self.post("/documents", files={"file": (filename, data)}, data=form)
        assert reply.is_success, reply.text
        return reply.json()["id"]

    def send_json(self, path, **body):
        reply = self.post(path, json=body)
        assert reply.is_success, reply.text
        return reply.json()

    def ask(self, document_id, question, **body):
        return self.send_json(f"/documents/{document_id}/qa", question=question, **body)

    def ask_all(self, question, **body):
        return self.send_json("/documents/qa-portfolio", question=question, **body)

    def wait_for_jobs(self):
        wait_until(lambda: not self.get("/health").json()["pending_jobs"])


def wait_until(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)


@contextmanager
def serving(runtime):
    ready = threading.Event()
    server = Server(uvicorn.Config(create_app(runtime), log_level="warning"), ready.set)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        assert ready.wait(60)
        with Api(base_url=f"http://127.0.0.1:{listener.getsockname()[1]}", timeout=300) as client:
            yield client
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="session", autouse=True)
def _without_idle_work():
    """The same words are read again and again, a test waits for its jobs, and nobody will guess at its passwords."""
    embed = cached({}, key=lambda _, passage: (passage.text, *passage.sentences))(QuantizedEmbedder._embed)
    run = cached({}, key=lambda network, ids: (network, *ids))(Network.run)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(QuantizedEmbedder, "_embed", embed)
        patch.setattr(Network, "run", run)
        patch.setattr(passwords, "_HASHER", PasswordHasher.from_parameters(profiles.CHEAPEST))
        patch.setattr(rounds, "_ROUND_SECONDS", 86_400)  # or rows would appear in the middle of any test
        patch.setattr(right_of_way, "_GAP_SECONDS", 0.02)
        yield


@pytest.fixture(scope="session", autouse=True)
def _with_shared_parsers():
    """They take seconds to start and keep nothing between files, so the runtimes of this process share them."""
    with ExitStack() as stack, pytest.MonkeyPatch.context() as patch:

        @cache
        def shared(processes):
            parsers = Parsers(processes)
            stack.callback(parsers.close)
            parsers.close = lambda: None
            return parsers

        patch.setattr("qa_service.runtime.Parsers", shared)
        yield


@pytest.fixture(scope="session")
def postgres():
    with postgres_server() as admin_url:
        with psycopg.connect(admin_url, autocommit=True) as connection:  # nothing here has to outlast a power cut
            connection.execute("ALTER SYSTEM SET fsync = off")
            connection.execute("SELECT pg_reload_conf()")
        yield admin_url


@pytest.fixture(scope="session")
def runtime(postgres):
    """One for all tests. To change a part of it, such as `model`, use monkeypatch."""
    with open_runtime(Settings(database_url=fresh_database(postgres))) as opened, working_in_background(opened):
        yield opened


@pytest.fixture(scope="session")
def _served(runtime):
    with serving(runtime) as client:
        yield client


@pytest.fixture
def api(_served, runtime):
    """The running service, with no contracts in it. The audit trail keeps earlier tests' events."""
    for document in _served.get("/documents", params={"limit": 1000}).json()["documents"]:
        _served.delete(f"/documents/{document['id']}").raise_for_status()
    with runtime.database.begin() as connection:
        connection.execute(text("UPDATE collection SET own_companies = '{}'"))
        connection.execute(text("DELETE FROM exported_event"))
    return _served


@pytest.fixture
def collection():
    return f"collection-{uuid4().hex[:8]}"
