"""Checks each signature of a PDF with pyHanko. It runs in a parser process, and never uses the network."""

import io
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, Literal, NamedTuple

from asn1crypto import x509
from pyhanko.pdf_utils.reader import PdfFileReader
from pyhanko.sign.diff_analysis import DiffResult, ModificationLevel
from pyhanko.sign.validation import DocumentSecurityStore, validate_pdf_signature, validate_pdf_timestamp
from pyhanko.sign.validation.pdf_embedded import EmbeddedPdfSignature
from pyhanko.sign.validation.settings import KeyUsageConstraints
from pyhanko.sign.validation.status import SignatureCoverageLevel
from pyhanko_certvalidator import ValidationContext

from ingest.reading import UnreadableFile
from qa_service.signatures.certificates import fingerprint
from qa_service.signatures.changes import Page, covered_by_stamps, pages_of, visible_changes
from qa_service.signatures.results import LaterChange, Signature, Verdict

MOST_SIGNATURES = 50
_MOST_CHANGES = 30
_FOR_SIGNING = KeyUsageConstraints(key_usage={"digital_signature", "non_repudiation"})
_PROVES = {
    "seal": "This installation's seal is on it: Pincite recorded this signer's consent to these very bytes. The seal is"
    " not the signer's own certificate, and does not prove who they are.",
    "certificate": "The holder of this certificate's key signed these very bytes, and an issuer that you trust vouches"
    " for the name.",
    "untrusted": "The bytes are as they were signed, but nobody whom you trust vouches for the certificate. Anyone can"
    " make one in any name, and sign a changed file with it.",
    "expired": "The bytes are as they were signed, but the certificate is out of date, and no trusted time-stamp shows"
    " that it was good at the time.",
    "changed": "The signature is for an earlier state of this file. What was changed afterwards is not signed.",
    "broken": "It proves nothing: bytes that it covers were changed, or the file was saved anew. A signature cannot"
    " tell which bytes. Ask for the original, and compare the two.",
    "revoked": "It cannot be relied on: the issuer has withdrawn the certificate.",
    "undetermined": "The signature is damaged, or of a kind that Pincite cannot check. Do not rely on it.",
}
for _name in ("pyhanko", "pyhanko_certvalidator"):  # they log signers' names, and a traceback for any unknown issuer
    logging.getLogger(_name).setLevel(logging.CRITICAL + 1)


@dataclass(frozen=True)
class Trust:
    """All as DER. `issuers` are not trusted: they only complete a chain."""

    seals: Sequence[bytes] = ()
    roots: Sequence[bytes] = ()
    issuers: Sequence[bytes] = ()
    revocation_lists: Sequence[bytes] = ()


class Checked(NamedTuple):
    signatures: list[Signature]
    addresses: list[str]  # of the issuers and revocation lists that the certificates name


@dataclass
class _Whole:
    """The file as it now is."""

    data: bytes
    signed_fields: set[str]

    @cached_property
    def pages(self) -> list[Page]:
        return pages_of(self.data)


def check_signatures(data: bytes, trust: Trust) -> Checked:
    try:
        reader = PdfFileReader(io.BytesIO(data), strict=False)  # Word's own PDFs are not strict
        if reader.encrypted:
            reader.decrypt("")
        embedded = sorted(reader.embedded_signatures, key=lambda each: each.signed_revision)
        # Adobe's licence to fill in a form is a signature too, but nobody's on the contract.
        licences = sum(each in reader.root["/Perms"] for each in ("/UR", "/UR3")) if "/Perms" in reader.root else 0
    except Exception:  # a damaged file can raise anything
        embedded, licences = [], 0
    if not embedded:
        return Checked([_undetermined("")] if data.count(b"/ByteRange") > licences else [], [])
    if len(embedded) > MOST_SIGNATURES:
        raise UnreadableFile(f"The PDF has more than the limit of {MOST_SIGNATURES} signatures.")
    checked = Checked([], [])
    whole = _Whole(data, {str(each.field_name) for each in embedded})
    for each in embedded:
        try:
            checked.signatures.append(_check(each, whole, trust))
            checked.addresses.extend(_addresses([each.signer_cert, *each.other_embedded_certs]))
        except MemoryError:
            raise
        except Exception:
            checked.signatures.append(_undetermined(str(each.field_name)))
    return checked


def _undetermined(field: str) -> Signature:
    return Signature(field=field[:200], verdict="undetermined", signer="someone", proves=_PROVES["undetermined"])


