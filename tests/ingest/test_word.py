import pytest

from ingest.reading import UnreadableFile
from tests.ingest.files import docx, labels, paragraphs, place_of, read, sentences, warnings_of, zipped


def run(words, settings="", tag="t"):
    return f'<w:r><w:rPr>{settings}</w:rPr><w:{tag} xml:space="preserve">{words}</w:{tag}></w:r>'


def para(*runs, settings=""):
    inside = "".join(each if each.startswith("<") else run(each) for each in runs)
    return f"<w:p><w:pPr>{settings}</w:pPr>{inside}</w:p>"


def in_list(level, list_id=1):
    return f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{list_id}"/></w:numPr>'


def item(level, list_id=1, words="It applies."):
    return para(words, settings=in_list(level, list_id))


def level(depth, form, pattern, start=1, more=""):
    return (
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="{start}"/><w:numFmt w:val="{form}"/>{more}'
        f'<w:lvlText w:val="{pattern}"/></w:lvl>'
    )


def numbering(*levels, overrides=""):
    """Lists 1 and 2 share one definition, and list 2 has the overrides."""
    return (
        f'<w:abstractNum w:abstractNumId="0">{"".join(levels)}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
        f'<w:num w:numId="2"><w:abstractNumId w:val="0"/>{overrides}</w:num>'
    )


def changed(kind, *inside):
    return f'<w:{kind} w:id="1" w:author="A">{"".join(inside)}</w:{kind}>'


def table(*rows):
    def cells(row):
        return "".join(f"<w:tc>{cell if cell.startswith('<') else para(cell)}</w:tc>" for cell in row)

    return (
        "<w:tbl>" + "".join(row if isinstance(row, str) else f"<w:tr>{cells(row)}</w:tr>" for row in rows) + "</w:tbl>"
    )


def numbers_shown(*body, **parts):
    return [each.removesuffix("It applies.").strip() for each in paragraphs(read(docx(*body, **parts)))]


LEVELS = [level(0, "decimal", "%1.", 4), level(1, "decimal", "%1.%2"), level(2, "lowerLetter", "(%3)")]


def test_a_citation_gives_the_clause_and_invents_no_page():
    body = [item(0, words="Payment"), item(1), item(2), item(2, words="Late sums bear interest."), item(1), item(0)]
    text = read(docx(*body, numbering=numbering(*LEVELS)))
    assert labels(text) == ["4", "4.1", "4.1(a)", "4.1(b)", "4.2", "5"]
    assert place_of(text, "(b) Late sums bear interest") == ("4.1(b)", None)


@pytest.mark.parametrize(
    ("form", "start", "shown"),
    [
        ("upperRoman", 14, "XIV"),
        ("lowerRoman", 9, "ix"),
        ("upperLetter", 3, "C"),
        ("lowerLetter", 28, "bb"),
        ("decimalZero", 7, "07"),
        ("ordinal", 22, "22nd"),
        ("cardinalText", 21, "Twenty-one"),
        ("ordinalText", 12, "Twelfth"),
        ("chineseCounting", 21, "二十一"),
    ],
)
def test_number_formats(form, start, shown):
    assert numbers_shown(item(0), numbering=numbering(level(0, form, "%1", start))) == [shown]


def test_legal_numbering_writes_a_roman_article_in_figures():
    levels = numbering(level(0, "upperRoman", "ARTICLE %1", 2), level(1, "decimalZero", "%1.%2", more="<w:isLgl/>"))
    assert numbers_shown(item(0), item(1), numbering=levels) == ["ARTICLE II", "2.01"]


def test_a_second_list_counts_on_unless_it_restarts():
    body = [item(0), item(0, 2), item(0, 2)]
    assert numbers_shown(*body, numbering=numbering(*LEVELS)) == ["4.", "5.", "6."]
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>'
    assert numbers_shown(*body, numbering=numbering(*LEVELS, overrides=restart)) == ["4.", "1.", "2."]


def test_a_list_may_override_a_level():
    override = f'<w:lvlOverride w:ilvl="1">{level(1, "upperLetter", "%2)")}</w:lvlOverride>'
    assert numbers_shown(item(0, 2), item(1, 2), numbering=numbering(*LEVELS, overrides=override)) == ["4.", "A)"]


def test_a_level_that_never_restarts():
    levels = numbering(LEVELS[0], level(1, "decimal", "(%2)", more='<w:lvlRestart w:val="0"/>'))
    assert numbers_shown(item(0), item(1), item(0), item(1), numbering=levels) == ["4.", "(1)", "5.", "(2)"]


