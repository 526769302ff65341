import pytest

from eval.drafting.texts import as_draft
from eval.drafting.whose import ask_of_clauses
from eval.findings import shipped_rules
from qa_service.drafting.draft import Draft
from qa_service.drafting.redline.checking import Checker, Viewpoint
from qa_service.reading.question import default_embedder
from qa_service.review.nda.check import check_nda
from qa_service.review.playbooks.ladder import rung_of
from qa_service.review.playbooks.reading import read_playbook
from tests.qa_service.negotiation.drafts import CLAUSES, NAME, PREAMBLE
from tests.sources import sample

VENDOR = {rule.id: rule for rule in shipped_rules("vendor")}
SIDED = ("LIABILITY_CAP", "THEIR_CAP", "NOTICE_PERIOD", "ASSIGNMENT", "TIME_TO_PAY")


def checker(*clauses, we="Client", reads=False):
    draft = as_draft([NAME, PREAMBLE, *(f"{number}. {each}" for number, each in enumerate(clauses or CLAUSES, 1))])
    return Checker(draft, Viewpoint(we, (), default_embedder() if reads else None))


def rule(body):
    return read_playbook(f"rules: [{{id: R, {body}}}]").rules[0]


def test_what_only_the_vendor_has_meets_no_rule_of_ours():
    assert [checker().verdict(VENDOR[name]).status for name in SIDED] == ["breach"] * 5
    assert checker().verdict(VENDOR["LIABILITY_CAP"]).note == "Only Provider has its liability capped."
    assert [checker(we="Provider").verdict(VENDOR[name]).status for name in SIDED] == ["meets"] * 5


def test_without_our_side_only_what_both_have_is_met():
    verdicts = [checker(we=None).verdict(VENDOR[name]) for name in SIDED]
    assert all(each.status == "unclear" and "Name your side" in each.note for each in verdicts)
    mutual = checker("Liability. Each party's total liability under this Agreement shall not exceed $90,000.", we=None)
    assert mutual.verdict(VENDOR["LIABILITY_CAP"]).status == "meets"


def test_every_development_clause_is_read_for_the_right_side():
    assert [
        each
        for each in ask_of_clauses("development")
        if each.given == "unclear" or (each.given == "meets") != each.should_meet
    ] == []


@pytest.mark.parametrize(("whose", "status"), [("ours", "meets"), ("theirs", "breach"), ("both", "breach")])
def test_each_side_is_measured_by_its_own_period(whose, status):
    two = checker(
        "Termination. Provider may terminate this Agreement without cause on ten (10) days' notice. Client may"
        " terminate this Agreement without cause on ninety (90) days' notice."
    )
    assert two.verdict(rule(f"whose: {whose}, require: {{termination_notice: {{at_least: 30 days}}}}")).status == status


@pytest.mark.parametrize(
    ("ceiling", "rung"),
    [
        ("the fees paid in the twelve (12) months before the claim", "preferred"),
        ("two (2) times the fees paid in the three (3) months before the claim", "fallback"),
        ("the greater of $100 and the fees paid in the last twelve (12) months", "preferred"),
        ("the lesser of $100 and the fees paid in the last twelve (12) months", "walk_away"),
        ("$20,000", "below_fallback"),
        ("the price of the goods", "unknown"),
    ],
)
def test_a_cap_has_its_place_on_the_ladder(ceiling, rung):
    capped = checker(f"Liability. Provider's total liability under this Agreement shall not exceed {ceiling}.")
    own = VENDOR["THEIR_CAP"]
    assert rung_of(own, capped.verdict(own).status, lambda other: capped.verdict(other).status) == rung


@pytest.mark.parametrize(
    ("clause", "allowed"),
    [
        ("Provider may retain, use and sell Client's data.", {"breach"}),
        ("Client's data may be sold by Provider to anyone.", {"breach"}),
        ("Provider shall not sell Client's data.", {"meets", "unclear"}),
        ("Client shall not sell Provider's data.", {"missing", "unclear"}),
        ("Provider shall not sell Client's data, except to its partners.", {"breach", "unclear"}),
    ],
)
def test_a_rule_in_plain_words_is_never_met_by_the_other_partys_promise(clause, allowed):
    assert checker(CLAUSES[0], f"Data. {clause}", reads=True).verdict(VENDOR["DATA_SALE"]).status in allowed


def test_the_nda_playbook_has_the_trained_checkers_results_from_either_side():
    source, labels = sample("tamarind-labs-nda.md")
    draft, expected = Draft(source, labels), check_nda(source.text)
    for we in (None, *source.party_names):
        verdicts = {each.id: Checker(draft, Viewpoint(we)).verdict(each) for each in shipped_rules("nda")}
        assert {name: each.status for name, each in verdicts.items()} == {
            name: each.status for name, each in expected.items()
        }
        assert {each.checked_by for each in verdicts.values()} == {"trained_check"}
