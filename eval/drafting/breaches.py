"""Plants breaches in a real contract, at the passages that CUAD's lawyers marked, and saves it as a Word file."""

import io
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple
from xml.sax.saxutils import escape
from zipfile import ZipFile

from eval.datasets.cuad import CuadContract
from eval.measures import letters

_NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_RUN = 53  # characters; an edited file's paragraphs are in many runs
_COUNT = r"(?P<words>\b(?:one hundred (?:and )?)?[a-z]+(?:-[a-z]+)? )?\(?\b(?P<figures>\d+)\)?"
_LAWS = "Delaware|New York|California"


class Planted(NamedTuple):
    rule: str
    paragraph: int


Planter = Callable[[str], str]


def plant_breaches(
    contract: CuadContract, paragraphs: list[str], playbook: str, us: str, them: str
) -> tuple[list[str], list[Planted]]:
    """By plain patterns, which share nothing with Pincite's readers. `us` and `them` are the contract's words."""
    is_buying = playbook == "vendor"
    planters: list[tuple[str, str, Planter]] = [
        ("GOVERNING_LAW", "governing_law", lambda words: re.sub(_LAWS, "Nevada", words)),
        ("ASSIGNMENT", "anti_assignment", _for_one(r"Neither party (may|shall|will)", rf"{_capital(us)} \1 not", them)),
        ("LIABILITY_CAP", "liability_cap", _for_one(r"(?:either|each) party(?=['’]s[^.]*exceed)", them, us)),
    ]
    if is_buying:
        planters += [
            ("TIME_TO_PAY", "", _period(r"days[^.]{0,40}invoice", "ten", 10)),
            ("RENEWAL", "renewal_notice", _period(r"days", "one hundred eighty", 180)),
            ("RENEWAL", "renewal_term", _period(r"year (?:\w+ )?(?:periods|terms)", "three", 3)),
            ("NOTICE_PERIOD", "termination_for_convenience", _for_one(r"Either party(?= may)", _capital(them), us)),
        ]
    else:
        planters += [
            ("PROMPT_PAYMENT", "", _period(r"days[^.]{0,40}invoice", "one hundred twenty", 120)),
            ("THEIR_NOTICE", "termination_for_convenience", _period(r"days", "ten", 10)),
        ]
    changed, planted = list(paragraphs), []
    for rule, clause_type, planter in planters:
        marked = [letters(each)[:60] for each in contract.passages.get(clause_type, []) if len(each) > 30]
        for at, words in enumerate(changed):
            is_there = (
                any(each in letters(words) for each in marked)
                if clause_type
                else re.search(r"(?i)\b(?:pay|due)", words)
            )
            if is_there and (new := planter(words)) != words:
                changed[at] = new
                planted.append(Planted(rule, at))
                break
    return changed, planted


def word_file(paragraphs: Sequence[str]) -> bytes:
    def runs(words: str) -> str:
        parts = (escape(words[at : at + _RUN]) for at in range(0, len(words), _RUN))
        return "".join(f'<w:r><w:t xml:space="preserve">{each}</w:t></w:r>' for each in parts)

    body = "".join(f"<w:p>{runs(each)}</w:p>" for each in paragraphs)
    main = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
    link = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"
    with ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(
            "[Content_Types].xml",
            f'<Types xmlns="{_PACKAGE}/content-types">'
            '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
            f'<Override PartName="/word/document.xml" ContentType="{main}"/></Types>',
        )
        archive.writestr(
            "_rels/.rels",
            f'<Relationships xmlns="{_PACKAGE}/relationships">'
            f'<Relationship Id="rId1" Type="{link}" Target="word/document.xml"/></Relationships>',
        )
        archive.writestr(
            "word/document.xml", f'<w:document xmlns:w="{_NAMESPACE}"><w:body>{body}</w:body></w:document>'
        )
    return file.getvalue()


def _period(unit: str, words: str, figures: int) -> Planter:
    def restated(old: re.Match[str]) -> str:
        is_spelt = old["words"] and "(" in old[0]
        return f"{words} ({figures})" if is_spelt else old[0].replace(old["figures"], str(figures))

    return lambda paragraph: re.sub(rf"{_COUNT}(?=[ -]{unit})", restated, paragraph, count=1)


def _for_one(mutual: str, one_sided: str, other: str) -> Planter:
    def plant(paragraph: str) -> str:
        changed, count = re.subn(mutual, one_sided, paragraph, count=1, flags=re.IGNORECASE)
        return re.sub(r"(?i)\bthe other(?: party)?\b", other, changed, count=1) if count else paragraph

    return plant


def _capital(words: str) -> str:
    return words[0].upper() + words[1:]
