"""Reads one draft against the one before it: what we asked for, what they did with it, and what else they changed."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pydantic import Field

from qa_service.drafting.redline.planning import Edit
from qa_service.drafting.redline.splices import Splice, spliced
from qa_service.drafting.words import keys_of
from qa_service.negotiation.differences import Difference, Shift, sentences_around, touches
from qa_service.negotiation.results import Answer, Change, Passage, Request, Response, RoundBody, Standing
from retrieval.citations import Source, cite
from retrieval.contract_text import Span
from retrieval.quotes import find_quote

_MOST_JOINED = 4


class Record(RoundBody):
    """A round as it is stored. Spans are in the round's own text, by the key of a request or a change."""

    asked: dict[str, list[Splice]] = Field(
        default_factory=dict
    )  # in our draft: our words, and those that they replaced
    replaced: dict[str, list[Span]] = Field(default_factory=dict)  # where those stood, in the draft that ours answers
    commented: dict[str, Span] = Field(default_factory=dict)
    undoing: dict[str, list[Splice]] = Field(default_factory=dict)  # in their draft: what would put our words back


class _Knot(NamedTuple):
    """Words of ours, and changes of theirs, that touch each other."""

    parts: list[tuple[str, Splice]]
    shifts: list[Shift]


def our_round(
    number: int,
    difference: Difference,
    standings: Sequence[Standing],
    *,
    edits: Sequence[Edit] = (),
    earlier: Record | None = None,
) -> Record:
    """A change belongs to the one of `edits` that made it, or to the request of the `earlier` draft that it revises.

    Any other goes to the rule that cites its sentence, or is a point of its own.
    """
    record, old = Record(), difference.old
    owned: dict[str, list[Shift]] = {each.ask.key: [] for each in edits}
    repeated = {each.key: each for each in earlier.requests} if earlier else {}
    titles = {each.key: each.title for each in standings} | {key: each.title for key, each in repeated.items()}
    if earlier:
        owned |= {key: [] for key, each in repeated.items() if each.is_comment}
    for shift in difference.shifts:
        makers = [e.ask.key for e in edits if any(_makes(splice, shift, difference) for splice in e.changes)]
        makers += [
            key
            for key, spans in (earlier.replaced if earlier else {}).items()
            if any(touches(each, shift.old) for each in spans)
        ]
        citing = [e.key for e in standings if any(touches(cited.span, shift.old) for cited in e.citations)]
        for key in makers or citing[:1] or [""]:
            owned.setdefault(key, []).append(shift)
    for at, group in enumerate(difference.by_sentence(owned.pop("", [])), 1):
        owned[key := f"change:{number}.{at}"], titles[key] = group, _heading(difference.new, group[0].new)
    asks = {each.ask.key: each.ask for each in edits}
    for key, shifts in owned.items():
        ask, edit = asks.get(key), next((each for each in edits if each.ask.key == key), None)
        passages = difference.passages(shifts)
        if shifts:
            record.asked[key] = [Splice(each.new, old.text[each.old]) for each in shifts]
            record.replaced[key] = [each.old for each in shifts]
        elif edit and (span := _same_place(difference, edit.anchor)):
            record.commented[key] = span
            passages = [_unchanged(difference.new, span)] * edit.is_about_its_words
        request = Request(
            key=key,
            title=ask.title if ask else titles[key],
            rung="own",
            is_comment=not shifts,
            comment="",
            passages=passages,
        )
        if ask:
            request.comment = ask.outward_note
            request.rung = (
                "own" if not ask.rule or ask.reworded is not None else "fallback" if ask.is_fallback else "preferred"
            )
        elif (before := repeated.get(key)) and [each.pieces for each in before.passages] == [
            each.pieces for each in passages
        ]:
            request.comment, request.rung = before.comment, before.rung
        record.requests.append(request)
    return record


def their_round(number: int, difference: Difference, ours: Record, untracked: Difference | None) -> Record:
    """`untracked` compares the draft before with theirs, less their tracked changes. With none, all were tracked."""
    record, knots = Record(), _knots(ours, difference)
    hidden = (
        []
        if untracked is None
        else [
            shift.old
            for knot in _knots(ours, untracked)
            if _answer(knot, untracked) != "rejected"
            for shift in knot.shifts
        ]
    )

    def is_untracked(shifts: Sequence[Shift]) -> bool:
        return any(touches(each.old, span) for each in shifts for span in hidden)

    countering: dict[Shift, str] = {}
    for request in ours.requests:
        own = [knot for knot in knots if any(key == request.key for key, _ in knot.parts)]
        shifts = [shift for knot in own for shift in knot.shifts]
        answers = {_answer(knot, difference) for knot in own}
        if request.is_comment:
            span = ours.commented.get(request.key)
            theirs = (shift for knot in knots if _answer(knot, difference) != "rejected" for shift in knot.shifts)
            shifts = [each for each in theirs if span and touches(each.old, span)]
            answers = {"countered" if shifts else "rejected"}
        counters = [shift for knot in own if _answer(knot, difference) == "countered" for shift in knot.shifts]
        countering |= dict.fromkeys(counters, request.key)
        record.undoing[request.key] = [] if request.is_comment else difference.undoing(shifts)
        answer = answers.pop() if len(answers) == 1 else "countered"
        record.responses.append(
            Response(
                key=request.key,
                title=request.title,
                answer=answer,
                is_untracked=is_untracked(counters),
                passages=difference.passages(shifts),
            )
        )
    new = [shift for knot in knots if not knot.parts for shift in knot.shifts]
    kinds: list[tuple[bool, list[Shift]]] = [
        (False, [each for each in new if is_untracked([each])]),
        (False, [each for each in countering if is_untracked([each])]),
        (True, [each for each in new if not is_untracked([each])]),
    ]
    for is_tracked, shifts in kinds:
        for group in difference.by_sentence(shifts):
            key = f"change:{number}.{len(record.changes) + 1}"
            title, passage = _heading(difference.new, group[0].new), difference.passage(group)
            record.changes.append(
                Change(key=key, title=title, is_tracked=is_tracked, counters=countering.get(group[0]), passage=passage)
            )
            record.undoing[key] = difference.undoing(group)
    return record


