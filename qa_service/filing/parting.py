"""Takes out of each contract's records the words of any document that a move puts in another collection.

Documents that are read together move together. But two that once were, before their link was removed, may still quote
each other in an analysis or a correction.
"""

from collections import defaultdict
from uuid import UUID

from sqlalchemy import ARRAY, Uuid, delete, literal
from sqlmodel import Session, col, select

from qa_service.audit.erasure import Erasure
from qa_service.register.tables import CorrectionRow, ReadingRow
from qa_service.review.erasing import erase_from_reviews, retellings_of
from qa_service.review.tables import AnalysisRow, FindingRow
from retrieval.bulk import is_among
from retrieval.tables import Text, Version


def part_from_the_rest(session: Session, moved: set[UUID]) -> None:
    listed = literal(list(moved), ARRAY(Uuid))
    quoting: dict[UUID, set[UUID]] = defaultdict(set)  # by the document that is quoted
    for table in (AnalysisRow, FindingRow, CorrectionRow):
        is_touched = is_among(table.document_id, moved) | col(table.document_ids).bool_op("&&")(listed)
        for own, quoted in session.exec(select(table.document_id, table.document_ids).where(is_touched).distinct()):
            for other in (each for each in quoted if (each in moved) != (own in moved)):
                quoting[other].add(own)
    for other, holders in quoting.items():
        filenames = frozenset(session.exec(select(Version.filename).where(Version.document_id == other)))
        erasure = Erasure(frozenset([str(other)]), filenames, retellings=retellings_of(session, other))
        erase_from_reviews(session, other, erasure, only=holders)
    of_moved = col(ReadingRow.text_id).in_(select(Text.id).join(Version).where(is_among(Version.document_id, moved)))
    read_with = col(ReadingRow.document_ids)
    session.exec(delete(ReadingRow).where(of_moved, ~read_with.bool_op("<@")(listed)))
    session.exec(delete(ReadingRow).where(~of_moved, read_with.bool_op("&&")(listed)))
