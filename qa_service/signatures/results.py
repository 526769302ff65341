"""What checking a PDF's signatures gives, and how it is said."""

from datetime import UTC, datetime
from typing import Literal

from pydantic import BaseModel, computed_field

Verdict = Literal["broken", "changed", "revoked", "undetermined", "untrusted", "valid"]
WORST_FIRST: tuple[Verdict, ...] = ("broken", "changed", "revoked", "undetermined", "untrusted", "valid")
HEADLINES = {
    "valid": "Valid",
    "untrusted": "Intact but not trusted",
    "changed": "Changed after signing",
    "broken": "Broken: the signed bytes were changed",
    "revoked": "The certificate is revoked",
    "undetermined": "Could not be checked",
    "unsigned": "No digital signature",
}


class LaterChange(BaseModel):
    """`page` is in the file as it now is, or for a page that was removed, as it was signed."""

    what: str
    page: int | None = None
    before: str | None = None
    after: str | None = None

    def __str__(self) -> str:
        quoted = " → ".join(f"“{each}”" for each in (self.before, self.after) if each)
        return f"{self.what}: {quoted}" if quoted else f"{self.what}."


class Signature(BaseModel):
    """`signer` is the certificate's name, or with this installation's seal, the name that Pincite recorded.

    Unless `trust` is set, anyone could have made a certificate in that name. `signed_at` is by the signer's own clock
    unless `time_is_stamped`.
    """

    field: str
    verdict: Verdict
    signer: str
    reason: str = ""
    is_time_stamp: bool = False
    signed_at: datetime | None = None
    time_is_stamped: bool = False
    certificate: str = ""
    issuer: str = ""
    fingerprint: str = ""
    intact: bool = False
    trust: Literal["seal", "certificate"] | None = None
    revocation: Literal["not checked", "not revoked", "revoked"] = "not checked"
    changes: list[LaterChange] = []
    proves: str

    @computed_field  # type: ignore[prop-decorator]
    @property
    def headline(self) -> str:
        return HEADLINES[self.verdict]

    def __str__(self) -> str:
        when = f" on {self.signed_at.astimezone(UTC):%Y-%m-%d %H:%M} UTC" if self.signed_at else ""
        act = "Time-stamped" if self.is_time_stamp else "Signed"
        who = f"by {self.signer}" if self.trust else f"in the name of {self.signer}"
        if not self.fingerprint:
            return "It has a digital signature that could not be checked."
        return " ".join([f"{act} {who}{when}. {self.headline}.", *map(str, self.changes[:3])])


class Verification(BaseModel):
    """`verdict` is the worst of the signatures'. Only `valid` means that the file can be relied on."""

    filename: str
    sha256: str
    signatures: list[Signature]
    warnings: list[str] = []

    @computed_field  # type: ignore[prop-decorator]
    @property
    def verdict(self) -> Verdict | Literal["unsigned"]:
        return min((each.verdict for each in self.signatures), key=WORST_FIRST.index) if self.signatures else "unsigned"

    @computed_field  # type: ignore[prop-decorator]
    @property
    def headline(self) -> str:
        return HEADLINES[self.verdict]
