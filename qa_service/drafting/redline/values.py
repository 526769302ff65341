"""The edit for a term whose value is out of bounds: the value's own words, and no others."""

import re

from qa_service.drafting.redline.house_style import in_its_type, restated_period, restated_place, restated_sum
from qa_service.drafting.redline.splices import Splice, moved
from qa_service.reading.terms.declared import TERMS, parse_field
from qa_service.reading.terms.field import Field, LiabilityCap, Money
from qa_service.review.checks.caps import months_in_limit, months_of_fees, period_of_fees
from qa_service.review.checks.conditions import check_condition
from qa_service.review.playbooks.ladder import ROLES, value_in
from qa_service.review.playbooks.rules import Condition
from qa_service.review.results import Status
from qa_service.values.amounts import Amount, find_amounts
from qa_service.values.ceilings import find_ceiling
from qa_service.values.patterns import any_case
from qa_service.values.payments import payment_periods, runs_from_month_end
from qa_service.values.periods import Period, find_periods, period_from_iso
from qa_service.values.places import Place, find_places, places_of_law
from qa_service.values.roles import periods_by_role
from retrieval.contract_text import ContractText, Span

_REFERS_BACK = any_case(r"\b(?:such|said|that|this|the|applicable) $")
_IS_A_PERIOD = any_case(r"[ -](?:\w+ )?period")
_COURTS = any_case(r"\b(?:courts?|venue|forum|jurisdiction of|arbitrat\w+|seat|county|located|sitting|situated)\b")
_THAT_PLACE = any_case(
    r"\b(?:(?:that|such|said|same) (?:state|commonwealth|province|country|jurisdiction)|therein|thereof)\b"
)
_PART_OF_THE_CHOICE = any_case(
    r"(?:\blaws?\b|\bperformed|\bmade\b|\bentered|\bexecuted|\bresidents|\bprinciples|\brules)[^.;]{0,45}$"
)
_NEAR = 60  # characters


class Unsafe(Exception):
    """Says, for our own side, why the words are left as they are."""


def restated(text: ContractText, sentence: Span, scope: Span, condition: Condition, wording: str) -> list[Splice]:
    """`scope` is the part of the sentence, in the text's offsets, that is about the side which the rule means."""
    name = condition.field
    typed = value_in(wording, name)
    if name == "liability_cap":
        return _cap(text, scope, typed, wording)
    if typed is None:
        raise Unsafe(f"The playbook's wording gives no value for the {TERMS[name].label.lower()}.")
    target = parse_field(name, typed)
    if new := period_from_iso(str(target.value), business_days=target.business_days):
        return _period(text, sentence, scope, condition, new)
    if name == "governing_law":
        return _law(text, sentence, str(target.value))
    amounts = find_amounts(text[sentence])
    if isinstance(target.value, Money) and len(amounts) == 1:
        return moved(_sum(text[sentence], amounts[0], target.value), sentence.start)
    raise Unsafe("The value's own words cannot be told apart from the rest.")


def _period(text: ContractText, sentence: Span, scope: Span, condition: Condition, new: Period) -> list[Splice]:
    words, name = text[sentence], condition.field
    periods = payment_periods(words) if name == "payment_terms" else periods_by_role(words)[ROLES[name]]
    periods = [each for each in periods if scope.start <= sentence.start + each.span.start < scope.end]
    if name != "payment_terms" and len({each.days for each in periods}) > 1:
        raise Unsafe("The clause gives several periods, which depend on each other.")

    def fails(period: Period) -> bool:
        month_end = name == "payment_terms" and runs_from_month_end(words, period)
        field = Field.found(period.iso or "P0D", business_days=period.business_days, from_month_end=month_end)
        return bool(period.iso) and check_condition(condition, field).status == Status.BREACH

    splices = []
    for old in filter(fails, periods):
        for within, period in [(sentence, old), *_repeats(text, sentence, old, periods)]:
            if (own := restated_period(text[within], period, new)) is None:
                raise Unsafe("The period is not written as a number.")
            splices += moved(own, within.start)
    return list(dict.fromkeys(splices))


