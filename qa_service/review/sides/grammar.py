"""Who may, must or must not do a thing, by the grammar of one sentence."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from qa_service.values.patterns import any_case
from qa_service.values.sides import Masked
from retrieval.contract_text import Span
from retrieval.identity import Party

Mode = Literal["may", "must", "must_not", "need_not"]

NAME = "\ue000+(?!\ue000)"  # a party's, in a Sentence's text
_EVERYONE = (
    r"(?:(?:either|each|neither|any|no|a|one|none|both)(?: one)?(?: of the(?: two)?)? part(?:y|ies)|the parties"
    r"|(?:the|such|an?) (?:indemnifying|receiving|paying|auditing|terminating) party"
    r"|(?:either|each|neither) of (?:us|them))"
    r"(?: hereto| to this \w+)?"
)
_NAMED = rf"(?:the )?{NAME}"
# One party, or both.
WHO = (
    rf"(?<![\w\ue000-])(?P<who>{_EVERYONE}|(?:(?:neither|either|both|each of|none of) )?{_NAMED}"
    rf"(?:(?:['’]s?)?,? +(?:and|or|nor|and/or) {_NAMED})?)(?![\w-])"
)
WITH_ITS_PEOPLE = (
    r"(?:,? +(?:and|or|nor|and/or) (?:any of |any |each of )?(?:its|their|his|her) [^.;\ue000]{1,90}?"
    r"|, (?:its|their) [^.;\ue000]{1,120}?)?"
)
MODAL = any_case(
    r"\b(?:shall|(?<!at )will|must|may(?! \d+(?:,|st|nd|rd|th)| \d{4})|can(?:not)?|agrees?|undertakes?"
    r"|covenants?|reserves?|retains?(?= the right)"
    r"|(?=indemnifies)|hereby(?! (?:agree|grant|covenant|undertake|reserve))"
    r"|(?<!shall )(?<!will )grants?(?= (?:to |the )*\ue000)"
    r"|(?<!shall )(?<!will )(?<!not )(?<!each )ha(?:s|ve)"
    r"(?= (?:the|an?|no) (?:\w+ ){0,3}(?:right|option|obligation|duty))"
    r"|(?:is|are)(?= (?:not )?(?:entitled|free|permitted|prohibited|required|obliged|subject to|\w+able\b)))\b"
)
_SUBJECT = any_case(
    rf"{WHO}{WITH_ITS_PEOPLE}(?: *,[^,;]{{1,120}},)?(?: +(?:each|also|alone|further|hereby|only|\w+ly))* *$"
)
_SAME_SUBJECT = any_case(
    r"(?:\b(?:and|but|or|it|they|such party|that party)|[:,]|\band(?: \w+ly| further| also| hereby)) *$"
)
_RELATIVE = any_case(rf"{WHO}, (?:which|who) $")
_INVERTED = any_case(r"(?:\bno (?:event|circumstances?|case|time)(?:,[^.;]{1,200},| whatsoever)?,?|\bnor) *$")
_FOLLOWING = any_case(rf" +{WHO}(?!['’])")
_OBJECT = any_case(r"\b(?:to|by|of|from|with|for|against|on|upon|between|than|except) +$")
_SUPPOSED = any_case(
    r"\b(?:if|unless|until|when|whether|event(?: that)?|should|before|extent(?: that)?)(?: \(\w+\))? +$"
)
_ASIDE = any_case(r"\b(?:shall|will|must|may|can|agrees?|right|entitled)(?: not)?(?P<aside>,[^;]{1,200}?,)(?= *[a-z(])")
_BRACKETS = re.compile(r"\([^()]{5,300}\)")
_LEFT_OUT = any_case(
    rf"\b(?:but not|other than|except(?: for)?|excluding) {WHO}(?!['’]| +(?:may|shall|will|can)\b|(?-i: [A-Z][a-z]))"
)
_DENIES = any_case(
    r"^\W*(?:\w+ly )?(?:not|never|neither)\b|\bno (?:right|event|circumstance|time)|\brefrain|\bprohibited|\bnot to\b"
)
_EXCUSES = any_case(
    r"\bno (?:\w+ )?(?:obligation|duty|liability|responsibility)|\b(?:obliged|obligated|required|liable) to\b"
)
_PERMITS = any_case(r"\b(?:right|option|entitled|free|permitted)\b")
_LETS = any_case(
    rf"\b(?:(?P<makes>require|cause)|permit|allow|grant|give|authori[sz]e|entitle|enable)s? (?:to )?(?:{WHO}(?!['’]))?"
)
_TO_DO = any_case(r"\bto,? +(?:\w+,? (?:and |or )?){0,4}$")
_AGENT = any_case(rf"(?:\bby|\b(?:option|election|discretion) of) +{WHO}(?!['’]|(?-i: [A-Z][a-z]))")
_ANOTHER_VERB = any_case(
    r"(?:consent|approv|sign|agree|paid|receiv|receipt|request|accept|authori[sz]|breach|default|caus|incur|own|provid|execut)\w*"
    r"(?: \w+ writing| to)? +$"
)
_NEXT_ITEM = any_case(r"(?:\bor|\band|\(\w{1,3}\)|;) +$")
_LONGEST = 3000  # characters that are read


class Holder(NamedTuple):
    """With no party it is both sides, and with `is_other` whoever is not that party."""

    party: Party | None = None
    is_other: bool = False

    @property
    def opposite(self) -> "Holder":
        return self._replace(is_other=not self.is_other) if self.party else self


BOTH = Holder()


class Claim(NamedTuple):
    holder: Holder | None  # None where the sentence does not show who
    mode: Mode
    named: Span  # the words for the holder
    verb: Span
    scope: Span  # the part of the sentence that is about this claim


class Sentence:
    """`text` is as long as `words`, with the parties' names masked and the brackets blanked."""

    def __init__(self, words: str, parties: Sequence[Party]) -> None:
        self.words = words[:_LONGEST].replace("\n", " ")
        self._masked = Masked(self.words, parties)
        self.with_brackets = self._masked.text
        self.text = _BRACKETS.sub(lambda aside: " " * len(aside[0]), self._masked.text)

    def holder(self, match: re.Match[str]) -> Holder | None:
        """Of a pattern that has WHO in it."""
        start, end = match.span("who")
        names = [
            self._masked.party_at(*name.span()) for name in re.compile(NAME).finditer(self.with_brackets, start, end)
        ]
        if None in names:
            return None
        return Holder(names[0]) if len(set(names)) == 1 else BOTH

    @property
    def left_out(self) -> list[Holder]:
        """Those that "but not" or "other than" excepts."""
        holders = (self.holder(each) for each in _LEFT_OUT.finditer(self.with_brackets))
        return [each for each in holders if each and each.party]

    def claims(self, active: re.Pattern[str], passive: re.Pattern[str] | None = None) -> list[Claim]:
        """One for each use of the verb in a main clause, in order."""
        text = self.text
        for aside in _ASIDE.finditer(text):
            if not active.search(aside["aside"]):
                text = f"{text[: aside.start('aside')]}{' ' * len(aside['aside'])}{text[aside.end() :]}"
        modals = list(MODAL.finditer(text))
        found = [claim for verb in active.finditer(text) if (claim := self._active(text, modals, verb))]
        for verb in passive.finditer(text) if passive else ():
            found += self._passive(text, modals, verb)
        found = sorted({each.scope.start: each for each in reversed(found)}.values(), key=lambda each: each.scope)
        ends = [*(each.scope.start for each in found[1:]), len(text)]
        starts = [0, *ends[:-1]]
        return [each._replace(scope=Span(start, end)) for each, start, end in zip(found, starts, ends, strict=False)]

    def _active(self, text: str, modals: list[re.Match[str]], verb: re.Match[str]) -> Claim | None:
        before = [each for each in modals if each.end() <= verb.start()]
        if not before:
            return None
        modal, subject = before[-1], _subject_of(text, before)
        between, at = text[modal.start() : verb.start()], Span(*verb.span())
        mode = _mode(text, modal, subject, verb.start())
        unsure = Claim(None, mode, at, at, Span(modal.start(), at.end))
        if subject and _SUPPOSED.search(text, max(subject.start() - 30, 0), subject.start()):
            return unsure if "," in between else None
        lets = next(reversed(list(_LETS.finditer(text, modal.start(), verb.start()))), None)
        if lets and _TO_DO.search(text, lets.end(), verb.start()):  # "A shall permit B to audit"
            if mode == "must_not" or not lets["who"]:
                return unsure
            named = Span(*lets.span("who"))
            return Claim(self.holder(lets), "must" if lets["makes"] else "may", named, at, unsure.scope)
        if subject is None or re.search(rf"(?i){NAME}(?: from| to)? +$", text[subject.end("who") : verb.start()]):
            return unsure
        named = Span(*subject.span("who"))
        start = named.start if named.start > (before[-2].start() if before[1:] else -1) else modal.start()
        return Claim(self.holder(subject), mode, named, at, Span(start, at.end))

    def _passive(self, text: str, modals: list[re.Match[str]], verb: re.Match[str]) -> Iterator[Claim]:
        before = [each for each in modals if each.end() <= verb.start()]
        if not before:
            return
        modal, at = before[-1], Span(*verb.span())
        mode = _mode(text, modal, None, verb.start())
        if re.search(r"(?i)(?:^\W*|[,;] )(?:neither|no|none)\b[^;]*$", text[: modal.start()]) and len(before) == 1:
            mode = "must_not"
        if re.search(r"(?i)\b(?:until|unless) (?:\w+ )?$", text[: at.start]):
            mode = "may"
        stop = next((each.start() for each in modals if each.start() > at.end), len(text))
        agents = [
            agent
            for number, agent in enumerate(_AGENT.finditer(text, at.end, stop))
            if not _ANOTHER_VERB.search(text, at.end, agent.start())
            and (_NEXT_ITEM.search(text, at.end, agent.start()) or (not number and agent.start() - at.end < 140))
        ]
        for number, agent in enumerate(agents):
            scope = Span(agent.start() if number else modal.start(), agent.end())
            yield Claim(self.holder(agent), mode, Span(*agent.span("who")), at, scope)
        if not agents:
            yield Claim(None, mode, at, at, Span(modal.start(), at.end))


