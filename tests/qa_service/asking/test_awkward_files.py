"""What the readers make of tables, marks and unread parts, on each surface of the service."""

from dataclasses import replace

from tests.ingest.files import LAW
from tests.ingest.test_as_seen import OLD, REPLACEMENTS, marked
from tests.ingest.test_gaps import holding
from tests.ingest.test_not_the_contract import with_header
from tests.ingest.test_word import para, table
from tests.sources import PREAMBLE

ESCROW = "Must the source code be put in escrow?"
FEES = table(["Plan", "Set-up fee", "Monthly fee"], ["Basic", "£300", "£820"], ["Plus", "£450", "£1,640"])


def test_answers_from_a_table_a_ticked_box_and_an_altered_figure(api):
    clauses = para("1. Charges"), FEES, para("2. Payment"), para("Invoices are payable: ☐ Net 15 ☒ Net 45 ☐ Net 60")
    form = api.add("order.docx", with_header("Ref: QF/2031/118", *map(para, PREAMBLE.split("\n\n")), *clauses))
    fee, days = (api.ask(form, each) for each in ("What is the monthly fee for Plus?", "When must invoices be paid?"))
    assert fee["citations"][0]["supporting_quote"] == "Plan: Plus · Set-up fee: £450 · Monthly fee: £1,640"
    assert fee["lead"] in (None, "£1,640", "Monthly fee: £1,640")
    assert "45" in days["lead"]
    unnamed = api.ask(form, "What is the monthly fee?")
    assert unnamed["answer"].startswith("It depends on the row"), unnamed["answer"]
    assert api.ask(form, "What is the contract number?")["lead"] == "QF/2031/118"
    altered = api.add(
        "cap.pdf", marked(REPLACEMENTS[0], f"1. Liability. Total liability shall not exceed {OLD}.\n\n{LAW}")
    )
    for question in ("What is the cap on liability?", "Is the supplier's liability for losses limited in any way?"):
        answer = api.ask(altered, question)
        assert "$450,000" in answer["answer"]
        assert answer["citations"][0]["caution"] in answer["answer"]


def test_nothing_is_absent_once_reprocessing_finds_a_part_unread(api, runtime, monkeypatch):
    prepare = runtime.parsers.prepare
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(runtime.parsers, "prepare", lambda *file: replace(prepare(*file), gaps=[], warnings=[]))
        document = api.add("terms.pdf", holding({"escrow.pdf": b"x"}, is_portfolio=False))
    cited = api.ask(document, "Which law governs?")["citations"][0]
    assert api.ask(document, ESCROW)["outcome"] == "absent"
    assert api.send_json(f"/documents/{document}/reprocess")["changed"]
    api.wait_for_jobs()
    old = api.get(f"/documents/{document}/text", params={"text_id": cited["text_id"]}).json()["text"]
    assert old[cited["start"] : cited["end"]] == LAW
    answer, analysis = api.ask(document, ESCROW), api.send_json(f"/documents/{document}/analyze")
    assert answer["reason"] == "Nothing was found, but the attached file escrow.pdf was not read."
    assert "absent" not in {field["outcome"] for field in analysis["fields"].values()}
    assert "missing" not in {finding["status"] for finding in analysis["findings"]}
    for question in (ESCROW, "Which contracts have audit rights?", "Which contracts mention Osprey?"):
        across = api.ask_all(question)
        assert (across["outcome"], across["unreadable"]) == ("undetermined", 1)
        assert "silent" not in {row["match"] for row in across["rows"]}


def test_questions_by_a_short_contracts_title_headings_and_order_number(api):
    clauses = [
        "SERVICES AGREEMENT",
        'This Agreement is made between Wren Ltd ("Supplier") and Yarrow Ltd ("Customer").',
        "1. Payment. Invoices are payable within 28 days.",
        "2. Termination. Either party may terminate this Agreement on 60 days written notice.",
    ]
    short = api.add("short.docx", with_header("Purchase Order 4500123", *map(para, clauses)))
    for question, words in (
        ("In the Services Agreement, what is the notice period?", "60 days"),
        ("What does it say about payment?", "28 days"),
        ("What is the PO number?", "4500123"),
    ):
        assert words in api.ask(short, question)["answer"]
