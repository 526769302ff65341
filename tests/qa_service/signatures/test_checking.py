import io
import json
import stat

import pymupdf
import pytest
from asn1crypto import keys, tsp
from asn1crypto import x509 as asn1
from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from pyhanko.pdf_utils.content import RawContent
from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter
from pyhanko.pdf_utils.layout import BoxConstraints
from pyhanko.sign import fields, signers
from pyhanko.sign.timestamps import DummyTimeStamper
from pyhanko.stamp import StaticStampStyle

from qa_service.archive import fetching
from qa_service.errors import Conflict, InvalidInput, SetupError
from qa_service.signatures.certificates import as_pem, fingerprint
from qa_service.signatures.checking import Trust, check_signatures
from qa_service.signatures.receipts import check_receipt, sealed
from qa_service.signatures.seal import own_seal
from qa_service.signing.identity import OwnIdentity
from qa_service.signing.pades import Signing, check_signable, sign_pdf
from qa_service.signing.places import Asked, lay_out
from tests.qa_service.signatures import papers
from tests.qa_service.signatures.listening import listening
from tests.qa_service.signatures.papers import holder, pdfsig, signed_by, updated


@pytest.fixture(scope="module")
def authority():
    return holder("Example Authority")


@pytest.fixture(scope="module")
def ann(authority):
    return holder("Ann Hart", authority)


@pytest.fixture(scope="module")
def pdf(authority, ann):
    return signed_by(ann, holder("Dana Reyes", authority))


def check(pdf, *roots):
    return check_signatures(pdf, Trust(roots=[each.der for each in roots])).signatures


def test_only_a_trusted_signature_is_valid(pdf, authority, tmp_path):
    assert [(each.signer, each.verdict, each.trust) for each in check(pdf, authority)] == [
        ("Ann Hart", "valid", "certificate"),
        ("Dana Reyes", "valid", "certificate"),
    ]
    assert pdfsig(pdf, tmp_path) == ["Signature is Valid."] * 2
    for each in (*check(pdf), *check(pdf, holder("Example Authority"))):  # the same name, and another key
        assert (each.verdict, each.intact, each.trust) == ("untrusted", True, None)
        assert "valid" not in f"{each} {each.model_dump_json()}".lower()
    assert "Dana Reyes" in pymupdf.open(stream=pdf)[0].get_text().partition("Name: Dana Reyes")[2]


def test_a_pdf_from_word_is_signed_in_its_own_field_and_then_again(authority, ann, tmp_path):
    check_signable(unsigned := papers.as_word_exports_it())
    pdf, _, [place] = lay_out(unsigned, [Asked("Ann Hart", None)])
    for name, where in (("First", place), ("Second", None)):
        pdf = sign_pdf(pdf, Signing(name, "Ann Hart", "Agreed", where, ann.identity, None)).pdf
    assert pdf.startswith(unsigned)
    assert [(each.field, each.verdict) for each in check(pdf, authority)] == [("Buyer", "valid"), ("Second", "valid")]
    assert pdfsig(pdf, tmp_path) == ["Signature is Valid."] * 2


def test_a_changed_byte_is_reported_as_pdfsig_reports_it(pdf, authority, tmp_path):
    changed = papers.with_a_changed_byte(pdf)
    assert [(each.verdict, each.trust) for each in check(changed, authority)] == [("broken", None)] * 2
    assert pdfsig(changed, tmp_path) == ["Digest Mismatch."] * 2
    saved_anew = pymupdf.open(stream=pdf).tobytes(garbage=3)
    assert {each.verdict for each in check(saved_anew, authority)} <= {"broken", "undetermined"}
    assert [each.verdict for each in check(pdf[:-400], authority)] in (["undetermined"], ["changed"])


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (papers.add_a_page, "Page 2 was added: “The fee is doubled.”"),
        (lambda document: document[0].insert_text((72, 400), "Void."), "Words were added on page 1: “Void.”"),
        (lambda document: document[0].draw_rect((60, 90, 400, 130), fill=(1, 1, 1)), "Page 1 looks different"),
        (lambda document: document[0].add_text_annot((72, 400), "Not agreed"), "Text Not agreed"),
        (lambda document: document.embfile_add("terms.txt", b"More terms"), "no page shows"),
    ],
)
def test_what_was_changed_after_signing_is_shown(pdf, authority, tmp_path, change, said):
    for each in check(updated(pdf, tmp_path, change), authority):
        assert (each.verdict, each.intact) == ("changed", True)
        assert said in str(each)


def test_stray_bytes_and_a_later_stamp_that_hides_words_are_changes(pdf, authority, ann):
    assert {each.verdict for each in check(pdf + b"1 0 obj\n<<>>\nendobj\n", authority)} <= {"changed", "undetermined"}
    assert {each.verdict for each in check(pdf + b"\r\n", authority)} == {"valid"}
    white = RawContent(b"1 1 1 rg 0 0 500 120 re f", box=BoxConstraints(500, 120))
    pen = signers.PdfSigner(
        signers.PdfSignatureMetadata("Cover"),
        signers.SimpleSigner.load_pkcs12_data(ann.identity.pkcs12, [], papers.PASSWORD.encode()),
        stamp_style=StaticStampStyle(border_width=0, background=white),
        new_field_spec=fields.SigFieldSpec("Cover", 0, (40, 700, 540, 820)),
    )
    first = check(pen.sign_pdf(IncrementalPdfFileWriter(io.BytesIO(pdf))).getvalue(), authority)[0]
    assert first.verdict == "changed"
    assert "hides words on page 1" in str(first)


