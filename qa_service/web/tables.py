"""Review tables."""

from typing import Literal
from uuid import UUID

from litestar import get, post
from litestar.params import URLEncodedBody
from litestar.response import Redirect

from qa_service.access.collections import list_collections
from qa_service.actors.actor import Actor
from qa_service.inputs import Name, Words
from qa_service.library.scope import Selection
from qa_service.runtime import Runtime
from qa_service.tables.columns import ColumnSpec, list_headings
from qa_service.tables.editing import change_table, create_table, delete_table, retry_table
from qa_service.tables.reading import Having, RowFilter, get_table, list_tables
from qa_service.tables.results import ColumnKind, TablePage
from qa_service.tables.reviewing import Place, review_cell
from qa_service.web.forms import Form, PageNumber, SearchWords
from qa_service.web.rendering import PAGE_SIZE, AnyRequest, Page, page, see
from qa_service.web.tabs import Values

_USUAL = [
    ColumnSpec(ColumnKind.FIELD, name) for name in ("expiry_date", "renewal_notice", "liability_cap", "governing_law")
]


class TableForm(Form):
    name: Name
    collection: Name | None = None
    ids: tuple[Name, ...] = ()
    field: tuple[Name, ...] = ()
    clause: tuple[Name, ...] = ()
    questions: Words = ""

    @property
    def columns(self) -> list[ColumnSpec]:
        subjects = {
            ColumnKind.FIELD: self.field,
            ColumnKind.CLAUSE: self.clause,
            ColumnKind.QUESTION: [line for line in self.questions.splitlines() if line.strip()],
        }
        return [ColumnSpec(kind, subject) for kind, chosen in subjects.items() for subject in chosen]


class CellForm(Form):
    action: Literal["confirm", "correct"]
    revision: int
    value: Words = ""
    reason: Words | None = None


@get("/tables", sync_to_thread=True)
def tables(runtime: Runtime, actor: Actor) -> Page:
    return page("tables/list.html", actor, tables=list_tables(runtime, actor))


@get("/tables/new", sync_to_thread=True)
def new_table(runtime: Runtime, actor: Actor, ids: list[UUID] | None = None) -> Page:
    values = {"table": None, "chosen": _USUAL, "ids": ids or [], "collections": list_collections(runtime, actor)}
    return page("tables/form.html", actor, headings=list_headings(runtime), **values)


@get("/tables/{table_id:str}/edit", sync_to_thread=True)
def edit_table(runtime: Runtime, actor: Actor, table_id: str) -> Page:
    table = get_table(runtime, actor, table_id, limit=0)
    return page("tables/form.html", actor, headings=list_headings(runtime), table=table, chosen=table.columns)


@get("/tables/{table_id:str}", sync_to_thread=True)
def table(
    runtime: Runtime,
    actor: Actor,
    table_id: str,
    number: PageNumber = 1,
    row: UUID | None = None,
    column: UUID | None = None,
    where: UUID | None = None,
    having: Having = "found",
    only: SearchWords = None,
) -> Page:
    by_cell, offset = RowFilter(where, having, row) if where else None, (number - 1) * PAGE_SIZE
    shown = get_table(runtime, actor, table_id, offset=offset, limit=PAGE_SIZE, where=by_cell, only=only)
    query = {"where": where, "having": where and having, "only": only}
    return page("tables/table.html", actor, table=shown, number=number, query=query, opened=_opened(shown, row, column))


def _opened(shown: TablePage, document_id: UUID | None, column_id: UUID | None) -> Values | None:
    for row, below in zip(shown.rows, [*shown.rows[1:], None], strict=False):
        for column, cell in zip(shown.columns, row.cells, strict=True):
            if (row.document_id, column.id) == (document_id, column_id):
                return {"row": row, "column": column, "cell": cell, "below": below}
    return None


@post("/tables", sync_to_thread=True)
def create(runtime: Runtime, actor: Actor, data: URLEncodedBody[TableForm]) -> Redirect:
    selection = Selection(data.ids or None, data.collection)
    return see("tables", create_table(runtime, actor, data.name, data.columns, selection).id)


@post("/tables/{table_id:str}", sync_to_thread=True)
def change(runtime: Runtime, actor: Actor, table_id: str, data: URLEncodedBody[TableForm]) -> Redirect:
    return see("tables", change_table(runtime, actor, table_id, name=data.name, columns=data.columns).id)


@post("/tables/{table_id:str}/retry", sync_to_thread=True)
def retry(runtime: Runtime, actor: Actor, table_id: str) -> Redirect:
    return see("tables", retry_table(runtime, actor, table_id).id)


@post("/tables/{table_id:str}/delete", sync_to_thread=True)
def delete(runtime: Runtime, actor: Actor, table_id: str) -> Redirect:
    delete_table(runtime, actor, table_id)
    return see("tables")


@post("/tables/{table_id:str}/cell", sync_to_thread=True)
def decide_cell(
    request: AnyRequest,
    runtime: Runtime,
    actor: Actor,
    table_id: str,
    row: UUID,
    column: UUID,
    data: URLEncodedBody[CellForm],
) -> Redirect:
    value = data.value if data.action == "correct" else None
    review_cell(runtime, actor, Place(table_id, row, column), value=value, reason=data.reason, revision=data.revision)
    return see("tables", table_id, **dict(request.query_params))


ROUTES = [tables, new_table, edit_table, table, create, change, retry, delete, decide_cell]
