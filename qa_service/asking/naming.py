"""Narrows a question to the contracts that it names."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from string import ascii_lowercase
from uuid import UUID

from rapidfuzz import fuzz, process
from sqlalchemy import ColumnElement, String, any_, func, literal, literal_column
from sqlalchemy.dialects.postgresql import ARRAY, array
from sqlalchemy.orm import aliased
from sqlmodel import col, select

from qa_service.asking.mentions import cards_having, phrase_pattern
from qa_service.library.scope import Scope
from qa_service.reading.question import places_in
from qa_service.runtime import Runtime
from qa_service.telemetry import stage
from retrieval.bulk import is_among
from retrieval.catalog import IDENTITY, Card, find_cards
from retrieval.contract_text import Span
from retrieval.identity import Identity, Party
from retrieval.names import Name, bare_name, names_of, without_legal_form
from retrieval.naming.kinds import kinds_named, names_one_kind, of_the_kind
from retrieval.naming.matching import NameMatch, keys_to_look_up, match_names
from retrieval.naming.ordinary import CONTRACT_NOUNS, FILLERS, KIND_WORDS, is_ordinary
from retrieval.naming.phrases import Run, name_like_phrases, read_words
from retrieval.naming.stripping import without_names
from retrieval.tables import Document, Text

_COMPARES = re.compile(r"(?i)\b(?:compar\w+|contrast|versus|vs|differ\w*|side by side|respectively|which (?:one|of))\b")
_PAIRS = re.compile(r"(?i)\b(?:between|among)\b")
_MOST_TEXTS_TO_READ = 40  # a phrase that more contracts hold is a subject, and names none of them
_SUGGESTIONS, _NEAR = 3, 70
_MOST_COMPARED = 1000  # contracts; among more, a name is suggested only if a word of it is at most a letter off
_LONGEST_WORD, _MOST_WORDS = 20, 3


@dataclass
class Naming:
    question: str  # without the names
    documents: list[UUID] | None = None  # in the order in which they were named; None where it names none
    strangers: list[str] = field(default_factory=list)  # names that no contract in scope has
    near_misses: set[UUID] = field(default_factory=set)  # contracts that share part of a stranger's name
    subjects: list[str] = field(default_factory=list)  # names that it asks about: "Which contracts mention Azure?"
    compares: bool = False
    notes: list[str] = field(default_factory=list)


def stranger_note(naming: Naming, suggestions: list[str]) -> list[str]:
    if not naming.strangers:
        return []
    nearest = f" The nearest names are: {'; '.join(suggestions)}." if suggestions else ""
    return [f"No contract in scope is with {' or '.join(naming.strangers)}.{nearest}"]


class Namer:
    def __init__(self, runtime: Runtime, scope: Scope, question: str) -> None:
        self._runtime, self._session, self._scope = runtime, scope.session, scope
        self._worded = read_words(question)
        self._places = places_in(question)

    @stage("scope")
    def resolve(self, *, is_sweep: bool = False, is_search: bool = False, compares: bool = False) -> Naming:
        worded = self._worded
        own = self._own_companies()
        matches = [match for match in self._known_names(own) if not any(map(match.run.overlaps, own))]
        naming = Naming(worded.text, compares=compares or bool(_COMPARES.search(worded.text)))
        phrases = [run for run in name_like_phrases(worded) if not any(map(run.overlaps, own))]
        unexplained = [run for run in phrases if not self._is_explained(run, matches)]
        is_named = any(not any(map(match.run.overlaps, unexplained)) for match in matches)
        removed = list(own)
        for run in unexplained:
            partial = [match for match in matches if match.run.overlaps(run)]
            matches = [match for match in matches if match not in partial]
            is_party = worded.is_framed(run) or bool(partial) or (naming.compares and is_named)
            if self._places.issuperset(self._own_words(run)):
                continue
            is_subject = not is_party and (is_named or is_sweep or is_search or self._is_acronym(run))
            if is_subject or (holders := self._holders(run, partial)) is None:
                naming.subjects.append(worded.shown(run))
            elif holders and not is_party:
                naming.documents = sorted({*holders, *(naming.documents or ())})
                naming.notes.append(f"Only contracts that mention {worded.shown(run)} were examined.")
            elif holders:
                matches.append(NameMatch(run, holders, is_whole=True))
            elif not self._is_in_one_of(run, matches):
                naming.strangers.append(worded.shown(run))
                naming.near_misses |= {document for match in partial for document in match.documents}
                removed.append(run)
        matches.sort(key=lambda match: match.run)
        if matches:
            naming.documents = self._narrowed_by_kind(self._chosen(matches, naming), matches)
        elif not is_sweep and not naming.strangers and naming.documents is None:
            naming.documents = self._by_kind_alone()
        if removed := removed + [match.run for match in matches]:
            naming.question = without_names(worded, removed)
        return naming

    def suggestions(self, strangers: list[str]) -> dict[str, UUID]:
        """The nearest names among the contracts in scope, each with a contract that has it."""
        some = select(Document.id).where(*self._scope.conditions).limit(_MOST_COMPARED)
        alike = some.where(_has_any([key for each in strangers[:_SUGGESTIONS] for key in _misspellings(each)]))
        compared = {*self._session.exec(some), *self._session.exec(alike)}
        query = select(Document.id, Document.aliases, IDENTITY["parties"]).where(is_among(Document.id, compared))
        query = query.join(Text, col(Text.id) == Document.text_id).order_by(col(Document.created_at))
        known = {
            name: document_id
            for document_id, aliases, parties in self._session.exec(query)
            for name in (*(party["name"] for party in parties), *aliases)
        }
        names, bare = list(known), list(map(_bare, known))
        scored = [
            (score, names[at])
            for stranger in strangers
            for _, score, at in process.extract(_bare(stranger), bare, scorer=fuzz.WRatio, score_cutoff=_NEAR)
        ]
        nearest = list(dict.fromkeys(name for _, name in sorted(scored, reverse=True)))[:_SUGGESTIONS]
        return {name: known[name] for name in nearest}

    def _known_names(self, own: list[Run]) -> list[NameMatch]:
        """Pairs of words first, so that "Acme Technologies" does not fetch every other company's "Technologies"."""
        names, matches = list[tuple[UUID, Name]](), list[NameMatch]()
        for length in (2, 1):
            known = [*own, *(each.run for each in matches if each.run.stop - each.run.first > 1)]
            keys, of_aliases = keys_to_look_up(self._worded, length, known)
            is_aliased = col(Document.aliases) != literal_column("'{}'")
            is_named = _has_any(keys) | (is_aliased & col(Document.name_keys).bool_op("&&")(_as_array(of_aliases)))
            cards = find_cards(self._session, *self._scope.conditions, is_named) if keys or of_aliases else []
            names += [
                (card.document_id, name)
                for card in cards
                for name in names_of(card.identity, card.filename, card.aliases)
            ]
            matches = match_names(self._worded, names, self._places)
        return matches

    def _own_companies(self) -> list[Run]:
        companies = [name for listed in self._scope.own_companies.values() for name in listed]
        parties = [Party(name, Span(0, 0)) for name in companies]
        names = [(UUID(int=0), name) for name in names_of(Identity(parties=parties), "", ())]
        return [match.run for match in match_names(self._worded, names, self._places)]

    def _own_words(self, run: Run) -> list[str]:
        return [word for word in self._worded.words_of(run) if word not in FILLERS]

    def _is_acronym(self, run: Run) -> bool:
        shown = self._worded.shown(run)
        return len(shown) <= 5 and shown.rstrip("s").isupper()

    def _is_explained(self, run: Run, matches: list[NameMatch]) -> bool:
        """Whether known names account for all of it, as they do for "Acme Inc." and "Acme/Borealis"."""
        inside = [match for match in matches if match.run.overlaps(run)]
        outside = (at for at in range(*run) if not any(match.run.holds(Run(at, at + 1)) for match in inside))
        left = [word for word in map(self._worded.word_at, outside) if word not in FILLERS]
        opening = self._worded.words[run.first]
        is_long = any(match.run.stop - match.run.first > 1 for match in inside)
        if is_long and opening.starts_sentence and left[:1] == [opening.text] and is_ordinary(opening.text):
            left = left[1:]
        is_one_name = len(inside) == 1 or all(match.is_whole for match in inside) or _shared(inside)
        return bool(inside and is_one_name) and all(word in KIND_WORDS or word in CONTRACT_NOUNS for word in left)

    def _holders(self, run: Run, partial: list[NameMatch]) -> frozenset[UUID] | None:
        """Contracts whose text has the phrase, as a party may have been missed. None where too many have it."""
        bare = without_legal_form(self._worded.words_of(run))
        cards = cards_having(self._scope, " ".join(bare), most=5 * _MOST_TEXTS_TO_READ)
        if len(cards) > _MOST_TEXTS_TO_READ and not all(map(is_ordinary, bare)):
            return None
        phrase = phrase_pattern(" ".join(bare))
        holders = {card.document_id for card in cards if phrase.search(self._text_of(card))}
        by_name = {document for match in partial for document in match.documents}
        return frozenset(holders & by_name or holders or self._named_in_part(partial, cards))

    def _named_in_part(self, partial: list[NameMatch], having_all: list[Card]) -> set[UUID]:
        """ "Acme Cloud" may be the Acme whose contract speaks of its cloud; "Acme Paper Mills" is someone else."""
        whole = [match for match in partial if match.is_whole and self._is_distinctive(match.run)]
        named = {document for match in whole for document in match.documents}
        return named & {card.document_id for card in having_all}

    def _is_distinctive(self, run: Run) -> bool:
        return not all(map(is_ordinary, self._own_words(run)))

    def _is_in_one_of(self, run: Run, matches: list[NameMatch]) -> bool:
        """Whether a contract that is named otherwise has all its words, if not in that order."""
        named = {document for match in matches for document in match.documents}
        if not 0 < len(named) <= _MOST_TEXTS_TO_READ or not self._is_distinctive(run):
            return False
        texts = map(self._text_of, find_cards(self._session, is_among(Document.id, named)))
        return any(all(word in text for word in self._own_words(run)) for text in map(str.casefold, texts))

    def _text_of(self, card: Card) -> str:
        return self._runtime.shelf.source(self._session, card).text.content

    def _chosen(self, matches: list[NameMatch], naming: Naming) -> list[UUID]:
        """ "A and B" is the contract that has both, unless they are compared or there is none."""
        votes = Counter(document for documents in dict.fromkeys(m.documents for m in matches) for document in documents)
        in_order = list(dict.fromkeys(document for match in matches for document in sorted(match.documents)))
        best = [document for document in in_order if votes[document] == max(votes.values())]
        left_out = [match for match in matches if not match.documents & set(best)]
        if naming.compares and not (_PAIRS.search(self._worded.text) and len(matches) > 2):
            return in_order
        if len(matches) == 2 and not _shared(matches) and _PAIRS.search(self._worded.text):
            naming.notes.append("No one contract is between these parties, so the contracts of each were examined.")
        return [document for document in in_order if document in best or any(document in m.documents for m in left_out)]

    def _narrowed_by_kind(self, documents: list[UUID], matches: list[NameMatch]) -> list[UUID]:
        if len(documents) < 2 or not (kinds := kinds_named(self._worded)):
            return documents
        cards = find_cards(self._session, is_among(Document.id, documents))
        groups = ([card for card in cards if card.document_id in match.documents] for match in matches)
        kept = {card.document_id for group in groups for card in of_the_kind(group, kinds) or group}
        return [document for document in documents if document in kept]

    def _by_kind_alone(self) -> list[UUID] | None:
        kinds = kinds_named(self._worded) if names_one_kind(self._worded) else set()
        cards = find_cards(self._session, *self._scope.conditions, _has_any(sorted(kinds))) if kinds else []
        return [card.document_id for card in of_the_kind(cards, kinds)] or None


