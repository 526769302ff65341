"""Makes emails, Outlook messages and files of several contracts. All wording is invented."""

import mimetypes
import struct
from datetime import UTC, datetime
from email.message import EmailMessage
from types import SimpleNamespace

from doc2docx.cfb.directory import ObjectType
from doc2docx.cfb.writer import write_compound_storage

SENT = datetime(2024, 3, 14, 9, 30, tzinfo=UTC)
SENDER = "Zoë Marsh <zoe@example.com>"


def contract(title, first, second, law, days=30, *, signed=True):
    signatures = f"\n\nSigned for {first}: Ida Frost\n\nSigned for {second}: Leo Brandt"
    return (
        f'{title}\n\nThis Agreement is dated 2 May 2024 and is made between {first} (the "Supplier") and {second}'
        f' (the "Customer").\n\n1. Payment. The Customer shall pay each invoice within {days} days.\n\n'
        f"2. Law. This Agreement is governed by the laws of {law}.{signatures * signed}"
    )


CLEANING = contract("CLEANING AGREEMENT", "Pellow Works Ltd", "Marrick Foods Ltd", "Ohio")
HAULAGE = contract("ROAD HAULAGE AGREEMENT", "Tavistan Freight LLC", "Marrick Foods Ltd", "Texas", 75)
HOSTING = contract("HOSTING AGREEMENT", "Quenby Data Inc.", "Marrick Foods Ltd", "Oregon", 45)


def message(attachments, subject="Signed copies", body="See attached.", sender=SENDER):
    mail = EmailMessage()
    mail["From"], mail["Subject"], mail["Date"] = sender, subject, SENT
    mail.set_content(body)
    for name, content in attachments.items():
        if isinstance(content, EmailMessage):
            mail.add_attachment(content)
        else:
            kind, subtype = (mimetypes.guess_type(name)[0] or "application/octet-stream").split("/")
            mail.add_attachment(content.encode() if isinstance(content, str) else content, kind, subtype, filename=name)
    return mail


def outlook(attachments, subject="Signed copies", *, wide=True):
    """An attachment that is a dict is a forwarded message, with those attachments."""

    def streams(attachments, subject, header):
        def text(tag, value):
            return {f"__substg1.0_{tag}{'001F' if wide else '001E'}": value.encode("utf-16-le" if wide else "cp1252")}

        ticks = int((SENT - datetime(1601, 1, 1, tzinfo=UTC)).total_seconds()) * 10**7
        made = {"__properties_version1.0": bytes(header) + struct.pack("<HHIQ", 0x40, 0x39, 0, ticks)}
        made |= text("0037", subject) | text("0C1A", "Zoë Marsh") | text("0C1F", "/O=EXAMPLE/CN=ZOE")
        made |= text("5D01", "zoe@example.com")
        for number, (name, content) in enumerate(attachments.items()):
            inside = text("3707", name)
            if isinstance(content, dict):
                forwarded = streams(content, name, 24)
                inside |= {"__substg1.0_3701000D": None}
                inside |= {f"__substg1.0_3701000D/{path}": data for path, data in forwarded.items()}
            elif content:
                inside["__substg1.0_37010102"] = content.encode() if isinstance(content, str) else content
            folder = f"__attach_version1.0_#{number:08X}"
            made |= {folder: None} | {f"{folder}/{path}": data for path, data in inside.items()}
        return made

    def entry(data):
        kind = ObjectType.STORAGE if data is None else ObjectType.STREAM
        return SimpleNamespace(object_type=kind, clsid=bytes(16), state_bits=0, creation_time=0, modified_time=0)

    made = streams(attachments, subject, 32)
    return write_compound_storage(entry(None), tuple((path, entry(data), data) for path, data in made.items()))