def _check(embedded: EmbeddedPdfSignature, whole: _Whole, trust: Trust) -> Signature:
    is_time_stamp = embedded.sig_object_type == "/DocTimeStamp"

    def status_at(moment: datetime | None, *, revocation: str = "soft-fail", skip_diff: bool = True) -> Any:
        context = _context(embedded.reader, trust, moment, revocation)
        if is_time_stamp:
            return validate_pdf_timestamp(embedded, context, skip_diff=skip_diff)
        for_time = _context(embedded.reader, trust, None, "soft-fail")
        return validate_pdf_signature(embedded, context, for_time, key_usage_settings=_FOR_SIGNING, skip_diff=skip_diff)

    status, moment = status_at(None, skip_diff=False), None
    stamp = status if is_time_stamp else status.timestamp_validity
    is_stamped = bool(stamp and stamp.trusted)
    intact = bool(status.intact and status.valid and status.coverage >= SignatureCoverageLevel.ENTIRE_REVISION)
    intact = intact and (stamp is None or bool(stamp.intact and stamp.valid))
    changes = _changes(embedded, status, whole) if intact else []
    certificate = status.signing_cert
    is_expired = certificate.not_valid_after < datetime.now(certificate.not_valid_after.tzinfo)
    if is_stamped and is_expired:  # what counts is that it was good when it was used
        status = status_at(moment := stamp.timestamp)
    held: Literal["seal", "certificate"] | None = None
    if intact and status.trusted:
        held = "seal" if certificate.dump() in trust.seals else "certificate"
    verdict: Verdict = "valid" if held else "untrusted"
    verdict = "broken" if not intact else "changed" if changes else "revoked" if status.revoked else verdict
    has_own_issuer = held == "certificate" and not certificate.self_issued
    is_unrevoked = has_own_issuer and status_at(moment, revocation="require").trusted
    proves = {"valid": held, "untrusted": "expired" if is_expired else "untrusted"}.get(verdict, verdict)
    named = _name_of(certificate.subject)
    recorded = str(embedded.sig_object.get("/Name") or "")[:200]
    if recorded not in ("", named) and held != "certificate":  # a trusted certificate's own name is all that counts
        named = recorded if held else f"{recorded} ({named})"
    return Signature(
        field=str(embedded.field_name)[:200],
        verdict=verdict,
        signer=named,
        reason=str(embedded.sig_object.get("/Reason") or "")[:500],
        is_time_stamp=is_time_stamp,
        signed_at=stamp.timestamp if is_stamped or is_time_stamp else status.signer_reported_dt,
        time_is_stamped=is_stamped,
        certificate=certificate.subject.human_friendly[:500],
        issuer=_name_of(certificate.issuer),
        fingerprint=fingerprint(certificate.dump()),
        intact=intact,
        trust=held,
        revocation="revoked" if status.revoked else "not revoked" if is_unrevoked else "not checked",
        changes=changes[:_MOST_CHANGES],
        proves=_PROVES[str(proves)],
    )


def _context(reader: PdfFileReader, trust: Trust, moment: datetime | None, revocation: str) -> ValidationContext:
    """An empty list of roots trusts none. The system's are for web sites, and say nothing of who may sign."""
    options: dict[str, Any] = {
        "trust_roots": [x509.Certificate.load(each) for each in (*trust.seals, *trust.roots)],
        "other_certs": [x509.Certificate.load(each) for each in trust.issuers],
        "crls": list(trust.revocation_lists),
        "allow_fetching": False,
        "moment": moment,
        "revocation_mode": revocation,
        "retroactive_revinfo": True,
    }
    if "/DSS" in reader.root:
        return DocumentSecurityStore.read_dss(reader).as_validation_context(options)
    return ValidationContext(**options)


def _changes(embedded: EmbeddedPdfSignature, status: Any, whole: _Whole) -> list[LaterChange]:
    """pyHanko says whether anything but later signatures was added. The pages say what."""
    data = whole.data
    signed = data[: int(embedded.byte_range[2]) + int(embedded.byte_range[3])]
    if not data[len(signed) :].strip(b" \r\n\t\0"):
        return []
    diff = status.diff_result
    is_allowed = isinstance(diff, DiffResult) and diff.modification_level <= ModificationLevel.FORM_FILLING
    is_allowed = is_allowed and status.docmdp_ok is not False
    # Bytes that belong to no revision are seen by some viewers, and not by others.
    has_stray_bytes = embedded.signed_revision == embedded.reader.xrefs.total_revisions - 1
    has_stray_bytes = has_stray_bytes or not data.rstrip(b" \r\n\t\0").endswith(b"%%EOF")
    filled = sorted(diff.changed_form_fields - whole.signed_fields) if is_allowed else []
    try:
        changes = [*visible_changes(pages_of(signed), whole.pages), *covered_by_stamps(signed, data)]
    except UnreadableFile:
        return [LaterChange(what="The file was added to, and is now damaged")]
    if changes or (is_allowed and not has_stray_bytes and not filled):
        return changes
    if filled:
        return [LaterChange(what="Form fields were added or filled in", after=", ".join(filled)[:400])]
    return [LaterChange(what="The file was added to in a way that no page shows, as by an attachment or a script")]


def _name_of(name: x509.Name) -> str:
    parts = name.native
    return str(parts.get("common_name") or parts.get("organization_name") or name.human_friendly)[:200]


def _addresses(certificates: Sequence[x509.Certificate]) -> list[str]:
    lists = [point.url for each in certificates for point in each.crl_distribution_points]
    issuers = [
        entry["access_location"].native
        for each in certificates
        for entry in each.authority_information_access_value or ()
        if entry["access_method"].native == "ca_issuers"
    ]
    return [each for each in (*lists, *issuers) if isinstance(each, str) and each.lower().startswith("http")]
