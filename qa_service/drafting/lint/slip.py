"""What a check returns."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from retrieval.contract_text import ContractText, Span
from retrieval.references import label_path

_PARAGRAPH = re.compile(r"[^\n]+(?:\n[^\n]+)*")


class Slip(NamedTuple):
    span: Span
    message: str
    other: Span | None = None  # the words that it conflicts with
    in_margin: str | None = None  # its words, if they are in a header or footer: `span` is then only the text nearby


class CannotCheck(Exception):
    """The check would give false alarms on this text. The message says why."""


def paragraphs(text: ContractText) -> Iterator[tuple[int, str]]:
    return ((match.start(), match[0]) for match in _PARAGRAPH.finditer(text.content))


def shifted(span: tuple[int, int], by: int) -> Span:
    return Span(span[0] + by, span[1] + by)


def attachment_at(text: ContractText, offset: int) -> str:
    """Empty in the body of the contract."""
    chain = text.clauses_at(offset)
    return label_path(chain[-1].label or "")[0] if chain else ""
