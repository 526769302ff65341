"""Templates: the vault, and the form that fills one beside its preview."""

from litestar import get, post
from litestar.datastructures import UploadFile
from litestar.params import MultipartBody, URLEncodedBody
from litestar.response import Redirect
from pydantic import ConfigDict

from qa_service.access.collections import DEFAULT_COLLECTION, list_collections
from qa_service.access.roles import standing_of
from qa_service.actors.actor import Actor
from qa_service.http.parameters import VersionParameter
from qa_service.http.vault import FORM_FIELDS, sent
from qa_service.inputs import Name, VersionNumber
from qa_service.review.playbooks.store import list_playbooks
from qa_service.runtime import Runtime
from qa_service.spreadsheets.reading import LARGEST_SHEET
from qa_service.templates import filling, vault
from qa_service.templates.blanks import NO
from qa_service.templates.filling import Sheet
from qa_service.templates.values import example
from qa_service.templates.vault import LARGEST_TEMPLATE, Template, Wanted
from qa_service.values.dates import DateOrder
from qa_service.web.forms import Form
from qa_service.web.rendering import Page, page, see

_BLANK = "blank."  # before a blank's name, among the form's own fields


class FileForm(Form):
    model_config = ConfigDict(arbitrary_types_allowed=True)


class TemplateForm(FileForm):
    file: UploadFile
    name: Name | None = None
    collection: Name | None = None
    playbook: Name | None = None


class SheetForm(FileForm):
    file: UploadFile
    collection: Name | None = None
    version: VersionNumber | None = None
    date_order: DateOrder | None = None


def _roles(runtime: Runtime, actor: Actor) -> dict[str, object]:
    roles = {held.collection: held.role for held in standing_of(runtime, actor).roles}
    if actor.is_admin:
        roles = dict.fromkeys([DEFAULT_COLLECTION, *(each.name for each in list_collections(runtime, actor))], "admin")
    return {"roles": roles, "writable": [name for name, role in roles.items() if role != "reader"]}


def _values(template: Template, sent_values: dict[str, str]) -> dict[str, str]:
    """A box that is not ticked is not sent."""
    unticked = {each.name: NO for each in template.blanks if each.kind == "yes_no"}
    return unticked | {name.removeprefix(_BLANK): text for name, text in sent_values.items() if name.startswith(_BLANK)}


@get("/templates", sync_to_thread=True)
def templates(runtime: Runtime, actor: Actor) -> Page:
    listed, playbooks = vault.list_templates(runtime, actor), list_playbooks(runtime, actor)
    return page("vault/list.html", actor, templates=listed, playbooks=playbooks, **_roles(runtime, actor))


@post("/templates", request_max_body_size=LARGEST_TEMPLATE + FORM_FIELDS, sync_to_thread=True)
def add_template(runtime: Runtime, actor: Actor, data: MultipartBody[TemplateForm]) -> Redirect:
    options = data.model_dump(exclude={"file"})
    return see("templates", vault.save_template(runtime, actor, sent(data.file), **options).id)


@get("/templates/{template:str}", sync_to_thread=True)
def fill_form(runtime: Runtime, actor: Actor, template: str, version: VersionParameter = None) -> Page:
    opened = vault.open_template(runtime, actor, wanted := Wanted(template, version=version)).template
    unticked = {each.name: NO for each in opened.blanks if each.kind == "yes_no" and not each.default}
    preview = filling.preview_draft(runtime, actor, wanted, unticked)
    return page("vault/fill.html", actor, form=opened, preview=preview, example=example, **_roles(runtime, actor))


@post("/templates/{template:str}/preview", status_code=200, sync_to_thread=True)
def live_preview(
    runtime: Runtime,
    actor: Actor,
    template: str,
    data: URLEncodedBody[dict[str, str]],
    version: VersionParameter = None,
) -> Page:
    opened = vault.open_template(runtime, actor, wanted := Wanted(template, version=version)).template
    return page(
        "vault/preview.html", actor, preview=filling.preview_draft(runtime, actor, wanted, _values(opened, data))
    )


@post("/templates/{template:str}/fill", sync_to_thread=True)
def fill(
    runtime: Runtime,
    actor: Actor,
    template: str,
    data: URLEncodedBody[dict[str, str]],
    version: VersionParameter = None,
) -> Redirect:
    wanted = Wanted(template, data.get("collection") or None, version)
    values = _values(vault.open_template(runtime, actor, wanted).template, data)
    filename = data.get("filename") or None
    [draft] = filling.fill_template(runtime, actor, wanted, values, filename=filename, by_label=True).drafts
    return see("contracts", draft.document.id, tab="sign")


@post(
    "/templates/{template:str}/fill-many",
    status_code=200,
    request_max_body_size=LARGEST_SHEET + FORM_FIELDS,
    sync_to_thread=True,
)
def fill_many(runtime: Runtime, actor: Actor, template: str, data: MultipartBody[SheetForm]) -> Page:
    wanted, sheet = Wanted(template, data.collection, data.version), Sheet(sent(data.file).data, data.date_order)
    return page("vault/drafts.html", actor, filled=filling.fill_template(runtime, actor, wanted, sheet))


@post("/templates/{template:str}/delete", sync_to_thread=True)
def delete_template(runtime: Runtime, actor: Actor, template: str) -> Redirect:
    vault.delete_template(runtime, actor, Wanted(template))
    return see("templates")


ROUTES = [templates, add_template, fill_form, live_preview, fill, fill_many, delete_template]
