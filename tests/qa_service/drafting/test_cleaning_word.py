"""A Word redline for the other side holds nothing of ours, and any valid Word file gets one."""

import io
import posixpath
import re
import zipfile

import docx
import pytest
from lxml import etree

from qa_service.actors.actor import LOCAL_USER
from qa_service.drafting.redline.audience import INTERNAL_BANNER
from qa_service.review.playbooks.store import get_playbook
from tests.qa_service.drafting.redlining import CLAUSES, LAW, PAYMENT, cleaning, send
from tests.qa_service.drafting.word_files import W, comments, part, resolved, tracked, word_file

MAIN = W.strip("{}")
STANDARD = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
MICROSOFT = "http://schemas.microsoft.com/office"
SPACES = (
    f'xmlns:w="{MAIN}" xmlns:r="{STANDARD}" xmlns:w14="{MICROSOFT}/word/2010/wordml"'
    f' xmlns:w15="{MICROSOFT}/word/2012/wordml"'
)
OURS = 'w:author="Secret Sam" w:date="2001-02-03T04:05:06Z"'
THEIRS = 'w:author="Vendor, Véra" w:date="2002-02-02T02:02:02Z"'


def unpacked(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def everything(data):
    return b" ".join(name.encode() + content for name, content in unpacked(data).items()).decode(errors="ignore")


def insert(files, name, before, xml):
    start, found, end = files[name].rpartition(before.encode())
    assert found
    files[name] = start + xml.encode() + found + end


def add_part(files, name, link_type, xml, links="word/_rels/document.xml.rels"):
    role = link_type.rpartition("/")[2]
    files[name] = xml.encode()
    media_type = f"application/vnd.openxmlformats-officedocument.wordprocessingml.{role}+xml"
    insert(files, "[Content_Types].xml", "</Types>", f'<Override PartName="/{name}" ContentType="{media_type}"/>')
    insert(files, links, "</Relationships>", f'<Relationship Id="{role}" Type="{link_type}" Target="/{name}"/>')


def run(words, look=""):
    return f"<w:r><w:rPr>{look}</w:rPr><w:t>{words}</w:t></w:r>"


def commented(number, words):
    mark = f'w:id="{number}"'
    return (
        f"<w:commentRangeStart {mark}/>{run(words)}<w:commentRangeEnd {mark}/><w:r><w:commentReference {mark}/></w:r>"
    )


def comment(number, by, words):
    return f'<w:comment w:id="{number}" {by}><w:p w14:paraId="0000000{number}">{run(words)}</w:p></w:comment>'


def withdrawn(number, by, words):
    deletion = f'<w:del w:id="{number}1" {OURS}><w:r><w:delText>{words}</w:delText></w:r></w:del>'
    return f'<w:ins w:id="{number}0" {by}>{deletion}</w:ins>'


@pytest.fixture(scope="module")
def negotiated():
    """Everything that only our side may see has the word "secret" in it."""
    files = unpacked(word_file(*CLAUSES))
    body = [
        commented(1, "Notices are in writing."),
        commented(2, "Notices go by post."),
        f'<w:pPr><w:pPrChange w:id="20" {OURS}><w:pPr/></w:pPrChange></w:pPr>'
        f'<w:ins w:id="21" {OURS}>{run("Ours")}</w:ins>',
        f'<w:ins w:id="22" {THEIRS}>{run("Theirs")}</w:ins>',
        withdrawn(3, OURS, "secret offer") + withdrawn(4, THEIRS, "struck demand"),
        run("secret aside", "<w:vanish/>") + run("secret guidance", '<w:rStyle w:val="Guidance"/>'),
        f'<w:permStart w:id="5" w:ed="secret@example.com"/>{run("Open.")}<w:permEnd w:id="5"/>',
        '<w:r><w14:contentPart r:id="ink"/></w:r><w:r><w:footnoteReference w:id="1"/></w:r>',
        f'<w:fldSimple w:instr=" DOCPROPERTY Client ">{run("Alder")}</w:fldSimple>',
        '<w:sdt><w:sdtPr><w:dataBinding w:xpath="/secret" w:storeItemID="{0}"/></w:sdtPr>'
        f"<w:sdtContent>{run('Bound')}</w:sdtContent></w:sdt>",
        f'<w:hyperlink r:id="site">{run("Policy")}</w:hyperlink>',
    ]
    insert(files, "word/document.xml", "<w:sectPr", "".join(f"<w:p>{each}</w:p>" for each in body))
    insert(files, "word/document.xml", "<w:pgSz", '<w:headerReference w:type="default" r:id="header"/>')
    site = f'<Relationship Id="site" Type="{STANDARD}/hyperlink" Target="https://example.com/a" TargetMode="External"/>'
    insert(files, "word/_rels/document.xml.rels", "</Relationships>", site)
    style = '<w:style w:type="character" w:styleId="Guidance"><w:rPr><w:vanish/></w:rPr></w:style>'
    insert(files, "word/styles.xml", "</w:styles>", style)
    settings = '<w:attachedTemplate r:id="t"/><w:docVars><w:docVar w:name="floor" w:val="secret"/></w:docVars>'
    insert(files, "word/settings.xml", "</w:settings>", f"{settings}<!-- secret -->")
    files["word/_rels/settings.xml.rels"] = (
        '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="t"'
        f' Type="{STANDARD}/attachedTemplate" Target="file:///C:/secret.dotx" TargetMode="External"/></Relationships>'
    )
    notes = [comment(1, OURS, "secret limit"), comment(2, THEIRS, "We need this.")]
    notes += [comment(3, OURS, "secret header"), comment(4, 'w:author=""', "secret footnote")]
    threads = '<w15:commentEx w15:paraId="00000001"/><w15:commentEx w15:paraId="00000002" w15:paraIdParent="00000001"/>'
    changed = f'<w:ins w:id="23" {OURS}>{run("Draft")}</w:ins>'
    for role, family, root, content in [
        ("comments", STANDARD, "w:comments", "".join(notes)),
        ("header", STANDARD, "w:hdr", f"<w:p>{commented(3, 'Alder')}{changed}</w:p>"),
        ("footnotes", STANDARD, "w:footnotes", f'<w:footnote w:id="1"><w:p>{commented(4, "See.")}</w:p></w:footnote>'),
        ("commentsExtended", f"{MICROSOFT}/2011/relationships", "w15:commentsEx", threads),
        ("people", f"{MICROSOFT}/2011/relationships", "w15:people", '<w15:person w15:author="Secret Sam"/>'),
        ("documenttasks", f"{MICROSOFT}/2019/05/relationships", "tasks", "secret task"),
        ("ink", STANDARD, "ink", "secret scrawl"),
    ]:
        add_part(files, f"word/{role}.xml", f"{family}/{role}", f"<{root} {SPACES}>{content}</{root}>")
    add_part(files, "docProps/custom.xml", f"{STANDARD}/custom-properties", "<a>secret matter</a>", "_rels/.rels")
    files["docProps/core.xml"] = files["docProps/core.xml"].replace(b"python-docx", b"Secret Sam")
    files["docProps/app.xml"] = b"<Properties><Company>Secret LLP</Company></Properties>"
    files["customXml/item1.xml"] = b"<library>secret</library>"
    files["docProps/thumbnail.jpeg"] = files["word/left-over.bin"] = b"secret"
    return packed(files)


def assert_whole(data):
    """Every link leads to a part, every part has a link, and every comment has its place in the text."""
    files, linked = unpacked(data), set()
    for name in [each for each in files if each.endswith(".rels")]:
        targets = [each.get("Target") for each in etree.fromstring(files[name]) if not each.get("TargetMode")]
        linked |= {posixpath.normpath(posixpath.join(name.partition("_rels")[0], each)) for each in targets}
    assert linked == {each for each in files if not each.endswith((".rels", "[Content_Types].xml"))}
    places = re.findall(r'commentReference w:id="(\d+)"', everything(data))
    assert sorted(places) == sorted(str(each.comment_id) for each in docx.Document(io.BytesIO(data)).comments)


def test_nothing_of_ours_goes_out_and_the_user_is_told(api, negotiated):
    reply = send(api, negotiated)

    assert not re.findall("(?i).{20}(?:secret|2001-02-03|Véra|We need this)", everything(reply.content))
    assert_whole(reply.content)
    assert cleaning(reply)["removed"] == [
        '4 comments by "Secret Sam", "Vendor, Véra", an unnamed author',
        "1 note in ink",
        "2 runs of hidden text",
        "2 passages that one tracked change inserted and another deleted",
        'the names and times on tracked changes by "Secret Sam", "Vendor, Véra"',
        "settings that name people, templates, printers or data sources, and document variables",
        "the file's properties, such as its author, company and title",
        "data that programs stored beside the text, such as labels, tasks and a preview",
        "the codes of 1 field, whose text stays",
        "the titles, tags, prompts and other choices of content controls, forms and tables",
    ]
    assert tracked(reply.content, "ins")[-2:] == ["Ours", "Theirs"]
    assert resolved(reply.content, accept=True)[-4:] == ["", "Alder", "Bound", "Policy"]
    assert "DOCPROPERTY" not in everything(reply.content)
    assert "https://example.com/a" in everything(reply.content)
    assert docx.Document(io.BytesIO(reply.content)).sections[0].header.paragraphs[0].text == "Alder"


def test_what_the_other_side_wrote_stays_once_they_are_named(api, negotiated):
    reply = api.post(f"/documents/{api.add('alder.docx', negotiated)}/redline", json={"theirs": ["vendor,  véra"]})

    words = everything(reply.content)
    assert not re.findall('(?i)secret|paraId(?:Parent)?="00000001', words)
    assert_whole(reply.content)
    assert comments(reply.content)[0] == "We need this."
    assert f'<w:ins w:id="22" {THEIRS}>' in words
    assert "struck demand" in tracked(reply.content, "del")
    assert '1 comment by "Vendor, Véra"' in cleaning(reply)["kept"]


@pytest.mark.parametrize("playbook", ["default", "vendor"])
def test_a_rule_gives_only_its_outward_note(api, runtime, playbook):
    reply = send(api, word_file(*CLAUSES), playbook=playbook)
    rules = get_playbook(runtime, LOCAL_USER, playbook).rules

    assert {each.partition(" Proposed ")[0] for each in comments(reply.content)} <= {e.outward_note for e in rules}
    assert comments(reply.content)
    assert not [each.id for each in rules if each.id in everything(reply.content)]


def test_a_rule_with_no_outward_note_gives_no_reason(api):
    yaml = """rules:
      - {id: SECRET_PAY, why: Secret., require: {payment_terms: {at_most: 9 days}}, preferred: Invoices are due now.}
      - {id: SECRET_LAW, why: Secret., require: {governing_law: {one_of: [Ohio]}}}
      - {id: SECRET_CAP, why: Secret., require: {liability_cap: stated}, preferred: Liability is capped at $5.}
    """
    api.put("/playbooks/unexplained", json={"yaml": yaml}).raise_for_status()
    marked = send(api, word_file(*CLAUSES), playbook="unexplained").content
    assert [each for each in comments(marked) if not each.startswith("Proposed")] == ["We would like to discuss this."]
    assert "secret" not in everything(marked).lower()


def test_an_outward_note_can_be_added_without_losing_a_decision(api):
    yaml = "rules:\n  - id: LAW\n    require: {governing_law: {one_of: [Ohio]}}\n"
    document, flags = api.add("alder.docx", word_file(*CLAUSES)), []
    for text in (yaml, f"{yaml}    outward_note: Could we choose another law?\n"):
        api.put("/playbooks/reworded", json={"yaml": text}).raise_for_status()
        flags += [
            each["id"] for each in api.send_json(f"/documents/{document}/analyze", playbook="reworded")["findings"]
        ]
    assert flags[0] == flags[1]
    assert comments(api.post(f"/documents/{document}/redline").content) == ["Could we choose another law?"]


def test_an_internal_copy_has_it_all_and_says_so(api, negotiated):
    reply = send(api, negotiated, internal="true", flags="LONG_PAYMENT_TERMS")

    assert reply.headers["Content-Disposition"].endswith("alder.redline.INTERNAL.docx")
    assert tracked(reply.content, "ins")[0] == INTERNAL_BANNER
    assert resolved(reply.content, accept=False) == resolved(negotiated, accept=False)
    assert comments(reply.content)[0] == "secret limit"
    assert "interest-free loan" in comments(reply.content)[-1]
    assert not cleaning(reply)
    assert_whole(reply.content)

    outward = send(api, reply.content, "alder.redline.INTERNAL.docx")
    assert outward.headers["Content-Disposition"].endswith("''alder.redline.docx")
    assert not re.findall("(?i)secret|interest-free|INTERNAL COPY", everything(outward.content))


def bare_comments(files, name="word/comments.xml"):
    note = f'<w:comment w:id="0" {THEIRS}><w:p>{run("Theirs.")}</w:p></w:comment>'
    add_part(files, name, f"{STANDARD}/comments", f'<w:comments xmlns:w="{MAIN}">{note}</w:comments>')
    insert(files, "word/document.xml", "<w:sectPr", f"<w:p>{commented(0, 'Signed.')}</w:p>")


def other_prefixes(files):
    bare_comments(files)
    for name in ("word/document.xml", "word/comments.xml", "word/settings.xml"):
        files[name] = re.sub(rb"\bw:|(?<=xmlns:)w=", lambda found: b"ns0" + found[0][1:], files[name])


def other_names(files):
    bare_comments(files, "notes/remarks%201.xml")
    for name in list(files):
        files[name.replace("document.xml", "document2.xml")] = files.pop(name).replace(
            b"document.xml", b"document2.xml"
        )


def no_settings(files):
    bare_comments(files)
    del files["word/settings.xml"]


def wide_encoding(files):
    bare_comments(files)
    files["word/comments.xml"] = files["word/comments.xml"].decode().encode("utf-16")


@pytest.mark.parametrize("internal", ["true", "false"])
@pytest.mark.parametrize("rewrite", [bare_comments, other_prefixes, other_names, no_settings, wide_encoding])
def test_a_valid_file_need_not_be_written_as_word_writes_it(api, rewrite, internal):
    rewrite(files := unpacked(word_file(*CLAUSES)))
    marked = send(
        api, packed(files), flags="UNAPPROVED_GOVERNING_LAW", internal=internal, theirs="Vendor, Véra"
    ).content

    assert tracked(marked, "del") == ["Texas"]
    assert (len(comments(marked)), comments(marked)[0]) == (2, "Theirs.")
    assert part(marked, "settings").find(f"{W}trackRevisions") is not None
    assert_whole(marked)


def test_parts_that_are_carelessly_declared_are_cleaned_and_keep_the_numbering(api):
    bare_comments(files := unpacked(word_file(*CLAUSES)))
    files["[Content_Types].xml"] = re.sub(rb'<Override PartName="/word/comm[^>]*>', b"", files["[Content_Types].xml"])
    links = "word/_rels/document.xml.rels"
    files[links] = re.sub(rb"<Relationship [^>]*numbering[^>]*>", b"", files[links])
    marked = send(api, packed(files)).content
    assert "Theirs." not in everything(marked)
    assert part(marked, "numbering").find(f"{W}num") is not None


def test_a_damaged_part_is_refused_with_a_remedy(api):
    add_part(files := unpacked(word_file(*CLAUSES)), "word/comments.xml", f"{STANDARD}/comments", "<w:comments>")
    reply = api.post("/redline", files={"file": ("alder.docx", packed(files))})
    assert (reply.status_code, "save it again" in reply.json()["detail"]) == (422, True)


def field(result, *code):
    begin, separate, end = (f'<w:r><w:fldChar w:fldCharType="{each}"/></w:r>' for each in ("begin", "separate", "end"))
    pieces = [each if each.startswith("<") else f"<w:r><w:instrText>{each}</w:instrText></w:r>" for each in code]
    return f"{begin}{''.join(pieces)}{separate}{result and run(result)}{end}"


def bookmark(number, name):
    return f'<w:bookmarkStart w:id="{number}" w:name="{name}"/>{run("Here.")}<w:bookmarkEnd w:id="{number}"/>'


def with_paragraphs(*body):
    files = unpacked(word_file(*CLAUSES))
    insert(files, "word/document.xml", "<w:sectPr", "".join(f"<w:p>{each}</w:p>" for each in body))
    return files


def test_names_paths_and_labels_go_and_references_still_work(api):
    files = with_paragraphs(
        bookmark(1, "secret_unused") + bookmark(2, "Secret_Used") + bookmark(3, "_Ref12") + bookmark(4, "Rate"),
        field("1", " REF sec", r"ret_used \h ") + field("2", " PAGEREF _Ref12 ") + field("3", " = Rate * 2 "),
        f'<w:hyperlink w:anchor="Secret_Used" w:tooltip="secret tip">{run("Above")}</w:hyperlink>',
        f'<w:hyperlink r:id="disk">{run("Policy")}</w:hyperlink>',
        field("Memo", ' HYPERLINK "S:/secret.docx" ') + field("Site", r' HYPERLINK "https://example.com" \o "secret" '),
        field("Net 30", " IF ", field("", " MERGEFIELD secret "), ' = 1 "Net 30" "secret Net 90" '),
        '<w:sdt><w:sdtPr><w:alias w:val="secret 2 of 3"/><w:tag w:val="secret"/><w:dropDownList>'
        f'<w:listItem w:value="secret"/></w:dropDownList></w:sdtPr><w:sdtContent>{run("Ohio")}</w:sdtContent></w:sdt>',
        f'<w:smartTag w:element="secret">{run("Tagged")}</w:smartTag>',
        '<w:r><w:drawing><wp:inline><wp:docPr id="1" name="secret.png" descr="secret"/>'
        '<a:blip xmlns:a="urn:a" r:link="picture"/></wp:inline></w:drawing></w:r>',
    )
    for name, role in (("disk", "hyperlink"), ("picture", "image")):
        link = f'<Relationship Id="{name}" Type="{STANDARD}/{role}" Target="file:///S:/secret" TargetMode="External"/>'
        insert(files, "word/_rels/document.xml.rels", "</Relationships>", link)
    reply = send(api, packed(files), flags="LONG_PAYMENT_TERMS")

    words = everything(reply.content)
    assert not re.findall("(?i).{20}(?:secret|ret_used)", words)
    assert resolved(reply.content, accept=False) == resolved(packed(files), accept=False)
    assert_whole(reply.content)
    renamed, *others = re.findall(r'bookmarkStart [^>]*w:name="(\w+)"', words)
    assert (others, words.count("<w:bookmarkEnd")) == (["_Ref12", "Rate"], 3)
    assert all(each in words for each in (f" REF {renamed} \\h", f'w:anchor="{renamed}"', "https://example.com"))
    assert words.count('"begin"') == words.count('"end"') == 4
    assert cleaning(reply)["removed"][-6:] == [
        "the codes of 3 fields, whose text stays",
        "2 links to files or programs",
        "the tips on 2 links",
        "the titles, tags, prompts and other choices of content controls, forms and tables",
        "the names and descriptions of pictures",
        "the names of 2 bookmarks",
    ]
    assert [each.split()[:4] for each in cleaning(reply)["kept"]] == [
        ["1", "link", "to", "the"],
        ["the", "names", "of", "1"],
    ]


def test_an_edit_that_cannot_be_made_becomes_a_comment_and_the_rest_are_made(api):
    files = unpacked(word_file(PAYMENT, LAW, "Notices. Each notice must be given in writing to the other party."))
    insert(files, "word/document.xml", "</w:p>", f'<w:fldSimple w:instr=" PAGE ">{run(" ")}</w:fldSimple>')
    reply = send(api, packed(files))

    assert tracked(reply.content, "ins") == ["thirty", "30", "Delaware"]
    assert "MISSING_LIABILITY_CAP=commented" in reply.headers["Pincite-Marks"]
    assert "Proposed new clause: “" in " ".join(comments(reply.content))
    assert resolved(reply.content, accept=False) == resolved(packed(files), accept=False)


def test_an_author_whom_the_file_does_not_have_is_refused(api, negotiated):
    reply = api.post("/redline", files={"file": ("alder.docx", negotiated)}, data={"theirs": "Vendor, Verra"})
    assert reply.status_code == 422
    assert 'by "Vendor, Verra". Its authors are "Secret Sam", "Vendor, Véra".' in reply.json()["detail"]
