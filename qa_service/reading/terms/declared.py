"""Every term that Pincite reads, each declared once. To add one, write its reader and give it a line here."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files

from ingest.identity import read_identity
from qa_service.errors import InvalidInput
from qa_service.reading.evidence import cautions_of, unread_reason
from qa_service.reading.terms import key_dates, law, money, names, prices, renewal, term, termination
from qa_service.reading.terms.field import REDACTED, Field
from qa_service.reading.terms.kinds import (
    CAP,
    CONTRACT_KIND,
    DATE,
    FEE,
    MONEY,
    NAMES,
    PERIOD,
    PLACE,
    TEXT,
    TIME_TO_PAY,
    YES_OR_NO,
    Expected,
    Kind,
)
from qa_service.reading.terms.passages import Passages
from qa_service.values.dates import DateOrder
from qa_service.values.redactions import find_redactions
from retrieval.citations import Source
from retrieval.clauses.labels import Labels
from retrieval.clauses.ranker import shipped_ranker

_LONGEST_VALUE = 2000  # characters
_NOTHING = {"", "none", "null", "n/a", "absent"}


@dataclass(frozen=True)
class Term:
    name: str
    label: str
    kind: Kind
    read: Callable[[Passages], Field] | None = None
    clause_type: str | None = None  # in which it is usually stated
    of_one_document: bool = False  # each document of a family has its own, which no amendment changes
    is_inherited: bool = True  # by an order, from its master agreement
    subject: str = ""  # a pattern that a model's quote must match; a right figure on another subject is its usual slip

    def parse(self, typed: object) -> Field:
        """Null, or the word "none", says that the contract has no such term. The result has no citations."""
        if len(str(typed)) > _LONGEST_VALUE:
            raise InvalidInput(f"The value of {self.name} is too long. Keep it to {_LONGEST_VALUE} characters.")
        if isinstance(typed, str):
            typed = " ".join(typed.replace("\x00", "").split())
        if typed is None or typed == [] or str(typed).lower() in _NOTHING:
            return Field.absent()
        if isinstance(typed, str) and find_redactions(typed):
            return Field.undetermined(REDACTED)
        try:
            parsed = self.kind.parse(typed)
        except Expected as expected:
            raise InvalidInput(f"{self.name} cannot be {typed!r}. Give {expected}.") from None
        return parsed if isinstance(parsed, Field) else Field.found(parsed)

    def stated_in(self, words: str, order: DateOrder | None = None) -> list[Field]:
        return list(self.kind.stated(words, order))

    def in_words(self, field: Field) -> str:
        if field.value is None:
            return "not found" if field.outcome == "absent" else "could not tell"
        return self.kind.in_words(field)


_RENEWS, _ENDS = r"renew|exten|continu|successive", r"termina|cancel|\bend\b"
_PAID, _LENT = r"fee|rent|retainer|charge|\bpa(?:y|id)", r"principal|loan|lend|facility|credit|commit"
_DECLARED = [
    Term("title", "Title", TEXT, names.title, "document_name", of_one_document=True),
    Term("parties", "Parties", NAMES, names.parties, "parties", of_one_document=True),
    Term("agreement_date", "Agreement date", DATE, key_dates.agreement_date, "agreement_date", of_one_document=True),
    Term("effective_date", "Effective date", DATE, key_dates.effective_date, "effective_date", of_one_document=True),
    Term("expiry_date", "Expiry date", DATE, key_dates.expiry_date, "expiration_date"),
    Term(
        "initial_term",
        "Initial term",
        PERIOD,
        term.initial_term,
        "expiration_date",
        subject=r"term|continu|remain|expir|last|period|effect|force",
    ),
    Term("auto_renewal", "Automatic renewal", YES_OR_NO, renewal.auto_renewal, "renewal_term", subject=_RENEWS),
    Term("renewal_term", "Renewal term", PERIOD, renewal.renewal_term, "renewal_term", subject=f"{_RENEWS}|thereafter"),
    Term(
        "renewal_notice",
        "Notice to stop a renewal",
        PERIOD,
        renewal.renewal_notice,
        "renewal_notice",
        subject="noti[cf]",
    ),
    Term(
        "termination_for_convenience",
        "Termination for convenience",
        YES_OR_NO,
        termination.for_convenience,
        "termination_for_convenience",
        subject=_ENDS,
    ),
    Term(
        "termination_notice",
        "Notice to terminate",
        PERIOD,
        termination.notice,
        "termination_for_convenience",
        subject=_ENDS,
    ),
    Term(
        "payment_terms",
        "Payment terms",
        TIME_TO_PAY,
        money.payment_terms,
        "payment_terms",
        subject=r"\bpa(?:y|id)|\bdue\b|\bnet\b|remit|settle",
    ),
    Term("liability_cap", "Liability cap", CAP, money.liability_cap, "liability_cap"),
    Term("governing_law", "Governing law", PLACE, law.governing_law, "governing_law", subject=r"\blaws?\b|legislation"),
    Term(
        "contract_value",
        "Contract value",
        MONEY,
        prices.contract_value,
        is_inherited=False,
        subject="total|aggregate|price|value|fee|consideration|sum",
    ),
    Term("recurring_fee", "Recurring fee", FEE, prices.recurring_fee, is_inherited=False, subject=_PAID),
    Term("salary", "Salary", FEE, prices.salary, is_inherited=False, subject="salary|wage|pa[yi]|compensat|remunerat"),
    Term("principal", "Principal", MONEY, prices.principal, is_inherited=False, subject=_LENT),
    Term("renewal_option", "Option to renew", YES_OR_NO, renewal.renewal_option, subject="renew|exten"),
    Term("perpetual", "Perpetual term", YES_OR_NO, key_dates.perpetual, subject="perpetu|indefinite|until|unless"),
    Term("contract_kind", "Kind of contract", CONTRACT_KIND, names.contract_kind, of_one_document=True),
    Term("signatories", "Signatories", NAMES, names.signatories, of_one_document=True),
]
TERMS = {each.name: each for each in _DECLARED}


def term_named(name: str, among: Mapping[str, Term] = TERMS) -> Term:
    if name not in among:
        names = ", ".join(each for each in among if ":" not in each)
        raise InvalidInput(f"There is no field named {name[:60]!r}. The fields are: {names}.")
    return among[name]


def parse_field(name: str, typed: object) -> Field:
    return term_named(name).parse(typed)


def in_words(name: str, field: Field) -> str:
    return TERMS[name].in_words(field)


def extract_fields(source: Source, labels: Labels) -> dict[str, Field]:
    """What one document says by itself, with no model."""
    # Read afresh, as the stored names may be a person's, or an earlier reader's.
    passages = Passages(replace(source, identity=read_identity(source.text)), labels)
    read = {name: passages.read(each.read) for name, each in TERMS.items() if each.read}
    return {name: _with_doubts(field, source) for name, field in read.items()}


def _with_doubts(field: Field, source: Source) -> Field:
    """What is not in the text may be in a part that was not read, and what is may have been altered on the page."""
    if field.outcome == "absent" and (reason := unread_reason(source)):
        return Field.undetermined(reason)
    cautions = cautions_of(field.citations)
    return field.but(note=" ".join(filter(None, [field.note, *cautions]))) if cautions else field


@cache
def reader_version() -> str:
    """Changes with the readers' code and the clause ranker, so that nobody has to remember to change it."""
    digest = hashlib.sha256(shipped_ranker().version.encode())
    for package in ("qa_service.reading.terms", "qa_service.values", "ingest.identity"):
        for each in sorted(files(package).iterdir(), key=lambda each: each.name):
            digest.update(each.read_bytes() if each.is_file() else b"")
    return digest.hexdigest()[:12]
