"""Routes for templates, and for filling them."""

from litestar import Response, delete, get, post
from litestar.datastructures import UploadFile
from litestar.params import MultipartBody
from pydantic import BaseModel, ConfigDict, Field

from ingest.readers.word.document import DOCX
from qa_service.actors.actor import Actor
from qa_service.converting.service import is_word
from qa_service.drafting.opening import File
from qa_service.http.documents import attachment
from qa_service.http.parameters import VersionParameter
from qa_service.inputs import Body, Name, VersionNumber
from qa_service.runtime import Runtime
from qa_service.spreadsheets.reading import LARGEST_SHEET
from qa_service.templates import filling, vault
from qa_service.templates.filling import DraftPreview, Filled, Sheet
from qa_service.templates.marks import MOST_BLANKS
from qa_service.templates.values import Typed
from qa_service.templates.vault import LARGEST_TEMPLATE, Template, TemplateInfo, Wanted
from qa_service.values.dates import DateOrder

FORM_FIELDS = 64 * 1024  # bytes beside the files


class WithFiles(Body):
    model_config = ConfigDict(arbitrary_types_allowed=True)


class TemplateForm(WithFiles):
    file: UploadFile
    name: Name | None = None
    collection: Name | None = None
    playbook: Name | None = None


class Filling(Body):
    values: dict[Name, Typed] = Field(default_factory=dict, max_length=2 * MOST_BLANKS)
    collection: Name | None = None
    version: VersionNumber | None = None
    filename: Name | None = None


class SheetForm(WithFiles):
    file: UploadFile
    collection: Name | None = None
    version: VersionNumber | None = None
    date_order: DateOrder | None = None


class Templates(BaseModel):
    templates: list[TemplateInfo]


def sent(file: UploadFile) -> File:
    return File(file.filename or "", file.file.read())


@get("/templates", sync_to_thread=True)
def list_templates(runtime: Runtime, actor: Actor, collection: str | None = None) -> Templates:
    """List the templates that you may use, each at its newest version."""
    return Templates(templates=vault.list_templates(runtime, actor, collection))


@post("/templates", request_max_body_size=LARGEST_TEMPLATE + FORM_FIELDS, sync_to_thread=True)
def save_template(runtime: Runtime, actor: Actor, data: MultipartBody[TemplateForm]) -> Template:
    """Add a Word or Markdown file as a template, or as the next version of the one with that name."""
    return vault.save_template(
        runtime, actor, sent(data.file), name=data.name, collection=data.collection, playbook=data.playbook
    )


@get("/templates/{template:str}", sync_to_thread=True)
def get_template(
    runtime: Runtime, actor: Actor, template: str, collection: str | None = None, version: VersionParameter = None
) -> Template:
    """Show a template's blanks and versions, by its id or name."""
    return vault.open_template(runtime, actor, Wanted(template, collection, version)).template


@get("/templates/{template:str}/download", sync_to_thread=True)
def download_template(
    runtime: Runtime,
    actor: Actor,
    template: str,
    collection: str | None = None,
    version: VersionParameter = None,
    sheet: bool = False,
) -> Response[bytes]:
    """Get the template's file, or with `sheet`, a CSV file that has a heading for each blank."""
    opened, file = vault.open_template(runtime, actor, Wanted(template, collection, version))
    if sheet:  # a blank's name is letters, digits and underscores
        headings = ",".join(each.name for each in opened.blanks)
        return attachment(f"{opened.name}.csv", "text/csv", f"{headings}\r\n".encode("utf-8-sig"))
    return attachment(file.name, DOCX if is_word(file) else "text/markdown", file.data)


@delete("/templates/{template:str}", sync_to_thread=True)
def delete_template(runtime: Runtime, actor: Actor, template: str, collection: str | None = None) -> None:
    """Delete a template with every version. Its drafts stay."""
    vault.delete_template(runtime, actor, Wanted(template, collection))


@post("/templates/{template:str}/preview", status_code=200, sync_to_thread=True)
def preview_draft(runtime: Runtime, actor: Actor, template: str, data: Filling) -> DraftPreview:
    """Show the draft that these values would make, and what is missing or wrong. Nothing is stored."""
    return filling.preview_draft(runtime, actor, Wanted(template, data.collection, data.version), data.values)


@post("/templates/{template:str}/fill", sync_to_thread=True)
def fill_template(runtime: Runtime, actor: Actor, template: str, data: Filling) -> Filled:
    """Make a draft: stored, linted and reviewed. If a value is missing or wrong, 422 names each one."""
    wanted = Wanted(template, data.collection, data.version)
    return filling.fill_template(runtime, actor, wanted, data.values, filename=data.filename)


@post("/templates/{template:str}/fill-many", request_max_body_size=LARGEST_SHEET + FORM_FIELDS, sync_to_thread=True)
def fill_many(runtime: Runtime, actor: Actor, template: str, data: MultipartBody[SheetForm]) -> Filled:
    """Make a draft for each row of a CSV or XLSX file, or none if any value is missing or wrong."""
    sheet = Sheet(sent(data.file).data, data.date_order)
    return filling.fill_template(runtime, actor, Wanted(template, data.collection, data.version), sheet)


ROUTES = [
    *(list_templates, save_template, get_template, download_template, delete_template),
    *(preview_draft, fill_template, fill_many),
]
