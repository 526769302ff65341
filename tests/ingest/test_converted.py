"""LibreOffice only writes the files here. Pincite reads them without it."""

import subprocess

import pytest

from ingest.readers.formats import read_file
from ingest.reading import UnreadableFile
from tests.ingest.files import docx, labels, paragraphs, read, warnings_of, zipped

FORMATS = {"doc": "application/msword", "rtf": "application/rtf", "odt": "application/vnd.oasis.opendocument.text"}
WHO = 'w:author="A" w:date="2026-01-01T00:00:00Z"'


def run(text, look="", tag="t"):
    return f'<w:r><w:rPr>{look}</w:rPr><w:{tag} xml:space="preserve">{text}</w:{tag}></w:r>'


def paragraph(runs, level=None, list_id=1, style=""):
    listed = f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{list_id}"/></w:numPr>' * (level is not None)
    styled = f'<w:pStyle w:val="{style}"/>' * bool(style)
    return f"<w:p><w:pPr>{styled}{listed}</w:pPr>{runs if '<' in runs else run(runs)}</w:p>"


def numbering(list_id, start, *levels):
    written = "".join(
        f'<w:lvl w:ilvl="{at}"><w:start w:val="{1 if at else start}"/><w:numFmt w:val="{style}"/>'
        f'<w:lvlText w:val="{label}"/></w:lvl>'
        for at, (style, label) in enumerate(levels)
    )
    return f'<w:abstractNum w:abstractNumId="{list_id}">{written}</w:abstractNum>'


def box(state):
    return (
        f'<w:r><w:fldChar w:fldCharType="begin"><w:ffData><w:checkBox><w:checked w:val="{state}"/></w:checkBox>'
        "</w:ffData></w:fldChar></w:r><w:r><w:instrText>FORMCHECKBOX</w:instrText></w:r>"
        '<w:r><w:fldChar w:fldCharType="end"/></w:r>'
    )


CHANGED = f'<w:del w:id="2" {WHO}>{run("$900", tag="delText")}</w:del><w:ins w:id="3" {WHO}>{run("$250")}</w:ins>'
UNSEEN = run(" struck", "<w:strike/>") + run(" hidden", "<w:vanish/>") + '<w:r><w:commentReference w:id="0"/></w:r>'
ROW = f"<w:tr><w:tc>{paragraph('Silver')}</w:tc><w:tc>{paragraph('£1,700')}</w:tc></w:tr>"
AGREEMENT = docx(
    paragraph("SUPPLY AGREEMENT", style="Heading1"),
    paragraph(run("Payment", "<w:b/>"), 0),
    paragraph(
        run("Müller’s fee is €500, “all in”: 第二条 &lt;b&gt;.") + '<w:r><w:footnoteReference w:id="2"/></w:r>', 1
    ),
    paragraph(run("The cap is ") + CHANGED + UNSEEN + run("."), 2),
    paragraph("Words may stand between two items."),
    paragraph("Interest is extra.", 2),
    f'<w:tbl><w:tblGrid><w:gridCol w:w="2000"/><w:gridCol w:w="2000"/></w:tblGrid>{ROW}</w:tbl>',
    paragraph("Taxes are extra.", 1),
    paragraph(run("Law", "<w:b/>"), 0),
    paragraph("NOTICES", 0, 2),
    paragraph("WAIVER", 0, 2),
    numbering=numbering(1, 7, ("decimal", "%1."), ("decimal", "%1.%2"), ("lowerLetter", "(%3)"))
    + numbering(2, 1, ("upperRoman", "ARTICLE %1"))
    + "".join(f'<w:num w:numId="{each}"><w:abstractNumId w:val="{each}"/></w:num>' for each in (1, 2)),
    styles='<w:style w:type="paragraph" w:styleId="Heading1"><w:name w:val="heading 1"/></w:style>',
    footnotes=f'<w:footnote w:id="2">{paragraph("Plus VAT.")}</w:footnote>',
    comments=f'<w:comment w:id="0" {WHO}>{paragraph("We could go to $900.")}</w:comment>',
)


@pytest.fixture(scope="module")
def saved_as(tmp_path_factory):
    folder = tmp_path_factory.mktemp("converted")
    (folder / "agreement.docx").write_bytes(AGREEMENT)
    (folder / "form.docx").write_bytes(docx(paragraph(box(1) + run(" Net 30 ") + box(0) + run(" Net 60"))))
    office = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless", "--convert-to"]
    for suffix in FORMATS:
        subprocess.run([*office, suffix, "agreement.docx", "form.docx"], cwd=folder, check=True, capture_output=True)
    return lambda name: (folder / name).read_bytes()


