"""Working through a table by keyboard, on a slow network and on a phone."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from qa_service.web import tables as screen
from tests.qa_service.review.reviewing import add_version, analyze
from tests.qa_service.tables.tabulating import LAW, add, columns, filled
from tests.qa_service.web.using import MSA, PHONE, click, link_to

LAWS = ["Ohio", "Utah", "Texas", "Maine"]


@pytest.fixture
def table(api, collection):
    for law in LAWS:
        add(api, collection, f"{law}.txt", [f"Governing Law. {LAW.replace('Delaware', law)}"])
    wanted = [*columns(field="governing_law"), *columns(field="payment_terms"), *columns(field="liability_cap")]
    return filled(api, api.send_json("/tables", name="Laws", collection=collection, columns=wanted)["id"])


@contextmanager
def stalled(page, pattern):
    """No request of the page's is answered until the block ends."""
    held, is_open = [], []
    page.route(pattern, lambda route: route.continue_() if is_open else held.append(route))
    yield held
    while not held:
        page.wait_for_timeout(10)
    is_open.append(True)
    for route in held:
        route.continue_()


def press_at_once(page, *keys):
    """No reply can come between them."""
    pressing = "document.activeElement.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}))"
    page.evaluate(f"keys => keys.forEach(key => {pressing})", list(keys))


def reviews(api, table):
    cells = [row["cells"][0] for row in filled(api, table["id"])["rows"]]
    return [cell["review"] and (cell["review"]["state"], cell["value"]) for cell in cells]


def test_the_keys_keep_the_reviewers_place_whatever_the_network_does(page, api, table, monkeypatch):
    monkeypatch.setattr(screen, "PAGE_SIZE", 3)
    opened, focused, press = page.locator(".grid [aria-current]"), page.locator(":focus"), page.keyboard.press
    page.goto(f"/app/tables/{table['id']}")
    click(page.locator(".grid td"), "Ohio")
    expect(opened).to_have_text("Ohio")
    press("n")
    expect(opened).to_have_text("Utah")
    press("ArrowRight")
    expect(page.locator("#cell")).to_contain_text("Payment terms")
    expect(page.locator("#cell header")).to_contain_text("Utah.txt")
    expect(opened).to_have_text("Not found")
    expect(page.locator("#viewer .prose")).to_contain_text("State of Utah")
    expect(page.locator("#viewer mark")).to_have_count(0)
    press("Escape")
    expect(page.locator("#cell")).to_be_hidden()
    press("ArrowLeft")
    expect(focused).to_have_text("Utah")
    press("Enter")
    expect(opened).to_have_text("Utah")

    with stalled(page, "**/app/tables/**"):
        for key in ["ArrowDown", "c", "ArrowDown", "o", *"Connecticut", "Enter"]:
            press(key)
    expect(opened).to_have_text("Connecticut")  # which is on the second page
    assert reviews(api, table) == [None, None, ("confirmed", "Texas"), ("corrected", "Connecticut")]

    press("p")
    expect(opened).to_have_text("Texas")
    page.route("**/app/tables/**", lambda route: route.abort(), times=1)
    press_at_once(page, "ArrowUp", "o")
    expect(page.locator("#toast")).to_contain_text("did not answer")
    expect(focused).to_have_text("Texas")
    expect(page.locator("#cell details")).not_to_have_attribute("open", "")


def test_a_key_decides_no_flag_of_the_contract_that_is_being_left(page, api, collection):
    contracts = [add(api, collection, f"{law}.txt", [LAW.replace("Delaware", law)]) for law in LAWS[:2]]
    for contract in contracts:
        analyze(api, contract)
    page.goto(f"/app/contracts/{contracts[0]}?tab=review")
    expect(page.locator(".flag[aria-current]")).to_be_visible()
    press_at_once(page, "n", "c")
    expect(page.locator(".viewer-bar .file")).to_have_text("Utah.txt")
    assert {flag["state"] for flag in api.get("/flags").json()["flags"]} == {"pending"}


def test_on_a_phone_the_contracts_name_and_close_stay_in_view(page, api, table):
    page.set_viewport_size(PHONE | {"width": 340})
    page.goto(f"/app/tables/{table['id']}")
    row = page.locator(".grid tbody tr").first
    row.locator("td a").last.click()
    assert page.locator(".grid").evaluate("grid => grid.scrollLeft") > 200
    expect(row.locator("th .named")).to_be_in_viewport(ratio=1)
    expect(page.locator("#cell header .named")).to_be_in_viewport(ratio=1)
    click(page, "Read the contract")
    expect(page.locator("#viewer .prose")).to_contain_text("State of Ohio")
    page.keyboard.press("Escape")
    expect(page.locator("#viewer")).to_be_hidden()
    expect(page.locator("#cell")).to_be_visible()

    contract = api.add(MSA)
    link = link_to(api, contract, "State of Delaware")
    add_version(api, contract, LAW)
    page.goto(link)
    expect(page.get_by_text("Version 1, since replaced")).to_be_in_viewport(ratio=1)
    for control in page.locator(".viewer-bar button:visible").all():
        expect(control).to_be_in_viewport(ratio=1)
    click(page.locator(".viewer-bar"), "Close")
    expect(page.locator("#viewer")).to_be_hidden()
