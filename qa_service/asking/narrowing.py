"""Keeps a list, such as the deadlines or a table, to the contracts that some words describe: "owned by Dana"."""

from datetime import date
from typing import NamedTuple
from uuid import UUID

from qa_service.actors.actor import Actor
from qa_service.asking.plans.askable import askable
from qa_service.asking.plans.judging import Judging
from qa_service.asking.plans.selecting import Selector
from qa_service.asking.plans.words import node_in_words
from qa_service.asking.portfolio import bring_up_to_date, plan_of, scope_of
from qa_service.errors import InvalidInput
from qa_service.library.scope import Selection
from qa_service.register.deadlines.schedule import Deadlines
from qa_service.register.deadlines.service import list_deadlines, today
from qa_service.runtime import Runtime
from qa_service.wording import counted


class Narrowed(NamedTuple):
    document_ids: list[UUID] | None = None  # None is all
    read_as: str | None = None


def narrow(runtime: Runtime, actor: Actor, only: str | None, selection: Selection) -> Narrowed:
    """A contract that could not be judged is kept, so that nothing is missed for a term that was not read."""
    if not (only := (only or "").strip()):
        return Narrowed()
    planned = plan_of(runtime, actor, f"Show contracts: {only}", selection)
    plan = planned.plan
    if planned.not_understood or plan.want != "list" or not plan.conditions:
        words = " or ".join(f"“{each}”" for each in planned.not_understood if each in only) or f"“{only}”"
        raise InvalidInput(f"Pincite did not understand {words} as a condition. Try words like “under Ohio law”.")
    bring_up_to_date(runtime, actor, plan)
    with runtime.snapshot() as session:
        terms = askable(session)
        selector = Selector(actor, scope_of(session, actor, selection, plan), terms, plan, today())
        Judging(runtime, selector).judge(None)
        fitting, unjudged = selector.having(True), selector.having(None)
    read_as = f"Only where {'; and '.join(node_in_words(each, terms) for each in plan.conditions)}."
    doubt = f" {counted(len(unjudged), 'contract')} could not be judged, and may be shown too." if unjudged else ""
    return Narrowed([*fitting, *unjudged], read_as + doubt)


def deadlines_of(
    runtime: Runtime, actor: Actor, *, only: str | None, collection: str | None, within: str | None, as_of: date | None
) -> Deadlines:
    document_ids, read_as = narrow(runtime, actor, only, Selection(collection=collection))
    found = list_deadlines(runtime, actor, Selection(document_ids, collection), within=within, as_of=as_of)
    return found.model_copy(update={"read_as": read_as})
