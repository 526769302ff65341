"""A long, repetitive or look-alike contract must not take another's place."""

from collections import Counter
from types import SimpleNamespace
from uuid import UUID

import numpy as np
import pytest
from sqlalchemy import text

from retrieval import candidates
from retrieval.bulk import copy_rows, copy_vectors
from retrieval.candidates import EXACT_SEARCH_CHUNKS, keyword_candidates, vector_candidates
from retrieval.fusion import Hit, share_fairly
from retrieval.keyword_plan import weight
from retrieval.tables import Document, Text
from retrieval.vector_index import INDEX_PREFIX, indexed_part, start_index

DIMENSIONS = 24
SCANS = text(f"SELECT pg_stat_get_xact_numscans('{INDEX_PREFIX}20'::regclass)")


def build_index(session, dimensions):
    """As the job does, but within a transaction that is never committed."""
    part = f"(({indexed_part(dimensions)}) halfvec_ip_ops)"
    session.exec(text(f"CREATE INDEX {INDEX_PREFIX}20 ON chunk_vector USING ivfflat {part} WITH (lists = 20)"))


def services_agreement(customer, fee):
    return f"""MASTER SERVICES AGREEMENT

This Master Services Agreement is made between Halden Systems, Inc. ("Provider") and {customer} ("Customer").

1. Fees. Customer shall pay Provider an annual fee of {fee}.

2. Termination. Either party may terminate this Agreement on sixty (60) days' written notice.

3. Governing Law. This Agreement is governed by the laws of the State of Delaware.
"""


def test_a_273_chunk_contract_does_not_crowd_out_a_short_one(api, runtime):
    sale = "Notice to terminate a crate order needs written notice, and termination notice days run from the notice. "
    long = api.add("crates.md", f"## Crate Orders\n\n{sale * 6}\n\n" * 273)
    short = api.add("services.txt", services_agreement("Marlow Dairy LLC", "$48,000"))
    api.wait_for_jobs()
    with runtime.session() as session:
        assert session.get(Text, UUID(api.get(f"/documents/{long}").json()["text_id"])).chunk_count >= 273

    question = "How many days of written notice are needed to terminate?"
    results = api.send_json("/search", query=question, top_k=4)["results"]
    assert any(each["document_id"] == short and "sixty (60) days" in each["text"] for each in results)
    assert Counter(each["document_id"] for each in results)[long] <= 3
    assert len(api.send_json("/search", query=question, top_k=20)["results"]) == 20  # backfilled
    assert any("sixty (60) days" in each["supporting_quote"] for each in api.ask_all(question)["citations"])


def test_a_look_alike_does_not_lend_its_figures(api):
    fees = {"Marlow Dairy LLC": "$48,000", "Quillon Freight Ltd": "$310,000"}
    ids = {name: api.add(f"{number}.txt", services_agreement(name, fees[name])) for number, name in enumerate(fees)}
    for customer, other in (tuple(fees), tuple(reversed(fees))):
        for answer in (
            api.ask(ids[customer], "What is the annual fee?"),
            api.ask_all(f"What annual fee does {customer} pay Halden Systems?"),
        ):
            assert {citation["document_id"] for citation in answer["citations"]} == {ids[customer]}
            assert customer in answer["citations"][0]["parties"]
            assert fees[customer] in answer["answer"]
            assert fees[other] not in answer["answer"]


def test_5000_near_identical_chunks_do_not_hide_another_contract(api, runtime):
    documents = [api.add(f"{number}.txt", f"Contract number {number}.") for number in range(3)]
    crowd, wanted, unrelated = (UUID(api.get(f"/documents/{each}").json()["text_id"]) for each in documents)
    api.wait_for_jobs()
    random = np.random.default_rng(0)
    query = np.eye(DIMENSIONS, dtype=np.float32)[0]

    def planted(text_id, count, spread):
        vectors = query + random.normal(0, spread, (count, DIMENSIONS))
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return text_id, vectors

    with runtime.session() as session:  # never committed, so the other tests keep their index
        start_index(session, SimpleNamespace(name="planted", dimensions=DIMENSIONS))
        copy_vectors(session, [planted(unrelated, 200, 5), planted(crowd, 5000, 0.01), planted(wanted, 1, 0.1)])
        build_index(session, DIMENSIONS)
        for through_index in (False, True):
            # On a table this small the planner would rather sort, even where it may use the index.
            session.exec(text(f"SET LOCAL enable_sort = {not through_index}"))
            chunks = EXACT_SEARCH_CHUNKS + through_index
            hits = vector_candidates(session, query, [], chunks=chunks, cap=3, limit=60)
            assert bool(session.exec(SCANS).scalar_one()) == through_index
            assert [hit.text_id for hit in hits[:7]] == [crowd] * 3 + [wanted] + [unrelated] * 3


