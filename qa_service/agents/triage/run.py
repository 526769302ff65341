"""Takes pending contracts one by one, and approves or escalates each.

A run keeps no state and holds no lock. Each decision is one call, which the server refuses if anyone has decided
first or a new version has come. So two runs at once, or one that is cut off, decide no contract twice.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Literal

from pydantic import BaseModel

from qa_service.agents.toolbox import Json, Toolbox, ToolFailed
from qa_service.agents.triage.adviser import Advice, Adviser
from qa_service.agents.triage.policy import Ruling, rule_on
from qa_service.agents.usage import Spend
from qa_service.llm import ChatModel

AGENT = "triage"


class Outcome(BaseModel):
    """`taken`: someone else decided or deleted it first. `waiting` and `failed` contracts stay pending."""

    document_id: str
    filename: str
    outcome: Literal["approved", "escalated", "taken", "waiting", "failed"]
    rules: list[str] = []
    reason: str

    @property
    def is_still_pending(self) -> bool:
        return self.outcome in ("waiting", "failed")


def escalations_by_rule(outcomes: Iterable[Outcome]) -> dict[str, int]:
    """How many contracts each rule sent to a person, most first. One contract may count for several."""
    return dict(Counter(rule for each in outcomes for rule in each.rules).most_common())


class _PassOver(Exception):
    def __init__(self, outcome: Literal["taken", "waiting"], reason: str) -> None:
        super().__init__(reason)
        self.outcome = outcome


class Triage:
    def __init__(
        self,
        toolbox: Toolbox,
        threshold: str,
        model: ChatModel | None,
        playbook: str | None = None,
        dry_run: bool = False,
        on_spend: Callable[[Spend], None] = lambda _: None,
    ) -> None:
        self.threshold = threshold
        self._toolbox, self._playbook, self._dry_run = toolbox, playbook, dry_run
        self._adviser = model and Adviser(toolbox, model, on_spend)
        # A misspelt playbook would fail every analysis, and so escalate the whole queue.
        toolbox.call("evaluate_rules_preview", playbook=playbook)

    def pending(self, collection: str | None = None) -> list[Json]:
        """Oldest first. Deciding moves the queue's pages, so all are read before any is worked on."""
        listed = self._toolbox.every("documents", "list_pending_documents", collection=collection)
        unique = {each["document_id"]: each for each in listed}
        return sorted(unique.values(), key=lambda each: (each["since"], each["document_id"]))

    def take(self, entry: Json) -> Outcome:
        named = {"document_id": entry["document_id"], "filename": entry["filename"]}
        try:
            ruling = self._decide(entry["document_id"])
        except _PassOver as passed:
            return Outcome(**named, outcome=passed.outcome, reason=str(passed))
        except ToolFailed as error:
            return Outcome(**named, outcome="failed", reason=str(error))
        outcome: Literal["approved", "escalated"] = "approved" if ruling.may_approve else "escalated"
        return Outcome(**named, outcome=outcome, rules=ruling.rules, reason=ruling.reason)

    def _decide(self, document_id: str) -> Ruling:
        document = self._read(document_id)
        try:
            ruling = self._judge(document)
        except ToolFailed as error:
            ruling = Ruling(False, [], f"The analysis failed. {error}")
        if self._dry_run:
            return ruling
        action = "approve" if ruling.may_approve else "escalate"
        try:
            self._toolbox.call(
                "submit_review_action",
                document_id=document_id,
                action=action,
                reason=ruling.reason,
                version=document["version"],
            )
        except ToolFailed:
            self._read(document_id, document["version"])  # says so if someone was quicker
            raise
        return ruling

    def _judge(self, before: Json) -> Ruling:
        document = self._analyse(before)
        ruling = rule_on(document, self.threshold)
        if not self._adviser:
            return ruling
        advice = self._adviser.advise(document, ruling, self.threshold)
        if not self._dry_run:  # a reviewer may have changed a flag while the model thought
            ruling = rule_on(self._read(before["document_id"], before["version"]), self.threshold)
        return _advised(ruling, advice)

    def _analyse(self, document: Json) -> Json:
        """By each playbook that anyone has chosen for it, so that an approval overlooks no standing flag."""
        document_id = document["document_id"]
        playbooks = list(dict.fromkeys(filter(None, [*document["playbooks"], self._playbook]))) or ["default"]
        perspective = document.get("risk", {}).get("perspective")
        if not self._dry_run:
            for playbook in playbooks:
                self._toolbox.call(
                    "analyze_document", document_id=document_id, playbook=playbook, perspective=perspective
                )
            return self._read(document_id, document["version"])
        # Saved findings have their overrides, so those that are up to date stand in for a new analysis.
        saved = [] if document["notes"] else document["playbooks"]
        findings = [each for each in document["findings"] if each["playbook"] in saved]
        for playbook in (each for each in playbooks if each not in saved):
            findings += self._toolbox.every(
                "findings",
                "evaluate_rules_preview",
                document_id=document_id,
                playbook=playbook,
                perspective=perspective,
            )
        return document | {"findings": findings, "notes": []}

    def _read(self, document_id: str, version: int | None = None) -> Json:
        try:
            document = self._toolbox.call("get_document", document_id=document_id)
        except ToolFailed as error:
            if str(error).startswith("There is no document"):
                raise _PassOver("taken", "It was deleted.") from None
            raise
        if document["state"] != "pending":
            raise _PassOver("taken", f"It was {document['state']} by {document['decision']['decided_by']}.")
        if not document["is_read"]:
            raise _PassOver("waiting", "OCR is still reading it. Run triage again when that is done.")
        if version not in (None, document["version"]):
            raise _PassOver("waiting", "A new version has just come. Run triage again.")
        if document.get("next_cursor"):
            document["findings"] = list(self._toolbox.every("findings", "get_document", document_id=document_id))
        return document


def _advised(ruling: Ruling, advice: Advice) -> Ruling:
    """A model can send a contract to a person, and can never keep one from them."""
    if ruling.may_approve and advice.wants_a_person:
        return Ruling(False, [], f"{advice.remark}\n{ruling.reason}")
    return ruling._replace(reason=f"{ruling.reason}\n{advice.remark}")
