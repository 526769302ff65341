"""Puts a question's parts together as a plan. Nothing here needs the database."""

import re
from dataclasses import dataclass, field
from datetime import date
from typing import cast

from qa_service.asking.planning.conditions import Team, condition_asked, condition_of
from qa_service.asking.planning.parts import Part, Parted, parts_of
from qa_service.asking.planning.stated import spans_of_values
from qa_service.asking.planning.tagger import OUTSIDE, QUESTION, TEAM, shipped_tagger
from qa_service.asking.plans.plan import MOST_CONDITIONS, AllOf, AnyOf, Condition, Per, Plan, Want, leaves
from qa_service.values.numbers import read_number
from retrieval.terms import STOP_WORDS, stem

_OF_EACH = ("answer", "compared", "summary", "comparison")  # these read contracts, and the rest select them
_SURE_OF_WANT, _SURE_OF_ROLE, _SURE_OF_A_QUESTION, _SURE_OF_A_KNOWN_WORD = 0.6, 0.3, 0.7, 0.45
_SURELY_OUTSIDE = 0.5
_OF_MANY = re.compile(r"(?i)\b(?:each|every|all|portfolio|contracts|agreements|leases|licen[cs]es|loans|NDAs)\b")
_GOES_ON = re.compile(r"(?i)\W*and\b")
_SAYS_WHICH_END = {"biggest", "largest", "highest", "top", "smallest", "lowest"}
_NEGATES = re.compile(r"(?i)^(?:no|not|never|without|except|excluding|non|neither)$")
_MEASURED_BY = {"party": "parties", "auto_renewal": "auto_renewal", "status:signed": "agreement_date"}
_IMPLIES = {"signatories": "signed", "termination_notice": "termination_for_convenience"}
_TAKE_THE_SAME = (
    ("agreement_date", "effective_date", "expiry_date", "term_end", "renews_on", "notice_by"),
    ("contract_value", "liability_cap", "principal"),
)
_PER = re.compile(r"(?i)year|quarter|month")


@dataclass
class Draft:
    plan: Plan
    not_understood: list[str] = field(default_factory=list)  # the plan leaves these out
    follows: bool = False
    compares: bool = False
    names: list[str] = field(default_factory=list)  # of the contracts that it seems to name


def draft_plan(question: str, today: date, team: Team) -> Draft:
    draft = _from_its_parts(question, today, team)
    if draft.not_understood and (asked := _asked_of_all(question, today)) and (condition := condition_asked(asked)):
        return Draft(Plan(conditions=[condition]))
    return draft


def _asked_of_all(question: str, today: date) -> str | None:
    """A question for one contract, beside a sentence that only says to put it to all. Alone, it is easier to tag."""
    sentences = re.split(r"(?<=[.?:]) +", question.strip())
    framing = [each for each in sentences if _OF_MANY.search(each) and _is_only_framing(each, today)]
    asked = [each for each in sentences if each not in framing]
    if not framing or len(asked) != 1 or _OF_MANY.search(asked[0]):
        return None
    alone = parts_of(asked[0])
    is_plain = not alone.of("condition", "kind", "contract") and not any(map(_is_outside, alone.of("question")))
    return asked[0] if is_plain and not any(spans_of_values(asked[0], today)) else None


def _is_only_framing(sentence: str, today: date) -> bool:
    parted = parts_of(sentence)
    return not parted.of("condition", "kind", "contract") and _is_whole(parted, today)


