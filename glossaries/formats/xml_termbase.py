"""What TBX and MultiTerm share: entries hold languages, which hold terms, each with fields."""

import io
from abc import abstractmethod
from collections.abc import Iterator
from typing import Literal

from lxml import etree
from lxml.etree import _Element as Element

from glossaries.formats.base import Format, is_xml
from glossaries.reading import BadGlossaryError, Collector, Place, Remark
from glossaries.terms import stated_status
from glossaries.vocabulary import FIELDS, SEPARATOR, key, tidy

_BOOKKEEPING = {"transacGrp", "termCompList", "termCompSec", "noteKey", "system"}
_PROSE = {"note", "context", "source", "definition"}
_INHERITED = ("domain", "definition", "legal_system", "note")


class XmlTermbase(Format):
    roots: tuple[str, ...]
    entries: tuple[str, ...]
    language_sections: tuple[str, ...]
    term_sections: tuple[str, ...]

    @abstractmethod
    def language_of(self, section: Element) -> str: ...

    def recognises(self, data: bytes) -> bool:
        return is_xml(data) and _name(_root(data).tag) in self.roots

    def read(self, data: bytes, collector: Collector) -> None:
        for number, entry in enumerate(_elements(data, "end", self.entries), 1):
            self._read_entry(entry, f"entry-{number}", collector)
            entry.clear()

    def _read_entry(self, entry: Element, default_id: str, collector: Collector) -> None:
        place = Place(entry.sourceline)
        fields = _fields(entry, collector, until=self.language_sections)
        concept = fields.get("concept") or tidy(entry.get("id", "")) or default_id
        if concept in collector:
            collector.warn(place, f"The id {concept[:60]!r} is taken; {default_id} was appended.")
            concept = f"{concept}-{default_id}"
        for entity in entry.iter(etree.Entity):
            collector.reject(concept, place, f"{entity.text} is an entity; write the character.")
        for language in _children(entry, self.language_sections):
            outer = _within(fields, _fields(language, collector, until=self.term_sections))
            tag = tidy(self.language_of(language))
            for section in _children(language, self.term_sections):
                place = Place(section.sourceline)
                if sum(1 for _ in section.iter("{*}term")) > 1:
                    collector.reject(concept, place, "A term's section holds more than one term.")
                term = _within(outer, _fields(section, collector))
                collector.add(concept, place, term | {"language": tag})
        if concept not in collector:
            collector.reject(concept, place, "The entry has no term.")


def _root(data: bytes) -> Element:
    root = next(_elements(data, "start", ("*",)))
    declarations = root.getroottree().docinfo.internalDTD
    if declarations is not None and declarations.entities():
        raise BadGlossaryError(Remark("The file declares XML entities, which are never resolved."))
    return root


def _elements(
    data: bytes, event: Literal["start", "end"], names: tuple[str, ...]
) -> Iterator[Element]:
    events = etree.iterparse(
        io.BytesIO(data),
        events=(event,),
        tag=[f"{{*}}{name}" for name in names],
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        yield from (element for _, element in events)
    except etree.XMLSyntaxError as error:
        cause = f"The file is not well-formed XML: {error.msg}."
        raise BadGlossaryError(Remark(cause, Place(error.lineno))) from error


def _name(tag: object) -> str:
    return str(tag).rpartition("}")[2]


def _children(parent: Element, names: tuple[str, ...]) -> list[Element]:
    return [child for child in parent if _name(child.tag) in names]


def _fields(
    parent: Element, collector: Collector, *, until: tuple[str, ...] = ()
) -> dict[str, str]:
    fields: dict[str, str] = {}
    for name, element in _leaves(parent, until):
        written = "".join(element.itertext()) if len(element) else element.text
        if not written or not (text := tidy(written)):
            continue
        if field := FIELDS.get(key(name)):
            _append(fields, field, text)
        else:
            collector.ignore(name)
    return fields


def _leaves(parent: Element, until: tuple[str, ...]) -> Iterator[tuple[str, Element]]:
    """A field is named by its `type` in one style of TBX, and by its tag in the other."""
    for child in parent:
        name = _name(child.tag)
        if name in until or name in _BOOKKEEPING or not isinstance(child.tag, str):
            continue
        if name.endswith("Grp") or (name == "note" and child.find("{*}noteValue") is not None):
            yield from _leaves(child, until)
        else:
            yield (name if name == "term" else child.get("type", name)), child


def _within(outer: dict[str, str], own: dict[str, str]) -> dict[str, str]:
    """What is said of an entry or a language holds for its terms, unless they say otherwise."""
    fields = {name: outer[name] for name in _INHERITED if name in outer}
    # At these levels, "status" is as often a step of the editors' workflow.
    if stated_status(outer.get("status", "")):
        fields["status"] = outer["status"]
    for name, text in own.items():
        if name in _PROSE or name == "domain":
            _append(fields, name, text)
        else:
            fields[name] = text
    return fields


def _append(fields: dict[str, str], name: str, text: str) -> None:
    joint = " " if name in _PROSE else SEPARATOR
    fields[name] = f"{fields[name]}{joint}{text}" if name in fields else text
