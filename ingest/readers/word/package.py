"""The XML parts of a Word file, with namespaces dropped so that the strict and the usual dialect read alike."""

import posixpath
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from ingest.limits import LARGEST_UNPACKED
from ingest.reading import UnreadableFile


class Package:
    def __init__(self, archive: ZipFile, outer: "Package | None" = None) -> None:
        self._archive = archive
        self._names = {name.lower(): name for name in archive.namelist()}
        self._outermost: Package = outer._outermost if outer else self
        self._unpacked = 0
        self.depth: int = outer.depth + 1 if outer else 0
        self._main = dict(self._links("").values()).get("officeDocument", "word/document.xml")
        self._targets = self._links(self._main)

    def document(self) -> Element:
        return self._part(self._main)

    def linked(self, role: str) -> Element:
        """The styles, numbering, footnotes or endnotes; empty if there are none."""
        return self._part(dict(self._targets.values()).get(role, f"word/{role}.xml"))

    def part(self, link_id: str | None) -> Element:
        """A header, a footer or a diagram's data."""
        return self._part(self._targets.get(link_id or "", ("", ""))[1])

    def file(self, link_id: str | None) -> tuple[str, bytes]:
        """The name and the bytes of what is embedded; none if it is only linked to."""
        path = self._targets.get(link_id or "", ("", ""))[1]
        return posixpath.basename(path), self._bytes(path)

    def _links(self, path: str) -> dict[str, tuple[str, str]]:
        """By id, each one's role and target."""
        folder, name = posixpath.split(path)
        return {
            link.get("Id", ""): (
                link.get("Type", "").rpartition("/")[2],
                posixpath.normpath(posixpath.join(folder, link.get("Target", ""))),
            )
            for link in self._part(posixpath.join(folder, "_rels", f"{name}.rels"))
        }

    def _bytes(self, path: str) -> bytes:
        if not (name := self._names.get(path.lstrip("/").lower())):
            return b""
        # The declared size can be trusted: `read` stops there, and fails the checksum if there was more.
        size = self._archive.getinfo(name).file_size
        self._outermost._unpacked += size
        if self._outermost._unpacked > LARGEST_UNPACKED:
            raise UnreadableFile(
                f"The Word file unpacks to more than the limit of {LARGEST_UNPACKED >> 20} MB. Split it."
            )
        with self._archive.open(name) as part:
            return part.read(size)

    def _part(self, path: str) -> Element:
        if not (data := self._bytes(path)):
            return Element("missing")
        root = fromstring(data)
        for element in root.iter():
            element.tag = element.tag.rpartition("}")[2]
            if element.attrib:
                element.attrib = {key.rpartition("}")[2]: text for key, text in element.attrib.items()}
        return root


def value(element: Element | None, path: str) -> str | None:
    found = None if element is None else element.find(path)
    return None if found is None else found.get("val", "")


def is_on(setting: str | None) -> bool:
    return setting not in (None, "0", "false", "off")


class Styles:
    def __init__(self, part: Element) -> None:
        self._styles = {style.get("styleId"): style for style in part.iter("style")}
        self._found: dict[tuple[str | None, str], str | None] = {}

    def lineage(self, style_id: str | None) -> list[str]:
        """A style, and those on which it is based."""
        ids: list[str] = []
        while style_id and style_id in self._styles and style_id not in ids:
            ids.append(style_id)
            style_id = value(self._styles[style_id], "basedOn")
        return ids

    def find_all(self, style_id: str | None, path: str) -> list[Element]:
        """The style's own first."""
        return [found for each in self.lineage(style_id) for found in self._styles[each].findall(path)]

    def value(self, style_id: str | None, path: str) -> str | None:
        if (style_id, path) not in self._found:
            settings = (value(self._styles[each], path) for each in self.lineage(style_id))
            self._found[style_id, path] = next((setting for setting in settings if setting is not None), None)
        return self._found[style_id, path]
