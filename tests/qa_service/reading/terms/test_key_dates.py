# ruff: noqa: E501 (a wording and its values read best on one line)
import pytest

from tests.qa_service.reading.terms.fields_of import UNKNOWN, fields_in, fields_of, shown

PARTIES = "Alder Systems, Inc. (“Supplier”) and Birch Foods LLC (“Customer”)"
BODY = "\n\n1. Services. Supplier shall provide the services that Customer orders.\n\n"

# fmt: off
OPENINGS = [
    (f"This Agreement is made this 3rd day of March, 2025 between {PARTIES}.", "2025-03-03", None),
    (f"This Agreement, dated 3 March 2025 and effective April 1, 2025, is between {PARTIES}.", "2025-03-03", "2025-04-01"),
    (f"This Agreement is entered into as of 2025-03-03 (the “Effective Date”) by {PARTIES}.", "2025-03-03", "2025-03-03"),
    (f"This Agreement is made between {PARTIES}, whose offices stand at the two addresses that the cover sheet gives, as of the 1st day of June, 2025.", "2025-06-01", None),
    (f"Dated 13/03/2025\n\nThis Agreement is between {PARTIES}.", "2025-03-13", None),
    (f"This Agreement is made on 03/04/2025 between {PARTIES}.", UNKNOWN, None),
    (f"This Agreement is made on 03/04/2025 between {PARTIES}.{BODY}2. Law. English law governs this Agreement.", "2025-04-03", None),
    (f"This Agreement is made on ________, 2025 between {PARTIES}.", UNKNOWN, None),
    (f"This Agreement is between {PARTIES}.\n\nWHEREAS, the parties made a Supply Agreement dated May 5, 2019.", None, None),
    (f"This Agreement is between {PARTIES}.{BODY}By: Ann Reed\n\nDate: May 5, 2025\n\nBy: Bo Lind\n\nDate: May 9, 2025", "2025-05-09", None),
    (f"This Agreement is between {PARTIES}.{BODY}2. Definitions. “Effective Date” means December 5, 2024.", "2024-12-05", "2024-12-05"),
    (f"Effective Date: November 1, 2026\n\nThis Agreement is between {PARTIES}.", "2026-11-01", "2026-11-01"),
    (f"This Agreement is made on May 5, 2025 between {PARTIES}.{BODY}2. Term. This Agreement takes effect as of the day and year first above written.", "2025-05-05", "2025-05-05"),
    (f"This Agreement is made on May 5, 2025 between {PARTIES}.{BODY}2. Term. This Agreement commences upon execution.", "2025-05-05", "2025-05-05"),
    (f"This Agreement is made on May 5, 2025 between {PARTIES}.{BODY}2. Start. This letter agreement will be effective as of July 1, 2025.", "2025-05-05", "2025-07-01"),
]
ENDINGS = [
    (["Term. The term of this Agreement is five (5) years. It begins on August 1, 2025 and expires on July 31, 2030."], "2030-07-31"),
    (["Term. This Agreement has a term of two (2) years. That period shall commence on June 1, 2025."], "2027-05-31"),
    (["Term. The term of this Agreement is three (3) years. The term starts on May 1, 2025."], "2028-04-30"),
    (["Term. This Agreement expires on June 30, 2028."], "2028-06-30"),
    (["Term. This Agreement commences on April 1, 2025 and continues for two (2) years."], "2027-03-31"),
    (["Term. This Agreement continues for two (2) years from the date of this Agreement."], "2027-03-03"),
    (["Term. This Agreement commences on the date hereof and shall continue thereafter for a period of twelve (12) months."], "2026-03-02"),
    (["Term. This Agreement will begin on April 1, 2025 and end on the first anniversary of the date of this Agreement."], "2026-03-03"),
    (["Dates. Expiration Date: August 31, 2027", "Term. This Agreement shall expire on the Expiration Date."], "2027-08-31"),
    (["Definitions. “Contract Period” means the period from April 1, 2025 through December 31, 2026.", "Term. The term of this Agreement shall be the Contract Period."], "2026-12-31"),
    (["Term. This Agreement continues for one (1) year following the Launch Date."], UNKNOWN),
    (["Term. The term of this Agreement shall be four years from the date on which the site goes live."], UNKNOWN),
    (["Term. This Agreement continues until either party terminates it."], UNKNOWN),
    (["Term. This Agreement continues for [***] years."], UNKNOWN),
    (["Orders. Customer shall order 500 units in the first 24 months for so long as this Agreement remains in effect.", "Term. This Agreement shall be for a period of five (5) years commencing upon the date hereof."], "2030-03-02"),
    (["Definitions. “Effective Date” means the date first written above.", "Term. This Agreement is effective until the earlier of its termination or two (2) years after the Effective Date."], "2027-03-03"),
    (["Term. This Agreement commences on the date hereof and ends twelve (12) months after the Launch."], UNKNOWN),
    (["Repayment. Customer shall repay the advance on July 1, 2029 (the “Maturity Date”)."], "2029-07-01"),
    (["Key terms.\n\nTerm: April 1, 2025 to March 31, 2028"], "2028-03-31"),
    (["Term. This Agreement is valid up to 31 December 2027."], "2027-12-31"),
    (["Term. This Agreement has a three-year term."], "2028-03-02"),
    (["Term. The duration of this Agreement is 24 months."], "2027-03-02"),
    (["Term. Supplier is engaged for a period of two (2) years from the date hereof."], "2027-03-03"),
    (["Term. Unless terminated earlier, this Agreement terminates automatically on the date that is five (5) years after the date hereof."], "2030-03-03"),
    (["Term. This Agreement shall continue in effect, unless sooner terminated by one of the parties in the manner and for the reasons that clause 9 and the second schedule give, for three (3) years."], "2028-03-02"),
    (["Term. This Agreement shall expire at the end of December 2027."], "2027-12-31"),
    (["Severability. If a provision is invalid, this Agreement shall continue in full force."], None),
    (["Services. Supplier shall provide the services."], None),
]
# fmt: on


