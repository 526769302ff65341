import re
from uuid import uuid4

from tests.qa_service.cli.command import MSA, SAMPLES

KESTREL = SAMPLES / "kestrel-logistics-supply.pdf"


def test_review_prints_findings_and_fails_at_the_chosen_severity(pincite, tmp_path):
    shown = pincite("review", KESTREL, "--perspective", "Harrowgate", "--fail-on", "high", exits=1)
    assert all(
        words in shown.stdout for words in ("BREACH  LONG_PAYMENT_TERMS", "Net 75", "clause 4.2, p. 2", "Risk for")
    )
    assert "legal advice" in shown.stderr
    assert pincite.json("review", "kestrel", "--fail-on", "critical")["playbook"] == "default"
    file = tmp_path / f"Sided {uuid4().hex[:6]}.yaml"
    file.write_text("rules: [{id: TIME_TO_PAY, whose: ours, require: {payment_terms: {at_least: 30 days}}}]")
    assert "Name your side" in pincite("review", MSA, "--playbook", file, "--fail-on", "medium", exits=3).stdout


def test_a_review_from_flag_to_approval(pincite):
    pincite("review", KESTREL)
    [flag] = re.findall(r"^(\S{36}) ", pincite("queue", "--flags", "--rule", "LONG_PAYMENT_TERMS").stdout, re.MULTILINE)
    assert "at most 60 days" in pincite("flag", flag, "Why was this flagged?").stdout
    assert "reason" in pincite("flag", flag, "--override", exits=4).stderr
    assert "Overridden to meets by local" in pincite("flag", flag, "--override", "--reason", "Agreed.").stdout

    corrections = ("--correct", "liability_cap=£1,000,000", "--correct", "renewal_term=1 year")
    assert "4 meets" in pincite("review", KESTREL.name, *corrections, "--fail-on", "low").stdout

    [escalation] = pincite.json("decide", KESTREL, "escalate", "--reason", "Exclusive.")["decisions"]
    assert "escalated" in pincite("queue").stdout
    assert escalation["id"] in pincite("decide", KESTREL.name, "approve", exits=4).stderr
    pincite("decide", KESTREL.name, "approve", "--replaces", escalation["id"])
    history = pincite("review", KESTREL.name, "--history").stdout
    first = re.findall(r"^(\S{36}) ", history, re.MULTILINE)[0]
    assert "Exclusive." in history
    assert "MISSING  MISSING_LIABILITY_CAP" in pincite("review", "--analysis", first).stdout
    assert re.search(r"LONG_PAYMENT_TERMS +0%", pincite("playbook", "agreement", "default").stdout)


def test_a_playbook_is_copied_edited_tried_and_used(pincite, tmp_path):
    file = tmp_path / f"Our rules {uuid4().hex[:6]}.yaml"
    shipped = pincite("playbook", "show", "default").stdout
    file.write_text(shipped.replace("at_most: 60 days", "at_most: 20"))
    assert "Line " in pincite("playbook", "check", file, exits=4).stderr

    file.write_text(shipped.replace("at_most: 60 days", "at_most: 20 days"), "utf-16", newline="\r\n")
    assert "BREACH  LONG_PAYMENT_TERMS" in pincite("playbook", "try", file, "payment_terms=Net 30").stdout
    name = pincite.json("review", MSA, "--playbook", file, "--fail-on", "medium", exits=1)["playbook"]

    file.write_text(shipped)
    assert "playbook save" in pincite("review", MSA, "--playbook", file, exits=4).stderr
    assert pincite.json("playbook", "save", file)["version"] == 2
    assert name in pincite("playbook", "list").stdout
