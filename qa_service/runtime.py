"""The connections, models and processes that operations use. They are built once, at start-up."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

import sqlalchemy
from sqlmodel import Session

from ingest.parsers import Parsers
from qa_service import jobs
from qa_service.database.connection import connect, database_url
from qa_service.database.schema import lock_schema, migrate
from qa_service.errors import SetupError
from qa_service.llm import ChatModel
from qa_service.right_of_way import RightOfWay
from qa_service.settings import Settings
from qa_service.shelf import Shelf
from qa_service.telemetry.export import exporting
from retrieval.embedding import Embedder, load_embedder
from retrieval.vector_index import indexed_model, start_if_needed

# A reader holds no lock that a writer needs, so it may take its time over many contracts.
_SNAPSHOT = (
    "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY;"
    " SET LOCAL idle_in_transaction_session_timeout = '15min'"
)
_log = logging.getLogger(__name__)


@dataclass
class Runtime:
    settings: Settings
    database_url: str
    database: sqlalchemy.Engine
    embedder: Embedder
    parsers: Parsers
    shelf: Shelf
    model: ChatModel | None
    right_of_way: RightOfWay = field(default_factory=RightOfWay)

    @property
    def engine_name(self) -> str:
        return "model" if self.model else "local"

    def session(self) -> Session:
        return Session(self.database, expire_on_commit=False)

    @contextmanager
    def snapshot(self) -> Iterator[Session]:
        """For reading. Every statement sees the same moment, so a contract that was listed can still be opened."""
        with self.session() as session:
            session.connection().exec_driver_sql(_SNAPSHOT)
            yield session

    def count_jobs(self) -> jobs.Counts:
        with self.session() as session:
            return jobs.count(session)

    def changed_model_notice(self, session: Session) -> str | None:
        stored = indexed_model(session)
        if stored == self.embedder.name:
            return None
        return (
            f"The index was embedded with {stored}, but {self.embedder.name} is configured, so searches across"
            " contracts use keywords only. Run `pincite reembed`, or set PINCITE_EMBEDDING_MODEL back."
        )


@contextmanager
def open_runtime(settings: Settings) -> Iterator[Runtime]:
    with ExitStack() as stack:
        model = ChatModel.from_environment()
        url = database_url(settings)
        _migrate(url)
        database = connect(url, bounded=True)
        stack.callback(database.dispose)
        parsers = Parsers(settings.parsers)
        stack.callback(parsers.close)
        embedder = _load(settings.embedding_model)
        runtime = Runtime(settings, url, database, embedder, parsers, Shelf(embedder), model)
        with runtime.session() as session, session.begin():
            lock_schema(session.connection())  # of two first starts, the second must not empty the index
            start_if_needed(session, embedder)
            if notice := runtime.changed_model_notice(session):
                _log.warning(notice)
        stack.enter_context(exporting(lambda: runtime.count_jobs()._asdict()))
        yield runtime


def _migrate(url: str) -> None:
    database = connect(url)
    try:
        migrate(database)
    except sqlalchemy.exc.DBAPIError as error:
        raise SetupError(
            f"The database could not be set up: {error.orig}\n"
            "Check DATABASE_URL, that the server runs, and that it has pgvector 0.8 or later."
        ) from error
    finally:
        database.dispose()


def _load(model: str) -> Embedder:
    try:
        return load_embedder(model)
    except (OSError, ValueError) as error:
        raise SetupError(
            f"The embedding model {model} could not be loaded: {error}\n"
            "Check the network, or set PINCITE_EMBEDDING_MODEL to a hub name or a folder."
        ) from error
