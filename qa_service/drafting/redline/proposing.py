"""The smallest edits that might meet a rule, best first. None is trusted until the result has been read again."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from qa_service.drafting.draft import Draft
from qa_service.drafting.redline.house_style import in_its_type, restated_period
from qa_service.drafting.redline.placing import Place, place_for
from qa_service.drafting.redline.splices import Splice, legible_edits, moved
from qa_service.drafting.redline.values import Unsafe, restated
from qa_service.reading.terms.declared import TERMS
from qa_service.review.checks.conditions import check_condition
from qa_service.review.checks.periods import shortfall
from qa_service.review.checks.plain_words import Demand, contrary_sentences, demand_of
from qa_service.review.checks.sided_rules import statements_on_clause, statements_on_field, values_for
from qa_service.review.checks.subject import Subject
from qa_service.review.playbooks.ladder import is_bare_value
from qa_service.review.playbooks.rules import Condition, Rule
from qa_service.review.results import Status, Verdict
from qa_service.review.sides.grammar import BOTH, MODAL, NAME, Sentence
from qa_service.review.sides.naming import called, policy_in_its_terms, sentence_case
from qa_service.review.sides.standing import Side, Standing, Statement, covers, party_on, standing_of
from qa_service.review.sides.topics import OF_CLAUSES, OF_FIELDS, Topic
from qa_service.values.amounts import find_amounts
from qa_service.values.ceilings import find_ceiling
from qa_service.values.patterns import any_case
from qa_service.values.periods import find_periods
from retrieval.citations import Citation
from retrieval.contract_text import Span
from retrieval.terms import terms

_SAYS_MORE = any_case(
    r";|\b(?:provided|except|unless|but|however|which|notwithstanding|subject to|save)\b|, and\b|\([a-z]\)|\(1\).*\(2\)"
)
_LONGEST_STRUCK = 200  # characters
_STRUCK_CLAUSE = "Intentionally omitted."  # keeps the numbering, and any reference to a later clause, as they are
_OPENS = re.compile(r"(?:^\W*(?:[xX]\W+)?|: )$")  # after no more than a tick box, or a label
_FOR_BOTH = any_case(r"(?P<who>Either|Each|Neither) party(?P<owns>['’]s)?(?P<modal> may| shall| will)?")
_THE_OTHER = any_case(r"\bthe other(?: party)?\b")
_TO_THE_OTHER = any_case(
    rf"\b(?:notice (?:\w+ ){{0,2}}to|liab\w+ to|giving|giving to|notifying) (?P<name>(?:the )?{NAME})(?!['’])"
)
_TIME_TO_PAY = any_case(
    r"\b(?:due|payable|pay|paid)\b[^.;]{0,80}\b(?:days?|months?|advance|receipt|deliver\w+|monthly|quarterly)\b"
)


_NO_OTHER_EXIT = any_case(
    r"agreement (?:may|can|shall) (?:only be terminated|be terminated only|not be terminated)|non-?cancell?able"
)
_IN_OTHER_WORDS = {
    "liability_cap": any_case(
        r"^(?!.*insur).*\bliab(?:le|ility)\b[^.;]{0,200}\b(?:exceed|in excess of|(?<!not )(?<!not be )limited to)\b"
    ),
    "termination_for_convenience": _NO_OTHER_EXIT,
    "termination_notice": _NO_OTHER_EXIT,
}
_NOTHING = any_case("(?!)")


class Addition(NamedTuple):
    place: Place
    wording: str

    @property
    def words(self) -> str:
        return f"{self.place.caption}. {self.wording}" if self.place.caption else self.wording


class Proposal(NamedTuple):
    splices: list[Splice]
    addition: Addition | None = None  # a clause of its own


class AgainstUs(Unsafe):
    """The edit would leave our side worse off, so not even a comment should ask for it."""


class AlreadyThere(Unsafe):
    """The contract has a clause on the subject at `span`, which is where a comment belongs."""

    def __init__(self, span: Span) -> None:
        super().__init__("The contract has a clause on this, and the playbook's wording would be a second one.")
        self.span = span


@dataclass(frozen=True)
class Proposer:
    """`wording` is that of the rung which is asked for, in the contract's terms."""

    draft: Draft
    subject: Subject
    rule: Rule
    verdict: Verdict
    wording: str

    def proposals(self) -> Iterator[Proposal]:
        """Raises Unsafe where there is none."""
        if self.rule.policy:
            return self._for_policy()
        return self._for_fields() if self.rule.is_on_fields else self._for_clause()

    @cached_property
    def _content(self) -> str:
        return self.draft.text.content

    def _for_fields(self) -> Iterator[Proposal]:
        rule, fields = self.rule, self.draft.fields
        splices: list[Splice] = []
        lacking: list[tuple[str, Side | None, Standing | None]] = []
        for condition in [*rule.require, *rule.require_any[:1]]:
            name, field = condition.field, fields[condition.field]
            if name in OF_FIELDS and rule.whose:
                statements = statements_on_field(name, field, self.subject)
                for side in rule.sides:
                    standing = standing_of(side, statements, self.subject.sides)
                    lacking += [(name, side, standing)] * (not standing.sure)
                    splices += [each for said in standing.sure for each in self._restated_for(condition, said)]
            elif (status := check_condition(condition, field).status) == Status.MISSING:
                lacking.append((name, None, None))
            elif status == Status.BREACH:
                splices += self._restated(condition)
        if not lacking:
            yield Proposal(list(dict.fromkeys(splices)))
            return
        tested = [each.field for each in [*rule.require, *rule.when] if each.field != "contract_kind"]
        stated = [name for name in tested if fields[name].value]
        name, whose, said_of_it = lacking[0]
        if (
            splices
            or set(stated) - {each for each, _, _ in lacking}
            or (stated and name not in ("liability_cap", "termination_notice", "termination_for_convenience"))
        ):
            spans = [*(cited.span for each in stated for cited in fields[each].citations), *(e.span for e in splices)]
            raise AlreadyThere(spans[0] if spans else place_for(self.draft.text, rule).after)
        if whose and said_of_it:
            yield from self._for_a_side(OF_FIELDS[name], whose, said_of_it)
        else:
            self._require_silence(name)
            yield self._as_new_clause()

    def _restated(self, condition: Condition) -> list[Splice]:
        name, field = condition.field, self.draft.fields[condition.field]
        if not condition.limits or condition.comparison == "is":
            raise Unsafe("No change of a value would meet the rule, and the clause says other things too.")
        if name == "payment_terms" and condition.comparison == "at_most" and self.subject.sides.yours:
            said = standing_of("ours", statements_on_field(name, field, self.subject), self.subject.sides)
            if any(each.said.holder != BOTH and self._restated_for(condition, each) for each in said.sure):
                raise AgainstUs("It would shorten our own time to pay.")
        sentences = [each.span for each in field.citations[: None if name == "payment_terms" else 1]]
        return [each for span in sentences for each in restated(self.draft.text, span, span, condition, self.wording)]

    def _restated_for(self, condition: Condition, statement: Statement) -> list[Splice]:
        values = values_for(condition.field, self.draft.fields[condition.field], statement)
        if all(check_condition(condition, each).status != Status.BREACH for each in values):
            return []
        sentence, (start, end) = statement.citation.span, statement.said.scope
        scope = Span(sentence.start + start, sentence.start + end)
        return restated(self.draft.text, sentence, scope, condition, self.wording)

    def _for_clause(self) -> Iterator[Proposal]:
        rule, clause_type = self.rule, self.rule.clause_type or ""
        if rule.forbid_clause:
            yield Proposal(self._replacing(self.verdict.citations, self._as_clause()))
        elif rule.whose:
            statements = statements_on_clause(clause_type, self.subject)
            standings = {side: standing_of(side, statements, self.subject.sides) for side in rule.sides}
            side = next((side for side, each in standings.items() if not each.sure), rule.sides[0])
            yield from self._for_a_side(OF_CLAUSES[clause_type], side, standings[side])
        elif self.verdict.status == Status.BREACH:
            yield Proposal(self._replacing(self.verdict.citations, self._as_clause()))
        else:
            yield self._as_new_clause()

    def _for_a_side(self, topic: Topic, side: Side, standing: Standing) -> Iterator[Proposal]:
        """Gives the side what it lacks, and takes out whatever says that it has none."""
        denials = list({each.citation.span: each.citation for each in standing.denials}.values())
        if standing.unsure:
            raise Unsafe("It is not sure whose the contract's own clause is.")
        if not standing.others:
            for name in (name for name, each in OF_FIELDS.items() if each is topic and not denials):
                self._require_silence(name)
            yield Proposal(self._replacing(denials, self._as_clause())) if denials else self._as_new_clause()
            return
        if len(standing.others) == 1 and (shared := self._made_mutual(topic, standing.others[0])):
            yield Proposal(shared + self._replacing(denials, ""))
        own = self._for_one(topic, side)
        yield Proposal(self._replacing(denials, own) if denials else [self._after(standing.others[-1].citation, own)])

    def _made_mutual(self, topic: Topic, statement: Statement) -> list[Splice] | None:
        """ "Provider may terminate" becomes "Either party may terminate", if the rest then fits both parties."""
        is_cap = topic is OF_FIELDS["liability_cap"]
        sentence, named = Sentence(statement.citation.supporting_quote, self.subject.sides.all), statement.said.named
        text, holder = sentence.with_brackets, statement.said.holder
        if not (is_cap or topic is OF_FIELDS["termination_notice"]) or not holder or holder.is_other:
            return None
        if (
            not re.fullmatch(rf"(?i)(?:the )?{NAME}", text[slice(*named)])
            or len(MODAL.findall(text)) > 1
            or _SAYS_MORE.search(text)
        ):
            return None
        is_negative = re.search(r"(?i)\bno (?:event|circumstance|case)", text[: named.start])
        if is_cap and not is_negative and not re.match(r"(?i)['’]s? ", text[named.end :]):
            return None
        ceiling = find_ceiling(sentence.words) if is_cap else None
        others = [Span(*each.span("name")) for each in _TO_THE_OTHER.finditer(text)]
        allowed = [named, *others, *([ceiling.span] if ceiling else [])]
        if any(not any(Span(*name.span()).overlaps(each) for each in allowed) for name in re.finditer(NAME, text)):
            return None
        both = "each party" if is_cap and not is_negative else "either party"
        end = named.end + len(re.match(r"(?:['’](?= ))?", text[named.end :])[0])  # type: ignore[index]  # it may be empty
        opens = _OPENS.search(text, 0, named.start) and not (named.start and text[named.start].islower())
        words = (both.capitalize() if opens else both) + "'s" * (end > named.end)
        splices = [Splice(Span(named.start, end), words), *(Splice(each, "the other party") for each in others)]
        typed = [Splice(span, in_its_type(words, sentence.words, self._content)) for span, words in splices]
        return moved(typed, statement.citation.start)

    def _for_one(self, topic: Topic, side: Side) -> str:
        """The playbook's mutual wording, for the one party that lacks it, since the other's own clause stays."""
        wording, sides = self._as_clause(), self.subject.sides
        party, other = party_on(side, sides), party_on("theirs" if side == "ours" else "ours", sides)
        holders = [each.holder for each in topic.read(Sentence(wording, sides.all)) if each.holds]
        if holders and all(each != BOTH and covers(each, side, sides) for each in holders):
            return wording
        if not (party and other and (opening := _FOR_BOTH.match(wording))):
            raise Unsafe("The playbook's wording is for both parties, and the contract has its own clause for one.")
        is_a_ban = opening["who"].lower() == "neither"
        if is_a_ban and not opening["modal"]:
            raise Unsafe("The playbook's wording cannot be put for one party alone.")
        start = f"{called(party, self._content)}{opening['owns'] or ''}{opening['modal'] or ''}{' not' * is_a_ban}"
        name = called(other, self._content)
        return sentence_case(start + _THE_OTHER.sub(lambda _: name, wording[opening.end() :]))

    def _for_policy(self) -> Iterator[Proposal]:
        rule, subject = self.rule, self.subject
        policy = policy_in_its_terms(rule.policy or "", subject.sides, rule.we_are, self._content)
        demand = demand_of(policy, subject) if policy and not rule.trained_check else None
        if self.verdict.status == Status.MISSING:
            if demand and self._has_right_over(demand):
                raise Unsafe("The contract gives them rights over the same thing, which a new clause might contradict.")
            yield self._as_new_clause()
        elif demand and (contrary := contrary_sentences(demand, subject)):
            dropped = [self._without_verb(demand, each) for each in contrary]
            if all(dropped):
                yield Proposal(
                    [*(one for each in dropped for one in each), self._after(contrary[-1], self._as_clause())]
                )
            else:
                yield Proposal(self._replacing(contrary, self._as_clause()))
        elif splices := self._with_our_period():
            yield Proposal(splices)
        else:
            raise Unsafe("The sentence may say other things too, which the playbook's wording would lose.")

    def _with_our_period(self) -> list[Splice]:
        """For sentences that do as the rule asks, but not in time."""
        wanted, splices = find_periods(self.wording), []
        for cited in self.verdict.citations:
            words = cited.supporting_quote
            periods = find_periods(words)
            if not (len(wanted) == len(periods) == 1 and shortfall(self.rule.policy or "", [words])):
                return []
            splices += moved(restated_period(words, periods[0], wanted[0]) or [], cited.start)
        return splices

    def _has_right_over(self, demand: Demand) -> bool:
        keeps = any_case(r"\b(?:retain|keep|use|store|own|hold)\b")
        return demand.mode == "must" and any(
            claim.mode == "may"
            and claim.holder in (demand.holder, BOTH)
            and demand.about & set(terms(each.supporting_quote))
            for each in self.subject.sentences("retain", "keep", "use ", "stor", "own", "hold")
            for claim in Sentence(each.supporting_quote, self.subject.sides.all).claims(keeps)
        )

    def _without_verb(self, demand: Demand, cited: Citation) -> list[Splice]:
        """ "May retain, use and sell" becomes "may retain and use"."""
        words = cited.supporting_quote
        for listed in re.finditer(r"(?<=may |can | to )((?:\w+, )*\w+),? (and|or) (\w+)\b", words):
            verbs = [*listed[1].split(", "), listed[3]]
            if len(kept := [each for each in verbs if each.lower() != demand.verb]) < len(verbs):
                new = f"{', '.join(kept[:-1])} {listed[2]} {kept[-1]}" if kept[1:] else kept[0]
                return moved(legible_edits(listed[0], new), cited.start + listed.start())
        return []

    def _replacing(self, sentences: list[Citation], wording: str) -> list[Splice]:
        """Strikes sentences that say one thing only. The wording takes the place of the first."""
        for each in sentences:
            words = each.supporting_quote
            is_simple = (
                len(words) <= _LONGEST_STRUCK and len(MODAL.findall(words)) <= 1 and not _SAYS_MORE.search(words)
            )
            if not is_simple or find_amounts(words) or words[:1].islower() or not words.endswith("."):
                raise Unsafe("The sentence that stands in the way says other things too, which would be lost.")
        new = [("" if at else wording) or _STRUCK_CLAUSE * self._is_a_clause(each) for at, each in enumerate(sentences)]
        return [
            Splice(each.span, in_its_type(words, each.supporting_quote, self._content))
            for each, words in zip(sentences, new, strict=True)
        ]

    def _is_a_clause(self, cited: Citation) -> bool:
        text = self.draft.text
        return any(
            clause.label and len(text.sentences_in(Span(clause.start, clause.end))) == 1
            for clause in text.clauses_at(cited.start)[:1]
        )

    def _after(self, cited: Citation, wording: str) -> Splice:
        if not cited.supporting_quote.rstrip('"”)').endswith("."):
            raise Unsafe("The contract's own clause is part of a list, after which a sentence cannot stand.")
        return Splice(Span(cited.end, cited.end), f" {in_its_type(wording, cited.supporting_quote, self._content)}")

    def _as_clause(self) -> str:
        if is_bare_value(self.wording):
            raise Unsafe("The playbook gives only a value, and no wording for a clause.")
        return self.wording

    def _as_new_clause(self) -> Proposal:
        if not (place := place_for(self.draft.text, self.rule)).is_fitting:
            raise Unsafe("No section suits the clause, and it cannot be given one of its own.")
        return Proposal([], Addition(place, in_its_type(self._as_clause(), "", self._content)))

    def _require_silence(self, name: str) -> None:
        """A term that was not read may still be there, in words that were not foreseen."""
        seen = self.subject.sighting(TERMS[name].clause_type or "")
        if name == "payment_terms":
            is_there = any(_TIME_TO_PAY.search(each.supporting_quote) for each in self.subject.sentences("pay", "due"))
        elif any(
            _IN_OTHER_WORDS.get(name, _NOTHING).search(each.supporting_quote)
            for each in self.subject.sentences("liab", "terminat", "cancel")
        ):
            is_there = True
        elif name in OF_FIELDS and OF_FIELDS[name].is_plain:
            is_there = any(
                not each.said.holds for each in statements_on_field(name, self.draft.fields[name], self.subject)
            )
        else:
            is_there = bool(seen and seen.presence >= 0.5)
        if is_there:
            raise Unsafe("The contract seems to deal with this in other words, which a new clause might contradict.")
