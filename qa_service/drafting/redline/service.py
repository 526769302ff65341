"""Returns a contract's own file, marked up for the flags and risks that a reviewer picks."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import PurePath
from typing import NamedTuple
from uuid import UUID

from pydantic import BaseModel

from ingest.readers.pdf import PDF
from ingest.readers.word.document import DOCX
from ingest.rectangles import Rectangle, find_rectangles, page_spans
from qa_service.access.collections import DEFAULT_COLLECTION, list_collections
from qa_service.actors.actor import LOCAL_USER, Actor, Role
from qa_service.drafting.draft import Draft
from qa_service.drafting.opening import File, Stored, open_draft, record_work
from qa_service.drafting.redline.asks import Picks, ask_for_rule, asks_for_risks
from qa_service.drafting.redline.audience import Audience, Report
from qa_service.drafting.redline.checking import Checker, Viewpoint
from qa_service.drafting.redline.planning import Ask, Edit, Planner
from qa_service.drafting.redline.preview import ProposedEdit, preview_of, previews
from qa_service.drafting.redline.writing import Writer
from qa_service.errors import Conflict, InvalidInput
from qa_service.library.documents import get_original
from qa_service.library.lookup import find_document
from qa_service.library.pages import locate_spans, naming_the_file
from qa_service.review.analyses import analyze_document
from qa_service.review.following import current_analysis
from qa_service.review.playbooks.store import DEFAULT_PLAYBOOK, get_playbook
from qa_service.review.results import Status
from qa_service.review.stored import rules_of
from qa_service.runtime import Runtime
from retrieval.contract_text import Span
from retrieval.tables import Collection as CollectionRow
from retrieval.vectors import Embedding

AUTHOR = "Pincite"
_INTERNAL_NAME = ".redline.INTERNAL"
_TO_MARK = (Status.BREACH, Status.MISSING)


class Redline(NamedTuple):
    filename: str
    media_type: str
    data: bytes
    edits: list[Edit]  # as they were made
    report: Report
    unclear: Sequence[str] = ()  # the rules that were left out for that, of a file that has no analysis to say so


class RedlinePreview(BaseModel):
    """`edits` are those that would be made. `others` could be picked too: unclear flags, and risks."""

    playbook: str
    edits: list[ProposedEdit]
    others: list[ProposedEdit]


@dataclass(frozen=True)
class Markable:
    """A file, with all that could be asked about it."""

    planner: Planner
    media_type: str
    data: bytes
    locate: Callable[[list[Span]], list[list[Rectangle]]]

    @property
    def draft(self) -> Draft:
        return self.planner.checker.draft


class _Opened(NamedTuple):
    file: Markable
    playbook: str
    asks: list[Ask]
    picked: list[Ask]
    unclear: list[str]


def redline_contract(
    runtime: Runtime,
    actor: Actor,
    contract: str | UUID | File,
    picks: Picks | None = None,
    *,
    playbook: str | None = None,
    perspective: str | None = None,
    internal: bool = False,
    theirs: Collection[str] = (),
) -> Redline:
    """Of a file that is not kept, or of a stored contract's newest version, which is analysed first if need be.

    With no `picks`, every breach and missing clause is marked, except those that a reviewer has overridden. The file
    is for the other side, whose authors `theirs` names, unless it is `internal`.
    """
    opened = _open(runtime, actor, contract, picks or Picks(), playbook, perspective)
    if not opened.picked:
        nothing = "No rule is breached and no clause is missing, so there is nothing to mark up."
        unclear = f" These are unclear, and can be named as flags: {', '.join(opened.unclear)}." * bool(opened.unclear)
        raise Conflict(nothing + unclear + _side_hint(opened))
    redline = mark_up(runtime, actor, opened.file, opened.picked, Audience(internal, theirs))
    return redline._replace(unclear=opened.unclear)


def preview_redline(
    runtime: Runtime,
    actor: Actor,
    contract: str | UUID | File,
    picks: Picks | None = None,
    *,
    playbook: str | None = None,
    perspective: str | None = None,
) -> RedlinePreview:
    """What `redline_contract` would do."""
    file, name, asks, picked, _ = _open(runtime, actor, contract, picks or Picks(), playbook, perspective)
    rest = [each for each in asks if each.key not in {ask.key for ask in picked}]
    edits, others = (previews(file.planner, file.planner.plan(each)) for each in (picked, rest))
    return RedlinePreview(playbook=name, edits=edits, others=others)


def stored_file(runtime: Runtime, actor: Actor, planner: Planner) -> Markable:
    source = planner.checker.draft.source
    original = get_original(runtime, actor, source.document_id, version=source.version)
    locate = partial(locate_spans, runtime, actor, source.document_id, text_id=str(source.text_id))
    return Markable(planner, original.media_type, original.data, locate)


def mark_up(runtime: Runtime, actor: Actor, file: Markable, asks: Sequence[Ask], audience: Audience) -> Redline:
    draft, user = file.draft, AUTHOR if actor.id == LOCAL_USER.id else actor.name
    _check_format(file)
    edits = file.planner.plan(asks)
    if edits and all(each.is_skipped for each in edits):
        raise Conflict(f"There is nothing to mark up. “{edits[0].ask.title}” was left out: {edits[0].remark}")
    author = f"{user} (internal)" if audience.is_internal else AUTHOR
    with naming_the_file(draft.source.filename):
        writer = Writer(file.planner, file.data, file.media_type, author, audience, runtime.parsers.run, file.locate)
        data, edits, report = writer.write(edits)
    made = [preview_of(each, draft.source).model_dump(exclude={"passages"}) for each in edits]
    result = {"text_id": draft.source.text_id, "marks": made, "removed": report.removed, "kept": report.kept}
    counts = {"marked": len(edits), "internal": audience.is_internal}
    record_work(runtime, actor, "redline.made", [draft], counts=counts, result=result)
    return Redline(_filename(draft, file.media_type, audience), file.media_type, data, edits, report)


def _open(
    runtime: Runtime,
    actor: Actor,
    contract: str | UUID | File,
    picks: Picks,
    playbook: str | None,
    perspective: str | None,
) -> _Opened:
    aliases, unclear, vectors = {}, [], Embedding(runtime.embedder)
    if isinstance(contract, File):
        book = get_playbook(runtime, actor, playbook or DEFAULT_PLAYBOOK)
        # Our side is as it would be for a review of the file, which adds it to the default collection.
        readable = {each.name: each.own_companies for each in list_collections(runtime, actor)}
        viewpoint = Viewpoint(perspective, readable.get(DEFAULT_COLLECTION, []), runtime.embedder, vectors)
        checker = Checker(open_draft(runtime, actor, contract), viewpoint)
        locate = partial(_locate_in, runtime, checker.draft, contract.data)
        file, name = (
            Markable(Planner(checker, book.rules), checker.draft.media_type or "", contract.data, locate),
            book.name,
        )
        _check_format(file)
        found = [(rule, verdict := checker.verdict(rule), verdict.status) for rule in book.rules]
        unclear = [rule.id for rule, _, status in found if status == Status.UNCLEAR and not picks]
    else:
        with runtime.snapshot() as session:
            document = find_document(session, actor, contract, Role.REVIEWER)
            own_companies = session.get_one(CollectionRow, document.collection_id).own_companies
        draft = open_draft(runtime, actor, Stored(contract))
        analysis = current_analysis(runtime, actor, contract, playbook=playbook)
        perspective = perspective or (analysis.perspective if analysis else None)
        if analysis is None or (analysis.text_id, analysis.perspective) != (draft.source.text_id, perspective):
            name = analysis.playbook if analysis else playbook or DEFAULT_PLAYBOOK
            analysis = analyze_document(runtime, actor, contract, playbook=name, perspective=perspective)
        with runtime.snapshot() as session:
            rules = rules_of(session, analysis.id)
            vectors.start_from(session, draft.source.text_id, draft.text)
        checker = Checker(draft, Viewpoint(perspective, own_companies, runtime.embedder, vectors))
        file, name = stored_file(runtime, actor, Planner(checker, rules)), analysis.playbook
        _check_format(file)
        found = [(rule, each, each.final_status) for rule, each in zip(rules, analysis.findings, strict=True)]
        aliases = {str(each.id): each.rule for each in analysis.findings}
    flags = [
        (ask_for_rule(rule, verdict, checker), status) for rule, verdict, status in found if status != Status.MEETS
    ]
    asks = [*(ask for ask, _ in flags), *asks_for_risks(checker)]
    picked = picks.among(asks, aliases) if picks else [ask for ask, status in flags if status in _TO_MARK]
    return _Opened(file, name, asks, picked, unclear)


def _locate_in(runtime: Runtime, draft: Draft, data: bytes, spans: list[Span]) -> list[list[Rectangle]]:
    pages = {
        number: (span.start, draft.text.as_printed[slice(*span)])
        for number, span in page_spans(draft.text, spans).items()
    }
    return runtime.parsers.run(find_rectangles, data, PDF, pages, spans, {})


def _check_format(file: Markable) -> None:
    if file.media_type not in (DOCX, PDF):
        raise InvalidInput(
            f"{file.draft.source.filename} is neither a Word file nor a PDF. Save it as .docx to get a redline."
        )


def _side_hint(opened: _Opened) -> str:
    is_sided = any(each.rule and each.rule.whose for each in opened.asks)
    is_known = opened.file.planner.checker.subject.sides.yours
    return " Some rules depend on which party you are: name your side." if is_sided and not is_known else ""


def _filename(draft: Draft, media_type: str, audience: Audience) -> str:
    stem = PurePath(draft.source.filename).stem.removesuffix(_INTERNAL_NAME)
    return f"{stem}{_INTERNAL_NAME if audience.is_internal else '.redline'}.{'docx' if media_type == DOCX else 'pdf'}"
