import pytest

from ingest.prepare import prepare
from qa_service.drafting.draft import Draft
from qa_service.drafting.lint.rules import chosen_rules, lint
from tests.ingest.test_not_the_contract import with_header
from tests.ingest.test_word import para
from tests.sources import PREAMBLE, agreement, sample

FEES = "Fees. Customer shall pay Supplier within thirty (30) days."
LAW = "Governing Law. This Agreement is governed by the laws of Vermont."


def report(text, **rules):
    return lint(Draft.from_file("draft.txt", prepare("draft.txt", text.encode())), chosen_rules(**rules))


def slips(text, **rules):
    return [(each.rule, each.citations[0].supporting_quote) for each in report(text, **rules).findings]


def with_clause(words):
    return agreement(FEES, f"Other. {words}", LAW)


@pytest.mark.parametrize(
    ("words", "rule", "quote"),
    [
        ("Supplier shall deliver by [insert date].", "placeholder", "[insert date]"),
        ("Supplier shall give [to be agreed] notice.", "placeholder", "[to be agreed]"),
        ("The fee is $[●] a month.", "placeholder", "[●]"),
        ("The fee is $XX,XXX a month.", "placeholder", "$XX,XXX"),
        ("It lasts for {{term}}.", "placeholder", "{{term}}"),
        ("It lasts for {nda_term}.", "placeholder", "{nda_term}"),
        ("Notices go to <Customer Name>.", "placeholder", "<Customer Name>"),
        ("Within ______ of receipt, the parties shall meet.", "placeholder", "______"),
        ("The price is TBD.", "placeholder", "TBD"),
        ("They shall meet. [Note to Draft: check with tax.]", "placeholder", "[Note to Draft: check with tax.]"),
        ("Section 7 applies to late payment.", "missing-clause", "Section 7"),
        ("Sections 1 and 1.4 survive.", "missing-clause", "1.4"),
        ("See Error! Reference source not found. for fees.", "missing-clause", "Error! Reference source not found."),
        ("The prices are in Exhibit B.", "missing-attachment", "Exhibit B"),
        ("“Rebate” means a tenth of the fees.", "unused-definition", "Rebate"),
        ("Notices go to Alder Sytsems, Inc. by post.", "party-spelling", "Alder Sytsems, Inc"),
        ("Notices go to Birch Foods Ltd by post.", "party-spelling", "Birch Foods Ltd"),
        ("Delivery is due on February 29, 2027.", "impossible-date", "February 29, 2027"),
        ("Delivery is due on 31 April 2027.", "impossible-date", "31 April 2027"),
        ("The pilot runs from 1 July 2026 to 30 June 2026.", "end-before-start", "30 June 2026"),
        ("Either may end it on thirty (60) days' notice.", "words-and-figures", "thirty (60)"),
        ("Interest is equal to ten percent (12%) a year.", "words-and-figures", "ten percent (12%)"),
        ("The fee is Five Thousand Dollars ($50,000).", "words-and-figures", "Five Thousand Dollars ($50,000)"),
    ],
)
def test_a_slip_is_found_and_quoted(words, rule, quote):
    assert slips(with_clause(words)) == [(rule, quote)]


@pytest.mark.parametrize(
    "words",
    [
        "Section 365(n) of the Bankruptcy Code applies.",
        "Nothing limits rights under 18 U.S.C. § 1833(b) or Article 28 of the GDPR.",
        "Section 9.2 of the Purchase Agreement and Exhibit C thereto still apply.",
        "The data is listed in Appendix A to the TAA, and in Schedule 2 to that certain disclosure letter.",
        "NEITHER IS LIABLE UNDER THIS EXHIBIT OR OTHERWISE.",
        "Sections 1 and 3 survive.",
        "The fee is [***] a month, for [REDACTED] months.",
        "Support is as ticked.\n\n[ x ] Standard support\n\n[ ] Premium support",
        "Delivery is due on February 29, 2028.",
        "Interest is one-tenth of one percent (0.1%) a day.",
        "The fee is One Hundred Twenty Thousand Dollars ($120,000).",
        "“Loss or Losses” means any damage. Supplier bears all Losses.",
        "“Daily Quantity (DQ)” means ten tons. Supplier shall deliver the DQ.",
        "“Subsidiary” means a company that it controls. Subsidiaries may order.",
        "“Supplier” means Alder Systems, Inc.",
        "Notices go to ALDER SYSTEMS INC. and Birch Foods, L.L.C. by post.",
        "Signed by both.\n\nBy: ______________\n\nDate: ______________",
    ],
)
def test_sound_drafting_is_left_alone(words):
    assert slips(with_clause(words)) == []


