"""What is read of a file that holds others, and what is named as not read."""

import pymupdf
import pytest

from ingest.prepare import prepare
from ingest.reading import UnreadableFile
from ingest.rectangles import find_rectangles
from ingest.rendering import measure_pages
from tests.ingest.files import CAP, LAW, docx, paragraphs, pdf, photo, place_of, scan, zipped
from tests.ingest.test_not_the_contract import with_parts
from tests.ingest.test_pdf import LEFT, RIGHT
from tests.ingest.test_word import para

GERMAN = "Dieser Vertrag unterliegt dem Recht der Schweiz. Der Kunde zahlt jede Rechnung innerhalb von dreißig Tagen."
WEB_ARCHIVE = (
    'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="b"\n\n--b\nContent-Type: text/html\n'
    f"Content-Transfer-Encoding: quoted-printable\n\n<html><p class=3Da>{CAP}</p></html>\n--b--\n"
)


def gaps(data):
    return prepare("a", data.encode() if isinstance(data, str) else data, {}).gaps


def holding(files, *, is_portfolio):
    document = pdf("Open this in a viewer that shows portfolios." if is_portfolio else LAW)
    for name, data in files.items():
        document.embfile_add(name, data)
    if is_portfolio:
        document.xref_set_key(document.pdf_catalog(), "Collection", "<</Type/Collection>>")
    return document.tobytes()


def test_a_portfolio_has_the_pages_of_its_pdfs():
    locked = pdf(LAW).tobytes(encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="user")
    members = {"a.pdf": pdf(LAW).tobytes(), "b.pdf": pdf(CAP).tobytes(), "c.pdf": locked, "d.xlsx": b"PK"}
    data = holding(members, is_portfolio=True)
    prepared = prepare("a", data)
    text = prepared.text
    assert (paragraphs(text), place_of(text, CAP)) == ([LAW, CAP], (None, 2))
    assert prepared.gaps == ["the attached files c.pdf, d.xlsx were not read"]
    assert len(measure_pages(data, "application/pdf")) == 2
    [[box]] = find_rectangles(data, "application/pdf", {2: (text.page_starts[1], CAP)}, text.sentences[1:], {})
    assert box.page == 2


def test_attachments_of_a_pdf_are_named_but_not_its_settings():
    assert gaps(holding({"fees.pdf": b"x"}, is_portfolio=False)) == ["the attached file fees.pdf was not read"]
    assert gaps(holding({"Press.joboptions": b"x"}, is_portfolio=False)) == []
    pinned = pdf(LAW)
    pinned[0].add_file_annot((400, 300), b"x", "fees.pdf")
    assert gaps(pinned.tobytes()) == ["a file attached to page 1 was not read"]


def test_a_cut_off_pdf_is_damaged_and_no_scan():
    scanned = scan(photo(LAW, dpi=60), photo(CAP, dpi=60)).tobytes()
    with pytest.raises(UnreadableFile, match="damaged"):
        prepare("a", scanned[: len(scanned) * 3 // 4], {})
    typed = pdf(LAW, CAP).tobytes()
    assert "cut off" in gaps(typed[: typed.rindex(b"xref\n0")])[0]


@pytest.mark.parametrize(
    ("name", "data"),
    [("a.html", f"<p>{CAP}</p>"), ("a.txt", CAP), ("a.mht", WEB_ARCHIVE), ("a.docx", docx(para(CAP)))],
)
@pytest.mark.parametrize(
    "holder", ['<w:altChunk w:id="x"/>', para('<w:r><w:object><w:OLEObject w:id="x"/></w:object></w:r>')]
)
def test_an_embedded_part_is_read_in_its_place(name, data, holder):
    prepared = prepare("a", with_parts(docx(para("Fees are fixed."), holder, para(LAW)), {"x": name}, {name: data}))
    assert (paragraphs(prepared.text), prepared.gaps) == (["Fees are fixed.", CAP, LAW], [])


@pytest.mark.parametrize(
    "inside",
    [
        '<w:object><w:OLEObject w:id="sheet"/></w:object>',
        '<w:object><w:OLEObject w:id="missing"/></w:object>',
        '<w:drawing><w:extent cx="5000000" cy="7000000"/></w:drawing>',
        '<w:pict><w:shape style="width:450pt;height:8.5in"><w:imagedata/></w:shape></w:pict>',
    ],
)
def test_what_word_holds_and_is_not_read(inside):
    parts = {"a.xlsx": zipped({"xl/workbook.xml": "<a/>"})}
    [gap] = gaps(with_parts(docx(para(LAW), para(f"<w:r>{inside}</w:r>")), {"sheet": "a.xlsx"}, parts))
    assert gap.endswith("was not read")


def test_word_files_inside_each_other_end_in_a_gap():
    file = docx(para(CAP))
    for _ in range(6):
        file = with_parts(docx(para(LAW), '<w:altChunk w:id="x"/>'), {"x": "a.docx"}, {"a.docx": file})
    assert len(gaps(file)) == 1


def test_what_a_web_page_shows_and_is_not_read():
    for shown, count in (("<iframe src='terms.pdf'></iframe>", 1), ("<img width=640 height=900>", 1), ("<img>", 0)):
        assert len(gaps(f"<html><p>{LAW}</p>{shown}</html>")) == count


@pytest.mark.parametrize(
    ("words", "gap"),
    [
        (GERMAN, "the contract is in German"),
        ("Le présent contrat est régi par le droit français et les tribunaux de Lyon.", "the contract is in French"),
        ("本合同适用中华人民共和国法律，双方应当友好协商解决争议。", "the contract is in Chinese"),
        (f"{LEFT}\n\n{RIGHT}\n\n{GERMAN} {GERMAN}", "part of the contract is in German"),
        (f"{LEFT}\n\n{RIGHT}\n\nSociété Générale de Transport, 4 rue de la Paix", ""),
        (LEFT + "\n\nVÄRME PARTNERS FUND, L.P.\n\nBy: Värme Partners" * 9, ""),
        ("Umowa podlega prawu polskiemu, a spory rozstrzyga sąd właściwy.", "the contract is in Polish"),
        ("Order Form\n\nHosting platform, backup storage\n\nMonthly fee: $400", ""),
    ],
)
def test_another_language(words, gap):
    assert "".join(gaps(words)).partition(",")[0] == gap
