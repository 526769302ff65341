"""What a template asks for, and the kind of value that a blank's name and place suggest."""

import re
import unicodedata
from typing import Literal

from pydantic import BaseModel

Kind = Literal["name", "date", "amount", "period", "number", "choice", "yes_no", "text"]
Values = dict[str, str]  # by a blank's name, as they will be written; "yes" or "no" for a yes_no

YES, NO = "yes", "no"
_BY_LAST_WORD: dict[str, Kind] = {
    **dict.fromkeys("date dated deadline".split(), "date"),
    **dict.fromkeys("amount fee price rent salary deposit sum rate cap principal".split(), "amount"),
    **dict.fromkeys("term period duration".split(), "period"),
    **dict.fromkeys("name party company customer client supplier vendor provider discloser recipient".split(), "name"),
}
_NOT_SUMS = re.compile(r"interest|percent|tax|vat|discount|uptime")
_PARTIES = "party|company|customer|client|supplier|vendor|provider|contractor|consultant|discloser|recipient|buyer"
_PARTY = re.compile(
    rf"(?:name_of_)?(?:(?:first|second|other|our|their|disclosing|receiving)_)?"
    rf"(?:{_PARTIES}|seller|counterparty|licensor|licensee|landlord|tenant|employer|employee)"
    r"(?:_[ab12])?(?:_legal|_full)?(?:_name)?(?:_\d)?"
)
# Only where the name can mean nothing else: a wrong value in the register is worse than none.
_TERM_NAMES = {
    "start_date": "effective_date",
    "commencement_date": "effective_date",
    "end_date": "expiry_date",
    "expiration_date": "expiry_date",
    "term": "initial_term",
    "payment_period": "payment_terms",
}


class Blank(BaseModel):
    """`when` has an entry for each place where it stands: the answers on which that place is in the contract.

    One with no entry is a line that may be left to be written on.
    """

    name: str
    label: str
    kind: Kind
    choices: list[str] = []
    default: str | None = None
    currency: str | None = None  # that which the template writes before it
    unit: str | None = None  # that which it writes after a number
    when: list[dict[str, bool]] = []

    def is_needed(self, values: Values) -> bool:
        return any(all(is_on(values, name) == wanted for name, wanted in place.items()) for place in self.when)

    @property
    def term(self) -> str:
        """The register's name for it, if it is one of its terms."""
        return (
            "parties" if self.kind == "name" and _PARTY.fullmatch(self.name) else _TERM_NAMES.get(self.name, self.name)
        )


def is_on(values: Values, name: str) -> bool:
    return values.get(name, "") not in ("", NO)


def name_from(words: str) -> str:
    """ "Effective Date", "effectiveDate" and "effective-date" are one name."""
    parted = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])|['’]s\b", " ", unicodedata.normalize("NFC", words))
    return "_".join(re.findall(r"[^\W_]+", parted.casefold()))


def likely_kind(name: str, before: str, after: str) -> Kind:
    """`before` and `after` are the words around the blank."""
    if unit_opening(after):
        return "number"
    if currency_ending(before):
        return "amount"
    words = [each for each in name.split("_of_")[0].split("_") if not each.isdigit() and len(each) > 1]
    kind = _BY_LAST_WORD.get(words[-1], "text") if words else "text"
    if kind == "amount" and _NOT_SUMS.search(name):
        return "text"
    return "date" if kind == "text" and re.search(r"(?i)\b(?:dated|as of) $", before) else kind


def unit_opening(words: str) -> str | None:
    unit = re.match(r"\)? ?(%|per ?cent\b|(?:(?:calendar|business|working) )?(?:hour|day|week|month|year)s?\b)", words)
    return unit[1] if unit else None


def currency_ending(words: str) -> re.Match[str] | None:
    return re.search(r"(?:\b[A-Z]{1,2}\$|[$€£¥₹]|\b(?:USD|EUR|GBP|CAD|AUD|CHF)) ?$", words)
