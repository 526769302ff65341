"""Analyses a contract against a playbook, and keeps every analysis readable."""

import json
import time
from collections import defaultdict
from dataclasses import replace
from typing import Any
from uuid import UUID

from pydantic import BaseModel
from sqlalchemy import func
from sqlmodel import Session, col, select

from qa_service.actors.actor import Actor, Role
from qa_service.audit.trail import record
from qa_service.errors import Conflict
from qa_service.library.lookup import find_card, find_document, no_such, parse_id, require_card
from qa_service.reading.terms.by_model import with_claims
from qa_service.reading.terms.declared import in_words
from qa_service.reading.terms.field import Field
from qa_service.register.by_model import consult_model
from qa_service.register.corrections import Correction
from qa_service.register.current import Current, current_terms, hold_documents, settle
from qa_service.register.families.family import Family, family_of
from qa_service.review.checks.run import check_rules
from qa_service.review.checks.subject import Subject
from qa_service.review.playbooks.rules import Rule
from qa_service.review.playbooks.store import DEFAULT_PLAYBOOK, find_playbook
from qa_service.review.results import AnalysisInfo, Finding, Verdict
from qa_service.review.risk.assess import assess_risk
from qa_service.review.risk.perspective import find_sides
from qa_service.review.risk.report import RatedClause, Risk
from qa_service.review.stored import describe_analyses, find_flags, reopen_if_flagged, rules_of, select_findings
from qa_service.review.tables import AnalysisFinding, AnalysisRow, FindingRow
from qa_service.review.wording import plainly
from qa_service.runtime import Runtime
from qa_service.telemetry import stage
from retrieval.catalog import Card
from retrieval.tables import Collection, Document


class Assessed(BaseModel):
    """What an analysis stores beside its findings."""

    read: dict[str, Field]  # the register's terms at the time
    corrections: list[Correction]
    clauses: list[RatedClause]
    risk: Risk


class Analysis(AnalysisInfo):
    """`fields` are the register's, as they were then. `notes` say what has changed since the analysis was made."""

    filename: str
    fields: dict[str, Field]
    fields_in_words: dict[str, str]
    corrections: list[Correction]
    findings: list[Finding]
    clauses: list[RatedClause]
    risk: Risk
    notes: list[str]


@stage("analyze")
def analyze_document(
    runtime: Runtime,
    actor: Actor,
    document_id: str | UUID,
    *,
    playbook: str | None = None,
    perspective: str | None = None,
) -> Analysis:
    """A finding that comes out as it did before keeps its id, and any decision on it."""
    started = time.monotonic()
    with runtime.snapshot() as session:
        document = find_document(session, actor, document_id, Role.REVIEWER)
        own_companies = session.get_one(Collection, document.collection_id).own_companies
        book = find_playbook(session, playbook or DEFAULT_PLAYBOOK)
    family, current, calls = terms_to_check(runtime, actor, document_id)
    model, own, card = runtime.model, family.own, family.own.card
    subject = Subject(runtime, family, perspective=perspective, own_companies=own_companies)
    checked = check_rules(book.rules, subject, current, model)
    assessed = assess_risk(
        own.source,
        own.labels,
        current.fields,
        perspective=perspective,
        own_companies=own_companies,
        model=model,
        family=family,
    )
    calls += [call for each in checked for call in each.calls] + assessed.calls
    reading = Assessed(read=current.fields, corrections=current.in_force, clauses=assessed.clauses, risk=assessed.risk)
    row = AnalysisRow(
        document_id=card.document_id,
        version=card.version,
        text_id=card.text_id,
        playbook=book.name,
        playbook_version=book.version,
        perspective=perspective,
        engine=runtime.engine_name,
        family=family.fingerprint,
        checked_revision=current.revision,
        document_ids=current.document_ids,
        created_by=actor.name,
    )
    with runtime.session() as session, session.begin():
        if not hold_documents(session, card, current.document_ids):
            raise Conflict("The document was changed while it was being analysed. Analyse it again.")
        store_analysis(
            session, row, reading, [(rule, each.verdict) for rule, each in zip(book.rules, checked, strict=True)]
        )
        analysis = load_analysis(session, actor, row.id)
        record_analysis(session, actor, row, analysis, calls=calls, seconds=round(time.monotonic() - started, 3))
        reopen_if_flagged(session, card.document_id)
    return analysis


def terms_to_check(
    runtime: Runtime, actor: Actor, document_id: str | UUID
) -> tuple[Family, Current, list[dict[str, Any]]]:
    """A model reads them first, if there is one and it has not yet. Also returns its calls."""
    calls: list[dict[str, Any]] = []
    failures: dict[str, list[Field]] = {}
    if runtime.model:
        with runtime.snapshot() as session:
            family = family_of(runtime, session, actor, require_card(session, actor, document_id))
        calls, failures = consult_model(runtime, family)
    settle(runtime, col(Document.id) == parse_id(document_id), actor.documents())
    with runtime.snapshot() as session:
        card = require_card(session, actor, document_id)
        family, current = family_of(runtime, session, actor, card), current_terms(runtime, session, card)
    unread = {name: field for name, field in current.fields.items() if field.checked_by != "person"}
    return family, replace(current, terms=current.terms | with_claims(unread, failures)), calls


def get_analysis(runtime: Runtime, actor: Actor, analysis_id: str | UUID) -> Analysis:
    with runtime.snapshot() as session:
        analysis = load_analysis(session, actor, analysis_id)
        analysis.notes = _changes_since(runtime, session, actor, analysis)
        return analysis


