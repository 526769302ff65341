"""`pincite verify`. A PDF is checked by the server. A receipt is checked here, with no server and no network."""

from collections.abc import Sequence
from pathlib import Path

import click

from qa_service.cli.client import Json, connect
from qa_service.cli.exit_codes import ExitCode
from qa_service.cli.naming import collection_option, find_contract
from qa_service.cli.sending import as_file, read_file
from qa_service.cli.terminal import json_option, one_line, paragraph, print_json, say, warn
from qa_service.home import data_home
from qa_service.signatures.certificates import as_pem, certificates_in, fingerprint
from qa_service.signatures.receipts import check_receipt

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_NOT_GOOD = 1
_EXIT_CODES = {"valid": ExitCode.OK, "untrusted": ExitCode.UNDETERMINED, "undetermined": ExitCode.UNDETERMINED}
_COLOURS = {"valid": "green", "untrusted": "yellow", "undetermined": "yellow", "unsigned": "yellow"}
_OF_A_RECEIPT = {"valid": "Valid", "untrusted": "Intact but not trusted", "changed": "Another file", "broken": "Broken"}


@click.command()
@click.argument("contract", metavar="PDF|CONTRACT|RECEIPT")
@click.argument("pdf", type=_FILE, required=False)
@click.option("--trust", type=_FILE, multiple=True, help="Also trust the certificates in this file.")
@click.option("--allow-fetch", is_flag=True, help="Get revocation lists and issuers from the addresses in the file.")
@click.option("--version", type=click.IntRange(1), metavar="N", help="Of a stored contract.")
@collection_option
@json_option
def verify(
    contract: str,
    pdf: Path | None,
    trust: Sequence[Path],
    allow_fetch: bool,
    version: int | None,
    collection: str | None,
    as_json: bool,
) -> None:
    """Check a PDF's signatures: who signed and when, whether they are trusted, and what changed afterwards.

    \b
      pincite verify signed.pdf
      pincite verify signed.receipt.json signed.pdf --trust their-seal.pem

    Exits with 0 only if it is valid: 1 if it is changed, broken, revoked or unsigned, and 3 if it is intact but not
    trusted, or could not be checked.
    """
    file, trusted = as_file(contract), [each for one in trust for each in certificates_in(one.read_bytes(), one.name)]
    if file and pdf and pdf.suffix.lower() == ".json":
        file, pdf = pdf, file
    if file and file.suffix.lower() == ".json":
        verdict = _verify_receipt(file, pdf, trusted, as_json)
    elif pdf:
        raise click.UsageError("Name one PDF, or a receipt (.json) and then its PDF.")
    else:
        client = connect()
        parts: Json = {"allow_fetch": (None, str(allow_fetch).lower())}
        parts |= {"trust": ("trusted.pem", as_pem(trusted))} if trusted else {}
        parts |= {"version": (None, str(version))} if version else {}
        if file:
            parts["file"] = read_file(file)
        else:
            parts["document_id"] = (None, find_contract(client, contract, collection, exactly="." in contract)["id"])
        found = client.request("POST", "/signatures/verify", files=parts)
        verdict = found["verdict"]
        (print_json if as_json else _show)(found)
    raise click.exceptions.Exit(_EXIT_CODES.get(verdict, _NOT_GOOD))


def _verify_receipt(file: Path, pdf: Path | None, trusted: list[bytes], as_json: bool) -> str:
    try:
        own = certificates_in((data_home() / "seal.pem").read_bytes(), "seal.pem")[:1]
    except OSError:
        own = []
    check = check_receipt(read_file(file)[1], read_file(pdf)[1] if pdf else None, set(map(fingerprint, own + trusted)))
    if as_json:
        print_json(check._asdict())
        return check.verdict
    say(one_line(f"{file.name}: {_OF_A_RECEIPT[check.verdict]}"), bold=True, fg=_COLOURS.get(check.verdict, "red"))
    paragraph(check.detail)
    say(f"Seal: SHA-256 {check.seal}")
    for each in check.receipt["signers"] if check.receipt else ():
        say(one_line(f"It names {each['name']}, at {each['signed_at']}"))
    if check.receipt and pdf is None:
        warn("No PDF was checked against it. Name the PDF after the receipt.")
    return check.verdict


def _show(found: Json) -> None:
    say(one_line(f"{found['filename']}: {found['headline']}"), bold=True, fg=_COLOURS.get(found["verdict"], "red"))
    for number, each in enumerate(found["signatures"], 1):
        who = f"by {each['signer']}" if each["trust"] else f"in the name of {each['signer']}"
        act = "Time-stamped" if each["is_time_stamp"] else "Signed"
        say(one_line(f"{number}. {act} {who}: {each['headline']}"), fg=_COLOURS.get(each["verdict"], "red"))
        if each["signed_at"]:
            clock = "by Pincite's clock" if each["trust"] == "seal" else "by the signer's own clock"
            clock = "by a trusted time-stamp" if each["time_is_stamped"] else clock
            paragraph(f"At {each['signed_at']}, {clock}.", indent="   ")
        if each["certificate"]:
            about = f"{each['certificate']}. Issued by {each['issuer']}. Revocation: {each['revocation']}."
            paragraph("Certificate: this installation's seal." if each["trust"] == "seal" else about, indent="   ")
        for change in each["changes"]:
            quoted = " → ".join(f"“{words}”" for words in (change["before"], change["after"]) if words)
            paragraph(f"{change['what']}{': ' if quoted else '.'}{quoted}", indent="   ", fg="red")
        paragraph(each["proves"], indent="   ", dim=True)
    if found["receipt"]:
        paragraph(found["receipt"]["detail"])
    for warning in found["warnings"]:
        warn(one_line(warning))
