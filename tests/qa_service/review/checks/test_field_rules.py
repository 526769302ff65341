import pytest
from hypothesis import given
from hypothesis import strategies as st

from qa_service.reading.terms.declared import TERMS, extract_fields, parse_field
from qa_service.reading.terms.field import Field
from qa_service.review.checks.field_rules import check_fields
from qa_service.review.playbooks.reading import read_playbook
from tests.sources import agreement, read

REDACTED = "[***]"
RENEWAL = (
    "when: {auto_renewal: yes}, require: {renewal_term: stated},"
    " require_any: {renewal_notice: stated, termination_for_convenience: yes}"
)


def rule(body):
    return read_playbook(f"rules: [{{id: A, {body}}}]").rules[0]


def check(body, **typed):
    fields = {name: parse_field(name, value) for name, value in typed.items()}
    return check_fields(rule(body), dict.fromkeys(TERMS, Field.absent()) | fields)


@pytest.mark.parametrize(
    ("field", "condition", "value", "status"),
    [
        ("payment_terms", "{at_most: 45 days}", "Net 45", "meets"),
        ("payment_terms", "{at_most: Net 45}", "forty-six (46) calendar days", "breach"),
        ("payment_terms", "{at_most: 30 days}", "30 business days", "breach"),
        ("payment_terms", "{at_most: 30 days}", "30 days from the end of the month", "breach"),
        ("payment_terms", "{at_least: 45 days}", "30 days from the end of the month", "breach"),
        ("payment_terms", "{at_most: 30 days}", "due on receipt", "meets"),
        ("payment_terms", "{at_most: 30 days}", None, "missing"),
        ("payment_terms", "{at_most: 30 days}", REDACTED, "unclear"),
        ("initial_term", "{at_least: 1 year}", "12 months", "meets"),
        ("initial_term", "{at_most: 12 months}", "1 year", "meets"),
        ("termination_notice", "{at_least: 30 days, at_most: 90 days}", "2 weeks", "breach"),
        ("termination_notice", "{at_least: 30 days, at_most: 90 days}", "3 months", "meets"),
        ("expiry_date", "{at_most: 2027-12-31}", "1 January 2028", "breach"),
        ("expiry_date", "{at_most: 2027-12-31}", "31 December 2027", "meets"),
        ("liability_cap", "stated", "the fees paid in the last 12 months", "meets"),
        ("liability_cap", "stated", REDACTED, "unclear"),
        ("liability_cap", "{at_least: USD 1 million}", "$500,000", "breach"),
        ("liability_cap", "{at_least: USD 1 million}", "EUR 5,000,000", "unclear"),
        ("liability_cap", "{at_least: USD 1 million}", "the fees paid in the last 12 months", "unclear"),
        ("contract_value", "{at_most: 100000}", "£99,000", "meets"),
        ("governing_law", "{one_of: [England]}", "the laws of England and Wales", "meets"),
        ("governing_law", "{one_of: [United States]}", "Ohio", "meets"),
        ("governing_law", "{one_of: [Virginia]}", "West Virginia", "breach"),
        ("governing_law", "{one_of: Ohio}", "United States", "breach"),
        ("governing_law", "{none_of: [Texas]}", "State of Texas", "breach"),
        ("governing_law", "{none_of: [Texas]}", "Ohio", "meets"),
        ("governing_law", "{none_of: [Texas]}", "Texaz", "unclear"),
        ("governing_law", "{none_of: [Texas]}", "United States", "unclear"),
        ("auto_renewal", "no", "yes", "breach"),
        ("auto_renewal", "no", None, "meets"),
        ("termination_for_convenience", "yes", None, "missing"),
    ],
)
def test_a_value_is_compared_by_its_meaning(field, condition, value, status):
    assert check(f"require: {{{field}: {condition}}}", **{field: value}).status == status


@pytest.mark.parametrize(
    ("typed", "status"),
    [
        ({}, "meets"),
        ({"auto_renewal": "no"}, "meets"),
        ({"auto_renewal": "yes"}, "missing"),
        ({"auto_renewal": "yes", "renewal_term": "1 year"}, "missing"),
        ({"auto_renewal": "yes", "renewal_notice": "30 days"}, "missing"),
        ({"auto_renewal": "yes", "renewal_term": "1 year", "renewal_notice": "30 days"}, "meets"),
        ({"auto_renewal": "yes", "renewal_term": "1 year", "termination_for_convenience": "yes"}, "meets"),
        ({"auto_renewal": "yes", "renewal_term": "1 year", "termination_for_convenience": "no"}, "breach"),
        ({"auto_renewal": "yes", "renewal_term": "1 year", "renewal_notice": REDACTED}, "unclear"),
        ({"auto_renewal": REDACTED}, "unclear"),
        ({"auto_renewal": REDACTED, "renewal_term": "1 year", "renewal_notice": "30 days"}, "meets"),
    ],
)
def test_a_conditional_rule(typed, status):
    assert check(RENEWAL, **typed).status == status


def test_a_rule_whose_condition_is_not_stated_may_still_apply():
    big_deals = "when: {contract_value: {at_least: 100000}}, require: {liability_cap: stated}"
    assert check(big_deals, contract_value="5,000").status == "meets"
    assert check(big_deals).status == "unclear"


@given(st.integers(0, 400), st.integers(1, 400))
def test_a_limit_is_met_exactly_when_the_period_is_within_it(days, limit):
    verdict = check(f"require: {{payment_terms: {{at_most: {limit} days}}}}", payment_terms=f"Net {days}")
    assert verdict.status == ("meets" if days <= limit else "breach")
    assert f"{days} day" in verdict.note


def test_a_second_law_in_the_clause_is_not_overlooked():
    clause = "Governing Law. This Agreement is governed by the laws of Delaware and the laws of Texas."
    verdict = check_fields(
        rule("require: {governing_law: {one_of: Delaware}}"), extract_fields(*read(agreement(clause)))
    )
    assert verdict.status == "unclear"
    assert "Texas" in verdict.note


def test_a_cap_for_one_side_only_says_so():
    clause = "Limitation of Liability. Supplier's total liability under this Agreement shall not exceed $10,000."
    verdict = check_fields(rule("require: {liability_cap: stated}"), extract_fields(*read(agreement(clause))))
    assert "Only the liability of Alder Systems, Inc. is capped" in verdict.note


def test_a_rule_can_apply_to_some_kinds_of_contract():
    leases = "when: {contract_kind: {one_of: [Lease]}}, require: {renewal_option: yes}"
    assert [check(leases, contract_kind=kind).status for kind in ("lease", "NDA")] == ["missing", "meets"]


def test_a_term_that_must_be_stated_is_put_in_plain_words():
    wording = rule("whose: ours, require: {liability_cap: stated}").requirement
    assert wording == "For our side, the contract must state the liability cap."
