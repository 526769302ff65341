import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from ingest import limits
from ingest.parsers import Parsers
from ingest.prepare import prepare
from ingest.readers.pdf_shares import read_share
from ingest.reading import UnreadableFile
from tests.ingest.files import LAW, pdf
from tests.qa_service import broken_readers


@pytest.fixture(scope="module")
def parsers():
    started = Parsers(1)
    yield started
    started.close()


def test_a_parser_that_crashes_fails_one_file(parsers):
    with pytest.raises(UnreadableFile, match="crashed its reader"):
        parsers.run(os._exit, 9)
    assert parsers.prepare("law.pdf", pdf(LAW).tobytes()).text.content == LAW


@pytest.mark.parametrize("work", [(time.sleep, 600), (sum, range(10**12))], ids=["waiting", "computing"])
def test_a_parser_that_hangs_fails_one_file(parsers, monkeypatch, work):
    with monkeypatch.context() as patch:
        patch.setattr(limits, "READING_SECONDS", 0.1)
        with pytest.raises(UnreadableFile, match="took over"):
            parsers.run(*work)
    assert parsers.prepare("law.pdf", pdf(LAW).tobytes()).text.content == LAW


@pytest.mark.parametrize("lanes", [2, 3, 7])
@pytest.mark.parametrize("is_damaged", [False, True])
def test_a_pdf_read_in_shares_reads_as_it_does_whole(lanes, is_damaged):
    pages = [f"{number}. Fees. Instalment {number} is due in" for number in range(1, 6)]
    data = pdf(*pages, header="Confidential", footer="Page {n} of {of}").tobytes()
    data = data[: data.rindex(b"xref\n0")] if is_damaged else data
    whole = prepare("fees.pdf", data)
    assert prepare("fees.pdf", data, None, [read_share(data, lane, lanes) for lane in range(lanes)]) == whole
    assert any("damaged" in warning for warning in whole.warnings) == is_damaged


def test_a_pdf_that_holds_the_helpers_holds_up_no_other(parsers, monkeypatch):
    monkeypatch.setattr(limits, "READING_SECONDS", 1)
    monkeypatch.setattr("ingest.parsers.LANES", 2)
    monkeypatch.setattr("ingest.parsers.read_share", broken_readers.hang)
    with ThreadPoolExecutor() as pool:
        uploads = [pool.submit(parsers.prepare, "law.pdf", pdf(LAW).tobytes()) for _ in range(2)]
        free, stuck = as_completed(uploads)
    assert free.result().text.content == LAW
    assert "took over" in str(stuck.exception())


@pytest.mark.xfail(sys.platform != "linux", reason="only Linux enforces the cap")
def test_memory_is_capped(parsers):
    with pytest.raises(UnreadableFile, match="more memory than the limit of 2 GB"):
        parsers.run(bytearray, limits.READING_MEMORY + (200 << 20))
