"""Lets uploads go before this process's background jobs.

A low priority would not do: a job holds Python's lock while it waits for a processor, and its SQL runs at full speed.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_GAP_SECONDS = 0.2  # within it, the next file of a folder arrives
_LONGEST_WAIT_SECONDS = 5  # so that jobs move on however long the uploads last


class RightOfWay:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._holders = 0
        self._clear_at = 0.0

    @contextmanager
    def taken(self) -> Iterator[None]:
        with self._lock:
            self._holders += 1
        try:
            yield
        finally:
            with self._lock:
                self._clear_at = time.monotonic() + _GAP_SECONDS
                self._holders -= 1

    def give_way(self) -> None:
        """A job calls it between steps, with no transaction open."""
        latest = time.monotonic() + _LONGEST_WAIT_SECONDS
        while (now := time.monotonic()) < latest and (self._holders or now < self._clear_at):
            time.sleep(_GAP_SECONDS / 2)
