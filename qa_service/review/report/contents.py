"""What a report says, and in which order: the verdict first, and what was not found last."""

from dataclasses import dataclass
from pathlib import PurePath
from uuid import UUID

from qa_service.actors.actor import Actor
from qa_service.audit.trail import record
from qa_service.library.documents import OriginalFile
from qa_service.reading.terms.declared import TERMS
from qa_service.reading.terms.field import Field
from qa_service.review.analyses import Analysis, get_analysis
from qa_service.review.decisions import get_review
from qa_service.review.report.pdf import html_of, pdf_of
from qa_service.review.results import DocumentDecision, DocumentState, Finding, Status
from qa_service.review.risk.report import RatedClause
from qa_service.review.tables import AnalysisRow
from qa_service.runtime import Runtime
from qa_service.wording import counted

_DECIDED = {
    DocumentState.APPROVED: "Approved",
    DocumentState.REJECTED: "Rejected",
    DocumentState.ESCALATED: "Escalated",
    DocumentState.PENDING: "Not decided yet",
}


@dataclass(frozen=True)
class Report:
    """Findings are grouped as the reviewers have them, the worst first."""

    analysis: Analysis
    decisions: list[DocumentDecision]

    @property
    def title(self) -> str:
        return str(self.analysis.fields["title"].value or self.analysis.filename)

    @property
    def state(self) -> DocumentState:
        return self.decisions[-1].state if self.decisions else DocumentState.PENDING

    @property
    def verdict(self) -> str:
        failed, unclear = len(self.failed), len(self.unclear)
        rules = counted(len(self.analysis.findings), "rule")
        found = (
            f"{failed} of {rules} {'is' if failed == 1 else 'are'} not met"
            if failed
            else f"None of {rules} is breached"
        )
        return f"{_DECIDED[self.state]}. {found}" + f", and {unclear} could not be told" * bool(unclear) + "."

    @property
    def failed(self) -> list[Finding]:
        return self._with(Status.BREACH, Status.MISSING)

    @property
    def unclear(self) -> list[Finding]:
        return self._with(Status.UNCLEAR)

    @property
    def sections(self) -> list[tuple[str, list[Finding]]]:
        overridden = [each for each in self._with(Status.MEETS) if each.status != Status.MEETS]
        named = [("Flags", self.failed), ("For a person to check", self.unclear), ("Cleared by a reviewer", overridden)]
        return [(name, findings) for name, findings in named if findings]

    @property
    def met(self) -> list[Finding]:
        return [each for each in self._with(Status.MEETS) if each.status == Status.MEETS]

    @property
    def risks(self) -> list[RatedClause]:
        return [each for each in self.analysis.clauses if each.level != "low" and self.analysis.risk.party]

    @property
    def terms(self) -> dict[str, Field]:
        return {
            name: field for name, field in self.analysis.fields.items() if field.outcome != "absent" and name != "title"
        }

    @property
    def not_found(self) -> list[str]:
        return [TERMS[name].label.lower() for name, field in self.analysis.fields.items() if field.outcome == "absent"]

    def _with(self, *statuses: Status) -> list[Finding]:
        own = (each for each in self.analysis.findings if each.final_status in statuses)
        return sorted(own, key=lambda each: len(each.severity.and_above()))


def get_report(runtime: Runtime, actor: Actor, analysis_id: str | UUID) -> Report:
    analysis = get_analysis(runtime, actor, analysis_id)
    decisions = get_review(runtime, actor, analysis.document_id).decisions
    return Report(analysis, [each for each in decisions if each.version == analysis.version])


def report_as_pdf(runtime: Runtime, actor: Actor, analysis_id: str | UUID) -> OriginalFile:
    report = get_report(runtime, actor, analysis_id)
    data = runtime.parsers.run(pdf_of, html_of(report))
    with runtime.session() as session, session.begin():
        if row := session.get(AnalysisRow, report.analysis.id):
            record(session, actor, "report.exported", [row.document_id], {"analysis_id": row.id})
    return OriginalFile(f"{PurePath(report.analysis.filename).stem}.review.pdf", "application/pdf", data)
