"""How the other contracts stand on a flag's rule."""

from collections import Counter
from typing import Any, NamedTuple
from uuid import UUID

from sqlalchemy import func
from sqlmodel import col, select

from qa_service.actors.actor import Actor
from qa_service.asking.flags.explaining import decision_in_words
from qa_service.asking.results import Row
from qa_service.errors import Conflict
from qa_service.library.links import Relation
from qa_service.llm.parallel import in_parallel
from qa_service.reading.evidence import Match
from qa_service.register.current import Current, current_terms
from qa_service.register.families.family import Family, family_of
from qa_service.review.checks.run import check_rules
from qa_service.review.checks.subject import Checked, Subject
from qa_service.review.playbooks.rules import Rule
from qa_service.review.results import Flag, Status, Verdict
from qa_service.review.stored import IS_CURRENT, find_flags, last_flag_decision, select_findings
from qa_service.review.tables import FindingRow, FlagDecisionRow
from qa_service.runtime import Runtime
from qa_service.wording import counted
from retrieval.bulk import is_among
from retrieval.catalog import find_cards
from retrieval.tables import Collection, Document

MOST_COMPARED = 20
_DELETED_MEANWHILE = "One of its documents was deleted while it was being checked."
_STATUS_WORDS = {Status.MEETS: "met", Status.BREACH: "breached", Status.MISSING: "missing", Status.UNCLEAR: "unclear"}


class Precedent(NamedTuple):
    summary: str
    rows: list[Row]
    calls: list[dict[str, Any]]
    document_ids: set[UUID]  # all that were read


def find_precedent(runtime: Runtime, actor: Actor, flag: Flag, rule: Rule, family: Family) -> Precedent:
    """Checks the rule afresh on each, so that contracts never analysed count too. Those once decided on come first."""
    same_rule = (col(FindingRow.playbook) == flag.playbook) & (col(FindingRow.rule) == flag.rule)
    others = [actor.documents(), ~is_among(Document.id, family.document_ids), col(Document.text_id).is_not(None)]
    with runtime.snapshot() as session:
        total = session.exec(select(func.count()).select_from(Document).where(*others)).one()
        reviewed = select_findings(FindingRow.document_id).where(
            IS_CURRENT, same_rule, last_flag_decision(FlagDecisionRow.id).is_not(None)
        )
        chosen = select(Document.id).where(*others).limit(MOST_COMPARED)
        ids = list(
            session.exec(
                chosen.order_by(col(Document.id).in_(reviewed.correlate(None)).desc(), col(Document.created_at).desc())
            )
        )
        decided = {
            each.document_id: each
            for each in find_flags(session, actor, IS_CURRENT, same_rule, is_among(Document.id, ids))
        }
        families = [
            family_of(runtime, session, actor, card) for card in find_cards(session, is_among(Document.id, ids))
        ]
        # An amendment is read with its agreement, and is no contract of its own.
        families = [
            each for each in families if not (each.own.relation == Relation.AMENDS and each.own.parent_id in ids)
        ]
        fields = [current_terms(runtime, session, each.own.card) for each in families]
        own_companies = dict(session.exec(select(Collection.id, Collection.own_companies)).all())

    def check(other: Family, own: Current) -> Checked:
        try:
            subject = Subject(runtime, other, own_companies=own_companies[other.own.card.collection_id])
            return check_rules([rule], subject, own, runtime.model)[0]
        except Conflict:
            return Checked(Verdict(status=Status.UNCLEAR, checked_by="code", note=_DELETED_MEANWHILE), [])

    checked = in_parallel(check, families, fields)
    tally = Counter(each.verdict.status for each in checked)
    counts = ", ".join(f"{words} in {tally[status]}" for status, words in _STATUS_WORDS.items() if tally[status])
    among = (
        f"{len(checked)} of {counted(total, 'other contract')}"
        if total > len(ids)
        else counted(len(checked), "other contract")
    )
    return Precedent(
        f"In {among}, “{rule.title}” is {counts}.",
        [_row(other, each.verdict, decided.get(other.own.id)) for other, each in zip(families, checked, strict=True)],
        [call for each in checked for call in each.calls],
        {document_id for other in fields for document_id in other.document_ids},
    )


def _row(family: Family, verdict: Verdict, flag: Flag | None) -> Row:
    source = family.own.source
    said = [f"{_STATUS_WORDS[verdict.status].capitalize()}.", verdict.note, decision_in_words(flag) if flag else ""]
    is_unsure = verdict.status == Status.UNCLEAR
    return Row(
        document_id=source.document_id,
        filename=source.filename,
        parties=source.party_names,
        match=Match.PRESENT if verdict.citations else Match.UNDETERMINED if is_unsure else Match.SILENT,
        answer=" ".join(said).strip(),
        reason=verdict.note if is_unsure and not verdict.citations else None,
        citations=verdict.citations[:1],
    )
