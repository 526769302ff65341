"""Accepts or rejects a Word file's tracked changes, and says who made them."""

from collections.abc import Callable
from typing import NamedTuple

from qa_service.drafting.redline.word.package import Element, Package, remove, unwrap

_ADDING, _TAKING = ("ins", "moveTo"), ("del", "moveFrom")
_MARKERS = ("moveFromRangeStart", "moveFromRangeEnd", "moveToRangeStart", "moveToRangeEnd")
_FORMATTING = ("rPrChange", "pPrChange", "sectPrChange", "tblPrChange", "trPrChange", "tcPrChange", "numberingChange")


class Stamp(NamedTuple):
    author: str
    time: str


def stamps_in(package: Package) -> set[Stamp]:
    return {_stamp(package, each) for each in _changes(package)}


def comments_in(package: Package) -> list[tuple[str, str]]:
    """Each one's author and words."""
    return [
        (
            each.get(package.tag("author"), ""),
            " ".join("".join(t.text or "" for t in p.iter(package.tag("t"))) for p in each),
        )
        for each in package.every("comment")
    ]


def resolve(package: Package, *, accept: bool, which: Callable[[Stamp], bool] = lambda _: True) -> None:
    dropped = tuple(map(package.tag, _TAKING if accept else _ADDING))
    joined = []
    for change in (each for each in _changes(package) if which(_stamp(package, each))):
        holder = change.getparent()
        assert holder is not None
        if holder.tag == package.tag("trPr"):
            remove(next(holder.iterancestors()) if change.tag in dropped else change)
        elif holder.tag == package.tag("rPr"):  # a paragraph's own mark
            joined += [next(holder.iterancestors(package.tag("p")), None)] * (change.tag in dropped)
            remove(change)
        elif change.tag in dropped:
            remove(change)
        else:
            for deleted, plain in (("delText", "t"), ("delInstrText", "instrText")) if not accept else ():
                for text in change.iter(package.tag(deleted)):
                    text.tag = package.tag(plain)
            unwrap(change)
    for paragraph in joined:
        if paragraph is not None:
            _join_to_next(package, paragraph)
    for leftover in package.every(*_MARKERS, *_FORMATTING) if accept else ():
        remove(leftover)


def _join_to_next(package: Package, paragraph: Element) -> None:
    following = next(paragraph.itersiblings(package.tag("p"), package.tag("tbl")), None)
    if following is not None and following.tag == paragraph.tag:
        at = int(following.find(package.tag("pPr")) is not None)
        following[at:at] = [each for each in paragraph if each.tag != package.tag("pPr")]
        remove(paragraph)


def _changes(package: Package) -> list[Element]:
    tags = list(map(package.tag, (*_ADDING, *_TAKING)))
    return [each for part in package.word_parts() for each in part.xml.iter(*tags)]


def _stamp(package: Package, change: Element) -> Stamp:
    return Stamp(change.get(package.tag("author"), ""), change.get(package.tag("date"), ""))
