"""Routes for lint, comparisons and redlines. Each takes a stored contract, or a file that is read and not kept."""

import json
from dataclasses import asdict
from typing import Annotated
from urllib.parse import urlencode

from litestar import Response, post
from litestar.concurrency import sync_to_thread
from litestar.datastructures import UploadFile
from litestar.params import MultipartBody
from pydantic import BeforeValidator, ConfigDict, Field

from ingest.limits import LARGEST_FILE
from qa_service.actors.actor import Actor
from qa_service.drafting.compare.results import Comparison
from qa_service.drafting.lint.rules import LintReport
from qa_service.drafting.opening import File, Stored
from qa_service.drafting.redline.asks import Picks
from qa_service.drafting.redline.service import Redline, RedlinePreview, preview_redline, redline_contract
from qa_service.drafting.service import compare_contracts, lint_contract
from qa_service.errors import InvalidInput
from qa_service.http.documents import attachment
from qa_service.inputs import Body, Name, VersionNumber, Words
from qa_service.runtime import Runtime

_MOST_REMARKS = 40  # they travel in a header
_UNCLEAR = "It is unclear from the file alone. Name it as a flag to add a comment."
_FORM_FIELDS = 64 * 1024  # bytes beside the files


def _listed(names: object) -> object:
    """A form's field that is given once arrives as a string."""
    return [names] if isinstance(names, str) else names


def _parsed(value: object) -> object:
    """In a form, an object is sent as JSON."""
    return json.loads(value) if isinstance(value, str) else value


Names = Annotated[list[Name], Field(max_length=500), BeforeValidator(_listed)]


class Form(Body):
    model_config = ConfigDict(arbitrary_types_allowed=True)


class LintRules(Body):
    enable: Names = Field(default_factory=list)
    disable: Names = Field(default_factory=list)


class LintRequest(LintRules):
    version: VersionNumber | None = None


class LintForm(LintRules, Form):
    file: UploadFile


class CompareRequest(Body):
    version: VersionNumber | None = None
    old_version: VersionNumber | None = None
    playbook: Name | None = None


class CompareForm(Form):
    old: UploadFile | None = None
    old_document_id: Name | None = None
    old_version: VersionNumber | None = None
    new: UploadFile | None = None
    new_document_id: Name | None = None
    new_version: VersionNumber | None = None
    playbook: Name | None = None


class Picking(Body):
    flags: Names = Field(default_factory=list)
    fallback: Names = Field(default_factory=list)
    reworded: Annotated[dict[Name, Words], BeforeValidator(_parsed)] = Field(
        default_factory=dict, max_length=500, description="Your own words for an edit's passage, by its key."
    )

    @property
    def picks(self) -> Picks:
        return Picks(self.flags, self.fallback, self.reworded)


class RedlinePreviewRequest(Picking):
    playbook: Name | None = None
    perspective: Name | None = Field(default=None, description="Your side: a party's name, or a role.")


class PreviewForm(RedlinePreviewRequest, Form):
    file: UploadFile


class RedlineRequest(RedlinePreviewRequest):
    internal: bool = Field(default=False, description="A copy for your own side, which explains each flag.")
    theirs: Names = Field(default_factory=list, description="The other side's authors, whose comments and names stay.")


class RedlineForm(RedlineRequest, Form):
    file: UploadFile


@post("/documents/{document_id:str}/lint", status_code=200, sync_to_thread=True)
def lint_document(runtime: Runtime, actor: Actor, document_id: str, data: LintRequest | None = None) -> LintReport:
    """Check a contract for blanks, broken references and other slips."""
    data = data or LintRequest()
    return lint_contract(runtime, actor, Stored(document_id, data.version), enable=data.enable, disable=data.disable)


@post("/lint", status_code=200, request_max_body_size=LARGEST_FILE + _FORM_FIELDS)
async def lint_upload(runtime: Runtime, actor: Actor, data: MultipartBody[LintForm]) -> LintReport:
    """Check a file for slips, without keeping it."""
    file = await _read(data.file)
    return await sync_to_thread(lint_contract, runtime, actor, file, enable=data.enable, disable=data.disable)


