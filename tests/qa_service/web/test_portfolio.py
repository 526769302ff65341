from playwright.sync_api import expect

from qa_service.llm import ChatModel
from tests.qa_service.asking.test_plans import FIXED, LOGO, contract
from tests.qa_service.fixed_engine import ANSWERED, ASIDE, DOUBTED, LEAD, SUBLET, add_fixed
from tests.qa_service.review.reviewing import add
from tests.qa_service.web.using import MSA, ask, click, downloaded
from tests.scripted_model import ScriptedModel


def test_an_answer_is_grouped_by_contract_names_the_silent_and_can_be_reopened(page, api):
    api.add(MSA)
    add(api)
    page.goto("/app/ask")
    ask(page, "Which contracts require insurance?")
    expect(page.locator(".tally li")).to_have_text(["2 searched", "1 selected"])
    expect(page.locator("section.finding", has_text=MSA)).to_contain_text("commercial general liability insurance")
    expect(page.locator("details.finding", has_text="Not selected: 1 contract")).to_contain_text("alder.txt")
    page.locator("a.pincite").first.click()
    expect(page.locator("[data-page='4'] rect").first).to_be_in_viewport()

    ask(page, "Compare the payment terms of Brightwater and Alder Systems")
    expect(page.locator(".comparison td", has_text="thirty (30) days")).to_have_count(1)
    expect(page.locator(".comparison td", has_text="ninety (90) days")).to_have_count(1)
    click(page, "Which contracts require insurance?")
    expect(page.locator(".tally")).to_contain_text("1 selected")


def test_not_found_and_could_not_tell_look_different(page, api, runtime, monkeypatch):
    page.goto(f"/app/contracts/{add(api)}")
    ask(page, "Is source code held in escrow?")
    expect(page.locator(".absent-outcome strong")).to_have_text("Not found")
    with ScriptedModel() as server:
        monkeypatch.setattr(runtime, "model", ChatModel.from_environment(server.environment))
        ask(page, "How soon must Customer pay a bill?")
    expect(page.locator(".unknown-outcome strong")).to_have_text("Could not tell")
    expect(page.locator(".absent-outcome")).to_have_count(0)


def test_the_short_answer_leads_once_and_closest_passages_are_no_answer(page, api, runtime, monkeypatch):
    for screen in (f"/app/contracts/{add_fixed(api, runtime, monkeypatch)}", "/app/ask"):
        page.goto(screen)
        ask(page, ANSWERED)
        expect(page.locator(".answer :is(.lead, .said, blockquote)")).to_have_text([LEAD, ASIDE, SUBLET])
        ask(page, DOUBTED)
        expect(page.locator(".closest")).to_contain_text("may not answer this")
        expect(page.locator(".closest blockquote").first).to_be_visible()
        expect(page.locator(".lead")).to_have_count(0)
        expect(page.locator(".links li", has_text=ANSWERED).first).to_contain_text(LEAD)


def test_filters_are_changed_and_the_answer_is_taken_further(page, api):
    for name, law in [("a", "Ohio"), ("b", "Utah"), ("c", "Ohio")]:
        api.add(f"{name}.txt", contract(f"{name.upper()}lder Mills Ltd.", 2021, law, FIXED))
    page.goto("/app/overview")
    page.get_by_role("button", name="Ohio").click()
    expect(page.locator(".tally")).to_contain_text("2 selected")
    page.locator("summary", has_text="governing law is Ohio").click()
    page.get_by_label("Value").first.fill("Utah")
    click(page, "Change")
    expect(page.locator(".tally")).to_contain_text("1 selected")
    assert downloaded(page, "Export").suggested_filename == "answer.xlsx"
    ask(page, "How many contracts by governing law?")
    expect(page.locator(".chart button")).to_have_count(2)
    click(page, "Make a table")
    expect(page.locator("main tbody tr")).to_have_count(3)


def test_a_condition_is_saved_as_a_term_and_words_narrow_the_deadlines(page, api):
    api.add("a.txt", contract("Alder Mills Ltd.", 2025, "Ohio", FIXED, LOGO))
    page.goto("/app/search?q=logo")
    expect(page.locator("blockquote mark")).to_have_text(["logo"])
    page.goto("/app/deadlines?within=all")
    page.get_by_label("Only contracts").fill("under Utah law")
    page.keyboard.press("Enter")
    expect(page.locator("#due")).to_contain_text("Only where governing law is Utah")
    expect(page.locator("article.deadline")).to_have_count(0)
    page.goto("/app/ask")
    ask(page, "Which contracts under Ohio law let the vendor use our logo?")
    expect(page.locator(".checks li").first).to_have_text("Yes Governing law is Ohio")
    page.locator("summary", has_text="use our logo").click()
    page.get_by_label("The term's name").fill("Logo use")
    click(page, "Save as a term")
    expect(page.locator("main")).to_contain_text("Logo use")
    api.delete("/register/terms/logo_use").raise_for_status()
