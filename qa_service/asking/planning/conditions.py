"""Makes a condition of one phrase. Learnt models say what it is about and how it compares; patterns give its values."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import pairwise
from typing import NamedTuple, cast

from qa_service.asking.planning.parts import Part, parts_of
from qa_service.asking.planning.stated import Stated, periods_in, places_in, sums_in
from qa_service.asking.planning.tagger import OUTSIDE, QUESTION, TEAM
from qa_service.asking.planning.windows import Window, find_windows
from qa_service.asking.plans.plan import Condition, Op
from qa_service.reading.question import default_embedder, understand_with
from qa_service.reading.terms.declared import TERMS, Term
from qa_service.values.contract_kinds import kind_named
from retrieval.contract_text import Span
from retrieval.terms import STOP_WORDS, stem, terms, words

SURE = 0.75  # of a negation or a comparison
FAMILIAR = 0.5  # the most novelty at which a question is taken to ask for a type of clause and no more
_SURE_OF_SUBJECT, _MAY_BE_NARROWER, _MAY_BE_OUTSIDE = 0.7, 0.3, 0.25

# The register's name for a subject, where it has another.
_TERM_OF = {"party": "parties"}
_DATES = {"agreement_date", "effective_date", "expiry_date", "renews_on", "notice_by", "added"}
_LOOKING_BACK = {"agreement_date", "added"}
# With a value of some kind, a subject stands for its neighbour: "auto-renews next month" is about the date.
_WITH = {
    "date": {"auto_renewal": "renews_on", "renewal_term": "renews_on", "renewal_option": "renews_on"}
    | {"renewal_notice": "notice_by", "status:signed": "agreement_date", "signatories": "agreement_date"}
    | {"status:ended": "expiry_date"},
    "period": {"termination_for_convenience": "termination_notice", "auto_renewal": "renewal_term"},
    "place": {},
    "amount": {},
    "name": {},
    "": {"renews_on": "auto_renewal", "notice_by": "renewal_notice", "signatories": "status:signed"},
}
# What else a clause's own words can be tested for.
_IN_A_CLAUSE = {"clause:arbitration": "place", "clause:jurisdiction": "place", "clause:warranty_duration": "period"}
_TERM_FOR_CLAUSE = {"liability_cap", "termination_for_convenience", "governing_law", "payment_terms", "renewal_notice"}
_VAGUE = re.compile(r"(?i)\b(?:(?<!how )long|short|high|low|large|big|small|major|old|new|expensive|cheap|multi)")
_RUNNING_THEN = re.compile(r"(?i)^(?:\w+ )?(?:were|was|still) (?:in (?:force|effect|place)|active|live|running)\b")
_NO_NAME = re.compile(r"(?i)\W*(?:mr|mrs|ms|dr)?\W*")
_ANOTHER_PLACE = re.compile(
    r"(?:\b[no]?or|,) (?:the )?(?!State|Law|Common)[A-Z][a-z]|(?<=.)\b(?!State|Law)[A-Z][a-z]+(?:,| or)"
)
_OFTEN = re.compile(r"(?i)\b(?:annu|year|month|quarter|week)")
_LACKING = re.compile(
    r"(?i)^(?:(?:do|does|are|is)(?: not|n['’]?t)|fail to|never|not|(?:with|have|has|contain|include) no|no|without"
    r"|w/o|lack(?:s|ing)?|(?:are |is )?(?:missing|silent (?:on|about))|says? nothing (?:on|about))\b ?(?:any )?"
)
_KINDS_OWN_WORDS = re.compile(
    r"(?i)(?:m?nda|non-? ?disclosure|confidentiality|employment|lease|tenanc(?:y|ie)|loan|credit"
    r"|guarant(?:y|ee|ie)|supply|purchase|distribut(?:ion|or)|agency|franchise|licen[cs](?:e|ing)|construction"
    r"|marketing|collaboration|data processing|dpa|settlement|terms of (?:use|service)|service)s?"
)
_VERBS = {"allow", "require", "permit", "prohibit", "forbid", "ban", "include", "have", "cover", "restrict", "charge"}
_OF_A_BLANK = terms(
    "no not without missing lack lacking blank empty assigned set filled nobody unassigned yet field don recorded"
)
_IN_A_TITLE = {"msa": "master", "sow": "statement of work", "eula": "end user"}


@dataclass(frozen=True)
class Team:
    """The team's own terms, and the values that those of text hold."""

    terms: Mapping[str, Term] = field(default_factory=dict)
    values: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def named_in(self, phrase: str) -> Term | None:
        """ "Owned" names Owner, and "dept" Department."""
        said = terms(re.sub(r"(?i)\bdept\b", "department", phrase))

        def is_said(word: str) -> bool:
            return any(word == each or word in (f"{each}er", f"{each}r") for each in said)

        fitting = [each for each in self.terms.values() if (own := terms(each.label)) and all(map(is_said, own))]
        return max(fitting, key=lambda each: len(each.label), default=None)

    def values_in(self, phrase: str, name: str) -> list[str]:
        said = f" {' '.join(words(phrase))} "
        return [each for each in self.values.get(name, ()) if (own := words(each)) and f" {' '.join(own)} " in said]


