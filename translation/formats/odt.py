"""OpenDocument text."""

from dataclasses import replace
from functools import partial

from lxml import etree

from translation.formats.base import (
    AUTHOR,
    BadFileError,
    Document,
    Order,
    proofing_language,
    remark,
)
from translation.formats.inline import HARD_BREAK, LINE_BREAK, STAND_IN
from translation.formats.package import Package
from translation.formats.xml import Element, append_text, name_of, remove, storable
from translation.formats.xml_paragraph import WHITE_SPACE, Nodes, XmlParagraph
from translation.results import Translation

_ODF = "{urn:oasis:names:tc:opendocument:xmlns:%s}"
_TEXT, _STYLE, _OFFICE = _ODF % "text:1.0", _ODF % "style:1.0", _ODF % "office:1.0"
_DRAW = _ODF % "drawing:1.0"
_SVG, _FO = _ODF % "svg-compatible:1.0", _ODF % "xsl-fo-compatible:1.0"

_CREATOR = "{http://purl.org/dc/elements/1.1/}creator"

_WORDED_PARTS = ("content.xml", "styles.xml")
_PARAGRAPHS, _DESCRIPTIONS = (f"{_TEXT}p", f"{_TEXT}h"), (f"{_SVG}title", f"{_SVG}desc")
_REMARKS = (f"{_OFFICE}annotation", f"{_TEXT}tracked-changes")
_RANGES = {f"{_TEXT}{name}" for name in ("span", "a", "meta", "meta-field")}
_REFERENCES = {f"{_TEXT}{name}" for name in ("bookmark-ref", "reference-ref", "sequence-ref")}
_BREAKS = {"tab": HARD_BREAK, "line-break": LINE_BREAK}
# Properties that LibreOffice cuts words apart for, though nobody sees them.
_UNSEEN = ("rsid", "language", "country")

Look = tuple[str | None, frozenset[tuple[str, str]]]


class Odt(Document):
    suffixes = (".odt",)
    media_type = "application/vnd.oasis.opendocument.text"

    def __init__(self, data: bytes, order: Order) -> None:
        self._package, self._order = Package(data, "ODT"), order
        manifest = "META-INF/manifest.xml"
        if manifest in self._package and self._package.part(manifest).findall(".//{*}algorithm"):
            raise BadFileError("The file has a password; save it without one.")
        self.units = []
        # Charts and embedded documents have such parts too, each in a folder of its own.
        others = (name for name in self._package if name.rpartition("/")[2] in _WORDED_PARTS)
        for name in dict.fromkeys(["content.xml", *others]):
            root = self._package.part(name)
            if root.find(f".//{_DRAW}object-ole") is not None:
                self.skipped = ["an embedded document"]
            _join_spans(root)
            _set_language(root, order.target)
            for element in list(root.iter(*_PARAGRAPHS, *_DESCRIPTIONS)):
                if next(element.iterancestors(*_REMARKS), None) is None:
                    paragraph = _OdtParagraph(element)
                    write = partial(self._write, paragraph)
                    self.units += [replace(unit, write=write) for unit in paragraph.units()]

    def save(self) -> bytes:
        return self._package.save()

    def _write(self, paragraph: "_OdtParagraph", translation: Translation) -> None:
        paragraph.write(translation)
        # A picture's description takes no comments; they go to the paragraph that holds it.
        hosts = [paragraph.element, *paragraph.element.iterancestors()]
        host = next((one for one in hosts if one.tag in _PARAGRAPHS), None)
        if host is None or not self._order.comments:
            return
        for violation in translation.violations:
            annotation = etree.SubElement(host, f"{_OFFICE}annotation")
            etree.SubElement(annotation, _CREATOR).text = AUTHOR
            etree.SubElement(annotation, f"{_TEXT}p").text = storable(remark(violation))


class _OdtParagraph(XmlParagraph):
    def _read(self, container: Element, frame: Nodes) -> None:
        self._read_text(container.text)
        for child in container:
            self._read_child(child)
            self._read_text(child.tail)

    def _read_text(self, text: str | None) -> None:
        self.content.add_text(WHITE_SPACE.sub(" ", text or "").replace("\xad", ""))

    def _read_child(self, child: Element) -> None:
        name, nodes = name_of(child), Nodes([child])
        if child.tag in _RANGES or child.tag in _REFERENCES:
            self._read_range(child)
        elif name == "s" and child.get(f"{_TEXT}c", "1") == "1" and self.content.length:
            self.content.add_text(" ")
        elif name == "s":
            self.content.add_object(nodes, " ")
        elif name in _BREAKS:
            self.content.add_object(nodes, _BREAKS[name])
        elif name in ("frame", "a", "control"):
            self.content.add_picture(nodes)
        elif len(child) == 0 and child.text:  # a field, with its present value
            self.content.add_object(nodes, WHITE_SPACE.sub(" ", child.text).strip() or STAND_IN)
        else:
            half = name == "annotation" or name.endswith(("-start", "-end"))
            self.content.add_object(nodes, ordered=half)


def _join_spans(root: Element) -> None:
    """Neighbouring spans that look alike become one, and those that look like nothing go."""
    automatic = root.iterfind(f"{_OFFICE}automatic-styles/{_STYLE}style")
    looks = {style.get(f"{_STYLE}name"): _look(style) for style in automatic}

    def look_of(span: Element) -> Look:
        return looks.get(name := span.get(f"{_TEXT}style-name"), (name, frozenset()))

    for span in list(root.iter(f"{_TEXT}span")):
        previous = span.getprevious()
        if not any(look_of(span)):
            span.tag = "unseen"
        elif previous is None or previous.tag != span.tag or previous.tail:
            continue
        elif look_of(previous) == look_of(span):
            append_text(previous, span.text or "")
            previous.extend(span)
            remove(span)
    etree.strip_tags(root, "unseen")


def _look(style: Element) -> Look:
    properties = (pair for child in style for pair in child.items())
    seen = frozenset(pair for pair in properties if not any(part in pair[0] for part in _UNSEEN))
    return style.get(f"{_STYLE}parent-style-name"), seen


def _set_language(root: Element, tag: str) -> None:
    """Else the spelling checker underlines every word."""
    for properties in root.iterfind(f".//{_STYLE}text-properties[@{_FO}language]"):
        if properties.get(f"{_FO}language") not in ("zxx", "none"):
            language, _, region = proofing_language(tag).partition("-")
            properties.set(f"{_FO}language", language)
            properties.set(f"{_FO}country", region or "none")