@post("/documents/{document_id:str}/compare", status_code=200, sync_to_thread=True)
def compare_versions(
    runtime: Runtime, actor: Actor, document_id: str, data: CompareRequest | None = None
) -> Comparison:
    """Compare two versions of a contract: the newest and the one before it, unless others are named."""
    data = data or CompareRequest()
    old = Stored(document_id, data.old_version) if data.old_version else None
    return compare_contracts(runtime, actor, old, Stored(document_id, data.version), playbook=data.playbook)


@post("/compare", status_code=200, request_max_body_size=2 * LARGEST_FILE + _FORM_FIELDS)
async def compare_any(runtime: Runtime, actor: Actor, data: MultipartBody[CompareForm]) -> Comparison:
    """Compare two contracts. Each is a file, which is not kept, or a stored contract's id."""
    old = await _side("old", data.old, data.old_document_id, data.old_version)
    new = await _side("new", data.new, data.new_document_id, data.new_version)
    return await sync_to_thread(compare_contracts, runtime, actor, old, new, playbook=data.playbook)


@post("/documents/{document_id:str}/redline", status_code=200, sync_to_thread=True)
def redline_stored(
    runtime: Runtime, actor: Actor, document_id: str, data: RedlineRequest | None = None
) -> Response[bytes]:
    """Get the contract's own Word file or PDF, marked up for the flags named, or else for all its breaches and gaps."""
    return _redline(runtime, actor, document_id, data or RedlineRequest())


@post("/documents/{document_id:str}/redline/preview", status_code=200, sync_to_thread=True)
def preview_stored(
    runtime: Runtime, actor: Actor, document_id: str, data: RedlinePreviewRequest | None = None
) -> RedlinePreview:
    """See each edit that a redline would make, and what else could be raised."""
    return _preview(runtime, actor, document_id, data or RedlinePreviewRequest())


@post("/redline", status_code=200, request_max_body_size=LARGEST_FILE + _FORM_FIELDS)
async def redline_upload(runtime: Runtime, actor: Actor, data: MultipartBody[RedlineForm]) -> Response[bytes]:
    """Mark up a Word file or a PDF against a playbook, without keeping it."""
    return await sync_to_thread(_redline, runtime, actor, await _read(data.file), data)


@post("/redline/preview", status_code=200, request_max_body_size=LARGEST_FILE + _FORM_FIELDS)
async def preview_upload(runtime: Runtime, actor: Actor, data: MultipartBody[PreviewForm]) -> RedlinePreview:
    """See each edit that a redline of a file would make, without keeping it."""
    return await sync_to_thread(_preview, runtime, actor, await _read(data.file), data)


def _redline(runtime: Runtime, actor: Actor, contract: str | File, data: RedlineRequest) -> Response[bytes]:
    options = data.model_dump(include={"playbook", "perspective", "internal", "theirs"})
    return marked_up(redline_contract(runtime, actor, contract, data.picks, **options))


def _preview(runtime: Runtime, actor: Actor, contract: str | File, data: RedlinePreviewRequest) -> RedlinePreview:
    return preview_redline(runtime, actor, contract, data.picks, playbook=data.playbook, perspective=data.perspective)


async def _read(file: UploadFile) -> File:
    return File(file.filename or "", await file.read())


async def _side(name: str, file: UploadFile | None, document_id: str | None, version: int | None) -> Stored | File:
    if file and not (document_id or version):
        return await _read(file)
    if document_id and not file:
        return Stored(document_id, version)
    raise InvalidInput(
        f"Send either the file `{name}`, or `{name}_document_id`. Only a stored contract has an `{name}_version`."
    )


def marked_up(redline: Redline) -> Response[bytes]:
    reply = attachment(redline.filename, redline.media_type, redline.data)
    reply.set_header("Pincite-Marks", urlencode({e.ask.key: e.outcome for e in redline.edits if not e.is_skipped}))
    remarks = [(e.ask.key, e.remark) for e in redline.edits if e.remark] + [(key, _UNCLEAR) for key in redline.unclear]
    reply.set_header("Pincite-Remarks", urlencode(remarks[:_MOST_REMARKS]))
    reply.set_header("Pincite-Cleaning", urlencode(asdict(redline.report), doseq=True))
    return reply


ROUTES = [
    lint_document,
    lint_upload,
    compare_versions,
    compare_any,
    redline_stored,
    preview_stored,
    redline_upload,
    preview_upload,
]
