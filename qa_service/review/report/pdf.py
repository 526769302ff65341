"""Sets a report as a PDF."""

import io

from jinja2 import Environment, PackageLoader, StrictUndefined

from qa_service.reading.terms.declared import TERMS
from qa_service.review.wording import plainly
from qa_service.wording import decided

_MARGIN = 56  # points
_TEMPLATES = Environment(loader=PackageLoader(__package__, "."), autoescape=True, undefined=StrictUndefined)
_TEMPLATES.filters.update(plainly=plainly, decided=decided, field_label=lambda name: TERMS[name].label)


def html_of(report: object) -> str:
    return _TEMPLATES.get_template("report.html").render(report=report)


def pdf_of(html: str) -> bytes:
    """For a parser process, as PyMuPDF is not safe among threads."""
    import pymupdf

    page, file = pymupdf.paper_rect("a4"), io.BytesIO()
    within = pymupdf.Rect(_MARGIN, _MARGIN, page.width - _MARGIN, page.height - _MARGIN)
    writer = pymupdf.DocumentWriter(file)
    pymupdf.Story(html).write(writer, lambda *_: (page, within, None))
    writer.close()
    with pymupdf.open(stream=file.getvalue()) as document:
        for number, sheet in enumerate(document.pages(), 1):
            place = (_MARGIN, page.height - _MARGIN / 2)
            sheet.insert_text(place, f"Page {number} of {len(document)}", fontsize=8, color=(0.4, 0.4, 0.4))
        document.subset_fonts()
        return bytes(document.tobytes(garbage=3, deflate=True))
