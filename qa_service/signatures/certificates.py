"""Reads certificates as people save them. The command line uses it too, so it imports nothing of the service."""

import hashlib
from collections.abc import Iterable

from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding

from qa_service.errors import InvalidInput


def certificates_in(data: bytes, source: str) -> list[bytes]:
    """From PEM or DER, as DER."""
    try:
        is_pem = b"-----BEGIN" in data
        found = x509.load_pem_x509_certificates(data) if is_pem else [x509.load_der_x509_certificate(data)]
    except ValueError:
        raise InvalidInput(f"{source} holds no certificate. Give one as PEM or DER (.pem, .crt or .cer).") from None
    return [each.public_bytes(Encoding.DER) for each in found]


def fingerprint(certificate: bytes) -> str:
    return hashlib.sha256(certificate).hexdigest()


def as_pem(certificates: Iterable[bytes]) -> str:
    return "".join(x509.load_der_x509_certificate(each).public_bytes(Encoding.PEM).decode() for each in certificates)
