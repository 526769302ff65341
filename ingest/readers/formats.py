"""Chooses the reader for a file by its content."""

import re
from collections.abc import Mapping, Sequence

import chardet

from ingest.containers import mail, outlook, zips
from ingest.limits import LONGEST_TEXT, TOO_LONG
from ingest.ocr.pages import RecognisedPage
from ingest.readers.converted import ODT, read_doc, read_odt, read_rtf
from ingest.readers.flow import PASSWORD
from ingest.readers.html import read_html
from ingest.readers.markdown import read_markdown
from ingest.readers.pdf import PDF, read_pages
from ingest.readers.pdf_shares import Share, pages_in
from ingest.readers.plain import read_plain
from ingest.readers.word.document import read_word
from ingest.reading import Reading, UnreadableFile
from ingest.suffixes import FORMATS

_IMAGES = {b"\x89PNG": "image/png", b"\xff\xd8\xff": "image/jpeg", b"II*\0": "image/tiff", b"MM\0*": "image/tiff"}
_RTF = re.compile(rb"(?:\xef\xbb\xbf)?\s{0,100}\{\\rtf")

_SAVE_AGAIN = "Open it, save it as .docx or PDF, and upload that."
_EXPORT = "Export it as PDF, and upload that."
_UNPACK = "Unpack it, and upload the files in it."
_ADD = "Add it to Pincite, which takes out the contracts in it, and then name one of those."
# What a file begins with, what it is, and what to do about it.
_SIGNATURES = [
    (rb"\xffWPC", "a WordPerfect file", _SAVE_AGAIN),
    (rb"(?s).{0,200}<\?mso-application", "an Office XML file", _SAVE_AGAIN),
    (
        rb"(?s)GIF8[79]a|RIFF....WEBP|....ftyp(?:hei|mif|avi)|BM....\0\0\0\0",
        "a GIF, WebP, HEIC or BMP image",
        "Convert it to JPEG, PNG or PDF.",
    ),
    (rb"(?s)\x1f\x8b|7z\xbc\xaf|Rar!\x1a|BZh\d1AY|\xfd7zXZ|.{257}ustar", "an archive other than ZIP", _UNPACK),
    (rb"%!PS", "a PostScript file", _EXPORT),
]
# By a name that a ZIP file lists.
_ZIPPED = [
    ("xl/", "an Excel workbook", _EXPORT),
    ("ppt/", "a PowerPoint file", _EXPORT),
    ("content.xml", "an OpenDocument spreadsheet or presentation", _EXPORT),
    ("Index/", "an Apple Pages file", _EXPORT),
    ("", "an Office file of another kind", _EXPORT),
]
# By the name of a stream inside.
_OLD_OFFICE_KINDS = [
    ("Workbook", "an old Excel (.xls) workbook", _EXPORT),
    ("", "a damaged .doc, or another old Office file", _SAVE_AGAIN),
]
# Among all that chardet knows, a short Windows file with one "€" in it passes for Hebrew.
_ENCODINGS = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252 cp1251 gb18030 big5 shift_jis euc-kr"
_DECLARED = re.compile(rb"(?i)<meta[^>]+charset=\W?(?!utf|us-|iso-8859-1\b|windows-1252)\w")  # a page in another one
# Old programs leave these in text, and chardet takes a short file with one of them for binary.
_STRAY_CONTROLS = bytes.maketrans(b"\x07\x1a\x1b", b"   ")
_WEB_PAGE = re.compile(r"<(?:!doctype html|html|body)[\s>]", re.IGNORECASE)
_MARKUP = re.compile(
    r"\s*<(?:!--|\?xml|document>|sec-document>|(?:head|meta|title|div|p|h\d|table|font|center|section|article|main|style)[\s>])",
    re.IGNORECASE,
)
_CLOSING_TAG = re.compile(r"</(?:div|p|h\d|td|font|li|span|script|b)>|<br\b", re.IGNORECASE)


