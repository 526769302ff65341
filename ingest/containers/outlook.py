"""The attachments of an Outlook message (.msg). [MS-OXMSG] keeps each property in a stream that is named after it."""

import io
import struct
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any

from olefile import OleFileIO

from ingest.containers.contents import Email, Entry
from ingest.containers.mail import is_of_the_body, own_text, too_deep
from ingest.limits import DEEPEST_ARCHIVE
from ingest.reading import UnreadableFile

COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_DAMAGED = "The Outlook message is damaged. Save it from Outlook again."
_FAILURES = (OSError, ValueError, IndexError, struct.error)

_SUBJECT, _BODY, _SENT_AT, _DELIVERED_AT, _CODE_PAGE = 0x0037, 0x1000, 0x0039, 0x0E06, 0x3FFD
_SENDER_NAMES, _SENDER_ADDRESSES = (0x0042, 0x0C1A), (0x5D02, 0x5D01, 0x0065, 0x0C1F)
_FILENAMES, _CONTENT_ID = (0x3707, 0x3704, 0x3001), 0x3712
_DATA, _MESSAGE_INSIDE = "__substg1.0_37010102", "__substg1.0_3701000D"
_EPOCH = datetime(1601, 1, 1, tzinfo=UTC)


def is_message(data: bytes) -> bool:
    """By its own streams: a Word file may have a message embedded in it."""
    if not data.startswith(COMPOUND_FILE) or "__substg1.0_".encode("utf-16-le") not in data:
        return False
    with suppress(*_FAILURES):
        return any(each.name.startswith("__substg1.0_") for each in OleFileIO(io.BytesIO(data)).root.kids)
    raise UnreadableFile(_DAMAGED)


def entries_of(data: bytes) -> list[Entry]:
    try:
        file = OleFileIO(io.BytesIO(data))
        message = _Message(file, file.root, [])
        return list(message.attachments(depth=1)) or own_text(message.text([], _BODY), message.email, is_html=False)
    except _FAILURES as error:
        raise UnreadableFile(_DAMAGED) from error


class _Message:
    def __init__(self, file: OleFileIO, folder: Any, path: list[str]) -> None:
        self._file, self._folder, self._path = file, folder, path
        fixed = self._stream(["__properties_version1.0"])[24 if path else 32 :]
        self._numbers = {tag: value for _, tag, _, value in struct.iter_unpack("<HHIQ", fixed[: len(fixed) // 16 * 16])}
        name = self.text([], *_SENDER_NAMES)
        # Inside a company an address is the directory's "/O=...", which means nothing outside it.
        address = next((each for tag in _SENDER_ADDRESSES if "@" in (each := self.text([], tag))), "")
        sender = f"{name} <{address}>" if name and address and name != address else name or address
        self.email = Email(sender or None, self._time(), self.text([], _SUBJECT) or None)

    def attachments(self, depth: int) -> Iterator[Entry]:
        for folder in (each for each in self._folder.kids if each.name.startswith("__attach_version1.0_")):
            name = self.text([folder.name], *_FILENAMES).replace("\\", "/").rpartition("/")[2] or "Attachment"
            streams = {each.name: each for each in folder.kids}
            inside = streams.get(_MESSAGE_INSIDE)
            if inside and any(each.name.startswith("__substg1.0_") for each in inside.kids):
                if depth >= DEEPEST_ARCHIVE:
                    yield too_deep(f"{name}.msg", self.email)
                else:
                    path = [*self._path, folder.name, _MESSAGE_INSIDE]
                    yield from _Message(self._file, inside, path).attachments(depth + 1)
            elif not inside:  # else a picture or an object in the body
                size = streams[_DATA].size if _DATA in streams else 0
                if not is_of_the_body(name, size, is_in_the_body=bool(self.text([folder.name], _CONTENT_ID))):
                    yield Entry(name, size, partial(self._attached, folder.name), self.email)

    def text(self, within: list[str], *tags: int) -> str:
        """The first of these properties that it has."""
        for tag in tags:
            if wide := self._stream([*within, f"__substg1.0_{tag:04X}001F"]):
                return wide.decode("utf-16-le", errors="replace").rstrip("\0")
            if narrow := self._stream([*within, f"__substg1.0_{tag:04X}001E"]):
                with suppress(LookupError):
                    return narrow.decode(f"cp{self._numbers.get(_CODE_PAGE, 0) & 0xFFFF}", "replace").rstrip("\0")
                return narrow.decode("cp1252", "replace").rstrip("\0")
        return ""

    def _attached(self, folder: str) -> bytes:
        with suppress(*_FAILURES):
            if data := self._stream([folder, _DATA]):
                return data
        raise UnreadableFile("The message has only a link to it, or it is damaged. Download it, and add the file.")

    def _time(self) -> datetime | None:
        with suppress(OverflowError):
            if ticks := self._numbers.get(_SENT_AT) or self._numbers.get(_DELIVERED_AT):
                return _EPOCH + timedelta(seconds=ticks // 10**7)
        return None

    def _stream(self, path: list[str]) -> bytes:
        path = [*self._path, *path]
        return bytes(self._file.openstream(path).read()) if self._file.exists(path) else b""
