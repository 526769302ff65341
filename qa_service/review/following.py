"""Keeps each current analysis in step with the register. No model is called, and other rules keep their findings."""

from uuid import UUID

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, select

from qa_service.actors.actor import PINCITE, Actor
from qa_service.errors import Conflict
from qa_service.library.lookup import find_document, parse_id
from qa_service.reading.terms.field import Field
from qa_service.reading.terms.kinds import is_same
from qa_service.register.current import IS_SETTLED, Current, current_terms, hold_documents, refresh
from qa_service.register.families.family import family_of
from qa_service.register.service import Correcting, correct_term
from qa_service.register.tables import Entry
from qa_service.register.terms import BUILT_IN, CLAUSE_TERMS
from qa_service.review.analyses import Analysis, Assessed, get_analysis, load_analysis, record_analysis, store_analysis
from qa_service.review.checks.run import check_rules
from qa_service.review.checks.subject import Subject
from qa_service.review.playbooks.rules import Rule
from qa_service.review.results import Verdict
from qa_service.review.risk.assess import assess_risk
from qa_service.review.stored import IS_CURRENT, describe_analyses, find_flags, reopen_if_flagged, rules_of
from qa_service.review.tables import AnalysisRow
from qa_service.runtime import Runtime
from retrieval.catalog import find_cards
from retrieval.tables import Collection, Document

_MOST_TO_WAIT_FOR = 20  # contracts; the jobs do the rest
_IS_BEHIND = IS_CURRENT & (~IS_SETTLED | (col(AnalysisRow.checked_revision) != Entry.revision))
_DOCUMENTS = select(AnalysisRow.document_id).join(Document).join(Entry, col(Entry.document_id) == Document.id)


def follow_register(runtime: Runtime, *conditions: ColumnElement[bool]) -> None:
    """For the documents that the conditions admit. Whatever shows flags calls this first, and so does a job."""
    with runtime.session() as session:
        behind = session.exec(_DOCUMENTS.where(_IS_BEHIND, *conditions).distinct().limit(_MOST_TO_WAIT_FOR)).all()
    for document_id in behind:
        refresh(runtime, document_id)
        _follow(runtime, document_id)


def current_analysis(
    runtime: Runtime, actor: Actor, document_id: str | UUID, *, playbook: str | None = None
) -> Analysis | None:
    """Of the newest version: the latest by that playbook, or by any."""
    follow_register(runtime, col(Document.id) == parse_id(document_id), actor.documents())
    with runtime.snapshot() as session:
        own = col(AnalysisRow.document_id) == find_document(session, actor, document_id).id
        found = [
            each for each in describe_analyses(session, actor, own, IS_CURRENT) if playbook in (None, each.playbook)
        ]
    return get_analysis(runtime, actor, found[-1].id) if found else None


def correct_analysis(runtime: Runtime, actor: Actor, analysis_id: str | UUID, asked: Correcting) -> Analysis:
    """Returns the analysis that replaces this one. Of two who correct the same one at once, the second is told."""
    with runtime.snapshot() as session:
        seen = load_analysis(session, actor, analysis_id)

    def check(session: Session) -> None:
        if not session.exec(_DOCUMENTS.where(col(AnalysisRow.id) == seen.id, IS_CURRENT, ~_IS_BEHIND)).first():
            raise Conflict(
                "A later analysis, correction or version replaces this analysis. Open that one, and correct it there."
            )

    follow_register(runtime, col(Document.id) == seen.document_id)
    correct_term(runtime, actor, seen.document_id, asked, check=check)
    return current_analysis(runtime, actor, seen.document_id, playbook=seen.playbook) or seen


def _follow(runtime: Runtime, document_id: UUID) -> None:
    own = [col(AnalysisRow.document_id) == document_id, IS_CURRENT]
    with runtime.snapshot() as session:
        if not (cards := find_cards(session, col(Document.id) == document_id)):
            return
        family, current = family_of(runtime, session, PINCITE, cards[0]), current_terms(runtime, session, cards[0])
        own_companies = session.get_one(Collection, cards[0].collection_id).own_companies
        own.append(col(AnalysisRow.checked_revision) != current.revision)
        rows = session.exec(select(AnalysisRow).where(*own).order_by(col(AnalysisRow.number))).all()
        findings = {
            row.id: [
                (rule, Verdict(**dict(flag)))
                for rule, flag in zip(
                    rules_of(session, row.id), find_flags(session, PINCITE, col(AnalysisRow.id) == row.id), strict=True
                )
            ]
            for row in rows
        }
    if not current.revision:  # it has changed again, and that change's job will follow
        return
    subjects = {
        row.id: Subject(runtime, family, perspective=row.perspective, own_companies=own_companies) for row in rows
    }
    again = {row.id: _checked_again(subjects[row.id], current, row, findings[row.id]) for row in rows}
    with runtime.session() as session, session.begin():
        if not hold_documents(session, cards[0], current.document_ids):
            return
        replacing = []
        for old in session.exec(select(AnalysisRow).where(*own).order_by(col(AnalysisRow.number))).all():
            if old.id in again and old.checked_revision < current.revision:
                old.checked_revision = current.revision
                if checked := again[old.id]:
                    replacing.append(row := _successor(old, current))
                    store_analysis(session, row, *checked)
        for row in replacing:
            record_analysis(session, PINCITE, row, load_analysis(session, PINCITE, row.id))
        reopen_if_flagged(session, document_id)


def _checked_again(
    subject: Subject, current: Current, row: AnalysisRow, findings: list[tuple[Rule, Verdict]]
) -> tuple[Assessed, list[tuple[Rule, Verdict]]] | None:
    """None if no term that it holds has changed."""
    then = Assessed.model_validate(row.body)
    before, now = (
        {each.field: each.corrected_at for each in listed}.items() for listed in (then.corrections, current.in_force)
    )
    changed = {name for name, _ in before ^ now if name in BUILT_IN}
    # One that had lapsed before the analysis was made is no news to it. Only an earlier release's lacks that doubt.
    lapsed = {
        each.field for each in current.corrections if each.state == "to_review" and each.corrected_at < row.created_at
    }
    changed |= {name for name, field in then.read.items() if not _says_the_same(field, current[name], name in lapsed)}
    if not changed:
        return None
    changed |= {CLAUSE_TERMS[name].name for name in changed & CLAUSE_TERMS.keys()}
    verdicts = [
        (
            rule,
            verdict
            if changed.isdisjoint([*rule.term_names, *(["parties"] if rule.whose else [])])
            else check_rules([rule], subject, current, None)[0].verdict,
        )
        for rule, verdict in findings
    ]
    own = subject.family.own
    clauses, risk, _ = assess_risk(
        own.source,
        own.labels,
        current.fields,
        perspective=row.perspective,
        own_companies=subject.own_companies,
        family=subject.family,
        rated_before=[each for each in then.clauses if each.checked_by == "model"],
    )
    return Assessed(read=current.fields, corrections=current.in_force, clauses=clauses, risk=risk), verdicts


def _says_the_same(then: Field, now: Field, has_lapsed_correction: bool) -> bool:
    has_same_doubts = then.doubts == now.doubts or (has_lapsed_correction and then.doubts == now.doubts[:-1])
    return then.outcome == now.outcome and has_same_doubts and is_same(then, now)


def _successor(old: AnalysisRow, current: Current) -> AnalysisRow:
    kept = old.model_dump(exclude={"id", "body", "document_ids", "created_by", "created_at"})
    return AnalysisRow(**kept, document_ids=list({*old.document_ids, *current.document_ids}), created_by=PINCITE.name)