class Phrased(NamedTuple):
    """The values that a phrase states, outside its names."""

    windows: list[Window]
    periods: list[Stated]
    sums: list[Stated]
    places: list[Stated]
    names: list[str]

    @classmethod
    def of(cls, part: Part, today: date) -> "Phrased":
        text = part.words
        places = [
            each
            for each in places_in(text)
            if not any(each.span != own and own.overlaps(each.span) for own in part.names)
        ]
        names = [each for each in part.names if each not in [place.span for place in places]]
        names = [each for each in names if not _NO_NAME.fullmatch(text[slice(*each)])]
        for start, end in names:
            text = text[:start] + "x" * (end - start) + text[end:]
        windows = find_windows(text, today)
        periods, sums = (
            [each for each in found if not any(each.span.overlaps(own.span) for own in windows)]
            for found in (periods_in(text), sums_in(text))
        )
        return cls(windows, periods, sums, places, [part.words[slice(*each)].strip("\"'“”‘’ ") for each in names])

    @property
    def kind(self) -> str:
        kinds = ("date", "period", "amount", "place", "name")
        return next((kind for kind, found in zip(kinds, self, strict=True) if found), "")


def condition_of(part: Part, today: date, team: Team) -> Condition | None:
    """None where it was not understood, or no contract could tell."""
    if part.role == "kind":
        return _of_a_kind(part, team)
    said, chances = Phrased.of(part, today), defaultdict[str, float](float)
    for name, chance in part.subjects.items():
        chances[_WITH[said.kind].get(name, name)] += chance
    subject = max(chances, key=chances.__getitem__)
    if own := _of_the_team(part, said, subject, today, team):
        return own if _is_sure(part.negation) else None
    if subject == TEAM or chances[OUTSIDE] > _MAY_BE_OUTSIDE:
        return None
    if subject == QUESTION or (chances[QUESTION] > _MAY_BE_NARROWER and subject.startswith("clause:")):
        return to_be_read(part.words)
    is_sure = chances[subject] >= _SURE_OF_SUBJECT and _is_sure(part.negation)
    return _on(subject, part, said, today) if is_sure else None


def condition_asked(question: str) -> Condition | None:
    """For a whole question that is put to every contract: "Can we audit them?"."""
    asked = understand_with(default_embedder(), question)
    chances = max(parts_of(question).parts, key=lambda each: len(each.words)).subjects
    if (name := asked.swept_type) is None or (chances.get(QUESTION, 0) > 0.8 and asked.novelty[name] > FAMILIAR):
        return None if chances.get(OUTSIDE, 0) > 0.8 else Condition(term=QUESTION, values=(question,))
    if name == "renewal_term" and re.search(r"(?i)\bauto|evergreen|(?:itself|its own)\b", question):
        return Condition(term="auto_renewal")
    is_any_limit = name == "liability_cap" and not re.search(r"(?i)\bcap|ceiling|maximum", question)
    return Condition(term=f"clause:{name}" if is_any_limit else term_of_type(name))


def term_of_type(name: str) -> str:
    return name if name in _TERM_FOR_CLAUSE else f"clause:{name}"


def to_be_read(phrase: str) -> Condition:
    """As a question for the reader: "don't let them use our logo" is not "Does it let them use our logo?"."""
    lacking = _LACKING.match(phrase)
    rest = re.sub(r"^(?:that|which) ", "", phrase[lacking.end() :] if lacking else phrase)
    first, _, others = rest.partition(" ")
    first = first.lower()
    if lacking and not re.match(r"(?i)do|fail|never|not|(?:are|is)(?: not|n)", lacking[0]):
        question = f"Does it have {rest}"
    elif first in ("are", "is") or first.endswith("ed") or (lacking and lacking[0].lower().startswith(("are", "is"))):
        question = f"Is it {others if first in ('are', 'is') else rest}"
    elif first in ("can", "may", "must", "will", "do", "does"):
        question = f"{first.title()} {'it ' * others.startswith('be ')}{others}"
    elif first in ("with", "has", "having", "containing", "including"):
        question = f"Does it have {others}"
    elif first.endswith("ing"):
        question = f"Is there a clause {rest}"
    elif first in STOP_WORDS | {"either", "each", "only"} or re.search(r"\b(?:is|are|must|can|may)\b", rest):
        question = f"Does it say that {rest}"
    else:
        question = f"Does it {rest}" if others.split()[1:] or first in _VERBS else f"Does it have {rest}"
    return Condition(term=QUESTION, values=(f"{question.rstrip('?. ')}?",), negated=bool(lacking))