def test_a_time_stamp_is_believed_only_from_a_trusted_server(authority, ann):
    clock = holder("Example Clock", None, x509.ExtendedKeyUsage([x509.ExtendedKeyUsageOID.TIME_STAMPING]))
    key = keys.PrivateKeyInfo.load(clock.key.private_bytes(Encoding.DER, PrivateFormat.PKCS8, NoEncryption()))
    stamper = DummyTimeStamper(asn1.Certificate.load(clock.der), key)

    def stamp(body):
        return stamper.request_tsa_response(tsp.TimeStampReq.load(body)).dump()

    with listening(stamp, "application/timestamp-reply") as (url, _):
        pdf = signed_by(ann, time_stamp_url=url)
    assert [(each.verdict, each.time_is_stamped) for each in check(pdf, authority, clock)] == [("valid", True)]
    assert [(each.verdict, each.time_is_stamped) for each in check(pdf, authority)] == [("valid", False)]
    for media_type in ("text/html", "application/timestamp-reply"):
        with (
            listening(lambda body: b"Down", media_type) as (url, _),
            pytest.raises(Conflict, match="Nothing was signed"),
        ):
            signed_by(ann, time_stamp_url=url)


def test_nothing_is_fetched_unless_the_user_allows_it(api, authority, monkeypatch):
    revoked = []
    with listening(lambda body: papers.revocation_list(authority, *revoked)) as (url, requests):
        where = x509.DistributionPoint([x509.UniformResourceIdentifier(f"{url}/list.crl")], None, None, None)
        signer = holder("Ann Hart", authority, x509.CRLDistributionPoints([where]))
        files = {"file": ("signed.pdf", signed_by(signer)), "trust": ("root.pem", as_pem([authority.der]))}

        def verify(**form):
            found = api.post("/signatures/verify", files=files, data=form).json()
            return found["verdict"], found["signatures"][0]["revocation"], " ".join(found["warnings"])

        [note] = api.post("/documents", files={"file": files["file"]}).json()["warnings"]
        assert "in the name of Ann Hart" in note
        assert "Intact but not trusted" in note
        assert verify() == ("valid", "not checked", "")
        assert "not a public one" in verify(allow_fetch="true")[2]
        assert requests == []

        monkeypatch.setattr(fetching, "is_public", lambda address: address.is_loopback)
        assert verify(allow_fetch="true") == ("valid", "not revoked", "")
        revoked.append(signer)
        assert verify(allow_fetch="true") == ("revoked", "revoked", "")
        assert requests == ["/list.crl"] * 2


def test_an_identity_that_cannot_sign_is_refused_without_repeating_its_password(pdf, authority, ann):
    expired = holder("Ann Hart", authority, days=-1).identity
    for identity, cause in ((OwnIdentity(ann.identity.pkcs12, "hunter2"), "password is wrong"), (expired, "good only")):
        with pytest.raises(InvalidInput, match=cause) as refusal:
            sign_pdf(pdf, signing := Signing("Third", "Ann Hart", "Agreed", None, identity, None))
        assert identity.password not in f"{refusal.value} {signing}"


def test_a_receipt_is_checked_against_its_file_and_a_seal_that_is_trusted(ann):
    facts = {"signed_sha256": fingerprint(b"the PDF"), "signers": [{"name": "Zoë", "signed_at": "2031-03-01"}]}
    receipt, trusted = sealed(facts, ann.key, ann.der), [fingerprint(ann.der)]
    assert check_receipt(json.dumps(json.loads(receipt)).encode("utf-16"), b"the PDF", trusted).verdict == "valid"
    assert check_receipt(receipt.encode(), b"the PDF", []).verdict == "untrusted"
    assert check_receipt(receipt.encode(), b"another", trusted).verdict == "changed"
    assert check_receipt(receipt.replace("Zoë", "Zed").encode(), b"the PDF", trusted).verdict == "broken"
    for damaged in (receipt[:99], "[]", receipt.replace('"name"', '"name": "Zed", "name"')):
        with pytest.raises(InvalidInput, match="not a Pincite receipt"):
            check_receipt(damaged.encode(), None, trusted)


def test_the_seals_key_is_a_private_file_and_the_database_has_only_its_certificate(runtime, monkeypatch, tmp_path):
    monkeypatch.setenv("PINCITE_HOME", str(tmp_path))
    with runtime.session() as session:
        seal = own_seal(session)
        assert own_seal(session) == seal
        assert "PRIVATE" not in repr(seal)
        [path] = tmp_path.iterdir()
        assert (path.name, stat.S_IMODE(path.stat().st_mode)) == ("seal.pem", 0o600)
        path.chmod(0o644)
        with pytest.raises(SetupError, match="mode 0600"):
            own_seal(session)
        monkeypatch.setenv("PINCITE_SEAL_FILE", str(path))
        assert own_seal(session).chain == seal.chain
        path.write_bytes(seal.pem[:200])
        with pytest.raises(SetupError, match="cannot be read") as refusal:
            own_seal(session)
        assert "BEGIN" not in str(refusal.value)
