"""Grows a database of real contracts to any size, with copies that have other parties and noisy vectors.

Rows are written in bulk, as uploading 100,000 contracts would take hours. A copy has no original file.
"""

import json
import random
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID, uuid4

import numpy as np
from sqlalchemy import text
from sqlmodel import Session

from qa_service.database.connection import connect
from retrieval.bulk import copy_rows, copy_vectors, driver_connection
from retrieval.catalog import Card, find_cards, identity_as_json, identity_from
from retrieval.embedding import Vectors, unit
from retrieval.identity import Party
from retrieval.names import name_keys
from retrieval.naming.ordinary import is_ordinary
from retrieval.terms import stem
from retrieval.vector_index import rebuild_if_outgrown
from retrieval.word_vectors import DIMENSIONS

NOISE = 0.35  # its length beside a unit vector: a copy's cosine to the original is 0.94
_NAME_WORD = re.compile(r"\b[A-Za-z]{5,}\b")

_VARIANTS = """
    CREATE TEMPORARY TABLE variant (
        number integer, seed uuid, text_id uuid, filename varchar, identity json, name_keys varchar[], content varchar,
        document_id uuid DEFAULT gen_random_uuid(), version_id uuid DEFAULT gen_random_uuid()
    ) ON COMMIT DROP
"""
_COPY_VARIANTS = "COPY variant (number, seed, text_id, filename, identity, name_keys, content) FROM STDIN"
_INSERT_DOCUMENTS = """
    INSERT INTO document (id, collection_id, aliases, name_keys, created_at)
    SELECT v.document_id, collection_id, '{}', v.name_keys, now() + v.number * interval '1 microsecond'
    FROM variant v JOIN document ON document.text_id = seed ORDER BY v.number;

    INSERT INTO version (id, document_id, collection_id, number, filename, media_type, size, sha256, uploaded_by,
                         page_count, ocr_pages, ocr_waiting, created_at)
    SELECT v.version_id, v.document_id, collection_id, 1, v.filename, media_type, size, v.text_id, uploaded_by,
           version.page_count, 0, '{}', now()
    FROM variant v JOIN text ON text.id = seed JOIN version ON version.id = text.version_id ORDER BY v.number;

    INSERT INTO text (id, version_id, page_count, chunk_count, unread_pages, gaps, warnings, identity, ranker_version,
                      is_embedded, created_at)
    SELECT v.text_id, v.version_id, page_count, chunk_count, unread_pages, gaps, warnings, v.identity, ranker_version,
           is_embedded, now()
    FROM variant v JOIN text ON text.id = seed ORDER BY v.number;

    UPDATE document SET text_id = v.text_id FROM variant v WHERE id = v.document_id;

    INSERT INTO text_body (text_id, content, structure)
    SELECT v.text_id, v.content, structure FROM variant v JOIN text_body ON text_body.text_id = seed;

    INSERT INTO clause_label (text_id, clause_type, presence, sentences, confidences)
    SELECT v.text_id, clause_type, presence, sentences, confidences
    FROM variant v JOIN clause_label ON clause_label.text_id = seed ORDER BY v.number;

    INSERT INTO register_entry (document_id, changes, settled, changed_at, read_by, revision, document_ids, in_force,
                                to_review)
    SELECT v.document_id, 1, 1, now(), read_by, 1, ARRAY[v.document_id], '{}', '{}'
    FROM variant v JOIN document ON document.text_id = seed JOIN register_entry e ON e.document_id = document.id;

    INSERT INTO current_term (document_id, term, outcome, is_so, words, day, days, amount, currency, per, body)
    SELECT v.document_id, term, outcome, is_so, words, day, days, amount, currency, per, CAST(replace(replace(
        CAST(body AS text), CAST(document.id AS text), CAST(v.document_id AS text)
    ), CAST(seed AS text), CAST(v.text_id AS text)) AS json)
    FROM variant v JOIN document ON document.text_id = seed JOIN current_term t ON t.document_id = document.id
"""
_SLOW_TO_UPDATE = """
    SELECT format('DROP INDEX %I', indexname), indexdef FROM pg_indexes
    WHERE indexname IN ('ix_chunk_terms', 'ix_document_name_keys', 'ix_current_term_values')
"""
_BULK_SETTINGS = "SET maintenance_work_mem = '2GB'"


@dataclass(frozen=True)
class _Seed:
    card: Card
    content: str
    chunk_terms: list[list[str]]
    vectors: Vectors


