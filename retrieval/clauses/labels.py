"""What the clause ranker says about a text, and how that is stored."""

from typing import NamedTuple
from uuid import UUID

from sqlalchemy import delete, select
from sqlmodel import Session, col

from retrieval.bulk import copy_rows
from retrieval.tables import ClauseLabel


class Candidate(NamedTuple):
    sentence: int  # position in ContractText.sentences
    confidence: float  # that this sentence is of the type


class Label(NamedTuple):
    presence: float  # confidence that the contract has such a clause at all
    candidates: list[Candidate]  # best first


Labels = dict[str, Label]  # by clause type

_COPY = "COPY clause_label (text_id, clause_type, presence, sentences, confidences) FROM STDIN"


def store_labels(session: Session, text_id: UUID, labels: Labels) -> None:
    connection = session.connection()
    connection.execute(delete(ClauseLabel).where(col(ClauseLabel.text_id) == text_id))
    rows = (
        (
            text_id,
            clause_type,
            label.presence,
            [c.sentence for c in label.candidates],
            [c.confidence for c in label.candidates],
        )
        for clause_type, label in labels.items()
    )
    copy_rows(session, _COPY, rows)


def load_labels(session: Session, text_id: UUID) -> Labels:
    query = select(
        col(ClauseLabel.clause_type),
        col(ClauseLabel.presence),
        col(ClauseLabel.sentences),
        col(ClauseLabel.confidences),
    ).where(col(ClauseLabel.text_id) == text_id)
    return {
        clause_type: Label(presence, list(map(Candidate, sentences, confidences)))
        for clause_type, presence, sentences, confidences in session.connection().execute(query)
    }
