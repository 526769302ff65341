"""Playbooks: build their rules in a form, or edit their YAML, check it and try it on a stored contract."""

from typing import Annotated, Any

from litestar import get, post
from litestar.params import URLEncodedBody
from litestar.response import Redirect
from pydantic import Field, model_validator

from qa_service.actors.actor import Actor
from qa_service.errors import InvalidInput
from qa_service.inputs import Name
from qa_service.library.documents import get_document
from qa_service.reading.terms.declared import TERMS
from qa_service.review.agreement import rule_agreement
from qa_service.review.checks import preview
from qa_service.review.playbooks.editing import TESTS, RuleDraft, Test, draft_of, find_rule, save_rule
from qa_service.review.playbooks.reading import check_playbook
from qa_service.review.playbooks.store import DEFAULT_PLAYBOOK, get_playbook, list_playbooks, save_playbook
from qa_service.runtime import Runtime
from qa_service.web.forms import Form
from qa_service.web.rendering import Page, page, see
from retrieval.clauses.types import CLAUSE_TYPES

_SPARE_TESTS = 2  # empty rows in the form


class PlaybookForm(Form):
    """With no `replaces` the playbook is a new one, and with no `yaml` it starts as a copy of `like`."""

    yaml: str | None = None
    like: Name = DEFAULT_PLAYBOOK
    name: Name = ""
    replaces: int | None = None
    contract: Name | None = None
    perspective: Name | None = None

    @property
    def text(self) -> str:
        return (self.yaml or "").replace("\r\n", "\n")  # as a browser sends a text area's lines


class RuleForm(Form, RuleDraft):
    rule: Name | None = None
    replaces: Annotated[int, Field(ge=0, le=1_000_000)]
    remove: bool = False

    @model_validator(mode="before")
    @classmethod
    def _with_its_rows(cls, sent: Any) -> Any:
        """Each row of conditions sends one value under each of four names."""
        if not isinstance(sent, dict):
            return sent
        columns = [[each] if isinstance(each := sent.get(name, []), str) else each for name in Test.model_fields]
        return sent | {"tests": [dict(zip(Test.model_fields, row, strict=True)) for row in zip(*columns, strict=False)]}


@get("/playbooks", sync_to_thread=True)
def playbooks(runtime: Runtime, actor: Actor) -> Page:
    return page("playbooks/list.html", actor, playbooks=list_playbooks(runtime, actor))


@get("/new-playbook", sync_to_thread=True)
def new_playbook(runtime: Runtime, actor: Actor, copy: str = DEFAULT_PLAYBOOK, yaml: bool = False) -> Page:
    actor.require_admin("make a playbook")
    book = get_playbook(runtime, actor, copy)
    if yaml:
        return page("playbooks/editor.html", actor, book=book, is_new=True, agreement={})
    return page("playbooks/new.html", actor, book=book, playbooks=list_playbooks(runtime, actor))


@get("/playbooks/{name:str}", sync_to_thread=True)
def playbook(runtime: Runtime, actor: Actor, name: str, version: int | None = None, yaml: bool = False) -> Page:
    book = get_playbook(runtime, actor, name, version=version)
    agreement = {each.rule: each for each in rule_agreement(runtime, actor, name).rules}
    return page(f"playbooks/{'editor' if yaml else 'rules'}.html", actor, book=book, is_new=False, agreement=agreement)


@get("/playbooks/{name:str}/rule", sync_to_thread=True)
def rule_form(runtime: Runtime, actor: Actor, name: str, rule: str | None = None) -> Page:
    actor.require_admin("change a playbook")
    book = get_playbook(runtime, actor, name)
    draft = draft_of(find_rule(book, rule)) if rule else RuleDraft()
    return page(
        "playbooks/rule.html",
        actor,
        book=book,
        rule=rule,
        draft=draft,
        rows=[*draft.tests, *[Test()] * _SPARE_TESTS],
        terms=[(name, term.label) for name, term in TERMS.items()],
        tests=TESTS.items(),
        clauses=sorted(
            ((name, words[0].upper() + words[1:]) for name, words in CLAUSE_TYPES.items()), key=lambda each: each[1]
        ),
    )


@post("/playbooks/{name:str}/rule", sync_to_thread=True)
def change_rule(runtime: Runtime, actor: Actor, name: str, data: URLEncodedBody[RuleForm]) -> Redirect:
    draft = None if data.remove and data.rule else data
    return see("playbooks", save_rule(runtime, actor, name, draft, rule_id=data.rule, replaces=data.replaces).name)


@post("/playbooks", sync_to_thread=True)
def save(runtime: Runtime, actor: Actor, data: URLEncodedBody[PlaybookForm]) -> Redirect:
    is_a_copy = data.yaml is None and "like" in data.model_fields_set
    text = get_playbook(runtime, actor, data.like).yaml if is_a_copy else data.text
    saved = save_playbook(runtime, actor, data.name, text, replaces=data.replaces, is_new=data.replaces is None)
    return see("playbooks", saved.name)


@post("/playbook-check", status_code=200, sync_to_thread=True)
def check(actor: Actor, data: URLEncodedBody[PlaybookForm]) -> Page:
    return page("playbooks/trial.html", actor, rules=check_playbook(data.text).rules, agreement={}, results=None)


@post("/playbook-preview", status_code=200, sync_to_thread=True)
def try_out(runtime: Runtime, actor: Actor, data: URLEncodedBody[PlaybookForm]) -> Page:
    if data.contract is None:
        raise InvalidInput("Choose a contract to preview the playbook on.")
    check_playbook(data.text)
    results = preview.preview_on_document(runtime, actor, data.contract, data.text, perspective=data.perspective)
    return page("playbooks/trial.html", actor, results=results, document=get_document(runtime, actor, data.contract))


ROUTES = [playbooks, new_playbook, playbook, rule_form, change_rule, save, check, try_out]
