"""Runs queued jobs, inside the server or as a process of its own."""

import asyncio
import contextlib
import logging
import signal
import threading
import time
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import procrastinate
from procrastinate.exceptions import ProcrastinateException

from ingest.parsers import OCR_PROCESSES
from qa_service import jobs
from qa_service.alerts.rounds import keep_watch
from qa_service.archive.indexing import index_text, read_terms, rebuild_index
from qa_service.archive.scans import read_scan, recognise_next
from qa_service.database.connection import prepare_for_worker, with_defaults
from qa_service.runtime import Runtime, open_runtime
from qa_service.settings import Settings
from qa_service.tables.filling import fill_table
from qa_service.team.questions import ask_terms
from qa_service.telemetry.stages import job_stage


class _Queue(NamedTuple):
    name: str
    concurrency: int


_TASKS: dict[str, Callable[..., None]] = {
    jobs.INDEX: index_text,
    jobs.REBUILD_INDEX: rebuild_index,
    jobs.RECOGNISE: recognise_next,
    jobs.READ_SCAN: read_scan,
    jobs.READ_TERMS: read_terms,
    jobs.ASK_TERMS: ask_terms,
    jobs.FILL_TABLE: fill_table,
}
# Each has its own workers, so that none waits for another. None has a low priority, as a thread that waits for a
# processor may hold Python's lock meanwhile.
_QUEUES = [
    _Queue(jobs.DEFAULT_QUEUE, 2),
    _Queue(jobs.OCR_QUEUE, OCR_PROCESSES),
    _Queue(jobs.TABLE_QUEUE, 1),
]
_HEARTBEAT_SECONDS = 5
_RETRY = procrastinate.RetryStrategy(max_attempts=5, exponential_wait=2)  # for a minute; then jobs.requeue takes over
_log = logging.getLogger(__name__)


def main() -> None:
    with open_runtime(Settings()) as runtime, working_in_background(runtime), contextlib.suppress(KeyboardInterrupt):
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        _log.info("The worker is ready.")
        threading.Event().wait()


@contextlib.contextmanager
def working_in_background(runtime: Runtime) -> Iterator[None]:
    stop = threading.Event()

    async def work_until_stopped(queue: _Queue) -> None:
        threads = ThreadPoolExecutor(queue.concurrency + 2)
        asyncio.get_running_loop().set_default_executor(threads)
        work = asyncio.create_task(_work(runtime, queue))
        await asyncio.to_thread(stop.wait)
        work.cancel()

    def run(queue: _Queue) -> None:
        asyncio.run(work_until_stopped(queue))

    threads = [threading.Thread(target=run, args=[queue], name=f"jobs-{queue.name}", daemon=True) for queue in _QUEUES]
    threads.append(threading.Thread(target=keep_watch, args=[runtime, stop], name="alerts", daemon=True))
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join(timeout=10)


async def _work(runtime: Runtime, queue: _Queue) -> None:
    """Goes on through a restart of the database."""
    ended: set[jobs.Run] = set()

    def run(context: procrastinate.JobContext, /, origin: dict[str, str] | None = None, **arguments: Any) -> None:
        try:
            _run_job(runtime, context.job.task_name, origin or {}, arguments)
        finally:
            ended.add(jobs.Run(context.job.id or 0, context.job.attempts))

    while True:
        connector = procrastinate.PsycopgConnector(
            conninfo=with_defaults(runtime.database_url), configure=prepare_for_worker, min_size=1, max_size=3
        )
        app = procrastinate.App(connector=connector)
        for name in _TASKS:
            app.task(name=name, retry=_RETRY, pass_context=True)(run)
        try:
            async with app.open_async(), _requeuing(app, queue, ended):
                await app.run_worker_async(
                    queues=[queue.name],
                    concurrency=queue.concurrency,
                    install_signal_handlers=False,
                    delete_jobs="successful",
                    fetch_job_polling_interval=_HEARTBEAT_SECONDS,  # nothing announces a job that is queued again
                    update_heartbeat_interval=_HEARTBEAT_SECONDS,
                    stalled_worker_timeout=jobs.STALLED_SECONDS,
                    shutdown_graceful_timeout=5,
                )
        except Exception as error:
            _log.warning("The job queue cannot be reached (%s); trying again.", type(error).__name__)
        await asyncio.sleep(2)


def _run_job(runtime: Runtime, task: str, origin: dict[str, str], arguments: dict[str, Any]) -> None:
    ids, started = {name: value for name, value in arguments.items() if name.endswith("_id")}, time.perf_counter()
    with job_stage(task, origin):
        try:
            _TASKS[task](runtime, **arguments)
        except Exception:
            _log.exception("A job failed, and will be tried again.", extra={"fields": ids})
            raise
        _log.info("job", extra={"fields": {**ids, "ms": round((time.perf_counter() - started) * 1000)}})


@contextlib.asynccontextmanager
async def _requeuing(app: procrastinate.App, queue: _Queue, ended: set[jobs.Run]) -> AsyncIterator[None]:
    is_over = False  # a cancellation during a statement can come out as that statement's error

    async def requeue() -> None:
        while not is_over:
            overdue = ended.copy()
            await asyncio.sleep(_HEARTBEAT_SECONDS)  # time enough for their worker to mark them
            with contextlib.suppress(ProcrastinateException):  # the worker reports a database that is away
                if number := await jobs.requeue(app.job_manager, queue.name, overdue):
                    _log.warning("Interrupted or failed jobs were queued again.", extra={"fields": {"jobs": number}})
                else:
                    ended.difference_update(overdue)

    task = asyncio.create_task(requeue())
    try:
        yield
    finally:
        is_over = True
        task.cancel()
