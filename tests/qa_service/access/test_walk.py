"""Walks every route and MCP tool as each kind of user. A new one needs a line in surface.py."""

import re
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from qa_service.app import create_app
from qa_service.worker import working_in_background
from tests.conftest import serving
from tests.qa_service.access.surface import CALLS, QUESTIONS, Needs
from tests.qa_service.access.team import Team, own_installation
from tests.qa_service.access.walking import Walker, furnish, is_aimed, nowhere
from tests.qa_service.mcp.assistant import over_http

HIDDEN_SAMPLE = "kestrel-logistics-supply.pdf"
AMENDMENT = """AMENDMENT NO. 7

This Amendment is made on 1 March 2026 between {party} ("Supplier") and Harrowgate Foods, Inc. ("Customer").

1. Pallets. The Supplier loads the pallets, and its liability for them shall not exceed $5,000.
"""
# The walkers type "Kestrel Logistics" and "Brightwater" themselves, and get those back in their own histories.
HIDDEN_WORDS = ["kestrel logistics ltd", "kestrel-logistics", "nightjar", "strongroom"]
SEEN_WORDS = ["brightwater cloud", "brightwater-cloud", "sandpiper", "frontdesk"]
READING = [call for call in CALLS if call.needs <= Needs.READER]
# What using Pincite without changing a contract leaves in the audit trail.
HARMLESS = {
    *("question.answered", "deadlines.listed", "draft.linted", "drafts.compared", "redline.made"),
    *("playbook.previewed", "table.created", "table.filled", "table.exported", "key.made", "register.exported"),
    *("answer.exported", "document.converted", "report.exported", "feed.made"),
}


@pytest.fixture(scope="module")
def world(runtime, postgres):
    """Two collections. The reader walks once before the hidden one exists."""
    with ExitStack() as stack:
        own = stack.enter_context(own_installation(runtime, postgres))
        own.settings.rate_limit = 0
        stack.enter_context(working_in_background(own))
        team = Team(stack.enter_context(serving(own)).base_url)
        admin = team.first()
        ours = AMENDMENT.format(party="Brightwater Cloud Systems, Inc.")
        seen = furnish(admin, "frontdesk", "brightwater-cloud-msa.pdf", ours, "Sandpiper")

        def walker(name, **roles):
            key = team.person(name, **roles).key
            return Walker(team.client(key, Origin=team.url), seen, stack.enter_context(over_http(team.url, key)))

        outsider, reader = walker("outsider"), walker("reader", frontdesk="reader")
        reviewer, owner = walker("reviewer", frontdesk="reviewer"), walker("owner", frontdesk="admin")
        before = [None if call.varies else reader.make(call, seen) for call in READING]

        theirs = AMENDMENT.format(party="Kestrel Logistics Ltd")
        hidden = furnish(admin, "strongroom", HIDDEN_SAMPLE, theirs, "Nightjar")
        admin.add("Nightjar-stray-amendment.txt", ours, collection="strongroom")  # it could be linked to the seen one
        admin.send_json("/tables", name="Nightjar overview", columns=[{"kind": "clause", "subject": "insurance"}])
        for question in [*QUESTIONS, {"question": "Compare the fees of Brightwater and Kestrall Logistix."}]:
            admin.ask_all(**question)
        admin.get("/deadlines")
        admin.wait_for_jobs()
        anonymous = Walker(team.client(Origin=team.url), seen)
        yield SimpleNamespace(**locals())


def name_of(call):
    return f"{call.route} {[part for part in (call.json, call.query, call.form, call.path) if part]}"


def secrets_in(reply, *secrets):
    return [each for each in secrets if each in reply.text.lower()]


def ids_of(place):
    return [value for value in place.values() if len(value) == 36]


