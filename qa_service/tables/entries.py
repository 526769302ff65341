"""What Pincite enters in a cell: a term of the register, or the answer to a question."""

from collections.abc import Sequence
from uuid import UUID

from qa_service.actors.actor import Actor
from qa_service.asking.pipeline import ask_document
from qa_service.asking.results import Answer
from qa_service.library.lookup import require_card
from qa_service.reading.evidence import Outcome
from qa_service.reading.terms.declared import Term
from qa_service.reading.terms.field import Field
from qa_service.reading.terms.kinds import PRESENCE
from qa_service.register.current import current_terms
from qa_service.register.terms import all_terms
from qa_service.runtime import Runtime
from qa_service.tables.columns import term_of
from qa_service.tables.measures import measure_of
from qa_service.tables.results import Entry
from qa_service.tables.tables import TableColumn


def entries_of(runtime: Runtime, actor: Actor, document_id: UUID, columns: Sequence[TableColumn]) -> list[Entry]:
    """The columns are all questions, or all terms."""
    if not (names := [name for each in columns if (name := term_of(each.kind, each.subject))]):
        return [_answered(ask_document(runtime, actor, document_id, each.subject, is_kept=True)) for each in columns]
    with runtime.snapshot() as session:
        current, terms = current_terms(runtime, session, require_card(session, actor, document_id)), all_terms(session)
    return [_of_term(terms[name], current[name]) for name in names]


def _of_term(term: Term, field: Field) -> Entry:
    words = term.in_words(field)
    return Entry(
        outcome=Outcome(field.outcome),
        value=None if field.value is None else words.capitalize() if term.kind is PRESENCE else words,
        measure=measure_of(term.kind, field),
        note=field.remarks,
        confidence=field.confidence,
        engine="model" if field.checked_by == "model" else "local",
        is_corrected=field.checked_by == "person",
        citations=field.citations,
    )


def _answered(answer: Answer) -> Entry:
    return Entry(
        outcome=answer.outcome,
        value=answer.answer if answer.found else None,
        lead=answer.lead,
        verdict=answer.verdict,
        note=" ".join(filter(None, [answer.reason, *answer.notes])) or None,
        confidence=answer.confidence,
        engine=answer.engine,
        citations=answer.citations,
    )