@pytest.mark.parametrize("suffix", FORMATS)
def test_it_reads_as_the_word_file_does(saved_as, suffix):
    data = saved_as(f"agreement.{suffix}")
    text = read(data)

    assert (read_file("any.pdf", data).media_type, paragraphs(text)) == (FORMATS[suffix], paragraphs(read(AGREEMENT)))
    assert labels(text) == ["7", "7.1", "7.1(a)", "7.1(b)", "7.2", "8", "Article I", "Article II"]
    assert "The cap is $250." in text.content
    assert "tracked changes" in warnings_of(data)


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_file_that_is_cut_off_is_refused(saved_as, suffix):
    data = saved_as(f"agreement.{suffix}")
    with pytest.raises(UnreadableFile, match="damaged"):
        read(data[: data.index(b"Taxes") if suffix == "rtf" else len(data) // 2])


def test_tick_boxes_are_read_or_else_the_form_is_refused(saved_as):
    field = r"{\field{\*\fldinst {FORMCHECKBOX}{\*\formfield{\fftype1\ffres%d\ffdefres0}}}{\fldrslt }}"
    by_word = rf"{{\rtf1\ansi {field % 1} Net 30 {field % 25} Net 60\par}}"
    for data in (saved_as("form.odt"), by_word):
        assert " ".join(read(data).content.split()) == "☒ Net 30 ☐ Net 60"
    for suffix in ("doc", "rtf"):
        with pytest.raises(UnreadableFile, match="tick boxes"):
            read(saved_as(f"form.{suffix}"))


def test_the_colours_and_margins_of_an_rtf_file():
    data = (
        r"{\rtf1\ansi{\colortbl;\red0\green0\blue0;\red255\green255\blue255;}"
        r"{\footer\pard Contract No. KX-2031-77\par}"
        r"\pard The cap is {\highlight1 $900}.{\cf2  It renews at Caf\u233\'e9.}\par"
        r"\pard\cbpat1{\cf2 It is white on black.}\par\pard{\highlight1\cf2 So is this.}\par}"
    )
    expected = ["Contract No. KX-2031-77", "The cap is ████.", "It is white on black.", "So is this."]
    assert paragraphs(read(data)) == expected
    assert "Hidden words" in warnings_of(data)


def test_white_words_show_only_in_the_rtf_cells_that_are_shaded():
    cells = r"\trowd\clcbpat1\cellx900\cellx1800"
    words = r"\pard\intbl{\cf2 Shaded}\cell\pard\intbl Plain{\cf2  secret}\cell"
    rows = [cells + words, words, rf"\trowd\cellx900\cellx1800{words}", words + cells]
    body = "".join(rf"{row}\row" for row in rows)
    text = read(r"{\rtf1\ansi{\colortbl;\red0\green0\blue0;\red255\green255\blue255;}" + body + r"\pard\par}").content
    assert (text.count("Shaded"), text.count("Plain"), text.count("secret")) == (3, 4, 0)


@pytest.mark.parametrize(
    ("shading", "look", "shown"),
    [
        ("transparent", 'background-color="#000000"', "████"),
        ("transparent", 'background-color="#000000" color="#000000"', "████"),
        ("transparent", 'background-color="#000000" color="#ff0000" use-window-font-color="true"', "████"),
        ("transparent", 'background-color="#000000" color="#ffffff"', "$900"),
        ("transparent", 'background-color="#ffff00"', "$900"),
        ("#000000", 'color="#000000"', "████"),
        ("#000000", 'background-color="transparent" color="#ffffff"', "$900"),
        ("#000000", "", "$900"),
    ],
)
def test_a_figure_that_is_blacked_out_in_an_odt_file(shading, look, shown):
    content = f"""<document>
        <style name="P" family="paragraph"><paragraph-properties background-color="{shading}"/></style>
        <style name="T" family="text"><text-properties {look}/></style>
        <body><text><p style-name="P">The cap is <span style-name="T">$900</span>.</p></text></body></document>"""
    assert read(zipped({"mimetype": FORMATS["odt"], "content.xml": content})).content == f"The cap is {shown}."
