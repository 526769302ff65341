"""A PDF redline for the other side holds nothing of ours, even in objects that no viewer shows."""

import re

import pymupdf
import pytest

from qa_service.drafting.redline.audience import INTERNAL_BANNER
from tests.ingest.files import pdf
from tests.qa_service.drafting.redlining import CLAUSES, cleaning, send
from tests.sources import agreement


def contract():
    return pdf(agreement(*CLAUSES).replace("“", '"').replace("”", '"'))


def note(page, author, words):
    added = page.add_text_annot((20, 20), words)
    added.set_info(title=author)
    added.set_popup((30, 30, 90, 90))
    return added


@pytest.fixture(scope="module")
def negotiated(tmp_path_factory):
    """Everything that only our side may see has the word "secret" in it."""
    document, path = contract(), tmp_path_factory.mktemp("pdf") / "alder.pdf"
    page, catalog = document[0], document.pdf_catalog()
    note(page, "Secret Sam", "secret, and deleted in the last save")
    ours = note(page, "Secret Sam", "secret limit")
    note(page, "Vera", "We need this.").set_irt_xref(ours.xref)
    page.add_freetext_annot((50, 700, 300, 730), "secret margin")
    page.add_file_annot((20, 60), b"secret sums", "secret.txt")
    page.insert_link({"kind": pymupdf.LINK_URI, "from": pymupdf.Rect(0, 0, 9, 9), "uri": "https://example.com/a"})
    entry = pymupdf.Widget()
    entry.rect, entry.field_type = pymupdf.Rect(50, 750, 200, 770), pymupdf.PDF_WIDGET_TYPE_TEXT
    entry.field_name, entry.field_value = "Signer", "Ann Alder"
    page.add_widget(entry)
    document.embfile_add("memo", b"secret memo")
    document.set_metadata({"author": "Secret Sam"})
    document.set_xml_metadata("<x>secret history</x>")
    document.xref_set_key(page.xref, "PieceInfo", "<</Editor<</Private(secret)>>>>")
    document.xref_set_key(catalog, "StructTreeRoot", f"<</K<</S/Annot/Alt(secret)/K<</Obj {ours.xref} 0 R>>>>>>")
    document.save(path, use_objstms=True)
    with pymupdf.open(path) as again:
        first = again[0]
        first.delete_annot(first.first_annot)
        again.saveIncr()
    return path.read_bytes()


def everything(data):
    """The bytes, and each object and stream unpacked, whether or not anything refers to it."""
    document, found = pymupdf.open(stream=data), [data.decode("latin-1")]
    for xref in range(1, document.xref_length()):
        found += [document.xref_object(xref), (document.xref_stream(xref) or b"").decode("latin-1")]
    return " ".join(found)


def notes(data):
    return [each.info["content"] for page in pymupdf.open(stream=data) for each in page.annots()]


def test_nothing_of_ours_goes_out_and_the_user_is_told(api, negotiated):
    reply = send(api, negotiated, "alder.pdf")

    assert "secret" in everything(negotiated)
    assert not re.findall(
        "(?i)secret|Vera|We need this|interest-free|LONG_PAYMENT|good time", everything(reply.content)
    )
    assert reply.content.count(b"%%EOF") == 1
    assert len(notes(reply.content)) == 2  # with an attachment unread, the cap is not known to be missing
    comments, *rest = cleaning(reply)["removed"]
    assert comments.startswith("4 comments by an unnamed author")
    assert rest == [
        "with them, 1 mark typed, stamped or drawn on a page: check that none was a term or a signature",
        "1 attached file",
        "the file's properties, such as its author and title",
        "data that programs stored beside the pages, such as scripts and previews",
        "earlier saved states of the file",
    ]
    page = pymupdf.open(stream=reply.content)[0]
    assert "State of Texas" in page.get_text()
    assert [each.field_value for each in page.widgets()] == ["Ann Alder"]
    assert [each["uri"] for each in page.get_links()] == ["https://example.com/a"]


def test_what_the_other_side_wrote_stays_once_they_are_named(api, negotiated):
    reply = send(api, negotiated, "alder.pdf", theirs="vera")
    assert "secret" not in everything(reply.content).lower()
    assert notes(reply.content)[0] == "We need this."
    assert cleaning(reply)["kept"][0] == '1 comment by "Vera"'


def test_an_internal_copy_has_it_all_and_says_so(api, negotiated):
    reply = send(api, negotiated, "alder.pdf", internal="true")
    assert reply.headers["Content-Disposition"].endswith("alder.redline.INTERNAL.pdf")
    assert INTERNAL_BANNER in pymupdf.open(stream=reply.content)[0].get_text()
    assert "secret limit" in notes(reply.content)
    assert "interest-free loan" in notes(reply.content)[-1]
    assert not re.findall("INTERNAL|interest-free", everything(send(api, reply.content, "alder.pdf").content))


