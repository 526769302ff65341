"""Answers by selecting the contract's own sentences. No text leaves the machine."""

import re

from ingest.reading import CELL_BREAK
from qa_service.reading.caps import asks_for_cap, cap_lead, without_ceiling
from qa_service.reading.evidence import CHANGES_MEANING, LONGEST_LEAD, Composition, Evidence, Match, Statement
from qa_service.reading.passages import words_in_force
from qa_service.telemetry import stage
from qa_service.values.ceilings import find_ceiling
from qa_service.values.lead import lead_in_row, lead_of_answer
from qa_service.values.sides import SIDE, Masked, holder_of
from qa_service.wording import begun_with, verdict_in_words
from retrieval.citations import Citation, cite
from retrieval.clauses.types import CLAUSE_TYPES
from retrieval.contract_text import ContractText, Span
from retrieval.identity import Party
from retrieval.terms import terms

_CAN_ONE_SIDE = re.compile(rf"\W*(?:can|may) (?:the )?{SIDE} (?!be\b)", re.IGNORECASE)
# Whose right it is means nothing for these.
_WITHOUT_SIDES = {"governing_law", "agreement_date", "effective_date", "expiration_date", "parties", "document_name"}


class LocalEngine:
    name = "local"

    @stage("compose")
    def compose(self, question: str, evidence: list[Evidence]) -> Composition:
        answering = (each for each in evidence if each.match in (Match.PRESENT, Match.DENIED))
        return Composition([_statement(question, each) for each in answering])


def quoted(citation: Citation) -> str:
    words = " ".join(citation.supporting_quote.split())
    return f"“{words}” ({citation.pincite})" if citation.pincite else f"“{words}”"


def lead_by_type(parties: list[Party], quote: str, clause_type: str | None, question: str) -> str | None:
    """For a quote that the reader has not read."""
    if clause_type == "liability_cap":
        return cap_lead(quote, parties)
    return lead_of_answer(quote, clause_type, question)


def _statement(question: str, evidence: Evidence) -> Statement:
    first, *others = evidence.excerpts[: evidence.cited]
    best = cite(evidence.source, first.sentence)
    # A runner-up that also qualifies the best passage is cited for that.
    further = [
        each for each in others if not any(each.sentence.overlaps(c.sentence) for c in [first, *evidence.context])
    ]
    citations = [
        cite(evidence.source, each.sentence).model_copy(update={"relation": each.relation})
        for each in further + evidence.context
    ]
    text = evidence.source.text
    rows = [text.sentences[at] for at in text.sentences_in(first.sentence)]
    if text.is_unticked(first.sentence):
        words = f"The only such words are an option that is not ticked, and so not a term: {quoted(best)}"
        return Statement(words, [best], denies=True, confidence=round(evidence.confidence, 2))
    lead = _lead(question, evidence, words_in_force(text, first.sentence))
    if lead and not evidence.verdict and len(rows) == 1 and text.has_headings(rows[0]):
        lead = lead_in_row(words_in_force(text, rows[0]), lead, question)
    verdict, words = evidence.verdict, quoted(best)
    if verdict != "no" and verdict and _is_anothers_right(question, best.supporting_quote, evidence):
        lead, verdict, words = None, None, f"The right that was found is the other side's: {words}"
    elif evidence.match == Match.DENIED and not lead:
        words = f"On {CLAUSE_TYPES[evidence.clause_type or '']}, the contract says the opposite: {words}"
    elif asks_for_cap(evidence.clause_type, question) and not _has_ceiling(evidence):
        lead, verdict = None, None
        words = f"{without_ceiling(evidence.source)} Liability is limited in this way: {words}"
    elif rows and all(_is_one_row_of_several(question, text, row) for row in rows):
        lead, verdict, words = None, None, f"It depends on the row of a table. For example: {words}"
    side = side_of(evidence.source.identity.parties, best.supporting_quote, evidence.clause_type, evidence.we)
    lines = [begun_with(lead, words), side if evidence.match == Match.PRESENT else None]
    lines += [f"Read with this, which {c.relation}: {quoted(c)}" for c in citations if c.relation in CHANGES_MEANING]
    return Statement(
        "\n".join(filter(None, lines)),
        [best, *citations],
        denies=evidence.match == Match.DENIED,
        confidence=round(evidence.confidence, 2),
        lead=lead,
        verdict=verdict,
    )


def _lead(question: str, evidence: Evidence, quote: str) -> str | None:
    if evidence.verdict:
        return verdict_in_words(evidence.verdict, quote)
    if evidence.match == Match.DENIED:
        return None
    by_type = lead_by_type(evidence.source.identity.parties, quote, evidence.clause_type, question)
    if evidence.clause_type == "liability_cap" and find_ceiling(quote):
        return by_type  # whole, or not at all
    lead = by_type or evidence.lead if evidence.clause_type == "governing_law" else evidence.lead
    lead = lead if lead or evidence.was_read else by_type
    return lead if lead and len(lead) <= LONGEST_LEAD else None


def _is_anothers_right(question: str, quote: str, evidence: Evidence) -> bool:
    """ "Can Licensee audit Licensor?" is not answered by "Licensor may audit"."""
    parties = evidence.source.identity.parties
    masked, holder = Masked(question, parties), holder_of(quote, parties)
    asker = (asked := _CAN_ONE_SIDE.match(masked.text)) and masked.party_at(*asked.span("side"))
    return bool(asker and holder and holder.kind == "right" and holder.party not in (None, asker))


def _is_one_row_of_several(question: str, text: ContractText, row: Span) -> bool:
    """ "What is the monthly fee?" is not answered by one plan's, where the question names no plan."""
    if not text.has_headings(row) or not (own := text.sentences_in(row)):
        return False
    heading = text[row].partition(": ")[0]
    beside = [*text.sentences[max(own.start - 1, 0) : own.start], *text.sentences[own.stop : own.stop + 1]]
    others = [each for each in beside if text.has_headings(each) and text[each].startswith(heading)]
    asked, cells = set(terms(question)), text[row].split(CELL_BREAK)
    values = set(terms(" ".join(cell.partition(": ")[2] or cell for cell in cells)))
    differing = [cell for cell in cells if not any(cell in text[each].split(CELL_BREAK) for each in others)]
    asks_for_one = any(asked >= set(terms(cell.partition(": ")[0])) for cell in differing)
    return bool(others) and asks_for_one and not asked & values


def _has_ceiling(evidence: Evidence) -> bool:
    return any(find_ceiling(evidence.source.text[each.sentence]) for each in evidence.excerpts)


def side_of(parties: list[Party], sentence: str, clause_type: str | None, we: str | None = None) -> str | None:
    holder = None if clause_type in _WITHOUT_SIDES else holder_of(sentence, parties)
    if holder is None or holder.party is None:
        return None
    name = holder.party.name
    who = name if holder.called.casefold() in name.casefold() else f"{holder.called} ({name})"
    whether_us = "" if we is None else ", which is you" if name == we else ", not to you"
    return f"This {holder.kind} belongs to {who}{whether_us}".rstrip(".") + "."


def without_quotes(answer: str, citations: list[Citation]) -> str:
    """Leaves out each quote that ends a line."""
    lines = []
    for line in answer.splitlines():
        ending = next((each for each in citations if line.endswith(quoted(each))), None)
        if ending is None:
            lines.append(line)
        elif ending.relation is None:  # a passage cited as context says why above its own quote
            lines.append(line.removesuffix(quoted(ending)).rstrip())
    return "\n".join(lines).strip()
