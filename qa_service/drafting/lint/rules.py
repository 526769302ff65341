"""The lint rules, and the report that running them gives."""

from collections.abc import Callable, Collection, Iterator
from typing import Literal, NamedTuple
from uuid import UUID

from pydantic import BaseModel

from qa_service.drafting.draft import Draft
from qa_service.drafting.lint import cross_references, definitions, figures, numbering, parties, titles
from qa_service.drafting.lint.placeholders import placeholders
from qa_service.drafting.lint.slip import CannotCheck, Slip
from qa_service.errors import InvalidInput
from retrieval.citations import Citation, cite

Level = Literal["error", "warning"]


class Rule(NamedTuple):
    check: Callable[[Draft], Iterator[Slip]]
    level: Level
    is_on: bool = True


RULES = {
    "placeholder": Rule(placeholders, "error"),
    "missing-clause": Rule(cross_references.missing_clauses, "error"),
    "wrong-reference": Rule(titles.wrong_references, "warning"),
    "missing-attachment": Rule(cross_references.missing_attachments, "warning"),
    "unused-definition": Rule(definitions.unused_definitions, "warning"),
    "duplicate-definition": Rule(definitions.duplicate_definitions, "warning"),
    "numbering-gap": Rule(numbering.numbering_gaps, "warning"),
    "numbering-repeat": Rule(numbering.numbering_repeats, "warning"),
    "duplicate-heading": Rule(numbering.duplicate_headings, "warning"),
    "party-spelling": Rule(parties.party_spellings, "warning"),
    "impossible-date": Rule(figures.impossible_dates, "error"),
    "end-before-start": Rule(figures.ends_before_starts, "error"),
    "words-and-figures": Rule(figures.words_against_figures, "error"),
    "undefined-term": Rule(definitions.undefined_terms, "warning", is_on=False),
    "missing-signature": Rule(parties.missing_signature, "warning", is_on=False),
}


class LintFinding(BaseModel):
    """The first citation is the slip. A second is what it conflicts with.

    A header or footer cannot be cited. `in_margin` has a slip's words there, and the citation is of the text nearby.
    """

    rule: str
    level: Level
    message: str
    citations: list[Citation]
    in_margin: str | None = None


class LintReport(BaseModel):
    """`document_id` and `version` are null for a file that was not stored. `findings` are in reading order."""

    document_id: UUID | None
    version: int | None
    filename: str
    rules: list[str]  # those that ran
    findings: list[LintFinding]
    warnings: list[str]


def chosen_rules(enable: Collection[str] = (), disable: Collection[str] = ()) -> list[str]:
    if unknown := [name for name in (*enable, *disable) if name not in RULES]:
        raise InvalidInput(f"There is no lint rule named {unknown[0][:60]!r}. The rules are: {', '.join(RULES)}.")
    return [name for name, rule in RULES.items() if (rule.is_on or name in enable) and name not in disable]


def lint(draft: Draft, rules: list[str]) -> LintReport:
    slips: list[tuple[Slip, str]] = []
    warnings = draft.warnings
    for name in rules:
        try:
            for slip in RULES[name].check(draft):
                slips.append((slip, name))
        except CannotCheck as reason:
            warnings.append(f"{name} could not be checked: {reason}")
    return LintReport(
        document_id=draft.document_id,
        version=draft.version,
        filename=draft.source.filename,
        rules=rules,
        findings=[
            LintFinding(
                rule=name,
                level=RULES[name].level,
                message=slip.message,
                citations=[cite(draft.source, span) for span in (slip.span, slip.other) if span],
                in_margin=slip.in_margin,
            )
            for slip, name in sorted(slips, key=lambda each: each[0].span)
        ],
        warnings=warnings,
    )