def test_a_pdf_with_an_owners_password_is_cleaned_too(api):
    document = contract()
    note(page := document[0], "Sam", "secret limit")
    locked = page.parent.tobytes(encryption=pymupdf.PDF_ENCRYPT_AES_256, owner_pw="owner")
    marked = send(api, locked, "alder.pdf").content
    assert "secret" not in everything(marked)
    assert "State of Texas" in pymupdf.open(stream=marked)[0].get_text()


@pytest.mark.parametrize("is_a_box", [True, False])
def test_words_that_were_to_be_hidden_are_not_uncovered(api, is_a_box):
    document = contract()
    page = document[0]
    if is_a_box:
        page.add_rect_annot(page.search_for("Texas")[0]).set_colors(fill=(0, 0, 0))
    else:
        page.add_redact_annot(page.search_for("Texas")[0])
    reply = api.post("/redline", files={"file": ("alder.pdf", document.tobytes())})
    assert (reply.status_code, "Apply a redaction" in reply.json()["detail"]) == (422, True)


def test_an_author_whom_the_file_does_not_have_is_refused(api, negotiated):
    reply = api.post("/redline", files={"file": ("alder.pdf", negotiated)}, data={"theirs": "Verra"})
    assert (reply.status_code, 'Its authors are "Secret Sam", "Vera".' in reply.json()["detail"]) == (422, True)


def test_layers_that_are_off_go_and_those_that_are_on_stay(api):
    document, memo = contract(), pymupdf.open()
    page, off, on = document[0], document.add_ocg("secret layer", on=False), document.add_ocg("secret name")
    memo.new_page().insert_text((50, 50), "secret drawing")
    page.insert_text((60, 40), "secret words", oc=off)
    page.insert_text((60, 780), "Shown words", oc=on)
    page.draw_rect((10, 10, 90, 90), fill=(0, 0, 0), oc=off)
    page.show_pdf_page(page.rect, memo, oc=off)
    page.insert_image((0, 0, 50, 50), pixmap=memo[0].get_pixmap(dpi=9), oc=off)
    reply = send(api, document.tobytes(), "alder.pdf")

    marked = pymupdf.open(stream=reply.content)
    assert not re.findall(f"(?i)secret|{b'secret'.hex()}|/OC", everything(reply.content))
    assert ("Shown words" in marked[0].get_text(), "secret" in marked[0].get_text()) == (True, False)
    assert marked[0].get_images() == []
    assert "layers that were switched off, and the names of all" in cleaning(reply)["removed"]


def test_a_layer_that_cannot_be_taken_out_is_refused(api):
    """The words that follow the hidden ones on their line would move."""
    document = contract()
    page = document[0]
    page.insert_text((60, 40), "a", oc=document.add_ocg("Notes", on=False))
    last = page.get_contents()[-1]
    layer = re.search(rb"/OC\s*/\w+ BDC", document.xref_stream(last))[0]
    document.update_stream(last, b"BT /helv 11 Tf 60 40 Td " + layer + b" (secret) Tj EMC (shown) Tj ET")
    reply = api.post("/redline", files={"file": ("alder.pdf", document.tobytes())})
    assert (reply.status_code, "Flatten its layers" in reply.text) == (422, True)


def test_bookmarks_paths_and_labels_go_and_links_between_pages_still_work(api):
    document = contract()
    page, catalog = document[0], document.pdf_catalog()
    document.set_toc([[1, "secret: push back here", 1]])
    document.xref_set_key(catalog, "Names", f"<</Dests<</Names[(secret_place)[{page.xref} 0 R/XYZ 0 90 0]]>>>>")
    document.xref_set_key(catalog, "StructTreeRoot", "<</K<</S/Figure/Alt(secret picture)/K 0>>>>")
    parts = [
        "/Link/Dest(secret_place)/Contents(secret tip)",
        "/Link/A<</S/Launch/F(S:/secret.docx)>>",
        "/Link/A<</S/URI/URI(file:///S:/secret.docx)>>",
        "/Widget/FT/Tx/T(Floor)/F 2/V(secret floor)/TU(secret help)",
    ]
    numbers = [document.get_new_xref() for _ in parts]
    for number, each in zip(numbers, parts, strict=True):
        document.update_object(number, f"<</Rect[0 0 9 9]/Subtype{each}>>")
    document.xref_set_key(page.xref, "Annots", f"[{' '.join(f'{each} 0 R' for each in numbers)}]")
    reply = send(api, document.tobytes(), "alder.pdf")

    assert "secret" not in everything(reply.content)
    assert [each["page"] for each in pymupdf.open(stream=reply.content)[0].get_links()] == [0]
    assert cleaning(reply)["removed"][-4:] == [
        "bookmarks, and the names of places that links lead to",
        "2 links to files or programs",
        "the contents of 1 hidden form field",
        "the descriptions of pictures, and the tips on links and form fields",
    ]
