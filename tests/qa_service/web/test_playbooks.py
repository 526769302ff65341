from playwright.sync_api import expect

from tests.qa_service.review.reviewing import add
from tests.qa_service.web.using import click

BOOK = """rules:
  - id: PROMPT_PAYMENT
    title: Invoices are paid promptly
    severity: high
    require:
      payment_terms:
        at_most: 30 days
"""


def test_a_playbook_is_validated_previewed_and_saved(page, api, collection):
    add(api)
    page.goto("/app/new-playbook?yaml=true")
    source = page.get_by_label("The playbook, in YAML")
    click(page, "Validate")
    expect(page.get_by_text("The playbook is valid")).to_be_visible()
    source.fill(BOOK.replace("high", "dreadful"))
    click(page, "Validate")
    expect(page.get_by_role("alert")).to_contain_text("Line 4")
    expect(page.locator(".lines b")).to_have_text("4")
    expect(page.get_by_text("The playbook is valid")).to_have_count(0)

    source.fill(BOOK)
    page.get_by_label("Narrow the list").fill("alder")
    page.get_by_role("combobox", name="Preview on").select_option(label="alder.txt")
    click(page, "Preview")
    expect(page.locator("#trial")).to_contain_text("ninety (90) days")
    assert api.get("/flags").json()["flags"] == []

    page.get_by_label("Name", exact=True).fill(collection)
    click(page, "Save")
    expect(page.get_by_text("Version 1, saved by")).to_be_visible()
    assert api.get(f"/playbooks/{collection}").json()["yaml"] == BOOK