def _repeats(text: ContractText, sentence: Span, old: Period, own: list[Period]) -> list[tuple[Span, Period]]:
    """ "Such sixty (60) day period", later in the paragraph, is the same period."""
    end = (text.content + "\n\n").index("\n\n", sentence.end)
    following = [sentence, *(text.sentences[at] for at in text.sentences_in(Span(sentence.end, end)))]
    later = [
        (span, each)
        for span in following
        for each in find_periods(text[span])
        if each.days == old.days and (span != sentence or (each.span > old.span and each not in own))
    ]
    repeats = []
    for span, each in later:
        if not (_REFERS_BACK.search(text[span], 0, each.span.start) and _IS_A_PERIOD.match(text[span], each.span.end)):
            break  # another period of that length, to which any later mention may refer
        repeats.append((span, each))
    return repeats


def _law(text: ContractText, sentence: Span, name: str) -> list[Splice]:
    words = text[sentence]
    chosen, every = places_of_law(words), find_places(words)
    if len(chosen) != 1:
        raise Unsafe("The clause names more than one law.")
    first, country = chosen[0], next((each.country for each in find_places(name)), None)

    def is_the_law(place: Place) -> bool:
        since = max((each.span.end for each in every if each.span < place.span), default=0)
        is_a_court = _COURTS.search(words, since, place.span.start) or _COURTS.match(words, place.span.end + 1)
        return (
            place.name == first.name
            and not is_a_court
            and bool(
                _PART_OF_THE_CHOICE.search(words, since, place.span.start)
                or re.match(r"(?i)['’]s|(?: \w+)? (?:law|conflict|choice|resident)", words[place.span.end :])
            )
        )

    if any(each.name == first.country != first.name and first.country != country for each in every):
        raise Unsafe("The clause also names the country, which would no longer fit.")
    if re.match(r",? (?:U\.? ?S\b|USA)", words[first.span.end :]) and country != "United States":
        raise Unsafe("The clause also names the country, which would no longer fit.")
    paragraph = text.content[sentence.start : (text.content + "\n\n").index("\n\n", sentence.end)]
    for that in _THAT_PLACE.finditer(paragraph):
        if _COURTS.search(paragraph, max(that.start() - _NEAR, 0), that.start()):
            raise Unsafe("The choice of courts leans on the choice of law, and would move with it.")
    places = [first, *(each for each in every if each != first and is_the_law(each))]
    return moved((splice for place in places for splice in restated_place(words, place, name)), sentence.start)


def _cap(text: ContractText, scope: Span, typed: str | None, wording: str) -> list[Splice]:
    words = text[scope]
    if (old := find_ceiling(words)) is None:
        raise Unsafe("The ceiling's own words cannot be told apart from the rest.")
    limit, months = words[slice(*old.span)], months_in_limit(typed or "")
    if (
        old.amount
        and typed
        and not months
        and isinstance(value := parse_field("liability_cap", typed).value, LiabilityCap)
    ):
        return moved(_sum(words, old.amount, value), scope.start)
    if months and (period := period_of_fees(limit)) and not find_amounts(limit):
        is_once = months_of_fees(limit) == (period.count or 0) * (12 if period.unit == "Y" else 1)
        if is_once and (own := restated_period(limit, period, Period(period.span, months, "M"))):
            return moved(own, scope.start + old.span.start)
    if old.amount and (new := find_ceiling(wording)) and old.amount.span.start >= old.span.start:
        # "the sum of $100" goes whole, and whatever follows the sum stays.
        span = Span(old.span.start, old.amount.span.end)
        return moved([Splice(span, in_its_type(wording[slice(*new.span)], words, text.content))], scope.start)
    raise Unsafe("The ceiling is a formula, which a person must redraft.")


def _sum(words: str, old: Amount, new: Money | LiabilityCap) -> list[Splice]:
    if new.currency and new.currency != old.currency and {new.currency, old.currency} != {"$", "USD"}:
        raise Unsafe("The playbook's sum is in another currency.")
    if (splices := restated_sum(words, old, new.amount or 0)) is None:
        sign = "$" if old.currency == "$" else f"{old.currency} "
        return [Splice(old.span, f"{sign}{new.amount:,.2f}".removesuffix(".00"))]
    return splices
