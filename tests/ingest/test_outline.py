import pytest

from tests.ingest.files import labels, place_of, read

TERM = "The parties shall act in good faith."


def numbered(*openings):
    return read(
        "\n\n".join(
            opening if opening.isupper() or opening.endswith("|") else f"{opening} {TERM}" for opening in openings
        ).replace("|", "")
    )


@pytest.mark.parametrize(
    ("openings", "expected"),
    [
        (["1.", "1.1", "(a)", "(i)", "(ii)", "(b)", "1.2", "2."], "1 1.1 1.1(a) 1.1(a)(i) 1.1(a)(ii) 1.1(b) 1.2 2"),
        (["Section 1.01", "Section 1.02", "§ 2"], "1.01 1.02 2"),
        (["1. Fees. (a)", "(b)", "2."], "1 1(a) 1(b) 2"),
        (
            ["1.", "(a)", "(b)", "(c)", "(d)", "(e)", "(f)", "(g)", "(h)", "(i)", "(j)"],
            "1 " + " ".join(f"1({x})" for x in "abcdefghij"),
        ),
        (["1.", "1.", "3.", "4."], "1 1 3 4"),
        (["1. Scope.", "2. Fees.", "1.", "2.", "3.", "3. Law."], "1 2 2(1) 2(2) 2(3) 3"),
    ],
)
def test_numbers_nest(openings, expected):
    assert labels(numbered(*openings)) == expected.split()


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_sub_clauses_that_go_on_in_lower_case(gap):
    lines = ["4.2 The Supplier shall not:", "4.2.1 copy the data; or", "4.2.2 sell it.", f"4.3 {TERM}"]
    text = read(gap.join(lines))
    assert labels(text) == ["4.2", "4.2.1", "4.2.2", "4.3"]
    assert text[text.sentences[0]] == "\n\n".join(lines[:3]).removeprefix("4.2 ")


def test_an_exhibit_has_its_own_numbers_and_the_filing_label_is_none():
    text = numbered("EXHIBIT 10.4", "ARTICLE I", "SCOPE", "1.1", "EXHIBIT A", "1.", "2.")
    assert labels(text) == ["Article I", "1.1", "Exhibit A", "Exhibit A, 1", "Exhibit A, 2"]
    assert text.clause_named("Article I").heading == "SCOPE"


@pytest.mark.parametrize(
    "stray",
    [
        "2.5 times the fees is the cap.|",
        "Section 1 shall survive.|",
        "400 Harbour Road, Portland|",
        "Exhibit A lists the sites.|",
    ],
)
def test_figures_and_references_that_begin_a_paragraph_open_no_clause(stray):
    assert labels(numbered("1. Scope.", stray, "2. Law.")) == ["1", "2"]


def test_headings_are_kept_apart_from_the_words_that_are_quoted():
    text = numbered("7. PAYMENT", "7.1 Late Payment.", "7.2")
    assert [(clause.label, clause.heading) for clause in text.clauses] == [
        ("7", "PAYMENT"),
        ("7.1", "Late Payment"),
        ("7.2", None),
    ]
    assert [text[span] for span in text.sentences] == [TERM, TERM]
    assert text.headings_at(text.sentences[0].start) == ["Late Payment", "PAYMENT"]


def test_a_clause_of_a_few_words_is_quoted_and_not_taken_for_a_heading():
    text = numbered("1. Payment terms|", "1.1 No refunds.|", "2. Vermont law applies.|")
    assert [text[span] for span in text.sentences] == ["No refunds.", "Vermont law applies."]


def test_words_after_a_list_and_the_signatures_belong_to_no_item():
    text = numbered(
        "1. Scope.", "(a)", "(b)", "These duties survive the term.|", "IN WITNESS WHEREOF the parties sign.|"
    )
    assert place_of(text, "These duties survive")[0] == "1"
    assert place_of(text, "the parties sign")[0] is None


def test_a_contract_with_headings_and_no_numbers():
    text = numbered("PAYMENT", "Fees are fixed.", "GOVERNING LAW", "Vermont law applies.")
    assert [(clause.label, clause.heading) for clause in text.clauses] == [(None, "PAYMENT"), (None, "GOVERNING LAW")]


@pytest.mark.parametrize("introduction", ["These are attached:", "The schedules are part of it."])
@pytest.mark.parametrize("attached", [[], ["Schedule A", "Schedule A, 1", "Schedule B"]])
def test_a_list_of_schedules_begins_none_of_them(introduction, attached):
    listed = f"1. Parts. {introduction}\n\nSchedule A: Fees\n\nSchedule B: Sites\n\n2. Law. Vermont law applies."
    schedules = "\n\nSchedule A\n\n1. Fees. They are fixed.\n\nSchedule B\n\nThe site is Leeds." * bool(attached)
    assert labels(read(listed + schedules)) == ["1", "2", *attached]


def test_a_list_of_exhibits_just_before_the_first_of_them():
    parts = ["1. Law. It applies.", "Exhibit A - Fees", "Exhibit B - Sites", "EXHIBIT A", "It is fixed.", "EXHIBIT B"]
    assert labels(read("\n\n".join(parts))) == ["1", "Exhibit A", "Exhibit B"]


@pytest.mark.parametrize("wrapped", ["successive one\n(1) year periods", "a year, unless\n(a) either party objects"])
def test_a_line_that_wraps_before_a_bracket_begins_no_clause(wrapped):
    first = "2. Term. This Agreement begins on the day of signing and continues for the whole of the year, and"
    assert labels(read(f"{first}\nafter that first year it is extended automatically for {wrapped}.")) == ["2"]


WRAPPED = """1.     Services
and Duties. The Consultant shall give the advice that the Company asks for, at the
times and in the places that the Company reasonably chooses from one week to the next.

2.     Term
of Engagement. The Company may end this Agreement for (i) any fraud of his;
(ii) any neglect by the Consultant of the duties that are set out in this Agreement; or for
the rest, (iii) any breach that the Consultant does not cure within ten days.
"""
LAW = """
3.     Governing
Law. This Agreement is governed by the laws of Vermont, and the parties submit to the
courts of that state, except for (a) any claim that the Company brings to protect data;
(b) any claim for fees; and (c) any claim that is small enough for a local magistrate.

4.     Notices
The parties shall send each notice by post to the address that is given in the preamble.
"""


def test_wrapped_lines_neither_open_an_inline_item_nor_cut_a_heading_short():
    text = read(WRAPPED + LAW)
    assert labels(text) == ["1", "2", "3", "4"]
    assert [each.heading for each in text.clauses[-2:]] == ["Governing Law", "Notices"]
    set_apart = WRAPPED.replace("; or for\nthe rest, (iii) any", ".\n(iii) any")
    assert labels(read(set_apart)) == ["1", "2", "2(ii)", "2(iii)"]
    assert read("1. Fees\nLate Payment. Interest is due on each sum that is paid late.").clauses[0].heading == "Fees"
