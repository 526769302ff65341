"""What a field holds."""

from datetime import date
from typing import Annotated, Any, Literal, Self

from pydantic import AllowInfNan, BaseModel, ConfigDict, NonNegativeFloat

from qa_service.values.amounts import Amount
from qa_service.values.periods import period_from_iso
from qa_service.values.redactions import find_redactions
from retrieval.citations import Citation

LONGEST_WAIT_FOR_MONTH_END = 30  # days
REDACTED = "The value is redacted or left blank."
CONTRADICTORY = "The words and the figures disagree."
_TWO_READINGS = "The sum could be"

Sum = Annotated[NonNegativeFloat, AllowInfNan(False)]


class Money(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    amount: Sum
    currency: str | None = None  # an ISO 4217 code, or "$" where the contract does not say whose dollars
    per: str | None = None  # how often it is paid, as an ISO duration; null for a sum that is paid once


class LiabilityCap(BaseModel):
    """A fixed `amount`, or else a `formula` in the contract's words."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    amount: Sum | None = None
    currency: str | None = None
    formula: str | None = None
    whose: list[str] = []  # the parties whose liability is capped; empty where that cannot be told
    carve_outs: list[str] = []


Value = bool | str | list[str] | Money | LiabilityCap


class Field(BaseModel):
    """What a reader made of one term. `value` is null unless the outcome is `found`. Dates and periods are ISO 8601.

    `note`, `reason` and `doubts` are for people. Whatever code needs to know has a key of its own.
    """

    model_config = ConfigDict(frozen=True)

    value: Value | None = None
    outcome: Literal["found", "absent", "undetermined"]
    citations: list[Citation] = []
    confidence: float | None = None  # where the reader gives one
    whose: list[str] = []  # the parties that have the right; empty where that cannot be told
    business_days: bool = False
    from_month_end: bool = False  # a payment period that starts at the end of the invoice's month
    within_last: bool = False  # notice is given during this last part of the term, and not ahead of it
    counted_from: date | None = None  # for an end that is not written as a date
    illegible: bool = False  # the cited words give the value, but blanked out or in two ways that disagree
    note: str | None = None  # what a reader of the bare value would miss
    reason: str | None = None  # why it is undetermined
    doubts: list[str] = []  # what may change it and waits for a person: an amendment, or an earlier correction
    checked_by: Literal["code", "model", "person"] = "code"
    superseded: list["Field"] = []  # what earlier documents of the family said, latest first

    @property
    def remarks(self) -> str | None:
        return " ".join(filter(None, [self.reason, self.note, *self.doubts])) or None

    @property
    def is_ruled_out(self) -> bool:
        """The contract says no, or an amendment took the term out."""
        return self.value is False or (self.outcome == "absent" and bool(self.citations))

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)

    @classmethod
    def found(cls, value: Value, citations: list[Citation] | None = None, **more: Any) -> Self:
        return cls(value=value, outcome="found", citations=citations or [], **more)

    @classmethod
    def absent(cls) -> Self:
        return cls(outcome="absent")

    @classmethod
    def undetermined(cls, reason: str, citations: list[Citation] | None = None) -> Self:
        illegible = reason in (REDACTED, CONTRADICTORY) or reason.startswith(_TWO_READINGS)
        return cls(outcome="undetermined", reason=reason, citations=citations or [], illegible=illegible)

    @classmethod
    def unreadable_sum(cls, amount: Amount, written: str, citations: list[Citation]) -> Self:
        if amount.readings:
            either = " or ".join(f"{each.normalize():f}" for each in amount.readings)
            return cls.undetermined(f"{_TWO_READINGS} {either}: its mark may part decimals or thousands.", citations)
        return cls.undetermined(REDACTED if find_redactions(written) else CONTRADICTORY, citations)

    @property
    def calendar_days(self) -> int | None:
        """The longest that a period can last. Rules compare this with their limit."""
        period = period_from_iso(self.value, business_days=self.business_days) if isinstance(self.value, str) else None
        if period is None or period.days is None:
            return None
        return period.days + LONGEST_WAIT_FOR_MONTH_END * self.from_month_end