def _from_its_parts(question: str, today: date, team: Team) -> Draft:
    parted = parts_of(question)
    want = next(iter(parted.wants))
    draft = Draft(
        Plan(want=cast(Want, want.replace("compared", "answer"))),
        follows=parted.follows or bool(_GOES_ON.match(question)),
    )
    draft.compares, draft.names = want in ("compared", "comparison"), [each.words for each in parted.of("contract")]
    narrowing = parted.of("condition", "kind")
    if want in _OF_EACH:
        asked = parted.of("question")
        beyond = [each for each in parted.of("question", "condition", "measure") if _is_outside(each)]
        if beyond or sum(parted.wants[each] for each in _OF_EACH) < _SURE_OF_WANT:
            return Draft(Plan(), [each.words for each in beyond] or [question], draft.follows)
        # Words that are only taken for a condition go to the reader with the rest, and so none is lost.
        least = 0.5 if any(_OF_MANY.search(each.words) for each in parted.of("frame", "kind")) else 0.9
        is_narrowed = narrowing and (asked or want != "answer") and min(each.sureness for each in narrowing) > least
        if any(each.role == "condition" and max(each.subjects.values()) < _SURE_OF_WANT for each in narrowing):
            is_narrowed = False
        if is_narrowed and not draft.names:
            _add_conditions(draft, parted, today, team)
        if draft.plan.want == "answer":
            is_framed = len(asked) == 1 and (draft.plan.conditions or draft.not_understood or not narrowing)
            draft.plan.questions = [asked[0].words if is_framed and _is_whole(parted, today) else question]
        return draft
    _add_conditions(draft, parted, today, team)
    _add_measures(draft, parted, team)
    is_ranked = draft.plan.want in ("highest", "lowest") and bool(parted.of("measure"))
    meant = (word for part in parted.of("frame") for word in _meant(part, today))
    draft.not_understood += [each for each in meant if not (is_ranked and each.lower() in _SAYS_WHICH_END)]
    if parted.wants[want] < _SURE_OF_WANT or len(list(leaves(draft.plan.conditions))) > MOST_CONDITIONS:
        return Draft(Plan(), [question], draft.follows)
    return draft


def _is_outside(part: Part) -> bool:
    return part.subjects.get(OUTSIDE, 0) > _SURELY_OUTSIDE


def _is_whole(parted: Parted, today: date) -> bool:
    """Whether what is taken for framing can be left out."""
    return not any(_meant(each, today) for each in parted.of("frame")) and not parted.of("measure", "by", "limit", "or")


def _meant(part: Part, today: date) -> list[str]:
    """What seems to be framing, but may carry meaning."""
    text = part.words
    values = [span for own in spans_of_values(text, today) for span in own]
    if stated := [said for each in values if (said := text[slice(*each)]).lower() not in ("today", "us")]:
        return stated
    own = [each for each in re.findall(r"[^\W_]+", text) if each.lower() not in STOP_WORDS]
    new = [each for each in own if stem(each.lower()) not in shipped_tagger().framing]
    doubted = [each for each in own if part.unsure.get(each, 1) < _SURE_OF_A_KNOWN_WORD]
    doubted += [each for each in own if each.isalpha() and (read_number(each) or 0) > 2]
    return list(dict.fromkeys([*doubted, *(each for each in new if each in part.unsure or _NEGATES.match(each))]))


def _add_conditions(draft: Draft, parted: Parted, today: date, team: Team) -> None:
    """ "A and B or C" is A and one of the others, unless C is like A: "NDAs in Ohio or leases in Utah"."""
    selects = draft.plan.want not in _OF_EACH
    is_alone = len(parted.of("question", "condition", "kind")) == 1 and draft.plan.want in ("list", "count")
    groups: list[list[Condition | None]] = []
    is_alternative = False
    for part in parted.of("condition", "kind", "or", *("question", "contract") * selects):
        if part.role == "or":
            is_alternative = bool(groups)
            continue
        if part.role == "kind" and " " not in part.words and team.named_in(part.words):
            continue  # as "dept" after its name
        if part.role == "contract":
            node: Condition | None = Condition(term="parties", op="is", values=(part.words,))
        else:
            node = condition_asked(part.words) if part.role == "question" else condition_of(part, today, team)
        is_an_aside = part.role == "question" and not is_alone and part.sureness < _SURE_OF_A_QUESTION
        if node is None or is_an_aside or part.sureness < _SURE_OF_ROLE:
            draft.not_understood.append(part.words)
            node = None
        if is_alternative:
            groups[-1].append(node)
        else:
            groups.append([node])
        is_alternative = False
    whole = [_sharing_a_value(list(filter(None, group))) for group in groups if None not in group]
    tested = {_IMPLIES.get(own.term, own.term) for [own, *others] in whole if own.values and not others}
    draft.plan.conditions = _joined([each for each in whole if not _only_introduces(each, tested)])


def _only_introduces(group: list[Condition], tested: set[str]) -> bool:
    """As "a governing law" does, before "other than Ohio's"."""
    first, *others = group
    return not others and (
        (not first.values and first.term in tested) or (first.values == ("signed",) and "signed" in tested)
    )


