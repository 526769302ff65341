"""Reads an amendment's instructions: which clauses it replaces, deletes, amends or adds to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from ingest.identity.signatories import SIGNING_BEGINS
from qa_service.values.numbers import ORDINAL, read_number
from retrieval.contract_text import Clause, ContractText, Span

EditKind = Literal["replaced", "deleted", "amended", "added to"]

_LONGEST_EDIT = 4000  # characters of new wording that are taken to belong to one instruction

_NUMBER = r"(?:\d{1,3}(?:\.\d{1,3}){0,4}|(?-i:[IVX]{1,6}|[A-Z](?:[-.]\d{1,2})?)\b)(?: ?\(\w{1,4}\)){0,4}"
_CAPTION = r"(?:,? ?\((?!\w{1,4}\))[^()]{1,80}\)|,? [\"“][^\"“”]{1,80}[\"”],?)?"
_KIND = r"(?:sub-?)?(?:section|clause|article|paragraph|exhibit|schedule|appendix|annex|attachment)"
_NEXT = rf"(?:,? and|,| &|(?P<range> through| to| ?[-–])) ?(?:{_KIND}s? )?"
_REFERENCE = re.compile(
    rf"(?:\b(?P<sentence>{ORDINAL}|last|final) sentence (?:of|in) )?"
    rf"(?:(?:\b(?P<kind>{_KIND})s?|§§?) ?(?P<numbers>{_NUMBER}{_CAPTION}"
    rf"(?:{_NEXT}{_NUMBER}(?! days| months| years){_CAPTION}){{0,12}})"
    rf"|\b{_KIND} (?:of the \w+ )?(?:entitled|titled|headed|captioned) [\"“](?P<heading>[^\"“”]{{1,80}}?)[.,]?[\"”])"
    r"(?P<where>,? (?:of|to|in) (?:this|the)? ?(?:[\w-]+ ){0,4}?(?:agreement|contract|amendment|addendum|terms)\b"
    r"(?: (?:no\.? ?|#)?\d+)?| below| above| hereof)?",
    re.IGNORECASE,
)
_ONE_NUMBER = re.compile(rf"(?:^|{_NEXT})(?P<number>{_NUMBER}){_CAPTION}", re.IGNORECASE)
_ITS_OWN = re.compile(r"\bthis (?:\w+ )?(?:amendment|addendum)|below|above|hereof", re.IGNORECASE)
_ALTERED = (
    r"amended|deleted|replaced|modified|revised|restated|removed|struck|stricken|superseded|changed|varied|substituted"
    r"|extended|increased|reduced|decreased|supplemented|omitted|updated|waived"
)
_IS_ALTERED = re.compile(
    r"(?<!may )\b(?:is|are|(?:shall|will) be|be,? and (?:it |the same )?hereby is,?) "
    rf"(?:(?:hereby|further|now|each|also|deemed|to be) )*(?:{_ALTERED})\b"
    r"|\b(?:now reads?|(?:shall|will) (?:now |henceforth )?read|(?:shall|does|will) (?:not|no longer) apply"
    r"|no longer appl(?:y|ies))\b",
    re.IGNORECASE,
)
_ALTERS = re.compile(
    r"\b(?:amends?|amending|deletes?|deleting|replaces?|replacing|modify|modifies|strikes?|supersedes?"
    r"|notwithstanding|despite"
    r"|in (?:place|lieu) of|instead of|(?:added|inserted|add|insert)\b[^.;:]{0,50}?\b(?:to|end of|in))\b"
    r"(?:(?! under | pursuant | with )[^.;:]){0,60}$",
    re.IGNORECASE,
)
_NO_INSTRUCTION = re.compile(
    r"\b(?:if|unless|nothing|whereas|pursuant to|in accordance with|under)\b[^,;:]{0,40}$", re.I
)
_REPLACES = re.compile(
    r"replac|restated|supersed|substitut|\breads?\b|in (?:its|their) place|in (?:place|lieu) of", re.I
)
_DELETES = re.compile(r"delet|remov|str[iu]c?k|omitted|(?:not|no longer) appl", re.IGNORECASE)
_ADDS = re.compile(r"\b(?:add(?:ed|ing|ition)?|insert(?:ed|ing)?|supplemented|include)\b", re.IGNORECASE)
_PART_ONLY = re.compile(
    r"\b(?:words?|phrase|reference|figure|number|(?:sentence|paragraph|part|portion) (?:of|in|thereof))\b|\bby\b", re.I
)
_QUOTED = r"[\"“]([^\"“”]{1,300}?)[.,]?[\"”]"
_SWAP = re.compile(
    rf"{_QUOTED}[^\"“”.]{{0,120}}?\b(?:with|by|to|inserting|substituting)\b[^\"“”.]{{0,40}}{_QUOTED}", re.I
)
_SUBSTITUTES_FOR = re.compile(
    rf"{_QUOTED}[^\"“”.]{{0,40}}?\b(?:for|instead of|in (?:place|lieu) of)\b[^\"“”.]{{0,20}}{_QUOTED}", re.I
)
_ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"]


@dataclass(frozen=True)
class Target:
    """A clause of the amended document, as the amendment names it."""

    number: str | None
    kind: str = ""  # "section", "exhibit"
    heading: str | None = None
    through: str | None = None  # the last of a range
    sentence: int | None = None  # a position in the clause; -1 for its last

    def find(self, text: ContractText) -> tuple[Span, bool] | None:
        """Where it stands, and whether exactly: a missing "4.2(b)" gives all of 4.2."""
        if self.number is None:
            wanted = (self.heading or "").casefold()
            clause = next((each for each in text.clauses if (each.heading or "").casefold() == wanted), None)
            return (self._within(clause, text), True) if clause else None
        number = self.number
        while (clause := _clause(text, self.kind, number)) is None:
            number, shortened = re.subn(r"(?: ?\(\w+\)|\.\d+)$", "", number)
            if not shortened:
                return None
        if number != self.number:
            return Span(clause.start, clause.end), False
        last = _clause(text, self.kind, self.through) if self.through else None
        return Span(clause.start, last.end) if last else self._within(clause, text), True

    def _within(self, clause: Clause, text: ContractText) -> Span:
        whole = Span(clause.start, clause.end)
        sentences = text.sentences_in(whole)
        if self.sentence is None or not sentences or self.sentence >= len(sentences):
            return whole
        return text.sentences[sentences[self.sentence]]


@dataclass(frozen=True)
class Edit:
    kind: EditKind
    targets: tuple[Target, ...]
    span: Span  # the instruction, with the new wording that follows it
    of_amendment: bool = False  # it names a clause of an earlier amendment, not of the agreement
    swap: tuple[str, str] | None = None  # the old words and the new, where it quotes both


def find_edits(text: ContractText) -> list[Edit]:
    instructions = [
        (position, references)
        for position, sentence in enumerate(text.sentences)
        if (references := list(_altered_references(_instruction(text[sentence]))))
    ]
    edits = []
    following = [position for position, _ in instructions[1:]] + [len(text.sentences)]
    for (position, references), stop in zip(instructions, following, strict=False):
        span = _with_new_wording(text, position, stop)
        words = " ".join(text[span].split())
        swap = _swap(_instruction(words))
        kind = "amended" if swap else _kind(text[text.sentences[position]], words, references[0])
        of_amendment = "amendment" in (references[0]["where"] or "").lower()
        edits.append(
            Edit(kind, tuple(each for found in references for each in _targets(found)), span, of_amendment, swap)
        )
    return edits


def _instruction(sentence: str) -> str:
    """The sentence without the new wording, whose own cross-references alter nothing."""
    return re.split(r"(?i)(?<=follows|llowing|to read|ed with):", " ".join(sentence[:2000].split()))[0]


def _altered_references(words: str) -> Iterator[re.Match[str]]:
    verb = _IS_ALTERED.search(words)
    for reference in _REFERENCE.finditer(words):
        before = words[: reference.start()]
        if _ITS_OWN.search(reference["where"] or "") or len(re.findall(r"[\"“”]", before)) % 2:
            continue
        is_subject = verb and 0 <= verb.start() - reference.end() < 200
        if (is_subject or _ALTERS.search(before)) and not _NO_INSTRUCTION.search(before):
            yield reference


def _targets(reference: re.Match[str]) -> list[Target]:
    nth = read_number(reference["sentence"] or "")
    sentence = int(nth) - 1 if nth else -1 if reference["sentence"] else None
    if reference["heading"]:
        return [Target(None, heading=reference["heading"], sentence=sentence)]
    kind = (reference["kind"] or "section").lower()
    targets: list[Target] = []
    for each in _ONE_NUMBER.finditer(reference["numbers"]):
        if each["range"] and targets:
            targets[-1] = Target(targets[-1].number, kind, through=each["number"])
        else:
            targets.append(Target(each["number"], kind, sentence=sentence))
    return targets


def _kind(first_sentence: str, words: str, reference: re.Match[str]) -> EditKind:
    # Once a sentence has said what becomes of the clause, a "by" or a "reference" in the next does not lessen that.
    has_said = _REPLACES.search(_instruction(first_sentence)) or _DELETES.search(_instruction(first_sentence))
    instruction = _instruction(first_sentence if has_said else words)
    is_partial = _PART_ONLY.search(re.sub(r"(?i)(?:replaced|superseded) by", "", instruction.replace(reference[0], "")))
    if _REPLACES.search(instruction):
        return "amended" if is_partial else "replaced"
    if _DELETES.search(instruction):
        return "amended" if is_partial else "replaced" if _REPLACES.search(words) or _ADDS.search(words) else "deleted"
    return "added to" if _ADDS.search(instruction) else "amended"


def _swap(instruction: str) -> tuple[str, str] | None:
    # Quoted words after a number are the clause's caption, except in 'In Section 4, "Ohio" is replaced'.
    instruction = _REFERENCE.sub(
        lambda found: found[0] if found.string[: found.start()].lower().endswith("in ") else "it", instruction
    )
    if found := _SUBSTITUTES_FOR.search(instruction):
        return found[2], found[1]
    found = _SWAP.search(instruction)
    return (found[1], found[2]) if found else None


def _with_new_wording(text: ContractText, position: int, stop: int) -> Span:
    """To the closing quotation mark if the new wording has one, else to the end of the amendment's own clause."""
    start, end = text.sentences[position]
    holding = text.clauses_at(start)
    rest = [each for each in text.sentences[position + 1 : stop] if each.end - start <= _LONGEST_EDIT]
    is_quoted = _is_open(text.content[start:end]) or bool(rest and text[rest[0]].startswith(('"', "“")))
    introduces = text.content[start:end].rstrip().endswith(":")
    for sentence in rest:
        if SIGNING_BEGINS.search(text[sentence]) and not _is_open(text.content[start:end]):
            break
        if is_quoted and not introduces and not _is_open(text.content[start:end]):
            break
        if not is_quoted and not introduces and not (holding and sentence.end <= holding[0].end):
            break
        end, introduces = sentence.end, text[sentence].rstrip().endswith(":")
    return Span(start, end)


def _is_open(words: str) -> bool:
    return words.count("“") > words.count("”") or words.count('"') % 2 == 1


def _clause(text: ContractText, kind: str, number: str) -> Clause | None:
    if kind in {"exhibit", "schedule", "appendix", "annex", "attachment"}:
        return text.clause_named(f"{kind} {number}")
    numbers = [number, str(_ROMAN.index(number) + 1)] if number in _ROMAN else [number]
    labels = (f"{prefix}{each}" for each in numbers for prefix in ("", "Article ", "Section "))
    return next(filter(None, map(text.clause_named, labels)), None)
