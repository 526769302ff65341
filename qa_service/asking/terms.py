"""Answers from the register, and makes an answer that was read for a question agree with it."""

import re

from qa_service.asking.results import Row
from qa_service.reading.caps import asks_for_cap, cap_lead
from qa_service.reading.evidence import LONGEST_LEAD, Match
from qa_service.reading.local_engine import lead_by_type, quoted, side_of
from qa_service.reading.question import Question
from qa_service.reading.terms.declared import TERMS, Term
from qa_service.reading.terms.field import Field
from qa_service.reading.terms.kinds import CAP, is_same
from qa_service.register.current import Current
from qa_service.register.deriving import MAY_CHANGE
from qa_service.register.families.fields import ABOUT_ITSELF
from qa_service.register.terms import BUILT_IN
from qa_service.values.ceilings import find_ceiling
from qa_service.wording import begun_with, split_lead
from retrieval.catalog import Card
from retrieval.citations import distinct_citations
from retrieval.clauses.types import CLAUSE_TYPES
from retrieval.contract_text import Span
from retrieval.terms import terms

# A question asks for a term and no more if it has the pattern, and no word but these. The first that fits counts.
_PLAIN = {
    "title": (r"\btitle|\bcalled\b|\bname of", "title called name"),
    "parties": (r"\bwho\b.*\b(?:parties|between|with)\b|\bparties\W*$", "parties between names"),
    "governing_law": (r"\blaws?\b", "law govern applicable apply choice state country jurisdiction subject"),
    "agreement_date": (r"\bwhen\b.*\b(?:signed|made|dated)|date of (?:the|this)|agreement date", "signed made date"),
    "effective_date": (
        r"effective date|start date|\bwhen\b.*\b(?:start|begin|effect|commence)",
        "effective date start begin take commence become",
    ),
    "renewal_notice": (
        r"(?=.*noti[cf])(?=.*renew)",
        "notice period much many days long need give stop prevent avoid cancel non not renewal auto automatic required",
    ),
    "renewal_term": (r"renewal (?:term|period)|how long.*renew", "renewal term period long each last length"),
    "auto_renewal": (r"\brenews?\b|auto\w*[- ]?renew", "renew auto automatically autorenew itself own"),
    "expiry_date": (
        r"(?:expir\w+|end) date|\bwhen\b.*\b(?:ends?|expires?)\b",
        "expiry expiration end date term initial",
    ),
    "initial_term": (
        r"initial term|how long.*\b(?:term|last|run)|length of the term",
        "initial term long last run length",
    ),
    "termination_notice": (
        r"(?=.*notice)(?=.*(?:convenience|without cause))",
        "notice period much many days long need give terminate end cancel convenience without cause required",
    ),
    "termination_for_convenience": (
        r"convenience|without (?:a )?(?:cause|reason)|any reason",
        "terminate end cancel leave exit convenience without cause reason right either party early",
    ),
    "payment_terms": (
        r"payment (?:terms|period)|\b(?:long|days|when)\b.*\binvoices?\b",
        "payment terms period long many days pay due invoice time must get",
    ),
    "liability_cap": (
        r"(?=.*liab)(?=.*\b(?:cap|capped|ceiling|maximum)\b)",
        "liability cap capped ceiling maximum total amount much",
    ),
    "recurring_fee": (r"\b(?:annual|yearly|monthly|recurring) fee", "annual yearly monthly recurring fee much"),
    "principal": (r"\bprincipal (?:amount|sum)", "principal amount sum loan much"),
    "contract_kind": (r"\b(?:kind|type|sort) of (?:agreement|contract|document)", "kind type sort"),
    "signatories": (r"\bwho\b.*\bsigned\b|signator", "signed signatory signatories"),
    "contract_value": (r"\b(?:total|contract) (?:value|price)|\bworth\b", "total value price worth much"),
}
_ANY_QUESTION = "under now current currently today"


def term_asked_for(question: Question) -> Term | None:
    for name, (pattern, words) in _PLAIN.items():
        if re.search(pattern, question.text, re.IGNORECASE) and set(question.query.terms) <= set(
            terms(f"{words} {_ANY_QUESTION}")
        ):
            return TERMS[name]
    return None


def passage_of_term(question: Question, card: Card, current: Current | None) -> Span | None:
    """Where the register read a cap, so that the answer comes with the clauses that make exceptions to it."""
    term = term_asked_for(question)
    if not (current and term and term.kind is CAP and (field := current[term.name]).value):
        return None
    return next((each.span for each in field.citations[:1] if each.text_id == card.text_id), None)


def match_of(field: Field) -> Match:
    if field.outcome == "undetermined":
        return Match.UNDETERMINED
    return Match.DENIED if field.is_ruled_out else Match.SILENT if field.value is None else Match.PRESENT


