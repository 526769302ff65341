import pymupdf
import pytest

from ingest.reading import UnreadableFile
from qa_service.converting.markdown import markdown_as_pdf
from qa_service.signing.places import Asked, lay_out
from tests.qa_service.signatures.papers import CONTRACT

ANN, DANA = Asked("Ann Hart", None), Asked("Dana Reyes", None)


def page_with(words, rules=()):
    document = pymupdf.open()
    page = document.new_page()
    for x, y, text in words:
        page.insert_text((x, y), text)
    for left, right, y in rules:
        page.draw_line((left, y), (right, y))
    return document.tobytes()


def corners(place):
    return [box and (round(box[0], -1), round(box[3], -1)) for box in (place.signature, place.date)]


def test_a_signer_gets_the_line_by_their_name_and_the_file_keeps_its_bytes():
    pdf = markdown_as_pdf(CONTRACT.encode())
    laid = lay_out(pdf, [DANA, ANN])
    assert laid.pdf == pdf
    assert [(each.line, each.found_by) for each in laid.places] == [(2, "name"), (1, "name")]
    assert all(0 < each.date[3] - each.signature[3] < 60 for each in laid.places)
    assert [each.line for each in lay_out(pdf, [Asked("Bo", None), Asked("Cy", 1)]).places] == [2, 1]
    with pytest.raises(UnreadableFile, match="2 signature lines"):
        lay_out(pdf, [Asked("Bo", 3)])


def test_lines_side_by_side_in_a_table_and_over_their_captions():
    typed = [(x, y, text) for x in (70, 320) for y, text in ((100, "By: " + "_" * 25), (140, "Date: " + "_" * 20))]
    places = lay_out(page_with([*typed, (70, 120, "Dana Reyes"), (320, 120, "Ann Hart")]), [ANN, DANA]).places
    assert list(map(corners, places)) == [[(340, 100), (350, 140)], [(90, 100), (100, 140)]]

    cells = [(left, left + 150, y) for left in (180, 350) for y in (110, 150)]
    places = lay_out(page_with([(70, 100, "Signature"), (70, 140, "Date")], cells), [ANN, DANA]).places
    assert list(map(corners, places)) == [[(180, 110), (180, 150)], [(350, 110), (350, 150)]]

    captioned = page_with([(70, 112, "Signature"), (320, 112, "Date")], [(70, 250, 100), (320, 450, 100)])
    assert corners(lay_out(captioned, [ANN]).places[0]) == [(70, 100), (320, 100)]


def test_with_no_free_line_a_page_is_added():
    laid = lay_out(page_with([(70, 100, "Signed by the parties."), (70, 130, "By: /s/ Bo Lund")]), [ANN])
    assert (laid.page_count, laid.places[0].page, laid.places[0].found_by) == (2, 2, "added page")
    assert "Ann Hart" in pymupdf.open(stream=laid.pdf)[1].get_text()
