"""Turns what we ask for into edits that have been read again and found safe, or else into comments."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from ingest.reading import CELL_BREAK
from qa_service.drafting.redline.cells import by_cell, cell_about
from qa_service.drafting.redline.checking import Checker, terms_moved
from qa_service.drafting.redline.placing import place_for
from qa_service.drafting.redline.proposing import Addition, AgainstUs, AlreadyThere, Proposal, Proposer
from qa_service.drafting.redline.splices import Splice, legible_edits, moved, rewrites_of
from qa_service.drafting.redline.values import Unsafe
from qa_service.review.playbooks.ladder import at_wording
from qa_service.review.playbooks.rules import Rule
from qa_service.review.results import Status
from qa_service.review.sides.naming import in_its_terms
from qa_service.values.patterns import any_case
from retrieval.contract_text import Span

Outcome = Literal["replaced", "inserted", "commented", "skipped"]

_FORUM = any_case(r"\b(?:courts? (?:of|in|located|sitting)|venue|seat of)\b")


@dataclass(frozen=True)
class Ask:
    """One thing that we want of the other side: that a rule be met, or else something about the `passage`."""

    key: str
    title: str
    rule: Rule | None = None
    is_fallback: bool = False
    passage: Span | None = None
    splices: Sequence[Splice] = ()  # ready-made, for an ask that is not a rule's
    outward_note: str = ""
    position: str = ""  # for an internal copy
    reworded: str | None = None  # a person's own words for the passage
    barred: str | None = None  # why its words are not to be edited

    @property
    def wording(self) -> str | None:
        return (self.rule.fallback if self.is_fallback else self.rule.preferred) if self.rule else None

    @property
    def subject(self) -> list[str]:
        """Words for what it is about."""
        names = self.rule.term_names if self.rule else []
        return [self.title, *(each.replace("_", " ") for each in names)]


@dataclass(frozen=True)
class Edit:
    """What is done about an ask. With neither `splices` nor an `addition` it is a comment at `anchor`."""

    ask: Ask
    anchor: Span
    is_about_its_words: bool  # False where the anchor is only a place for something that is missing
    wording: str | None = None  # for a comment to propose
    splices: list[Splice] = field(default_factory=list)
    addition: Addition | None = None
    remark: str | None = None  # for our own side
    is_skipped: bool = False

    @property
    def outcome(self) -> Outcome:
        return (
            "skipped"
            if self.is_skipped
            else "replaced"
            if self.splices
            else "inserted"
            if self.addition
            else "commented"
        )

    @property
    def changes(self) -> list[Splice]:
        if self.addition is None:
            return self.splices
        place = self.addition.place
        joint = "\n\n" if place.is_new_paragraph else " "
        return [Splice(Span(place.after.end, place.after.end), joint + self.addition.words)]

    def as_comment(self, remark: str) -> "Edit":
        return replace(self, splices=[], addition=None, remark=remark)


@dataclass(frozen=True)
class Planner:
    """`rules` are all of the playbook's: an edit for one must not break another."""

    checker: Checker
    rules: Sequence[Rule]

    def plan(self, asks: Sequence[Ask]) -> list[Edit]:
        """The first choices are tried together, which nearly always passes. If not, each is tried by itself."""
        options = [self._options(ask) for ask in asks]
        edits = self._chosen(options, lambda _: None)
        if any(each.changes for each in edits) and self.fault(edits, self._edited(edits), self._unedited):
            edits = self._chosen(options, lambda tried: self.fault(tried, self._edited(tried), self._unedited))
        return [self._with_caveat(each, edits) for each in edits]

    def fault(self, edits: Sequence[Edit], after: Checker, before: Checker) -> str | None:
        """Why the edited contract will not do. What a person worded, or what restores our words, is not judged."""
        made = [each for each in edits if each.changes]
        ours = [each for each in made if each.ask.rule and each.ask.reworded is None]
        for edit in ours:
            if not self._is_met(edit, after):
                return "Read again, the edited contract did not meet the rule."
        if len(ours) < len(made):
            # Judged without those, or a person's own change would be blamed on another edit.
            return self.fault(ours, self._edited(ours), self._unedited) if ours else None
        rules = [each.ask.rule for each in ours if each.ask.rule]
        meant = {
            name
            for rule in rules
            for name in (rule.clause_type, *(c.field for c in [*rule.require, *rule.require_any]))
            if name
        }
        if labels := terms_moved(before.draft, after.draft, meant):
            return f"Read again, the edit also changed the {labels[0]}."
        for rule in (each for each in self.rules if not each.policy and each not in rules):
            if before.verdict(rule).status == Status.MEETS and after.verdict(rule).status in (
                Status.BREACH,
                Status.MISSING,
            ):
                return f"The edit would break the rule “{rule.title}”."
        return None

    @cached_property
    def _unedited(self) -> Checker:
        return self.checker.edited([])

    @cached_property
    def _tried(self) -> dict[tuple[Splice, ...], Checker]:
        return {}

    def _edited(self, edits: Sequence[Edit]) -> Checker:
        splices = tuple(dict.fromkeys(splice for edit in edits for splice in edit.changes))
        if splices not in self._tried:
            self._tried[splices] = self.checker.edited(splices)
        return self._tried[splices]

    def _chosen(self, options: list[list[Edit]], fault_of: Callable[[list[Edit]], str | None]) -> list[Edit]:
        """An edit that fails is tried once more after the rest, as one of them may clear its way."""
        chosen: dict[int, Edit] = {}
        faults: dict[int, str | None] = {}
        for _ in range(2):
            for at, choices in ((at, each) for at, each in enumerate(options) if at not in chosen):
                others = list(chosen.values())
                for edit in choices:
                    taken = [each for other in others for each in other.splices if each not in edit.splices]
                    if any(splice.clashes_with(each) for splice in edit.splices for each in taken):
                        faults[at] = "Another edit changes the same words."
                    elif not edit.changes or (fault := fault_of([*others, edit])) is None:
                        chosen[at] = edit
                        break
                    else:
                        faults[at] = fault
        return [chosen.get(at) or each[0].as_comment(faults[at] or "") for at, each in enumerate(options)]

    def _options(self, ask: Ask) -> list[Edit]:
        """Best first. Where nothing is safe, the only one is a comment."""
        draft, rule = self.checker.draft, ask.rule
        wording = ask.wording and in_its_terms(
            ask.wording, self.checker.subject.sides, rule.we_are if rule else None, draft.text.content
        )
        anchor = ask.passage or (place_for(draft.text, rule).after if rule else draft.text.sentences[0])
        comment = Edit(ask, anchor, ask.passage is not None, wording or ask.wording, remark=ask.barred)
        options = [replace(comment, splices=list(ask.splices))]
        try:
            if rule and not ask.barred:
                options = [
                    replace(comment, splices=each.splices, addition=each.addition)
                    for each in self._proposals(ask, rule, wording)
                ]
        except AlreadyThere as there:
            options = [replace(comment, anchor=ask.passage or there.span, is_about_its_words=True, remark=str(there))]
        except Unsafe as reason:
            options = [replace(comment, remark=str(reason), is_skipped=isinstance(reason, AgainstUs))]
        return options if ask.reworded is None else [self._reworded(options[0], ask.reworded)]

    def _proposals(self, ask: Ask, rule: Rule, wording: str | None) -> list[Proposal]:
        verdict = self.checker.verdict(rule)
        if verdict.status not in (Status.BREACH, Status.MISSING):
            raise Unsafe("Pincite is not sure what the contract says on this, so it cannot say what to change.")
        if not wording:
            raise Unsafe("The wording names a party that was not found." if ask.wording else "The rule has no wording.")
        found = []
        try:
            for each in Proposer(self.checker.draft, self.checker.subject, rule, verdict, wording).proposals():
                found += [each] * bool(each.splices or each.addition)
        except Unsafe:
            if not found:
                raise
        if not found:
            raise Unsafe("The words that would have to change could not be found.")
        return found

    def _reworded(self, edit: Edit, words: str) -> Edit:
        """The words take the place of the first passage that the edit changes, or that its comment is about."""
        text, edit = self.checker.draft.text, replace(edit, remark=None, is_skipped=False)
        words = " ".join(words.split())
        if not edit.splices and (edit.addition or not edit.is_about_its_words) and edit.ask.rule:
            place = place_for(text, edit.ask.rule)._replace(caption=None)
            return replace(edit, addition=Addition(place, words) if words else None, wording=words)
        first = next(iter(rewrites_of(text, edit.splices)), None)
        if CELL_BREAK not in words:  # in a table, they are then the words for one cell
            first = first and next(iter(by_cell(text, first)), first)
            edit = replace(edit, anchor=cell_about(text, edit.anchor, edit.ask.subject))
        span, rest = (
            (first.span, [each for each in edit.splices if each not in first.splices]) if first else (edit.anchor, [])
        )
        return replace(edit, splices=moved(legible_edits(text[span], words), span.start) + rest, wording=words)

    def _is_met(self, edit: Edit, after: Checker) -> bool:
        """A trained check may not know the playbook's own wording, so of such rules it is enough that none objects."""
        rule = edit.ask.rule
        assert rule
        status, at_rung = after.verdict(rule).status, at_wording(rule, edit.ask.wording)
        if _is_provable(rule):
            return status == Status.MEETS or bool(at_rung and after.verdict(at_rung).status == Status.MEETS)
        return status != Status.BREACH

    def _with_caveat(self, edit: Edit, edits: list[Edit]) -> Edit:
        rule = edit.ask.rule
        is_on_law = rule and any(each.field == "governing_law" for each in rule.require)
        if is_on_law and edit.splices and _FORUM.search(self.checker.draft.text.content):
            edit = replace(edit, remark="This changes the law, and not where disputes are heard. Check that too.")
        if not (rule and edit.changes) or (_is_provable(rule) and edit.ask.reworded is None):
            return edit
        status = self._edited(edits).verdict(rule).status
        if status == Status.MEETS:
            return edit
        is_short = status == Status.BREACH or (status == Status.MISSING and rule.is_on_fields)
        return replace(
            edit,
            remark="Read again, this does not meet the rule."
            if is_short
            else "Pincite could not confirm that this meets the rule. Read it.",
        )


def _is_provable(rule: Rule) -> bool:
    """Once a forbidden clause is struck out, the clause ranker may still wonder about its neighbours."""
    return rule.is_on_fields or bool(rule.whose and not rule.forbid_clause)
