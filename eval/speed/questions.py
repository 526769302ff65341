"""Times the same questions against a small database and a large one."""

import random
import statistics
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle
from typing import Any, NamedTuple

import httpx

from eval.operations.load import QUESTIONS
from eval.speed.corpus import own_words
from retrieval.catalog import Card

ABOUT_ONE = (*QUESTIONS, "Does it renew automatically?")
SEARCHES = (
    "insurance",
    "agreement term",
    "written notice",
    "source code escrow",
    "late payment interest",
    "force majeure pandemic",
    "terminate for convenience",
    "exclusive distributor in the territory",
    "return of confidential information",
    "limitation of liability for consequential damages",
    "right to audit books and records",
    "minimum purchase quantities each year",
    "who owns improvements to the product",
    "arbitration in New York",
    "product recall costs",
    "price increase after the first year",
    "use of trademarks and logos in advertising",
    "independent contractors, not partners or agents",
    "either party may terminate on thirty days written notice if the other party is in material breach",
    "what happens to unsold inventory when the contract ends",
)
SWEEPS = (
    "Which contracts have audit rights?",
    "Which contracts require insurance?",
    "Which contracts have a renewal term?",
    "Which contracts have a non-compete?",
    "Which contracts restrict assignment?",
    "Which contracts can be terminated for convenience?",
    "Which contracts have no governing law clause?",
    "Which contracts have liquidated damages?",
    "Which contracts grant a licence?",
    "Which contracts have a change of control clause?",
)
SWEEPS_WITH_A_CONDITION = (
    "Which contracts renew automatically?",
    "Which contracts are governed by Delaware law?",
    "Which contracts need more than 30 days' notice to terminate for convenience?",
    "Which contracts cap liability?",
    "Which contracts renew in the next 90 days?",
)
THREE_CONDITIONS = (
    "Which contracts renew automatically, were signed after 2005 and are not governed by New York law?",
    "How many contracts under Delaware law have a liability cap and restrict assignment?",
)
TOTALS = (
    "What is the total value of our contracts?",
    "What is the total value of contracts governed by New York law?",
    "What is the average renewal notice period?",
    "What is the total contract value by governing law?",
)
_TIMES_EACH = 100


class Request(NamedTuple):
    kind: str
    route: str
    body: dict[str, str]


def one_of_each(cards: Sequence[Card], real: int) -> list[Card]:
    """Each real contract, or one of its copies."""
    chance = random.Random(0)
    return [chance.choice(cards[number::real]) for number in range(real)]


def about_one(card: Card, question: str) -> Request:
    return Request("one_contract", f"/documents/{card.document_id}/qa", {"question": question})


def requests_about(cards: Sequence[Card]) -> Iterator[Request]:
    """A contract is asked about by name or by id, never both, so that each question has to open its contract."""
    for number, (card, question) in enumerate(zip(cards, cycle(ABOUT_ONE))):
        party = next(filter(own_words, card.identity.parties), None)
        if party and number % 2:
            named = f"In the contract with {party.name}: {question}"
            yield Request("named_portfolio", "/documents/qa-portfolio", {"question": named})
        else:
            yield about_one(card, question)
    for _, query in zip(range(_TIMES_EACH), cycle(SEARCHES)):
        yield Request("open_search", "/search", {"query": query})
    yield from lists()


def lists() -> Iterator[Request]:
    for _, question in zip(range(_TIMES_EACH), cycle(SWEEPS)):
        yield Request("sweep", "/documents/qa-portfolio", {"question": question})
    for question in SWEEPS_WITH_A_CONDITION * 10:
        yield Request("sweep_with_a_condition", "/documents/qa-portfolio", {"question": question})
    for question in THREE_CONDITIONS * 10:
        yield Request("three_conditions", "/documents/qa-portfolio", {"question": question})
    for question in TOTALS * 10:
        yield Request("total", "/documents/qa-portfolio", {"question": question})


def milliseconds(api: httpx.Client, request: Request) -> float:
    started = time.perf_counter()
    api.post(request.route, json=request.body).raise_for_status()
    return 1000 * (time.perf_counter() - started)


def compare(apis: Sequence[httpx.Client], requests: Iterable[Iterable[Request]]) -> dict[str, Any]:
    """The small database comes first. Requests alternate, so that whatever else the machine does slows both alike."""
    for api in apis:  # the first loads the models
        milliseconds(api, Request("", "/documents/qa-portfolio", {"question": SWEEPS[0]}))
    taken: dict[str, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    for pair in zip(*requests, strict=True):
        for api, request, times in zip(apis, pair, taken[pair[0].kind], strict=True):
            times.append(milliseconds(api, request))
    return {
        kind: {
            "requests": len(small),
            "median_ms": [round(statistics.median(times), 1) for times in (small, large)],
            "median_ratio": round(statistics.median(large) / statistics.median(small), 2),
            "p95_ms": [round(_p95(times), 1) for times in (small, large)],
            "p95_ratio": round(_p95(large) / _p95(small), 2),
        }
        for kind, (small, large) in taken.items()
    }


def _p95(times: list[float]) -> float:
    return sorted(times)[int(0.95 * len(times))]
