"""Matches a question's words with the names that contracts go by."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple
from uuid import UUID

from retrieval.names import Name
from retrieval.naming.ordinary import FILLERS, OPENERS, is_generic, is_ordinary, is_stock_phrase
from retrieval.naming.phrases import Run, Worded


class NameMatch(NamedTuple):
    run: Run
    documents: frozenset[UUID]
    is_whole: bool  # all of a name, not a short form


def keys_to_look_up(worded: Worded, length: int, known: Sequence[Run]) -> tuple[list[str], list[str]]:
    """The `names.name_keys` of so many words that could single a contract out, and those that could only be an alias.

    Thousands of titles may have an everyday word, which names nobody unless it stands out.
    """
    words, keys = [word.text for word in worded.words], defaultdict[bool, set[str]](set)
    is_own = [word not in FILLERS and not is_generic(word) for word in words]
    for run in (Run(at, at + length) for at in range(len(words) - length + 1)):
        if any(is_own[run.first : run.stop]) and not any(each.holds(run) for each in known):
            keys[_may_be_a_name(worded, run)].add("".join(worded.words_of(run))[:60])
    return sorted(keys[True]), sorted(keys[False])


def _may_be_a_name(worded: Worded, run: Run) -> bool:
    """It admits all that `_closeness` would."""
    said, words = worded.words_of(run), worded.words[run.first : run.stop]
    stands_out = any(word.is_capitalised and not word.starts_sentence for word in words)
    is_phrase = len(said) > 1 and (not FILLERS.isdisjoint(said) or not is_stock_phrase(*said))
    is_marked = stands_out or worded.is_framed(run) or _is_file_name(worded, run)
    return is_phrase or is_marked or not all(map(is_ordinary, said))


def match_names(worded: Worded, names: Iterable[tuple[UUID, Name]], not_names: frozenset[str]) -> list[NameMatch]:
    """The longest matches, in the question's order. `not_names` are words such as places, which name nobody alone."""
    documents: dict[Name, set[UUID]] = defaultdict(set)
    for document_id, name in names:
        documents[name].add(document_id)
    found: dict[Run, dict[int, set[UUID]]] = defaultdict(lambda: defaultdict(set))
    for name, holders in documents.items():
        for run, first, stop in _shared_runs(worded, name.words) if name.kind != "title" else ():
            if closeness := _closeness(worded, run, name, first, stop, not_names):
                found[worded.with_legal_form(run)][closeness] |= holders
    matches: list[NameMatch] = []
    for run in sorted(found, key=lambda run: (run.first - run.stop, -max(found[run]))):
        if not any(run.overlaps(longer.run) for longer in matches):
            # "Acme" means Acme Inc. and Acme Europe alike, but not Friends of Acme while they exist.
            closest = [
                holders for closeness, holders in found[run].items() if closeness >= min(max(found[run]), _OPENING)
            ]
            matches.append(NameMatch(run, frozenset().union(*closest), max(found[run]) == _WHOLE))
    return sorted(matches, key=lambda match: match.run)


_INNER, _OPENING, _WHOLE = 1, 2, 3


def _closeness(worded: Worded, run: Run, name: Name, first: int, stop: int, not_names: frozenset[str]) -> int:
    is_whole = (first, stop) == (0, len(name.words))
    closeness = _WHOLE if is_whole else _OPENING if first == 0 or name.kind == "file" else _INNER
    said = worded.words_of(run)
    own = [word for word in said if word not in FILLERS]
    if is_whole and (name.kind == "alias" or (name.kind == "file" and _is_file_name(worded, run))):
        return closeness
    if not own or (not is_whole and (said[-1] in FILLERS or said[0] in FILLERS)):
        return 0
    if any(not is_ordinary(word) and word not in not_names for word in own):
        return closeness
    is_framed = worded.is_framed(run)
    if all(is_generic(word) or word in OPENERS or word[0].isdigit() for word in own):
        is_company = is_whole and name.kind == "party" and worded.with_legal_form(run) != run
        return closeness if is_company else 0
    if closeness == _INNER or name.kind == "term":
        return 0
    is_capitalised = all(word.is_capitalised for word in worded.words[run.first : run.stop] if word.text in own)
    if len(own) > 1 and not all(is_stock_phrase(*pair) for pair in pairwise(own)):
        return closeness if is_whole or is_capitalised or is_framed else 0
    if not_names.issuperset(own):
        return closeness if is_whole and is_framed and name.kind == "party" else 0
    stands_out = is_capitalised and not worded.words[run.first].starts_sentence
    return (
        closeness
        if (is_framed and (stands_out or is_whole)) or (stands_out and is_whole and name.kind == "party")
        else 0
    )


def _is_file_name(worded: Worded, run: Run) -> bool:
    """A file called "payment.pdf" is not named by every question about payment."""
    has_extension = run.stop < len(worded.words) and worded.words[run.stop].start == worded.words[run.stop - 1].start
    return has_extension or (run.stop - run.first > 1 and any(map(str.isdigit, worded.words_of(run))))


def _shared_runs(worded: Worded, name: tuple[str, ...]) -> Iterator[tuple[Run, int, int]]:
    """Runs of the question that spell part of the name, however either is spaced, with where that part lies."""
    spelling, bounds = _spelled(name)
    for first, word in enumerate(worded.words):
        if word.text not in spelling:
            continue
        for offset, name_first in bounds.items():
            stop = first
            while stop < len(worded.words) and spelling.startswith(worded.word_at(stop), offset):
                offset += len(worded.word_at(stop))
                stop += 1
                if offset in bounds:
                    yield Run(first, stop), name_first, bounds[offset]


@lru_cache(maxsize=20_000)
def _spelled(name: tuple[str, ...]) -> tuple[str, dict[int, int]]:
    """The words run together, and which word begins at each offset."""
    return "".join(name), {len("".join(name[:at])): at for at in range(len(name) + 1)}
