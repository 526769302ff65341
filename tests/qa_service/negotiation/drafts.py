"""A vendor's one-sided draft, and what its lawyer does to ours in Word."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

import docx
from docx_editor import Document

from eval.drafting.breaches import word_file

NAME = "HOSTING AGREEMENT"
PREAMBLE = (
    "This Hosting Agreement is made on May 4, 2026 between Alder Systems, Inc. (“Provider”) and Birch Foods LLC"
    " (“Client”)."
)
CLAUSES = (
    "Service. Provider shall host the ordering system of Client.",
    "Term. The initial term is two (2) years. This Agreement renews automatically for successive one (1) year terms"
    " unless Client gives notice at least one hundred fifty (150) days before the end of the term.",
    "Fees. Client shall pay $48,000 per year, and each invoice is payable within ten (10) days of receipt, provided"
    " that Client may withhold any amount that it disputes.",
    "Termination. Provider may terminate this Agreement for any reason on forty-five (45) days' written notice."
    " Client has no right to terminate for convenience.",
    "Liability. Provider's total liability under this Agreement shall not exceed $250."
    " Client's liability is unlimited.",
    "Data. Provider shall delete Client's data within thirty (30) days after the end of this Agreement. Provider may"
    " analyse and sell Client's data.",
    "Assignment. Client may not assign this Agreement without Provider's written consent. Provider may assign this"
    " Agreement freely.",
    "Governing Law. This Agreement is governed by the laws of the State of Ohio, and each party waives trial by jury"
    " and submits to the courts of Franklin County.",
)


def draft(*clauses):
    return word_file([NAME, PREAMBLE, *(f"{number}. {each}" for number, each in enumerate(clauses or CLAUSES, 1))])


def returned(data, *, rejected=(), tracked=(), untracked=(), comments=()):
    """Rejects our changes in the paragraphs that have the `rejected` words. The rest are pairs of old and new."""
    with TemporaryDirectory() as folder:
        (path := Path(folder) / "draft.docx").write_bytes(data)
        with Document.open(path, author="Vera Lind", workspace_dir=folder) as document:

            def holding(words):
                return next(each.ref for each in document.list_paragraphs_structured(limit=None) if words in each.text)

            for words in rejected:
                for revision in document.list_revisions(paragraph=holding(words)):
                    document.reject_revision(revision.id)
            for old, new in tracked:
                document.replace(old, new, paragraph=holding(old))
            for words, comment in comments:
                document.add_comment(words, comment, paragraph=holding(words))
            document.save()
        document = docx.Document(path)
    for old, new in untracked:
        [texts] = (own for each in document.element.xpath("//w:p") if old in _words(own := each.xpath(".//w:t")))
        start = _words(texts).index(old)
        for text in texts:  # the words may be in several runs
            words, at = text.text, min(max(start, 0), len(text.text))
            if start < len(words) and start + len(old) > 0:
                text.text, new = words[:at] + new + words[start + len(old) :], ""
            start -= len(words)
    document.save(file := io.BytesIO())
    return file.getvalue()


def _words(texts):
    return "".join(each.text for each in texts)
