"""A receipt says who signed which bytes, and is sealed. Checking one needs no server and no network."""

import base64
import hashlib
import json
from collections.abc import Collection
from typing import Any, Literal, NamedTuple

from cryptography import x509
from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, padding, rsa

from qa_service.errors import InvalidInput
from qa_service.signatures.certificates import fingerprint

FORMAT = "pincite-receipt-1"
LARGEST_RECEIPT = 1024 * 1024

Json = dict[str, Any]


class ReceiptCheck(NamedTuple):
    verdict: Literal["valid", "untrusted", "changed", "broken"]
    detail: str
    seal: str  # its certificate's fingerprint
    receipt: Json | None  # None if it is broken, as nothing in it can then be believed


def sealed(facts: Json, key: ec.EllipticCurvePrivateKey | rsa.RSAPrivateKey, certificate: bytes) -> str:
    receipt = {"format": FORMAT, **facts}
    if isinstance(key, rsa.RSAPrivateKey):
        signature = key.sign(_canonical(receipt), padding.PKCS1v15(), hashes.SHA256())
    else:
        signature = key.sign(_canonical(receipt), ec.ECDSA(hashes.SHA256()))
    seal = {"certificate": base64.b64encode(certificate).decode(), "signature": base64.b64encode(signature).decode()}
    return json.dumps({"receipt": receipt, **seal}, indent=2, ensure_ascii=False) + "\n"


def check_receipt(data: bytes, pdf: bytes | None, trusted: Collection[str]) -> ReceiptCheck:
    """`trusted` are the fingerprints of seals. Anyone can make a seal, so a receipt's own proves nothing."""
    try:
        whole = json.loads(data[:LARGEST_RECEIPT], object_pairs_hook=_without_repeats)
        receipt, certificate = whole["receipt"], base64.b64decode(whole["certificate"])
        key, signature = x509.load_der_x509_certificate(certificate).public_key(), base64.b64decode(whole["signature"])
        if receipt["format"] != FORMAT or not all(each["name"] and each["signed_at"] for each in receipt["signers"]):
            raise ValueError
        signed, signed_hash = _canonical(receipt), receipt["signed_sha256"]
    except (ValueError, KeyError, TypeError, RecursionError, UnsupportedAlgorithm):
        raise InvalidInput("The file is not a Pincite receipt, or is damaged. Download it again.") from None
    seal = fingerprint(certificate)
    try:
        if isinstance(key, rsa.RSAPublicKey):
            key.verify(signature, signed, padding.PKCS1v15(), hashes.SHA256())
        elif isinstance(key, ec.EllipticCurvePublicKey):
            key.verify(signature, signed, ec.ECDSA(hashes.SHA256()))
        else:
            raise InvalidSignature
    except InvalidSignature:
        return ReceiptCheck("broken", "The receipt was changed after it was sealed.", seal, None)
    if pdf is not None and hashlib.sha256(pdf).hexdigest() != signed_hash:
        return ReceiptCheck("changed", "The PDF is not the one that the receipt is for, or was changed.", seal, receipt)
    about = "The receipt is intact" + (", and is for this very PDF" if pdf is not None else "")
    if seal in trusted:
        return ReceiptCheck("valid", f"{about}. Its seal is one that you trust.", seal, receipt)
    doubt = "Its seal is not one that you trust, and anyone could have made it. Ask the sender for the seal."
    return ReceiptCheck("untrusted", f"{about}. {doubt}", seal, receipt)


def _canonical(receipt: Json) -> bytes:
    return json.dumps(receipt, sort_keys=True, separators=(",", ":")).encode()


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    """Or a person could read one value of a key, and the check another."""
    if len(found := dict(pairs)) != len(pairs):
        raise ValueError
    return found
