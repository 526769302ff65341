"""Finds the options of a form that were not ticked. They are on the page, and are not terms of the contract."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ingest.numbering import number_at
from ingest.outline import Paragraph
from ingest.reading import CELL_BREAK
from retrieval.contract_text import Span

# The lookahead lets the search skip quickly. Only "☐" is surely a box: the others may be bullets or blanks.
_BOX = re.compile(
    r"""(?=[☐☒☑⊠▣✓✔□◻❏❑❐○◯◉⦿\[(_])
    (?: (?P<ticked> [☒☑⊠▣◉⦿] | \[\ ?[xX✓✔√]\ ?\] | \((?:\ [xX]\ |[✓✔])\) | (?<![\w])_+\ ?[xX✓✔]\ ?_+(?!\w) | [✓✔] )
      | (?P<sure>☐) | [□◻❏❑❐○◯] | \[\ ?\] | \(\ \) | (?P<line>(?<![\w$])_{2,6}(?!\w)) )""",
    re.VERBOSE,
)
# A text with none of these has no option to leave out.
_SIGNS = (*"☐□◻❏❑❐○◯✓✔☒☑", "[ ]", "[]", "( )", "_x", "_X", "_ X", "No: X", "No: x")
_BEFORE_A_BOX = re.compile(r"(?:^|[:?·\]]|^\(?\w{1,4}[.)]) ?$")
_OPENS_AN_OPTION = re.compile(r" ?[A-Z\d$€£“\"]")
_STOP = re.compile(r"(?<=[a-z)\d]{2})[.;](?= [A-Z]|$)")
_LAST_LABEL = re.compile(r"(?s).*(?:[:?]|·|[a-z]{2}\.) ")
_ANY_BOX = r"(?:[☐☒☑□✓✔○◉]|\[\ ?[xX✓✔]?\ ?\]|\(\ (?:[xX]\ )?\))"
_YES_OR_NO = re.compile(
    rf"""(?P<before>{_ANY_BOX})\ ?yes[\ ·/,]*{_ANY_BOX}\ ?no\b | {_ANY_BOX}\ ?no[\ ·/,]*(?P<second>{_ANY_BOX})\ ?yes\b
    | \byes:?\ ?(?P<after>{_ANY_BOX})[\ ·/,]*no:?\ ?{_ANY_BOX} | \bno:?\ ?{_ANY_BOX}[\ ·/,]*yes:?\ ?(?P<last>{_ANY_BOX})
    | \ ·\ no:\ [☒☑✓✔x](?=$|\ ·\ (?!yes))   # the cell under "Yes" is empty""",
    re.IGNORECASE | re.VERBOSE,
)
# What a "Yes" and a "No" are about: the sentence or the cell before them.
_STATEMENT = re.compile(r"(?:(?!\. )[^·])*(?:\. | · (?:(?:Answer|Response|Applies|Yes ?/ ?No)[:?] )?)?$")
_LONGEST_LABEL = 4  # words; "Automatic renewal: No" says what it means
_MOST_BETWEEN = 3  # paragraphs that go with an option, before the next
_LONGEST_TITLE = 60


class Options(NamedTuple):
    unticked: list[Span]  # each with its box
    passed_over: list[Span]  # those beside which another was ticked


class _Option(NamedTuple):
    span: Span
    paragraph: int
    is_ticked: bool
    is_sure: bool
    is_paragraph: bool


def find_options(content: str, paragraphs: list[Paragraph]) -> Options:
    found = Options([], [])
    if not any(sign in content for sign in _SIGNS):
        return found
    for group in _groups(paragraphs):
        has_tick = any(option.is_ticked for option in group)
        if not (has_tick or any(option.is_sure for option in group) or _are_typed_boxes(group, paragraphs)):
            continue
        for option, span in zip(group, _with_their_paragraphs(group, paragraphs), strict=True):
            if not option.is_ticked and span.start < span.end:
                found.unticked.append(span)
                found.passed_over.extend([span] * has_tick)
    found.unticked.extend(span for paragraph in paragraphs for span in _not_affirmed(paragraph))
    return found


def _not_affirmed(paragraph: Paragraph) -> Iterator[Span]:
    """A statement beside "Yes" and "No" is a term only if "Yes" is ticked."""
    text, done = paragraph.text, 0
    for pair in _YES_OR_NO.finditer(text) if any(word in text for word in ("No", "NO")) else ():
        yes = _BOX.match(pair[pair.lastgroup]) if pair.lastgroup else None
        statement = _STATEMENT.search(text, max(done, pair.start() - 400), pair.start())
        done = pair.end()
        if (yes and yes["ticked"]) or not statement:
            continue
        if CELL_BREAK in pair[0] and paragraph.is_whole:
            yield Span(paragraph.start, paragraph.end)
        elif len(re.findall(r"[^\W\d_][\w-]*", statement[0])) > _LONGEST_LABEL or CELL_BREAK in pair[0]:
            yield Span(paragraph.start + statement.start(), paragraph.start + pair.end())


def _groups(paragraphs: list[Paragraph]) -> Iterator[list[_Option]]:
    """The options of one sentence, or of paragraphs that each open with a box."""
    group: list[_Option] = []
    for position, paragraph in enumerate(paragraphs):
        if group and (number := number_at(paragraph.text)) and number.kind != "item":
            yield group
            group = []
        if not (own := _options_in(paragraph, position)):
            continue
        if group and not (own[0].is_paragraph and position - group[-1].paragraph <= _MOST_BETWEEN + 1):
            yield group
            group = []
        group += own
    yield group


def _are_typed_boxes(group: list[_Option], paragraphs: list[Paragraph]) -> bool:
    """One "[ ]" may be a blank for a name. Several, each before a capital, are boxes."""
    openings = [
        paragraphs[each.paragraph].text[each.span.start - paragraphs[each.paragraph].start :][:5] for each in group
    ]
    return len(group) > 1 and all(re.match(r"(?:\[ ?\]|\( \)) ?[A-Z{]", opening) for opening in openings)


def _options_in(paragraph: Paragraph, position: int) -> list[_Option]:
    text = paragraph.text
    boxes = list(_BOX.finditer(text))
    if not boxes:
        return []
    has_tick = any(box["ticked"] for box in boxes)
    if any(box["sure"] for box in boxes):
        boxes = [box for box in boxes if len(box[0]) == 1 or box["ticked"]]
    boxes = [box for box in boxes if _may_be_a_box(text, box, has_tick=has_tick)]
    if not boxes:
        return []
    ends_cell = [text[box.end() : box.end() + 3].rstrip(".;") in ("", CELL_BREAK) for box in boxes]
    first = boxes[0].start()
    opens = bool(_BEFORE_A_BOX.search(text[:first]))
    spans = _before_boxes(text, boxes) if ends_cell[-1] and (not opens or all(ends_cell)) else _after_boxes(text, boxes)
    return [
        _Option(
            Span(paragraph.start + start, paragraph.start + end),
            position,
            is_ticked=bool(box["ticked"]),
            is_sure=bool(box["sure"]),
            is_paragraph=start <= 8 and end == len(text),
        )
        for box, (start, end) in zip(boxes, spans, strict=True)
    ]


def _may_be_a_box(text: str, box: re.Match[str], *, has_tick: bool) -> bool:
    if text[box.end() : box.end() + 1] == "%":
        return False
    if len(box[0]) == 1 or box["ticked"]:
        return True
    if box["line"]:
        return (has_tick or not box.start()) and bool(_OPENS_AN_OPTION.match(text, box.end() + 1))
    return has_tick or bool(_OPENS_AN_OPTION.match(text, box.end())) or not box.start()


def _after_boxes(text: str, boxes: list[re.Match[str]]) -> Iterator[tuple[int, int]]:
    """As in "☐ Net 15 ☒ Net 30"."""
    previous = ""
    for box, following in zip(boxes, [*boxes[1:], None], strict=True):
        end = following.start() if following else len(text)
        is_whole_row = len(boxes) == 1 and (not box.start() or text.startswith(CELL_BREAK, box.end()))
        if not is_whole_row and (cell := text.find(CELL_BREAK, box.end() + 1, end + 2)) >= 0:
            end = cell
        words = text[box.end() : end].strip()
        if previous and not following and boxes[0].start():
            words = _like(previous, words)
        yield box.start(), text.index(words, box.end()) + len(words)
        previous = words


def _like(previous: str, words: str) -> str:
    """The last option of a sentence, without the words that go on after it: "☒ 12 ☐ 24 months from delivery"."""
    if _STOP.search(previous):
        return words
    if stop := _STOP.search(words):
        words = words[: stop.start()]
    before, own = re.sub(r",? or$|[,/]$", "", previous).split(), words.split(" ")
    if own[: len(before) + 1] == [*before, "not"]:
        return " ".join(own[: len(before) + 1])
    if before == [*own[:1], "not"]:
        return own[0]
    shapes = [re.sub(r"\d[\d,.]*|\w+ly\b", "0", " ".join(each)) for each in (before, own[: len(before)])]
    return " ".join(own[: len(before)]) if shapes[0] == shapes[1] else words


def _before_boxes(text: str, boxes: list[re.Match[str]]) -> Iterator[tuple[int, int]]:
    """As in "Yes ☐ No ☒", and in a table with a column of boxes."""
    if len(boxes) == 1:
        is_one_entry = text.count(": ") > 1 and not re.search(r"(?i)(?:select|includ|order|tick|appl)[^·]*$", text)
        yield text.rfind(CELL_BREAK) + len(CELL_BREAK) if is_one_entry and CELL_BREAK in text else 0, boxes[0].end()
        return
    head = text[: boxes[0].start()].rstrip(": ·")
    if label := _LAST_LABEL.match(head):
        yield label.end(), boxes[0].end()
    else:
        count = max(len(text[boxes[0].end() : boxes[1].start()].split()), 1)
        yield len(head) - len(" ".join(head.split(" ")[-count:])), boxes[0].end()
    for before, box in pairwise(boxes):
        yield box.start() - len(text[before.end() : box.start()].lstrip(" ·")), box.end()


def _with_their_paragraphs(group: list[_Option], paragraphs: list[Paragraph]) -> Iterator[Span]:
    """An option that is only a title, or ends in a colon, has its terms under it."""
    between = 0
    for option, following in zip(group, [*group[1:], None], strict=True):
        text, last = paragraphs[option.paragraph].text, option.paragraph
        is_title = len(text) <= _LONGEST_TITLE and not text.endswith(".")
        if option.is_paragraph and (is_title or text.endswith(":")):
            between = following.paragraph - last - 1 if following else max(between, text.endswith(":"))
            under = paragraphs[last + 1 : last + 1 + between]
            for paragraph in under:
                number = number_at(paragraph.text)
                is_another = paragraph.is_heading or CELL_BREAK in paragraph.text or (number and number.kind != "item")
                if is_another or (paragraph is under[-1] and paragraph.text.endswith(":")):
                    break
                last += 1
        yield Span(option.span.start, paragraphs[last].end) if last > option.paragraph else option.span
