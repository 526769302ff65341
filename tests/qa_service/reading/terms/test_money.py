"""Payment terms and caps, judged by what the default playbook makes of them: a false `meets` is the worst error."""

import pytest

from qa_service.reading.caps import without_ceiling
from qa_service.reading.evidence import Match
from qa_service.reading.question import default_embedder
from qa_service.reading.terms.declared import extract_fields
from qa_service.review.checks.loose import loose_subject
from tests.ingest.test_as_seen import OLD, marked, pen
from tests.sources import agreement, read

NET_30 = "Customer shall pay each invoice within thirty (30) days after receiving it."
LIMITS = "Limitation of Liability."


def field(name, *clauses):
    return extract_fields(*read(agreement(*clauses)))[name]


@pytest.mark.parametrize(
    ("words", "days"),
    [
        ("Invoices are payable Net 45.", 45),
        ("Customer shall pay each invoice within forty-five (45) days of receipt.", 45),
        ("Fees are due 45 calendar days after the invoice date.", 45),
        ("Payment terms: 45 days.", 45),
        ("Payment shall be made within 45 days of the invoice.", 45),
        ("Within 45 days after receiving an invoice, Customer shall pay it.", 45),
        ("Customer shall, within 45 days of each invoice, remit the amount shown.", 45),
        ("Charges are payable in full by Customer 45 days from the invoice date.", 45),
        ("Customer has 45 days from the invoice date to pay.", 45),
        ("Customer shall settle each invoice within 45 days.", 45),
        ("Supplier shall invoice monthly, and Customer will pay the amount invoiced within 45 days.", 45),
        ("Within 45 days after each quarter, Customer shall deliver a report and pay the royalties due.", 45),
        ("Customer shall pay within 10 business days of each invoice.", 14),
        ("Invoices are payable 45 days end of month.", 75),
        ("Payment terms are end of month plus 45 days from the invoice.", 75),
        ("Invoices are payable on receipt.", 0),
        ("Payment is 2% 10, net 90.", 90),
    ],
)
def test_the_time_to_pay_however_it_is_put(words, days):
    assert field("payment_terms", f"Fees. {words}").calendar_days == days


@pytest.mark.parametrize(
    "words",
    [
        "Customer shall provide a report on its payment obligations within five (5) days after each quarter.",
        "Supplier shall have thirty (30) days from the payment date to dispute the amount paid.",
        "Customer shall, within thirty (30) days after delivery, accept or reject the goods.",
        "Disputes shall be settled amicably within fifteen (15) days from notice.",
        "Customer has paid the deposit within 3 days of the Effective Date.",
        "Supplier shall deliver the goods paid for no later than 20 days from the order.",
        "Amounts not invoiced within three (3) months after delivery are waived.",
        "Supplier shall refund any overpayment within 10 days of the audit.",
        "If Customer fails to pay within 10 days after notice, Supplier may suspend the services.",
        "If Supplier pays any of Customer's taxes, Customer shall reimburse it within seven (7) days.",
        "The relocation reimbursement applies only if the move takes place within nine (9) months of the start.",
        "If the IRS finds that Supplier owes an excise tax, Supplier shall pay it within 120 days after the finding.",
        "A payment due to a specified employee shall be paid within six months after separation from service.",
        "The exit fee is equal to eighteen (18) months net revenue.",
        "Customer shall send its orders to Net1.",
    ],
)
def test_a_period_for_something_else_is_not_the_time_to_pay(words):
    assert field("payment_terms", f"General. {words}").value is None


@pytest.mark.parametrize(
    "words",
    [
        "Hardware invoices are payable within ninety (90) days.",
        "Hardware invoices are payable within [***] days.",
        "Hardware invoices are payable [***] after receipt.",
        "Invoices for services are due in 30 days, and invoices for hardware in 90 days.",
        "Customer shall pay within 30 days of invoice, or 120 days for exports.",
        "Customer may extend the payment period to 120 days.",
        "Customer may defer payment of any invoice for up to six months.",
        "Government customers have 120 days to pay.",
        "The credit period for hardware is 90 days.",
        "Hardware invoices need not be paid until 90 days after delivery.",
    ],
)
def test_a_short_period_never_hides_a_longer_one(words):
    read_as = field("payment_terms", f"Fees. {NET_30}", f"Hardware. {words}")
    assert read_as.outcome == "undetermined" or read_as.calendar_days >= 90
    assert words in read_as.citations[0].supporting_quote


