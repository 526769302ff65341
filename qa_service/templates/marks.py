"""Finds a template's blanks, tick boxes, optional sections and drafting notes in its paragraphs, whatever its format.

Nothing here is evaluated: what stands between braces is a name, or it is refused.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, cast, get_args

from ingest.reading import UnreadableFile
from qa_service.templates.blanks import NO, YES, Blank, Kind, currency_ending, likely_kind, name_from, unit_opening

MOST_BLANKS = 500
_LONGEST_PARAGRAPH = 50_000
_LONGEST_BRACKET, _LONGEST_NOTE, _DEEPEST = 3000, 12, 20  # characters, paragraphs, sections

_TOKEN = re.compile(
    r"(?P<braces>\{\{\{?[^{}]{0,500}\}\}\}?|\{%[^{}]{0,500}%\})"
    r"|(?P<named>\$?\{[#/]?[A-Za-z][\w. \\-]{1,80}\}|<<[\w' .-]{1,80}>>|«\w{2,80}»)"
    r"|(?P<box>[☐☒☑])|(?P<round>\(\s{0,6}[xX]?\s{0,6}\))"
    r"|(?P<line>(?:\\?_){3,})|(?P<open>\\?\[)|(?P<close>\\?\])"
)
_NAME = r"(?P<name>[^\W\d][\w.'’ -]{0,79}?)"
_DEFAULT = r"(?:,? default (?P<default>.+))?"
_VALUE = re.compile(rf"{_NAME}(?: ?: ?(?P<kind>.+?))?{_DEFAULT}")
_IF = re.compile(rf"(?:#if |if |#(?!each |with |unless )){_NAME}{_DEFAULT}")
_END = re.compile(r"/[\w. -]*|end ?if")
_NOTE = re.compile(
    r"(?i)\W*(?:draft(?:ing|er['’]?s)? note|note(?: to [\w ]{1,20})?:|note to|ntd\b|guidance|for example)"
)
_INSTRUCTION = re.compile(
    r"(?i)(?:please )?(?:insert|enter|describe|fill in|specify|list|identify)\b:? ?(?:an? |the )?"
)
_OPTIONAL = re.compile(r"(?i)optional(?: clause| wording| section)? ?[:–—-] ?")
_NO_BLANK = re.compile(
    r"(?i)sic|reserved|not used|\^.*|\d{1,2}|(?:19|20)\d\d|[*\s.…]+"
    r"|.*(?:intentionally|redacted|page follows|follows\.?$).*"
    r"|signatures?(?: page| block)?|sign here|seal|end of .*"
)
_NAMELESS = re.compile(r"(?i)[\s_#●•?x.]*|tb[dc]|insert|date|number|amount")
_ANY_ONE = set("party name full legal date address title amount number entity type email state of signatory".split())
_OF_EITHER_SIDE = ("company_name", "party_name")
_SIGNING_LABEL = re.compile(r"(?i)(?:\b(?:by|name|title|its|dated?|witness)\W{0,3}:|\bsign(?:ature|ed)\W{0,4})\s*$")
_WRITTEN_ON = re.compile(r"(?i)\b(name|title)\W{0,3}:\s*$")
_RUN_IN_HEADING = re.compile(r"[\W\d]*([A-Z][\w’' -]{2,30})\.[*\s]")
_LINK_TARGET = re.compile(r"\([^\s()]*[#/.:][^()]*\)")
_LINE_START = re.compile(r"[\s>*_|+-]*(?:\d+[.)]\s+)?")

Role = Literal["value", "line", "tick", "note", "if", "else", "end"]


class Control(NamedTuple):
    """A blank that the file itself declares, as a Word content control does."""

    label: str = ""
    kind: Kind | None = None
    choices: Sequence[str] = ()
    default: str | None = None


class Paragraph(NamedTuple):
    text: str
    controls: Sequence[tuple[int, int, Control]] = ()
    caption: str = ""  # of its row, in a table


class Mark(NamedTuple):
    start: int
    end: int
    role: Role
    name: str = ""
    when: tuple[str, ...] = ()  # the tick box of the option that a value stands in


@dataclass
class Form:
    marks: list[list[Mark]] = field(default_factory=list)  # of each paragraph, in order
    blanks: dict[str, Blank] = field(default_factory=dict)


def find_marks(paragraphs: Sequence[Paragraph]) -> Form:
    return _Finder(paragraphs).read()


class _Finder:
    def __init__(self, paragraphs: Sequence[Paragraph]) -> None:
        self.paragraphs, self.form = paragraphs, Form()
        self.sections: list[tuple[str, bool]] = []  # those that are open, with the answer that keeps them
        self.declared: set[str] = set()  # blanks whose kind the template states, and no guess may replace
        self.only_asked: set[str] = set()  # names that so far only open a section
        self.counts = Counter[str]()
        self.links = {found[1].casefold() for each in paragraphs if (found := re.match(r"\[(.+?)\]: \S+$", each.text))}
        self.paragraph, self.option = Paragraph(""), ""

    def read(self) -> Form:
        in_note_until = -1
        for at, paragraph in enumerate(self.paragraphs):
            text, start = re.sub("[\xa0\u2002-\u200a\u202f]", " ", paragraph.text), 0
            self.paragraph, self.option = paragraph._replace(text=text), ""
            if len(text) > _LONGEST_PARAGRAPH:
                raise UnreadableFile(f"A paragraph is longer than the limit of {_LONGEST_PARAGRAPH:,} characters.")
            marks: list[Mark] = []
            self.form.marks.append(marks)
            if at <= in_note_until:
                start = len(text) if at < in_note_until else text.rindex("]") + 1
                marks.append(Mark(0, start, "note"))
            elif (in_note_until := self._end_of_long_note(at)) > at:
                marks.append(Mark(0, start := len(text), "note"))
            marks += self._marks(start, len(text))
            if len(self.form.blanks) > MOST_BLANKS:
                raise UnreadableFile(f"It has more than the limit of {MOST_BLANKS} blanks. Split it.")
        if self.sections:
            raise UnreadableFile(f"The optional section {self.sections[-1][0]} never ends. Put {{{{/if}}}} after it.")
        return self.form

    def _end_of_long_note(self, at: int) -> int:
        text = self.paragraph.text
        if text.lstrip().startswith("[") and _NOTE.match(text):
            depth = 0
            for last, each in enumerate(self.paragraphs[at : at + _LONGEST_NOTE], at):
                if (depth := depth + each.text.count("[") - each.text.count("]")) <= 0:
                    return last if last > at else -1
        return -1

    def _marks(self, start: int, end: int) -> Iterator[Mark]:
        text = self.paragraph.text
        controls = [each for each in self.paragraph.controls if start <= each[0] < end]
        while True:
            if token := _TOKEN.search(text, start, controls[0][0] if controls else end):
                start = token.end()
                if token["open"] and (closing := self._closing(token.end(), end)):
                    start = closing.end()
                    controls = [each for each in controls if each[0] >= start]
                    yield from self._bracket(token, closing)
                else:
                    yield from self._token(token)
            elif controls:
                begin, start, control = controls.pop(0)
                yield from self._control(begin, start, control)
            else:
                return

    def _closing(self, start: int, end: int) -> re.Match[str] | None:
        depth = 1
        for bracket in re.compile(r"\[|\\?\]").finditer(self.paragraph.text, start, min(end, start + _LONGEST_BRACKET)):
            if (depth := depth + (1 if bracket[0] == "[" else -1)) > _DEEPEST:
                break
            if not depth:
                return bracket
        return None

    def _token(self, token: re.Match[str]) -> Iterator[Mark]:
        text, (start, end) = self.paragraph.text, token.span()
        if token["braces"] or token["named"]:
            yield self._braces(start, end)
        elif token["box"] or (token["round"] and self._opens_line(start) and text[end:].strip()):
            yield self._tick(start, end, is_ticked=token[0] in "☒☑" or "x" in token[0].lower())
        elif token["line"] and (asked := _WRITTEN_ON.search(text, max(start - 30, 0), start)):
            yield self._line(start, end, asked[1].lower())
        elif token["line"] and not _SIGNING_LABEL.search(text[max(start - 30, 0) : start]):
            before, after = text[max(start - 60, 0) : start], text[end : end + 60]
            is_labelled = re.search(r"\w\W{0,3}:\W*$", before)
            if is_labelled or (
                re.search(r"\w", before) and len(re.findall(r"\b[a-z]{2,}\b", f"{before} {after}")) >= 3
            ):
                yield self._value(start, end, Control())

    def _braces(self, start: int, end: int) -> Mark:
        written = self.paragraph.text[start:end]
        words = " ".join(written.replace("\\", "").removeprefix("$").strip("{}%<>«»").split())
        start += written.startswith("$")
        if words == "else" or _END.fullmatch(words):
            if not self.sections or (words == "else" and not self.sections[-1][1]):
                raise UnreadableFile(f"{written} belongs to no optional section. Begin one with {{{{#if NAME}}}}.")
            name, _ = self.sections.pop()
            self.sections += [(name, False)] if words == "else" else []
            return Mark(start, end, "else" if words == "else" else "end", name)
        if opening := _IF.fullmatch(words):
            return self._section(start, end, name_from(opening["name"]), _label(opening["name"]), opening["default"])
        if written.startswith("{%") or not (value := _VALUE.fullmatch(words)):
            raise UnreadableFile(
                f"{written[:80]} is not a blank. Pincite runs no code from a template: write {{{{name}}}},"
                " {{name: date}} or {{#if name}}."
            )
        stated = value["kind"] or ""
        choices = [each.strip() for each in stated.split("|") if each.strip()] if "|" in stated else []
        kind = "choice" if choices else name_from(stated)
        if kind and (kind not in get_args(Kind) or (kind == "choice" and not choices)):
            kinds = ", ".join(each for each in get_args(Kind) if each != "choice")
            raise UnreadableFile(f"{written[:80]} has an unknown type. Give one of {kinds}, or choices: A | B.")
        control = Control(value["name"], cast(Kind, kind) or None, choices, value["default"])
        return self._value(start, end, control, is_named=True)

    def _bracket(self, opening: re.Match[str], closing: re.Match[str]) -> Iterator[Mark]:
        text, start, end = self.paragraph.text, opening.start(), closing.end()
        inside = text[opening.end() : closing.start()]
        words = " ".join(inside.replace("\\", "").strip("*").split())
        is_link = _LINK_TARGET.match(text, end) or {words.casefold(), text[end + 1 :].partition("]")[0]} & self.links
        has_marks = _TOKEN.search(re.sub("_+", "", inside)) or any(
            start < at < end for at, *_ in self.paragraph.controls
        )
        if is_link:
            yield from self._marks(opening.end(), closing.start())
        elif _NOTE.match(words):
            yield Mark(start, end, "note")
        elif words in ("", "x", "X") and self._opens_line(start) and text[end:].strip():
            yield self._tick(start, end, is_ticked=bool(words))
        elif words.isdecimal() and likely_kind("", text[:start], text[end:]) in ("number", "amount"):
            yield self._value(start, end, Control(default=words))
        elif _NO_BLANK.fullmatch(words) or (inside.strip() and not words):
            return
        elif _INSTRUCTION.match(words):
            yield self._value(start, end, Control(words))
        elif _OPTIONAL.match(words) or has_marks or len(words.split()) > 8 or re.match(r"[,;]|(?:and|or) ", words):
            prefix = _OPTIONAL.search(text, opening.end(), opening.end() + 25) if _OPTIONAL.match(words) else None
            begins = prefix.end() if prefix else opening.end()
            label = _first_words(text[begins : closing.start()], 8)
            yield self._section(start, begins, self._unused(name_from(_first_words(label, 4))), f"Keep “{label}”", None)
            yield from self._marks(begins, closing.start())
            yield Mark(closing.start(), end, "end", self.sections.pop()[0] if self.sections else "")
        elif len(choices := re.split(r" ?[/|] ?| OR ", words)) > 1 and all(choices) and not _is_a_prompt(choices):
            yield self._value(start, end, Control("", "choice", choices))
        else:
            yield self._value(start, end, Control("Date" if re.fullmatch(r"(?i)[dmy/. -]{6,}", words) else words))

    def _control(self, start: int, end: int, control: Control) -> Iterator[Mark]:
        if control.kind == "yes_no":
            yield self._tick(start, end, is_ticked=control.default == YES, label=control.label)
        else:
            yield self._value(start, end, control)

    def _section(self, start: int, end: int, name: str, label: str, default: str | None) -> Mark:
        if len(self.sections) >= _DEEPEST:
            raise UnreadableFile(f"Its optional sections are nested more than {_DEEPEST} deep. Check that each ends.")
        if name not in self.form.blanks:
            self.form.blanks[name] = Blank(name=name, label=label, kind="yes_no")
            self.only_asked.add(name)
        blank = self.form.blanks[name]
        blank.default = blank.default or default
        if blank.kind == "yes_no":
            blank.when.append(dict(self.sections))
        self.sections.append((name, True))
        return Mark(start, end, "if", name)

    def _tick(self, start: int, end: int, *, is_ticked: bool, label: str = "") -> Mark:
        text = self.paragraph.text
        own = re.split("[☐☒☑]", text[end:])[0].strip() or text[:start] or self.paragraph.caption
        name = self._unused(name_from(_first_words(label or own, 4)) or "option", suffix="_ticked" * (own[:1] in "{["))
        shown = ": ".join(filter(None, [self.paragraph.caption, label or _first_words(own, 12)]))
        self.form.blanks[name] = Blank(
            name=name, label=shown or name, kind="yes_no", default=YES if is_ticked else NO, when=[dict(self.sections)]
        )
        self.option = name if self._opens_line(start) or self.option else ""
        return Mark(start, end, "tick", name)

    def _line(self, start: int, end: int, asked: str) -> Mark:
        """Signing writes only a signature and a date, so a name or a title is given now or never."""
        name = self._unused(base := f"{asked}_line")
        label = f"{asked.capitalize()} line {self.counts[base]} (may be left empty)"
        self.form.blanks[name] = Blank(name=name, label=label, kind="name")
        return Mark(start, end, "line", name)

    def _value(self, start: int, end: int, control: Control, *, is_named: bool = False) -> Mark:
        text = self.paragraph.text
        before, after = text[max(start - 80, 0) : start].replace("*", ""), text[end : end + 40].replace("*", "")
        label = control.label if is_named else _INSTRUCTION.sub("", control.label, count=1)
        if name_from(label) in _OF_EITHER_SIDE and (side := re.fullmatch(r"\W*(\w+): ?", before)) and side[1].isupper():
            label = f"{side[1].capitalize()} name"  # "PROVIDER: {company_name}" beside "CUSTOMER: {company_name}"
        name = name_from(label if is_named else _first_words(label, 5))
        kind = control.kind or likely_kind(name, before, after)
        if not is_named and (_NAMELESS.fullmatch(label) or not name):
            near = self._words_near(before, after)
            label = f"{near} ({label.lower()})" if name in ("date", "number", "amount") else near
            if unit := unit_opening(after):  # or "of the Company for" would be all that the form asks
                heading = _RUN_IN_HEADING.match(text, 0, start)
                label = f"{heading[1] + ': ' if heading else ''}{near} … {unit}"
            kind = kind if kind != "text" else likely_kind(name_from(near), "", "") if ":" in before[-4:] else kind
            name = self._unused(name if name in ("date", "number", "amount") else name_from(near) or "blank")
        elif not is_named and (
            set(name.split("_")) <= _ANY_ONE or (kind == "name" and text.count(text[start:end]) > 1)
        ):
            # Two of "[Party Name]" are two parties. To ask twice is a nuisance; to take them for one is wrong.
            name = self._unused(name)
            label += f" {self.counts[name.rpartition('_')[0]]}" if name[-1].isdigit() else ""
        elif not is_named and name in self.form.blanks and _INSTRUCTION.match(control.label) and len(label.split()) > 5:
            name = self._unused(name)
        if name not in self.form.blanks or name in self.only_asked:
            self.only_asked.discard(name)
            self.form.blanks[name] = Blank(name=name, label=_label(label), kind=kind)
        blank = self.form.blanks[name]
        if control.kind and name not in self.declared:
            blank.kind, blank.choices = control.kind, list(control.choices)
            self.declared.add(name)
        blank.default = blank.default or control.default
        blank.unit = blank.unit or (unit_opening(after) if blank.kind == "number" else None)
        blank.when.append(dict(self.sections) | ({self.option: True} if self.option else {}))
        if blank.kind == "amount" and (sign := currency_ending(text[max(start - 5, 0) : start])):
            blank.currency, start = blank.currency or sign[0].strip(), start - len(sign[0])
        return Mark(start, end, "value", name, (self.option,) if self.option else ())

    def _words_near(self, before: str, after: str) -> str:
        own = re.findall(r"[^\W_]+", re.split(r"[\]}.;☐☒]|__", before)[-1])[-4:]
        return " ".join(own) or self.paragraph.caption or _first_words(after, 3) or "Blank"

    def _opens_line(self, at: int) -> bool:
        return bool(_LINE_START.fullmatch(self.paragraph.text, 0, at))

    def _unused(self, name: str, suffix: str = "") -> str:
        name = (name or "option") + suffix
        self.counts[name] += 1
        while (numbered := name if self.counts[name] == 1 else f"{name}_{self.counts[name]}") in self.form.blanks:
            self.counts[name] += 1
        return numbered


def _is_a_prompt(choices: Sequence[str]) -> bool:
    """ "[State/Country]" and "[DD/MM/YYYY]" say what to write, and offer nothing to choose."""
    prompts = _ANY_ONE | {"country", "city", "province", "company", "role", "position", "dd", "mm", "yyyy", "yy"}
    return any(set(name_from(each).split("_")) & (prompts - {"of"}) for each in choices)


def _first_words(text: str, most: int) -> str:
    return " ".join(re.sub(r"[\[\]{}*\\]", "", text).replace("_", " ").split()[:most]).strip(" .,:;")


def _label(words: str) -> str:
    words = name_from(words).replace("_", " ") if words.isupper() or " " not in words else words.replace("_", " ")
    return words[:1].upper() + words[1:120]
