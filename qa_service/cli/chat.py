"""`pincite chat`."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from uuid import UUID

import click

from qa_service.agents import usage
from qa_service.agents.chat.conversation import Conversation
from qa_service.agents.chat.transcript import LATEST, Transcript
from qa_service.agents.consent import Consenting
from qa_service.agents.model import agents_model
from qa_service.agents.signing import MODES, SETTING, Mode, Mounted, require_allowed
from qa_service.agents.toolbox import Json, RemoteToolbox, Toolbox
from qa_service.agents.workspace import Workspace
from qa_service.cli.assistants import find_server, workspace_option
from qa_service.cli.chat_output import show
from qa_service.cli.client import connect
from qa_service.cli.consent import ask_at_terminal
from qa_service.cli.exit_codes import ExitCode
from qa_service.cli.sending import add_or_find
from qa_service.cli.signing import open_request, sign_at_terminal
from qa_service.cli.terminal import note, one_line, print_table, say, warn
from qa_service.errors import InvalidInput, PinciteError
from qa_service.llm import ChatModel

_COMMANDS = {
    "/use [CONTRACT]": "Ask about this contract, or with no name about all of them.",
    "/model [PROVIDER:MODEL]": "Show or change the model. List fallbacks after commas; `none` is no model.",
    "/tools": "List the tools.",
    "/usage": "Show what this conversation has cost.",
    "/quit": "End it, as Ctrl-D does. Ctrl-C ends only the turn.",
}


@click.command()
@click.argument("contract", required=False)
@click.option("--model", metavar="PROVIDER:MODEL", help="[default: PINCITE_AGENT_MODEL, or PINCITE_MODEL]")
@click.option("--resume", is_flag=False, flag_value=LATEST, metavar="[ID]", help="Go on with the last or that chat.")
@click.option(
    "--signing",
    type=click.Choice(MODES),
    default="off",
    show_default=True,
    help="Let the model prepare requests, or also ask you to sign. PINCITE_CHAT_SIGNING must allow it too.",
)
@workspace_option
def chat(contract: str | None, model: str | None, resume: str | None, signing: Mode, workspace: Path | None) -> None:
    """Talk about your contracts with a model whose only tools are Pincite's.

    CONTRACT is a file, which is added first, or a stored contract's name. Every write and every web fetch by the
    model asks first, and piped input cannot consent. With no model, Pincite answers each question by itself.
    """
    require_allowed(signing, os.environ.get(SETTING, ""))
    transcript = Transcript.resume(resume) if resume else Transcript.begin()
    chosen = agents_model(model or next((each["names"] for each in transcript.of("model")[-1:]), None))
    server = RemoteToolbox(find_server())
    consenting = Consenting(
        server,
        lambda effect, name, arguments: ask_at_terminal(effect, name, _with_names(server, arguments)),
        Workspace.choose(workspace),
        reading_files=["upload_document"],  # which asks first: no file reaches the model unbidden
    )
    toolbox = Mounted(consenting, signing, _sign if signing == "full" else None)
    conversation = Conversation(toolbox, chosen, transcript, show)
    if model:
        transcript.add("model", names=model)
    if resume:
        note(f"Going on with {transcript.path.stem}.")
    if contract:
        _use(conversation, contract)
    note(f"{_describe(chosen)} /help lists the commands.")
    has_failed = False
    for line in _lines():
        try:
            _take(conversation, line)
        except KeyboardInterrupt:
            if not sys.stdin.isatty():
                raise
            warn("\nInterrupted.")
        except PinciteError as error:
            has_failed = True
            warn(f"Error: {error}")
    if transcript.entries:
        note(f"To go on later: pincite chat --resume {transcript.path.stem}")
    if has_failed and not sys.stdin.isatty():
        raise click.exceptions.Exit(ExitCode.ERROR)


def _lines() -> Iterator[str]:
    if is_typed := sys.stdin.isatty():
        import readline  # noqa: F401  # importing it gives input() editing and history
    while True:
        try:
            line = input("\n> " if is_typed else "")
        except EOFError:
            return
        line = line.encode(errors="replace").decode().strip("\ufeff").strip()
        if line.lower() in ("/quit", "/exit"):
            return
        if line:
            yield line


def _take(conversation: Conversation, line: str) -> None:
    command, _, rest = (part.strip() for part in line.partition(" "))
    match command.lower():
        case "/help":
            print_table(["Command", "What it does"], _COMMANDS.items())
        case "/tools":
            print_table(["Tool", "What it does"], [(t.name, t.description) for t in conversation.toolbox.list_tools()])
        case "/usage":
            say(usage.in_words(usage.total(conversation.spends)) if conversation.spends else "No model was called.")
        case "/use":
            _use(conversation, rest)
        case "/model":
            if rest:
                conversation.model = agents_model(rest)
                conversation.transcript.add("model", names=rest)
            say(_describe(conversation.model))
        case _ if command.startswith("/") and command[1:].isalpha():
            raise InvalidInput(f"There is no command {command}. /help lists them.")
        case _:
            conversation.turn(line)


def _use(conversation: Conversation, typed: str) -> None:
    document = add_or_find(connect(), typed, None) if typed else None
    conversation.focus(document["id"] if document else None)
    say(f"Questions are about {one_line(document['filename']) if document else 'all contracts'}.")


def _sign(document_id: UUID) -> Json:
    client = connect()
    request = sign_at_terminal(client, open_request(client, str(document_id), None))
    return {"state": request["state"], "signers": {each["name"]: each["state"] for each in request["signers"]}}


def _describe(model: ChatModel | None) -> str:
    if model is None:
        return "No model is set, so Pincite answers each question by itself. `pincite setup` adds one."
    return f"The model is {', then '.join(model.names)}."


def _with_names(server: Toolbox, arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Nobody can consent to an id."""
    shown = dict(arguments)
    with suppress(PinciteError, ValueError):
        if document_id := arguments.get("document_id") or arguments.get("version_of"):
            shown["(contract)"] = server.call("get_document", document_id=document_id)["filename"]
        if flag_id := arguments.get("flag_id"):
            flag = connect().get(f"/flags/{UUID(str(flag_id))}")
            shown["(flag)"] = f"{flag['rule']} in {flag['filename']}"
    return shown
