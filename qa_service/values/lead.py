"""The short value of a clause of a known type, for answers that come from stored labels and are not read."""

import re
from collections.abc import Callable, Sequence

from ingest.reading import CELL_BREAK
from qa_service.values.amounts import Amount, Percentage
from qa_service.values.ceilings import find_ceiling
from qa_service.values.dates import Date, find_dates
from qa_service.values.patterns import any_case
from qa_service.values.payments import payment_periods
from qa_service.values.periods import Period, find_periods
from qa_service.values.places import Place, place_of_courts, places_of_law
from qa_service.values.roles import dates_by_role, periods_by_role
from retrieval.terms import terms

_LONGEST_LEAD = 160  # characters

_Value = Amount | Date | Percentage | Period


_ASKS_NOTICE = any_case(r"\bnotice|\bnotif|in advance|how (?:early|far ahead)|\bwarning")
_ASKS_PERIOD = any_case(
    r"how (?:long|soon|quickly|fast|many (?:\w+ )?(?:days|weeks|months|years))"
    r"|\b(?:period|duration|deadline|length|time ?frame|time limit)\b"
)
_ASKS_RATE = any_case(r"\b(?:percent(?:age)?|rate|interest|share|discount|uptime)\b|%")
_ASKS_AMOUNT = any_case(
    r"how much|\bwhat(?:['’]s| is| are)? (?:\w+ ){0,4}(?:amount|price|fees?|cost|rent|salary|sum|charges?|value)\b"
)
_ASKS_WHETHER = any_case(r"(?:^\W*|[,:] )(?:can|could|may|does|do|will|is|are|am)\b")
_RIGHTS_WITH_A_PERIOD = {"termination_for_convenience", "renewal_term"}
_CONDITION = any_case(r" (?:if|when|where|unless|after)\b")
_FORMAL_NAME = any_case(r"(?:(?:federal )?republic|kingdom|province) of (?:the )?$")


def lead_of_answer(sentence: str, clause_type: str | None, question: str) -> str | None:
    """ "Sixty days" is no answer to "Can we terminate early?"."""
    is_whether = _ASKS_WHETHER.search(question) and not (_ASKS_NOTICE.search(question) or _ASKS_PERIOD.search(question))
    return (
        None if is_whether and clause_type in _RIGHTS_WITH_A_PERIOD else leading_value(sentence, clause_type, question)
    )


def lead_in_row(row: str, lead: str, question: str) -> str:
    """The cell under the heading that the question names, where `lead` is from a neighbour that it names less well."""
    asked = set(terms(_CONDITION.split(question)[0]))
    cells = [(set(terms(heading)), value) for heading, _, value in (c.partition(": ") for c in row.split(CELL_BREAK))]
    own = next((heading & asked for heading, value in cells if value and (lead in value or value in lead)), None)
    if own is None:
        return lead
    # A cell that the question gives only says which row is meant.
    better = [
        value
        for heading, value in cells
        if value and heading & asked > own and (own or heading <= asked) and not set(terms(value)) & asked
    ]
    return better[0] if len(better) == 1 and len(better[0]) <= _LONGEST_LEAD else lead


def leading_value(sentence: str, clause_type: str | None, question: str) -> str | None:
    """In the sentence's own words, or a place's name. None where it holds no such value, or several."""
    if clause_type == "payment_terms" and (_ASKS_RATE.search(question) or _ASKS_AMOUNT.search(question)):
        clause_type = None
    if clause_type in {"renewal_term", "expiration_date"} and _ASKS_NOTICE.search(question):
        clause_type = "renewal_notice"
    by_type = _BY_TYPE.get(clause_type or "")
    lead = by_type(sentence) if by_type else None
    return " ".join(lead.replace("-\n", "-").split()) if lead and len(lead) <= _LONGEST_LEAD else None


def _only(sentence: str, values: Sequence[_Value]) -> str | None:
    """The words of the one value that all of these give."""
    meanings = {_meaning(value) for value in values}
    if len(meanings) != 1 or None in meanings:
        return None
    return sentence[values[0].span.start : values[0].span.end]


def _meaning(value: _Value) -> object:
    if isinstance(value, Date):
        return value.readings or None
    return value.days if isinstance(value, Period) else value.value


def _law(sentence: str) -> str | None:
    places = places_of_law(sentence)
    return _place_name(sentence, places[0]) if len(places) == 1 else None


def _place_name(sentence: str, place: Place) -> str:
    start, end = place.span
    formal = _FORMAL_NAME.search(sentence, max(start - 30, 0), start)
    return sentence[formal.start() : end] if formal and sentence[start:end] == place.name else place.name


def _courts(sentence: str) -> str | None:
    span = place_of_courts(sentence)
    return sentence[span.start : span.end] if span else None


def _made(sentence: str) -> str | None:
    roles = dates_by_role(sentence)
    return _only(sentence, roles["made"][:1] or ([] if roles["end"] else find_dates(sentence)))


def _start(sentence: str) -> str | None:
    roles = dates_by_role(sentence)
    return _only(sentence, roles["start"] or roles["made"])


def _end(sentence: str) -> str | None:
    dates, terms = dates_by_role(sentence)["end"], periods_by_role(sentence)["term"]
    if re.search(r"(?i)\b(?:earli|lat)(?:er|est) (?:of|to occur)|whichever", sentence):
        return None
    return _only(sentence, dates) if dates else _only(sentence, terms)


def _notice(sentence: str) -> str | None:
    return _only(sentence, periods_by_role(sentence)["notice"])


def _warranty(sentence: str) -> str | None:
    notices = periods_by_role(sentence)["notice"]
    periods = [period for period in find_periods(sentence) if period not in notices]
    return _only(sentence, periods) if re.search(r"(?i)warrant|guarant", sentence) else None


def _cap(sentence: str) -> str | None:
    ceiling = find_ceiling(sentence)
    if ceiling is None or ceiling.redacted:
        return None
    return _only(sentence, [ceiling.amount]) if ceiling.amount else sentence[ceiling.span.start : ceiling.span.end]


_BY_TYPE: dict[str, Callable[[str], str | None]] = {
    "governing_law": _law,
    "jurisdiction": _courts,
    "agreement_date": _made,
    "effective_date": _start,
    "expiration_date": _end,
    "renewal_term": lambda sentence: _only(sentence, periods_by_role(sentence)["renewal"]),
    "renewal_notice": _notice,
    "termination_for_convenience": _notice,
    "payment_terms": lambda sentence: _only(sentence, payment_periods(sentence)),
    "warranty_duration": _warranty,
    "liability_cap": _cap,
}
