"""The governing law, and the way of writing dates and sums that goes with it."""

import re

from qa_service.reading.terms.field import REDACTED, Field
from qa_service.reading.terms.passages import Passage, Passages
from qa_service.values.amounts import Style, names_a_currency
from qa_service.values.dates import DateOrder, date_order
from qa_service.values.places import Place, places_of_law
from qa_service.values.redactions import find_redactions

_GOVERNS = re.compile(
    r"govern(?!ment)|constru(?!ct)|interpret|\bappl(?:y|ies|ying)\b|subject to|application of|determined|controlled"
    r"|enforced|decided|resolved|in accordance with the laws|made under|applicable law|choice of law|law of this",
    re.I,
)
_THE_CONTRACT = re.compile(
    r"\b(?:agreement|contract|terms|amendment|addendum|licen[cs]e|lease|letter|deed|hereof|hereunder|disputes?)\b", re.I
)
_CHOOSES_LAW = re.compile(
    r"\b(?:governed|construed|interpreted)\b[^.;]{0,120}\blaws?\b|\blaws?\b[^.;]{0,160}\bgoverns?\b", re.I
)
_HEADING = re.compile(r"governing|applicable law|choice of law|\blaw\b")
_GOVERNED = re.compile(r"\bgovern(?:s|ed)?\b", re.IGNORECASE)
_COMPLIANCE = re.compile(r"compl(?:y|ies|iance)|violat|securities|\btax|export|licensed|qualified", re.IGNORECASE)
# In a form the label is a heading, and so is no part of the sentence.
_LABEL = re.compile(r"(?:governing|applicable) law ?[:·]\s{1,2}[^\n.]{2,60}", re.IGNORECASE)
_OBEYS = re.compile(r"\bcompl(?:y|ies) with\b", re.IGNORECASE)
_ENOUGH = 2  # points


def governing_law(passages: Passages) -> Field:
    return passages.read(_law_and_place)[0]


def order_of_dates(passages: Passages) -> DateOrder | None:
    return date_order(passages.source.text.content, passages.read(_law_and_place)[1])


def style_of_sums(passages: Passages) -> Style:
    law = passages.read(_law_and_place)[1]
    return Style(filter(names_a_currency, (each.words for each in passages.all)), law.country if law else None)


def _law_and_place(passages: Passages) -> tuple[Field, Place | None]:
    ranked = sorted(
        (
            (_points(passages, passage), passage)
            for passage in passages.holding("law", "legislation", "governed by the")
        ),
        key=lambda each: -each[0],
    )
    likely = [passage for points, passage in ranked if points >= _ENOUGH]
    for passage in likely:
        if places := places_of_law(passage.words):
            others = ", ".join(place.name for place in places[1:])
            note = f"The clause also names the law of {others}." if others else None
            return Field(value=places[0].name, outcome="found", citations=passages.cite(passage), note=note), places[0]
    for label in _LABEL.finditer(passages.source.text.content):
        if places := places_of_law(" ".join(label[0].split())):
            cited = passages.cite_span(label.start(), label.start() + len(label[0].rstrip()))
            return Field(value=places[0].name, outcome="found", citations=[cited]), places[0]
    for passage in likely:
        if (
            _CHOOSES_LAW.search(passage.words)
            and _THE_CONTRACT.search(passage.words)
            and _GOVERNED.search(passage.words)
        ):
            reason = REDACTED if find_redactions(passage.words) else "The clause does not name the place."
            return Field.undetermined(reason, passages.cite(passage)), None
    return Field.absent(), None


def _points(passages: Passages, passage: Passage) -> float:
    words = passage.words
    under_heading = bool(_HEADING.search(passages.heading(passage)))
    if not under_heading and not _GOVERNS.search(words):
        return 0
    if _OBEYS.search(words) and not _CHOOSES_LAW.search(words):
        return 0
    points = 2 * bool(_CHOOSES_LAW.search(words)) + bool(_GOVERNS.search(words)) + bool(_THE_CONTRACT.search(words))
    points -= 2 * bool(_COMPLIANCE.search(words))
    return points + 2 * under_heading + 4 * passages.confidence(passage, "governing_law")
