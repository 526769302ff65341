"""Stored playbooks. Each save is a new version; version 0 is the one that ships with this release."""

import re
from datetime import datetime
from importlib.resources import files

from pydantic import BaseModel
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import Session, col, select

from qa_service.actors.actor import Actor
from qa_service.audit.trail import record
from qa_service.errors import Conflict, InvalidInput, NotFound
from qa_service.review.playbooks.reading import check_playbook, read_playbook
from qa_service.review.playbooks.rules import Rule
from qa_service.review.risk.perspective import Trade
from qa_service.review.tables import PlaybookRow
from qa_service.runtime import Runtime

DEFAULT_PLAYBOOK = "default"
_SHIPPED = {
    name: files(__package__).joinpath("shipped", f"{name}.yaml").read_text("utf-8")
    for name in (DEFAULT_PLAYBOOK, "customer", "nda", "vendor")
}
_NAME = re.compile(r"[^\W_][\w-]{0,63}")
_RESERVED = "preview"  # a route's name


class PlaybookVersion(BaseModel):
    """`saved_by` and `saved_at` are null for version 0."""

    version: int
    saved_by: str | None = None
    saved_at: datetime | None = None


class PlaybookInfo(PlaybookVersion):
    name: str
    description: str | None
    we_are: Trade | None
    rules: list[Rule]


class StoredPlaybook(PlaybookInfo):
    yaml: str
    versions: list[PlaybookVersion]


def list_playbooks(runtime: Runtime, actor: Actor) -> list[PlaybookInfo]:
    with runtime.session() as session:
        return [PlaybookInfo(**dict(find_playbook(session, name))) for name in _names(session)]


def get_playbook(runtime: Runtime, actor: Actor, name: str, *, version: int | None = None) -> StoredPlaybook:
    with runtime.session() as session:
        return find_playbook(session, name, version)


def save_playbook(
    runtime: Runtime, actor: Actor, name: str, text: str, *, replaces: int | None = None, is_new: bool = False
) -> StoredPlaybook:
    """`replaces` is the version that was edited. If another has been saved since, nothing is.

    With `is_new`, a name that is taken is refused.
    """
    actor.require_admin("change a playbook")
    name = name.strip().lower()
    if not _NAME.fullmatch(name) or name == _RESERVED:
        raise InvalidInput(
            f"A playbook's name is up to 64 letters, digits, dashes or underscores, and not {_RESERVED!r}."
        )
    check_playbook(text)
    with runtime.session() as session, session.begin():
        newest = find_playbook(session, name) if name in _names(session) else None
        if newest and is_new:
            raise Conflict(
                f"There is already a playbook named {name}. Choose another name, or open that one to edit it."
            )
        if newest and newest.yaml == text:
            return newest
        row = PlaybookRow(name=name, version=newest.version + 1 if newest else 1, yaml=text, saved_by=actor.name)
        adding = insert(PlaybookRow).values(row.model_dump()).on_conflict_do_nothing().returning(col(PlaybookRow.name))
        if replaces not in (None, row.version - 1) or not session.exec(adding).first():
            raise Conflict(f"Someone saved {name} while you were editing it. Get the newest version, and edit that.")
        saved = find_playbook(session, name, row.version)
        record(session, actor, "playbook.saved", [], row.model_dump())
        return saved


def find_playbook(session: Session, name: str, version: int | None = None) -> StoredPlaybook:
    name = name.strip().lower()
    history = select(PlaybookRow.version, PlaybookRow.saved_by, PlaybookRow.saved_at).where(PlaybookRow.name == name)
    versions = [PlaybookVersion(version=0)] * (name in _SHIPPED) + [
        PlaybookVersion(version=number, saved_by=by, saved_at=at)
        for number, by, at in session.exec(history.order_by(col(PlaybookRow.version)))
    ]
    if not versions:
        raise NotFound(f"There is no playbook {name[:64]!r}. There are: {', '.join(_names(session))}.")
    wanted = next((each for each in reversed(versions) if version in (None, each.version)), None)
    if wanted is None:
        raise NotFound(f"The playbook {name} has no version {version}. Its newest is {versions[-1].version}.")
    text = session.get_one(PlaybookRow, (name, wanted.version)).yaml if wanted.version else _SHIPPED[name]
    return StoredPlaybook(**dict(wanted), **dict(read_playbook(text)), name=name, yaml=text, versions=versions)


def _names(session: Session) -> list[str]:
    return sorted({*_SHIPPED, *session.exec(select(PlaybookRow.name).distinct())})
