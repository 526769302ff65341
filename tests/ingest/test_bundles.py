import pymupdf
import pytest

from ingest.bundles import find_contracts
from ingest.cutting import cut_pages
from tests.ingest.containers import CLEANING, HAULAGE, HOSTING, contract
from tests.ingest.files import LAW, pdf, photo, read, saved

OURS = "Pellow Works Ltd", "Marrick Foods Ltd"
ESCROW = contract("ESCROW AGREEMENT", "Pellow Works Ltd", "Vaultry Trust Company", "Utah")
COVER = "ROAD HAULAGE AGREEMENT\n\nbetween\n\nTavistan Freight LLC\n\nand\n\nMarrick Foods Ltd"


def first_pages(*pages):
    text = read(pdf(*pages).tobytes())
    return [text.page_at(each) for each in find_contracts(text)]


@pytest.mark.parametrize(
    ("pages", "expected"),
    [
        ([CLEANING, HAULAGE, "3. Notices. Notices shall be in writing.", HOSTING], [2, 4]),
        ([CLEANING, "SCHEDULE 1\n\nThe Supplier shall clean the depot.", HAULAGE], [3]),
        ([CLEANING, COVER, HAULAGE], [2]),
        ([CLEANING, contract("MUTUAL NON-DISCLOSURE AGREEMENT", *OURS, "Utah")], [2]),
        ([CLEANING, contract("Lease", "Oakum Estates Ltd", "Marrick Foods Ltd", "Utah")], [2]),
        (
            [contract("SUPPLY AGREEMENT", name, OURS[1], "Utah", signed=False) for name in ("Abel Ltd", "Brill Ltd")],
            [2],
        ),
        ([f"Exhibit 10.1\n\n{CLEANING}", f"Exhibit 10.2\n\n{HAULAGE}"], [2]),
    ],
    ids=range(7),
)
def test_each_later_contract_is_found(pages, expected):
    assert first_pages(*pages) == expected


@pytest.mark.parametrize(
    "pages",
    [
        [CLEANING, f"EXHIBIT A\n\n{ESCROW}"],
        [CLEANING, "Annex 2\n\n(see the next page)", ESCROW],
        [CLEANING, f"FORM OF {ESCROW}"],
        [CLEANING.replace("2. Law.", "2. The Escrow Agreement is attached.\n\n3. Law."), ESCROW],
        [CLEANING, contract("AMENDMENT NO. 1", *OURS, "Ohio")],
        [CLEANING, contract("DATA PROCESSING AGREEMENT", *OURS, "Ohio")],
        [CLEANING, contract("STATEMENT OF WORK", *OURS, "Ohio")],
        [COVER, "TABLE OF CONTENTS\n\n1. Payment\n\n2. Law", HAULAGE],
    ],
    ids=range(8),
)
def test_what_belongs_to_a_contract_stays_with_it(pages):
    assert first_pages(*pages) == []


def test_a_text_without_pages_is_parted_at_the_title():
    text = read(f"{CLEANING}\n\nEXHIBIT A\n\n{ESCROW}\n\n{HAULAGE}")
    assert [text.content[start:] for start in find_contracts(text)] == [HAULAGE]


def test_a_cut_has_nothing_of_the_other_pages_and_is_the_same_each_time():
    whole = pdf(CLEANING, HAULAGE)
    whole[0].insert_image((0, 0, 20, 20), stream=saved(photo(LAW, dpi=20)))
    whole.xref_set_key(whole[1].xref, "Resources", whole.xref_get_key(whole[0].xref, "Resources")[1])
    [once], [again] = (cut_pages(whole.tobytes(), "application/pdf", [(2, 2)]) for _ in range(2))

    assert (once, read(once).content) == (again, read(pdf(HAULAGE).tobytes()).content)
    assert (b"/DCTDecode" in once, pymupdf.open("pdf", once)[0].get_label()) == (False, "2")


def test_a_contract_that_opens_with_a_date_and_a_list_of_parties():
    first = contract("CLEANING AGREEMENT", *OURS, "the State of Ohio, whatever its rules on conflicts", signed=False)
    parties = "Parties:\n(1) Umber Limited; and\n(2) Vale Limited."
    second = f"Mutual Non-Disclosure Agreement\nDate: 4 July 2022\n{parties}\n\n1. {LAW}"
    assert first_pages(first, second) == [2]
