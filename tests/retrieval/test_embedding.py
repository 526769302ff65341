import os
import shutil
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import numpy as np
import pytest
from huggingface_hub.constants import HF_HUB_CACHE

from ingest.prepare import prepare
from retrieval.contract_text import Span
from retrieval.embedding import DEFAULT_MODEL, Passage, QuantizedEmbedder, ReferenceEmbedder
from retrieval.vectors import passages_of

QUESTIONS = ["Which law governs?", "When must materials be returned?", "Can the agreement be assigned?"]


@pytest.fixture(scope="module")
def quantized():
    return QuantizedEmbedder()


@pytest.fixture(scope="module")
def reference():
    return ReferenceEmbedder(DEFAULT_MODEL)


@pytest.fixture(scope="module")
def passages():
    name = "tamarind-labs-nda.md"
    return passages_of(prepare(name, (files("qa_service") / "samples" / name).read_bytes()).text)


def test_the_int8_model_agrees_with_sentence_transformers(quantized, reference, passages):
    passages = [*passages, Passage("Société Générale 支付 fees. " * 200)]  # longer than the model reads
    ours, theirs = (model.embed_passages(passages) for model in (quantized, reference))
    assert [each.sentences.shape for each in ours] == [each.sentences.shape for each in theirs]
    ours, theirs = (np.array([each.vector for each in embedded]) for embedded in (ours, theirs))
    assert (ours * theirs).sum(axis=1).min() > 0.97
    for question in QUESTIONS:
        our_query, their_query = quantized.embed_query(question), reference.embed_query(question)
        assert our_query @ their_query > 0.97
        assert (ours @ our_query).argmax() == (theirs @ their_query).argmax()


def test_a_vector_does_not_depend_on_its_batch(quantized, passages):
    assert (quantized.embed_passages(passages)[1].vector == quantized.embed_passages(passages[1:2])[0].vector).all()


def test_each_sentence_gets_a_unit_vector_even_past_what_the_model_reads(quantized):
    law, fee = "Ohio law governs this agreement. ", "Invoices are payable in thirty days. "
    text = law + fee * 60
    spans = [Span(0, len(law)), Span(len(law), len(law + fee)), Span(len(text) - len(fee), len(text))]
    [embedded] = quantized.embed_passages([Passage(text, spans)])
    assert np.linalg.norm(embedded.sentences, axis=1) == pytest.approx([1, 1, 1], abs=1e-5)
    assert (embedded.sentences @ quantized.embed_query("Which law governs?")).argmax() == 0


@pytest.mark.usefixtures("quantized", "reference")  # which have downloaded the models
@pytest.mark.parametrize(
    ("repository", "loading"),
    [("Xenova/all-MiniLM-L6-v2", "QuantizedEmbedder()"), (DEFAULT_MODEL, "ReferenceEmbedder(DEFAULT_MODEL)")],
)
def test_a_later_push_to_the_hub_changes_neither_the_model_nor_its_name(tmp_path, repository, loading):
    program = f"import gc; gc.disable(); from retrieval.embedding import *; print({loading}.name)"
    folder = f"models--{repository.replace('/', '--')}"
    cache = shutil.copytree(Path(HF_HUB_CACHE, folder), tmp_path / folder)
    (cache / "snapshots" / ("0" * 40)).mkdir()
    (cache / "refs").mkdir(exist_ok=True)
    (cache / "refs" / "main").write_text("0" * 40)
    environment = os.environ | {"HF_HUB_CACHE": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    name = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    assert name.strip() == "sentence-transformers/all-MiniLM-L6-v2"  # as indexes have it


def test_onnxruntime_reports_to_nobody(tmp_path):
    """Its telemetry is native code, whose connections no test can see. It begins by keeping an id in the cache."""
    environment = {"HF_HUB_CACHE": HF_HUB_CACHE, "HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    program = "from retrieval.embedding import QuantizedEmbedder; QuantizedEmbedder().embed_query('law')"
    inherited = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    subprocess.run([sys.executable, "-c", program], env=inherited | environment, check=True)
    assert not list(tmp_path.rglob("*onnxruntime*"))
