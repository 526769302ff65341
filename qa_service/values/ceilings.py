"""The ceiling that a sentence puts on liability. An exclusion of indirect loss, or a sole remedy, is not one."""

import re
from dataclasses import dataclass

from qa_service.values.amounts import Amount, Style, find_amounts
from qa_service.values.patterns import any_case
from qa_service.values.redactions import REDACTION, find_redactions
from retrieval.contract_text import Span

_LONGEST_LIMIT = 400  # characters

_LIABILITY = any_case(r"\bliab(?:le|ility|ilities)\b|(?<!liquidated )\bdamages\b|\brecover(?:y|able)?\b")
_NEGATION = any_case(r"\b(?:not|no|neither|nor|never|cannot)\b")
_BOUND = any_case(
    r"(?P<above>\bexceed(?:s|ing)?\b|\bin excess of\b|\b(?:more|greater|higher) than\b|\bbeyond\b)"
    r"|(?P<at>(?<!not )(?<!not be )\b(?:limited|capped|restricted)(?: in (?:the )?aggregate| in (?:amount|total)"
    r"| solely| exclusively"
    r"| ?\([^()]{0,200}\)|,[^.;]{0,120}?,)? (?:to|at)\b|\bup to a maximum of\b)"
)
_MAXIMUM_IS = any_case(
    r"\b(?:(?:maximum|total|aggregate) (?:\w+,? ){0,3}liability\b[^.;]{0,300}?(?: (?:is|shall be"
    r"|will be)(?: equal to)?|:)"
    r"|liability cap(?: amount)?[\"”]?(?: is| means|:))(?= )"
)
_MEASURE = any_case(
    rf"[$€£¥%]|{REDACTION}|\b(?:amounts?|fees?|sums?|price|charges?|payments?|paid|payable|revenues?|compensation"
    r"|royalt\w+|remuneration|commissions?|proceeds|value|dollars|euros?|pounds|usd|eur|gbp|chf|rmb|cap"
    r"|consideration)\b"
)
# A remedy or a kind of loss, which bounds no sum.
_NO_SUM = any_case(
    r"[ ,:]*(?:at [\w'’ ]{0,30}option,? )?(?:\(\w\) )?(?:the |its |a |an |such |either "
    r"|any )*(?:amount of )?(?:\w+['’]s )?(?:recovery of )?"
    r"(?:in addition|unlimited|uncapped|no (?:cap|limit)|repair|replac|re-?perform|correct|us(?:e|ing)\b|terminat"
    r"|(?:actual|direct|proven|provable)[\w ,-]{0,30} (?:damages|loss)|extent|one\b[\w ()]{0,20}(?:firm|counsel))"
)
_OTHER_SUBJECT = any_case(
    r"\binsur|\bdeductible|\bcoverage\b|\bcontribut|\bsuch proportion|\bliens?\b|limited liability (?:company"
    r"|partnership)|\bindebtedness|\btax(?:es)? liab"
    r"|\bincur\w* (?:any )?(?:\w+ ){0,3}liabilit|\bunless\b[^,]*$|\b(?:if|until|to the extent(?! (?:permi"
    r"|allow)))\b[^,]*$"
)
_A_TIME = any_case(r"[^,]{0,30}\b(?:days|hours|months|years)\b(?!['’]| of (?:the )?$| $)")
_LIMIT_ENDS = any_case(
    r"[;.](?: (?!\(\w\)|or\b|and \(\w\))|$)"
    r"|,? (?:(?<!as )provided(?! (?:by|to|under|in|here))|except|regardless|even if|whether)\b"
)
_LIST = any_case(r"\(?(?:a|i|1)[.)] ")
_LIMIT_OF_THE_REST = any_case(r"\b(?:other|direct)\b[^;]{0,60}?\b(?:up to|not exceeding|not to exceed) ")
_NEXT_LIMB = any_case(r";|\.\s|\b(?:and|or),? \([b-z]\)|\bnor\b|\band (?=in no event)")
_EXCEPTION = any_case(r"\b(?:except|excluding|other than|save|subject to)\b[^,]*,")
_ONLY_INDIRECT = any_case(
    r"\bfor (?:any |all |and )*(?:indirect|special|incidental|consequential|punitive|exemplary"
    r"|lost profits)\b(?!.*(?:\bdirect\b|\bor for\b))"
)
_WHOLE_CONTRACT = any_case(r"(?<!\d of )(?<!\) of )\b(?:this|the|these) (?:agreement|contract|terms)\b|\bhereunder")
_ONE_SECTION = any_case(r"\b(?:under|with|pursuant to) (?:this )?(?:section|clause|article|paragraph)\b")
_EVERY_CLAIM = any_case(r"\btort\b|\bwhatsoever|\b(?:any|all) (?:causes?|claims|reasons?)\b")
_SOME_CLAIMS = any_case(
    r"\b(?:with respect to|in respect of|for|under|pursuant to|relating to|arising (?:from|out of)) (?:any |all "
    r"|and |an? |the |each |one |single )*+"
    r"(?!(?:direct |actual |alleged )?(?:damages?|loss|amount|claim|sum|(?:no )?more)(?:e?s)?\b(?! (?:to|of) (?:data"
    r"|property|goods)| payable)|(?:contract )?year|no circumstance)\w"
)
_CARVE_OUT = any_case(
    r"\b(?:except(?: for| in| with| as| to)?|excluding|other than|save (?:for|in|as)|with the exception of"
    r"|subject to (?=clause|section))\b"
    r"(?:[^()]|\([^()]{0,80}\)){8,400}?(?=\)|[,:] (?:\(\w\) )?(?:in no|under no|neither|each|either|no party"
    r"|the (?:\w+ ){0,3}liab|[\w.&-]+(?: [\w.&-]+)?['’]s? (?:\w+ ){0,3}liab)|[.;]?$|; )"
)


