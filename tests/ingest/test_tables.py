"""The same tables as a web page, and as LibreOffice and Chromium lay that page out."""

import os
import subprocess

import pytest

from tests.ingest.files import docx, labels, paragraphs, place_of, read, sentences
from tests.ingest.test_pdf import drawn
from tests.ingest.test_word import para, run, table

SITES = [f"Depot {letter}{other}" for letter in "ABCDEF" for other in "klmnopqrst"]


def rows(*cells, tag="td"):
    def cell(words):
        return words if words.startswith("<t") else f"<{tag}>{words}</{tag}>"

    return "".join(f"<tr>{''.join(map(cell, row))}</tr>" for row in cells)


def head(*cells):
    return rows([f"<b>{each}</b>" for each in cells])


LONG = rows(*([site, f"{at + 2} hours", f"£{at + 1},150"] for at, site in enumerate(SITES)))
RULED = "<table border=1 cellspacing=0 cellpadding=3 width=100% style='border-collapse: collapse'>{}</table>"
PLAIN = "<table cellpadding=3 width=100%>{}</table>"
TABLES = [
    PLAIN.format(rows(["Plan", "Set-up fee", "Monthly fee"], ["Basic", "£300", "£820"], ["Plus", "£450", "£1,640"])),
    RULED.format(
        head("Region", "Service", "Response time")
        + rows(["<td rowspan=2>North</td>", "Tills", "6 hours"], ["Ovens", "<td rowspan=2>2 days</td>"])
        + rows(["South", "Freezers"], ["West", "<td colspan=2>Not covered at all</td>"])
    ),
    RULED.format(
        rows(["<th rowspan=2>Product</th>", "<th colspan=2>Price</th>"], ["Annual", "Monthly"], tag="th")
        + rows(["<td colspan=3>Hardware</td>"], ["Scanner", "$900", "$80"], ["Printer", "", "$35"])
    ),
    RULED.format(rows(["<b>Customer</b>", "Birch Foods"], ["<b>Start date</b>", "1 May 2031"], ["<b>Fee</b>", "$70"])),
    RULED.format(
        head("Severity", "Meaning", "Fix time")
        + rows(
            ["One", "The platform is down for all users. No workaround has been found yet by anyone. " * 2, "3 hours"]
        )
    ),
    PLAIN.format(head("Year", "Rent") + rows(["1", "$52,000"], ["2", "$54,500"])),
    RULED.format(f"<thead>{head('Site', 'Call-out time', 'Annual fee')}</thead>{LONG}"),
    RULED.format(head("Store", "Delivery time", "Weekly charge") + LONG),
    PLAIN.format(head("Branch", "Repair time", "Deposit") + LONG),
    PLAIN.format(head("Supplier", "Customer") + rows(["By: Ann Reed", "By: Tom Hale"], ["Title: Director"] * 2)),
]
FORM = "<p><input type=checkbox> It renews each year.</p><p><input type=checkbox checked> It ends after a year.</p>"
PAGE = (
    "<html><meta charset=utf-8><body>"
    + "".join(f"<p>{at}. Part. The parties agree to what this table says.</p>{own}" for at, own in enumerate(TABLES, 1))
    + "{}</body></html>"
)
EXPECTED = [
    "Plan: Plus · Set-up fee: £450 · Monthly fee: £1,640",
    "Region: North · Service: Ovens · Response time: 2 days",
    "Region: South · Service: Freezers · Response time: 2 days",
    "Region: West · Service / Response time: Not covered at all",
    "Hardware · Product: Scanner · Price Annual: $900 · Price Monthly: $80",
    "Hardware · Product: Printer · Price Monthly: $35",
    "Start date · 1 May 2031",
    "Year: 2 · Rent: $54,500",
    *(
        f"{first}: {site} · {second}: {at + 2} hours · {third}: £{at + 1},150"
        for first, second, third in (
            ("Site", "Call-out time", "Annual fee"),
            ("Store", "Delivery time", "Weekly charge"),
            ("Branch", "Repair time", "Deposit"),
        )
        for at, site in enumerate(SITES)
    ),
]


