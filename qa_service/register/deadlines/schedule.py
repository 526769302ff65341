"""One contract's deadlines, from its fields."""

from datetime import date
from typing import Literal
from uuid import UUID

from pydantic import BaseModel

from qa_service.reading.terms.declared import TERMS, in_words
from qa_service.reading.terms.field import Field
from qa_service.register.current import Current
from qa_service.register.deadlines.arithmetic import notice_by, renewals_by, term_end
from qa_service.values.periods import LONGEST_PERIOD, Period, period_from_iso
from qa_service.wording import counted
from retrieval.catalog import Card
from retrieval.citations import Citation, distinct_citations

DateKind = Literal["notice", "option", "end"]


def what_falls(kind: str, renews: bool | None) -> str:
    if kind == "end":
        return "Term ends, then renews" if renews else "Term ends"
    return "Last day to take up the option to renew" if kind == "option" else "Last day to give notice"


class Listed(BaseModel):
    document_id: UUID
    filename: str
    name: str  # its counterparty and title
    parties: list[str]
    citations: list[Citation]
    notes: list[str]


class Deadline(Listed):
    """Dates are last days. `renews` is null where it could not be told whether the contract renews by itself.

    `notice_by` is for the current term, and may have passed; `next_notice_by` is then the next that can be met.
    `due` is the first of these dates that is still to come. `working` has the arithmetic, a step a line.
    """

    due: date
    term_end: date
    renews: bool | None
    renewals: int  # so far
    notice_by: date | None
    next_notice_by: date | None
    is_option: bool  # the notice takes up an option to renew, and does not stop a renewal
    working: list[str]

    def days_from(self, today: date) -> dict[DateKind, date]:
        """Those of its next dates that are still to come."""
        notice, days = self.next_notice_by or self.notice_by, dict[DateKind, date]()
        if notice and notice >= today:
            days["option" if self.is_option else "notice"] = notice
        return days | {"end": self.term_end}


class Undetermined(Listed):
    reason: str


class Deadlines(BaseModel):
    """Each contract searched is in `deadlines` (soonest first) or `undetermined`, or is counted `later` or `expired`.

    One that is perpetual counts as `later`. Drafts, ended contracts and amendments are not searched.
    """

    as_of: date
    until: date | None
    deadlines: list[Deadline]
    undetermined: list[Undetermined]
    searched: int
    later: int
    expired: int  # the term is over, and it does not renew by itself
    read_as: str | None = None  # how the contracts were narrowed, if they were


USED = ("expiry_date", "auto_renewal", "renewal_term", "renewal_notice", "renewal_option", "perpetual")
_LAST_YEAR = 9000


Schedule = Deadline | Undetermined | Literal["expired", "perpetual"]


def schedule(card: Card, name: str, fields: Current, today: date) -> Schedule:
    expiry, automatic = fields["expiry_date"], fields["auto_renewal"]
    used = [fields[term] for term in USED]
    listed = Listed(
        document_id=card.document_id,
        filename=card.filename,
        name=name,
        parties=card.party_names,
        citations=distinct_citations(each for field in used for each in field.citations),
        notes=list(dict.fromkeys(field.note for field in used[1:] if field.note)),
    )
    doubts = [f"{TERMS[term].label}: {doubt}" for term in USED for doubt in fields[term].doubts]
    listed.notes += doubts
    if expiry.value is None:
        if fields["perpetual"].value and not doubts:
            return "perpetual"
        return Undetermined(**dict(listed), reason=expiry.reason or "No end date or length of term was found.")
    first_end = date.fromisoformat(str(expiry.value))
    renews = None if automatic.outcome == "undetermined" else bool(automatic.value)
    renewal = _period(fields["renewal_term"]) if renews and first_end.year < _LAST_YEAR else None
    if first_end < today and renewal is None:
        if renews is False and fields["renewal_option"].value:
            return Undetermined(
                **dict(listed), reason=f"The term ended on {first_end}, unless an option to renew was taken up."
            )
        if renews is False:
            return Undetermined(**dict(listed), reason="By its own words it has expired.") if doubts else "expired"
        doubt = "it renews for a length of time that could not be read" if renews else "it may have renewed"
        return Undetermined(**dict(listed), reason=f"The term ended on {first_end}, and {doubt}.")

    working = [
        " ".join(filter(None, [f"The term {'ended' if first_end < today else 'ends'} on {first_end}.", expiry.note]))
    ]
    renewals = renewals_by(first_end, renewal, today) if renewal else 0
    end = term_end(first_end, renewal, renewals) if renewal else first_end
    length = in_words("renewal_term", fields["renewal_term"])
    if renewals:
        working.append(
            f"{first_end} + {counted(renewals, 'renewal')} of {length} = {end}, the current term's last day."
        )
    elif renews:
        working.append(f"It then renews for {length}." if renewal else "It then renews.")

    notice, last_day, next_day = _period(fields["renewal_notice"]), None, None
    period = in_words("renewal_notice", fields["renewal_notice"])
    is_option = bool(fields["renewal_option"].value) and not renews
    purpose = "take up the option to renew" if is_option else "give notice"
    if notice and fields["renewal_notice"].within_last:
        last_day = end
        working.append(f"The time to {purpose} is the last {period} of the term: {notice_by(end, notice)} to {end}.")
    elif notice:
        last_day = notice_by(end, notice)
        working.append(f"{end} − {period} = {last_day}, the last day to {purpose}.")
        if last_day < today and renewal:
            later = renewals + 1
            while (next_day := notice_by(term_end(first_end, renewal, later), notice)) < today:
                later += 1
            working.append(
                f"That day has passed. The next is {term_end(first_end, renewal, later)} − {period} = {next_day}."
            )
    listed.notes += _cautions(fields, renews, notice)
    return Deadline(
        **dict(listed),
        due=min(day for day in (last_day, next_day, end) if day and day >= today),
        term_end=end,
        renews=renews,
        renewals=renewals,
        notice_by=last_day,
        next_notice_by=next_day,
        is_option=is_option,
        working=working,
    )


def _period(field: Field) -> Period | None:
    period = period_from_iso(str(field.value), business_days=field.business_days)
    return period if period and 0 < (period.days or 0) <= LONGEST_PERIOD else None


def _cautions(fields: Current, renews: bool | None, notice: Period | None) -> list[str]:
    cautions = []
    if renews is None:
        cautions.append(f"It may renew by itself. {fields['auto_renewal'].reason or ''}".strip())
    if notice is None and (renews is not False or fields["renewal_notice"].outcome == "undetermined"):
        reason = fields["renewal_notice"].reason or ""
        cautions.append(f"No notice period could be read, so notice may be due earlier. {reason}".strip())
    if notice and notice.business_days:
        cautions.append("Public holidays are not allowed for: each one in the period makes the last day a day earlier.")
    return cautions
