"""Gathers a question's tagged words into its parts: conditions, a measure, a question for each contract."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

import numpy as np

from qa_service.asking.planning.tagger import OPS, ROLES, WANTS, Tagged, shipped_tagger
from retrieval.contract_text import Span
from retrieval.terms import STOP_WORDS
from retrieval.terms import words as words_in

QUOTED = re.compile(r'["“]([^"“”]*\w[^"“”]*)["”]')
_SAYS_NOTHING = STOP_WORDS | {"contain", "contains", "include", "includes", "provision", "clause", "clauses"}
_MOST_SUBJECTS = 6
_COST_OF_A_CHANGE, _SURE_OF_A_WORD = 0.5, 0.9
_JOINS = re.compile(r"(?i)\W+|that|which|who|where|the|an?|our|['’]s")  # it matters little which part has these
_MAY_ADJOIN = ("condition", "kind", "contract")  # two of these can stand side by side


@dataclass(frozen=True, eq=False)
class Part:
    role: str
    span: Span
    words: str
    sureness: float  # of its role, for the word of which that is least sure
    names: tuple[Span, ...]  # within `words`: companies, people, and values that are no place, time or figure
    negation: float  # the chance of it
    ops: dict[str, float]
    subjects: dict[str, float]  # likeliest first
    unsure: dict[str, float]  # the words that may have another role, with the chance that they have this one


@dataclass(frozen=True)
class Parted:
    text: str
    parts: list[Part]
    wants: dict[str, float]  # likeliest first
    follows: bool  # it goes on from an earlier question

    def of(self, *roles: str) -> list[Part]:
        return [each for each in self.parts if each.role in roles]


@lru_cache(maxsize=2000)
def parts_of(question: str) -> Parted:
    return gathered(shipped_tagger().tag(question))


def gathered(tagged: Tagged) -> Parted:
    chances, roles = tagged.chances, _roles(tagged)
    if chances["want"][[WANTS.index("list"), WANTS.index("count")]].sum() > 0.8:  # nothing is measured, then
        roles = [ROLES.index("condition") if ROLES[each] == "measure" else each for each in roles]
    for at, (span, begins) in enumerate(zip(tagged.spans, chances["begins"][1:, 1], strict=False)):
        if tagged.text[slice(*span)].lower() == "or" and ROLES[roles[at]] in ("condition", "kind") and begins > 0.5:
            roles[at] = ROLES.index("or")
    quotes = [Span(*each.span()) for each in QUOTED.finditer(tagged.text)]
    for quote in quotes:  # nothing within quotation marks is parted from the rest
        inside = [at for at, span in enumerate(tagged.spans) if quote.overlaps(span)]
        roles[inside[0] : inside[-1] + 1] = [roles[inside[1]]] * len(inside)
    firsts = [0]
    for at, role in enumerate(roles[1:], 1):
        is_quoted = any(each.start < tagged.spans[at].start < each.end for each in quotes)
        if not is_quoted and (role != roles[at - 1] or _begins_anew(tagged, role, firsts[-1], at)):
            firsts.append(at)
    parts = [_part(tagged, slice(*each), roles[each[0]]) for each in pairwise([*firsts, len(roles)])]
    parts = [each if _says_something(each) else replace(each, role="frame", unsure={}) for each in parts]
    wants = {WANTS[at]: float(chances["want"][at]) for at in np.argsort(-chances["want"])}
    return Parted(tagged.text, parts, wants, bool(chances["follows"][1] > 0.5))


def _roles(tagged: Tagged) -> list[int]:
    """The likeliest sequence, where a change of role costs a little, so that one unsure word does not cut a part."""
    scores, changes = np.log(tagged.chances["role"] + 1e-9), _COST_OF_A_CHANGE * (1 - np.eye(len(ROLES)))
    best, came_from = scores[0], []
    for own in scores[1:]:
        options = best[:, None] - changes
        best = options.max(axis=0) + own
        came_from.append(options.argmax(axis=0))
    roles = [int(best.argmax())]
    for each in reversed(came_from):
        roles.append(int(each[roles[-1]]))
    return roles[::-1]


def _begins_anew(tagged: Tagged, role: int, first: int, at: int) -> bool:
    so_far = tagged.text[tagged.spans[first].start : tagged.spans[at - 1].end]
    if ROLES[role] not in _MAY_ADJOIN or _SAYS_NOTHING.issuperset(words_in(so_far)):
        return False
    before, after = tagged.chances["subject"][at - 1 : at + 1]
    if ROLES[role] == "condition" and before.argmax() == after.argmax():
        has_a_value = any(map(str.isdigit, so_far)) or tagged.chances["is_name"][first:at, 1].max() > 0.5
        if not has_a_value:  # it only introduces what follows
            return False
    elif ROLES[role] == "condition" and min(before.max(), after.max()) > _SURE_OF_A_WORD:
        return True
    is_one_name = min(tagged.chances["is_name"][at - 1 : at + 1, 1]) > 0.5
    return bool(tagged.chances["begins"][at, 1] > (0.9 if is_one_name else 0.5))


def _says_something(part: Part) -> bool:
    is_content = part.role in ("condition", "kind", "measure", "by") or (
        part.role == "question" and part.sureness < 0.8
    )
    return (
        not is_content or part.negation > 0.5 or bool(part.names) or not _SAYS_NOTHING.issuperset(words_in(part.words))
    )


def _part(tagged: Tagged, within: slice, role: int) -> Part:
    spans, chances = tagged.spans[within], {name: each[within] for name, each in tagged.chances.items()}
    whole = Span(spans[0].start, spans[-1].end)
    names: list[Span] = []
    for at in np.flatnonzero(chances["is_name"][:, 1] > 0.5).tolist():
        start = names.pop().start if at and chances["is_name"][at - 1, 1] > 0.5 else spans[at].start - whole.start
        names.append(Span(start, spans[at].end - whole.start))
    words = tagged.text[whole.start : whole.end]
    names = [Span(*each.span(1)) for each in QUOTED.finditer(words)] or names
    alike = [role, ROLES.index("measure")] if ROLES[role] == "condition" else [role]
    own_role = chances["role"][:, alike].sum(axis=1)
    is_word = [not _JOINS.fullmatch(tagged.text[slice(*each)]) for each in spans]
    subjects = chances["subject"].mean(axis=0)
    return Part(
        ROLES[role],
        whole,
        words,
        float(own_role[is_word].min(initial=1.0)),
        tuple(names),
        float(chances["is_negated"][:, 1].mean()),
        dict(zip(OPS, chances["op"].mean(axis=0).tolist(), strict=True)),
        {_subject(tagged.subjects[at], words): float(subjects[at]) for at in np.argsort(-subjects)[:_MOST_SUBJECTS]},
        {tagged.text[slice(*span)]: own for span, own in zip(spans, own_role, strict=True) if own < _SURE_OF_A_WORD},
    )


def _subject(tagged: str, words: str) -> str:
    """The tagger has one subject for every sum that recurs."""
    return "salary" if tagged == "recurring_fee" and re.search(r"(?i)\b(?:salar|wage|base pay)", words) else tagged


def asked_of_each(question: str) -> str:
    """Without the words that ask for a list: "Go through our contracts. Can we audit?" is "Can we audit?"."""
    if not question.strip():
        return question
    parted = parts_of(question)
    asked, framing = parted.of("question", "condition", "kind"), " ".join(each.words for each in parted.of("frame"))
    is_of_each = parted.wants["list"] > 0.5 or (
        not parted.of("contract") and re.search(r"(?i)\b(?:each|every|all)\b", framing)
    )
    return asked[0].words if is_of_each and len(asked) == 1 else question


def asks_for_summary(question: str) -> bool:
    """Of a whole contract, and not of one subject or clause."""
    parted = parts_of(question)
    is_bare = not parted.of("question", "condition") and not any(map(str.isdigit, question))
    return parted.wants["summary"] > 0.8 and is_bare
