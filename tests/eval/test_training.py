"""What needs torch is imported inside its test, since every process of the run imports this file."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from eval.datasets.everyday import Finder, fingerprint, load_everyday
from eval.opening import open_file
from eval.training.reader.cases import WRITTEN, Asker, Studied, by_file
from qa_service.asking.planning.tagger import ROLES, Tagger
from qa_service.reading.judge import JUDGE_FILE, Judge
from qa_service.reading.passages import Passage
from qa_service.reading.reader import Reader
from retrieval.embedding import QuantizedEmbedder
from retrieval.terms import words
from retrieval.vectors import sentences_of
from retrieval.word_vectors import WordVectors


def test_a_fingerprint_finds_its_words_however_they_are_set():
    content = "Rent is due.\nTenant shall pay\n  $1,200 (monthly)."
    [place] = Finder(content).places_of(fingerprint("SHALL PAY $1,200"))
    assert content[slice(*place)] == "shall pay\n  $1,200"


def test_every_label_on_the_invented_contracts_still_finds_its_words():
    asked = by_file(load_everyday(WRITTEN / "questions.jsonl"))
    for path in (WRITTEN / "contracts").iterdir():
        finder = Finder(open_file(path).source.text.content)
        assert all(finder.places_of(words) for each in asked[path.name] for words in each.evidence), path.name


def test_the_network_agrees_with_transformers_in_scores_and_gradients():
    import torch
    from transformers import AutoModelForSequenceClassification

    from eval.training.encoder import RERANKER, pretrained_encoder
    from eval.training.reader.network import pretrained_reader

    reference = AutoModelForSequenceClassification.from_pretrained(
        RERANKER[0], revision=RERANKER[1], dtype=torch.float32
    ).eval()
    network = pretrained_reader(pretrained_encoder(range(3000), reranker_share=1)).train()
    long, short = torch.randint(3000, (170,), generator=torch.Generator().manual_seed(0)).split([160, 10])
    own, wanted = network(torch.cat([short, long]), [10, 160])[0][1], reference(long[None]).logits[0, 0]
    assert own.item() == pytest.approx(wanted.item(), abs=1e-3)
    [got] = torch.autograd.grad(own, network.encoder.layers[8].widen.weight)
    [expected] = torch.autograd.grad(wanted, reference.deberta.encoder.layer[8].intermediate.dense.weight)
    assert torch.allclose(got, expected, atol=1e-3)


def test_the_recipe_writes_a_reader_that_loads_and_reads(tmp_path):
    from eval.training.reader import recipe

    embedder, asked = QuantizedEmbedder(), by_file(load_everyday(WRITTEN / "questions.jsonl"))
    asker, studied = Asker(embedder, []), []
    for at, name in enumerate(["adviser.md", "flat-lease.md", "freelancer.md"]):
        contract = open_file(WRITTEN / "contracts" / name, embedder)
        studied.append(Studied(contract, list(asker.everyday(contract, asked[name][::12])), is_spare=at > 0))
    assert [each.is_held_aside for each in studied] == [False, True, True]

    shortlister = recipe.fit_shortlist(studied, tmp_path)
    with ThreadPoolExecutor(2) as pool:
        recipe.train_reader(studied, shortlister, tmp_path, pool)
    reader = Reader(tmp_path)
    recipe.fit_outcomes(studied, shortlister, reader, tmp_path)

    passages = [Passage("", "", words) for words in ("The rent is $900 a month.", "Notices go by post.")]
    right, wrong = reader.read("How much is the rent?", passages)
    assert right.relevance > wrong.relevance
    assert np.isfinite(Judge.load(tmp_path / JUDGE_FILE).thresholds).all()


def test_the_planners_recipe_writes_a_tagger_that_tags_a_question_of_any_length(tmp_path):
    from eval.training.planner.recipe import questions_to_learn, train_planner

    train_planner(tmp_path, questions_to_learn(composed=20, times=0), layers=1)
    assert Tagger(tmp_path).tag("Which leases renew? " * 100).chances["role"].shape == (400, len(ROLES))


def test_word_vectors_learn_which_passage_answers_and_survive_saving(tmp_path, monkeypatch):
    from eval.training import word_vectors

    monkeypatch.setattr(word_vectors, "_PASSES", 60)
    monkeypatch.setattr(word_vectors, "_CONTRACTS_A_STEP", 1)
    embedder, asked = QuantizedEmbedder(), by_file(load_everyday(WRITTEN / "questions.jsonl"))
    contract = open_file(WRITTEN / "contracts" / "flat-lease.md", embedder)
    text, labelled = contract.source.text, asked["flat-lease.md"][:90]
    cases = [each for each in Asker(embedder, []).everyday(contract, labelled) if each.answers]
    trained = word_vectors.train_word_vectors([Studied(contract, cases)], embedder, set(words(text.content)))
    trained.save(tmp_path / "words.npz")
    loaded = WordVectors.load(tmp_path / "words.npz")
    said = loaded.of_passages(sentences_of(text))
    by_words = sum((said @ loaded.of_question(each.question.meaning)).argmax() in each.answers for each in cases)
    by_model = sum(
        (contract.index.vectors.sentences @ each.question.meaning).argmax() in each.answers for each in cases
    )
    assert by_words > by_model
