"""Sends one file or web address to the server, for any command that takes a contract."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from qa_service.cli.client import Client, Json
from qa_service.cli.naming import find_contract, listed
from qa_service.cli.terminal import note, one_line, warn, with_progress
from qa_service.errors import Conflict, InvalidInput, NotFound
from qa_service.files import check_size
from qa_service.wording import counted

_OCR_POLL_S = 0.5


def add_or_find(client: Client, typed: str, collection: str | None, *, any_part: bool = False) -> Json:
    """A file or web address is added, and anything else names a stored contract. It can be asked about on return.

    With `any_part`, the first contract of a file that was split stands for the file.
    """
    file = typed if is_url(typed) else as_file(typed)
    if file is None and typed.startswith(("/", "./", "../", "~/")):
        raise InvalidInput(f"{typed} is not a file. For a folder, run `pincite add` on it first.")
    try:
        document = (
            add_one(client, file, collection, any_part=any_part) if file else find_contract(client, typed, collection)
        )
    except NotFound:
        raise NotFound(f'"{typed}" is neither a file nor a stored contract. `pincite list` shows those.') from None
    is_elsewhere = file and document["collection"] != (collection or "default")
    if is_elsewhere or document["filename"] != Path(typed).name:
        note(one_line(f"Using {document['filename']}" + (f", in {document['collection']}" if is_elsewhere else "")))
    document = wait_for_ocr(client, document)
    show_warnings(document)
    return document


def add_one(client: Client, file: Path | str, collection: str | None, *, any_part: bool = False) -> Json:
    """Unless a collection is named, a copy in any of them is used."""
    document = upload(client, file, collection, reuse=collection is None)
    held = [each["document"] for each in document["contents"] if each["document"]]
    if document["ocr"]:  # only then is it known how many contracts a scan holds
        document = wait_for_ocr(client, document)
        held = held or client.get(f"/documents/{document['id']}/split")["documents"]
    is_one_file = len({(each["origin"] or {}).get("path") for each in held}) == 1
    if len({each["id"] for each in held}) > 1 and not (any_part and is_one_file):
        raise Conflict(
            f"{Path(file).name} holds {len(held)} contracts, which are now stored. Name one:\n{listed(held)}"
        )
    return document


def as_file(typed: str) -> Path | None:
    with suppress(OSError):  # a long question is too long for a file's name
        if Path(typed).is_file():
            return Path(typed)
    return None


def is_url(typed: str) -> bool:
    return typed.lower().startswith(("http://", "https://"))


def upload(
    client: Client,
    file: Path | str,
    collection: str | None,
    version_of: str | None = None,
    *,
    tags: Sequence[str] = (),
    split: bool = True,
    reuse: bool = False,
    replaces: Sequence[str] = (),
) -> Json:
    """A string is a web address, which the server fetches."""
    if isinstance(file, str):
        options = {"collection": collection, "tags": list(tags), "split": split, "reuse": reuse}
        fetched: Json = client.post("/documents/from-url", url=file, **options)
        return fetched
    form = {
        "split": split,
        "reuse": reuse,
        "tags": ";".join(each.replace(";", ",") for each in tags),
        "replaces": ",".join(replaces),
    }
    form |= {} if collection is None else {"collection": collection}
    path = f"/documents/{version_of}/versions" if version_of else "/documents"
    document: Json = client.request("POST", path, files={"file": read_file(file)}, data={} if version_of else form)
    return document


def read_file(file: Path) -> tuple[str, bytes]:
    """Its name and its bytes, as a form sends them."""
    name = os.fsencode(file.name).decode(errors="replace")
    try:
        check_size(name, file.stat().st_size)
        return name, file.read_bytes()
    except OSError as error:
        raise InvalidInput(f"{name}: {error.strerror}.") from error


def wait_for_ocr(client: Client, document: Json) -> Json:
    """The document, once it can be asked about."""

    def pages() -> Iterator[int]:
        nonlocal document
        shown = 0
        while document["ocr"]:
            yield from range(shown, document["ocr"]["pages_done"])
            shown = document["ocr"]["pages_done"]
            time.sleep(_OCR_POLL_S)
            document = client.get(f"/documents/{document['id']}")

    if document["ocr"]:
        total = document["ocr"]["pages_total"]
        note(f"Waiting for OCR to read {counted(total, 'page')}. After Ctrl-C it goes on in the background.")
        list(with_progress(pages(), total, "Reading"))
    return document


def show_warnings(*documents: Json) -> None:
    """One that names its own files, as the note of an automatic link does, is said once for all of them."""
    lines = (
        warning if f"{each['filename']} " in warning.replace(",", " ") else f"{each['filename']}: {warning}"
        for each in documents
        for warning in each["warnings"]
    )
    for line in dict.fromkeys(lines):
        warn(one_line(line))
