"""Proposes our next move on each open point, and the note that goes with the file."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ingest.reading import CELL_BREAK
from qa_service.drafting.redline.asks import ask_for_rule, asks_for_risks
from qa_service.drafting.redline.planning import Ask, Edit, Planner
from qa_service.negotiation.exchange import Record
from qa_service.negotiation.results import Passage, Point, Round
from retrieval.citations import Citation, Source, cite

_UNTRACKED = "This change was not tracked in your draft, so we have restored the earlier words."
_RESTORED = "We prefer the earlier words, and have restored them."


class Move(NamedTuple):
    ask: Ask
    is_proposed: bool  # or else it is only there to be picked
    advice: str


def next_moves(planner: Planner, points: Sequence[Point], rounds: Sequence[Round], last: Record) -> list[Move]:
    """The ladder is walked down one rung a round, and never past the fallback."""
    checker, rules = planner.checker, {rule.id: rule for rule in planner.rules}
    risks = {each.key: each for each in asks_for_risks(checker)}
    moves = []
    move: Move | None
    for point in (each for each in points if each.state in ("open", "to_check", "conceded")):
        asked = [request for each in rounds for request in each.requests if request.key == point.key]
        if rule := rules.get(point.key):
            ask = ask_for_rule(rule, checker.verdict(rule), checker)
            if asked and asked[-1].rung == "own" and (splices := last.undoing.get(point.key)):
                move = Move(
                    replace(ask, rule=None, splices=splices),
                    True,
                    "They did not take our own wording. This puts it back.",
                )
            else:
                move = _on_the_ladder(ask, point, [each.rung for each in asked])
        else:
            move = _undoing(point, rounds[-1], last, risks.get(point.key))
        risks.pop(point.key, None)
        if move and point.state == "conceded":
            move = move._replace(is_proposed=False, advice="We let this go.")
        moves += [move] if move else []
    return moves + [Move(ask, False, "A risk that no rule covers, or covers only in part.") for ask in risks.values()]


def cover_note(name: str, source: Source, edits: Sequence[Edit], last: Round, conceded: Sequence[str]) -> str:
    """For the other side, so it has only clauses and outward notes: no rule's title, and no word of a ladder."""
    made = [each for each in edits if not each.is_skipped]
    asked = {each.ask.key for each in made}
    counters = [each for each in last.responses if each.answer == "countered" and each.key not in asked]
    taken = [each.passages for each in counters if each.key in conceded or each.rung in ("preferred", "fallback")]
    taken += [[each.passage] for each in last.changes if each.key in conceded]
    lines = [
        f"{'Thank you for your draft of' if last.sender == 'them' else 'This is our revised draft of'} the {name}."
    ]
    if any(each.answer == "accepted" for each in last.responses):
        lines[0] += " We are glad that you could accept " + (
            "our changes." if all(e.answer == "accepted" for e in last.responses) else "some of our changes."
        )
    # Not of a clause that we still change, or in which a change of theirs is still open.
    disputed = {cite(source, each.anchor).pincite for each in made if each.is_about_its_words}
    disputed |= {e.passage.citation.pincite for e in last.changes if not e.counters and e.key not in conceded}
    if places := _places(
        [each for passages in taken for each in passages[:1] if each.citation.pincite not in disputed]
    ):
        lines.append(f"We accept your wording in {places}.")
    if made:
        for opening, own in (
            ("Our changes are tracked in the attached file:", [each for each in made if each.changes]),
            ("We have left comments in the file on these points:", [each for each in made if not each.changes]),
        ):
            lines += ["", opening, *_items(source, own)] * bool(own)
    else:
        lines += ["", "We have no further changes."]
    return "\n".join([*lines, "", "This draft remains subject to contract and to our final approval."])


def _on_the_ladder(ask: Ask, point: Point, rungs: list[str]) -> Move:
    if point.state == "to_check":
        return Move(ask, False, "Pincite could not tell whether the rule is met. Read the clause.")
    if not rungs:
        return Move(ask, True, "We have not asked for this yet, so this is our preferred position.")
    has_fallback = bool(ask.rule and ask.rule.fallback)
    past = " Their position is past our walk-away point, so do not agree without approval." * (
        point.rung == "walk_away"
    )
    if has_fallback and "fallback" not in rungs:
        return Move(
            replace(ask, is_fallback=True),
            True,
            f"They did not take our preferred position. This is our fallback.{past}",
        )
    return Move(
        replace(ask, is_fallback=has_fallback), True, f"The playbook has no lower rung, so this asks again.{past}"
    )


def _undoing(point: Point, last: Round, record: Record, risk: Ask | None) -> Move | None:
    """For a point that is no rule's: a change of theirs, a risk, or words of our own."""
    change = next((each for each in last.changes if each.key == point.key), None)
    response = next((each for each in last.responses if each.key == point.key), None)
    passages = [change.passage] if change else response.passages if response else []
    splices = record.undoing.get(point.key, [])
    if risk and not splices:
        return Move(risk, True, "They have not met this, so it is raised again.")
    if not passages:
        return None
    is_untracked = change is not None and not change.is_tracked
    earlier = " ".join("".join(piece.text for piece in passages[0].pieces if piece.kind != "added").split())
    note = _UNTRACKED if is_untracked else risk.outward_note if risk else _RESTORED
    if not splices:
        added = " … ".join(piece.text for piece in passages[0].pieces if piece.kind == "added")
        is_new = all(piece.kind != "removed" for piece in passages[0].pieces)
        wish = f"Please take out: “{added}”" if is_new else f"Please restore: “{earlier}”"
        note = "This change was not tracked in your draft. " * is_untracked + wish
    ask = Ask(
        point.key, point.title, passage=passages[0].citation.span, splices=splices, outward_note=note, position=note
    )
    if change and change.is_tracked:
        return Move(ask, False, "A new change of theirs. Read it: this would undo it.")
    return Move(
        ask,
        True,
        "They did not track this change. This undoes it."
        if change
        else "They did not take our words. This puts them back.",
    )


def _items(source: Source, edits: Sequence[Edit]) -> list[str]:
    """One for each clause."""
    notes: dict[str, list[str]] = {}
    for edit in sorted(edits, key=lambda each: each.anchor):
        place = _named(source, cite(source, edit.anchor), edit)
        notes.setdefault(place, []).append(edit.ask.outward_note or "Please see our markup.")
    return [f"- {place}: {' '.join(dict.fromkeys(own))}" for place, own in notes.items()]


def _named(source: Source, cited: Citation, edit: Edit) -> str:
    if edit.addition and (edit.addition.place.caption or edit.addition.place.is_new_paragraph):
        return f"New clause{f' ({edit.addition.place.caption})' if edit.addition.place.caption else ''}"
    if not (edit.is_about_its_words or edit.changes):
        return "An addition"
    heading = next(iter(source.text.headings_at(cited.start)), None)
    if not cited.pincite and CELL_BREAK in cited.supporting_quote:
        return f"The table{f' ({heading})' if heading else ''}"
    place = cited.pincite or f"“{' '.join(cited.supporting_quote.split()[:6])}…”"
    return place[0].upper() + place[1:] + (f" ({heading})" if heading else "")


def _places(passages: Sequence[Passage]) -> str:
    return " and ".join(dict.fromkeys(filter(None, (each.citation.pincite for each in passages))))