def read_file(
    filename: str, data: bytes, recognised: Mapping[int, RecognisedPage] | None = None, shares: Sequence[Share] = ()
) -> Reading:
    """`recognised` holds what OCR has found so far, by page number."""
    if not data:
        raise UnreadableFile("The file is empty. Check that it was saved or downloaded in full.")
    if media_type := paged_type(data):
        return read_pages(data, media_type, recognised or {}, pages_in(shares))
    reading = _read_unpaged(filename, data)
    if sum(len(block.text) for block in reading.blocks) > LONGEST_TEXT:
        raise UnreadableFile(TOO_LONG)
    return reading


def paged_type(data: bytes) -> str | None:
    """The media type of a PDF or an image, and None for anything else."""
    is_wrapped = data.startswith((*zips.SIGNATURES, outlook.COMPOUND_FILE)) or mail.is_email(data)
    if not is_wrapped and re.search(rb"(?:^|[^ ])%PDF-\d", data[:1024]):
        return PDF
    return next((media_type for start, media_type in _IMAGES.items() if data.startswith(start)), None)


def _read_unpaged(filename: str, data: bytes) -> Reading:
    if data.startswith(zips.SIGNATURES):
        return _read_zipped(data)
    if mail.is_email(data) or outlook.is_message(data):
        raise UnreadableFile(f"The file is an email, not one contract. {_ADD}")
    if data.startswith(outlook.COMPOUND_FILE):
        return _read_old_office(data)
    return read_rtf(data) if _RTF.match(data) else _read_text(filename, data)


def _read_old_office(data: bytes) -> Reading:
    if "EncryptedPackage".encode("utf-16-le") in data:
        raise UnreadableFile(PASSWORD)
    if "WordDocument".encode("utf-16-le") in data:
        return read_doc(data)
    raise next(_unsupported(*kind) for stream, *kind in _OLD_OFFICE_KINDS if stream.encode("utf-16-le") in data)


def _read_zipped(data: bytes) -> Reading:
    archive = zips.open_zip(data)
    names = archive.namelist()
    if zips.is_archive(archive):
        raise UnreadableFile(f"The file is a ZIP archive, not one contract. {_ADD}")
    if "mimetype" in names and zips.read_entry(archive, archive.getinfo("mimetype"), 100).startswith(ODT.encode()):
        return read_odt(archive)
    if any(name.startswith("word/") and name.endswith(".xml") for name in names):
        return read_word(archive)
    raise next(_unsupported(*kind) for start, *kind in _ZIPPED if any(name.startswith(start) for name in [*names, ""]))


def _read_text(filename: str, data: bytes) -> Reading:
    _refuse_known_types(data)
    sample = data.translate(_STRAY_CONTROLS)
    likely = None if _DECLARED.search(data, 0, 4000) else _ENCODINGS.split()
    encoding = chardet.detect(sample, max_bytes=len(data), include_encodings=likely)["encoding"]
    if encoding is None:
        raise UnreadableFile(f"The file's type is unsupported. Upload a {FORMATS} file.")
    text = data.decode(encoding, errors="replace").removeprefix("\ufeff")
    # Markdown is plain text too, so only the name tells them apart.
    is_markdown = filename.lower().endswith((".md", ".markdown"))
    may_be_markup = (_MARKUP.match(text) and not is_markdown) or filename.lower().endswith((".htm", ".html"))
    if _WEB_PAGE.match(text.lstrip()) or (may_be_markup and (_WEB_PAGE.search(text) or _CLOSING_TAG.search(text))):
        return read_html(text)
    if len(text) > LONGEST_TEXT:
        raise UnreadableFile(TOO_LONG)
    return read_markdown(text) if is_markdown else read_plain(text)


def _refuse_known_types(data: bytes) -> None:
    for signature, kind, remedy in _SIGNATURES:
        if re.match(signature, data[:16_000]):
            raise _unsupported(kind, remedy)


def _unsupported(kind: str, remedy: str) -> UnreadableFile:
    return UnreadableFile(f"The file is {kind}, which is unsupported. {remedy}")
