"""What a parser process does to itself. It imports little, so that one that only runs OCR stays small."""

import gc
import multiprocessing
import os
import resource
import signal
import sys
import threading
from collections.abc import Callable
from multiprocessing.connection import wait
from typing import TypeVar

import psutil

from ingest import limits

_Result = TypeVar("_Result")


def on_processor_time(seconds: float, work: Callable[[], _Result]) -> _Result:
    """Ends the process once the work has used its seconds. Time spent waiting for a processor does not count."""
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        return work()
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def start(get_ready: Callable[[], object]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    get_ready()
    _keep_out_of_the_log()
    gc.freeze()  # reading makes many small objects, and each collection would go over the imported ones too
    gc.set_threshold(20_000)
    if sys.platform == "linux":  # elsewhere the kernel does not enforce it
        cap = psutil.Process().memory_info().data + limits.READING_MEMORY
        ceiling = resource.getrlimit(resource.RLIMIT_DATA)[1]
        resource.setrlimit(resource.RLIMIT_DATA, (cap if ceiling < 0 else min(cap, ceiling), ceiling))


def give_way() -> None:
    """To questions and uploads."""
    os.nice(10)


def _keep_out_of_the_log() -> None:
    """Tesseract and MuPDF write plain lines of their own, which may quote the file. Errors reach the server anyway."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for stream in (1, 2):
        os.dup2(nowhere, stream)
    os.close(nowhere)


def _end_with_the_server() -> None:
    """A server that is killed cannot close its pool."""
    if server := multiprocessing.parent_process():
        wait([server.sentinel])
        os._exit(0)
