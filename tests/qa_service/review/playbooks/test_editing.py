import pytest

from qa_service.errors import InvalidInput
from qa_service.review.playbooks.editing import _as_yaml, _with_rule, draft_of
from qa_service.review.playbooks.reading import check_playbook, read_playbook
from tests.qa_service.review.playbooks.test_reading import rule, shipped

NEW = {"id": "NEW", "policy": "Note: it's “odd” # text"}


@pytest.mark.parametrize("name", ["default", "vendor", "customer", "nda"])
def test_a_shipped_rule_comes_through_the_form_unchanged(name):
    text, rules = shipped(name), check_playbook(shipped(name)).rules
    for at, each in enumerate(rules):
        text = _with_rule(text, at, _as_yaml(draft_of(each), each, set()))
    assert check_playbook(text).rules == rules


@pytest.mark.parametrize(
    "text",
    [
        "# ours\nrules:\n  - id: A\n    policy: >\n      One.\n\n"
        "  # about B\n  - id: B\n    policy: Two.\n\ndescription: Last.",
        "# ours\r\nrules:\r\n- {id: A, policy: One.}\r\n# about B\r\n-\r\n  id: B\r\n  policy: Two.",
        "rules: [{id: A, policy: One.}, {id: B, policy: Two.}]",
    ],
)
def test_a_rule_is_added_or_removed_however_the_yaml_is_laid_out(text):
    def policies(changed):
        assert changed.count("# about B") == text.count("# about B")
        return [each.policy for each in check_playbook(changed).rules]

    assert policies(_with_rule(text, None, NEW)) == ["One.", "Two.", NEW["policy"]]
    assert policies(_with_rule(text, 0, None)) == ["Two."]
    assert policies(_with_rule(text, 1, NEW)) == ["One.", NEW["policy"]]


@pytest.mark.parametrize(
    ("lines", "remedy"),
    [
        (["require:", "  governing_law:", "    one_of: [Delawre]"], "Did you mean Delaware?"),
        (["require:", "  governing_law:", "    one_of: [Texsa]"], "Did you mean Texas?"),
        (["require:", "  payment_terms:", "    at_least: 90 days", "    at_most: 30 days"], "Nothing is both"),
        (["require:", "  governing_law:", "    one_of: [Ohio]", "    none_of: [United States]"], "Nothing is both"),
    ],
)
def test_what_cannot_be_meant_is_refused_but_still_opens_if_it_was_stored(lines, remedy):
    with pytest.raises(InvalidInput, match=f"Line 4: .*{remedy}"):
        check_playbook(rule(*lines))
    assert read_playbook(rule(*lines)).rules
