"""Finds where a missing clause belongs, so that no clause is renumbered and none stands under a foreign heading."""

import re
from typing import NamedTuple

from qa_service.drafting.lint.slip import attachment_at
from qa_service.review.playbooks.rules import Rule
from qa_service.review.sides.topics import OF_CLAUSES, OF_FIELDS
from qa_service.values.patterns import any_case
from retrieval.contract_text import Clause, ContractText, Span
from retrieval.terms import terms

_GENERAL_WORDS = frozenset(
    terms(
        "agreement party parties information provisions contract customer supplier service terms our we they their end"
    )
)
_SHORTEST_TERM = 25  # characters; shorter "sentences" at the end are lines of the signature block
_FOR_THE_REST = any_case(r"^(?:general|miscellaneous|other|additional|final)\b")
_BOILERPLATE = any_case(r"entire agreement|severab|counterpart|waiver|governing|notices|headings|amendment")
_TESTIMONIUM = any_case(
    r"in witness|signature page|left blank|/s/|___|\bby:|\b(?:have|has) (?:duly )?(?:executed|signed|caused)\b"
)
_SUBJECTS = {
    "governing_law": ("Governing Law", r"\blaw\b|disputes"),
    "renewal_term": ("Renewal", r"renew|\bterm\b"),
    "initial_term": ("Term", r"\bterm\b"),
}


class Place(NamedTuple):
    after: Span  # a sentence
    is_new_paragraph: bool  # or else the words run on
    caption: str | None = None  # for a clause that is not under a heading on its own subject
    is_fitting: bool = True  # False where it is only somewhere to hang a comment


def place_for(text: ContractText, rule: Rule) -> Place:
    """The end of the section on the same subject; else of a general one; else a section of its own, after the last."""
    caption, subject = _subject_of(rule)
    sections = [each for each in _sections(text) if _last_sentence(text, Span(each.start, each.end))]
    if not sections:
        return Place(_last_sentence(text, Span(0, len(text.content))) or text.sentences[-1], True)

    def end_of(section: Clause) -> Place:
        last = _last_sentence(text, Span(section.start, section.end)) or text.sentences[-1]
        # A new paragraph would take the next section's number, or fall under the lead-in of a list of fragments.
        is_numbered_within = text.clause_label(last) != section.label or section == sections[-1]
        return Place(last, is_numbered_within and not text[last][:1].islower(), caption if section.heading else None)

    def is_one_paragraph(section: Clause) -> bool:
        return "\n\n" not in text.content[section.start : end_of(section).after.end]

    if own := [each for each in sections if subject.search(each.heading or "")]:
        place = end_of(own[-1])
        return place._replace(caption=None, is_new_paragraph=place.is_new_paragraph and not is_one_paragraph(own[-1]))
    if general := [
        each for each in sections if _FOR_THE_REST.search(each.heading or "") and end_of(each).is_new_paragraph
    ]:
        return end_of(general[-1])
    last = end_of(sections[-1])
    is_neutral = not sections[-1].heading or _BOILERPLATE.search(sections[-1].heading)
    return last._replace(is_fitting=last.is_new_paragraph and bool(is_neutral or is_one_paragraph(sections[-1])))


def _subject_of(rule: Rule) -> tuple[str | None, re.Pattern[str]]:
    tested = [each.field for each in [*rule.require, *rule.require_any]]
    if topic := OF_CLAUSES.get(rule.clause_type or "") or OF_FIELDS.get(rule.clause_type or next(iter(tested), "")):
        return topic.caption, any_case(topic.heading)
    if known := _SUBJECTS.get(rule.clause_type or next(iter(tested), "")):
        return known[0], any_case(known[1])
    stems = set(terms(rule.topic if rule.clause_type else rule.title)) - _GENERAL_WORDS
    caption = rule.topic.removeprefix("a ").capitalize() if rule.clause_type else None  # a rule's title is not for them
    return caption, any_case("|".join(rf"\b{re.escape(each)}" for each in stems if len(each) > 3) or "(?!)")


def _sections(text: ContractText) -> list[Clause]:
    body = [clause for clause in text.clauses if clause.label and not attachment_at(text, clause.start)]
    return [each for each in body if each.parent is None or text.clauses[each.parent].label is None] or body


def _last_sentence(text: ContractText, within: Span) -> Span | None:
    """Of a paragraph, and before the signatures."""
    last = None
    for sentence in (text.sentences[at] for at in text.sentences_in(within)):
        if _TESTIMONIUM.search(text[sentence]) and last:
            break
        ends_paragraph = text.content[sentence.end : sentence.end + 2] in ("\n\n", "")
        if ends_paragraph and len(text[sentence]) > _SHORTEST_TERM and text[sentence].rstrip('"”)').endswith("."):
            last = sentence
    return last
