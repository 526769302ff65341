import pytest
from hypothesis import given
from hypothesis import strategies as st

from ingest.prepare import prepare
from qa_service.drafting.compare.changes import compare
from qa_service.drafting.draft import Draft
from tests.ingest.files import pdf
from tests.ingest.test_not_the_contract import with_header
from tests.ingest.test_word import para
from tests.qa_service.drafting.word_files import word_file
from tests.sources import PREAMBLE, agreement

FEES = "Fees. Customer shall pay each invoice within thirty (30) days, with interest at 1.5% a month on late sums."
SUPPORT = "Support. “Services” means hosting. Supplier shall provide the Services on a non-exclusive basis."
AUDIT = "Audit. Customer may inspect the records of Supplier once a year at its own cost."
LAW = "Governing Law. This Agreement is governed by the laws of the State of Vermont."
OLD = agreement(FEES, SUPPORT, AUDIT, LAW)


def draft(content, name="draft.txt"):
    return Draft.from_file(name, prepare(name, content.encode() if isinstance(content, str) else content))


def edits(change):
    return [(piece.kind, piece.text.strip()) for piece in change.pieces if piece.kind != "same"]


@pytest.mark.parametrize(
    ("old", "new", "concerns"),
    [
        ("1.5%", "15%", ["number"]),
        ("thirty", "sixty", ["number"]),
        ("Customer may", "Supplier may", ["party"]),
        ("shall provide", "shall not provide", ["negation"]),
        ("non-exclusive", "exclusive", ["negation"]),
        ("may inspect", "shall inspect", ["obligation"]),
        ("the Services on", "the services on", ["defined term"]),
        ("own cost", "own risk", []),
    ],
)
def test_one_word_is_substantive(old, new, concerns):
    comparison = compare(draft(OLD), draft(OLD.replace(old, new)))
    assert comparison.outcome == "substantive"
    assert [change.concerns for change in comparison.changes] == [concerns]


@pytest.mark.parametrize(
    ("old", "new", "outcome"),
    [
        ("“Services”", '"Services"', "identical"),
        ("late sums", "late   sums", "identical"),
        ("days, with", "days with", "cosmetic"),
        ("Governing Law", "GOVERNING LAW", "cosmetic"),
        ("non-exclusive", "nonexclusive", "cosmetic"),
    ],
)
def test_typography_is_not(old, new, outcome):
    assert compare(draft(OLD), draft(OLD.replace(old, new))).outcome == outcome


def test_a_change_shows_its_words_and_the_field_that_it_changed():
    comparison = compare(draft(OLD), draft(OLD.replace("Vermont", "Texas")))
    [change] = comparison.changes
    assert edits(change) == [("removed", "Vermont"), ("added", "Texas")]
    assert (change.heading, change.old.clause, change.new.clause) == ("Governing Law", "4", "4")
    assert [(each.field, each.old.value, each.new.value) for each in comparison.fields] == [
        ("governing_law", "Vermont", "Texas")
    ]


def test_a_moved_clause_is_one_change_and_the_renumbering_is_cosmetic():
    comparison = compare(draft(OLD), draft(agreement(SUPPORT, AUDIT, LAW, FEES)))
    assert comparison.outcome == "moved"
    weighty = [each for each in comparison.changes if each.significance != "cosmetic"]
    assert [(each.kind, each.old.clause, each.new.clause) for each in weighty] == [("moved", "1", "4")]


def test_an_edit_cannot_hide_in_a_move():
    comparison = compare(draft(OLD), draft(agreement(SUPPORT, AUDIT, LAW, FEES.replace("1.5%", "2.5%"))))
    [change] = [each for each in comparison.changes if each.significance == "substantive"]
    assert change.moved
    assert edits(change)[-2:] == [("removed", "1.5"), ("added", "2.5")]


@pytest.mark.parametrize(
    ("cited", "notes"), [(1, []), (2, ["The reference to Section 2 was not updated: that clause is now 1."])]
)
def test_a_reference_is_judged_by_where_it_leads(cited, notes):
    survival = "Survival. The duties in Section {} continue after this Agreement ends."
    comparison = compare(
        draft(agreement(FEES, AUDIT, LAW, survival.format(2))), draft(agreement(AUDIT, LAW, survival.format(cited)))
    )
    removed, *others = [each for each in comparison.changes if each.significance == "substantive"]
    assert (removed.kind, removed.heading) == ("removed", "Fees")
    assert [each.note for each in others] == notes


