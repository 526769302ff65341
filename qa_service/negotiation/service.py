"""The steps of a negotiation: record a draft, reply to it, and agree one."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from pathlib import PurePath
from uuid import UUID

from ingest.readers.word.document import DOCX
from qa_service.actors.actor import Actor, Role
from qa_service.archive.uploads import upload_document
from qa_service.audit.trail import record
from qa_service.drafting.draft import Draft
from qa_service.drafting.opening import File
from qa_service.drafting.redline.asks import Picks
from qa_service.drafting.redline.audience import Audience
from qa_service.drafting.redline.planning import Ask, Planner
from qa_service.drafting.redline.preview import previews
from qa_service.drafting.redline.service import mark_up, stored_file
from qa_service.errors import Conflict, InvalidInput, NotFound
from qa_service.library.documents import OriginalFile, get_document, get_original
from qa_service.library.links import Status as Signing
from qa_service.library.links import statuses_of
from qa_service.library.lookup import find_document, require_card
from qa_service.library.pages import naming_the_file
from qa_service.negotiation.differences import Difference
from qa_service.negotiation.exchange import Record, our_round, their_round
from qa_service.negotiation.files import accepted_copy, read_markup
from qa_service.negotiation.replies import Move, cover_note, next_moves
from qa_service.negotiation.results import Comment, Negotiation, Reply
from qa_service.negotiation.stored import (
    Sending,
    Talks,
    add_round,
    find_talks,
    planner_for,
    require_talks,
    standings_of,
)
from qa_service.negotiation.tables import NegotiationRow
from qa_service.register.families.links import set_status
from qa_service.review.following import current_analysis
from qa_service.review.playbooks.store import DEFAULT_PLAYBOOK, find_playbook
from qa_service.review.risk.perspective import find_sides
from qa_service.runtime import Runtime
from qa_service.wording import counted
from retrieval.tables import Collection as CollectionRow

_NO_TRACKING = "Only a Word file shows tracked changes, so every change in this one is listed as untracked."


@dataclass(frozen=True)
class Choices:
    """The reply is the one that Pincite proposes, with `picks` added, and less `skip` and `concede`.

    A point that is skipped stays open. `theirs` are the other side's authors, whose comments and names stay.
    """

    picks: Picks = field(default_factory=Picks)
    skip: Collection[str] = ()
    concede: Collection[str] = ()
    theirs: Collection[str] = ()
    cover_note: str | None = None


def find_negotiation(runtime: Runtime, actor: Actor, document_id: str | UUID) -> Negotiation | None:
    with runtime.snapshot() as session:
        talks = find_talks(session, actor, document_id)
    return talks.shown() if talks else None


def get_negotiation(runtime: Runtime, actor: Actor, document_id: str | UUID) -> Negotiation:
    with runtime.snapshot() as session:
        return require_talks(session, actor, document_id).shown()


def record_round(
    runtime: Runtime,
    actor: Actor,
    document_id: str | UUID,
    sending: Sending,
    file: File | None = None,
    *,
    playbook: str | None = None,
    perspective: str | None = None,
) -> Negotiation:
    """The `file` becomes the contract's next version. With none, the round is its newest version as it stands.

    The first round begins the negotiation, and needs our side. A later one may change the playbook or the side.
    """
    if sending.sent_on and sending.sent_on > datetime.now(UTC).date() + timedelta(days=1):
        raise InvalidInput(
            f"A draft cannot have been sent on {sending.sent_on}, which is still to come. Check the date."
        )
    talks = _talks_for(runtime, actor, document_id, playbook, perspective)
    if file and not talks.rounds:
        raise Conflict("The stored version is the first round. Record who sent that, with no file, and then this one.")
    if talks.rounds and file is None and talks.document.version == talks.rounds[-1].version:
        raise InvalidInput(
            f"Version {talks.document.version} is already round {len(talks.rounds)}. Give the new draft's file."
        )
    version = (
        upload_document(runtime, actor, *file, version_of=talks.document.id).version if file else talks.document.version
    )
    if talks.rounds and (version, sending.sender) == (talks.rounds[-1].version, talks.rounds[-1].sender):
        raise Conflict(f"This file is already round {len(talks.rounds)}. Check that it is the right one.")
    planner = planner_for(runtime, actor, talks.terms, version=version)
    body = _read_against_last(runtime, actor, talks, planner, sending) if talks.rounds else Record()
    return _added(runtime, actor, talks, planner, sending, body)


def propose_reply(runtime: Runtime, actor: Actor, document_id: str | UUID, choices: Choices | None = None) -> Reply:
    """Nothing is stored."""
    with runtime.snapshot() as session:
        talks = require_talks(session, actor, document_id, Role.REVIEWER)
    _check_waiting(talks)
    choices, planner = choices or Choices(), planner_for(runtime, actor, talks.terms, text_id=talks.rounds[-1].text_id)
    shown, source = talks.shown(), planner.checker.draft.source
    moves = next_moves(planner, shown.points, shown.rounds, talks.last)
    picked = _picked(moves, choices, shown)
    edits = planner.plan(picked)
    others = planner.plan([each.ask for each in moves if each.ask.key not in {ask.key for ask in picked}])
    return Reply(
        replies_to=len(talks.rounds),
        edits=previews(planner, edits),
        others=previews(planner, others),
        advice={each.ask.key: each.advice for each in moves},
        cover_note=cover_note(_spoken(talks.name), source, edits, shown.rounds[-1], list(choices.concede)),
    )


def send_reply(
    runtime: Runtime, actor: Actor, document_id: str | UUID, replies_to: int, choices: Choices
) -> Negotiation:
    """Marks up the last round's file, and stores that as our round and the next version. Pincite sends nothing."""
    with runtime.snapshot() as session:
        talks = require_talks(session, actor, document_id, Role.REVIEWER)
    _check_turn(talks, replies_to)
    _check_waiting(talks)
    planner, shown = planner_for(runtime, actor, talks.terms, text_id=talks.rounds[-1].text_id), talks.shown()
    picked = _picked(next_moves(planner, shown.points, shown.rounds, talks.last), choices, shown)
    if not picked and not choices.concede:
        raise Conflict("No point is open, so there is nothing to reply. Pick a change, or agree this round.")
    redline = mark_up(runtime, actor, stored_file(runtime, actor, planner), picked, Audience(False, choices.theirs))
    number, source = len(talks.rounds) + 1, planner.checker.draft.source
    filename = f"{PurePath(talks.rounds[0].filename).stem}.round-{number}{PurePath(redline.filename).suffix}"
    version = upload_document(runtime, actor, filename, redline.data, version_of=talks.document.id).version
    sent = planner_for(runtime, actor, talks.terms, version=version)
    made = [each for each in redline.edits if not each.is_skipped]
    body = our_round(number, Difference(source, sent.checker.draft.source), talks.last.standings, edits=made)
    body.conceded = _keys(choices.concede, shown)
    body.cover_note = choices.cover_note or cover_note(
        _spoken(talks.name), source, made, shown.rounds[-1], body.conceded
    )
    body.warnings = [
        *(f"{each.ask.title}: {each.remark}" for each in redline.edits if each.remark),
        *(f"Removed {line}." for line in redline.report.removed),
        *(f"Kept {line}." for line in redline.report.kept),
    ]
    return _added(runtime, actor, talks, sent, Sending("us", actor.name), body)


