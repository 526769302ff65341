"""What a review table shows."""

from datetime import datetime
from enum import StrEnum
from typing import Literal
from uuid import UUID

from pydantic import BaseModel, ConfigDict

from qa_service.reading.evidence import Outcome, Verdict
from retrieval.citations import Citation


class ColumnKind(StrEnum):
    FIELD = "field"
    CLAUSE = "clause"
    QUESTION = "question"


class ColumnInfo(BaseModel):
    """`subject` is a field's name, a clause type or a question."""

    id: UUID
    kind: ColumnKind
    subject: str
    heading: str


class Measure(BaseModel):
    """What a value sorts by. `unit` is `date` (20270331), `days`, `percent`, a currency, or `sum` where none is named.

    A sum that recurs is a year's.
    """

    model_config = ConfigDict(frozen=True)

    unit: str
    number: float


class Entry(BaseModel):
    """`value` is in words, and null unless found. `note` gives the reason where Pincite could not tell.

    `lead` and `verdict` are those of a question's answer. When undetermined, `citations` are the closest passages.
    A field that is a date, a period or a sum has a `measure`. A term `is_corrected` if a person gave its value in the
    register, from whichever screen.
    """

    outcome: Outcome
    value: str | None = None
    measure: Measure | None = None
    lead: str | None = None
    verdict: Verdict | None = None
    note: str | None = None
    confidence: float | None = None
    engine: str
    is_corrected: bool = False
    citations: list[Citation] = []

    def says_the_same(self, other: "Entry") -> bool:
        quotes, others = ([citation.supporting_quote for citation in each.citations] for each in (self, other))
        return (self.outcome, self.value, quotes) == (other.outcome, other.value, others)


class CellReview(BaseModel):
    """A person's word on a cell. `previous` is what stood there before a correction.

    It `is_outdated` once the contract, or Pincite's reading of it, says something else than the person saw.
    """

    state: Literal["confirmed", "corrected"]
    outcome: Outcome
    value: str | None
    previous: str | None
    reason: str | None
    reviewed_by: str
    reviewed_at: datetime
    is_outdated: bool = False

    @property
    def in_words(self) -> str:
        return self.value or ("Not found" if self.outcome == Outcome.ABSENT else "Could not tell")


class Cell(Entry):
    """`outcome` and `value` are the reviewer's, where there is one. `revision` grows with every change.

    An outdated review is the `earlier_review`, and no longer stands.
    """

    revision: int
    review: CellReview | None
    earlier_review: CellReview | None = None


class TableRow(BaseModel):
    """`cells` follow the order of the columns. One that is still to be filled is null."""

    document_id: UUID
    filename: str
    title: str | None
    parties: list[str]
    cells: list[Cell | None]


class TableInfo(BaseModel):
    """With `document_ids` null, it takes in every contract of its collection, or with no collection all of them.

    `shared` is true of every table of a collection. To manage a table is to share it or to delete it.
    """

    id: UUID
    name: str
    collection: str | None
    document_ids: list[UUID] | None
    columns: list[ColumnInfo]
    shared: bool
    may_change: bool
    may_manage: bool
    created_by: str
    created_at: datetime


class TablePage(TableInfo):
    """`total` counts rows and `pending` the cells still to be filled, on every page."""

    rows: list[TableRow]
    total: int
    pending: int
    next_cursor: str | None
    read_as: str | None = None  # how the rows were narrowed, if they were
    filters: list[str] = []  # in words
