"""`pincite eval speed`."""

import hashlib
from pathlib import Path

import click
import httpx
import pymupdf

from eval.operations.commands import contracts_in, folder_argument, port_option
from eval.speed.measuring import measure_clients, measure_growth, measure_uploads
from eval.speed.server import client_for
from qa_service.cli.terminal import print_json
from qa_service.errors import InvalidInput

_REAL_CONTRACTS = 100


@click.command()
@folder_argument
@click.option(
    "--only",
    type=click.Choice(["uploads", "clients", "growth", "lists"]),
    help="Run one part. Lists are part of growth.",
)
@click.option("--peer", metavar="URL", help="Another service to upload to, with `POST /documents` and `GET /health`.")
@click.option(
    "--llamaindex",
    metavar="PYTHON",
    type=click.Path(exists=True, dir_okay=False, executable=True, path_type=Path),
    help="The Python of an environment that has LlamaIndex.",
)
@click.option("--contracts", type=click.IntRange(1), default=100_000, show_default=True, help="In the large database.")
@click.option("--max-pages", type=click.IntRange(1), help="Leave longer contracts out.")
@port_option
def speed(
    folder: Path,
    only: str | None,
    peer: str | None,
    llamaindex: Path | None,
    contracts: int,
    max_pages: int | None,
    port: int | None,
) -> None:
    """Time uploads of FOLDER's PDFs, then questions about 100 of them and about many varied copies."""
    distinct = {hashlib.sha256(file.read_bytes()).digest(): file for file in contracts_in(folder)}
    files = [file for file in distinct.values() if max_pages is None or _pages(file) <= max_pages]
    if not files:
        raise InvalidInput(f"Every PDF in {folder} has more than {max_pages} pages. Raise --max-pages.")
    try:
        if peer:  # now, not after minutes of work
            with client_for(peer) as api:
                api.get("/health").raise_for_status()
        results = {}
        if only in (None, "uploads"):
            results["uploads"] = measure_uploads(files, peer, llamaindex, port)
        if only in (None, "clients"):
            results["clients"] = measure_clients(files[:_REAL_CONTRACTS], port)
        if only in (None, "growth", "lists"):
            results["growth"] = measure_growth(files[:_REAL_CONTRACTS], contracts, port, only_lists=only == "lists")
    except httpx.HTTPStatusError as error:
        raise InvalidInput(f"{error.request.url} refused: {error.response.text[:300]}") from error
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise InvalidInput(f"A server did not answer: {error}. Check --peer, if you gave it.") from error
    print_json(results)


def _pages(file: Path) -> int:
    try:
        with pymupdf.open(file) as pdf:
            return int(pdf.page_count)
    except pymupdf.FileDataError as error:
        raise InvalidInput(f"{file} is damaged. Take it out of the folder.") from error
