"""Tools that store and list contracts."""

from typing import Annotated, Any
from uuid import UUID

from pydantic import Field, field_validator

from qa_service.access.collections import DEFAULT_COLLECTION
from qa_service.archive import uploads
from qa_service.cursors import cursor_after, offset_of
from qa_service.errors import InvalidInput
from qa_service.inputs import Name
from qa_service.library import documents
from qa_service.library.origins import Origin
from qa_service.mcp.arguments import Collection, Content, Cursor, Filename, Text, Url, fitting, given_file, require_one
from qa_service.mcp.caller import User
from qa_service.mcp.views import View


class DocumentView(View):
    document_id: UUID
    filename: str
    collection: str
    version: int
    title: str | None = None
    parties: list[str]
    page_count: int | None = None
    tags: list[str] | None = None
    origin: str | None = None
    warnings: list[str]

    @field_validator("tags", "origin", mode="before")
    @classmethod
    def _briefly(cls, value: object) -> object:
        return value.in_words if isinstance(value, Origin) else value or None


class ContentView(View):
    path: str
    status: str
    document_id: UUID | None = None
    reason: str | None = None


class Stored(DocumentView):
    """The first contract. `contents` lists all that were in an archive, an email or a file that held several."""

    duplicate: bool
    contents: list[ContentView] | None = None


class Documents(View):
    documents: list[DocumentView]
    total: int
    next_cursor: str | None = None


def upload_document(
    user: User,
    url: Url = None,
    content_base64: Content = None,
    text: Text = None,
    filename: Filename = None,
    collection: Annotated[Name | None, Field(description="Where to store it.")] = None,
    version_of: Annotated[Name | None, Field(description="Store it as this document_id's next version.")] = None,
) -> Stored:
    """Store a contract, or those in a ZIP or email, and get its document_id. The same file is stored once."""
    require_one(url=url, content_base64=content_base64, text=text)
    where: dict[str, Any] = {"collection": collection or DEFAULT_COLLECTION, "reuse": not (collection or version_of)}
    if url is None:
        file = given_file(filename, content_base64, text)
        stored = uploads.upload_document(user.runtime, user.actor, *file, version_of=version_of, **where)
    elif version_of is None:
        stored = uploads.upload_from_url(user.runtime, user.actor, url, **where)
    else:
        raise InvalidInput("A new version comes as a file, not as a `url`. Download it, and send its content.")
    contents = fitting(ContentView.of(each, document_id=each.document and each.document.id) for each in stored.contents)
    return Stored.of(stored, document_id=stored.id, contents=contents or None)


def list_documents(
    user: User,
    name: Annotated[Name | None, Field(description="Words of a file name, title, party or alias.")] = None,
    collection: Collection = None,
    tag: Annotated[Name | None, Field(description="Only those with this tag.")] = None,
    cursor: Cursor = None,
) -> Documents:
    """List the stored contracts, or find one's document_id by name."""
    offset = offset_of(cursor)
    page = documents.list_documents(user.runtime, user.actor, collection=collection, name=name, tag=tag, offset=offset)
    shown = fitting(DocumentView.of(each, document_id=each.id) for each in page.documents)
    return Documents(documents=shown, total=page.total, next_cursor=cursor_after(offset + len(shown), page.total))
