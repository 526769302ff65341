"""Puts a message into words for email, Slack and Teams. Whatever a contract or a user wrote stays text in each."""

import re
from collections.abc import Callable, Iterator, Sequence
from html import escape
from typing import NamedTuple

from qa_service.alerts.composing import DIGEST_DAYS
from qa_service.alerts.results import Alert, ChangedAnswer, Contract, Digest, Message
from qa_service.wording import counted

_UNSEEN = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# Neither Slack nor Teams has an escape for all of its markup, so each sign gives way to one that looks like it.
_LOOKALIKES = str.maketrans("<>[]{}*_~`|\\", "‹›()()∗＿∼'¦∖")
_JOINER = "\N{WORD JOINER}"
_WOULD_LINK = re.compile(r"@(?=\w)|:(?=\S)|(?<=\w)\.(?=[^\W\d]{2})")  # a mention, an address, an emoji, a host's name
_LONGEST_QUOTE, _LONGEST_QUESTION = 400, 200  # characters
_MOST_QUOTED = 3  # dates in a message that has their clauses too
_CHAT_CHARACTERS = 12_000  # Teams takes 28 kB


class Line(NamedTuple):
    before: str
    contract: Contract | None = None
    after: str = ""
    details: Sequence[str] = ()  # only an email has room for them


class Part(NamedTuple):
    heading: str
    lines: list[Line]


def subject_of(message: Message) -> str:
    if message.type == "test":
        return "A test of Pincite's alerts"
    if message.alerts:
        first, more = message.alerts[0], message.alerts_total - 1
        said = f"{first.what} ({when(first.days_left)}): {first.name}" + f", and {counted(more, 'more date')}" * bool(
            more
        )
    elif message.questions:
        said = f"The answer has changed: {_cut(message.questions[0].question, _LONGEST_QUESTION)}"
    else:
        said = "Your contracts this week"
    return _plain(said).replace("=?", "= ?")  # which would begin an encoded word in a header


def when(days_left: int) -> str:
    if days_left < 0:
        return f"passed {counted(-days_left, 'day')} ago"
    return {0: "today", 1: "tomorrow"}.get(days_left, f"in {days_left:,} days")


def as_html(message: Message, site: str | None) -> str:
    blocks = []
    for part in _parts(message):
        blocks.append(f"<h3>{escape(_plain(part.heading))}</h3>")
        for line in part.lines:
            said = _said(line, site, lambda words: escape(_plain(words)), _html_link)
            details = (f'<br><small style="color:#565e6c">{escape(_plain(each))}</small>' for each in line.details)
            blocks.append(f"<p>{said}{''.join(details)}</p>")
    where = _html_link(f"{site}/app/alerts", escape(f"{site}/app/alerts")) if site else "Pincite, under Alerts"
    blocks.append(f"<hr><p>{_advice(message)} {where}</p><p><small>Message {message.id}</small></p>")
    return f'<div style="font-family:sans-serif;line-height:1.4">{"".join(blocks)}</div>'


def as_slack(message: Message, site: str | None) -> str:
    def text(words: str) -> str:
        return inert(words).replace("&", "&amp;")

    return "\n".join(_as_chat(message, site, text, lambda url, words: f"<{url}|{words}>", "*"))


def as_teams(message: Message, site: str | None) -> str:
    return "\n\n".join(_as_chat(message, site, inert, lambda url, words: f"[{words}]({url})", "**"))


def inert(words: str) -> str:
    """With no markup, link or mention that a chat program would act on."""
    return _WOULD_LINK.sub(lambda sign: sign[0] + _JOINER, _plain(words).translate(_LOOKALIKES)).replace("&#", "& #")


def _as_chat(
    message: Message, site: str | None, text: Callable[[str], str], link: Callable[[str, str], str], bold: str
) -> Iterator[str]:
    room = _CHAT_CHARACTERS
    for part in _parts(message):
        lines = [f"{bold}{text(part.heading)}{bold}", *(f"• {_said(each, site, text, link)}" for each in part.lines)]
        if (room := room - sum(map(len, lines))) < 0:
            yield "There is more than one message can hold."
            break
        yield from lines
    yield f"{_advice(message)} {link(f'{site}/app/alerts', 'Pincite') if site else 'Pincite, under Alerts'}"
    yield f"Message {message.id}"


