import re

import pymupdf
from playwright.sync_api import expect

from tests.qa_service.drafting.word_files import comments, resolved, tracked
from tests.qa_service.negotiation.drafts import CLAUSES, NAME, draft, returned
from tests.qa_service.review.reviewing import add, analyze, findings
from tests.qa_service.web.using import click, downloaded, file

CODE = re.compile(r"\bP\d+[DMY]\b|\b\w+_\w+\b|[0-9a-f]{8}-[0-9a-f]{4}|(?:risk|change):\w")


def card(page, title, within="form"):
    return page.locator(within).get_by_role("article", name=title)


def is_in_plain_words(page):
    return CODE.findall(page.locator("main").inner_text()) == []


def send(page, number):
    click(page, f"Make round {number}")
    return downloaded(page, "Download our draft").path().read_bytes()


def receive(page, number, data):
    page.get_by_label("The draft's file").set_input_files(file(f"back-{number}.docx", data))
    click(page, f"Add it as round {number}")
    expect(page.get_by_role("heading", name=f"What came back in round {number}")).to_be_visible()


def test_three_rounds_of_ours_lead_to_an_agreed_text(page, api):
    page.goto(f"/app/contracts/{api.add('hosting.docx', draft())}?tab=review")
    click(page, "Negotiate it in rounds")
    page.get_by_label("Your side").fill("Client")
    page.get_by_label("The person").fill("Vera Lind")
    click(page, "Begin")
    expect(card(page, "We have time to pay").locator("ins").first).to_have_text("forty-five")
    card(page, "A renewal is short").get_by_label("Let it go").check()
    ours = send(page, 2)
    expect(page.locator(".cover")).to_contain_text("Clause 3 (Fees)")

    receive(
        page,
        3,
        returned(ours, rejected=["Fees."], tracked=[("Delaware", "New York")], untracked=[("shall host", "may host")]),
    )
    expect(page.locator("#responses .item", has_text="time to pay")).to_contain_text("Rejected")
    expect(page.locator("#responses .item", has_text="governing law")).to_contain_text("Within our fallback")
    expect(page.locator("#changes .item").first).to_contain_text("Untracked")
    expect(card(page, "We have time to pay").get_by_label("Fallback")).to_be_checked()
    assert is_in_plain_words(page)
    ours = send(page, 4)

    receive(page, 5, returned(ours, tracked=[("thirty (30) days of", "twenty (20) days of")]))
    payment = card(page, "We have time to pay")
    payment.get_by_label("Reword").check()
    words = payment.get_by_label("Your wording")
    words.fill(words.input_value().replace("thirty (30)", "twenty-five (25)"))
    click(page, "Preview my rewording")
    expect(payment).to_contain_text("does not meet the rule")
    receive(page, 7, returned(send(page, 6)))
    assert page.locator("#points article[aria-label='We have time to pay'] li").count() == 7

    page.get_by_text("Agree round 7").click()
    page.get_by_label("type the contract's name").fill("yes")
    click(page, "Agree this text")
    expect(page.get_by_role("alert")).to_contain_text("nothing was agreed")
    page.get_by_label("type the contract's name").fill(NAME)
    click(page, "Agree this text")
    agreed = downloaded(page, "Download the agreed text").path().read_bytes()
    _, _, service, term, fees, *_, law = resolved(agreed, accept=False)
    assert (service[3:], term[3:], fees[3:]) == (*CLAUSES[:2], CLAUSES[2].replace("ten (10)", "twenty-five (25)"))
    assert (law[3:], tracked(agreed, "ins")) == (CLAUSES[7].replace("Ohio", "New York"), [])


def test_each_edit_of_a_redline_is_kept_reworded_or_skipped_and_a_risk_is_added(page, api):
    contract = api.add(
        "hosting.docx", draft(CLAUSES[2], CLAUSES[7], "Indemnity. Client shall indemnify Provider against all claims.")
    )
    analyze(api, contract, playbook="vendor", perspective="Client")
    page.goto(f"/app/contracts/{contract}?tab=review")
    click(page, "Make a redline")
    for each in page.get_by_label("Skip", exact=True).all():
        each.check()
    card(page, "We have time to pay").get_by_label("Fallback").check()
    expect(card(page, "We have time to pay").locator("ins:visible").first).to_have_text("thirty")
    card(page, "The governing law").get_by_label("Reword").check()
    card(page, "The governing law").get_by_label("Your wording").fill(CLAUSES[7][15:].replace("Ohio", "California"))
    card(page, "Indemnification").get_by_label("Add").check()
    assert is_in_plain_words(page)
    marked = downloaded(page, "Download the redline").path().read_bytes()
    assert tracked(marked, "ins") == ["thirty", "30", "California"]
    assert any(each.startswith("We ask for a mutual indemnity") for each in comments(marked))


def test_a_review_has_no_traps_and_its_report_shows_the_reviewers_word(page, api):
    contract = add(api)
    law = findings(analyze(api, contract))["UNAPPROVED_GOVERNING_LAW"]
    api.send_json(f"/flags/{law['id']}/decision", decision="override", status="breach", reason="Not for this deal")
    page.goto(f"/app/contracts/{contract}?tab=review")
    unselected = page.locator(".flag", has_text="Payment is due")
    unselected.locator("summary", has_text="Ask").click(position={"x": 6, "y": 10})
    expect(unselected.get_by_label("Your question about this flag")).to_be_visible()
    overridden = page.locator(".flag", has_text="The governing law")
    expect(overridden.get_by_role("button", name="Confirm")).to_have_count(0)
    assert is_in_plain_words(page)

    click(page, "Report")
    expect(page.locator(".opening")).to_contain_text("3 of 4 rules are not met")
    expect(page.locator(".item", has_text="The governing law").locator(".tag")).to_have_text("Breach · low")
    first = pymupdf.open(downloaded(page, "Download as PDF").path(), filetype="pdf")[0].get_text()
    assert first.index("3 of 4 rules") < first.index("approved one: breach") < first.index("Not for this deal")
    assert first.index("Not for this deal") < first.index("Not found:")


def test_a_rule_is_built_in_a_form_and_a_shipped_playbook_is_not_replaced_by_a_new_one(page, api, collection):
    page.goto("/app/new-playbook")
    page.get_by_label("Name").fill("Vendor")
    click(page, "Create")
    expect(page.get_by_role("alert")).to_contain_text("already a playbook named vendor")
    page.get_by_label("Name").fill(collection)
    click(page, "Create")
    click(page, "Add a rule")
    page.get_by_role("textbox", name="Title").fill("We can leave")
    for number, test, value in ((1, "is at most", "30 days"), (2, "is at least", "90 days")):
        row = page.get_by_role("group", name=f"Condition {number}")
        row.locator("[name=term]").select_option(label="Notice to terminate")
        row.locator("[name=test]").select_option(label=test)
        row.locator("[name=value]").fill(value)
    page.get_by_label("Whose right").select_option("ours")
    click(page, "Save the rule")
    expect(page.get_by_role("alert")).to_have_text(
        "Nothing is both at least 90 days and at most 30 days. Change one of them."
    )
    row.locator("[name=use]").select_option(label="Walk away if")
    click(page, "Save the rule")
    expect(page.locator("article").last).to_contain_text("For our side, notice to terminate: at most 30 days.")
    expect(page.locator("article").last).to_contain_text("Walk away")
    assert is_in_plain_words(page)