@pytest.mark.parametrize("dimensions", [4000, 4096, 8192])
def test_a_model_wider_than_the_index_is_searched_through_it_and_scored_whole(api, runtime, dimensions):
    text_id = UUID(api.get(f"/documents/{api.add('a.txt', 'Contract number 1.')}").json()["text_id"])
    api.wait_for_jobs()
    random = np.random.default_rng(0)
    query = random.normal(0, 1, dimensions).astype(np.float32)
    vectors = query + random.normal(0, 1, (60, dimensions)) * np.linspace(0.5, 20, 60)[:, None]
    query, vectors = query / np.linalg.norm(query), vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    with runtime.session() as session:  # never committed
        start_index(session, SimpleNamespace(name="wide", dimensions=dimensions))
        copy_vectors(session, [(text_id, vectors)])
        build_index(session, dimensions)
        session.exec(text("SET LOCAL enable_sort = false"))
        hits = vector_candidates(session, query, [], chunks=EXACT_SEARCH_CHUNKS + 1, cap=5, limit=5)
        assert session.exec(SCANS).scalar_one()
        assert [hit.position for hit in hits] == [0, 1, 2, 3, 4]
        assert [hit.score for hit in hits] == pytest.approx(vectors[:5] @ query, abs=1e-3)


def test_keyword_search_finds_what_scoring_every_chunk_would(api, runtime, monkeypatch):
    for number in range(12):
        api.add(f"{number}.txt", f"Contract number {number}.")
    api.wait_for_jobs()
    random = np.random.default_rng(0)
    shares = {"party": 0.7, "notice": 0.3, "day": 0.3, "breach": 0.1, "audit": 0.03, "escrow": 0.002}

    with runtime.session() as session:  # never committed
        *texts, hidden = session.exec(text("SELECT text_id FROM document")).scalars()
        session.exec(text("DELETE FROM chunk"))
        chunks = {
            (text_id, position): {term for term, share in shares.items() if random.random() < share}
            for text_id in [*texts, hidden]
            for position in range(200)
        }
        rows = ((*key, " ".join(terms)) for key, terms in chunks.items())
        copy_rows(session, "COPY chunk (text_id, position, terms) FROM STDIN", rows)
        chunks = {key: terms for key, terms in chunks.items() if key[0] != hidden}
        counts = Counter(term for terms in chunks.values() for term in terms)
        weights = {term: weight(count, len(chunks)) for term, count in counts.items()}

        def search(query, cap):
            hits = keyword_candidates(
                session, query, [Document.text_id != hidden], chunks=len(chunks), cap=cap, limit=20
            )
            return [hit[:2] for hit in hits]

        def expected(query, cap):
            scored = (Hit(*key, sum(weights[term] for term in terms & set(query))) for key, terms in chunks.items())
            ranked = sorted((hit for hit in scored if hit.score), key=lambda hit: (-hit.score, *hit[:2]))
            return [hit[:2] for hit in share_fairly(ranked, top_k=20, cap=cap)]

        pasted = [*shares, *map(str, range(4000))]
        for query in (["party"], ["escrow"], ["escrow", "party"], ["notice", "day"], [*shares], pasted, ["no"], []):
            for cap in (1, 3, 20):
                assert search(query, cap) == expected(query, cap)

        # With at most two terms, and one far the rarer, estimated weights give the same order.
        monkeypatch.setattr(candidates, "EXACT_SEARCH_CHUNKS", 0)
        monkeypatch.setattr(candidates, "_SAMPLED_CHUNKS", 800)
        for query in (["party"], ["escrow"], ["escrow", "party"], ["audit", "party"], ["no"]):
            assert search(query, 3) == expected(query, 3)
