"""References whose number and title lead to different clauses, as after renumbering or after copying a clause."""

import re
from collections.abc import Iterator

from qa_service.drafting.draft import Draft
from qa_service.drafting.lint.slip import Slip
from retrieval.contract_text import Clause, ContractText, Span
from retrieval.references import Reference, label_path
from retrieval.terms import terms

_TITLE = r"(?P<title>[A-Z][^()\[\]\"“”]{2,70}?)"
_CAPTION = re.compile(
    rf" ?(?:[(\[]|,? (?:entitled |headed |titled )?(?=[\"“]))[\"“]?{_TITLE}[.,]?(?:[\"”][)\]]?|[)\]])"
)
_WORDS = r"[Ss]ection|[Cc]lause|[Aa]rticle"
# With no number: "this Section (Insurance)" and "this Insurance clause".
_BY_TITLE_ALONE = re.compile(
    rf"\b[Tt]his (?:(?:{_WORDS}) \({_TITLE}\)"
    rf"|[\"“]?(?P<before>[A-Z][a-z]+(?: (?:of |and )?[A-Z][a-z]+){{0,3}})[\"”]? (?:{_WORDS})\b(?! ?\d))"
)


def wrong_references(draft: Draft) -> Iterator[Slip]:
    text = draft.text
    if draft.references.amends_another:
        return
    by_title: dict[frozenset[str], Clause] = {}
    for clause in reversed(text.clauses):
        if clause.label and clause.heading and (key := _key(clause.heading)):
            by_title[key] = clause
    for sentence in text.sentences:
        for reference in draft.references.within(sentence):
            if reference.clause and (slip := _checked(text, reference, reference.clause, by_title)):
                yield slip
        for match in _BY_TITLE_ALONE.finditer(text.content, *sentence):
            title = match["title"] or match["before"]
            here = [clause for clause in text.clauses_at(match.start()) if clause.label]
            if here and (other := _anothers(text, title, here[0], by_title)):
                message = f'This is {_named(here[0])}, but it calls itself "{title}", which is {other.label}.'
                yield Slip(Span(*match.span()), message, _opening(other))


def _checked(
    text: ContractText, reference: Reference, target: Clause, by_title: dict[frozenset[str], Clause]
) -> Slip | None:
    start, end = reference.span
    is_inside = target.start <= start < target.end
    caption = _CAPTION.match(text.content, end)
    if caption and (other := _anothers(text, caption["title"], target, by_title)):
        own = "This is" if is_inside else "The reference is to"
        message = f'{own} {_named(target)}, but "{caption["title"]}" is {other.label}.'
        return Slip(Span(start, caption.end()), message, _opening(other))
    here = [clause for clause in text.clauses_at(start) if clause.label]
    says_this = text.content[max(start - 5, 0) : start].lower() == "this "
    if says_this and here and not (is_inside or reference.is_attachment) and _top(here[0]) != _top(target):
        return Slip(
            Span(start - 5, end), f'It says "this {reference.label}", but stands in {here[0].label}.', _opening(target)
        )
    return None


def _anothers(text: ContractText, title: str, clause: Clause, by_title: dict[frozenset[str], Clause]) -> Clause | None:
    """The clause that has the title, unless it also fits this one, or one above or under it."""
    key = _key(title)
    other = by_title.get(key)
    if other is None or clause.start <= other.start < clause.end:
        return None
    headings = [_key(heading) for heading in text.headings_at(clause.start)]
    return other if headings and not any(key <= each or each <= key for each in headings if each) else None


def _key(title: str) -> frozenset[str]:
    return frozenset(terms(title))


def _top(clause: Clause) -> tuple[str, ...]:
    return label_path(clause.label or "")[1][:1]


def _named(clause: Clause) -> str:
    return f"{clause.label} ({clause.heading})" if clause.heading else str(clause.label)


def _opening(clause: Clause) -> Span:
    return Span(clause.start, min(clause.end, clause.start + len(f"{clause.label}. {clause.heading or ''}")))
