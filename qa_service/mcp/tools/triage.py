"""The tool that runs the triage agent inside the server."""

import time
from collections.abc import Mapping
from typing import Annotated, Any

import anyio
from mcp.types import CallToolResult, Tool
from pydantic import Field

from qa_service.agents.model import agents_model
from qa_service.agents.toolbox import Toolbox
from qa_service.agents.triage.policy import read_threshold
from qa_service.agents.triage.run import AGENT, Outcome, Triage, escalations_by_rule
from qa_service.cursors import offset_of
from qa_service.mcp.arguments import PAGE_CHARACTERS, Collection, Cursor, Playbook
from qa_service.mcp.caller import User
from qa_service.mcp.views import View

_BATCH_SECONDS = 30  # most clients give up on a call after 60


class Triaged(View):
    """`remaining` contracts were not reached. Call again with `next_cursor` for them."""

    threshold: str
    dry_run: bool
    outcomes: list[Outcome]
    by_rule: dict[str, int]
    remaining: int
    next_cursor: str | None = None


class _OwnTools(Toolbox):
    """The server's tools, called without leaving the process."""

    def __init__(self, user: User) -> None:
        self._server = user.mcp_server
        self._agent = User(user.mcp_server, user.runtime, user.actor.as_agent(AGENT))

    def list_tools(self) -> list[Tool]:
        return anyio.run(self._server.list_tools)

    def call_tool(self, name: str, arguments: Mapping[str, Any]) -> CallToolResult:
        # On a loop of its own: this thread is one of the server's, and must not wait for another of them.
        result = anyio.run(self._server.call_tool, name, dict(arguments), self._agent)
        assert isinstance(result, CallToolResult)
        return result


def run_triage(
    user: User,
    dry_run: Annotated[bool, Field(description="Say what would be decided, and save nothing.")] = False,
    collection: Collection = None,
    playbook: Playbook = None,
    cursor: Cursor = None,
) -> Triaged:
    """Have the triage agent analyse the pending contracts, and approve or escalate each in its own name."""
    triage = Triage(_OwnTools(user), read_threshold(), agents_model(), playbook, dry_run)
    passed = offset_of(cursor)  # contracts that earlier calls left pending
    waiting = triage.pending(collection)[passed:]
    outcomes: list[Outcome] = []
    deadline, room = time.monotonic() + _BATCH_SECONDS, PAGE_CHARACTERS
    for entry in waiting:
        outcomes.append(triage.take(entry))
        room -= len(outcomes[-1].model_dump_json())
        if room < 0 or time.monotonic() > deadline:
            break
    passed += sum(each.is_still_pending or (dry_run and each.outcome != "taken") for each in outcomes)
    remaining = len(waiting) - len(outcomes)
    return Triaged(
        threshold=triage.threshold,
        dry_run=dry_run,
        outcomes=outcomes,
        by_rule=escalations_by_rule(outcomes),
        remaining=remaining,
        next_cursor=str(passed) if remaining else None,
    )
