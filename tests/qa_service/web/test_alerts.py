from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from sqlalchemy import text

from tests.qa_service.alerts.office import RENEWS, contract
from tests.qa_service.alerts.receivers import http_receiver, smtp_server
from tests.qa_service.web.using import PHONE

MARKUP = "<u class=planted>"


def check(page):
    laptop = page.viewport_size
    assert not (audit := Axe().run(page)).violations_count, audit.generate_report()
    page.set_viewport_size(PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    page.set_viewport_size(laptop)


def test_alerts_are_set_up_and_acted_on_in_the_workspace(page, api, runtime):
    def press(name, then):
        page.get_by_role("button", name=name, exact=True).first.click()
        expect(page.locator("main")).to_contain_text(then)

    alder = api.add("alder.txt", contract("Alder", 100, RENEWS))
    try:
        with smtp_server() as mailbox, http_receiver() as receiver:
            page.goto("/app/alerts/channels")
            for name in ("host", "port", "sender"):
                page.locator(f"#mail [name={name}]").fill(str(mailbox.setting[name]))
            page.get_by_label("Encryption").select_option("none")
            press("Save the server", "Remove")
            page.get_by_label("Email of local").fill("me@example.com")
            press("Save and test", "The test was sent to local.")
            page.get_by_label("New channel’s name").fill("erp")
            page.get_by_label("Kind").select_option("webhook")
            page.get_by_label("Address", exact=True).fill(f"http://{receiver.host}/in")
            press("Add the channel", "Name at least one collection")
            page.get_by_label("default", exact=True).check()
            press("Add the channel", "whsec_")
            press("Send a test", "The test was sent to erp.")
            expect(page.locator("main")).not_to_contain_text("whsec_")
            check(page)

            page.goto("/app/alerts")
            page.get_by_label("A note on what was decided").fill("Half a note")
            page.get_by_label("Days before a date").fill("80 days")
            page.get_by_role("button", name="Save", exact=True).click()
            expect(page.get_by_label("Days before a date")).to_have_value("80")
            expect(page.get_by_label("A note on what was decided")).to_have_value("Half a note")
            page.get_by_label("Days before a date").fill("45 days, 7")
            page.get_by_label("Follow every contract").uncheck()
            press("Save", "Nothing to act on")
            page.goto(f"/app/contracts/{alder}?tab=fields")
            press("Follow", "Stop following")
            press("Acknowledge", "by local")
            page.goto("/app/deadlines")
            page.get_by_role("button", name="Undo").click()
            page.get_by_label("A note on what was decided").fill(MARKUP)
            press("Acknowledge", MARKUP)

            page.goto(f"/app/ask?answer={api.ask_all('Which contracts renew automatically?')['audit_event']}")
            press("Tell me when it changes", "1 contract · no change since")
            page.get_by_role("link", name="Acknowledged").click()
            expect(page.locator("#dates")).to_contain_text(MARKUP)
            press("Make a feed", "/deadlines.ics")
            assert "Alder" in api.get(page.locator("code.secret").inner_text()).text
            check(page)
    finally:
        with runtime.database.begin() as connection:
            connection.execute(text("DELETE FROM alert_recipient; DELETE FROM mail_server"))
