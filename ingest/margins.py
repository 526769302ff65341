"""What a contract's running headers and footers say: their wording, and any reference number that only they give."""

import re
from collections import Counter, defaultdict

from ingest.reading import Block

_CODE = r"(?=[A-Za-z/._-]{0,16}\d)[A-Z\d][\w/.-]{2,40}(?<![.-])"
_KINDS = (
    "contract|agreement|order|quote|quotation|licen[cs]e|lease|policy|project|tender|account|sow|msa|nda|p\\.?o\\.?"
)
REFERENCE = re.compile(
    rf"""\b(?: (?:[A-Z][a-z]+\ )?(?i:{_KINDS})\ ?(?i:n[or]\b\.?|n[°º]|number|\#|id\b|ref(?:erence)?\b\.?|(?=:))
             | (?i:(?:our\ |your\ |document\ )?ref(?:erence)?\b\.?(?:\ no\b\.?|\ number)?)
             | (?i:contract|agreement)(?=\ [A-Z]+[-/])
             | (?:[A-Z][a-z]+\ )?(?i:order|quote|quotation|sow|p\.?o\.?)(?=\ [A-Z/-]{{0,6}}\d{{5}}) )
         [ :#.·–]*{_CODE}
      | (?<![\w/-])[A-Z]{{2,6}}[-/](?:19|20)\d\d[-/]\d{{2,8}}(?![\w/-])   # with no label, as in MSA-2031-042""",
    re.VERBOSE,
)
_PAGE_COUNT = re.compile(
    r"(?i)<page>|\bpage\b(?: ?[\divx]{1,4}\b)?(?: ?(?:of\b|/)(?: ?\d{1,4})?)?|\b\d{1,3} of \d{1,3}\b"
)
_MOST_REFERENCES = 50
_EDGES = " -–—|·•,:[]()"
_FIGURE = re.compile(r"(\d+)")


def with_references(blocks: list[Block]) -> list[Block]:
    """Each stands once in the text, before the first paragraph that begins on its page."""
    first_seen: dict[str, Block] = {}
    for block in blocks:
        if block.is_furniture and block.is_margin:
            first_seen.setdefault(block.text, block)
    found: dict[str, int | None] = {}
    for text, block in first_seen.items():
        for match in REFERENCE.finditer(text):
            found.setdefault(match[0], block.page)
    if not found:
        return blocks
    shapes = Counter(_FIGURE.sub("", words) for words in found)
    blocks, body = list(blocks), "\n".join(block.text for block in blocks if not block.is_furniture)
    for words, page in list(found.items())[:_MOST_REFERENCES][::-1]:
        # A code that counts up with the pages is a stamp.
        if shapes[_FIGURE.sub("", words)] <= 2 and words not in body:
            opening = (at for at, each in enumerate(blocks) if not (each.is_furniture or each.continues))
            at = next((at for at in opening if (blocks[at].page or 0) >= (page or 0)), len(blocks))
            blocks.insert(at, Block(words, blocks[min(at, len(blocks) - 1)].page, is_whole=True))
    return blocks


def without_page_count(line: str) -> str:
    return _PAGE_COUNT.sub("", line)


def wording_of_margins(blocks: list[Block]) -> list[str]:
    """Each header and footer once, without the figures that count the pages."""
    lines = dict.fromkeys(block.text for block in blocks if block.is_furniture and block.is_margin)
    alike: dict[str, list[list[str]]] = defaultdict(list)
    for line in lines:
        parts = _FIGURE.split(without_page_count(line))
        alike["0".join(parts[::2])].append(parts)
    wordings = []
    for variants in alike.values():
        fixed = "".join(column[0] * (len(set(column)) == 1) for column in zip(*variants, strict=False))
        if re.search(r"[^\W\d_]{2}", words := " ".join(fixed.split()).strip(_EDGES)) and words.strip("ivx"):
            wordings.append(words)
    return list(dict.fromkeys(wordings))
