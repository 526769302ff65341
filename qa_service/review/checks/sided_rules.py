"""Rules that say whose right, duty or cap they mean.

Each is checked twice: without the statements whose holder is in doubt, and with them. If the two differ, it is unclear.
"""

from collections.abc import Callable, Iterator, Mapping

from qa_service.reading.terms.declared import TERMS
from qa_service.reading.terms.field import Field, LiabilityCap
from qa_service.register.current import Current
from qa_service.review.checks.clause_rules import check_clause
from qa_service.review.checks.conditions import check_condition
from qa_service.review.checks.subject import MOST_CITED, Subject, doubted
from qa_service.review.playbooks.rules import Rule
from qa_service.review.results import Status, Verdict
from qa_service.review.sides.grammar import Holder
from qa_service.review.sides.naming import called, party_in_trade, sentence_case
from qa_service.review.sides.standing import ASK_FOR_SIDE, Side, Standing, Statement, standing_of, statements_in
from qa_service.review.sides.topics import NO_REASON, OF_CLAUSES, OF_FIELDS, Said, Topic
from qa_service.values.ceilings import find_ceiling
from qa_service.values.patterns import any_case
from qa_service.values.payments import payment_periods, runs_from_month_end
from qa_service.values.roles import periods_by_role
from retrieval.citations import Citation, distinct_citations
from retrieval.contract_text import Span

_WORST_FIRST = (Status.BREACH, Status.MISSING, Status.UNCLEAR, Status.MEETS)
_WHOLLY_UNCAPPED = any_case(r"liability (?:is|shall be) (?:unlimited|uncapped)\.$")
_BILLED = any_case(r"invoice|\bpayment terms?\b|\bpayment(?: due| period)?:|\bnet \d")
_DOES_NOT_APPLY = "The rule does not apply. "
_WHOSE_IS_UNSURE = "The words do not show beyond doubt whose it is."


def check_sided(
    rule: Rule, subject: Subject, current: Current, on_fields: Callable[[Mapping[str, Field]], Verdict]
) -> Verdict:
    verdicts = [
        _fields(rule, side, subject, current.fields, on_fields)
        if rule.is_on_fields
        else _clause(rule, side, subject, current)
        for side in rule.sides
    ]
    return min(verdicts, key=lambda each: _WORST_FIRST.index(each.status))


def statements_on_field(name: str, field: Field, subject: Subject) -> list[Statement]:
    """Those that the term rests on, and any others on the topic, unless an amendment may have outdated them."""
    topic, sides = OF_FIELDS[name], subject.sides
    cited = [each for each in field.citations if not each.relation]
    found = statements_in(topic, cited, sides)
    if cited and field.value and not any(each.said.holds for each in found):
        found.append(_by_nobody(cited[0]))
    if len(subject.members) == 1:
        rest = [each for each in subject.sentences(*topic.stems) if not any(each.span.overlaps(c.span) for c in cited)]
        for each in statements_in(topic, rest, sides):
            is_exit = topic is OF_FIELDS["termination_notice"]
            if not each.said.holds or (field.value and (not is_exit or _ends_it_freely(each))):
                found.append(each)
        if name == "payment_terms" and field.value and field.checked_by != "person":
            # The term cites only its longest few periods, and a rule may be about the shortest.
            timed = [each for each in subject.sentences("pay", "paid", "due", "net ") if each not in cited]
            found += statements_in(topic, (each for each in timed if payment_periods(each.supporting_quote)), sides)
    if name == "payment_terms" and (buyer := party_in_trade("buyer", sides, None)):
        found = [_paid_by(Holder(buyer), each) for each in found]
    return found


def statements_on_clause(clause_type: str, subject: Subject) -> list[Statement]:
    """A sentence that the clause ranker believes in counts, even if its holder cannot be read."""
    topic, seen = OF_CLAUSES[clause_type], subject.sighting(clause_type)
    believed = seen.citations if seen and seen.presence >= 0.5 and not seen.is_denied else []
    others = [each for each in subject.sentences(*topic.stems) if not any(each.span.overlaps(c.span) for c in believed)]
    found = statements_in(topic, [*believed, *others], subject.sides)
    return found + [_by_nobody(each) for each in believed[:1] if all(one.citation != each for one in found)]


