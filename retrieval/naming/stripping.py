"""Takes names out of a question, so that they do not steer the ranking inside the contracts that they chose."""

import re
from collections.abc import Sequence

from retrieval.identity import Identity
from retrieval.names import bare_name
from retrieval.naming.ordinary import CONTRACT_NOUNS, FILLERS, KIND_WORDS, OPENERS, ROLES
from retrieval.naming.phrases import Run, Worded
from retrieval.terms import words

_NAME = "\0"
_NOUN = "|".join(sorted(CONTRACT_NOUNS))
_KINDS = rf"(?:(?:{'|'.join(sorted(KIND_WORDS))}|and|of)[ -])*"
_NAMES = rf"{_NAME}(?:(?:,? and| ?[,&/–-]| or| with| versus| vs\.?)? ?(?:the |our )?{_NAME})*"
_NAMED_CONTRACT = re.compile(
    rf"(?:\b(?:the|our|my|this|that) )?(?:{_NAMES} {_KINDS}(?:{_NOUN})\b(?: (?:with|for) (?:the )?{_NAMES})?"
    rf"|\b{_KINDS}(?:{_NOUN}) (?:that )?(?:we )?(?:have |signed |made |entered into )?(?:by and )?"
    rf"(?:between|among|with|of|for|from|by) (?:the )?{_NAMES})",
    re.IGNORECASE,
)
_IN_THE_AGREEMENT = re.compile(
    r"(?i)\b(?:in|under|of|for|per|from) the agreement\b(?:,? (?:and|or|vs\.?) (?:in )?the agreement)*"
)
_AFTER_A_NAME = re.compile(r"^(?:\.(?! [A-Z]|$))?[\"”'’]?(?:['’]?s\b)?")
_SEPARATOR = re.compile(r"([;:,?(—–]|\)|\. | - )")
_FRAME_WORDS = FILLERS | OPENERS | CONTRACT_NOUNS | KIND_WORDS | ROLES | {"terms", "use", "two", "one", "ones", "all"}
_MOST_WORDS_IN_AN_ASIDE = 2  # besides names and the words above


def without_names(worded: Worded, runs: Sequence[Run]) -> str:
    """ "In the deal between A and B, can A assign?" is "can the party assign?"."""
    text = worded.text.replace(_NAME, " ")
    for run in sorted(runs, reverse=True):
        before, after = text[: worded.words[run.first].start], text[worded.words[run.stop - 1].end :]
        if worded.word_at(run.stop) in KIND_WORDS | CONTRACT_NOUNS:
            after = after.removeprefix(".")
        text = before.rstrip("\"“'‘") + _NAME + _AFTER_A_NAME.sub("", after)
    parts = _SEPARATOR.split(text)
    pieces = list(zip(parts[::2], [*parts[1::2], ""], strict=True))
    asks_apart = any(mark == "?" and _NAME not in piece and _own_words(piece) for piece, mark in pieces)
    kept = "".join(piece + mark for piece, mark in pieces if not _only_names(piece, mark, asks_apart))
    text = _IN_THE_AGREEMENT.sub("", _NAMED_CONTRACT.sub("the agreement", kept if words(kept) else text))
    return " ".join(re.sub(rf"(?i)(?:\bthe )?{_NAMES}", "the party", text).split())


def without_title(question: str, identity: Identity) -> str:
    """Of a Master Services Agreement, "In the Acme services agreement, what is the fee?" is "what is the fee?"."""
    title = (identity.title or "").lower().split()
    if len(title) < 2:
        return question
    # The end of "Amendment to Supply Agreement" names another document.
    starts = range(1 if FILLERS & set(title) else len(title) - 1)
    titles = "|".join(re.escape(" ".join(title[at:])) for at in starts)
    names = "|".join(re.escape(word) for party in identity.parties for word in bare_name(party.name)) or _NAME
    named = rf"(?:the|our|my|this) (?:(?:{names})(?:['’]s)? ){{0,4}}(?:{titles})\b"
    framed = rf"(?i)^\W*(?:in|under|per|for|according to) {named}[,:] *| (?:in|under|according to) {named}(?=\W*$)"
    return re.sub(rf"(?i)\b{named}", "the agreement", re.sub(framed, "", question)) or question


def _only_names(piece: str, mark: str, asks_apart: bool) -> bool:
    """Whether a part of the question does nothing but say which contract is meant."""
    said = words(piece)
    if _NAME not in piece:
        return mark in (":", ",") and bool(said) and all(word in FILLERS or word in OPENERS for word in said)
    if asks_apart and mark not in ("?", ","):
        return len(_own_words(piece)) <= _MOST_WORDS_IN_AN_ASIDE
    return not _own_words(piece) and (mark != "?" or not KIND_WORDS & set(said[-1:]))


def _own_words(piece: str) -> list[str]:
    return [word for word in words(piece) if word not in _FRAME_WORDS]