def load_analysis(session: Session, actor: Actor, analysis_id: str | UUID) -> Analysis:
    wanted = col(AnalysisRow.id) == parse_id(analysis_id, "analysis")
    for info in describe_analyses(session, actor, wanted):
        reading = Assessed.model_validate(session.get_one(AnalysisRow, info.id).body)
        flags = find_flags(session, actor, wanted)
        fields = reading.read
        return Analysis(
            **dict(info),
            filename=flags[0].filename,
            fields=fields,
            fields_in_words={name: in_words(name, field) for name, field in fields.items()},
            corrections=reading.corrections,
            findings=[Finding(**dict(flag)) for flag in flags],
            clauses=reading.clauses,
            risk=reading.risk,
            notes=[],
        )
    raise no_such(analysis_id, "analysis")


def store_analysis(session: Session, row: AnalysisRow, reading: Assessed, verdicts: list[tuple[Rule, Verdict]]) -> None:
    """The caller holds the documents."""
    last = select(func.max(AnalysisRow.number)).where(AnalysisRow.document_id == row.document_id)
    row.number, row.body = (session.exec(last).one() or 0) + 1, reading.model_dump(mode="json")
    earlier = select_findings(FindingRow).where(
        AnalysisRow.document_id == row.document_id,
        AnalysisRow.text_id == row.text_id,
        AnalysisRow.playbook == row.playbook,
    )
    known: dict[str, list[FindingRow]] = defaultdict(list)
    for each in session.exec(earlier.order_by(col(AnalysisRow.number).desc())):
        known[_identity(row, Rule.model_validate(each.definition), Verdict.model_validate(each.verdict))].append(each)
    session.add(row)
    session.flush()
    for position, (rule, verdict) in enumerate(verdicts):
        new = _finding_row(row, rule, verdict)
        # A decision stands if the rule has become less severe, but not if it has become more.
        same = (each for each in known[_identity(row, rule, verdict)] if each.severity in rule.severity.and_above())
        finding = next(same, new)
        session.add(finding)
        session.flush()
        link = AnalysisFinding(analysis_id=row.id, position=position, finding_id=finding.id)
        if finding.definition != new.definition:
            link.definition, link.severity = new.definition, new.severity
        session.add(link)


def record_analysis(session: Session, actor: Actor, row: AnalysisRow, analysis: Analysis, **more: Any) -> None:
    record(session, actor, "document.analyzed", row.document_ids, {"analysis": analysis, **more})


def _identity(analysis: AnalysisRow, rule: Rule, verdict: Verdict) -> str:
    """What was found. A rule's reasons and wording are left out, or a rewording would leave the decisions behind."""
    # A model words the same verdict differently each time. Without a quote, though, its note is all that there is.
    note = None if verdict.checked_by == "model" and verdict.citations else plainly(verdict.note, names=False)
    spans = [(cited.text_id, cited.span) for cited in verdict.citations]
    asked = [analysis.text_id, analysis.playbook, rule.id, rule.policy]
    return json.dumps([*asked, verdict.status, verdict.checked_by, note, spans], default=str)


def _finding_row(analysis: AnalysisRow, rule: Rule, verdict: Verdict) -> FindingRow:
    return FindingRow(
        document_id=analysis.document_id,
        playbook=analysis.playbook,
        rule=rule.id,
        status=verdict.status,
        severity=rule.severity,
        definition=rule.model_dump(mode="json", exclude_defaults=True),
        verdict=verdict.model_dump(mode="json"),
        document_ids=analysis.document_ids,
    )


def _tests(rules: list[Rule]) -> list[tuple[str, str]]:
    return [(rule.id, rule.requirement) for rule in rules]


def _is_for_another_side(runtime: Runtime, session: Session, actor: Actor, card: Card, analysis: Analysis) -> bool:
    if not (companies := session.get_one(Collection, card.collection_id).own_companies):
        return analysis.risk.party is not None
    family = family_of(runtime, session, actor, card)
    sides = (find_sides(each.source, None, companies).yours for each in (family.binding[0], family.own))
    return analysis.risk.party != next((each.name for each in sides if each), None)


def _changes_since(runtime: Runtime, session: Session, actor: Actor, analysis: Analysis) -> list[str]:
    if not analysis.current:
        return ["A later analysis, or a later version of the document, replaces this one."]
    notes = []
    card = find_card(session, actor, analysis.document_id)
    if card and card.text_id != analysis.text_id:
        notes.append("The file has been read again since. Analyse it again.")
    elif (
        card
        and family_of(runtime, session, actor, card).fingerprint != session.get_one(AnalysisRow, analysis.id).family
    ):
        notes.append("The documents linked to this one have changed since. Analyse it again.")
    elif card and not analysis.perspective and _is_for_another_side(runtime, session, actor, card, analysis):
        notes.append("The collection's own companies have changed since, and with them your side. Analyse it again.")
    book = find_playbook(session, analysis.playbook)
    if book.version != analysis.playbook_version:
        notes.append(f"The playbook is now at version {book.version}. Analyse the document again to use it.")
    elif not book.version and _tests(book.rules) != _tests(rules_of(session, analysis.id)):
        notes.append(
            "This release of Pincite has changed the playbook's rules. Analyse the document again to use them."
        )
    return notes
