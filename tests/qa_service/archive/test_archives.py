from tests.ingest.containers import CLEANING, HAULAGE, HOSTING, SENDER, contract, message, outlook
from tests.ingest.files import pdf, photo, read, saved, zipped
from tests.qa_service.mcp.assistant import over_http

BOTH = pdf(CLEANING, HAULAGE, "3. Notices. Notices shall be in writing.").tobytes()


def send(api, name, data, **form):
    return api.post("/documents", files={"file": (name, data)}, data=form)


def stored(api, **query):
    return {each["filename"]: each for each in api.get("/documents", params=query).json()["documents"]}


def term(api, document, name):
    return api.get(f"/documents/{document['id']}/terms").json()["fields"][name]["value"]


def test_an_archive_gives_its_contracts_with_their_tags_and_emails(api):
    archive = zipped(
        {
            "Vendors/EU/cleaning.txt": CLEANING,
            "Mail/offer.msg": outlook({"hosting.txt": HOSTING}),
            "Vendors/torn.pdf": b"%PDF-1.7 \x00\x01",
            "Vendors/list.xlsx": "",
            "Copies/again.txt": CLEANING,
        }
    )
    reply = send(api, "2024.zip", archive, tags="Audit")
    contents = reply.json()["contents"]
    assert (reply.status_code, "1 file could not be read" in reply.json()["warnings"][-1]) == (201, True)
    assert [each["status"] for each in contents[1:4]] == ["added", "failed", "skipped"]
    assert "damaged" in contents[2]["reason"]

    api.wait_for_jobs()
    [cleaning], [hosting] = (stored(api, tag=tag).values() for tag in ("eu", "Mail"))
    assert sorted(cleaning["tags"]) == sorted(term(api, cleaning, "tags")) == ["Audit", "Copies", "EU", "Vendors"]
    assert hosting["origin"]["in_words"] == (
        f"Mail/offer.msg/hosting.txt in 2024.zip. It came with an email from {SENDER} of 14 March 2024"
        " about “Signed copies”."
    )
    assert send(api, "2024.zip", archive).status_code == 200

    api.send_json(f"/documents/{cleaning['id']}/corrections", field="tags", value="Closed")
    with over_http(api.base_url) as assistant:
        assert [each["tags"] for each in assistant.call("list_documents", tag="closed")["documents"]] == [["Closed"]]
        assert SENDER in assistant.call("get_document", document_id=hosting["id"])["origin"]


def test_an_email_brings_a_version_and_one_with_nothing_is_refused(api):
    signed = {"file": ("signed.eml", bytes(message({"signed.txt": CLEANING})))}
    version = api.post(f"/documents/{api.add('draft.txt', HAULAGE.encode())}/versions", files=signed).json()
    assert (version["version"], version["filename"], version["origin"]["sender"]) == (2, "signed.txt", SENDER)

    refused = send(api, "thanks.eml", bytes(message({})))
    assert (refused.status_code, "no attachment" in refused.json()["detail"]) == (422, True)


