"""Reads a playbook's YAML into rules, or says on which lines it is wrong and what to do."""

import re
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, cast

from qa_service.errors import InvalidInput
from qa_service.reading.terms.declared import TERMS, parse_field
from qa_service.reading.terms.kinds import YES_OR_NO
from qa_service.review.checks.caps import months_in_limit
from qa_service.review.checks.conditions import check_condition
from qa_service.review.nda.check import NDA_RULES
from qa_service.review.playbooks.nodes import Entry, Mistake, read_yaml
from qa_service.review.playbooks.rules import Comparison, Condition, Playbook, Rule
from qa_service.review.results import Severity, Status
from qa_service.review.sides.topics import OF_CLAUSES, OF_FIELDS
from qa_service.values.places import find_places, place_misspelt_as, places_within
from retrieval.clauses.types import CLAUSE_TYPES

LONGEST_PLAYBOOK = 200_000  # characters
_MOST_MISTAKES = 10
_ID = re.compile(r"\w[\w.-]{0,63}")

_TEXTS = ("title", "why", "preferred", "fallback", "walk_away", "outward_note")
# Each kind of rule: the keys that make a rule of that kind, and those that may go with them.
_KINDS = (
    (("require", "require_any"), ("when", "unless", "whose")),
    (("require_clause",), ("whose",)),
    (("forbid_clause",), ("whose",)),
    (("policy",), ("second_check", "trained_check")),
)
_KEYS = ("id", "severity", *_TEXTS, *dict.fromkeys(key for kind in _KINDS for keys in kind for key in keys))

_ORDERED = ("at_most", "at_least")
_FEDERAL = ("United States", "United Kingdom", "Canada", "Australia")  # whose parts are easily misspelt


def check_playbook(text: str) -> Playbook:
    """For one that is being written: it also refuses what can be read, but cannot have been meant."""
    return read_playbook(text, is_strict=True)


@lru_cache(maxsize=32)
def read_playbook(text: str, *, is_strict: bool = False) -> Playbook:
    """One that was stored always opens, so a new kind of mistake is a mistake only if `is_strict`."""
    if len(text) > LONGEST_PLAYBOOK:
        raise InvalidInput(f"The playbook is longer than {LONGEST_PLAYBOOK:,} characters. Split it in two.")
    try:
        root = read_yaml(text)
        parts = root.parts(("rules", "description", "we_are"))
        if "rules" not in parts:
            raise root.mistake("The playbook has no rules. Add `rules:`, and a list of them under it.")
        description = parts["description"].text() if "description" in parts else None
        we_are = parts["we_are"].choice(("buyer", "seller"), "side") if "we_are" in parts else None
        entries = parts["rules"].items()
    except Mistake as mistake:
        raise InvalidInput(str(mistake)) from None
    rules, mistakes = [], []
    lines: dict[str, int] = {}
    for entry in entries:
        try:
            rules.append(rule := _rule(entry, we_are))
            if is_strict:
                _check_sense(entry, rule)
            if rule.id.lower() in lines:
                raise entry.mistake(f"The rule on line {lines[rule.id.lower()]} is also called {rule.id}. Rename one.")
            lines[rule.id.lower()] = entry.line
        except Mistake as mistake:
            mistakes.append(str(mistake))
    if mistakes:
        raise InvalidInput("\n".join(mistakes[:_MOST_MISTAKES]))
    return Playbook.model_validate({"description": description, "we_are": we_are, "rules": rules})


def _rule(entry: Entry, we_are: str | None) -> Rule:
    parts = entry.parts(_KEYS)
    if "id" not in parts:
        raise entry.mistake("The rule has no id. Add one, such as `id: LONG_PAYMENT_TERMS`.")
    _check_kind(entry, parts)
    values = {key: _value(part) for key, part in parts.items()}
    if isinstance(values.get("walk_away"), list):
        values["walk_away_when"] = values.pop("walk_away")
    rule = Rule.model_validate({"title": values["id"].replace("_", " ").capitalize(), "we_are": we_are} | values)
    if rule.walk_away_when and not set(rule.field_names).issuperset(each.field for each in rule.walk_away_when):
        raise parts["walk_away"].mistake("`walk_away` can test only the terms that the rule tests. Or put it in words.")
    if rule.whose and rule.clause_type not in OF_CLAUSES and OF_FIELDS.keys().isdisjoint(rule.field_names):
        sided = ", ".join(OF_CLAUSES if rule.clause_type else OF_FIELDS)
        raise parts["whose"].mistake(f"Pincite cannot tell whose this is. Leave out `whose`, which goes with: {sided}.")
    return rule


