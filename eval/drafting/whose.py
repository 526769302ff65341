"""Asks of clauses whose holder is known whether each side has the right, duty or cap."""

from collections.abc import Iterator
from importlib.resources import files
from itertools import cycle
from typing import NamedTuple

from eval.drafting.texts import as_draft
from qa_service.drafting.redline.checking import Checker, Viewpoint
from qa_service.review.playbooks.reading import read_playbook

SETS = ("development", "held_back")
# For each topic: its heading, a rule that is met if the side has it, and one that is met if the side has not.
_TOPICS = {
    "cap": ("Limitation of Liability", "require: {liability_cap: stated}", None),
    "exit": (
        "Termination",
        "require: {termination_for_convenience: yes}",
        "require: {termination_for_convenience: no}",
    ),
    "payment": ("Payment", "require: {payment_terms: stated}", None),
    "assignment": ("Assignment", "require_clause: anti_assignment", "forbid_clause: anti_assignment"),
    "indemnity": ("Indemnity", "require_clause: indemnification", "forbid_clause: indemnification"),
    "non_compete": ("Restrictions", "require_clause: non_compete", "forbid_clause: non_compete"),
    "audit": ("Audit", "require_clause: audit_rights", "forbid_clause: audit_rights"),
    "change": ("Changes", "require_clause: unilateral_change", "forbid_clause: unilateral_change"),
}
_NAMES = [("Supplier", "Customer"), ("Alder", "Birch"), ("the Company", "the Distributor"), ("Licensor", "Licensee")]
_PARTIES = {"A": "Alder Systems, Inc.", "B": "Birch Foods LLC"}


class Asked(NamedTuple):
    topic: str
    clause: str
    question: str
    should_meet: bool
    given: str


def ask_of_clauses(name: str) -> Iterator[Asked]:
    """Each clause is read from both sides, with `whose` as ours and as theirs."""
    for (topic, holders, clause), (a, b) in zip(_clauses(name), cycle(_NAMES)):
        heading, *tests = _TOPICS[topic]
        words = clause.format(A=a, B=b)
        words = words.upper() if clause.isupper() else (words[0].upper() + words[1:]).replace(". the ", ". The ")
        between = " and ".join(
            f"{party} (“{term.removeprefix('the ')}”)" for party, term in zip(_PARTIES.values(), (a, b), strict=True)
        )
        draft = as_draft(
            [
                "COMMERCIAL AGREEMENT",
                f"This Commercial Agreement (this “Agreement”) is made on March 3, 2025 between {between}.",
                "1. Notices. Notices must be in writing.",
                f"2. {heading}. {words}",
                "3. Governing Law. This Agreement is governed by the laws of the State of Delaware.",
            ]
        )
        for we, they in ("AB", "BA"):
            checker = Checker(draft, Viewpoint(_PARTIES[we]))
            for whose, letter in (("ours", we), ("theirs", they)):
                for test, wants_it in ((each, not at) for at, each in enumerate(tests) if each):
                    [rule] = read_playbook(f"rules: [{{id: R, whose: {whose}, {test}}}]").rules
                    given = checker.verdict(rule).status.value
                    yield Asked(topic, words, f"as {we}, {whose}: {test}", (letter in holders) == wants_it, given)


def _clauses(name: str) -> Iterator[tuple[str, str, str]]:
    topic = ""
    for line in files(__package__).joinpath("sides", f"{name}.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            topic = line.strip("[]")
        elif not line.startswith("#"):
            holders, _, clause = line.partition(" | ")
            yield topic, holders, clause