@pytest.mark.parametrize(
    "words",
    [
        "Customer shall pay a late fee equal to [***] of the price.",
        "Supplier may suspend the services if a payment is more than 90 days overdue.",
        "Customer may dispute a payment within 180 days after making it.",
    ],
)
def test_other_periods_leave_the_time_to_pay_alone(words):
    assert field("payment_terms", f"Fees. {NET_30}", f"General. {words}").value == "P30D"


@pytest.mark.parametrize(
    "words",
    [
        "Each party's total liability under this Agreement shall not exceed $500,000.",
        "In no event shall Supplier be liable for more than the fees paid in the last twelve months.",
        "The liability of either party for direct damages is limited to $500,000.",
        "Supplier's liability for all loss, whether direct or indirect, is capped at the annual charges.",
        "Neither party is liable for indirect loss, and in no event shall its liability exceed $500,000.",
        "Except for liability under Section 9, each party's aggregate liability shall not exceed $500,000.",
        "Supplier is liable for no more than $500,000.",
        "Supplier's maximum liability for any one claim is $500,000.",
    ],
)
def test_a_ceiling_on_every_claim_is_a_cap(words):
    assert field("liability_cap", f"{LIMITS} {words}").outcome == "found"


@pytest.mark.parametrize(
    "words",
    [
        "Neither party is liable for indirect or consequential damages.",
        "Supplier's liability for indirect or consequential loss under this Agreement shall not exceed $500,000.",
        "Supplier's total liability for loss of data shall not exceed $500,000.",
        "Supplier's aggregate liability under Section 7 of this Agreement shall not exceed $500,000.",
        "Supplier's maximum liability with respect to training is limited to the fees for that training.",
        "Supplier's total liability of any kind whatsoever for work under this Section is limited to $5,000.",
        "Supplier's liability is limited to repair or replacement.",
        "Supplier's liability is limited to the amount of actual, direct and documented damages.",
        "Each party's total liability under this Agreement is unlimited.",
        "Supplier's total liability shall not be limited to the fees paid.",
        "Supplier's total liability under this Agreement may exceed the fees paid.",
        "Nothing in this Agreement limits Supplier's liability, which may exceed $500,000.",
        "Supplier is not liable for any claim of less than $500.",
        "Supplier shall keep liability insurance of not more than $5,000,000.",
        "The limits on aggregate liability shall be in addition to any fees due.",
        "Each party's total liability under this Agreement shall not exceed $[***].",
    ],
)
def test_anything_less_is_no_cap(words):
    assert field("liability_cap", f"{LIMITS} {words}").value is None


def test_the_general_cap_leads_a_narrow_one():
    narrow = "Supplier's total aggregate liability for loss of data shall not exceed $1,000."
    cap = field("liability_cap", f"{LIMITS} {narrow} Otherwise each party's liability is limited to $500,000.")
    assert cap.value.amount == 500_000


def test_a_cap_that_lists_its_heads_is_its_last_limit():
    words = (
        "Supplier is liable under this Agreement for no more than: a. payments as provided in clause 8; b. damages "
        "for injury; and c. any other direct damages, up to the greater of $50,000 or the fees paid."
    )
    assert field("liability_cap", f"{LIMITS} {words}").value.formula == "the greater of $50,000 or the fees paid"


def test_payment_on_signing_is_not_silence():
    assert (
        field("payment_terms", "Customer shall pay the fee upon execution of this Agreement.").outcome == "undetermined"
    )


@pytest.mark.parametrize(
    ("words", "outcome"),
    [
        ("The goods are described below.\n\nPAYMENT TERMS\n\nNone", "absent"),
        ("Customer shall tell Supplier of its needs in due time in advance.", "absent"),
        ("Rent is due monthly in advance.", "undetermined"),
        ("The payment terms are those of each order.", "undetermined"),
    ],
)
def test_a_bare_heading_and_due_time_are_not_payment_clauses(words, outcome):
    assert field("payment_terms", f"General. {words}").outcome == outcome


def test_an_answer_does_not_deny_a_ceiling_that_was_struck_out():
    struck = marked(pen, f"1. Liability. Total liability shall not exceed {OLD}.")
    source, labels = read(struck, "a.pdf")
    [evidence] = loose_subject(source, labels, embedder=default_embedder()).search("What is the cap on liability?")
    assert evidence.match != Match.SILENT
    assert without_ceiling(source).startswith("The ceiling on the amount could not be told. It was")
    assert without_ceiling(read(agreement("Neither party is liable for lost profits."))[0]).startswith("No ceiling")