def _fields(
    rule: Rule,
    side: Side,
    subject: Subject,
    fields: Mapping[str, Field],
    on_fields: Callable[[Mapping[str, Field]], Verdict],
) -> Verdict:
    statements = {
        name: statements_on_field(name, fields[name], subject) for name in rule.field_names if name in OF_FIELDS
    }
    standings = {name: standing_of(side, said, subject.sides) for name, said in statements.items()}

    def checked(*, with_unsure: bool) -> Verdict:
        own = {name: _view(rule, name, fields[name], each, subject, with_unsure) for name, each in standings.items()}
        verdict = on_fields({**fields, **own})
        anothers = {
            name: each for name, each in own.items() if each.outcome == "absent" and each.note and each.citations
        }
        for name in anothers:
            verdict.note = verdict.note.replace(f"{TERMS[name].label}: not found. ", "")
        if verdict.status == Status.MISSING and anothers.keys() & {c.field for c in [*rule.require, *rule.require_any]}:
            return verdict.model_copy(update={"status": Status.BREACH, "considered": []})
        return verdict

    without = checked(with_unsure=False)
    if not (unsure := [each for standing in standings.values() for each in standing.unsure]):
        return without
    including = checked(with_unsure=True)
    # Met whichever party we are, but on words that name only one of them: a person should still say which.
    is_blind = subject.sides.yours is None and any(
        standings[each.field].unsure and not standings[each.field].sure
        for each in rule.require
        if each.field in standings
    )
    applies = not including.note.startswith(_DOES_NOT_APPLY)
    if including.status == without.status and not (is_blind and applies and without.status == Status.MEETS):
        return including
    in_doubt = [*unsure, *(each for standing in standings.values() for each in standing.denials)]
    return _in_doubt(including, in_doubt, subject)


def _view(rule: Rule, name: str, field: Field, standing: Standing, subject: Subject, with_unsure: bool) -> Field:
    """The term as it is for one side. Of several values, one that fails the rule."""
    own = standing.sure + standing.unsure * with_unsure
    if (
        field.outcome == "undetermined"
        or field.value is False
        or not (standing.sure or standing.unsure or standing.others)
    ):
        return field  # nothing to share out, or a person's word for which no clause was found
    if not own:
        cited = distinct_citations(each.citation for each in [*standing.others, *standing.denials])[:MOST_CITED]
        only = _only(standing.others, OF_FIELDS[name], subject)
        return Field.absent().but(citations=cited, note=only, doubts=field.doubts)
    if field.checked_by == "person":
        return field
    values = [value for each in own for value in values_for(name, field, each)]
    conditions = [each for each in [*rule.require, *rule.require_any] if each.field == name]
    failing = (v for v in values if any(check_condition(each, v).status == Status.BREACH for each in conditions))
    return next(failing, values[0]) if values else Field.undetermined("The period is not stated.", [own[0].citation])


def values_for(name: str, field: Field, statement: Statement) -> Iterator[Field]:
    words, cited = statement.words, statement.citation
    is_the_fields = cited in field.citations[:1]

    def found(value: object, **more: object) -> Field:
        return field.but(value=value, outcome="found", citations=[cited], note=None, **more)

    if name in ("payment_terms", "termination_notice"):
        read = payment_periods if name == "payment_terms" else lambda part: periods_by_role(part)["notice"]
        words = words if read(words) or name == "termination_notice" else cited.supporting_quote
        periods = read(words)[: None if name == "payment_terms" else 1]
        for each in periods:
            month_end = name == "payment_terms" and runs_from_month_end(words, each)
            if each.iso:
                yield found(each.iso, business_days=each.business_days, from_month_end=month_end)
            else:
                yield Field.undetermined("The period cannot be read.", [cited])
        if not periods and is_the_fields and statement.said.scope == (0, len(cited.supporting_quote)):
            yield field
    elif isinstance(cap := field.value, LiabilityCap):
        # The finding is about one side already, and that the other has no cap is no exception to this one.
        carve_outs = [each for each in cap.carve_outs if not _WHOLLY_UNCAPPED.search(each)]
        cap = cap.model_copy(update={"whose": [], "carve_outs": carve_outs})
        if (is_the_fields and not statement.said.scope.start) or not (ceiling := find_ceiling(words)):
            yield field.but(value=cap)
        elif ceiling.redacted or (ceiling.amount and ceiling.amount.value is None):
            yield Field.undetermined("The ceiling cannot be read.", [cited])
        elif amount := ceiling.amount:
            yield found(LiabilityCap(amount=float(amount.value or 0), currency=amount.currency))
        else:
            yield found(LiabilityCap(formula=" ".join(words[slice(*ceiling.span)].split())))
    else:
        yield field.but(note=None if field.whose else field.note, citations=[cited]) if field.value else field


