import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from ingest.prepare import prepare
from qa_service.drafting.draft import Draft
from qa_service.drafting.lint.rules import lint
from tests.qa_service.templates.forms import field, paragraph, word_file
from tests.qa_service.templates.test_files import filled, lines

CLAUSES = [
    "Services. The Supplier shall provide the services.",
    "{{#if audit}}",
    "Audit. The Customer may audit the Supplier.",
    "{{/if}}",
    "Liability. Each party's liability is capped at {{cap}}.",
    "Indemnity. The Supplier shall indemnify the Customer.",
]
LAST = "Survival. Clauses 1, 3 and 4 survive, as does section 3 of the Companies Act 2006."
MOVED = "4. Survival. Clauses 1, 2 and 3 survive, as does section 3 of the Companies Act 2006."


def in_word(*last):
    return word_file(
        *(paragraph(each, style=None if each[0] == "{" else "ListNumber") for each in CLAUSES),
        paragraph(*last, style="ListNumber"),
    )


def in_markdown(last):
    return "\n\n".join(each if each[0] == "{" else f"1. {each}" for each in [*CLAUSES, last]).encode()


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("t.md", in_markdown(LAST)),
        ("t.docx", in_word(LAST)),
        ("t.docx", in_word(LAST[:21], field(r"REF _Ref1 \r \h", "3"), LAST[22:])),
    ],
    ids=["markdown", "typed", "field"],
)
def test_a_reference_follows_its_clause_when_a_section_is_left_out(name, data):
    assert lines(name, filled(name, data, audit="yes", cap="$5"))[-1] == f"5. {LAST}"
    assert lines(name, filled(name, data, audit="no", cap="$5"))[-1] == MOVED


def test_a_reference_to_a_clause_that_is_left_out_is_left_for_a_person():
    draft = filled("t.docx", in_word("Survival. Clause 2 survives."), audit="no", cap="$5")
    [slip] = lint(Draft.from_file("t.docx", prepare("t.docx", draft)), ["placeholder"]).findings
    assert slip.citations[0].supporting_quote == "[Drafting note: the template's clause 2 was left out]"


def test_each_level_of_a_number_follows():
    def add_list(document):
        levels = "".join(
            f'<w:lvl w:ilvl="{at}"><w:start w:val="1"/><w:numFmt w:val="{style}"/><w:lvlText w:val="{shown}"/></w:lvl>'
            for at, (style, shown) in enumerate([("decimal", "%1."), ("decimal", "%1.%2"), ("lowerLetter", "(%3)")])
        )
        lists = document.part.numbering_part.element
        lists.insert(0, parse_xml(f'<w:abstractNum {nsdecls("w")} w:abstractNumId="90">{levels}</w:abstractNum>'))
        lists.append(parse_xml(f'<w:num {nsdecls("w")} w:numId="90"><w:abstractNumId w:val="90"/></w:num>'))

    clauses = [
        (0, "Services"),
        (1, "The Supplier shall perform, subject to clause 3.2(b), clause 3.1 and clause 3."),
        (0, "{{#if audit}}Audit"),
        (1, "The Customer may audit the Supplier.{{/if}}"),
        (0, "Liability"),
        (1, "Liability is capped."),
        (1, "The cap does not apply to:"),
        (2, "[Optional: a breach of confidence;]"),
        (2, "fraud; or"),
        (2, "death, as clause 1.1 says."),
    ]
    numbered = '<w:pPr><w:numPr><w:ilvl w:val="{}"/><w:numId w:val="90"/></w:numPr></w:pPr>'.format
    data = word_file(*(paragraph(numbered(level), words) for level, words in clauses), finish=add_list)
    draft = lines("t.docx", filled("t.docx", data, audit="no", a_breach_of_confidence="no"))
    assert draft[1] == "1.1 The Supplier shall perform, subject to clause 2.2(a), clause 2.1 and clause 2."
    assert draft[-2:] == ["(a) fraud; or", "(b) death, as clause 1.1 says."]
