"""Reads an edited contract again, to see that the rule is met and that nothing else has moved."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ingest.assembly import assemble
from ingest.identity import read_identity
from ingest.reading import Block, Reading
from qa_service.drafting.draft import Draft
from qa_service.drafting.redline.splices import Splice, spliced
from qa_service.drafting.words import keys_of
from qa_service.reading.terms.declared import TERMS
from qa_service.reading.terms.field import Field, LiabilityCap
from qa_service.register.current import Current
from qa_service.review.checks.loose import loose_subject
from qa_service.review.checks.run import check_rules
from qa_service.review.checks.subject import Subject
from qa_service.review.playbooks.rules import Rule
from qa_service.review.results import Verdict
from retrieval.clauses.ranker import shipped_ranker
from retrieval.contract_text import Span
from retrieval.embedding import Embedder
from retrieval.vectors import Embedding

# Terms that are read from the same words, or counted from each other.
_TOGETHER = (
    {"termination_for_convenience", "termination_notice"},
    {"initial_term", "expiry_date"},
)


@dataclass(frozen=True)
class Viewpoint:
    """Whose side drafts are read from. With no `embedder` the reader is not asked about rules in plain words."""

    perspective: str | None = None
    own_companies: Sequence[str] = ()
    embedder: Embedder | None = None
    vectors: Embedding | None = None


@dataclass(frozen=True)
class Checker:
    draft: Draft
    viewpoint: Viewpoint

    @cached_property
    def subject(self) -> Subject:
        return loose_subject(self.draft.source, self.draft.labels, **vars(self.viewpoint))

    @cached_property
    def _verdicts(self) -> dict[str, Verdict]:
        return {}

    def verdict(self, rule: Rule) -> Verdict:
        if (key := rule.model_dump_json()) not in self._verdicts:
            self._verdicts[key] = check_rules([rule], self.subject, Current(self.draft.fields), None)[0].verdict
        return self._verdicts[key]

    def edited(self, splices: Sequence[Splice]) -> "Checker":
        """As if it had been saved with the changes, and opened again."""
        text, blocks = self.draft.text, []
        numbered = {clause.start for clause in text.clauses if clause.label}
        for paragraph in re.finditer(r"(?s).+?(?=\n\n|$)", text.content):
            span = Span(paragraph.end() - len(paragraph[0].lstrip()), paragraph.end())
            own = [each for each in splices if span.start <= each.span.start <= span.end]
            first, *added = spliced(text.content, own, span).split("\n\n")
            blocks += [Block(first, is_heading=not text.sentences_in(span), is_numbered=span.start in numbered)]
            blocks += map(Block, added)
        new = assemble(Reading("", blocks))
        source = replace(self.draft.source, text=new, identity=read_identity(new))
        return Checker(Draft(source, shipped_ranker().label(new)), self.viewpoint)


def terms_moved(before: Draft, after: Draft, meant: Collection[str]) -> list[str]:
    """The labels of the terms that read differently, but for those that were `meant` to."""
    free = set(meant).union(*(group for group in _TOGETHER if group.intersection(meant)))
    return [
        term.label.lower()
        for name, term in TERMS.items()
        if name not in free and _meaning(before.fields[name]) != _meaning(after.fields[name])
    ]


def _meaning(field: Field) -> object:
    value = field.value
    said = (value.amount, value.formula, value.whose) if isinstance(value, LiabilityCap) else value
    return field.outcome, keys_of(str(said)), field.whose, field.business_days, field.from_month_end
