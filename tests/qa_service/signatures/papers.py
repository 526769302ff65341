"""Invented certificates, signed PDFs, and the ways to change one afterwards."""

import struct
import subprocess
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import pymupdf
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import BestAvailableEncryption, Encoding, pkcs12

from qa_service.converting.markdown import markdown_as_pdf
from qa_service.signing.identity import OwnIdentity
from qa_service.signing.pades import Signing, sign_pdf
from qa_service.signing.places import Asked, lay_out

PASSWORD = "007 walnut"
CONTRACT = "# Order\n\nThe fee is $900, and is due in 30 days.\n\n" + "".join(
    f"Signature: {'_' * 60}\\\nName: {name}\\\nDate: {'_' * 40}\n\n" for name in ("Ann Hart", "Dana Reyes")
)
_USES = "digital_signature content_commitment key_encipherment data_encipherment key_agreement key_cert_sign crl_sign"


class Holder(NamedTuple):
    key: rsa.RSAPrivateKey
    certificate: x509.Certificate

    @property
    def der(self):
        return self.certificate.public_bytes(Encoding.DER)

    @property
    def identity(self):
        locked = BestAvailableEncryption(PASSWORD.encode())
        return OwnIdentity(pkcs12.serialize_key_and_certificates(b"", *self, None, locked), PASSWORD)


def holder(name, issuer=None, *extensions, days=30):
    """One with no issuer is an authority."""
    key, now = rsa.generate_private_key(65537, 2048), datetime.now(UTC)
    subject = x509.Name.from_rfc4514_string(f"CN={name}")
    uses = {each: (at < 2) if issuer else (at < 2 or at > 4) for at, each in enumerate(_USES.split())}
    builder = x509.CertificateBuilder(
        issuer.certificate.subject if issuer else subject, subject, key.public_key(), x509.random_serial_number()
    )
    builder = builder.not_valid_before(now - timedelta(days=9)).not_valid_after(now + timedelta(days=days))
    usage = x509.KeyUsage(**uses, encipher_only=False, decipher_only=False)
    for each in (usage, x509.BasicConstraints(not issuer, None), *extensions):
        builder = builder.add_extension(each, critical=not isinstance(each, x509.CRLDistributionPoints))
    return Holder(key, builder.sign(issuer.key if issuer else key, hashes.SHA256()))


def revocation_list(authority, *revoked):
    now = datetime.now(UTC)
    builder = x509.CertificateRevocationListBuilder(authority.certificate.subject)
    for each in revoked:
        entry = x509.RevokedCertificateBuilder(each.certificate.serial_number, now - timedelta(days=1))
        builder = builder.add_revoked_certificate(entry.build())
    builder = builder.last_update(now - timedelta(hours=1)).next_update(now + timedelta(days=1))
    return builder.sign(authority.key, hashes.SHA256()).public_bytes(Encoding.DER)


def signed_by(*holders, time_stamp_url=None):
    names = ["Ann Hart", "Dana Reyes"][: len(holders)]
    pdf, _, places = lay_out(markdown_as_pdf(CONTRACT.encode()), [Asked(name, None) for name in names])
    for name, place, each in zip(names, places, holders, strict=True):
        pdf = sign_pdf(pdf, Signing(name, name, "Agreed", place, each.identity, time_stamp_url)).pdf
    return pdf


def as_word_exports_it():
    """With a second table of objects, in a stream, that only newer readers see. It also has a field to sign in."""
    with pymupdf.open() as document:
        page = document.new_page()
        page.insert_text((72, 72), "The fee is $900.")
        widget = pymupdf.Widget()
        widget.field_type, widget.field_name = pymupdf.mupdf.PDF_WIDGET_TYPE_SIGNATURE, "Buyer"
        widget.rect = pymupdf.Rect(72, 200, 300, 240)
        page.add_widget(widget)
        pdf, size, root = document.tobytes(), document.xref_length(), document.pdf_catalog()
    first, hidden = int(pdf.split()[-2]), b"%d 0 <</Type/StructTreeRoot>>" % size
    pdf += b"\n"
    objects = b"%d 0 obj\n<</Type/ObjStm/N 1/First %d/Length %d>>\nstream\n%s\nendstream\nendobj\n"
    at, pdf = len(pdf), pdf + objects % (size + 1, hidden.index(b"<<"), len(hidden), hidden)
    rows = b"".join(struct.pack(">BIH", *row) for row in ((2, size + 1, 0), (1, at, 0), (1, len(pdf), 0)))
    table = (
        b"%d 0 obj\n<</Type/XRef/Size %d/W[1 4 2]/Index[%d 3]/Root %d 0 R/Length 21>>\nstream\n%s\nendstream\nendobj\n"
    )
    at, pdf = len(pdf), pdf + table % (size + 2, size + 3, size, root, rows)
    ending = b"xref\n0 0\ntrailer\n<</Size %d/Root %d 0 R/Prev %d/XRefStm %d>>\nstartxref\n%d\n%%%%EOF"
    return pdf + ending % (size + 3, root, first, at, len(pdf))


def with_a_changed_byte(pdf):
    at = pdf.index(b"stream\n") + 20
    return pdf[:at] + bytes([pdf[at] ^ 1]) + pdf[at + 1 :]


def updated(pdf, folder, change):
    """As a PDF editor saves it: appended, so that the signed bytes are untouched."""
    (path := folder / "updated.pdf").write_bytes(pdf)
    with pymupdf.open(path) as document:
        change(document)
        document.saveIncr()
    return path.read_bytes()


def add_a_page(document):
    document.new_page().insert_text((72, 72), "The fee is doubled.")


def pdfsig(pdf, folder):
    """Poppler's verdict on each signature."""
    (path := folder / "checked.pdf").write_bytes(pdf)
    said = subprocess.run(["pdfsig", "-no-ocsp", path], capture_output=True, text=True, check=False).stdout
    return [line.partition(": ")[2] for line in said.splitlines() if "Signature Validation" in line]
