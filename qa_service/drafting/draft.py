"""A contract opened for lint or comparison: a stored version, or a file that is read and not kept."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Self
from uuid import UUID

from ingest.prepare import Prepared
from qa_service.reading.terms.declared import extract_fields
from qa_service.reading.terms.field import Field
from retrieval.citations import Source
from retrieval.clauses.labels import Labels
from retrieval.clauses.ranker import shipped_ranker
from retrieval.contract_text import ContractText
from retrieval.references import Definition, References, find_definitions

NOT_KEPT = UUID(int=0)  # the ids in a citation of a file that was not stored


@dataclass(frozen=True)
class Draft:
    source: Source
    labels: Labels = field(default_factory=dict)
    media_type: str | None = None  # of a file that is not kept

    @classmethod
    def from_file(cls, filename: str, prepared: Prepared) -> Self:
        source = Source(
            NOT_KEPT, 1, NOT_KEPT, filename, prepared.text, prepared.identity, prepared.unread_pages, prepared.gaps
        )
        return cls(source, shipped_ranker().label(prepared.text), prepared.media_type)

    @property
    def text(self) -> ContractText:
        return self.source.text

    @property
    def document_id(self) -> UUID | None:
        return None if self.source.document_id == NOT_KEPT else self.source.document_id

    @property
    def version(self) -> int | None:
        return self.source.version if self.document_id else None

    @property
    def warnings(self) -> list[str]:
        pages = ", ".join(map(str, self.source.unread_pages))
        unread = [f"These pages of {self.source.filename} could not be read, and are left out: {pages}."] * bool(pages)
        return unread + [f"In {self.source.filename}, {gap}." for gap in self.source.gaps]

    @cached_property
    def fields(self) -> dict[str, Field]:
        return extract_fields(self.source, self.labels)

    @cached_property
    def definitions(self) -> list[Definition]:
        return find_definitions(self.text)

    @cached_property
    def references(self) -> References:
        return References(self.text)
