"""Writes edits into the contract's own file, and reads that file again before giving it out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ingest.prepare import prepare
from ingest.readers.pdf import PDF
from ingest.rectangles import Rectangle
from qa_service.drafting.draft import Draft
from qa_service.drafting.redline.audience import INTERNAL_BANNER, Audience, Report
from qa_service.drafting.redline.cells import by_cell, cell_about, is_echo
from qa_service.drafting.redline.checking import Checker
from qa_service.drafting.redline.marks import Action, Mark
from qa_service.drafting.redline.pdf.writing import write_pdf_redline
from qa_service.drafting.redline.planning import Edit, Planner
from qa_service.drafting.redline.splices import rewrites_of, spliced
from qa_service.drafting.redline.word.writing import write_word_redline
from qa_service.drafting.words import keys_of
from retrieval.contract_text import ContractText, Span

_NOT_TRACKED = "The change cannot be tracked at that place in the file."
_NOT_AS_PLANNED = "The saved file did not read as planned."


class Written(NamedTuple):
    data: bytes
    edits: list[Edit]  # as they were made
    report: Report


@dataclass(frozen=True)
class Writer:
    """`run` calls a function, as in a parser process."""

    planner: Planner
    data: bytes
    media_type: str
    author: str
    audience: Audience
    run: Callable[..., Any]
    locate: Callable[[list[Span]], list[list[Rectangle]]] = lambda spans: []

    def write(self, edits: list[Edit]) -> Written:
        text = self.planner.checker.draft.text
        if self.media_type == PDF:
            marks = [mark for mark, _ in marks_of(text, edits, is_internal=self.audience.is_internal)]
            rectangles = self.locate([mark.span for mark in marks])
            data, _, report = self.run(write_pdf_redline, self.data, rectangles, marks, self.author, self.audience)
            return Written(
                data, [each.as_comment(each.remark or "") if each.changes else each for each in edits], report
            )
        written, failed = self._word_file(edits)
        if not failed and (fault := self._fault(written)):
            # Seldom reached: each edit is written by itself, to find those that are at fault.
            failed = {e.ask.key: why for e in edits if e.changes and (why := self._fault(self._word_file([e])[0]))}
            failed = failed or {each.ask.key: fault for each in edits if each.changes}
        if not failed:
            return written
        return self.write([each.as_comment(failed[each.ask.key]) if each.ask.key in failed else each for each in edits])

    def _word_file(self, edits: list[Edit]) -> tuple[Written, dict[str, str]]:
        """Also the edits of which some part could not be tracked. None is left half made."""
        text = self.planner.checker.draft.text
        marked = marks_of(text, edits, is_internal=self.audience.is_internal)
        marks = [mark for mark, _ in marked]
        data, done, report = self.run(write_word_redline, self.data, text.as_printed, marks, self.author, self.audience)
        actions: list[Action] = done
        failed = {
            key: _NOT_TRACKED
            for (mark, keys), action in zip(marked, actions, strict=True)
            if action != mark.action
            for key in keys
        }
        return Written(data, edits, report), failed

    def _fault(self, written: Written) -> str | None:
        """A Word file is read as if its changes were accepted."""
        before, edits = self.planner.checker, [each for each in written.edits if each.changes]
        if not edits:
            return None
        name = before.draft.source.filename
        after = Draft.from_file(name, self.run(prepare, name, written.data))
        text, changes = before.draft.text, dict.fromkeys(each for edit in edits for each in edit.changes)
        planned = spliced(text.as_printed, (each for each in changes if not is_echo(text, each.span)))
        if not _is_same_but_for_numbers(planned, after.text, sum(bool(each.addition) for each in edits)):
            return _NOT_AS_PLANNED
        if self.audience.is_internal:  # its first line would be read as the title; the plan itself has been checked
            return None
        return self.planner.fault(edits, Checker(after, before.viewpoint), before)


def marks_of(text: ContractText, edits: Sequence[Edit], *, is_internal: bool) -> list[tuple[Mark, list[str]]]:
    """Each with the keys of its edits. Edits to one sentence or cell are one mark, and each reason is given once."""
    reasons = {e.ask.key: _one_line(e.ask.position if is_internal else e.ask.outward_note) for e in edits}
    splices = list(dict.fromkeys(splice for edit in edits for splice in edit.splices))
    rewrites = [part for each in rewrites_of(text, splices) for part in by_cell(text, each)]
    marks, done = [], set()
    for edit in (each for each in edits if not each.is_skipped):
        key = edit.ask.key
        if edit.addition:
            place = edit.addition.place
            marks.append(
                (
                    Mark(
                        key, "inserted", place.after, reasons[key], edit.addition.words, False, place.is_new_paragraph
                    ),
                    [key],
                )
            )
        elif not edit.splices:
            wording = _one_line(edit.wording or "") or None
            anchor = cell_about(text, edit.anchor, edit.ask.subject)
            marks.append((Mark(key, "commented", anchor, reasons[key], wording, edit.is_about_its_words), [key]))
        for rewrite in (each for each in rewrites if each.span not in done and set(each.splices) & set(edit.splices)):
            done.add(rewrite.span)
            keys = [each.ask.key for each in edits if set(each.splices) & set(rewrite.splices)]
            reason = " ".join(dict.fromkeys(filter(None, (reasons[each] for each in keys))))
            reasons |= dict.fromkeys(keys, "")
            marks.append((Mark(key, "replaced", rewrite.span, reason, _one_line(rewrite.after(text.content))), keys))
    return marks


def _is_same_but_for_numbers(planned: str, text: ContractText, added: int) -> bool:
    """A new paragraph gains a number, which the plan does not have. Every other word must be as planned."""
    wanted, extra = iter(keys_of(planned.removeprefix(INTERNAL_BANNER))), []
    following = next(wanted, None)
    for key in keys_of(text.as_printed.removeprefix(INTERNAL_BANNER)):
        if key == following:
            following = next(wanted, None)
        else:
            extra.append(key)
    return following is None and len(extra) <= 2 * added and all(len(each) <= 4 or each[0].isdigit() for each in extra)


def _one_line(words: str) -> str:
    return " ".join("".join(each if each.isprintable() else " " for each in words).split())
