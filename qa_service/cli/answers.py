"""Shows answers and passages to a person."""

import re
from collections.abc import Sequence

from qa_service.cli.client import Json
from qa_service.cli.terminal import note, one_line, paragraph, say
from qa_service.wording import counted, split_lead

_INDENT = "  "
_PINCITE = re.compile(r"^ \((?:[^()]|\([^()]*\))*\)")  # as in " (clause 7.2(a), p. 3)", after a quote
_COUNTED = {
    "present": "with such a provision",
    "denied": "saying otherwise",
    "silent": "silent",
    "undetermined": "undetermined",
    "unreadable": "not fully readable",
}


def show_answer(answer: Json) -> None:
    if answer["found"]:
        _show_finding(answer, answer["citations"])
    else:
        _show_nothing_found(answer)
        _show_closest(answer["citations"])
    _show_notes(answer)


def show_portfolio(answer: Json) -> None:
    rows, is_list = answer["rows"], answer["kind"] == "sweep"
    headline = answer["answer"].split("\n\n")[0]
    if is_list and answer["found"] and not headline.startswith(tuple(row["filename"] for row in rows)):
        for line in headline.splitlines():
            paragraph(line, bold=line != answer["read_as"])
        say()
    is_every_row_told = answer["found"] and not is_list
    told = [] if answer["groups"] else [row for row in rows if is_every_row_told or row["selected"] is not False]
    for row in told:
        _show_row(row, is_brief=is_list)
    if not answer["found"] and not (told and answer["reason"]):
        _show_nothing_found(answer)
    has_asked = (
        not is_list or not answer.get("plan") or answer["plan"]["conditions"]
    )  # a total of all tests for nothing
    counted_by = _COUNTED if has_asked else {"unreadable": _COUNTED["unreadable"]}
    counts = ", ".join(f"{answer[name]:,} {words}" for name, words in counted_by.items() if answer[name])
    say(f"Searched {counted(answer['searched'], 'contract')}{': ' if counts else ''}{counts}.", dim=True)
    _show_notes(answer)


def show_passages(found: Json) -> None:
    for result in found["results"]:
        say(source_line(result), fg="cyan")
        paragraph(result["text"], indent=_INDENT)
        say()
    if not found["results"]:
        say("No passage was found.")
    for remark in found["notes"]:
        note(remark)


def _show_row(row: Json, *, is_brief: bool) -> None:
    say(
        one_line(row["filename"]) + (" (says otherwise)" if row["match"] == "denied" and not is_brief else ""),
        bold=True,
    )
    if row["match"] == "undetermined" or (row["checks"] and row["selected"] is None):
        paragraph(f"Could not tell. {row['reason'] or row['answer'] or ''}", indent=_INDENT, fg="yellow")
        _show_closest(row["citations"][: 1 if is_brief else None], indent=_INDENT)
    elif row["citations"]:
        quoted = [each for each in row["citations"] if is_brief and _in_quotes(each) in (row["answer"] or "")]
        _show_finding(row, quoted or row["citations"], indent=_INDENT)
    elif row["answer"] or row["match"] == "silent":
        paragraph(row["answer"] or "The contract is silent on this.", indent=_INDENT)
    say()


def _show_finding(said: Json, citations: Sequence[Json], indent: str = "") -> None:
    """Each quote is printed once, over its source: where the statement has it, or else after the statement."""
    lead, statement = split_lead(said["answer"] or "", said.get("lead"))
    if lead:
        paragraph(lead, indent=indent, bold=True)
    waiting = list(citations)
    for line in filter(str.strip, statement.splitlines()):
        while quoted := next((each for each in waiting if _in_quotes(each) in line), None):
            before, _, line = line.partition(_in_quotes(quoted))
            _show_quote(before, quoted, indent)
            waiting.remove(quoted)
            line = _PINCITE.sub("", line)
        if line.strip(" ."):
            paragraph(line, indent=indent)
    for citation in waiting:
        say()
        _show_quote(f"This {citation['relation']}:" if citation.get("relation") else "", citation, indent)


def _show_closest(citations: Sequence[Json], indent: str = "") -> None:
    if citations:
        say(f"{indent}Closest {'passage' if len(citations) == 1 else 'passages'}, which may not answer this:")
    for citation in citations:
        _show_quote("", citation, indent + _INDENT)


def _show_quote(before: str, citation: Json, indent: str) -> None:
    if before.strip():
        paragraph(before, indent=indent)
    paragraph(_in_quotes(citation), indent=indent)
    say(f"{indent}{_INDENT}{source_line(citation)}", fg="cyan")


def _in_quotes(citation: Json) -> str:
    return f"“{one_line(citation['supporting_quote'])}”"


def _show_nothing_found(answer: Json) -> None:
    paragraph(answer["answer"], fg="yellow" if answer["outcome"] == "undetermined" else None)


def _show_notes(answer: Json) -> None:
    for remark in answer["notes"]:
        if remark not in answer["answer"]:
            note(remark)


def source_line(cited: Json) -> str:
    clause, first, last = cited["clause"], cited["page_number"], cited["page_end"]
    if clause and clause[0].isdigit():
        clause = f"clause {clause}"
    pages = first and (f"p. {first}" if first == last else f"pp. {first}-{last}")
    signs = [cited.get("from_ocr") and "OCR", cited.get("caution") and "marked up"]
    return one_line(", ".join(filter(None, [cited["filename"], clause, pages, *signs])))
