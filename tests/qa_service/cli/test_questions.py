import os
import pty

import pymupdf

from tests.ingest.files import illegible_scan
from tests.qa_service.cli.command import MSA, NDA
from tests.qa_service.fixed_engine import ANSWERED, ASIDE, DOUBT, DOUBTED, LEAD, SUBLET, add_fixed


def test_a_path_is_added_and_answered_with_its_clause_and_page(pincite):
    shown = pincite("ask", MSA, "How much notice is needed to stop renewal?").stdout
    assert "ninety (90) days" in shown.splitlines()[0]
    assert shown.count("This Agreement renews automatically") == 1
    assert "brightwater-cloud-msa.pdf, clause 7.2, p. 3" in shown


def test_a_contract_is_found_by_id_file_or_party(pincite, api):
    nda = api.add(NDA.name)
    api.add(MSA.name)
    for name in (nda, NDA.stem.upper(), "Tamarind Labs"):
        assert pincite.json("ask", name, "Which law governs?")["citations"][0]["document_id"] == nda


def test_a_name_that_fits_two_contracts_or_none_is_never_guessed(pincite, api):
    ids = [api.add(NDA.name), api.add(MSA.name)]
    ambiguous = pincite("ask", "Harrowgate", "Which law governs?", exits=4).stderr
    assert all(each in ambiguous for each in ids)
    assert "neither a file nor" in pincite("ask", "lease.pdf", "Which law governs?", exits=4).stderr
    assert "not a file" in pincite("ask", f"./{MSA.name}", "Which law governs?", exits=4).stderr


def test_absent_exits_with_1(pincite):
    assert "Not found in the provided" in pincite("ask", NDA, "Is there a source code escrow?", exits=1).stdout


def test_could_not_tell_exits_with_3(pincite, tmp_path):
    with pymupdf.open() as pdf, pymupdf.open(MSA) as original:
        pdf.insert_pdf(original, to_page=0)
        pdf.insert_pdf(illegible_scan())
        pdf.save(tmp_path / "partly scanned.pdf")
    asked = pincite("ask", tmp_path / "partly scanned.pdf", "Is there a source code escrow?", exits=3)
    assert "Could not tell" in asked.stdout


def test_a_forgotten_or_unquoted_question_is_a_usage_error(pincite):
    assert "question is missing" in pincite("ask", MSA, exits=2).stderr
    assert "in quotes" in pincite("ask", MSA, "Which", "law", exits=2).stderr


def test_with_no_contract_all_are_asked(pincite, api):
    api.add(NDA.name)
    api.add(MSA.name)
    shown = pincite("ask", "Which law governs each contract?").stdout
    assert all(words in shown for words in (NDA.name, MSA.name, "Searched 2 contracts"))
    assert MSA.name in pincite("search", "service", "credits", "--limit", "1").stdout


def test_a_contract_cannot_drive_the_terminal(pincite, tmp_path):
    contract = tmp_path / "[red]deal[bold].txt"
    law = "2. Governing Law. This Agreement is governed by the laws of [/bold] Ohio\x1b]0;title\x07.\n"
    contract.write_text(f"1. Fees. {'Buyer shall pay each invoice in full. ' * 20}\n\n{law}")
    ours, theirs = pty.openpty()
    pincite("ask", contract, "Which law governs?", stdout=theirs)
    pincite.with_(COLUMNS=200)("list", stdout=theirs)
    shown = os.read(ours, 65536).decode()
    os.close(ours)
    os.close(theirs)
    assert shown.count(contract.name) == 2
    assert "[/bold] Ohio" in shown
    assert "\x1b]" not in shown
    assert "\x07" not in shown


def test_a_list_has_its_headline_and_names_the_contracts_that_lack_a_clause(pincite, api):
    api.add(NDA.name)
    signed = api.add(MSA.name)
    having = pincite("ask", "Which contracts have a cap on liability?").stdout
    assert having.startswith("Read as: list contracts, where liability cap is stated.\n1 of 2 contracts fits.")
    assert (MSA.name in having, NDA.name in having) == (True, False)
    assert NDA.name in pincite("ask", "Which contracts lack a cap on liability?").stdout
    elsewhere = pincite("ask", "Which contracts are governed by a law other than Delaware?").stdout
    assert MSA.name not in elsewhere
    pincite("status", signed, "signed")
    assert pincite.json("ask", "Which law governs each contract?", "--status", "signed")["searched"] == 1


def test_the_short_answer_comes_first_and_closest_passages_are_called_so(pincite, api, runtime, monkeypatch):
    depot = add_fixed(api, runtime, monkeypatch)
    assert pincite("ask", depot, ANSWERED).stdout.splitlines() == [LEAD, f"“{SUBLET}”", "  depot.txt, clause 1", ASIDE]
    assert pincite("ask", ANSWERED).stdout.splitlines()[:3] == ["depot.txt", f"  {LEAD}", f"  “{SUBLET}”"]
    for contract in ([depot], []):
        before, _, after = pincite("ask", *contract, DOUBTED, exits=3).stdout.partition("Closest passage")
        assert (DOUBT in before, "“" in before, "“" in after) == (True, False, True)


def test_an_amendment_that_never_uses_a_term_does_not_redefine_it(pincite, api):
    for name in (MSA.name, "brightwater-amendment-1.pdf"):
        api.add(name)
    assert "amends" in pincite("link", "brightwater-amendment-1.pdf", "--amends", MSA.name).stdout
    first = pincite.json("ask", MSA.name, "What is a Business Day?")["citations"][0]
    assert (first["filename"], first["clause"]) == (MSA.name, "1.3")
