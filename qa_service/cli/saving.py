"""Writes a file that the server sent."""

from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote

import click
import httpx

from qa_service.errors import InvalidInput

output_option = click.option(
    "--output", "-o", type=click.Path(path_type=Path), help="The file to write, or the folder to write it in."
)


def save(reply: httpx.Response, output: Path | None) -> Path:
    """Whole or not at all. Only a file that `output` names is replaced."""
    offered = Path(unquote(reply.headers["Content-Disposition"].rpartition("''")[2])).name
    is_named = output is not None and not output.is_dir()
    path = output if output and is_named else (output or Path()) / offered
    if not is_named and path.exists() and path.read_bytes() != reply.content:
        raise InvalidInput(f"{path} is already there, and may hold your own edits. Name the file with --output.")
    with TemporaryDirectory(dir=path.parent, prefix=".pincite-") as folder:
        (whole := Path(folder) / "file").write_bytes(reply.content)
        whole.replace(path)
    return path


def check_output(output: Path | None, suffix: str, *, source: Path | None = None) -> None:
    """Before any work is done."""
    if output is None or output.is_dir():
        return
    if not output.parent.is_dir():
        raise InvalidInput(f"There is no folder {output.parent}. Make it first.")
    if output.suffix.lower() != suffix:
        raise InvalidInput(f"--output must be a folder that exists, or a file that ends in {suffix}.")
    if source and output.exists() and output.samefile(source):
        raise InvalidInput("--output names the file that is being read. Choose another name.")
