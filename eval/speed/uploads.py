"""Pages a second, and what a page takes to store."""

import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import httpx
import psycopg

from ingest.sentences import LONGEST_CHUNK
from qa_service.errors import SetupError
from retrieval.embedding import DEFAULT_MODEL

_CHARACTERS_A_TOKEN = 5  # of contracts, in the tokenizer by which LlamaIndex sizes its chunks
_PARTS = {
    "original": "original_files",
    "bundle": "original_files",
    "text_body": "text",
    "chunk": "keyword_index",
    "chunk_vector": "vectors",
    "text_embedding": "vectors",
    "clause_label": "clause_labels",
    "reading": "register",
    "current_term": "register",
}
_TABLE_SIZES = "SELECT relname, pg_total_relation_size(relid) FROM pg_stat_user_tables"


class Seconds(NamedTuple):
    answerable: float
    indexed: float


def upload_all(api: httpx.Client, files: Sequence[Path]) -> Seconds:
    """One after another, to any service that has Pincite's `POST /documents` and `GET /health`."""
    started = time.perf_counter()
    for file in files:
        name = file.with_suffix(".pdf").name  # a peer may take "x.PDF" for text, and be timed on embedding its bytes
        api.post("/documents", files={"file": (name, file.read_bytes())}).raise_for_status()
    answerable = time.perf_counter() - started
    while api.get("/health").raise_for_status().json()["pending_jobs"]:
        time.sleep(0.1)
    return Seconds(answerable, time.perf_counter() - started)


def index_with_llamaindex(python: Path, files: Sequence[Path]) -> Seconds:
    script, tokens = Path(__file__).with_name("llamaindex.py"), str(LONGEST_CHUNK // _CHARACTERS_A_TOKEN)
    ran = subprocess.run([python, "-P", script, DEFAULT_MODEL, tokens, *files], capture_output=True, text=True)
    if ran.returncode:
        raise SetupError(f"LlamaIndex failed. docs/speed.md lists what {python} needs.\n{ran.stderr[-2000:]}")
    seconds = float(ran.stdout.split()[-1])
    return Seconds(seconds, seconds)


def stored_bytes(database_url: str) -> dict[str, int]:
    """Tables with their indexes."""
    sizes = dict.fromkeys([*_PARTS.values(), "other"], 0)
    with psycopg.connect(database_url, autocommit=True) as connection:
        for table, size in connection.execute(_TABLE_SIZES):
            sizes[_PARTS.get(table, "other")] += size
    return sizes | {"without_originals": sum(sizes.values()) - sizes["original_files"]}
