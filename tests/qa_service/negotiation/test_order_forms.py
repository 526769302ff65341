"""Redlines and rounds in a table whose rows are read with their columns' headings."""

import io

import docx

from tests.qa_service.drafting.word_files import resolved
from tests.qa_service.negotiation.drafts import NAME, PREAMBLE, returned
from tests.qa_service.negotiation.test_rounds import Talks
from tests.qa_service.review.reviewing import save_playbook
from tests.word import blank_document

PAY = (
    "id: PAY, title: Time to pay, whose: ours, require: {payment_terms: {at_least: 30 days}}, preferred: 45 days,"
    " fallback: 30 days"
)
PRODUCTS = ("Hosting", "Backup", "Support", "Training", "Reports")


def order_form(terms, products=PRODUCTS):
    document = blank_document()
    document.add_paragraph(NAME)
    document.add_paragraph(PREAMBLE)
    rows = [("Product", "Annual Fee", "Payment Terms")]
    rows += [(each, f"${at + 1},500", terms) for at, each in enumerate(products)]
    table = document.add_table(len(rows), 3)
    for row, texts in zip(table.rows, rows, strict=True):
        for cell, words in zip(row.cells, texts, strict=True):
            cell.paragraphs[0].add_run(words).bold = texts is rows[0]
    document.add_paragraph("1. Service. Provider shall host the ordering system of Client.")
    document.save(file := io.BytesIO())
    return file.getvalue()


def words_of(data):
    return resolved(data, accept=True)


def commented(data):
    paragraphs = docx.Document(io.BytesIO(data)).element.xpath("//w:p[.//w:commentRangeStart]")
    return [each.text for each in paragraphs]


def test_every_row_is_edited_in_its_cell_and_an_unseen_change_to_a_cell_is_put_back(api):
    talks = Talks(api, order_form("Net 10"), playbook=save_playbook(api, PAY))
    talks.reply()
    assert words_of(talks.file) == words_of(order_form("Net 45"))
    assert resolved(talks.file, accept=False) == words_of(order_form("Net 10"))
    assert "- The table" in talks.last["cover_note"]

    talks.add(returned(talks.file, untracked=[("$2,500", "$9,500"), ("Annual Fee", "Monthly Fee")]))
    assert (talks.last["responses"][0]["answer"], len(talks.last["changes"])) == ("accepted", 2)
    talks.reply()
    assert words_of(talks.file) == words_of(order_form("Net 45"))


def test_a_lost_row_is_asked_for_in_a_comment_and_stays_open_when_the_text_is_agreed(api):
    talks = Talks(api, order_form("Net 10", PRODUCTS[:2]), playbook=save_playbook(api, PAY))
    talks.add(order_form("Net 10", PRODUCTS[:1]))
    talks.reply(reworded={"PAY": "Net 60 from receipt"})
    assert words_of(talks.file) == words_of(order_form("Net 60 from receipt", PRODUCTS[:1]))
    assert NAME not in commented(talks.file)
    assert "We have left comments" in talks.last["cover_note"]

    talks.now = api.send_json(f"{talks.path}/agreement", round=3, name=NAME)
    assert talks.states == {"PAY": "settled", "change:2.1": "open"}
