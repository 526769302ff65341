"""Shows findings, analyses and decisions to a person."""

from collections import Counter
from collections.abc import Sequence

from qa_service.cli.answers import source_line
from qa_service.cli.client import Json
from qa_service.cli.terminal import note, one_line, paragraph, print_table, say
from qa_service.wording import counted, decided

SEVERITIES = ("low", "medium", "high", "critical")
STATUSES = ("breach", "missing", "unclear", "meets")
_COLOURS = {"breach": "red", "missing": "red", "unclear": "yellow", "meets": "green"}
_INDENT = "  "


def show_analysis(analysis: Json) -> None:
    heading = f"{analysis['filename']}, version {analysis['version']}, against the playbook {analysis['playbook']}"
    say(one_line(heading) + "\n", bold=True)
    show_fields(analysis)
    say()
    show_findings(analysis["findings"])
    if analysis["perspective"]:
        _show_risk(analysis["risk"], analysis["clauses"])
    note(analysis["risk"]["notice"])
    for remark in analysis["notes"]:
        note(remark)


def show_fields(shown: Json) -> None:
    """Of an analysis, or of a contract's terms."""

    def source(field: Json) -> str:
        return ", ".join(filter(None, ["corrected" * (field["checked_by"] == "person"), where(field, shown)]))

    fields, values = shown["fields"].items(), shown["fields_in_words"]
    print_table(["Field", "Value", "Where"], [[spelt_out(name), values[name], source(f)] for name, f in fields])
    for name, field in fields:
        for doubt in field["doubts"]:
            paragraph(f"{spelt_out(name)}: {doubt}", fg="yellow")


def spelt_out(name: str) -> str:
    """`expiry_date` is "Expiry date", which `--correct` and `--undo` take as they take the name."""
    return name.replace("_", " ").capitalize()


def show_findings(findings: Sequence[Json]) -> None:
    """The worst first. A rule that is met keeps its note and its place, so that it can be checked."""
    for finding in sorted(findings, key=lambda f: (status_of(f) == "meets", -SEVERITIES.index(f["severity"]))):
        show_finding(finding, in_full=status_of(finding) != "meets")
        say()
    tally = Counter(map(status_of, findings))
    counts = ", ".join(f"{tally[status]} {status}" for status in STATUSES if tally[status])
    say(f"{counted(len(findings), 'rule')} checked{': ' if counts else ''}{counts}.", bold=True)


def show_finding(finding: Json, *, in_full: bool = True) -> None:
    status = status_of(finding)
    say(
        f"{status.upper()}  {finding['rule']} ({finding['severity']})  {one_line(finding['title'])}",
        fg=_COLOURS[status],
        bold=True,
    )
    paragraph(finding["note"], indent=_INDENT)
    if in_full:
        _show_quotes(finding["citations"][:2])
        if not finding["citations"] and finding["considered"]:
            say(f"{_INDENT}The nearest passage:", dim=True)
            _show_quotes(finding["considered"][:1])
    elif finding["citations"]:
        say(_INDENT + source_line(finding["citations"][0]), fg="cyan")
    for decision in finding.get("decisions", []):
        paragraph(describe_decision(decision), indent=_INDENT)
    if "id" in finding:
        say(f"{_INDENT}{'flag' if in_full else 'finding'} {finding['id']}", dim=True)


def show_review(review: Json) -> None:
    say(one_line(f"{review['filename']}, version {review['version']}: {review['state']}"), bold=True)
    for decision in review["decisions"]:
        paragraph(f"Version {decision['version']}: {describe_decision(decision)}", indent=_INDENT)
        rules = decision["rules_checked"]
        undecided = counted(sum(rule["state"] == "pending" for rule in rules), "flag")
        if decision["state"] != "pending":
            say(f"{_INDENT * 2}{counted(len(rules), 'rule')} had been checked, with {undecided} undecided.", dim=True)


def describe_decision(decision: Json) -> str:
    who = (
        f"{decision['agent']} (an agent, for {decision['decided_by']})" if decision["agent"] else decision["decided_by"]
    )
    what = f"overridden to {decision['status']}" if decision["state"] == "overridden" else decided(decision["state"])
    reason = f": {decision['reason']}" if decision["reason"] else ""
    return f"{what.capitalize()} by {who} on {decision['decided_at'][:10]}{reason} (decision {decision['id']})"


def status_of(finding: Json) -> str:
    return str(finding.get("final_status", finding["status"]))


def where(field: Json, contract: Json) -> str:
    cited = field["citations"]
    return source_line(cited[0]).removeprefix(one_line(contract["filename"])).lstrip(", ") if cited else ""


def _show_quotes(citations: Sequence[Json]) -> None:
    for citation in citations:
        paragraph(f"“{citation['supporting_quote']}”", indent=_INDENT)
        say(_INDENT * 2 + source_line(citation), fg="cyan")


def _show_risk(risk: Json, clauses: Sequence[Json]) -> None:
    score = "" if risk["score"] is None else f": {risk['level']}, {risk['score']} of 100"
    say("\n" + one_line(f"Risk for {risk['party'] or risk['perspective']}{score}"), bold=True)
    if risk["note"]:
        paragraph(risk["note"], indent=_INDENT, fg="yellow")
    for clause in (each for each in clauses if each["level"] != "low"):
        say(f"\n{clause['level'].upper()}  {spelt_out(clause['category'])}", bold=True)
        ask_for = clause["ask_for"] and f"Ask for: {clause['ask_for']}"
        paragraph(" ".join(filter(None, [clause["meaning"], clause["why_it_matters"], ask_for])), indent=_INDENT)
        for citation in clause["citations"][:1]:
            say(_INDENT + source_line(citation), fg="cyan")
    say()
