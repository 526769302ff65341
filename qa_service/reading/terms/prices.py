"""What is paid under a contract: its price, its recurring fee, a salary, or the sum lent. Nothing is ever added up."""

from typing import NamedTuple

from qa_service.reading.terms.field import Field, Money
from qa_service.reading.terms.law import style_of_sums
from qa_service.reading.terms.names import contract_kind
from qa_service.reading.terms.passages import Passage, Passages
from qa_service.values.amounts import Amount, find_amounts, how_often
from qa_service.values.patterns import any_case
from retrieval.contract_text import Span

_CONTEXT = 260  # characters
_MOST_CITED = 3

_NOT_PAID_FOR_THE_DEAL = any_case(
    r"liab(?!ility company)|insur|damages|for example|penalt|\blate\b|reimburs|allowance|bonus|severance|arbitra"
    r"|indemni"
    r"|\bterminat(?:ion (?:fee|charge|payment)|es\b)|upon termination|\brefund"
)
_CONDITIONAL = any_case(r"\bif\b|in the event|\bshould\b")
_A_THRESHOLD = any_case(
    r"(?:in excess of|exceeds|(?<!not )(?<!no )(?:less|more|greater) than|\b(?:over|above|by|first)) (?:US ?)?$"
)
_PER_UNIT = any_case(
    r"(?: ?\([^()]{0,60}\))?(?:,[\w ]{1,25},)?(?: (?:per|a) (?:month|year|annum),?)? ?(?:(?:per|for each) |each\b|/ ?"
    r"|an? (?=hour|day))"
    r"(?!(?:calendar |contract |lease )?(?:week|month|quarter|year|annum))"
)
# A black box covers the currency's sign too, so only the words before it say that it is a sum.
_COVERED_SUM = any_case(r"\b(?:price|value|fees?|sum|rent|salary|amount|pay \w+|pay)(?: (?:of|is|shall be)|:)? (█+)")
_FIGURES_GO_ON = any_case(r", [\dO]{3}\b|,\d?O")  # "$5, 000" is not five dollars
_UP_TO_THE_SUM = r"\b(?:(?!\bper\b)[^.;$€£]){0,110}$"

_PRICE = r"(?:price|cost|value|fees?|consideration|compensation|sum|charges)"
_TOTAL = any_case(
    rf"\b(?:(?:total|aggregate|fixed|lump[ -]sum|entire) (?:\w+ ){{0,2}}{_PRICE}|maximum price"
    rf"|contract (?:price|value|sum|amount)|purchase price){_UP_TO_THE_SUM}"
)
_NAMED_A_TOTAL = any_case(r"[^.;$€£]{0,30}\((?:the )?[\"“](?:purchase|contract|total) (?:price|sum|fees?)\b")
_PAID_ONCE = any_case(
    r"(?:\b(?:(?:one[ -]time|flat|licen[cs]e|sponsorship|franchise|project) (?:\w+ )?fee|the (?:price|consideration))"
    r"\b[^.;$€£]{0,80}(?:\bof|\bis|\bbe|:)"
    r"|\b(?:shall|will|agrees to) pay\b[^.;$€£]{0,60}\b(?:the sum|a fee|a total(?: amount)?) of) $"
)
_A_PART = any_case(
    r"minimum|deposit|instal|additional|initial|up-?front|advance|milestone|retail|portion|par value"
    r"|\b(?:up to|until|estimated|renewal)\b|\bfrom $"
)

_FEE = any_case(r"\b(?:fees?|rent(?:al)?|retainer|remuneration|subscription|charges?|compensation)\b")
_SALARY = any_case(r"\b(?:salary|wages?|base (?:pay|compensation))\b")
_PAY_OF_AN_EMPLOYEE = any_case(r"\b(?:compensation|remuneration|pa(?:y|id)|rate)\b")
_PAYS = any_case(r"\b(?:shall|will|agrees to) pay\b")
_NOT_A_FEE = any_case(
    r"\b(?:sales|revenues?|expenses|suggested|additional|loans?|principal"
    r"|per (?!month|year|annum|quarter|week)\w+)\b[^.;]{0,60}$"
)

_PRINCIPAL = any_case(
    r"\b(?:principal (?:sum|amount)|(?:loan|facility|commit(?:ted|ment)) amount|lend|promises to pay"
    rf"|(?:loan|facility|line of credit) (?:of|in|up to|not)){_UP_TO_THE_SUM}"
)
_NAMED_A_LOAN = any_case(
    r" (?:\(the [\"“])?(?:(?:committed|revolving|term|senior|secured|credit) )*(?:loan|line of credit|facility)\b"
)
_LENDS = any_case(r"\b(?:shall|will|agrees to) (?:lend|loan)\b")
_OTHER_DEBT = any_case(
    r"minimum|multiple|less than|indebtedness|\bdebt\b|prepay|\bfee\b|reduc|\bif\b|letters? of credit|swing"
)


