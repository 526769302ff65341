"""Each subject on which a rule can take sides: how a sentence gives it to a party, or takes it away."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from qa_service.review.sides.grammar import BOTH, MODAL, NAME, WHO, WITH_ITS_PEOPLE, Claim, Holder, Mode, Sentence
from qa_service.values.ceilings import find_ceiling
from qa_service.values.patterns import any_case
from retrieval.contract_text import Span

_NEAR = 200  # characters
_IN_SOME_CASES = any_case(
    r"\b(?:to the extent|if|unless|where|based (?:up)?on|arising|resulting|caused|more than|during)\b"
)


class Said(NamedTuple):
    """That the holder has the right, duty or cap; or, unless `holds`, that it has not."""

    holder: Holder | None
    holds: bool
    named: Span
    scope: Span


@dataclass(frozen=True)
class Topic:
    has: str  # follows "Supplier"
    stems: tuple[str, ...]  # cheap to look for; a sentence on the topic has one
    read: Callable[[Sentence], Iterator[Said]]
    caption: str  # for a new clause
    heading: str  # a pattern for the section in which such a clause belongs
    is_plain: bool = True  # its verb alone shows a sentence to be on the topic, without the clause ranker


def _by_verb(
    active: str, passive: str | None, holding: Mode, *, about: str = "", unless: str = "(?!)"
) -> Callable[[Sentence], Iterator[Said]]:
    """`about` must be near the verb, and `unless` nowhere in the claim's part of the sentence."""
    verbs = any_case(rf"\b(?:{active})\b"), any_case(rf"\b(?:{passive})\b") if passive else None
    needed, barred = any_case(about), any_case(unless)
    denying = ("may",) if holding == "must_not" else ("must_not", "need_not")

    def read(sentence: Sentence) -> Iterator[Said]:
        for claim in sentence.claims(*verbs):
            words = sentence.words[slice(*claim.scope)]
            near = sentence.words[max(claim.verb.start - _NEAR // 2, 0) : claim.verb.end + _NEAR]
            # "No duty to indemnify for claims based on ..." is an exception, which leaves the duty standing.
            is_exception = claim.mode != holding and _IN_SOME_CASES.search(
                sentence.words, claim.verb.end, claim.scope.end
            )
            if (
                claim.mode in (holding, *denying)
                and needed.search(near)
                and not barred.search(words)
                and not is_exception
            ):
                yield _said(claim, claim.mode == holding)

    return read


def _said(claim: Claim, holds: bool) -> Said:
    return Said(claim.holder, holds, claim.named, claim.scope)


_ITS_LIABILITY = rf"{WHO}(?:['’]s?)?{WITH_ITS_PEOPLE}(?:['’]s?|(?<=['’]s)) +(?:[\w-]+,? +){{0,6}}?liabilit"
_SHIELDED = [
    any_case(each)
    for each in (
        _ITS_LIABILITY,
        rf"\bliabilit(?:y|ies)(?:,? if any,?)? +of +{WHO}(?!['’])",
        rf"{WHO}{WITH_ITS_PEOPLE},? +(?:(?:shall|will|is|are|can|may) +)?(?:not +|in no event +|ever +)?"
        r"(?:(?:be +)?(?:held +)?(?:liable|responsible)|ha(?:ve|s) +(?:no|any) +(?:\w+ )?liability)",
        rf"\b(?:(?:recover\w*|damages)\b[^.;]{{0,30}}? (?:from|against)|damages (?:payable|owed) by) +{WHO}(?!['’])",
    )
]
_CLAIMANT = any_case(rf"\brecover\w* by {WHO}")
_EXCEPTION = any_case(r"\b(?:except|excluding|other than|save|subject to|with the exception)\b[^,;]*,")
_NO_LIMIT = (
    r"(?:\bnothing\b[^.;]{0,60}?\b(?:limit|cap|restrict)s?(?: or \w+)?"
    r"|\bno (?:limit|cap|ceiling)(?: applies)? (?:on|to))"
)
_UNCAPPED = [
    any_case(each)
    for each in (
        rf"{_ITS_LIABILITY}y(?: +(?:under|hereunder|to|arising)\b(?:(?!\bfor\b|section|clause)[^.;,]){{0,60}}?)? +"
        r"(?:is|shall be|will be|remains|shall remain) (?:unlimited|uncapped|not (?:limited|capped))"
        r"(?! +(?:for|in|with)\b)",
        rf"{WHO} +(?:has|shall have|will have|bears|accepts) unlimited liability(?! +(?:for|in|with)\b)",
        rf"\b(?:limit\w*|cap|ceiling)\b[^.;]{{0,60}}\bnot (?:apply to|protect|benefit) "
        r"(?:(?:any |the )?liabilit\w+ of )?"
        rf"{WHO}(?:['’]s liability)? *(?:[.;]|$)",
        # "Nothing limits its liability for fraud" goes on to say for what, and is only an exception.
        *(
            rf"{_NO_LIMIT} {whose}(?: to (?:the )?{NAME}| (?:under|in connection with) this \w+| hereunder)* *(?:\.|$)"
            for whose in (rf"the liability of {WHO}", rf"{WHO}['’]s? (?:total |aggregate )?liability")
        ),
    )
]


def _caps(sentence: Sentence) -> Iterator[Said]:
    whole = Span(0, len(sentence.words))
    for match in (match for pattern in _UNCAPPED for match in pattern.finditer(sentence.text)):
        yield Said(sentence.holder(match), False, Span(*match.span("who")), whole)
    start = 0
    while ceiling := find_ceiling(sentence.words[start:]):
        limit = Span(start + ceiling.span.start, start + ceiling.span.end)
        if not ceiling.is_narrow:
            yield from _shielded(sentence, Span(start, limit.end), limit.start)
        # "A's liability shall not exceed $5, and B's liability shall not exceed $6" has a second ceiling.
        second = any_case(_ITS_LIABILITY).search(sentence.text, limit.start)
        start = max(second.start() if second else limit.end, limit.start + 1)


def _shielded(sentence: Sentence, scope: Span, limit_at: int) -> Iterator[Said]:
    """Those named as liable last before the limit, with no verb between them."""
    text = _EXCEPTION.sub(lambda aside: " " * len(aside[0]), sentence.text[:limit_at])
    named = sorted(
        (match for pattern in _SHIELDED for match in pattern.finditer(text, scope.start)), key=lambda each: each.end()
    )
    verbs = any_case(r"\b(?:shall|will|is|are|may)\b")
    # "Neither party is liable for lost profits, and damages shall not exceed" leaves the ceiling's holder unsaid.
    if named and not re.search(r"(?i)(?:;|\b(?:and|nor|but)\b)[^;]*\bliabilit", text[named[-1].end() :]):
        for match in named:
            if match is named[-1] or not verbs.search(text, match.start(), named[-1].start()):
                yield Said(sentence.holder(match), True, Span(*match.span("who")), scope)
    elif (claimant := _CLAIMANT.search(text, scope.start)) and (holder := sentence.holder(claimant)):
        yield Said(holder.opposite, True, Span(*claimant.span("who")), scope)
    else:
        yield Said(None, True, scope, scope)


_ENDS = any_case(r"\b(?:terminate|cancel|end(?= this| the (?:agreement|contract)))\b")
_IS_ENDED = any_case(r"\b(?:terminated|cancell?ed|terminable|cancell?able)\b")
NO_REASON = any_case(
    r"convenience|without (?:any |giving an?y? |stating an?y? )?(?:cause|reason)"
    r"|\b(?:any|no) reason|\bat will\b|no cause"
)
_A_REASON = any_case(
    r"\bif\b|\bevent\b|in case|breach|default|insolven|bankrupt|\bfail|\b(?:for|with) (?:good )?cause|mutual|\bshould\b"
)


def _exits(sentence: Sentence) -> Iterator[Said]:
    for claim in sentence.claims(_ENDS, _IS_ENDED):
        words = sentence.words[slice(*claim.scope)]
        is_free = NO_REASON.search(words)
        if claim.mode == "may" and (is_free or not _A_REASON.search(words)):
            yield _said(claim, True)
        elif claim.mode == "must_not" and (is_free or re.search(r"(?i)\bearly\b|except for cause", words)):
            yield _said(claim, False)


_ASSIGNS, _IS_ASSIGNED = any_case(r"\bassign\b"), any_case(r"\b(?:assigned|assignable)\b")
_THE_CONTRACT = any_case(
    r"\b(?:agreement|contract|lease|terms|hereunder|herein|obligations|duties|it)\b|\b(?:its|any) rights"
)
_PROPERTY = any_case(r"right,? title|inventions?|patents?|copyrights?|trade ?marks?|personnel|employees?|staff")
_CONSENT = any_case(r"consent|approv|permission|authori[sz]ation")
_WITH_CONSENT = any_case(r"\b(?:with|upon|after|subject to|unless)\b[^.;]{0,50}(?:consent|approv|permission)")
_TO_ITS_OWN = any_case(
    r"affiliat|subsidiar|successor|merge|substantially all|acquir|purchaser of|parent|lender|financ|security|collateral"
    r"|reorgani|sale of|receiv|controll"
)
_ASSIGNMENT_BY = any_case(rf"\b(?:any|no) (?:\w+ ){{0,2}}assignment\b[^.;]{{0,80}}?\bby {WHO}")


def _bans_on_assigning(sentence: Sentence) -> Iterator[Said]:
    if not _THE_CONTRACT.search(sentence.words):
        return
    for claim in sentence.claims(_ASSIGNS, _IS_ASSIGNED):
        words = sentence.words[slice(*claim.scope)]
        if _PROPERTY.search(words) and not re.search(r"(?i)assign[^.;]{0,50}this \w+|^\W*(?:neither )?this \w+", words):
            continue
        if claim.mode == "must_not" or (claim.mode == "may" and _WITH_CONSENT.search(words)):
            is_mutual = claim.holder is None and re.search(r"(?i)consent of (?:the other|both|each|all)", words)
            yield _said(claim._replace(holder=BOTH) if is_mutual else claim, True)
        elif claim.mode == "may" and not _TO_ITS_OWN.search(words):
            yield _said(claim, False)
    if (by := _ASSIGNMENT_BY.search(sentence.text)) and _CONSENT.search(sentence.words):
        yield Said(sentence.holder(by), True, Span(*by.span("who")), Span(0, len(sentence.words)))


_PAYS = any_case(r"\b(?:pay|remit|reimburse|settle|make (?:\w+ ){0,2}payments?)\b")
_PAID_BY = any_case(
    rf"\b(?:(?:paid|payable|owed|owing|reimbursed|remitted|payments?|made) (?:[^.;,]{{0,40}} )?by"
    rf"|(?:due|payments?) from|due by) {WHO}"
)
_PAID_TO = [
    any_case(each)
    for each in (
        rf"\b(?:paid|payable|due|owed|remitted|payments?|made) to {WHO}",
        rf"{WHO} (?:shall|will|may) (?:invoice|bill|be paid|be reimbursed)",
        rf"{WHO} (?:(?:shall|will|may) )?(?:submit|issue|send|render)s?\b[^.;,]{{0,30}}invoice",
        rf"{WHO}['’]s? (?:\w+ )?invoices?",
        rf"\binvoices? (?:therefor )?(?:from|of|(?:issued|submitted|rendered) by) {WHO}",
    )
]


def _payers(sentence: Sentence) -> Iterator[Said]:
    whole = Span(0, len(sentence.words))
    if claims := [each for each in sentence.claims(_PAYS) if each.mode == "must" and each.holder]:
        yield from (_said(each, True) for each in claims)
    elif by := _PAID_BY.search(sentence.text):
        yield Said(sentence.holder(by), True, Span(*by.span("who")), whole)
    else:
        paid = {sentence.holder(match) for pattern in _PAID_TO for match in pattern.finditer(sentence.text)}
        payee = paid.pop() if len(paid) == 1 else None
        yield Said(payee and payee.opposite, True, whole, whole)


_GIVES_NOTICE = [
    any_case(each)
    for each in (
        rf"{WHO}(?:,[^,;]{{1,80}},)? +(?:(?:shall|may|must|will|has|have|first) )*(?:\w+ly )?"
        r"(?:giv|notif|provid|deliver|elect|terminat|cancel|send|serv|advis|inform|object|opt|prevent|declin)",
        rf"\b(?:(?:terminated|cancell?ed|given|delivered|provided|notice)\b[^.;]{{0,90}}?\bby|notice from) "
        rf"{WHO}(?!['’])",
    )
]


def _stoppers(sentence: Sentence) -> Iterator[Said]:
    whole = Span(0, len(sentence.words))
    named = [match for pattern in _GIVES_NOTICE for match in pattern.finditer(sentence.text)]
    for match in named:
        yield Said(sentence.holder(match), True, Span(*match.span("who")), whole)
    if not named:  # "unless notice is given" leaves it open to both
        yield Said(None if re.search(NAME, sentence.text) else BOTH, True, whole, whole)


_AUDITS = _by_verb("audit|inspect|examine", "audited|inspected|examined", "may", about=r"audit|records|books")
_AUDIT_BY = any_case(
    rf"\b(?:audits?|inspections?|examinations?)(?:,? (?:and |or )?\w+(?:ing|ion|it))*"
    rf"(?: of (?:\S+ ){{0,4}}(?:records|books))? by {WHO}(?!['’])"
)


def _auditors(sentence: Sentence) -> Iterator[Said]:
    said = list(_AUDITS(sentence))
    by = _AUDIT_BY.search(sentence.text)
    is_offered = by and re.search(r"(?i)\b(?:available|open|subject|permit|allow)\b", sentence.text[: by.start()])
    if by and is_offered and MODAL.search(sentence.text) and not any(each.holder for each in said):
        said = [Said(sentence.holder(by), True, Span(*by.span("who")), Span(0, len(sentence.words)))]
    yield from said


_PRICES = r"(?:prices?|pricing|fees?|rates|charges|these terms|the terms of this|this agreement)\b"
_CHANGE = "increase|change|modify|amend|revise|adjust|update|raise|vary"
_CAP = Topic(
    "has its liability capped",
    ("liab", "damages", "limit"),
    _caps,
    "Limitation of Liability",
    r"limit.* (?:liabilit|damages)|^liabilit|damages$",
)
_EXIT = Topic("may terminate without cause", ("termina", "cancel"), _exits, "Termination", "terminat")
_PAYING = Topic("pays", (), _payers, "Payment", "pay|fees|invoic|price|compensation", is_plain=False)
_SOLICITS = _by_verb("solicit|induce|entice|hire|recruit", "solicited", "must_not", unless="general|advertis")

OF_FIELDS = {
    "liability_cap": _CAP,
    "termination_for_convenience": _EXIT,
    "termination_notice": _EXIT,
    "payment_terms": _PAYING,
    "renewal_notice": Topic("can stop a renewal", (), _stoppers, "Renewal", r"renew|\bterm\b", is_plain=False),
    "renewal_option": Topic(
        "may renew",
        (),
        _by_verb("renew|extend", "renewed|extended", "may"),
        "Renewal",
        r"renew|\bterm\b",
        is_plain=False,
    ),
}
OF_CLAUSES = {
    "anti_assignment": Topic("is barred from assigning", ("assign",), _bans_on_assigning, "Assignment", "assign"),
    "indemnification": Topic(
        "gives an indemnity",
        ("indemnif",),
        _by_verb("indemnify|indemnifies", "indemnified(?! part| person)", "must"),
        "Indemnity",
        "indemn",
    ),
    "audit_rights": Topic("may audit", ("audit", "inspect", "examin"), _auditors, "Audit", "audit|records"),
    "unilateral_change": Topic(
        "may change the prices or terms",
        tuple(each[:-1] for each in _CHANGE.split("|")),
        _by_verb(
            rf"(?:{_CHANGE})(?=(?:,? (?:or |and )?\w+){{0,2}} (?:\S+ ){{0,3}}{_PRICES}| from time)",
            "increased|changed|modified|revised|adjusted|(?<=subject to )change",
            "may",
            about=_PRICES,
            unless=r"mutual|\bwriting\b|written (?:agreement|consent|instrument|amendment)|signed|executed"
            r"|agreement of|request|propos|change of control",
        ),
        "Changes",
        "fees|price|amend",
    ),
    "non_compete": Topic(
        "may not compete",
        ("compet",),
        _by_verb(
            "compete|engage|sell|market|distribute|manufacture|promote|develop|own|operate|provide|offer",
            "sold|marketed|distributed|manufactured|promoted",
            "must_not",
            about=r"(?<!unfair )\bcompet(?!en)",
        ),
        "Non-Competition",
        "compet",
    ),
    "no_solicit_employees": Topic(
        "may not solicit staff", (), _SOLICITS, "Non-Solicitation", "solicit", is_plain=False
    ),
    "no_solicit_customers": Topic(
        "may not solicit customers", (), _SOLICITS, "Non-Solicitation", "solicit", is_plain=False
    ),
    "insurance": Topic(
        "must be insured",
        (),
        _by_verb("maintain|carry|obtain|procure|keep", "maintained|carried", "must", about="insur|coverage"),
        "Insurance",
        "insur",
        is_plain=False,
    ),
    "minimum_commitment": Topic(
        "is bound to a minimum",
        (),
        _by_verb("purchase|order|buy|pay|sell", "purchased|ordered", "must"),
        "Minimum Commitment",
        "minimum",
        is_plain=False,
    ),
    "ip_assignment": Topic(
        "assigns intellectual property",
        (),
        _by_verb("assigns?", "assigned", "must"),
        "Intellectual Property",
        "intellectual|owner",
        is_plain=False,
    ),
}
