import json
import signal

from qa_service.cli.watching import Watch
from tests.ingest.containers import CLEANING, HAULAGE, HOSTING
from tests.ingest.files import pdf, zipped


def test_an_archive_is_added_listed_by_tag_and_its_split_undone(pincite, tmp_path):
    archive = tmp_path / "all.zip"
    archive.write_bytes(
        zipped({"EU/both.pdf": pdf(CLEANING, HAULAGE).tobytes(), "torn.pdf": "", "hosting.txt": HOSTING})
    )
    added = pincite("add", archive, exits=4)
    assert f"Added {archive}/EU/both (page 2).pdf" in added.stdout
    assert "3 contracts added, 1 failed." in added.stdout
    assert "pincite split --undo" in added.stderr
    assert "Name one" in pincite("review", archive, exits=4).stderr

    assert "both.pdf is one contract again" in pincite("split", "both (page 2).pdf", "--undo").stdout
    assert [each["filename"] for each in pincite.json("list", "--tag", "eu")["documents"]] == ["both.pdf"]
    assert "Tavistan" in pincite("split", "both.pdf", "--at", "2").stdout


def test_review_uses_the_copy_that_another_collection_holds(pincite, api, collection, tmp_path):
    held = api.add("signed.txt", CLEANING.encode(), collection=collection)
    (tmp_path / "download.txt").write_text(CLEANING)
    reviewed = pincite("review", tmp_path / "download.txt", "--json")

    assert (json.loads(reviewed.stdout)["document_id"], api.get("/documents").json()["total"]) == (held, 1)
    assert f"Using signed.txt, in {collection}" in reviewed.stderr


def test_a_watched_folder_is_kept_up_with(pincite, api, tmp_path, monkeypatch):
    folder = tmp_path / "drive"
    (folder / "EU").mkdir(parents=True)
    (first := folder / "EU" / "a.txt").write_text(CLEANING)
    watching = pincite.start("add", "--watch", folder, "--every", "0.1", "--json")
    try:
        document = json.loads(watching.stdout.readline())["document"]
    finally:
        watching.send_signal(signal.SIGINT)
        assert "Traceback" not in watching.communicate(timeout=60)[1]
    assert document["tags"] == ["EU"]

    for name, value in pincite.environment.items():
        monkeypatch.setenv(name, value)
    watch = Watch(folder, None, (), split=True)

    def settled():
        assert list(watch.look()) == []  # it may still be being written
        results = [each for sent in watch.look() for each in sent]
        return [
            (each.status, each.document and (each.document["id"] == document["id"], each.document["version"]))
            for each in results
        ]

    assert settled() == []
    first.write_text(f"{CLEANING}\n")
    assert settled() == [("added", (True, 2))]
    moved = first.rename(folder / "moved.txt")
    (copy := folder / "z.txt").write_text(moved.read_text())
    assert settled() == [("duplicate", (True, 2))] * 2
    moved.write_text(CLEANING)
    copy.write_text(HAULAGE)
    (folder / "zz.pdf").write_text("")
    assert settled() == [("added", (True, 3)), ("added", (False, 1)), ("failed", None)]
    api.delete(f"/documents/{document['id']}")
    assert settled() == []
