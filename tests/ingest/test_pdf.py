import textwrap

import pymupdf
import pytest

from ingest.readers.formats import read_file
from ingest.reading import UnreadableFile
from tests.ingest.files import (
    CAP,
    LAW,
    labels,
    paragraphs,
    pdf,
    photo,
    place_of,
    read,
    saved,
    scan,
    sentences,
    warnings_of,
)

LEFT = (
    "1. Services. The Supplier shall host the platform for the Customer and shall keep it available at all times "
    "other than during planned maintenance, of which it shall give the Customer five days of notice in writing."
)
RIGHT = (
    "2. Fees. The Customer shall pay each invoice within thirty days of its date and shall not withhold any sum "
    "unless it has told the Supplier in writing why it disputes the sum and has paid the rest of the invoice."
)
FEES = [
    ("Service", "Unit", "Fee"),
    ("Hosting", "Month", "$1,200"),
    ("Support", "Hour", "$95"),
    ("Setup", "Once", "$4,000"),
]


def drawn(pieces):
    document = pdf("")
    for x, y, words in pieces:
        document[0].insert_text((x, y), words, fontsize=10)
    return document.tobytes()


def with_field(document, kind, value, rect):
    widget = pymupdf.Widget()
    widget.field_type, widget.field_name, widget.field_value, widget.rect = kind, str(rect), value, pymupdf.Rect(rect)
    document[0].add_widget(widget)


def test_a_sentence_runs_over_the_page_break_without_its_header_and_footer():
    pages = [
        "3. Liability. The Supplier's total liability shall not exceed",
        "USD 20,000 in any year.",
        f"4. Law. {LAW}",
    ]
    text = read(pdf(*pages, header="Hosting Agreement", footer="Confidential - Page {n} of {of}").tobytes())
    assert sentences(text) == ["The Supplier's total liability shall not exceed USD 20,000 in any year.", LAW]
    assert place_of(text, "shall not exceed USD 20,000") == ("3", 1)
    assert place_of(text, LAW) == ("4", 3)


@pytest.mark.parametrize("footer", ["{n}", "- {n} -", "Page {n}", "A-{n}", "{n}/{of}", "Draft 4471 v3 | {n}"])
def test_page_numbers_are_taken_out(footer):
    assert paragraphs(read(pdf(LAW, CAP, "Fees are fixed.", footer=footer).tobytes())) == [LAW, CAP, "Fees are fixed."]


@pytest.mark.parametrize(
    ("page", "height", "words", "size"),
    [
        (0, 810, "Exhibit B - 1", 8),
        (1, 40, "Letter to Osprey Labs, Page 2", 8),
        (0, 780, "1 This excludes taxes.", 8),
        (None, 88, "Hosting Agreement", 8),
    ],
    ids=["a part's page number", "a letter's second page", "a footnote", "a header close to the body"],
)
def test_nothing_at_a_page_break_comes_into_the_sentence(page, height, words, size):
    document = pdf("Total liability shall not exceed", "USD 20,000 in any year.")
    for each in document if page is None else [document[page]]:
        each.insert_text((72, height), words, fontsize=size)
    text = read(document.tobytes())
    assert sentences(text)[-1] == "Total liability shall not exceed USD 20,000 in any year."
    assert (words in text.content) == words.endswith(".")


def test_lines_that_only_resemble_a_running_header_stay():
    text = read(
        pdf(*(f"Monthly fee: {fee}\n\n\nIt covers site {n}." for n, fee in enumerate([100, 250, 975]))).tobytes()
    )
    assert text.content.count("Monthly fee") == 3


def test_a_title_with_the_words_of_the_header_stays():
    document = pdf(LAW, CAP, "Fees are fixed.")
    for page, size in zip(document, [16, 8, 8.6], strict=True):
        page.insert_text((72, 40), "Hosting Agreement", fontsize=size)
    assert read(document.tobytes()).content.split() == f"Hosting Agreement {LAW} {CAP} Fees are fixed.".split()


def test_a_clause_at_the_top_of_a_page_does_not_join_the_address_before_it():
    text = read(pdf(f"{LEFT}\n\nE-mail: notices@example.com", f"2. Law. {LAW}").tobytes())
    assert place_of(text, LAW) == ("2", 2)


def test_a_hyphen_at_the_end_of_a_line_is_read_both_ways():
    text = read(pdf("The Supplier shall indem-\nnify the Customer and grants a non-\ntransferable licence.").tobytes())
    assert place_of(text, "shall indemnify the Customer")
    assert place_of(text, "grants a non-transferable licence")
    assert not place_of(text, "transferable licence")


