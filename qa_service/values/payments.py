"""The time that a sentence allows for paying, as against that for disputing, curing or refunding."""

import re

from qa_service.values.periods import Period, find_periods
from qa_service.values.roles import in_context, with_bare_redactions

_MONEY = r"(?:invoices?|accounts?|amounts?|balances?|fees?|sums?|charges)"
# Paying as something to be done. "The Products paid for" and "the payment date" only mention it.
_PAYING = re.compile(
    rf"""\b(?: pays? | remits? | reimburses? | payable | due(?!\ (?:date|to\ (?!\w+\ within)|diligence|for\ (?!pay)))
    | (?:be|is|are)\ (?:\w+\ (?:and|or)\ |\w+ly\ )?(?:paid|remitted|reimbursed)
    | (?:makes?|provides?|sends?|submits?|delivers?|issues?|tenders?|receives?|with)
      \ (?:[\w-]+\ ){{0,2}}payments?(?!\ (?:date|obligation|report))
    | payments?\ (?:\w+\ be\ )?made | settles?\ (?:\w+\ ){{0,3}}{_MONEY} | {_MONEY}\ (?:\w+\ ){{1,4}}settled
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)
_MENTIONS_PAYING = re.compile(r"\b(?:payments?|remittances?|reimbursements?|credit (?:terms?|period))\b", re.IGNORECASE)
_MODAL = r"\b(?:shall|will|must|may|(?:agrees?|undertakes?|entitled|right) to)"
# A duty to do something else, to which the period then belongs. "Be made" and "be due" take their subject's sense.
_DOES_ELSE = re.compile(
    rf"""{_MODAL}\ (?:not\ |also\ |then\ |\w+ly\ )*+(?:be\ )?+
      (?!pa[iy]|remit|reimburs|due\b|owed|made\b|make\b|become\b|occur|effected|follow|exceed
        |net\b|within\b|no\b|in\b|as\b|on\b|\w+[ -]\(?\d|$)[a-z]+
    | \b(?:to|and|or)\ (?:notif|deliver|provid|submit|sen[dt]|furnish|issu|dispute|object|terminat|cure|remed
      |suspend|report|giv|invoice\b|prepar|render|complet|return|request|inspect|review|elect|accept|reject|withh)\w*
    | \b(?:notice|notifies|cured|(?:not|be|been)\ invoiced)\ (?=within|of\b)""",
    re.IGNORECASE | re.VERBOSE,
)
# "Within 30 days, ...", "shall, within 30 days, ..." and "has 30 days to ..." put the verb after the period.
_VERB_FOLLOWS = re.compile(
    rf"(?:(?:^\W*(?:\w\W+)?|[,:] |{_MODAL},? )(?:within|(?:no|not) later than|on or before|by)"
    r"|\bha(?:s|ve))(?: a period of)? \(?$",
    re.IGNORECASE,
)
_AND_PAYS = re.compile(r"\band (?:shall |will )?(?:pay|remit)\b", re.IGNORECASE)
_DEADLINE = re.compile(
    r"(?:\b(?:within|later than|before|by|due|payable|paid|owed|made|in|net|maximum(?: of)?|terms?(?: \w+){0,4}|be"
    r"|are|is|have|has|exceed|of|or)|:)(?: \(\w\))?(?: the| a period of| a)? \(?$",
    re.IGNORECASE,
)
_RUNS_FROM = re.compile(
    r"['’]?,?(?: net)? (?:of|after|from|following|upon|thereafter|net|end of month|EOM)\b", re.IGNORECASE
)
_AFTER = re.compile(r" (?:after|from|following|of (?:receipt|(?:the )?(?:date|invoice)))\b", re.IGNORECASE)
_FROM_INVOICE = re.compile(r" (?:after|from|following) (?:\w+ ){0,4}invoice", re.IGNORECASE)
_LATE = re.compile(
    r"\b(?:fail\w*|overdue|past due|unpaid|delinquent|default\w*|late"
    r"|(?<!need )not (?:been |be )?(?:paid|received|made|pay))\b",
    re.IGNORECASE,
)
# Money that changes hands once, when something has gone wrong or ended.
_EXCEPTIONAL = re.compile(
    r"\b(?:refund|audit|underpa|overpa|indemni|arbitra|liquidated|deficienc|discrepanc|insurance|severance|terminat"
    r"|damages|judgment|death|penalt|loss|breach|amicabl|tax(?:es)?\b.*\breimburse)",
    re.IGNORECASE,
)
# What is owed to a tax office or an employee, or for putting a default right, is no price.
_NO_PRICE = re.compile(
    r"\b(?:relocat|moving expenses|bonus|separation from service|specified employee|409A|gross-up|IRS\b|curing"
    r"|excise tax|tax(?:able)? (?:return|authorit|year)|pay (?:any|all|such|the) (?:\w+ )?tax|change (?:in|of) control"
    r"|(?:executive|employee)\b(?! officer)[^.;]{0,40}\b(?:receive|entitled))",
    re.IGNORECASE,
)
_IN_A_CONDITION = re.compile(
    r"\b(?:if|unless)\b(?:,? within |(?:(?!\b(?:shall|will|must|due|payable)\b)[^,()])*)$", re.IGNORECASE
)
_PUTS_OFF = re.compile(
    r"(?:\b(?:extend|extension|defer|postpon|delay)\w*\b[^.;,]{0,30}\b(?:payments?|due date|time to pay)"
    r"|\b(?:payments?|due date)\b[^.;,]{0,40}\b(?:extended|deferred|postponed)"
    r"|\b(?:payment|credit) (?:period|terms?|cycle)|\b(?:paid|payable|due) until)\b[^.;,]{0,50}$",
    re.IGNORECASE,
)
_TO_PAY = re.compile(r"[^.;,]{0,60}\bto (?:pay|settle|make payment)\b|['’]? credit\b", re.IGNORECASE)
_ALTERNATIVE = re.compile(r"\b(?:or|and|but|except)\b[^.;]{0,60}$", re.IGNORECASE)
_LOOKS_BACK = re.compile(r"['’]?s?(?: \w+){0,2} (?:prior|before|preceding|notice|in advance)\b", re.IGNORECASE)
_MONTH_END = re.compile(
    r"[^.;]{0,30}?(?:\bEOM\b|\bend of (?:the )?month\b(?! (?:in|for|during|to) which (?![^.;]{0,40}invoice))"
    r"|\bmonth[- ]end\b|(?:end|last day) of the (?:calendar )?month (?:of|in which|following)[^.;]{0,40}invoice)",
    re.IGNORECASE,
)
_MONTH_END_PLUS = re.compile(r"\b(?:current|EOM|end of (?:the )?month)(?: plus| ?\+)? ?$", re.IGNORECASE)


def payment_periods(sentence: str) -> list[Period]:
    found: list[Period] = []
    for period, before, after in in_context(sentence, with_bare_redactions(sentence)):
        if _is_net(sentence, period, after) or (
            period.unit != "Y" and _is_time_to_pay(sentence, period, before, after)
        ):
            found.append(period)
    return found


def possible_payment_periods(sentence: str) -> list[Period]:
    """Looser than `payment_periods`: whatever might put off a payment, so that a short period cannot hide it."""
    goes_on = bool(payment_periods(sentence))  # "within 30 days, or 120 days for exports"
    return [
        period
        for period, before, after in in_context(sentence, find_periods(sentence))
        if period.unit != "Y"
        and not _LOOKS_BACK.match(after)
        and not _LATE.search(before + after[:30])
        and not _EXCEPTIONAL.search(sentence[: period.span.end])
        and not _NO_PRICE.search(sentence)
        and (
            _PUTS_OFF.search(before)
            or _TO_PAY.match(after)
            or (goes_on and period.unit == "D" and _ALTERNATIVE.search(before) and not _DOES_ELSE.search(before))
        )
    ]


def runs_from_month_end(sentence: str, period: Period) -> bool:
    """ "30 days end of month" can be 60 days after the invoice."""
    start, end = period.span
    return bool(_MONTH_END.match(sentence, end) or _MONTH_END_PLUS.search(sentence, max(start - 30, 0), start))


def _is_net(sentence: str, period: Period, after: str) -> bool:
    """ "Net 30" and "30 days net", but not a company called Net1, or "six months net revenue"."""
    written = sentence[slice(*period.span)].lower()
    if not written.startswith("net"):
        return period.unit == "D" and bool(re.match(r"(?i) net\b", after))
    return "day" in written or period.count is None or period.count in (5, 7) or period.count >= 10


def _is_time_to_pay(sentence: str, period: Period, before: str, after: str) -> bool:
    if not period.unit and not (before.lower().endswith(("within ", "later than ")) or _AFTER.match(after)):
        return False  # what was redacted is more likely a sum
    lead_in = sentence[max(period.span.start - 400, 0) : period.span.start].rsplit(";", 1)[-1]
    is_deadline = _DEADLINE.search(before) or _FROM_INVOICE.match(after)
    if not (is_deadline and _is_for_paying(lead_in, sentence[period.span.end : period.span.end + 400])):
        return False
    is_due_in = before.lower().endswith(("within ", "within: ")) or re.search(
        r"(?i)terms?\b[^.;]{0,25}$|(?:due|payable) in $", before
    )
    if not (_RUNS_FROM.match(after) or (is_due_in and period.unit)):
        return False
    from_invoice = re.search(r"(?i)\binvoice", after[:70])
    if _LATE.search(lead_in[-120:]):
        return False
    is_another_delay = _EXCEPTIONAL.search(lead_in + after[:80]) or _IN_A_CONDITION.search(lead_in)
    return bool(from_invoice) or not (is_another_delay or _NO_PRICE.search(sentence))


def _is_for_paying(lead_in: str, rest: str) -> bool:
    """Whether the verb that the period belongs to is one of paying."""
    others = list(_DOES_ELSE.finditer(lead_in))
    own = lead_in[others[-1].start() :] if others else lead_in
    pays_before = bool(_PAYING.search(own) or (not others and _MENTIONS_PAYING.search(own)))
    if not _VERB_FOLLOWS.search(lead_in):
        return pays_before
    is_waiting = re.search(rf"(?i)(?:{_MODAL}|\bha(?:s|ve)\b).{{0,25}}$", lead_in)
    if others and not is_waiting:
        return pays_before or bool(_AND_PAYS.search(rest))
    paying, other = _PAYING.search(rest), _DOES_ELSE.search(rest)
    if paying and not (other and other.end() <= paying.start()):
        return True
    return bool(_AND_PAYS.search(rest)) or (pays_before and not is_waiting)
