"""Tools that follow a negotiation and draft our replies. None agrees a round: that takes a person."""

from datetime import date
from typing import Annotated, Literal

from pydantic import Field

from qa_service.drafting.compare.results import Piece
from qa_service.drafting.redline.asks import Picks
from qa_service.inputs import Name, VersionNumber, Words
from qa_service.mcp.arguments import Content, Cursor, DocumentId, Filename, Playbook, given_file, page_of
from qa_service.mcp.caller import User
from qa_service.mcp.views import View
from qa_service.negotiation import service
from qa_service.negotiation.results import Negotiation, Point
from qa_service.negotiation.service import Choices
from qa_service.negotiation.stored import Sending

Keys = Annotated[list[Name] | None, Field(max_length=500)]
_MARKS = {"same": "{}", "removed": "[-{}-]", "added": "{{+{}+}}"}


class PointView(View):
    """In `history`, words are [-removed-] and {+added+}. `rung` is where their draft stands on our ladder."""

    key: str
    title: str
    state: str
    rung: str | None = None
    history: list[str]


class NegotiationView(View):
    """The file of `round` is the contract's `version`. Open points come first."""

    state: str
    round: int
    version: int
    party: str
    playbook: str
    cover_note: str | None = None
    notes: list[str]
    points: list[PointView]
    next_cursor: str | None = None


class EditView(View):
    key: str
    action: str
    is_proposed: bool
    words: str | None = None
    advice: str
    remark: str | None = None


class ReplyView(View):
    """`version` is set once the reply is saved."""

    replies_to: int
    version: int | None = None
    cover_note: str
    edits: list[EditView]


def get_negotiation(user: User, document_id: DocumentId, cursor: Cursor = None) -> NegotiationView:
    """Show a negotiation's points: what each side asked, accepted, rejected, countered or changed untracked."""
    return _view(service.get_negotiation(user.runtime, user.actor, document_id), cursor)


def record_round(
    user: User,
    document_id: DocumentId,
    sender: Literal["them", "us"] = "them",
    content_base64: Content = None,
    filename: Filename = None,
    sent_by: Name | None = None,
    sent_on: date | None = None,
    playbook: Playbook = None,
    perspective: Annotated[Name | None, Field(description="Your side: a party's name, or a role.")] = None,
) -> NegotiationView:
    """Add a draft as a negotiation's next round. With no file it is the stored version, as the first must be."""
    file = given_file(filename, content_base64) if content_base64 else None
    sending = Sending(sender, sent_by, sent_on)
    talks = service.record_round(
        user.runtime, user.actor, document_id, sending, file, playbook=playbook, perspective=perspective
    )
    return _view(talks, None)


def draft_reply(
    user: User,
    document_id: DocumentId,
    replies_to: Annotated[
        VersionNumber | None, Field(description="The last round, to save the reply. Else a preview.")
    ] = None,
    add: Keys = None,
    fallback: Keys = None,
    skip: Keys = None,
    reworded: Annotated[dict[Name, Words] | None, Field(max_length=500, description="Other words, by key.")] = None,
) -> ReplyView:
    """Propose our redline and cover note for the last round. Saving sends nothing, and only a person can agree."""
    choices = Choices(Picks(add or (), fallback or (), reworded or {}), skip or ())
    reply = service.propose_reply(user.runtime, user.actor, document_id, choices)
    edits = [
        EditView.of(
            each,
            is_proposed=is_proposed,
            words=" ".join(_marked(one.pieces) for one in each.passages) if is_proposed else None,
            advice=reply.advice[each.key],
        )
        for is_proposed, listed in ((True, reply.edits), (False, reply.others))
        for each in listed
    ]
    if replies_to is None:
        return ReplyView.of(reply, edits=edits)
    made = service.send_reply(user.runtime, user.actor, document_id, replies_to, choices).rounds[-1]
    return ReplyView.of(reply, edits=edits, version=made.version, cover_note=made.cover_note)


def _view(talks: Negotiation, cursor: str | None) -> NegotiationView:
    last = talks.rounds[-1]
    shown, following = page_of([PointView.of(each, history=_history(each)) for each in talks.points], cursor)
    newer = [f"Version {talks.unrecorded_version} is no round yet. Call record_round."] * bool(talks.unrecorded_version)
    return NegotiationView.of(
        talks,
        round=last.number,
        version=last.version,
        cover_note=last.cover_note,
        notes=last.warnings + newer,
        points=shown,
        next_cursor=following,
    )


def _history(point: Point) -> list[str]:
    return [
        " ".join([f"Round {step.round}: {step.what.rstrip('.')}.", *(_marked(each.pieces) for each in step.passages)])
        for step in point.history
    ]


def _marked(pieces: list[Piece]) -> str:
    return "".join(_MARKS[each.kind].format(each.text) for each in pieces)
