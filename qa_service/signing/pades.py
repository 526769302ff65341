"""Adds one PAdES signature to a PDF, with pyHanko. It runs in a parser process.

The signature is appended, so the bytes that were there before are still the file's beginning.
"""

import io
import logging
from datetime import UTC, datetime
from tempfile import NamedTemporaryFile
from typing import NamedTuple

from asn1crypto import keys, x509
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, pkcs12
from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter
from pyhanko.pdf_utils.layout import AxisAlignment, Margins, SimpleBoxLayoutRule
from pyhanko.pdf_utils.misc import PdfError
from pyhanko.sign import fields, signers
from pyhanko.sign.general import SigningError
from pyhanko.sign.timestamps import HTTPTimeStamper, TimestampRequestError
from pyhanko.sign.validation import read_certification_data
from pyhanko.stamp import StaticStampStyle
from pyhanko_certvalidator.registry import SimpleCertificateStore

from ingest.reading import UnreadableFile
from qa_service.errors import Conflict, InvalidInput
from qa_service.signatures.certificates import fingerprint
from qa_service.signing.identity import OwnIdentity
from qa_service.signing.places import Place
from qa_service.signing.stamps import stamp_for

_TIME_STAMP_SECONDS = 15
_FILLING = SimpleBoxLayoutRule(AxisAlignment.ALIGN_MID, AxisAlignment.ALIGN_MID, Margins.uniform(0))
logging.getLogger("pyhanko").setLevel(logging.CRITICAL + 1)  # it logs signers' names


class SealKey(NamedTuple):
    key: bytes  # PKCS #8
    chain: list[bytes]

    def __repr__(self) -> str:
        return "SealKey()"


class Signing(NamedTuple):
    field: str
    name: str
    reason: str
    place: Place | None
    identity: OwnIdentity | SealKey
    time_stamp_url: str | None


class Signed(NamedTuple):
    pdf: bytes
    at: datetime
    certificate: str
    fingerprint: str


def check_signable(pdf: bytes) -> None:
    """Before anyone is asked to sign."""
    try:
        certified = read_certification_data(IncrementalPdfFileWriter(io.BytesIO(pdf), strict=False).prev)
    except (PdfError, ValueError, KeyError) as error:
        raise UnreadableFile("The PDF's structure is damaged. Export it again, and add that as a version.") from error
    if certified and certified.permission == fields.MDPPerm.NO_CHANGES:
        raise UnreadableFile("Its author has certified it against any change, a signature too. Ask for another copy.")


def sign_pdf(pdf: bytes, signing: Signing) -> Signed:
    signer, at, place = _signer(signing.identity), datetime.now(UTC), signing.place
    about = signers.PdfSignatureMetadata(
        field_name=(place and place.field) or signing.field,
        name=signing.name,
        reason=signing.reason,
        md_algorithm="sha256",
        subfilter=fields.SigSeedSubFilter.PADES,
    )
    clock = HTTPTimeStamper(url, timeout=_TIME_STAMP_SECONDS) if (url := signing.time_stamp_url) else None
    with NamedTemporaryFile(suffix=".pdf") as file:  # pyHanko takes a stamp only by its path
        style, new_field = None, None
        if place:
            stamp, (x0, y0, x1, y1) = stamp_for(pdf, place, signing.name, at)
            file.write(stamp)
            file.flush()
            style = StaticStampStyle.from_pdf_file(file.name, border_width=0, background_layout=_FILLING)
            box = round(x0), round(y0), round(x1), round(y1)
            new_field = None if place.field else fields.SigFieldSpec(signing.field, place.page - 1, box)
        try:
            writer = IncrementalPdfFileWriter(io.BytesIO(pdf), strict=False)
            pen = signers.PdfSigner(about, signer, timestamper=clock, stamp_style=style, new_field_spec=new_field)
            signed = pen.sign_pdf(writer).getvalue()
        except (SigningError, PdfError) as error:
            raise UnreadableFile(f"The PDF cannot be signed ({error}).") from None
        except (TimestampRequestError, TimeoutError, ValueError):  # the last, if its reply is no stamp
            if clock is None:
                raise
            raise Conflict(
                "Nothing was signed: the time-stamp server did not give a stamp. Try again, or have an administrator"
                " check PINCITE_TIMESTAMP_URL."
            ) from None  # its address may hold a password
    own: x509.Certificate = signer.signing_cert
    return Signed(signed, at, own.subject.human_friendly[:500], fingerprint(own.dump()))


def _signer(identity: OwnIdentity | SealKey) -> signers.SimpleSigner:
    key, chain = _opened(identity) if isinstance(identity, OwnIdentity) else identity
    own, *issuers = map(x509.Certificate.load, chain)
    if not own.not_valid_before <= datetime.now(UTC) <= own.not_valid_after:
        life = f"from {own.not_valid_before:%Y-%m-%d} to {own.not_valid_after:%Y-%m-%d}"
        raise InvalidInput(f"Nothing was signed: the certificate is good only {life}. Use a current one.")
    if own.key_usage_value and not {"digital_signature", "non_repudiation"} & own.key_usage_value.native:
        raise InvalidInput("Nothing was signed: the certificate is not for signing. Use one that is.")
    return signers.SimpleSigner(own, keys.PrivateKeyInfo.load(key), SimpleCertificateStore.from_certs(issuers))


def _opened(identity: OwnIdentity) -> tuple[bytes, list[bytes]]:
    try:
        key, own, issuers = pkcs12.load_key_and_certificates(identity.pkcs12, identity.password.encode() or None)
    except ValueError:
        raise InvalidInput(
            "Nothing was signed: the password is wrong, or the identity is not a PKCS#12 file (.p12 or .pfx)."
        ) from None
    if key is None or own is None:
        raise InvalidInput("Nothing was signed: the identity lacks a private key or its certificate. Export both.")
    chain = [each.public_bytes(Encoding.DER) for each in (own, *issuers)]
    return key.private_bytes(Encoding.DER, PrivateFormat.PKCS8, NoEncryption()), chain