def test_a_file_of_two_contracts_is_split_and_joined_again(api):
    first = send(api, "both.pdf", BOTH, tags="Box 4").json()
    second = first["contents"][1]["document"]
    assert list(stored(api, tag="Box 4")) == ["both (page 1).pdf", "both (pages 2-3).pdf"]
    assert [second["origin"][each] for each in ("split_from", "first_page", "last_page")] == ["both.pdf", 2, 3]
    assert [term(api, each, "payment_terms") for each in (first, second)] == ["P30D", "P75D"]
    assert "Tavistan" not in read(api.get(f"/documents/{first['id']}/download").content).content
    assert api.get(f"/documents/{second['id']}/split/download").content == BOTH
    assert send(api, "copy.pdf", BOTH).status_code == 200
    for asked, said in {
        "Which law governs?": "Ohio",
        "Which law governs the Road Haulage Agreement?": "Texas",
        "Which law governs the contract with Tavistan?": "Texas",
        "What are the payment terms in the Road Haulage Agreement?": "75 days",
        "What are the payment terms in the cleaning contract?": "30 days",
        "What are the payment terms in the Tavistan contract?": "75 days",
        "Which law governs the second contract?": "Texas",
        "Which law governs the contract with Marrick Foods?": "Ohio",
    }.items():
        assert said in api.ask(first["id"], asked)["answer"], asked

    api.send_json(f"/documents/{second['id']}/corrections", field="owner", value="Dana")
    assert api.delete(f"/documents/{first['id']}/split").status_code == 409
    joined = api.delete(f"/documents/{second['id']}/split", params={"discard_work": True}).json()
    assert (joined["id"], joined["page_count"], joined["origin"], list(stored(api))) == (
        first["id"],
        3,
        None,
        ["both.pdf"],
    )
    assert not api.send_json(f"/documents/{first['id']}/reprocess")["changed"]

    cited = api.ask(first["id"], "Which law governs?")["citations"][0]
    parts = api.send_json(f"/documents/{first['id']}/split", pages=[3])["documents"]
    assert [each["page_count"] for each in parts] == [2, 1]
    then = api.get(f"/documents/{first['id']}/text", params={"text_id": cited["text_id"]}).json()["text"]
    assert then[cited["start"] : cited["end"]] == cited["supporting_quote"]


def test_deleting_a_part_erases_the_whole_file(api):
    first, second = (each["document"] for each in send(api, "both.txt", f"{CLEANING}\n\n{HAULAGE}").json()["contents"])
    assert (second["filename"], term(api, second, "governing_law")) == ("both (part 2).txt", "Texas")
    api.delete(f"/documents/{second['id']}")
    assert api.get(f"/documents/{first['id']}/split/download").status_code == 404

    again = send(api, "both.txt", f"{CLEANING}\n\n{HAULAGE}").json()["contents"]
    assert [each["status"] for each in again] == ["duplicate", "added"]


def test_a_contract_stored_by_an_earlier_release_is_split_when_reprocessed(api, monkeypatch):
    assert send(api, "kept.pdf", pdf(CLEANING, HOSTING).tobytes(), split="false").json()["contents"] == []
    with monkeypatch.context() as patch:
        patch.setattr("qa_service.archive.bundles.find_contracts", lambda text: [])
        old = api.add("both.pdf", BOTH)
    assert api.send_json(f"/documents/{old}/reprocess")["document"]["filename"] == "both (page 1).pdf"
    assert len(stored(api)) == 3


def test_a_scan_is_split_once_it_has_been_read(api):
    first, second = (photo(each) for each in (CLEANING, HAULAGE))
    tiff = saved(first, "TIFF", save_all=True, append_images=[second], dpi=(200, 200), compression="tiff_lzw")
    scanned = api.add("box.tiff", tiff, tags="Box 4")
    api.wait_for_jobs()
    parts = list(stored(api, tag="Box 4").values())
    assert [(each["id"] == scanned, each["version"], term(api, each, "governing_law")) for each in parts] == [
        (True, 1, "Ohio"),
        (False, 1, "Texas"),
    ]
    assert api.delete(f"/documents/{scanned}/split").json()["text_id"]


def test_a_changed_upload_gives_new_versions_of_what_it_gave_before(api):
    def state(days, *ids):
        haulage = contract("ROAD HAULAGE AGREEMENT", "Tavistan Freight LLC", "Marrick Foods Ltd", "Texas", days)
        files = {"a/same.txt": HOSTING, "b/same.txt": f"{haulage} ", "both.txt": f"{CLEANING}\n\n{haulage}"}
        contents = send(api, "all.zip", zipped(files), replaces=",".join(ids)).json()["contents"]
        return {each["document"]["id"]: each["document"]["version"] for each in contents}

    ids = state(10)
    assert list(state(20, *ids).items()) == list(zip(ids, [1, 2, 1, 2], strict=True))
    assert list(state(10, *ids).items())[1][1] == 3
