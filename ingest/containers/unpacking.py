"""Takes the files out of a container, and out of the containers in it. One that is at fault fails alone."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from ingest import limits
from ingest.containers import mail, outlook, zips
from ingest.containers.contents import Email, Entry
from ingest.reading import UnreadableFile
from ingest.suffixes import NOT_A_CONTRACT, SUFFIXES, is_clutter

_LONGEST_NAME, _LONGEST_HEADER = 200, 500  # characters
_MOST_FOLDERS = 20
_ADD_THE_FOLDER = "Unpack it, and add the folder."
_UNOPENED = {
    "winmail.dat": "Outlook packed the attachments in its own format. Save the message from Outlook as .msg.",
    "smime.p7m": "The message is encrypted or sealed (S/MIME). Save its attachments, and add those.",
}


@dataclass(frozen=True)
class Member:
    """Either `data` or `fault` is set."""

    path: str  # from the outermost container: "Vendors/offer.eml/order.pdf"
    folders: tuple[str, ...]
    email: Email | None
    data: bytes = b""
    fault: str | None = None
    is_skipped: bool = False  # it is no contract, so nothing has gone wrong

    @property
    def filename(self) -> str:
        return self.path.rpartition("/")[2]


def may_be_container(data: bytes) -> bool:
    """Quick and safe enough for the server's own process."""
    if data.startswith(zips.SIGNATURES):  # a document's first entry nearly always tells
        return not data.startswith(
            (b"[Content_Types].xml", b"_rels/", b"word/_rels/", b"word/document.xml", b"docProps/", b"mimetype"), 30
        )
    return data.startswith(outlook.COMPOUND_FILE) or mail.is_email(data)


def unpack(data: bytes) -> list[Member] | None:
    """None for a file that is no container."""
    entries = _entries_of(data)
    return None if entries is None else list(_Unpacker().members(entries, Member("", (), None), depth=1))


def _entries_of(data: bytes) -> list[Entry] | None:
    if data.startswith(zips.SIGNATURES):
        archive = zips.open_zip(data)
        return zips.entries_of(archive) if zips.is_archive(archive) else None
    if outlook.is_message(data):
        return outlook.entries_of(data)
    return mail.entries_of(data) if mail.is_email(data) else None


class _Unpacker:
    """The limits are on all that one upload holds, at whatever depth."""

    def __init__(self) -> None:
        self._count = self._size = 0

    def members(self, entries: list[Entry], container: Member, depth: int) -> Iterator[Member]:
        entries = [each for each in entries if not any(map(is_clutter, _parts(each.name)))]
        self._allow_for(entries)
        for entry in entries:
            *folders, name = (_tidy(each, _LONGEST_NAME) for each in _parts(entry.name) or ["Attachment"])
            member = Member(
                path="/".join(filter(None, [container.path, *folders[:_MOST_FOLDERS], name])),
                folders=(*container.folders, *folders)[:_MOST_FOLDERS],
                email=_tidied(entry.email) if entry.email else container.email,
            )
            yield from self._opened(entry, member, depth)

    def _opened(self, entry: Entry, member: Member, depth: int) -> list[Member]:
        try:
            if reason := _UNOPENED.get(member.filename.lower()):
                raise UnreadableFile(reason)
            if not _is_wanted(entry.name):
                return [replace(member, fault=NOT_A_CONTRACT, is_skipped=True)]
            if entry.size > limits.LARGEST_FILE:
                raise UnreadableFile(f"It is larger than the limit of {limits.LARGEST_FILE >> 20} MB. Split it.")
            data = entry.read()
            if not may_be_container(data) or (inside := _entries_of(data)) is None:
                return [replace(member, data=data)]
            if depth >= limits.DEEPEST_ARCHIVE:
                raise UnreadableFile(limits.TOO_DEEP)
            found = list(self.members(inside, member, depth + 1))
            return found or [replace(member, fault="It has no attachment or file in it.", is_skipped=True)]
        except UnreadableFile as error:
            return [replace(member, fault=str(error))]
        except RecursionError:
            return [replace(member, fault=limits.TOO_DEEP)]

    def _allow_for(self, entries: list[Entry]) -> None:
        count = self._count + len(entries)
        size = self._size + sum(
            each.size for each in entries if each.size <= limits.LARGEST_FILE and _is_wanted(each.name)
        )
        if count > limits.MOST_MEMBERS:
            raise UnreadableFile(f"It holds more than the limit of {limits.MOST_MEMBERS:,} files. {_ADD_THE_FOLDER}")
        if size > limits.LARGEST_ARCHIVE:
            raise UnreadableFile(
                f"It unpacks to more than the limit of {limits.LARGEST_ARCHIVE >> 20} MB. {_ADD_THE_FOLDER}"
            )
        self._count, self._size = count, size


def _is_wanted(name: str) -> bool:
    """What follows the last full stop of "Lease v1.2" or "No. 4 signed" is no suffix, so its content must tell."""
    suffix = PurePosixPath(name).suffix.lower().strip()
    return suffix in SUFFIXES or not re.fullmatch(r"\.(?=\d?[a-z])[a-z\d]{1,7}", suffix)


def _parts(name: str) -> list[str]:
    return [each for each in name.split("/") if each.strip() not in ("", ".", "..")]


def _tidy(text: str, longest: int) -> str:
    words = " ".join(
        "".join(each if each.isprintable() else " " for each in unicodedata.normalize("NFC", text)).split()
    )
    return (words if len(words) <= longest else f"{words[: longest - 20]}…{words[-19:]}") or "_"


def _tidied(email: Email) -> Email:
    sender, subject = (each and _tidy(each, _LONGEST_HEADER) for each in (email.sender, email.subject))
    return Email(sender, email.sent_at, subject)
