import re
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import pymupdf
import pytest
from sqlalchemy import text

from qa_service.database.backup import back_up
from retrieval.tables import ScannedPage
from tests.conftest import serving
from tests.qa_service.access.team import Team, own_installation
from tests.qa_service.signatures.papers import CONTRACT, PASSWORD, holder
from tests.qa_service.signing.sending import DANA, ME, consent, link, prepare, sign, states
from tests.qa_service.templates.forms import control, paragraph, run, table, word_file


@pytest.fixture(scope="module")
def office(runtime, postgres):
    """With login on, so that an outsider is one."""
    with own_installation(runtime, postgres) as own, serving(own) as served:
        team = Team(served.base_url)
        team.first()
        team.runtime, team.outsider = own, team.client(Origin=team.url)
        team.rita = team.person("rita", legal="reader")
        yield team


def sql(runtime, statement):
    with runtime.database.begin() as connection:
        result = connection.execute(text(statement))
        return result.all() if result.returns_rows else None


def test_only_a_signer_who_is_there_in_person_and_types_the_name_can_sign(office):
    alice = office.admin
    request = prepare(alice, ME, DANA, name="Öre – order.md", collection="legal")
    assert request["filename"] == "Ore - order.pdf"
    agent = office.client(alice.send_json("/keys", label="assistant", agent="assistant")["key"])
    program = office.client(alice.send_json("/keys", label="nightly")["key"])
    says_so = office.client(alice.key, **{"Pincite-Agent": "triage"})
    for client, cause in (
        (agent, "An agent"),
        (says_so, "An agent"),
        (program, "A program's"),
        (office.rita, "not one of"),
    ):
        reply = sign(client, request)
        assert (reply.status_code, cause in reply.json()["detail"]) == (403, True)
    for typed in ("", "yes", "ore - order.pdf", "Ore - order"):
        assert sign(alice, request, typed=typed).status_code == 422
    assert "hash is not the request's" in sign(alice, request, sha256="0" * 64).json()["detail"]

    # An agent that held the outsider's link would not need to sign as itself.
    assert agent.post(f"/signing/{request['id']}/signers/2/link").status_code == 403
    assert alice.post(f"/signing/{request['id']}/signers/1/link").status_code == 409
    path = link(alice, request)
    for headers in ({"Pincite-Agent": "triage"}, {"Authorization": f"Bearer {agent.key}"}):
        assert office.outsider.post(f"{path}/sign", files=consent(request), headers=headers).status_code == 403
    assert office.nobody.post(f"{path}/sign", files=consent(request)).status_code == 403  # no browser's form
    assert states(alice, request) == ["open", "waiting", "waiting"]

    assert sign(alice, request).status_code == 200
    assert "signed already" in sign(alice, request).json()["detail"]

    half = alice.get(f"/signing/{request['id']}/download").content
    lacking = "Not everyone has signed this copy: it has 1 of the 2 signatures that were asked for."
    assert alice.post("/signatures/verify", files={"file": ("half.pdf", half)}).json()["warnings"] == [lacking]
    assert lacking in alice.post("/documents", files={"file": ("half.pdf", half)}).json()["warnings"]


def test_a_link_opens_one_file_once_and_no_secret_is_kept(office, tmp_path, caplog):
    alice, outsider = office.admin, office.outsider
    request = prepare(alice, {"name": "Ann Hart", "user": "Rita"}, DANA, name="link.md", collection="legal")
    document, replaced, path = request["document_id"], link(alice, request), link(alice, request)
    assert outsider.get(replaced).status_code == 404
    shown = outsider.get(path).text
    assert "link.pdf" in shown
    assert not [each for each in (document, request["id"], "rita", "alice", "legal") if each in shown]
    assert outsider.get(f"{path}/pages/1").content.startswith(b"\x89PNG")
    with_token = office.client(path.rpartition("/")[2])
    for other in (f"/documents/{document}", f"/signing/{request['id']}", "/templates", f"/app/signing/{request['id']}"):
        assert outsider.get(other).status_code == with_token.get(other).status_code == 401

    own = {"identity": ("dana.p12", holder("Dana Reyes").identity.pkcs12), "password": PASSWORD}
    assert outsider.post(f"{path}/sign", files=consent(request, **own | {"password": "123"})).status_code == 422
    with ThreadPoolExecutor() as pool:  # at once, and the user is only a reader
        by_link = pool.submit(outsider.post, f"{path}/sign", files=consent(request, **own))
        assert sign(office.rita, request).status_code == 200
    assert by_link.result().status_code == 303, by_link.result().text
    copy = by_link.result().headers["location"]
    assert states(alice, request) == ["signed"] * 3
    assert outsider.get(path).status_code == outsider.get(f"{path}/download").status_code == 404
    assert outsider.post(f"{copy}/sign", files=consent(request)).status_code == 409
    assert outsider.get(f"{copy}/download").content == alice.get(f"/documents/{document}/download").content

    found = alice.post("/signatures/verify", files={"document_id": (None, document)}).json()
    assert (found["verdict"], found["receipt"]["verdict"], found["warnings"]) == ("untrusted", "valid", [])
    assert {each["signer"]: each["trust"] for each in found["signatures"]} == {"Ann Hart": "seal", "Dana Reyes": None}

    back_up(office.runtime.database, backup := tmp_path / "backup.zip")
    with ZipFile(backup) as archive:
        kept = b"".join(map(archive.read, archive.namelist())) + caplog.text.encode()
    key = (tmp_path / "home" / "seal.pem").read_text().splitlines()[2]
    assert b"Dana Reyes" in kept
    assert not [each for each in (path[-43:], copy[-43:], PASSWORD, key) if each.encode() in kept]

    alice.delete(f"/documents/{document}").raise_for_status()
    assert outsider.get(copy).status_code == 404
    assert sql(office.runtime, "SELECT FROM audit_payload WHERE body LIKE '%link.pdf%'") == []


