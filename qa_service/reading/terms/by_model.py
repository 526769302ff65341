"""Has a model read terms, and believes it only as far as its quotes bear it out.

It reads the passages that the local readers find likely. Its values fill gaps; where the two differ on a term that a
rule may test, neither is trusted.
"""

import re
from collections.abc import Mapping, Sequence
from functools import partial, reduce
from itertools import zip_longest
from typing import Any, NamedTuple

from pydantic import BaseModel

import prompts
from qa_service.errors import InvalidInput
from qa_service.llm import ChatModel, ModelFailure
from qa_service.llm.parallel import in_parallel
from qa_service.reading.terms.declared import TERMS, parse_field
from qa_service.reading.terms.excerpts import Excerpts
from qa_service.reading.terms.field import REDACTED, Field, LiabilityCap, Money, Value
from qa_service.reading.terms.kinds import DATE, FEE, is_same
from qa_service.reading.terms.law import order_of_dates
from qa_service.reading.terms.passages import Passages
from qa_service.values.ceilings import speaks_of_a_ceiling
from qa_service.values.dates import DateOrder
from qa_service.values.redactions import find_redactions
from retrieval.citations import Citation, Source, verify_quote
from retrieval.clauses.labels import Labels


class ModelReading(NamedTuple):
    """A term may have several claims. One with no citation says why the model could not be believed."""

    claims: dict[str, list[Field]]
    calls: list[dict[str, Any]]  # for the audit trail
    failures: dict[str, list[Field]]  # as claims, for the terms that it could not be asked about


class _Topic(NamedTuple):
    names: tuple[str, ...]
    clause_types: tuple[str, ...]
    stems: tuple[str, ...]


_HEAD = _Topic(
    ("title", "parties", "agreement_date", "effective_date"), ("agreement_date", "effective_date"), ("effective date",)
)
_TOPICS = (
    _HEAD,
    _Topic(
        (
            "expiry_date",
            "initial_term",
            "auto_renewal",
            "renewal_term",
            "renewal_notice",
            "renewal_option",
            "perpetual",
        ),
        ("expiration_date", "renewal_term", "renewal_notice"),
        ("renew", "expire"),
    ),
    _Topic(
        ("termination_for_convenience", "termination_notice"),
        ("termination_for_convenience",),
        ("convenience", "may terminate"),
    ),
    _Topic(
        ("payment_terms", "contract_value", "recurring_fee", "salary", "principal"),
        ("payment_terms",),
        ("invoice", "payable", "total price", "per month", "annual fee", "salary", "principal amount"),
    ),
    _Topic(("liability_cap", "governing_law"), ("liability_cap", "governing_law"), ("liability", "governed")),
)
_UNVERIFIED = "The model gave a value that its quote does not bear out."


class _Claim(BaseModel):
    field: str
    excerpt: str
    quote: str
    value: str | bool | int | float | list[str] | None


class _Claims(BaseModel):
    fields: list[_Claim]


def read_by_model(source: Source, labels: Labels, local: Mapping[str, Field], model: ChatModel) -> ModelReading:
    passages = Passages(source, labels)
    order = passages.read(order_of_dates)
    parts = in_parallel(
        lambda topic: _ask(model, topic, _excerpts(passages, topic, local), order), _TOPICS, at_once=len(_TOPICS)
    )
    return ModelReading(
        {name: claims for part in parts for name, claims in part.claims.items()},
        [call for part in parts for call in part.calls],
        {name: claims for part in parts for name, claims in part.failures.items()},
    )


def with_claims(local: Mapping[str, Field], claims: Mapping[str, Sequence[Field]]) -> dict[str, Field]:
    return {name: reduce(partial(_reconciled, name), claims.get(name, ()), field) for name, field in local.items()}


def _excerpts(passages: Passages, topic: _Topic, local: Mapping[str, Field]) -> Excerpts:
    """What the local engine cited, then the ranker's guesses and plain keyword matches in turn."""
    opening = [chunk.start for chunk in passages.source.text.chunks[:3]] if topic is _HEAD else []
    cited = [citation.start for name in topic.names for citation in local[name].citations[:2]]
    ranked = [passages.labelled(each, 0.02) for each in topic.clause_types]
    matched = [list(passages.holding(stem)) for stem in topic.stems]
    guesses = [each.span.start for row in zip_longest(*ranked, *matched) for each in row if each]
    return Excerpts.around(passages.source, [*opening, *cited, *guesses])


