"""Opens a stored version or a passing file as a draft, checks it against a playbook, and records what was done."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple
from uuid import UUID

from sqlmodel import select

from qa_service.actors.actor import Actor
from qa_service.audit.trail import record
from qa_service.drafting.draft import Draft
from qa_service.files import check_size, clean_filename
from qa_service.library.lookup import require_card
from qa_service.library.pages import naming_the_file
from qa_service.register.current import Current
from qa_service.review.checks.loose import loose_subject
from qa_service.review.checks.run import check_rules
from qa_service.review.playbooks.rules import Rule
from qa_service.review.results import RuleResult
from qa_service.runtime import Runtime
from retrieval.catalog import identity_from
from retrieval.tables import Collection, Document, Text


class Stored(NamedTuple):
    document_id: str | UUID
    version: int | None = None  # the newest


class File(NamedTuple):
    """It is read, and not kept."""

    name: str
    data: bytes


def open_draft(runtime: Runtime, actor: Actor, contract: Stored | File) -> Draft:
    if isinstance(contract, Stored):
        with runtime.snapshot() as session:
            card = require_card(session, actor, contract.document_id, version=contract.version)
            # Lint and compare are about the words, and so go by the names that the text itself gives.
            card = replace(card, identity=identity_from(session.get_one(Text, card.text_id).identity))
            return Draft(runtime.shelf.source(session, card), runtime.shelf.labels(session, card))
    filename = clean_filename(contract.name)
    check_size(filename, len(contract.data))
    with naming_the_file(filename):
        return Draft.from_file(filename, runtime.parsers.prepare(filename, contract.data))


def check_draft(runtime: Runtime, draft: Draft, rules: list[Rule]) -> list[RuleResult]:
    """On the draft's own words, with no model, amendments or corrections. Nothing is stored."""
    with runtime.session() as session:
        own = session.exec(
            select(Collection.own_companies).join(Document).where(Document.id == draft.source.document_id)
        )
        subject = loose_subject(draft.source, draft.labels, own_companies=own.first() or ())
    checked = check_rules(rules, subject, Current(draft.fields), None)
    return [rule.result(each.verdict) for rule, each in zip(rules, checked, strict=True)]


def record_work(
    runtime: Runtime, actor: Actor, kind: str, drafts: Sequence[Draft], *, counts: Mapping[str, Any], result: object
) -> None:
    """Of a file that is not kept, the trail holds neither name nor words: nothing could later erase them."""
    stored = [draft.document_id for draft in drafts if draft.document_id]
    payload = {**counts, "result": result} if len(stored) == len(drafts) else counts
    with runtime.session() as session, session.begin():
        record(session, actor, kind, stored, payload)
