"""What a round's Word file shows beyond its words. These run in a parser process."""

import re
from typing import NamedTuple

from ingest.prepare import Prepared, prepare
from qa_service.drafting.redline.audience import Audience
from qa_service.drafting.redline.word.package import Package
from qa_service.drafting.redline.word.revisions import Stamp, comments_in, resolve, stamps_in
from qa_service.drafting.redline.word.writing import cleaned_copy

_OUR_AUTHOR = re.compile(r"Pincite(?: \d+)?")


class Markup(NamedTuple):
    untouched: Prepared | None  # the file with its new tracked changes rejected; None if it has none
    authors: list[str]
    comments: list[tuple[str, str]]


def read_markup(data: bytes, previous: bytes | None, *, follows_ours: bool) -> Markup:
    """A change is new unless the `previous` file has its author and time. Words typed inside one of ours are not."""
    package, known = Package(data), stamps_in(Package(previous)) if previous else set()

    def is_new(stamp: Stamp) -> bool:
        return stamp not in known and not (follows_ours and _OUR_AUTHOR.fullmatch(stamp.author))

    old_comments = comments_in(Package(previous)) if previous else []
    comments = [each for each in comments_in(package) if each not in old_comments]
    new = set(filter(is_new, stamps_in(package)))
    names = {*(each.author for each in new), *(author for author, _ in comments_in(package))}
    authors = sorted(each for each in names if each.strip() and not _OUR_AUTHOR.fullmatch(each))
    resolve(package, accept=False, which=is_new)
    return Markup(prepare("draft.docx", package.save()) if new else None, authors, comments)


def accepted_copy(data: bytes) -> bytes:
    """With every change accepted, and no comments, authors or properties."""
    package = Package(data)
    resolve(package, accept=True)
    return cleaned_copy(package.save(), Audience())
