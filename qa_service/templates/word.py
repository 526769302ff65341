"""A Word template: its paragraphs as text, and edits that change only the runs that they touch."""

import io
import re
from collections.abc import Iterable, Iterator
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from lxml import etree

from ingest.readers.word import package as reading
from qa_service.converting.word_files import open_word, refuse_tracked_changes
from qa_service.drafting.redline.audience import Audience
from qa_service.drafting.redline.word.cleaning import clean_word_file
from qa_service.drafting.redline.word.fields import fields_of
from qa_service.drafting.redline.word.package import Element, remove, unwrap
from qa_service.drafting.redline.word.writing import styles_in
from qa_service.templates.blanks import NO, YES
from qa_service.templates.edits import Edit
from qa_service.templates.marks import Control, Paragraph

_PRESERVE = "{http://www.w3.org/XML/1998/namespace}space"
_NOT_BLANKS = ("docPartObj", "docPartList", "citation", "bibliography", "picture", "group", "equation")
_STOCK_PROMPT = re.compile(r"(?i)\W*(?:click|choose an item|select an? |(?:text|check|dropdown)\d+$)")


class WordTemplate:
    """Comments, hidden text and the file's properties are the team's own, and reach no draft."""

    def __init__(self, data: bytes) -> None:
        with open_word(data) as package:
            self._package, self._tag = package, package.tag
            refuse_tracked_changes(package)
            for copy in package.every("Fallback"):  # of a text box, for old programs; it would keep its blanks
                if copy.find(f".//{self._tag('txbxContent')}") is not None:
                    remove(copy)
            self._controls = dict([*self._content_controls(), *self._form_fields()])
            clean_word_file(package, styles_in(data), Audience())
            package.main.media_type = package.main.media_type.replace("template.main", "document.main")
            parts = sorted(package.word_parts(), key=lambda each: each is not package.main)
            self._elements = [each for part in parts for each in part.xml.iter(self._tag("p"))]
            self.paragraphs = list(map(self._paragraph, self._elements))

    def filled(self, edits: Iterable[list[Edit] | None]) -> bytes:
        """It changes the template in place, so open another for each draft."""
        left_out = []
        for element, own in zip(self._elements, edits, strict=True):
            if own is None:
                left_out.append(element)
            elif own:
                self._edit(element, own)
        self._leave_out(left_out)
        with ZipFile(io.BytesIO(self._package.save())) as saved, ZipFile(file := io.BytesIO(), "w") as archive:
            for name in saved.namelist():  # undated, so that the same values give the same bytes
                archive.writestr(ZipInfo(name), saved.read(name), ZIP_DEFLATED)
        return file.getvalue()

    def _texts(self, paragraph: Element) -> list[Element]:
        """Without those of a text box within it."""
        own = self._tag("p")
        return [each for each in paragraph.iter(self._tag("t")) if next(each.iterancestors(own)) is paragraph]

    def _paragraph(self, element: Element) -> Paragraph:
        text, controls = "", []
        for each in self._texts(element):
            if each in self._controls:
                controls.append((len(text), len(text) + len(each.text or ""), self._controls[each]))
            text += each.text or ""
        return Paragraph(text, controls, self._caption(element))

    def _caption(self, paragraph: Element) -> str:
        cell = next(paragraph.iterancestors(self._tag("tc")), None)
        earlier = [] if cell is None else list(cell.itersiblings(self._tag("tc"), preceding=True))
        first = earlier[-1].find(self._tag("p")) if earlier else None
        return "" if first is None else "".join(each.text or "" for each in self._texts(first)).strip(" :")[:60]

    def _value(self, element: Element | None, name: str) -> str | None:
        found = None if element is None else element.find(f".//{{*}}{name}")
        return None if found is None else next((str(v) for k, v in found.items() if str(k).endswith("}val")), "")

    def _content_controls(self) -> Iterator[tuple[Element, Control]]:
        """Each becomes plain text, or Word would put back the value that it is bound to."""
        for control in self._package.every("sdt"):
            settings, content = control.find(self._tag("sdtPr")), control.find(self._tag("sdtContent"))
            if settings is None or content is None or content.find(f".//{self._tag('sdt')}") is not None:
                continue
            has = {etree.QName(each).localname for each in settings}
            texts = list(content.iter(self._tag("t")))
            shown, is_prompt = "".join(each.text or "" for each in texts), "showingPlcHdr" in has
            if not shown or has.intersection(_NOT_BLANKS):
                continue
            label = self._value(settings, "alias") or self._value(settings, "tag") or ""
            is_marked = bool(re.fullmatch(r"\s*(?:\[.*\]|\{.*\})\s*", shown))
            default = None if is_prompt or is_marked else shown
            label = label or ("" if default or _STOCK_PROMPT.match(shown) else shown.strip("[]{} ."))
            items = [each for each in settings.iter(self._tag("listItem")) if each.get(self._tag("value"))]
            choices = [each.get(self._tag("displayText")) or each.get(self._tag("value"), "") for each in items]
            # Word lists its prompt as the first item, in the author's language.
            choices = [each for each in choices if not (_STOCK_PROMPT.match(each) or (is_prompt and each == shown))]
            if "checkbox" in has:
                shown = "☒" if reading.is_on(self._value(settings, "checked")) else "☐"
                found = Control(label, "yes_no", default=YES if shown == "☒" else NO)
            elif "dropDownList" in has and choices:
                found = Control(label, "choice", choices, default if default in choices else None)
            elif is_prompt or has & {"text", "date", "comboBox"}:
                found = Control(label, "date" if "date" in has else None, default=default)
            else:
                continue
            self._gather(texts, shown)
            for extra in list(content.iterchildren(self._tag("p")))[1:]:
                remove(extra)
            for each in [each for each in control if each is not content]:
                remove(each)
            unwrap(content)
            unwrap(control)
            yield texts[0], found

    def _form_fields(self) -> Iterator[tuple[Element, Control]]:
        """Those of older forms, and of a mail merge."""
        for field in fields_of(self._package):
            kind, *rest = field.code.split() or [""]
            first, last, run = field.marks[0], field.marks[-1], field.marks[0].getparent()
            name = self._value(first, "name") or ""
            label = "" if _STOCK_PROMPT.match(name) else name
            entries = [each.get(self._tag("val"), "") for each in first.iter(self._tag("listEntry"))]
            if kind == "FORMCHECKBOX":
                checked = self._value(first, "checked")
                is_ticked = reading.is_on(self._value(first, "default") if checked is None else checked)
                shown, found = "☒" if is_ticked else "☐", Control(label, "yes_no", default=YES if is_ticked else NO)
            elif kind == "FORMDROPDOWN" and entries:
                shown, found = "…", Control(label, "choice", entries)
            elif kind == "FORMTEXT" or (kind == "MERGEFIELD" and rest):
                shown, found = "…", Control(label if kind == "FORMTEXT" else " ".join(rest).split("\\")[0].strip('" '))
            else:
                continue
            texts = list(first.iter(self._tag("t")))
            if first is not last and run is not None:
                for sibling in run.itersiblings() if last.getparent() is not run else ():
                    texts += sibling.iter(self._tag("t"))
                    if sibling is last.getparent():
                        break
                texts = texts or [etree.SubElement(run, self._tag("t"))]
            if texts:
                self._gather(texts, shown)
                field.unlink()
                yield texts[0], found

    def _gather(self, texts: list[Element], shown: str) -> None:
        for each in texts:
            each.text, shown = shown, ""

    def _edit(self, paragraph: Element, edits: list[Edit]) -> None:
        """A value goes in the run where its blank began, and so takes that formatting."""
        at = 0
        for text in self._texts(paragraph):
            old, start = text.text or "", at
            at += len(old)
            if not (own := [each for each in edits if each.start < at and each.end > start]):
                continue
            new, kept_from = "", 0
            for edit in own:
                new += old[kept_from : max(edit.start - start, 0)] + (edit.text if edit.start >= start else "")
                kept_from = edit.end - start
            self._write(text, new + old[kept_from:])
            if any(each.is_value for each in own):
                self._unmark(text)

    def _write(self, text: Element, words: str) -> None:
        text.text, *more = words.split("\n")
        text.set(_PRESERVE, "preserve")
        for line in reversed(more):
            following = text.makeelement(self._tag("t"), {_PRESERVE: "preserve"})
            following.text = line
            text.addnext(following)
            text.addnext(text.makeelement(self._tag("br"), {}))

    def _unmark(self, text: Element) -> None:
        """The highlight or grey that said "fill me in"."""
        run = text.getparent()
        for setting in [] if run is None else run.findall(f"{self._tag('rPr')}/*"):
            if setting.tag == self._tag("highlight") or "placeholder" in setting.get(self._tag("val"), "").lower():
                remove(setting)

    def _leave_out(self, paragraphs: list[Element]) -> None:
        gone, p = set(paragraphs), self._tag("p")
        for row in {row for each in paragraphs for row in each.iterancestors(self._tag("tr"))}:
            inside = list(row.iter(p))
            if all(each in gone or not any(text.text for text in self._texts(each)) for each in inside):
                table = row.getparent()
                remove(row)
                if table is not None and table.tag == self._tag("tbl") and table.find(f".//{p}") is None:
                    remove(table)
        for paragraph in paragraphs:
            if (parent := paragraph.getparent()) is None:
                continue
            ends_section = paragraph.find(f"{self._tag('pPr')}/{self._tag('sectPr')}") is not None
            before = paragraph.getprevious()
            # Word refuses a cell, a header or a note that does not end in a paragraph.
            is_needed = next(paragraph.itersiblings(p), None) is None and (before is None or before.tag != p)
            if not (ends_section or is_needed):
                parent.remove(paragraph)
                continue
            for each in list(paragraph):
                for unwanted in [each] if each.tag != self._tag("pPr") else each.findall(self._tag("numPr")):
                    remove(unwanted)
