"""Notices a contract, or a large part of one, that is not in English. The readers would find nothing in it."""

import re

import chardet

_ENGLISH = frozenset("the and shall with that this any from which must you your are by be".split())
_OPENING = 400  # characters of a paragraph that are looked at
_SHORTEST = 12  # characters in a paragraph
_SHARE, _MUCH = 0.25, 2000  # of the text, or so many characters
_SAMPLE = 4000
# Lists of names and products have no English grammar either. Prose has short words of its own, or another script.
_GRAMMAR = re.compile(
    r"\b(?:de|la|le|les|el|los|las|del|des|du|et|en|que|di|il|che|da|do|dos|em|não|der|die|das|und|den|von|zu|het|van"
    r"|een|och|att|av|og|af|til|på|ja|ei|się|oraz|nie|na|se|je|az|és|și|ve|bir|bu|dan|yang|và|của)\b"
    r"|[^\W\d_\x00-\u024f\u1e00-\u1eff]"
)
_ACCENTED = re.compile(r"\b(?=[a-zß-ÿ])[a-z]*[ß-ö\u00f8-\u024f\u1e00-\u1eff]")  # in a word that is no name
_NAMES = {
    "ar": "Arabic", "cs": "Czech", "da": "Danish", "de": "German", "el": "Greek", "es": "Spanish", "fi": "Finnish",
    "fr": "French", "he": "Hebrew", "hu": "Hungarian", "it": "Italian", "ja": "Japanese", "ko": "Korean", "nl": "Dutch",
    "no": "Norwegian", "pl": "Polish", "pt": "Portuguese", "ro": "Romanian", "ru": "Russian", "sv": "Swedish",
    "th": "Thai", "tr": "Turkish", "uk": "Ukrainian", "vi": "Vietnamese", "zh": "Chinese",
}  # fmt: skip


def language_gap(paragraphs: list[str]) -> str | None:
    total = sum(map(len, paragraphs))
    foreign = paragraphs
    for may_be_foreign in (_lacks_the, _lacks_english, _is_prose):  # cheapest first
        foreign = [each for each in foreign if may_be_foreign(each[:_OPENING])]
        if not foreign or (length := sum(map(len, foreign))) < min(_SHARE * total, _MUCH):
            return None
    code = chardet.detect(" ".join(foreign)[:_SAMPLE].encode())["language"]
    if code == "en":
        return None
    language = _NAMES.get(code or "", "another language")
    return f"{'the' if length > total / 2 else 'part of the'} contract is in {language}, and only English is understood"


def _lacks_the(words: str) -> bool:
    return len(words) >= _SHORTEST and " the " not in words and " and " not in words and " of " not in words[:60]


def _lacks_english(words: str) -> bool:
    return sum(word in _ENGLISH for word in words.lower().split()) <= len(words) // 200


def _is_prose(words: str) -> bool:
    signs = _GRAMMAR.findall(words.lower() if words.isupper() else words) + _ACCENTED.findall(words)
    return len(signs) > len(words) // 100