def _ask(model: ChatModel, topic: _Topic, excerpts: Excerpts, order: DateOrder | None) -> ModelReading:
    if not excerpts.spans:
        return ModelReading({}, [], {})
    try:
        completion = model.complete(prompts.load("fields"), _Claims, names=topic.names, excerpts=excerpts.shown)
    except ModelFailure as failure:
        doubted = {name: [Field.undetermined(failure.reason)] for name in topic.names}
        return ModelReading({}, [failure.record.model_dump() | {"excerpts": excerpts.record}], doubted)
    claims = {}
    for name in topic.names:
        made = [each for each in completion.reply.fields if each.field == name and each.value not in (None, "", [])]
        checked = [read.but(checked_by="model") for claim in made if (read := _checked(claim, excerpts, order))]
        claims[name] = checked or [Field.undetermined(_UNVERIFIED) if made else Field.absent()]
    return ModelReading(claims, [completion.record.model_dump() | {"excerpts": excerpts.record}], {})


def _checked(claim: _Claim, excerpts: Excerpts, order: DateOrder | None) -> Field | None:
    citation = excerpts.verify(claim.excerpt, claim.quote)
    claimed = "; ".join(claim.value) if isinstance(claim.value, list) else str(claim.value)
    return _supported_value(claim.field, claimed, citation, excerpts.source, order) if citation else None


def _reconciled(name: str, known: Field, read: Field) -> Field:
    if not read.citations:
        return read if known.outcome == "absent" else known
    if known.value is None:
        return known if known.illegible or (known.citations and read.value is None) else read
    same_words = name == "liability_cap" and read.citations[0].span.overlaps(known.citations[0].span)
    if is_same(known, read) or same_words:
        return known
    if name in _HEAD.names:
        is_fewer = (
            isinstance(read.value, list) and isinstance(known.value, list) and len(read.value) < len(known.value) <= 2
        )
        return known if read.value is None or is_fewer else read
    citations = [*read.citations, *(each for each in known.citations if each not in read.citations)]
    if name == "payment_terms" and read.calendar_days is not None:
        return (
            known
            if read.calendar_days <= (known.calendar_days or 0)
            else read.model_copy(update={"citations": citations})
        )
    return Field.undetermined("The model and the local engine read different values.", citations)


def _supported_value(
    name: str, claimed: str, citation: Citation, source: Source, order: DateOrder | None
) -> Field | None:
    quote = " ".join(citation.supporting_quote.split())
    if not re.search(TERMS[name].subject, quote, re.IGNORECASE):
        return None
    if name == "recurring_fee" and re.search(r"(?i)\b(?:salary|wages)\b", quote) and "fee" not in quote.lower():
        return None
    if claimed.strip().lower() == "redacted" or find_redactions(claimed):
        return Field.undetermined(REDACTED, [citation]) if find_redactions(quote) else None
    if name == "liability_cap" and not speaks_of_a_ceiling(quote):
        return None
    field = _parsed(name, claimed, order)
    if field is None or field.value is None:
        return None
    if names := _verbatim_parts(name, field.value):
        is_quoted = all(verify_quote(source, each, citation.span) for each in names)
        return field.model_copy(update={"citations": [citation]}) if is_quoted else None
    if not isinstance(field.value, bool) and not (field.value == "P0D" and "receipt" in quote.lower()):
        # The quote's own reading is kept, as it knows about business days, month ends and currencies.
        plain = {"business_days": False}
        stated = (
            each
            for each in TERMS[name].stated_in(quote, order)
            if is_same(each.model_copy(update=plain), field.model_copy(update=plain))
        )
        field = next(stated, None)
    if field and TERMS[name].kind is FEE and isinstance(field.value, Money) and not field.value.per:
        return None
    return field and field.model_copy(update={"citations": [citation]})


def _parsed(name: str, claimed: str, order: DateOrder | None) -> Field | None:
    if TERMS[name].kind in (DATE, FEE):
        stated = TERMS[name].stated_in(claimed, order)
        return stated[0] if len(stated) == 1 else None
    try:
        return parse_field(name, claimed)
    except InvalidInput:
        return None


def _verbatim_parts(name: str, value: Value) -> list[str]:
    """The values that are the contract's own words, and so must stand in the quote."""
    if isinstance(value, LiabilityCap):
        return [value.formula] if value.formula else []
    return value if isinstance(value, list) else [str(value)] if name == "title" else []
