import re
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qa_service.errors import InvalidInput
from qa_service.review.nda.check import NDA_RULES
from qa_service.review.playbooks.reading import read_playbook
from retrieval.clauses.types import CLAUSE_TYPES


def shipped(name):
    return (files("qa_service.review.playbooks") / "shipped" / f"{name}.yaml").read_text("utf-8")


def rule(*lines):
    """The given lines begin at line 3."""
    return "rules:\n  - id: A\n" + "".join(f"    {line}\n" for line in lines)


def test_the_shipped_playbooks_have_their_rules_and_wording_for_each():
    books = {name: read_playbook(shipped(name)).rules for name in ("default", "vendor", "customer", "nda")}
    assert [each.id for each in books["default"]] == [
        "MISSING_LIABILITY_CAP",
        "UNAPPROVED_GOVERNING_LAW",
        "AUTO_RENEWAL_NO_TERM",
        "LONG_PAYMENT_TERMS",
    ]
    assert all(each.fallback and each.last_rung for name in ("default", "vendor", "customer") for each in books[name])
    assert sorted((each.id, each.trained_check) for each in books["nda"]) == sorted(
        zip(NDA_RULES, NDA_RULES, strict=True)
    )
    assert all(each.preferred and each.why and each.outward_note for rules in books.values() for each in rules)


@pytest.mark.parametrize(
    ("text", "line", "remedy"),
    [
        ("", 1, "Begin with `rules:`"),
        ("# only a comment", 1, "Begin with `rules:`"),
        ("Pay within 30 days.", 1, "`rules: …`"),
        ("description: ours", 1, "Add `rules:`"),
        ("rule:\n  - id: A", 1, "Did you mean `rules`?"),
        ("rules:\n  id: A", 1, "Begin each with a dash"),
        ("rules:\n\t- id: A", 2, "Use spaces"),
        ("rules:\n  - policy: Pay.", 2, "Add one, such as `id:"),
        ("rules:\n  - id: Long payment\n    policy: Pay.", 2, "Put other words in `title`"),
        (rule("severity: high"), 2, "Add `require`"),
        (rule("policy: Pay.", "severity: hihg"), 4, "Did you mean `high`?"),
        (rule("policy: Pay.", "severity: 3"), 4, "low, medium, high, critical"),
        (rule("policy: Pay.", "sevrity: low"), 4, "Did you mean `severity`?"),
        (rule("policy: Pay.", "id: B"), 4, "a new rule begins with a dash"),
        (rule("policy: Note: pay on time."), 3, "double quotes"),
        (rule('policy: "Pay on time.', "severity: low"), 3, "never closed"),
        (rule('policy: "Data" is deleted.'), 3, "single quotes"),
        (rule("policy: Follow standard #4 on deletion."), 3, "Put the text in quotes"),
        (rule("policy:"), 3, "Fill it in"),
        (rule("policy: Pay\x00."), 3, "control character"),
        (rule('policy: "Pay\\0."'), 3, "characters of text"),
        (rule("policy: Pay.", "require_clause: insurance"), 3, "a rule of its own"),
        (rule("require_clause: insurance", "second_check: yes"), 4, "does not go with `require_clause`"),
        (rule("forbid_clause: noncompete"), 3, "Did you mean `non_compete`?"),
        (rule("require_clause: arbitration", "whose: ours"), 4, "cannot tell whose"),
        (rule("require_clause: insurance", "whose: mine"), 4, "ours, theirs, both"),
        (rule("require: {payment_terms: stated}", "walk_away: {principal: stated}"), 4, "only the terms that the rule"),
        (rule("policy: Pay.", "trained_check: survive"), 4, "Did you mean `survival`?"),
        (rule("require:", "  payment_term:", "    at_most: 30 days"), 4, "Did you mean `payment_terms`?"),
        (rule("require:", "  payment_terms: 30 days"), 4, "`at_most: …`"),
        (rule("require:", "  payment_terms:", "    at_most: 30"), 5, "with its unit"),
        (rule("require:", "  payment_terms:", "    at_most: none"), 5, "definite value"),
        (rule("require:", "  payment_terms:", "    one_of: [30 days]"), 5, "at_most, at_least"),
        (rule("require:", "  liability_cap:", "    at_least: the fees paid in 12 months"), 5, "definite value"),
        (rule("require:", "  auto_renewal: maybe"), 4, "yes, no"),
        (rule("require:", "  governing_law:", "    one_of: Delaware, Ohio"), 5, "in brackets"),
        (rule("require:", "  governing_law:", "    one_of: [Delaware, Ohio", "why: x"), 5, "never closed"),
        (rule("require:", "  governing_law:", "    none_of:", "    - Ohio", "    - Texsa"), 7, "Check the spelling"),
        (rule("policy: Pay.") + "   severity: low\n", 4, "line up"),
        (rule("policy: Pay.") + "  - {id: a, policy: Pay.}\n", 4, "line 2 is also called"),
        (rule("policy: Pay.") + "---\nrules: []", 4, "one in each file"),
        ("[" * 5000, 1, "not a playbook"),
    ],
    ids=lambda value: repr(value)[-40:],
)
def test_a_mistake_names_its_line_and_the_remedy(text, line, remedy):
    with pytest.raises(InvalidInput) as raised:
        read_playbook(text)
    assert str(raised.value).startswith(f"Line {line}: ")
    assert remedy in str(raised.value)


def test_each_rules_mistake_is_reported_at_once():
    with pytest.raises(InvalidInput, match=r"(?s)Line 2: .*\nLine 4: "):
        read_playbook("rules:\n  - id: A\n  - {id: B, policy: Pay.}\n  - {id: C, forbid_clause: x}")


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("  ", "\u00a0\u00a0"),
        lambda text: text.replace("at_most: 60 days", "At most: “60 days”").replace("severity: high", "Severity: HIGH"),
        lambda text: text.replace("payment_terms:", "Payment terms:").replace(
            "renewal: yes", "renewal: True  # a note"
        ),
    ],
)
def test_a_playbook_as_people_save_it_reads_the_same(saved):
    assert read_playbook(saved(shipped("default"))) == read_playbook(shipped("default"))


@given(st.integers(0, 2000), st.integers(0, 30), st.text(":-[]{}#&*!|>\"'\\ \n\tx%@`?,", max_size=4))
def test_any_slip_of_the_hand_is_read_or_refused_plainly(at, cut, typed):
    text = shipped("default")
    with suppress(InvalidInput):
        assert read_playbook(text[:at] + typed + text[at + cut :]).rules


def test_the_manuals_examples_are_playbooks_and_it_lists_every_clause_type():
    manual = (Path(__file__).parents[4] / "docs" / "playbooks.md").read_text("utf-8")
    examples = re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL)
    assert [len(read_playbook(example).rules) for example in examples] == [3, 1, 1]
    assert [name for name in CLAUSE_TYPES if f"`{name}`" not in manual] == []
