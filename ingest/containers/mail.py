"""The attachments of an email (.eml), each with the message that carried it."""

import mimetypes
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC
from email import message_from_bytes, policy
from email.errors import MessageError
from email.header import decode_header, make_header
from email.message import EmailMessage, Message
from email.utils import parsedate_to_datetime

from ingest.containers.contents import Email, Entry, with_bytes
from ingest.limits import DEEPEST_ARCHIVE, TOO_DEEP
from ingest.reading import UnreadableFile

_LARGEST_LOGO, _LONGEST_HEADERS = 100 * 1024, 200_000
_LONGEST_SIGN_OFF = 10 * 1024
_ENCODING = "Content-Transfer-Encoding"
# Lines of "Name: value", after what a mailbox or Apple Mail puts first.
_HEADERS = re.compile(
    rb"(?:\xef\xbb\xbf)?(?:From \S[^\n]*\n|\d+ *\n)?(?P<lines>(?:[\w-]+:[^\n]*\n(?:[ \t][^\n]*\n)*)+)"
)
# A letter or a memo has "From:" and "Subject:" too, and none of these.
_BY_A_PROGRAM = re.compile(rb"(?im)^(?:mime-version|content-type|message-id|received|return-path):")
_IS_A_CONTRACT = re.compile(r"(?is)\b(?:this|these) (?:\w+ ){0,4}(?:agreement|contract|terms|lease)\b.*\bshall\b")


def is_email(data: bytes) -> bool:
    headers = _HEADERS.match(_with_line_feeds(data[:_LONGEST_HEADERS]))
    return bool(headers and _BY_A_PROGRAM.search(headers["lines"]))


def entries_of(data: bytes) -> list[Entry]:
    data = _with_line_feeds(data)
    headers = _HEADERS.match(data, 0, _LONGEST_HEADERS)
    message = message_from_bytes(data[headers.start("lines") if headers else 0 :], policy=policy.default)
    email = _email(message)
    if attached := list(_attachments(message, email, depth=1)):
        return attached
    body = message.get_body(("html", "plain"))
    if body is None:
        return []
    raw, text = _payload(body), ""
    with suppress(LookupError):
        text = raw.decode(body.get_content_charset() or "utf-8", errors="replace")
    return own_text(text or raw.decode(errors="replace"), email, is_html=body.get_content_subtype() == "html")


def own_text(body: str, email: Email, *, is_html: bool) -> list[Entry]:
    """A message with no attachment is kept only if it is itself a contract."""
    if not _IS_A_CONTRACT.search(" ".join(body[:20_000].split())):
        return []
    name = re.sub(r"[/\\]", "-", email.subject or "Message")[:150].lstrip(".")
    return [with_bytes(f"{name}.{'html' if is_html else 'txt'}", body.encode("utf-8-sig", errors="replace"), email)]


def is_of_the_body(name: str, size: int, *, is_in_the_body: bool) -> bool:
    """A logo, or the text after an attachment, which Exchange makes a file of. A photo of a page is larger."""
    if re.fullmatch(r"ATT\d{5}\.(?:txt|html?)", name):
        return size < _LONGEST_SIGN_OFF
    is_a_picture = (mimetypes.guess_type(name)[0] or "").startswith("image/")
    return is_a_picture and size < _LARGEST_LOGO and (is_in_the_body or bool(re.fullmatch(r"image\d{3}\.\w+", name)))


def too_deep(name: str, email: Email) -> Entry:
    def refuse() -> bytes:
        raise UnreadableFile(TOO_DEEP)

    return Entry(name, 0, refuse, email)


def _attachments(part: EmailMessage, email: Email, depth: int) -> Iterator[Entry]:
    inside = part.get_payload()
    if part.get_content_maintype() == "message" and part.get_content_subtype() in ("rfc822", "global"):
        if depth >= DEEPEST_ARCHIVE:
            yield too_deep("Forwarded message.eml", email)
        elif isinstance(inside, list) and isinstance(forwarded := inside[0], EmailMessage):
            if part.get(_ENCODING, "").strip().lower() == "base64":  # which the standard forbids
                del forwarded[_ENCODING]
                forwarded[_ENCODING] = "base64"
                yield with_bytes("Forwarded message.eml", _payload(forwarded), email)
            else:
                yield from _attachments(forwarded, _email(forwarded), depth + 1)
    elif isinstance(inside, list):
        for each in inside:
            yield from _attachments(each, email, depth) if isinstance(each, EmailMessage) else ()
    elif (name := part.get_filename()) or part.is_attachment() or part.get_content_maintype() == "application":
        name = (
            re.split(r"[/\\]", name or "")[-1]
            or f"Attachment{mimetypes.guess_extension(part.get_content_type()) or ''}"
        )
        data, is_shown = _payload(part), "Content-ID" in part and not part.is_attachment()
        if not is_of_the_body(name, len(data), is_in_the_body=is_shown or part.get_content_disposition() == "inline"):
            yield with_bytes(name, data, email)


def _with_line_feeds(data: bytes) -> bytes:
    return data if b"\n" in data[:1000] else data.replace(b"\r", b"\n")


def _payload(part: Message) -> bytes:
    if encoding := part.get(_ENCODING):  # with a space after it, the data would be left as it is
        part.replace_header(_ENCODING, encoding.strip())
    data = part.get_payload(decode=True)
    return data if isinstance(data, bytes) else b""


def _email(message: EmailMessage) -> Email:
    """From the headers as they were written: the strict parser gives up on many that real programs send."""
    written = {name.lower(): value for name, value in reversed(list(message.raw_items()))}

    def words(name: str) -> str | None:
        text = " ".join(written.get(name, "").encode(errors="surrogateescape").decode(errors="replace").split())
        with suppress(MessageError, LookupError, UnicodeError):
            text = str(make_header(decode_header(text))) if "=?" in text else text
        return text or None

    sent_at = None
    with suppress(ValueError, OverflowError):
        sent_at = parsedate_to_datetime(words("date") or "")
    return Email(words("from"), sent_at and sent_at.replace(tzinfo=sent_at.tzinfo or UTC), words("subject"))
