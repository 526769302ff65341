"""Whose key signs: a person's own, which is used once and kept nowhere, or the installation's seal."""

from dataclasses import dataclass, field

LARGEST_IDENTITY = 256 * 1024
PROVES = {
    "user": "Pincite's seal shows that this user was signed in and typed the file's name, and that the file has not"
    " changed since. It is not the signer's own certificate.",
    "link": "Pincite's seal shows that whoever held this signer's link typed the file's name, and that the file has not"
    " changed since. It does not prove who that was.",
    "certificate": "The signer's own certificate shows that the holder of its key signed, and that the file has not"
    " changed since. It proves the name to those who trust its issuer.",
}


@dataclass(frozen=True)
class OwnIdentity:
    pkcs12: bytes = field(repr=False)
    password: str = field(default="", repr=False)
