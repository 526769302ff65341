"""Verifies a stored version or a passing file, with its receipt if there is one."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel, computed_field
from sqlmodel import select

from qa_service.actors.actor import Actor
from qa_service.archive.fetching import fetch
from qa_service.audit.trail import record
from qa_service.converting.service import file_of
from qa_service.drafting.opening import File, Stored
from qa_service.library.documents import newest_version
from qa_service.library.lookup import parse_id
from qa_service.runtime import Runtime
from qa_service.signatures.certificates import as_pem, certificates_in, fingerprint
from qa_service.signatures.receipts import check_receipt
from qa_service.signatures.results import WORST_FIRST, Verdict, Verification
from qa_service.signatures.seal import known_seals
from qa_service.signatures.service import trusted_roots, verify_pdf
from qa_service.signing.tables import RequestRow


class ReceiptInfo(BaseModel):
    verdict: Verdict
    detail: str
    seal: str
    receipt: dict[str, Any] | None


class Verified(Verification):
    """A receipt counts towards the verdict, but cannot make good a file that has no signature."""

    receipt: ReceiptInfo | None = None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def verdict(self) -> Verdict | Literal["unsigned"]:
        own = [each.verdict for each in self.signatures]
        if self.receipt and (own or self.receipt.verdict in ("broken", "changed")):
            own.append(self.receipt.verdict)
        return min(own, key=WORST_FIRST.index) if own else "unsigned"


class Seals(BaseModel):
    """Give `pem` or a fingerprint to whoever is to trust this installation's signatures. Neither is a secret."""

    fingerprints: list[str]
    pem: str


def verify_contract(
    runtime: Runtime,
    actor: Actor,
    contract: Stored | File,
    *,
    receipt: bytes | None = None,
    trusted: Sequence[File] = (),
    allow_fetch: bool = False,
) -> Verified:
    """`trusted` are certificates to trust for this check alone. A fetch goes only to public addresses."""
    file, stored = file_of(runtime, actor, contract), []
    also = [each for one in trusted for each in certificates_in(one.data, one.name[:80] or "The file to trust")]
    found = verify_pdf(runtime, *file, also_trusted=also, fetch=(lambda url: fetch(url).data) if allow_fetch else None)
    with runtime.snapshot() as session:
        seals = known_seals(session)
        if isinstance(contract, Stored):
            stored = [document_id := parse_id(contract.document_id)]
            version = contract.version or newest_version(session, document_id).number
            own = (RequestRow.document_id == document_id, RequestRow.signed_version == version)
            receipt = receipt or (session.exec(select(RequestRow.receipt).where(*own)).first() or "").encode()
    known = set(map(fingerprint, [*seals, *trusted_roots(runtime), *also]))
    checked = ReceiptInfo(**check_receipt(receipt, file.data, known)._asdict()) if receipt else None
    verified = Verified(**dict(found), receipt=checked)
    if allow_fetch:
        with runtime.session() as session, session.begin():
            record(session, actor, "signatures.checked_online", stored, {"verdict": verified.verdict})
    return verified


def show_seals(runtime: Runtime, actor: Actor) -> Seals:
    """Every seal that this installation has used, oldest first."""
    with runtime.session() as session:
        seals = known_seals(session)
    return Seals(fingerprints=list(map(fingerprint, seals)), pem=as_pem(seals))
