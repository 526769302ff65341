"""Takes a document's words out of the reviews of those that were read with it. Their decisions stay."""

from collections.abc import Collection
from uuid import UUID

from sqlalchemy import ColumnElement, union
from sqlmodel import Session, col, select

from qa_service.audit.erasure import ERASED, Erasure, Json
from qa_service.reading.terms.field import Field
from qa_service.register.tables import CorrectionRow
from qa_service.review.tables import AnalysisRow, FindingRow
from retrieval.bulk import is_among
from retrieval.tables import Document

_Row = AnalysisRow | FindingRow | CorrectionRow


def hold_with_reviewed(session: Session, document_id: UUID) -> None:
    """Locks it and the documents whose reviews quote it, in the order in which an analysis does."""
    quoting = (select(table.document_id).where(_quoting(table, document_id)) for table in (AnalysisRow, CorrectionRow))
    reviewed = session.connection().execute(union(*quoting)).scalars()
    held = select(Document.id).where(is_among(Document.id, {document_id, *reviewed})).order_by(col(Document.id))
    session.exec(held.with_for_update(key_share=True))


def retellings_of(session: Session, document_id: UUID) -> frozenset[str]:
    """A correction stored in format 1 has a note of what had been read there, which findings and answers repeat."""
    bodies = session.exec(select(CorrectionRow.body).where(_quoting(CorrectionRow, document_id)))
    return frozenset(filter(None, (body["corrected"]["note"] for body in bodies)))


def erase_from_reviews(
    session: Session, document_id: UUID, erasure: Erasure, *, only: Collection[UUID] | None = None
) -> None:
    """Of every other document, or `only` of some. Call it before a deletion, which takes each row that lists it."""
    analyses = session.exec(select(AnalysisRow).where(_quoting(AnalysisRow, document_id, only))).all()
    findings = session.exec(select(FindingRow).where(_quoting(FindingRow, document_id, only))).all()
    corrections = session.exec(select(CorrectionRow).where(_quoting(CorrectionRow, document_id, only))).all()
    for analysis in analyses:
        analysis.body = _reading(analysis.body, erasure)
    for finding in findings:
        finding.verdict = _verdict(finding.verdict, erasure)
    for correction in corrections:
        correction.body = _correction(correction.body, erasure)
    rows: list[_Row] = [*analyses, *findings, *corrections]
    for row in rows:
        row.document_ids = [each for each in row.document_ids if each != document_id]
    session.flush()


def _quoting(table: type[_Row], document_id: UUID, only: Collection[UUID] | None = None) -> ColumnElement[bool]:
    is_other = col(table.document_id) != document_id if only is None else is_among(table.document_id, only)
    return col(table.document_ids).bool_op("@>")([document_id]) & is_other


def _verdict(verdict: Json, erasure: Erasure) -> Json:
    kept = verdict | {key: erasure.others(verdict[key]) for key in ("citations", "considered")}
    # With no quote, there is no telling which document a model's note is about.
    is_untraced = verdict["checked_by"] == "model" and not verdict["citations"]
    if is_untraced or erasure.rests_on(verdict, "note"):
        kept["note"] = ERASED
    return kept


def _reading(reading: Json, erasure: Erasure) -> Json:
    risk, masked = reading["risk"], erasure.within(reading).masked
    return {
        "read": {name: _field(read, erasure) for name, read in reading["read"].items()},
        "corrections": [
            _correction(each, erasure) if _quotes(each, erasure) else each for each in reading["corrections"]
        ],
        "clauses": [
            each | {"citations": erasure.others(each["citations"]), "why_it_matters": ERASED}
            if erasure.rests_on(each, "why_it_matters")
            else each
            for each in reading["clauses"]
            if not erasure.owns(each["citations"][0])
        ],
        "risk": risk | {key: risk[key] and masked(risk[key]) for key in ("party", "note")},
    }


def _field(read: Json, erasure: Erasure) -> Json:
    """What a person typed is theirs. A note or a doubt beside it may repeat what was read."""
    if read["checked_by"] == "person":
        return read | {"citations": erasure.others(read["citations"]), "note": None, "doubts": []}
    superseded = [each for each in read["superseded"] if not erasure.rests_on(each, "note", "reason")]
    if erasure.rests_on(read, "note", "reason"):
        read = Field.undetermined(ERASED).model_dump(mode="json") | {"citations": erasure.others(read["citations"])}
    return read | {"superseded": superseded}


def _quotes(correction: Json, erasure: Erasure) -> bool:
    return any(erasure.rests_on(correction[key], "note", "reason") for key in ("previous", "corrected"))


def _correction(correction: Json, erasure: Erasure) -> Json:
    return correction | {key: _field(correction[key], erasure) for key in ("previous", "corrected")}
