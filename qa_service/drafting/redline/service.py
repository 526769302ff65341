"""Returns a contract's own file, marked up for the flags that a reviewer picks."""

from collections.abc import Collection, Sequence
from pathlib import PurePath
from typing import NamedTuple
from uuid import UUID

from ingest.readers.pdf import PDF
from ingest.readers.word.document import DOCX
from ingest.rectangles import Rectangle, find_rectangles, page_spans
from qa_service.actors.actor import LOCAL_USER, Actor, Role
from qa_service.drafting.draft import Draft
from qa_service.drafting.opening import File, Stored, check_draft, open_draft, record_work
from qa_service.drafting.redline.audience import Audience, Report
from qa_service.drafting.redline.marks import Action, Choice, Mark, plan_marks
from qa_service.drafting.redline.pdf.writing import write_pdf_redline
from qa_service.drafting.redline.word.writing import write_word_redline
from qa_service.errors import Conflict, InvalidInput
from qa_service.library.documents import get_original
from qa_service.library.lookup import find_document
from qa_service.library.pages import locate_spans, naming_the_file
from qa_service.review.analyses import analyze_document
from qa_service.review.following import current_analysis
from qa_service.review.playbooks.rules import Rule
from qa_service.review.playbooks.store import DEFAULT_PLAYBOOK, get_playbook
from qa_service.review.results import Finding, RuleResult, Status
from qa_service.runtime import Runtime

_AUTHOR = "Pincite"
_INTERNAL_NAME = ".redline.INTERNAL"


class Redline(NamedTuple):
    filename: str
    media_type: str
    data: bytes
    marks: dict[str, Action]  # what was done, by rule
    report: Report


def redline_document(
    runtime: Runtime,
    actor: Actor,
    document_id: str | UUID,
    *,
    flags: Collection[str] = (),
    fallback: Collection[str] = (),
    playbook: str | None = None,
    internal: bool = False,
    theirs: Collection[str] = (),
) -> Redline:
    """Of the newest version, which is analysed first if it has not been.

    `flags` get their preferred wording and `fallback` their fallback; each is a flag's id or its rule's. With
    neither, every breach and missing clause is marked, except those that a reviewer has overridden.

    The file is for the other side, whose authors `theirs` names, unless it is `internal`.
    """
    with runtime.snapshot() as session:
        find_document(session, actor, document_id, Role.REVIEWER)
    draft = open_draft(runtime, actor, Stored(document_id))
    original = get_original(runtime, actor, document_id, version=draft.version)
    _check_format(draft, original.media_type)
    analysis = current_analysis(runtime, actor, document_id, playbook=playbook)
    if analysis is None or analysis.text_id != draft.source.text_id:
        analysis = analyze_document(runtime, actor, document_id, playbook=analysis.playbook if analysis else playbook)
    rules = get_playbook(runtime, actor, analysis.playbook, version=analysis.playbook_version).rules
    marks = plan_marks(draft, _choices(analysis.findings, rules, flags, fallback), is_internal=internal)
    spans = [mark.span for mark in marks]
    rectangles = locate_spans(runtime, actor, document_id, spans, text_id=str(draft.source.text_id))
    return _write(
        runtime, actor, draft, original.media_type, original.data, marks, rectangles, Audience(internal, theirs)
    )


def redline_file(
    runtime: Runtime,
    actor: Actor,
    file: File,
    *,
    flags: Collection[str] = (),
    fallback: Collection[str] = (),
    playbook: str | None = None,
    internal: bool = False,
    theirs: Collection[str] = (),
) -> Redline:
    """As `redline_document`, for a file that is not kept. Flags are picked by their rules' ids."""
    rules = get_playbook(runtime, actor, playbook or DEFAULT_PLAYBOOK).rules
    draft = open_draft(runtime, actor, file)
    _check_format(draft, draft.media_type)
    marks = plan_marks(
        draft, _choices(check_draft(runtime, draft, rules), rules, flags, fallback), is_internal=internal
    )
    spans, rectangles = [mark.span for mark in marks], []
    if draft.media_type == PDF:
        pages = {
            number: (span.start, draft.text.as_printed[slice(*span)])
            for number, span in page_spans(draft.text, spans).items()
        }
        with naming_the_file(draft.source.filename):
            rectangles = runtime.parsers.run(find_rectangles, file.data, PDF, pages, spans, {})
    return _write(
        runtime, actor, draft, draft.media_type or "", file.data, marks, rectangles, Audience(internal, theirs)
    )


