from playwright.sync_api import expect

from tests.qa_service.review.reviewing import PROMPT_PAYMENT, add, amend
from tests.qa_service.web.using import click


def test_a_collection_is_made_filled_renamed_and_deleted(page, api, collection):
    amend(api, add(api), PROMPT_PAYMENT)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/app/collections")
    page.get_by_label("A new collection’s name").fill(collection)
    click(page, "Make it")
    expect(page.get_by_role("region", name=collection)).to_contain_text("0 contracts")

    page.goto("/app")
    page.get_by_label("Choose alder.txt").check()
    click(page, "Move")
    expect(page.locator("main")).to_contain_text("amendment.txt, in default. It is linked")
    page.get_by_label("To the collection").select_option(collection)
    click(page, "Move them")
    expect(page.locator(".shelf tbody tr")).to_have_count(2)

    click(page, "Collections")
    page.get_by_label(f"Rename: {collection}").click()
    page.keyboard.press("Control+a")
    page.keyboard.type(f"{collection} & co\n")
    card = page.get_by_role("region", name=f"{collection} & co")
    card.get_by_text("Delete", exact=True).click()
    click(card, "Delete it")
    expect(card.get_by_role("alert")).to_contain_text("still has 2 contracts")
    card.get_by_label("Move its contracts").select_option("default")
    click(card, "Delete it")
    expect(page.get_by_role("region", name="default", exact=True)).to_contain_text("2 contracts")
    expect(card).to_have_count(0)


def test_an_address_that_no_screen_has_is_a_page_and_the_api_still_answers_json(api):
    for address in ["/app/nothing", "/app/tables/a/b/c", "/app/static/old/base.css", "/app/chosen/table"]:
        reply = api.get(address)
        assert reply.status_code in (404, 405), address
        assert "no page at this address" in reply.text, address
        assert "default-src 'none'" in reply.headers["content-security-policy"]
    assert "no such route" in api.get("/application").json()["detail"]
