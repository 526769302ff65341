"""Sets a contract's status, and asks before one with blanks is called signed."""

import sys
from http import HTTPStatus

import click

from qa_service.cli.client import Client, Json, Refused
from qa_service.cli.terminal import warn
from qa_service.errors import Conflict


def mark_status(client: Client, document_path: str, status: str, despite_blanks: bool) -> Json:
    body = {"status": status} | ({"despite_blanks": True} if despite_blanks else {})
    try:
        marked: Json = client.request("PUT", f"{document_path}/status", json=body)
    except Refused as refusal:
        if despite_blanks or status != "signed" or refusal.status != HTTPStatus.CONFLICT:
            raise
        if not sys.stdin.isatty():
            raise Conflict(f"{refusal} For that, give --despite-blanks.") from None
        warn(str(refusal))
        click.confirm("Mark it signed?", abort=True, err=True)
        return mark_status(client, document_path, status, True)
    return marked
