"""Marks up a Word file as the service would, and audits the result from its XML."""

import io
import re
import subprocess
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from lxml import etree

from eval.drafting.texts import read_draft
from ingest.readers.word.document import DOCX
from qa_service.drafting.redline.asks import ask_for_rule
from qa_service.drafting.redline.audience import Audience
from qa_service.drafting.redline.checking import Checker, Viewpoint, terms_moved
from qa_service.drafting.redline.planning import Edit, Planner
from qa_service.drafting.redline.writing import Writer
from qa_service.errors import SetupError
from qa_service.review.playbooks.rules import Rule
from qa_service.review.results import Status
from qa_service.review.sides.standing import statements_in
from qa_service.review.sides.topics import OF_CLAUSES, OF_FIELDS

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_FIGURE = re.compile(r"[$€£] ?\d[\d,.]*\d|\d[\d.]* ?%")
_TOPICS = {name: topic for name, topic in (OF_FIELDS | OF_CLAUSES).items() if topic.is_plain}


class Audit(NamedTuple):
    data: bytes
    edits: list[Edit]
    met: dict[str, bool]  # for each rule that was edited
    side_effects: list[str]
    is_restored: bool


def mark_and_audit(data: bytes, rules: list[Rule], viewpoint: Viewpoint) -> Audit:
    before = Checker(read_draft("contract.docx", data), viewpoint)
    planner = Planner(before, rules)
    flagged = [rule for rule in rules if before.verdict(rule).status in (Status.BREACH, Status.MISSING)]
    edits = planner.plan([ask_for_rule(rule, before.verdict(rule), before) for rule in flagged])
    writer = Writer(planner, data, DOCX, "Pincite", Audience(), lambda function, *arguments: function(*arguments))
    marked, edits, _ = writer.write(edits)
    accepted = "\n\n".join(paragraphs_in(marked, accept=True))
    after = Checker(read_draft("contract.docx", marked), viewpoint)
    edited = [each.ask.rule for each in edits if each.changes and each.ask.rule]
    return Audit(
        marked,
        edits,
        {rule.id: after.verdict(rule).status == Status.MEETS for rule in edited},
        list(_side_effects(before, after, accepted, edited)),
        paragraphs_in(marked, accept=False) == paragraphs_in(data, accept=False),
    )


def paragraphs_in(data: bytes, *, accept: bool) -> list[str]:
    """After every change is accepted, or rejected."""
    dropped, text = _W + ("del" if accept else "ins"), ""
    for paragraph in etree.fromstring(ZipFile(io.BytesIO(data)).read("word/document.xml")).iter(f"{_W}p"):
        kept = (each for each in paragraph.iter(f"{_W}t", f"{_W}delText") if not list(each.iterancestors(dropped)))
        text += "".join(each.text or "" for each in kept) + "\n" * (
            paragraph.find(f"{_W}pPr/{_W}rPr/{dropped}") is None
        )
    return text.split("\n")


def opened_by_libreoffice(files: Mapping[str, bytes], folder: Path) -> set[str]:
    """Those that it converts with their tracked changes intact. One call serves for all."""
    for name, data in files.items():
        (folder / f"{name}.docx").write_bytes(data)
    profile, paths = (
        f"-env:UserInstallation={(folder / 'profile').as_uri()}",
        [str(folder / f"{each}.docx") for each in files],
    )
    try:
        subprocess.run(
            ["soffice", profile, "--headless", "--convert-to", "fodt", "--outdir", str(folder), *paths],
            capture_output=True,
            check=False,
        )
    except FileNotFoundError:
        raise SetupError("LibreOffice is needed to open the redlines. Install it, so that `soffice` runs.") from None
    return {
        name
        for name, data in files.items()
        if (converted := folder / f"{name}.fodt").exists()
        and (b"<text:changed-region" in converted.read_bytes())
        == (paragraphs_in(data, accept=True) != paragraphs_in(data, accept=False))
    }


def _side_effects(before: Checker, after: Checker, accepted: str, edited: list[Rule]) -> Iterator[str]:
    meant = {name for rule in edited for name in (rule.clause_type, *(each.field for each in rule.require)) if name}
    yield from (f"the term “{label}”" for label in terms_moved(before.draft, after.draft, meant))
    ceilings = " ".join(
        each.supporting_quote for each in before.draft.fields["liability_cap"].citations[:1] if "liability_cap" in meant
    )
    lost = Counter(_FIGURE.findall(before.draft.text.content)) - Counter(_FIGURE.findall(f"{accepted} {ceilings}"))
    yield from (f"the amount {figure}" for figure in lost)
    touched = {_TOPICS[name] for name in meant & _TOPICS.keys()}
    for name, topic in _TOPICS.items():
        held = [
            Counter(
                (holder and holder.party and holder.party.name, each.said.holds)
                for each in statements_in(topic, checker.subject.sentences(*topic.stems), checker.subject.sides)
                for holder in [each.said.holder]
            )
            for checker in (before, after)
        ]
        if topic not in touched and held[0] != held[1]:
            yield f"who has “{name}”"
