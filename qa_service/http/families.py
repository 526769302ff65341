"""Routes for amendments, links and a document's status."""

from litestar import delete, get, put
from pydantic import BaseModel

from qa_service.actors.actor import Actor
from qa_service.inputs import Body
from qa_service.library.links import Relation, Status
from qa_service.register.families import links
from qa_service.register.families.links import FamilyInfo, StatusInfo
from qa_service.register.families.proposals import Proposal
from qa_service.runtime import Runtime
from qa_service.signing.marking import mark_contracts


class LinkChange(Body):
    relation: Relation


class StatusChange(Body):
    status: Status
    despite_blanks: bool = False


class Proposals(BaseModel):
    proposals: list[Proposal]


@get("/documents/{document_id:str}/family", sync_to_thread=True)
def show_family(runtime: Runtime, actor: Actor, document_id: str) -> FamilyInfo:
    """Show a contract's status, the documents linked to it, oldest first, and the links proposed for it."""
    return links.show_family(runtime, actor, document_id)


@get("/links/proposals", sync_to_thread=True)
def list_proposals(runtime: Runtime, actor: Actor, collection: str | None = None) -> Proposals:
    """List the proposed links that wait for a person."""
    return Proposals(proposals=links.list_proposals(runtime, actor, collection))


@put("/documents/{document_id:str}/links/{parent_id:str}", sync_to_thread=True)
def link(runtime: Runtime, actor: Actor, document_id: str, parent_id: str, data: LinkChange) -> FamilyInfo:
    """Say that a document amends another or is governed by it, or confirm an automatic link."""
    return links.link(runtime, actor, document_id, parent_id, data.relation)


@delete("/documents/{document_id:str}/links/{parent_id:str}", status_code=200, sync_to_thread=True)
def unlink(runtime: Runtime, actor: Actor, document_id: str, parent_id: str) -> FamilyInfo:
    """Remove a link, or dismiss a proposal."""
    return links.unlink(runtime, actor, document_id, parent_id)


@put("/documents/{document_id:str}/status", sync_to_thread=True)
def set_status(runtime: Runtime, actor: Actor, document_id: str, data: StatusChange) -> StatusInfo:
    """Mark a contract as a draft, signed or ended."""
    return mark_contracts(runtime, actor, [document_id], data.status, despite_blanks=data.despite_blanks)[0]


ROUTES = [show_family, list_proposals, link, unlink, set_status]
