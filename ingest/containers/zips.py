"""The files in a ZIP archive. Nothing is written to disk, so a name is never a place."""

import io
import lzma
import re
import zlib
from contextlib import suppress
from functools import partial
from zipfile import BadZipFile, ZipFile, ZipInfo

from ingest.containers.contents import Entry
from ingest.reading import UnreadableFile

SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")  # the second is an empty one's
_IS_ENCRYPTED, _NAME_IS_UTF8 = 0x1, 0x800
# Word, Excel, OpenDocument and Pages files are ZIPs too.
_OF_A_DOCUMENT = re.compile(r"(?i)_rels/\.rels|(?:word|xl|ppt)/\w+\.xml|content\.xml|index/\w+\.iwa")


def open_zip(data: bytes) -> ZipFile:
    try:
        return ZipFile(io.BytesIO(data))
    except (BadZipFile, ValueError, NotImplementedError) as error:
        raise UnreadableFile("The file is a damaged Word or ZIP file. Save or download it again.") from error


def is_archive(archive: ZipFile) -> bool:
    return not any(map(_OF_A_DOCUMENT.fullmatch, archive.namelist()))


def entries_of(archive: ZipFile) -> list[Entry]:
    named = ((_name(each).replace("\\", "/"), each) for each in archive.infolist())
    return [
        Entry(name, each.file_size, partial(read_entry, archive, each, each.file_size))
        for name, each in named
        if not name.endswith("/")
    ]


def _name(info: ZipInfo) -> str:
    """macOS and Linux write UTF-8 without saying so."""
    if not info.flag_bits & _NAME_IS_UTF8:
        with suppress(UnicodeError):
            return info.filename.encode("cp437").decode()
    return info.filename


def read_entry(archive: ZipFile, info: ZipInfo, size: int) -> bytes:
    if info.flag_bits & _IS_ENCRYPTED:
        raise UnreadableFile("It is protected by the archive's password. Unpack it, and add the file.")
    try:
        # The declared size can be trusted: `read` stops there, and fails the checksum if there was more.
        with archive.open(info) as packed:
            return packed.read(size)
    except NotImplementedError as error:
        raise UnreadableFile("It is compressed in a way that is unsupported. Unpack it, and add the file.") from error
    except (BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError) as error:
        raise UnreadableFile("It is damaged inside the archive. Make or download the archive again.") from error