class _Sum(NamedTuple):
    passage: Passage
    amount: Amount
    before: str
    after: str
    per: str | None

    @property
    def around(self) -> str:
        return self.before[-160:] + self.after[:50]


def contract_value(passages: Passages) -> Field:
    """A stated total, or else the only price that the contract names."""
    once = [each for each in passages.read(_prices) if not each.per]
    for each in once:
        is_total = _TOTAL.search(each.before) or _NAMED_A_TOTAL.match(each.after)
        if is_total and not _A_PART.search(each.before[-110:]):
            return _field(passages, each)
    named = [each for each in once if _PAID_ONCE.search(each.before)]
    recurs = any(passages.read(each).outcome != "absent" for each in (recurring_fee, salary))
    if not named or recurs or passages.read(contract_kind).value == "loan":
        return Field.absent()
    if len({each.amount.value for each in once if each in named or _PAYS.search(each.before)}) > 1 or any(
        _A_PART.search(each.before) for each in named
    ):
        cited = passages.cite(*(each.passage for each in named[:_MOST_CITED]))
        return Field.undetermined("It names sums to pay, but no total.", cited)
    return _field(passages, named[0])


def recurring_fee(passages: Passages) -> Field:
    """The first fee or rent that falls due each week, month, quarter or year."""
    if passages.read(contract_kind).value == "employment":
        return Field.absent()
    regular = [each for each in passages.read(_regular) if not _SALARY.search(each.around)]
    named = [each for each in regular if _FEE.search(each.around)]
    return _first_of(passages, named or [each for each in regular if _PAYS.search(each.before)])


def salary(passages: Passages) -> Field:
    """An employee's regular pay, without bonuses and allowances."""
    regular, is_employment = passages.read(_regular), passages.read(contract_kind).value == "employment"
    named = [each for each in regular if _SALARY.search(each.around)]
    paid = [each for each in regular if is_employment and _PAY_OF_AN_EMPLOYEE.search(each.around)]
    return _first_of(passages, named or paid)


def _regular(passages: Passages) -> list[_Sum]:
    return [each for each in passages.read(_prices) if each.per and not _NOT_A_FEE.search(each.before)]


def _first_of(passages: Passages, fees: list[_Sum]) -> Field:
    if not fees:
        return Field.absent()
    fee = _field(passages, fees[0])
    has_others = fee.value and any(each.amount.value != fees[0].amount.value for each in fees)
    return fee.but(note="The contract gives other recurring sums too.") if has_others else fee


def principal(passages: Passages) -> Field:
    """The sum lent, or the most that may be drawn."""
    is_a_loan = passages.read(contract_kind).value == "loan"
    for each in passages.read(_sums):
        is_named = _PRINCIPAL.search(each.before) or _NAMED_A_LOAN.match(each.after)
        if is_named and (is_a_loan or _LENDS.search(each.before)) and not _OTHER_DEBT.search(each.before[-130:]):
            return _field(passages, each._replace(per=None))
    return Field.undetermined("No sum lent could be read.") if is_a_loan else Field.absent()


def _sums(passages: Passages) -> list[_Sum]:
    found = []
    for passage in passages.entries():
        words = passage.words
        amounts = find_amounts(words, passages.read(style_of_sums))
        if "█" in words and not amounts:
            amounts = [Amount(Span(*each.span(1)), None, "") for each in _COVERED_SUM.finditer(words)]
        if not amounts:
            continue
        # In a form the label is a heading, and so is no part of the sentence.
        label = passages.heading(passage).split(" / ")[0] + ": " if len(words) < 60 else ""
        for amount in amounts:
            start, end = amount.span
            before, after = (label + words[:start])[-_CONTEXT:], words[end : end + _CONTEXT]
            if not _FIGURES_GO_ON.match(after):
                found.append(_Sum(passage, amount, before, after, how_often(words, amount)))
    return found


def _prices(passages: Passages) -> list[_Sum]:
    """The sums that are owed in any event, and not by the unit."""
    return [
        each
        for each in passages.read(_sums)
        if not _NOT_PAID_FOR_THE_DEAL.search(each.before + each.after[:40])
        and not _CONDITIONAL.search(each.before)
        and not _A_THRESHOLD.search(each.before)
        and not _PER_UNIT.match(each.after)
    ]


def _field(passages: Passages, found: _Sum) -> Field:
    amount, citations = found.amount, passages.cite(found.passage)
    if amount.value is None:
        return Field.unreadable_sum(amount, found.passage.words[slice(*amount.span)], citations)
    return Field.found(Money(amount=float(amount.value), currency=amount.currency, per=found.per), citations)
