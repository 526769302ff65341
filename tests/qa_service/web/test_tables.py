import csv

import openpyxl
from playwright.sync_api import expect

from tests.qa_service.tables.tabulating import LAW, add, cell_path, filled
from tests.qa_service.web.using import MSA, click, downloaded


def test_a_table_is_made_filled_corrected_and_exported(page, api, collection):
    api.add(MSA, collection=collection)
    page.goto("/app/tables/new")
    page.get_by_label("Name", exact=True).fill("Suppliers")
    page.get_by_label("Contracts, new ones included").select_option(collection)
    page.get_by_label("Insurance").check()
    page.get_by_label("Your own questions").fill("Who pays the taxes?")
    click(page, "Make the table")
    expect(page.locator(".grid td .words")).to_have_count(6)

    click(page.locator(".grid"), "Delaware")
    expect(page.locator("[data-page='5'] rect").first).to_be_in_viewport()
    page.keyboard.press("c")
    expect(page.locator("#cell")).to_contain_text("Confirmed by")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#cell h2")).to_have_text("Insurance")
    page.keyboard.type("o=2+2\n")
    expect(page.locator(".grid [aria-current]")).to_have_text("=2+2")

    download = downloaded(page, "Export XLSX")
    assert download.suggested_filename == "Suppliers.xlsx"
    with download.path().open("rb") as saved:
        line = {heading.value: cell for heading, cell in openpyxl.load_workbook(saved).active.columns}
    assert (line["Insurance"].value, line["Insurance"].data_type) == ("=2+2", "s")
    assert "State of Delaware" in line["Governing law: quote"].value


def test_ticked_contracts_become_a_table_that_is_shared_changed_sorted_and_filtered(page, api, collection):
    for law in ["Utah", "Ohio", "Texas"]:
        add(api, collection, f"{law}.txt", [f"Governing Law. {LAW.replace('Delaware', law)}"])
    laws = page.locator(".grid td:nth-child(5)")
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/app")
    page.get_by_label("Choose Utah.txt").check()
    click(page, "Make a table")
    page.get_by_label("Name", exact=True).fill(collection)
    page.get_by_label("Your own questions").fill("Which law governs?")
    click(page, "Make the table")
    page.locator("#share").click()
    expect(page.locator("#about")).to_contain_text("shared by local")
    table = filled(api, page.url.rpartition("/")[2])

    page.locator("#add-rows").click()
    page.keyboard.type("ohio")
    expect(page.locator("[name=add] option")).to_have_text(["Ohio.txt"])
    click(page, "Add it")
    expect(laws).to_have_text(["Utah", "Ohio"])
    page.goto("/app")
    page.get_by_label("Choose Texas.txt").check()
    click(page, "Add to a table")
    click(page, f"Add to {collection}")
    expect(laws).to_have_text(["Utah", "Ohio", "Texas"])

    click(page.locator("thead"), "Governing law")
    expect(laws).to_have_text(["Ohio", "Texas", "Utah"])
    page.locator("#filter").click()
    page.get_by_label("Column").select_option(label="Governing law")
    page.get_by_label("Test").select_option("!=")
    page.get_by_label("Value").fill("texas")
    page.keyboard.press("Enter")
    expect(laws).to_have_text(["Ohio", "Utah"])
    lines = csv.DictReader(downloaded(page, "Export CSV").path().read_text("utf-8-sig").splitlines(True))
    assert [line["Governing law"] for line in lines] == ["Ohio", "Utah"]
    click(page, "Remove Ohio.txt from the table")
    expect(laws).to_have_text(["Utah"])
    click(page, "Remove the filter: Governing law is not texas")
    expect(laws).to_have_text(["Texas", "Utah"])

    api.send_json(cell_path(table, column=4), value="Utah’s")
    click(page, "Columns")
    expect(page.get_by_label("keep its 1 review")).to_be_checked()
    page.get_by_label("Question 1").fill("Whose law applies?")
    page.get_by_label("Payment terms", exact=True).check()
    click(page, "Save")
    expect(page.locator("thead th").nth(5)).to_have_text("Whose law applies?")
    expect(page.locator(".grid td:nth-child(6)").first).to_have_text("Utah’s")
