"""What is found inside a container."""

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple


class Email(NamedTuple):
    sender: str | None
    sent_at: datetime | None
    subject: str | None


class Entry(NamedTuple):
    """One thing in it, which is unpacked only once its size has been allowed for."""

    name: str  # in a ZIP, with its folders
    size: int
    read: Callable[[], bytes]
    email: Email | None = None  # to which it was attached


def with_bytes(name: str, data: bytes, email: Email | None = None) -> Entry:
    return Entry(name, len(data), lambda: data, email)