def _knots(ours: Record, difference: Difference) -> list[_Knot]:
    parts = [(key, splice) for key, splices in ours.asked.items() for splice in splices]
    items = [
        *((part[1].span, _Knot([part], [])) for part in parts),
        *((each.old, _Knot([], [each])) for each in difference.shifts),
    ]
    knots: list[_Knot] = []
    reach = Span(0, 0)
    for span, knot in sorted(items, key=lambda each: each[0]):
        if knots and touches(reach, span):
            knots[-1], reach = (
                _Knot(knots[-1].parts + knot.parts, knots[-1].shifts + knot.shifts),
                Span(reach.start, max(reach.end, span.end)),
            )
        else:
            knots, reach = [*knots, knot], span
    return [
        each for knot in _with_rejections_joined(knots, difference) for each in _with_riders_apart(knot, difference)
    ]


def _with_riders_apart(knot: _Knot, difference: Difference) -> list[_Knot]:
    """If they change our law and drop the courts in one stroke, settling the law must not settle the courts."""
    if not knot.parts or _answer(knot, difference) != "countered":
        return [knot]
    spans = [splice.span for _, splice in knot.parts]
    ours = Span(min(each.start for each in spans), max(each.end for each in spans))
    struck = {key for _, splice in knot.parts for key in keys_of(splice.words)}
    own, rider = difference.parted(knot.shifts[-1], ours)
    added = keys_of(difference.new.text[rider.new]) if rider else ()
    if rider is None or (added and struck.issuperset(added)):  # words that we struck out are part of their answer
        return [knot]
    return [_Knot(knot.parts, [*knot.shifts[:-1], *filter(None, [own])]), _Knot([], [rider])]


def _with_rejections_joined(knots: list[_Knot], difference: Difference) -> Iterator[_Knot]:
    """Words can be aligned in one way going out and another coming back. Then only neighbours together show it."""
    at = 0
    while at < len(knots):
        joins = (
            (
                count,
                _Knot([part for each in some for part in each.parts], [one for each in some for one in each.shifts]),
            )
            for count in range(1, _MOST_JOINED + 1)
            for some in [knots[at : at + count]]
        )
        count, knot = next((each for each in joins if _answer(each[1], difference) == "rejected"), (1, knots[at]))
        yield knot
        at += count


def _answer(knot: _Knot, difference: Difference) -> Answer:
    """Rejected if their words there are those that we replaced."""
    if not knot.shifts:
        return "accepted"
    spans = [*(splice.span for _, splice in knot.parts), *(each.old for each in knot.shifts)]
    region = Span(min(each.start for each in spans), max(each.end for each in spans))

    def words(splices: set[Splice]) -> tuple[str, ...]:
        return keys_of(
            spliced(difference.old.text.content, [Splice(span, f" {each} ") for span, each in splices], region)
        )

    theirs = words({Splice(each.old, difference.new.text[each.new]) for each in knot.shifts})
    return "rejected" if knot.parts and theirs == words({splice for _, splice in knot.parts}) else "countered"


def _makes(splice: Splice, shift: Shift, difference: Difference) -> bool:
    """New clauses at one place are one shift, and each is known by its words."""
    if splice.span.start == splice.span.end and len(added := keys_of(splice.words)) > 3:
        return touches(splice.span, shift.old) or " ".join(added[1:-1]) in " ".join(
            keys_of(difference.new.text[shift.new])
        )
    return touches(splice.span, shift.old)


def _same_place(difference: Difference, span: Span) -> Span | None:
    """The sentence in the new text, which other edits may have changed."""
    if found := find_quote(difference.new.text, difference.old.text[span], None):
        return found
    own = [each.new for each in difference.shifts if touches(each.old, span)]
    return sentences_around(difference.new.text, own[0]) if own else None


def _unchanged(source: Source, span: Span) -> Passage:
    return Passage.model_validate(
        {"citation": cite(source, span), "pieces": [{"kind": "same", "text": source.text[span]}]}
    )


def _heading(source: Source, span: Span) -> str:
    label, heading = source.text.clause_label(span), next(iter(source.text.headings_at(span.start)), None)
    return (
        ", ".join(filter(None, [label and f"Clause {label}", heading]))
        or f"“{' '.join(source.text[sentences_around(source.text, span)].split()[:6])}…”"
    )