def _said(line: Line, site: str | None, text: Callable[[str], str], link: Callable[[str, str], str]) -> str:
    name = text(line.contract.name) if line.contract else ""
    if line.contract and site:
        name = link(f"{site}/app/contracts/{line.contract.document_id}", name)
    return " ".join(filter(None, [text(line.before), name, text(line.after)]))


def _html_link(url: str, words: str) -> str:
    return f'<a href="{escape(url)}">{words}</a>'


def _advice(message: Message) -> str:
    return "Reminders of a date go on until someone acknowledges it in" if message.alerts else "There is more in"


def _parts(message: Message) -> Iterator[Part]:
    if message.type == "test":
        yield Part("It works", [Line("Alerts from Pincite will arrive here.")])
    if message.alerts:
        is_short = len(message.alerts) <= _MOST_QUOTED
        lines = [_dated(each)._replace(details=_details(each, with_quotes=is_short)) for each in message.alerts]
        yield _part("Dates to act on", lines, message.alerts_total)
    yield from map(_changed, message.questions)
    if message.digest:
        yield from (part for part in _digest(message.digest, message.alerts) if part.lines)


def _digest(digest: Digest, above: list[Alert]) -> Iterator[Part]:
    said = {(each.document_id, each.kind, each.day) for each in above}
    coming = [_dated(each) for each in digest.coming if (each.document_id, each.kind, each.day) not in said]
    heading = f"{'Also in the' if above else 'The'} next {DIGEST_DAYS} days"
    yield _part(heading, coming, digest.coming_total - len(digest.coming) + len(coming))
    yield _part("Dates of which nobody is told", list(map(_dated, digest.unwatched)), digest.unwatched_total)
    flagged = [Line(f"{counted(each.open_flags, 'flag')}:", each) for each in digest.flagged]
    yield _part("Open flags", flagged, digest.flagged_total)
    undated = [Line("", each, details=[each.reason]) for each in digest.undated]
    yield _part("Contracts whose dates are unknown", undated, digest.undated_total)


def _changed(answer: ChangedAnswer) -> Part:
    lines = [Line("Its figures are different.")] * answer.figures_changed
    for words, listed, total in (
        ("Now in it", answer.added, answer.added_total),
        ("No longer in it", answer.removed, answer.removed_total),
        ("Says something else", answer.altered, answer.altered_total),
    ):
        lines += [Line(f"{words}:", each) for each in listed]
        if more := total - len(listed):
            lines.append(Line(f"{words}: {counted(more, 'other contract' if listed else 'contract')}."))
    return Part(f"The answer has changed: {_cut(answer.question, _LONGEST_QUESTION)}", lines)


def _part(heading: str, lines: list[Line], total: int) -> Part:
    return Part(heading, lines + [Line(f"And {total - len(lines):,} more.")] * (total > len(lines)))


def _dated(alert: Alert) -> Line:
    after = (
        f"(acknowledged by {alert.acknowledged.by})" if alert.acknowledged else "(check this date)" * bool(alert.notes)
    )
    return Line(f"{alert.day.day} {alert.day:%b %Y}, {when(alert.days_left)}. {alert.what}:", alert, after)


def _details(alert: Alert, *, with_quotes: bool) -> list[str]:
    quotes = [
        f"“{_cut(each.supporting_quote, _LONGEST_QUOTE)}” ({', '.join(filter(None, [each.filename, each.pincite]))})"
        for each in alert.citations
    ]
    return [*alert.notes, *([" ".join(alert.working), *quotes] if with_quotes else [])]


def _cut(words: str, most: int) -> str:
    return words if len(words) <= most else f"{words[: most - 1]}…"


def _plain(words: str) -> str:
    return " ".join(_UNSEEN.sub(" ", words).split())
