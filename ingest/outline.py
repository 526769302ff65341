"""Finds the clauses of a text and how they nest."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ingest.headings import heading_at, may_stand_alone
from ingest.numbering import Number, has_verb, looks_like_heading, number_at, sub_clause_at
from ingest.reading import CELL_BREAK
from retrieval.contract_text import Clause
from retrieval.numerals import roman_value

_ENDS_THE_CLAUSES = re.compile(
    r"""IN\ WITNESS\b | (?:signed|executed)\ (?:as\ a\ deed|for\ and\ on\ behalf|(?:by|for)\b(?=\ (?-i:[^a-z])))
      | (?:agreed|accepted)(?:\ to)?\ and\ (?:agreed|accepted)\b | (?:by:\s*)?/s/
      | \W*signatures?\ (?:pages?\ )?(?:to\ )?follows?\b | [^·]{3,60}\ ·\ signed:""",
    re.IGNORECASE | re.VERBOSE,
)
_ENDS_THE_RECITALS = re.compile(r"NOW,? THEREFORE\b|(?:IT IS|THE PARTIES) (?:HEREBY )?AGREED?\b", re.IGNORECASE)
_FIGURES = re.compile(r"([0-9]{1,3}(?:\.[0-9]{1,3}){0,8})\.? ")
# How deep each kind sits. Decimals add their number of parts; items nest by the order in which styles appear.
_ATTACHMENT, _ARTICLE, _HEADING, _DECIMAL, _RUN_IN, _ITEM = 0, 1, 2, 2, 19, 20
_LOOK_AHEAD = 60  # paragraphs
_LIST_STEP, _LONGEST_ENTRY = 2, 200  # paragraphs and characters from one entry in a list of attachments to the next


class Paragraph(NamedTuple):
    start: int
    text: str
    is_heading: bool = False
    is_numbered: bool = False
    is_whole: bool = False  # one sentence, as a table's row is
    heads_columns: bool = False  # the rows under it repeat it, so it is never quoted alone

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def number(self) -> Number | None:
        if self.is_numbered and (figures := _FIGURES.match(self.text)):
            return Number("decimal", figures[1], figures.end())
        return number_at(self.text)


class Outline(NamedTuple):
    clauses: list[Clause]
    body_starts: list[int]  # for each paragraph, the offset after its number and heading


@dataclass
class _Open:
    position: int
    depth: int
    style: str = ""
    ordinal: int = 0

    @property
    def is_decimal(self) -> bool:
        return _DECIMAL < self.depth < _RUN_IN


def find_outline(paragraphs: list[Paragraph]) -> Outline:
    builder = _Builder(paragraphs)
    body_starts = [builder.read(position) for position in range(len(paragraphs))]
    builder.close_from(0)
    return Outline(builder.clauses, body_starts)


def _numbers_of(paragraphs: list[Paragraph]) -> Iterator[Number | None]:
    last_decimal = None
    for paragraph in paragraphs:
        number = paragraph.number() or sub_clause_at(paragraph.text, last_decimal)
        if number and number.kind == "decimal" and number.is_marked:
            last_decimal = number
        yield number


class _Builder:
    def __init__(self, paragraphs: list[Paragraph]) -> None:
        self.paragraphs = paragraphs
        self.numbers = list(_numbers_of(paragraphs))
        self.at = 0  # the paragraph being read
        self.clauses: list[Clause] = []
        self.open: list[_Open] = []
        self.read_to = 0
        self.last_whole_number = 0
        self.attachments = [at for at, number in enumerate(self.numbers) if number and number.kind == "attachment"]
        self.last_named = {self._name_at(at): at for at in self.attachments}
        self.last_listed = -_LOOK_AHEAD  # the paragraph that was last an entry in a list of attachments
        self.awaits_heading = False  # "ARTICLE IV" stood alone, so the next line may be its heading
        self.heading_above: str | None = None  # a heading set on its own line above the number

    def read(self, position: int) -> int:
        """Places one paragraph in the outline, and returns where its body begins."""
        self.at, paragraph, number = position, self.paragraphs[position], self.numbers[position]
        awaited, self.awaits_heading = self.awaits_heading, False
        above, self.heading_above = self.heading_above, None
        taken = 0
        # "7.2 (a) The Supplier…" and "7.2 Fees. (a) The Supplier…" open two clauses.
        while number and (number.kind == "item" or not taken):
            rest = paragraph.text[taken + number.length :]
            heading, length = heading_at(rest, is_expected=number.kind != "item", is_styled=paragraph.is_heading)
            if paragraph.is_whole and number.kind != "attachment":
                heading, length = None, 0
            if heading and length == len(rest) and not looks_like_heading(heading) and self._has_nothing_under(number):
                heading, length = None, 0  # "12. Vermont law applies." is the clause itself
            if not self._open_numbered(number, heading or above, paragraph.start + taken):
                break
            self.awaits_heading, above = not rest, None
            taken += number.length + length
            number = number_at(rest[length:])
        taken = taken or self._read_unnumbered(paragraph, awaited)
        self.read_to = paragraph.end
        return paragraph.start + taken

    def _has_nothing_under(self, number: Number) -> bool:
        if number.kind != "decimal":
            return False
        following = self.numbers[self.at + 1 : self.at + 2]
        return all(each and each.kind == "decimal" and len(each.parts) <= len(number.parts) for each in following)

    def _read_unnumbered(self, paragraph: Paragraph, awaited: bool) -> int:
        text = paragraph.text
        if _ENDS_THE_CLAUSES.match(text) or (_ENDS_THE_RECITALS.match(text) and not self.last_whole_number):
            self._close_at_depth(_ARTICLE)
            return 0
        if paragraph.is_whole:
            return 0
        heading, length = heading_at(text, is_expected=awaited, is_styled=paragraph.is_heading)
        if heading and awaited:
            position = self.open[-1].position
            self.clauses[position] = self.clauses[position]._replace(heading=heading)
            return length
        numbered = any(entry.is_decimal for entry in self.open)
        if heading and length == len(text) and may_stand_alone(text) and self._heads_something():
            if not text.isupper() and self._next_clause_lacks_heading():
                self.heading_above = heading
                return length
            if paragraph.is_heading or (text.isupper() and (not numbered or self._numbering_has_ended())):
                self._open(None, heading, paragraph.start, _HEADING)
                return length
        if not awaited:
            self._close_finished_lists()
        if heading and length < len(text) - 60 and not numbered and heading.count(" ") < 5 and has_verb(text):
            self._open(None, heading, paragraph.start, _RUN_IN if self.open else _HEADING, style="run-in")
        return 0

    def _heads_something(self) -> bool:
        """Names on a cover page or in a signature block are followed by more scraps, not by terms."""
        for position in range(self.at + 1, min(self.at + 3, len(self.paragraphs))):
            following, number = self.paragraphs[position], self.numbers[position]
            if number:
                return number.is_marked and number.kind != "attachment"
            if len(following.text) > 90 or has_verb(following.text) or following.text.endswith((".", "。")):
                return True
            if CELL_BREAK in following.text:
                return ":" not in following.text
            if not following.is_heading:
                break
        return False

    def _numbering_has_ended(self) -> bool:
        """A contract with headings and no numbers may still have a numbered list, which the next heading ends."""
        is_list = not any(self.clauses[entry.position].heading for entry in self.open if entry.is_decimal)
        return is_list and next(self._decimals_ahead(), [1]) == [1]

    def _next_clause_lacks_heading(self) -> bool:
        number = self.numbers[self.at + 1]
        if not number or number.kind != "decimal" or number.parts != [self.last_whole_number + 1]:
            return False
        rest = self.paragraphs[self.at + 1].text[number.length :]
        return len(rest) > 60 and heading_at(rest, is_expected=True, is_styled=False)[0] is None

    def _close_finished_lists(self) -> None:
        """Words set after a list's last item belong to the clause above the list."""
        if not self.open or self.paragraphs[self.at - 1].text.endswith(":"):
            return
        while self.open and (entry := self.open[-1]).depth >= _ITEM:
            if self.clauses[entry.position].heading or self._list_goes_on(entry):
                break
            self.close_from(len(self.open) - 1)

    def _list_goes_on(self, entry: _Open) -> bool:
        for number in self._numbers_ahead():
            if number.kind != "item" and not (number.kind == "decimal" and len(number.parts) == 1):
                break
            readings = number.readings if number.kind == "item" else [("1.", number.parts[0])]
            if ordinals := [ordinal for style, ordinal in readings if style == entry.style and number.is_marked]:
                if entry.ordinal < ordinals[0] <= entry.ordinal + 2:
                    return True
                if len(readings) == 1:
                    break
        return False

    def _numbers_ahead(self) -> Iterator[Number]:
        return filter(None, self.numbers[self.at + 1 : self.at + _LOOK_AHEAD])

    def _open_numbered(self, number: Number, heading: str | None, start: int) -> bool:
        if number.kind == "attachment":
            is_mention = len(self.paragraphs[self.at].text) > number.length and not heading
            # A filing's own "Exhibit 10.1" above the title is no attachment to the contract.
            if is_mention or not any(clause.label for clause in self.clauses) or self._is_only_listed(number):
                return False
            self.last_whole_number = 0
            self._open(number.text, heading, start, _ATTACHMENT)
        elif number.kind == "article":
            self._open(self._attachment_prefix() + number.text, heading, start, _ARTICLE)
        elif number.kind == "decimal":
            return self._open_decimal(number, heading, start)
        else:
            return self._open_item(number, heading, start)
        return True

    def _is_only_listed(self, number: Number) -> bool:
        """A list of the attachments begins none of them: they come later, or the clauses go on after it."""
        was_listed = self.at - self.last_listed <= _LIST_STEP and self._goes_up(self.last_listed, self.at)
        entries, start = [self.at], bisect_right(self.attachments, self.at)
        for at in self.attachments[start : start + _LOOK_AHEAD]:
            last = entries[-1]
            if at - last > _LIST_STEP or any(self.numbers[last + 1 : at]) or not self._goes_up(last, at):
                break
            if any(len(each.text) > _LONGEST_ENTRY for each in self.paragraphs[last:at]):
                break
            entries.append(at)
        # Inside an attachment, its name at the foot of its last page stands just above the next one's title.
        is_list = len(entries) > 1 and not self._attachment_prefix()
        comes_later = is_list and self.last_named[number.text] > entries[-1]
        is_introduced = self.paragraphs[self.at - 1].text.endswith(":")
        if was_listed or comes_later or ((is_list or is_introduced) and self._clauses_go_on_after(entries[-1])):
            self.last_listed = self.at
        return self.last_listed == self.at

    def _goes_up(self, earlier: int, later: int) -> bool:
        """A list may go on to another kind of attachment, but never back to an earlier one of the same kind."""
        (kind, _, first), (other, _, second) = (self._name_at(at).partition(" ") for at in (earlier, later))
        if kind != other:
            named_before = any(
                self._name_at(at) == self._name_at(later) for at in self.attachments[:_LOOK_AHEAD] if at < later
            )
            return not named_before
        is_roman = len(first + second) > 2 and roman_value(first) and roman_value(second)
        keys = [
            [f"{roman_value(name):04}"] if is_roman else [part.zfill(4) for part in re.findall(r"\d+|[A-Z]+", name)]
            for name in (first, second)
        ]
        return keys[0] < keys[1]

    def _name_at(self, position: int) -> str:
        number = self.numbers[position]
        return number.text if number else ""

    def _clauses_go_on_after(self, position: int) -> bool:
        if self._attachment_prefix():
            return False
        for number in filter(None, self.numbers[position + 1 : position + _LOOK_AHEAD]):
            if number.kind == "article":
                return not re.search(r"(?i)^part | (?:1|I|One)$", number.text)
            if number.kind == "decimal" and number.is_marked:
                is_next = 0 <= number.parts[0] - self.last_whole_number <= 1
                return is_next and number.parts not in ([1], [1, 1])
        return False

    def _open_decimal(self, number: Number, heading: str | None, start: int) -> bool:
        whole, *under = number.parts
        follows = whole == self.last_whole_number + 1
        if not number.is_marked and not (follows and heading):
            return False
        if not under and self._is_list_item(whole, heading):
            return self._nest_item(number.text, "1.", whole, heading, start)
        if not whole or not (follows or self._is_in_sequence(whole, heading)):
            return False
        self.last_whole_number = whole
        # "8.1" ends clause 7 even where clause 8 has no heading line of its own.
        others = (level for level, entry in enumerate(self.open) if entry.is_decimal and entry.ordinal != whole)
        self.close_from(next(others, len(self.open)))
        self._open(self._attachment_prefix() + number.text, heading, start, _DECIMAL + 1 + len(under), ordinal=whole)
        return True

    def _is_in_sequence(self, whole: int, heading: str | None) -> bool:
        """A telephone number or an amount may begin a paragraph too, but has no neighbours."""
        if whole <= self.last_whole_number + 3 or (whole < 100 and (heading or not self.last_whole_number)):
            return True
        return next(self._decimals_ahead(), [0])[:2] in ([whole, 1], [whole, 2], [whole + 1])

    def _is_list_item(self, ordinal: int, heading: str | None) -> bool:
        """A "1." inside clause 7 begins a list, not the contract again."""
        if not any(entry.style == "1." and 0 < ordinal - entry.ordinal <= 2 for entry in self.open):
            inside = any(entry.is_decimal for entry in self.open)
            is_slip = self.last_whole_number == 1 and next(self._decimals_ahead(), None) in ([3], [1, 1])
            return ordinal == 1 and inside and not is_slip and not (heading and heading.isupper())
        if ordinal != self.last_whole_number + 1:
            return True
        # It continues both the list and the clauses. It is the list's if the clause itself is still to come.
        expected = ordinal + 1
        for parts in self._decimals_ahead():
            if parts != [expected]:
                return parts == [ordinal]
            expected += 1
        return False

    def _decimals_ahead(self) -> Iterator[list[int]]:
        for number in self._numbers_ahead():
            if number.kind in ("attachment", "article"):
                return
            if number.kind == "decimal" and number.is_marked:
                yield number.parts

    def _open_item(self, number: Number, heading: str | None, start: int) -> bool:
        text, readings = number.text, number.readings
        if text.lower() == "i" and next((ahead.text.lower() for ahead in self._numbers_ahead()), None) == "ii":
            del readings[0]
        following = [r for entry in reversed(self.open) for r in readings if (entry.style, entry.ordinal + 1) == r]
        opening = [reading for reading in readings if reading[1] == 1]
        skipping = [r for entry in self.open for r in readings if entry.style == r[0] and 0 < r[1] - entry.ordinal < 4]
        # A list whose first item ran on inside the paragraph above begins at "(b)".
        late = [reading for reading in readings if reading[1] == 2 and number.bracket.endswith(")")]
        if not (chosen := following or opening or skipping or late):
            return False
        style, ordinal = chosen[0]
        if style == "I." and heading and not any(entry.style == "A." and entry.ordinal == 8 for entry in self.open):
            self.last_whole_number = 0
            self._open(self._attachment_prefix() + text, heading, start, _ARTICLE, style, ordinal)
            return True
        return self._nest_item(text, style, ordinal, heading, start)

    def _nest_item(self, text: str, style: str, ordinal: int, heading: str | None, start: int) -> bool:
        sibling = next((entry for entry in reversed(self.open) if entry.style == style), None)
        depth = sibling.depth if sibling else max(_ITEM, self.open[-1].depth + 1 if self.open else 0)
        self._close_at_depth(depth)
        above = next((label for entry in reversed(self.open) if (label := self.clauses[entry.position].label)), "")
        label = f"{above}({text})" if above or style.endswith(")") else text
        self._open(label, heading, start, depth, style, ordinal)
        return True

    def _attachment_prefix(self) -> str:
        inside = self.open and self.open[0].depth == _ATTACHMENT
        return f"{self.clauses[self.open[0].position].label}, " if inside else ""

    def _open(
        self, label: str | None, heading: str | None, start: int, depth: int, style: str = "", ordinal: int = 0
    ) -> None:
        self._close_at_depth(depth)
        # An unnumbered heading, such as "RECITALS", does not own the numbered clauses after it.
        if _DECIMAL < depth < _RUN_IN:
            unnumbered = [level for level, entry in enumerate(self.open) if not self.clauses[entry.position].label]
            self.close_from(unnumbered[0] if unnumbered else len(self.open))
        self.clauses.append(Clause(label, heading, start, start, self.open[-1].position if self.open else None))
        self.open.append(_Open(len(self.clauses) - 1, depth, style, ordinal))

    def _close_at_depth(self, depth: int) -> None:
        self.close_from(next((level for level, entry in enumerate(self.open) if entry.depth >= depth), len(self.open)))

    def close_from(self, level: int) -> None:
        for entry in self.open[level:]:
            clause = self.clauses[entry.position]
            self.clauses[entry.position] = clause._replace(end=max(self.read_to, clause.start))
        del self.open[level:]
