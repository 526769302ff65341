import icalendar
import pymupdf
from playwright.sync_api import expect

from tests.ingest.files import pdf
from tests.qa_service.review.reviewing import LAW, PAYMENT, PROMPT_PAYMENT, add, analyze
from tests.qa_service.web.using import click, downloaded, file
from tests.sources import agreement

RENEWING = (
    "Term. This Agreement takes effect on April 1, 2025 and continues for one (1) year. It renews automatically for"
    " successive periods of one (1) year unless either party gives written notice of non-renewal at least ninety (90)"
    " days before the end of the then-current term."
)


def test_a_slip_is_shown_in_the_text(page, api):
    page.goto(f"/app/contracts/{add(api, PAYMENT.replace('(90)', '(60)'))}?tab=lint")
    page.locator(".item a.pincite").first.click()
    expect(page.locator("mark")).to_contain_text("ninety (60)")


def test_a_new_version_is_compared_side_by_side(page, api):
    page.goto(f"/app/contracts/{add(api, PAYMENT, LAW)}?tab=details")
    page.get_by_text("Add a version").click()
    page.get_by_label("The new file").set_input_files(file("second.txt", agreement(PROMPT_PAYMENT, LAW)))
    click(page, "Add it")
    click(page, "What changed")
    expect(page.locator("del").first).to_contain_text("ninety")
    expect(page.locator("ins").first).to_contain_text("thirty")
    expect(page.locator(".changes").first).to_contain_text("Payment is due in good time")


def test_a_redline_has_the_flags_that_were_ticked(page, api):
    contract = api.add("alder.pdf", pdf(f"1. Payment. {PAYMENT}\n\n2. Law. {LAW}").tobytes())
    analyze(api, contract)
    page.goto(f"/app/contracts/{contract}/redline")
    page.get_by_role("article", name="Liability has a ceiling").get_by_label("Skip").check()
    marked = pymupdf.open(stream=downloaded(page, "Download the redline").path().read_bytes())
    comments = " ".join(note.info["content"] for sheet in marked for note in sheet.annots())
    assert "thirty (30) days" in comments
    assert "ceiling" not in comments


def test_a_redline_says_what_was_removed_and_an_internal_copy_is_another_button(page, api):
    document = pdf(f"1. Payment. {PAYMENT}\n\n2. Law. {LAW}")
    sheet = document[0]
    for author in ("<b>Sam</b>", "Vera"):
        sheet.add_text_annot((20, 20), "A remark.").set_info(title=author)
    analyze(api, contract := api.add("alder.pdf", document.tobytes()))
    page.goto(f"/app/contracts/{contract}/redline")
    page.get_by_text("Keep the other side's comments").click()
    page.get_by_label("Their authors").fill("Vera\n")
    assert downloaded(page, "Download the redline").suggested_filename == "alder.redline.pdf"
    expect(page.locator("[data-cleaning]")).to_contain_text('Removed: 1 comment by "<b>Sam</b>"')
    expect(page.locator("[data-cleaning]")).to_contain_text('Kept: 1 comment by "Vera"')
    assert downloaded(page, "Download an internal copy").suggested_filename == "alder.redline.INTERNAL.pdf"
    expect(page.locator("[data-cleaning]")).to_be_empty()


def test_deadlines_show_their_arithmetic_name_the_unknown_and_export(page, api):
    add(api, RENEWING)
    add(api, "Term. This Agreement continues for three (3) years from the first delivery.", name="undated.txt")
    page.goto("/app/deadlines")
    page.get_by_label("Due within").select_option("all")
    page.wait_for_url("**/deadlines?within=all")
    page.get_by_text("The arithmetic").click()
    expect(page.locator(".working")).to_contain_text("90 days")
    expect(page.locator("article", has_text="undated.txt")).to_contain_text("Could not tell")
    events = icalendar.Calendar.from_ical(downloaded(page, "Export to a calendar").path().read_bytes()).events
    named = "Last day to give notice: Alder Systems, Inc. and Birch Foods LLC – Master Services Agreement"
    assert named in [event["summary"] for event in events]
