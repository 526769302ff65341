"""Payment terms and the liability cap. Each errs towards sending a person to look."""

from collections.abc import Iterable

from qa_service.reading.terms.field import (
    LONGEST_WAIT_FOR_MONTH_END,
    REDACTED,
    Field,
    LiabilityCap,
)
from qa_service.reading.terms.law import style_of_sums
from qa_service.reading.terms.passages import Passage, Passages
from qa_service.values.ceilings import Ceiling, find_carve_outs, find_ceiling, speaks_of_a_ceiling
from qa_service.values.patterns import any_case
from qa_service.values.payments import payment_periods, possible_payment_periods, runs_from_month_end
from qa_service.values.periods import Period
from qa_service.values.redactions import find_redactions
from qa_service.values.sides import holder_of

_MOST_CITED = 4
_MAY_GIVE_TIME = any_case(r"day|week|month|\bnet\b|[\[*_]")
_GIVES_TIME = any_case(r"\b(?:within|net|days)\b")
# Not the "due" that means "proper".
_DUE = r"due(?! (?:time|course|care|diligence|notice|regard|consideration|process|form|authori\w+|execution|inquiry)\b)"
_ON_RECEIPT = any_case(
    rf"\b(?:{_DUE}|payable|paid|pay)\b[^.;]{{0,40}}?\b(?:up)?on (?:its |the )?(?:receipt|presentation|presentment)\b"
)
_DUE_SOME_OTHER_WAY = any_case(
    rf"\b(?:{_DUE}|payable|paid|pay|payments?)\b[^.;]{{0,100}}?\b(?:in advance|in arrears|(?:by|on|before"
    r"|later than) the \w+ (?:\(\w+\) )?(?:business )?day of"
    r"|(?:prior to|before|on|upon) (?:the )?(?:shipment|delivery|execution|signing|signature))|\bpayment terms\b"
)
# With a colon, it may be a form's label whose value is on the next line.
_ONLY_A_HEADING = any_case(
    r"(?:(?:article|section|clause) \w+)?[\W\d]*(?:\w+(?:[,;]|,? and| &) )*payment terms(?:(?:[,;]|,? and| &) \w+)*\.?"
)

_LIMITATION_HEADING = any_case(r"limit\w* (?:of|on) (?:\w+ )?(?:liabilit|damages)|liability (?:cap|limit)|\bcaps?\b")
_OVERALL = any_case(r"aggregate|total|cumulative|maximum|entire|all claims|any and all")
_UNDER_THE_CONTRACT = any_case(
    r"(?:under|with|of|to) (?:this|the|these) (?:agreement|contract|terms)|hereunder|\btort\b"
)
_EXCEPTS = any_case(
    r"\b(?:limit\w*|caps?|section|clause|foregoing)\b[^.;]{0,160}\b(?:not apply|inapplicable)"
    r"|\bnothing\b[^.;]{0,120}\b(?:limit|exclud|restrict)"
    r"|\b(?:is|are|be) (?:unlimited|uncapped)"
)


def payment_terms(passages: Passages) -> Field:
    """The longest time to pay, so that a limit on it is never met by overlooking a longer one."""
    candidates = list(passages.holding("pay", "paid", "due", "remit", "net ", "settle", "reimburs", "credit "))
    timed = [each for each in candidates if _MAY_GIVE_TIME.search(each.words)]
    found = [(period, each) for each in timed for period in payment_periods(each.words)]
    found.sort(key=lambda each: -_longest(*each))
    if found:
        period, passage = found[0]
        cited = list(dict.fromkeys(each for _, each in found))[:_MOST_CITED]
        longer = (
            each
            for each in timed
            for other in possible_payment_periods(each.words)
            if _longest(other, each) > _longest(period, passage)
        )
        if doubt := next(longer, None):
            return Field.undetermined("Some payments may be given longer.", passages.cite(doubt, *cited[:1]))
        others = list(dict.fromkeys(other.iso for other, _ in found if other.iso and other.iso != period.iso))
        field = passages.period_field(
            period, *cited, note=f"The longest period; others are {', '.join(others)}." if others else None
        )
        return field.model_copy(
            update={"from_month_end": bool(field.value) and runs_from_month_end(passage.words, period)}
        )
    for passage in candidates:
        if _ON_RECEIPT.search(passage.words) and "invoice" in passage.words.lower():
            return Field(value="P0D", outcome="found", citations=passages.cite(passage), note="Due on receipt.")
    if altered := _altered(passages, (each for each in timed if _GIVES_TIME.search(each.words))):
        return altered
    otherwise = (each for each in candidates if _DUE_SOME_OTHER_WAY.search(each.words))
    other = next((each for each in otherwise if not _ONLY_A_HEADING.fullmatch(each.words)), None)
    return (
        Field.undetermined("Payment is not due after a stated period.", passages.cite(other))
        if other
        else Field.absent()
    )


