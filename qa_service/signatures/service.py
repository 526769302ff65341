"""Verifies a PDF against what this installation trusts."""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding

from ingest.readers.formats import paged_type
from ingest.readers.pdf import PDF
from ingest.rendering import measure_pages
from qa_service.errors import InvalidInput, PinciteError, SetupError
from qa_service.library.pages import naming_the_file
from qa_service.runtime import Runtime
from qa_service.signatures.certificates import certificates_in
from qa_service.signatures.results import Verification
from qa_service.signatures.seal import known_seals
from qa_service.signatures.turns import signatures_lacking
from qa_service.telemetry import stage

_MOST_FETCHES = 8
_CERTIFICATE_FILES = (".pem", ".crt", ".cer")


def may_be_signed(data: bytes) -> bool:
    """A signature names its bytes in the clear, as it cannot lie in a compressed part of the file."""
    return paged_type(data) == PDF and b"/ByteRange" in data


def notes_on_signatures(runtime: Runtime, filename: str, data: bytes) -> list[str]:
    """For whoever has just added the file. A file with none costs one search of its bytes."""
    if not may_be_signed(data):
        return []
    try:
        found = verify_pdf(runtime, filename, data)
        return [*map(str, found.signatures), *found.warnings]
    except PinciteError as error:  # the file is stored all the same
        return [f"Its signatures could not be checked. {error}"]


@stage("verify_signatures")
def verify_pdf(
    runtime: Runtime,
    filename: str,
    data: bytes,
    *,
    also_trusted: Sequence[bytes] = (),
    fetch: Callable[[str], bytes] | None = None,
) -> Verification:
    """Only with `fetch` is anything got from the addresses in the certificates."""
    from qa_service.signatures.checking import Trust, check_signatures  # pyHanko is slow to import

    if paged_type(data) != PDF:
        raise InvalidInput(f"{filename} is not a PDF, and only a PDF's signatures can be verified.")
    with runtime.session() as session:
        trust, warnings = Trust(known_seals(session), [*trusted_roots(runtime), *also_trusted]), list[str]()
    with naming_the_file(filename):
        signatures, addresses = runtime.parsers.run(check_signatures, data, trust)
        if not signatures:
            runtime.parsers.run(measure_pages, data, PDF)  # a file that cannot be opened is not "unsigned"
        if fetch and addresses:
            issuers, lists, warnings = _fetched(list(dict.fromkeys(addresses))[:_MOST_FETCHES], fetch)
            trust = replace(trust, issuers=issuers, revocation_lists=lists)
            signatures = runtime.parsers.run(check_signatures, data, trust).signatures
    warnings += signatures_lacking(each.reason for each in signatures)
    sha256 = hashlib.sha256(data).hexdigest()
    return Verification(filename=filename, sha256=sha256, signatures=signatures, warnings=warnings)


def trusted_roots(runtime: Runtime) -> list[bytes]:
    if not (named := runtime.settings.trusted_certificates):
        return []
    try:
        path = Path(named).expanduser()
        files = (
            [each for each in path.iterdir() if each.suffix.lower() in _CERTIFICATE_FILES] if path.is_dir() else [path]
        )
        return [each for file in files for each in certificates_in(file.read_bytes(), file.name)]
    except (OSError, InvalidInput) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise SetupError(f"PINCITE_TRUSTED_CERTIFICATES cannot be read: {cause}") from None


def _fetched(addresses: list[str], fetch: Callable[[str], bytes]) -> tuple[list[bytes], list[bytes], list[str]]:
    """Issuers' certificates, revocation lists, and what went wrong."""
    issuers, lists, warnings = [], [], []
    for address in addresses:
        try:
            data = fetch(address)
            with suppress(ValueError):
                load = x509.load_pem_x509_crl if b"-----BEGIN" in data[:200] else x509.load_der_x509_crl
                lists.append(load(data).public_bytes(Encoding.DER))
                continue
            issuers += certificates_in(data, "It")
        except InvalidInput as error:
            warnings.append(f"{address[:200]} gave nothing of use. {str(error).partition('. ')[0].rstrip('.')}.")
    return issuers, lists, warnings