def _subject_of(text: str, modals: list[re.Match[str]]) -> re.Match[str] | None:
    """Of the last of the modal verbs. "A shall pay, and shall not assign" has one subject for both."""
    for at in reversed(range(len(modals))):
        modal = modals[at]
        since = max(modal.start() - 260, modals[at - 1].end() if at else 0)
        if _INVERTED.search(text, since, modal.start()) and (following := _FOLLOWING.match(text, modal.end())):
            return following
        while subject := _SUBJECT.search(text, since, modal.start()):
            is_object = _OBJECT.search(text, max(subject.start() - 12, 0), subject.start())
            # In "notice to A, at its cost, B may", the first name to fit is not the subject.
            if not is_object:
                return subject
            since = subject.start("who") + max(len(subject["who"].partition(",")[0]), 1)
        if relative := _RELATIVE.search(text, max(modal.start() - 80, 0), modal.start()):
            return relative
        if not _SAME_SUBJECT.search(text, max(modal.start() - 30, 0), modal.start()):
            break
    return None


def _mode(text: str, modal: re.Match[str], subject: re.Match[str] | None, verb_at: int) -> Mode:
    between, word = text[modal.end() : verb_at], modal[0].lower()
    is_denied = (
        word == "cannot"
        or _DENIES.search(between)
        or _INVERTED.search(text, max(modal.start() - 220, 0), modal.start())
        or (subject and re.match(r"(?i)(?:neither|no|none)\b", subject["who"]))
    )
    if (excuse := _EXCUSES.search(between)) and (is_denied or excuse[0].lower().startswith("no")):
        return "need_not"
    if is_denied:
        return "must_not"
    is_open = word in ("may", "can") or _PERMITS.search(between) or re.match(r"(?i) (?:be )?subject to", between)
    return "may" if is_open or (word in ("is", "are") and not between.strip()) else "must"
