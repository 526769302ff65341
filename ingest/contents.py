"""Finds a table of contents, so that it is never cited in place of the clause that it lists."""

import re

from ingest.numbering import has_verb, number_at
from ingest.outline import Paragraph

_TITLE = re.compile(r"(?:table\s+of\s+)?contents\b|index$", re.IGNORECASE)
_LEADER = re.compile(r"\.\s?\.\s?\.\s?\.[\s·]*[A-Z]?-?\d{1,3}\b")
_LAST_FIGURE = re.compile(r"[^\W\d][.)]?\s(?:·\s)?\d{1,3}$")
_WORD = re.compile(r"[^\W\d]+")
_FEWEST_ENTRIES = 4


def contents_positions(paragraphs: list[Paragraph]) -> set[int]:
    """Positions of the paragraphs that only list headings which the text has again further on."""
    has_page = [_refers_to_page(paragraph.text) for paragraph in paragraphs]
    if sum(has_page) < _FEWEST_ENTRIES and not any(_TITLE.match(paragraph.text) for paragraph in paragraphs):
        return set()
    keys = [_key(paragraph.text) for paragraph in paragraphs]
    last_seen = {key: position for position, key in enumerate(keys)}
    listed: set[int] = set()
    run: list[int] = []
    run_keys: set[str] = set()

    def end_run() -> None:
        if len(run) >= _FEWEST_ENTRIES:
            listed.update(entries_of_run())
        run.clear()
        run_keys.clear()

    def entries_of_run() -> range:
        repeated = [at for at in run if keys[at] and last_seen[keys[at]] > run[-1]]
        paged = [at for at in run if has_page[at]]
        titled = [at for at in run if _TITLE.match(paragraphs[at].text)]
        numbered = [at for at in repeated if number_at(paragraphs[at].text)]
        # A fee table's rows end in numbers too, but nothing after it repeats them as clauses.
        entries = sorted({*repeated, *paged}) if titled else numbered if len(paged) >= _FEWEST_ENTRIES else []
        entries = [at for at in entries if not titled or at >= titled[0]]
        return range(min([*titled, entries[0]]), entries[-1] + 1) if len(entries) >= _FEWEST_ENTRIES else range(0)

    for position, paragraph in enumerate(paragraphs):
        text = paragraph.text
        is_prose = not has_page[position] and len(text) > 100 and has_verb(text)
        body_begins = not has_page[position] and keys[position] in run_keys and number_at(text)
        if is_prose or body_begins:
            end_run()
        if not is_prose:
            run.append(position)
            run_keys.add(keys[position])
    end_run()
    return listed


def _refers_to_page(text: str) -> bool:
    return bool(_LAST_FIGURE.search(text[-12:]) or ((".." in text or ". ." in text) and _LEADER.search(text)))


def _key(text: str) -> str:
    """What an entry and its clause have in common: the number, or else the first words."""
    if (number := number_at(text)) and number.kind != "item":
        return number.text
    return " ".join(_WORD.findall(text[:60].casefold())[:3])
