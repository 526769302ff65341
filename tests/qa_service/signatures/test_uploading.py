import io
from zipfile import ZipFile

from qa_service.signing.pades import Signing, sign_pdf
from tests.ingest.containers import CLEANING, HAULAGE
from tests.ingest.files import pdf
from tests.qa_service.signatures.papers import holder


def test_a_signed_pdf_keeps_its_bytes_though_it_holds_two_contracts(api):
    signing = Signing("Ann", "Ann Hart", "Agreed", None, holder("Ann Hart").identity, None)
    alone, packed = (
        sign_pdf(pdf(*pages).tobytes(), signing).pdf for pages in ((CLEANING, HAULAGE), (HAULAGE, CLEANING))
    )
    with ZipFile(zipped := io.BytesIO(), "w") as archive:
        archive.writestr("packed.pdf", packed)
    for name, sent, signed in (("alone.pdf", alone, alone), ("all.zip", zipped.getvalue(), packed)):
        stored = api.post("/documents", files={"file": (name, sent)}).json()
        assert "several contracts" in " ".join(stored["warnings"])
        api.post(f"/documents/{stored['id']}/reprocess").raise_for_status()
        assert api.get(f"/documents/{stored['id']}/download").content == signed
    assert api.get("/documents").json()["total"] == 2

    api.send_json(f"/documents/{stored['id']}/split")
    assert api.get(f"/documents/{stored['id']}/download?version=1").content == packed
