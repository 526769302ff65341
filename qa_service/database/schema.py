"""Brings a database up to date, through the migrations."""

from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine, func, select, text
from sqlalchemy.schema import CreateSchema

from qa_service.database.connection import FIND_PGVECTOR
from qa_service.database.queue_schema import upgrade_queue
from qa_service.errors import SetupError
from qa_service.version import VERSION
from retrieval.vector_index import INDEX_PREFIX

_MIGRATIONS = Path(__file__).with_name("migrations")
_MIGRATION_LOCK = 0x70696E00


def migrate(engine: Engine) -> None:
    with engine.begin() as connection:
        _refuse_second_installation(connection)
        upgrade(connection)


def upgrade(connection: Connection, revision: str = "head") -> None:
    """In the caller's transaction, and one server at a time."""
    lock_schema(connection)
    if notice := newer_schema_notice(connection):
        raise SetupError(notice)
    if own_schema(connection) is None:
        _create_own_schema(connection)
    had_queue = current_revision(connection) is not None
    command.upgrade(alembic_config(connection), revision)
    upgrade_queue(connection, is_new=not had_queue)


def lock_schema(connection: Connection) -> None:
    """Waits for a migration however long it takes. One whose server is frozen is cut off."""
    connection.execute(text("SET LOCAL idle_in_transaction_session_timeout = '60s'"))
    connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))


def own_schema(connection: Connection) -> str | None:
    """Where Pincite's tables are: the first schema of the search path that exists."""
    name: str | None = connection.scalar(select(func.current_schema()))
    return name


def current_revision(connection: Connection) -> str | None:
    options = {"version_table_schema": own_schema(connection)}  # further along the path may be another program's
    return MigrationContext.configure(connection, opts=options).get_current_revision()


def newer_schema_notice(connection: Connection) -> str | None:
    current = current_revision(connection)
    if current is None or current in known_revisions():
        return None
    return f"The database's schema ({current}) is newer than this Pincite ({VERSION}) knows. Upgrade Pincite."


@cache
def known_revisions() -> frozenset[str]:
    return frozenset(script.revision for script in ScriptDirectory(_MIGRATIONS).walk_revisions())


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    return config


def is_declared(name: str | None, *_: object) -> bool:
    """The job queue's tables and the vector index are made elsewhere; autogenerate must not drop them."""
    return not (name or "").startswith(("procrastinate_", INDEX_PREFIX))


def _create_own_schema(connection: Connection) -> None:
    first = text("SELECT (parse_ident(split_part(current_setting('search_path'), ',', 1)))[1]")
    name = connection.execute(first).scalar_one()
    user = connection.execute(select(func.current_user())).scalar_one()
    connection.execute(CreateSchema(user if name == "$user" else name))
    connection.execute(text(FIND_PGVECTOR))


def _refuse_second_installation(connection: Connection) -> None:
    """An empty library beside the real one would look as if every contract were lost."""
    holding = text("SELECT relnamespace::regnamespace::text FROM pg_class WHERE relname = 'ix_document_name_keys'")
    if "public" in connection.scalars(holding).all() and current_revision(connection) is None:
        raise SetupError(
            "Pincite's tables are in the schema `public`, but the search path starts elsewhere. Take `search_path` out"
            " of DATABASE_URL. To move them, run `pincite backup` without it, then `pincite restore` with it."
        )