def test_numbering_comes_through_styles_and_can_be_switched_off():
    styles = (
        '<w:style w:styleId="L1"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
        f'<w:style w:styleId="L2"><w:basedOn w:val="L1"/><w:pPr>{in_list(1)}</w:pPr></w:style>'
        '<w:style w:styleId="Mine"><w:basedOn w:val="L2"/></w:style>'
    )
    used = [("L1", ""), ("L2", ""), ("L2", in_list(0, 0)), ("Mine", "")]
    body = [para("It applies.", settings=f'<w:pStyle w:val="{style}"/>{own}') for style, own in used]
    assert numbers_shown(*body, numbering=numbering(*LEVELS), styles=styles) == ["4.", "4.1", "", "4.2"]


def test_tracked_insertions_count_and_deletions_do_not():
    file = docx(
        para(
            "The Supplier shall ",
            changed("ins", run("not ")),
            "be liable above ",
            changed("del", run("$900,000", tag="delText")),
            changed("ins", run("$75,000"), changed("del", run(" a claim", tag="delText"))),
            changed("moveFrom", run(" in all")),
            changed("moveTo", run(" a year.")),
        )
    )
    assert read(file).content == "The Supplier shall not be liable above $75,000 a year."
    assert "tracked changes" in warnings_of(file)


def test_a_deleted_clause_gives_up_its_number():
    gone = para(changed("del", run("Gone.", tag="delText")), settings=f"{in_list(0)}<w:rPr>{changed('del')}</w:rPr>")
    assert numbers_shown(item(0), gone, item(0), numbering=numbering(*LEVELS)) == ["4.", "5."]


def test_a_deleted_row_is_left_out_and_an_inserted_one_is_pending():
    def row(kind, words):
        return f"<w:tr><w:trPr>{changed(kind)}</w:trPr><w:tc>{para(words)}</w:tc></w:tr>"

    assert read(docx(table(row("del", "Old fee"), ["New fee"]))).content == "New fee"
    assert "tracked changes" in warnings_of(docx(table(row("ins", "New fee"))))


@pytest.mark.parametrize(
    ("setting", "warning"), [("strike", "Struck-out"), ("dstrike", "Struck"), ("vanish", "Hidden")]
)
def test_words_struck_by_hand_or_hidden_are_left_out(setting, warning):
    file = docx(para("The cap is ", run("$900,000 ", f"<w:{setting}/>"), run("$75,000.", f'<w:{setting} w:val="0"/>')))
    assert read(file).content == "The cap is $75,000."
    assert warning in warnings_of(file)


def test_a_number_with_no_full_stop_and_no_heading_is_a_clause():
    bare = numbering(level(0, "decimal", "%1"))
    file = docx(item(0, words="The fees shall not rise."), item(0, words="“Fees” means the fees."), numbering=bare)
    assert labels(read(file)) == ["1", "2"]


def test_comments_are_not_contract_text():
    marked = para("Fees are fixed.", '<w:r><w:commentReference w:id="0"/></w:r>')
    file = docx(marked, comments=f'<w:comment w:id="0">{para("Can we waive the fees?")}</w:comment>')
    assert (read(file).content, warnings_of(file)) == ("Fees are fixed.", "")


def test_a_row_of_a_fee_table_stays_together():
    text = read(docx(table(["Service", "Monthly fee"], ["Hosting", "$1,200"], ["Support", table(["Gold", "$300"])])))
    assert sentences(text) == ["Service: Hosting · Monthly fee: $1,200", "Service: Support · Monthly fee: Gold · $300"]


def test_a_footnote_follows_its_paragraph_and_leaves_the_figure_whole():
    noted = para("The fee is $500", '<w:r><w:footnoteReference w:id="2"/></w:r>', " a day.")
    notes = f'<w:footnote w:id="2">{para("Tax is not included.")}</w:footnote>'
    assert paragraphs(read(docx(noted, footnotes=notes))) == [
        "The fee is $500 a day.",
        "[Footnote 1] Tax is not included.",
    ]
    assert read(docx(para("Pay $500", run("1", '<w:vertAlign w:val="superscript"/>')))).content == "Pay $500¹"


def test_a_fraction_in_a_formula_does_not_become_another_number():
    half = f"<w:oMath><w:f><w:num>{run('1')}</w:num><w:den>{run('2')}</w:den></w:f></w:oMath>"
    assert read(docx(para("The rebate is ", half, " of the fees."))).content == "The rebate is (1)/(2) of the fees."


