"""Where a question about one contract goes: to its flags, or to its text. Front ends call this."""

from uuid import UUID

from qa_service.actors.actor import Actor
from qa_service.asking import pipeline
from qa_service.asking.flags.routing import answer_about_flags, is_about_flags
from qa_service.asking.results import Answer
from qa_service.library.parts import part_named
from qa_service.library.scope import Selection
from qa_service.runtime import Runtime


def ask_document(
    runtime: Runtime, actor: Actor, document_id: str | UUID, question: str, *, version: int | None = None
) -> Answer:
    selection = Selection([document_id])
    if version is None and is_about_flags(runtime, actor, question, selection):
        about_flags = answer_about_flags(runtime, actor, question, selection)
        return Answer(**{name: getattr(about_flags, name) for name in Answer.model_fields})
    if version is None and (named := part_named(runtime, actor, document_id, question)):
        answer = pipeline.ask_document(runtime, actor, named[0].id, named[1])
        answer.notes.insert(0, f"Of the contracts that came in one file, this is about {named[0].filename}.")
        return answer
    return pipeline.ask_document(runtime, actor, document_id, question, version=version)
