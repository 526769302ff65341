"""Reads files in other processes: PyMuPDF is not thread-safe, and a crash or a hang must fail one upload only."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from pebble import ProcessExpired, ProcessPool

from ingest import limits
from ingest.ocr.pages import RecognisedPage
from ingest.ocr.recognition import recognise_page
from ingest.parser_process import give_way, on_processor_time, start
from ingest.prepare import Prepared, prepare
from ingest.readers.formats import paged_type
from ingest.readers.pdf import PDF
from ingest.readers.pdf_shares import Share, read_share
from ingest.reading import UnreadableFile

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

LANES = min(os.cpu_count() or 1, 4)  # how many pages of one file are read or recognised at once
OCR_PROCESSES = LANES + 1  # so a file that sticks in every lane still leaves one free

_READER_IMPORTS = partial(import_module, prepare.__module__)
_PDF_IMPORTS = partial(import_module, read_share.__module__)


class _Crashed(UnreadableFile):
    pass


class Parsers:
    def __init__(self, processes: int) -> None:
        context = multiprocessing.get_context("spawn")
        self._readers = ProcessPool(processes, initializer=start, initargs=[_READER_IMPORTS], context=context)
        # One PDF at a time has these, and no other waits for them.
        self._helpers = ProcessPool(LANES, initializer=start, initargs=[_PDF_IMPORTS], context=context)
        self._helpers_in_use = threading.Lock()
        for pool in (self._readers, self._helpers):
            pool.schedule(os.getpid)  # starts the processes now, not at the first upload
        # Apart, so that no upload waits for a scan. These start at the first scan, and each ends after one page,
        # which is the only way to get Tesseract's memory back.
        self._scanners = ProcessPool(
            OCR_PROCESSES, max_tasks=1, initializer=start, initargs=[give_way], context=context
        )
        self._awaited: set[Future[Any]] = set()

    def prepare(self, filename: str, data: bytes, recognised: Mapping[int, RecognisedPage] | None = None) -> Prepared:
        return self.run(prepare, filename, data, recognised, self._read_in_shares(data))

    def run(
        self, function: Callable[_Arguments, _Result], *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> _Result:
        """Calls a module's top-level function in a parser process, under the limits on time and memory."""
        return self._result(self._readers, limits.READING_SECONDS, partial(function, *args, **kwargs))

    def recognise(self, data: bytes, media_type: str, number: int, tessdata: Path, languages: str) -> RecognisedPage:
        work = partial(recognise_page, data, media_type, number, tessdata, languages)
        with suppress(_Crashed):  # perhaps not the page's doing: a service manager signals every process
            return self._result(self._scanners, limits.OCR_SECONDS_A_PAGE, work)
        return self._result(self._scanners, limits.OCR_SECONDS_A_PAGE, work)

    def close(self) -> None:
        for pool in (self._readers, self._helpers, self._scanners):
            pool.stop()  # type: ignore[no-untyped-call]
            pool.join()
        for future in self._awaited.copy():  # a stopped pool would leave their threads waiting for ever
            future.cancel()

    def _read_in_shares(self, data: bytes) -> list[Share]:
        if LANES == 1 or paged_type(data) != PDF or not self._helpers_in_use.acquire(blocking=False):
            return []
        try:
            works = [partial(read_share, data, lane, LANES) for lane in range(LANES)]
            return self._results(self._helpers, limits.READING_SECONDS, works)
        finally:
            self._helpers_in_use.release()

    def _result(self, pool: ProcessPool, seconds: float, work: Callable[[], _Result]) -> _Result:
        return self._results(pool, seconds, [work])[0]

    def _results(self, pool: ProcessPool, seconds: float, works: Sequence[Callable[[], _Result]]) -> list[_Result]:
        too_slow = f"Reading took over {seconds} s. Split the file, or export it again."
        by_the_clock = seconds * limits.WAITING_FACTOR
        futures: list[Future[_Result]] = [
            pool.schedule(partial(on_processor_time, seconds, work), timeout=by_the_clock) for work in works
        ]
        self._awaited.update(futures)
        try:
            return [future.result() for future in futures]
        except TimeoutError as error:
            raise UnreadableFile(too_slow) from error
        except MemoryError as error:
            raise UnreadableFile(limits.TOO_MUCH_MEMORY) from error
        except RecursionError as error:
            raise UnreadableFile("The file's parts are nested too deeply. Print it to PDF, and upload that.") from error
        except ProcessExpired as error:
            if error.exitcode == -signal.SIGPROF:
                raise UnreadableFile(too_slow) from error
            raise _Crashed("The file crashed its reader and may be damaged. Export it again.") from error
        finally:
            for future in futures:
                future.cancel()  # once one has failed, the rest would work for nothing
            self._awaited.difference_update(futures)
