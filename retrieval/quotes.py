"""Finds a quote in a text, forgiving typography and nothing else.

Both sides are cut into tokens (words, numbers and marks) and folded. A match has the same characters
in the same tokens, so "1.5%" is not "15%" and "notable" is not "not able". There is no fuzzy matching.
"""

import unicodedata
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate

import regex

from retrieval.contract_text import ContractText, Span
from retrieval.page_markers import without_page_markers

_DASH = r"[\p{Pd}\u2212]"
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"  # scripts without word gaps
_LETTER = rf"[[\p{{L}}\p{{M}}]--[{_UNSPACED}]]"
_TOKEN = regex.compile(
    rf"""
      (?: (?<![\w\p{{Pd}}%)\]]) {_DASH} (?=\p{{Sc}}?\d) )?    # a minus sign belongs to its number,
      (?: \p{{Sc}} | (?:(?<![\w.)])\.)? \d+ (?:[.,:/]\d+)* )  # and so do its separators
    | [{_UNSPACED}] \p{{M}}*
    | {_LETTER}+ (?: \p{{Cf}}+ {_LETTER}+ )*
    | [^\s\p{{Pd}}\u2212\p{{C}}\p{{Pi}}\p{{Pf}}'"`´′″„‚_•·]   # any other mark but dashes, quotes and bullets
    """,
    regex.VERBOSE | regex.V1,
)
_INVISIBLE = regex.compile(r"\p{Cf}")
_BROKEN_WORD = regex.compile(rf"(?:{_DASH}|\u00ad)\s+")  # a hyphen that may be there only for the line's end
_ONE_WORD = regex.compile(r"[-\u2010\u2011\u00ad]\n?|['’]|")  # what joins tokens in non-exclusive, can't, 10b
_NEGATIONS = frozenset({"not", "no", "never", "non", "neither", "nor", "cannot", "不", "非", "未", "无"})
_SCALES = frozenset({"hundred", "thousand", "million", "billion", "trillion"})
_TENS = frozenset({"twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"})
_UNITS = frozenset({"one", "two", "three", "four", "five", "six", "seven", "eight", "nine"})
_TEENS = frozenset(
    {"ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"}
)
_NUMBER_WORDS = _UNITS | _TEENS | _TENS | _SCALES
_REST_OF_NUMBER = regex.compile(r"\d{3}(?:[.,]\d+)?|\d+[/⁄]\d+")  # as in 1 000 000 and 2 1/2
_MARGIN = 120  # characters; enough to see past a page marker
_SHORTEST_CACHED = 5_000  # characters, so that chunks do not push whole contracts out


@dataclass(frozen=True)
class _Tokens:
    source: str
    starts: Sequence[int]
    ends: Sequence[int]
    words: list[str]
    skeleton: str  # the words with nothing between them
    bounds: Sequence[int]  # where each word begins in the skeleton, and the skeleton's length

    def gap(self, position: int) -> str:
        """What stands between a token and the one before it."""
        return self.source[self.ends[position - 1] : self.starts[position]]

    def may_join(self, position: int) -> bool:
        letters = self.words[position - 1].isalpha() and self.words[position].isalpha()
        return letters and _BROKEN_WORD.fullmatch(self.gap(position)) is not None

    def splits_word_or_number(self, position: int) -> bool:
        """Whether a quote that begins or ends just before this token would take only part of something."""
        if position in (0, len(self.words)):
            return False
        return self._splits_word(position) or self._splits_number(position)

    def _splits_word(self, position: int) -> bool:
        before, after = self.words[position - 1], self.words[position]
        if regex.match(f"[{_UNSPACED}]", before) or regex.match(f"[{_UNSPACED}]", after):
            return False
        gap = self.gap(position)
        return before[-1].isalnum() and after[0].isalnum() and bool(_ONE_WORD.fullmatch(gap))

    def _splits_number(self, position: int) -> bool:
        before, after, gap = self.words[position - 1], self.words[position], self.gap(position)
        if "\n\n" in gap:
            return False
        if before[-1].isdigit():
            is_range = after[0].isdigit() and regex.fullmatch(_DASH, gap)
            goes_on = len(gap) == 1 and _REST_OF_NUMBER.fullmatch(after)
            return bool(after in _SCALES or after == "%" or is_range or goes_on)
        if before.startswith("-"):  # -$5
            return True
        if "and" in (before, after):  # one hundred and fifty
            at = position if after == "and" else position - 1
            return (
                0 < at < len(self.words) - 1 and self.words[at - 1] in _SCALES and self.words[at + 1] in _NUMBER_WORDS
            )
        return (before in _TENS | _SCALES and after in _NUMBER_WORDS) or (before in _NUMBER_WORDS and after in _SCALES)

    def follows_negation(self, position: int) -> bool:
        if position == 0 or "\n\n" in self.gap(position) or not self.words[position][0].isalnum():
            return False
        before = self.words[position - 1]
        return before in _NEGATIONS or (before == "t" and position > 1 and self.gap(position - 1) in ("'", "’"))