def _check_sense(entry: Entry, rule: Rule) -> None:
    parts = entry.parts(_KEYS)
    for key in ("when", "unless", "require", "require_any", "walk_away"):
        for field in parts[key].parts(TERMS, "field").values() if key in parts and not parts[key].is_text else ():
            conditions = {each.comparison: each for each in _conditions(field)}
            for place in conditions["one_of"].limits if field.key == "governing_law" and "one_of" in conditions else ():
                _check_spelling(field, place)
            if key not in ("require_any", "walk_away", "unless"):
                _check_range(field, conditions)


def _check_spelling(field: Entry, place: str) -> None:
    known = [each for country in _FEDERAL for each in places_within(country)]
    if not find_places(place) and (meant := get_close_matches(place.title(), known, n=1, cutoff=0.78)):
        raise field.mistake(f"Pincite knows no place called {place}. Did you mean {meant[0]}?")
    try:
        parse_field(field.key, place)
    except InvalidInput as error:
        raise field.mistake(str(error)) from None


def _check_range(field: Entry, conditions: dict[Comparison, Condition]) -> None:
    for one, other in (("at_least", "at_most"), ("one_of", "none_of")):
        first, second = (conditions.get(cast(Comparison, each)) for each in (one, other))
        if first and second and not any(map(months_in_limit, first.limits)):
            tested = (check_condition(second, parse_field(field.key, limit)) for limit in first.limits)
            if all(each.status == Status.BREACH for each in tested):
                raise field.mistake(f"Nothing is both {first.wanted} and {second.wanted}. Change one of them.")


def _check_kind(entry: Entry, parts: dict[str, Entry]) -> None:
    kinds = [(making, beside) for making, beside in _KINDS if parts.keys() & making]
    if not kinds:
        raise entry.mistake("The rule checks nothing. Add `require`, `require_clause`, `forbid_clause` or `policy`.")
    making, beside = kinds[0]
    own = next(key for key in making if key in parts)
    for key in (key for key in parts if key not in ("id", "severity", *_TEXTS, *making, *beside)):
        raise parts[key].mistake(f"`{key}` does not go with `{own}`. Remove it, or give it a rule of its own.")


def _value(part: Entry) -> Any:
    match part.key:
        case "id" if not _ID.fullmatch(part.text()):
            raise part.mistake(
                "An id is up to 64 letters, digits, dots, dashes or underscores. Put other words in `title`."
            )
        case "severity":
            return part.choice([severity.value for severity in Severity], "severity")
        case "whose":
            return part.choice(("ours", "theirs", "both"), "side")
        case "walk_away" if part.is_text:
            return part.text()
        case "when" | "unless" | "require" | "require_any" | "walk_away":
            return [each for field in part.parts(TERMS, "field").values() for each in _conditions(field)]
        case "require_clause" | "forbid_clause":
            return part.choice(CLAUSE_TYPES, "clause type")
        case "trained_check":
            return part.choice(NDA_RULES, "trained check")
        case "second_check":
            return _yes_or_no(part) == "yes"
    return part.text()


def _yes_or_no(part: Entry) -> str:
    return "yes" if part.choice(("yes", "no", "true", "false"), "value") in ("yes", "true") else "no"


def _conditions(field: Entry) -> list[Condition]:
    name = field.key
    if field.is_text and field.text().lower() == "stated":
        return [Condition(field=name, comparison="stated")]
    if TERMS[name].kind is YES_OR_NO:
        return [Condition(field=name, comparison="is", limits=[_yes_or_no(field)])]
    comparisons = TERMS[name].kind.comparisons
    if field.is_text or field.is_list or not comparisons:
        options = "".join(f", or `{comparison}: …` on the next line" for comparison in comparisons[:1])
        raise field.mistake(f"Say how to check {name}: write `{name}: stated`{options}.")
    return [
        Condition(field=name, comparison=cast(Comparison, comparison), limits=_limits(name, part))
        for comparison, part in field.parts(comparisons, "comparison").items()
    ]


def _limits(name: str, part: Entry) -> list[str]:
    entries = part.items() if part.is_list and (part.key not in _ORDERED or name == "liability_cap") else [part]
    for entry in entries:
        if name == "liability_cap" and months_in_limit(entry.text()):
            continue
        try:
            value = parse_field(name, entry.text()).value
        except InvalidInput as error:
            if part.key == "one_of" and place_misspelt_as(entry.text()) and not find_places(entry.text()):
                continue  # `check_playbook` refuses it
            remedy = " Put several in brackets: [Delaware, New York]." if name == "governing_law" else ""
            raise entry.mistake(f"{error}{remedy}") from None
        if value is None or getattr(value, "formula", None):
            example = ', such as "USD 50,000" or "12 months of fees"' * (name == "liability_cap")
            raise entry.mistake(f"`{entry.text()}` cannot be compared with {name}. Give a definite value{example}.")
        # Misspelt, a forbidden place would let every contract through.
        if part.key == "none_of" and not find_places(str(value)):
            raise entry.mistake(f"Pincite knows no place called {value}. Check the spelling, or use `one_of`.")
    return [entry.text() for entry in entries]
