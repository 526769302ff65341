from uuid import UUID

import numpy as np
import pytest
from sqlalchemy import text

from qa_service import shelf
from qa_service.llm.parallel import in_parallel
from retrieval import candidates, vector_index, vectors
from retrieval.embedding import Embedded, Embedder
from retrieval.vector_index import layout_of, start_if_needed
from retrieval.vectors import load_vectors
from tests.conftest import wait_until

CONTRACT = "1. Governing Law. This Agreement is governed by the laws of Ohio. Disputes go to its courts."


class Shortened(Embedder):
    """Another model, with other dimensions."""

    name, dimensions = "shortened", 96

    def __init__(self, whole):
        self.whole = whole

    def embed_query(self, query):
        return self.whole.embed_query(query)[:96]

    def embed_passages(self, passages):
        return [Embedded(each.vector[:96], each.sentences[:, :96]) for each in self.whole.embed_passages(passages)]


def text_of(api, document):
    return UUID(api.get(f"/documents/{document}").json()["text_id"])


def widths_in_index(api, runtime, document):
    api.wait_for_jobs()
    query = text("SELECT vector_dims(embedding) FROM chunk_vector WHERE text_id = :id")
    with runtime.database.connect() as connection:
        return connection.scalars(query, {"id": text_of(api, document)}).all()


def stored_vectors(api, runtime, document):
    with runtime.session() as session:
        return load_vectors(session, text_of(api, document), runtime.embedder)


@pytest.fixture
def embedded(runtime, monkeypatch):
    """The passages that the model is given."""
    given, embed = [], runtime.embedder.embed_passages
    monkeypatch.setattr(runtime.embedder, "embed_passages", lambda own: given.extend(own) or embed(own))
    return given


@pytest.fixture
def change_model(api, runtime):
    with pytest.MonkeyPatch.context() as patch:

        def change():
            api.wait_for_jobs()
            patch.setattr(runtime, "embedder", Shortened(runtime.embedder))
            patch.setattr(runtime, "shelf", type(runtime.shelf)(runtime.embedder))

        yield change
    api.send_json("/index/reembed")
    api.wait_for_jobs()


def test_an_upload_is_searched_by_meaning_with_no_run_of_the_model(api, runtime, embedded):
    for number in range(9):
        api.add(f"{number}.txt", f"1. Delivery. Supplier shall deliver {number} crates of apples to the warehouse.")
    document = api.add("a.txt", "1. Disputes. Any controversy shall be settled by binding arbitration in Ohio.")
    assert widths_in_index(api, runtime, document) == [128]
    assert api.get(f"/documents/{document}").json()["embedded"]
    assert api.send_json("/search", query="where would a lawsuit go")["results"][0]["document_id"] == document
    assert api.ask_all("Who delivers the apples?")["rows"]
    assert not embedded


def test_a_contract_is_embedded_once_when_first_asked_about_and_answers_alike_from_what_is_stored(
    api, runtime, embedded
):
    document = api.add("a.txt", CONTRACT)
    first, *_ = in_parallel(lambda _: api.ask(document, "Where do disputes go?"), range(4), at_once=4)
    wait_until(lambda: stored_vectors(api, runtime, document))
    runtime.shelf.clear()
    assert api.ask(document, "Where do disputes go?")["confidence"] == first["confidence"]
    assert len(embedded) == 1
    stored, [made] = stored_vectors(api, runtime, document), runtime.embedder.embed_passages(embedded[:1])
    assert np.diag(stored.sentences @ made.sentences.T) == pytest.approx([1, 1], abs=1e-3)


def test_a_contract_too_long_to_wait_for_is_read_by_word_vectors(api, runtime, embedded, monkeypatch):
    monkeypatch.setattr(vectors, "MOST_CHUNKS_TO_EMBED", 0)
    assert "its courts" in api.ask(api.add("a.txt", CONTRACT), "Where do disputes go?")["answer"]
    assert not embedded


def test_an_answer_about_many_does_not_depend_on_which_were_asked_about_before(api, runtime):
    documents = [api.add(f"{n}.txt", f"{CONTRACT} Room {n}.") for n in range(shelf.MOST_TO_EMBED + 1)]
    api.wait_for_jobs()
    plan = {"want": "answer", "questions": ["Where do disputes go?"]}
    before = api.send_json("/documents/qa-portfolio", plan=plan)["rows"]
    api.ask(documents[0], "Where do disputes go?")
    after = api.send_json("/documents/qa-portfolio", plan=plan)["rows"]
    assert [each["confidence"] for each in after] == [each["confidence"] for each in before]


def test_the_index_is_built_when_the_library_outgrows_a_scan_and_again_as_it_grows(api, runtime, monkeypatch):
    def grown_by(clauses):
        api.add(
            f"{clauses}.md",
            "".join(f"## Part {n}\n\n{f'Buyer takes lot {n} of {clauses}. ' * 30}\n\n" for n in range(clauses)),
        )
        api.wait_for_jobs()
        with runtime.database.begin() as connection:
            connection.execute(text("ANALYZE chunk_vector"))  # as autovacuum would
        api.add(f"after-{clauses}.txt", f"{CONTRACT} Room {clauses}.")
        api.wait_for_jobs()
        with runtime.database.connect() as connection:
            indexes = connection.scalar(text("SELECT count(*) FROM pg_indexes WHERE indexdef ~ 'ivfflat'"))
            return layout_of(connection).cells, indexes

    for module in (vector_index, candidates):
        monkeypatch.setattr(module, "EXACT_SEARCH_CHUNKS", 20)
    try:
        none, first, same, second = map(grown_by, (5, 25, 6, 120))
        assert none == (0, 0)
        assert first == same
        assert second[0] > 1.5 * first[0] > 0
        assert first[1] == second[1] == 1
        for number in range(3):
            api.add(f"{number}.txt", f"Contract number {number}.")
        assert "Ohio" in api.send_json("/search", query="jurisdiction")["results"][0]["text"]
    finally:
        api.send_json("/index/reembed")
        api.wait_for_jobs()


def test_vectors_of_other_word_vectors_are_dropped_at_start_up(api, runtime):
    document = api.add("a.txt", CONTRACT)
    api.wait_for_jobs()
    count = text("SELECT count(*) FROM text WHERE is_embedded AND id = :id").bindparams(id=text_of(api, document))
    with runtime.session() as session:  # never committed
        start_if_needed(session, runtime.embedder)
        assert session.exec(count).scalar_one() == 1
        session.exec(text("UPDATE embedding_model SET words = 'earlier'"))
        session.expire_all()
        start_if_needed(session, runtime.embedder)
        assert session.exec(count).scalar_one() == 0


def test_a_changed_model_is_noticed_and_reembedding_cures_it(api, runtime, change_model):
    before = api.add("a.txt", CONTRACT)
    change_model()
    after = api.add("b.txt", CONTRACT.replace("Ohio", "Utah"))
    health = api.get("/health").json()
    assert health["status"] == "degraded"
    assert "pincite reembed" in health["problems"][0]
    assert widths_in_index(api, runtime, after) == []  # two models' vectors are never mixed
    assert "Ohio" in api.ask(before, "Which law governs?")["answer"]
    assert len(api.send_json("/search", query="governing law")["results"]) == 2

    assert api.send_json("/index/reembed") == {"queued": 2}
    assert [widths_in_index(api, runtime, each) for each in (before, after)] == [[96]] * 2
    assert api.get("/health").json()["status"] == "ok"
    assert len(api.send_json("/search", query="jurisdiction")["results"]) == 2  # by meaning alone
