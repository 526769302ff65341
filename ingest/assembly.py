"""Joins a reader's blocks into one text, and finds its pages, clauses, sentences and chunks."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import replace

from ingest.certificates import LEFT_OUT, without_certificates
from ingest.contents import contents_positions
from ingest.limits import LONGEST_TEXT, TOO_LONG
from ingest.margins import with_references, wording_of_margins
from ingest.options import find_options
from ingest.outline import Paragraph, find_outline
from ingest.reading import Block, Mark, Reading, UnreadableFile
from ingest.sentences import find_chunks, find_sentences
from ingest.tables import with_headings
from retrieval.contract_text import Caution, ContractText, Signing, Span

_LIGATURES = re.compile("[\ufb00-\ufb06]")
_UNPRINTED = re.compile("\u00ad\\s*|[\x00-\x08\x0e-\x1f\x7f\u200b\u2060\ufeff\ud800-\udfff]")


def assemble(reading: Reading) -> ContractText:
    """Adds to the reading's warnings, if part of the file turns out to be no part of the contract."""
    blocks = _contract_blocks(reading)
    pieces: list[str] = []
    paragraphs: list[Paragraph] = []
    page_starts: list[int] = []
    furniture: list[tuple[int, str]] = []
    echoes: list[Span] = []
    signings: list[Signing] = []
    length = 0
    for block in blocks:
        if not (text := block.text):
            continue
        if block.is_furniture:
            furniture.append((length, text))
            continue
        continues = block.continues and bool(paragraphs)
        joint = line_joint(pieces[-1], text) if continues else "\n\n" if pieces else ""
        start = length + len(joint)
        page_starts += [start] * ((block.page or 0) - len(page_starts))
        if continues:
            paragraphs[-1] = paragraphs[-1]._replace(text=paragraphs[-1].text + joint + text, heads_columns=False)
        else:
            paragraphs.append(
                Paragraph(start, text, block.is_heading, block.is_numbered, block.is_whole, block.heads_columns)
            )
        if block.echoes:
            echoes += [Span(start + each.start, start + each.end) for each in block.echoes]
        if block.signing:
            signings.append(Signing(*(_span_of(words, text, start) for words in block.signing)))
        pieces += [joint, text]
        if (length := start + len(text)) > LONGEST_TEXT and echoes:  # a table grows by its headings
            raise UnreadableFile(TOO_LONG)
    content = "".join(pieces)
    listed = contents_positions(paragraphs)
    body = [paragraph for position, paragraph in enumerate(paragraphs) if position not in listed]
    outline, options = find_outline(body), find_options(content, body)
    sentences = _without(find_sentences(content, body, outline), options.passed_over)
    # A text of nothing but headings is still searched and quoted.
    sentences = sentences or [Span(each.start, each.end) for each in paragraphs]
    return ContractText(
        content,
        page_starts,
        outline.clauses,
        sentences,
        find_chunks(sentences, outline),
        furniture,
        tuple(reading.ocr_pages),
        echoes=echoes,
        unticked=sorted(options.unticked),
        cautions=list(_cautions(reading.marks, content, page_starts)),
        signings=signings,
        margins=wording_of_margins(blocks),
    )


def _contract_blocks(reading: Reading) -> list[Block]:
    texts = [tidy(block.text) for block in reading.blocks]
    mend = _word_mender(texts)
    blocks = [
        block if (mended := mend(text)) == block.text else replace(block, text=mended)
        for block, text in zip(reading.blocks, texts, strict=True)
    ]
    own = without_certificates(blocks)
    # A certificate that was uploaded by itself is all that there is to read.
    if own is not blocks and any(not (block.is_furniture or block.signing) for block in own):
        blocks = own
        reading.warnings += [LEFT_OUT] * (LEFT_OUT not in reading.warnings)
    if any(block.row for block in blocks):
        blocks = list(with_headings(blocks, lambda text: mend(tidy(text))))
    return with_references(blocks)


def _span_of(words: str, text: str, start: int) -> Span:
    return Span(at := start + text.index(words), at + len(words))


def _without(sentences: list[Span], left_out: list[Span]) -> list[Span]:
    def is_inside(sentence: Span) -> bool:
        at = bisect_right(left_out, sentence.start, key=lambda span: span.start)
        return at > 0 and sentence.end <= left_out[at - 1].end + 1

    return [each for each in sentences if not is_inside(each)] if left_out else sentences


def _cautions(marks: list[Mark], content: str, page_starts: list[int]) -> Iterator[Caution]:
    """Where a mark's words cannot be found again, as when a table has parted them, it is about its whole page."""
    for mark in marks:
        if mark.page <= len(page_starts):
            start, end = [*page_starts, len(content)][mark.page - 1 : mark.page + 1]
            words = r"\W*".join(re.findall(r"\w+", tidy(mark.words)))
            found = [match.span() for match in re.compile(words).finditer(content, start, end)] if words else []
            yield from (Caution(*span, mark.caution) for span in found or [(start, end)])


def line_joint(before: str, after: str) -> str:
    """What replaces a line break. It stays after a hyphen, which may or may not belong to the word."""
    if before.endswith(("-", "\u2010")) and before[-2:-1].isalnum() and after[:1].isalnum():
        return "\n"
    if after[:1] < "\u2e80":  # no script before this one runs its words together
        return " "
    unspaced = all(unicodedata.east_asian_width(character) in "WF" for character in before[-1:] + after[:1])
    is_hangul = "\uac00" <= after[:1] <= "\ud7a3"
    return "" if unspaced and not is_hangul else " "


def tidy(text: str) -> str:
    if not text.isprintable():
        text = _UNPRINTED.sub("", text)
    if not text.isascii():
        text = _LIGATURES.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
        text = unicodedata.normalize("NFC", text).replace("\u2010", "-")
    if text.isprintable() and "  " not in text:
        return text.strip()
    return "-\n".join(" ".join(part.split()) for part in text.split("-\n")).strip()


def _word_mender(texts: list[str]) -> Callable[[str], str]:
    """Settles a line-end hyphen where the contract spells the word elsewhere, and leaves it where not."""
    if not any("-\n" in text for text in texts):
        return str
    spellings = {word.strip("\"'“”‘’()[].,;:") for word in set(" ".join(texts).lower().split(" "))}

    def mend(text: str) -> str:
        first, *others = text.split("-\n")
        for other in others:
            head = re.split(r"[^\w-]", first[-40:])[-1].lower()
            tail = re.split(r"[^\w-]", other[:40], maxsplit=1)[0].lower()
            is_figure = head[-1:].isdigit() or tail[:1].isdigit()
            joint = "-" if is_figure or f"{head}-{tail}" in spellings else "" if head + tail in spellings else "-\n"
            first += joint + other
        return first

    return mend
