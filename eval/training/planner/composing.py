"""Composes questions from frames and phrases, knowing what each word of them is for."""

import random
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import yaml

from eval.training.planner.fillers import KIND_NOUNS, KINDS, Filler
from eval.training.planner.phrases import Phrase, Piece, filled, opposite
from eval.wordings import PLANS

Pieces = list[Piece]

_SLOT = re.compile(r"(\{\w+\})")
# How often each kind of frame is drawn. "plain" is a question with no frame at all.
_SHARES = {
    "list": 28,
    "sweep": 6,
    "count": 8,
    "total": 5,
    "average": 3,
    "ranking": 5,
    "highest": 2,
    "lowest": 1.5,
    "grouping": 4,
    "answer": 4,
    "named": 10,
    "compared": 4,
    "summary": 1,
    "comparison": 1,
    "plain": 14,
    "follow_list": 2,
    "follow_count": 0.6,
    "follow_total": 0.4,
    "follow_grouping": 0.4,
    "follow_answer": 1.2,
}
_WANTS = {"sweep": "list", "named": "answer", "plain": "answer"}
_COMMON = {
    "governing_law": 5,
    "party": 4,
    "question": 7,
    "outside": 4,
    "team": 4,
    "agreement_date": 3,
    "expiry_date": 3,
}
_COMMON |= {"auto_renewal": 3, "contract_value": 3, "liability_cap": 3, "payment_terms": 2, "in_force": 2}
_AMONG = {"measure": "value|fee|principal|_cap|term$|terms|notice$|team|outside", "by": "^(?!clause:)"}
_ROLES = re.compile(r"\b[Tt]he (?:supplier|vendor|customer|licensee|licensor|company|distributor|tenant|buyer)\b")
_OF_MANY = re.compile(r"(?i)\b(?:contracts|agreements|portfolio|deals|vendors|suppliers|ones|every|list|leases|NDAs)\b")
_AND = {
    "v": " and | and | and |, and | and also | but | but also |, | as well as | yet | & |, but | AND "
    "| and which | and that ",
    "p": " and | and | |, | but | and also |, and | plus ",
    "t": ", |, |, | | + |; | and | & | AND | / ",
}
_EXCEPT = ", excluding those |, except the ones | but not those |, other than those |, leaving out any | excluding "


class Composed(NamedTuple):
    pieces: Pieces
    want: str
    follows: bool

    @property
    def text(self) -> str:
        return "".join(each.words for each in self.pieces)


