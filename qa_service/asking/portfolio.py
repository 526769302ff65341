"""Answers a question across contracts: plans it, says what was not understood, and runs the plan."""

import time
from dataclasses import dataclass, field, replace
from typing import Any
from uuid import UUID

from sqlmodel import Session, col, select

from qa_service.actors.actor import Actor
from qa_service.asking import each
from qa_service.asking.flags.routing import answer_about_flags, is_about_flags
from qa_service.asking.history import past_question
from qa_service.asking.naming import Namer
from qa_service.asking.paging import Paging
from qa_service.asking.planning.by_model import plan_by_model
from qa_service.asking.planning.conditions import condition_asked
from qa_service.asking.planning.planner import READS, Planned, plan_question
from qa_service.asking.plans.askable import Terms, askable, check_plan
from qa_service.asking.plans.judging import Judging
from qa_service.asking.plans.listing import answer_of
from qa_service.asking.plans.plan import Plan, leaves
from qa_service.asking.plans.selecting import Selector
from qa_service.asking.plans.words import plan_in_words
from qa_service.asking.recording import record_answer
from qa_service.asking.results import PortfolioAnswer
from qa_service.asking.rows import dropped_note
from qa_service.errors import InvalidInput
from qa_service.library.links import is_amendment_within
from qa_service.library.scope import Scope, Selection, select_scope
from qa_service.reading.evidence import Composition, Evidence, Outcome
from qa_service.register.current import settle
from qa_service.register.deadlines.service import today
from qa_service.register.tables import ProposedAmendment
from qa_service.review.following import follow_register
from qa_service.runtime import Runtime
from qa_service.wording import counted
from retrieval.tables import Document

_FIRST_PAGE = Paging()
_MOST_READ_MEANWHILE = 100  # contracts that the register's job has not come to yet


@dataclass
class _Answered:
    answer: PortfolioAnswer
    about: set[UUID] = field(default_factory=set)  # besides those of its rows
    evidence: list[Evidence] = field(default_factory=list)
    composition: Composition = field(default_factory=Composition)


def ask_portfolio(
    runtime: Runtime,
    actor: Actor,
    asked: str | Plan,
    selection: Selection,
    paging: Paging = _FIRST_PAGE,
    *,
    follows: int | None = None,
) -> PortfolioAnswer:
    """`follows` is the audit event of the answer before, whose scope a follow-up keeps."""
    started, question = time.monotonic(), asked if isinstance(asked, str) else None
    planned, terms, calls = _planned(runtime, actor, asked, selection, follows)
    plan = planned.plan
    if plan.want == "flags":
        narrowed = selection if plan.contracts is None else replace(selection, document_ids=plan.contracts)
        return answer_about_flags(runtime, actor, plan.questions[0], narrowed, offset=paging.offset)
    if planned.not_understood:
        answered = _Answered(_declined(planned, terms))
    else:
        answered = _run(runtime, actor, plan, terms, selection, paging, question)
    answer, composition = answered.answer, answered.composition
    answer.plan, answer.read_as, answer.not_understood = plan, plan_in_words(plan, terms), planned.not_understood
    answer.needs_its_plan = not planned.not_understood and (question is None or planned.follows)
    answer.notes = [*planned.notes, *answer.notes, *(f"{row.filename}: {n}" for row in answer.rows for n in row.notes)]
    answer.suggestions += planned.suggestions
    composition.record["calls"] = [*calls, *composition.record.get("calls", [])]
    about = answered.about | {row.document_id for row in answer.rows}
    about |= {cited.document_id for row in answer.rows for cited in row.citations}
    about |= {cited.document_id for row in answer.rows for check in row.checks for cited in check.citations}
    about.update(planned.suggestions.values())  # so that a deleted contract's parties leave the audit trail
    read_as = answer.read_as.removeprefix("Read as: ")
    words = question or read_as[0].upper() + read_as[1:]
    return record_answer(
        runtime, actor, words, answer, about=about, started=started, evidence=answered.evidence, composition=composition
    )


def one_of(question: str | None, plan: Plan | None) -> str | Plan:
    if asked := None if question and plan else question or plan:
        return asked
    raise InvalidInput("Give a `question` or a `plan`: a string or an object, and not both.")


def run_plan(runtime: Runtime, actor: Actor, plan: Plan, selection: Selection, rows: int) -> PortfolioAnswer:
    """For a chart or a file. It is not recorded, and the caller does that if any contract's words are shown."""
    if plan.want == "flags":
        raise InvalidInput("An answer about flags is not a list of contracts. The review queue has them.")
    planned, terms, _ = _planned(runtime, actor, plan, selection, None)
    return _run(runtime, actor, planned.plan, terms, selection, Paging(size=rows), None).answer


def plan_of(runtime: Runtime, actor: Actor, question: str, selection: Selection) -> Planned:
    """With no model, so that the same words always give the same plan."""
    with runtime.snapshot() as session:
        scope = select_scope(session, actor, selection)
        return plan_question(runtime, scope, askable(session), question, today(), None, has_flags=False)


def bring_up_to_date(runtime: Runtime, actor: Actor, plan: Plan) -> None:
    """What the plan is about to look at."""
    if plan.want not in READS or plan.conditions or plan.contracts is None:
        settle(runtime, actor.documents(), most=_MOST_READ_MEANWHILE)
    if {"flags", "review"} & {plan.of, plan.by, *(own.term for own in leaves(plan.conditions))}:
        follow_register(runtime, actor.documents())


