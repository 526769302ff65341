import pymupdf
import pytest

from tests.ingest.files import docx, paragraphs, pdf, read, sentences
from tests.ingest.test_word import para, run, table


def in_force(text):
    return " ".join(text.in_force.split())


@pytest.mark.parametrize(
    ("written", "standing"),
    [
        ("Payment: ☐ Net 15 ☒ Net 45 ☐ Net 60", "Payment: Net 45"),
        ("Payment: Net 15 ☐ Net 45 ☑ Net 60 ☐", "Payment: Net 45"),
        ("Payment: [ ] Net 15 [x] Net 45 [ ] Net 60", "Payment: Net 45"),
        ("Payment: ( ) monthly ( x ) yearly", "Payment: yearly"),
        ("Payment: ___ Net 15 _X_ Net 45", "Payment: Net 45"),
        ("Payment: ○ Net 15 ◉ Net 45", "Payment: Net 45"),
        ("Automatic renewal Yes ☐ No ☒", "Automatic renewal No"),
        ("The term is ☒ 12 ☐ 24 months from delivery.", "The term is 12 months from delivery."),
        ("It ☒ will ☐ will not renew. Fees are fixed.", "It will renew. Fees are fixed."),
        ("☐ It renews. Notice is 60 days.\n\n☒ It ends.", "It ends."),
        ("□ It renews.\n\n✓ It ends.", "It ends."),
        ("☐ It renews each year.", ""),
        ("[ ] By invoice\n\nIt is due in 60 days.\n\n[X] By card\n\nIt is due at once.", "By card It is due at once."),
        ("Pay within [ ] days of [ ] (the “Date”).", "Pay within [ ] days of [ ] (the “Date”)."),
        ("❑ Hosting\n\n❑ Support", "❑ Hosting ❑ Support"),
        ("Fees are fixed. This Agreement renews each year. ☐ Yes ☒ No", "Fees are fixed."),
        ("Does this Agreement renew each year? Yes [ ] No [x]", ""),
        ("This Agreement renews each year: ☐ Yes ☐ No", ""),
        ("This Agreement renews each year: ☒ Yes ☐ No ☐ N/A", "This Agreement renews each year: Yes"),
        ("The fee is $[X] a year.", "The fee is $[X] a year."),
    ],
)
def test_only_what_is_ticked_is_in_force(written, standing):
    assert in_force(read(written)) == standing


def test_an_option_that_was_passed_over_is_shown_and_never_quoted():
    text = read("☐ It renews each year.\n\n☒ It ends after a year.")
    assert (len(paragraphs(text)), sentences(text)) == (2, ["☒ It ends after a year."])


def test_boxes_of_a_word_form():
    def control(checked, shown):
        box = f'<w:sdtPr><w:checkbox><w:checked w:val="{checked}"/></w:checkbox></w:sdtPr>'
        return f"<w:sdt>{box}<w:sdtContent>{run(shown)}</w:sdtContent></w:sdt>"

    def symbol(code):
        return f'<w:r><w:sym w:font="Wingdings" w:char="{code}"/></w:r>'

    file = docx(
        para(control(0, "○"), " Gold ", control(1, "●"), " Silver"),
        para(symbol("F0FE"), " Monthly ", symbol("F0A8"), " Yearly"),
        table(["☐", "Backups", "$10"], ["☒", "Support", "$20"]),
    )
    assert in_force(read(file)) == "Silver Monthly Support · $20"


def test_a_column_of_boxes():
    file = docx(table(["Service", "Fee", "Selected"], ["Backups", "$10", "☐"], ["Support", "$20", "☒"]))
    assert sentences(read(file)) == ["Service: Support · Fee: $20 · Selected: ☒"]


@pytest.mark.parametrize("tick", ["cross", "typed", "pen"])
def test_boxes_that_are_drawn_on_a_pdf(tick):
    document = pdf("")
    page = document[0]
    for top, words in ((100, "It renews each year."), (120, "It ends after a year.")):
        page.draw_rect((72, top, 82, top + 10))
        page.insert_text((90, top + 9), words)
    box = pymupdf.Rect(72, 120, 82, 130)
    if tick == "cross":
        page.draw_line(box.tl, box.br)
        page.draw_line(box.tr, box.bl)
    elif tick == "typed":
        page.insert_text((73.5, 129), "X", fontsize=10)
    else:
        page.add_ink_annot([[(73, 124), (76, 128), (84, 117)]])
    assert paragraphs(read(document.tobytes())) == ["☐ It renews each year.", "☒ It ends after a year."]


@pytest.mark.parametrize(("ticked", "empty"), [("☒", "☐"), ("X", "")])
def test_a_row_is_a_term_only_with_its_tick_under_yes(ticked, empty):
    rows = [["It renews each year", empty, ticked], ["Insurance is included", ticked, empty]]
    header = ["Term", "Yes", "No"]
    standing = in_force(read(docx(table(header, *rows))))
    assert ("renews" in standing, "Insurance is included" in standing) == (False, True)


def test_boxes_that_are_drawn_after_the_words_of_their_line():
    document = pdf("")
    page = document[0]
    for left, words in ((72, "Governing law:"), (164, "Delaware"), (230, "New York"), (297, "Texas")):
        page.insert_text((left, 109), words)
    for left in (149, 215, 282):
        page.draw_rect((left, 100, left + 10, 110))
    page.draw_line((215, 100), (225, 110))
    assert paragraphs(read(document.tobytes())) == ["Governing law: ☐ Delaware ☒ New York ☐ Texas"]
