"""Lists the changes between two drafts."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import get_args

from qa_service.drafting.compare.alignment import Row, align
from qa_service.drafting.compare.edits import Edit, Editor
from qa_service.drafting.compare.margins import is_margin_of, margin_changes
from qa_service.drafting.compare.passages import Passage, passages_of_both
from qa_service.drafting.compare.results import Change, Comparison, Concern, FieldChange, Piece, Side, Significance
from qa_service.drafting.draft import Draft
from qa_service.drafting.words import keys_of
from qa_service.reading.terms.declared import TERMS, in_words
from qa_service.reading.terms.field import Field
from retrieval.citations import cite
from retrieval.contract_text import Span

_LONGEST_MOVE = 4000  # words in one change


def compare(old: Draft, new: Draft) -> Comparison:
    rows = align(*passages_of_both(old.text, new.text))
    writer = _Writer(old, new, Editor(old, new, rows))
    changes = [change for row in _moves_joined(rows) if (change := writer.change(row))]
    changes += margin_changes(old, new)
    weights = {change.significance for change in changes}
    weightiest: Significance | None = next((each for each in get_args(Significance) if each in weights), None)
    warnings = old.warnings + new.warnings
    return Comparison(
        outcome="undetermined" if warnings and weightiest != "substantive" else weightiest or "identical",
        old=Side(document_id=old.document_id, version=old.version, filename=old.source.filename),
        new=Side(document_id=new.document_id, version=new.version, filename=new.source.filename),
        changes=changes,
        # Where the words are the same, a field could differ only by how a format was read.
        fields=list(_field_changes(old, new)) if weightiest == "substantive" else [],
        warnings=warnings,
    )


def _moves_joined(rows: Sequence[Row]) -> list[Row]:
    """A clause that moved with its sub-clauses is one change."""
    following = sorted(passage.span for row in rows for passage in row.old)
    next_to = dict(pairwise(following))
    joined: list[Row] = []
    for row in rows:
        last = joined[-1] if joined else None
        if (
            last
            and last.is_moved
            and row.is_moved
            and next_to.get(last.old[-1].span) == row.old[0].span
            and sum(len(each.words) for each in last.new) < _LONGEST_MOVE
        ):
            joined[-1] = Row(last.old + row.old, last.new + row.new, is_moved=True)
        else:
            joined.append(row)
    return joined


class _Writer:
    def __init__(self, old: Draft, new: Draft, editor: Editor) -> None:
        self._old, self._new, self._editor = old, new, editor
        lines = {line for draft in (old, new) for _, line in draft.text.furniture}
        self._furniture = {keys_of(line) for line in lines}

    def change(self, row: Row) -> Change | None:
        if not (row.old and row.new):
            return self._added_or_removed(row)
        edits, stale = self._editor.edits(row)
        if not (edits or stale or row.is_moved):
            return None
        is_substantive = bool(stale) or any(edit.is_substantive for edit in edits)
        concerns: set[Concern] = {concern for edit in edits for concern in edit.concerns}
        old, new = _span(row.old), _span(row.new)
        return Change(
            kind="moved" if row.is_moved and not is_substantive else "edited",
            significance="substantive" if is_substantive else "moved" if row.is_moved else "cosmetic",
            moved=row.is_moved,
            heading=_heading(self._new, new),
            concerns=sorted(concerns | {"reference"} if stale else concerns),
            note=stale,
            old=cite(self._old.source, old),
            new=cite(self._new.source, new),
            pieces=list(self._pieces(new, edits)),
        )

    def _added_or_removed(self, row: Row) -> Change:
        draft, passages = (self._new, row.new) if row.new else (self._old, row.old)
        span, keys = _span(passages), passages[0].keys
        # One format's running header is a line of text in another. A bare figure may be a page's number or a fee.
        is_substantive = bool(keys) and not (keys in self._furniture and any(map(str.isalpha, keys)))
        is_substantive &= not is_margin_of(self._old if row.new else self._new, draft, span)
        citation = cite(draft.source, span)
        return Change(
            kind="added" if row.new else "removed",
            significance="substantive" if is_substantive else "cosmetic",
            moved=False,
            heading=_heading(draft, span),
            concerns=[],
            note=None,
            old=None if row.new else citation,
            new=citation if row.new else None,
            pieces=[Piece(kind="added" if row.new else "removed", text=draft.text[span], substantive=is_substantive)],
        )

    def _pieces(self, new: Span, edits: list[Edit]) -> Iterator[Piece]:
        done = new.start
        for edit in edits:
            if same := self._new.text.content[done : edit.new.start]:
                yield Piece(kind="same", text=same)
            if removed := self._old.text[edit.old]:
                yield Piece(kind="removed", text=removed, substantive=edit.is_substantive)
            if added := self._new.text[edit.new]:
                yield Piece(kind="added", text=added, substantive=edit.is_substantive)
            done = edit.new.end
        if same := self._new.text.content[done : new.end]:
            yield Piece(kind="same", text=same)


def _span(passages: Sequence[Passage]) -> Span:
    return Span(passages[0].span.start, passages[-1].span.end)


def _heading(draft: Draft, span: Span) -> str | None:
    return next(iter(draft.text.headings_at(span.start)), None)


def _field_changes(old: Draft, new: Draft) -> Iterator[FieldChange]:
    for name, label in ((name, term.label) for name, term in TERMS.items()):
        before, after = old.fields[name], new.fields[name]
        if _meaning(before) != _meaning(after):
            yield FieldChange(
                field=name,
                label=label,
                old=before,
                new=after,
                old_in_words=in_words(name, before),
                new_in_words=in_words(name, after),
            )


def _meaning(field: Field) -> object:
    return field.outcome, keys_of(str(field.value)), field.business_days, field.from_month_end
