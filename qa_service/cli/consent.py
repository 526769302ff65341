"""Asks the person at the terminal before a write, a fetch or a signature."""

import json
import sys
import termios
import unicodedata
from collections.abc import Mapping
from typing import Any

import click

from qa_service.agents.consent import Declined
from qa_service.cli.terminal import printable, warn

_CONTENTS = ("content_base64", "text")  # every other argument is shown whole
_LONGEST_CONTENT = 300


def ask_at_terminal(effect: str, name: str, arguments: Mapping[str, Any]) -> None:
    if not sys.stdin.isatty():
        raise Declined(f"{name} was not run: it would {effect}, and piped input cannot consent. Use a terminal.")
    warn(f"{name} will {effect}:")
    for argument, value in arguments.items():
        shown = json.dumps(value, ensure_ascii=False)
        if argument in _CONTENTS and len(shown) > _LONGEST_CONTENT:
            shown = f"{shown[:_LONGEST_CONTENT]}… ({len(shown):,} characters)"
        warn(f"  {argument}: {shown}")
    termios.tcflush(sys.stdin, termios.TCIFLUSH)  # what was typed or pasted earlier is no answer to this
    click.secho("Allow it? [y/N] ", nl=False, err=True, bold=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise Declined(f"{name} was not run: the user declined it.")


def require_terminal() -> None:
    if not sys.stdin.isatty():
        raise Declined("Nothing was signed: piped input cannot consent. Use a terminal, or the workspace.")


def type_to_sign(filename: str) -> str:
    """What the person typed. It is asked for each signature, and is never kept."""
    require_terminal()
    termios.tcflush(sys.stdin, termios.TCIFLUSH)
    click.secho(printable(f"To sign, type the file's name, {filename}: "), nl=False, err=True, bold=True)
    typed = sys.stdin.readline().strip()
    if unicodedata.normalize("NFC", typed) != filename:
        raise Declined("Nothing was signed: the file's name was not typed exactly.")
    return typed
