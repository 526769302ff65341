"""What is left of a payload about several contracts when one of them is deleted.

Text is kept only where this file names it. A new field or kind of event is therefore erased, and cannot leak.
"""

from collections.abc import Callable

from qa_service.audit.erasure import ERASED, Erasure, Json

_NOTE = "A contract has been deleted, and its words and names are left out. The counts still include it."


def redact(kind: str, payload: Json, erasure: Erasure) -> Json | None:
    """None if nothing is left."""
    try:
        return _REDACTORS[kind](payload, erasure)
    except KeyError:  # a kind, or a form of it, that is not known here must not stop the deletion
        return None


def _question(payload: Json, erasure: Erasure) -> Json | None:
    answer = payload["answer"]
    if erasure.owns(payload) or not (payload.get("document_id") or answer.get("rows")):
        return None
    are_names_known, erasure = bool(erasure.filenames), erasure.within(answer)
    kept = _statement(answer, erasure) | _only(answer, "outcome", "engine", "kind", "next_cursor")
    if "rows" in answer:
        kept["rows"] = [
            _statement(row, erasure)
            | _only(row, "document_id", "filename", "parties", "match", "status")
            | {"checks": [_check(each, erasure) for each in row.get("checks", [])]}
            for row in erasure.others(answer["rows"])
        ]
    if answer.get("rows") and answer["outcome"] == "found":
        said = [f"{row['filename']}: {row['answer']}" for row in kept["rows"] if row["answer"]]
        kept |= {"answer": "\n\n".join(said) or ERASED, "lead": None, "verdict": None}
    kept["notes"] = [
        note
        for note in answer["notes"]
        if are_names_known and note != _NOTE and erasure.masked(note) == note
        if not erasure.rests_on({"note": note}, "note")
    ] + [_NOTE]
    return _only(payload, "engine", "document_id", "flag_id") | {
        "question": erasure.masked(payload["question"]),
        "answer": kept,
        "shown": erasure.others(payload["shown"]),
        "dropped": [],
        "calls": _calls(payload),
    }


def _statement(said: Json, erasure: Erasure) -> Json:
    """An answer, or one row of it."""
    kept = _only(said) | {"citations": erasure.others(said["citations"])}
    if erasure.rests_on(said, "answer", "reason"):
        return kept | {key: said[key] and ERASED for key in ("answer", "reason")}
    prose = {key: said.get(key) and erasure.masked(said[key]) for key in ("answer", "reason", "lead")}
    return kept | _only(said, "verdict") | prose


def _check(check: Json, erasure: Erasure) -> Json:
    said = _statement({"reason": None} | check, erasure)
    return _only(check) | _only(said, "answer", "citations") | {"condition": erasure.masked(check["condition"])}


def _analysis(payload: Json, erasure: Erasure) -> Json | None:
    """Its notes and fields stay with the analysis itself."""
    analysis = payload["analysis"]
    if erasure.owns(analysis):
        return None
    kept = _only(analysis, "id", "document_id", "text_id", "filename", "playbook", "engine", "created_by", "created_at")
    kept["findings"] = [
        _only(each, "id", "rule", "severity", "status", "checked_by") | {"citations": erasure.others(each["citations"])}
        for each in analysis["findings"]
    ]
    return _only(payload) | {"analysis": kept, "calls": _calls(payload)}


def _correction(payload: Json, erasure: Erasure) -> Json | None:
    if erasure.owns(payload) or "document_id" not in payload:
        return None
    corrected = payload["corrected"]
    kept = _only(corrected, "value", "outcome", "checked_by") | {"citations": erasure.others(corrected["citations"])}
    names = ("document_id", "analysis_id", "field", "reason", "corrected_by", "corrected_at")
    return _only(payload, *names) | {"corrected": kept}


def _deadlines(payload: Json, erasure: Erasure) -> Json:
    listed = {key: erasure.others(payload[key]) for key in ("deadlines", "undetermined")}
    return _only(payload, "as_of", "until") | listed


def _calls(payload: Json) -> list[Json]:
    """A model was shown all the contracts at once, so its raw reply goes."""
    return [_only(call, "model", "prompt", "prompt_hash") for call in payload.get("calls", [])]


def _only(stored: Json, *keys: str) -> Json:
    """Those keys, and every number, truth value and null."""
    return {key: value for key, value in stored.items() if key in keys or isinstance(value, int | float | None)}


_REDACTORS: dict[str, Callable[[Json, Erasure], Json | None]] = {
    "question.answered": _question,
    "document.analyzed": _analysis,
    "field.corrected": _correction,
    "deadlines.listed": _deadlines,
    "alert.sent": lambda payload, _: _only(payload, "delivery_id", "to", "kind"),
    "register.exported": lambda payload, _: _only(payload, "format"),
    "answer.exported": lambda payload, _: _only(payload, "format"),
    "table.exported": lambda payload, _: _only(payload, "table_id", "format"),
}
