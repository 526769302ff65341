"""Cuts paragraphs into the sentences that answers quote, and groups those into chunks."""

import re
from collections.abc import Iterator

from ingest.outline import Outline, Paragraph
from retrieval.contract_text import Span

LONGEST_SENTENCE = 900  # characters; a longer one is cut at its own joints
LONGEST_CHUNK = 1000  # about the 256 tokens that small embedding models read
_SHORTEST_CHUNK = 350  # below this, a chunk goes on into the next clause

_NOT_A_DAY = (
    r"(?!(?<=\d\.) (?:Jan|Feb|M[aä]r|Apr|Ma[iy]|Ju[nl]|Aug|Sep|O[ck]t|Nov|De[cz])\w* \d{4})"  # "14. March 2024"
)
_STOP = re.compile(
    r"[.!?]"
    + _NOT_A_DAY
    + r"""["”’')\]]*\s+(?=["“‘(\[]?[^\W\d_a-z]|\d+\.\d*\s+[A-Z]|\(\w{1,4}\)\s+[A-Z])|[。！？।؟]\s*"""
)
_ABBREVIATION = re.compile(
    r"""(?:\b(?:inc|ltd|corp|co|no|nos|mr|mrs|ms|dr|st|jr|sr|sec|art|para|vs?|cf|etc|approx|pty|pte|bros|reg|ave
        |jan|feb|aug|sept?|oct|nov|dec|ref|supp|stat|cal|del|civ|seq|mio|mrd|rs|cr)
      |(?:\b[a-z]\.)+[a-z]   # U.S., e.g., L.L.C.
      |(?<![\w’'])(?<!exhibit\s)(?<!schedule\s)(?<!annex\s)(?<!appendix\s)(?<!party\s)[a-z]  # an initial
    )$""",
    re.IGNORECASE | re.VERBOSE,
)
_FIRST_WORD = re.compile(r"(?:The|This|Each|Either|Neither|In|If|Any|All|No|Such|Upon|Notwithstanding)\s")
_LETTER_OR_FIGURE = re.compile(r"[^\W_]")
_OPTION = re.compile(r"[☐☒☑]|(?:\[ ?[xX]? ?\]|\( (?:[xX] )?\)) [A-Z]")
_BEFORE_OPTION = re.compile(rf"\. (?={_OPTION.pattern})")
# Where a long sentence may be cut, best first.
_JOINTS = [
    re.compile(pattern)
    for pattern in (
        r"[;:]\s+",
        r",\s+(?=(?:and |or )?\(\w{1,4}\)|provided\b|except\b|unless\b)",
        r"[,，、]\s*(?!\d)",
        r"\s+",
        r"(?<=.)",
    )
]


def find_sentences(content: str, paragraphs: list[Paragraph], outline: Outline) -> list[Span]:
    sentences: list[Span] = []
    for paragraph, body_start in zip(paragraphs, outline.body_starts, strict=True):
        body = Span(body_start, paragraph.end)
        for span in [] if paragraph.heads_columns else [body] if paragraph.is_whole else _by_option(content, body):
            if _LETTER_OR_FIGURE.search(content, *span):
                sentences.extend(_cut(content, span))
    rows = {paragraph.end for paragraph in paragraphs if paragraph.is_whole}
    return list(_join_short_lists(content, sentences, rows))


def find_chunks(sentences: list[Span], outline: Outline) -> list[Span]:
    """Each chunk is whole sentences, begins with its clause's number and heading, and prefers to end with a clause."""
    clauses = iter(outline.clauses)
    upcoming = next(clauses, None)
    chunks: list[Span] = []
    for sentence in sentences:
        start, opens_top_clause, opens_clause = sentence.start, False, False
        while upcoming and upcoming.start <= sentence.start:
            if not chunks or upcoming.start >= chunks[-1].end:
                if sentence.start - upcoming.start < _SHORTEST_CHUNK:
                    start = min(start, upcoming.start)
                opens_clause = True
                opens_top_clause |= upcoming.parent is None and upcoming.label is not None
            upcoming = next(clauses, None)
        if (
            not chunks
            or opens_top_clause
            or sentence.end - chunks[-1].start > LONGEST_CHUNK
            or (opens_clause and chunks[-1].end - chunks[-1].start >= _SHORTEST_CHUNK)
        ):
            chunks.append(Span(start, sentence.end))
        else:
            chunks[-1] = Span(chunks[-1].start, sentence.end)
    return chunks


def _by_option(content: str, body: Span) -> Iterator[Span]:
    start = body.start
    for stop in _BEFORE_OPTION.finditer(content, *body):
        yield from _split(content, Span(start, stop.start() + 1))
        start = stop.end()
    yield from _split(content, Span(start, body.end))


def _split(content: str, body: Span) -> Iterator[Span]:
    start = body.start
    for stop in _STOP.finditer(content, body.start, body.end):
        before = content[max(start, stop.start() - 12) : stop.start()]
        if _ABBREVIATION.search(before) and not _FIRST_WORD.match(content, stop.end()):
            continue
        if stop[0][0] == "?" and content.startswith(("Yes", "No "), stop.end()):  # a form's question, and its boxes
            continue
        if stop.start() - start < 8 and stop[0][0] == ".":  # a number inside the paragraph, such as "7.2."
            continue
        yield Span(start, stop.start() + len(stop[0].rstrip()))
        start = stop.end()
    yield Span(start, body.end)


def _cut(content: str, span: Span) -> Iterator[Span]:
    start = span.start
    while span.end - start > LONGEST_SENTENCE:
        # Aim at equal pieces, so that the last is not a scrap.
        pieces = -((start - span.end) // LONGEST_SENTENCE)
        ideal = start + (span.end - start) // pieces
        window = (start + 200, min(start + LONGEST_SENTENCE, span.end - 120))
        joints = next(found for joint in _JOINTS if (found := list(joint.finditer(content, *window))))
        joint = min(joints, key=lambda match: abs(match.end() - ideal))
        yield Span(start, joint.start() + len(joint[0].rstrip()))
        start = joint.end()
    yield Span(start, span.end)


def _join_short_lists(content: str, sentences: list[Span], rows: set[int]) -> Iterator[Span]:
    """Keeps "shall not:" with its items where they fit in one quote, as an item alone can mean the opposite."""
    position = 0
    while position < len(sentences):
        first = sentences[position]
        last = position
        if content[first.end - 1] == ":" and first.end - first.start > 15:
            last += 1
            while last < len(sentences) - 1 and _is_unfinished(content, sentences[last]):
                last += 1
                if sentences[last].end - first.start > LONGEST_SENTENCE:
                    break
            fits = last < len(sentences) and sentences[last].end - first.start <= LONGEST_SENTENCE
            # "agree as follows:" leads into the clauses themselves, whose headings stand between.
            if not fits or sentences[position + 1].start - first.end > 10 or _opens_the_body(content, first):
                last = position
            elif sentences[last].end in rows or _OPTION.match(content, sentences[position + 1].start):
                last = position  # the first row or option is no more the answer than the others
        yield Span(first.start, sentences[last].end)
        position = last + 1


def _is_unfinished(content: str, sentence: Span) -> bool:
    return content.endswith((";", ",", ":", " and", " or"), sentence.start, sentence.end)


def _opens_the_body(content: str, sentence: Span) -> bool:
    return re.search(r"(?i)\bagree[sd]?\b.{0,20}(?:follows|following):$", content[slice(*sentence)]) is not None
