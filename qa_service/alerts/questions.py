"""Saved questions. Each is asked again daily, as the person who saved it, and what differs is kept to be told."""

import hashlib
import json
import logging
from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime, timedelta
from typing import Any, NamedTuple
from uuid import UUID

from pydantic import BaseModel
from sqlalchemy import ColumnElement, delete, update
from sqlalchemy.orm import defer
from sqlmodel import Session, col, select

from qa_service.access.collections import find_collection
from qa_service.actors.actor import Actor
from qa_service.alerts.audience import Audience, audience_of, audiences
from qa_service.alerts.dates import names_among
from qa_service.alerts.results import ChangedAnswer, Contract
from qa_service.alerts.tables import AnswerChange, QuestionRow, Recipient
from qa_service.asking.flags.routing import is_about_flags
from qa_service.asking.planning.planner import READS
from qa_service.asking.plans.askable import askable, check_plan
from qa_service.asking.plans.judging import Judging
from qa_service.asking.plans.plan import Plan
from qa_service.asking.plans.selecting import Selector
from qa_service.asking.plans.words import plan_in_words
from qa_service.asking.portfolio import bring_up_to_date, plan_of, run_plan, scope_of
from qa_service.errors import Conflict, InvalidInput, NotFound, PinciteError
from qa_service.library.scope import Selection
from qa_service.reading.evidence import Match
from qa_service.register.deadlines.service import today
from qa_service.runtime import Runtime
from qa_service.wording import counted
from retrieval.bulk import is_among
from retrieval.tables import Collection, Document

MOST_QUESTIONS = 20  # for each person
_MOST_ROWS = 200  # of a ranking, or of contracts that are each read
_UNTOLD_KEPT = timedelta(days=90)  # for someone who has no address
_FIGURES = "figures"  # a key beside the contracts' ids
_IS_IN = "in"  # in place of a hash, where all that matters is whether a contract fits
_ABOUT_FLAGS = "A question about flags cannot be saved. Ask for the contracts that have them, or use the digest."
_log = logging.getLogger(__name__)


class SavedQuestion(BaseModel):
    """`contracts` are in its answer. `problem` says why it could not be asked the last time."""

    id: UUID
    question: str
    plan: Plan | None
    collection: str | None
    contracts: int
    saved_at: datetime
    checked_on: date
    changed_on: date | None
    problem: str | None


class _Answer(NamedTuple):
    hashes: dict[str, str]
    unjudged: set[str]


def save_question(
    runtime: Runtime, actor: Actor, question: str | None, plan: Plan | None = None, collection: str | None = None
) -> SavedQuestion:
    """With a `plan`, that is what is run, and the question is only its name."""
    with runtime.session() as session:
        place = find_collection(session, actor, collection).id if collection else None
        if plan:
            check_plan(plan, terms := askable(session))
            question = question or plan_in_words(plan, terms).removeprefix("Read as: ")
    if not question:
        raise InvalidInput("Give a `question`, or a `plan`.")
    stored = plan.model_dump(mode="json", exclude_defaults=True) if plan else None
    hashes = _answer(runtime, actor, plan or question, Selection(collection=collection), today()).hashes
    with runtime.session() as session, session.begin():
        own = audience_of(session, actor, to_change=True).recipient.id
        earlier = session.exec(_without_answers().where(QuestionRow.recipient_id == own)).all()
        same = [
            each for each, _ in earlier if (each.question, each.plan, each.collection_id) == (question, stored, place)
        ]
        if same:
            return _described(same[0], collection)
        if len(earlier) >= MOST_QUESTIONS:
            raise Conflict(f"You have {MOST_QUESTIONS} saved questions, which is the most. Remove one first.")
        row = QuestionRow(
            recipient_id=own,
            question=question,
            plan=stored,
            collection_id=place,
            checked_on=today(),
            contracts=len(hashes.keys() - {_FIGURES}),
            answer=hashes,
        )
        session.add(row)
    return _described(row, collection)


def save_as_asked(
    runtime: Runtime, actor: Actor, question: str, plan: Plan, collection: str | None, *, needs_its_plan: bool
) -> SavedQuestion:
    """For an answer on the screen. Its words are preferred, since a plan's dates stand still."""
    stands_alone = not (needs_its_plan or plan_of(runtime, actor, question, Selection(None, collection)).not_understood)
    return save_question(runtime, actor, question, None if stands_alone else plan, collection)


