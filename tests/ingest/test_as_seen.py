"""The text is what a person sees on the page."""

import pymupdf
import pytest
from PIL import Image

from ingest.readers.formats import read_file
from retrieval.contract_text import Span
from tests.ingest.files import LAW, docx, paragraphs, pdf, read, saved, warnings_of
from tests.ingest.test_word import para, run

WHITE, BLACK = (1, 1, 1), (0, 0, 0)
OLD = "$400,000"


def marked(mark, words=f"The cap is {OLD} in all.\n\n{LAW}"):
    document = pdf(words)
    mark(document[0], document[0].search_for(OLD)[0])
    return document.tobytes()


def middle(box, rise=0):
    return (box.y0 + box.y1) / 2 + 1 - rise


def square(page, box, colour):
    note = page.add_rect_annot(box + pymupdf.Rect(-1, 0, 1, 0))
    note.set_colors(stroke=colour, fill=colour)
    note.update()


def highlight(page, box, colour):
    note = page.add_highlight_annot(box)
    note.set_colors(stroke=colour)
    note.update()


def marker(page, box):
    note = page.add_ink_annot([[(box.x0, middle(box)), (box.x1, middle(box))]])
    note.set_colors(stroke=BLACK)
    note.set_border(width=12)
    note.update()


def picture(page, box, colour):
    page.insert_image(box, stream=saved(Image.new("RGB", (8, 8), colour), "PNG"), keep_proportion=False)


def pen(page, box):
    page.add_ink_annot([[(box.x0, middle(box)), ((box.x0 + box.x1) / 2, middle(box, 1.5)), (box.x1, middle(box, -1))]])


def scribble(page, box):
    page.add_ink_annot([[(box.x0 + step * box.width / 9, middle(box, 4 - 8 * (step % 2))) for step in range(10)]])


@pytest.mark.parametrize(
    "mark",
    [
        lambda page, box: square(page, box, BLACK),
        lambda page, box: highlight(page, box, BLACK),
        lambda page, box: page.draw_rect(box, color=None, fill=BLACK, overlay=False),
        lambda page, box: page.draw_rect(box, color=None, fill=(0.1, 0.1, 0.1)),
        lambda page, box: page.draw_line((box.x0, middle(box)), (box.x1, middle(box)), width=13),
        lambda page, box: picture(page, box, "black"),
        marker,
    ],
)
def test_a_figure_under_black_is_redacted(mark):
    assert paragraphs(read(marked(mark))) == ["The cap is ████████ in all.", LAW]


REPLACEMENTS = [
    lambda page, box: (square(page, box, WHITE), page.add_freetext_annot(box + pymupdf.Rect(0, 0, 30, 0), "$450,000")),
    lambda page, box: page.add_freetext_annot(box, "$450,000", fontsize=9, fill_color=WHITE),
    lambda page, box: (page.draw_rect(box, color=None, fill=WHITE), page.insert_text((box.x0, 101.825), "$450,000")),
    lambda page, box: (page.add_strikeout_annot(box), page.add_caret_annot(box.br).set_info(content="$450,000")),
    lambda page, box: (pen(page, box), page.add_freetext_annot(box + pymupdf.Rect(0, -14, 20, -14), "$450,000")),
]


@pytest.mark.parametrize("mark", REPLACEMENTS)
@pytest.mark.parametrize("rest", [" in all.", ""])
def test_a_replaced_figure_stands_in_its_sentence_with_a_caution(mark, rest):
    text = read(marked(mark, f"The cap is {OLD}{rest}\n\n{LAW}"))
    assert paragraphs(text) == [f"The cap is $450,000{rest}", LAW]
    assert [bool(text.caution_at(each)) for each in text.sentences] == [True, False]


@pytest.mark.parametrize("mark", [pen, scribble, lambda page, box: square(page, box, WHITE)])
def test_a_figure_that_is_struck_or_whited_out_is_gone_with_a_caution(mark):
    text = read(marked(mark))
    assert paragraphs(text) == ["The cap is in all.", LAW]
    assert "left out" in text.caution_at(text.sentences[0])


