import io
from zipfile import ZipFile

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ingest.readers.formats import read_file
from ingest.reading import UnreadableFile
from qa_service.templates.files import fill_file, preview_file, read_blanks
from qa_service.templates.values import check_values
from tests.qa_service.templates.forms import control, field, paragraph, run, table, word_file


def kinds(name, data):
    return {each.name: each.kind for each in read_blanks(name, data)}


def filled(name, data, /, **typed):
    values, faults = check_values(read_blanks(name, data), typed)
    assert faults == []
    return fill_file(data, values)


def lines(name, data):
    return [each.text for each in read_file(name, data).blocks if not each.is_furniture]


def furnish(document):
    document.sections[0].header.paragraphs[0].text = "Draft for {{customer}}"
    document.add_comment(document.paragraphs[0].runs[0], "We can go down to 900.", author="Our Counsel")
    document.core_properties.author = "Our Counsel"


WORD = word_file(
    paragraph("Between ", run("[Par", '<w:b/><w:highlight w:val="yellow"/>'), "ty Na", "me] and [Party Name]."),
    paragraph("{", "{customer}} pays $", run("{{f", "<w:i/>"), "ee}} in [30] days.", style="ListNumber"),
    paragraph("{{#if audit}}"),
    paragraph("Audits are allowed on {{audit_notice: period}} notice.", style="ListNumber"),
    table(["Auditor", "{{auditor}}"]),
    paragraph("{{/if}}"),
    paragraph(
        "It starts on ",
        control('<w:alias w:val="Start"/><w:showingPlcHdr/><w:dataBinding w:xpath="/a"/><w:date/>', "Click here"),
        " under the law of ",
        control(
            '<w:tag w:val="law"/><w:showingPlcHdr/><w:dropDownList><w:listItem w:value="" w:displayText="Choose"/>'
            '<w:listItem w:value="Choose an item."/>'
            '<w:listItem w:value="de" w:displayText="Delaware"/><w:listItem w:value="Ohio"/></w:dropDownList>',
            "Choose an item.",
        ),
        ".",
        style="ListNumber",
    ),
    paragraph(control('<w14:checkbox><w14:checked w14:val="0"/></w14:checkbox>', "☐"), " Support at {{hours}}"),
    paragraph(field("FORMCHECKBOX", form="<w:ffData><w:checkBox><w:default/></w:checkBox></w:ffData>"), " Training"),
    paragraph("Notices go to ", field("MERGEFIELD Notice_Address", "«Notice_Address»"), "."),
    paragraph("[Drafting note: delete this before sending.]"),
    paragraph("Signature: ____________ [Signature page follows]"),
    finish=furnish,
)
TYPED = {
    "party_name": "Alder & Sons <UK>",
    "party_name_2": "Birch Ltd",
    "customer": "Birch",
    "fee": 1200.5,
    "start": "2031-03-01",
    "law": "ohio",
    "notice_address": "1 Quay Road\nDover",
}


def test_every_kind_of_word_blank_is_found_and_typed():
    assert kinds("t.docx", WORD) == {
        "party_name": "name",
        "party_name_2": "name",
        "customer": "name",
        "fee": "amount",
        "in": "number",
        "audit": "yes_no",
        "audit_notice": "period",
        "auditor": "text",
        "start": "date",
        "law": "choice",
        "support_at_hours": "yes_no",
        "hours": "text",
        "training": "yes_no",
        "notice_address": "text",
    }


def test_a_blank_asks_in_words_that_a_person_can_answer():
    assert {each.name: each.choices for each in read_blanks("t.docx", WORD)}["law"] == ["Delaware", "Ohio"]
    data = "**Fees.** Pay £[amount] within [30] days.\n\nName: ______\n\nTitle: ______\n\nDate: ______".encode()
    blanks = read_blanks("t.md", data)
    assert blanks[1].label == "Fees: within … days"
    assert [each.message for each in check_values(blanks, {"within": "2 months"}).faults] == [
        "It is missing. Give a sum, such as £2,500.",
        "It cannot be '2 months'. Give a number of days, such as 30, or other words in quotation marks.",
    ]
    assert lines("t.md", filled("t.md", data, amount="900", within="45 days", title_line="Director")) == [
        *("Fees. Pay £900 within 45 days.", "Name: ______", "Title: Director", "Date: ______")
    ]


