from urllib.parse import parse_qsl

import pymupdf
import pytest
from hypothesis import given
from hypothesis import strategies as st

from qa_service.drafting.redline.marks import Mark
from qa_service.drafting.redline.word.marking import mark_word_file
from qa_service.drafting.words import smallest_edits
from retrieval.contract_text import Span
from tests.ingest.files import pdf
from tests.qa_service.drafting.redlining import CLAUSES, INDIRECT, LAW, PAYMENT, send
from tests.qa_service.drafting.word_files import W, comments, part, resolved, tracked, word_file
from tests.sources import agreement


def redline(api, data, name="alder.docx", **form):
    reply = send(api, data, name, **form)
    return reply.content, dict(parse_qsl(reply.headers["Pincite-Marks"]))


def test_changes_are_small_and_explained_and_rejecting_them_restores_the_text(api):
    original = word_file(*CLAUSES)
    marked, done = redline(api, original)

    assert done == {
        "MISSING_LIABILITY_CAP": "inserted",
        "UNAPPROVED_GOVERNING_LAW": "replaced",
        "LONG_PAYMENT_TERMS": "replaced",
    }
    assert "".join(tracked(marked, "del")) == "ninety" + "90" + "Texas"
    assert resolved(marked, accept=False) == resolved(original, accept=False)
    payment, liability, law = resolved(marked, accept=True)[2:]
    assert (payment, law) == (PAYMENT.replace("ninety (90)", "thirty (30)"), LAW.replace("Texas", "Delaware"))
    assert liability.startswith(f"{INDIRECT} Each party's total aggregate liability")
    assert len(comments(marked)) == 3
    assert not any("sixty" in each or "60" in each for each in comments(marked)), (
        "the other side must not see the limit"
    )
    assert api.get("/documents").json()["documents"] == []


@pytest.mark.parametrize("typed", [True, False])
def test_new_clauses_are_numbered_on_and_keep_the_type(api, typed):
    original = word_file(INDIRECT, LAW, typed=typed)
    marked, _ = redline(api, original, playbook="vendor", flags=["NOTICE_PERIOD", "ASSIGNMENT"], perspective="Customer")

    openings = [" ".join(each.split()[: 2 + typed]) for each in resolved(marked, accept=True)[4:]]
    assert openings == ["3. " * typed + "Termination. Customer", "4. " * typed + "Assignment. Neither"]
    added = [
        run for each in part(marked).iter(f"{W}ins") for run in each.iter(f"{W}r") if run.find(f"{W}t") is not None
    ]
    assert {run.find(f"{W}rPr/{W}sz").get(f"{W}val") for run in added} == {"18"}
    assert resolved(marked, accept=False) == resolved(original, accept=False)


def test_a_missing_clause_joins_its_subject_and_not_the_glossary(api):
    ending = "Termination. Either party may terminate this Agreement if the other commits a material breach."
    original = word_file(ending, LAW, "Definitions. A day means a calendar day.")
    marked, _ = redline(api, original, playbook="vendor", flags="NOTICE_PERIOD", perspective="Customer")
    assert resolved(marked, accept=True)[2].startswith(f"{ending} Customer may terminate this Agreement without")


def test_a_reviewer_picks_flags_and_fallbacks_of_a_stored_contract(api):
    document = api.add("alder.docx", word_file(*CLAUSES))
    flags = {each["rule"]: each["id"] for each in api.send_json(f"/documents/{document}/analyze")["findings"]}

    reply = api.post(f"/documents/{document}/redline", json={"fallback": [flags["LONG_PAYMENT_TERMS"]]})
    assert reply.headers["Content-Disposition"].endswith("alder.redline.docx")
    assert tracked(reply.content, "ins") == ["sixty", "60"]


def test_a_redline_of_a_redline_keeps_the_earlier_changes(api):
    original = word_file(*CLAUSES)
    first, _ = redline(api, original, flags="LONG_PAYMENT_TERMS")
    second, _ = redline(api, first, flags="UNAPPROVED_GOVERNING_LAW")
    assert tracked(second, "ins") == ["thirty", "30", "Delaware"]
    assert resolved(second, accept=False) == resolved(original, accept=False)


