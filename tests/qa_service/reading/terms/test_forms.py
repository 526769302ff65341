"""Terms as an order form gives them."""

import pytest

from tests.ingest.files import docx, pdf
from tests.ingest.test_not_the_contract import CERTIFICATES
from tests.ingest.test_word import para, table
from tests.qa_service.reading.terms.fields_of import fields_in, fields_of, shown
from tests.sources import PREAMBLE

ORDER = {
    "Start Date": ("1 May 2031", "effective_date", "2031-05-01"),
    "End Date": ("30 April 2033", "expiry_date", "2033-04-30"),
    "Payment Terms": ("45 days", "payment_terms", "P45D"),
    "Initial Term": ("24 months", "initial_term", "P24M"),
    "Renewal Term": ("12 months", "renewal_term", "P12M"),
    "Governing Law": ("Vermont", "governing_law", "Vermont"),
    "Total Contract Value": ("$61,000", "contract_value", 61000),
    "Liability Cap": ("$250,000", "liability_cap", 250000),
}
PAIRS = [[label, written] for label, (written, *_) in ORDER.items()]


@pytest.mark.parametrize(
    "cells",
    [
        list(zip(*PAIRS, strict=True)),
        PAIRS,
        [[*one, *other] for one, other in zip(PAIRS[::2], PAIRS[1::2], strict=True)],
    ],
    ids=["under headings", "beside labels", "two to a row"],
)
def test_terms_in_a_table(cells):
    fields = fields_in(docx(*map(para, PREAMBLE.split("\n\n")), para("1. Order"), table(*cells)))
    read = {name: getattr(fields[name].value, "amount", fields[name].value) for _, name, _ in ORDER.values()}
    assert read == {name: value for _, name, value in ORDER.values()}


@pytest.mark.parametrize(
    ("clause", "name", "value"),
    [
        ("Payment. Invoices are payable: ☒ Net 15 ☐ Net 60", "payment_terms", "P15D"),
        ("Payment. Invoices are due within ☐ 90 ☒ 45 ☐ 60 days of receipt.", "payment_terms", "P45D"),
        ("Payment. Invoices are payable within: 14 days ☐ 30 days ☒ 60 days ☐", "payment_terms", "P30D"),
        ("Term. This Agreement renews automatically for one-year terms. ☐ Yes ☒ No", "auto_renewal", None),
        ("Term. Automatic renewal: ☐ Yes ☒ No", "auto_renewal", False),
        ("Term. Auto-renewal? Yes [ ] No [x]", "auto_renewal", False),
        ("Term. Automatic renewal: ☒ Yes ☐ No", "auto_renewal", True),
        ("Term.\n\n☐ This Agreement renews automatically for one-year terms.", "auto_renewal", None),
        ("Law. This Agreement is governed by the laws of ☐ New York ☒ Vermont ☐ Texas.", "governing_law", "Vermont"),
        ("Exit.\n\n[ ] Customer may terminate it for convenience.\n\n[x] No exit", "termination_for_convenience", None),
    ],
)  # fmt: skip
def test_an_unticked_option_is_not_a_term(clause, name, value):
    assert shown(fields_of(clause)[name]) == value


def test_one_line_of_an_order_is_not_the_whole_contract():
    lines = [["Item", "Start Date", "Total price"], ["Hosting", "1 May 2031", "$900"], ["Support", "1 May 2031", "$50"]]
    opening = [*map(para, PREAMBLE.split("\n\n")), para("1. Order")]
    listed, summed = (fields_in(docx(*opening, table(*lines, *more))) for more in ([], [["Total", "", "$950"]]))
    assert (shown(listed["effective_date"]), shown(listed["contract_value"])) == ("2031-05-01", None)
    assert summed["contract_value"].value.amount == 950


@pytest.mark.parametrize("kind", CERTIFICATES)
def test_a_certificate_gives_the_signers_and_the_date(kind):
    contract = "HOSTING AGREEMENT\n\n1. Term. This Agreement takes effect on the date of the last signature."
    fields = fields_in(pdf(contract, *CERTIFICATES[kind]).tobytes())
    assert [shown(fields[name]) for name in ("signatories", "agreement_date", "effective_date")] == [
        ["Ann Reed", "Tom O'Hale"],
        "2031-05-19",
        "2031-05-19",
    ]


def test_a_grand_total_is_not_of_the_column_that_it_stands_in():
    lines = [["Item", "Set-up fee", "Annual fee"], ["Hosting", "$100", "$900"], ["Support", "$20", "$50"]]
    fees = table(*lines, ["Total contract value", "", "$2,970"])
    fields = fields_in(docx(*map(para, PREAMBLE.split("\n\n")), para("1. Order"), fees))
    assert (fields["contract_value"].value.amount, shown(fields["recurring_fee"])) == (2970, None)


@pytest.mark.parametrize(
    ("clause", "name"),
    [
        ("Fees. Customer shall pay a total fee of ██████.", "contract_value"),
        ("Fees. The monthly fee is ████.", "recurring_fee"),
    ],
)
def test_a_sum_under_a_black_box_is_not_absent(clause, name):
    assert shown(fields_of(clause)[name]) == "undetermined"


def test_a_value_that_was_struck_out_is_not_absent():
    document = pdf("1. Invoices are payable within 45 days.\n\n2. Total liability shall not exceed $75,000.")
    page = document[0]
    for words in ("45", "$75,000"):
        page.add_strikeout_annot(page.search_for(words)[0])
    fields = fields_in(document.tobytes())
    assert [shown(fields[name]) for name in ("payment_terms", "liability_cap")] == ["undetermined"] * 2
