import json

import pymupdf
import pytest

from ingest.reading import UnreadableFile
from qa_service.converting import office
from qa_service.converting.checking import check_words
from qa_service.converting.markdown import markdown_as_pdf
from qa_service.errors import Conflict
from tests.qa_service.signatures.listening import listening
from tests.qa_service.templates.forms import field, paragraph, run, table, word_file

MARKDOWN = """# Supply <span class="x">Agreement</span>

<!-- a note -->
1. The fee is **€1,500.00**, for an efficient first office.
1. Pay in 30 days.
   - <img src="x.png"> is text
   - So is 王 and Ελλάδα

| Item | Price |
| --- | --- |
| Bolts<br>and nuts | 5% |

""" + "\n\n".join(f"{number}.1 " + "The parties shall act in good faith. " * 25 for number in range(3, 15))


def text_of(pdf):
    return " ".join(" ".join(page.get_text() for page in pymupdf.open(stream=pdf)).split())


def test_markdown_needs_nothing_more_and_keeps_its_words_over_pages():
    pdf = markdown_as_pdf(MARKDOWN.encode())
    check = check_words("a.md", MARKDOWN.encode(), pdf, "")
    assert check.differences == []
    assert check.page_count > 2
    assert "2. Pay in 30 days." in text_of(pdf)
    assert "a note" not in text_of(pdf)
    with pytest.raises(UnreadableFile, match="picture"):
        markdown_as_pdf(b"![logo](logo.png)")


@pytest.mark.parametrize(
    ("printed", "said"),
    [
        ("Pay $15 within 3 days, and not later.", "“30” became “3” after “pay $ 15 within”"),
        ("Pay $15 within 30 days, and later.", "“not” is missing"),
        ("Pay $1.5 within 30 days, and not later.", "“15” became “1 5”"),
        ("Pay $15 within 30 business days, and not later.", "“business” is added"),
    ],
)
def test_a_pdf_whose_words_differ_is_told(printed, said):
    check = check_words("a.md", b"Pay $15 within 30 days, and not later.", markdown_as_pdf(printed.encode()), "")
    assert said in str(*check.differences)


def test_word_is_converted_faithfully_and_nothing_that_it_names_is_read(api, tmp_path):
    (secret := tmp_path / "secret.txt").write_text("Swordfish")
    with listening(lambda body: b"") as (url, requests):

        def furnish(document):
            document.sections[0].footer.paragraphs[0].text = "Alder confidential"
            image = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/image"
            document.part.rels.add_relationship(image, f"{url}/linked.png", "rId99", is_external=True)

        data = word_file(
            paragraph("Pay in 30 days.", style="ListNumber"),
            paragraph("Dated ", field("DATE", "1 May 2020"), ".", style="ListNumber"),
            paragraph(field(f'INCLUDETEXT "{secret}"', "As attached"), field(f'INCLUDEPICTURE "{url}/a.png" \\d')),
            paragraph(f'<w:r><w:pict><v:shape><v:imagedata r:id="rId99" src="{url}/b.png"/></v:shape></w:pict></w:r>'),
            table(["Bolts", "$5"]),
            finish=furnish,
        )
        reply = api.post("/convert", files={"file": ("order.docx", data)})
    assert requests == []
    assert json.loads(reply.headers["Pincite-Words"]) == {"words": 15, "page_count": 1, "differences": []}
    assert text_of(reply.content).replace("Alder confidential", "").strip() == (
        "1. Pay in 30 days. 2. Dated 1 May 2020. As attached Bolts $5"
    )

    tracked = word_file(paragraph("Pay", f'<w:ins w:id="1" w:author="A">{run(" twice")}</w:ins>'))
    assert "tracked changes" in api.post("/convert", files={"file": ("a.docx", tracked)}).json()["detail"]
    assert "Only Word" in api.post("/convert", files={"file": ("a.txt", b"Pay.")}).json()["detail"]


def test_without_libreoffice_it_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr(office, "_PROGRAMS", ("no-such-program",))
    with pytest.raises(Conflict, match="apt install libreoffice-writer"):
        office.word_as_pdf(b"")
