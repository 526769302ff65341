"""Contracts read as an upload would read them, with no database."""

from functools import cache
from importlib.resources import files
from uuid import uuid4

from ingest.prepare import prepare
from retrieval.citations import Source
from retrieval.clauses.ranker import shipped_ranker

PREAMBLE = (
    "MASTER SERVICES AGREEMENT\n\nThis Master Services Agreement (this “Agreement”) is made as of March 3, 2025 "
    "between Alder Systems, Inc., a Delaware corporation (“Supplier”), and Birch Foods LLC (“Customer”).\n\n"
)


def read(content, filename="contract.txt"):
    """The source and its clause labels."""
    prepared = prepare(filename, content.encode() if isinstance(content, str) else content)
    return Source(
        uuid4(), 1, uuid4(), filename, prepared.text, prepared.identity, gaps=prepared.gaps
    ), shipped_ranker().label(prepared.text)


def agreement(*clauses):
    return PREAMBLE + "\n\n".join(f"{number}. {clause}" for number, clause in enumerate(clauses, 1))


@cache
def sample(filename):
    return read((files("qa_service") / "samples" / filename).read_bytes(), filename)