def liability_cap(passages: Passages) -> Field:
    style, candidates = passages.read(style_of_sums), passages.holding("liab", "damages")
    found = [(each, ceiling) for each in candidates if (ceiling := find_ceiling(each.words, style))]
    found.sort(key=lambda each: (each[1].is_narrow, -_breadth(passages, each[0])))
    if not found:
        return _hidden_cap(passages)
    passage, ceiling = found[0]
    if ceiling.redacted:
        return Field.undetermined(REDACTED, passages.cite(passage))
    if ceiling.amount and ceiling.amount.value is None:
        return Field.unreadable_sum(ceiling.amount, passage.words[slice(*ceiling.span)], passages.cite(passage))
    if ceiling.is_narrow or not _breadth(passages, passage):
        return Field.undetermined("The only ceiling covers one kind of claim.", passages.cite(passage))
    beside = [each for each, _ in found if abs(each.position - passage.position) <= 4][:_MOST_CITED]
    around = passages.all[max(passage.position - 4, 0) : passage.position + 6]
    exceptions = [each for each in around if each not in beside and _EXCEPTS.search(each.words)][:2]
    carve_outs = [passage.words[start:end] for start, end in find_carve_outs(passage.words)]
    cap = _cap(passage, ceiling).model_copy(
        update={"whose": _whose(passages, beside), "carve_outs": carve_outs + [each.words for each in exceptions]}
    )
    return Field(value=cap, outcome="found", citations=passages.cite(*beside, *exceptions))


def _longest(period: Period, passage: Passage) -> float:
    """An unreadable period may be the longest of all."""
    return (
        float("inf")
        if period.days is None
        else period.days + LONGEST_WAIT_FOR_MONTH_END * runs_from_month_end(passage.words, period)
    )


def _breadth(passages: Passages, passage: Passage) -> int:
    """0 for a ceiling on one kind of claim, and more the surer it covers the whole contract."""
    signs = (
        _OVERALL.search(passage.words),
        _UNDER_THE_CONTRACT.search(passage.words),
        _LIMITATION_HEADING.search(passages.heading(passage)) or _LIMITATION_HEADING.match(passage.words),
    )
    return sum(map(bool, signs))


def _cap(passage: Passage, ceiling: Ceiling) -> LiabilityCap:
    if ceiling.amount and ceiling.amount.value is not None:
        return LiabilityCap(amount=float(ceiling.amount.value), currency=ceiling.amount.currency)
    return LiabilityCap(formula=" ".join(passage.words[ceiling.span.start : ceiling.span.end].split()))


def _whose(passages: Passages, capping: list[Passage]) -> list[str]:
    parties = passages.source.identity.parties
    holders = [holder for each in capping if (holder := holder_of(each.words, parties)) and holder.kind == "right"]
    return [party.name for party in parties if any(holder.party in {party, None} for holder in holders)]


def _hidden_cap(passages: Passages) -> Field:
    for passage in passages.holding("*", "[", "█"):
        is_about_limits = _LIMITATION_HEADING.search(
            passages.heading(passage).split(" / ")[0] + passage.words[:60].lower()
        )
        if is_about_limits and find_redactions(passage.words):
            return Field.undetermined("Part of the limitation of liability is redacted.", passages.cite(passage))
    capping = (each for each in passages.holding("liab") if speaks_of_a_ceiling(each.words))
    return _altered(passages, capping) or Field.absent()


def _altered(passages: Passages, likely: Iterable[Passage]) -> Field | None:
    """A figure that was struck out, with none in its place, may have one beside it that cannot be read."""
    text = passages.source.text
    marked = next((each for each in likely if text.caution_at(each.span)), None) if text.cautions else None
    return (
        Field.undetermined("It was altered on the page, and gives no value.", passages.cite(marked)) if marked else None
    )
