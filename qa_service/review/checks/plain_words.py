"""A rule in plain words, with no model: it is put to the local reader as a question of yes or no.

The reader finds the passage and gives its verdict. A rule is met only if the passage's grammar agrees, and gives the
duty or the right to the party that the rule names.
"""

import re
from dataclasses import dataclass
from functools import cached_property

from qa_service.reading.evidence import CHANGES_MEANING, Evidence, Match
from qa_service.review.checks.periods import shortfall
from qa_service.review.checks.subject import Subject, best_sentences
from qa_service.review.playbooks.rules import Rule, without_periods
from qa_service.review.results import Status, Verdict
from qa_service.review.sides.grammar import BOTH, Claim, Holder, Mode, Sentence
from qa_service.review.sides.naming import policy_in_its_terms
from qa_service.review.sides.standing import ASK_FOR_SIDE
from qa_service.values.patterns import any_case
from qa_service.values.periods import find_periods
from retrieval.citations import Citation, cite
from retrieval.terms import terms

_DEMAND = any_case(
    r"(?P<who>.{2,80}?) (?P<modal>must|shall|may|can|will|should|has to|have to)(?P<not> ?not| never)? "
    r"(?P<able>be (?:able|allowed|entitled|free) to |have the right to )?(?P<rest>(?P<verb>\w+)\b.*?)\.?"
)
_DEADLINE = any_case(r" (?:within|at most|at least|no (?:more|less|later) than|on|with) (?:at least |at most )?$")
# A passage that shares only these words with a rule is not about it.
_IN_ANY_RULE = frozenset(
    terms(
        """must may not no never only all each every either other party vendor supplier provider customer client company
        contract agreement clause within after before least most than more less end ends our we us"""
    )
)
_QUALIFIED = any_case(r"\b(?:except|unless|other than|save|provided that|provided,|if|endeavou?rs?|efforts)\b")
_MOST_OF_IT = 0.5


@dataclass(frozen=True)
class Demand:
    """What a rule asks: that somebody may, must or must not do something."""

    holder: Holder | None  # None for a rule about a thing: "Disputes must go to court"
    mode: Mode
    verb: str
    question: str
    about: frozenset[str]  # the stems of its other telling words

    @cached_property
    def forms(self) -> tuple[re.Pattern[str], re.Pattern[str]]:
        verb = re.escape(self.verb)
        participle = {"sell": "sold", "keep": "kept", "pay": "paid"}.get(self.verb, f"{verb.removesuffix('e')}ed")
        return any_case(rf"\b{verb}\b"), any_case(rf"\b{participle}\b")

    def is_on(self, words: str) -> bool:
        return len(self.about.intersection(terms(words))) >= _MOST_OF_IT * len(self.about)

    def claims_in(self, words: str, subject: Subject) -> list[Claim]:
        """Those of the rule's party, or of both."""
        claims = Sentence(words, subject.sides.all).claims(*self.forms) if self.is_on(words) else []
        return [each for each in claims if self.holder is None or each.holder in (self.holder, BOTH)]

    def is_contrary(self, claim: Claim) -> bool:
        return claim.mode in (("may", "must") if self.mode == "must_not" else ("must_not", "need_not"))


def demand_of(policy: str, subject: Subject) -> Demand | None:
    """Of a rule that has been put in the contract's terms. None unless it has the form "X must (not) do Y"."""
    if (period := next(iter(find_periods(policy)), None)) and (lead := _DEADLINE.search(policy, 0, period.span.start)):
        rest = re.sub(r"(?i)^ of\b", " after", policy[period.span.end :])
        policy = policy[: lead.start()] + re.sub(r"^['’]s?", " on", rest)
    parts = _DEMAND.fullmatch(policy.strip())
    if parts is None:
        return None
    is_nobody = re.match(r"(?i)(?:neither|no) party$", parts["who"])
    is_right = parts["able"] or parts["modal"].lower() in ("may", "can")
    mode: Mode = "must_not" if parts["not"] or is_nobody else "may" if is_right else "must"
    who = "either party" if is_nobody else re.sub(r"^(The|Each|Either)\b", lambda word: word[0].lower(), parts["who"])
    claims = Sentence(f"{who} shall act", subject.sides.all).claims(any_case(r"\bact$"))
    names = {term for party in subject.sides.all for term in terms(" ".join([party.name, *party.terms]))}
    about = frozenset(terms(parts["rest"])) - _IN_ANY_RULE - names - set(terms(parts["verb"]))
    question = f"{'Must' if mode == 'must' else 'Can'} {who} {parts['rest']}?"
    return Demand(claims[0].holder if claims else None, mode, parts["verb"].lower(), question, about)