class Composer:
    def __init__(self, phrases: Sequence[Phrase], questions: Sequence[Piece], seed: int = 0) -> None:
        """`questions` are as they would be put to one contract."""
        self._chance = random.Random(seed)
        self._filler = Filler(self._chance)
        frames = yaml.safe_load((PLANS / "frames.yaml").read_text(encoding="utf-8"))
        self._frames = {kind: block.splitlines() for kind, block in frames.items()} | {"plain": ["{question}"]}
        self._questions = [each for each in questions if not _OF_MANY.search(each.words)]
        self._phrases: dict[str, dict[str, list[Phrase]]] = defaultdict(lambda: defaultdict(list))
        for each in phrases:
            form = "ranked" if each.words.endswith(" _") else "rank" if each.form in ("hi", "lo") else each.form
            self._phrases[form][each.subject].append(each)
        self._want = ""

    def compose(self) -> Composed:
        [kind] = self._chance.choices(list(_SHARES), list(_SHARES.values()))
        self._want, follows = _WANTS.get(kind, kind.removeprefix("follow_")), kind.startswith("follow_")
        frame = self._chance.choice(self._frames[kind])
        is_bare = kind in ("sweep", "named", "compared", "summary", "comparison")
        has_own = re.search(r"\{(?:verb|post|filters)\}", frame)
        pieces = []
        for at, part in enumerate(parts := _SLOT.split(frame)):
            if part in ("{contracts}", "{contract}"):
                is_last = not has_own and not re.match(r" \w", parts[at + 1])
                pieces += self._contracts(part == "{contracts}", 0 if is_bare else 0.3 if has_own else 0.5, is_last)
            else:
                pieces += self._slot(part[1:-1]) if at % 2 else [Piece(part)]
        if self._lot(0.08) and not follows:
            pieces.insert(0, Piece(self._chance.choice(self._frames["opening"]) + " "))
        if self._lot(0.05):
            pieces.append(Piece(" " + self._chance.choice(self._frames["closing"])))
        return Composed(as_typed([each for each in pieces if each.words], self._chance), self._want, follows)

    def _slot(self, name: str) -> Pieces:
        if name in ("verb", "post", "filters"):
            return self._conditions({"verb": "v", "post": "p", "filters": "t"}[name])
        if name in ("a", "b"):
            return [Piece(self._filler.company(), "contract", is_name=True)]
        if name == "n":
            return [Piece(self._filler.one_of("3|5|5|10|10|20|three|five|ten|two|25"), "limit")]
        if name == "question":
            return self._question()
        phrase = self._phrase(name if name.startswith("rank") else "m", among=_AMONG.get(name))
        if name.startswith("rank"):
            self._want = "highest" if phrase.form == "hi" else "lowest"
        if name == "topic":
            return [Piece("the " * self._lot(0.5) + phrase.words, "question")]
        return [Piece(phrase.words.removesuffix(" _"), "by" if name == "by" else "measure", subject=phrase.subject)]

    def _question(self) -> Pieces:
        asked = self._chance.choice(self._questions)
        if self._lot(0.06):
            other = self._chance.choice(self._questions).words
            asked = Piece(f"{asked.words.rstrip('?.')}, and {other[0].lower()}{other[1:]}", "question")
        if self._want == "answer" and self._lot(0.25) and (role := _ROLES.search(asked.words)):
            return [
                replace(asked, words=asked.words[: role.start()]),
                replace(asked, words=self._filler.company(), begins=False, is_name=True),
                replace(asked, words=asked.words[role.end() :], begins=False),
            ]
        return [asked]

    def _contracts(self, is_plural: bool, narrowed: float, may_go_on: bool) -> Pieces:
        noun = "contracts|contract" if self._lot(0.5) else "agreements|agreement"
        noun = (self._chance.choice(self._frames["noun"]) if self._lot(0.15) else noun).split("|")[not is_plural]
        before = [*self._condition("a"), Piece(" ")] if self._lot(narrowed / 2) else []
        if self._lot(narrowed / 8):
            before.append(Piece(self._filler.company(), "condition", is_name=True, is_negated=False, subject="party"))
            before.append(Piece(" "))
        head = [Piece(noun)]
        if self._lot(narrowed):
            head = self._kind(noun, is_plural)
            if is_plural and self._lot(0.12):
                head += [Piece(self._filler.one_of(" and | or | or |/"), "or"), *self._kind(noun, is_plural)]
        elif is_plural and self._lot(narrowed / 6):
            others = [replace(each, is_negated=each.role == "kind" or None) for each in self._kind(noun, is_plural)]
            head += [
                Piece(self._filler.one_of(" other than |, excluding | except | that aren't |, not counting ")),
                *others,
            ]
        after = [Piece(" "), *self._conditions("p")] if may_go_on and self._lot(narrowed) else []
        if not after and self._lot(narrowed / 3):
            after = [Piece(" "), *self._condition("p")]
        return before + head + after

    def _kind(self, noun: str, is_plural: bool) -> Pieces:
        if self._lot(0.5):
            word = self._filler.one_of(KIND_NOUNS)
            return [Piece(word if is_plural else word.replace("ies", "y").removesuffix("s"), "kind", is_negated=False)]
        return [Piece(self._filler.one_of(KINDS), "kind", is_negated=False), Piece(f" {noun}")]

    def _conditions(self, form: str) -> Pieces:
        [count] = self._chance.choices([1, 2, 3, 4], [52, 35, 11, 2])
        pieces = self._in_place(form)
        for _ in range(count - 1):
            if self._lot(0.14):
                pieces += [Piece(self._filler.one_of(" or | or |, or | OR | or else "), "or"), *self._in_place(form)]
            elif form != "t" and self._lot(0.06) and not (other := self._condition("p", 0))[0].is_negated:
                pieces += [Piece(self._filler.one_of(_EXCEPT)), *(replace(each, is_negated=True) for each in other)]
            elif form == "v" and self._lot(0.15):
                pieces += [Piece(self._filler.one_of(" |, | and ")), *self._condition("p")]
            else:
                pieces += [Piece(self._filler.one_of(_AND[form])), *self._in_place(form)]
        return [Piece("either " if any(each.role == "or" for each in pieces) and self._lot(0.3) else ""), *pieces]

    def _in_place(self, form: str) -> Pieces:
        """One condition, or two that share their verb, fit to stand where that form does."""
        if self._lot(0.1):
            return self._sharing_a_verb(form)
        if form == "p" and self._lot(0.45):
            is_clause = self._lot(0.4)
            lead = self._filler.one_of("where |where |in which |under which " if is_clause else "that |that |which ")
            return [Piece(lead), *self._condition("c" if is_clause else "v")]
        if form == "v" and self._lot(0.08):
            return [replace(each, words="are " * each.begins + each.words) for each in self._condition("a")]
        if form == "t" and self._lot(0.5):
            return self._kind("", True) if self._lot(0.3) else self._condition(self._chance.choice("apv"))
        return self._condition(form)

    def _sharing_a_verb(self, form: str) -> Pieces:
        """ "Without a cap or an indemnity" lacks both."""
        having = self._filler.one_of("have |contain |include |have both " if form == "v" else "with |containing ")
        lacking = self._filler.one_of(
            "have no |lack |don't have |are silent on " if form == "v" else "without |with no "
        )
        neither = "have neither " if form == "v" else "with neither "
        lead, joint, senses = self._chance.choice(
            [
                (having, Piece(" and "), "++"),
                (having, Piece(self._filler.one_of(" and |, | plus | as well as ")), "++"),
                (having.replace("both", "either"), Piece(" or ", "or"), "++"),
                (having.replace("both ", ""), Piece(self._filler.one_of(" but | and |, ")), "+-"),
                (lacking, Piece(" or "), "--"),
                (neither, Piece(" nor "), "--"),
            ]
        )
        subjects = [
            each for each in self._phrases["m"] if each.startswith(("clause:", "auto_renewal", "termination_f"))
        ]
        about = self._chance.sample(subjects, 2)
        one, other = (
            self._filler.one_of("a |||") + self._chance.choice(self._phrases["m"][each]).words for each in about
        )
        other = f"no {other.removeprefix('a ')}" if senses == "+-" else other
        first = Piece(lead + one, "condition", is_negated=senses[0] == "-", subject=about[0])
        return [first, joint, Piece(other, "condition", is_negated=senses[1] == "-", subject=about[1])]

    def _condition(self, form: str, negated: float = 0.16) -> Pieces:
        phrase = self._phrase(form)
        if self._lot(negated / 4 if form == "a" else negated) and phrase.subject != "outside":
            phrase = opposite(phrase, self._chance) or phrase
        if form == "v" and self._lot(0.1):  # as after "which contract"
            singular = {"are": "is", "have": "has", "were": "was", "don't": "doesn't", "do": "does", "aren't": "isn't"}
            first, space, rest = phrase.words.partition(" ")
            phrase = phrase._replace(words=singular.get(first, first) + space + rest)
        return filled(phrase, self._chance)

    def _phrase(self, form: str, *, among: str | None = None) -> Phrase:
        subjects = [each for each in self._phrases[form] if re.search(among or "", each)]
        weights = [_COMMON.get(each, 0.5 if ":" in each else 1) for each in subjects]
        return self._chance.choice(self._phrases[form][self._chance.choices(subjects, weights)[0]])

    def _lot(self, share: float) -> bool:
        return self._chance.random() < share


def as_typed(pieces: Pieces, chance: random.Random) -> Pieces:
    if chance.random() < 0.25:
        pieces[-1] = replace(pieces[-1], words=pieces[-1].words.rstrip("?."))
    if chance.random() < 0.2:
        return [replace(each, words=each.words.lower()) for each in pieces]
    if chance.random() < 0.8:
        pieces[0] = replace(pieces[0], words=pieces[0].words[:1].upper() + pieces[0].words[1:])
    return pieces
