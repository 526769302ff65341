"""Rules on fields, checked by code."""

from collections.abc import Iterable, Mapping

from qa_service.reading.terms.field import Field, LiabilityCap
from qa_service.review.checks.conditions import Tested, check_condition
from qa_service.review.playbooks.rules import Condition, Rule
from qa_service.review.results import Status, Verdict
from retrieval.citations import distinct_citations

_WORST_FIRST = (Status.BREACH, Status.MISSING, Status.UNCLEAR, Status.MEETS)
_BEST_FIRST = (Status.MEETS, Status.UNCLEAR, Status.BREACH, Status.MISSING)


def check_fields(rule: Rule, fields: Mapping[str, Field]) -> Verdict:
    def tested(conditions: list[Condition]) -> list[tuple[str, Tested]]:
        return [(each.field, check_condition(each, fields[each.field])) for each in conditions]

    # No word of automatic renewal means that there is none; but a contract that states no value still has one.
    gate = [
        (
            name,
            Tested(Status.UNCLEAR, each.note)
            if each.status == Status.MISSING and condition.limits not in ([], ["yes"])
            else each,
        )
        for condition, (name, each) in zip(rule.when, tested(rule.when), strict=True)
    ]
    applies, against = _leading(gate, _WORST_FIRST)
    if excusing := [(name, each) for name, each in tested(rule.unless) if each.status == Status.MEETS]:
        return _verdict(Status.MEETS, excusing, fields, opening="The rule does not apply.")
    if applies in (Status.BREACH, Status.MISSING):
        shown = [
            (name, check_condition(Condition(field=name, comparison="stated"), fields[name])) for name, _ in against
        ]
        return _verdict(Status.MEETS, shown, fields, opening="The rule does not apply.")

    required = tested(rule.require)
    if options := tested(rule.require_any):
        best, chosen = _leading(options, _BEST_FIRST)
        required += [
            (name, Tested(best, each.note)) for name, each in (chosen[:1] if best == Status.MEETS else options)
        ]
    status, deciding = _leading(required, _WORST_FIRST)
    if applies == Status.UNCLEAR and status != Status.MEETS:
        status = Status.UNCLEAR
    return _verdict(status, [each for each in gate if each[0] not in dict(deciding)] + deciding, fields)


def _leading(tests: list[tuple[str, Tested]], order: tuple[Status, ...]) -> tuple[Status, list[tuple[str, Tested]]]:
    status = min((each.status for _, each in tests), key=order.index, default=Status.MEETS)
    return status, [(name, each) for name, each in tests if each.status == status]


def _verdict(
    status: Status, tests: list[tuple[str, Tested]], fields: Mapping[str, Field], opening: str = ""
) -> Verdict:
    notes = [opening, *(note for name, each in tests for note in (each.note, *_remarks(fields[name])))]
    is_in_doubt = status == Status.MEETS and any(fields[name].doubts for name, _ in tests)
    return Verdict(
        status=Status.UNCLEAR if is_in_doubt else status,
        checked_by="code",
        note=" ".join(filter(None, dict.fromkeys(notes))),
        citations=distinct_citations(cited for name, _ in tests for cited in fields[name].citations),
    )


def _remarks(field: Field) -> Iterable[str]:
    """What a reader of a bare `meets` would miss."""
    cap = field.value
    if isinstance(cap, LiabilityCap) and len(cap.whose) == 1:
        yield f"Only the liability of {cap.whose[0]} is capped."
    if isinstance(cap, LiabilityCap) and cap.carve_outs:
        yield "Some claims are outside the cap."
    yield field.note or ""
    yield from field.doubts