def agree_round(runtime: Runtime, actor: Actor, document_id: str | UUID, number: int, typed_name: str) -> Negotiation:
    """A commitment: a person makes it, by typing the contract's name. The points that are still open are recorded."""
    with runtime.session() as session, session.begin():
        talks = require_talks(session, actor, document_id, Role.REVIEWER, lock=True)
        actor.require_person("agree a round")
        _check_turn(talks, number)
        if " ".join(typed_name.split()).casefold() != talks.name.casefold():
            raise InvalidInput("That is not the contract's name, so nothing was agreed. Type its name as it is shown.")
        last = talks.rounds[-1]
        if last.agreed_at:
            raise Conflict(f"{last.agreed_by} has already agreed round {number}.")
        last.agreed_by, last.agreed_at = actor.name, datetime.now(UTC)
        shown = talks.shown()
        left = [each.title for each in shown.points if each.state in ("open", "to_check")]
        record(
            session,
            actor,
            "round.agreed",
            [talks.document.id],
            {"number": number, "version": last.version, "open": left},
        )
    return shown


def agreed_text(runtime: Runtime, actor: Actor, document_id: str | UUID) -> OriginalFile:
    """The agreed round's file. A Word file has its changes accepted and its comments removed."""
    with runtime.snapshot() as session:
        talks = require_talks(session, actor, document_id)
    if talks.shown().state != "agreed":
        raise NotFound("The last round has not been agreed, so there is no agreed text yet.")
    file = get_original(runtime, actor, document_id, version=talks.rounds[-1].version)
    with naming_the_file(file.filename):
        data = runtime.parsers.run(accepted_copy, file.data) if file.media_type == DOCX else file.data
    return OriginalFile(
        f"{PurePath(talks.rounds[0].filename).stem}.agreed{PurePath(file.filename).suffix}", file.media_type, data
    )


def _talks_for(
    runtime: Runtime, actor: Actor, document_id: str | UUID, playbook: str | None, perspective: str | None
) -> Talks:
    """Those that are stored, or new ones. A review that has been made lends its playbook and its side."""
    with runtime.snapshot() as session:
        talks = find_talks(session, actor, document_id, Role.REVIEWER)
    if talks and not (playbook or perspective):
        return talks
    if talks:
        playbook, perspective = playbook or talks.terms.playbook, perspective or talks.terms.party
    elif analysis := current_analysis(runtime, actor, document_id, playbook=playbook):
        playbook, perspective = analysis.playbook, perspective or analysis.perspective
    with runtime.snapshot() as session:
        document = find_document(session, actor, document_id)
        source = runtime.shelf.source(session, require_card(session, actor, document_id))
        sides = find_sides(source, perspective, session.get_one(CollectionRow, document.collection_id).own_companies)
        book = find_playbook(session, playbook or DEFAULT_PLAYBOOK)
    if sides.yours is None:
        cause = f'"{perspective}" is not one side of this contract' if perspective else "Say which party you are"
        names = "; ".join(each.name for each in sides.all)
        raise InvalidInput(
            f"{cause}. "
            + (f"Give one of these: {names}." if names else "No party could be read: correct its parties first.")
        )
    terms = NegotiationRow(document_id=document.id, playbook=book.name, party=sides.yours.name)
    return replace(talks, terms=terms) if talks else Talks(get_document(runtime, actor, document_id), terms, [], [])