def test_an_insertion_that_the_other_side_made_with_pincite_is_struck_out_in_sight(api):
    theirs, _ = redline(api, word_file(*CLAUSES), fallback="LONG_PAYMENT_TERMS")
    ours, _ = redline(
        api, theirs, playbook="customer", flags="PROMPT_PAYMENT", perspective="Supplier", theirs="Pincite"
    )
    assert {"sixty", "60"} <= set(tracked(ours, "del"))


@pytest.mark.parametrize("is_stored", [True, False])
def test_a_pdf_gets_highlights_and_notes(api, is_stored):
    original = pdf(agreement(*CLAUSES).replace("“", '"').replace("”", '"')).tobytes()
    if is_stored:
        marked = api.post(f"/documents/{api.add('alder.pdf', original)}/redline").content
    else:
        marked, _ = redline(api, original, "alder.pdf")

    page = pymupdf.open(stream=marked)[0]
    notes = [(each.type[1], each.info["content"], each.rect) for each in page.annots()]
    missing_cap, (kind, words, where), _ = notes
    assert kind == "Highlight"
    assert "State of Delaware" in words
    assert where.intersects(page.search_for("Texas")[0])
    assert not where.intersects(page.search_for("ninety")[0])
    assert missing_cap[0] == "Text"


@pytest.mark.parametrize(
    ("name", "form", "says"),
    [
        ("alder.txt", {}, "Save it as .docx"),
        ("alder.docx", {"flags": "NO_SUCH"}, "Those are: MISSING_LIABILITY_CAP"),
        ("alder.docx", {"reworded": "ninety"}, "reworded"),
    ],
)
def test_refusals_name_the_remedy(api, name, form, says):
    data = word_file(*CLAUSES) if name.endswith("docx") else agreement(*CLAUSES).encode()
    reply = api.post("/redline", files={"file": (name, data)}, data=form)
    assert reply.status_code == 422
    assert says in reply.json()["detail"]


SENTENCES = st.lists(st.sampled_from(["pay", "pay,", "(30)", "the", "fee", "<b>&"]), max_size=8).map(
    lambda words: " ".join([*words, "now."]).capitalize()
)


@given(SENTENCES, SENTENCES)
def test_the_edits_turn_the_old_words_into_the_new(old, new):
    for span, added in reversed(smallest_edits(old, new)):
        old = old[: span.start] + added + old[span.end :]
    assert old == new


@pytest.mark.parametrize(
    "wording",
    [
        "Only Buyer pays the fee, the tax and the duty.",
        "Buyer pays the fee, the the tax and the duty <in full> & on time.",
        "Buyer pays the duty.",
        "Seller bears all costs",
    ],
)
def test_any_wording_is_written_exactly(wording):
    old = "Buyer pays the fee, the tax and the duty."
    original = word_file(old)
    marked, done = mark_word_file(original, old, [Mark("R", "replaced", Span(0, len(old)), "Why.", wording)], "Ann")
    assert (done, comments(marked)) == (["replaced"], ["Why."])
    assert [resolved(marked, accept=each)[-1] for each in (True, False)] == [wording, old]


def test_a_files_redline_agrees_with_its_review_and_names_what_it_left_out(api):
    original = word_file(*CLAUSES)
    reply = send(api, original, playbook="vendor", perspective="Customer")
    marks, remarks = (dict(parse_qsl(reply.headers[f"Pincite-{name}"])) for name in ("Marks", "Remarks"))
    stored = api.add("alder.docx", original)
    analysis = api.post(f"/documents/{stored}/analyze", json={"playbook": "vendor", "perspective": "Customer"}).json()

    statuses = {each["rule"]: each["status"] for each in analysis["findings"] if each["status"] != "meets"}
    assert {"missing", "unclear"} <= set(statuses.values())
    assert statuses.keys() == marks.keys() | remarks.keys()
    left_out = {rule for rule, remark in remarks.items() if remark.startswith("It is unclear")}
    assert left_out == {rule for rule, status in statuses.items() if status == "unclear"}
    assert dict(parse_qsl(api.post(f"/documents/{stored}/redline", json={}).headers["Pincite-Marks"])) == marks
