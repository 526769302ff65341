"""Plans a keyword search so that it reads only the chunks that can be among the best. Needs no database.

A chunk scores the sum of its matching terms' weights, so it need not have every word. A sample of the chunks shows
what score the best will reach, and the index is asked only for the sets of terms that reach it.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

WEIGHT_UNIT = 1_000_000  # weights are whole numbers, so that equal scores are equal
_LONGEST_QUERY = 150  # terms; the index evaluates all of a query for each chunk that it considers
_FEWEST_SAMPLED = 3

TermSets = Mapping[tuple[str, ...], int]  # how many chunks have just these of the query's terms


class Cut(NamedTuple):
    """Takes the chunks that score more than `floor`, and the first `share` of those that score just that."""

    floor: int
    share: float


def frequencies(sets: TermSets) -> Counter[str]:
    counts: Counter[str] = Counter()
    for terms, count in sets.items():
        counts.update(dict.fromkeys(terms, count))
    return counts


def weight(frequency: float, chunks: int) -> int:
    """BM25's idf, as Lucene has it."""
    return max(round(WEIGHT_UNIT * math.log(1 + (max(chunks - frequency, 0) + 0.5) / (frequency + 0.5))), 1)


def cuts(sample: TermSets, sampled_share: float, weights: Mapping[str, int], wanted: int) -> Iterator[Cut]:
    """The first should take about `wanted` chunks, each later one several times as many, and the last takes all."""
    by_score: Counter[int] = Counter()
    for terms, count in sample.items():
        by_score[sum(weights[term] for term in terms)] += count
    needed, above = wanted * sampled_share, 0
    for score, count in sorted(by_score.items(), reverse=True):
        while max(needed, _FEWEST_SAMPLED) <= above + count:
            relied_on = above if above >= _FEWEST_SAMPLED else 0  # one or two may be in the sample by chance
            yield Cut(score, min((needed - relied_on) / count, 1))
            needed *= 4
        above += count
    yield Cut(1, 1)


def any_of(terms: Iterable[str]) -> str:
    """As a tsquery. A term is letters, digits and full stops, so it needs no escaping."""
    return "|".join(f"'{term}'" for term in terms)


def reaching(score: int, weights: Mapping[str, int]) -> str:
    """A tsquery that every chunk with such a score matches, and few others. Empty where none can have it."""
    heaviest_first = sorted(weights.items(), key=lambda each: -each[1])
    query = _reaching(score, heaviest_first, 1)
    for depth in range(2, len(weights) + 1):
        if (stricter := _reaching(score, heaviest_first, depth)) == query or stricter.count("'") > 2 * _LONGEST_QUERY:
            break
        query = stricter
    return query


def _reaching(score: int, weights: Sequence[tuple[str, int]], depth: int) -> str:
    """One alternative for each term that could be a chunk's heaviest, naming at most `depth` terms together."""
    alternatives, left = [], sum(each for _, each in weights)
    for at, (term, own) in enumerate(weights):
        if left < score:
            break
        rest = f"&({_reaching(score - own, weights[at + 1 :], depth - 1)})" if own < score and depth > 1 else ""
        alternatives.append(any_of([term]) + rest)
        left -= own
    return "|".join(alternatives)
