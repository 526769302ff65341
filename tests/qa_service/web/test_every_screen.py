"""What must hold on every screen, tried with markup in every place that a person or a contract can write."""

import re
from uuid import uuid4

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from qa_service.web.routes import ROUTES
from tests.qa_service.review.reviewing import LAW, PAYMENT, PROMPT_PAYMENT, analyze, findings, save_playbook
from tests.qa_service.tables.tabulating import cell_path, create, filled
from tests.qa_service.web.using import PHONE, file
from tests.sources import agreement

MARKUP = '"><u class=planted>{{7*7}}'


@pytest.fixture
def screens(api, collection):
    """Each screen's address, and whether the markup is among its words."""

    def contract_with(payment):
        return agreement(f"Payment {MARKUP}. {payment[:-1]} at {MARKUP}.", f"Law. {LAW} See Section 9.").encode()

    contract = api.add("first.txt", contract_with(PROMPT_PAYMENT), collection=collection)
    api.post(f"/documents/{contract}/versions", files={"file": (f"{MARKUP[1:]}.txt", contract_with(PAYMENT))})
    flag = findings(analyze(api, contract, perspective="Customer"))["LONG_PAYMENT_TERMS"]
    api.send_json(f"/flags/{flag['id']}/decision", decision="override", reason=MARKUP)
    api.send_json(f"/documents/{contract}/decision", decision="escalate", reason=MARKUP)
    question = f"When must invoices be paid? {MARKUP}"
    table = filled(api, create(api, collection, name=MARKUP, question=question))
    api.send_json(cell_path(table), value=MARKUP, reason=MARKUP)
    book = save_playbook(api, f"id: LAW, title: '{MARKUP}', severity: low, require: {{governing_law: stated}}")
    tabs = ["fields", "outline", "review", "risk", "lint", "details"]
    return {
        "": True,
        **{f"/contracts/{contract}?tab={tab}": True for tab in tabs},
        f"/contracts/{contract}?answer={api.ask(contract, question)['audit_event']}": True,
        f"/contracts/{contract}/report": True,
        f"/compare?old={contract}&new={contract}&old_version=1": True,
        f"/ask?answer={api.ask_all(question)['audit_event']}": True,
        "/search?q=invoice": True,
        "/review": True,
        "/deadlines": True,
        "/tables": True,
        f"/tables/{table['id']}?row={contract}&column={table['columns'][0]['id']}": True,
        f"/tables/{table['id']}/edit": False,
        f"/tables/choose?ids={contract}": True,
        f"/move?ids={contract}": True,
        "/collections": False,
        f"/playbooks/{book}": True,
        "/playbooks": False,
        "/links": False,
        "/contracts/none": False,
    }


def test_markup_stays_text_and_each_screen_is_accessible_at_both_widths(page, screens):
    laptop, faults = page.viewport_size, {}
    for address, shows_markup in screens.items():
        reply = page.goto(f"/app{address}")
        assert reply.status == (404 if address == "/contracts/none" else 200), address
        assert "default-src 'none'" in reply.headers["content-security-policy"]
        assert "unsafe" not in reply.headers["content-security-policy"]
        if shows_markup:
            expect(page.locator("main")).to_contain_text(MARKUP[2:])
        assert page.locator(".planted").count() == 0, address
        if (audit := Axe().run(page)).violations_count:
            faults[address] = audit.generate_report()
        page.set_viewport_size(PHONE)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], address
        page.set_viewport_size(laptop)
    assert not faults, "\n".join(f"{address}\n{report}" for address, report in faults.items())


def test_markup_in_the_name_of_a_file_that_fails_stays_text(page):
    page.goto("/app")
    page.locator("#files").set_input_files(file(f"{MARKUP}.pdf", b""))
    expect(page.locator("#upload-list [data-state=failed]")).to_contain_text(MARKUP)
    assert page.locator(".planted").count() == 0


@pytest.mark.parametrize("headers", [{}, {"Origin": "null"}, {"Origin": "https://elsewhere.example"}])
def test_no_form_is_accepted_unless_it_comes_from_the_workspace(api, headers):
    posted = [route.path_format for route in ROUTES[-1].routes if "POST" in route.methods]
    paths = [re.sub(r"\{\w+_id\}", str(uuid4()), path) for path in posted]
    assert len(paths) > 20
    assert {path: api.post(path, data={"a": "b"}, headers=headers).status_code for path in paths} == dict.fromkeys(
        paths, 403
    )