def list_questions(runtime: Runtime, actor: Actor) -> list[SavedQuestion]:
    with runtime.snapshot() as session:
        own = _without_answers().where(QuestionRow.recipient_id == audience_of(session, actor).recipient.id)
        return [_described(*each) for each in session.exec(own.order_by(col(QuestionRow.saved_at)))]


def forget_question(runtime: Runtime, actor: Actor, question_id: UUID) -> None:
    with runtime.session() as session, session.begin():
        own = audience_of(session, actor).recipient.id
        if not session.exec(delete(QuestionRow).filter_by(id=question_id, recipient_id=own)).rowcount:
            raise NotFound("You have no saved question with that id. `GET /alerts/questions` lists them.")


def check_questions(runtime: Runtime, day: date, *, again: bool = False) -> None:
    """Whoever first marks a question with the day asks it. After a crash, the next day's check finds the change."""
    unchecked = select(QuestionRow.id).where(*[] if again else [col(QuestionRow.checked_on) < day])
    with runtime.session() as session:
        question_ids = session.exec(unchecked).all()
    for question_id in question_ids:
        with runtime.session() as session, session.begin():
            taking = update(QuestionRow).where(col(QuestionRow.id) == question_id).values(checked_on=day)
            if not session.exec(taking if again else taking.where(col(QuestionRow.checked_on) < day)).rowcount:
                continue
            row, collection = session.exec(_without_answers().where(QuestionRow.id == question_id)).one()
            askers = audiences(session, col(Recipient.id) == row.recipient_id)
        for asker in askers:
            _check(runtime, asker.actor, row, collection, day)


def untold_of(recipient_id: UUID) -> ColumnElement[bool]:
    """A condition on AnswerChange."""
    return col(AnswerChange.question_id).in_(select(QuestionRow.id).where(QuestionRow.recipient_id == recipient_id))


def changed_answers(session: Session, audience: Audience, delivery_id: UUID, most: int) -> list[ChangedAnswer]:
    """Several days' changes to one answer are netted, so one that changed back is not told."""
    query = select(AnswerChange, QuestionRow.question).join(QuestionRow).where(AnswerChange.delivery_id == delivery_id)
    netted: dict[tuple[UUID, str], tuple[dict[str, str | None], dict[str, str | None]]] = {}
    for change, question in session.exec(query.order_by(col(AnswerChange.found_at))):
        before, after = netted.get((change.question_id, question), ({}, {}))
        netted[change.question_id, question] = change.before | before, after | change.after

    def named(ids: Sequence[UUID]) -> list[Contract]:
        return [
            Contract(document_id=own, name=name) for own, name in names_among(session, audience, ids[:most]).items()
        ]

    def visible(keys: Iterable[str]) -> Sequence[UUID]:
        return session.exec(select(Document.id).where(is_among(Document.id, map(UUID, keys)), audience.sees)).all()

    found = []
    for (question_id, question), (before, after) in netted.items():
        differing = {key for key in before if before[key] != after[key]}
        contracts = differing - {_FIGURES}
        added = visible(key for key in contracts if before[key] is None)
        altered = visible(key for key in contracts if before[key] and after[key])
        removed = [key for key in contracts if after[key] is None]
        if added or altered or removed or _FIGURES in differing:
            found.append(
                ChangedAnswer(
                    question_id=question_id,
                    question=question,
                    added=named(added),
                    added_total=len(added),
                    removed=named(visible(removed)),
                    removed_total=len(removed),
                    altered=named(altered),
                    altered_total=len(altered),
                    figures_changed=_FIGURES in differing,
                )
            )
    return found


