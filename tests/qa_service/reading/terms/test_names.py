import pytest

from qa_service.errors import InvalidInput
from qa_service.reading.terms.declared import parse_field
from tests.ingest.files import docx
from tests.ingest.test_word import para, table
from tests.qa_service.reading.terms.fields_of import UNKNOWN, fields_in, fields_of, shown


@pytest.mark.parametrize(
    ("title", "role", "kind"),
    [
        ("MUTUAL NON-DISCLOSURE AGREEMENT", "Birch", "NDA"),
        ("EMPLOYEE CONFIDENTIALITY AGREEMENT", "Employee", "NDA"),
        ("CONSTRUCTION LOAN AGREEMENT", "Birch", "loan"),
        ("SOFTWARE LICENSE AND MAINTENANCE AGREEMENT", "Birch", "licence"),
        ("MANUFACTURING SERVICES AGREEMENT", "Birch", "supply"),
        ("AGREEMENT", "Tenant", "lease"),
        ("AGREEMENT", "Birch", UNKNOWN),
    ],
)
def test_the_kind_is_told_by_the_title_or_else_by_the_roles(title, role, kind):
    fields = fields_in(f"{title}\n\nThis Agreement is between Alder Ltd (“Alder”) and Birch LLC (“{role}”).")

    assert shown(fields["contract_kind"]) == kind


def test_a_kind_is_typed_in_any_spelling_but_must_be_known():
    assert [parse_field("contract_kind", each).value for each in ("nda", "License", "Other")] == [
        "NDA",
        "licence",
        "other",
    ]
    with pytest.raises(InvalidInput, match="one of: NDA, employment"):
        parse_field("contract_kind", "banana")


@pytest.mark.parametrize(
    ("block", "names"),
    [
        ("By: /s/ A. Reed\n\nName: Ann Reed\n\nTitle: President\n\nBy: /s/ Bo van Lind", ["Ann Reed", "Bo van Lind"]),
        ("By: Heron Capital LLC, its manager\n\nBy: ________\n\nName: Zoë Park Title: Director", ["Zoë Park"]),
        ("Signed by Ann Reed in the presence of: /s/ Tom Hale", ["Ann Reed"]),
        ("By: ________\n\nName: ________\n\nTitle: Chief Executive Officer", UNKNOWN),
        ("Notices go to the addresses above.", None),
    ],
)
def test_signatories_are_people_and_not_their_witnesses(block, names):
    assert shown(fields_of(f"General. This is the whole agreement.\n\n{block}")["signatories"]) == names


def test_a_region_between_commas_is_part_of_a_companys_name():
    preamble = 'This Agreement is made between OSPREY DATA, MIDWEST, INC. ("Osprey") and Heron Mills LLC ("Heron").'
    assert fields_in(preamble)["parties"].value == ["OSPREY DATA, MIDWEST, INC.", "Heron Mills LLC"]


BOTH = ["Ann Reed", "Bo Lind"]


@pytest.mark.parametrize(
    ("rows", "names"),
    [
        ([["By: ______", "By: ______"], ["Name: Ann Reed", "Name: Bo Lind"], ["Title: CEO", "Title: CFO"]], BOTH),
        ([["Signature:", "Signature:"], ["Print Name: Ann Reed", "Print Name: Bo Lind"]], BOTH),
        ([["By:", "______", "By:", "______"], ["Name:", "Ann Reed", "Name:", "Bo Lind"]], BOTH),
        ([["By: /s/ A Reed", "By: /s/"], ["Name: Ann Reed", "Name: Bo Lind"]], BOTH),
        ([["By: Name: Ann Reed Title: CEO", "By: Name: Bo Lind Title: CFO"]], BOTH),
        ([["Signature:", "______", "______"], ["Name", "Ann Reed", "Bo Lind"], ["Title", "CEO", "CFO"]], BOTH),
        ([["Signature", "______", "______"], ["Name", "Ann Reed", "Bo Lind"], ["Title", "CEO", "CFO"]], BOTH),
        ([["By: ______", "Witness: ______"], ["Name: Ann Reed", "Name: Tom Hale"]], ["Ann Reed"]),
        ([["Witness: ______", "By: ______"], ["Name: Tom Hale", "Name: Ann Reed"]], ["Ann Reed"]),
    ],
)
def test_signatories_whose_blocks_stand_side_by_side(rows, names):
    assert shown(fields_in(docx(para("1. General. This is all."), table(*rows)))["signatories"]) == names
