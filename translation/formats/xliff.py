"""XLIFF 1.2 and 2.x: empty targets are filled, and those that are there are checked."""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from functools import partial

from lxml import etree

from translation.formats import xml
from translation.formats.base import (
    AUTHOR,
    BadFileError,
    Document,
    Order,
    Unit,
    remark,
    same_language,
)
from translation.formats.html import HtmlText
from translation.formats.inline import LINE_BREAK, STAND_IN, joined
from translation.formats.xml import XML_LANG, Element, name_of, sibling_tag
from translation.formats.xml_paragraph import Nodes, XmlParagraph
from translation.request import Passage
from translation.results import Translation

_ENDS = {"bpt": "ept", "bx": "ex", "sc": "ec", "sm": "em"}
_HALVES = {*_ENDS, *_ENDS.values(), "it"}
_MAX_PAIRS_DEEP = 20  # deeper ones are kept in order, without being matched to words
_UNTRANSLATED = ("new", "needs-translation")
_SETTLED = ("translated", "reviewed", "signed-off", "final")
# Content management systems often export a field's HTML as it is, escaped or in CDATA.
_HTML = re.compile(r"</[a-zA-Z]\w*>|<(?:br|hr|img)\b|&(?:[a-zA-Z]{2,8}|#\d+);")


class Xliff(Document):
    suffixes = (".xlf", ".xliff")
    media_type = "application/xliff+xml"

    def __init__(self, data: bytes, order: Order) -> None:
        self._root, self._order = xml.parse(data), order
        if name_of(self._root) != "xliff":
            raise BadFileError("The file is XML, but not XLIFF.")
        self._is_version_2 = self._root.get("version", "").startswith("2")
        self._html_targets: dict[Element, HtmlText] = {}
        self.units = []
        for file in self._root.iterfind("{*}file"):
            units = [unit for holder in self._holders(file) for unit in self._read(holder)]
            self._settle_languages(file, any(unit.existing is not None for unit in units))
            self.units += units

    def save(self) -> bytes:
        for target, html in self._html_targets.items():
            target.text = xml.storable(html.markup(self._order.target))
        return xml.serialise(self._root)

    def _holders(self, file: Element) -> Iterator[Element]:
        """The elements with a source and room for a target."""
        holders = file.iter(sibling_tag(file, "segment" if self._is_version_2 else "trans-unit"))
        for holder in list(holders):
            answers = (outer.get("translate") for outer in [holder, *holder.iterancestors()])
            if next(filter(None, answers), "yes") == "yes":
                yield holder

    def _settle_languages(self, file: Element, has_targets: bool) -> None:
        holder, source, target = file, "source-language", "target-language"
        if self._is_version_2:
            holder, source, target = self._root, "srcLang", "trgLang"
        if declared := holder.get(source):
            if self.language and not same_language(self.language, declared):
                raise BadFileError(f"The file has sources in {self.language} and in {declared}.")
            self.language = declared
        declared = holder.get(target)
        if declared and same_language(declared, self._order.target):
            return
        if declared and has_targets:
            raise BadFileError(
                f"The file holds translations into {declared}, not {self._order.target}."
            )
        holder.set(target, self._order.target)

    def _read(self, holder: Element) -> list[Unit]:
        source = next(
            (s for n in ("seg-source", "source") for s in holder.findall(f"{{*}}{n}")), None
        )
        if source is None:
            return []
        target = holder.find("{*}target")
        if target is not None and _is_translated(source, target):
            return self._check(holder, source, target)
        fresh = deepcopy(source)
        fresh.tag = sibling_tag(source, "target")
        fresh.attrib.pop(XML_LANG, "")
        if target is None:
            source.addnext(fresh)
        else:
            fresh.attrib.update({name: value for name, value in target.items() if name != XML_LANG})
            fresh.tail = target.tail
            holder.replace(target, fresh)
        if html := _as_html(fresh):
            self._html_targets[fresh] = html
        units = html.units() if html else [u for one in _segments(fresh) for u in one.units()]
        return [self._filling(holder, fresh, unit) for unit in units]

    def _filling(self, holder: Element, target: Element, unit: Unit) -> Unit:
        def write(translation: Translation) -> None:
            unit.write(translation)
            self._annotate(holder, translation)
            if self._is_version_2:
                holder.attrib.update({"state": "translated", "subState": "termbound:machine"})
            else:
                holder.attrib.pop("approved", "")
                target.set("state", "needs-review-translation")
                target.set("state-qualifier", "mt-suggestion")

        return replace(unit, write=write)

    def _check(self, holder: Element, source: Element, target: Element) -> list[Unit]:
        write = partial(self._annotate, holder)
        return [Unit(passage=_passage(source), existing=_passage(target).text, write=write)]

    def _annotate(self, holder: Element, translation: Translation) -> None:
        for violation in translation.violations if self._order.comments else ():
            parent = _notes(holder) if self._is_version_2 else holder
            note = etree.SubElement(parent, sibling_tag(holder, "note"))
            note.set("category" if self._is_version_2 else "from", AUTHOR)
            note.text = xml.storable(remark(violation))
            if not self._is_version_2:  # ahead of any elements of other namespaces
                holder.findall("{*}target")[0].addnext(note)


