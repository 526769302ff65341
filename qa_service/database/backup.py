"""Writes the whole database to one file, and reads it back into an empty one.

The file is a zip of each table in PostgreSQL's binary COPY format, with a manifest. Unlike pg_dump this needs no
program of the server's own version, and so also moves data between versions of PostgreSQL.
"""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, cast
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import psycopg
import sqlalchemy
from psycopg.sql import SQL, Composed, Identifier
from pydantic import BaseModel, ValidationError

from qa_service.database.schema import current_revision, known_revisions, lock_schema, upgrade
from qa_service.database.whole_file import written_whole
from qa_service.errors import Conflict, InvalidInput, SetupError
from qa_service.version import VERSION

_MANIFEST = "manifest.json"
_BLOCK = 1 << 20

_TABLES = """
    SELECT relname, array_agg(attname::text ORDER BY attnum)
    FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
    WHERE relnamespace = current_schema()::text::regnamespace AND relkind = 'r' AND relname <> 'alembic_version'
        AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
        AND NOT EXISTS (SELECT FROM pg_depend WHERE objid = pg_class.oid AND deptype = 'e')  -- an extension's own
    GROUP BY relname ORDER BY relname
"""
_FOREIGN_KEYS = """
    SELECT relname, conname, pg_get_constraintdef(pg_constraint.oid)
    FROM pg_constraint JOIN pg_class ON pg_class.oid = conrelid
    WHERE contype = 'f' AND connamespace = current_schema()::text::regnamespace
"""
_SEQUENCES = "SELECT sequencename, last_value FROM pg_sequences WHERE schemaname = current_schema() AND last_value > 0"

_Driver = psycopg.Connection[Any]


class Table(BaseModel):
    columns: list[str]
    rows: int


class Manifest(BaseModel):
    format: Literal["pincite-backup-1"] = "pincite-backup-1"
    version: str
    revision: str
    taken_at: datetime
    tables: dict[str, Table]
    sequences: dict[str, int]


def back_up(database: sqlalchemy.Engine, path: Path) -> Manifest:
    """One moment's state, taken while servers go on working. The file appears whole or not at all."""
    if path.exists():
        raise Conflict(f"{path} exists. Name a new file.")
    with _explained(), database.connect() as connection, _new_archive(path) as archive:
        driver = _driver(connection)
        if current_revision(connection) is None:
            raise SetupError("The database has nothing of Pincite's in it. Check PINCITE_HOME and DATABASE_URL.")
        names = list(_tables(driver))
        connection.rollback()
        # Locked before the snapshot is taken: a table that is truncated after it would read as empty.
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        driver.execute(SQL("LOCK TABLE alembic_version, {} IN ACCESS SHARE MODE").format(_listed(names)))
        manifest = Manifest(
            version=VERSION,
            revision=current_revision(connection) or "",
            taken_at=datetime.now(UTC),
            tables={name: _write_table(driver, archive, name, columns) for name, columns in _tables(driver).items()},
            sequences=dict(driver.execute(_SEQUENCES).fetchall()),
        )
        archive.writestr(_MANIFEST, manifest.model_dump_json(indent=2))
    return manifest


def restore(database: sqlalchemy.Engine, path: Path) -> Manifest:
    """All of it or none. An earlier release's backup is loaded into that release's schema, and then migrated."""
    with _explained(), _opened(path) as (archive, manifest), database.begin() as connection:
        driver = _driver(connection)
        lock_schema(connection)
        if _tables(driver):
            raise Conflict(
                "The database is not empty, and a restore overwrites nothing. Set PINCITE_HOME to a new folder, or"
                " DATABASE_URL to an empty database, and restore before anything else starts there."
            )
        upgrade(connection, manifest.revision)
        with _unconstrained(driver) as names:
            driver.execute(SQL("TRUNCATE {}").format(_listed(names)))  # the rows that migrations seed
            for name in names:
                _read_table(driver, archive, name, manifest.tables[name])
        for sequence, value in manifest.sequences.items():
            driver.execute("SELECT setval(quote_ident(%s), %s)", [sequence, value])
        upgrade(connection)
        # Those who have since signed out, or changed a password, must not be let in again.
        driver.execute("DELETE FROM web_session; DELETE FROM api_key WHERE from_login")
        driver.execute(SQL("ANALYZE {}").format(_listed(list(_tables(driver)))))
    return manifest


def _write_table(driver: _Driver, archive: ZipFile, name: str, columns: list[str]) -> Table:
    statement = SQL("COPY {} ({}) TO STDOUT (FORMAT binary)").format(Identifier(name), _listed(columns))
    with driver.cursor() as cursor, archive.open(f"{name}.copy", "w", force_zip64=True) as member:
        with cursor.copy(statement) as copy:
            for block in copy:
                member.write(block)
        return Table(columns=columns, rows=cursor.rowcount)


def _read_table(driver: _Driver, archive: ZipFile, name: str, table: Table) -> None:
    statement = SQL("COPY {} ({}) FROM STDIN (FORMAT binary)").format(Identifier(name), _listed(table.columns))
    with driver.cursor() as cursor, archive.open(f"{name}.copy") as member, cursor.copy(statement) as copy:
        while block := member.read(_BLOCK):
            copy.write(block)


@contextmanager
def _unconstrained(driver: _Driver) -> Iterator[list[str]]:
    """Tables refer to each other in a circle, and triggers refuse or add rows. Putting a key back checks it."""
    names, keys = list(_tables(driver)), driver.execute(_FOREIGN_KEYS).fetchall()
    for table, key, _ in keys:
        driver.execute(SQL("ALTER TABLE {} DROP CONSTRAINT {}").format(Identifier(table), Identifier(key)))
    for name in names:
        driver.execute(SQL("ALTER TABLE {} DISABLE TRIGGER USER").format(Identifier(name)))
    yield names
    for name in names:
        driver.execute(SQL("ALTER TABLE {} ENABLE TRIGGER USER").format(Identifier(name)))
    for table, key, rule in keys:
        driver.execute(SQL("ALTER TABLE {} ADD CONSTRAINT {} {}").format(Identifier(table), Identifier(key), SQL(rule)))


@contextmanager
def _new_archive(path: Path) -> Iterator[ZipFile]:
    try:
        with written_whole(path) as draft, ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            yield archive
    except OSError as error:
        raise SetupError(f"{path} could not be written ({error.strerror}). Choose another place.") from error


@contextmanager
def _opened(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    try:
        with ZipFile(path) as archive:
            manifest = Manifest.model_validate_json(archive.read(_MANIFEST))
            if manifest.revision not in known_revisions():
                raise SetupError(
                    f"{path} is from Pincite {manifest.version}, whose schema ({manifest.revision}) is newer than"
                    f" this Pincite ({VERSION}) knows. Upgrade Pincite."
                )
            yield archive, manifest
    except (BadZipFile, zlib.error, EOFError, KeyError, ValidationError, psycopg.DataError) as error:
        raise InvalidInput(f"{path} is damaged, or is not from `pincite backup`. Nothing was restored.") from error


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (psycopg.Error, sqlalchemy.exc.DBAPIError) as error:
        cause = str(getattr(error, "orig", error)).splitlines()[0]
        raise SetupError(f"The database refused ({cause}), and nothing was changed. Run: pincite doctor") from error


def _tables(driver: _Driver) -> dict[str, list[str]]:
    return dict(driver.execute(_TABLES).fetchall())


def _listed(names: list[str]) -> Composed:
    return SQL(", ").join(map(Identifier, names))


def _driver(connection: sqlalchemy.Connection) -> _Driver:
    return cast(_Driver, connection.connection.driver_connection)