def test_every_route_and_tool_is_walked(world):
    routes = {
        f"{method} {re.sub('/static/[0-9a-f]+', '/static', route.path_format)}"
        for route in create_app(world.own).routes
        for method in (route.methods or {"POST"}) - {"OPTIONS"}
    }
    with over_http(world.team.url, world.admin.key) as assistant:
        tools = {f"TOOL {name}" for name in assistant.tools()}
    assert routes | tools == {call.route for call in CALLS}, (
        "Add or remove a Call in tests/qa_service/access/surface.py"
    )


def test_without_a_login_only_the_public_routes_answer(world):
    replies = [(call, world.anonymous.make(call, world.seen)) for call in CALLS if not call.route.startswith("TOOL")]
    expected = [(name_of(call), (call.status or 200) if call.needs == Needs.NOTHING else 401) for call, _ in replies]
    assert [(name_of(call), 200 if reply.status < 300 else reply.status) for call, reply in replies] == expected
    assert not [name_of(call) for call, reply in replies if secrets_in(reply, *HIDDEN_WORDS, *SEEN_WORDS)]


def test_a_reader_gets_the_same_replies_as_before_the_hidden_contracts_came(world):
    for call, before in zip(READING, world.before, strict=True):
        reply = world.reader.make(call, world.seen)
        assert reply.status == call.status if call.status else reply.status < 300, (name_of(call), reply)
        assert not secrets_in(reply, *HIDDEN_WORDS, *ids_of(world.hidden)), name_of(call)
        assert call.varies or reply == before, name_of(call)


def test_an_outsider_sees_nothing(world):
    secrets = [*HIDDEN_WORDS, *SEEN_WORDS, *ids_of(world.hidden)]
    for call in CALLS:
        reply = world.outsider.make(call, world.seen)
        assert not secrets_in(reply, *secrets), name_of(call)
        assert reply.status in (403, 404) if call.needs > Needs.LOGIN else reply.status < 500, (name_of(call), reply)


@pytest.mark.parametrize("who", ["outsider", "reader", "owner"])
def test_what_is_hidden_cannot_be_told_from_what_does_not_exist(world, who):
    walker = getattr(world, who)
    for call in filter(is_aimed, CALLS):
        reply = walker.make(call, world.hidden)
        assert reply == walker.make(call, nowhere()), name_of(call)
        assert reply.status in (403, 404) or call.needs <= Needs.LOGIN, (name_of(call), reply)


@pytest.mark.parametrize(
    ("who", "holds"), [("reader", Needs.READER), ("reviewer", Needs.REVIEWER), ("owner", Needs.COLLECTION_ADMIN)]
)
def test_each_role_is_refused_what_needs_a_higher_one(world, who, holds):
    statuses = {
        name_of(call): getattr(world, who).make(call, world.seen).status for call in CALLS if call.needs > holds
    }
    assert statuses == dict.fromkeys(statuses, 403)


def test_no_walk_changed_anything(world):
    events = world.admin.get("/audit", params={"limit": 1000}).json()["events"]
    assert len(events) < 1000
    assert {event["kind"] for event in events if event["actor"] not in ("local", "alice", "clerk")} <= HARMLESS


def test_the_walk_would_notice_a_leak(world):
    """An administrator does see the hidden words, in each form that a reply takes."""
    admin = Walker(world.team.client(world.admin.key, Origin=world.team.url), world.seen)
    for route in ("GET /documents", "GET /app", "GET /deadlines.ics", "GET /tables/{table_id}/export", "GET /audit"):
        call = [call for call in CALLS if call.route == route][-1]
        assert secrets_in(admin.make(call, world.hidden), *HIDDEN_WORDS), route


def test_a_hidden_contract_is_no_duplicate(world):
    clerk = world.team.person("clerk", intake="reviewer")
    added = clerk.get(f"/documents/{clerk.add(HIDDEN_SAMPLE, collection='intake')}").json()
    assert added["id"] != world.hidden["document_id"]
    assert (added["uploaded_by"], added["aliases"], added["warnings"]) == ("clerk", [], [])
    world.admin.delete(f"/documents/{added['id']}")