@pytest.mark.parametrize("order", ["by column", "by line", "right first"])
def test_two_columns_are_read_in_order_however_they_were_drawn(order):
    pieces = [
        (x, 120 + 12 * row, words)
        for x, column in ((60, LEFT), (320, RIGHT))
        for row, words in enumerate(textwrap.wrap(column, 46))
    ]
    pieces.sort(
        key={"by column": lambda at: at[0], "by line": lambda at: at[1], "right first": lambda at: -at[0]}[order]
    )
    title = "This Hosting Agreement is made between the parties that sign it below, on these terms."
    assert paragraphs(read(drawn([(60, 90, title), *pieces]))) == [title, LEFT, RIGHT]


@pytest.mark.parametrize("by_column", [False, True])
def test_each_row_of_a_fee_table_stays_together(by_column):
    pieces = [(72 + 160 * at, 120 + 14 * row, cell) for row, cells in enumerate(FEES) for at, cell in enumerate(cells)]
    text = read(drawn(sorted(pieces) if by_column else pieces))
    assert sentences(text) == [f"Service: {service} · Unit: {unit} · Fee: {fee}" for service, unit, fee in FEES[1:]]
    assert place_of(text, "Support Hour $95")


def test_a_cell_that_wraps_stays_in_its_row():
    pieces = [(72, 120, "Hosting of the platform and"), (72, 132, "its backups"), (400, 120, "$1,200")]
    text = read(drawn([*pieces, (72, 150, "Support"), (400, 150, "$95")]))
    assert paragraphs(text) == ["Hosting of the platform and its backups · $1,200", "Support · $95"]


def test_a_cover_page_with_centred_labels_and_typed_boxes():
    pieces = [(72, 120, "Term"), (250, 120, "Two years."), (72, 180, "Renewal"), (250, 150, "Choose one:")]
    pieces += [(250, 195, "( x )"), (300, 195, "It renews yearly"), (250, 208, "(   )"), (300, 208, "It ends")]
    assert paragraphs(read(drawn(pieces))) == [
        "Term · Two years.",
        "Renewal · Choose one:",
        "( x ) It renews yearly",
        "( ) It ends",
    ]


def test_the_header_of_a_short_part_stays_out_of_its_sentences():
    document = pdf("Fees are due at", "the end of each month.", *[LEFT] * 8)
    for number in (0, 1):
        document[number].insert_text((450, 40), "ORDER FORM", fontsize=8)
    assert place_of(read(document.tobytes()), "Fees are due at the end of each month") == (None, 1)


def test_form_entries_stand_where_they_were_filled_in():
    document = pymupdf.open(
        stream=drawn([(72, 120, "The fee is ____________ a year."), (90, 160, "Renews"), (90, 180, "Ends")])
    )
    with_field(document, pymupdf.PDF_WIDGET_TYPE_TEXT, "USD 9,100", (118, 108, 185, 123))
    with_field(document, pymupdf.PDF_WIDGET_TYPE_CHECKBOX, False, (72, 150, 84, 162))
    with_field(document, pymupdf.PDF_WIDGET_TYPE_CHECKBOX, True, (72, 170, 84, 182))
    assert paragraphs(read(document.tobytes())) == ["The fee is USD 9,100 a year.", "☐ Renews", "☒ Ends"]
    document.bake()  # as signing services flatten a form
    flat = read(document.tobytes())
    assert place_of(flat, "The fee is USD 9,100 a year")
    assert "☒ Ends" in flat.content
    assert "☒ Renews" not in flat.content


def test_typed_notes_are_read_and_comments_are_not():
    document = pdf("Start date:")
    document[0].add_freetext_annot((130, 88, 260, 104), "1 March 2031")
    document[0].add_text_annot((300, 90), "Should we waive this?")
    assert read(document.tobytes()).content == "Start date: 1 March 2031"


@pytest.mark.parametrize(("angle", "colour"), [(45, (0, 0, 0)), (0, (0.8, 0.8, 0.8))])
def test_a_watermark_stays_out_of_sentences(angle, colour):
    document = pdf(LEFT)
    at = pymupdf.Point(150, 130)
    document[0].insert_text(at, "DRAFT", fontsize=50, color=colour, morph=(at, pymupdf.Matrix(angle)), overlay=False)
    assert read(document.tobytes()).content == LEFT


@pytest.mark.parametrize("by_annotation", [False, True])
def test_a_struck_out_cap_is_not_read_as_live(by_annotation):
    document = pdf("Liability is limited to $900,000 $75,000 in any year.")
    page = document[0]
    old, new = page.search_for("$900,000")[0], page.search_for("$75,000")[0]
    page.draw_line((new.x0, new.y1 - 2), (new.x1, new.y1 - 2))  # an underline strikes nothing
    middle = (old.y0 + old.y1) / 2 + 1
    page.add_strikeout_annot(old) if by_annotation else page.draw_line((old.x0, middle), (old.x1, middle))
    assert read(document.tobytes()).content == "Liability is limited to $75,000 in any year."
    assert "Struck-out words on page 1" in warnings_of(document.tobytes())


