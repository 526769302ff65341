"""What people call a contract: by the other side, and by its title."""

import re
from collections.abc import Iterable, Sequence
from uuid import UUID

from sqlmodel import Session, select

from retrieval.catalog import Card
from retrieval.names import bare_name, name_words
from retrieval.naming.ordinary import is_ordinary
from retrieval.tables import Collection

_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
_SMALL_WORDS = frozenset(["an", "and", "by", "for", "in", "of", "on", "or", "the", "to"])
_INITIALS = re.compile(r"L?L[CP]|P?PLC|AG|SA|NV|BV|USA?|UK|I[PT]|M?NDA|MSA|SOW|DPA|SLA|EULA|OEM|[IVX]+")
_LONGEST_PART = 80  # characters


def names_of_contracts(session: Session, cards: Iterable[Card]) -> dict[UUID, str]:
    own = dict(session.exec(select(Collection.id, Collection.own_companies)).all())
    return {card.document_id: contract_name(card, own.get(card.collection_id, ())) for card in cards}


def contract_name(card: Card, own_companies: Sequence[str]) -> str:
    """Until the collection has its own companies, every party may be the other side. The file is the last resort."""
    ours = [words for each in own_companies if (words := bare_name(each))]
    others = [name for name in card.party_names if not any(tuple(name_words(name)[: len(o)]) == o for o in ours)]
    parties = " and ".join(map(_tidy, (others or card.party_names)[:2]))
    return " – ".join(filter(None, [parties, _tidy(card.identity.title or "")])) or card.filename


def _tidy(words: str) -> str:
    words = heading(" ".join(words.split()))
    return words if len(words) <= _LONGEST_PART else f"{words[: _LONGEST_PART - 1]}…"


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def heading(title: str) -> str:
    """Contracts shout their titles and parties; a list of them should not."""
    return capital(_WORD.sub(lambda word: _unshouted(word[0]), title)) if title.isupper() else title


def _unshouted(word: str) -> str:
    lower = word.lower()
    if lower in _SMALL_WORDS:
        return lower
    return word if _INITIALS.fullmatch(word) or (len(word) <= 3 and not is_ordinary(lower)) else word.capitalize()
