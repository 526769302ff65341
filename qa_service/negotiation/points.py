"""The points of a negotiation, each with its history. They follow from the rounds, and are not stored."""

from collections.abc import Collection, Sequence

from qa_service.negotiation.results import Point, Round, Standing, Step
from qa_service.review.playbooks.ladder import RUNG_WORDS
from qa_service.review.results import Severity, Status

_ASKED = {
    "preferred": "We asked for our preferred position",
    "fallback": "We offered our fallback",
    "own": "We asked for a change",
}
_NOT_IN_THE_TEXT = "The text was agreed without it"
_ORDER = ("open", "waiting", "to_check", "conceded", "settled")


def points_of(rounds: Sequence[Round], overridden: Collection[str] = ()) -> list[Point]:
    """Those that need us come first. A rule that a reviewer has `overridden` to met is conceded."""
    points: dict[str, Point] = {}
    conceded: dict[str, object] = {}  # with how the rule stood then; if they change that, the point is open again
    for each in rounds:
        _take_answers(points, each)
        for point in (one for one in points.values() if one.state == "waiting"):
            point.state = "open"  # unless this round asks for it again
        for standing in each.standings:
            _take_standing(points, each, standing, conceded)
        for request in each.requests:
            point = _point(points, request.key, request.title)
            point.state = "waiting"
            conceded.pop(request.key, None)
            what = "We raised it in a comment" if request.is_comment else _ASKED[request.rung]
            point.history.append(Step(round=each.number, what=what, passages=request.passages))
        for key in (key for key in each.conceded if key in points):
            points[key].state = "conceded"
            points[key].history.append(Step(round=each.number, what="We let it go"))
            conceded[key] = next((_gist(one) for one in each.standings if one.key == key), None)
        for request in each.requests if each.agreed_at else ():
            point = points[request.key]
            point.state, what = ("open", _NOT_IN_THE_TEXT) if request.is_comment else ("settled", "It was agreed")
            point.history.append(Step(round=each.number, what=what))
            if not request.is_comment:  # it stood so before our words were agreed
                point.rung = point.note = None
    for point in (points[key] for key in overridden if key in points and points[key].state in ("open", "to_check")):
        point.state, point.note = "conceded", f"A reviewer has overridden the flag. {point.note or ''}".strip()
    return sorted(
        points.values(),
        key=lambda each: (_ORDER.index(each.state), len((each.severity or Severity.CRITICAL).and_above())),
    )


def _take_answers(points: dict[str, Point], each: Round) -> None:
    for response in each.responses:
        point = _point(points, response.key, response.title)
        point.state = "settled" if response.answer == "accepted" else "open"
        placed = f": {RUNG_WORDS[response.rung].lower()}" if response.rung and response.answer == "countered" else ""
        what = f"They {response.answer} it{', untracked' * response.is_untracked}{placed}"
        point.history.append(Step(round=each.number, what=what, passages=response.passages))
    for change in (change for change in each.changes if not change.counters):
        what = "They made a tracked change" if change.is_tracked else "They made an untracked change"
        _point(points, change.key, change.title).history.append(
            Step(round=each.number, what=what, passages=[change.passage])
        )


def _take_standing(points: dict[str, Point], each: Round, standing: Standing, conceded: dict[str, object]) -> None:
    """Our own draft has our asks in it, so only theirs shows how a point stands."""
    is_acceptable, point = standing.rung in ("preferred", "fallback"), points.get(standing.key)
    if (is_acceptable and point is None) or (each.sender == "us" and point):
        return
    is_accepted = any(one.key == standing.key and one.answer == "accepted" for one in each.responses)
    was = point.state if point else None
    # What they accepted stays settled, even if the rule cannot confirm it, for as long as they leave it alone.
    is_kept = (
        was == "settled"
        and point is not None
        and (is_accepted or (point.note, point.rung) == (standing.note, standing.rung))
    )
    point = _point(points, standing.key, standing.title)
    point.severity, point.rung, point.note, point.citations = (
        standing.severity,
        standing.rung,
        standing.note,
        standing.citations,
    )
    if is_acceptable or is_kept:
        point.state = "settled"
    elif conceded.get(standing.key) == _gist(standing):
        point.state = "conceded"
    else:
        point.state = "to_check" if standing.status == Status.UNCLEAR and was in (None, "to_check") else "open"
    if was is None or (was in ("settled", "conceded") and point.state == "open"):
        point.history.append(
            Step(round=each.number, what=f"{'Our' if each.sender == 'us' else 'Their'} draft: {standing.note}")
        )


def _point(points: dict[str, Point], key: str, title: str) -> Point:
    return points.setdefault(key, Point(key=key, title=title, state="open", history=[]))


def _gist(standing: Standing) -> object:
    return standing.status, standing.note, [each.supporting_quote for each in standing.citations]
