"""The only place where a Citation is made, so each one holds the contract's own characters."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from uuid import UUID

from pydantic import BaseModel, ConfigDict

from retrieval.contract_text import ContractText, Span
from retrieval.identity import Identity
from retrieval.quotes import find_quote

_EXCERPT_MARGIN = 160  # characters on each side of the quote


@dataclass(frozen=True)
class Source:
    """A text, with what a citation says about where it came from."""

    document_id: UUID
    version: int
    text_id: UUID
    filename: str
    text: ContractText
    identity: Identity = field(default_factory=Identity)
    unread_pages: list[int] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)  # what else was not read

    @property
    def party_names(self) -> list[str]:
        return [party.name for party in self.identity.parties]

    def chunk_id(self, chunk_index: int) -> str:
        return f"{self.text_id}:{chunk_index}"


class Citation(BaseModel):
    """Exact words of a contract, and where they stand. `supporting_quote` is `text[start:end]`."""

    model_config = ConfigDict(frozen=True)

    document_id: UUID
    version: int
    text_id: UUID
    filename: str
    parties: list[str]
    chunk_id: str
    chunk_index: int
    page_number: int | None
    page_end: int | None
    clause: str | None
    start: int
    end: int
    supporting_quote: str
    excerpt: str
    from_ocr: bool = False  # the words were recognised in a scan, so check them against the page
    caution: str | None = None  # why the words should be checked against the page, such as a mark by pen
    relation: str | None = None  # set on a passage that is cited as context: 'defines "Fees"'

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def pincite(self) -> str:
        """Such as "clause 7.2, pp. 3-4"; empty where the text has neither clauses nor pages."""
        clause = f"clause {self.clause}" if self.clause and not self.clause[:4].isalpha() else self.clause
        one_page = self.page_number == self.page_end
        pages = f"p. {self.page_number}" if one_page else f"pp. {self.page_number}-{self.page_end}"
        signs = ["OCR" * self.from_ocr, self.caution and "marked up"]
        return ", ".join(filter(None, [clause, pages if self.page_number else None, *signs]))

    @property
    def with_source(self) -> str:
        """The quote with its file and pincite, to paste into a letter."""
        where = ", ".join(filter(None, [self.filename, self.pincite]))
        return f"“{' '.join(self.supporting_quote.split())}” ({where})"


def distinct_citations(citations: Iterable[Citation]) -> list[Citation]:
    """Each passage once, in its first place and as it was last cited."""
    return list({(each.text_id, each.span): each for each in citations}.values())


def verify_quote(source: Source, quote: str, within: Span | None = None) -> Citation | None:
    """Cites words that someone else says are in the contract, if they are."""
    span = find_quote(source.text, quote, within)
    return cite(source, span) if span else None


def cite(source: Source, span: Span) -> Citation:
    """Cites a span that code has chosen from the text."""
    text = source.text
    if not 0 <= span.start < span.end <= len(text.content):
        raise ValueError(f"{span} is not within a text of {len(text.content)} characters")
    chunk_index = text.chunk_at(span.start)
    return Citation(
        document_id=source.document_id,
        version=source.version,
        text_id=source.text_id,
        filename=source.filename,
        parties=source.party_names,
        chunk_id=source.chunk_id(chunk_index),
        chunk_index=chunk_index,
        page_number=text.page_at(span.start),
        page_end=text.page_at(span.end - 1),
        clause=text.clause_label(span),
        start=span.start,
        end=span.end,
        supporting_quote=text[span],
        excerpt=_excerpt(text.content, span),
        from_ocr=text.is_from_ocr(span),
        caution=text.caution_at(span),
    )


def _excerpt(content: str, span: Span) -> str:
    start, end = max(span.start - _EXCERPT_MARGIN, 0), span.end + _EXCERPT_MARGIN
    before, after = content[start : span.start], content[span.end : end]
    if start > 0:
        before = "…" + before.split(" ", 1)[-1]
    if end < len(content):
        after = after.rsplit(" ", 1)[0] + "…"
    return before + content[span.start : span.end] + after