class _Segment(XmlParagraph):
    def _read(self, container: Element, frame: Nodes) -> None:
        self.content.add_text(container.text or "")
        self._read_children(list(container), 0)

    def _read_children(self, children: list[Element], depth: int) -> None:
        ends = {(name_of(c), _pair_id(c)): index for index, c in enumerate(children)}
        index = 0
        while index < len(children):
            child = children[index]
            end = ends.get((_ENDS.get(name_of(child), "-"), _pair_id(child)), -1)
            if end > index and depth < _MAX_PAIRS_DEEP:
                with self.content.wrapped_in(Nodes([child], after=[children[end]])):
                    self.content.add_text(child.tail or "")
                    self._read_children(children[index + 1 : end], depth + 1)
                index = end
            else:
                self._read_code(child)
            self.content.add_text(children[index].tail or "")
            index += 1

    def _read_code(self, code: Element) -> None:
        name, nodes = name_of(code), Nodes([code])
        if code.get("mtype") == "protected" or code.get("translate") == "no":
            self.content.add_object(nodes, " ".join("".join(code.itertext()).split()))
        elif name in ("g", "pc", "mrk"):
            self._read_range(code)
        elif code.get("ctype") == "lb" or code.get("subType") == "xlf:lb":
            self.content.add_object(nodes, LINE_BREAK)
        elif name in _HALVES or not name:
            self.content.add_object(nodes, ordered=True)
        else:
            fixed = code.get("canReorder", "yes") != "yes"
            self.content.add_object(nodes, STAND_IN, ordered=fixed)


def _pair_id(code: Element) -> str | None:
    return code.get("startRef") or code.get("rid") or code.get("id")


def _segments(text: Element) -> list[_Segment]:
    return [_Segment(one) for one in text.findall(".//{*}mrk[@mtype='seg']") or [text]]


def _as_html(text: Element) -> HtmlText | None:
    return HtmlText(text.text) if text.text and not len(text) and _HTML.search(text.text) else None


def _passage(text: Element) -> Passage:
    if html := _as_html(text):
        return joined(html.paragraphs)
    return joined(segment.content for segment in _segments(text))


def _is_translated(source: Element, target: Element) -> bool:
    """Many exporters fill each target with a copy of its source."""
    original, text = ("".join(side.itertext()).strip() for side in (source, target))
    state = target.get("state") or next(target.iterancestors()).get("state")
    return bool(text) and state not in _UNTRANSLATED and (text != original or state in _SETTLED)


def _notes(segment: Element) -> Element:
    unit, tag = next(segment.iterancestors()), partial(sibling_tag, segment)
    if (notes := unit.find(tag("notes"))) is None:
        notes = etree.Element(tag("notes"))
        next(unit.iterchildren(*map(tag, ("originalData", "segment", "ignorable")))).addprevious(
            notes
        )
    return notes
