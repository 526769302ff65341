"""What may be approved. This is code, so nothing that a contract or a model says can change it."""

import os
from collections.abc import Mapping
from typing import NamedTuple

from qa_service.agents.toolbox import Json
from qa_service.errors import SetupError

THRESHOLDS = {"medium": ("medium", "high", "critical"), "high": ("high", "critical")}
_LONGEST_NOTE = 300
_MOST_NAMED = 12  # rules that a reason describes; the rest are only listed


class Ruling(NamedTuple):
    """`rules` are those that stand in the way of approval."""

    may_approve: bool
    rules: list[str]
    reason: str


def read_threshold(environment: Mapping[str, str] = os.environ) -> str:
    threshold = environment.get("PINCITE_TRIAGE_THRESHOLD", "").strip().lower() or "medium"
    if threshold not in THRESHOLDS:
        raise SetupError(f"PINCITE_TRIAGE_THRESHOLD is {threshold!r}. Set it to {' or '.join(THRESHOLDS)}.")
    return threshold


def rule_on(document: Json, threshold: str) -> Ruling:
    """`document` is what get_document gives, with every page of its findings."""
    flags = [each for each in document["findings"] if each["status"] != "meets"]
    # A rule whose breach would not stop an approval does not stop it by being unclear.
    blocking = [each for each in flags if each["severity"] in THRESHOLDS[threshold]]
    obstacles = [*_gaps(document), *(_describe(each, document) for each in blocking[:_MOST_NAMED])]
    if blocking[_MOST_NAMED:]:
        obstacles.append(f"Also: {', '.join(_rules(blocking[_MOST_NAMED:]))}.")
    if obstacles:
        return Ruling(False, _rules(blocking), "\n".join(obstacles))
    reason = f"No flag of {threshold} severity or above. Rules checked: {', '.join(_rules(document['findings']))}."
    if still_open := [each for each in flags if "decision" not in each]:
        reason += f" Lesser flags left open: {', '.join(_rules(still_open))}."
    return Ruling(True, [], reason)


def _gaps(document: Json) -> list[str]:
    gaps = list(document["notes"])  # each says why the analysis is out of date
    if pages := document["unread_pages"]:
        listed = ", ".join(map(str, pages[:20])) + (" and more" if pages[20:] else "")
        gaps.append(f"{'Pages' if pages[1:] else 'Page'} {listed} could not be read.")
    gaps += [f"Not everything was read: {gap}." for gap in document.get("gaps", [])]
    if by_agents := [each for each in document["findings"] if _is_overridden_by_an_agent(each)]:
        gaps.append(f"An agent, not a person, overrode {', '.join(_rules(by_agents))}.")
    if not document["findings"]:
        gaps.append("No rule was checked.")
    return gaps


def _is_overridden_by_an_agent(finding: Json) -> bool:
    decision = finding.get("decision", {})
    return decision.get("state") == "overridden" and "agent" in decision


def _place(cited: Json, document: Json) -> str:
    place = cited.get("where") or f"“{_shortened(cited['quote'], 60)}”"
    return place if cited["document_id"] == document["document_id"] else f"{place} of a linked document"


def _describe(flag: Json, document: Json) -> str:
    places = dict.fromkeys(_place(each, document) for each in flag["citations"])
    where = f"at {'; '.join(places)}" if places else "no clause found"
    return f"{flag['rule']} ({flag['severity']}, {flag['status']}), {where}: {_shortened(flag['note'], _LONGEST_NOTE)}"


def _shortened(text: str, length: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else text[:length].rsplit(" ", 1)[0] + "…"


def _rules(findings: list[Json]) -> list[str]:
    return list(dict.fromkeys(each["rule"] for each in findings))