@dataclass(frozen=True)
class Ceiling:
    span: Span  # the words that give the limit
    amount: Amount | None  # only where the limit is one fixed sum
    redacted: bool
    is_narrow: bool  # it bounds one kind of loss or claim, and leaves the rest unlimited


def find_ceiling(sentence: str, style: Style | None = None) -> Ceiling | None:
    if not _LIABILITY.search(sentence):
        return None
    starts = [bound.end() for bound in _BOUND.finditer(sentence) if _bounds_liability(sentence, bound)]
    maximum = _MAXIMUM_IS.search(sentence)
    if maximum and not _BOUND.search(sentence) and not _OTHER_SUBJECT.search(sentence):
        starts.append(maximum.end())
    return next(filter(None, (_ceiling(sentence, start, style) for start in starts)), None)


def speaks_of_a_ceiling(sentence: str) -> bool:
    """Looser than `find_ceiling`: for checking a limit that another reader has found."""
    is_bounded = _BOUND.search(sentence) or re.search(r"(?i)\b(?:maximum|cap|ceiling|limit|up to)\b", sentence)
    return bool(_LIABILITY.search(sentence) and is_bounded and not re.search(r"(?i)\binsurance|\bcoverage", sentence))


def is_a_sum(limit: str) -> bool:
    """Whether words could be worked out to a sum of money, as "repair or replacement" and "unlimited" cannot."""
    starts = [each.start() for each in _MEASURE.finditer(limit[:120])] or [
        each.span.start for each in find_amounts(limit[:120])
    ]
    return bool(starts and not _NO_SUM.match(limit) and not _A_TIME.match(limit[: starts[0]]))


def find_carve_outs(sentence: str) -> list[Span]:
    """The exceptions that a sentence makes to its own ceiling."""
    return [Span(*match.span()) for match in _CARVE_OUT.finditer(sentence)]


def _bounds_liability(sentence: str, bound: re.Match[str]) -> bool:
    before = sentence[max(bound.start() - 700, 0) : bound.start()]
    subjects = list(_LIABILITY.finditer(before))
    if not subjects or _OTHER_SUBJECT.search(re.sub(r"\([^()]*\)", "", before[-250:])):
        return False
    return bool(bound["at"] or _NEGATION.search(before) or re.match(r"(?i)[^.;]{0,20}in no event", sentence))


def _ceiling(sentence: str, start: int, style: Style | None) -> Ceiling | None:
    # "is limited to, and will not exceed, ..." is read from its second bound.
    if re.match(r"(?i),? and (?:\w+ ){1,4}exceed", sentence[start : start + 40]) or _NO_SUM.match(sentence, start):
        return None
    lead = re.match(r"(?i)[\s,:]*(?:in (?:the )?aggregate[\s,]*)?", sentence[start : start + 30])
    start += lead.end() if lead else 0
    is_a_list = _LIST.match(sentence, start)
    # "no more than: a. indemnities; b. injury; and c. other damages up to ..." is bounded by its last item.
    if is_a_list and (rest := _LIMIT_OF_THE_REST.search(sentence, start)):
        start, is_a_list = rest.end(), None
    stated = [each for each in find_amounts(sentence, style) if each.span.end > start]
    # The full stop of "Rs. 500" or "5 Mio. EUR" ends nothing.
    stops = _LIMIT_ENDS.finditer(sentence, start + 6, start + _LONGEST_LIMIT)
    stops = (each for each in stops if not any(sum_.span.start < each.start() < sum_.span.end - 1 for sum_ in stated))
    stop = None if is_a_list else next(stops, None)
    limit = sentence[start : stop.start() if stop else start + _LONGEST_LIMIT].rstrip(" .,")
    if not is_a_sum(limit):
        return None
    amounts = [each for each in stated if each.span.start < start + len(limit)]
    is_fixed = (
        len({each.value for each in amounts}) == 1
        and amounts[0].span.start < start + 30
        and not re.search(r"(?i)\b(?:greater|lesser|higher|lower|plus|per|times|or)\b", limit)
    )
    amount = amounts[0] if is_fixed else None
    return Ceiling(Span(start, start + len(limit)), amount, bool(find_redactions(limit)), _is_narrow(sentence[:start]))


def _is_narrow(before_limit: str) -> bool:
    limbs = _NEXT_LIMB.split(_EXCEPTION.sub("", re.sub(r"\([^()]{4,}\)", "", before_limit)))
    scope = next((limb[named.start() :] for limb in reversed(limbs) if (named := _LIABILITY.search(limb))), "")
    is_for_some = _ONE_SECTION.search(scope) or (_SOME_CLAIMS.search(scope) and not _EVERY_CLAIM.search(scope))
    return bool(_ONLY_INDIRECT.search(scope) or (is_for_some and not _WHOLE_CONTRACT.search(scope)))
