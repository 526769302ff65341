"""The installation's seal. Its private key is a secret in the data folder, and is never in the database or a backup.

The database keeps the certificate of every seal that has been used. So each server of an installation may have its
own key, and what a lost key signed stays trusted.
"""

import os
import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import NamedTemporaryFile

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from cryptography.x509.oid import NameOID
from sqlalchemy.dialects.postgresql import insert
from sqlmodel import Field, Session, SQLModel, col, select

from qa_service.errors import InvalidInput, SetupError
from qa_service.home import data_home
from qa_service.owner import owner_accounts
from qa_service.secret_files import read_secret
from qa_service.signatures.certificates import certificates_in, fingerprint
from retrieval.tables import timestamp

_LIFE = timedelta(days=50 * 365)  # longer than the contracts that it seals
_OPEN_TO_OTHERS = 0o077
_UNUSED = "content_commitment key_encipherment data_encipherment key_agreement key_cert_sign crl_sign encipher_only"


class SealRow(SQLModel, table=True):
    __tablename__ = "seal"

    fingerprint: str = Field(primary_key=True)
    certificate: bytes
    created_at: datetime = timestamp()


@dataclass(frozen=True)
class Seal:
    pem: bytes = field(repr=False)  # the key, then its certificate and that one's issuers

    @property
    def key(self) -> ec.EllipticCurvePrivateKey | rsa.RSAPrivateKey:
        key = serialization.load_pem_private_key(self.pem, None)
        if not isinstance(key, ec.EllipticCurvePrivateKey | rsa.RSAPrivateKey):
            raise ValueError
        return key

    @property
    def chain(self) -> list[bytes]:
        return certificates_in(self.pem, "The seal")


def own_seal(session: Session) -> Seal:
    """It is made at its first use. Its certificate is stored in the caller's transaction."""
    seal = Seal(read_secret("PINCITE_SEAL").encode() or _from_file(data_home() / "seal.pem"))
    try:
        if x509.load_der_x509_certificate(own := seal.chain[0]).public_key() != seal.key.public_key():
            raise ValueError
    except (ValueError, TypeError, UnsupportedAlgorithm, InvalidInput):
        raise SetupError(
            "The seal cannot be read. PINCITE_SEAL, or seal.pem in the data folder, must be PEM: an RSA or EC key with"
            " no password, then its certificate."
        ) from None
    row = SealRow(fingerprint=fingerprint(own), certificate=own)
    session.exec(insert(SealRow).values(row.model_dump()).on_conflict_do_nothing())
    return seal


def known_seals(session: Session) -> list[bytes]:
    return list(session.exec(select(SealRow.certificate).order_by(col(SealRow.created_at))))


def _from_file(path: Path) -> bytes:
    try:
        if not path.exists():
            path.parent.mkdir(mode=0o711, parents=True, exist_ok=True)
            with NamedTemporaryFile(dir=path.parent) as made, suppress(FileExistsError):  # made with mode 0600
                made.write(_new_seal())
                made.flush()
                if os.geteuid() == 0:
                    os.fchown(made.fileno(), path.parent.stat().st_uid, -1)
                path.hardlink_to(made.name)  # whole, and of two that are made at once the first stays
        with path.open("rb") as file:
            found = os.fstat(file.fileno())
            if found.st_uid not in owner_accounts() or found.st_mode & _OPEN_TO_OTHERS:
                raise SetupError(
                    "Another account can read seal.pem in the data folder. Give it mode 0600, or delete it."
                )
            return file.read()
    except OSError as error:
        raise SetupError(f"seal.pem in the data folder cannot be used ({error.strerror}). Set PINCITE_SEAL.") from None


def _new_seal() -> bytes:
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, f"Pincite seal {secrets.token_hex(4)}")])
    usage = dict.fromkeys([*_UNUSED.split(), "decipher_only"], False) | {"content_commitment": True}
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - timedelta(days=1))
        .not_valid_after(now + _LIFE)
        .add_extension(x509.KeyUsage(digital_signature=True, **usage), critical=True)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return private + certificate.public_bytes(pem)
