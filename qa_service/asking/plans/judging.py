"""Decides the conditions that SQL cannot, for just those contracts that the other conditions leave in doubt."""

import re
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from uuid import UUID

from cachetools import TTLCache
from sqlmodel import select

from qa_service.asking.examination import Gathered, gather
from qa_service.asking.feedback.examples import cards_corrected_on
from qa_service.asking.mentions import rows_of_mentions
from qa_service.asking.plans.askable import DEADLINES, IN_A_CLAUSE, values_of
from qa_service.asking.plans.compiling import holds, in_whole_years, needs_judging
from qa_service.asking.plans.deadlines import rows_of_dates, uncounted
from qa_service.asking.plans.plan import Condition, leaves
from qa_service.asking.plans.selecting import Selector
from qa_service.asking.results import Row
from qa_service.asking.terms import row_of_term
from qa_service.reading.evidence import Composition, Evidence, Match
from qa_service.reading.local_engine import LocalEngine
from qa_service.reading.model.engine import engine_of
from qa_service.reading.model.figures import unsupported_figures
from qa_service.reading.question import understand
from qa_service.reading.terms.kinds import PLACE
from qa_service.register.current import terms_of_many
from qa_service.register.tables import Entry
from qa_service.runtime import Runtime
from qa_service.values.periods import find_periods
from qa_service.values.places import find_places, places_within
from retrieval.bulk import is_among
from retrieval.catalog import Card, find_cards
from retrieval.tables import Document

READ_AT_ONCE, READ_BY_A_MODEL = 100, 20  # contracts for one request; the next goes on from there
_SENTENCES_OF_EACH = 5
_ASKS_FOR_A_VALUE = re.compile(r"(?i)\W*(?:wh(?:at|en|ere|ich|o)|how)\b")  # any contract that answers it fits

# By asker, engine, question, contract and the changes to it. No contract's words are stored for a passing question.
_read: TTLCache[tuple[object, ...], Row] = TTLCache(100_000, ttl=3600)
_reading = threading.Lock()


