"""Turns what a user typed into one stored contract."""

from collections.abc import Sequence
from pathlib import PurePath
from uuid import UUID

import click

from qa_service.cli.client import Client, Json
from qa_service.errors import Conflict, NotFound

_MOST_SHOWN = 10

collection_option = click.option("--collection", metavar="NAME", help="Work in this collection only.")


def find_contract(client: Client, typed: str, collection: str | None, *, exactly: bool = False) -> Json:
    """By id, file name or alias; and unless `exactly`, by words of its parties, title or file name."""
    if _is_id(typed):
        document: Json = client.get(f"/documents/{UUID(typed)}")
        return document
    matches = list(client.every("documents", "/documents", name=typed, collection=collection)) if typed.strip() else []
    exact = [match for match in matches if typed.casefold() in _names(match)]
    candidates = exact or matches
    if not candidates:
        raise NotFound(f'No contract is named "{typed}". `pincite list` shows them.')
    if len(candidates) > 1 or (exactly and not exact):
        remedy = "an id or --collection" if len(exact) > 1 else "an id or a file name"
        raise Conflict(f'"{typed}" does not name one contract exactly. Give {remedy}:\n{listed(candidates)}')
    return candidates[0]


def listed(documents: Sequence[Json]) -> str:
    lines = [f"  {each['id']}  {each['filename']} ({each['collection']})" for each in documents[:_MOST_SHOWN]]
    if len(documents) > _MOST_SHOWN:
        lines.append(f"  and {len(documents) - _MOST_SHOWN} more")
    return "\n".join(lines)


def _names(document: Json) -> set[str]:
    filename = document["filename"]
    return {name.casefold() for name in (filename, PurePath(filename).stem, *document["aliases"])}


def _is_id(typed: str) -> bool:
    try:
        UUID(typed)
    except ValueError:
        return False
    return True