def test_a_request_ends_when_it_is_declined_cancelled_out_of_date_or_out_of_time(office):
    alice, outsider = office.admin, office.outsider
    document = prepare(alice, ME, DANA, name="ends.md", collection="legal")["document_id"]
    assert alice.post(f"/documents/{document}/signing", json={"signers": [ME]}).status_code == 409
    endings = [
        ("declined", lambda: outsider.post(f"{path}/decline", data={"reason": "Too dear"})),
        ("declined", lambda: alice.send_json(f"/signing/{request['id']}/decline")),
        ("cancelled", lambda: alice.send_json(f"/signing/{request['id']}/cancel")),
        (
            "expired",
            lambda: sql(office.runtime, f"UPDATE signing_request SET expires_at = now() WHERE id = '{request['id']}'"),
        ),
        ("superseded", lambda: alice.post(f"/documents/{document}/versions", files={"file": ("ends.md", CONTRACT)})),
    ]
    for state, end in endings:
        request = alice.get("/signing", params={"document_id": document}).json()["requests"][0]
        path = link(alice, request)
        end()
        assert states(alice, request)[0] == state
        assert sign(alice, request).status_code == 409
        assert (
            outsider.post(f"{path}/sign", files=consent(request)).status_code == outsider.get(path).status_code == 404
        )
        alice.send_json(f"/documents/{document}/signing", signers=[ME, DANA])
    assert alice.get(f"/documents/{document}/family").json()["status"] == "unmarked"


def test_a_file_with_blanks_or_tracked_changes_cannot_be_signed(api):
    marked = pymupdf.open()
    marked.new_page().insert_text((72, 72), "The fee is due in thirty days.")
    marked[0].add_caret_annot((120, 72))
    redline = pymupdf.open()
    redline.new_page().insert_text((72, 72), "The fee is due in thirty sixty days.")
    [word] = redline[0].search_for("thirty")
    redline[0].draw_line((word.x0, 68.5), (word.x1, 68.5))

    def with_header(document):
        document.sections[0].header.paragraphs[0].text = "Order for [Customer Name]"

    for name, data, cause in (
        (
            "c.docx",
            word_file(paragraph("Pay $900."), finish=with_header),
            "1 blank: [Customer Name] (header or footer)",
        ),
        # These two are known only by the readers' warnings.
        ("d.docx", word_file(paragraph("Pay", run(" twice", "<w:strike/>"))), "struck-out words"),
        ("b.pdf", redline.tobytes(), "struck-out words"),
        ("blank.md", "The fee is {{fee}}, due on [Date].", "2 blanks: {{fee}}, [Date]"),
        ("a.docx", word_file(paragraph("Pay", f'<w:ins w:id="1" w:author="A">{run(" twice")}</w:ins>')), "tracked"),
        ("b.docx", word_file(paragraph("Pay in ", control("<w:showingPlcHdr/>", "Choose an item."))), "1 empty"),
        ("a.md", "The fee is ~~900~~ 990.", "tracked"),
        ("a.pdf", marked.tobytes(), "tracked"),
    ):
        reply = api.post(f"/documents/{api.add(name, data)}/signing", json={"signers": [ME]})
        assert cause in reply.json()["detail"], name
    assert api.get("/signing").json() == {"requests": []}


def test_the_form_begins_with_the_names_under_signature_lines_side_by_side(api):
    block = table(["Signature: ________"] * 2, ["Name: Ann Hart", "Name: Dana Reyes"])
    shown = api.get(f"/app/contracts/{api.add('a.docx', word_file(paragraph('Pay $900.'), block))}?tab=sign").text
    assert re.findall(r'name="name" value="([^"]+)"', shown) == ["Ann Hart", "Dana Reyes"]


def test_a_contract_with_blanks_is_marked_signed_only_when_a_person_insists(api, pincite, runtime):
    template = api.add("nda.md", b"This Agreement is between [Party Name] and Alder Works, Inc.")
    refused = pincite("status", "nda.md", "signed", exits=4).stderr
    assert "nda.md has 1 blank: [Party Name]" in refused
    assert "--despite-blanks" in refused
    assert api.get(f"/documents/{template}/family").json()["status"] == "unmarked"
    assert "nda.md: signed" in pincite("status", "nda.md", "signed", "--despite-blanks").stdout

    paper = pymupdf.open()
    paper.new_page().insert_text((72, 72), "This lease is made on the ________ day of May between the parties.")
    path = f"/documents/{(scan := api.add('lease.pdf', paper.tobytes()))}/status"
    assert api.put(path, json={"status": "signed"}).status_code == 409
    [(version,)] = sql(runtime, f"SELECT id FROM version WHERE document_id = '{scan}'")
    with runtime.session() as session, session.begin():  # as if OCR had read it, which cannot see handwriting
        session.add(ScannedPage(version_id=version, number=1, recognised={}))
    assert api.put(path, json={"status": "signed"}).status_code == 200