def test_formats_and_page_breaks_make_no_difference():
    plain = OLD.replace("“", '"').replace("”", '"')
    cut = plain.index("once a year")
    paged = pdf(plain[:cut], plain[cut:], header="Alder and Birch", footer="Page {n} of {of}").tobytes()
    numbered = word_file(FEES, SUPPORT, AUDIT, LAW)
    assert compare(draft(numbered, "a.docx"), draft(paged, "a.pdf")).outcome == "identical"
    assert compare(draft(OLD, "a.md"), draft(numbered, "a.docx")).outcome == "identical"


@pytest.mark.parametrize(
    ("old", "new", "outcome"),
    [("Audit .... 3", "Audit .... 4", "cosmetic"), ("Audit .... 3", "Waiver .... 3", "substantive")],
)
def test_the_contents_are_compared_by_their_words(old, new, outcome):
    contents = "CONTENTS\n\n1. Fees .... 2\n\n2. Support .... 2\n\n3. Audit .... 3\n\n4. Governing Law .... 5\n\n"
    assert compare(draft(contents + OLD), draft(contents.replace(old, new) + OLD)).outcome == outcome


WORDS = st.lists(st.sampled_from(["pay", "not", "30", "fees", "the", "Buyer", "days,"]), min_size=1, max_size=12)
PARAGRAPHS = st.lists(WORDS.map(lambda words: f"They shall {' '.join(words)} now."), min_size=1, max_size=4)


@given(PARAGRAPHS, PARAGRAPHS)
def test_other_words_are_always_substantive_and_the_pieces_give_the_new_text(old, new):
    comparison = compare(*(draft(PREAMBLE + "\n\n".join(side)) for side in (old, new)))
    if sorted(" ".join(old).split()) != sorted(" ".join(new).split()):
        assert comparison.outcome == "substantive"
    for change in comparison.changes:
        joined = "".join(piece.text for piece in change.pieces if piece.kind != "removed")
        assert joined == (change.new.supporting_quote if change.new else "")


@pytest.mark.parametrize(
    ("old", "new", "outcome"),
    [
        ("Confidential", "Subject to contract", "substantive"),
        ("Price list of May 2031", "Price list of May 2032", "substantive"),
        ("", "Not binding until countersigned", "substantive"),
        ("Envelope ID: 41C7-90AB", "Envelope ID: 77D2-10FE", "cosmetic"),
        ("Confidential", "Confidential", "identical"),
    ],
)
def test_a_changed_header_or_footer(old, new, outcome):
    clauses = [f"{at}. {each}" for at, each in enumerate((FEES, AUDIT, LAW), 1)]
    as_word = [draft(with_header(each, *map(para, clauses)), "a.docx") for each in (old, new)]
    printed = [
        draft(pdf(*pages, footer=f"{each} Page {{n}} of {{of}}").tobytes(), "a.pdf")
        for each, pages in ((old, clauses), (new, ["\n\n".join(clauses[:2]), clauses[2]]))
    ]
    for comparison in (compare(*as_word), compare(*printed)):
        assert comparison.outcome == outcome
        assert [piece.text for each in comparison.changes for piece in each.pieces] == [
            each for each in (old, new) if each and old != new
        ]


@pytest.mark.parametrize(
    ("printed", "outcome"),
    [
        ("Alder | Confidential | Page 1 of 1", "identical"),
        ("Alder Confidential 1", "cosmetic"),
        ("Alder - Confidential", "cosmetic"),
        ("Alder | Void", "substantive"),
    ],
)
def test_the_header_of_a_draft_that_prints_on_one_page(printed, outcome):
    clauses = [f"{at}. {each}" for at, each in enumerate((FEES, LAW), 1)]
    word = draft(with_header(para("Alder") + para("Confidential"), *map(para, clauses)), "a.docx")
    assert compare(word, draft(pdf("\n\n".join(clauses), header=printed).tobytes(), "a.pdf")).outcome == outcome