def row_of_term(card: Card, term: Term, current: Current, question: str = "") -> Row:
    """A clause is shown with its value, where the register has one."""
    match = match_of(current[term.name])
    named = TERMS.get(term.clause_type or "")
    if named and term.name not in TERMS and match == Match.PRESENT and current[named.name].value:
        term = named
    field = current[term.name]
    row = Row(document_id=card.document_id, filename=card.filename, parties=card.party_names, match=match)
    if match == Match.SILENT:
        return row.model_copy(update={"notes": [field.remarks] if field.remarks else []})
    earlier = [each.citations[0] for each in field.superseded[:1] if each.citations]
    row.citations = distinct_citations(
        [*field.citations, *(each.model_copy(update={"relation": "is the earlier wording"}) for each in earlier)]
    )
    if match == Match.UNDETERMINED:
        return row.model_copy(update={"reason": field.remarks})
    first = next((each for each in field.citations if each.relation != MAY_CHANGE), None)
    quote, words = (first.supporting_quote, quoted(first)) if first else ("", "")
    row.confidence, side = field.confidence, None
    if term.name in TERMS and isinstance(field.value, bool) and not field.whose:
        row.verdict = "yes" if field.value else "no"
        row.lead = row.verdict.capitalize()
    elif term.name in TERMS and not isinstance(field.value, bool | None):
        row.lead = _lead_of(card, term, field)
    elif match == Match.DENIED and not field.superseded:
        words = (
            f"On {CLAUSE_TYPES[term.clause_type or '']}, the contract says the opposite: {words}"
            if first
            else "It has none."
        )
    elif asks_for_cap(term.clause_type, question) and first and not find_ceiling(quote):
        is_unsure = current["liability_cap"].outcome == "undetermined"
        lacking = "The ceiling on the amount could not be told" if is_unsure else "No ceiling on the amount was found"
        words = f"{lacking}. Liability is limited in this way: {words}"
    elif match == Match.PRESENT:
        row.lead = lead_by_type(card.identity.parties, quote, term.clause_type, question)
        side = None if field.whose else side_of(card.identity.parties, quote, term.clause_type)
    lines = [begun_with(row.lead, words) or "Yes.", side, field.remarks]
    lines += [f"The earlier wording, in {each.filename}: {quoted(each)}" for each in earlier]
    row.answer = "\n".join(filter(None, lines))
    return row


def agreeing(row: Row, card: Card, question: Question, current: Current, *, is_chosen: bool) -> Row:
    """The register has the last word on its terms. The row keeps its own wording where both cite the same passage."""
    if is_chosen or (term := term_asked_for(question)) is None:
        return _with_corrections(row, question, current)
    field = current[term.name]
    is_by_person = field.checked_by == "person" or (field.counted_from and current.in_force)
    if field.value is None and not (is_by_person or field.superseded or field.doubts):
        return row if row.verdict != "yes" or field.outcome != "absent" else _with_lead(row, None)
    is_same_passage = row.answer and any(
        row.citations[0].text_id == each.text_id and row.citations[0].span.overlaps(each.span)
        for each in field.citations[:1]
    )
    stored = row_of_term(card, term, current, question.text)
    if is_by_person or field.doubts or not is_same_passage or stored.match == Match.UNDETERMINED:
        return _with_later_words(stored, row, field, current).model_copy(update={"notes": [*row.notes, *stored.notes]})
    if field.counted_from:
        row.answer = f"{row.answer}\n{term.label}: {term.in_words(field)}. {field.note}"
    if isinstance(field.value, bool):
        return _with_lead(row, stored.lead).model_copy(update={"verdict": stored.verdict}) if stored.verdict else row
    stated = term.stated_in(row.lead or "")
    is_right = any(is_same(each, field) for each in stated) or (not stated and term.kind is CAP) or field.counted_from
    return row if row.lead and is_right else _with_lead(row, stored.lead)


def _with_later_words(stored: Row, read: Row, field: Field, current: Current) -> Row:
    """An amendment may answer in words that hold no value, such as "on the day that they arrive"."""
    cited = {stored.document_id, *(each.document_id for each in stored.citations)}
    if not (stored.answer and read.answer) or field.checked_by == "person" or read.citations[0].document_id in cited:
        return stored
    later = read.citations[0].model_copy(update={"relation": MAY_CHANGE})
    is_read = any(
        each.text_id == later.text_id and each.span.overlaps(later.span)
        for name in TERMS
        for each in current[name].citations
    )
    if is_read or ABOUT_ITSELF.match(later.supporting_quote):
        return stored
    answer = f"{stored.answer}\nThis, in {later.filename}, may change it: {quoted(later)}"
    return stored.model_copy(update={"answer": answer, "citations": [*stored.citations, later]})


def _with_corrections(row: Row, question: Question, current: Current) -> Row:
    """For a question that is about a term but asks something more: what a person has put right must be said."""
    for correction in current.in_force:
        term, field = BUILT_IN.get(correction.field), current[correction.field]
        if term is None or not term.clause_type or term.clause_type != question.clause_type:
            continue
        said = f"{term.label}, as {correction.corrected_by} corrected it: {term.in_words(field)}."
        if row.feedback or row.match == Match.UNDETERMINED or (row.match == Match.SILENT and field.value is None):
            row.notes.append(said)
        elif row.answer is None:
            row = row.model_copy(update={"match": Match.UNDETERMINED, "reason": said, "citations": field.citations})
        else:
            row = _with_lead(row, None) if row.verdict or term.stated_in(row.lead or "") else row
            row.answer = f"{row.answer}\n{said}"
    return row


def _lead_of(card: Card, term: Term, field: Field) -> str | None:
    is_as_written = term.kind is CAP and field.checked_by != "person" and not field.superseded
    lead = (
        cap_lead(field.citations[0].supporting_quote, card.identity.parties) if is_as_written else term.in_words(field)
    )
    return lead if lead and len(lead) <= LONGEST_LEAD else None


def _with_lead(row: Row, lead: str | None) -> Row:
    answer = row.answer and begun_with(lead, split_lead(row.answer, row.lead)[1])
    return row.model_copy(update={"answer": answer, "lead": lead, "verdict": None})
