"""The MCP server: which tools there are, who calls them, and how their failures are told."""

import inspect
import logging
from collections.abc import Callable
from typing import Any

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.tools import Tool
from mcp.types import CallToolResult, InputRequiredResult, ToolAnnotations
from pydantic import ValidationError

from ingest.parsers import Parsers
from qa_service.agents import protocol
from qa_service.agents.protocol import failure
from qa_service.errors import InvalidInput, NotFound, PinciteError
from qa_service.http.errors import explain
from qa_service.http.signing_in import actor_of
from qa_service.mcp.caller import Caller, User
from qa_service.mcp.schemas import plain_schema
from qa_service.mcp.tools import (
    alerts,
    deadlines,
    drafting,
    library,
    negotiation,
    questions,
    reading,
    review,
    signing,
    taxonomy,
    templates,
    triage,
)
from qa_service.runtime import Runtime
from qa_service.version import VERSION

_READS = ToolAnnotations(read_only_hint=True, destructive_hint=False, idempotent_hint=True, open_world_hint=False)
_FETCHES = _READS.model_copy(update={"open_world_hint": True})
_ADDS = _READS.model_copy(update={"read_only_hint": False})
# Nothing is erased, but a decision takes the place of the one before it, and people act on it.
_DECIDES = _ADDS.model_copy(update={"destructive_hint": True, "idempotent_hint": False})

TOOLS: dict[Callable[..., Any], ToolAnnotations] = {
    library.list_documents: _READS,
    library.upload_document: _ADDS.model_copy(update={"open_world_hint": True}),
    review.get_document: _READS,
    questions.qa_document: _READS,
    questions.qa_portfolio: _READS,
    questions.search_documents: _READS,
    review.analyze_document: _ADDS,
    questions.qa_flag: _READS,
    review.evaluate_rules_preview: _READS,
    review.list_pending_documents: _READS,
    review.list_escalated_documents: _READS,
    review.submit_review_action: _DECIDES,
    review.override_flag: _DECIDES,
    triage.run_triage: _DECIDES,
    drafting.lint_document: _READS,
    drafting.compare_documents: _READS,
    negotiation.get_negotiation: _READS,
    negotiation.record_round: _ADDS,
    negotiation.draft_reply: _ADDS,
    deadlines.list_deadlines: _READS,
    alerts.list_alerts: _READS,
    alerts.follow_contract: _ADDS,
    templates.list_templates: _READS,
    templates.fill_template: _ADDS,
    signing.convert_document: _ADDS,
    signing.prepare_signing: _ADDS,
    signing.verify_signatures: _READS,
    reading.fetch_document: _FETCHES,
    reading.segment_clauses: _FETCHES,
    reading.verify_spans: _FETCHES,
    taxonomy.get_risk_taxonomy: _READS,
}
# The service's messages name routes, and a model has only tools.
_IN_PLACE_OF = {
    "`GET /documents`": "list_documents",
    "`GET /documents/{id}`": "get_document",
    "`GET /templates`": "list_templates",
    "`GET /flags`": "get_document",
    "Reload to see it. To follow it from a program or the command line": "To replace that decision",
}
_log = logging.getLogger(__name__)


class PinciteServer(MCPServer[Any]):
    """Given only parsers, it offers only the tools that keep nothing."""

    def __init__(self, parsers: Parsers, runtime: Runtime | None = None) -> None:
        self._parsers, self._runtime = parsers, runtime
        self._tools = {
            function.__name__: _describe(function, hints, is_stateless=runtime is None)
            for function, hints in TOOLS.items()
            if runtime or function.__name__ in protocol.KEEPING_NOTHING
        }
        super().__init__(
            protocol.NAME,
            title="Pincite",
            instructions=protocol.INSTRUCTIONS,
            version=VERSION,
            tools=list(self._tools.values()),
            log_level=None,
            subscriptions=False,
        )
        self.resource("pincite://risk-taxonomy", mime_type="application/json")(taxonomy.risk_taxonomy)
        self.resource("pincite://severity-rubric", mime_type="application/json")(taxonomy.severity_rubric)
        self.prompt()(taxonomy.analyze_contract)

    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context[Any, Any] | None = None
    ) -> CallToolResult | InputRequiredResult:
        try:
            self._check_names(name, arguments)
            caller = context if isinstance(context, Caller) else self._caller(context)
            return await super().call_tool(name, arguments, caller)
        except Exception as error:
            return failure(_explain(name, error))

    def _check_names(self, name: str, arguments: dict[str, Any]) -> None:
        """A misspelt `document_ids` must not quietly widen a question to every contract."""
        if name not in self._tools:
            raise NotFound(f"There is no tool named {name[:60]!r}. The tools are: {', '.join(self._tools)}.")
        known = self._tools[name].parameters["properties"]
        if unknown := next((each for each in arguments if each not in known), None):
            raise InvalidInput(f"{name} has no argument {unknown[:60]!r}. It takes: {', '.join(known)}.")

    def _caller(self, context: Context[Any, Any] | None) -> Caller:
        if self._runtime is None or context is None:
            return Caller(self._parsers)
        request: Any = context.request_context.request  # of this call: the server keeps no sessions
        return User(self, self._runtime, actor_of(request.scope))


def _describe(function: Callable[..., Any], hints: ToolAnnotations, *, is_stateless: bool) -> Tool:
    tool = Tool.from_function(
        function,
        title=function.__name__.replace("qa_", "ask_").replace("_", " ").capitalize(),
        description=" ".join((inspect.getdoc(function) or "").split()),
        annotations=hints,
        structured_output=True,
    )
    tool.parameters = plain_schema(tool.parameters) | {"additionalProperties": False}
    if is_stateless:
        tool.parameters["properties"].pop("document_id", None)
    return tool


def _explain(name: str, error: Exception) -> str:
    cause = error if isinstance(error, PinciteError) or not isinstance(error.__cause__, Exception) else error.__cause__
    if isinstance(cause, ValidationError) and cause.title == f"{name}Arguments":
        faults = (
            f"`{'.'.join(map(str, fault['loc']))}`: {fault['msg'].removeprefix('Value error, ')}"
            for fault in cause.errors()[:5]
        )
        return f"The arguments are not valid. {'; '.join(faults)}."
    status, detail = explain(cause)
    if status >= 500:
        _log.error("The tool %s failed.", name, exc_info=cause)
    for route, tool in _IN_PLACE_OF.items():
        detail = detail.replace(route, tool)
    return detail
