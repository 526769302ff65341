"""A contract's negotiation, on one page: what came back, our reply, the open points and the rounds."""

from litestar import get, post
from litestar.concurrency import sync_to_thread
from litestar.params import MultipartBody, URLEncodedBody
from litestar.response import Redirect

from ingest.limits import LARGEST_FILE
from qa_service.access.roles import role_in
from qa_service.actors.actor import Actor, Role
from qa_service.drafting.opening import File
from qa_service.http.negotiation import FORM_FIELDS, Agreeing, RoundRequest, RoundUpload
from qa_service.inputs import Name, VersionNumber
from qa_service.library.documents import get_document
from qa_service.negotiation.service import (
    Choices,
    agree_round,
    find_negotiation,
    propose_reply,
    record_round,
    send_reply,
)
from qa_service.review.following import current_analysis
from qa_service.review.playbooks.ladder import RUNG_WORDS
from qa_service.review.playbooks.store import list_playbooks
from qa_service.runtime import Runtime
from qa_service.web.choices import ChoicesForm
from qa_service.web.forms import Form
from qa_service.web.rendering import Page, page, see

_PATH = "/contracts/{document_id:str}/negotiation"


class RoundForm(Form, RoundRequest):
    pass


class RoundUploadForm(Form, RoundUpload):
    pass


class AgreeingForm(Form, Agreeing):
    pass


class ReplyForm(ChoicesForm):
    replies_to: VersionNumber
    theirs: tuple[Name, ...] = ()

    @property
    def choices(self) -> Choices:
        return Choices(self.picks, self.keys_for("skip"), self.keys_for("concede"), self.theirs)


def _page(runtime: Runtime, actor: Actor, document_id: str, sent: ReplyForm | None = None) -> Page:
    document, talks = get_document(runtime, actor, document_id), find_negotiation(runtime, actor, document_id)
    may_review = (role_in(runtime, actor, document.collection) or Role.READER) >= Role.REVIEWER
    is_ours = talks and talks.state == "our_turn" and not talks.unrecorded_version
    return page(
        "negotiation.html",
        actor,
        document=document,
        talks=talks,
        may_review=may_review,
        reply=propose_reply(runtime, actor, document_id, sent.choices if sent else None)
        if sent or (is_ours and may_review)
        else None,
        chosen=sent.choice if sent else {},
        theirs=sent.theirs if sent else (),
        rung_words=RUNG_WORDS,
        playbooks=list_playbooks(runtime, actor),
        analysis=None if talks else current_analysis(runtime, actor, document_id),
    )


@get(_PATH, sync_to_thread=True)
def negotiation(runtime: Runtime, actor: Actor, document_id: str) -> Page:
    return _page(runtime, actor, document_id)


@post(_PATH, sync_to_thread=True)
def record_stored(runtime: Runtime, actor: Actor, document_id: str, data: URLEncodedBody[RoundForm]) -> Redirect:
    record_round(runtime, actor, document_id, data.sending, playbook=data.playbook, perspective=data.perspective)
    return see("contracts", document_id, "negotiation")


@post(f"{_PATH}/rounds", request_max_body_size=LARGEST_FILE + FORM_FIELDS)
async def record_upload(
    runtime: Runtime, actor: Actor, document_id: str, data: MultipartBody[RoundUploadForm]
) -> Redirect:
    file = File(data.file.filename or "", await data.file.read())
    await sync_to_thread(record_round, runtime, actor, document_id, data.sending, file)
    return see("contracts", document_id, "negotiation")


@post(f"{_PATH}/reply/preview", status_code=200, sync_to_thread=True)
def preview(runtime: Runtime, actor: Actor, document_id: str, data: URLEncodedBody[ReplyForm]) -> Page:
    return _page(runtime, actor, document_id, data)


@post(f"{_PATH}/reply", sync_to_thread=True)
def reply(runtime: Runtime, actor: Actor, document_id: str, data: URLEncodedBody[ReplyForm]) -> Redirect:
    send_reply(runtime, actor, document_id, data.replies_to, data.choices)
    return see("contracts", document_id, "negotiation")


@post(f"{_PATH}/agreement", sync_to_thread=True)
def agree(runtime: Runtime, actor: Actor, document_id: str, data: URLEncodedBody[AgreeingForm]) -> Redirect:
    agree_round(runtime, actor, document_id, data.round, data.name)
    return see("contracts", document_id, "negotiation")


ROUTES = [negotiation, record_stored, record_upload, preview, reply, agree]
