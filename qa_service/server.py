"""Runs the HTTP server, with a job worker beside it."""

import gc
from collections.abc import Callable

import uvicorn

from qa_service.access.setup import make_first_admin, require_user_beyond_loopback
from qa_service.access.sso.rechecking import rechecking_in_background
from qa_service.access.sso.signing_in import turn_on
from qa_service.app import create_app
from qa_service.archive.indexing import queue_outdated
from qa_service.http.serving import Server, listen
from qa_service.loopback import is_loopback
from qa_service.owner import make_owner_key
from qa_service.reading.reader import shipped_reader
from qa_service.register.current import queue_unread
from qa_service.runtime import open_runtime
from qa_service.settings import Settings
from qa_service.worker import working_in_background


def serve(host: str, port: int, on_ready: Callable[[], None]) -> None:
    """Blocks until a signal. `on_ready` runs on the event loop, so it must start a thread to call the server."""
    listener = listen(host, port)
    settings = Settings()
    if host not in ("0.0.0.0", "::"):
        settings.allowed_hosts = [*settings.allowed_hosts, host.lower()]
    with listener, open_runtime(settings) as runtime, working_in_background(runtime):
        make_first_admin(runtime)
        turn_on(runtime)
        make_owner_key()
        shipped_reader()  # or the first question would wait for it
        if not is_loopback(listener.getsockname()[0]):
            require_user_beyond_loopback(runtime, host)
        with runtime.session() as session, session.begin():
            queue_outdated(runtime, session)
            queue_unread(session)
        config = uvicorn.Config(create_app(runtime), log_config=None, access_log=False, timeout_graceful_shutdown=10)
        gc.freeze()  # or a full collection would go over all that is imported, and hold a question up for 100 ms
        gc.set_threshold(20_000)
        with rechecking_in_background(runtime):
            Server(config, on_ready).run([listener])
