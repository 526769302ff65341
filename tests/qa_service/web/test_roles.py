"""Follows every link of the workspace as each kind of member, and holds what is offered against surface.py."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest
from selectolax.lexbor import LexborHTMLParser

from qa_service.worker import working_in_background
from tests.conftest import serving
from tests.qa_service.access.surface import CALLS, Needs
from tests.qa_service.access.team import Team, own_installation
from tests.qa_service.access.test_walk import AMENDMENT
from tests.qa_service.access.walking import furnish

# A route with fewer parameters is tried first: /app/tables/new is no table.
ROUTES = sorted({call.route for call in CALLS}, key=lambda route: route.count("{"))
OWN_QUESTION = '{"want": "list", "conditions": [{"term": "question", "op": "is", "values": ["Are there pallets?"]}]}'


@pytest.fixture(scope="module")
def office(runtime, postgres):
    with own_installation(runtime, postgres) as own, working_in_background(own), serving(own) as api:
        team, amendment = Team(api.base_url), AMENDMENT.format(party="Brightwater Cloud Systems, Inc.")
        yield team, furnish(team.first(), "legal", "brightwater-cloud-msa.pdf", amendment, "Sandpiper")


def route_of(method, address):
    asked = f"{method} {urlsplit(address).path}"
    return next(route for route in ROUTES if re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", route), asked))


def offers_in(page):
    yield from (("GET", link.attributes["href"]) for link in page.css("a[href^='/']"))
    for form in page.css("form"):
        method = "POST" if form.css("[type=file]") else form.attributes.get("method", "get").upper()
        yield method, form.attributes["action"]
        yield from ((method, button.attributes["formaction"]) for button in form.css("[formaction]"))


def walk(client, starts):
    """Each route that is offered, with a page that offers it. Of pages that differ only in their ids, one is opened."""
    offered, opened, waiting, pages = {}, set(), list(starts), {}
    while waiting:
        address = waiting.pop(0)
        query = parse_qs(urlsplit(address).query)
        kind = route_of("GET", address), *query.get("tab", []), *sorted(query.keys() & {"answer", "row", "yaml"})
        if address.startswith("/app") and (address in starts or kind not in opened) and address not in pages:
            opened.add(kind)
            reply = client.get(address)
            assert reply.status_code == 200, address
            pages[address] = LexborHTMLParser(reply.text)
            for method, target in offers_in(pages[address]):
                offered.setdefault(route_of(method, target), address)
            waiting += [link.attributes["href"] for link in pages[address].css("a[href^='/app']")]
    return offered, pages


@pytest.mark.parametrize(("role", "holds"), [("reader", Needs.READER), ("reviewer", Needs.REVIEWER)])
def test_nobody_is_offered_what_they_may_not_do(office, role, holds):
    team, place = office
    team.person(role, legal=role)
    client = team.browser(role)
    answer = client.post("/app/ask/plan", data={"plan": OWN_QUESTION}).headers["location"]
    contract = f"/app/contracts/{place['document_id']}"
    starts = [
        "/app",
        "/app/links",
        answer,
        f"{contract}?answer={place['answer']}",
        f"/app/templates/{place['template']}",
    ]
    offered, pages = walk(
        client, [*starts, f"{contract}?tab=review", f"{contract}?tab=details", f"{contract}?tab=sign"]
    )

    needs = {route: min(call.needs for call in CALLS if call.route == route) for route in offered}
    assert {route: offered[route] for route in offered if needs[route] > holds} == {}
    # The one route whose need depends on what is sent.
    assert bool(pages["/app/tables/new"].css("[name=collection]")) == (role == "reviewer")

    screens = {call.route for call in CALLS if call.route.startswith("GET /app") and Needs.LOGIN <= call.needs <= holds}
    reached = {route_of("GET", address) for address in pages}
    for_scripts = re.compile(r"/(options|viewer|pages|marks|words|selection|passages)\b")
    unlinked = {"GET /app/search", "GET /app/compare", "GET /app/account/code"}  # a form or a command leads there
    assert {each for each in screens - reached if not for_scripts.search(each)} <= unlinked
    if role == "reviewer":
        ends = {route.rpartition("/")[2] for route in offered if needs[route] == Needs.REVIEWER}
        assert {"documents", "decision", "corrections", "status", "versions", "cell", "rows", "link"} <= ends
