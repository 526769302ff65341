# ruff: noqa: E501 (a wording and its values read best on one line)
import pytest

from qa_service.errors import InvalidInput
from qa_service.reading.terms.declared import in_words, parse_field
from qa_service.reading.terms.kinds import is_same
from tests.qa_service.reading.terms.fields_of import fields_in, fields_of

NONE, UNKNOWN = "not found", "could not tell"

# fmt: off
PRICES = [
    ("The total fees for the project are $150,000.", "$150,000", NONE),
    ("Supplier shall build the site at a total cost of One Hundred Fifty Thousand Dollars ($150,000).", "$150,000", NONE),
    ("The purchase price for the shares is EUR 2 million.", "EUR 2,000,000", NONE),
    ("Customer shall pay Supplier $40,000 (the “Contract Price”).", "$40,000", NONE),
    ("Customer shall pay a one-time fee of £9,000.", "GBP 9,000", NONE),
    ("Customer shall pay a license fee of $9,000. On launch it shall pay the sum of $4,000.", UNKNOWN, NONE),
    ("Customer shall pay an annual fee of $120,000, in monthly instalments.", NONE, "$120,000 a year"),
    ("Customer shall pay a one-time fee of $500. The hosting fee is $2,000 per month.", NONE, "$2,000 a month"),
    ("The rent is €3,000 per quarter.", NONE, "EUR 3,000 every 3 months"),
    ("The monthly fee is $[***].", NONE, UNKNOWN),
    ("The total contract price is EUR 3,5 million.", "EUR 3,500,000", NONE),
    ("The total contract price is USD 65.000.", UNKNOWN, NONE),
    ("The total contract price is THB 900,000.", "THB 900,000", NONE),
    ("The Company shall pay her a base salary of $90,000 per year.", NONE, NONE),
    ("The fee is $12 per user per month.", NONE, NONE),
    ("The fee is $12 per month per user.", NONE, NONE),
    ("Customer shall pay a fee of $150 per hour.", NONE, NONE),
    ("If Customer leaves early, it shall pay a fee of $5,000 per month.", NONE, NONE),
    ("Supplier shall keep insurance with a total value of $1,000,000.", NONE, NONE),
]
# fmt: on


@pytest.mark.parametrize(("words", "price", "fee"), PRICES)
def test_a_price_is_paid_once_and_a_fee_recurs(words, price, fee):
    fields = fields_of(f"Payment. {words}")

    assert [in_words(name, fields[name]) for name in ("contract_value", "recurring_fee")] == [price, fee]


@pytest.mark.parametrize(
    ("title", "words", "principal"),
    [
        (
            "LOAN AGREEMENT",
            "Each advance is in a minimum principal amount of $5,000. Bank shall lend up to $750,000.",
            "$750,000",
        ),
        ("CREDIT AGREEMENT", "Bank makes available a £2 million revolving facility.", "GBP 2,000,000"),
        ("LOAN AGREEMENT", "The schedule gives the sum.", UNKNOWN),
        ("SUPPLY AGREEMENT", "Buyer has notes in the principal amount of $750,000.", NONE),
    ],
)
def test_the_principal_is_the_sum_lent(title, words, principal):
    assert in_words("principal", fields_in(f"{title}\n\n1. Money. {words}")["principal"]) == principal


def test_a_fee_is_typed_with_its_period_which_is_part_of_its_value():
    monthly, yearly = (parse_field("recurring_fee", f"USD 5,000 a {each}") for each in ("month", "year"))

    assert not is_same(monthly, yearly)
    with pytest.raises(InvalidInput, match="how often"):
        parse_field("recurring_fee", "USD 5,000")


def test_an_employees_pay_is_a_salary_and_no_fee():
    fields = fields_in("EMPLOYMENT AGREEMENT\n\n1. Pay. The Company shall pay the Employee EUR 6.500 per month.")
    assert [in_words(name, fields[name]) for name in ("salary", "recurring_fee")] == ["EUR 6,500 a month", NONE]


@pytest.mark.parametrize(
    ("limit", "cap"),
    [
        ("SEK 4,000,000", "SEK 4,000,000"),
        ("Rs. 25,00,000", "INR 2,500,000"),
        ("2,5 Mio. EUR", "EUR 2,500,000"),
        ("USD 90.000", UNKNOWN),
    ],
)
def test_a_cap_in_any_currency(limit, cap):
    fields = fields_of(f"Liability. The Supplier's total liability shall not exceed {limit} in aggregate.")
    assert in_words("liability_cap", fields["liability_cap"]) == cap
