"""Makes contracts in each format, and reads them. All wording is invented."""

import io
import random
import zipfile

import pymupdf
from PIL import Image

from ingest.assembly import assemble
from ingest.readers.formats import read_file
from retrieval.quotes import find_quote

LAW = "This Agreement is governed by the laws of the State of Vermont."
CAP = "The Supplier shall not be liable for more than $75,000 in any year."


def read(data, name="contract"):
    return assemble(read_file(name, data.encode() if isinstance(data, str) else data))


def warnings_of(data, name="contract"):
    return " ".join(read_file(name, data.encode() if isinstance(data, str) else data).warnings)


def paragraphs(text):
    return text.content.split("\n\n")


def sentences(text):
    return [text[span] for span in text.sentences]


def labels(text):
    return [clause.label for clause in text.clauses if clause.label]


def place_of(text, quote):
    """The clause and the page of a quote, or None if the text does not say it."""
    span = find_quote(text, quote)
    return span and (text.clause_label(span), text.page_at(span.start))


def pdf(*pages, header="", footer=""):
    document = pymupdf.open()
    for number, words in enumerate(pages, 1):
        page = document.new_page()
        assert page.insert_textbox((72, 90, 520, 760), words, fontsize=11) >= 0
        page.insert_text((72, 40), header, fontsize=8)
        page.insert_text((72, 810), footer.format(n=number, of=len(pages)), fontsize=8)
    return document


def photo(words, turn=0, dpi=200):
    """A page as a scanner sees it, turned anticlockwise."""
    pixmap = pdf(words)[0].get_pixmap(dpi=dpi)
    picture = Image.frombytes("RGB", (pixmap.width, pixmap.height), pixmap.samples)
    return picture.rotate(turn, Image.Resampling.BICUBIC, expand=True, fillcolor="white")


def saved(picture, kind="JPEG", **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def scan(*pictures, stamp=""):
    document = pymupdf.open()
    for picture in pictures:
        page = document.new_page(width=picture.width * 0.36, height=picture.height * 0.36)
        page.insert_image(page.rect, stream=saved(picture))
        page.insert_text((30, 20), stamp, fontsize=7)
    return document


def illegible_scan():
    """A page with one small smudge. Over a page of them, OCR takes several times as long to give up."""
    picture = photo("")
    picture.paste(Image.frombytes("L", (12, 6), random.Random(1).randbytes(72)).resize((120, 60)), (300, 300))
    return scan(picture)


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def docx(*body, **parts):
    """A Word file. `parts` are the insides of numbering, styles, footnotes or comments."""
    ooxml = "http://schemas.openxmlformats.org"
    spaces = f'xmlns:w="{ooxml}/wordprocessingml/2006/main" xmlns:mc="{ooxml}/markup-compatibility/2006"'
    parts = {"document": f"<w:body>{''.join(body)}</w:body>", **parts}

    def links(targets):
        listed = "".join(
            f'<Relationship Id="{role}" Type="{ooxml}/officeDocument/2006/relationships/{role}" Target="{target}"/>'
            for role, target in targets.items()
        )
        return f'<Relationships xmlns="{ooxml}/package/2006/relationships">{listed}</Relationships>'

    types = "".join(
        f'<Override PartName="/word/{name}.xml" ContentType="application/vnd.openxmlformats-officedocument.'
        f'wordprocessingml.{name}{".main" * (name == "document")}+xml"/>'
        for name in parts
    )
    return zipped(
        {
            "[Content_Types].xml": f'<Types xmlns="{ooxml}/package/2006/content-types"><Default Extension="rels" '
            f'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{types}</Types>',
            "_rels/.rels": links({"officeDocument": "word/document.xml"}),
            "word/_rels/document.xml.rels": links({name: f"{name}.xml" for name in parts if name != "document"}),
            **{f"word/{name}.xml": f"<w:{name} {spaces}>{xml}</w:{name}>" for name, xml in parts.items()},
        }
    )
