"""Opens a Word file to change it, and makes a copy that is safe to give to LibreOffice. It runs in a parser process."""

import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from zipfile import BadZipFile, ZipFile

from lxml import etree

from ingest.limits import LARGEST_UNPACKED
from ingest.readers.word.package import is_on
from ingest.reading import UnreadableFile
from qa_service.drafting.redline.word.fields import fields_of
from qa_service.drafting.redline.word.package import Package, remove

_CHANGES = ("ins", "del", "moveFrom", "moveTo", "cellIns", "cellDel")
_LIVE_FIELDS = re.compile(r"\s*(?:PAGE|NUMPAGES|SECTIONPAGES|FORMCHECKBOX|FORMDROPDOWN)\b", re.IGNORECASE)
_OTHER_PROGRAMS = {"oleObject", "package", "vbaProject", "control", "aFChunk", "attachedTemplate", "subDocument"}
_VML = "urn:schemas-microsoft-com:"


@contextmanager
def open_word(data: bytes) -> Iterator[Package]:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            if sum(each.file_size for each in archive.infolist()) > LARGEST_UNPACKED:
                raise UnreadableFile(f"The Word file unpacks to more than the limit of {LARGEST_UNPACKED >> 20} MB.")
        yield Package(data)
    except (BadZipFile, etree.XMLSyntaxError, ValueError, EOFError, zlib.error) as error:
        raise UnreadableFile("The Word file is damaged. Open it in Word and save it again as .docx.") from error


def refuse_tracked_changes(package: Package) -> None:
    if any(each.tag in map(package.tag, _CHANGES) for each in package.every(*_CHANGES)):
        raise UnreadableFile("It has tracked changes. Accept or reject each one in Word, and use that file.")


def self_contained(data: bytes) -> tuple[bytes, str]:
    """The file with nothing that would make LibreOffice read a path or an address, and the words that pages repeat.

    A field keeps the result that Word last showed, so a date does not move and a reference is not worked out anew.
    """
    with open_word(data) as package:
        refuse_tracked_changes(package)
        if package.every("altChunk"):
            raise UnreadableFile("Another file is embedded in its text. Open it in Word and save it again as .docx.")
        for field in fields_of(package):
            if not _LIVE_FIELDS.match(field.code):
                field.unlink()
        for element in package.every("dataBinding", "mailMerge", "OLEObject", "svgBlip"):
            remove(element)
        for part in package.word_parts():
            for element in part.xml.iter():
                if (etree.QName(element).namespace or "").startswith(_VML):
                    for key in [key for key in element.attrib if str(key).lower().endswith(("src", "href"))]:
                        del element.attrib[key]
        for part in package.parts():
            part.links = [
                link
                for link in part.links
                if link.role == "hyperlink"
                or not (isinstance(link.target, str) or link.role in _OTHER_PROGRAMS or "svg" in link.target.media_type)
            ]
        package.root.links = [
            link for link in package.root.links if link.target is package.main
        ]  # or the author's name
        return package.save(), _repeated_words(package)


def _repeated_words(package: Package) -> str:
    """Those of headers, footers, a table's heading rows and the table of contents, which the text leaves out."""
    rows = [row for each in package.every("tblHeader") for row in each.iterancestors(package.tag("tr"))]
    contents = [
        paragraph
        for style in package.every("pStyle")
        if style.get(package.tag("val"), "").lower().startswith("toc")
        for paragraph in style.iterancestors(package.tag("p"))
    ]
    return " ".join(
        "".join(each.text or " " for each in paragraph.iter(*map(package.tag, ("t", "tab", "br"))))
        for holder in (*package.every("hdr", "ftr"), *rows, *contents)
        for paragraph in holder.iter(package.tag("p"))
    )


def unfilled_controls(data: bytes) -> int:
    """How many content controls still show their prompt, whatever its words."""
    with open_word(data) as package:
        return sum(is_on(each.get(package.tag("val"), "")) for each in package.every("showingPlcHdr"))