def _planned(
    runtime: Runtime, actor: Actor, asked: str | Plan, selection: Selection, follows: int | None
) -> tuple[Planned, Terms, list[dict[str, Any]]]:
    earlier = past_question(runtime, actor, None, follows).answer.plan if follows else None
    has_flags = isinstance(asked, str) and is_about_flags(runtime, actor, asked, selection)
    with runtime.snapshot() as session:
        scope, terms = select_scope(session, actor, selection), askable(session)
        if isinstance(asked, Plan):
            check_plan(asked, terms)
            return Planned(asked), terms, []
        planned = plan_question(runtime, scope, terms, asked, today(), earlier, has_flags=has_flags)
    if not (planned.not_understood and runtime.model):
        return planned, terms, []
    plan, call = plan_by_model(runtime.model, asked, terms, today())
    return Planned(plan, notes=["The model wrote this plan."]) if plan else planned, terms, [call]


def _declined(planned: Planned, terms: Terms) -> PortfolioAnswer:
    words = " or ".join(f"“{each}”" for each in planned.not_understood)
    reason = f"Pincite did not understand {words} as something that a contract or its review could tell."
    plan = planned.plan
    if plan.conditions or plan.of or plan.by or plan.questions:
        reason += f" It can answer the rest: {plan_in_words(plan, terms).removeprefix('Read as: ')}"
    return PortfolioAnswer(
        answer=f"Could not tell. {reason}", outcome=Outcome.UNDETERMINED, reason=reason, engine="local"
    )


def _run(
    runtime: Runtime, actor: Actor, plan: Plan, terms: Terms, selection: Selection, paging: Paging, question: str | None
) -> _Answered:
    bring_up_to_date(runtime, actor, plan)
    with runtime.snapshot() as session:
        scope = scope_of(session, actor, selection, plan)
        judging = Judging(runtime, Selector(actor, scope, terms, plan, today()))
        judging.judge(question)
        if plan.want not in READS:
            return _listed(runtime, judging, paging, question or "")
        unjudged = len(judging.selector.having(None)) if plan.conditions else 0
        scope = scope.only(judging.selector.having(True)) if plan.conditions else scope
        if swept := _swept(plan, scope):
            judging = Judging(runtime, Selector(actor, scope, terms, swept, today()))
            judging.judge(question)
            answered = _listed(runtime, judging, paging, plan.questions[0])
        else:
            reading = each.read_each(runtime, actor, scope, plan, question, paging.top_k)
    if not swept:
        answer = reading.answer(runtime, paging)
        answered = _Answered(answer, reading.about, reading.evidence, reading.composition)
        if plan.conditions and answer.found:
            answer.answer = f"{plan_in_words(plan, terms)}\n\n{answer.answer}"
    if unjudged:
        _with_unjudged(answered.answer, f"Whether {counted(unjudged, 'other contract')} fit could not be judged.")
    return answered


def scope_of(session: Session, actor: Actor, selection: Selection, plan: Plan) -> Scope:
    """An amendment is read as part of its agreement, and is not counted beside it. A list has each id asked for."""
    scope = select_scope(session, actor, selection)
    scope = scope if plan.contracts is None else scope.only(plan.contracts)
    if plan.want == "list" and selection.document_ids is not None:
        return scope
    conditions = [*scope.conditions, ~is_amendment_within(scope.conditions)]
    if plan.want not in READS:  # one that waits to be linked is a doubt on its agreement's terms
        agreement = select(Document.id).where(Document.id == ProposedAmendment.parent_id, *scope.conditions)
        waiting = select(ProposedAmendment.document_id).where(agreement.correlate(ProposedAmendment).exists())
        conditions.append(col(Document.id).not_in(waiting.correlate(None)))
    return Scope(session, conditions)


def _swept(plan: Plan, scope: Scope) -> Plan | None:
    """Too many to read, but the register has what is asked of each."""
    if len(plan.questions) != 1 or scope.size.documents <= each.FEW:
        return None
    condition = condition_asked(plan.questions[0])
    return Plan(conditions=[condition]) if condition and condition.term != "question" else None


def _listed(runtime: Runtime, judging: Judging, paging: Paging, asked: str) -> _Answered:
    selector = judging.selector
    answer, about = answer_of(runtime, selector, asked, paging)
    answer.pending, answer.unreadable = judging.pending, selector.scope.unreadable
    answer.engine = runtime.engine_name if judging.evidence else "local"
    answer.notes += dropped_note(judging.composition)
    if judging.pending:
        answer.notes.append(f"Still to be read for this: {counted(judging.pending, 'contract')}. Ask again to go on.")
    names = [name for own in leaves(selector.plan.conditions) if own.term == "parties" for name in own.values]
    if names and not answer.selected:
        nearest = Namer(runtime, selector.scope, "").suggestions(names)
        answer.suggestions, about = [*nearest], about | {*nearest.values()}
        answer.notes += [f"The nearest names are: {'; '.join(nearest)}."] * bool(nearest)
    return _Answered(answer, about, judging.evidence, judging.composition)


def _with_unjudged(answer: PortfolioAnswer, doubt: str) -> None:
    if answer.outcome == Outcome.ABSENT:
        answer.outcome, answer.reason, answer.answer = Outcome.UNDETERMINED, doubt, f"Could not tell. {doubt}"
    else:
        answer.notes.append(doubt)
