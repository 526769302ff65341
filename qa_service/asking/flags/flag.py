"""Answers a question about one flag."""

import re
import time
from collections import Counter
from uuid import UUID

from qa_service.actors.actor import Actor
from qa_service.asking.flags.exceptions import find_exceptions
from qa_service.asking.flags.explaining import explain, remedy
from qa_service.asking.flags.intents import Intent, intent_of
from qa_service.asking.flags.precedent import find_precedent
from qa_service.asking.pipeline import ask_document, could_not_tell
from qa_service.asking.recording import record_answer
from qa_service.asking.results import NOT_FOUND, PortfolioAnswer, Row
from qa_service.asking.rows import dropped_note
from qa_service.library.lookup import require_card
from qa_service.reading.evidence import Composition, Evidence, Outcome, excerpt_of, unread_reason
from qa_service.reading.model.engine import engine_of
from qa_service.register.families.family import family_of
from qa_service.review.checks.subject import Subject
from qa_service.review.playbooks.rules import Rule
from qa_service.review.results import Flag
from qa_service.review.stored import find_flag, rule_of
from qa_service.review.tables import AnalysisRow
from qa_service.runtime import Runtime
from retrieval.citations import Citation
from retrieval.terms import terms

_POINTS_BACK = re.compile(r"\b(?:it|here|(?:this|that)(?! (?:contract|agreement)))\b", re.IGNORECASE)


def ask_flag(
    runtime: Runtime, actor: Actor, flag_id: str | UUID, question: str, *, otherwise: Intent = "contract"
) -> PortfolioAnswer:
    """`rows` are filled where the question is about other contracts. Any other question goes to the contract."""
    started = time.monotonic()
    with runtime.snapshot() as session:
        flag = find_flag(session, actor, flag_id)
        rule = rule_of(session, flag)
        analysis = session.get_one(AnalysisRow, flag.analysis_id)
        card = require_card(session, actor, flag.document_id, text_id=str(analysis.text_id))
        subject = Subject(runtime, family_of(runtime, session, actor, card))
    about = {*analysis.document_ids, *subject.family.document_ids}
    evidence: list[Evidence] = []
    intent = intent_of(runtime.embedder, question)
    match otherwise if intent == "contract" else intent:
        case "contract":
            is_vague = _POINTS_BACK.search(question) and set(terms(question)).isdisjoint(terms(rule.topic))
            asked = f"{question} ({rule.topic})" if is_vague else question
            return PortfolioAnswer(**dict(ask_document(runtime, actor, flag.document_id, asked, version=flag.version)))
        case "others":
            precedent = find_precedent(runtime, actor, flag, rule, subject.family)
            answer = as_portfolio(runtime, precedent.summary, precedent.rows)
            about |= precedent.document_ids
            composition = Composition(record={"calls": precedent.calls})
        case "remedy":
            answer, composition = _found(runtime, remedy(flag), flag.citations), Composition()
        case _:
            answer = _exceptions(subject, flag, rule) if intent == "exception" else _why(runtime, flag)
            evidence = _as_evidence(subject, answer.citations) if runtime.model else []
            composition = _in_a_models_words(
                runtime, f"{question}\nIt is about this rule: {rule.requirement}", evidence, answer
            )
    if not flag.current:
        answer.notes.append("A later analysis, or a later version of the document, replaces this flag.")
    composition.record["flag_id"] = flag.id
    return record_answer(
        runtime,
        actor,
        question,
        answer,
        about=about,
        document_id=flag.document_id,
        started=started,
        evidence=evidence,
        composition=composition,
    )


def as_portfolio(runtime: Runtime, summary: str, rows: list[Row]) -> PortfolioAnswer:
    if not rows:
        return _absent(runtime, "There is no other contract to compare with.")
    lines = [summary, *(f"{row.filename}: {row.answer}" for row in rows)]
    answer = _found(runtime, "\n".join(lines), [cited for row in rows for cited in row.citations])
    return answer.model_copy(update={"rows": rows, "searched": len(rows)}).counting(Counter(row.match for row in rows))


def _found(runtime: Runtime, words: str, citations: list[Citation]) -> PortfolioAnswer:
    return PortfolioAnswer(answer=words, outcome=Outcome.FOUND, engine=runtime.engine_name, citations=citations)


def _absent(runtime: Runtime, note: str) -> PortfolioAnswer:
    return PortfolioAnswer(answer=NOT_FOUND, outcome=Outcome.ABSENT, engine=runtime.engine_name, notes=[note])


def _why(runtime: Runtime, flag: Flag) -> PortfolioAnswer:
    return _found(runtime, explain(flag), flag.citations + flag.considered)


def _exceptions(subject: Subject, flag: Flag, rule: Rule) -> PortfolioAnswer:
    runtime = subject.runtime
    if leads := find_exceptions(subject, flag.citations, rule.topic):
        lines = ["These passages may qualify it; read them before relying on one.", *(lead.why for lead in leads)]
        return _found(runtime, "\n".join(lines), [lead.citation for lead in leads])
    for member in subject.members:
        if reason := unread_reason(member.source):
            return PortfolioAnswer(**dict(could_not_tell(reason, runtime.engine_name)))
    return _absent(
        runtime, "Amendments, cross-references, the same section and passages on the same subject were searched."
    )


def _as_evidence(subject: Subject, citations: list[Citation]) -> list[Evidence]:
    sources = [member.source for member in subject.members]
    found = [
        Evidence(
            source,
            [excerpt_of(source.text, c.span) for c in citations if c.text_id == source.text_id],
            is_all=True,
        )
        for source in sources
    ]
    return [each for each in found if each.excerpts]


def _in_a_models_words(
    runtime: Runtime, question: str, evidence: list[Evidence], answer: PortfolioAnswer
) -> Composition:
    """Adds what a model says of the cited passages, verified as any answer is. The rest stands if the model fails."""
    if not evidence:
        return Composition()
    composition = engine_of(runtime).compose(question, evidence)
    said = [f"The contract: {statement.text}" for statement in composition.statements]
    answer.answer = "\n".join([answer.answer, *said])
    for cited in (cited for statement in composition.statements for cited in statement.citations):
        if not any(
            each.text_id == cited.text_id and each.start <= cited.start < cited.end <= each.end
            for each in answer.citations
        ):
            answer.citations.append(cited)
    answer.notes += [*dropped_note(composition), *filter(None, [composition.failure])]
    return composition