def test_a_word_draft_keeps_its_formatting_and_numbering_and_nothing_private():
    draft = filled("t.docx", WORD, **TYPED, audit="no")
    assert lines("t.docx", draft) == [
        "Between Alder & Sons <UK> and Birch Ltd.",
        "1. Birch pays $1,200.50 in 30 days.",
        "2. It starts on 1 March 2031 under the law of Ohio.",
        "☐ Support at n/a",
        "☒ Training",
        "Notices go to 1 Quay Road",
        "Dover.",
        "Signature: ____________ [Signature page follows]",
    ]
    document = docx.Document(io.BytesIO(draft))
    name = document.paragraphs[0].runs[1]
    assert (name.text, name.bold, name.font.highlight_color) == ("Alder & Sons <UK>", True, None)
    assert document.sections[0].header.paragraphs[0].text == "Draft for Birch"
    assert not document.tables
    with ZipFile(io.BytesIO(draft)) as archive:
        whole = b"".join(map(archive.read, archive.namelist()))
    assert not [each for each in (b"go down", b"Our Counsel", b"dataBinding", b"MERGEFIELD") if each in whole]
    assert draft == filled("t.docx", WORD, **TYPED, audit="no")


def test_an_optional_section_asks_for_its_blanks_only_when_it_is_kept():
    faults = check_values(read_blanks("t.docx", WORD), TYPED | {"audit": True, "support_at_hours": "x"}).faults
    assert [each.blank for each in faults if each.is_missing] == ["audit_notice", "auditor", "hours"]
    draft = filled("t.docx", WORD, **TYPED, audit="yes", audit_notice="P10D", auditor="Elm & Co")
    assert lines("t.docx", draft)[2:5] == [
        "2. Audits are allowed on 10 days notice.",
        "Auditor · Elm & Co",
        "3. It starts on 1 March 2031 under the law of Ohio.",
    ]


MARKDOWN = """<!-- Never accept less than 900. -->
# Order for **[Customer Name]**

1. \\[Customer Name\\] [and its affiliates] may order, see [the terms](https://example.com/terms).
{{#if exclusive}}
1. This is exclusive.
{{/if}}
1. It is dated __________ and ends in [Delaware/New York]{{#if note}}, {{note}}{{/if}}.
1. [Reserved]

- [ ] Rush order

By: ____________
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_markdown_draft_is_numbered_anew_and_drops_its_notes(encoding):
    data = MARKDOWN.replace("\n", "\r\n").encode(encoding)
    typed = {"Customer Name": "Café *Nord*", "and_its_affiliates": "no", "exclusive": "no", "rush_order": "yes"}
    draft = filled("t.md", data, **typed, it_is_dated="1 March 2031", and_ends_in="new york")
    assert b"Never" not in draft
    assert lines("t.md", draft) == [
        "Order for Café *Nord*",
        "1. Café *Nord* may order, see the terms.",
        "2. It is dated 1 March 2031 and ends in New York.",
        "3. [Reserved]",
        "[ x ] Rush order",
        "By: ____________",
    ]


@given(st.lists(st.sampled_from([*"*_`[]()<>|~#&\\!-+=1.a ", "{{b}}", "{{#if c}}", "<!--", "-->", "&amp;", "<b>"])))
def test_a_value_stays_text_and_is_never_read_as_a_template(pieces):
    value = " ".join(f"x{''.join(pieces)}x".split())
    draft = fill_file(b"Say {{a}} to {{b}}.", {"a": value, "b": "Bo"})
    assert lines("t.md", draft) == [f"Say {value} to Bo."]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{{ ''.__class__.__mro__ }}", "runs no code"),
        ("{% for x in range(9) %}", "runs no code"),
        ("{{ fee | upper }}", "runs no code"),
        ("{{fee: money}}", "unknown type"),
        ("{{#if a}} open", "never ends"),
        ("shut {{/if}}", "no optional section"),
        ("The fee is ~~900~~ {{fee}}.", "tracked changes"),
    ],
)
def test_a_template_that_cannot_be_filled_is_refused_with_its_cause(text, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read_blanks("t.md", text.encode())


def test_a_word_template_with_tracked_changes_is_refused():
    with pytest.raises(UnreadableFile, match="tracked changes"):
        read_blanks("t.docx", word_file(paragraph("{{fee}}", f'<w:ins w:id="1" w:author="A">{run("more")}</w:ins>')))


def test_the_preview_marks_what_is_filled_and_what_is_missing():
    header, _, line, *_ = preview_file("t.docx", WORD, {"customer": "Birch"})
    assert [each.text for each in header.pieces] == ["Draft for ", "Birch"]
    marked = [(each.state, each.text) for each in line.pieces]
    assert marked[:4] == [("text", "1. "), ("filled", "Birch"), ("text", " pays "), ("missing", "Fee")]