def test_a_text_box_is_read_once():
    box = f"<w:txbxContent>{para('Fees are not refunded.')}</w:txbxContent>"
    both = f"<mc:Choice><w:drawing>{box}</w:drawing></mc:Choice><mc:Fallback><w:pict>{box}</w:pict></mc:Fallback>"
    file = docx(para("Fees are due monthly.", f"<w:r><mc:AlternateContent>{both}</mc:AlternateContent></w:r>"))
    assert paragraphs(read(file)) == ["Fees are due monthly.", "Fees are not refunded."]


def test_content_controls_links_and_fields_give_what_they_show():
    def control(inside):
        return f'<w:sdt><w:sdtPr><w:alias w:val="Name"/></w:sdtPr><w:sdtContent>{inside}</w:sdtContent></w:sdt>'

    def mark(kind, inside=""):
        return f'<w:r><w:fldChar w:fldCharType="{kind}">{inside}</w:fldChar></w:r>'

    reference = mark("begin") + run(" REF _Ref1 \\r ", tag="instrText") + mark("separate") + run("7.2") + mark("end")
    ticked = mark("begin", "<w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData>") + mark("end")
    file = docx(
        control(
            para("The term is ", control(run("two years")), f"<w:hyperlink>{run(' under ')}</w:hyperlink>", reference)
        ),
        para(ticked, " It renews."),
    )
    assert paragraphs(read(file)) == ["The term is two years under 7.2", "☒ It renews."]


def test_a_table_of_contents_is_not_quoted():
    entry = para("4. Payment", "<w:r><w:tab/></w:r>", "2", settings='<w:pStyle w:val="TOC1"/>')
    text = read(docx(entry, item(0, words="Payment"), item(1), numbering=numbering(*LEVELS)))
    assert (labels(text), sentences(text)) == (["4", "4.1"], ["It applies."])


def test_a_pasted_scan_is_named():
    picture = para('<w:r><w:drawing><w:extent cx="5000000" cy="7000000"/></w:drawing></w:r>')
    assert "picture, which was not read" in warnings_of(docx(para("Fees are fixed."), picture))
    with pytest.raises(UnreadableFile, match="Save it as PDF"):
        read(docx(picture))


@pytest.mark.parametrize("data", [docx(para("Fees are fixed."))[:-40], zipped({"word/document.xml": "<w:document"})])
def test_a_damaged_file_is_refused(data):
    with pytest.raises(UnreadableFile, match="damaged"):
        read(data)


def test_a_small_file_that_unpacks_past_the_limit_is_refused_unopened():
    with pytest.raises(UnreadableFile, match="unpacks to more than the limit of 100 MB"):
        read(zipped({"word/document.xml": b" " * (101 << 20)}))


def field(instruction):
    begin, end = (f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "end"))
    return begin + run(instruction[:4], tag="instrText") + run(instruction[4:], tag="instrText") + end


@pytest.mark.parametrize("instruction", ["LISTNUM", "LISTNUM \\l 3"])
def test_a_listnum_field_counts_in_its_paragraphs_list(instruction):
    opening = para("Ending. ", field(instruction), "For breach.", settings=in_list(1))
    text = read(docx(item(0), opening, item(2, words="For convenience."), numbering=numbering(*LEVELS)))
    assert labels(text) == ["4", "4.1", "4.1(a)", "4.1(b)"]


@pytest.mark.parametrize(
    ("instructions", "shown"),
    [
        (["AUTONUM", "AUTONUM"], ["1.", "2."]),
        (["AUTONUMLGL \\e", "AUTONUMLGL"], ["1", "2."]),
        (["AUTONUMOUT", "AUTONUMOUT"], ["I.", "II."]),
        (["LISTNUM LegalDefault \\l 1 \\s 7", "LISTNUM LegalDefault \\l 2"], ["7.", "7.1."]),
        (["LISTNUM NumberDefault \\l 5", "LISTNUM \\l 5"], ["(a)", "(b)"]),
    ],
)
def test_number_fields_that_store_no_result(instructions, shown):
    assert numbers_shown(*(para(field(each), "It applies.") for each in instructions)) == shown
    assert numbers_shown(*(para(f'<w:fldSimple w:instr="{each}"/>', "It applies.") for each in instructions)) == shown


def test_an_automatic_number_takes_its_level_from_the_heading_style():
    styled = [f'<w:pStyle w:val="Heading{depth}"/>' for depth in (1, 2, 2, 1)]
    body = [para(field("AUTONUMLGL"), "It applies.", settings=each) for each in styled]
    assert numbers_shown(*body) == ["1.", "1.1.", "1.2.", "2."]
