"""An edit as a person sees it before it is made."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import BaseModel

from qa_service.drafting.compare.results import Piece
from qa_service.drafting.redline.planning import Ask, Edit, Outcome, Planner
from qa_service.drafting.redline.splices import rewrites_of
from retrieval.citations import Citation, Source, cite


class EditedPassage(BaseModel):
    citation: Citation
    pieces: list[Piece]


class ProposedEdit(BaseModel):
    """`key` is a rule's id, `risk:CATEGORY` or `change:N`. `comment` is for the other side, and `remark` for ours.

    `wording` is the first passage as it would then read, which is what a rewording replaces.
    """

    key: str
    title: str
    action: Outcome
    is_fallback: bool
    passages: list[EditedPassage]
    wording: str
    comment: str
    remark: str | None
    other_rung: "ProposedEdit | None" = None  # the same edit at the fallback, or if this is that, at the preferred


def previews(planner: Planner, edits: Sequence[Edit]) -> list[ProposedEdit]:
    """Each with its rule's other rung."""
    source = planner.checker.draft.source
    asks: list[Ask] = [each.ask for each in edits if each.ask.rule and each.ask.rule.fallback]
    turned = planner.plan([replace(each, is_fallback=not each.is_fallback, reworded=None) for each in asks])
    others = {each.ask.key: preview_of(each, source) for each in turned}
    return [preview_of(each, source).model_copy(update={"other_rung": others.get(each.ask.key)}) for each in edits]


def preview_of(edit: Edit, source: Source) -> ProposedEdit:
    text, ask, comment = source.text, edit.ask, edit.ask.outward_note
    if rewrites := rewrites_of(text, edit.splices):
        passages = [
            EditedPassage(citation=cite(source, each.span), pieces=each.pieces(text.content)) for each in rewrites
        ]
        wording = rewrites[0].after(text.content)
    elif edit.addition:
        wording = edit.addition.words
        passages = [
            EditedPassage(citation=cite(source, edit.addition.place.after), pieces=[Piece(kind="added", text=wording)])
        ]
    else:
        wording = text[edit.anchor] if edit.is_about_its_words else edit.wording or ""
        pieces = [Piece(kind="same", text=wording)] * edit.is_about_its_words
        passages = [EditedPassage(citation=cite(source, edit.anchor), pieces=pieces)]
        verb = "Proposed wording" if edit.is_about_its_words else "Proposed new clause"
        comment = f"{comment} {verb}: “{edit.wording}”".lstrip() if edit.wording else comment
    return ProposedEdit(
        key=ask.key,
        title=ask.title,
        action=edit.outcome,
        is_fallback=ask.is_fallback,
        passages=passages,
        wording=" ".join(wording.split()),
        comment=comment,
        remark=edit.remark or None,
    )