@pytest.mark.parametrize("name", ["brightwater-cloud-msa.pdf", "brightwater-amendment-1.pdf", "tamarind-labs-nda.md"])
def test_the_samples_have_no_errors(name):
    found = lint(Draft(*sample(name)), chosen_rules())
    assert [each.message for each in found.findings if each.level == "error"] == found.warnings == []


@pytest.mark.parametrize(
    ("numbers", "message"),
    [
        (["1.", "2.", "4."], "The numbering jumps from 2 to 4."),
        (["1.", "2.", "2."], "Two clauses are numbered 2."),
        (["1.", "1.", "3."], "Two clauses are numbered 1."),
        (["1.1", "1.2", "1.4"], "The numbering jumps from 1.2 to 1.4."),
        (["1. (a)", "(b)", "(d)"], "The numbering jumps from 1(b) to 1(d)."),
    ],
)
def test_gaps_and_repeats(numbers, message):
    clauses = [FEES, "Notices. Each notice must be in writing.", LAW]
    text = PREAMBLE + "\n\n".join(f"{number} {words}" for number, words in zip(numbers, clauses, strict=True))
    assert [each.message for each in report(text).findings] == [message]


def test_a_conflict_cites_both_places():
    text = agreement("Rebate. “Rebate” means 5%. Supplier pays Customer the Rebate.", LAW, "Rebate. “Rebate” means 6%.")
    found = {each.rule: [cited.clause for cited in each.citations] for each in report(text).findings}
    assert found == {"duplicate-heading": ["3", "1"], "duplicate-definition": ["3", "1"]}


def test_a_contract_that_ends_before_it_is_made():
    [(rule, quote)] = slips(agreement(FEES, "Term. This Agreement expires on March 2, 2024."))
    assert rule == "end-before-start"
    assert "March 2, 2024" in quote


def test_two_rules_are_off_until_asked_for():
    text = with_clause("Supplier shall keep the Service Ledger, and show the Service Ledger on request.")
    assert slips(text) == []
    found = slips(text, enable=["undefined-term", "missing-signature"])
    assert [rule for rule, _ in found] == ["undefined-term", "missing-signature"]
    assert found[0][1] == "Service Ledger"


def test_unread_numbering_is_a_warning_and_not_many_false_errors():
    found = report(PREAMBLE + "Customer shall pay Supplier as Section 4 and Section 5 require.")
    assert found.findings == []
    assert "missing-clause could not be checked" in found.warnings[0]


@pytest.mark.parametrize(
    ("words", "quote"),
    [
        ("This Section 2 (Governing Law) survives.", "Section 2 (Governing Law)"),
        ("It is subject to Section 1 (“Governing Law”).", "Section 1 (“Governing Law”)"),
        ("Nothing in this Section 3 limits it.", "this Section 3"),
        ("Nothing in this Governing Law section limits it.", "this Governing Law section"),
        ("Section 3 (Governing Law), Section 1 (Payment) and this Section 2 (Audit) survive.", None),
    ],
)
def test_a_reference_whose_number_and_title_disagree(words, quote):
    assert slips(agreement(FEES, f"Audit. {words}", LAW)) == [("wrong-reference", quote)] * bool(quote)


@pytest.mark.parametrize(
    ("header", "blanks"),
    [("Order for [Customer Name]", ["[Customer Name]"]), ("{W0412345.2} Initials: ______", []), ("[●]", ["[●]"])],
)
def test_blanks_in_a_header(header, blanks):
    data = with_header(header, para(FEES))
    found = lint(Draft.from_file("a.docx", prepare("a.docx", data)), ["placeholder"]).findings
    assert [each.in_margin for each in found] == blanks
    assert all(each.message.startswith("In a header or footer") and each.citations for each in found)