@dataclass
class Judging:
    """`pending` contracts have still to be read."""

    runtime: Runtime
    selector: Selector
    pending: int = 0
    evidence: list[Evidence] = field(default_factory=list)
    composition: Composition = field(default_factory=Composition)

    def judge(self, as_asked: str | None) -> None:
        selector = self.selector
        conditions = list(dict.fromkeys(leaves(selector.plan.conditions)))
        open_ = [each for each in conditions if needs_judging(each, selector.terms[each.term])]
        for condition in sorted(open_, key=lambda each: each.term == "question"):
            if condition.term in DEADLINES:
                afresh = uncounted(selector, condition)
                ids = selector.having(None, is_among(Document.id, afresh)) if afresh else []
            else:
                ids = selector.having(None)
            selector.judged[condition] = {row.document_id: row for row in self._rows(condition, ids)}
        if as_asked and len(conditions) == 1 and not conditions[0].values[conditions[0].term == "question" :]:
            self._corrected(conditions[0], as_asked)

    def _rows(self, condition: Condition, ids: list[UUID]) -> Iterator[Row]:
        runtime, scope = self.runtime, self.selector.scope.only(ids)
        if not ids:
            return
        if condition.term == "question":
            yield from self._read(condition.values[0], ids)
        elif condition.term == "mentions":
            for rows in zip(*(rows_of_mentions(runtime, scope, each) for each in condition.values), strict=True):
                yield next((row for row in rows if row.match == Match.PRESENT), rows[0])
        elif condition.term in DEADLINES:
            yield from rows_of_dates(runtime, self.selector, condition, self._cards(ids))
        else:
            term, cards = self.selector.terms[condition.term], self._cards(ids)
            current = terms_of_many(runtime, scope.session, cards, [term.name])
            yield from (self._tested(condition, row_of_term(each, term, current[each.document_id])) for each in cards)

    def _cards(self, ids: list[UUID]) -> list[Card]:
        return find_cards(self.selector.scope.session, is_among(Document.id, ids))

    def _tested(self, condition: Condition, row: Row) -> Row:
        """A clause's words must give one answer, or it cannot be told."""
        if row.match != Match.PRESENT:
            return row
        wanted, quote = values_of(condition, self.selector.terms[condition.term]), row.citations[0].supporting_quote
        if IN_A_CLAUSE[condition.term] is PLACE:
            within = {name for each in wanted for name in places_within(str(each.value))}
            named = {each.name for each in find_places(quote)} - ({"United States"} - within)
            verdicts = {bool(within & named)} if named else set()
        else:
            limits = [in_whole_years(each.calendar_days or 0) for each in wanted]
            verdicts = {
                holds(condition.op, in_whole_years(each.days), limits) for each in find_periods(quote) if each.days
            }
        if len(verdicts) == 1:
            return row.model_copy(update={"match": Match.PRESENT if verdicts.pop() else Match.DENIED})
        reason = "It has such a clause, but whether that fits could not be told."
        return row.model_copy(update={"match": Match.UNDETERMINED, "reason": reason, "lead": None, "verdict": None})

    def _read(self, question: str, ids: list[UUID]) -> list[Row]:
        runtime, session = self.runtime, self.selector.scope.session
        changes = dict(
            session.exec(select(Entry.document_id, Entry.changes).where(is_among(Entry.document_id, ids))).all()
        )
        keys = {each: (self.selector.actor.id, runtime.engine_name, question, each, changes[each]) for each in ids}
        with _reading:
            known = {each: row for each, key in keys.items() if (row := _read.get(key))}
        waiting = self._cards([each for each in ids if each not in known])
        cards = waiting[: READ_BY_A_MODEL if runtime.model else READ_AT_ONCE]
        self.pending += len(waiting) - len(cards)
        if not cards:
            return list(known.values())
        gathered = self._gather(cards, question, question)
        self.evidence += gathered.evidence
        if gathered.evidence:
            self.composition = engine_of(runtime).compose(question, gathered.evidence)
        rows = [_as_yes_or_no(row, question) for row in gathered.rows(self.composition)]
        with _reading:
            _read.update({keys[row.document_id]: row for row in rows if not (self.composition.failure or row.feedback)})
        return [*known.values(), *rows]

    def _gather(self, cards: list[Card], question: str, as_asked: str) -> Gathered:
        asked, selector = understand(self.runtime, question, as_asked=as_asked), self.selector
        return gather(
            self.runtime,
            selector.actor,
            selector.scope,
            cards,
            asked,
            is_list=True,
            is_portfolio=True,
            fewest=_SENTENCES_OF_EACH,
        )

    def _corrected(self, condition: Condition, as_asked: str) -> None:
        """Nothing else speaks for a contract on which a person has answered this very question."""
        scope = self.selector.scope
        if cards := cards_corrected_on(scope.session, as_asked, *scope.conditions):
            gathered = self._gather(cards, as_asked, as_asked)
            rows = gathered.rows(LocalEngine().compose(as_asked, gathered.evidence))
            self.selector.judged.setdefault(condition, {}).update(
                {row.document_id: row for row in rows if row.feedback}
            )


def _as_yes_or_no(row: Row, question: str) -> Row:
    """A passage on the subject is not yet a yes, nor is one that lacks the question's figure: no reader compares."""
    if row.match != Match.PRESENT or _ASKS_FOR_A_VALUE.match(question):
        return row
    has_figures = not unsupported_figures(question, [each.supporting_quote for each in row.citations])
    if row.verdict in ("yes", "conditional") and has_figures:
        return row
    if row.verdict == "no":
        return row.model_copy(update={"match": Match.DENIED})
    reason = "This passage bears on it, but whether it means yes or no could not be told."
    return row.model_copy(
        update={"match": Match.UNDETERMINED, "reason": reason, "answer": None, "lead": None, "verdict": None}
    )
