"""`pincite setup` and `pincite usage`."""

import os
import sys
from collections import defaultdict
from datetime import UTC, datetime, timedelta

import click

from qa_service.agents import usage as ledger
from qa_service.agents.model import agents_model, next_step
from qa_service.agents.protocol import NAME
from qa_service.agents.usage import Spend
from qa_service.cli import saved_model
from qa_service.cli.terminal import json_option, note, print_json, print_table, say
from qa_service.errors import InvalidInput, SetupError
from qa_service.llm import ChatModel, NoModelAnswered
from qa_service.llm.providers import PROVIDERS, Provider

_NONE = "none"


@click.command()
@click.argument("choice", metavar="[PROVIDER:MODEL]", required=False)
@click.option("--url", help="The address of an azure, ollama or custom server.")
@click.option("--agents-only", is_flag=True, help="Use it for chat and triage, and not to answer or extract.")
@click.option("--check/--no-check", default=True, show_default=True, help="Send it one short message before saving.")
def setup(choice: str | None, url: str | None, agents_only: bool, check: bool) -> None:
    """Choose a model, and keep its key in a file that only you can read.

    The key is asked for, or is read from piped input. `pincite setup none` forgets every model and key.
    A variable that the environment sets wins over what is saved.
    """
    prefix, _, model = (choice or _ask_provider()).partition(":")
    prefix = prefix.strip().lower()
    if prefix == _NONE:
        saved_model.path().unlink(missing_ok=True)
        return say("No model or key is saved now. If the server is running, apply that with: pincite stop")
    if prefix not in PROVIDERS or "," in model:
        raise InvalidInput(
            f"Write one provider:model, such as ollama:qwen3:8b. The providers are {', '.join(PROVIDERS)}."
        )
    name = f"{prefix}:{model.strip() or _ask('Model', f'Name the model: pincite setup {prefix}:MODEL')}"
    variable = "PINCITE_AGENT_MODEL" if agents_only else "PINCITE_MODEL"
    settings = saved_model.load()
    settings.pop("PINCITE_AGENT_MODEL", None)
    settings |= {variable: name, **_access(PROVIDERS[prefix], url, settings)}
    chosen = agents_model(name, {**os.environ, **settings})
    if chosen and check:
        _check(chosen)
    saved_model.save({name: value for name, value in settings.items() if value})
    say(f"Saved in {saved_model.path()}.")
    say(f"{name} will read the contracts that you {'chat about or triage' if agents_only else 'ask about or review'}.")
    return say("Try: pincite chat" + ("" if agents_only else "\nIf the server is running, first run: pincite stop"))


def _ask_provider() -> str:
    if not sys.stdin.isatty():
        raise click.UsageError("Name the model: pincite setup PROVIDER:MODEL")
    return str(click.prompt("Provider", type=click.Choice([*PROVIDERS, _NONE], case_sensitive=False)))


def _ask(question: str, otherwise: str) -> str:
    if not sys.stdin.isatty():
        raise click.UsageError(otherwise)
    return str(click.prompt(question)).strip()


def _access(provider: Provider, url: str | None, saved: dict[str, str]) -> dict[str, str]:
    found = {}
    if provider.url_variable and (url or not os.environ.get(f"{provider.url_variable}_FILE")):
        known = url or os.environ.get(provider.url_variable) or provider.url
        found[provider.url_variable] = known or _ask("Address", "Give its address with --url.")
    elif url:
        raise click.UsageError("--url is for azure, ollama and custom.")
    if provider.key_variable:
        if sys.stdin.isatty():
            key = click.prompt(f"Key (hidden; Enter to keep {provider.key_variable})", "", True, show_default=False)
        else:
            key = sys.stdin.readline()
        has_moved = any(saved.get(name) not in (None, value) for name, value in found.items())
        if key.strip() or has_moved:  # one server's key is never sent to another
            found[provider.key_variable] = key.strip()
    return found


def _check(model: ChatModel) -> None:
    from mcp.types import Tool

    note("Checking that it answers and takes tools.")
    # Long enough that the count of tokens shows whether the model was given it.
    tool = Tool(name=NAME, description="Do not call this. " * 50, input_schema={"type": "object", "properties": {}})
    try:
        ledger.enter("setup", next_step(model, [{"role": "user", "content": "Reply with the word OK."}], [tool]).spend)
    except NoModelAnswered as error:
        raise SetupError(f"{error} Nothing was saved. To save it anyway, add --no-check.") from None


@click.command()
@click.option("--days", type=click.IntRange(1, 36_500), default=30, show_default=True, help="How far back to count.")
@json_option
def usage(days: int, as_json: bool) -> None:
    """Show the tokens that chat and triage have used on this machine, and their cost at list price."""
    since = datetime.now(UTC) - timedelta(days)
    groups: defaultdict[tuple[str, str], list[Spend]] = defaultdict(list)
    for entry in ledger.entries():
        if entry.at >= since:
            groups[entry.command, entry.spend.model].append(entry.spend)
    rows = [(command, len(spends), ledger.total(spends)) for (command, _), spends in sorted(groups.items())]
    if as_json:
        listed = [{"command": command, "calls": calls, **spend._asdict()} for command, calls, spend in rows]
        print_json({"days": days, "usage": listed})
    elif rows:
        print_table(
            ["Command", "Model", "Calls", "Tokens in", "Tokens out", "Cost"],
            [
                (command, model, f"{calls:,}", f"{sent:,}", f"{received:,}", ledger.in_dollars(cost))
                for command, calls, (model, sent, received, cost) in rows
            ],
        )
    else:
        say(f"No model was called in the last {days} days.")
