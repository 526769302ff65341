"""Cuts the base model's 128,000 word pieces down to those that contracts and questions use."""

import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from tokenizers import Tokenizer

from eval.training.encoder import RERANKER
from qa_service.reading.tokens import plain
from retrieval.hub import pinned_file

_COMMONEST = 0.43  # of those kept; the base model lists its pieces by frequency


def trimmed_tokenizer(texts: Iterable[str], size: int) -> tuple[Tokenizer, list[int]]:
    """Also returns each piece's number in the base model. Single letters stay, so that any name can be spelt."""
    described = json.loads(Path(pinned_file(*RERANKER, "tokenizer.json")).read_bytes())
    described |= {"padding": None, "truncation": None, "added_tokens": []}  # "[SEP]" in a contract is only text
    whole, listed = Tokenizer.from_str(json.dumps(described)), described["model"]["vocab"]
    used = Counter(piece for text in texts for piece in set(whole.encode(plain(text)).ids))

    def need(at: int) -> tuple[bool, int]:
        piece = listed[at][0]
        is_basic = at < _COMMONEST * size or (len(piece) == 1 and piece < "\u2200")
        is_plain_word = piece[1:].isalpha() and piece.islower()
        return not is_basic, at // 8 if used[at] > 1 else at if is_plain_word else 3 * at

    kept = sorted(sorted(range(len(listed)), key=need)[:size])
    described["model"]["vocab"] = [[f"\0{at}", 0] if at < 3 else listed[at] for at in kept]
    return Tokenizer.from_str(json.dumps(described)), kept
