"""Questions a second from one client and from many."""

import random
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import Any

import httpx

from eval.speed.questions import ABOUT_ONE, Request, about_one, milliseconds
from eval.speed.server import Server
from eval.wordings import load_wordings
from retrieval.catalog import Card

_CLIENTS, _TURNS, _QUESTIONS_A_TURN, _CONTRACTS = 32, 2, 128, 32


def compare_clients(server: Server, cards: Sequence[Card]) -> dict[str, Any]:
    """The crowd's first turn is not timed, as it has each contract embedded. No question is asked twice."""
    cards, errors = cards[:_CONTRACTS], list[str]()

    def ask(request: Request) -> None:
        try:
            milliseconds(server.api, request)
        except httpx.HTTPError as error:
            errors.append(repr(error))

    def turn(clients: int, requests: Sequence[Request]) -> float:
        started = time.perf_counter()
        with ThreadPoolExecutor(clients) as pool:
            list(pool.map(ask, requests))
        return time.perf_counter() - started

    turn(_CLIENTS, [about_one(card, ABOUT_ONE[0]) for card in cards])
    asked, taken = _requests(cards), {1: 0.0, _CLIENTS: 0.0}
    for clients in [*taken] * _TURNS:
        taken[clients] += turn(clients, list(islice(asked, _QUESTIONS_A_TURN)))
    rates = {clients: round(_TURNS * _QUESTIONS_A_TURN / seconds, 2) for clients, seconds in taken.items()}
    return {"questions_a_second_by_clients": rates, "errors": errors, "memory_mb": server.megabytes()}


def _requests(cards: Sequence[Card]) -> Iterator[Request]:
    chance, wordings = random.Random(0), [each for own in load_wordings("train").values() for each in own]
    return (about_one(chance.choice(cards), each) for each in chance.sample(wordings, len(wordings)))