@pytest.mark.parametrize(
    ("mark", "has_caution"),
    [
        (lambda page, box: highlight(page, box, (1, 1, 0)), False),
        (lambda page, box: page.add_rect_annot(box), False),
        (lambda page, box: page.draw_rect(box, color=None, fill=(0.8, 0.8, 0.8), overlay=False), False),
        (lambda page, box: page.add_ink_annot([[(box.x0, box.y1), (box.x1, box.y1 - 1)]]), False),
        (lambda page, box: page.add_ink_annot([[tuple(at) for at in (box.tl, box.tr, box.br, box.bl, box.tl)]]), True),
        (
            lambda page, box: page.add_ink_annot([[(box.x0, box.y1 + 9), (box.x0 + 30, box.y0 - 9), tuple(box.br)]]),
            True,
        ),
    ],
    ids=["highlight", "frame", "shading", "underline", "ring", "signature"],
)
def test_other_marks_take_nothing_out(mark, has_caution):
    text = read(marked(mark))
    assert paragraphs(text)[0] == f"The cap is {OLD} in all."
    assert bool(text.caution_at(Span(0, 20))) == has_caution


def test_a_caret_alone_adds_its_words():
    document = pdf("The Supplier shall be liable for delay.")
    word = document[0].search_for("shall")[0]
    document[0].add_caret_annot((word.x1 - 3, word.y1 - 5)).set_info(content="not")
    assert read(document.tobytes()).content == "The Supplier shall not be liable for delay."


def test_a_clause_that_is_crossed_out_goes_and_writing_beside_a_stroke_is_a_gap():
    document = pdf(f"The cap is {OLD} in all,\nwhatever the claim may be.\n\n\n{LAW}")
    document[0].add_ink_annot([[(72, 90), (215, 120)], [(72, 120), (215, 90)]])
    assert read(document.tobytes()).content == LAW
    written = marked(lambda page, box: (pen(page, box), page.add_ink_annot([[(box.x0, 70), (box.x0 + 5, 85)]])))
    assert read_file("a.pdf", written).gaps == ["handwriting on page 1 was not read"]


@pytest.mark.parametrize("style", [{"color": WHITE}, {"color": (0.98,) * 3}, {"render_mode": 3}, {"fontsize": 0.8}])
def test_invisible_words_go_beside_a_logo_and_white_ones_on_a_picture_stay(style):
    document = pdf(LAW * 4)
    picture(document[0], pymupdf.Rect(60, 280, 200, 310), "navy")
    document[0].insert_text((72, 300), "Fees are fixed.", color=WHITE)
    document[0].insert_text((72, 400), "All fees are waived.", **style)
    reading = read_file("a.pdf", document.tobytes())
    assert ([block.text for block in reading.blocks][1:], reading.ocr_pages) == (["Fees are fixed."], [])


@pytest.mark.parametrize(
    ("settings", "shown"),
    [
        ('<w:color w:val="FFFFFF"/>', ""),
        ('<w:sz w:val="2"/>', ""),
        ('<w:highlight w:val="black"/>', "████ "),
        ('<w:color w:val="000000"/><w:shd w:val="clear" w:fill="000000"/>', "████ "),
        ('<w:shd w:val="clear" w:fill="000000"/>', "$900 "),
        ('<w:color w:val="FFFFFF"/><w:shd w:val="clear" w:fill="1F3864"/>', "$900 "),
        ('<w:highlight w:val="yellow"/>', "$900 "),
    ],
)
def test_colours_in_word(settings, shown):
    assert read(docx(para("Pay ", run("$900", settings), " now."))).content == f"Pay {shown}now."


def test_white_words_in_a_shaded_cell_or_a_styled_table_are_read():
    white = para(run("Fees", '<w:color w:val="FFFFFF"/>'))
    shaded = f'<w:tbl><w:tr><w:tc><w:tcPr><w:shd w:fill="003366"/></w:tcPr>{white}</w:tc></w:tr></w:tbl>'
    styled = f'<w:tbl><w:tblPr><w:tblStyle w:val="Dark"/></w:tblPr><w:tr><w:tc>{white}</w:tc></w:tr></w:tbl>'
    styles = (
        '<w:style w:styleId="Dark"><w:tblStylePr><w:tcPr><w:shd w:fill="003366"/></w:tcPr></w:tblStylePr></w:style>'
    )
    file = docx(shaded, styled, styles=styles)
    assert (paragraphs(read(file)), warnings_of(file)) == (["Fees", "Fees"], "")


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        ("<span style='color: #FFF'>$900</span>", ""),
        ("<font color=white><b>$900</b></font>", ""),
        ("<span class=pale>$900</span>", ""),
        ("<span style='font-size: 0'>$900</span>", ""),
        ("<span style='background: black; color: black'>$900</span>", "████ "),
        ("<span class=band><span style='color: white'>$900</span></span>", "$900 "),
    ],
)
def test_colours_on_a_web_page(markup, shown):
    sheet = "<style>.pale { color: white } .band { background: navy }</style>"
    assert read(f"<html>{sheet}<p>Pay {markup} now.</p></html>").content == f"Pay {shown}now."