@pytest.fixture(scope="module")
def rendered(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")
    (folder / "office.html").write_text(PAGE.replace("{}", ""))
    (folder / "browser.html").write_text(PAGE.replace("{}", FORM))
    office = ["soffice", f"-env:UserInstallation={folder.as_uri()}/profile", "--headless"]
    browser = [
        os.environ.get("CHROMIUM") or "chromium",
        "--headless",
        "--no-sandbox",
        "--no-pdf-header-footer",
        f"--user-data-dir={folder}/browser",
    ]
    for command in (
        [*office, "--infilter=HTML (StarWriter)", "--convert-to", "pdf", "office.html"],
        [*office, "--infilter=HTML (StarWriter)", "--convert-to", "docx", "office.html"],
        [*browser, "--print-to-pdf=browser.pdf", "browser.html"],
    ):
        subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=300)
    return lambda name: read((folder / name).read_bytes(), name)


@pytest.mark.parametrize("name", ["office.html", "office.docx", "office.pdf", "browser.pdf"])
def test_each_row_is_a_sentence_with_its_headings_and_merged_cells(rendered, name):
    text = rendered(name)
    quotable = sentences(text)
    assert [row for row in EXPECTED if row not in quotable] == []
    assert any(row.startswith("Severity: One · Meaning: The") and row.endswith("time: 3 hours") for row in quotable)
    assert not any(row.startswith(("Plan · ", "Site · ", "Supplier: ")) for row in quotable)
    assert labels(text) == [str(number) for number in range(1, len(TABLES) + 1)]
    # A row verifies as it is printed too, but never with another row's figure.
    assert place_of(text, "Plus £450 £1,640")
    assert not place_of(text, "Plus £450 £820")


def test_tick_boxes_that_a_browser_drew(rendered):
    text = rendered("browser.pdf")
    assert paragraphs(text)[-2:] == ["☐ It renews each year.", "☒ It ends after a year."]


def bold(words):
    return para(run(words, "<w:b/>"))


@pytest.mark.parametrize(
    "cells",
    [
        [["Product", "Gold Plan"], ["Fee", "$500"], ["Term", "12 months"]],
        [["Customer", "Birch", "Plan", "Gold"], ["Start date", "1 May 2031", "End date", "1 May 2032"]],
        [[bold("Item"), bold("Details")], ["Start date", "1 May 2031"], ["Law", "Vermont"]],
        [[bold("Term"), bold("Meaning")], ["Fees", "the sums in the order"]],
        [[bold("Clause"), bold("Page")], ["Fees", "2"], ["Law", "3"]],
        [[bold("Start date"), "1 May 2031"], [bold("Fee"), "$500"]],
    ],
)
def test_labels_and_their_values_get_no_headings(cells):
    assert not read(docx(table(*cells))).echoes


def test_headings_may_change_within_a_table_and_do_not_reach_the_next():
    order = table(
        [bold("Start Date"), bold("End Date")],
        ["1 May 2031", "30 April 2033"],
        [bold("Billing Frequency"), bold("Payment Terms")],
        ["Annual", "Net 45"],
    )
    assert sentences(read(docx(order, para(""), table(["Contact", "Ann Reed"])))) == [
        "Start Date: 1 May 2031 · End Date: 30 April 2033",
        "Billing Frequency: Annual · Payment Terms: Net 45",
        "Contact · Ann Reed",
    ]


def test_an_empty_corner_shows_a_row_of_headings():
    matrix = table(["", "Basic", "Plus"], ["Support", "By email", "By phone"], ["Fee", "$100", "$900"])
    assert sentences(read(docx(matrix)))[-1] == "Fee · Basic: $100 · Plus: $900"


def test_a_filing_goes_on_with_its_table_after_a_page_break():
    first = PLAIN.format(rows(["Milestone", "<td colspan=2>Payment</td>"], ["First sale", "$", "40,000"]))
    filing = f"<html>{first}<p>1</p><hr>{PLAIN.format(rows(['Approval', '$', '90,000']))}<p>2</p><hr></html>"
    assert sentences(read(filing))[-1] == "Milestone: Approval · Payment: $90,000"


def test_a_row_that_is_a_clause_keeps_its_number_and_markdown_has_headings():
    text = read("1. Fees\n\n| Event | Due | Sum |\n|-|-|-|\n| (a) Launch | 30 days | $10 |\n", "fees.md")
    assert place_of(text, "Event: Launch · Due: 30 days") == ("1(a)", None)


def test_a_table_of_round_figures_has_no_line_numbers():
    tiers = [(72, 120 + 14 * at, f"{10 * at} million to {10 * at + 10} million") for at in range(1, 6)]
    assert "20 million to 30" in read(drawn(tiers)).content
