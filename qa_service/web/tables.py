"""Review tables."""

from typing import Annotated, Literal
from uuid import UUID

from litestar import get, post
from litestar.params import URLEncodedBody
from litestar.response import Redirect
from pydantic import Field

from qa_service.access.collections import collection_names
from qa_service.actors.actor import Actor, Role
from qa_service.errors import InvalidInput
from qa_service.http.tables import FilterParameter, SortParameter
from qa_service.inputs import Name, Words
from qa_service.library.rights import reviewable_among
from qa_service.library.scope import Selection
from qa_service.runtime import Runtime
from qa_service.tables.columns import MOST_COLUMNS, ColumnSpec, list_headings
from qa_service.tables.editing import Change, change_table, create_table, delete_table, retry_table
from qa_service.tables.reading import get_layout, get_window, list_tables
from qa_service.tables.results import ColumnInfo, ColumnKind, TablePage
from qa_service.tables.reviewing import Place, review_cell
from qa_service.tables.views import CONTRACT, TESTS, WITHOUT_A_VALUE, View
from qa_service.web.forms import Form, PageNumber, SearchWords
from qa_service.web.rendering import PAGE_SIZE, AnyRequest, Page, page, see
from qa_service.web.tabs import Values

_USUAL = [
    ColumnSpec(ColumnKind.FIELD, name) for name in ("expiry_date", "renewal_notice", "liability_cap", "governing_law")
]


class TableForm(Form):
    """Each stored question sends its id in `asked` and its words in `wording`, and is in `same` if it keeps reviews."""

    name: Name
    collection: Name | None = None
    ids: tuple[Name, ...] = ()
    shared: bool = False
    field: tuple[Name, ...] = ()
    clause: tuple[Name, ...] = ()
    questions: Words = ""
    asked: Annotated[tuple[UUID, ...], Field(max_length=MOST_COLUMNS)] = ()
    wording: tuple[Words, ...] = ()
    same: tuple[UUID, ...] = ()
    restored: tuple[Words, ...] = ()

    def columns(self, present: list[ColumnInfo]) -> list[ColumnSpec]:
        """Those that the table has stay in their order, and new ones follow."""
        places = {key: at for at, each in enumerate(present) for key in (each.id, (each.kind, each.subject))}
        subjects = {
            ColumnKind.FIELD: self.field,
            ColumnKind.CLAUSE: self.clause,
            ColumnKind.QUESTION: [*self.restored, *filter(str.strip, self.questions.splitlines())],
        }
        placed = [
            (
                places.get(column_id),
                ColumnSpec(ColumnKind.QUESTION, words, column_id if column_id in self.same else None),
            )
            for column_id, words in zip(self.asked, self.wording, strict=False)
            if words.strip()
        ]
        placed += [(places.get((kind, each)), ColumnSpec(kind, each)) for kind, own in subjects.items() for each in own]
        return [spec for _, spec in sorted(placed, key=lambda each: len(present) if each[0] is None else each[0])]


class RowsForm(Form):
    add: tuple[Name, ...] = ()
    remove: tuple[Name, ...] = ()


class SharingForm(Form):
    shared: bool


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
    values: Values = {"table": None, "chosen": _USUAL, "ids": ids or [], "removed": [], "reviews": {}}
    writable = collection_names(runtime, actor, Role.REVIEWER)
    return page("tables/form.html", actor, headings=list_headings(runtime), collections=writable, **values)


@get("/tables/choose", sync_to_thread=True)
def choose_table(runtime: Runtime, actor: Actor, ids: list[UUID]) -> Page:
    return page("tables/choose.html", actor, ids=ids, tables=[t for t in list_tables(runtime, actor) if t.may_change])


@get("/tables/{table_id:str}/edit", sync_to_thread=True)
def edit_table(runtime: Runtime, actor: Actor, table_id: str) -> Page:
    layout = get_layout(runtime, actor, table_id)
    return page(
        "tables/form.html", actor, headings=list_headings(runtime), chosen=layout.table.columns, **layout._asdict()
    )


