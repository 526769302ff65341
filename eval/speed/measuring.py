"""The benchmark's parts: adding contracts, asking from many clients, and asking about many contracts."""

import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any

import psycopg
from sqlmodel import Session

from eval.scratch import scratch_database
from eval.speed import questions
from eval.speed.clients import compare_clients
from eval.speed.corpus import grow
from eval.speed.recall import recall_at_ten
from eval.speed.server import Server, client_for, serving
from eval.speed.start_up import time_commands
from eval.speed.uploads import Seconds, index_with_llamaindex, stored_bytes, upload_all
from qa_service.cli.terminal import note
from qa_service.database.connection import connect
from retrieval.catalog import Card, find_cards
from retrieval.embedding import DEFAULT_MODEL, load_embedder

_FILES_A_TURN = 12
_READ_BEFORE_WEIGHING = (200, 400)  # different contracts
_DATES_UNCOUNTED = """
    SELECT 1 FROM document WHERE text_id IS NOT NULL AND NOT EXISTS (SELECT FROM diary_entry WHERE document_id = id)
"""
_TOTALS = "SELECT count(*), sum(page_count), sum(chunk_count) FROM text"


def measure_uploads(
    files: Sequence[Path], peer: str | None, llamaindex: Path | None, port: int | None
) -> dict[str, Any]:
    """The contenders take turns, so that a machine whose speed drifts slows them alike."""
    with scratch_database() as url, serving(url, port) as server, ExitStack() as stack:
        contenders = {"pincite": partial(upload_all, server.api)}
        if peer:
            contenders["peer"] = partial(upload_all, stack.enter_context(client_for(peer)))
        if llamaindex:
            contenders["llamaindex"] = partial(index_with_llamaindex, llamaindex)
        empty, turns = stored_bytes(url), defaultdict(list)
        for at in range(0, len(files), _FILES_A_TURN):
            for name, add in contenders.items():
                note(f"{name}: from contract {at + 1} of {len(files)}")
                turns[name].append(add(files[at : at + _FILES_A_TURN]))
        megabytes, stored, totals = server.megabytes(), stored_bytes(url), _totals(url)
    seconds = {name: Seconds(*map(sum, zip(*taken, strict=True))) for name, taken in turns.items()}
    pages = totals["pages"]
    return totals | {
        "pages_a_second_answerable": {name: round(pages / each.answerable, 1) for name, each in seconds.items()},
        "pages_a_second_indexed": {name: round(pages / each.indexed, 1) for name, each in seconds.items()},
        "bytes_a_page": {part: round((size - empty[part]) / pages) for part, size in stored.items()},
        "memory_mb": megabytes,
    }


def measure_clients(files: Sequence[Path], port: int | None) -> dict[str, Any]:
    with scratch_database() as url, serving(url, port) as server:
        upload_all(server.api, files)
        database = connect(url)
        with Session(database) as session:
            cards = find_cards(session)
        database.dispose()
        return compare_clients(server, cards)


def measure_growth(files: Sequence[Path], contracts: int, port: int | None, *, only_lists: bool) -> dict[str, Any]:
    note(f"Uploading {len(files)} contracts")
    with scratch_database() as small:
        with serving(small, port) as server:
            upload_all(server.api, files)
        with scratch_database(copy_of=small) as large:
            note(f"Varying them to make {contracts:,}")
            grow(large, contracts, with_index=not only_lists)
            return compare_databases(small, large, port, only_lists=only_lists)


def compare_databases(small: str, large: str, port: int | None, *, only_lists: bool = False) -> dict[str, Any]:
    """Each pair of figures is the small one's, then the large one's."""
    with ExitStack() as stack:
        servers, cards = [], []
        for number, url in enumerate((small, large)):
            with psycopg.connect(url, autocommit=True) as connection:
                connection.execute("VACUUM ANALYZE")  # as autovacuum would have by now
                servers.append(stack.enter_context(serving(url, port and port + number)))
                while connection.execute(_DATES_UNCOUNTED).fetchone():  # a server counts them when it starts
                    time.sleep(2)
            database = connect(url)
            stack.callback(database.dispose)
            session = stack.enter_context(Session(database))
            cards.append(find_cards(session))
            session.commit()
        note("Asking")
        apis = [server.api for server in servers]
        if only_lists:
            return questions.compare(apis, [questions.lists(), questions.lists()])
        asked = [questions.one_of_each(each, len(cards[0])) for each in cards]
        return {
            "stored": [_totals(small), _totals(large)],
            **questions.compare(apis, map(questions.requests_about, asked)),
            "memory_mb": [server.megabytes() for server in servers],
            "memory_mb_by_contracts_read": _memory_while_reading(servers[1], cards[1]),
            "start_up": time_commands(servers[1].environment, asked[1][0].document_id),
            "recall_at_10": recall_at_ten(
                session, load_embedder(DEFAULT_MODEL), questions.SEARCHES + questions.ABOUT_ONE + questions.SWEEPS
            ),
        }


def _memory_while_reading(server: Server, cards: Sequence[Card]) -> dict[int, int]:
    megabytes = {}
    for read, (card, question) in enumerate(zip(cards[: _READ_BEFORE_WEIGHING[-1]], cycle(questions.ABOUT_ONE)), 1):
        questions.milliseconds(server.api, questions.about_one(card, question))
        if read in _READ_BEFORE_WEIGHING:
            megabytes[read] = server.megabytes()
    return megabytes


def _totals(database_url: str) -> dict[str, Any]:
    with psycopg.connect(database_url) as connection:
        [row] = connection.execute(_TOTALS)
    return dict(zip(("contracts", "pages", "chunks"), row, strict=True))
