from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.qa_service.signatures.papers import add_a_page, pdfsig, updated, with_a_changed_byte
from tests.qa_service.templates.forms import NDA
from tests.qa_service.web.using import click, downloaded, file

PDF = "mutual-nda-alder-birchline.pdf"


def is_accessible(page):
    found = Axe().run(page)
    assert found.violations_count == 0, found.generate_report()


def sign(page, typed):
    page.get_by_label("To sign, type").fill(typed)
    page.get_by_role("button", name="Sign", exact=True).click()


def test_an_nda_is_filled_sent_signed_by_both_sides_and_in_the_library_with_its_deadline(page, monkeypatch, tmp_path):
    monkeypatch.setenv("PINCITE_HOME", str(tmp_path))
    page.goto("/app/templates")
    click(page, "mutual-nda")
    for name, value in (NDA | {"effective_date": "01/03/2031"}).items():
        page.locator(f"[name='blank.{name}']").fill(value)
    expect(page.locator("#preview")).to_contain_text("Name: Dana Reyes")
    expect(page.locator("[data-blank=effective_date]")).to_contain_text("it could be either")
    is_accessible(page)
    assert not page.evaluate("dispatchEvent(new Event('beforeunload', {cancelable: true}))")  # leaving asks first
    page.get_by_label("Purpose").fill("")
    click(page, "Make the draft")
    expect(page.locator("[data-blank=purpose]")).to_contain_text("It is missing")
    page.get_by_label("Purpose").fill(NDA["purpose"])
    expect(page.get_by_role("alert")).to_contain_text("No draft was made.\nEffective date")
    page.get_by_label("Effective date").fill("1 March 2031")
    click(page, "Make the draft")

    expect(page.get_by_label("Signer 2")).to_have_value("Dana Reyes")
    page.get_by_label("User 1").fill("me")
    click(page, "Prepare the request")
    click(page, "Make a link")
    link = page.locator("#link").inner_text()
    expect(page.locator("#signers")).to_contain_text("line 2")
    is_accessible(page)
    sign(page, "yes")
    expect(page.get_by_role("alert")).to_contain_text("Nothing was signed")
    sign(page, PDF)
    expect(page.locator("#signers .state-signed")).to_have_count(1)

    page.goto(link)
    expect(page.get_by_role("navigation")).to_have_count(0)
    sign(page, PDF)
    expect(page.get_by_text("So has everyone else.")).to_be_visible()
    signed = downloaded(page, "Download the PDF").path().read_bytes()
    receipt = downloaded(page, "Receipt").path().read_bytes()
    assert page.goto(link).status == 404

    page.goto("/app")
    row = page.get_by_role("row", name="Mutual Non-Disclosure Agreement")
    expect(row).to_contain_text("Signed")
    expect(row).to_contain_text("28 Feb 2033")
    [deadline] = page.request.get("/deadlines?as_of=2033-01-01").json()["deadlines"]
    assert (deadline["filename"], deadline["due"]) == (PDF, "2033-02-28")
    page.goto(f"/app/contracts/{deadline['document_id']}?tab=sign")
    expect(page.locator(".signature")).to_contain_text(["Signed by Ann Hart Valid", "Signed by Dana Reyes Valid"])
    assert page.request.post(f"/documents/{deadline['document_id']}/compare", data={}).json()["fields"] == []

    def verify(pdf):
        page.get_by_label("The PDF, which is not kept").set_input_files(file(PDF, pdf))
        click(page, "Verify")
        return expect(page.locator("#verified"))

    page.goto("/app/signing")
    assert pdfsig(signed, tmp_path) == ["Signature is Valid."] * 2
    changed = with_a_changed_byte(signed)
    assert pdfsig(changed, tmp_path) == ["Digest Mismatch."] * 2
    verify(changed).to_contain_text("Broken: the signed bytes were changed")
    verify(updated(signed, tmp_path, add_a_page)).to_contain_text("Page 4 was added: The fee is doubled.")
    is_accessible(page)
    page.get_by_label("Its receipt").set_input_files(file("receipt.json", receipt))
    verify(signed).to_contain_text("The receipt is intact, and is for this very PDF")


def test_a_contract_with_blanks_is_marked_signed_only_after_the_refusal_is_read(page, api):
    document = api.add("nda.md", b"This Agreement is between [Party Name] and Alder Works, Inc.")
    page.goto(f"/app/contracts/{document}?tab=details")
    expect(page.get_by_label("Signed despite its blanks")).to_be_hidden()
    page.locator("#status-signed").click()
    expect(page.get_by_role("alert")).to_contain_text("[Party Name]")
    page.get_by_label("Signed despite its blanks").check()
    page.locator("#status-signed").click()
    expect(page.locator("#status-signed")).to_have_attribute("aria-pressed", "true")
