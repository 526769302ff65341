"""Converts a stored version, or a file that is not kept."""

from pathlib import PurePath
from typing import NamedTuple

from ingest.readers.formats import paged_type, read_file
from qa_service.actors.actor import Actor
from qa_service.audit.trail import record
from qa_service.converting.checking import WordCheck, check_words
from qa_service.converting.markdown import markdown_as_pdf
from qa_service.converting.office import word_as_pdf
from qa_service.converting.word_files import self_contained
from qa_service.drafting.opening import File, Stored
from qa_service.errors import InvalidInput
from qa_service.files import check_size, clean_filename
from qa_service.library.documents import get_original
from qa_service.library.lookup import parse_id
from qa_service.library.pages import naming_the_file
from qa_service.runtime import Runtime
from qa_service.telemetry import stage


class Converted(NamedTuple):
    file: File
    check: WordCheck


def convert(runtime: Runtime, actor: Actor, contract: Stored | File, *, allow_differences: bool = False) -> Converted:
    converted = as_pdf(runtime, file_of(runtime, actor, contract))
    if not allow_differences:
        require_same_words(converted, "Export the PDF from Word instead, or allow differences and read it through.")
    stored = [parse_id(contract.document_id)] if isinstance(contract, Stored) else []
    counts = {"words": converted.check.words, "differences": len(converted.check.differences)}
    with runtime.session() as session, session.begin():
        record(session, actor, "document.converted", stored, counts)
    return converted


def file_of(runtime: Runtime, actor: Actor, contract: Stored | File) -> File:
    if isinstance(contract, Stored):
        original = get_original(runtime, actor, contract.document_id, version=contract.version)
        return File(original.filename, original.data)
    check_size(name := clean_filename(contract.name), len(contract.data))
    return File(name, contract.data)


def is_word(file: File) -> bool:
    return file.data.startswith(b"PK\x03\x04")


def is_markdown(file: File) -> bool:
    return file.name.lower().endswith((".md", ".markdown")) and not (is_word(file) or paged_type(file.data))


@stage("convert")
def as_pdf(runtime: Runtime, file: File) -> Converted:
    if not (is_word(file) or is_markdown(file)):
        raise InvalidInput(f"{file.name}: Only Word (.docx) and Markdown (.md) files are converted to PDF.")
    with naming_the_file(file.name):
        runtime.parsers.run(read_file, *file)  # for its reasons to refuse a file
        if is_word(file):
            safe, repeated = runtime.parsers.run(self_contained, file.data)
            pdf = word_as_pdf(safe)
        else:
            pdf, repeated = runtime.parsers.run(markdown_as_pdf, file.data), ""
        check = runtime.parsers.run(check_words, *file, pdf, repeated)
    return Converted(File(f"{PurePath(file.name).stem[:250]}.pdf", pdf), check)


def require_same_words(converted: Converted, remedy: str) -> None:
    if differences := converted.check.differences:
        raise InvalidInput(
            f"The words of {converted.file.name} would not be those of its source: "
            f"{'; '.join(map(str, differences[:5]))}. {remedy}"
        )