@pytest.mark.parametrize("style", [{"color": (1, 1, 1)}, {"render_mode": 3}])
def test_invisible_words_are_left_out(style):
    document = pdf(LAW)
    document[0].insert_text((72, 300), "All fees are waived.", **style)
    assert read(document.tobytes()).content == LAW
    assert "Invisible words on page 1" in warnings_of(document.tobytes())


@pytest.mark.parametrize(("colour", "typed", "shown"), [((1, 1, 1), "$75,000", "$75,000"), ((0, 0, 0), "", "█" * 8)])
def test_words_that_were_painted_over_are_not_read(colour, typed, shown):
    document = pdf("The cap is $900,000 in all.")
    old = document[0].search_for("$900,000")[0]
    document[0].draw_rect(old, color=None, fill=colour)
    document[0].insert_text((old.x0, old.y1 - 3.3), typed, fontsize=11)
    assert read(document.tobytes()).content == f"The cap is {shown} in all."
    assert "Invisible words on page 1" in warnings_of(document.tobytes())


def test_two_short_columns_drawn_line_by_line():
    left = ["The Supplier shall deliver the", "goods within thirty days of the", "order date."]
    right = ["The Customer shall pay each", "invoice within sixty days of its", "receipt."]
    pieces = [(x, 120 + 12 * row, side[row]) for row in range(3) for x, side in ((72, left), (320, right))]
    assert sentences(read(drawn(pieces))) == [" ".join(left), " ".join(right)]


def test_white_words_on_a_dark_band_are_read():
    document = pdf(LAW)
    document[0].draw_rect((60, 280, 300, 310), color=None, fill=(0, 0, 0.4))
    document[0].insert_text((72, 300), "Fees are fixed.", color=(1, 1, 1))
    assert paragraphs(read(document.tobytes())) == [LAW, "Fees are fixed."]


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_a_turned_page_reads_upright(rotation):
    document = pdf(f"{LEFT}\n\n{RIGHT}")
    document[0].set_rotation(rotation)
    assert paragraphs(read(document.tobytes())) == [LEFT, RIGHT]


@pytest.mark.parametrize("leader", [" ........ ", "      "])
def test_a_table_of_contents_is_never_cited_in_place_of_its_clause(leader):
    headings = ["Services", "Fees", "Liability", "Governing Law"]
    contents = "\n".join(f"{n}. {heading}{leader}2" for n, heading in enumerate(headings, 1))
    text = read(
        pdf(f"Contents\n\n{contents}", f"{LEFT}\n\n{RIGHT}\n\n3. Liability. {CAP}\n\n4. Governing Law. {LAW}").tobytes()
    )
    assert labels(text) == ["1", "2", "3", "4"]
    assert {text.page_at(span.start) for span in [*text.sentences, *text.chunks]} == {2}


def test_a_blank_page_keeps_the_later_page_numbers_right():
    assert place_of(read(pdf(CAP, "", LAW).tobytes()), LAW) == (None, 3)


def test_a_pdf_locked_only_against_printing_opens():
    locks = {"encryption": pymupdf.PDF_ENCRYPT_AES_256, "owner_pw": "owner", "permissions": 0}
    assert read(pdf(LAW).tobytes(**locks)).content == LAW
    with pytest.raises(UnreadableFile, match="password"):
        read(pdf(LAW).tobytes(**locks, user_pw="user"))


def test_a_download_that_was_cut_short_says_so():
    whole = pdf(LAW, CAP).tobytes()
    assert "damaged" in warnings_of(whole[: whole.rindex(b"xref\n0")])
    with pytest.raises(UnreadableFile, match="damaged"):
        read(whole[:200])


def test_ocr_is_decided_page_by_page():
    document = pdf(LEFT)
    document.insert_pdf(scan(photo(LAW), stamp="Envelope ID: 41C7-90AB\nSigned 4 May 2031"))
    document.insert_pdf(pdf("\n\n".join([LEFT, RIGHT] * 5)))
    document[2].insert_image(document[2].rect, stream=saved(photo("")), overlay=False)  # a letterhead
    assert read_file("mixed.pdf", document.tobytes()).pages_to_recognise == [2]


def test_a_scan_that_was_recognised_elsewhere_is_marked_and_not_read_again():
    document = scan(photo("\n\n".join([LEFT, RIGHT] * 5)))
    document[0].insert_textbox((72, 90, 520, 760), "\n\n".join([LEFT, RIGHT] * 5), fontsize=11, render_mode=3)
    reading = read_file("searchable.pdf", document.tobytes())
    assert (reading.ocr_pages, reading.pages_to_recognise) == ([1], [])


def test_too_many_pages_are_refused():
    document = pymupdf.open()
    document.new_page()
    while document.page_count < 3001:
        document.insert_pdf(pymupdf.open(stream=document.tobytes()), to_page=3000 - document.page_count)
    with pytest.raises(UnreadableFile, match="3,001 pages; the limit is 3,000"):
        read(document.tobytes())