@dataclass(frozen=True)
class _Variant:
    number: int
    seed: _Seed
    text_id: UUID
    renamed: Mapping[str, str]  # by word, in lower case


def own_words(party: Party) -> list[str]:
    """Those that tell it from other companies, and so are changed in each copy."""
    return [word for word in _NAME_WORD.findall(party.name.lower()) if not is_ordinary(word)]


def grow(database_url: str, contracts: int, *, with_index: bool = True) -> None:
    """Oldest first, contract n is then a copy of contract n modulo the number of real ones. Lists need no index."""
    chance, database = random.Random(0), connect(database_url)
    with Session(database) as session, session.begin():
        seeds = [_read_seed(session, card) for card in find_cards(session)]
        variants = [_vary(number, seeds[number % len(seeds)], chance) for number in range(len(seeds), contracts)]
        driver = driver_connection(session)
        indexes = driver.execute(_SLOW_TO_UPDATE).fetchall()
        for statement in (_BULK_SETTINGS, *(drop for drop, _ in indexes), _VARIANTS):
            driver.execute(statement)
        copy_rows(session, _COPY_VARIANTS, map(_variant_row, variants))
        driver.execute(_INSERT_DOCUMENTS)
        if with_index:
            copy_rows(session, "COPY chunk (text_id, position, terms) FROM STDIN", _chunk_rows(variants))
            copy_vectors(session, _noisy_vectors(variants))
        for _, create in indexes:
            driver.execute(create)
    with database.execution_options(isolation_level="AUTOCOMMIT").connect() as connection:
        connection.execute(text("VACUUM ANALYZE"))  # as autovacuum would have by now
        rebuild_if_outgrown(connection)
    database.dispose()


def _read_seed(session: Session, card: Card) -> _Seed:
    def column(query: str) -> list[Any]:
        return list(session.connection().execute(text(query), {"id": card.text_id}).scalars())

    [content] = column("SELECT content FROM text_body WHERE text_id = :id")
    chunk_terms = column("SELECT tsvector_to_array(terms) FROM chunk WHERE text_id = :id ORDER BY position")
    vectors = column("SELECT CAST(embedding AS real[]) FROM chunk_vector WHERE text_id = :id ORDER BY position")
    return _Seed(card, content, chunk_terms, np.array(vectors, np.float32).reshape(-1, DIMENSIONS))


def _vary(number: int, seed: _Seed, chance: random.Random) -> _Variant:
    def invented(length: int) -> str:  # as long as the word was, so that every span holds
        return "".join(chance.choice("aeiou" if at % 2 else "bcdfghjklmnprtvwxz") for at in range(length))

    words = sorted({word for party in seed.card.identity.parties for word in own_words(party)})
    return _Variant(number, seed, uuid4(), {word: invented(len(word)) for word in words})


def _renamed(written: str, renamed: Mapping[str, str]) -> str:
    def in_its_case(found: re.Match[str]) -> str:
        new = renamed[found[0].lower()]
        return new.upper() if found[0].isupper() else new.title()

    return re.sub(rf"(?ai)\b(?:{'|'.join(renamed)})\b", in_its_case, written) if renamed else written


def _variant_row(variant: _Variant) -> Sequence[Any]:
    seed, filename = variant.seed, f"contract-{variant.number}.pdf"
    identity = identity_as_json(seed.card.identity)
    for party in identity["parties"]:
        party["name"] = _renamed(party["name"], variant.renamed)
        party["terms"] = [_renamed(term, variant.renamed) for term in party["terms"]]
    keys, content = name_keys(identity_from(identity), filename, ()), _renamed(seed.content, variant.renamed)
    return variant.number, seed.card.text_id, variant.text_id, filename, json.dumps(identity), keys, content


def _chunk_rows(variants: Sequence[_Variant]) -> Iterator[Sequence[Any]]:
    for variant in variants:
        stems = {stem(old): stem(new) for old, new in variant.renamed.items()}
        for position, terms in enumerate(variant.seed.chunk_terms):
            yield variant.text_id, position, " ".join(map(stems.get, terms, terms))


def _noisy_vectors(variants: Sequence[_Variant]) -> Iterator[tuple[UUID, Vectors]]:
    chance = np.random.default_rng(0)
    for variant in variants:
        real = variant.seed.vectors
        yield variant.text_id, unit(real + chance.standard_normal(real.shape, np.float32) * NOISE / np.sqrt(DIMENSIONS))