@get("/tables/{table_id:str}", sync_to_thread=True)
def table(
    runtime: Runtime,
    actor: Actor,
    table_id: str,
    number: PageNumber = 1,
    row: UUID | None = None,
    column: UUID | None = None,
    closed: bool = False,
    filters: FilterParameter = None,
    sort: SortParameter = None,
    reverse: bool = False,
    only: SearchWords = None,
    where: str | None = None,
    test: str = "",
    value: SearchWords = None,
) -> Page | Redirect:
    """`row` and `column` are the reviewer's place, which outlasts the evidence being `closed`."""
    query: Values = {"filter": filters or [], "sort": sort, "reverse": reverse, "only": only}
    if value and not where:
        raise InvalidInput("Choose the column to look for that value in.")
    if where:  # the form that adds a filter
        added = f"{where}:{test} {'' if test in WITHOUT_A_VALUE else value or ''}".strip()
        return see("tables", table_id, **query | {"filter": list(dict.fromkeys([*query["filter"], added]))})
    view = View(filters or (), sort, reverse, only)
    window = get_window(runtime, actor, table_id, view, size=PAGE_SIZE, number=number, row=row)
    place = _place(window.table, row, column)
    return page(
        "tables/table.html",
        actor,
        **window._asdict(),
        query=query,
        place=place,
        opened=None if closed else place,
        may_review=bool(place and row and reviewable_among(runtime, actor, [row])),
        may_add=actor.is_admin or bool(collection_names(runtime, actor, Role.REVIEWER)),
        first_column=CONTRACT,
        tests=TESTS,
        without_a_value=WITHOUT_A_VALUE,
    )


def _place(shown: TablePage, document_id: UUID | None, column_id: UUID | None) -> Values | None:
    for row in shown.rows:
        for column, cell in zip(shown.columns, row.cells, strict=True):
            if (row.document_id, column.id) == (document_id, column_id):
                return {"row": row, "column": column, "cell": cell}
    return None


@post("/tables", sync_to_thread=True)
def create(runtime: Runtime, actor: Actor, data: URLEncodedBody[TableForm]) -> Redirect:
    selection = Selection(data.ids or None, data.collection)
    return see("tables", create_table(runtime, actor, data.name, data.columns([]), selection, shared=data.shared).id)


@post("/tables/{table_id:str}", sync_to_thread=True)
def change(runtime: Runtime, actor: Actor, table_id: str, data: URLEncodedBody[TableForm]) -> Redirect:
    columns = data.columns(get_layout(runtime, actor, table_id).table.columns)
    return see("tables", change_table(runtime, actor, table_id, Change(data.name, columns)).id)


@post("/tables/{table_id:str}/rows", sync_to_thread=True)
def change_rows(
    request: AnyRequest, runtime: Runtime, actor: Actor, table_id: str, data: URLEncodedBody[RowsForm]
) -> Redirect:
    if not (data.add or data.remove):
        raise InvalidInput("Choose a contract first.")
    change_table(runtime, actor, table_id, Change(add=data.add, remove=data.remove))
    return _back(request, table_id)


@post("/tables/{table_id:str}/sharing", sync_to_thread=True)
def share(
    request: AnyRequest, runtime: Runtime, actor: Actor, table_id: str, data: URLEncodedBody[SharingForm]
) -> Redirect:
    change_table(runtime, actor, table_id, Change(shared=data.shared))
    return _back(request, table_id)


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
    return _back(request, table_id)


def _back(request: AnyRequest, table_id: str) -> Redirect:
    """To the table as it was sorted and filtered."""
    return see("tables", table_id, **request.query_params.dict())


ROUTES = [
    *(tables, new_table, choose_table, edit_table, table),
    *(create, change, change_rows, share, retry, delete, decide_cell),
]
