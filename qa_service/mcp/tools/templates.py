"""Tools that list and fill templates."""

from typing import Annotated, Any
from uuid import UUID

from pydantic import Field

from qa_service.errors import InvalidInput
from qa_service.inputs import Name
from qa_service.mcp.arguments import Cursor, Filename, page_of
from qa_service.mcp.caller import User
from qa_service.mcp.views import View
from qa_service.templates import filling, vault
from qa_service.templates.vault import Wanted

TemplateName = Annotated[Name, Field(description="A template's name.")]


class TemplateView(View):
    name: str
    collection: str | None = None
    version: int


class BlankView(View):
    name: str
    label: str
    kind: str
    choices: list[str] | None = None
    default: str | None = None
    only_if: dict[str, bool] | None = None


class Templates(View):
    templates: list[TemplateView] | None = None
    blanks: list[BlankView] | None = None
    next_cursor: str | None = None


class DraftView(View):
    document_id: UUID
    filename: str
    terms: dict[str, str]
    slips: list[str]
    flags: list[str]


def list_templates(
    user: User, template: TemplateName | None = None, collection: Name | None = None, cursor: Cursor = None
) -> Templates:
    """List the contract templates, or the blanks of one."""
    if template is None:
        found = vault.list_templates(user.runtime, user.actor, collection)
        templates, following = page_of(list(map(TemplateView.of, found)), cursor)
        return Templates(templates=templates, next_cursor=following)
    blanks = [
        BlankView.of(each, choices=each.choices or None, only_if=min(each.when, key=len, default=None) or None)
        for each in vault.open_template(user.runtime, user.actor, Wanted(template, collection)).template.blanks
    ]
    shown, following = page_of(blanks, cursor)
    return Templates(blanks=shown, next_cursor=following)


def fill_template(
    user: User,
    template: TemplateName,
    values: Annotated[dict[str, Any], Field(description="By each blank's name. Ask for what you were not told.")],
    filename: Filename = None,
    collection: Annotated[Name | None, Field(description="Where to store it.")] = None,
) -> DraftView:
    """Fill a template, and store the result as a draft, linted and reviewed."""
    if nested := [name for name, value in values.items() if isinstance(value, list | dict)]:
        raise InvalidInput(f"The value of {nested[0][:80]} must be text, a number, or true or false.")
    [draft] = filling.fill_template(
        user.runtime, user.actor, Wanted(template, collection), values, filename=filename
    ).drafts
    return DraftView(
        document_id=draft.document.id,
        filename=draft.document.filename,
        terms=draft.terms,
        slips=[each.message for each in draft.lint.findings[:30]],
        flags=[f"{each.title}: {each.final_status}" for each in draft.flags],
    )