def _is_sure(chance: float) -> bool:
    return max(chance, 1 - chance) >= SURE


def _on(subject: str, part: Part, said: Phrased, today: date) -> Condition | None:
    name, _, state = subject.partition(":")
    is_negated = part.negation > 0.5
    if subject in _DATES and _RUNNING_THEN.search(part.words):
        return None  # that turns on both its dates, and on its renewals
    if subject in _DATES:
        return _on_dates(subject, part, said, today)
    if name in ("status", "review", "flags"):
        state = "high" if state == "critical" and "high" in words(part.words) else state  # which takes in critical
        fits = not said.kind and (state or name == "flags")
        return _having(name, [state] * bool(state), is_negated) if fits else None
    if subject == "in_force" and all(each.first == each.last == today for each in said.windows):
        said = said._replace(windows=[])
    if subject == "contract_kind":
        kinds = [kind for each in re.split(r",| or |/", part.words) if (kind := kind_named(_singular(each)))]
        return _having(subject, kinds, is_negated) if kinds and not said.kind else None
    if subject in ("party", "signatories", "mentions"):
        names = said.names or [part.words[slice(*each.span)] for each in said.places if subject == "mentions"]
        is_alone = names and not (said.windows or said.periods or said.sums)
        return _having(_TERM_OF.get(subject, subject), names, is_negated) if is_alone else None
    takes = _IN_A_CLAUSE.get(subject) or (TERMS[subject].kind.name.replace("cap", "amount") if subject in TERMS else "")
    compared = _compared(subject, takes, part, said)
    if compared is not None and compared.op == "has" and takes in ("period", "amount") and _VAGUE.search(part.words):
        return None
    is_of_the_text = subject != "in_force" and not said.windows
    return compared or (to_be_read(part.words) if is_of_the_text and not _is_unsure_of_op(part) else None)


def _having(term: str, values: Sequence[str], is_negated: bool) -> Condition:
    return Condition(term=term, op="is" if values else "has", values=tuple(dict.fromkeys(values)), negated=is_negated)


def _is_unsure_of_op(part: Part) -> bool:
    return any(map(str.isdigit, part.words)) and max(part.ops.values()) < SURE


def _compared(term: str, takes: str, part: Part, said: Phrased) -> Condition | None:
    """None unless the term takes every value that the phrase has."""
    is_negated = part.negation > 0.5
    if takes == "amount":  # "a year" is then how often, and "2000" is no year
        often = term in ("recurring_fee", "salary") and _OFTEN.search(part.words)
        every = f" a {often[0].lower().replace('annu', 'year')}" if often else ""
        sums = said.sums or ([] if said.periods else sums_in(part.words, or_numbers=True))
        values = [each._replace(value=each.value + every) for each in sums]
        others = [*said.places, *said.names, *([] if often or sums != said.sums else [*said.periods, *said.windows])]
    else:
        values = {"period": said.periods, "place": said.places}.get(takes, [])
        others = [each for found in said if found is not values for each in found]
    rest = part.words
    for start, end in reversed([each.span for each in values]):
        rest = rest[:start] + rest[end:]
    if others or any(map(str.isdigit, rest)) or (takes == "place" and _ANOTHER_PLACE.search(rest)):
        return None
    if not values or takes == "place":
        return _having(term, [each.value for each in values], is_negated)
    op = _op_of(part, [each.span for each in values])
    return op and Condition(term=term, op=op, values=tuple(each.value for each in values), negated=is_negated)


def _op_of(part: Part, spans: Sequence[Span]) -> Op | None:
    if len(spans) == 1:
        op = max(part.ops, key=part.ops.__getitem__)
        # "Before the end of May" may or may not take in that day. Which way it points must be sure.
        return cast(Op, op) if sum(chance for each, chance in part.ops.items() if each[0] == op[0]) >= SURE else None
    gap = part.words[spans[0].end : spans[1].start].strip().lower()
    if gap in ("or", ",", "/") or gap.startswith("or "):
        return "is" if part.ops["is"] > 0.5 else None
    if gap == "and" and "between" not in words(part.words):
        return "is" if part.ops["is"] > SURE else None
    return "between" if len(spans) == 2 and gap in ("and", "to", "-", "–", "through", "until") else None


