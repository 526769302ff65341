"""The speed benchmark's copies must be contracts that Pincite can answer about, or its timings mean nothing."""

import numpy as np
import pytest
from click.testing import CliRunner
from sqlalchemy import text

from eval.scratch import add_files
from eval.speed.commands import speed
from eval.speed.corpus import grow
from eval.speed.recall import recall_at_ten
from eval.speed.uploads import stored_bytes
from qa_service.actors.actor import LOCAL_USER
from qa_service.asking.portfolio import ask_portfolio
from qa_service.asking.search import search
from qa_service.errors import InvalidInput
from qa_service.library.scope import Selection
from qa_service.runtime import open_runtime
from qa_service.settings import Settings
from retrieval.catalog import find_cards
from tests.database import fresh_database

CONTRACT = b"""SUPPLY AGREEMENT

This Supply Agreement is made between Quillon Freight Ltd ("Quillon") and Zorvath Dairy LLC ("Customer").

1. Insurance. Quillon shall maintain general liability insurance of at least $2,000,000.

2. Governing Law. This Agreement is governed by the laws of the State of Delaware.
"""


def test_a_copy_has_its_own_parties_and_vectors_and_is_found_by_them(postgres):
    url = fresh_database(postgres)
    with open_runtime(Settings(database_url=url, parsers=1)) as runtime:
        add_files(runtime, {"supply.txt": CONTRACT})
        before = stored_bytes(url)
        grow(url, 60)
        assert stored_bytes(url)["vectors"] > before["vectors"]
        with runtime.session() as session:
            real, *_, copy = find_cards(session)
            query = text("SELECT CAST(embedding AS real[]) FROM chunk_vector WHERE text_id = :id AND position = 0")
            first, second = (
                np.array(session.connection().scalar(query, {"id": each.text_id})) for each in (real, copy)
            )
            assert recall_at_ten(session, runtime.embedder, ["insurance"])["keywords"] == 1
        assert first @ second == pytest.approx(0.94, abs=0.03)
        name = copy.party_names[0].split()[0]
        assert name != "Quillon"

        [row] = ask_portfolio(runtime, LOCAL_USER, f"What insurance must {name} carry?", Selection()).rows
        assert row.document_id == copy.document_id
        assert f"{name} shall maintain" in row.citations[0].supporting_quote
        assert search(runtime, LOCAL_USER, name, Selection()).results[0].document_id == copy.document_id

        sweep = ask_portfolio(runtime, LOCAL_USER, "Which contracts require insurance?", Selection())
        assert (sweep.present, sweep.searched, len(sweep.rows), sweep.next_cursor) == (60, 60, 50, "50")
        sweep = ask_portfolio(runtime, LOCAL_USER, "Which contracts are governed by Texas law?", Selection())
        assert (sweep.present, sweep.denied, {row.match for row in sweep.rows}) == (0, 60, {"denied"})


def test_a_damaged_file_is_named_before_any_work(tmp_path):
    (tmp_path / "torn.pdf").write_bytes(b"not a PDF")
    error = CliRunner().invoke(speed, [str(tmp_path), "--max-pages", "5"]).exception
    assert isinstance(error, InvalidInput)
    assert "torn.pdf is damaged" in str(error)
