import io
import json

import docx
import pytest

from tests.qa_service.drafting.word_files import tracked, word_file
from tests.sources import agreement

PAYMENT = "Payment. Customer shall pay Supplier each invoice within ninety (90) days after receiving it."
LAW = "Governing Law. This Agreement is governed by the laws of the State of Texas."


@pytest.fixture
def write(tmp_path):
    def written(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return written


def test_lint_fails_on_the_level_asked_for(pincite, write):
    draft = write("draft.md", agreement(PAYMENT, LAW, "Prices. They are in Exhibit B."))
    assert "Exhibit B is referred to, but is not in this file." in pincite("lint", draft).stdout
    [report] = pincite.json("lint", draft, "--fail-on", "warning", exits=1)["reports"]
    assert [each["rule"] for each in report["findings"]] == ["missing-attachment"]


def test_sarif_gives_the_line_and_one_bad_file_hides_nothing(pincite, write):
    draft = write("my draft.md", agreement(PAYMENT, LAW, "**Delivery.** It is due\non [insert date]."))
    ran = pincite("lint", "no-such.docx", draft, "--sarif", exits=4)
    assert "neither a file nor a stored contract" in ran.stderr
    [result] = json.loads(ran.stdout)["runs"][0]["results"]
    where = result["locations"][0]["physicalLocation"]
    assert (result["ruleId"], result["level"], where["region"]["startLine"]) == ("placeholder", "error", 10)
    assert where["artifactLocation"]["uri"].endswith("my%20draft.md")


@pytest.mark.parametrize(
    ("clauses", "code", "says"),
    [
        ((PAYMENT, LAW), 0, "The words are the same."),
        ((PAYMENT, LAW.replace("Texas", "Delaware")), 1, "[-Texas-]{+Delaware+}"),
        ((LAW, PAYMENT), 5, "(moved)"),
        ((PAYMENT.replace("days", "days,"), LAW), 6, "1 cosmetic"),
    ],
)
def test_compare_has_an_exit_code_for_each_outcome(pincite, write, clauses, code, says):
    old, new = write("old.txt", agreement(PAYMENT, LAW)), write("new.docx", word_file(*clauses))
    assert says in pincite("compare", old, new, exits=code).stdout


def test_redline_writes_a_new_file_and_overwrites_none(pincite, write, tmp_path):
    draft = write("alder.docx", word_file(PAYMENT, LAW))
    pincite("redline", draft, "--fallback", "unapproved_governing_law", cwd=tmp_path)
    assert tracked((tmp_path / "alder.redline.docx").read_bytes(), "ins") == ["New York"]
    assert "already there" in pincite("redline", draft, cwd=tmp_path, exits=4).stderr


def test_redline_says_what_it_removed_and_names_an_internal_copy(pincite, tmp_path):
    document = docx.Document(io.BytesIO(word_file(PAYMENT, LAW)))
    for author in ("Sam", "Vendor, Vera"):
        document.add_comment(document.paragraphs[0].runs, "A remark.", author=author)
    document.save(draft := tmp_path / "alder.docx")

    shown = pincite("redline", draft, "--theirs", "Vendor, Vera", cwd=tmp_path).stdout
    assert 'Removed 1 comment by "Sam".' in shown
    assert 'Kept 1 comment by "Vendor, Vera".' in shown
    made = json.loads(pincite("redline", draft, "--internal", "--json", cwd=tmp_path).stdout)
    assert (made["path"], made["removed"]) == ("alder.redline.INTERNAL.docx", [])
    assert "reply.INTERNAL.docx" in pincite("redline", draft, "--internal", "-o", "reply.docx", exits=2).stderr


def test_redline_writes_no_file_under_another_formats_name(pincite, write, tmp_path):
    draft, output = write("alder.docx", word_file(PAYMENT, LAW)), tmp_path / "reply.pdf"
    assert "must end in .docx" in pincite("redline", draft, "-o", output, exits=4).stderr
    assert not output.exists()


def test_due_lists_explains_and_exports(pincite, api, tmp_path):
    api.add("brightwater-cloud-msa.pdf")
    api.add("undated.txt", agreement(LAW).encode())
    shown = pincite("due", "--within", "90d", "--as-of", "2027-12-01", "--explain").stdout
    assert "2028-04-01 − 90 days = 2028-01-02, the last day to give notice." in shown
    assert "undated.txt" in shown.partition("could not be worked out")[2]
    assert "Wrote 3 events to " in pincite("due", "--as-of", "2027-12-01", "--ics", tmp_path / "due.ics").stderr
    assert "DTSTART;VALUE=DATE:20280102" in (tmp_path / "due.ics").read_text()