def _check(runtime: Runtime, actor: Actor, saved: QuestionRow, collection: str | None, day: date) -> None:
    answer, problem = None, None
    try:
        asked = saved.question if saved.plan is None else Plan.model_validate(saved.plan)
        answer = _answer(runtime, actor, asked, Selection(collection=collection), day)
    except PinciteError as error:
        problem = str(error)
    except Exception:  # one question must not keep everyone's deadlines from being sent
        _log.exception("A saved question could not be asked.", extra={"fields": {"question_id": str(saved.id)}})
        problem = "It could not be asked. The server's log has the cause."
    with runtime.session() as session, session.begin():
        if (row := session.get(QuestionRow, saved.id, with_for_update=True)) is None:
            return
        row.problem = problem
        is_old = col(AnswerChange.found_at) < datetime.now(UTC) - _UNTOLD_KEPT
        session.exec(delete(AnswerChange).where(col(AnswerChange.question_id) == row.id, is_old))
        if answer is None:
            return
        # What could not be told today, as when a model is down, has not thereby changed.
        old = row.answer
        new = answer.hashes | {key: old[key] for key in answer.unjudged & old.keys()}
        if differing := [key for key in old.keys() | new.keys() if old.get(key) != new.get(key)]:
            before, after = ({key: each.get(key) for key in differing} for each in (old, new))
            session.add(AnswerChange(question_id=row.id, before=before, after=after))
            row.answer, row.changed_on, row.contracts = new, day, len(new.keys() - {_FIGURES})


def _answer(runtime: Runtime, actor: Actor, asked: str | Plan, selection: Selection, day: date) -> _Answer:
    plan = asked if isinstance(asked, Plan) else _planned(runtime, actor, asked, selection)
    if plan.want == "flags":
        raise InvalidInput(_ABOUT_FLAGS)
    if plan.want in (*READS, "highest", "lowest"):
        return _row_by_row(runtime, actor, plan, selection)
    bring_up_to_date(runtime, actor, plan)
    with runtime.snapshot() as session:
        check_plan(plan, terms := askable(session))
        judging = Judging(runtime, Selector(actor, scope_of(session, actor, selection, plan), terms, plan, day))
        judging.judge(None)
        _require_whole(judging.pending)
        hashes = dict.fromkeys(map(str, judging.selector.having(True)), _IS_IN)
        unjudged = set(map(str, judging.selector.having(None)))
    if plan.of or plan.by:
        figures = run_plan(runtime, actor, plan, selection, rows=0).model_dump(include={"figures", "groups"})
        hashes[_FIGURES] = _hash(figures)
    return _Answer(hashes, unjudged)


def _row_by_row(runtime: Runtime, actor: Actor, plan: Plan, selection: Selection) -> _Answer:
    """By the words that are cited, since a model words the same answer differently each time."""
    answer = run_plan(runtime, actor, plan, selection, rows=_MOST_ROWS)
    _require_whole(answer.pending)
    if plan.want in READS and answer.next_cursor:
        raise InvalidInput(f"It is put to more than {_MOST_ROWS} contracts. Narrow it, or ask which contracts fit.")
    hashes, unjudged = {}, set()
    for row in answer.rows:
        if row.match == Match.UNDETERMINED:
            unjudged.add(str(row.document_id))
        elif row.match != Match.SILENT if plan.want in READS else row.selected:
            cited = [*row.citations[:1], *(each for check in row.checks for each in check.citations[:1])]
            value = (row.lead if answer.engine == "local" else None) if cited else row.answer  # a person's has no quote
            hashes[str(row.document_id)] = _hash([row.match, value, [each.supporting_quote for each in cited]])
    return _Answer(hashes, unjudged)


def _planned(runtime: Runtime, actor: Actor, question: str, selection: Selection) -> Plan:
    planned = plan_of(runtime, actor, question, selection)
    if planned.plan.want in READS and is_about_flags(runtime, actor, question, selection):
        raise InvalidInput(_ABOUT_FLAGS)
    if planned.not_understood:
        words = " or ".join(f"“{each}”" for each in planned.not_understood)
        raise InvalidInput(f"Pincite did not understand {words}. Reword the question until asking it works.")
    return planned.plan


def _require_whole(pending: int) -> None:
    if pending:
        raise Conflict(
            f"It has still to be read in {counted(pending, 'contract')}. Save it as a term, and ask by that."
        )


def _hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value, default=str).encode()).hexdigest()[:12]


def _without_answers() -> Any:
    return select(QuestionRow, Collection.name).outerjoin(Collection).options(defer(QuestionRow.answer))  # type: ignore[arg-type]  # sqlmodel's columns


def _described(row: QuestionRow, collection: str | None) -> SavedQuestion:
    return SavedQuestion(
        collection=collection,
        **{name: getattr(row, name) for name in SavedQuestion.model_fields.keys() - {"collection"}},
    )