def _check_format(draft: Draft, media_type: str | None) -> None:
    if media_type not in (DOCX, PDF):
        raise InvalidInput(
            f"{draft.source.filename} is neither a Word file nor a PDF. Save it as .docx to get a redline."
        )


def _choices(
    findings: Sequence[RuleResult], rules: Sequence[Rule], flags: Collection[str], fallback: Collection[str]
) -> list[Choice]:
    by_name = {name.casefold(): each for each in findings for name in (each.rule, str(getattr(each, "id", each.rule)))}
    uses_fallback: dict[str, bool] = {}
    for names, is_fallback in ((flags, False), (fallback, True)):
        for name in names:
            if (finding := by_name.get(name.casefold())) is None or _status(finding) == Status.MEETS:
                raised = ", ".join(each.rule for each in findings if _status(each) != Status.MEETS) or "none"
                raise InvalidInput(f"{name[:60]!r} is not one of this contract's flags. Those are: {raised}.")
            if is_fallback and not finding.fallback:
                raise InvalidInput(f"The rule {finding.rule} has no fallback wording. Add one to the playbook.")
            uses_fallback[finding.rule] = is_fallback
    if not uses_fallback:
        uses_fallback = {each.rule: False for each in findings if _status(each) in (Status.BREACH, Status.MISSING)}
    if not uses_fallback:
        raise Conflict("No rule is breached and no clause is missing, so there is nothing to mark up.")
    notes = {rule.id: rule.outward_note for rule in rules}
    return [
        Choice(each, _status(each), each.fallback if uses_fallback[each.rule] else each.preferred, notes.get(each.rule))
        for each in findings
        if each.rule in uses_fallback
    ]


def _status(finding: RuleResult) -> Status:
    return finding.final_status if isinstance(finding, Finding) else finding.status


def _write(
    runtime: Runtime,
    actor: Actor,
    draft: Draft,
    media_type: str,
    data: bytes,
    marks: list[Mark],
    rectangles: list[list[Rectangle]],
    audience: Audience,
) -> Redline:
    user = _AUTHOR if actor.id == LOCAL_USER.id else actor.name
    author = f"{user} (internal)" if audience.is_internal else _AUTHOR
    with naming_the_file(draft.source.filename):
        if media_type == DOCX:
            made = runtime.parsers.run(write_word_redline, data, draft.text.as_printed, marks, author, audience)
        else:
            made = runtime.parsers.run(write_pdf_redline, data, rectangles, marks, author, audience)
    data, actions, report = made
    done = [mark._replace(action=action)._asdict() for mark, action in zip(marks, actions, strict=True)]
    result = {"text_id": draft.source.text_id, "marks": done, "removed": report.removed, "kept": report.kept}
    counts = {"marked": len(marks), "internal": audience.is_internal}
    record_work(runtime, actor, "redline.made", [draft], counts=counts, result=result)
    by_rule = {mark.rule: action for mark, action in zip(marks, actions, strict=True)}
    return Redline(_filename(draft, media_type, audience), media_type, data, by_rule, report)


def _filename(draft: Draft, media_type: str, audience: Audience) -> str:
    stem = PurePath(draft.source.filename).stem.removesuffix(_INTERNAL_NAME)
    return f"{stem}{_INTERNAL_NAME if audience.is_internal else '.redline'}.{'docx' if media_type == DOCX else 'pdf'}"
