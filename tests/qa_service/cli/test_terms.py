import json
import re

from tests.qa_service.review.reviewing import AMENDMENT, LAW, PROMPT_PAYMENT, add, add_version, analyze


def test_terms_are_shown_corrected_with_no_analysis_and_undone(api, pincite):
    contract = add(api)
    shown = pincite("terms", "alder", "--correct", "Governing law=Ohio", "--quote", LAW, "--reason", "A typo.").stdout
    assert re.search(r"Governing law +Ohio +corrected, clause 3", shown)
    assert re.search(r"Payment terms +90 days +clause 1", shown)
    assert re.search(r"Governing law: Ohio, by local on \S+ It was: Delaware. A typo.", shown)
    assert api.get(f"/documents/{contract}/review").json()["analyses"] == []

    add_version(api, contract, LAW.replace("Delaware", "Utah"))
    assert "To review. Governing law: Ohio" in pincite("terms", contract).stdout
    undone = pincite.json("terms", contract, "--undo", "Governing law")
    assert (undone["fields"]["governing_law"]["value"], undone["corrections"]) == ("Utah", [])
    assert "no correction" in pincite("terms", contract, "--undo", "governing_law", exits=4).stderr


def test_an_automatic_link_is_told_of_and_confirmed(api, pincite, tmp_path):
    contract = add(api)
    (tmp_path / "signed.txt").write_text(AMENDMENT.format(PROMPT_PAYMENT) + "\nBy: /s/ Ann Aspen")
    (tmp_path / "unsigned.txt").write_text(AMENDMENT.format(LAW))
    assert pincite("add", tmp_path).stderr.count("signed.txt amends alder.txt, so the two were linked") == 1
    shown = pincite("link", contract).stdout
    assert "amends alder.txt (linked automatically)" in shown
    assert "It waits, as it looks unsigned." in shown
    assert not any(each["is_automatic"] for each in pincite.json("link", "signed.txt", "--confirm")["members"])


def test_the_history_says_why_an_approved_contract_is_back_in_the_queue(api, pincite):
    contract = add(api, PROMPT_PAYMENT)
    analyze(api, contract)
    api.send_json(f"/documents/{contract}/decision", decision="approve")
    api.send_json(f"/documents/{contract}/corrections", field="payment_terms", value="90 days")
    history = pincite("review", contract, "--history").stdout
    assert re.search(r"Put back in the queue by .+ Flagged since it was approved: LONG_PAYMENT", history)
    assert history.count("had been checked") == 1
    shown = json.loads(pincite("tool", "get_document", json.dumps({"document_id": contract})).stdout)
    assert (shown["state"], shown["decision"]["state"]) == ("pending", "pending")