def _sharing_a_value(group: list[Condition]) -> list[Condition]:
    """In "expire or renew in May", both are about May."""
    last = group[-1]
    alike = next((each for each in _TAKE_THE_SAME if last.term in each and last.values), ())
    shared = {"op": last.op, "values": last.values}
    return [each.model_copy(update=shared) if each.term in alike and not each.values else each for each in group]


def _joined(groups: list[list[Condition]]) -> list[Condition | AnyOf]:
    for at, group in enumerate(groups):
        before, after = groups[:at], groups[at + 1 :]
        is_flat = len(group) == 2 and before and after and all(len(each) == 1 for each in (*before, *after))
        if is_flat and before[-1][0].term == group[1].term and group[0].term == after[0][0].term != group[1].term:
            either = AnyOf(any=[AllOf(all=[before[-1][0], group[0]]), AllOf(all=[group[1], after[0][0]])])
            return [*(each[0] for each in before[:-1]), either, *(each[0] for each in after[1:])]
    nodes: list[Condition | AnyOf] = []
    for group in groups:
        node = _one_of(group)
        # No contract is of two kinds, or under two laws.
        alike = [
            each
            for each in nodes
            if isinstance(each, Condition) and _one_of([each, *group]) != AnyOf(any=[each, *group])
        ]
        if alike and alike[0].term in ("contract_kind", "governing_law", "status", "payment_terms"):
            nodes[nodes.index(alike[0])] = _one_of([alike[0], *group])
        elif node not in nodes:
            nodes.append(node)
    return nodes


def _one_of(group: list[Condition]) -> Condition | AnyOf:
    first = group[0]
    if len(group) == 1:
        return first
    if all((each.term, each.op, each.negated) == (first.term, "is", False) for each in group):
        return first.model_copy(update={"values": tuple(dict.fromkeys(v for each in group for v in each.values))})
    return AnyOf(any=list(group))


def _add_measures(draft: Draft, parted: Parted, team: Team) -> None:
    plan = draft.plan
    measures, groupings = parted.of("measure"), parted.of("by")
    is_measured = plan.want in ("total", "average", "highest", "lowest")
    if plan.want in ("list", "count") and groupings:
        plan.want = "grouping"
    if plan.want == "grouping" and not groupings:
        groupings, measures = measures, []
    named = {part: _term_named(part, team) for part in (*measures, *groupings)}
    draft.not_understood += [part.words for part, name in named.items() if name is None]
    of, by = ([name for part in own if (name := named[part])] for own in (measures, groupings))
    by = list(dict.fromkeys(by))
    if plan.want in ("highest", "lowest") and len(by) == 1:  # "the oldest, by date signed"
        of, by = by, []
    if len(set(of)) > 1 and "contract_value" in of:  # "the biggest by annual fee"
        of = [each for each in of if each != "contract_value"]
    if len(set(of)) > is_measured or len(by) > (plan.want in ("grouping", "total", "average")):
        draft.not_understood += [part.words for part in (*measures, *groupings)]
        plan.want = "list"
        return
    plan.of = next(iter(of), None if measures else "contract_value") if is_measured else None
    plan.by = next(iter(by), None)
    if plan.want == "lowest" and plan.of == "expiry_date":  # those that ended long ago are not the next to end
        plan.of = "term_end"
    if plan.by and (per := _PER.search(groupings[0].words)) and plan.by.endswith(("_date", "_on", "_by", "added")):
        plan.per = cast(Per, per[0].lower())
    if (is_measured and not plan.of) or (plan.want == "grouping" and not plan.by):
        draft.not_understood += [parted.text] * (not draft.not_understood)
        plan.want, plan.of, plan.by = "list", None, None
    for part in parted.of("limit"):
        if plan.want in ("highest", "lowest") and 0 < (count := read_number(part.words) or 0) <= 10_000:
            plan.limit = int(count)
        else:
            draft.not_understood.append(part.words)


def _term_named(part: Part, team: Team) -> str | None:
    if term := team.named_in(part.words):
        return term.name
    name, chance = next(iter(part.subjects.items()))
    if name in (QUESTION, OUTSIDE, TEAM, "mentions") or chance < 0.5 or part.sureness < _SURE_OF_ROLE:
        return None
    return _MEASURED_BY.get(name, name if name.startswith("clause:") else name.partition(":")[0])
