"""The job queue, which lives in Postgres. qa_service.worker runs what is queued here."""

from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

import procrastinate
from procrastinate.exceptions import ConnectorException
from procrastinate.manager import JobManager
from sqlalchemy import text
from sqlmodel import Session

from qa_service.telemetry.stages import current_origin
from retrieval.bulk import driver_connection

INDEX = "index_text"
REBUILD_INDEX = "rebuild_index"
RECOGNISE = "recognise_page"
READ_SCAN = "read_scan"
FILL_TABLE = "fill_table"
READ_TERMS = "read_terms"
ASK_TERMS = "ask_terms"

DEFAULT_QUEUE = "default"
OCR_QUEUE = "ocr"
TABLE_QUEUE = "tables"

STALLED_SECONDS = 30  # without a heartbeat, before a worker is taken for dead
FAILED_RETRY_MINUTES = 15
_LONGEST_JOB_MINUTES = 60

_STALLED = text("""
    SELECT count(*) FROM procrastinate_jobs job
    WHERE status IN ('todo', 'doing') AND NOT EXISTS (
        SELECT FROM procrastinate_events WHERE job_id = job.id AND at > now() - CASE
            WHEN NOT EXISTS (
                SELECT FROM procrastinate_workers WHERE last_heartbeat > now() - make_interval(secs => :silence)
            ) THEN make_interval(secs => :silence)
            WHEN status = 'doing' THEN make_interval(mins => :longest)
            ELSE interval '100 years'
        END
    )
""")

# It only ever writes on a connection that it is handed.
_QUEUE = procrastinate.App(connector=procrastinate.SyncPsycopgConnector())


class Run(NamedTuple):
    job_id: int
    attempts: int  # before this one


class Counts(NamedTuple):
    pending: int  # queued or running
    failed: int  # after several tries in a row


def enqueue(
    session: Session,
    task: str,
    *,
    queue: str = DEFAULT_QUEUE,
    priority: int = 0,
    lock: str | None = None,
    **arguments: Any,
) -> None:
    """The job exists if, and only if, the session's transaction commits.

    A higher priority runs sooner, and jobs with the same lock run one after the other.
    """
    job = _QUEUE.configure_task(task, queue=queue, priority=priority, lock=lock, connection=driver_connection(session))
    job.defer(origin=dict(current_origin()), **arguments)


def count(session: Session) -> Counts:
    query = text(
        "SELECT count(*) FILTER (WHERE status IN ('todo', 'doing', 'aborted')),"
        " count(*) FILTER (WHERE status = 'failed') FROM procrastinate_jobs"
    )
    return Counts(*session.connection().execute(query).one())


def count_stalled(session: Session) -> int:
    """Those that wait with no worker alive, and those that have run for longer than any job should."""
    limits = {"silence": STALLED_SECONDS, "longest": _LONGEST_JOB_MINUTES}
    return int(session.connection().execute(_STALLED, limits).scalar_one())


async def requeue(manager: JobManager, queue: str, ended: Collection[Run]) -> int:
    """Puts back the queue's jobs that would otherwise never finish, and returns how many.

    They are those whose worker was killed, those that failed a while ago, and those among `ended` that are still
    marked as running, because the database was away when their worker went to mark them.
    """
    long_ago = datetime.now(UTC) - timedelta(minutes=FAILED_RETRY_MINUTES)
    running, failed, aborted = [
        list(await manager.list_jobs_async(queue=queue, status=status)) for status in ("doing", "failed", "aborted")
    ]
    stuck = [
        *await manager.get_stalled_jobs(queue=queue, seconds_since_heartbeat=STALLED_SECONDS),
        *(job for job in running if (job.id, job.attempts) in ended),
        *(job for job in failed if (job.scheduled_at or long_ago) <= long_ago),
    ]
    for job in stuck:
        with suppress(ConnectorException):  # another server was quicker; or else the next round finds it again
            await manager.retry_job(job)
    if aborted:  # a shutdown cut off their last try, and only a copy can be queued
        await manager.batch_defer_jobs_async([job.evolve(id=None, scheduled_at=None) for job in aborted])
        await manager.delete_old_jobs(nb_hours=0, queue=queue, include_aborted=True)
    return len(stuck) + len(aborted)


def is_pending(session: Session, task: str) -> bool:
    """Of a task whose jobs take its name as their lock, by which they are quickly found."""
    query = text("SELECT EXISTS (SELECT FROM procrastinate_jobs WHERE lock = :task AND status IN ('todo', 'doing'))")
    return bool(session.connection().scalar(query, {"task": task}))


def waiting(session: Session, task: str, argument: str) -> set[str]:
    """The values that one argument has among the task's queued jobs."""
    query = text("SELECT args ->> :argument FROM procrastinate_jobs WHERE task_name = :task AND status = 'todo'")
    return set(session.connection().execute(query, {"task": task, "argument": argument}).scalars())
