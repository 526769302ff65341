"""Questions about a cap on liability. CUAD counts an exclusion of indirect loss as one; the asker wants the ceiling."""

import re

from qa_service.reading.evidence import LONGEST_LEAD
from qa_service.reading.terms.field import Field
from qa_service.reading.terms.money import liability_cap
from qa_service.reading.terms.passages import Passages
from qa_service.values.ceilings import find_ceiling
from qa_service.values.sides import holder_of
from retrieval.citations import Source
from retrieval.identity import Party

ASKS_FOR_CAP = re.compile(r"(?i)\b(?:caps?|capped|ceiling|maximum)\b")
_KIND_OF_LOSS = re.compile(r"(?i)indirect|consequen|incidental|punitive|profits|special damages|kinds? of|types? of")


def asks_for_cap(clause_type: str | None, question: str) -> bool:
    return clause_type == "liability_cap" and bool(ASKS_FOR_CAP.search(question))


def wants_ceiling(clause_type: str | None, question: str, *, asks_whether: bool) -> bool:
    if clause_type != "liability_cap" or _KIND_OF_LOSS.search(question):
        return False
    return not asks_whether or asks_for_cap(clause_type, question)


def unreadable_cap(source: Source) -> Field | None:
    """A ceiling that was struck out or redacted is still there."""
    field = liability_cap(Passages(source, {}))
    return field if field.outcome == "undetermined" else None


def without_ceiling(source: Source) -> str:
    """Opens an answer whose quote gives no ceiling."""
    if field := unreadable_cap(source):
        return f"The ceiling on the amount could not be told. {field.reason}"
    return "No ceiling on the amount was found."


def cap_lead(quote: str, parties: list[Party]) -> str | None:
    """ "Supplier: the greater of $50,000 or the fees paid". Part of a cap would mislead, so a long one has no lead."""
    ceiling = find_ceiling(quote)
    if ceiling is None or ceiling.redacted:
        return None
    holder = holder_of(quote[: ceiling.span.end], parties)
    whose = holder and (holder.called if holder.party else "Each party")
    cap = " ".join(quote[slice(*ceiling.span)].replace("-\n", "-").split())
    lead = f"{whose}: {cap}" if whose else cap
    return lead if len(lead) <= LONGEST_LEAD else None
