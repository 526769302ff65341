"""Routes for review tables."""

from typing import Annotated
from uuid import UUID

from litestar import Response, delete, get, patch, post
from litestar.params import QueryParameter
from pydantic import BaseModel, Field

from qa_service.actors.actor import Actor
from qa_service.asking.plans.plan import Plan
from qa_service.cursors import offset_of
from qa_service.http.documents import attachment
from qa_service.http.parameters import LimitParameter, OnlyParameter
from qa_service.inputs import Body, Name, Words
from qa_service.library.scope import Selection
from qa_service.runtime import Runtime
from qa_service.spreadsheets.writing import Format
from qa_service.tables import editing, export, from_plans, reading, reviewing
from qa_service.tables.columns import ColumnSpec
from qa_service.tables.results import Cell, ColumnKind, TableInfo, TablePage
from qa_service.tables.views import TESTS, View

DocumentIds = Annotated[list[Name], Field(max_length=50_000)]
FilterParameter = Annotated[
    list[str] | None,
    QueryParameter(name="filter", description=f"COLUMN:TEST VALUE, and may be repeated. The tests: {' '.join(TESTS)}"),
]
SortParameter = Annotated[str | None, QueryParameter(description="A column's id, or `contract`.")]


class Column(Body):
    """With the `id` of one of the table's questions, it rewords that and keeps its reviews."""

    kind: ColumnKind
    subject: Words
    id: UUID | None = None


class NewTable(Body):
    name: Name
    columns: list[Column]
    collection: Name | None = None
    document_ids: DocumentIds | None = None
    shared: bool = False


class TableChange(Body):
    name: Name | None = None
    columns: list[Column] | None = None
    document_ids: DocumentIds | None = None
    add: DocumentIds | None = None
    remove: DocumentIds | None = None
    shared: bool | None = None


class CellDecision(Body):
    value: Words | None = None
    reason: Words | None = None
    revision: int | None = None


class Tables(BaseModel):
    tables: list[TableInfo]


def _specs(columns: list[Column]) -> list[ColumnSpec]:
    return [ColumnSpec(column.kind, column.subject, column.id) for column in columns]


@post("/tables", sync_to_thread=True)
def create_table(runtime: Runtime, actor: Actor, data: NewTable) -> TablePage:
    """Make a review table. Its cells fill in the background. Without `document_ids` it takes in new contracts."""
    selection = Selection(data.document_ids, data.collection)
    return editing.create_table(runtime, actor, data.name, _specs(data.columns), selection, shared=data.shared)


@get("/tables", sync_to_thread=True)
def list_tables(runtime: Runtime, actor: Actor) -> Tables:
    """List the tables, newest first."""
    return Tables(tables=reading.list_tables(runtime, actor))


@get("/tables/{table_id:str}", sync_to_thread=True)
def get_table(
    runtime: Runtime,
    actor: Actor,
    table_id: str,
    cursor: str | None = None,
    limit: LimitParameter = 100,
    only: OnlyParameter = None,
    filters: FilterParameter = None,
    sort: SortParameter = None,
    reverse: bool = False,
) -> TablePage:
    """Get a table's rows, and start filling what is new or out of date. It is complete when `pending` is 0."""
    view = View(filters or (), sort, reverse, only)
    return reading.get_table(runtime, actor, table_id, view, offset=offset_of(cursor), limit=limit)


@patch("/tables/{table_id:str}", sync_to_thread=True)
def change_table(runtime: Runtime, actor: Actor, table_id: str, data: TableChange) -> TablePage:
    """Replace a table's name, columns or contracts, `add` or `remove` contracts, or share it. No review is lost."""
    columns = None if data.columns is None else _specs(data.columns)
    change = editing.Change(data.name, columns, data.document_ids, data.add or (), data.remove or (), data.shared)
    return editing.change_table(runtime, actor, table_id, change)


@delete("/tables/{table_id:str}", sync_to_thread=True)
def delete_table(runtime: Runtime, actor: Actor, table_id: str) -> None:
    """Delete a table and the reviews of its cells. Its contracts stay."""
    editing.delete_table(runtime, actor, table_id)


@post("/tables/{table_id:str}/retry", status_code=200, sync_to_thread=True)
def retry_table(runtime: Runtime, actor: Actor, table_id: str) -> TablePage:
    """Fill again the `undetermined` cells that nobody has reviewed, as after a model's outage."""
    return editing.retry_table(runtime, actor, table_id)


@post("/tables/{table_id:str}/cells/{document_id:str}/{column_id:str}", status_code=200, sync_to_thread=True)
def review_cell(
    runtime: Runtime, actor: Actor, table_id: str, document_id: str, column_id: str, data: CellDecision
) -> Cell:
    """Confirm a cell, or correct it with a `value`. Send the `revision` that you saw, to be told if it changed."""
    return reviewing.review_cell(runtime, actor, reviewing.Place(table_id, document_id, column_id), **dict(data))


@get("/tables/{table_id:str}/export", sync_to_thread=True)
def export_table(
    runtime: Runtime,
    actor: Actor,
    table_id: str,
    kind: Annotated[Format, QueryParameter(name="format")] = "xlsx",
    only: OnlyParameter = None,
    filters: FilterParameter = None,
    sort: SortParameter = None,
    reverse: bool = False,
) -> Response[bytes]:
    """Get a table as a spreadsheet, with the quote and the page beside each value."""
    made = export.export_table(runtime, actor, table_id, kind, View(filters or (), sort, reverse, only))
    return attachment(made.filename, made.media_type, made.data)


class AnswerExport(Body):
    plan: Plan
    collection: Name | None = None
    document_ids: DocumentIds | None = None
    format: Format = "xlsx"


@post("/documents/qa-portfolio/export", status_code=200, sync_to_thread=True)
def export_answer(runtime: Runtime, actor: Actor, data: AnswerExport) -> Response[bytes]:
    """Get all the contracts that fit an answer's plan as a spreadsheet, with the quote for each condition."""
    selection = Selection(data.document_ids, data.collection)
    made = from_plans.export_answer(runtime, actor, data.plan, selection, data.format)
    return attachment(made.filename, made.media_type, made.data)


ROUTES = [
    export_answer,
    create_table,
    list_tables,
    get_table,
    change_table,
    delete_table,
    retry_table,
    review_cell,
    export_table,
]
