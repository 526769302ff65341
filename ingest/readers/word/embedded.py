"""Reads a document that a Word file holds whole: an imported part (altChunk), or an embedded one."""

import email
import email.policy
import re

from ingest.reading import Reading, UnreadableFile

_IS_MIME = re.compile(rb"(?i)\s*(?:[\w-]+:[^\n]*\n(?:[ \t][^\n]*\n)*){0,20}?MIME-Version:")


def read_embedded(name: str, data: bytes) -> Reading | None:
    """For any format but Word's own. None if it cannot be read, or has pages, which the Word file lacks."""
    from ingest.readers.formats import paged_type, read_file  # which imports the Word reader

    if _IS_MIME.match(data[:4000]):  # a web archive, as converters from HTML write
        message = email.message_from_bytes(data.lstrip(), policy=email.policy.default)
        part = next((each for each in message.walk() if each.get_content_type() == "text/html"), None)
        content = part.get_payload(decode=True) if part else None
        name, data = "part.html", content if isinstance(content, bytes) else b""
    try:
        return None if paged_type(data) else read_file(name.replace(".xhtml", ".html"), data)
    except UnreadableFile:
        return None
