"""Line numbers, page markers, certificates and headers."""

import io
import textwrap
import zipfile

import pytest

from ingest.prepare import prepare
from tests.ingest.files import CAP, LAW, docx, labels, paragraphs, pdf, place_of, read, sentences, zipped
from tests.ingest.test_pdf import LEFT, RIGHT, drawn
from tests.ingest.test_word import para

LINES = [line for clause in (LEFT, RIGHT) for line in textwrap.wrap(clause, 45)]
CERTIFICATES = {
    "columns": [
        "Certificate Of Completion\nEnvelope Id: 41C790AB Status: Completed\nIP Address: 192.0.2.1\n\n"
        "Signer Events Signature Timestamp\n\nAnn Reed\nann@example.com\nSecurity Level: Email\n\n"
        "Sent: 5/13/2031 9:02:11 AM\nSigned: 5/14/2031 10:15:40 AM\n\nElectronic Record and Signature Disclosure:\n"
        "Not Offered\n\nTom O'Hale\ntom@example.com\nSecurity Level: Email\n\nSigned: 5/19/2031 4:40:02 PM",
        "ELECTRONIC RECORD AND SIGNATURE DISCLOSURE\n\nYou may withdraw your consent now. Paper copies cost $1.",
    ],
    "history": [
        "Hosting Agreement\n\nFinal Audit Report 2031-05-19\n\nTransaction ID: CBJ\n\nDocument created by Sue Park\n\n"
        "Document e-signed by Ann Reed (ann@example.com)\nSignature Date: 2031-05-14 - GMT - Time Source: server\n\n"
        "Document e-signed by Tom O'Hale (tom@example.com)\nSignature Date: 2031-05-19 GMT\n\nAgreement completed."
    ],
    "unspaced history": [
        "Final Audit Report\n\nTransaction ID: CBJ\n\nDocument created by Sue Park 2031-05-01 Document e-signed by Ann "
        "Reed (ann@example.com) Signature Date: 2031-05-14 - Time Source: server Document e-signed by Tom O'Hale "
        "(tom@example.com) Signature Date: 2031-05-19"
    ],
    "trail": [
        "Audit trail\n\nDocument ID 9f2c\n\n05 / 13 / 2031 09:02 UTC Sent for signature to Ann Reed\n\n"
        "05 / 14 / 2031 10:15 UTC Signed by Ann Reed (ann@example.com) IP: 192.0.2.1\n\n"
        "05 / 19 / 2031 16:40 UTC Signed by Tom O'Hale (tom@example.com) IP: 192.0.2.2"
    ],
}


def with_header(words, *body):
    section = '<w:sectPr><w:headerReference w:id="header"/></w:sectPr>'
    return docx(*body, section, header=words if words.startswith("<") else para(words))


def with_parts(file, links, parts):
    """Adds files to a Word file, and links to them by id."""
    archive = zipfile.ZipFile(io.BytesIO(file))
    listed = "".join(f'<Relationship Id="{key}" Type="part" Target="{name}"/>' for key, name in links.items())
    return zipped(
        {name: archive.read(name) for name in archive.namelist()}
        | {"word/_rels/document.xml.rels": f"<Relationships>{listed}</Relationships>"}
        | {f"word/{name}": data for name, data in parts.items()}
    )


@pytest.mark.parametrize(("x", "step", "first"), [(40, 1, 1), (40, 1, 95), (540, 1, 1), (40, 5, 1)])
def test_line_numbers_in_a_margin(x, step, first):
    lines = list(enumerate(LINES * 2, first))
    pieces = [(72, 100 + 13 * (at - first), line) for at, line in lines]
    pieces += [(x, 100 + 13 * (at - first), str(at)) for at, _ in lines if at % step == 0]
    assert read(drawn(pieces)).content.split() == " ".join(LINES * 2).split()


def test_pleading_paper_and_numbered_text():
    pieces = [(40, 80 + 24 * at, str(at)) for at in range(1, 29)] + [
        (72, 104 + 12 * at, s) for at, s in enumerate(LINES)
    ]
    typed = "\n".join(f"{at:>3}   {line}" for at, line in enumerate(LINES, 1))
    assert paragraphs(read(drawn(pieces))) == paragraphs(read(typed)) == [LEFT, RIGHT]


def test_numbered_rows_and_clauses_keep_their_numbers():
    names = ["Fees", "Term", "Audit", "Notices", "Waiver", "Law"]
    pieces = [each for at, name in enumerate(names, 1) for each in ((72, 40 * at, str(at)), (100, 40 * at, name))]
    assert labels(read(drawn(pieces))) == list("123456")


@pytest.mark.parametrize(
    "marker", ["<PAGE>", "   {n}\n<PAGE>   {m}", "Page {n} of 3", "Supply Terms    Page {n} of 3", "-{n}-"]
)
def test_page_markers_in_a_text_file(marker):
    pages = ["1. Cap. Liability shall not exceed", "USD 20,000 in any year.", f"2. Law. {LAW}"]
    text = read("".join(f"{page}\n\n{marker.format(n=n, m=n + 1)}\n\n" for n, page in enumerate(pages, 1)))
    assert sentences(text) == ["Liability shall not exceed USD 20,000 in any year.", LAW]


@pytest.mark.parametrize("kind", CERTIFICATES)
def test_a_certificate_leaves_only_its_signers_and_dates(kind):
    text = read(pdf(f"1. Law. {LAW}", *CERTIFICATES[kind], f"SCHEDULE 1\n\n{CAP}").tobytes())
    assert [(text[name], "19" in text[day]) for name, day in text.signings] == [
        ("Ann Reed", False),
        ("Tom O'Hale", True),
    ]
    assert [len(sentences(text)), sentences(text)[-1]] == [4, CAP]
    assert text.page_at(text.signings[0].name.start) == 2


def test_a_builders_certificate_and_an_audit_clause_stay():
    words = ["Certificate of Completion", "The works are complete.", "Audit Trail", "It keeps each IP address."]
    assert paragraphs(read("\n\n".join(words))) == words


@pytest.mark.parametrize(
    "reference",
    ["Contract No. KX-2031-77", "Our ref: LEG/4471", "PO #4500123", "Purchase Order 4500123", "MSA-2031-042"],
)
def test_a_reference_in_a_header_or_footer_stands_once_in_the_text(reference):
    pages = ["HOSTING AGREEMENT\n\nLiability shall not exceed", "USD 20,000 in any year.", LAW]
    printed = pdf(*pages, footer=f"{reference} | Page {{n}} of 3").tobytes()
    for file in (printed, with_header(f"Confidential | {reference}", para("HOSTING AGREEMENT"), para(LAW))):
        prepared = prepare("a", file)
        assert (sentences(prepared.text)[0], prepared.text.content.count(reference)) == (reference, 1)
        assert prepared.identity.title == "HOSTING AGREEMENT"
    assert place_of(read(printed), "shall not exceed USD 20,000") == (None, 1)


def test_the_wrapper_of_a_filing():
    filed = f"<DOCUMENT>\n<TYPE>EX-10.4\n<SEQUENCE>5\n<TEXT>\n{LAW}\n</TEXT>\n</DOCUMENT>\n"
    assert read(filed).content == LAW


def test_what_a_browser_prints_around_a_single_page():
    printed = pdf(f"{CAP}\n\n{LAW}", header="5/13/31, 9:02 AM", footer="https://example.com/terms 1/1")
    assert sentences(read(printed.tobytes())) == [CAP, LAW]