def _has_any(keys: list[str]) -> ColumnElement[bool]:
    """A look in the index for each. The planner keeps no statistics of names, and for many would scan every row."""
    wanted, other = func.unnest(_as_array(keys)).table_valued("key").render_derived(), aliased(Document)
    having = select(other.id).where(col(other.name_keys).bool_op("@>")(array([wanted.c.key]))).correlate(wanted)
    each = select(func.unnest(func.array(having.scalar_subquery()))).select_from(wanted)
    return col(Document.id) == any_(func.array(each.scalar_subquery()))


def _as_array(keys: list[str]) -> ColumnElement[list[str]]:
    return literal(keys, ARRAY(String))


def _misspellings(name: str) -> list[str]:
    """Its own words, each also with any one letter added, dropped, changed or swapped."""
    own = [word for word in bare_name(name) if not is_ordinary(word) and len(word) <= _LONGEST_WORD][:_MOST_WORDS]
    parts = [(word[:at], word[at:]) for word in own for at in range(len(word) + 1)]
    changed = (head + new + tail[cut:] for head, tail in parts for new in ("", *ascii_lowercase) for cut in (0, 1))
    return [*changed, *(head + tail[1::-1] + tail[2:] for head, tail in parts)]


def _shared(matches: list[NameMatch]) -> frozenset[UUID]:
    return frozenset.intersection(*(match.documents for match in matches)) if matches else frozenset()


@lru_cache(maxsize=100_000)
def _bare(name: str) -> str:
    return " ".join(bare_name(name))
