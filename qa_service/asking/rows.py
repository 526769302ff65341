"""Turns an engine's composition into one verdict for each contract, keeping the three outcomes apart."""

from sqlmodel import col, select

from qa_service.asking.results import Row
from qa_service.library.scope import Scope
from qa_service.reading.evidence import Composition, Evidence, Match, cautions_of, unread_reason
from retrieval.citations import cite
from retrieval.tables import Document, Version

STILL_READING = "OCR is still reading the document. Ask again when it has finished."


def row_for(evidence: Evidence, composition: Composition) -> Row:
    source = evidence.source
    row = Row(document_id=source.document_id, filename=source.filename, parties=source.party_names, match=Match.SILENT)
    statements = [each for each in composition.statements if each.citations[0].text_id == source.text_id]
    if statements:
        row.match = Match.DENIED if all(statement.denies for statement in statements) else Match.PRESENT
        row.citations = list({c.span: c for statement in statements for c in statement.citations}.values())
        row.answer = "\n".join([*(statement.text for statement in statements), *cautions_of(row.citations)])
        row.confidence, row.lead, row.verdict = statements[0].confidence, statements[0].lead, statements[0].verdict
    elif reason := _why_not_silent(evidence, composition):
        row.match, row.reason = Match.UNDETERMINED, reason
        if reason in (evidence.doubt, composition.doubts.get(source.text_id)):
            row.citations = [cite(source, excerpt.sentence) for excerpt in evidence.excerpts[: evidence.cited]]
    elif evidence.match == Match.SILENT:
        row.confidence = evidence.confidence
    return row


def unread_rows(scope: Scope) -> list[Row]:
    """For the contracts that have no text yet."""
    if not scope.size.not_read:
        return []
    query = select(Document.id, Version.filename).join(Version, col(Version.document_id) == Document.id)
    query = query.where(*scope.conditions, col(Document.text_id).is_(None)).order_by(col(Version.number))
    return [
        Row(document_id=document_id, filename=filename, parties=[], match=Match.UNDETERMINED, reason=STILL_READING)
        for document_id, filename in dict(scope.session.exec(query).all()).items()
    ]


def dropped_note(composition: Composition) -> list[str]:
    count = len(composition.dropped)
    if not count:
        return []
    left_out = "One statement was" if count == 1 else f"{count} statements were"
    return [f"{left_out} dropped because the contract's words did not bear it out."]


def _why_not_silent(evidence: Evidence, composition: Composition) -> str | None:
    if composition.failure:
        return composition.failure
    if any(each.source is None or each.source.text_id == evidence.source.text_id for each in composition.dropped):
        return "The model's statements could not be verified against the contract."
    return composition.doubts.get(evidence.source.text_id, evidence.doubt) or unread_reason(evidence.source)
