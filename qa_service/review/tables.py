"""Playbooks, analyses, findings and decisions. What a row says changes only with a deletion.

`document_ids` lists every document whose words a row holds, an amendment's too. See qa_service.review.erasing.
"""

from datetime import datetime
from typing import Any
from uuid import UUID, uuid4

from sqlalchemy import JSON, Index, UniqueConstraint, Uuid
from sqlmodel import Field, SQLModel

from retrieval.tables import array_of, timestamp


def _by_document_ids(table: str) -> Index:
    return Index(f"ix_{table}_document_ids", "document_ids", postgresql_using="gin")


class PlaybookRow(SQLModel, table=True):
    __tablename__ = "playbook"

    name: str = Field(primary_key=True)
    version: int = Field(primary_key=True)
    yaml: str
    saved_by: str
    saved_at: datetime = timestamp()


class AnalysisRow(SQLModel, table=True):
    __tablename__ = "analysis"
    __table_args__ = (UniqueConstraint("document_id", "number"), _by_document_ids("analysis"))

    id: UUID = Field(default_factory=uuid4, primary_key=True)
    document_id: UUID = Field(foreign_key="document.id", ondelete="CASCADE")
    number: int = 0  # set as it is stored; orders a document's analyses, whatever the servers' clocks say
    version: int
    text_id: UUID
    playbook: str
    playbook_version: int
    perspective: str | None
    engine: str
    family: str  # its fingerprint
    checked_revision: int = 0  # of the register, with which it was last found to agree
    body: dict[str, Any] = Field(default_factory=dict, sa_type=JSON)  # an Assessed
    document_ids: list[UUID] = array_of(Uuid)
    created_by: str
    created_at: datetime = timestamp()


class FindingRow(SQLModel, table=True):
    """Analyses that reach the same finding share its row, and so its id and its decisions."""

    __tablename__ = "finding"
    __table_args__ = (
        Index("ix_finding_rule", "playbook", "rule"),
        _by_document_ids("finding"),
    )

    id: UUID = Field(default_factory=uuid4, primary_key=True)
    document_id: UUID = Field(foreign_key="document.id", ondelete="CASCADE", index=True)
    playbook: str
    rule: str
    status: str
    severity: str
    definition: dict[str, Any] = Field(sa_type=JSON)  # the Rule, as it was then
    verdict: dict[str, Any] = Field(sa_type=JSON)
    document_ids: list[UUID] = array_of(Uuid)


class AnalysisFinding(SQLModel, table=True):
    __tablename__ = "analysis_finding"

    analysis_id: UUID = Field(foreign_key="analysis.id", ondelete="CASCADE", primary_key=True)
    position: int = Field(primary_key=True)
    finding_id: UUID = Field(foreign_key="finding.id", ondelete="CASCADE", index=True)
    # The rule as this analysis had it, where it has been reworded since the finding was first made.
    definition: dict[str, Any] | None = Field(default=None, sa_type=JSON)
    severity: str | None = None


class FlagDecisionRow(SQLModel, table=True):
    __tablename__ = "flag_decision"
    __table_args__ = (UniqueConstraint("finding_id", "number"),)

    id: UUID = Field(default_factory=uuid4, primary_key=True)
    finding_id: UUID = Field(foreign_key="finding.id", ondelete="CASCADE")
    number: int
    state: str
    status: str
    reason: str | None
    decided_by: str
    agent: str | None
    decided_at: datetime = timestamp()


class DocumentDecisionRow(SQLModel, table=True):
    __tablename__ = "document_decision"
    __table_args__ = (UniqueConstraint("document_id", "number"),)

    id: UUID = Field(default_factory=uuid4, primary_key=True)
    document_id: UUID = Field(foreign_key="document.id", ondelete="CASCADE")
    number: int
    version: int
    state: str
    rules_checked: list[dict[str, Any]] = Field(sa_type=JSON)
    reason: str | None
    decided_by: str
    agent: str | None
    decided_at: datetime = timestamp()
