"""Teaches the word vectors: to rank passages as the default model does, and to put labelled answers first."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from scipy import sparse
from torch import Tensor, nn

from eval.training.reader.cases import Studied
from retrieval.clauses.features import Keys, Occurrences, Vocabulary, occurrences, word_key
from retrieval.clauses.weights import WEIGHTS, Linear
from retrieval.embedding import Embedder, Vectors, default_tokenizer
from retrieval.naming.ordinary import ORDINARY_WORDS_FILE
from retrieval.vectors import passages_of, sentences_of
from retrieval.word_vectors import DIMENSIONS, WordVectors

_PASSES, _CONTRACTS_A_STEP, _BORROWED = 12, 3, 256  # borrowed: questions about other contracts, which have no labels
_FEWEST_WITH_A_PAIR = 25  # contracts
_SHARPNESS = 25


class _Lesson(NamedTuple):
    words: sparse.csr_matrix  # a row for each chunk, then for each sentence
    taught: Tensor  # the default model's vectors of those
    questions: Tensor
    is_right: Tensor  # [question, row]
    is_chunk: Tensor


def english_words() -> list[str]:
    """The default model's whole words, and those that are common in contracts."""
    pieces = [each for each in default_tokenizer().get_vocab() if each.isascii() and len(each) > 1]
    return [each for each in (*pieces, *(WEIGHTS / ORDINARY_WORDS_FILE).read_text("utf-8").split()) if each.isalpha()]


def train_word_vectors(studied: Sequence[Studied], embedder: Embedder, known_words: Iterable[str]) -> WordVectors:
    """Each word starts from the model's vector of it, so that one that no contract here has still means something."""
    torch.manual_seed(0)
    texts = [each.contract.source.text for each in studied]
    found = [occurrences([*(each.text for each in passages_of(text)), *sentences_of(text)]) for text in texts]
    spelt = _spellings(known_words)
    vocabulary = _vocabulary(found, np.array(list(spelt), np.uint32))
    lessons = [_lesson(each, vocabulary.weigh(own)) for each, own in zip(studied, found, strict=True)]
    questions = torch.cat([each.questions for each in lessons])
    alone = torch.tensor(np.array([_alone(embedder, spelt.get(key)) for key in vocabulary.keys.tolist()]))
    is_word = alone.any(dim=1)
    alone[is_word] -= alone[is_word].mean(dim=0)

    sample = torch.cat([questions, *(each.taught[::8] for each in lessons)])
    basis = torch.linalg.svd(sample.T.cov()).U[:, :DIMENSIONS]
    asked, shared, bias = (nn.Parameter(each.clone()) for each in (basis, basis, torch.zeros(DIMENSIONS)))
    own = nn.Embedding.from_pretrained(torch.zeros(len(alone), DIMENSIONS), freeze=False, sparse=True)
    optimisers = [torch.optim.Adam([asked, shared, bias], lr=1e-3), torch.optim.SparseAdam(own.parameters(), lr=4e-3)]
    chance, steps = random.Random(0), _PASSES * len(lessons) // _CONTRACTS_A_STEP
    schedules = [torch.optim.lr_scheduler.LinearLR(each, 1, 0.02, steps) for each in optimisers]
    for _ in range(steps):
        batch = chance.sample(lessons, min(_CONTRACTS_A_STEP, len(lessons)))
        words = sparse.vstack([each.words for each in batch], format="csr")
        used, columns = map(torch.as_tensor, np.unique(words.indices, return_inverse=True))
        table = alone[used] @ shared + own(used)
        offsets, weights = torch.as_tensor(words.indptr[:-1]).long(), torch.as_tensor(words.data)
        said = nn.functional.embedding_bag(columns, table, offsets, mode="sum", per_sample_weights=weights) + bias
        borrowed = questions[torch.randint(len(questions), (_BORROWED,))]
        _loss(batch, nn.functional.normalize(said), asked, borrowed).backward()
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
    table, offset, projection = (each.detach().numpy() for each in (alone @ shared + own.weight, bias, asked))
    return WordVectors(vocabulary, Linear(table, offset), projection)


def _loss(batch: Sequence[_Lesson], said: Tensor, asked: Tensor, borrowed: Tensor) -> Tensor:
    def log_odds(questions: Tensor) -> Tensor:
        return _SHARPNESS * nn.functional.normalize(questions @ asked) @ said.T

    taught = (_SHARPNESS * borrowed @ torch.cat([each.taught for each in batch]).T).softmax(dim=1)
    total, is_chunk = nn.functional.cross_entropy(log_odds(borrowed), taught), torch.cat([b.is_chunk for b in batch])
    # Another contract may answer the question too, so a labelled answer competes only within its own.
    is_own = torch.block_diag(*(torch.ones_like(each.is_right) for each in batch))
    is_right = torch.block_diag(*(each.is_right for each in batch))
    odds = log_odds(torch.cat([each.questions for each in batch]))
    for kind in (is_chunk, ~is_chunk):
        every, right = (odds.masked_fill(~(each & kind), -1e4).logsumexp(dim=1) for each in (is_own, is_right))
        total = total + 0.25 * (every - right).sum() / max(len(odds), 1)
    return total


def _spellings(words: Iterable[str]) -> dict[int, str]:
    by_key = defaultdict(list)
    for word in words:
        by_key[word_key(word)].append(word)
    return {key: min(sorted(own), key=len) for key, own in by_key.items()}


def _alone(embedder: Embedder, word: str | None) -> Vectors:
    return embedder.embed_query(word) if word else np.zeros(embedder.dimensions, np.float32)


def _vocabulary(found: Sequence[Occurrences], words: Keys) -> Vocabulary:
    """The words, and the pairs of them that many contracts have."""
    seen, contracts = np.unique(np.concatenate([np.unique(each.keys) for each in found]), return_counts=True)
    return Vocabulary.of_keys(np.union1d(words, seen[contracts >= _FEWEST_WITH_A_PAIR]), found)


def _lesson(studied: Studied, words: sparse.csr_matrix) -> _Lesson:
    index, cases = studied.contract.index, [case for case in studied.cases if case.answers]
    assert index.vectors
    chunks, is_right = len(index.vectors.chunks), torch.zeros(len(cases), words.shape[0], dtype=torch.bool)
    for at, case in enumerate(cases):
        is_right[at, [*index.chunk_of_sentence[case.answers], *(chunks + each for each in case.answers)]] = True
    taught = np.vstack([index.vectors.chunks, index.vectors.sentences])
    questions = np.array([case.question.meaning for case in cases], np.float32).reshape(len(cases), taught.shape[1])
    return _Lesson(words, torch.tensor(taught), torch.tensor(questions), is_right, torch.arange(len(taught)) < chunks)
