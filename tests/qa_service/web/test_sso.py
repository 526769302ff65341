import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from qa_service.access.sso.signing_in import turn_on
from tests.conftest import serving
from tests.qa_service.access.provider import running_provider
from tests.qa_service.access.team import own_installation


@pytest.fixture
def company(runtime, postgres, browser):
    """To the browser Pincite is at localhost and the provider at 127.0.0.1, which are two sites."""
    with own_installation(runtime, postgres) as own, serving(own) as served, running_provider() as provider:
        site = f"http://localhost:{served.base_url.port}"
        own.settings = own.settings.model_copy(update=provider.register(site))
        turn_on(own)
        with browser.new_context(base_url=site) as context:
            context.route("https://**", lambda route: route.abort())  # the provider's style sheet
            yield context.new_page(), provider


def sign_on(page, subject):
    page.get_by_role("link", name="Sign in with your company account").click()
    page.get_by_placeholder("sub").fill(subject)
    page.get_by_role("button", name="Authorize").click()


def check_screen(page):
    assert (audit := Axe().run(page)).violations_count == 0, audit.generate_report()


def test_people_sign_in_through_the_provider_once_their_group_has_a_role(company):
    page, provider = company
    provider.employ("root", groups=["it"])
    provider.employ("dana", groups=["<u>lawyers"])
    page.goto("/app/people")
    sign_on(page, "dana")
    expect(page.get_by_role("alert")).to_contain_text("Yours are: <u>lawyers")
    check_screen(page)

    sign_on(page, "root")
    page.get_by_label("Collection for the group").fill("legal")
    page.get_by_label("Group, as the provider names it").fill("<u>lawyers")
    page.get_by_role("button", name="Give the group the role").click()
    expect(page.get_by_role("row", name="legal <u>lawyers Reader")).to_be_visible()
    check_screen(page)
    page.goto("/app/account")
    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url("**/app/login")

    page.goto("/app/account/code")
    sign_on(page, "dana")
    page.get_by_role("button", name="Show a code").click()
    expect(page.get_by_text("It works once")).to_be_visible()
    page.goto("/app/account")
    expect(page.get_by_text("Reader in legal.")).to_be_visible()
    expect(page.get_by_label("Current password")).to_have_count(0)
