"""Takes out the certificate that an e-signature service adds to a contract, but for who signed and when."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from ingest.numbering import number_at
from ingest.reading import Block

LEFT_OUT = "An e-signature certificate is not read as part of the contract. Its signers and their dates were kept."

_TITLE = re.compile(
    r"""(?:[\w.]+\ ){0,3}?
    (?: certificate\ of\ (?:completion|signature|signing|authenticity) | audit\ (?:trail|report|log) | document\ history
      | (?:e-?)?(?:signature|signing|completion)\ (?:certificate|log|summary|record)
      | electronic\ records?\ and\ signatures?\ disclosure | consumer\ disclosure )
    (?![a-z,]|\.?\ (?-i:[a-z]))""",
    re.IGNORECASE | re.VERBOSE,
)
# A builder's certificate of completion has none of these.
_CUES = re.compile(
    r"""envelope\ (?:id|originator|summary|sent)|(?:signer|witness|notary|carbon\ copy|payment|delivery)\ events
    |\btimestamps?\b|\bip:|using\ ip|ip\ address|security\ level|signature\ adoption|transaction\ id|time\ source
    |document\ (?:id|history|created|emailed|completed|ref)|sent\ for\ signature|e-signed|\bviewed(?::|\ by)
    |\bsent:|\bsigned:|e-?mail\ verified|(?:agreement|document\ has\ been)\ completed|(?<=\d\ |[ap]m)\ ?(?:utc|gmt)\b
    |docusign|adobe\ (?:acrobat\ )?sign|hellosign|dropbox\ sign|pandadoc|signnow|signing\ system
    |paper\ (?:cop(?:y|ies)|format)|withdraw\w*\ (?:your\ )?consent|notices\ (?:and\ disclosures|electronically)
    |electronic\ record\ and\ signature|hardware\ and\ software""",
    re.IGNORECASE | re.VERBOSE,
)
_WORD = r"(?!Sign|Sent|Date|IP\b|Email)[A-ZÀ-Þ][^\W\d_]*(?:\.|['’-][^\W\d_]+)?(?![\w@])"
_NAME = rf"(?P<name>{_WORD}(?: (?:(?:de|van|von|der|del|la) )*{_WORD}){{1,3}})"
_DATE = re.compile(
    r"\d{4}-\d\d-\d\d|\d\d? ?[/.] ?\d\d? ?[/.] ?\d{4}|\d\d?[ -][A-Z][a-z]{2,8},?[ -]\d{4}"
    r"|[A-Z][a-z]{2,8}\.? \d\d?,? \d{4}"
)
_SIGNED_BY = re.compile(rf"(?i:signed by):? {_NAME}")
_HAS_SIGNED = re.compile(rf"{_NAME}(?: \([^()]*\))? (?:has )?(?:e-)?signed\b(?! by)")
_SIGNED_ON = re.compile(r"(?i:\bsigned(?: on| at)?:?)(?: ·)? (?=\d|[A-Z][a-z]+\.? \d)")
_OPENS_WITH_NAME = re.compile(rf"(?:Signer(?: Name)?:? (?:· )?(?!Events))?{_NAME}(?= ·| \S+@| Sign| Email| Sent|$)")
_NO_PERSON = re.compile(
    r"(?i)\b(?:events?|certificate|signature|electronic|security|record|tracking|envelope|status|disclosure|document"
    r"|timestamp|inc|ltd|llc|address|verification|reference)\b"
)
_BEGINS_SIGNERS = re.compile(r"(?i)signer (?:events|details)|signers?\b.*\btimestamp")
_FEWEST_CUES = 2
_NEAR = 25  # blocks


def without_certificates(blocks: list[Block]) -> list[Block]:
    """The same list, if there is none."""
    kept: list[Block] = []
    done = 0
    for at in range(len(blocks)):
        if at >= done and _opens_one(blocks, at):
            start, end = _start_of(blocks, at, done), _end_of(blocks, at)
            kept += [*blocks[done:start], *_signings([each for each in blocks[start:end] if not each.is_furniture])]
            done = end
    return kept + blocks[done:] if done else blocks


def _cues_in(blocks: list[Block]) -> int:
    return len({cue.lower() for block in blocks for cue in _CUES.findall(block.text)})


def _opens_one(blocks: list[Block], at: int) -> bool:
    block = blocks[at]
    if block.text[:1].isdigit() or not _TITLE.match(block.text):
        return False
    near = [each for each in blocks[at : at + _NEAR] if each.page == block.page]
    clauses = next((position for position, each in enumerate(near) if _is_a_clause(each)), len(near))
    return _cues_in(near[:clauses]) > _FEWEST_CUES


def _is_a_clause(block: Block) -> bool:
    number = number_at(block.text)
    return number is not None and number.is_marked and number.kind != "item" and not _DATE.match(block.text)


def _start_of(blocks: list[Block], title: int, done: int) -> int:
    """Some services set the document's name and a date above their title."""
    start, page = title, blocks[title].page
    while page and start > done and blocks[start - 1].page == page:
        start -= 1
    above = " ".join(block.text for block in blocks[start:title])
    return start if len(above) < 150 and not re.search(r"(?i)\bsign(?:ed|ature)|/s/|by:|[a-z]\.$", above) else title