@pytest.mark.parametrize(("words", "made", "effective"), OPENINGS)
def test_agreement_and_effective_dates(words, made, effective):
    fields = fields_in(f"SERVICES AGREEMENT\n\n{words}")

    assert (shown(fields["agreement_date"]), shown(fields["effective_date"])) == (made, effective)


@pytest.mark.parametrize(("clauses", "expiry"), ENDINGS)
def test_expiry_date(clauses, expiry):
    assert shown(fields_of(*clauses)["expiry_date"]) == expiry


def test_a_counted_expiry_says_so_and_cites_its_start():
    field = fields_of("Term. This Agreement continues for two (2) years from the date of this Agreement.")[
        "expiry_date"
    ]

    assert field.note == "Counted: 2 years from 2025-03-03. No start is given, so that is the agreement's date."
    assert "March 3, 2025" in field.citations[1].supporting_quote


@pytest.mark.parametrize(
    ("words", "perpetual"),
    [
        ("This Agreement continues until terminated by either party.", True),
        ("This Agreement shall remain in force indefinitely.", True),
        ("This Agreement shall continue in perpetuity unless terminated under clause 5.", True),
        ("This Agreement continues for two (2) years, and thereafter until terminated.", None),
        ("This Agreement continues until June 30, 2028 or until terminated.", None),
        ("This Agreement continues until the last patent expires, or until terminated.", None),
    ],
)
def test_a_perpetual_contract_has_no_end_of_its_own(words, perpetual):
    assert shown(fields_of(f"Term. {words}")["perpetual"]) == perpetual


MADE = (
    'This Agreement is made on March 3, 2020 between Osprey LLC ("Supplier") and Lark Inc. ("Customer").\n\n1. Term. '
)
FROM_START = 'This Agreement shall be in effect for three (3) years from the Effective Date. "Effective Date" means '


@pytest.mark.parametrize(
    ("clause", "end"),
    [
        (FROM_START + "the date set forth on the cover page.", "2023-03-03"),
        (FROM_START + "the date when this Agreement is signed.", "2023-03-03"),
        (FROM_START + "the date of execution of the Merger Agreement.", UNKNOWN),
        (FROM_START + "the date thirty days after the Signing Date.", UNKNOWN),
        ("This Agreement shall continue for three (3) years from the date of this document.", "2023-03-03"),
        ("This Agreement shall continue for three (3) years from the Go-Live Date.", UNKNOWN),
        ("This Agreement shall continue for three (3) years from the date the Plant first ships.", UNKNOWN),
        ("This Agreement shall commence on the date hereof and extend for a period of three (3) years.", "2023-03-02"),
        ("This is a three (3) year agreement.", "2023-03-02"),
        ("This Agreement shall expire at the end of 2023.", "2023-12-31"),
        ("The Term shall be the period between March 3, 2020 and March 2, 2023.", "2023-03-02"),
        ("This Agreement shall continue until a party gives notice, and shall then end in ten (10) days.", UNKNOWN),
    ],
)
def test_an_end_is_counted_from_the_contracts_own_date_and_never_from_an_event(clause, end):
    assert shown(fields_in(MADE + clause)["expiry_date"]) == end


def test_an_end_says_when_its_start_was_assumed():
    end = fields_in(MADE + "The term of this Agreement is three (3) years.")["expiry_date"]
    assert end.value == "2023-03-02"
    assert "No start is given" in end.note


def test_the_length_of_one_duty_is_not_the_term():
    fields = fields_in(MADE + "The term of confidentiality shall be ten years from the date hereof.")
    assert shown(fields["initial_term"]) is None


def test_dates_in_a_sheet_of_key_terms():
    sheet = "Statement of Work\n\nMain Agreement: Services Agreement dated June 2, 2023\n\nKickoff Date: May 4, 2026"
    assert shown(fields_in(sheet)["agreement_date"]) is None
    assert shown(fields_in("Order\n\nStart Date · 1 May 2025\n\nFee · $9")["effective_date"]) == "2025-05-01"


def test_a_filings_footer_is_no_date_of_signing():
    content = "SUPPLY AGREEMENT\n\nFees are fixed.\n\nBy: ________\n\nSource: TERN LTD, 10-K, 3/25/2019"
    assert fields_in(content)["agreement_date"].value is None
