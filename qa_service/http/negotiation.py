"""Routes for a contract's negotiation."""

from datetime import date

from litestar import Response, get, post
from litestar.concurrency import sync_to_thread
from litestar.datastructures import UploadFile
from litestar.params import MultipartBody
from pydantic import ConfigDict, Field

from ingest.limits import LARGEST_FILE
from qa_service.actors.actor import Actor
from qa_service.drafting.opening import File
from qa_service.http.documents import attachment
from qa_service.http.drafting import Names, Picking
from qa_service.inputs import Body, Name, VersionNumber, Words
from qa_service.negotiation import service
from qa_service.negotiation.results import Negotiation, Reply, Sender
from qa_service.negotiation.service import Choices
from qa_service.negotiation.stored import Sending
from qa_service.runtime import Runtime

FORM_FIELDS = 64 * 1024  # bytes beside the file
_PATH = "/documents/{document_id:str}/negotiation"


class RoundRequest(Body):
    sender: Sender = "them"
    sent_by: Name | None = None
    sent_on: date | None = Field(default=None, description="Today, if left out.")
    playbook: Name | None = None
    perspective: Name | None = Field(default=None, description="Your side. The collection's own company, if left out.")

    @property
    def sending(self) -> Sending:
        return Sending(self.sender, self.sent_by, self.sent_on)


class RoundUpload(RoundRequest):
    model_config = ConfigDict(arbitrary_types_allowed=True)

    file: UploadFile


class ReplyChoices(Picking):
    skip: Names = Field(default_factory=list, description="Points to leave out for now. They stay open.")
    concede: Names = Field(default_factory=list, description="Points to let go.")
    theirs: Names = Field(default_factory=list, description="The other side's authors, whose comments and names stay.")
    cover_note: Words | None = None

    @property
    def choices(self) -> Choices:
        return Choices(self.picks, self.skip, self.concede, self.theirs, self.cover_note)


class ReplyRequest(ReplyChoices):
    replies_to: VersionNumber = Field(description="The number of the last round.")


class Agreeing(Body):
    round: VersionNumber
    name: Words = Field(description="The negotiation's `name`, as a person has typed it.")


@get(_PATH, sync_to_thread=True)
def get_negotiation(runtime: Runtime, actor: Actor, document_id: str) -> Negotiation:
    """Show a contract's rounds, and its points with the history of each."""
    return service.get_negotiation(runtime, actor, document_id)


@post(_PATH, sync_to_thread=True)
def record_stored(runtime: Runtime, actor: Actor, document_id: str, data: RoundRequest | None = None) -> Negotiation:
    """Record the contract's newest version as a round. The first begins the negotiation."""
    data = data or RoundRequest()
    return service.record_round(
        runtime, actor, document_id, data.sending, playbook=data.playbook, perspective=data.perspective
    )


@post(f"{_PATH}/rounds", request_max_body_size=LARGEST_FILE + FORM_FIELDS)
async def record_upload(
    runtime: Runtime, actor: Actor, document_id: str, data: MultipartBody[RoundUpload]
) -> Negotiation:
    """Add a draft as the next version and round, and read it against the round before."""
    file = File(data.file.filename or "", await data.file.read())
    return await sync_to_thread(
        service.record_round,
        runtime,
        actor,
        document_id,
        data.sending,
        file,
        playbook=data.playbook,
        perspective=data.perspective,
    )


@post(f"{_PATH}/reply/preview", status_code=200, sync_to_thread=True)
def propose_reply(runtime: Runtime, actor: Actor, document_id: str, data: ReplyChoices | None = None) -> Reply:
    """See the edits and the cover note that Pincite proposes. Nothing is stored."""
    return service.propose_reply(runtime, actor, document_id, (data or ReplyChoices()).choices)


@post(f"{_PATH}/reply", sync_to_thread=True)
def send_reply(runtime: Runtime, actor: Actor, document_id: str, data: ReplyRequest) -> Negotiation:
    """Make our round. Its file is the contract's next version, for you to download and send."""
    return service.send_reply(runtime, actor, document_id, data.replies_to, data.choices)


@post(f"{_PATH}/agreement", status_code=200, sync_to_thread=True)
def agree(runtime: Runtime, actor: Actor, document_id: str, data: Agreeing) -> Negotiation:
    """Agree the last round. It is a commitment, which a person makes and an agent may not."""
    return service.agree_round(runtime, actor, document_id, data.round, data.name)


@get(f"{_PATH}/agreed", sync_to_thread=True)
def agreed_text(runtime: Runtime, actor: Actor, document_id: str) -> Response[bytes]:
    """Download the agreed text, with its changes accepted and its comments removed."""
    return attachment(*service.agreed_text(runtime, actor, document_id))


ROUTES = [get_negotiation, record_stored, record_upload, propose_reply, send_reply, agree, agreed_text]
