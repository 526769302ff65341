import random
import re

import pytest

from ingest import limits
from ingest.containers.unpacking import may_be_container, unpack
from ingest.reading import UnreadableFile
from tests.ingest.containers import CLEANING, SENDER, SENT, message, outlook
from tests.ingest.files import LAW, docx, pdf, zipped


def found(data):
    assert may_be_container(data)
    return {each.path: each.fault or each.data for each in unpack(data)}


def test_a_zip_gives_its_files_with_their_folders_and_without_clutter():
    word = docx(f"<w:p><w:r><w:t>{LAW}</w:t></w:r></w:p>")
    names = ["__MACOSX/._a.txt", "Vendors/.DS_Store", "Vendors/~$a.docx", "Thumbs.db", "Vendors/"]
    inner = zipped({"2023/old.txt": LAW})
    archive = zipped(dict.fromkeys(names, "") | {"Vendors\\EU\\a.docx": word, "../../b.txt": LAW, "Old/x.zip": inner})

    assert [(each.path, each.folders, each.data) for each in unpack(archive)] == [
        ("Vendors/EU/a.docx", ("Vendors", "EU"), word),
        ("b.txt", (), LAW.encode()),
        ("Old/x.zip/2023/old.txt", ("Old", "2023"), LAW.encode()),
    ]
    assert unpack(word) is None


def test_a_name_in_utf8_is_read_though_the_archive_does_not_say_so():
    assert list(found(zipped({"M??ller.txt": LAW}).replace(b"M??ller", "Müller".encode()))) == ["Müller.txt"]


def test_one_bad_member_fails_alone():
    archive = bytearray(
        zipped({"locked.txt": LAW, "torn.txt": LAW * 9, "torn.zip": b"PK\3\4", "a.xlsx": "", "v1.2": LAW})
    )
    archive[archive.index(b"PK\1\2") + 8] |= 1
    archive[archive.index(b"torn.txt") + 20] ^= 0xFF
    members = found(bytes(archive))

    assert members.pop("v1.2") == LAW.encode()
    causes = {"locked.txt": "password", "torn.txt": "damaged", "torn.zip": "damaged", "a.xlsx": "not a PDF"}
    assert {path: cause in members[path] for path, cause in causes.items()} == dict.fromkeys(members, True)


def test_limits_on_count_size_and_depth(monkeypatch):
    many = zipped({f"{number}.txt": "" for number in range(limits.MOST_MEMBERS + 1)})
    with pytest.raises(UnreadableFile, match="limit of 1,000 files"):
        unpack(many)
    assert "limit of 1,000 files" in found(zipped({"many.zip": many, "a.txt": LAW}))["many.zip"]

    nested = LAW
    for name in ["a.txt", *["z.zip"] * limits.DEEPEST_ARCHIVE]:
        nested = zipped({name: nested})
    assert list(found(nested).values()) == [limits.TOO_DEEP]

    monkeypatch.setattr(limits, "LARGEST_ARCHIVE", 1 << 20)
    with pytest.raises(UnreadableFile, match="limit of 1 MB"):
        unpack(zipped({"a.txt": bytes(1 << 19), "b.txt": bytes((1 << 19) + 1)}))


@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf", b"From zoe@example.com Thu Mar 14 09:30:00 2024\n"])
@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r", b" \n"])
def test_an_email_gives_its_attachments_each_with_its_own_message(start, line_end):
    signed, forwarded = pdf(LAW).tobytes(), message({"nda.txt": LAW}, "NDA", sender="kit@example.org")
    mail = message(
        {
            "Vertrag für März.pdf": signed,
            "image001.png": b"\x89PNG",
            "ATT00001.txt": "Sent from my phone",
            "": forwarded,
        },
        "Größere Bestellung",
    )
    saved = re.sub(rb"(?<=\S)\n" if line_end == b" \n" else b"\n", line_end, start + bytes(mail))

    assert [(each.path, each.data, *each.email) for each in unpack(saved)] == [
        ("Vertrag für März.pdf", signed, SENDER, SENT, "Größere Bestellung"),
        ("nda.txt", LAW.encode(), "kit@example.org", SENT, "NDA"),
    ]


def test_an_email_with_no_attachment_is_kept_only_if_it_is_a_contract():
    assert found(bytes(message({}))) == {}
    assert found(bytes(message({}, "Re: terms", CLEANING)))["Re: terms.txt"].decode("utf-8-sig").strip() == CLEANING
    assert not may_be_container(f"From: Pellow\nTo: Marrick\nSubject: Terms\n\n{LAW}".encode())


@pytest.mark.parametrize("wide", [True, False])
def test_an_outlook_message_gives_its_attachments_each_with_its_own_message(wide):
    attached = {
        "größe.txt": LAW * 99,
        "Fwd": {"all.zip": zipped({"EU/b.txt": LAW})},
        "link.pdf": b"",
        "image001.png": b"x",
    }
    first, second, linked = unpack(outlook(attached, wide=wide))

    assert (first.path, first.data.decode(), *first.email) == ("größe.txt", LAW * 99, SENDER, SENT, "Signed copies")
    assert (second.path, second.folders, *second.email) == ("all.zip/EU/b.txt", ("EU",), SENDER, SENT, "Fwd")
    assert "only a link" in linked.fault


def test_damage_anywhere_gives_members_or_a_clear_refusal():
    chance, inside = random.Random(1), {"a.txt": LAW, "b.zip": zipped({"c.txt": LAW})}
    refused = 0
    for whole in (zipped(inside), bytes(message(inside)), outlook(inside)):
        for _ in range(300):
            data = bytearray(whole[: chance.choice([len(whole), chance.randrange(8, len(whole))])])
            for _ in range(4):
                data[chance.randrange(4, len(data))] = chance.randrange(256)
            try:
                assert all(each.filename.isprintable() for each in unpack(bytes(data)) or [])
            except UnreadableFile:
                refused += 1
    assert 0 < refused < 900
