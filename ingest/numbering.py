"""The ways in which contracts number and head their clauses."""

import re
from typing import Literal, NamedTuple

from retrieval.numerals import ATTACHMENT, ROMAN, roman_value

_ARTICLE = "article|part|chapter|artikel|art[ií]culo|articolo|artigo|статья"
_SPELLED = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
_DECIMAL = r"\d{1,3}(?:\.\d{1,3}){0,8}"
_AFTER_NAME = r"(?:\s*[.:–—-]+\s*|\s+|$)"

_NUMBER = re.compile(
    rf"""
      (?P<attachment_word>(?i:{ATTACHMENT})) \s+ ["“]?
      (?P<attachment>(?:{ROMAN}|(?P<letter>[A-Z])(?P=letter)?|{_DECIMAL}[A-Z]?) (?:[-.](?:\d+|[A-Z]\b))*
      (?:\(\w{{1,3}}\))*) (?!\w) ["”]? {_AFTER_NAME}
    | (?P<article_word>(?i:{_ARTICLE})) \s+
      (?P<article>{ROMAN}|\d{{1,2}}|(?i:{_SPELLED})) \b (?!\.\d) {_AFTER_NAME}
    | (?P<han>第[\d一二三四五六七八九十百]{{1,5}}[条條]) [\s:：]*
    | (?:(?i:section|clause|article|sec\.)\s+|§\s*) (?P<section>{_DECIMAL}|{ROMAN}) \b {_AFTER_NAME}
    | (?P<decimal>(?:\d{{1,3}}|[A-Z])(?:\.\d{{1,3}}){{1,8}}) (?:\.?\s+|\.?$|\.?(?=[A-Z"“(]))   # 7.2  or  D.7
    | (?P<whole>\d{{1,3}}) (?:\s?\.(?:\s+|$|(?=[A-Z]))|\s+(?=[A-Z][A-Za-z]))            # 7.  or  7 Payment
    | (?P<dashed>{ROMAN}) \s[-–—]\s (?=[A-Z]{{3}})                                      # XIV - NOTICES
    | (?P<open>\()? (?P<item>[a-z]|[A-Z]|(?P<twice>[a-z])(?P=twice)|[ivxl]{{2,6}}|[IVXL]{{2,6}}|\d{{1,2}})
      (?P<close>\)\s*|\.\s+|\.$|\.(?=[A-Z][a-z]))                                       # (a)  a)  a.
    """,
    re.VERBOSE,
)
_GOES_ON = re.compile(r"[a-z]+\b(?![A-Z])|[,%]")
_SUB_CLAUSE = re.compile(r"(\d{1,3}(?:\.\d{1,3}){1,8})\.?\s+(?!(?:times|million|billion|per ?cent)\b)(?=[a-z])")
_IN_BRACKETS = re.compile(r"\(\d{1,2}\)")
_ENDS_IN_NUMBER_WORD = re.compile(
    rf"\b(?:{_SPELLED}|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred)$", re.IGNORECASE
)
_SMALL_WORD = re.compile("an?|and|as|at|by|for|from|in|into|not|of|on|or|per|re|the|to|under|upon|vs|with(?:out)?|etc")
_WORD = re.compile(r"[^\W\d_][\w'’]*")
_VERBS = re.compile(r"\b(?:shall|will|must|is|are|means|hereby|agrees?|has|have)\b", re.IGNORECASE)


class Number(NamedTuple):
    kind: Literal["attachment", "article", "decimal", "item"]
    text: str  # "Exhibit A", "Article IV", "7.2", or an item's bare "a"
    length: int  # characters that it takes at the start of the paragraph
    bracket: str = ""  # how an item is set: "()", ")" or "."
    is_marked: bool = True  # False for a bare "7 Payment", which could as well be a street address

    @property
    def parts(self) -> list[int]:
        """A decimal's figures: [7, 2] for "7.2", and [4, 7] for "D.7"."""
        return [int(part) if part.isdigit() else ord(part) - 64 for part in self.text.removesuffix(".0").split(".")]

    @property
    def readings(self) -> list[tuple[str, int]]:
        """An item's style and its place in its list. "(i)" has two: the ninth letter and the first numeral."""
        text, readings = self.text, []
        if text.isdigit():
            readings.append(("1", int(text)))
        elif len(set(text)) == 1 and len(text) <= 2:
            readings.append(("A" if text.isupper() else "a", ord(text[0].lower()) - 96 + 26 * (len(text) - 1)))
        if value := roman_value(text):
            readings.append(("I" if text.isupper() else "i", value))
        return [(style + self.bracket, ordinal) for style, ordinal in readings]

    def follows(self, other: "Number") -> bool:
        if self.kind == other.kind == "item":
            return any((style, ordinal - 1) in other.readings for style, ordinal in self.readings)
        return self.kind == other.kind == "decimal" and self.parts == [*other.parts[:-1], other.parts[-1] + 1]


def number_at(paragraph: str) -> Number | None:
    """The clause number with which a paragraph begins."""
    match = _NUMBER.match(paragraph)
    if not match:
        return None
    if match["item"]:
        return Number("item", match["item"], match.end(), (match["open"] or "") + match["close"].strip())
    if match["dashed"]:
        return Number("item", match["dashed"], match.end(), ".")
    # "Section 7 shall survive" and "2.5 times the fees" begin sentences, not clauses.
    if not match["whole"] and _GOES_ON.match(paragraph, match.end()):
        return None
    for kind in ("attachment", "article"):
        if name := match[kind]:
            name = name.capitalize() if re.fullmatch(_SPELLED, name, re.IGNORECASE) else name
            return Number(kind, f"{match[kind + '_word'].capitalize()} {name}", match.end())
    if match["han"]:
        return Number("article", match["han"], match.end())
    digits = match["section"] or match["decimal"] or match["whole"]
    if digits.isalpha():
        return Number("article", f"Section {digits}", match.end())
    return Number("decimal", digits, match.end(), is_marked=not match["whole"] or "." in match[0])


def sub_clause_at(paragraph: str, previous: Number | None) -> Number | None:
    """A number that goes on in mid-sentence, as "4.2.1 devote…" does. Only its place after `previous` shows it."""
    if not previous or previous.kind != "decimal" or not (match := _SUB_CLAUSE.match(paragraph)):
        return None
    number = Number("decimal", match[1], match.end())
    *above, last = number.parts
    if previous.parts[: len(above)] != above:
        return None
    return number if last == 1 + next(iter(previous.parts[len(above) :]), 0) else None


def repeats_in_figures(before: str, after: str) -> bool:
    """As "(1) year" does after "one", where a line has wrapped between them."""
    return bool(_IN_BRACKETS.match(after) and _ENDS_IN_NUMBER_WORD.search(before[-12:]))


def is_only_a_number(text: str) -> bool:
    number = number_at(text) if len(text) <= 16 else None
    return number is not None and number.length == len(text)


def looks_like_heading(words: str) -> bool:
    """Short, in capitals or title case, and not a sentence."""
    if len(words) > 110 or words.endswith((",", ";")):
        return False
    parts = _WORD.findall(words)
    if not 0 < len(parts) <= 12 or not parts[0][0].isupper():
        return False
    return all(part[0].isupper() or _SMALL_WORD.fullmatch(part) for part in parts) and not has_verb(words)


def has_verb(words: str) -> bool:
    return _VERBS.search(words) is not None