def _clause(rule: Rule, side: Side, subject: Subject, current: Current) -> Verdict:
    clause_type, is_required = rule.clause_type or "", rule.require_clause is not None
    topic, term = OF_CLAUSES[clause_type], current[rule.term_names[0]]
    unsided = check_clause(rule, subject, current)
    statements = statements_on_clause(clause_type, subject)
    if not statements or (term.checked_by == "person" and not term.value):
        is_unplaced = unsided.status == (Status.MEETS if is_required else Status.BREACH)
        return doubted(unsided, f"{unsided.note} {_WHOSE_IS_UNSURE}") if is_unplaced else unsided
    standing = standing_of(side, statements, subject.sides)

    def verdict(has_it: bool, note: str, said: list[Statement]) -> Verdict:
        status = Status.MEETS if has_it == is_required else Status.BREACH
        cited = distinct_citations(each.citation for each in said)[:MOST_CITED]
        found = subject.allowing_for_amendments(Verdict(status=status, checked_by="code", note=note, citations=cited))
        return doubted(found, " ".join([note, *term.doubts])) if found.status == Status.MEETS and term.doubts else found

    if standing.sure:
        return verdict(True, sentence_case(f"{_holder(standing.sure[0], subject)} {topic.has}."), standing.sure)
    if standing.unsure:
        about = unsided.model_copy(update={"note": f"There is a clause on {rule.topic}.", "checked_by": "code"})
        return _in_doubt(about, [*standing.unsure, *standing.denials], subject)
    if not (standing.others or standing.denials):
        return unsided if unsided.status != Status.BREACH else doubted(unsided, f"{unsided.note} {_WHOSE_IS_UNSURE}")
    note = _only(standing.others, topic, subject) or f"The contract rules out a clause on {rule.topic}."
    return subject.allowing_for_unread_pages(verdict(False, note, [*standing.others, *standing.denials]))


def _in_doubt(verdict: Verdict, statements: list[Statement], subject: Subject) -> Verdict:
    needs_side = subject.sides.yours is None and any(each.said.holder and each.said.holder.party for each in statements)
    said = verdict.note.removeprefix(_DOES_NOT_APPLY)
    cited = distinct_citations(each.citation for each in statements)[:MOST_CITED]
    noted = doubted(verdict, f"{said} {ASK_FOR_SIDE if needs_side else _WHOSE_IS_UNSURE}")
    return noted.model_copy(update={"citations": cited, "considered": []})


def _only(others: list[Statement], topic: Topic, subject: Subject) -> str | None:
    return f"Only {_holder(others[0], subject)} {topic.has}." if others else None


def _holder(statement: Statement, subject: Subject) -> str:
    holder = statement.said.holder
    if holder is None or holder.party is None:
        return "Each party"
    if holder.is_other:
        others = [each for each in subject.sides.named if each != holder.party]
        return (
            _holder(Statement(statement.citation, statement.said._replace(holder=Holder(others[0]))), subject)
            if others
            else "the other party"
        )
    name = called(holder.party, subject.family.own.source.text.content)
    return f"{name} (you)" if holder.party == subject.sides.yours else name


def _by_nobody(citation: Citation) -> Statement:
    whole = Span(0, len(citation.supporting_quote))
    return Statement(citation, Said(None, True, whole, whole))


def _ends_it_freely(statement: Statement) -> bool:
    return (
        bool(NO_REASON.search(statement.words))
        and "terminate this" in statement.words.lower()
        and " if " not in statement.words
    )


def _paid_by(buyer: Holder, statement: Statement) -> Statement:
    """An invoice or a form's payment terms, if they name nobody, are the buyer's to pay."""
    is_unnamed = statement.said.holder is None and _BILLED.search(statement.words)
    return statement._replace(said=statement.said._replace(holder=buyer)) if is_unnamed else statement
