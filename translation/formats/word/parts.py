"""Finding the parts of a Word file through its relationships."""

import posixpath
from collections.abc import Iterator
from functools import cached_property

from lxml import etree

from translation.formats.base import BadFileError
from translation.formats.package import Package
from translation.formats.word.elements import get
from translation.formats.xml import Element, name_of, sibling_tag

_RELATIONSHIPS = "http://schemas.openxmlformats.org/package/2006/relationships"
_CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.{}+xml"


class WordParts:
    def __init__(self, data: bytes) -> None:
        self.package = Package(data, "DOCX")
        links = self.package.part("_rels/.rels")
        if not (main := self._targets(links, "", "officeDocument")):
            raise BadFileError("The file is damaged or is not DOCX: it has no main part.")
        name, relation = main[0]
        self.main = self.package.part(name)
        if name_of(self.main) != "document" or (body := self.main.find("{*}body")) is None:
            raise BadFileError("The file is an office file, but not a Word document.")
        self.body = body
        self._relations = relation.rpartition("/")[0]
        self._folder, file = posixpath.split(name)
        links_name = posixpath.join(self._folder, "_rels", f"{file}.rels")
        if links_name not in self.package:
            none = etree.fromstring(f'<Relationships xmlns="{_RELATIONSHIPS}"/>')
            self.package.add(links_name, none)
        self._links = self.package.part(links_name)

    def related(self, *kinds: str) -> list[Element]:
        found = (name for k in kinds for name, _ in self._targets(self._links, self._folder, k))
        return [self.package.part(name) for name in dict.fromkeys(found) if name in self.package]

    @cached_property
    def notes(self) -> dict[tuple[str, str], Element]:
        """Footnotes and endnotes, by their kind and id."""
        roots = self.related("footnotes", "endnotes")
        notes = (note for root in roots for note in root.iter("{*}footnote", "{*}endnote"))
        return {(name_of(note), get(note, "id")): note for note in notes}

    def notes_in(self, block: Element) -> Iterator[tuple[Element, Element]]:
        """Each reference with its note."""
        for reference in block.iter("{*}footnoteReference", "{*}endnoteReference"):
            kind = name_of(reference).removesuffix("Reference")
            if (note := self.notes.get((kind, get(reference, "id")))) is not None:
                yield reference, note

    def provide(self, kind: str) -> Element:
        """The part of a kind that a document has at most one of, made if need be."""
        if existing := self.related(kind):
            return existing[0]
        name = posixpath.join(self._folder, f"{kind}.xml")
        namespace = etree.QName(self.main).namespace or ""
        self.package.add(name, etree.Element(sibling_tag(self.main, kind), nsmap={"w": namespace}))
        link = {"Id": f"tb-{kind}", "Type": f"{self._relations}/{kind}", "Target": f"{kind}.xml"}
        etree.SubElement(self._links, sibling_tag(self._links, "Relationship"), link)
        types = self.package.part("[Content_Types].xml")
        override = {"PartName": f"/{name}", "ContentType": _CONTENT_TYPE.format(kind)}
        if all(other.get("PartName") != override["PartName"] for other in types):
            etree.SubElement(types, sibling_tag(types, "Override"), override)
        return self.package.part(name)

    @staticmethod
    def _targets(links: Element, folder: str, kind: str) -> list[tuple[str, str]]:
        """The name and the full relation of each part of a kind."""
        return [
            (
                posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/"),
                relation,
            )
            for link in links.iterfind("{*}Relationship")
            if (relation := link.get("Type", "")).endswith(f"/{kind}")
        ]
