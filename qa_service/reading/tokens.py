"""A question and a passage as the one row of tokens that the reader takes."""

import re
from typing import NamedTuple

from tokenizers import Tokenizer

from qa_service.reading.passages import Passage

MOST_TOKENS = 288
OPEN, BREAK = 1, 2
_MOST_FOR_QUESTION, _MOST_FOR_HEADINGS, _MOST_FOR_LEAD_IN = 64, 16, 28
# Both keep every character in its place, so that tokens' offsets hold in the contract.
_PLAIN = str.maketrans("“”‘’–—\n\t\r\xa0", "\"\"''--    ")
_SHOUTED = re.compile(r"\b[A-Z]{2,}(?:[^A-Za-z]{1,4}[A-Z]+\b){2,}|\b[A-Z]{5,}\b")


class Row(NamedTuple):
    ids: list[int]
    first: int  # where the passage's own words begin
    offsets: list[tuple[int, int]]  # of each of those tokens, in `Passage.words`


def row_of(tokenizer: Tokenizer, question: str, passage: Passage) -> Row:
    asked, headings, lead_in, words = (
        tokenizer.encode(plain(each), add_special_tokens=False) for each in (question, *passage)
    )
    if len(leaning := lead_in.ids) > _MOST_FOR_LEAD_IN:
        leaning = leaning[: _MOST_FOR_LEAD_IN // 2] + leaning[-_MOST_FOR_LEAD_IN // 2 :]
    before = [OPEN, *asked.ids[-_MOST_FOR_QUESTION:], BREAK, *headings.ids[-_MOST_FOR_HEADINGS:], *leaning, BREAK]
    room = MOST_TOKENS - len(before) - 1
    return Row([*before, *words.ids[:room], BREAK], len(before), words.offsets[:room])


def plain(words: str) -> str:
    """Capitals break into many rare tokens, and disclaimers are written in them."""
    return _SHOUTED.sub(lambda run: run[0].title() if run[0].isalpha() else run[0].lower(), words.translate(_PLAIN))
