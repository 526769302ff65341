import gzip
import struct
import zlib

import pytest

from ingest.prepare import prepare
from ingest.readers.formats import read_file
from ingest.reading import UnreadableFile
from tests.ingest.files import LAW, docx, labels, paragraphs, pdf, photo, place_of, read, saved, scan, zipped

FEE = "1. Fees. Société Müller’s fee is €500 a day, “all in”.\n\n2. Law. " + LAW
OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_text_reads_the_same_however_it_was_saved(encoding, line_end):
    assert read(FEE.replace("\n", line_end).encode(encoding)).content == FEE


def test_ligatures_odd_spaces_and_control_characters():
    typed = "Each A\ufb03liate keeps it con\u00adfiden\u200btial for\u00a0five\r\nyears, and pays in\x00 30 days."
    clean = "Each Affiliate keeps it confidential for five years, and pays in 30 days."
    assert read(typed + "\n\n\u200b\u200b\n").content == clean
    assert read(b"Fees are\x1b fixed.\x1a").content == "Fees are fixed."


def test_near_misses_are_not_quotes():
    text = read("Interest is 2.5% a month. Notice is 120 days. Copying is unlawful. The fee is $2,000,000.")
    assert place_of(text, "Interest is 2.5% a month")
    assert not any(place_of(text, quote) for quote in ["is 25% a", "20 days", "lawful", "The fee is $2,000"])


@pytest.mark.parametrize(
    ("contract", "quote", "clause"),
    [
        (
            "第一条 服务\n\n乙方应提供服务。\n\n第二条 法律\n\n本合同适用中华人民共和国法律。",
            "适用中华人民共和国法律",
            "第二条",
        ),
        ("1. Оплата\n\nЗаказчик оплачивает услуги в течение 30 дней.", "в течение 30 дней", "1"),
        ("1. يخضع هذا العقد لقوانين دولة الإمارات.", "لقوانين دولة الإمارات", "1"),
    ],
)
def test_other_scripts(contract, quote, clause):
    assert place_of(read(contract), quote) == (clause, None)


def test_wrapped_and_unwrapped_text_give_the_same_paragraphs():
    clauses = [
        f"{n}. The Supplier shall deliver lot {n} to the site that the Customer names in its order, " * 2 + "on time."
        for n in (1, 2)
    ]
    wrapped = [clause[:69].rstrip() + "\n" + clause[69:].lstrip() for clause in [each[:130] + "." for each in clauses]]
    assert labels(read("\n".join(clauses))) == labels(read("\n".join(wrapped))) == ["1", "2"]


def test_markdown_reads_as_it_renders():
    text = read(
        "# Terms\n\n1. **Fees.** The cap is ~~$9~~ $5.\n1. [Law](x). None.\n\n| A | B |\n|-|-|\n| Setup | $4 |", "a.md"
    )
    assert paragraphs(text) == ["Terms", "1. Fees. The cap is $5.", "2. Law. None.", "A · B", "Setup · $4"]


def test_markdown_with_tags_and_no_break_spaces():
    typed = '##\xa0Fees\n\n<!-- waive? --><span class="term"><Customer Name></span> pays <del>$9</del> $5.\0'
    assert paragraphs(read(typed, "a.md")) == ["Fees", "<Customer Name> pays $5."]


@pytest.mark.parametrize(
    ("name", "data", "media_type"),
    [
        ("a.txt", pdf(LAW).tobytes(), "application/pdf"),
        ("a.pdf", LAW.encode(), "text/plain"),
        ("a.doc", f"<html><body><p>{LAW}".encode(), "text/html"),
        ("a.pdf", docx(f"<w:p><w:r><w:t>{LAW}</w:t></w:r></w:p>"), "wordprocessingml"),
        ("a.pdf", saved(photo(LAW, dpi=40), "PNG"), "image/png"),
        ("a", saved(photo(LAW, dpi=40), "TIFF"), "image/tiff"),
    ],
    ids=range(6),
)
def test_content_decides_the_type(name, data, media_type):
    assert media_type in read_file(name, data).media_type


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b" \n\n", "empty"),
        (pdf("").tobytes(), "no text"),
        (OLD_OFFICE + "WordDocument".encode("utf-16-le"), r"\.doc file is damaged.*save it as .docx or PDF"),
        (OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "password"),
        (b"{\\rtf1\\ansi Fees", "RTF.*cut off"),
        (zipped({"xl/workbook.xml": ""}), "Excel.*Export it as PDF"),
        (zipped({"content.xml": ""}), "OpenDocument"),
        (zipped({"a.pdf": ""}), "ZIP archive.*Add it"),
        (gzip.compress(LAW.encode()), "archive"),
        (b"From: a@example.com\nMIME-Version: 1.0\n\nHello", "email.*Add it"),
        (b"\0\0\0\x18ftypheic" + bytes(40), "HEIC.*Convert it to JPEG"),
        (bytes(range(256)) * 8, "unsupported"),
        (b"\x89PNG\r\n\x1a\n" + bytes(40), "damaged"),
        (scan(photo(LAW, dpi=72)).tobytes(), "is a scan"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_cause_and_the_remedy(data, message):
    with pytest.raises(UnreadableFile, match=message):
        prepare("contract.pdf", data)


def test_a_small_image_that_unpacks_to_a_vast_one_is_refused():
    png = bytearray(saved(photo("", dpi=10), "PNG"))
    png[16:24] = struct.pack(">II", 30_000, 30_000)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    with pytest.raises(UnreadableFile, match="limit of 250 megapixels"):
        read(bytes(png))


def test_too_much_text_is_refused():
    with pytest.raises(UnreadableFile, match="limit of 15,000,000 characters"):
        read(b"Fees are fixed. " * 1_000_000)
