"""Which signing tools a chat has. No server has a tool that signs: chat's own hands the question to the person."""

import json
from collections.abc import Callable, Mapping
from typing import Any, Literal, get_args
from uuid import UUID

from mcp.types import CallToolResult, TextContent, Tool

from qa_service.agents import protocol
from qa_service.agents.protocol import failure
from qa_service.agents.toolbox import Json, Toolbox
from qa_service.errors import InvalidInput, PinciteError, SetupError

Mode = Literal["off", "prepare", "full"]
MODES: tuple[Mode, ...] = get_args(Mode)
SETTING = "PINCITE_CHAT_SIGNING"

_PREPARE = "prepare_signing"
_SIGN = Tool(
    name="sign_document",
    description="Ask the person to sign a contract that is out for signature. Only they can: they type its file name.",
    input_schema={
        "type": "object",
        "properties": {"document_id": {"type": "string"}},
        "required": ["document_id"],
        "additionalProperties": False,
    },
)
_ALWAYS = {*protocol.READING, *protocol.WRITING, *protocol.KEEPING_NOTHING} - {_PREPARE}
LISTED: dict[Mode, set[str]] = {
    "off": _ALWAYS,
    "prepare": {*_ALWAYS, _PREPARE},
    "full": {*_ALWAYS, _PREPARE, _SIGN.name},
}


def require_allowed(asked: Mode, setting: str) -> None:
    """The setting is a ceiling, and turns nothing on by itself."""
    allowed = setting.strip().lower() or "off"
    if allowed not in MODES:
        raise SetupError(f"{SETTING} must be one of: {', '.join(MODES)}.")
    if MODES.index(asked) > MODES.index(allowed):
        raise SetupError(f"--signing {asked} also needs the setting {SETTING}={asked}. Set it, or leave the flag out.")


class Mounted(Toolbox):
    """The tools of one mode. `sign` is given a contract's id, and nothing else that the model wrote."""

    def __init__(self, toolbox: Toolbox, mode: Mode, sign: Callable[[UUID], Json] | None = None) -> None:
        self._toolbox, self._sign = toolbox, sign
        self._tools = [each for each in toolbox.list_tools() if each.name != _PREPARE or mode != "off"]
        self._tools += [_SIGN] if sign else []
        names = [each.name for each in self._tools]
        if unlisted := {each for each in names if each not in LISTED[mode] or names.count(each) > 1}:
            raise SetupError(
                f"These tools are mounted, but the signing mode {mode!r} does not list them:"
                f" {', '.join(sorted(unlisted))}. Nothing was run."
            )

    def list_tools(self) -> list[Tool]:
        return self._tools

    def call_tool(self, name: str, arguments: Mapping[str, Any]) -> CallToolResult:
        names = [each.name for each in self._tools]
        if name not in names:
            is_off = name in LISTED["full"]
            hint = f" It needs {SETTING} and --signing at launch." if is_off else f" The tools are: {', '.join(names)}."
            return failure(f"There is no tool named {name[:60]!r}.{hint}")
        if name != _SIGN.name or self._sign is None:
            return self._toolbox.call_tool(name, arguments)
        try:
            signed = self._sign(_document_id(arguments))
        except PinciteError as error:
            return failure(str(error))
        return CallToolResult(content=[TextContent(type="text", text=json.dumps(signed))], structured_content=signed)


def _document_id(arguments: Mapping[str, Any]) -> UUID:
    try:
        if list(arguments) == ["document_id"]:
            return UUID(str(arguments["document_id"]))
    except ValueError:
        pass
    raise InvalidInput(f"{_SIGN.name} takes a document_id and nothing else. The person types the consent.")
