"""Routes for a contract's terms, corrections and analyses."""

from litestar import Response, delete, get, post

from qa_service.actors.actor import Actor
from qa_service.http.documents import attachment
from qa_service.inputs import Body, Name
from qa_service.register.service import ContractTerms, Correcting, correct_term, get_terms, undo_correction
from qa_service.review.analyses import Analysis, analyze_document, get_analysis
from qa_service.review.following import correct_analysis
from qa_service.review.report.contents import report_as_pdf
from qa_service.runtime import Runtime


class AnalysisRequest(Body):
    playbook: Name | None = None
    perspective: Name | None = None


@post("/documents/{document_id:str}/analyze", status_code=200, sync_to_thread=True)
def analyze(runtime: Runtime, actor: Actor, document_id: str, data: AnalysisRequest | None = None) -> Analysis:
    """Read a contract's fields, check it against a `playbook`, and rate its clauses from a `perspective`."""
    return analyze_document(runtime, actor, document_id, **dict(data or AnalysisRequest()))


@get("/analyses/{analysis_id:str}", sync_to_thread=True)
def show_analysis(runtime: Runtime, actor: Actor, analysis_id: str) -> Analysis:
    """Get an analysis, current or not, with the decisions on its findings."""
    return get_analysis(runtime, actor, analysis_id)


@get("/analyses/{analysis_id:str}/report.pdf", sync_to_thread=True)
def report(runtime: Runtime, actor: Actor, analysis_id: str) -> Response[bytes]:
    """Download an analysis as a report for a colleague: the verdict, the flags and the decisions on them."""
    return attachment(*report_as_pdf(runtime, actor, analysis_id))


@post("/analyses/{analysis_id:str}/corrections", status_code=200, sync_to_thread=True)
def correct(runtime: Runtime, actor: Actor, analysis_id: str, data: Correcting) -> Analysis:
    """Correct a field, and get the analysis that replaces this one. A null `value` says that the contract has none."""
    return correct_analysis(runtime, actor, analysis_id, data)


@get("/documents/{document_id:str}/terms", sync_to_thread=True)
def show_terms(runtime: Runtime, actor: Actor, document_id: str) -> ContractTerms:
    """Get what a contract says: its fields and clauses, with amendments and corrections applied."""
    return get_terms(runtime, actor, document_id)


@post("/documents/{document_id:str}/corrections", status_code=200, sync_to_thread=True)
def correct_contract(runtime: Runtime, actor: Actor, document_id: str, data: Correcting) -> ContractTerms:
    """Correct a field, or with `clause:TYPE` whether it has a clause. A null `value` says that it has none."""
    return correct_term(runtime, actor, document_id, data)


@delete("/corrections/{correction_id:str}", status_code=200, sync_to_thread=True)
def undo(runtime: Runtime, actor: Actor, correction_id: str) -> ContractTerms:
    """Undo a correction. The one before it, if there is one, counts again."""
    return undo_correction(runtime, actor, correction_id)


ROUTES = [analyze, show_analysis, report, correct, show_terms, correct_contract, undo]
