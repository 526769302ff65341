"""Gives a contract tags as it is added. They are values of the team's term Tags, which people change like any other."""

from collections.abc import Sequence
from datetime import UTC, datetime
from uuid import UUID

from sqlalchemy import func
from sqlmodel import Session, col, select

from qa_service.actors.actor import Actor, Role
from qa_service.audit.trail import record
from qa_service.library.documents import DocumentInfo
from qa_service.library.lookup import find_document
from qa_service.reading.terms.field import Field
from qa_service.register.corrections import Correction
from qa_service.register.current import outdate_alone
from qa_service.register.tables import CorrectionRow, Entry, TeamTermRow
from qa_service.runtime import Runtime

TAGS = "tags"
_NO_SUCH_TERM = "Its tags were not kept, as the team has no list named Tags. `pincite register define` makes one."


def add_tags(runtime: Runtime, actor: Actor, document: DocumentInfo, tags: Sequence[str]) -> None:
    """To those that it has, and to `document` itself."""
    with runtime.session() as session, session.begin():
        stored = find_document(session, actor, document.id, Role.REVIEWER, lock=True)
        if (term := session.get(TeamTermRow, TAGS)) is None or term.kind != "list":
            document.warnings = [*document.warnings, _NO_SUCH_TERM]
            return
        before = _entered(session, stored.id)
        before = stored.tags if before is None else before
        by_key = {tag.casefold(): tag for tag in before}
        for tag in filter(None, (" ".join(each.replace(";", ",").split()) for each in tags)):
            by_key.setdefault(tag.casefold(), tag)
        document.tags = list(by_key.values())
        if len(document.tags) > len(before):
            stored.tags = document.tags
            _enter(session, actor, document, before)


def _entered(session: Session, document_id: UUID) -> list[str] | None:
    live = select(CorrectionRow.body).where(
        CorrectionRow.document_id == document_id, CorrectionRow.term == TAGS, col(CorrectionRow.undone_at).is_(None)
    )
    body = session.exec(live.order_by(col(CorrectionRow.number).desc()).limit(1)).first()
    return None if body is None else body["corrected"]["value"] or []


def _enter(session: Session, actor: Actor, document: DocumentInfo, before: list[str]) -> None:
    """Without opening its text, which a scan does not have yet."""
    correction = Correction(
        field=TAGS,
        previous=Field.found(before) if before else Field.absent(),
        corrected=Field.found(document.tags, checked_by="person"),
        reason="Given when it was added.",
        corrected_by=actor.name,
        corrected_at=datetime.now(UTC),
    )
    last = session.exec(select(func.max(CorrectionRow.number)).where(CorrectionRow.document_id == document.id)).one()
    row = CorrectionRow(
        document_id=document.id,
        number=(last or 0) + 1,
        version=document.version,
        term=TAGS,
        overruled=[document.id],
        anchors=[],
        body=correction.model_dump(mode="json", exclude={"id", "state"}),
        document_ids=[document.id],
    )
    session.add(row)
    outdate_alone(session, col(Entry.document_id) == document.id)
    record(session, actor, "document.tagged", [document.id], {"tags": document.tags})
