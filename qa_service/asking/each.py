"""Answers a plan that reads contracts: puts a question to each of them, or gives their key terms."""

from collections import Counter
from dataclasses import dataclass, field, replace
from uuid import UUID

from qa_service.actors.actor import Actor
from qa_service.asking.examination import Gathered, compose_each, gather
from qa_service.asking.key_terms import rows_of_key_terms
from qa_service.asking.paging import Paging, label_of, said_by, shared_citations
from qa_service.asking.plans.plan import Plan
from qa_service.asking.results import NOT_FOUND, Kind, PortfolioAnswer, Row
from qa_service.asking.rows import dropped_note, unread_rows
from qa_service.asking.search import hybrid_hits, index_notes
from qa_service.cursors import cursor_after
from qa_service.library.scope import Scope
from qa_service.reading.evidence import Composition, Evidence, Match, Outcome
from qa_service.reading.question import understand
from qa_service.runtime import Runtime
from retrieval.bulk import is_among
from retrieval.catalog import Card, find_cards
from retrieval.tables import Document

FEW = 20  # contracts; so many are each read by the engine, which may be a model
_ANSWERING_FIRST = [Match.PRESENT, Match.UNDETERMINED, Match.DENIED, Match.SILENT]


@dataclass
class Reading:
    """Gathered while the database is open, and composed after."""

    kind: Kind = "comparison"
    rows: list[Row] = field(default_factory=list)
    gathered: list[Gathered] = field(default_factory=list)  # for each question
    notes: list[str] = field(default_factory=list)
    unreadable: int = 0
    composition: Composition = field(default_factory=Composition)

    @property
    def evidence(self) -> list[Evidence]:
        return [each for own in self.gathered for each in own.evidence]

    @property
    def about(self) -> set[UUID]:
        return {each.member.id for own in self.gathered for each in own.proposed}

    def answer(self, runtime: Runtime, paging: Paging) -> PortfolioAnswer:
        read, self.composition = compose_each(runtime, self.gathered)
        rows = [*read, *self.rows]
        if self.kind == "best_matches":
            rows.sort(key=lambda row: _ANSWERING_FIRST.index(row.match))
        for row in rows:
            row.selected = None if row.match == Match.UNDETERMINED else row.match != Match.SILENT
        engine = runtime.engine_name if self.evidence or not rows else "local"
        answer = _answer_of(rows, self.kind, engine, paging)
        answer.unreadable = self.unreadable
        answer.notes = [*self.notes, *dropped_note(self.composition)]
        answer.notes += [each.doubt for own in self.gathered[:1] for each in own.proposed]
        return answer


def read_each(runtime: Runtime, actor: Actor, scope: Scope, plan: Plan, as_asked: str | None, top_k: int) -> Reading:
    reading, total = Reading(unreadable=scope.size.not_read + scope.size.partly_read), scope.size.documents
    is_whole = as_asked and len(plan.questions) == 1
    questions = [understand(runtime, each, as_asked=as_asked if is_whole else None) for each in plan.questions]
    if is_whole and as_asked and len(plan.contracts or ()) == 1 and questions[0].text.count("the party") > 1:
        questions = [replace(questions[0], to_read=as_asked)]  # or the reader could not tell who does what to whom
    if total <= FEW or not questions:
        cards = _in_named_order(find_cards(scope.session, *scope.conditions), plan.contracts or [])[:FEW]
        reading.notes += [f"Of {total:,} contracts, the first {FEW} are shown. A table holds any number."] * (
            total > FEW
        )
    else:
        most = min(top_k, FEW)
        hits = hybrid_hits(runtime, scope, questions[0].query, cap=1, top_k=most)
        places = {text_id: at for at, text_id in enumerate(list(dict.fromkeys(hit.text_id for hit in hits))[:most])}
        cards = find_cards(scope.session, *scope.conditions, is_among(Document.text_id, places))
        cards.sort(key=lambda card: places[card.text_id])
        reading.kind = "best_matches"
        reading.notes += [
            f"Of {total:,} contracts, the {len(cards)} with the closest passages were read, so others may match too.",
            *index_notes(runtime, scope),
        ]
    reading.gathered = [gather(runtime, actor, scope, cards, each, is_portfolio=True) for each in questions]
    reading.rows = ([] if questions else rows_of_key_terms(runtime, scope.session, cards)) + unread_rows(scope)
    return reading


def _in_named_order(cards: list[Card], named: list[UUID]) -> list[Card]:
    places = {document_id: at for at, document_id in enumerate(named)}
    return sorted(cards, key=lambda card: places.get(card.document_id, 0))


def _answer_of(every: list[Row], kind: Kind, engine: str, paging: Paging) -> PortfolioAnswer:
    counts, rows = Counter(row.match for row in every), every[paging.offset : paging.end]
    answering = [row for row in rows if row.selected]
    answer = PortfolioAnswer(
        answer=NOT_FOUND,
        outcome=Outcome.ABSENT,
        engine=engine,
        kind=kind,
        rows=rows,
        next_cursor=cursor_after(paging.end, len(every)),
        searched=len(every),
        selected=counts[Match.PRESENT] + counts[Match.DENIED],
        unjudged=counts[Match.UNDETERMINED],
    ).counting(counts)
    if answer.selected:
        answer.outcome, answer.citations = Outcome.FOUND, shared_citations(answering, paging)
        answer.answer = "\n\n".join(map(said_by, rows if kind == "comparison" else answering))
    elif answer.unjudged:
        reasons = dict.fromkeys(row.reason for row in rows if row.reason)
        answer.outcome, answer.reason = Outcome.UNDETERMINED, " ".join(list(reasons)[:3]) or "See the rows."
        answer.answer, answer.citations = f"Could not tell. {answer.reason}", shared_citations(rows, paging)
    if len(every) == len(rows) == 1:
        answer.confidence, answer.feedback = rows[0].confidence, rows[0].feedback
        if kind == "comparison" and answering:
            answer.lead, answer.verdict = rows[0].lead, rows[0].verdict
            answer.answer = f"{rows[0].answer}\nThis is from {label_of(rows[0])}."
            answer.citations = rows[0].citations if rows[0].checks else answer.citations
    return answer
