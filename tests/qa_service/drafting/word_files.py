"""Makes Word files, and reads tracked changes from their XML with no help from the library that wrote them."""

import io
import zipfile

from docx.shared import Pt
from lxml import etree

from tests.sources import PREAMBLE
from tests.word import blank_document

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


def word_file(*clauses, typed=False):
    """Numbered by Word, unless `typed`. Each clause is in several runs, as in a file that was edited."""
    document = blank_document()
    for words in PREAMBLE.strip().split("\n\n"):
        document.add_paragraph(words)
    for number, words in enumerate(clauses, 1):
        paragraph = document.add_paragraph(style=None if typed else "List Number")
        words = f"{number}. {words}" if typed else words
        for start in range(0, len(words), 17):
            paragraph.add_run(words[start : start + 17]).font.size = Pt(9)
    document.save(file := io.BytesIO())
    return file.getvalue()


def part(data, name="document"):
    return etree.fromstring(zipfile.ZipFile(io.BytesIO(data)).read(f"word/{name}.xml"))


def words_of(element):
    return "".join(each.text or "" for each in element.iter(f"{W}t", f"{W}delText"))


def tracked(data, kind):
    return [words for each in part(data).iter(W + kind) if (words := words_of(each))]


def comments(data):
    return [words_of(each) for each in part(data, "comments")]


def resolved(data, *, accept):
    """The paragraphs after every change is accepted, or rejected."""
    dropped, text = W + ("del" if accept else "ins"), ""
    for paragraph in part(data).iter(f"{W}p"):
        text += "".join(words_of(run) for run in paragraph.iter(f"{W}r") if run.getparent().tag != dropped)
        text += "\n" if paragraph.find(f"{W}pPr/{W}rPr/{dropped}") is None else ""
    return text.splitlines()