def find_quote(text: ContractText, quote: str, within: Span | None = None) -> Span | None:
    """The first place where the text says exactly this, or None."""
    wanted = _tokenize(quote)
    if not any(word[-1].isalnum() for word in wanted.words):
        return None
    # Tokens are cut from a little more than the span, to see what its edges would split.
    first, last = within or (0, len(text.content))
    offset = max(first - _MARGIN, 0)
    inner, around = Span(first - offset, last - offset), slice(offset, last + _MARGIN)
    printed, unmarked = text.content[around], without_page_markers(text.content)[around]
    found = _search(_tokens_of(unmarked), wanted, inner)
    if found is None and printed != unmarked:
        found = _search_with_markers(printed, unmarked, wanted, inner)
    if found is None and text.echoes:  # a row as it stands on the page, without its columns' headings
        found = _search(_tokens_of(text.as_printed[around]), wanted, inner)
    if found:
        return _with_outer_marks(text.content, quote, Span(found.start + offset, found.end + offset))
    return _find_across_furniture(text, wanted) if within is None and text.furniture else None


def _search_with_markers(printed: str, unmarked: str, wanted: _Tokens, within: Span) -> Span | None:
    """The quote may have copied a page marker. Its other words must pass too: a marker must not hide a "not"."""
    found = _search(_tokens_of(printed), wanted, within)
    own = _tokenize(unmarked[found.start : found.end] if found else "")
    return found if found and own.words and _search(_tokens_of(unmarked), own, found) else None


def _find_across_furniture(text: ContractText, wanted: _Tokens) -> Span | None:
    """Someone who copies across a page break copies the footer too."""
    pieces, inserted, done = [], [], 0
    length = 0
    for offset, words in text.furniture:
        pieces += [text.content[done:offset], f" {words} "]
        length += offset - done
        inserted.append(Span(length, length + len(words) + 2))
        length, done = inserted[-1].end, offset
    printed = "".join(pieces) + text.content[done:]
    found = _search(_tokens_of(printed), wanted, Span(0, len(printed)))
    if found is None or any(span.start <= edge < span.end for span in inserted for edge in (found[0], found[1] - 1)):
        return None
    start, end = (edge - sum(span.end - span.start for span in inserted if span.end <= edge) for edge in found)
    # The body's own words must pass as a quote too: a footer must not hide the "not" before them.
    return find_quote(text, text.content[start:end], Span(start, end))


def _search(text: _Tokens, quote: _Tokens, within: Span) -> Span | None:
    at = -1
    while (at := text.skeleton.find(quote.skeleton, at + 1)) >= 0:
        first, after = bisect_left(text.bounds, at), bisect_right(text.bounds, at + len(quote.skeleton)) - 1
        if text.bounds[first] != at or text.bounds[after] != at + len(quote.skeleton):
            continue
        span = Span(text.starts[first], text.ends[after - 1])
        if (
            within.start <= span.start
            and span.end <= within.end
            and _same_words(text, range(first + 1, after), quote, at)
            and not (text.splits_word_or_number(first) or text.splits_word_or_number(after))
            and not text.follows_negation(first)
        ):
            return span
    return None


def _same_words(text: _Tokens, inner: range, quote: _Tokens, at: int) -> bool:
    """Both sides break into words at the same places, but for hyphens at a line's end."""
    ours = {text.bounds[position] - at: position for position in inner}
    theirs = {quote.bounds[position]: position for position in range(1, len(quote.words))}
    return all(text.may_join(ours[bound]) for bound in ours.keys() - theirs.keys()) and all(
        quote.may_join(theirs[bound]) for bound in theirs.keys() - ours.keys()
    )


def _with_outer_marks(content: str, quote: str, span: Span) -> Span:
    """Takes in the quotation marks at the edges, where the quote had them too."""
    marks, quote = "\"'“”‘’", quote.strip()
    opens = quote[0] in marks and span.start > 0 and content[span.start - 1] in marks
    closes = quote[-1] in marks and span.end < len(content) and content[span.end] in marks
    return Span(span.start - opens, span.end + closes)


def _fold(token: str) -> str:
    if token.isascii():
        return token.lower()
    folded = unicodedata.normalize("NFKC", _INVISIBLE.sub("", token)).casefold()
    return regex.sub(_DASH, "-", folded).replace("×", "x")


def _tokenize(source: str) -> _Tokens:
    # Arrays and shared words, so that even the longest contract's tokens can stay in memory between quotes.
    starts, ends, words, fold = array("I"), array("I"), [], cache(_fold)
    for match in _TOKEN.finditer(source):
        starts.append(match.start())
        ends.append(match.end())
        words.append(fold(match[0]))
    return _Tokens(source, starts, ends, words, "".join(words), array("I", accumulate(map(len, words), initial=0)))


_recently_tokenized = lru_cache(maxsize=4)(_tokenize)


def _tokens_of(source: str) -> _Tokens:
    return _recently_tokenized(source) if len(source) >= _SHORTEST_CACHED else _tokenize(source)
