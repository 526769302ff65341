"""Lint reports and comparisons, for a terminal."""

import sys
from collections import Counter

import click

from qa_service.cli.client import Json
from qa_service.cli.terminal import one_line, paragraph, print_table, printable, say, warn
from qa_service.wording import counted

_WOULD = {"replaced": "edit", "inserted": "new clause", "commented": "comment only", "skipped": "left out"}
_CONTEXT = 8  # words kept on each side of an edit


def show_lint(report: Json) -> None:
    findings = report["findings"]
    levels = Counter(finding["level"] for finding in findings)
    totals = ", ".join(counted(levels[level], level) for level in ("error", "warning") if levels[level])
    say(f"{report['filename']}: {totals or 'no slips found'}", bold=True)
    if findings:
        rows = ((place(each["citations"][0]), each["level"], each["rule"], _message(each)) for each in findings)
        print_table(["Where", "Level", "Rule", "Finding"], rows)
    for warning in report["warnings"]:
        warn(warning)


def show_comparison(comparison: Json, *, show_all: bool) -> None:
    for change in comparison["changes"]:
        if show_all or change["significance"] != "cosmetic":
            _show_change(change)
    if fields := comparison["fields"]:
        print_table(["Field", "Was", "Is"], ((f["label"], f["old_in_words"], f["new_in_words"]) for f in fields))
        say()
    if findings := comparison["findings"]:
        rows = ((each["title"], each["old"]["status"], each["new"]["status"], each["new"]["note"]) for each in findings)
        print_table(["Rule", "Was", "Is", "Note"], rows)
        say()
    weights = Counter(change["significance"] for change in comparison["changes"])
    totals = ", ".join(f"{weights[each]} {each}" for each in ("substantive", "moved", "cosmetic") if weights[each])
    hidden = " --all shows the cosmetic ones." if weights["cosmetic"] and not show_all else ""
    say(f"Changes: {totals}.{hidden}" if totals else "The words are the same.", bold=True)
    for warning in comparison["warnings"]:
        warn(warning)


def show_edits(preview: Json) -> None:
    """Of a redline, or of a negotiation's reply."""
    for edit in preview["edits"]:
        action = _WOULD[edit["action"]] + ", at our fallback" * edit["is_fallback"]
        say(
            f"{edit['key']}: {action}  {one_line(edit['title'])}",
            bold=True,
        )
        show_passages(edit["passages"], indent="  ")
        for line in (
            preview.get("advice", {}).get(edit["key"]),
            edit["remark"],
            edit["comment"] and f"They will read: {edit['comment']}",
        ):
            if line:
                paragraph(line, indent="  ", dim=True)
        say()
    if preview["others"]:
        print_table(
            ["Could also be raised, with --flag", "About"], ((each["key"], each["title"]) for each in preview["others"])
        )
        say()


def show_passages(passages: list[Json], *, indent: str) -> None:
    for passage in (each for each in passages if each["pieces"]):
        pieces = passage["pieces"]
        words = "".join(_styled(piece, at == 0, at == len(pieces) - 1) for at, piece in enumerate(pieces))
        click.echo(f"{indent}{printable(place(passage['citation']))}  {words}")


def place(citation: Json) -> str:
    page = citation["page_number"] and f"p. {citation['page_number']}"
    return ", ".join(filter(None, [citation["clause"], page]))


def _message(finding: Json) -> str:
    first, *others = finding["citations"]
    quote = first["supporting_quote"]
    if finding["in_margin"]:
        return str(finding["message"])
    if (not place(first) and len(quote) < 20) or not quote.strip("_ ,20"):
        before, _, after = first["excerpt"].partition(quote)
        return f"{finding['message']} At: …{before[-30:]}{quote[:20]}{after[:30]}…"
    elsewhere = (
        place(others[0]) if others and not finding["rule"].startswith(("numbering", "duplicate-heading")) else ""
    )
    return f"{finding['message']} See {elsewhere}." if elsewhere else str(finding["message"])


def _show_change(change: Json) -> None:
    places = dict.fromkeys(filter(None, (place(change[side]) for side in ("old", "new") if change[side])))
    kind = "moved and edited" if change["moved"] and change["kind"] == "edited" else change["kind"]
    labels = [kind, *(["cosmetic"] if change["significance"] == "cosmetic" else change["concerns"])]
    say(" ".join(filter(None, [" → ".join(places), change["heading"], f"({', '.join(labels)})"])), bold=True)
    pieces = change["pieces"]
    click.echo("  " + "".join(_styled(piece, at == 0, at == len(pieces) - 1) for at, piece in enumerate(pieces)))
    if change["note"]:
        say(f"  {change['note']}", fg="yellow")
    say()


def _styled(piece: Json, is_first: bool, is_last: bool) -> str:
    """Marked as git marks a word diff, so that it reads without colour too."""
    text = printable(one_line(f"|{piece['text']}|")[1:-1])
    if piece["kind"] == "same":
        words = text.split(" ")
        head, tail = words[: _CONTEXT * (not is_first or is_last)], words[len(words) - _CONTEXT * (not is_last) :]
        return text if len(words) <= 2 * _CONTEXT else " ".join([*head, "…", *tail])
    marked, colour = (f"[-{text}-]", "red") if piece["kind"] == "removed" else (f"{{+{text}+}}", "green")
    return click.style(marked, fg=colour) if sys.stdout.isatty() else marked