def _on_dates(term: str, part: Part, said: Phrased, today: date) -> Condition | None:
    is_negated, looks_ahead = part.negation > 0.5, term not in _LOOKING_BACK
    windows = find_windows(part.words, today, looks_ahead=looks_ahead) if said.windows else []
    op: Op | None = "is"
    if not windows and len(said.periods) == 1 and re.search(r"(?i)\b(?:within|in|inside)\b", part.words):
        windows = find_windows(f"{'next' if looks_ahead else 'last'} {said.periods[0].value}", today)
        op = "is" if part.ops[">"] + part.ops[">="] < 0.5 else None
    elif said.periods or said.sums or said.places or said.names:
        return None
    elif windows:
        op = _op_of(part, [each.span for each in windows])
    if not windows:
        is_bare = not (any(map(str.isdigit, part.words)) or _VAGUE.search(part.words))
        return Condition(term=term, negated=is_negated) if is_bare and term in TERMS else None
    if op is None or (op == "is" and any((b.first - a.last).days != 1 for a, b in pairwise(windows))):
        return None
    first, last = sorted([windows[0].first, windows[-1].last])
    if op in ("<", "<=") and term in ("expiry_date", "renews_on", "notice_by") and (first > today or last > today):
        first, last, op = today, first - timedelta(days=1) if op == "<" else last, "between"
    days = {"<": [first], ">=": [first], "<=": [last], ">": [last]}.get(op, [first, last])
    # A term that has renewed ends later than the contract says.
    term = "term_end" if term == "expiry_date" and len(days) == 2 and last >= today else term
    return Condition(
        term=term, op="between" if len(days) == 2 else op, values=tuple(map(str, days)), negated=is_negated
    )


def _of_the_team(part: Part, said: Phrased, subject: str, today: date, team: Team) -> Condition | None:
    term = team.named_in(part.words)
    if term and term.kind.name == "date":
        return _on_dates(term.name, part, said, today) if said.kind else _having(term.name, [], part.negation > 0.5)
    if term and term.kind.name not in ("text", "list"):
        return _compared(term.name, term.kind.name, part, said)
    holding = {name: found for name in team.values if (found := team.values_in(part.words, name))}
    if term is None and (len(holding) != 1 or subject not in (TEAM, "party")):
        return None
    name = term.name if term else next(iter(holding))
    if not term and not set(words(" ".join(said.names))) <= set(words(" ".join(holding[name]))):
        return None  # "Tarn Logistics" is not the department Logistics
    if term and not (holding.get(name) or subject == TEAM):  # "let the owner enter" is not about Owner
        return None
    values = holding.get(name) or said.names or [each.value for each in said.places]
    if term and not values and not set(terms(part.words)) <= {*terms(term.label), *_OF_A_BLANK}:
        return None
    return _having(name, values, part.negation > 0.5)


def _of_a_kind(part: Part, team: Team) -> Condition | None:
    """A word that is narrower than any kind, such as "hosting", is looked for in the title."""
    said = re.sub(r"(?i) (?:agreement|contract|deal)s?$", "", part.words)
    is_negated, several = part.negation > 0.5, re.split(r"(?i),? (?:or|and) |, |/", said)
    if not _is_sure(part.negation):
        return None
    kinds = [kind for each in several if _KINDS_OWN_WORDS.fullmatch(each) and (kind := kind_named(_singular(each)))]
    if len(several) > 1 or kinds:
        return _having("contract_kind", kinds, is_negated) if len(kinds) == len(several) else None
    if holding := [(name, found) for name in team.values if (found := team.values_in(said, name))]:
        [(name, found), *others] = holding
        is_whole = set(terms(said)) <= {"dept", *terms(" ".join([team.terms[name].label, *found]))}
        return _having(name, found, is_negated) if is_whole and not others else None
    *before, last = (singular := _singular(said).lower()).split()
    if not (
        kind_named(last)
        or singular in (*_IN_A_TITLE, *_IN_A_TITLE.values())
        or re.match("order|develop|amend|venture", last)
    ):
        return None
    looked_for = _IN_A_TITLE.get(singular) or " ".join([*before, _shortened(last)])
    return Condition(term="title", op="contains", values=(looked_for,), negated=is_negated)


def _shortened(word: str) -> str:
    return root if word.startswith(root := stem(word)) and len(root) > 4 else word


def _singular(phrase: str) -> str:
    return re.sub(
        r"(?<=[a-zA-Z]{3})(?<![sa]s)(?<!aa)(?<!term)(?:'?s|(?<=n[ct])(ies))\b",
        lambda each: "y" if each[1] else "",
        phrase,
    )
