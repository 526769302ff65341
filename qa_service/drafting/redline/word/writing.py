"""Makes the redline of a Word file, for the other side or as an internal copy."""

import io
import zlib
from collections.abc import Sequence
from zipfile import BadZipFile, ZipFile

from docx_editor import DocumentProtectedError, DocxEditError
from lxml import etree

from ingest.readers.word import package as reading
from ingest.reading import UnreadableFile
from qa_service.drafting.redline.audience import Audience, Report
from qa_service.drafting.redline.marks import Action, Mark
from qa_service.drafting.redline.word.banner import add_banner
from qa_service.drafting.redline.word.cleaning import clean_word_file
from qa_service.drafting.redline.word.conventions import follow_conventions
from qa_service.drafting.redline.word.marking import mark_word_file
from qa_service.drafting.redline.word.package import Package


def write_word_redline(
    data: bytes, content: str, marks: Sequence[Mark], author: str, audience: Audience
) -> tuple[bytes, list[Action], Report]:
    try:
        package, report = Package(data), Report()
        if not audience.is_internal:
            report = clean_word_file(package, styles_in(data), audience)
        author = _unused_name(package, author)
        if audience.is_internal:
            add_banner(package, author)
        follow_conventions(package)
        return *mark_word_file(package.save(), content, marks, author), report
    except DocumentProtectedError as error:
        raise UnreadableFile("Editing is restricted in this Word file. Turn that off, and add it again.") from error
    except (DocxEditError, BadZipFile, etree.XMLSyntaxError, ValueError, EOFError, zlib.error) as error:
        raise UnreadableFile("The Word file cannot be edited. Open it in Word and save it again as .docx.") from error


def cleaned_copy(data: bytes, audience: Audience) -> bytes:
    package = Package(data)
    clean_word_file(package, styles_in(data), audience)
    return package.save()


def _unused_name(package: Package, author: str) -> str:
    """Under its own author's name, an earlier insertion would be edited with no trace."""
    taken = {each.get(package.tag("author")) for each in package.main.xml.iter(package.tag("ins"))}
    return next(name for name in (author, *(f"{author} {n + 2}" for n in range(len(taken)))) if name not in taken)


def styles_in(data: bytes) -> reading.Styles:
    with ZipFile(io.BytesIO(data)) as archive:
        return reading.Styles(reading.Package(archive).linked("styles"))
