from playwright.sync_api import expect

from tests.ingest.containers import CLEANING, HAULAGE, HOSTING, message
from tests.ingest.files import pdf, zipped
from tests.qa_service.web.using import click, file


def test_an_archive_is_added_filtered_by_its_folders_and_a_split_is_undone(page, api):
    mail = bytes(message({"both.pdf": pdf(CLEANING, HAULAGE).tobytes()}, "<b>Signed</b>"))
    page.goto("/app")
    page.locator("#files").set_input_files(
        file("all.zip", zipped({"Acme, Inc/a.eml": mail, "b.txt": HOSTING, "c.pdf": ""}))
    )
    expect(page.locator("#upload-summary")).to_have_text("3 added · 1 failed")
    expect(page.locator("#upload-list li", has_text="all.zip/c.pdf")).to_contain_text("empty")
    api.wait_for_jobs()
    click(page.locator(".shelf"), "Acme, Inc")
    expect(page.locator(".shelf tbody tr")).to_have_count(2)

    click(page.locator(".shelf"), "Road Haulage Agreement")
    click(page, "Details")
    expect(page.locator("#origin")).to_contain_text("Page 2 of both.pdf")
    expect(page.locator("#origin")).to_contain_text("about “<b>Signed</b>”")
    page.on("dialog", lambda dialog: dialog.accept())
    click(page, "Undo the split")
    page.get_by_text("Split into contracts").click()
    click(page, "Split it")
    expect(page.locator("#origin li")).to_have_count(2)