def _read_against_last(runtime: Runtime, actor: Actor, talks: Talks, planner: Planner, sending: Sending) -> Record:
    last, number, source = talks.rounds[-1], len(talks.rounds) + 1, planner.checker.draft.source
    if sending.sender == "us":
        # A draft that we went on editing in Word takes the place of our last, so it is read against theirs.
        base = next((each for each in reversed(talks.rounds) if each.sender == "them"), talks.rounds[0])
        difference = Difference(
            planner_for(runtime, actor, talks.terms, text_id=base.text_id).checker.draft.source, source
        )
        return our_round(number, difference, Record.model_validate(base.body).standings, earlier=talks.last)
    before = planner_for(runtime, actor, talks.terms, text_id=last.text_id).checker.draft.source
    difference = Difference(before, source)
    file, previous = (
        get_original(runtime, actor, source.document_id, version=each) for each in (source.version, last.version)
    )
    if file.media_type != DOCX:
        return their_round(number, difference, talks.last, difference).model_copy(update={"warnings": [_NO_TRACKING]})
    with naming_the_file(file.filename):
        earlier = previous.data if previous.media_type == DOCX else None
        markup = runtime.parsers.run(read_markup, file.data, earlier, follows_ours=last.sender == "us")
    untouched = (
        Difference(before, Draft.from_file(file.filename, markup.untouched).source) if markup.untouched else difference
    )
    body = their_round(number, difference, talks.last, untouched)
    body.authors, body.comments = (
        markup.authors,
        [Comment(author=author, words=words) for author, words in markup.comments],
    )
    if untracked := sum(not each.is_tracked for each in body.changes):
        body.warnings = [f"Their file has {counted(untracked, 'change')} that it does not show as tracked."]
    return body


def _added(
    runtime: Runtime, actor: Actor, talks: Talks, planner: Planner, sending: Sending, body: Record
) -> Negotiation:
    body.standings = standings_of(planner)
    rungs = {each.key: each.rung for each in body.standings}
    comments = {each.key for each in talks.last.requests if each.is_comment} if talks.rounds else set()
    for response in body.responses:
        response.rung = rungs.get(response.key)
        # A comment has no words of ours to compare, so the rule says whether they did as it asked.
        if response.key in comments and response.rung in ("preferred", "fallback"):
            response.answer = "accepted"
    shown = add_round(runtime, actor, talks, planner.checker.draft, sending, body)
    with runtime.snapshot() as session:
        is_unmarked = statuses_of(session, [talks.document.id]).get(talks.document.id) == Signing.UNMARKED
    if is_unmarked:  # or what we have only asked for would be counted among the terms in force
        set_status(runtime, actor, talks.document.id, Signing.DRAFT)
    return shown


def _check_turn(talks: Talks, number: int) -> None:
    if number != len(talks.rounds):
        raise Conflict(f"The last round is {len(talks.rounds)}, not {number}. Look at that one first.")
    if talks.document.version != talks.rounds[-1].version:
        raise Conflict(f"Version {talks.document.version} is newer than round {number}. Record who sent it first.")


def _check_waiting(talks: Talks) -> None:
    if talks.last.requests:
        raise Conflict(
            "Our last round still waits for their answer. To change it, edit its file and record that as ours."
        )


def _picked(moves: list[Move], choices: Choices, shown: Negotiation) -> list[Ask]:
    """Picks are added to what is proposed, and take the place of its wording."""
    left_out = {*_keys(choices.skip, shown, moves), *_keys(choices.concede, shown)}
    picked = {each.key: each for each in choices.picks.among([move.ask for move in moves])}
    asks = (picked.get(each.ask.key, each.ask) for each in moves if each.is_proposed or each.ask.key in picked)
    return [each for each in asks if each.key not in left_out]


def _keys(typed: Collection[str], shown: Negotiation, moves: Collection[Move] = ()) -> list[str]:
    known = {key.casefold(): key for key in (*(each.key for each in shown.points), *(each.ask.key for each in moves))}
    for name in (each for each in typed if each.casefold() not in known):
        raise InvalidInput(f"{name[:60]!r} is not one of the points. Those are: {', '.join(known.values()) or 'none'}.")
    return [known[each.casefold()] for each in typed]


def _spoken(name: str) -> str:
    return name.title() if name.isupper() else name