def check_plain_words(rule: Rule, subject: Subject) -> Verdict:
    content = subject.members[-1].source.text.content
    policy = policy_in_its_terms(rule.policy or "", subject.sides, rule.we_are, content)
    demand = demand_of(policy, subject) if policy else None
    if demand is None:
        reason = "A person must judge this rule." if policy else ASK_FOR_SIDE
        return _for_a_person(rule, subject.search(rule.topic), reason)
    evidence = subject.search(demand.question)
    if contrary := contrary_sentences(demand, subject):
        if not any(_QUALIFIED.search(each.supporting_quote) for each in contrary) and not _agreeing(demand, subject):
            return _verdict(Status.BREACH, "The contract says the opposite.", contrary)
        return _verdict(Status.UNCLEAR, "The contract seems to say otherwise, at least in some cases.", contrary)
    agreeing = _agreeing(demand, subject)
    if demand.mode == "must" and (falls_short := shortfall(rule.policy or "", [e.supporting_quote for e in agreeing])):
        return _verdict(Status.BREACH, falls_short, agreeing)
    if evidence and all(each.match == Match.SILENT for each in evidence) and not agreeing:
        note = "The contract does not deal with this."
        return Verdict(status=Status.MISSING, checked_by="reader", note=note, considered=best_sentences(evidence))
    for each in evidence:
        if each.match == Match.PRESENT and (verdict := _as_read(rule, demand, each, subject)):
            return verdict
    return _for_a_person(rule, evidence, "The reader is not sure, so a person must judge this rule.")


def contrary_sentences(demand: Demand, subject: Subject) -> list[Citation]:
    return [each for each, claim in _claims(demand, subject) if demand.is_contrary(claim)]


def _agreeing(demand: Demand, subject: Subject) -> list[Citation]:
    return [each for each, claim in _claims(demand, subject) if claim.mode == demand.mode]


def _claims(demand: Demand, subject: Subject) -> list[tuple[Citation, Claim]]:
    if demand.holder is None:
        return []
    sentences = subject.sentences(demand.verb[:4].removesuffix("e"), "sold")
    return [(each, claim) for each in sentences for claim in demand.claims_in(each.supporting_quote, subject)]


def _as_read(rule: Rule, demand: Demand, evidence: Evidence, subject: Subject) -> Verdict | None:
    cited = cite(evidence.source, evidence.excerpts[0].sentence)
    quote, wanted = cited.supporting_quote, "no" if demand.mode == "must_not" else "yes"
    claims = demand.claims_in(quote, subject)
    is_borne_out = any(each.mode == demand.mode and (demand.holder != BOTH or each.holder == BOTH) for each in claims)
    if evidence.verdict not in ("yes", "no") or not demand.is_on(quote):
        return None
    if evidence.verdict != wanted:
        return None if is_borne_out else _verdict(Status.BREACH, "The contract says the opposite.", [cited], evidence)
    if find_periods(rule.policy or "") and (not find_periods(quote) or shortfall(rule.policy or "", [quote])):
        return None
    is_qualified = _QUALIFIED.search(quote) or any(each.relation in CHANGES_MEANING[1:] for each in evidence.context)
    if not is_borne_out or is_qualified:
        return None
    return _verdict(Status.MEETS, "The contract says so.", [cited], evidence)


def _verdict(status: Status, note: str, citations: list[Citation], evidence: Evidence | None = None) -> Verdict:
    confidence = round(evidence.confidence, 2) if evidence else None
    return Verdict(status=status, checked_by="reader", note=note, citations=citations[:3], confidence=confidence)


def _for_a_person(rule: Rule, evidence: list[Evidence], reason: str) -> Verdict:
    verdict = Verdict(status=Status.UNCLEAR, checked_by="search", note=reason)
    wanted = set(terms(without_periods(rule.policy or ""))) - _IN_ANY_RULE

    def share(cited: Citation) -> float:
        return len(wanted.intersection(terms(cited.supporting_quote))) / max(len(wanted), 1)

    found = best_sentences([each for each in evidence if each.match != Match.SILENT])
    verdict.citations = sorted((each for each in found if share(each)), key=lambda each: share(each) < _MOST_OF_IT)
    if not verdict.citations:
        verdict.considered = best_sentences(evidence)
        verdict.note += " No passage has the rule's words."
    elif share(best := verdict.citations[0]) >= _MOST_OF_IT and (
        falls_short := shortfall(rule.policy or "", [best.supporting_quote])
    ):
        verdict.note += f" {falls_short}"
    return verdict
