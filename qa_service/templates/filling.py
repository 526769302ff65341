"""Fills a template. Each draft is stored, linted and reviewed, with its values in the register."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple
from uuid import UUID

from pydantic import BaseModel
from sqlmodel import Session

from qa_service.access.collections import DEFAULT_COLLECTION, find_collection
from qa_service.actors.actor import Actor, Role
from qa_service.archive.uploads import Uploaded, upload_document
from qa_service.audit.trail import record
from qa_service.converting.service import is_word
from qa_service.drafting.lint.rules import LintReport
from qa_service.drafting.opening import File, Stored
from qa_service.drafting.service import lint_contract
from qa_service.errors import InvalidInput
from qa_service.files import clean_filename
from qa_service.library.documents import get_text
from qa_service.library.links import DocumentStatus, Status
from qa_service.library.pages import naming_the_file
from qa_service.reading.terms.kinds import is_same
from qa_service.register.service import Correcting, correct_term, get_terms
from qa_service.register.terms import all_terms
from qa_service.review.analyses import analyze_document
from qa_service.review.playbooks.store import get_playbook
from qa_service.review.results import Finding
from qa_service.review.results import Status as Outcome
from qa_service.runtime import Runtime
from qa_service.templates.blanks import Blank, Values
from qa_service.templates.files import Line, fill_file, preview_file
from qa_service.templates.sheets import Row, read_rows
from qa_service.templates.tables import Origin
from qa_service.templates.values import Fault, Typed, check_values
from qa_service.templates.vault import Opened, Wanted, open_template
from qa_service.values.dates import DateOrder
from retrieval.tables import Version

_MOST_FAULTS = 50  # that a refusal names


class DraftPreview(BaseModel):
    """`needed` are the blanks that the answers so far leave in the contract."""

    lines: list[Line]
    needed: list[str]
    faults: list[Fault]


class Draft(BaseModel):
    """`flags` are the playbook's findings that are not `meets`. `terms` are the register's, in words."""

    document: Uploaded
    row: int | None
    lint: LintReport
    playbook: str
    flags: list[Finding]
    terms: dict[str, str]


class Filled(BaseModel):
    template: str
    template_version: int
    drafts: list[Draft]
    warnings: list[str]


class Sheet(NamedTuple):
    data: bytes
    date_order: DateOrder | None = None


def preview_draft(runtime: Runtime, actor: Actor, wanted: Wanted, given: Mapping[str, Typed]) -> DraftPreview:
    template, file = open_template(runtime, actor, wanted)
    values, faults = check_values(template.blanks, given)
    with naming_the_file(file.name):
        lines = runtime.parsers.run(preview_file, *file, values)
    return DraftPreview(
        lines=lines, needed=[each.name for each in template.blanks if each.is_needed(values)], faults=faults
    )


def fill_template(
    runtime: Runtime,
    actor: Actor,
    wanted: Wanted,
    given: Mapping[str, Typed] | Sheet,
    *,
    filename: str | None = None,
    by_label: bool = False,
) -> Filled:
    """Drafts go to `wanted.collection`, or else to the template's own. None is made unless every value is right.

    The same values give the same file, which is stored once. So a run that was cut off can be repeated.
    With `by_label`, a refusal names each blank as a form does.
    """
    opened = open_template(runtime, actor, wanted)
    template = opened.template
    collection = wanted.collection or template.collection or DEFAULT_COLLECTION
    with runtime.session() as session:
        find_collection(session, actor, collection, Role.REVIEWER, create=True)
    get_playbook(runtime, actor, template.playbook)
    if isinstance(given, Sheet):
        rows, warnings = read_rows(given.data, template.blanks, given.date_order)
    else:
        rows, warnings = [Row(None, *check_values(template.blanks, given), filename)], []
    _refuse_faults(rows, {each.name: each.label for each in template.blanks if by_label})
    names = [_filename(opened, row) for row in rows]
    drafts = [_draft(runtime, actor, opened, row, name, collection) for row, name in zip(rows, names, strict=True)]
    return Filled(template=template.name, template_version=template.version, drafts=drafts, warnings=warnings)


def _refuse_faults(rows: Sequence[Row], labels: Mapping[str, str]) -> None:
    lines = [
        f"{f'Row {row.number}, ' if row.number else ''}{labels.get(fault.blank, fault.blank)}: {fault.message}"
        for row in rows
        for fault in row.faults
    ]
    if lines:
        more = [f"And {len(lines) - _MOST_FAULTS:,} more."] if len(lines) > _MOST_FAULTS else []
        raise InvalidInput("\n".join(["No draft was made.", *lines[:_MOST_FAULTS], *more]))


def _filename(opened: Opened, row: Row) -> str:
    """By default one that is easy to type, since signing will ask for it."""
    suffix = ".docx" if is_word(opened.file) else ".md"
    if row.filename:
        return clean_filename(re.sub(r"(?i)\.(?:docx|md|pdf)$", "", row.filename.replace("/", "-")) + suffix)
    parties = _parties(opened.template.blanks, row.values)[:2]
    firsts = [word[0].lower()[:30] for each in parties if (word := re.search(r"(?i)(?!the\b)\b[^\W_]+", each))]
    return (
        "-".join([opened.template.name, *firsts, *([f"row-{row.number}"] if row.number and not firsts else [])])
        + suffix
    )


def _parties(blanks: Sequence[Blank], values: Values) -> list[str]:
    own = [each for each in blanks if each.term == "parties" and each.name in values and each.is_needed(values)]
    return list(dict.fromkeys(values[each.name] for each in own))


def _draft(runtime: Runtime, actor: Actor, opened: Opened, row: Row, filename: str, collection: str) -> Draft:
    template = opened.template
    with naming_the_file(opened.file.name):
        file = File(filename, runtime.parsers.run(fill_file, opened.file.data, row.values))

    def as_draft(session: Session, version: Version) -> None:
        origin = Origin(document_id=version.document_id, template=template.name, template_version=template.version)
        session.add_all([origin, DocumentStatus(document_id=version.document_id, status=Status.DRAFT)])
        record(session, actor, "template.filled", [version.document_id], {**origin.model_dump(), "values": row.values})

    document = upload_document(runtime, actor, *file, collection=collection, along_with=as_draft)
    if document.version == 1:
        _enter_values(runtime, actor, document.id, opened, row.values, is_new=not document.duplicate)
    analysis = analyze_document(runtime, actor, document.id, playbook=template.playbook)
    terms = get_terms(runtime, actor, document.id)
    return Draft(
        document=document,
        row=row.number,
        lint=lint_contract(runtime, actor, Stored(document.id)),
        playbook=template.playbook,
        flags=[each for each in analysis.findings if each.final_status != Outcome.MEETS],
        terms={name: words for name, words in terms.fields_in_words.items() if terms.fields[name].value is not None},
    )


def _enter_values(
    runtime: Runtime, actor: Actor, document_id: UUID, opened: Opened, values: Values, *, is_new: bool
) -> None:
    """A value that the readers found is left to them, so that it follows the words when the other side changes them."""
    with runtime.session() as session:
        terms = all_terms(session)
    stated, read = dict(_stated(opened.template.blanks, values)), get_terms(runtime, actor, document_id)
    text = get_text(runtime, actor, document_id).text
    for name in stated.keys() & terms.keys():
        value = stated[name]
        if not is_new and any(each.field == name for each in read.corrections):
            continue
        with suppress(InvalidInput):  # such as "fees: as agreed", which is no sum
            if not is_same(terms[name].parse(value), read.fields[name]):
                # Only a value that stands once is sure to be the blank's, and not some other "30 days".
                first = value if isinstance(value, str) else value[0]
                quote = first if text.count(first) == 1 or (first in text and name == "parties") else None
                reason = f"As filled in on the template {opened.template.name}."
                correct_term(
                    runtime, actor, document_id, Correcting(field=name, value=value, reason=reason, quote=quote)
                )


def _stated(blanks: Sequence[Blank], values: Values) -> Iterator[tuple[str, str | list[str]]]:
    if len(parties := _parties(blanks, values)) == 2:  # with one, the other is in the template's own words
        yield "parties", parties
    # "[Title]" is a signatory's, far more often than the contract's.
    own = [each for each in blanks if each.term not in ("parties", "title") and each.name in values]
    own = [each for each in own if each.is_needed(values)]
    for blank in own:
        if sum(each.term == blank.term for each in own) == 1:
            yield blank.term, values[blank.name]
