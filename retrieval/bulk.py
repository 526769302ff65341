"""Many rows at once: COPY, long lists of ids, and the driver under a session."""

import struct
from collections.abc import Iterable, Sequence
from typing import Any, LiteralString, cast
from uuid import UUID

import psycopg
from numpy.typing import NDArray
from sqlalchemy import ARRAY, ColumnElement, Uuid, any_, literal
from sqlmodel import Session, col


def is_among(column: Any, ids: Iterable[UUID]) -> ColumnElement[bool]:
    """As `in_`, but with one parameter however many ids there are."""
    return col(column) == any_(literal(list(ids), ARRAY(Uuid)))


def driver_connection(session: Session) -> psycopg.Connection[Any]:
    """Whatever runs on it is part of the session's transaction."""
    return cast(psycopg.Connection[Any], session.connection().connection.driver_connection)


def copy_rows(session: Session, statement: LiteralString, rows: Iterable[Sequence[Any]]) -> None:
    with driver_connection(session).cursor() as cursor, cursor.copy(statement) as copy:
        for row in rows:
            copy.write_row([_numbers_as_text(value) if type(value) is list else value for value in row])


def copy_vectors(session: Session, texts: Iterable[tuple[UUID, Iterable[NDArray[Any]]]]) -> None:
    """Each text's chunks in order, in PostgreSQL's binary forms, which are far quicker to write and to read."""
    rows = (
        (text_id.bytes, struct.pack(">i", position), struct.pack(">HH", len(each), 0) + each.astype(">f2").tobytes())
        for text_id, vectors in texts
        for position, each in enumerate(vectors)
    )
    copy_rows(session, "COPY chunk_vector (text_id, position, embedding) FROM STDIN (FORMAT BINARY)", rows)


def _numbers_as_text(values: list[Any]) -> object:
    """The driver works out a list's type afresh for each row, which takes longer than writing it."""
    return f"{{{','.join(map(repr, values))}}}" if all(type(each) in (int, float) for each in values) else values
