"""Templates as teams have them, and values for those that ship."""

import io

from docx.oxml import parse_xml

from tests.word import blank_document

_NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    ' xmlns:w14="http://schemas.microsoft.com/office/word/2010/wordml"'
    ' xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"'
    ' xmlns:v="urn:schemas-microsoft-com:vml"'
)
COMMON = {"effective_date": "2031-03-01", "governing_law": "the State of Delaware"}


def side(role, company, person):
    return {role: company, f"{role}_address": "12 Quay Road, Dover", f"{role}_signatory": person} | {
        f"{role}_signatory_title": "Director"
    }


def sides(one, other):
    return COMMON | side(one, "Alder Works, Inc.", "Ann Hart") | side(other, "Birchline Labs LLC", "Dana Reyes")


NDA = sides("first_party", "second_party") | {"purpose": "evaluating a joint product"}
ONE_WAY = sides("discloser", "recipient") | {"purpose": "evaluating a joint product"}
SERVICES = sides("customer", "supplier") | {"services": "bookkeeping", "fee": "$4500", "liability_cap": "$100,000"}


def run(text, settings=""):
    return f'<w:r><w:rPr>{settings}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*content, style=None):
    """Each of `content` is XML, or the words of a run."""
    inner = "".join(each if each.startswith("<") else run(each) for each in content)
    settings = f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>' if style else ""
    return f"<w:p>{settings}{inner}</w:p>"


def control(settings, shown):
    return f"<w:sdt><w:sdtPr>{settings}</w:sdtPr><w:sdtContent>{run(shown)}</w:sdtContent></w:sdt>"


def field(code, result="", form=""):
    mark = '<w:r><w:fldChar w:fldCharType="{}">{}</w:fldChar></w:r>'.format
    middle = mark("separate", "") + run(result) if result else ""
    return f"{mark('begin', form)}<w:r><w:instrText>{code}</w:instrText></w:r>{middle}{mark('end', '')}"


def table(*rows):
    cells = ("".join(f"<w:tc>{paragraph(each)}</w:tc>" for each in row) for row in rows)
    grid = '<w:gridCol w:w="4000"/>' * len(rows[0])
    return f"<w:tbl><w:tblPr/><w:tblGrid>{grid}</w:tblGrid>{''.join(f'<w:tr>{each}</w:tr>' for each in cells)}</w:tbl>"


def word_file(*blocks, finish=lambda document: None):
    document = blank_document()
    for each in parse_xml(f"<w:body {_NAMESPACES}>{''.join(blocks)}</w:body>"):
        document.element.body.sectPr.addprevious(each)
    finish(document)
    document.save(file := io.BytesIO())
    return file.getvalue()