def _end_of(blocks: list[Block], title: int) -> int:
    """Another contract may follow it in the file."""
    end = title
    for page, group in groupby(blocks[title:], lambda block: block.page):
        own = list(group)
        body = [block for block in own if not block.is_furniture]
        if page is None:
            own = own[: next((at for at, block in enumerate(own) if _is_a_clause(block)), len(own))]
            return title + max(at for at, block in enumerate(own) if not at or _cues_in([block])) + 1
        needed = _FEWEST_CUES if sum(len(block.text) for block in body) > 400 else 1
        has_clauses = sum(map(_is_a_clause, body)) > 0 and _cues_in(body) <= 2 * _FEWEST_CUES
        if end > title and body and (_cues_in(body) < needed or has_clauses):
            break
        end += len(own)
    return end


def _signings(blocks: list[Block]) -> Iterator[Block]:
    """A line for each signer, in the certificate's own words: the name, and then the date."""
    signer, seen = "", set()
    blocks = [Block(event, block.page) for block in blocks for event in _events(block.text)]
    for at, block in enumerate(blocks):
        text = block.text
        if _BEGINS_SIGNERS.match(text):
            signer = ""
        elif not signer and (named := _OPENS_WITH_NAME.match(text)) and not _NO_PERSON.search(named["name"]):
            signer = named["name"]
        if (by := _SIGNED_BY.search(text) or _HAS_SIGNED.search(text)) and not _NO_PERSON.search(by["name"]):
            following = " ".join(each.text for each in blocks[at + 1 : at + 2])
            date = _DATE.search(text) or _DATE.search(following) or _DATE.search(blocks[at - 1].text)
            signer, words = by["name"], date and f"{by[0]} · {date[0]}"
        elif signer and (on := _SIGNED_ON.search(text)) and (date := _DATE.match(text, on.end())):
            words = f"{signer} · {text[on.start() : date.end()]}"
        else:
            continue
        if words and date and signer not in seen:
            seen.add(signer)
            yield Block(words, block.page, is_whole=True, signing=(signer, date[0]))
        signer = ""


def _events(text: str) -> list[str]:
    """The evenly spaced lines of a history come as one paragraph."""
    signed = [each.start() for each in _SIGNED_BY.finditer(text)]
    if "signature date" in text.lower() or (len(signed) > 1 and not _DATE.search(text, 0, signed[0])):
        cuts = signed
    else:
        cuts = [each.start() for each in _DATE.finditer(text)] if signed and _DATE.match(text) else []
    return [text[start:end] for start, end in pairwise([0, *cuts, len(text)]) if start < end]
