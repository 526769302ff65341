"""What may be asked of the other side about one draft: its flags and its risks."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from qa_service.drafting.redline.checking import Checker
from qa_service.drafting.redline.planning import Ask
from qa_service.errors import InvalidInput
from qa_service.review.playbooks.rules import Rule
from qa_service.review.results import Status, Verdict
from qa_service.review.risk.assess import assess_risk
from qa_service.review.risk.rubric import rubric


@dataclass(frozen=True)
class Picks:
    """Each is a rule's id, a flag's, or another ask's key. `reworded` has a person's words for a passage."""

    flags: Collection[str] = ()
    fallback: Collection[str] = ()
    reworded: Mapping[str, str] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.flags or self.fallback or self.reworded)

    def among(self, asks: Sequence[Ask], aliases: Mapping[str, str] | None = None) -> list[Ask]:
        """Those that are picked, in the order of `asks`. `aliases` lead from other names to their keys."""
        by_name = {each.key.casefold(): each for each in asks}
        by_name |= {name: by_name[key.casefold()] for name, key in (aliases or {}).items() if key.casefold() in by_name}
        picked: dict[str, Ask] = {}
        for name in [*self.flags, *self.fallback, *self.reworded]:
            if (ask := by_name.get(name.casefold())) is None:
                raised = ", ".join(each.key for each in asks) or "none"
                raise InvalidInput(f"{name[:60]!r} is not one of this contract's flags. Those are: {raised}.")
            if name in self.fallback and not (ask.rule and ask.rule.fallback):
                raise InvalidInput(f"The rule {ask.key} has no fallback wording. Add one to the playbook.")
            ask = picked.get(ask.key) or replace(ask, is_fallback=False)
            is_fallback = ask.is_fallback or name in self.fallback
            picked[ask.key] = replace(ask, is_fallback=is_fallback, reworded=self.reworded.get(name, ask.reworded))
        return [picked[each.key] for each in asks if each.key in picked]


def ask_for_rule(rule: Rule, verdict: Verdict, checker: Checker) -> Ask:
    """`verdict` may be an analysis's, which knows of amendments and corrections that the draft itself does not."""
    text_id = checker.draft.source.text_id
    own = next((each.span for each in verdict.citations if each.text_id == text_id), None)
    is_amended = any(each.text_id != text_id for each in verdict.citations[:1])
    lines = (
        f"INTERNAL. {rule.title.rstrip('.')} ({rule.id}, {rule.severity}).",
        verdict.note,
        rule.why,
        rule.fallback and f"Fallback: “{rule.fallback.strip()}”",
        rule.last_rung and f"We walk away at: {rule.last_rung}",
        rule.outward_note and f"For the other side: “{rule.outward_note.strip()}”",
    )
    return Ask(
        rule.id,
        rule.title,
        rule,
        passage=own if verdict.status != Status.MISSING else None,
        outward_note=rule.outward_note or "",
        position=" ".join(filter(None, lines)),
        barred="An amendment has the last word on this, so these words are not the ones to change."
        if is_amended
        else None,
    )


def asks_for_risks(checker: Checker) -> list[Ask]:
    """The worst clause of each category that works against us. None if our side is not known."""
    draft, viewpoint = checker.draft, checker.viewpoint
    rated = assess_risk(
        draft.source,
        draft.labels,
        draft.fields,
        perspective=viewpoint.perspective,
        own_companies=viewpoint.own_companies,
    )
    asks: dict[str, Ask] = {}
    for clause in rated.clauses if rated.risk.party else ():
        if clause.ask_for and clause.burden in ("you", "both") and (key := f"risk:{clause.category}") not in asks:
            title, wish = rubric().categories[clause.category].title, _as_ours(clause.ask_for)
            asks[key] = Ask(
                key,
                f"{title} ({clause.level} risk)",
                passage=clause.citations[0].span,
                outward_note=f"We ask for {wish[0].lower()}{wish[1:]}",
                position=f"INTERNAL. {title} ({clause.level} risk). {clause.why_it_matters} Ask for: {clause.ask_for}",
            )
    return list(asks.values())


def _as_ours(advice: str) -> str:
    """The rubric speaks to its reader, and a comment speaks for them."""
    for you, we in (
        ("for you", "for us"),
        ("leaves you", "leaves us"),
        ("you are", "we are"),
        ("Your", "our"),
        ("your", "our"),
        ("you", "we"),
    ):
        advice = advice.replace(you, we)
    return advice
