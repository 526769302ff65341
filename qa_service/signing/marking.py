"""Marks contracts' statuses. One that still has blanks is not called signed unless a person says so twice."""

from collections.abc import Sequence
from uuid import UUID

from sqlmodel import select

from qa_service.actors.actor import Actor, Role
from qa_service.converting.service import file_of, is_word
from qa_service.drafting.lint.rules import LintFinding, lint
from qa_service.drafting.opening import Stored, open_draft
from qa_service.errors import Conflict
from qa_service.library.documents import newest_version
from qa_service.library.links import Status, statuses_of
from qa_service.library.lookup import find_document
from qa_service.register.families.links import StatusInfo, set_status
from qa_service.runtime import Runtime
from qa_service.wording import counted
from retrieval.tables import ScannedPage

_MOST_NAMED = 3


def mark_contracts(
    runtime: Runtime, actor: Actor, document_ids: Sequence[str | UUID], status: Status, *, despite_blanks: bool = False
) -> list[StatusInfo]:
    """If one is refused for its blanks, none is marked."""
    is_checked = status == Status.SIGNED and not despite_blanks
    if doubts := [doubt for each in document_ids if is_checked and (doubt := _doubt(runtime, actor, each))]:
        more = [f"So do {len(doubts) - _MOST_NAMED} more."] if len(doubts) > _MOST_NAMED else []
        remedy = "If it was signed like this, or they were filled in by hand, mark it signed despite its blanks."
        raise Conflict(" ".join([*doubts[:_MOST_NAMED], *more, remedy]))
    return [set_status(runtime, actor, each, status) for each in document_ids]


def blanks_in(runtime: Runtime, actor: Actor, contract: Stored) -> list[LintFinding]:
    draft = open_draft(runtime, actor, contract)
    # A Word file's text from before headers and footers were kept has none.
    if draft.text.margins is None and is_word(file := file_of(runtime, actor, contract)):
        draft = open_draft(runtime, actor, file)
    return lint(draft, ["placeholder"]).findings


def name_blanks(blanks: Sequence[LintFinding]) -> str:
    first = blanks[:_MOST_NAMED]
    places = ("header or footer" if each.in_margin else each.citations[0].pincite for each in first)
    shown = (_words_of(each)[:40] + f" ({place})" * bool(place) for each, place in zip(first, places, strict=True))
    return f"{counted(len(blanks), 'blank')}: {', '.join(shown)}{' and more' * (len(blanks) > _MOST_NAMED)}"


def _words_of(blank: LintFinding) -> str:
    return blank.in_margin or blank.citations[0].supporting_quote


def _doubt(runtime: Runtime, actor: Actor, document_id: str | UUID) -> str | None:
    with runtime.snapshot() as session:
        document = find_document(session, actor, document_id, Role.REVIEWER)
        if document.text_id is None or statuses_of(session, [document.id])[document.id] == Status.SIGNED:
            return None
        version = newest_version(session, document.id)
        scanned = set(session.exec(select(ScannedPage.number).where(ScannedPage.version_id == version.id)))
    # OCR does not read handwriting, so a line on a scanned page may well have been written on.
    blanks = [
        each
        for each in blanks_in(runtime, actor, Stored(document.id))
        if not (each.citations[0].page_number in scanned and _words_of(each).startswith("_"))
    ]
    return f"{version.filename} has {name_blanks(blanks)}." if blanks else None
